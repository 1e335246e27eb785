"""The settings of well-known mailbox providers, so that an operator need only name one."""

from dataclasses import dataclass

from referee.mail.server import Security
from referee.mail.trust import MICROSOFT


@dataclass(frozen=True, slots=True, kw_only=True)
class Provider:
    imap_host: str
    imap_port: int = 993
    smtp_host: str
    smtp_port: int
    smtp_security: Security
    authserv_id: str
    spam_folder: str


PROVIDERS: dict[str, Provider] = {
    "gmail": Provider(
        imap_host="imap.gmail.com",
        smtp_host="smtp.gmail.com",
        smtp_port=465,
        smtp_security="tls",
        authserv_id="mx.google.com",
        spam_folder="[Gmail]/Spam",
    ),
    "fastmail": Provider(
        imap_host="imap.fastmail.com",
        smtp_host="smtp.fastmail.com",
        smtp_port=465,
        smtp_security="tls",
        authserv_id="*.messagingengine.com",
        spam_folder="Spam",
    ),
    "outlook": Provider(
        imap_host="outlook.office365.com",
        smtp_host="smtp.office365.com",
        smtp_port=587,
        smtp_security="starttls",
        authserv_id=MICROSOFT,
        spam_folder="Junk",
    ),
}
