"""The rulebook's tables, as rules read them."""

from typing import Any

from .records import Record, sealed
from .words import plain

__all__ = ["setting", "table"]

_tables: dict[str, Any] = {}
_settings: dict[str, str] = {}


class Table:
    """Read-only rows of text. Loop over it, or look a row up by its first cell."""

    def __init__(self, name: str, fields: list[str], rows: list[list[str]]) -> None:
        self.name = name
        self.rows = tuple(sealed(dict(zip(fields, row, strict=True)), ()) for row in rows)
        self.names = tuple(row[0] for row in rows)
        self._exact = dict(zip(self.names, self.rows, strict=True))
        self._plain = {plain(key): row for key, row in self._exact.items()}

    def get(self, name: str) -> Record | None:
        return self._exact.get(name) or self._plain.get(plain(name))

    def __getitem__(self, name: str) -> Record:
        row = self.get(name)
        if row is None:
            raise LookupError(f'the {self.name} table has no row "{name}"')
        return row

    def __contains__(self, name: str) -> bool:
        return self.get(name) is not None

    def __iter__(self) -> Any:
        return iter(self.rows)


def table(name: str) -> Any:
    """The table with that caption, from whichever rule of this game holds it."""
    if name.lower() not in _tables:
        raise LookupError(f'there is no table "{name}"')
    return _tables[name.lower()]


def setting(name: str) -> str:
    """The cell beside that name in any of this game's `Setting | Value` tables."""
    if name.lower() not in _settings:
        raise LookupError(f'there is no setting "{name}"')
    return _settings[name.lower()]


def load_tables(tables: list[Any], settings: dict[str, str]) -> None:
    for name, fields, rows in tables:
        _tables[name.lower()] = Table(name, fields, rows)
    _settings.update(settings)
