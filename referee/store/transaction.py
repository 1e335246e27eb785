"""One transaction: the journal, the documents and the deadlines, and the way to other queries."""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cached_property, lru_cache
from typing import Any, cast

from pydantic_core import from_json
from sqlalchemy import Connection, bindparam, exists, func, select

from referee.club.messages import Priority
from referee.store import tables
from referee.store.file import Documents
from referee.store.forum import ForumQueries
from referee.store.gathered import Gathered, NewEntry
from referee.store.inbox import InboxQueries
from referee.store.logins import LoginQueries
from referee.store.outbox import OutboxQueries
from referee.store.rows import Entry, StoredDocument, Timer
from referee.store.tables import table_of

_JOURNAL, _DOCUMENT, _DEADLINE = map(table_of, (tables.Journal, tables.Document, tables.Deadline))
_OUTBOX, _INSTALLATION = map(table_of, (tables.Outbox, tables.Installation))

# What every turn runs is built once.
_RESTORED = select(_INSTALLATION.c.restored)
_LAST_ENTRY = select(func.max(_JOURNAL.c.id))
# A digest for onlookers is not a notice: it may wait for days behind a provider's quota.
_NOTICE_UNSENT = exists().where(
    _OUTBOX.c.entry == _DEADLINE.c.entry,
    _OUTBOX.c.priority < Priority.DIGEST,
    _OUTBOX.c.done.is_(None),
)
_TIMERS = select(_DEADLINE, _NOTICE_UNSENT.label("unsent")).order_by(
    _DEADLINE.c.due, _DEADLINE.c.key, _DEADLINE.c.timer
)
_DUE = _TIMERS.where(_DEADLINE.c.due <= bindparam("by"))
_NEXT_DUE = select(func.min(_DEADLINE.c.due)).where(_DEADLINE.c.due > bindparam("after"))
_DAWN, _DOOMSDAY = datetime.min.replace(tzinfo=UTC), datetime.max.replace(tzinfo=UTC)


