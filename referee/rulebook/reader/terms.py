"""Finds which of a club's own rules, tables, rows and settings a passage speaks of."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, TypeVar

from referee.rulebook import lookup
from referee.rulebook.grids import Row
from referee.rulebook.lookup import Located, words
from referee.rulebook.model import Rule, Rulebook
from referee.rulebook.numbering import NUMBER, top_section
from referee.rulebook.passages import squash

QUOTATION = re.compile(r'["“]([^"“”]{1,1500})["”]')

_LONGEST_NAME = 6
"""In words."""
_GLANCE = 600
_CITED = re.compile(rf"\b(?:rules?\s+|r|(?=\d+\.\d+\.\d))({NUMBER})", re.IGNORECASE)
_COMMON = re.compile(r"(?:(?<=\s)|^)(?:(?i:an?|the|each|every|any|no|eir)\s+([A-Z]\w*)|([a-z]\w*))")
"""A word that is no proper name: it has no capital, or follows a word such as `each`."""
_NAME = r"[A-Z][a-z]{1,30}(?: [A-Z][a-z]{1,30})?"
_HELD = re.compile(
    rf"\b(?!The )({_NAME}(?: [a-z]{{3,30}})??) (?:is|are) (?:an?|the) (?:[\w-]{{1,30}} ){{0,4}}"
    r"(?:switch|currency|asset|fund|office)"
    rf"|\b(?:[Pp]layer|[Mm]ember|Club) has an? (?:\w{{1,30}} ){{0,2}}?(?:of |called )?({_NAME})"
)
_T = TypeVar("_T")


@dataclass(frozen=True)
class Entry:
    """A row, and the table that it is in."""

    home: Located
    row: Row


@dataclass(frozen=True)
class InPlay:
    """The names of what an act could be done to."""

    players: Collection[str] = ()
    holdings: Collection[str] = ()
    understands: Callable[[str], Literal["act", "rule"] | None] = lambda _: None
    """What some prose is, if the club's own words can carry it out or enforce it."""


