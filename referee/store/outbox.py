"""The queries on mail that goes out."""

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import Connection, Select, bindparam, func, literal_column, or_, select

from referee.club.messages import Priority
from referee.store import tables
from referee.store.gathered import Gathered
from referee.store.rows import IdleReply, NewMail, QueuedMail

LONGEST_RETRY = timedelta(hours=1)

_OUTBOX, _INBOX, _SPENT = map(tables.table_of, (tables.Outbox, tables.Inbox, tables.Spent))
_MAIL = _OUTBOX.c
_UNSENT = _MAIL.done.is_(None)

# What every turn runs is built once.
_WITH_ID = select(_OUTBOX).where(_MAIL.message_id == bindparam("message_id"))


class OutboxQueries:
    def __init__(self, connection: Connection, gathered: Gathered) -> None:
        self._connection, self._gathered, self._run = connection, gathered, gathered.run

    def _mails(self, query: Select[Any]) -> list[QueuedMail]:
        return [QueuedMail(**row) for row in self._run(query).mappings()]

    def queue(self, mail: Sequence[NewMail]) -> None:
        """One that answers no mail follows the last of its thread to that address."""
        if mail:
            self.queue_later(lambda: mail)
            self._gathered.write()

    def queue_later(self, make: Callable[[], Sequence[NewMail]]) -> None:
        """Mail that need not be made until it is written. Until then, no ticket can name it."""
        self._gathered.mail.append(make)
        self._gathered.added()

    def all(self) -> Iterator[QueuedMail]:
        rows = self._run(select(_OUTBOX).order_by(_MAIL.id)).mappings()
        return (QueuedMail(**row) for row in rows)

    # Tickets

    def with_id(self, message_id: str) -> QueuedMail | None:
        row = self._connection.execute(_WITH_ID, {"message_id": message_id}).mappings().first()
        return QueuedMail(**row) if row else None

    def retire(self, message_id: str) -> None:
        retired = _OUTBOX.update().where(_MAIL.message_id == message_id).values(retired=True)
        if not self._run(retired).rowcount:
            self._run(_SPENT.insert().prefix_with("OR IGNORE").values(message_id=message_id))

    def is_spent(self, message_id: str) -> bool:
        """For a ticket whose mail is not here."""
        return bool(self._run(select(_SPENT).where(_SPENT.c.message_id == message_id)).first())

    # Limits

    def unanswered_requests(self, since: datetime) -> list[str]:
        """The address of each request to confirm a mail that is still held."""
        query = select(_MAIL.address).join(_INBOX, _INBOX.c.id == _MAIL.confirms)
        query = query.where(
            _MAIL.confirms.is_not(None), _MAIL.queued > since, _INBOX.c.status == "held"
        )
        return list(self._run(query).scalars())

    def idle_replies(self, since: datetime) -> list[IdleReply]:
        """Oldest first."""
        query = select(_MAIL.address, _MAIL.queued, _MAIL.idle).order_by(_MAIL.queued, _MAIL.id)
        query = query.where(_MAIL.idle > literal_column("0"), _MAIL.queued > since)
        return [IdleReply(**row) for row in self._run(query).mappings()]

    def count_sent(self, since: datetime, until: datetime) -> int:
        query = select(func.count()).where(
            _MAIL.done > since, _MAIL.done <= until, _MAIL.attempts > 0, ~_MAIL.posted
        )
        return int(self._run(query).scalar_one())

    def drop_withheld(self, address: str, thread: str) -> None:
        """Mail that was queued to go later, and has never been tried, for any turn of a game."""
        in_thread = (_MAIL.thread == thread) | _MAIL.thread.startswith(
            f"{thread}#", autoescape=True
        )
        withheld = _UNSENT, _MAIL.attempts == 0, _MAIL.retry.is_not(None)
        self._run(_OUTBOX.delete().where(_MAIL.address == address, in_thread, *withheld))

    # Sending

    def unsent(self) -> list[QueuedMail]:
        return sorted(self._mails(select(_OUTBOX).where(_UNSENT)), key=lambda each: each.id)

    def to_send(self, now: datetime, most: int, posted: bool = False) -> list[QueuedMail]:
        # A retry that is too far off was set before the clock was put back.
        ready = or_(_MAIL.retry.is_(None), _MAIL.retry <= now, _MAIL.retry > now + LONGEST_RETRY)
        query = select(_OUTBOX).where(_UNSENT, ready, _MAIL.posted == posted)
        return self._mails(query.order_by(_MAIL.priority, _MAIL.id).limit(most))

    def failing(self, most: int) -> list[QueuedMail]:
        """Unsent mail that has been tried, that which has waited longest for another try first."""
        query = select(_OUTBOX).where(_UNSENT, _MAIL.attempts > 0, ~_MAIL.posted)
        return self._mails(query.order_by(_MAIL.failed, _MAIL.priority, _MAIL.id).limit(most))

    def latest_done(self, most: int) -> list[QueuedMail]:
        """The last that were sent or given up, newest first."""
        query = select(_OUTBOX).where(_MAIL.done.is_not(None), ~_MAIL.posted)
        return self._mails(query.order_by(_MAIL.done.desc()).limit(most))

    def save_progress(self, mail: QueuedMail) -> None:
        """Writes how far it has got on its way, and nothing of what it says."""
        progress = _OUTBOX.update().values(
            priority=mail.priority,
            attempts=mail.attempts,
            retry=mail.retry,
            done=mail.done,
            failure=mail.failure,
            failed=mail.failed,
            echo_due=mail.echo_due,
            form=mail.form,
            pieces=mail.pieces,
            post=mail.post,
        )
        self._run(progress.where(_MAIL.id == mail.id))

    def count_as_sent(self, queued_by: datetime) -> None:
        earlier = _OUTBOX.update().where(_UNSENT, _MAIL.queued <= queued_by)
        self._run(earlier.values(done=_MAIL.queued))

    def pass_over(self, failed_since: datetime, but: str) -> None:
        """The server has taken a mail to the address `but`, though it has just failed these."""
        others = _OUTBOX.update().where(_MAIL.failed >= failed_since, _MAIL.address != but)
        self._run(others.values(failed=None, passed_over=_MAIL.passed_over + 1))

    def notice_left(self, entry: int) -> datetime | None:
        """When the last of an entry's notices that could be sent was."""
        query = select(func.max(_MAIL.done)).where(
            _MAIL.entry == entry, _MAIL.priority < Priority.DIGEST, _MAIL.failure == ""
        )
        return self._run(query).scalar()

    def not_echoed(self, by: datetime) -> list[QueuedMail]:
        return self._mails(select(_OUTBOX).where(_MAIL.echo_due <= by).order_by(_MAIL.echo_due))
