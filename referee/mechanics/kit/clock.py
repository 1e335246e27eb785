"""Lengths of time and times of the week, all in minutes. A week starts on Monday at 0000."""

from .expressions import compiled

__all__ = [
    "DAY",
    "HOUR",
    "WEEK",
    "duration",
    "next_time",
    "show_time",
    "time_of_day",
    "week_time",
    "weekday",
]

HOUR = 60
DAY = 24 * HOUR
WEEK = 7 * DAY

_DAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
_UNITS = {"m": 1, "h": HOUR, "d": DAY, "w": WEEK}
_LENGTH = r"(\d+)\s*(min|minute|h|hr|hour|day|week)s?\b"


def duration(text: str) -> int:
    """The minutes in `36 hours`, `4 days` or `1 hour 30 minutes`."""
    if not compiled(rf"(?:{_LENGTH}(?:[\s,]|and)*)+").fullmatch(text.strip().lower()):
        raise ValueError(f'"{text}" is not a length of time such as "36 hours"')
    lengths = compiled(_LENGTH).findall(text.lower())
    return sum(int(count) * _UNITS[unit[0]] for count, unit in lengths)


def time_of_day(text: str) -> int:
    """The minutes since midnight at `0930`, `9:30`, `6pm` or `noon`."""
    said = text.strip().lower().replace("noon", "12:00").replace("midnight", "0:00")
    found = compiled(r"(\d\d?)[:.]?([0-5]\d)?\s*(am|pm)?").fullmatch(said)
    if found:
        hours, minutes, half = int(found.group(1)), int(found.group(2) or 0), found.group(3)
        if half and 1 <= hours <= 12:
            return (hours % 12 + (12 if half == "pm" else 0)) * HOUR + minutes
        if not half and hours * HOUR + minutes <= DAY:
            return hours * HOUR + minutes
    raise ValueError(f'"{text}" is not a time of day such as "09:30"')


def week_time(text: str) -> int:
    """The minutes into the week at `Mon 0900` or `Thursday at noon`."""
    found = compiled(r"([a-z]{3})[a-z]*,?\s+(?:at\s+)?(.+)").fullmatch(text.strip().lower())
    if not found or found.group(1).title() not in _DAYS:
        raise ValueError(f'"{text}" is not a day and time such as "Thursday 12:00"')
    return _DAYS.index(found.group(1).title()) * DAY + time_of_day(found.group(2))


def weekday(minutes: int) -> str:
    """`Mon`, for a time on a Monday."""
    return _DAYS[minutes // DAY % 7]


def show_time(minutes: int) -> str:
    """`Mon 0900`."""
    return f"{weekday(minutes)} {minutes % DAY // HOUR:02d}{minutes % HOUR:02d}"


def next_time(when: int, after: int) -> int:
    """The first moment later than `after` that falls at that time of the week."""
    return after + (when - after - 1) % WEEK + 1