class Terms:
    """The names in one rulebook. Each index is made when it is first needed."""

    def __init__(
        self, rulebook: Rulebook, in_play: InPlay | None = None, proposed: str = ""
    ) -> None:
        self.rulebook, self._in_play, self._proposed = rulebook, in_play or InPlay(), proposed
        self.players = frozenset(self._in_play.players)
        self.understands = self._in_play.understands

    @cached_property
    def tables(self) -> list[Located]:
        return lookup.tables_in(self.rulebook.rules)

    @cached_property
    def wordings(self) -> list[str]:
        """The text of each rule, as it is matched."""
        return [squash(rule.text) for rule in self.rulebook.rules]

    @cached_property
    def settings(self) -> list[str]:
        """Their names."""
        tables = (each.table for each in self.tables if lookup.holds_settings(each.table))
        return [row[0] for table in tables for row in table.rows]

    @cached_property
    def choices(self) -> list[str]:
        """The values that a rule with settings quotes, such as "in turn"."""
        rules = (each.rule for each in self.tables if lookup.holds_settings(each.table))
        quoted = (it.split() for rule in rules for it in QUOTATION.findall(rule.text))
        return list(dict.fromkeys(" ".join(it) for it in quoted if 1 < len(it) <= _LONGEST_NAME))

    def setting(self, passage: str) -> Entry | None:
        return next(_named(passage, self._settings), None)

    def is_setting(self, name: str) -> bool:
        return any(name.casefold() == each.casefold() for each in self.settings)

    def player(self, passage: str) -> bool:
        """Whether it names one of the club's players."""
        said = re.findall(r"[\w.-]*\w", passage[:_GLANCE])
        runs = (" ".join(said[at : at + n]) for n in (1, 2, 3) for at in range(len(said)))
        return not self.players.isdisjoint(runs)

    def is_held(self, passage: str) -> bool:
        """Whether it names something that the rules, or the proposal, keep a changing value of."""
        return any(_named(passage, self._held))

    def without_held(self, passage: str) -> str:
        """A holding may have a name such as "Stone Cost", which says nothing of the rules."""
        names = (re.escape(name) for name in self._held.values() if " " in name)
        return re.sub("|".join(names) or "$^", "Holding", passage, flags=re.IGNORECASE)

    def is_office(self, words: str) -> bool:
        """Whether they are the title of an officer."""
        title = re.fullmatch(r"[Tt]he((?: [A-Z]\w+){1,3})", words)
        is_one = title and re.compile(
            rf"{title[1]} is an? (?:\w+ )?office|(?:the|The){title[1]} (?:may|must|shall)"
        )
        return bool(is_one and any(map(is_one.search, [*self.wordings, self._proposed])))

    def row(self, passage: str) -> Entry | None:
        """A row that is not a setting."""
        return next(_named(passage, self._rows), None)

    def table(self, passage: str) -> Located | None:
        return next(_named(passage, self._tables), None)

    def titled(self, passage: str) -> Rule | None:
        """The club's own rules come before those of Section 0, whose titles are common words."""
        rules = _named(passage, self._titles)
        return min(rules, key=lambda rule: top_section(rule.number) == "0", default=None)

    def quoted(self, passage: str) -> Rule | None:
        """The first rule that has the words of a passage's first quotation."""
        if not (quotation := QUOTATION.search(passage[:_GLANCE])):
            return None
        having = zip(self.rulebook.rules, self.wordings, strict=True)
        said = squash(quotation[1])
        return next((rule for rule, text in having if said in text), None)

    def rule(self, passage: str) -> Rule | None:
        """The rule that a passage is most likely about."""
        cited = _CITED.search(passage[:_GLANCE])
        numbered = self.rulebook.rule(cited[1]) if cited else None
        return numbered or self.quoted(passage) or self.titled(passage) or self._nearest(passage)

    def is_foreign(self, word: str) -> bool:
        """Whether it is not one of the rules' terms, and so may be somebody's name."""
        return word not in self._vocabulary and not (self.row(word) or self.titled(word))

    def is_declared(self, name: str, choice: str) -> bool:
        """Whether a rule lists this among the choices for that, as "Sunny or Rainy" does."""
        listed = re.compile(rf"\b{name}\b[^.]*(?:(?:\bor|,) {choice}\b|\b{choice}(?:,| or\b))")
        return any(map(listed.search, self.wordings))

    def is_tabulated(self, word: str) -> bool:
        return any(set(words(word)) & set(name) for name in self._rows)

    def _nearest(self, passage: str) -> Rule | None:
        """The rule that has most of a passage's rarer words."""
        scores: Counter[int] = Counter()
        for word in sorted(set(words(passage[:_GLANCE]))):
            having = [i for i, stems in enumerate(self._stems) if word[:5] in stems]
            if len(word) > 3 and len(having) <= 1 + len(self._stems) // 10:
                scores.update(dict.fromkeys(having, 1000 // max(len(having), 1)))
        return self.rulebook.rules[scores.most_common(1)[0][0]] if scores else None

    @cached_property
    def _stems(self) -> list[set[str]]:
        return [{word[:5] for word in words(text)} for text in self.wordings]

    @cached_property
    def _vocabulary(self) -> set[str]:
        prose = (part for rule in self.rulebook.rules for part in rule.body)
        found = (each for part in prose if isinstance(part, str) for each in _COMMON.finditer(part))
        return {each[1] or each[2] for each in found}

    @cached_property
    def _held(self) -> dict[tuple[str, ...], str]:
        texts = [*self.wordings, squash(self._proposed)]
        names = (it[it.lastindex or 0] for text in texts for it in _HELD.finditer(text))
        return {words(name): name for name in (*names, *self._in_play.holdings)}

    @cached_property
    def _titles(self) -> dict[tuple[str, ...], Rule]:
        return {words(rule.title): rule for rule in reversed(self.rulebook.rules)}

    @cached_property
    def _tables(self) -> dict[tuple[str, ...], Located]:
        return {words(each.table.name): each for each in reversed(self.tables)}

    @cached_property
    def _settings(self) -> dict[tuple[str, ...], Entry]:
        return self._entries(settings=True)

    @cached_property
    def _rows(self) -> dict[tuple[str, ...], Entry]:
        return self._entries(settings=False)

    def _entries(self, *, settings: bool) -> dict[tuple[str, ...], Entry]:
        return {
            words(row[0].partition("<")[0]): Entry(home, row)
            for home in reversed(self.tables)
            if lookup.holds_settings(home.table) == settings
            for row in home.table.rows
            # A row such as "FOR" or "adopted" is a common word before it is a name.
            if settings or not (row[0].isupper() or row[0].islower())
        }


def _named(passage: str, index: Mapping[tuple[str, ...], _T]) -> Iterator[_T]:
    """Whatever has its name in a passage, the longest names first."""
    said = words(passage[:_GLANCE])
    for length in range(min(_LONGEST_NAME, len(said)), 0, -1):
        for at in range(len(said) - length + 1):
            if (name := said[at : at + length]) in index:
                yield index[name]
