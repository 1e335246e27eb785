"""What judging has to write, gathered so that many mails share one statement for each table."""

import sqlite3
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import Any

from pydantic_core import from_json, to_json
from sqlalchemy import Connection, CursorResult, Executable, bindparam, func, select
from sqlalchemy.exc import DatabaseError

from referee.store import tables
from referee.store.patches import make_patch
from referee.store.rows import NewMail
from referee.store.tables import table_of

_JOURNAL, _DOCUMENT, _DEADLINE = map(table_of, (tables.Journal, tables.Document, tables.Deadline))
_INBOX, _OUTBOX = map(table_of, (tables.Inbox, tables.Outbox))

_SETTLE = _INBOX.update().where(_INBOX.c.id == bindparam("mail"))
_ENTER = _JOURNAL.insert()
_WRITE = _DOCUMENT.insert().prefix_with("OR REPLACE")
_SET_DEADLINE = _DEADLINE.insert().prefix_with("OR REPLACE")
_DROP_DEADLINE = _DEADLINE.delete().where(
    _DEADLINE.c.key == bindparam("key"), _DEADLINE.c.timer == bindparam("timer")
)
_LAST_IN_THREAD = (
    select(_OUTBOX.c.message_id)
    .where(_OUTBOX.c.address == bindparam("to"), _OUTBOX.c.thread == bindparam("follows"))
    .order_by(_OUTBOX.c.id.desc())
    .limit(1)
)
_QUEUE = _OUTBOX.insert().values(
    in_reply_to=func.coalesce(bindparam("parent"), _LAST_IN_THREAD.scalar_subquery(), "")
)


class Unwritable(Exception):
    """Something that was gathered cannot be stored, and nothing tells whose it was."""


@lru_cache(maxsize=16)
def _tree(text: str) -> Any:
    """To read only. What one entry leaves is what the next one starts from."""
    return from_json(text)


@dataclass(frozen=True, kw_only=True)
class NewEntry:
    id: int
    at: datetime
    release: str
    cause: str
    verdicts: str
    repeatable: bool
    changes: dict[str, tuple[str, str]]
    """Each document before and after."""

    def row(self) -> dict[str, Any]:
        row = dict(vars(self))
        patches = {
            key: make_patch(_tree(before), _tree(after))
            for key, (before, after) in row.pop("changes").items()
        }
        return row | {"patches": to_json(patches).decode()}


def _queued(mail: NewMail) -> dict[str, Any]:
    row = dict(vars(mail))
    parent = row.pop("in_reply_to") or None
    return row | {"parent": parent, "to": mail.address, "follows": mail.thread or None}


class Gathered:
    """A query that could meet any of it must go through `run`, which writes it first.

    A game that fifty turns change is written once, and so is each of its deadlines.
    """

    def __init__(self, connection: Connection, is_patient: bool) -> None:
        self._connection, self._is_patient = connection, is_patient
        self._is_spoilt = False
        self.fates: list[dict[str, Any]] = []
        self.entries: list[NewEntry] = []
        self.bodies: dict[str, str] = {}
        self.deadlines: dict[tuple[str, str], tuple[datetime | None, int]] = {}
        """By document and timer: when it is due unless it is dropped, and which entry says so."""
        self.mail: list[Callable[[], Sequence[NewMail]]] = []

    def added(self) -> None:
        if not self._is_patient:
            self._write_fates()
            self._write_the_rest()

    def run(self, query: Executable, values: dict[str, Any] | None = None) -> CursorResult[Any]:
        self.write()
        return self._connection.execute(query, values)

    def write(self) -> None:
        self.write_fates()
        self._late(self._write_the_rest)

    def write_fates(self) -> None:
        """All that a query on the inbox alone could meet."""
        self._late(self._write_fates)

    def _late(self, write: Callable[[], None]) -> None:
        """Once this has failed it always does, so that no part of the rest is committed."""
        if self._is_spoilt:
            raise Unwritable
        try:
            write()
        except Exception as error:
            self._is_spoilt = True
            if isinstance(error, DatabaseError | sqlite3.DatabaseError):
                raise
            raise Unwritable from error

    def _write_fates(self) -> None:
        fates, self.fates = self.fates, []
        self._for_each(_SETTLE, fates)

    def _write_the_rest(self) -> None:
        entries, bodies, timers, mail = self.entries, self.bodies, self.deadlines, self.mail
        self.entries, self.bodies, self.deadlines, self.mail = [], {}, {}, []
        deadlines = [
            {"key": key, "timer": timer, "due": due, "entry": entry}
            for (key, timer), (due, entry) in timers.items()
        ]
        self._for_each(_ENTER, [each.row() for each in entries])
        self._for_each(_WRITE, [{"key": key, "body": text} for key, text in bodies.items()])
        self._for_each(_DROP_DEADLINE, [each for each in deadlines if not each["due"]])
        self._for_each(_SET_DEADLINE, [each for each in deadlines if each["due"]])
        self._for_each(_QUEUE, [_queued(each) for make in mail for each in make()])

    def _for_each(self, statement: Executable, rows: list[dict[str, Any]]) -> None:
        if rows:
            self._connection.execute(statement, rows)
