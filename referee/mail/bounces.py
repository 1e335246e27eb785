"""Tells a report that mail has failed for good from a delay, a receipt or a holiday notice."""

import re

from referee.mail import mime
from referee.mail.errors import PastLimit
from referee.mail.head import normalise

_MOST_READ = 200_000
_ACTION = re.compile(r"^Action: *(\w+)", re.IGNORECASE | re.MULTILINE)
_STILL_TRYING = re.compile(
    r"warning only|only a warning|\bdelayed\b|will (?:be retried|retry|keep trying|continue)",
    re.IGNORECASE,
)
_FAILED = re.compile(
    r"^X-Failed-Recipients:|\b5\d\d[ -]#?5\.\d\.\d|\b55[0-4][ -]\w|permanent (?:fatal )?error"
    r"|user unknown|unknown user|no such (?:user|mailbox)",
    re.IGNORECASE | re.MULTILINE,
)


def failure_report(raw: bytes) -> str:
    """For an automatic mail that reports a lasting failure, its text with the headers that it
    returns. For any other, nothing."""
    raw = normalise(raw[:_MOST_READ])
    try:
        parts = [mime.text_of(part) for part in mime.parse(raw, 20).walk()]
    except PastLimit:
        return ""
    text = "\n".join([raw.decode("latin-1"), *parts])
    if actions := {action.lower() for action in _ACTION.findall(text)}:
        return text if "failed" in actions else ""
    return text if _FAILED.search(text) and not _STILL_TRYING.search(text) else ""
