"""An open club: stores mail, then judges it and fires deadlines, in order of time."""

import logging
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any, Literal, Protocol, TypeVar

from referee.club.context import Context
from referee.club.editions import Editions
from referee.club.judge import Judge
from referee.club.late_notices import has_period
from referee.club.rehearsal.stage import play_example
from referee.club.working_copy import Parsed
from referee.errors import SetUpError
from referee.mail.transport import postfix
from referee.service.editions import open_editions
from referee.service.intake.admission import Admission
from referee.service.intake.arrival import Arrival, Fate
from referee.service.intake.envelope import Envelope, open_together
from referee.service.intake.replay import Replay, is_replayed
from referee.service.records.journal import JournalWriter
from referee.service.settings import Settings, load_settings
from referee.store.database import PASSING, Store
from referee.store.gathered import Unwritable
from referee.store.rows import ReceivedMail, Timer
from referee.store.transaction import Transaction
from referee.web.messages import from_a_page
from referee.web.presence import Presence

T = TypeVar("T")
Clock = Callable[[], datetime]
Channel = Literal["imap", "forum"]
NEVER = datetime(1970, 1, 1, tzinfo=UTC)
MOST_IN_A_COMMIT = 50
_LONGEST_COMMIT = 2  # seconds, so that slow mail keeps no other writer or reply waiting
_NOT_ITS_FAULT = (*PASSING, Unwritable)
_CLOCKS_DIFFER = timedelta(minutes=5)

log = logging.getLogger(__name__)


def wall_clock() -> datetime:
    return datetime.now(UTC)


class ClubThread(Protocol):
    """Runs work on the one thread that may use the open club."""

    def __call__(self, work: Callable[..., T], /, *arguments: Any) -> Awaitable[T]: ...


class FutureTime(SetUpError):
    """A time was given that would close a live club's votes before they are due."""


class _Failed(Exception):
    """The referee has failed on one mail, and all since the last commit must be undone."""


