"""Opens a club's database, brings it up to date, and begins transactions."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, Self

from sqlalchemy import URL, Connection, create_engine, event
from sqlalchemy.exc import DatabaseError

from referee.errors import SetUpError
from referee.store import file
from referee.store.file import FILE, StoreError, known_formats, require_club
from referee.store.transaction import Transaction

_PRAGMAS = (
    "journal_mode = WAL",
    "synchronous = FULL",
    "foreign_keys = ON",
    "secure_delete = ON",
    "journal_size_limit = 16000000",  # or one long audit would leave a large log for ever
)

PASSING = (DatabaseError, sqlite3.DatabaseError, OSError)
"""Troubles of the machine and not of a mail, which is judged once they are over."""


class Store:
    def __init__(self, folder: Path, *, create: bool = False) -> None:
        self.path = folder / FILE
        if not create:
            require_club(folder)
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
        self.close()

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def _begin(self, how: str) -> Iterator[Connection]:
        try:
            with self._engine.begin() as connection:
                connection.exec_driver_sql(f"BEGIN {how}")
                yield connection
        except (DatabaseError, sqlite3.DatabaseError) as error:
            cause = error.orig if isinstance(error, DatabaseError) else error
            if isinstance(cause, sqlite3.IntegrityError | sqlite3.ProgrammingError):
                raise
            raise StoreError(f"cannot use {self.path}: {cause}") from error

    @contextmanager
    def writing(self, gathering: bool = False) -> Iterator[Transaction]:
        """All that is done inside commits together, durably, or not at all.

        If it is `gathering`, rows are written late and together, and a bad one fails only then.
        """
        with self._begin("IMMEDIATE") as connection:
            transaction = Transaction(connection, gathering)
            yield transaction
            transaction.gathered.write()

    @contextmanager
    def reading(self) -> Iterator[Transaction]:
        with self._begin("DEFERRED") as connection:
            yield Transaction(connection)
            connection.rollback()  # A commit fails if any read has met a damaged page.

    def compact(self) -> None:
        """Writes the file afresh, so that nothing erased lingers in a free page or in the log."""
        try:
            with self._engine.connect() as connection:
                connection.exec_driver_sql("VACUUM")
                busy = connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()
        except DatabaseError as error:
            raise StoreError(f"cannot compact {self.path}: {error.orig}") from error
        if busy:
            raise StoreError(f"cannot compact {self.path} while another program is reading it")

    def _migrate(self, create: bool) -> None:
        known = known_formats()
        if not create:
            with self._begin("DEFERRED") as connection:
                stored = connection.exec_driver_sql("SELECT * FROM alembic_version").scalar()
            if stored == known[-1]:
                return
            if stored not in known:
                raise SetUpError(f"{self.path} was stored by a newer release. Upgrade referee")
            copy_database(self.path, self.path.with_name(f"club-format-{stored}.sqlite"))

        from alembic import command
        from alembic.config import Config

        with self._begin("IMMEDIATE") as connection:
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", str(file.MIGRATIONS).replace("%", "%%"))
            command.upgrade(config, "head")


def _configure(connection: sqlite3.Connection, _: Any) -> None:
    for pragma in _PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")


def copy_database(source: Path, target: Path) -> None:
    """Copies one moment of a database that may be in use, whole and checked, or not at all."""
    handle, name = tempfile.mkstemp(dir=target.parent, prefix=f".{target.name}.")
    try:
        with (
            closing(sqlite3.connect(source, timeout=60)) as old,
            closing(sqlite3.connect(name)) as new,
        ):
            old.backup(new)
            new.execute("PRAGMA journal_mode = DELETE")  # so that the copy is one file
            if (said := new.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
                raise StoreError(f"{source} is damaged: {said}")
        os.fsync(handle)
        Path(name).replace(target)
    except sqlite3.Error as error:
        raise StoreError(f"cannot copy {source} to {target}: {error}") from error
    finally:
        os.close(handle)
        Path(name).unlink(missing_ok=True)
