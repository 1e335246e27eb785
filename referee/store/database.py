"""Opens a club's database, brings it up to date, and begins transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, Self

from sqlalchemy import URL, Connection, create_engine, event
from sqlalchemy.exc import DatabaseError, IntegrityError, ProgrammingError

from referee.errors import SetUpError
from referee.store.transaction import Transaction

FILE = "club.sqlite"
_MIGRATIONS = Path(__file__).with_name("migrations")

PASSING = (DatabaseError, OSError)
"""Troubles of the machine and not of a mail, which is judged once they are over."""


class StoreError(SetUpError):
    """The database cannot be read or written just now. Nothing was half done."""


class Store:
    def __init__(self, folder: Path, *, create: bool = False) -> None:
        self.path = folder / FILE
        if not create and not self.path.is_file():
            raise SetUpError(
                f"there is no club in {folder}. Name one with -C DIR, or run `referee init`"
            )
        self._engine = create_engine(
            URL.create("sqlite", database=str(self.path)),
            # The driver must not begin transactions itself: it would begin them too late.
            connect_args={"isolation_level": None, "timeout": 60, "check_same_thread": False},
        )
        event.listen(self._engine, "connect", _configure)
        self._migrate(create)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._engine.dispose()

    @contextmanager
    def _begin(self, how: str) -> Iterator[Connection]:
        try:
            with self._engine.begin() as connection:
                connection.exec_driver_sql(f"BEGIN {how}")
                yield connection
        except (IntegrityError, ProgrammingError):
            raise
        except DatabaseError as error:
            raise StoreError(f"cannot use {self.path}: {error.orig}") from error

    @contextmanager
    def writing(self) -> Iterator[Transaction]:
        """All that is done inside commits together, durably, or not at all."""
        with self._begin("IMMEDIATE") as connection:
            yield Transaction(connection)

    @contextmanager
    def reading(self) -> Iterator[Transaction]:
        with self._begin("DEFERRED") as connection:
            yield Transaction(connection)

    def _migrate(self, create: bool) -> None:
        # Revisions are numbered, so the usual case needs no slow import of Alembic.
        known = sorted(file.name[:4] for file in (_MIGRATIONS / "versions").glob("[0-9]*.py"))
        if not create:
            with self._begin("DEFERRED") as connection:
                stored = connection.exec_driver_sql("SELECT * FROM alembic_version").scalar()
            if stored == known[-1]:
                return
            if stored not in known:
                raise SetUpError(f"{self.path} was stored by a newer release. Upgrade referee")
            copy = self.path.with_name(f"club-format-{stored}.sqlite")
            with closing(sqlite3.connect(self.path)) as old, closing(sqlite3.connect(copy)) as new:
                old.backup(new)

        from alembic import command
        from alembic.config import Config

        with self._begin("IMMEDIATE") as connection:
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
            command.upgrade(config, "head")


def _configure(connection: sqlite3.Connection, _: Any) -> None:
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {pragma}")
