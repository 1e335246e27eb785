"""Every query that the referee makes, inside one transaction."""

import json
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime, timedelta
from typing import Any

from sqlalchemy import (
    Connection,
    Executable,
    Row,
    bindparam,
    exists,
    func,
    literal_column,
    or_,
    select,
)
from sqlmodel import SQLModel

from referee.club.messages import Priority
from referee.store import tables
from referee.store.forum import ForumBooks
from referee.store.patches import make_patch

# Rows are read as they are, and statements are built once: on every turn, building models and
# queries would cost more than judging does.
_INBOX, _JOURNAL, _DOCUMENT, _DEADLINE, _OUTBOX, _FOLDER = (
    SQLModel.metadata.tables[model.__name__.lower()]
    for model in (
        *(tables.Inbox, tables.Journal, tables.Document),
        *(tables.Deadline, tables.Outbox, tables.Folder),
    )
)
_UNSENT = _OUTBOX.c.done.is_(None)

_READ = select(_DOCUMENT.c.body).where(_DOCUMENT.c.key == bindparam("key"))
_WRITE = _DOCUMENT.insert().prefix_with("OR REPLACE")
_LAST_TIME = select(_JOURNAL.c.at).order_by(_JOURNAL.c.id.desc()).limit(1)
_ENTER, _RECEIVE, _QUEUE = _JOURNAL.insert(), _INBOX.insert(), _OUTBOX.insert()
_SET_DEADLINE = _DEADLINE.insert().prefix_with("OR REPLACE")
_DROP_DEADLINE = _DEADLINE.delete().where(
    _DEADLINE.c.key == bindparam("key"), _DEADLINE.c.timer == bindparam("timer")
)
# A digest for onlookers is not a notice: it may wait for days behind a provider's quota.
_NOTICE = (_OUTBOX.c.entry == _DEADLINE.c.entry, _OUTBOX.c.priority < Priority.DIGEST)
_DUE = (
    select(_DEADLINE, exists().where(*_NOTICE, _UNSENT).label("unsent"))
    .where(_DEADLINE.c.due <= bindparam("by"))
    .order_by(_DEADLINE.c.due, _DEADLINE.c.key, _DEADLINE.c.timer)
)
# A literal, since SQLite uses a partial index only when it can see the value.
_WAITING = (
    select(_INBOX)
    .where(_INBOX.c.status == literal_column("'waiting'"))
    .order_by(_INBOX.c.id)
    .limit(1)
)
_COPIES = select(_INBOX.c.status).where(_INBOX.c.fingerprint == bindparam("fingerprint"))
_MARK = _INBOX.update().where(_INBOX.c.id == bindparam("mail"))
_TICKETS = select(_OUTBOX).where(_OUTBOX.c.message_id.in_(bindparam("ids", expanding=True)))
_LAST_IN_THREAD = (
    select(_OUTBOX.c.message_id)
    .where(_OUTBOX.c.address == bindparam("address"), _OUTBOX.c.thread == bindparam("thread"))
    .order_by(_OUTBOX.c.id.desc())
    .limit(1)
)

LONGEST_RETRY = timedelta(hours=1)

Record = Row[Any]
"""A row, with the fields of its class in `tables`."""