class OpenClub:
    def __init__(
        self, store: Store, editions: Editions, settings: Settings, clock: Clock = wall_clock
    ) -> None:
        self.store, self.editions, self.settings, self.clock = store, editions, settings, clock
        self.judge = Judge(editions, play_example, Parsed())
        self.awaits_notices = False
        """Whether a deadline waits until the mail that announced it has been sent."""
        self.read_until: dict[Channel, datetime] = {}
        """For each source, a time by which all that had arrived there has been stored."""
        self.presence: Presence | None = None
        """Who is at which table, while this process serves the web pages."""
        self._broken: set[tuple[str, str]] = set()
        self._failures: dict[int, Exception] = {}
        self._replay = Replay()

    def journal(self, transaction: Transaction) -> JournalWriter:
        return JournalWriter(transaction, self.editions.templates, self.settings, self.presence)

    def allowed_time(self, transaction: Transaction, given: datetime) -> datetime:
        """A time that an operator gives. Only a club that has never been served can run ahead."""
        present = max(self.clock(), transaction.club_time() or NEVER)
        if given <= present or not transaction.is_served():
            return given
        if given - present > _CLOCKS_DIFFER:
            raise FutureTime(
                f"{given.astimezone(UTC):%Y-%m-%d %H:%M} UTC is still to come, and this club is "
                "live. To try something out, use `referee rehearse`"
            )
        return present

    def postfix(self, transaction: Transaction) -> str:
        """The Postfix that feeds the club in place of a mailbox, if one does."""
        instance = "" if self.settings.imap.enabled else transaction.postfix()
        return instance if postfix.is_installed(instance) else ""

    def sources(self, transaction: Transaction) -> list[Channel]:
        """Where a message may be lying unread. Postfix's queue stands for the mailbox."""
        has_mail = self.settings.uses("imap") or self.postfix(transaction)
        sources: list[Channel] = ["imap"] if has_mail else []
        return [*sources, "forum"] if self.settings.uses("forum") else sources

    def judge_waiting(self, shown: int = 0) -> dict[int, Fate]:
        """Judges every stored mail that has not been, and gives the fate of each by its number.

        The one numbered `shown` is answered on a web page, and not by mail.
        """
        fates: dict[int, Fate] = {}
        finished, gathering = False, True
        while not finished:
            try:
                with self.store.writing(gathering) as transaction:
                    batch, is_all = self._judge_some(self.journal(transaction), shown)
            except _Failed:
                continue
            except Unwritable:
                gathering = False  # Each mail's rows are now written at once, which shows whose.
                continue
            finished = is_all
            fates |= batch
            for number, fate in batch.items():
                # Rulings and not commands, which may show a vote or a hand.
                said = (fate.status, fate.reason, *{each.ruling: 0 for each in fate.verdicts})
                log.info("Mail %d: %s", number, ", ".join(filter(None, said)))
        return fates

    def _judge_some(self, journal: JournalWriter, shown: int) -> tuple[dict[int, Fate], bool]:
        """One commit's worth, and whether that was all."""
        fates: dict[int, Fate] = {}
        stop = time.monotonic() + _LONGEST_COMMIT
        transaction = journal.transaction
        for envelope in self._in_line(transaction):
            mail = envelope.mail
            if len(fates) == MOST_IN_A_COMMIT or (fates and time.monotonic() > stop):
                return fates, False
            replayed = not mail.dated and is_replayed(transaction, mail.arrived)
            now = mail.arrived if mail.dated or replayed else self.clock()
            # A pipe is no reason for a live club's deadline to fall before its notice has left.
            awaits = self.awaits_notices or (not mail.dated and transaction.is_served())
            heard = self._heard_until(transaction, mail)
            if replayed:
                self._fire_as_they_fell(journal, heard)
            self._fire(journal, heard, now, silent=mail.silent, awaits=awaits)
            at = journal.time(now)
            arrival = Arrival(envelope, journal, at, is_club_ahead=at > now)
            admission = Admission(
                arrival, self.judge, self._overdue(transaction, mail), mail.id == shown
            )
            if failure := self._failures.get(mail.id):
                fates[mail.id] = admission.quarantine(failure)
                continue
            try:
                fates[mail.id] = admission.decide()
            except _NOT_ITS_FAULT:
                raise
            except Exception as error:
                # A bug must not stop the club, nor leave half of a mail's changes behind.
                log.exception("Mail %d could not be judged", mail.id)
                self._failures[mail.id] = error.with_traceback(None)
                raise _Failed from error
            if replayed:
                self._replay.settle_notices(journal.outbox)
        return fates, True

    def _in_line(self, transaction: Transaction) -> Iterator[Envelope]:
        """While a deferred mail waits to go back in line, the line may change after each one."""
        inbox, with_posts = transaction.inbox, self.settings.uses("forum")
        has_deferred = self._recall_deferred(transaction)
        while mails := inbox.next_in_line(1 if has_deferred else MOST_IN_A_COMMIT, with_posts):
            envelopes = [Envelope(each, self.settings) for each in mails]
            inbox.look_for_copies([head.fingerprint for head in open_together(envelopes)])
            yield from envelopes
            has_deferred = has_deferred and self._recall_deferred(transaction)

    def _fire_as_they_fell(self, journal: JournalWriter, by: datetime) -> None:
        while True:
            self._replay.settle_notices(journal.outbox)
            context = Context(self.editions, journal.transaction.document, by)
            due = [
                each
                for each in journal.transaction.due(by)
                if (each.key, each.timer) not in self._broken
                and not (each.unsent and has_period(context, each.key))
            ]
            if not due:
                return
            self._fire_one(journal, due[0], journal.time(due[0].due), silent=False)

    def _heard_until(self, transaction: Transaction, mail: ReceivedMail) -> datetime:
        """A late mail must not close a ballot while a vote in time lies unread somewhere else."""
        if mail.dated:
            return mail.arrived
        own: Channel | None = "forum" if mail.posted else "imap"
        if from_a_page(mail.raw, mail.vouched) or (mail.piped and transaction.is_served()):
            own = None
        others = (self.read_until.get(e, NEVER) for e in self.sources(transaction) if e != own)
        return min([mail.arrived, self.clock(), *others])

    def _overdue(self, transaction: Transaction, mail: ReceivedMail) -> list[Timer]:
        """The deadlines that a mail came after, and that wait only for another source."""
        arrived, heard = min(mail.arrived, self.clock()), self._heard_until(transaction, mail)
        if heard >= arrived:
            return []
        return [each for each in transaction.due(arrived) if each.due > heard and not each.unsent]

    def _recall_deferred(self, transaction: Transaction) -> bool:
        """Each goes back in line behind what came before it. Says whether one waits for that."""
        inbox = transaction.inbox
        for mail in inbox.deferred():
            if not self._overdue(transaction, mail):
                if inbox.waits_from_before(mail.arrived):
                    return True
                inbox.mark(mail.id, "waiting")
        return False

    def sweep(self, by: datetime, now: datetime | None = None) -> int:
        """Fires the deadlines due by then, once the stored mail is judged. Safe to repeat."""
        while True:
            with self.store.writing() as transaction:
                # Asked under the same lock, since `deliver` may store a vote at any moment.
                self._recall_deferred(transaction)
                if transaction.inbox.next_waiting() is None:
                    journal, awaits = self.journal(transaction), self.awaits_notices
                    return self._fire(journal, by, now or self.clock(), silent=False, awaits=awaits)
            self.judge_waiting()

    def _fire(
        self, journal: JournalWriter, by: datetime, now: datetime, *, silent: bool, awaits: bool
    ) -> int:
        # The next period starts now, and not when the last one ended.
        fired = 0
        while due := [
            each
            for each in journal.transaction.due(by)
            if (each.key, each.timer) not in self._broken and not (each.unsent and awaits)
        ]:
            fired += self._fire_one(journal, due[0], journal.time(max(now, by)), silent=silent)
        return fired

    def _fire_one(self, journal: JournalWriter, due: Timer, at: datetime, *, silent: bool) -> bool:
        key, timer = due.key, due.timer
        try:
            judgement = self.judge.deadline(journal.transaction.document, key, timer, at)
            mail = [] if silent else journal.outbox.write_out(journal.outbox.mail_of(judgement))
        except _NOT_ITS_FAULT:
            raise
        except Exception:
            log.exception("The deadline %r of %s failed. It is left for the next start", timer, key)
            self._broken.add((key, timer))
            return False
        journal.outbox.queue(
            mail, at, entry=journal.enter(judgement, at, {"key": key, "timer": timer})
        )
        log.info("Deadline %r of %s fired", timer, key)
        return True


@contextmanager
def open_club(
    folder: Path, clock: Clock = wall_clock, settings: Settings | None = None
) -> Iterator[OpenClub]:
    with Store(folder) as store:
        settings = settings or load_settings(folder)
        limits = settings.limits.for_the_judge()
        with open_editions(limits, folder, settings.archive_url) as editions:
            yield OpenClub(store, editions, settings, clock)
