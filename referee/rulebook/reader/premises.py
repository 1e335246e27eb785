"""Conditions that ask only for what their change needs anyway: its rule, or its old text.

Such a change cannot be made unless its condition holds, so nothing has to be kept of the condition.
"""

from dataclasses import dataclass

from referee.rulebook.changes import Change
from referee.rulebook.changes.base import Ref
from referee.rulebook.changes.wording import Insert, Remove, Replace
from referee.rulebook.passages import squash
from referee.rulebook.reader.patterns import GRAMMAR
from referee.rulebook.reader.quotes import Quote


@dataclass(frozen=True)
class Premise:
    rule: Ref
    text: str = ""

    def is_needed_by(self, change: Change) -> bool:
        target = change.target
        if not target or (target.number or target.title) != (self.rule.number or self.rule.title):
            return False
        quoted = change.quoted if isinstance(change, Replace | Remove | Insert) else ""
        return not self.text or squash(quoted) == squash(self.text)


@GRAMMAR.phrase(
    "premise",
    "if {rule} [still|currently] (contains|includes) {text} [,] [then]",
    "if ({rule} [still] exists|there (is|exists) a {rule}) [,] [then]",
)
def _premise(rule: Ref, text: Quote | None = None) -> Premise | None:
    return Premise(rule, text.text if text else "") if rule.number or rule.title else None
