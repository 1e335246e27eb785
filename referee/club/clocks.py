"""Club time: the minutes that rules count in, and clocks that stop and start."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from referee.club.documents import Timed

_A_MONDAY = datetime(2001, 1, 1)  # noqa: DTZ001 - a time on the wall, in whatever zone


def to_minutes(moment: datetime, zone: ZoneInfo) -> int:
    """Minutes on the club's wall clock, so that noon stays noon when the clocks change."""
    return (moment.astimezone(zone).replace(tzinfo=None) - _A_MONDAY) // timedelta(minutes=1)


def from_minutes(minutes: int, zone: ZoneInfo) -> datetime:
    return (_A_MONDAY + timedelta(minutes=minutes)).replace(tzinfo=zone).astimezone(UTC)


def set_timer(timed: Timed, name: str, now: datetime, due: datetime | None) -> None:
    timed.timers.pop(name, None)
    if timed.stopped is not None:
        timed.stopped.pop(name, None)
        if due is not None:
            timed.stopped[name] = int((due - now).total_seconds())
    elif due is not None:
        timed.timers[name] = due


def seconds_left(timed: Timed, now: datetime) -> dict[str, int]:
    running = {name: int((due - now).total_seconds()) for name, due in timed.timers.items()}
    return running | (timed.stopped or {})


def stop_clock(timed: Timed, now: datetime) -> None:
    timed.stopped, timed.timers = seconds_left(timed, now), {}


def start_clock(timed: Timed, now: datetime) -> None:
    for name, seconds in (timed.stopped or {}).items():
        timed.timers[name] = now + timedelta(seconds=seconds)
    timed.stopped = None
