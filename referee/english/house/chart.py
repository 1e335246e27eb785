"""The common chart, with blanks that look at the words around them.

`<after then>` takes no token, and fits only straight after "then", even if that was passed over.
`<just then>` is the same, but gives a value. `<not before Cards>` fits where no cards follow.
`<opens>` and `<ends>` fit at the edges of a sentence, and `<start of Cards>` gives a position.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from referee.english.house.tokens import QUOTE
from referee.english.parsing.chart import Chart
from referee.english.parsing.patterns import Grammar
from referee.english.parsing.tokens import Token, Words


class HouseChart(Chart):
    """A production may give a list of values. `blanks` fills the blanks of a phrase's meaning."""

    def __init__(
        self, grammar: Grammar, words: Words, blanks: Mapping[tuple[str, str], Any] | None = None
    ) -> None:
        super().__init__(grammar, words.tokens)
        self._words, self._blanks = words, blanks or {}
        self._kept: dict[tuple[str, int], list[tuple[int, Any]]] = {}

    def find(self, category: str, at: int) -> list[tuple[int, Any]]:
        if (kept := self._kept.get((category, at))) is None:
            self._kept[category, at] = []
            kept = self._kept[category, at] = list(dict.fromkeys(self._readings(category, at)))
        return kept

    def _readings(self, category: str, at: int) -> Iterator[tuple[int, Any]]:
        tokens = self._words.tokens
        token = tokens[at] if at < len(tokens) else None
        if category.startswith(("after ", "not after ", "just ")):
            wanted = category.rpartition(" ")[2]
            if (wanted in self._passed_over(tokens, at)) != category.startswith("not "):
                yield at, True
        elif category.startswith("not before "):
            if not self.find(category.removeprefix("not before "), at):
                yield at, True
        elif category.startswith(("start of ", "end of ")):
            yield at, at
        elif category in ("opens", "ends"):
            beside = at - (category == "opens")
            if not 0 <= beside < len(tokens) or tokens[beside].word == ";":
                yield at, True
        elif category == "next word":
            yield at, token.word if token else ""
        elif category.startswith('"'):
            if token and token.word == QUOTE and f'"{token.text.lower()}"' == category.lower():
                yield at + 1, True
        else:
            if token and (token.text, category) in self._blanks:
                yield at + 1, self._blanks[token.text, category]
            for end, value in super().find(category, at):
                yield from ((end, each) for each in (value if type(value) is list else [value]))

    def _passed_over(self, tokens: Sequence[Token], at: int) -> list[str]:
        start = tokens[at - 1].end if at else 0
        gap = self._words.text[start : tokens[at].start if at < len(tokens) else None].lower()
        gap = gap.replace("from now on", "henceforth").replace("immediately", "now")
        plural = at and tokens[at - 1].word.endswith("s") and tokens[at - 1].text != "S"
        before = [each.word for each in tokens[max(at - 1, 0) : at]]
        return [
            *before,
            *re.findall(r"\w+|[:-]", re.sub("[–—]", "-", gap).replace("=", ":").replace("(", ":")),
            *["plural"] * bool(plural),
        ]
