"""Puts a sentence that no frame fits into other words, as the rulebook's Rewordings allow.

A Rewording is a phrase and the words that may replace it anywhere, so it serves every frame.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from referee.english.house.chart import HouseChart
from referee.english.house.notation import Notation
from referee.english.parsing.patterns import BadPattern, Grammar
from referee.english.parsing.tokens import Words
from referee.mechanics.declarations import SLOT, Declaration

KIND = "Rewording"


@dataclass(frozen=True)
class _Found:
    means: str
    blanks: tuple[tuple[str, int, int, int | None], ...]
    """Each one's name, where it starts and ends, and its value if that is a number."""


def add_to(grammar: Grammar, notation: Notation, declarations: Sequence[Declaration]) -> None:
    """Their words stay free for a rule to have said."""
    words = set(grammar.words)
    for each in declarations:
        for phrase in each.phrases:
            for label in set(SLOT.findall(each.means)):
                phrase = phrase.replace(
                    f"<{label}>", f"<start of {label}> <{label}> <end of {label}>"
                )
            try:
                notation.add_labelled(KIND, phrase, partial(_found, each.means))
            except BadPattern:
                continue
    grammar.words = words


def _found(means: str, given: list[tuple[str, Any]]) -> _Found:
    filled = {label: value for label, value in given if value is not None}
    numbers = {label: value for label, value in filled.items() if type(value) is int}
    blanks = (
        (it, filled[f"start of {it}"], filled[f"end of {it}"], numbers.get(it))
        for it in SLOT.findall(means)
        if filled.get(f"start of {it}", 0) < filled.get(f"end of {it}", 0)
    )
    return _Found(means, tuple(blanks))


def reworded(words: Words, grammar: Grammar, stop: int) -> Iterator[str]:
    """Each text that one Rewording makes, of those that begin by the token `stop`."""
    chart = HouseChart(grammar, words)
    for at in reversed(range(min(stop + 1, len(words.tokens)))):
        yield from (_replaced(words, at, *each) for each in chart.probe(KIND, at))


def _replaced(words: Words, start: int, end: int, found: _Found) -> str:
    text, tokens = words.text, words.tokens

    def begins(at: int) -> int:
        """A word goes with the `the` before it, which is no token."""
        article = re.search(r"(?i)\bthe $", text[: tokens[at].start])
        return article.start() if article else tokens[at].start

    filled = {
        label: text[begins(first) : tokens[last - 1].end] if number is None else str(number)
        for label, first, last, number in found.blanks
    }
    new = SLOT.sub(lambda blank: filled.get(blank[1], ""), found.means)
    return f"{text[: begins(start)]} {new} {text[tokens[end - 1].end :]}".strip()
