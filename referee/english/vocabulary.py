"""The words of one kind of game, or of the club, gathered from its rules' declarations."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from referee.english.parsing.tokens import words_of
from referee.english.tree import GAME, MINUTES, NUMBER, TIME
from referee.mechanics.declarations import SLOT, Declaration
from referee.mechanics.outline import outline
from referee.mechanics.points import ENGINE_POINTS
from referee.mechanics.scope import field_name
from referee.rulebook import Rule, Table
from referee.rulebook.lookup import holds_settings

_LINKS = ("to", "from", "with", "for", "on", "at", "in", "of")
_SETTINGS = {
    NUMBER: r"[-+]?\d{1,3}|[1-9]\d{4,}",
    MINUTES: r"\d+ ?(?:minute|min|hour|day|week)s?",
    TIME: r"[012]\d:?[0-5]\d",
}


@dataclass(frozen=True)
class Form:
    """How one Action is written."""

    text: str
    rule: str = ""
    """The number of the rule that its row cites."""

    @cached_property
    def labels(self) -> tuple[str, ...]:
        return tuple(SLOT.findall(self.text))

    @cached_property
    def name(self) -> tuple[str, ...]:
        """Its words up to the first blank, less a word that only leads into that."""
        words = words_of(self.text.partition("<")[0]) or words_of(SLOT.sub("", self.text))
        return words[:-1] if self.labels and words[1:] and words[-1] in _LINKS else words


def form_of(written: str) -> str:
    return " ".join(written.strip('[] "').split())


@dataclass(frozen=True)
class Limiting:
    """A rule that sets limits, which another can cite to lift them."""

    number: str
    title: str
    limits: tuple[Declaration, ...]


@dataclass(frozen=True)
class Vocabulary:
    declarations: tuple[Declaration, ...]
    tables: tuple[Table, ...]
    limiting: tuple[Limiting, ...] = ()

    def __hash__(self) -> int:
        return hash((self.declarations, len(self.tables)))

    @staticmethod
    def of(rules: Iterable[Rule]) -> "Vocabulary":
        rules = list(rules)
        tables = tuple(table for rule in rules for table in rule.tables)
        by_rule = [(rule, outline(rule).declarations) for rule in rules if rule.code]
        declared = [each for _, own in by_rule for each in own]
        limiting = tuple(
            Limiting(rule.number, rule.title, limits)
            for rule, own in by_rule
            if (limits := tuple(each for each in own if each.sort == "limit"))
        )
        phrases = [each for table in tables for each in _phrases_in(table)]
        named = {each.table.lower() for each in declared}
        read = tuple(each for each in tables if each.name.lower() in named or holds_settings(each))
        return _shared(Vocabulary((*declared, *phrases), read, limiting))

    def with_tables_of(self, rules: Iterable[Rule]) -> "Vocabulary":
        return replace(self, tables=tuple(table for rule in rules for table in rule.tables))

    def plus(self, declarations: Sequence[Declaration]) -> "Vocabulary":
        return replace(self, declarations=(*self.declarations, *declarations))

    @cached_property
    def _by_sort(self) -> dict[str, list[Declaration]]:
        found: dict[str, list[Declaration]] = {}
        for each in self.declarations:
            found.setdefault(each.sort, []).append(each)
        return found

    def all(self, sort: str) -> list[Declaration]:
        return self._by_sort.get(sort, [])

    def one(self, sort: str) -> Declaration | None:
        return next(iter(self.all(sort)), None)

    @cached_property
    def kinds(self) -> dict[str, Declaration]:
        return {each.name: each for each in self.all("kind")}

    @cached_property
    def goods(self) -> dict[str, Declaration]:
        return {each.name: each for each in self.all("goods")}

    @cached_property
    def points(self) -> dict[str, Declaration]:
        return {each.name: each for each in (*ENGINE_POINTS, *self.all("point"))}

    @cached_property
    def action_kind(self) -> str | None:
        actions = self.one("actions")
        return actions.name if actions else None

    @cached_property
    def occasions(self) -> dict[str, Declaration]:
        """For each kind of thing that exists only while an event does, the first such event."""
        found: dict[str, Declaration] = {}
        for event in self.all("event"):
            for kind in event.kinds:
                declared = self.kinds.get(kind)
                if declared and not (declared.function or declared.numbered or kind in self.goods):
                    found.setdefault(kind, event)
        return found

    def is_journey(self, kinds: Sequence[str]) -> bool:
        """Whether an event with such parts is the making of something other than an Action."""
        has_places = any(it.name == it.gives for it in self.all("attribute"))
        return has_places and any(it in self.occasions and it != self.action_kind for it in kinds)

    @cached_property
    def bearers(self) -> list[str]:
        """The kinds of thing that can have a status."""
        listed = [name for name, kind in self.kinds.items() if kind.function and not kind.numbered]
        return [*listed, GAME]

    def rows(self, table: str) -> list[dict[str, str]]:
        return [
            dict(zip(map(field_name, each.columns), row, strict=True))
            for each in self.tables
            if each.name.lower() == table.lower()
            for row in each.rows
        ]

    @cached_property
    def names(self) -> dict[str, tuple[tuple[str, str], ...]]:
        """By kind, each name with the value that it stands for. The first for a value is shown."""
        found: dict[str, dict[tuple[str, str], None]] = {}
        for each in self.all("names"):
            pairs = [(name, each.means or name) for name in each.phrases[1:]]
            for row in self.rows(each.table) if each.table else ():
                for column in each.columns:
                    for name in filter(None, map(str.strip, _cell(row, column).split(","))):
                        pairs.append((name, _cell(row, each.means) if each.means else name))
            found.setdefault(each.name, {}).update(dict.fromkeys(pairs))
        return {kind: tuple(pairs) for kind, pairs in found.items()}

    def shown(self, kind: str, value: object) -> str:
        names = self.names.get(kind, ())
        exact = (name for name, meant in names if meant == value)
        return next(exact, str(value))

    @cached_property
    def forms(self) -> dict[str, Form]:
        actions = self.one("actions")
        if actions is None:
            return {}
        rows = [(form_of(next(iter(row.values()))), row) for row in self.rows(actions.table)]
        worded = {text: Form(text) for text, _ in self.names.get(actions.name, ())}
        return worded | {text: Form(text, row.get("rule", "")) for text, row in rows if text}

    def form_called(self, written: str) -> Form | None:
        """The Action that is meant, whether or not its blanks are written out."""
        typed = Form(form_of(written))
        exact = [f for f in self.forms.values() if words_of(f.text) == words_of(typed.text)]
        alike = [form for form in self.forms.values() if form.name == typed.name]
        found = exact or [form for form in alike if len(form.labels) >= len(typed.labels)]
        return found[0] if len(found) == 1 else None

    def is_a_name(self, title: str) -> bool:
        """Whether a rule's title is more likely to mean the Action that it is named after."""
        return any(form.name == words_of(title) for form in self.forms.values())

    def kind_of_blank(self, label: str) -> str | None:
        if label.lower() in ("n", NUMBER):
            return NUMBER
        for name, kind in self.kinds.items():
            if label.lower() in [each.lower() for each in kind.blanks]:
                return name
        return None

    @cached_property
    def settings(self) -> dict[str, str]:
        """The kind of each setting that a sentence can use, by name."""
        found = {}
        for table in self.tables:
            if holds_settings(table):
                for name, value, *_ in table.rows:
                    if kind := self._kind_of_cell(value):
                        found[name] = kind
        return found

    def _kind_of_cell(self, cell: str) -> str | None:
        for kind, pattern in _SETTINGS.items():
            if re.fullmatch(pattern, cell.strip(), re.IGNORECASE):
                return kind
        last = cell.split()[-1:] if cell[:1].isdigit() else []
        for kind, goods in self.goods.items():
            if goods.read and any([name] == last for name, _ in self.names.get(kind, ())):
                return kind
        return None


@lru_cache(maxsize=16)
def _shared(vocabulary: Vocabulary) -> Vocabulary:
    """The first that was equal to it, which has worked out its names already."""
    return vocabulary


def _cell(row: dict[str, str], column: str) -> str:
    return row.get(field_name(column), "")


@lru_cache(maxsize=256)
def _phrases_in(table: Table) -> tuple[Declaration, ...]:
    """A table called Phrases gives new ways of saying what can be said already."""
    if table.name.lower() != "phrases" or len(table.columns) < 2:
        return ()
    rows = [[cell.replace("/", "|") for cell in row] for row in table.rows]
    return tuple(Declaration("phrase", (row[0],), means=row[1]) for row in rows if row[0])
