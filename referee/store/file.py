"""A club's file: whether it is there, its format, and its documents for those who only read them.

That takes no more than SQLite's own driver, and SQLAlchemy is half of a short command's time.
"""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from referee.errors import SetUpError

FILE = "club.sqlite"
MIGRATIONS = Path(__file__).with_name("migrations")


class StoreError(SetUpError):
    """The database cannot be read or written just now. Nothing was half done."""


def require_club(folder: Path) -> None:
    if not (folder / FILE).is_file():
        raise SetUpError(
            f"there is no club in {folder}. Name one with -C DIR, or run `referee init`"
        )


def known_formats() -> list[str]:
    """Oldest first. Revisions are numbered, so this needs no slow import of Alembic."""
    return sorted(file.name[:4] for file in (MIGRATIONS / "versions").glob("[0-9]*.py"))


class Documents:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._run = connection.execute

    def format(self) -> str | None:
        row = self._run("SELECT * FROM alembic_version").fetchone()
        return str(row[0]) if row else None

    def document(self, key: str) -> str | None:
        row = self._run("SELECT body FROM document WHERE key = ?", (key,)).fetchone()
        return zlib.decompress(row[0]).decode() if row else None

    def club_time(self) -> datetime | None:
        row = self._run("SELECT at FROM journal ORDER BY id DESC LIMIT 1").fetchone()
        return datetime.fromisoformat(row[0]).replace(tzinfo=UTC) if row else None


@contextmanager
def reading_documents(folder: Path) -> Iterator[Documents]:
    """As they are at one moment, whatever is written meanwhile."""
    require_club(folder)
    try:
        with closing(sqlite3.connect(folder / FILE, timeout=60, isolation_level=None)) as opened:
            documents = Documents(opened)
            if documents.format() != known_formats()[-1]:
                from referee.store.database import Store

                Store(folder).close()  # which brings it up to date, or says why it cannot
            opened.execute("BEGIN")
            yield documents
    except sqlite3.DatabaseError as error:
        raise StoreError(f"cannot use {folder / FILE}: {error}") from error
