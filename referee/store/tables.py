"""The tables of a club's database. A change here needs a migration."""

import zlib
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import DateTime, Index, LargeBinary, TypeDecorator, text
from sqlmodel import Field, SQLModel

_EFFORT = 2  # zlib's usual 6 takes much longer, and saves little on a few kilobytes
_SMALL = 1 << 13


def _packed(data: bytes) -> bytes:
    """Setting up zlib's usual tables takes longer than packing a few kilobytes does."""
    if len(data) > _SMALL:
        return zlib.compress(data, _EFFORT)
    packer = zlib.compressobj(_EFFORT, wbits=13, memLevel=5)
    return packer.compress(data) + packer.flush()


class Moment(TypeDecorator[datetime]):
    """An aware time, stored as UTC so that SQLite's ordering of text is the order of time."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Any) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: Any, dialect: Any) -> datetime | None:
        return value.replace(tzinfo=UTC) if value else None


class PackedBytes(TypeDecorator[bytes]):
    impl = LargeBinary
    cache_ok = True

    def process_bind_param(self, value: bytes | None, dialect: Any) -> bytes:
        return _packed(value or b"")

    def process_result_value(self, value: Any, dialect: Any) -> bytes:
        return zlib.decompress(value)


class PackedText(TypeDecorator[str]):
    """Digests and mail are mostly boxes and spaces, and shrink to about a quarter."""

    impl = LargeBinary
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Any) -> bytes:
        return _packed((value or "").encode(errors="replace"))

    def process_result_value(self, value: Any, dialect: Any) -> str:
        return zlib.decompress(value).decode()


class Inbox(SQLModel, table=True):
    """A mail as it came, and what became of it."""

    __table_args__ = (
        Index("inbox_waiting", "id", sqlite_where=text("status = 'waiting'")),
        Index("inbox_sender", "sender", "arrived"),
    )

    id: int | None = Field(default=None, primary_key=True)
    arrived: datetime = Field(sa_type=Moment)
    raw: bytes = Field(sa_type=PackedBytes)
    vouched: bool = False
    silent: bool = False
    dated: bool = False
    """It is judged as of its arrival, as an import is, and not as of the present."""
    posted: bool = False
    """It is a post that was fetched from the forum, which has proven its sender."""
    status: str = "waiting"
    reason: str = ""
    sender: str = ""
    fingerprint: str = Field(default="", index=True)


class Journal(SQLModel, table=True):
    """One cause and all that it changed. Triggers refuse to alter or remove a row.

    The one exception is `erasure`, which takes an address out of every row that holds it.
    """

    id: int | None = Field(default=None, primary_key=True)
    at: datetime = Field(sa_type=Moment)
    release: str
    cause: str
    """JSON: the founding, a message, a deadline, a bounce, a link or a forgetting."""
    verdicts: str = Field(sa_type=PackedText)
    patches: str = Field(sa_type=PackedText)
    repeatable: bool = True


class Document(SQLModel, table=True):
    """The state: what the journal's patches add up to."""

    key: str = Field(primary_key=True)
    body: str = Field(sa_type=PackedText)


class Deadline(SQLModel, table=True):
    """One of a document's timers."""

    key: str = Field(primary_key=True)
    timer: str = Field(primary_key=True)
    due: datetime = Field(sa_type=Moment, index=True)
    entry: int = Field(foreign_key="journal.id")
    """The entry that set it, whose mail is its notice."""


class Outbox(SQLModel, table=True):
    """A mail to one address, or a post. It is kept once it is sent."""

    __table_args__ = (
        Index("outbox_unsent", "priority", "id", sqlite_where=text("done IS NULL")),
        Index("outbox_notice", "entry", sqlite_where=text("done IS NULL")),
        Index("outbox_thread", "address", "thread"),
        Index("outbox_requests", "queued", sqlite_where=text("confirms IS NOT NULL")),
        Index("outbox_idle", "queued", sqlite_where=text("idle > 0")),
        Index("outbox_post", "post", sqlite_where=text("post IS NOT NULL")),
        Index("outbox_done", "done", sqlite_where=text("done IS NOT NULL")),
    )

    id: int | None = Field(default=None, primary_key=True)
    entry: int | None = Field(default=None, foreign_key="journal.id")
    queued: datetime = Field(sa_type=Moment)
    address: str
    subject: str
    body: str = Field(sa_type=PackedText)
    """Marked copy, which is set as text, HTML or Markdown when it is sent."""
    message_id: str = Field(unique=True)
    in_reply_to: str = ""
    ancestors: str = ""
    """For the References header, oldest first."""
    thread: str = ""
    priority: int = 0
    confirms: int | None = Field(default=None, foreign_key="inbox.id")
    """The held mail that a reply to this one releases."""
    retired: bool = False
    """Others have seen its Message-ID, so a reply to it proves nothing."""
    idle: int = 0
    """For a reply to a mail that changed nothing: how long such an exchange has gone on."""
    attempts: int = 0
    retry: datetime | None = Field(default=None, sa_type=Moment)
    done: datetime | None = Field(default=None, sa_type=Moment)
    failure: str = ""
    posted: bool = False
    """It goes to the forum."""
    pieces: int = 0
    """How many of the posts that it is split into have been made."""
    post: str | None = None
    """Where the first of them is."""


class Folder(SQLModel, table=True):
    """How far a folder of the mailbox has been read."""

    name: str = Field(primary_key=True)
    uidvalidity: int
    uid: int


class Feed(SQLModel, table=True):
    """How far the forum's public or private posts have been read."""

    name: str = Field(primary_key=True)
    last: int
    since: datetime = Field(sa_type=Moment)


class Account(SQLModel, table=True):
    """The user of the forum whom an address stands for."""

    address: str = Field(primary_key=True)
    user: int = Field(index=True)
    username: str
    topic: int | None = None
    """Eir private thread with the referee, kept since few may be started in a day."""
