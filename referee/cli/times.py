"""Reads a TIME from the command line."""

from datetime import UTC, datetime, tzinfo

from referee.errors import SetUpError


def read_time(text: str, zone: tzinfo) -> datetime:
    """One with no offset is in the club's time zone."""
    try:
        moment = datetime.fromisoformat(text.strip())
    except ValueError:
        moment = None
    if moment is None or not 1970 < moment.year < 9000:
        raise SetUpError(f"{text!r} is not an ISO 8601 time such as 2027-01-04T09:00Z")
    return (moment if moment.tzinfo else moment.replace(tzinfo=zone)).astimezone(UTC)
