"""The queries on mail that has come in."""

import heapq
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from datetime import datetime
from operator import itemgetter
from typing import Any

from sqlalchemy import (
    Connection,
    CursorResult,
    Executable,
    Select,
    bindparam,
    func,
    literal_column,
    select,
)

from referee.store import tables
from referee.store.gathered import Gathered
from referee.store.rows import FolderMark, ReceivedMail, Status

_INBOX, _FOLDER = map(tables.table_of, (tables.Inbox, tables.Folder))
_MAIL = _INBOX.c
_ENOUGH_BYTES = 1 << 20

# What every turn runs is built once. A status is a literal, since SQLite uses a partial index only
# when it can see the value.
_IN_LINE = select(_INBOX).where(_MAIL.status == literal_column("'waiting'")).order_by(_MAIL.id)
_WAITING = _IN_LINE.limit(1)
_DEFERRED = select(_INBOX).where(_MAIL.status == literal_column("'deferred'")).order_by(_MAIL.id)
_COPIES = select(_MAIL.fingerprint, _MAIL.status).where(
    _MAIL.fingerprint.in_(bindparam("fingerprints", expanding=True))
)
_COUNT_FROM = select(func.count()).where(
    _MAIL.sender == bindparam("sender"),
    _MAIL.arrived > bindparam("since"),
    _MAIL.arrived <= bindparam("until"),
    _MAIL.status == bindparam("status"),
    ~_MAIL.vouched,
)
_RECEIVE = _INBOX.insert()
_MARK = _INBOX.update().where(_MAIL.id == bindparam("mail"))


class InboxQueries:
    def __init__(self, connection: Connection, gathered: Gathered) -> None:
        self._connection, self._gathered = connection, gathered
        self._copies: dict[str, set[Status]] = {}

    def _run(self, query: Executable, values: dict[str, Any] | None = None) -> CursorResult[Any]:
        self._gathered.write_fates()
        return self._connection.execute(query, values)

    def _mails(self, query: Select[Any]) -> Iterator[ReceivedMail]:
        return (ReceivedMail(**row) for row in self._run(query).mappings())

    def _first(self, query: Select[Any]) -> ReceivedMail | None:
        row = self._run(query).mappings().first()
        return ReceivedMail(**row) if row else None

    def receive(
        self,
        raw: bytes,
        arrived: datetime,
        *,
        vouched: bool = False,
        silent: bool = False,
        dated: bool = False,
        piped: bool = False,
        post: str = "",
    ) -> int:
        """`post` is the fingerprint of a post from the forum."""
        flags = {"vouched": vouched, "silent": silent, "dated": dated, "piped": piped}
        row = {"raw": raw, "arrived": arrived, "fingerprint": post, "posted": bool(post), **flags}
        return self._run(_RECEIVE, row).lastrowid

    def mark(self, number: int, status: Status, reason: str = "") -> None:
        self._copies.clear()
        self._run(_MARK, {"mail": number, "status": status, "reason": reason})

    def settle(
        self, number: int, status: Status, reason: str, *, sender: str, fingerprint: str
    ) -> None:
        """For a mail whose head has been read."""
        row = {"status": status, "reason": reason, "sender": sender, "fingerprint": fingerprint}
        if fingerprint in self._copies:
            self._copies[fingerprint].add(status)
        if status == "duplicate":  # The first copy has the rest, unless it is forgotten.
            self._run(_MARK, {"mail": number, **row, "raw": b"", "sender": ""})
        else:
            self._gathered.fates.append({"mail": number, **row})
            self._gathered.added()

    def next_waiting(self) -> ReceivedMail | None:
        return self._first(_WAITING)

    def waiting(self, after: int) -> Iterator[ReceivedMail]:
        return self._mails(_IN_LINE.where(_MAIL.id > after))

    def next_in_line(self, most: int, with_posts: bool) -> list[ReceivedMail]:
        """Fewer if they are large. Of the next mail and the next post, the earlier comes first."""
        first = _IN_LINE.limit(most)
        lines = [first.where(~_MAIL.posted), first.where(_MAIL.posted)] if with_posts else [first]
        mails, size = [], 0
        with ExitStack() as stack:
            found = [stack.enter_context(self._run(each)).mappings() for each in lines]
            for row in heapq.merge(*found, key=itemgetter("arrived", "id")):
                mails.append(ReceivedMail(**row))
                size += len(row["raw"])
                if len(mails) == most or size > _ENOUGH_BYTES:
                    break
        return mails

    def waits_from_before(self, arrived: datetime) -> bool:
        return self._first(_WAITING.where(_MAIL.arrived < arrived)) is not None

    def deferred(self) -> list[ReceivedMail]:
        return list(self._mails(_DEFERRED))

    def get(self, number: int) -> ReceivedMail | None:
        return self._first(select(_INBOX).where(_MAIL.id == number))

    def all(self) -> Iterator[ReceivedMail]:
        return self._mails(select(_INBOX).order_by(_MAIL.id))

    def latest(self, most: int) -> Iterator[ReceivedMail]:
        return self._mails(select(_INBOX).order_by(_MAIL.id.desc()).limit(most))

    def set_aside(self, most: int) -> Iterator[ReceivedMail]:
        """The latest that were not judged, newest first."""
        query = select(_INBOX).where(_MAIL.status.not_in(["judged", "duplicate", "forgotten"]))
        return self._mails(query.order_by(_MAIL.id.desc()).limit(most))

    def look_for_copies(self, fingerprints: Sequence[str]) -> None:
        """Answers `fates_of_copies` for all of these in one query."""
        self._copies |= {each: set() for each in fingerprints}
        for row in self._run(_COPIES, {"fingerprints": fingerprints}).mappings():
            self._copies[row["fingerprint"]].add(row["status"])

    def fates_of_copies(self, fingerprint: str) -> set[Status]:
        """Of those that are no longer waiting."""
        if fingerprint not in self._copies:
            self.look_for_copies([fingerprint])
        return self._copies[fingerprint] - {"waiting"}

    def count_from(self, sender: str, since: datetime, until: datetime, status: Status) -> int:
        values = {"sender": sender, "since": since, "until": until, "status": status}
        return int(self._run(_COUNT_FROM, values).scalar_one())

    def arrivals_from(self, sender: str, most: int) -> list[datetime]:
        """Of the latest mails that might have been answered, newest first."""
        query = select(_MAIL.arrived).where(
            _MAIL.sender == sender, _MAIL.status.in_(["judged", "held", "refused"])
        )
        return list(self._run(query.order_by(_MAIL.arrived.desc()).limit(most)).scalars())

    def folders(self) -> list[FolderMark]:
        return [FolderMark(**row) for row in self._run(select(_FOLDER)).mappings()]

    def set_folder(self, name: str, uidvalidity: int, uid: int) -> None:
        row = {"name": name, "uidvalidity": uidvalidity, "uid": uid}
        self._run(_FOLDER.insert().prefix_with("OR REPLACE"), row)
