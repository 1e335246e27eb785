"""Writes and reads the `mailto:` links by which a tap sends a command.

Such a mail is not a reply, so its subject carries the ticket of the mail that held the link: the
part of that mail's Message-ID that cannot be guessed.
"""

import re
from urllib.parse import quote

UNSUBSCRIBE = "unsubscribe"
_TICKET = re.compile(r"\s?\bticket-([0-9a-f]{32})\b")


def mailto(address: str, subject: str, line: str, message_id: str = "") -> str:
    if message_id:
        subject += f" ticket-{message_id[1:].partition('@')[0]}"
    fields = f"subject={quote(subject, safe='')}&body={quote(line, safe='', errors='replace')}"
    return f"mailto:{quote(address, safe='@')}?{fields}"


def take_ticket(subject: str) -> tuple[str, str]:
    """The subject without any ticket, since it will be repeated, and the ticket."""
    found = _TICKET.search(subject)
    return (_TICKET.sub("", subject).strip(), found[1]) if found else (subject, "")
