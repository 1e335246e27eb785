"""Mail that has come in, or has still to go out."""

import re
from pathlib import Path

from referee.cli.views import Looking, Shown, number_in, table
from referee.club.messages import part
from referee.errors import SetUpError
from referee.publish.layout import as_mail
from referee.store.database import Store
from referee.store.rows import ReceivedMail

_MOST_SET_ASIDE = 100
_MAIL_COLUMNS = ("number", "arrived", "sender", "status", "reason")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def outbox(looking: Looking) -> Shown:
    with Store(looking.folder) as store, store.reading() as transaction:
        unsent = transaction.outbox.unsent()
    data = [
        {
            "to": each.address,
            "subject": each.subject,
            "message_id": each.message_id,
            "text": as_mail(each.body),
        }
        for each in unsent
    ]
    return Shown(data, lambda: part("outbox", mail=data, secrets=looking.secrets))


def inbox(looking: Looking) -> Shown:
    """The latest mail that was not judged."""
    with Store(looking.folder) as store, store.reading() as transaction:
        rows = list(map(_mail_row, transaction.inbox.set_aside(_MOST_SET_ASIDE)))[::-1]
    data = [dict(zip(_MAIL_COLUMNS, row, strict=True)) for row in rows]
    return Shown(data, lambda: table("Mail set aside", list(map(str.title, _MAIL_COLUMNS)), rows))


def mail(looking: Looking, number: str) -> Shown:
    mail = mail_numbered(looking.folder, number)
    text, row = mail.raw.decode(errors="replace"), _mail_row(mail)
    shown = _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))
    facts = list(zip(map(str.title, _MAIL_COLUMNS), row, strict=True))
    data = dict(zip(_MAIL_COLUMNS, row, strict=True)) | {"text": text}
    return Shown(
        data,
        lambda: part("stored_mail", facts=facts, text=shown, secrets=looking.secrets),
        mail.raw,
    )


def mail_numbered(folder: Path, number: str) -> ReceivedMail:
    with Store(folder) as store, store.reading() as transaction:
        mail = transaction.inbox.get(number_in(number))
    if mail is None:
        raise SetUpError(f"there is no mail {number}")
    return mail


def _mail_row(mail: ReceivedMail) -> tuple[int, str, str, str, str]:
    return mail.id, f"{mail.arrived:%Y-%m-%dT%H:%MZ}", mail.sender, mail.status, mail.reason
