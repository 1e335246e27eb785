"""Statements that run on every turn: compiled by SQLAlchemy once, and then given to the driver.

Going through SQLAlchemy each time costs several times what SQLite itself does.
"""

import sqlite3
from collections import namedtuple
from collections.abc import Mapping
from typing import Any, Protocol

from sqlalchemy import Column, ColumnDefault, Connection, Delete, Dialect, Insert, Select, Update

Values = Mapping[str, Any]
_Clause = Select[Any] | Insert | Update | Delete


class Record(Protocol):
    """A row, with the fields of its class in `tables`."""

    def __getattr__(self, name: str) -> Any: ...


class Statement:
    def __init__(self, clause: _Clause) -> None:
        self._clause = clause
        self._forms: dict[tuple[str, ...], _Form] = {}

    def run(self, connection: Connection, values: Values) -> int:
        """Gives the id of the row that it has inserted, if it has."""
        return self._form(connection, values).execute(connection, values).lastrowid or 0

    def rows(self, connection: Connection, values: Values) -> list[Record]:
        form = self._form(connection, values)
        return [form.record(row) for row in form.execute(connection, values).fetchall()]

    def _form(self, connection: Connection, values: Values) -> "_Form":
        if (names := tuple(values)) not in self._forms:
            self._forms[names] = _Form(self._clause, connection.dialect, names)
        return self._forms[names]


class _Form:
    """A statement's SQL for one set of names, with the conversions that its columns' types make."""

    def __init__(self, clause: _Clause, dialect: Dialect, names: tuple[str, ...]) -> None:
        compiled = dialect.statement_compiler(dialect, clause, column_keys=list(names))
        self._sql, self._fixed = compiled.string, dict(compiled.params or {})
        for column in clause.table.c if isinstance(clause, Insert) else ():
            if isinstance(column, Column) and isinstance(column.default, ColumnDefault):
                self._fixed[column.name] = column.default.arg
        self._inputs = [
            (name, compiled.binds[name].type.dialect_impl(dialect).bind_processor(dialect))
            for name in compiled.positiontup or ()
        ]
        columns = clause.selected_columns if isinstance(clause, Select) else ()
        self._outputs = [
            each.type.dialect_impl(dialect).result_processor(dialect, None) for each in columns
        ]
        self._row: Any = namedtuple("Row", [each.name for each in columns])  # type: ignore[misc]

    def execute(self, connection: Connection, values: Values) -> sqlite3.Cursor:
        given = {**self._fixed, **values}
        stored = [store(given[name]) if store else given[name] for name, store in self._inputs]
        return send(connection, self._sql, stored)

    def record(self, row: tuple[Any, ...]) -> Record:
        cells = zip(self._outputs, row, strict=True)
        record: Record = self._row(*[read(cell) if read else cell for read, cell in cells])
        return record


def send(connection: Connection, sql: str, parameters: list[Any]) -> sqlite3.Cursor:
    driver = connection.connection.driver_connection
    assert isinstance(driver, sqlite3.Connection)
    return driver.execute(sql, parameters)
