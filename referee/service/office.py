"""An open club: stores mail, then judges it and fires deadlines, in order of time."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from referee.club.judge import Judge
from referee.club.library import Library
from referee.club.rehearsal import play_example
from referee.service.clerk import Clerk
from referee.service.door import Door, Fate
from referee.service.library import open_library
from referee.service.settings import Settings, load_settings
from referee.store.database import PASSING, Store

Clock = Callable[[], datetime]
MOST_IN_A_COMMIT = 50

log = logging.getLogger(__name__)


def wall_clock() -> datetime:
    return datetime.now(UTC)


class Office:
    def __init__(
        self, store: Store, library: Library, settings: Settings, clock: Clock = wall_clock
    ) -> None:
        self.store, self.library, self.settings, self.clock = store, library, settings, clock
        self.judge = Judge(library, play_example)
        self.awaits_notices = False
        """Whether a deadline waits until the mail that announced it has been sent."""
        self._broken: set[tuple[str, str]] = set()

    def judge_waiting(self) -> dict[int, Fate]:
        """Judges every stored mail that has not been, and gives the fate of each by its number."""
        fates: dict[int, Fate] = {}
        while True:
            with self.store.writing() as books:
                clerk = Clerk(books, self.library.press)
                for _ in range(MOST_IN_A_COMMIT):
                    if (mail := books.next_waiting()) is None:
                        return fates
                    now = mail.arrived if mail.dated else self.clock()
                    self._fire(clerk, mail.arrived, now, mail.silent)
                    door = Door(clerk, self.judge, self.settings, mail, clerk.time(now))
                    fates[mail.id] = fate = door.decide()
                    log.info(
                        "Mail %d: %s", mail.id, ", ".join(filter(None, (fate.status, fate.reason)))
                    )

    def sweep(self, by: datetime, now: datetime | None = None) -> int:
        """Fires the deadlines due by then, once the stored mail is judged. Safe to repeat."""
        self.judge_waiting()
        with self.store.writing() as books:
            return self._fire(Clerk(books, self.library.press), by, now or self.clock(), False)

    def _fire(self, clerk: Clerk, by: datetime, now: datetime, silent: bool) -> int:
        # A period starts when its notice is queued, which is now and not when the last one ended.
        fired = 0
        while due := [
            each
            for each in clerk.books.due(by)
            if (each.key, each.timer) not in self._broken
            and not (each.unsent and self.awaits_notices)
        ]:
            key, timer, at = due[0].key, due[0].timer, clerk.time(max(now, by))
            try:
                judgement = self.judge.deadline(clerk.books.document, key, timer, at)
                mail = [] if silent else clerk.write_out(judgement.dispatches)
            except PASSING:
                raise
            except Exception:
                log.exception(
                    "The deadline %r of %s failed. It is left for the next start", timer, key
                )
                self._broken.add((key, timer))
                continue
            clerk.queue(mail, at, entry=clerk.enter(judgement, at, {"key": key, "timer": timer}))
            log.info("Deadline %r of %s fired", timer, key)
            fired += 1
        return fired


@contextmanager
def open_office(
    folder: Path, clock: Clock = wall_clock, settings: Settings | None = None
) -> Iterator[Office]:
    with Store(folder) as store:
        settings = settings or load_settings(folder)
        with open_library(settings.limits.for_the_judge()) as library:
            yield Office(store, library, settings, clock)
