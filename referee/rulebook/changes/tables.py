"""Changes to the tables in rules."""

import operator
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import ClassVar, Literal, Self

from referee.rulebook import lookup, passages, splicing
from referee.rulebook.changes.allowance import WORK_OF_A_ROW
from referee.rulebook.changes.base import BaseChange, Ref, WorkingCopy
from referee.rulebook.changes.wording import Which
from referee.rulebook.errors import Problem, excerpt, suggestion
from referee.rulebook.grids import Row
from referee.rulebook.lookup import Located
from referee.rulebook.model import Rule, Rulebook, Table
from referee.rulebook.numbering import rule_column

Comparison = Literal["=", "!=", "<", "<=", ">", ">="]

_ORDERINGS: dict[str, Callable[[Decimal, Decimal], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_AMOUNT = re.compile(r"([-+]?\d{1,12}(?:\.\d{1,12})?) ?([^\d]*)")


@dataclass(frozen=True, kw_only=True)
class _TableChange(BaseChange):
    op: ClassVar[str] = "table"
    table: str = ""
    """The table's name as the author gave it, if e did."""

    def choose(self, tables: Sequence[Located]) -> Located:
        """The table that is meant, of those that answer to the name."""
        if len(tables) > 1:
            raise lookup.several(tables)
        return tables[0]

    def changed(self, located: Located) -> Table | None:
        raise NotImplementedError

    def bound(self, rulebook: Rulebook) -> Self:
        if self.target:
            return super().bound(rulebook)
        try:
            return replace(self, target=Ref(id=self.choose(self._named(rulebook.rules)).rule.id))
        except Problem:
            return self

    def make(self, copy: WorkingCopy) -> None:
        located = self.choose(self._candidates(copy))
        _store(copy, located, self.changed(located))

    def _candidates(self, copy: WorkingCopy) -> list[Located]:
        tables = self._named([copy.find(self.target)] if self.target else copy.rules)
        copy.allowance.spend(WORK_OF_A_ROW * sum(len(each.table.rows) for each in tables))
        return tables

    def _named(self, rules: Sequence[Rule]) -> list[Located]:
        tables = lookup.tables_in(rules)
        if found := lookup.named(tables, self.table):
            return found
        holder = f"Rule {rules[0].number}" if len(rules) == 1 else "The rulebook"
        near = suggestion(self.table, (located.table.name for located in tables))
        raise Problem(f"{holder} has no {self.table + ' ' if self.table else ''}table.{near}")


def _store(copy: WorkingCopy, located: Located, table: Table | None) -> None:
    rule = copy.find(Ref(id=located.rule.id))
    body = list(rule.body)
    body[located.index : located.index + 1] = [table] if table else []
    copy.rewrite(rule, tuple(body))


def _with_row(table: Table, index: int, *rows: Row) -> Table:
    return replace(table, rows=(*table.rows[:index], *rows, *table.rows[index + 1 :]))


def _with_cell(table: Table, index: int, column: int, value: str) -> Table:
    row = table.rows[index]
    return _with_row(table, index, (*row[:column], value, *row[column + 1 :]))


def _arranged(located: Located, columns: Sequence[str], row: Row) -> Row:
    """A row in the table's own order of columns. Cells that are not given are empty."""
    width = len(located.table.columns)
    if not columns and len(row) != width:
        raise Problem(f"{excerpt(' | '.join(row))} needs {width} cells to fit {located}.")
    if not columns:
        return row
    places = [lookup.need_column(located, name) if name else 0 for name in columns]
    if len(set(places)) < len(places):
        raise Problem(f"A column of {located} is given twice.")
    given = dict(zip(places, row, strict=True))
    return tuple(given.get(index, "") for index in range(width))


@dataclass(frozen=True, kw_only=True)
class AddRows(_TableChange):
    kind: Literal["add rows"] = "add rows"
    columns: tuple[str, ...] = ()
    """What each cell is. An empty name is the first column; no names mean the table's own."""
    rows: tuple[Row, ...]
    beside: str = ""
    """The row that they go after. With none, they go at the end."""
    before: bool = False

    @property
    def cited(self) -> list[str]:
        """What the rows have in their Rule column."""
        index = rule_column(Table("", self.columns, ()))
        return [] if index is None else [row[index].lower() for row in self.rows]

    def choose(self, tables: Sequence[Located]) -> Located:
        if self.beside:
            return lookup.find_row(tables, self.beside)[0]
        fitting = lookup.with_columns(tables, self.columns) or tables
        return lookup.principal(fitting, next(iter(self.cited), ""))

    def changed(self, located: Located) -> Table:
        table = located.table
        rows = [_arranged(located, self.columns, row) for row in self.rows]
        names = {row[0].casefold() for row in table.rows}
        # In some tables, such as one that lists a route, the first column is not a key.
        if len(names) == len(table.rows):
            for row in rows:
                if row[0].casefold() in names:
                    raise Problem(f'There is already a row "{row[0]}" in {located}.')
        at = len(table.rows)
        if self.beside:
            at = lookup.find_row([located], self.beside)[1] + (not self.before)
        return replace(table, rows=(*table.rows[:at], *rows, *table.rows[at:]))


@dataclass(frozen=True, kw_only=True)
class _RowChange(_TableChange):
    row: str

    def find(self, tables: Sequence[Located]) -> tuple[Located, int]:
        return lookup.find_row(tables, self.row)

    def choose(self, tables: Sequence[Located]) -> Located:
        return self.find(tables)[0]

    def index(self, located: Located) -> int:
        return self.find([located])[1]


@dataclass(frozen=True, kw_only=True)
class RemoveRow(_RowChange):
    kind: Literal["remove row"] = "remove row"

    def changed(self, located: Located) -> Table:
        return _with_row(located.table, self.index(located))


@dataclass(frozen=True, kw_only=True)
class ReplaceRow(_RowChange):
    kind: Literal["replace row"] = "replace row"
    columns: tuple[str, ...] = ()
    rows: tuple[Row, ...]

    def find(self, tables: Sequence[Located]) -> tuple[Located, int]:
        try:
            return super().find(tables)
        except Problem:
            if described := lookup.described_row(tables, self.row, self.rows[0][0]):
                return described
            raise

    def changed(self, located: Located) -> Table:
        rows = (_arranged(located, self.columns, row) for row in self.rows)
        return _with_row(located.table, self.index(located), *rows)


@dataclass(frozen=True, kw_only=True)
class EditCells(_TableChange):
    """Replaces some words in whichever cells of a table hold them."""

    kind: Literal["edit cells"] = "edit cells"
    quoted: str
    which: Which = "only"
    new: str

    def choose(self, tables: Sequence[Located]) -> Located:
        having = [t for t in tables if passages.occurrences(t.table.text, self.quoted)]
        return super().choose(having or tables[:1])

    def make(self, copy: WorkingCopy) -> None:
        located = self.choose(self._candidates(copy))
        text = "\0".join(cell for row in located.table.rows for cell in row)
        places = len(passages.occurrences(text, self.quoted)) if self.which == "all" else 1
        copy.allowance.spend(len(text))
        copy.allowance.spend_on_splices(text, places, self.new)
        _store(copy, located, self.changed(located))

    def changed(self, located: Located) -> Table:
        table = located.table
        # No quotation holds a NUL, so none can reach from one cell into the next.
        text = "\0".join(cell for row in table.rows for cell in row)
        try:
            spans = passages.find(text, self.quoted, (0, len(text)), self.which)
        except Problem as problem:
            raise Problem(f"In {located}, {problem}".replace("\0", " | ")) from None
        for span in reversed(spans):
            text = splicing.splice(text, span, self.new)
        cells = [" ".join(cell.split()) for cell in text.split("\0")]
        width = len(table.columns)
        rows = (tuple(cells[at : at + width]) for at in range(0, len(cells), width))
        return replace(table, rows=tuple(rows))


@dataclass(frozen=True, kw_only=True)
class SetCell(_RowChange):
    kind: Literal["set cell"] = "set cell"
    column: str
    value: str
    was: str = ""
    """What the author says that the cell holds now."""

    def choose(self, tables: Sequence[Located]) -> Located:
        having = [t for t in tables if lookup.column(t.table, self.column) is not None]
        return super().choose(having or tables)

    def changed(self, located: Located) -> Table:
        index, column = self.index(located), lookup.need_column(located, self.column)
        _check_was(self.was, located.table.rows[index][column], f"{self.column} of {self.row}")
        return _with_cell(located.table, index, column, self.value)


def _check_was(said: str, cell: str, what: str) -> None:
    """Holds the author to the numbers, since a unit may be abbreviated in one and not the other."""
    numbers = re.findall(r"\d+", said)
    if said and not (numbers == re.findall(r"\d+", cell) if numbers else lookup.same(said, cell)):
        raise Problem(f'The {what} is "{cell}", not "{said}".')


@dataclass(frozen=True, kw_only=True)
class SetSetting(BaseChange):
    """Changes one value in a `Setting | Value` table."""

    op: ClassVar[str] = "table"
    kind: Literal["set setting"] = "set setting"
    name: str
    value: str
    was: str = ""

    def bound(self, rulebook: Rulebook) -> Self:
        if self.target:
            return super().bound(rulebook)
        try:
            located, _ = lookup.find_setting(rulebook.rules, self.name)
        except Problem:
            return self
        return replace(self, target=Ref(id=located.rule.id))

    def make(self, copy: WorkingCopy) -> None:
        rules = [copy.find(self.target)] if self.target else copy.rules
        located, index = lookup.find_setting(rules, self.name)
        _check_was(self.was, located.table.rows[index][1], self.name)
        _store(copy, located, _with_cell(located.table, index, 1, self.value))


@dataclass(frozen=True)
class Test:
    """A condition on one cell of a row."""

    column: str
    comparison: Comparison
    value: str

    def passes(self, located: Located, row: Row) -> bool:
        cell = row[lookup.need_column(located, self.column)]
        held, wanted = _AMOUNT.fullmatch(cell), _AMOUNT.fullmatch(self.value)
        if self.comparison in ("=", "!="):
            equal = cell.casefold() == self.value.casefold()
            if held and wanted and Decimal(held[1]) == Decimal(wanted[1]):
                equal = _same_unit(held[2], wanted[2])
            return equal == (self.comparison == "=")
        if not cell:
            return False
        if not (held and wanted and _same_unit(held[2], wanted[2])):
            raise Problem(f'In {located}, "{cell}" cannot be compared with "{self.value}".')
        return _ORDERINGS[self.comparison](Decimal(held[1]), Decimal(wanted[1]))


def _same_unit(held: str, wanted: str) -> bool:
    short, long = sorted(("".join(lookup.words(held)), "".join(lookup.words(wanted))), key=len)
    # A column of bare numbers is in whatever unit the author says, so only two units can differ.
    return long.startswith(short)


@dataclass(frozen=True, kw_only=True)
class SetCells(_TableChange):
    """Sets one column in every row that passes a test, in every table of the name.

    It stays unbound unless a rule is named, so it reaches rows that are added before it is enacted.
    """

    kind: Literal["set cells"] = "set cells"
    column: str
    value: str
    test: Test | None = None
    sparing: tuple[str, ...] = ()
    by_noun: bool = False
    """The name is of the things that rows list, whatever their tables are called."""

    def bound(self, rulebook: Rulebook) -> Self:
        return super().bound(rulebook) if self.target else self

    def make(self, copy: WorkingCopy) -> None:
        tables = self._candidates(copy)
        if self.by_noun and not self.target:
            everywhere = lookup.tables_in(copy.rules)
            listing = [t for t in everywhere if lookup.same(t.table.columns[0], self.table)]
            tables += [t for t in listing if t not in tables]
        elif not self.table:
            tables = [self.choose(tables)]
        tables = [t for t in tables if lookup.column(t.table, self.column) is not None] or tables
        spared = {row for name in self.sparing for row in lookup.find_rows(tables, name)}
        for located in tables:
            column = lookup.need_column(located, self.column)
            rows = (
                (*row[:column], self._like(row[column]), *row[column + 1 :])
                if row not in spared and (not self.test or self.test.passes(located, row))
                else row
                for row in located.table.rows
            )
            _store(copy, located, replace(located.table, rows=tuple(rows)))

    def _like(self, cell: str) -> str:
        """The value, without its unit if the test has already taken a bare cell to be in it."""
        value, tested = (
            _AMOUNT.fullmatch(v) for v in (self.value, self.test.value if self.test else "")
        )
        return (
            value[1]
            if cell.isdecimal() and value and tested and value[2] == tested[2]
            else self.value
        )


@dataclass(frozen=True, kw_only=True)
class RemoveRows(_TableChange):
    """Removes every row of one table that passes a test."""

    kind: Literal["remove rows"] = "remove rows"
    test: Test

    def changed(self, located: Located) -> Table:
        rows = tuple(row for row in located.table.rows if not self.test.passes(located, row))
        if rows == located.table.rows:
            raise Problem(f"No row of {located} has such a {self.test.column}.")
        return replace(located.table, rows=rows)


@dataclass(frozen=True, kw_only=True)
class AddColumn(_TableChange):
    kind: Literal["add column"] = "add column"
    column: str
    value: str = ""

    def changed(self, located: Located) -> Table:
        table = located.table
        if any(lookup.same(heading, self.column) for heading in table.columns):
            raise Problem(f'There is already a column "{self.column}" in {located}.')
        rows = tuple((*row, self.value) for row in table.rows)
        return Table(table.name, (*table.columns, self.column), rows)


@dataclass(frozen=True, kw_only=True)
class RemoveColumn(_TableChange):
    kind: Literal["remove column"] = "remove column"
    column: str

    def changed(self, located: Located) -> Table:
        table, index = located.table, lookup.need_column(located, self.column)
        if index == 0:
            raise Problem(f"The first column of {located} names its rows, so it has to stay.")
        columns, *rows = (row[:index] + row[index + 1 :] for row in (table.columns, *table.rows))
        return Table(table.name, columns, tuple(rows))


@dataclass(frozen=True, kw_only=True)
class ReplaceTable(_TableChange):
    """Replaces a whole table. Replacing it with nothing removes it."""

    kind: Literal["replace table"] = "replace table"
    new: Table | None

    def changed(self, located: Located) -> Table | None:
        return self.new and replace(self.new, name=self.new.name or located.table.name)


@dataclass(frozen=True, kw_only=True)
class AddTable(BaseChange):
    op: ClassVar[str] = "table"
    kind: Literal["add table"] = "add table"
    new: Table

    def make(self, copy: WorkingCopy) -> None:
        rule = copy.find(self.target)
        if self.new.name and any(lookup.same(t.name, self.new.name) for t in rule.tables):
            raise Problem(f"Rule {rule.number} already has a table called {self.new.name}.")
        copy.rewrite(rule, (*rule.body, self.new))