class Transaction:
    def __init__(self, connection: Connection) -> None:
        self.connection, self._run = connection, connection.execute
        self.forum = ForumBooks(connection)
        # Nobody else can change these until the transaction ends, so each is asked for only once.
        self._bodies: dict[str, str | None] = {}
        self._thread_ends: dict[tuple[str, str], str] = {}
        self._time: datetime | None = None

    def _run_each(self, statement: Executable, rows: list[dict[str, Any]]) -> None:
        if rows:
            self._run(statement, rows)

    # Documents and the journal

    def document(self, key: str) -> str | None:
        if key not in self._bodies:
            self._bodies[key] = self._run(_READ, {"key": key}).scalar()
        return self._bodies[key]

    def glance(self, key: str) -> str | None:
        """A document that is not held on to, for a reader who goes through a whole history."""
        return self._run(_READ, {"key": key}).scalar()

    def documents(self) -> Iterator[Record]:
        yield from self._run(select(_DOCUMENT))

    def club_time(self) -> datetime | None:
        self._time = self._time or self._run(_LAST_TIME).scalar()
        return self._time

    def enter(self, changes: Mapping[str, str], at: datetime, **entry: Any) -> int:
        """Appends a journal entry with these changes, and makes them."""
        before = {key: json.loads(self.document(key) or "null") for key in changes}
        after = {key: json.loads(text) for key, text in changes.items()}
        patches = {key: make_patch(before[key], after[key]) for key in changes}
        entry["patches"] = json.dumps(patches, separators=(",", ":"))
        number = self._run(_ENTER, {"at": at, **entry}).lastrowid
        self._run_each(_WRITE, [{"key": key, "body": text} for key, text in changes.items()])
        self._bodies.update(changes)
        self._time = at.astimezone(UTC)
        for key in changes:
            self._move_deadlines(key, timers_of(before[key]), timers_of(after[key]), number)
        return number

    def journal(self) -> Iterator[Record]:
        yield from self._run(select(_JOURNAL).order_by(_JOURNAL.c.id))

    def journal_from(self, entry: int) -> Iterator[Record]:
        yield from self._run(select(_JOURNAL).where(_JOURNAL.c.id >= entry).order_by(_JOURNAL.c.id))

    def last_entry(self) -> int:
        return self._run(select(func.max(_JOURNAL.c.id))).scalar() or 0

    def last_forgetting(self) -> int:
        forgets = func.json_type(_JOURNAL.c.cause, "$.forgotten").is_not(None)
        return self._run(select(func.max(_JOURNAL.c.id)).where(forgets)).scalar() or 0

    def damage(self) -> list[str]:
        """What SQLite finds wrong with the file itself."""
        said = self.connection.exec_driver_sql("PRAGMA integrity_check(5)").scalars()
        return [each for each in said if each != "ok"]

    # Deadlines

    def _move_deadlines(
        self, key: str, old: dict[str, datetime], new: dict[str, datetime], entry: int
    ) -> None:
        gone, moved = old.keys() - new.keys(), new.items() - old.items()
        self._run_each(_DROP_DEADLINE, [{"key": key, "timer": timer} for timer in gone])
        rows = [{"key": key, "timer": timer, "due": due, "entry": entry} for timer, due in moved]
        self._run_each(_SET_DEADLINE, rows)

    def due(self, by: datetime) -> list[Record]:
        """Earliest first. Each also says whether its notice is `unsent`."""
        return list(self._run(_DUE, {"by": by}))

    def deadlines(self) -> list[Record]:
        return list(self._run(select(_DEADLINE).order_by(_DEADLINE.c.due)))

    def next_deadline(self, after: datetime) -> datetime | None:
        return self._run(select(func.min(_DEADLINE.c.due)).where(_DEADLINE.c.due > after)).scalar()

    # The inbox

    def receive(self, raw: bytes, arrived: datetime, **flags: bool | str) -> int:
        return self._run(_RECEIVE, {"raw": raw, "arrived": arrived, **flags}).lastrowid

    def next_waiting(self) -> Record | None:
        return self._run(_WAITING).first()

    def longest_waiting(self) -> Record | None:
        """Of the next mail and the next post, the one that arrived first."""
        queries = (_WAITING.where(_INBOX.c.posted == posted) for posted in (False, True))
        found = filter(None, (self._run(query).first() for query in queries))
        return min(found, key=lambda each: (each.arrived, each.id), default=None)

    def mail(self, number: int) -> Record | None:
        return self._run(select(_INBOX).where(_INBOX.c.id == number)).first()

    def inbox(self) -> Iterator[Record]:
        yield from self._run(select(_INBOX).order_by(_INBOX.c.id))

    def latest_mail(self, most: int) -> Iterator[Record]:
        yield from self._run(select(_INBOX).order_by(_INBOX.c.id.desc()).limit(most))

    def mail_set_aside(self, most: int) -> list[Record]:
        columns = [column for column in _INBOX.c if column.name != "raw"]
        query = select(*columns).where(_INBOX.c.status.not_in(["judged", "duplicate", "forgotten"]))
        return list(self._run(query.order_by(_INBOX.c.id.desc()).limit(most)))[::-1]

    def mark(self, number: int, **fields: Any) -> None:
        self._run(_MARK, {"mail": number, **fields})

    def fates_of_copies(self, fingerprint: str) -> set[str]:
        return set(self._run(_COPIES, {"fingerprint": fingerprint}).scalars())

    def count_from(self, sender: str, since: datetime, until: datetime, status: str) -> int:
        mail = _INBOX.c
        then = (mail.arrived > since, mail.arrived <= until)
        fits = (mail.sender == sender, *then, mail.status == status, ~mail.vouched)
        return self._run(select(func.count()).where(*fits)).scalar_one()

    def arrivals_from(self, sender: str, most: int) -> list[datetime]:
        """Of the latest mails that might have been answered, newest first."""
        mail = _INBOX.c
        fits = (mail.sender == sender, mail.status.in_(["judged", "held", "refused"]))
        query = select(mail.arrived).where(*fits).order_by(mail.arrived.desc()).limit(most)
        return list(self._run(query).scalars())

    def folders(self) -> list[Record]:
        return list(self._run(select(_FOLDER)))

    def set_folder(self, name: str, uidvalidity: int, uid: int) -> None:
        row = {"name": name, "uidvalidity": uidvalidity, "uid": uid}
        self._run(_FOLDER.insert().prefix_with("OR REPLACE"), row)

    # The outbox

    def queue(self, mail: list[dict[str, Any]]) -> None:
        self._run_each(_QUEUE, mail)
        self._thread_ends |= {(row["address"], row["thread"]): row["message_id"] for row in mail}

    def sent_with_ids(self, ids: tuple[str, ...]) -> list[Record]:
        """In the order of the ids."""
        found = self._run(_TICKETS, {"ids": ids}) if ids else ()
        return sorted(found, key=lambda row: ids.index(row.message_id))

    def last_in_thread(self, address: str, thread: str) -> str | None:
        known = self._thread_ends.get((address, thread))
        return known or self._run(_LAST_IN_THREAD, {"address": address, "thread": thread}).scalar()

    def requests_to_confirm(self, since: datetime) -> list[str]:
        """The address of each."""
        fits = (_OUTBOX.c.confirms.is_not(None), _OUTBOX.c.queued > since)
        return list(self._run(select(_OUTBOX.c.address).where(*fits)).scalars())

    def idle_replies(self, since: datetime) -> list[Record]:
        """The `address`, `queued` and `idle` of each, oldest first."""
        mail = _OUTBOX.c
        fits = (mail.idle > literal_column("0"), mail.queued > since)
        query = select(mail.address, mail.queued, mail.idle).where(*fits)
        return list(self._run(query.order_by(mail.queued, mail.id)))

    def outbox(self) -> Iterator[Record]:
        yield from self._run(select(_OUTBOX).order_by(_OUTBOX.c.id))

    def count_sent(self, since: datetime, until: datetime) -> int:
        mail = _OUTBOX.c
        fits = (mail.done > since, mail.done <= until, mail.attempts > 0, ~mail.posted)
        return self._run(select(func.count()).where(*fits)).scalar_one()

    def latest_done(self, most: int) -> list[Record]:
        """The `address` and `failure` of the last that were sent or given up, newest first."""
        mail = _OUTBOX.c
        query = select(mail.address, mail.failure).where(mail.done.is_not(None), ~mail.posted)
        return list(self._run(query.order_by(mail.done.desc()).limit(most)))

    def unsent(self) -> list[Record]:
        return sorted(self._run(select(_OUTBOX).where(_UNSENT)), key=lambda row: row.id)

    def to_send(self, now: datetime, most: int, posted: bool = False) -> list[Record]:
        retry = _OUTBOX.c.retry
        # A retry that is too far off was set before the clock was put back.
        ready = or_(retry.is_(None), retry <= now, retry > now + LONGEST_RETRY)
        query = select(_OUTBOX).where(_UNSENT, ready, _OUTBOX.c.posted == posted)
        return list(self._run(query.order_by(_OUTBOX.c.priority, _OUTBOX.c.id).limit(most)))

    def amend(self, number: int, **fields: Any) -> None:
        self._run(_OUTBOX.update().where(_OUTBOX.c.id == number), fields)


def timers_of(document: Any) -> dict[str, datetime]:
    timers = (document or {}).get("timers", {})
    return {name: datetime.fromisoformat(due) for name, due in timers.items()}
