"""The running service: fetches and judges mail, sweeps deadlines and sends the outbox."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import chain, repeat
from typing import Any, TypeVar

from apscheduler.schedulers.asyncio import AsyncIOScheduler

from referee.club.documents import Club
from referee.club.ledger import Ledger
from referee.mail.compose import compose
from referee.mail.imap import Batch, Mailbox, Position
from referee.mail.server import BadLogin, Unreachable
from referee.mail.smtp import Courier, Deferred, Rejected
from referee.service.office import Office
from referee.store.database import StoreError
from referee.store.transaction import Record

T = TypeVar("T")
GIVE_UP_AFTER = timedelta(days=4)
_MOST_AT_A_TIME = 20  # so that a verdict need not wait behind a whole club's ballot
_LOOK_EVERY = 2  # seconds, for mail that `deliver` has queued and for retries

log = logging.getLogger(__name__)


def _pauses() -> Iterator[int]:
    return chain([1, 1, 2, 2, 4, 4, 8, 15, 30, 60], repeat(120))


class Service:
    def __init__(self, office: Office) -> None:
        self._office, office.awaits_notices = office, True
        self._imap, self._smtp = office.settings.server("imap"), office.settings.server("smtp")
        with office.store.reading() as books:
            self._club = Ledger(books.document).get(Club)
        self._writer = ThreadPoolExecutor(1, "judge")
        self._scheduler = AsyncIOScheduler(timezone=UTC, job_defaults={"misfire_grace_time": None})
        self._sweep_wanted, self._mail_queued = asyncio.Event(), asyncio.Event()

    async def once(self) -> None:
        """One round. Trouble with either server is raised, after doing what can be done."""
        try:
            async with self._mailbox() as mailbox:
                drained = await self._drain(mailbox)
            await self._send()
            await self._desk(self._office.sweep, drained)
        finally:
            try:
                await self._send()
            finally:
                self._writer.shutdown()

    async def run(self) -> None:
        """Runs until it is cancelled. A login that is refused at the start is raised."""
        self._scheduler.start()
        poll = self._office.settings.imap.poll_seconds
        self._scheduler.add_job(self.wake, "interval", seconds=poll, coalesce=True)
        loops = [
            asyncio.create_task(self._persist(each)) for each in (self._listen, self._dispatch)
        ]
        try:
            await asyncio.gather(*loops)
        finally:
            self._scheduler.shutdown(wait=False)
            for loop in loops:
                loop.cancel()
            await asyncio.gather(*loops, return_exceptions=True)
            self._writer.shutdown()

    async def wake(self) -> None:
        self._sweep_wanted.set()

    async def _desk(self, work: Callable[..., T], *arguments: Any) -> T:
        """The store and the judge are synchronous, and have one thread to themselves."""
        return await asyncio.get_running_loop().run_in_executor(self._writer, work, *arguments)

    async def _persist(self, work: Callable[[Callable[[], None]], Awaitable[None]]) -> None:
        pauses, has_worked = _pauses(), False

        def all_is_well() -> None:
            nonlocal pauses, has_worked
            pauses, has_worked = _pauses(), True

        while True:
            try:
                await work(all_is_well)
            except (Unreachable, BadLogin, StoreError, OSError) as error:
                if isinstance(error, BadLogin) and not has_worked:
                    raise
                pause = next(pauses)
                log.warning("%s. Trying again in %d s", str(error).rstrip("."), pause)
                await asyncio.sleep(pause)

    # Mail in

    def _mailbox(self) -> Mailbox:
        return Mailbox(self._imap, self._office.settings.imap.folder)

    async def _listen(self, all_is_well: Callable[[], None]) -> None:
        async with self._mailbox() as mailbox:
            log.info("Reading %s at %s", self._imap.user, self._imap)
            while True:
                self._sweep_wanted.clear()
                drained = await self._drain(mailbox)
                await self._desk(self._office.sweep, drained)
                all_is_well()
                self._mail_queued.set()
                await self._schedule(drained)
                await _first_of(mailbox.wait(3600), self._sweep_wanted.wait())

    async def _drain(self, mailbox: Mailbox) -> datetime:
        """Fetches and judges. Gives a time by which all mail that had arrived has been judged."""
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
            with suppress(TimeoutError):
                await asyncio.wait_for(self._mail_queued.wait(), _LOOK_EVERY)

    async def _send(self) -> bool:
        if not (mail := await self._desk(self._to_send)):
            return False
        async with Courier(self._smtp) as courier:
            while mail:
                for each in mail:
                    await self._desk(self._record, each, await self._hand_over(courier, each))
                mail = await self._desk(self._to_send)
        return True

    def _to_send(self) -> list[Record]:
        with self._office.store.reading() as books:
            return books.to_send(self._office.clock(), _MOST_AT_A_TIME)

    async def _hand_over(self, courier: Courier, mail: Record) -> Exception | None:
        try:
            raw = compose(
                sender=self._club.address,
                sender_name=self._club.name,
                to=mail.address,
                subject=mail.subject,
                text=mail.text,
                message_id=mail.message_id,
                date=mail.queued,
                in_reply_to=mail.in_reply_to,
                references=mail.ancestors.split(),
            )
            await courier.send(self._club.address, mail.address, raw)
        except (Deferred, Rejected, ValueError) as error:
            log.warning("%s", error)
            return error
        return None

    def _record(self, mail: Record, failure: Exception | None) -> None:
        now = self._office.clock()
        pause = timedelta(seconds=min(2 * 2 ** min(mail.attempts, 20), 3600))
        # Counted in attempts as well as time, so that mail queued before an outage has its chance.
        hopeless = now - mail.queued > GIVE_UP_AFTER and mail.attempts > 30
        again = isinstance(failure, Deferred) and not hopeless
        when = {"retry": now + pause} if again else {"done": now}
        with self._office.store.writing() as books:
            books.amend(mail.id, attempts=mail.attempts + 1, failure=str(failure or ""), **when)


async def _first_of(*waits: Awaitable[object]) -> None:
    tasks = [asyncio.ensure_future(each) for each in waits]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
    for task in done:
        task.result()