class Transaction:
    def __init__(self, connection: Connection, gathering: bool = False) -> None:
        self.gathered = Gathered(connection, is_patient=gathering)
        self.connection, self._run = connection, self.gathered.run
        self._stored = Documents(cast(sqlite3.Connection, connection.connection.driver_connection))
        self.inbox = InboxQueries(connection, self.gathered)
        self.outbox = OutboxQueries(connection, self.gathered)
        self.forum = ForumQueries(connection)
        self.logins = LoginQueries(connection)
        self._bodies: dict[str, str | None] = {}
        self._club_time: datetime | None = None
        self._is_served: bool | None = None
        self._nothing_due_before = _DAWN

    # Documents and the journal

    def document(self, key: str) -> str | None:
        if key not in self._bodies:
            self._bodies[key] = self.glance(key)
        return self._bodies[key]

    def glance(self, key: str) -> str | None:
        """A document that is not held on to, for a reader who goes through a whole history."""
        return self.gathered.bodies.get(key) or self._stored.document(key)

    def documents(self) -> Iterator[StoredDocument]:
        return (StoredDocument(**row) for row in self._run(select(_DOCUMENT)).mappings())

    def club_time(self) -> datetime | None:
        self._club_time = self._club_time or self._stored.club_time()
        return self._club_time

    def enter(
        self,
        changes: Mapping[str, str],
        *,
        at: datetime,
        release: str,
        cause: str,
        verdicts: str,
        repeatable: bool = True,
    ) -> int:
        """Appends a journal entry with these changes, and makes them."""
        pairs = {key: (self.document(key) or "null", text) for key, text in changes.items()}
        earlier = self.gathered.entries
        entry = NewEntry(
            id=(earlier[-1].id if earlier else self.last_entry()) + 1,
            at=at,
            release=release,
            cause=cause,
            verdicts=verdicts,
            repeatable=repeatable,
            changes=pairs,
        )
        self.gathered.entries.append(entry)
        self._club_time = at
        self._bodies.update(changes)
        self.write_state(pairs, entry.id)
        return entry.id

    def write_state(self, changes: Mapping[str, tuple[str, str]], entry: int) -> None:
        """Stores each document that an entry changes from one text to another, and its timers."""
        for key, (before, after) in changes.items():
            self.gathered.bodies[key] = after
            old, new = _timers_in(before), _timers_in(after)
            for timer in {**old, **new}:
                if old.get(timer) != new.get(timer):
                    self.gathered.deadlines[key, timer] = (new.get(timer), entry)
            self._nothing_due_before = min([self._nothing_due_before, *new.values()])
        self.gathered.added()

    def journal(self, start: int = 0) -> Iterator[Entry]:
        query = select(_JOURNAL).where(_JOURNAL.c.id >= start).order_by(_JOURNAL.c.id)
        return (Entry(**row) for row in self._run(query).mappings())

    def entry(self, number: int) -> Entry | None:
        row = self._run(select(_JOURNAL).where(_JOURNAL.c.id == number)).mappings().first()
        return Entry(**row) if row else None

    def last_entry(self, by: datetime | None = None) -> int:
        query = _LAST_ENTRY.where(_JOURNAL.c.at <= by) if by else _LAST_ENTRY
        return self._run(query).scalar() or 0

    def last_forgetting(self) -> int:
        forgets = func.json_type(_JOURNAL.c.cause, "$.forgotten").is_not(None)
        return self._run(select(func.max(_JOURNAL.c.id)).where(forgets)).scalar() or 0

    @contextmanager
    def journal_unlocked(self) -> Iterator[None]:
        """No other connection sees the triggers go: they are back before the commit."""
        sql = self.connection.exec_driver_sql
        guards = sql("SELECT name, sql FROM sqlite_master WHERE name LIKE 'journal_no_%'").all()
        for guard in guards:
            sql(f"DROP TRIGGER {guard.name}")
        yield
        for guard in guards:
            sql(guard.sql)
        self._bodies, self._club_time = {}, None

    # Deadlines, earliest first

    def due(self, by: datetime) -> list[Timer]:
        if by < self._nothing_due_before:
            return []
        due = [Timer(**row) for row in self._run(_DUE, {"by": by}).mappings().all()]
        if not due:
            self._nothing_due_before = self.next_deadline(by) or _DOOMSDAY
        return due

    def deadlines(self, set_by: int | None = None) -> list[Timer]:
        query = _TIMERS.where(_DEADLINE.c.entry == set_by) if set_by else _TIMERS
        return [Timer(**row) for row in self._run(query).mappings()]

    def next_deadline(self, after: datetime) -> datetime | None:
        return self._run(_NEXT_DUE, {"after": after}).scalar()

    # The file itself

    @cached_property
    def ticket_key(self) -> str:
        key: str = self._run(select(_INSTALLATION.c.ticket_key)).scalar_one()
        return key

    def is_served(self) -> bool:
        if self._is_served is None:
            self._is_served = bool(self._run(select(_INSTALLATION.c.served)).scalar_one())
        return self._is_served

    def mark_served(self) -> None:
        self._run(_INSTALLATION.update().where(~_INSTALLATION.c.served).values(served=True))
        self._is_served = True

    def postfix(self) -> str:
        return self._run(select(_INSTALLATION.c.postfix)).scalar() or ""

    def note_postfix(self, instance: str) -> None:
        self._run(_INSTALLATION.update().values(postfix=instance))

    @cached_property
    def restored(self) -> datetime | None:
        return self._run(_RESTORED).scalar()

    def mark_restored(self, at: datetime) -> None:
        self._run(_INSTALLATION.update().values(restored=at))

    def damage(self) -> list[str]:
        """What SQLite finds wrong."""
        said = self.connection.exec_driver_sql("PRAGMA integrity_check(5)").scalars()
        return [each for each in said if each != "ok"]


@lru_cache(maxsize=16)  # what one entry leaves is what the next one starts from
def _timers_in(text: str) -> Mapping[str, datetime]:
    return timers_of(from_json(text)) if '"timers"' in text else {}


def timers_of(document: Any) -> dict[str, datetime]:
    timers = (document or {}).get("timers", {})
    return {name: datetime.fromisoformat(due) for name, due in timers.items()}
