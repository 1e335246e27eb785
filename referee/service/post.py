"""The running service: fetches and judges mail, sweeps deadlines and sends the outbox."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from datetime import UTC, datetime
from itertools import chain, repeat
from typing import Any, TypeVar

from apscheduler.schedulers.asyncio import AsyncIOScheduler

from referee.club.documents import Club
from referee.club.ledger import Ledger
from referee.mail.imap import Batch, Mailbox, Position
from referee.mail.server import BadLogin, Unreachable
from referee.mail.smtp import Courier, Deferred, Rejected
from referee.service import health
from referee.service.office import Office
from referee.service.sending import Outgoing, as_sent
from referee.store.database import StoreError
from referee.store.transaction import Record

T = TypeVar("T")
_LOOK_EVERY = 2  # seconds, for mail that `deliver` has queued and for retries

log = logging.getLogger(__name__)


def _pauses() -> Iterator[int]:
    return chain([1, 1, 2, 2, 4, 4, 8, 15, 30, 60], repeat(120))


class Service:
    def __init__(self, office: Office) -> None:
        self._office, office.awaits_notices = office, True
        settings, self._folder = office.settings, office.store.path.parent
        tokens = settings.tokens(self._folder)
        self._imap = settings.server("imap", tokens) if settings.imap.enabled else None
        self._smtp, self._outgoing = settings.server("smtp", tokens), Outgoing(office)
        self._troubles: dict[str, tuple[datetime, str]] = {}
        with office.store.reading() as books:
            self._club = Ledger(books.document).get(Club)
        self._writer = ThreadPoolExecutor(1, "judge")
        self._scheduler = AsyncIOScheduler(timezone=UTC, job_defaults={"misfire_grace_time": None})
        self._sweep_wanted, self._mail_queued = asyncio.Event(), asyncio.Event()

    async def once(self) -> None:
        """One round. Trouble with either server is raised, after doing what can be done."""
        try:
            try:
                async with self._mailbox() as mailbox:
                    drained = await self._drain(mailbox)
            finally:
                await self._send()  # before the sweep, since a deadline waits for its notice
            await self._desk(self._office.sweep, drained)
            await self._send()
        finally:
            self._writer.shutdown()

    async def run(self) -> None:
        """Runs until it is cancelled. A login that is refused at the start is raised."""
        self._scheduler.start()
        work = (self._persist(self._listen), self._persist(self._dispatch), self._beat())
        loops = [asyncio.create_task(each) for each in work]
        health.tell_systemd("READY=1")
        try:
            ended, _ = await asyncio.wait(loops, return_when=asyncio.FIRST_COMPLETED)
            ended.pop().result()
        finally:
            self._scheduler.shutdown(wait=False)
            # On Python 3.11 `wait_for`, which aiosmtplib uses, can swallow a cancellation.
            while [loop for loop in loops if loop.cancel()]:
                await asyncio.wait(loops, timeout=0.1)
            self._writer.shutdown()
            health.stop_beating(self._folder)

    async def _beat(self) -> None:
        # From the desk, so that the pulse stops if either the judge or the event loop is stuck.
        while True:
            await self._desk(health.beat, self._folder, self._office.clock(), dict(self._troubles))
            await asyncio.sleep(health.PULSE_SECONDS)

    async def wake(self) -> None:
        self._sweep_wanted.set()

    async def _desk(self, work: Callable[..., T], *arguments: Any) -> T:
        """The store and the judge are synchronous, and have one thread to themselves."""
        done = asyncio.get_running_loop().run_in_executor(self._writer, work, *arguments)
        # Work that is queued is finished even at a stop, or a mail just sent would be sent again.
        return await asyncio.shield(done)

    async def _persist(self, work: Callable[[Callable[[], None]], Awaitable[None]]) -> None:
        pauses, name = _pauses(), work.__name__
        has_worked = False

        def all_is_well() -> None:
            nonlocal pauses, has_worked
            pauses, has_worked = _pauses(), True
            if trouble := self._troubles.pop(name, None):
                log.info("Working again after: %s", trouble[1])

        while True:
            try:
                await work(all_is_well)
            except (Unreachable, BadLogin, StoreError, OSError) as error:
                if isinstance(error, BadLogin) and not has_worked:
                    raise
                pause = next(pauses)
                since, _ = self._troubles.get(name, (self._office.clock(), ""))
                self._troubles[name] = since, str(error)
                log.warning("%s. Trying again in %d s", str(error).rstrip("."), pause)
                await asyncio.sleep(pause)

    # Mail in

    def _mailbox(self) -> AbstractAsyncContextManager[Mailbox | None]:
        if self._imap is None:
            return nullcontext()
        return Mailbox(self._imap, self._office.settings.imap.folder)

    async def _listen(self, all_is_well: Callable[[], None]) -> None:
        poll = self._office.settings.imap.poll_seconds
        async with self._mailbox() as mailbox:
            if self._imap:
                log.info("Reading %s at %s", self._imap.user, self._imap)
            while True:
                self._sweep_wanted.clear()
                drained = await self._drain(mailbox)
                await self._desk(self._office.sweep, drained)
                all_is_well()
                self._mail_queued.set()
                await self._schedule(drained)
                # Not left to the scheduler, whose jobs would stall if the clock were put back.
                pause = mailbox.wait(poll) if mailbox else asyncio.sleep(poll)
                await _first_of(pause, self._sweep_wanted.wait())

    async def _drain(self, mailbox: Mailbox | None) -> datetime:
        """Fetches and judges. Gives a time by which all mail that had arrived has been judged."""
        if mailbox is None:
            return self._office.clock()
        most = self._office.settings.limits.mail_bytes
        while True:
            began, positions = self._office.clock(), await self._desk(self._positions)
            batch = await mailbox.fetch(positions, since=self._club.founded, max_bytes=most)
            if batch.mails or batch.positions != positions:
                await self._desk(self._keep, batch)
                await self._desk(self._office.judge_waiting)
                self._mail_queued.set()
            if batch.drained:
                return began

    def _positions(self) -> dict[str, Position]:
        with self._office.store.reading() as books:
            return {each.name: Position(each.uidvalidity, each.uid) for each in books.folders()}

    def _keep(self, batch: Batch) -> None:
        with self._office.store.writing() as books:
            for mail in batch.mails:
                # A server whose clock runs ahead must not bring deadlines forward.
                books.receive(mail.raw, min(mail.arrived, self._office.clock()))
            for name, position in batch.positions.items():
                books.set_folder(name, position.uidvalidity, position.uid)

    async def _schedule(self, after: datetime) -> None:
        def next_deadline() -> datetime | None:
            with self._office.store.reading() as books:
                return books.next_deadline(after)

        if due := await self._desk(next_deadline):
            at = datetime.now(UTC) + (due - self._office.clock())
            self._scheduler.add_job(
                self.wake, "date", run_date=at, id="next", replace_existing=True
            )

    # Mail out

    async def _dispatch(self, all_is_well: Callable[[], None]) -> None:
        while True:
            self._mail_queued.clear()
            if await self._send():
                all_is_well()
                await self.wake()  # a deadline may have been waiting for its notice
            else:
                self._troubles.pop(self._dispatch.__name__, None)  # Nothing is held up by it now.
            with suppress(TimeoutError):
                async with asyncio.timeout(_LOOK_EVERY):
                    await self._mail_queued.wait()

    async def _send(self) -> bool:
        if not (mail := await self._desk(self._outgoing.ready)):
            return False
        async with Courier(self._smtp) as courier:
            while mail:
                for each in mail:
                    await self._hand_over(courier, each)
                mail = await self._desk(self._outgoing.ready)
        return True

    async def _hand_over(self, courier: Courier, mail: Record) -> None:
        failure = None
        try:
            await courier.send(self._club.address, mail.address, as_sent(self._club, mail))
        except (Deferred, Rejected, ValueError, Unreachable) as error:
            failure = error
        # A mail at which the server hangs up is put off too, or it could block all the others.
        await self._desk(self._outgoing.record, mail, failure)
        if isinstance(failure, Unreachable):
            raise failure


async def _first_of(*waits: Awaitable[object]) -> None:
    tasks = [asyncio.ensure_future(each) for each in waits]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
    for task in done:
        task.result()
