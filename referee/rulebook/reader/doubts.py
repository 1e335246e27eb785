"""Finds the sentence that keeps some loose prose from being taken as a new rule."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from referee.rulebook.reader.clauses import Clause, Occasion, pattern
from referee.rulebook.reader.nouns import EVERYONE, is_held
from referee.rulebook.reader.particulars import is_particular
from referee.rulebook.reader.rivals import Rival, rival_of
from referee.rulebook.reader.standing import Ground, ground_of
from referee.rulebook.reader.terms import Terms

_MOST_SENTENCES = 40
_REFERS_BACK = pattern(
    r"\b(?:e|em|eir|s?he|it|its|they|them|that|those|this|these|such|then|also|otherwise)\b"
)
_AT_FIRST = pattern(r"\b(?:initial(?:ly)?|(?:at|its|the) first|to (?:start|begin) with)\b")
"""How a thing that the rule has just brought in starts out."""


@dataclass(frozen=True)
class Doubt:
    sentence: str
    rival: Rival | None = None


def doubt_about(said: Sequence[Clause], terms: Terms) -> Doubt | None:
    """Some sentence has to stand, and any that bears on play has to stand or be a step in one."""
    said = said[:_MOST_SENTENCES]
    is_timed_after = any(
        it.text.startswith(("This ", "That ")) and it.occasion is Occasion.ALWAYS for it in said
    )
    grounds: list[Ground | None] = [Ground.OCCASION] if is_timed_after else []
    for clause in said:
        follows = bool(grounds and _REFERS_BACK.search(clause.text))
        is_step = Ground.OCCASION in grounds or (
            Ground.LICENCE in grounds and (follows or not is_particular(clause, terms))
        )
        is_step = is_step or bool(any(grounds) and _AT_FIRST.search(clause.text))
        if not (is_step or follows) and (rival := rival_of(clause.text, terms)):
            return Doubt(clause.text, rival)
        ground = ground_of(clause, terms)
        if not (ground or is_step) and _bears_on_play(clause, terms):
            return Doubt(clause.text)
        grounds.append(
            Ground.OCCASION if re.search(r":-?(?: |$)", clause.text) and ground else ground
        )
    return None if any(grounds) else Doubt(said[0].text)


def _bears_on_play(clause: Clause, terms: Terms) -> bool:
    said = clause.gist.text
    return bool(is_held(said, terms) or terms.player(said) or EVERYONE.match(clause.main))
