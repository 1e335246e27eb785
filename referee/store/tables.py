"""The tables of a club's database. `rows` explains the columns. A change needs a migration."""

import zlib
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import DateTime, Index, LargeBinary, Table, TypeDecorator, text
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
    __table_args__ = (
        Index("inbox_waiting", "id", sqlite_where=text("status = 'waiting'")),
        Index("inbox_deferred", "id", sqlite_where=text("status = 'deferred'")),
        Index("inbox_sender", "sender", "arrived"),
    )

    id: int | None = Field(default=None, primary_key=True)
    arrived: datetime = Field(sa_type=Moment)
    raw: bytes = Field(sa_type=PackedBytes)
    vouched: bool = False
    silent: bool = False
    dated: bool = False
    piped: bool = Field(default=False, sa_column_kwargs={"server_default": "0"})
    posted: bool = False
    status: str = "waiting"
    reason: str = ""
    sender: str = ""
    fingerprint: str = Field(default="", index=True)


class Journal(SQLModel, table=True):
    """Triggers refuse to alter or remove a row. Only `erasure` and `recovery` lift them."""

    id: int | None = Field(default=None, primary_key=True)
    at: datetime = Field(sa_type=Moment)
    release: str
    cause: str
    verdicts: str = Field(sa_type=PackedText)
    patches: str = Field(sa_type=PackedText)
    repeatable: bool = True


class Document(SQLModel, table=True):
    """The state: what the journal's patches add up to."""

    key: str = Field(primary_key=True)
    body: str = Field(sa_type=PackedText)


class Deadline(SQLModel, table=True):
    key: str = Field(primary_key=True)
    timer: str = Field(primary_key=True)
    due: datetime = Field(sa_type=Moment, index=True)
    entry: int = Field(foreign_key="journal.id", index=True)


class Outbox(SQLModel, table=True):
    __table_args__ = (
        Index("outbox_unsent", "priority", "id", sqlite_where=text("done IS NULL")),
        Index("outbox_notice", "entry"),
        Index("outbox_thread", "address", "thread"),
        Index("outbox_requests", "queued", sqlite_where=text("confirms IS NOT NULL")),
        Index("outbox_idle", "queued", sqlite_where=text("idle > 0")),
        Index("outbox_post", "post", sqlite_where=text("post IS NOT NULL")),
        Index("outbox_done", "done", sqlite_where=text("done IS NOT NULL")),
        Index("outbox_failed", "failed", sqlite_where=text("failed IS NOT NULL")),
        Index("outbox_echo", "echo_due", sqlite_where=text("echo_due IS NOT NULL")),
    )

    id: int | None = Field(default=None, primary_key=True)
    entry: int | None = Field(default=None, foreign_key="journal.id")
    queued: datetime = Field(sa_type=Moment)
    address: str
    subject: str
    body: str = Field(sa_type=PackedText)
    message_id: str = Field(unique=True)
    in_reply_to: str = ""
    ancestors: str = ""
    thread: str = ""
    priority: int = 0
    confirms: int | None = Field(default=None, foreign_key="inbox.id")
    retired: bool = False
    idle: int = 0
    attempts: int = 0
    retry: datetime | None = Field(default=None, sa_type=Moment)
    done: datetime | None = Field(default=None, sa_type=Moment)
    failure: str = ""
    posted: bool = False
    pieces: int = 0
    post: str | None = None
    failed: datetime | None = Field(default=None, sa_type=Moment)
    passed_over: int = 0
    echo_due: datetime | None = Field(default=None, sa_type=Moment)
    form: int = 0


class Spent(SQLModel, table=True):
    """A ticket that others have seen, and whose mail the outbox has lost in a restore."""

    message_id: str = Field(primary_key=True)


class Installation(SQLModel, table=True):
    """The one row of what is no part of the club's state, and is never exported."""

    ticket_key: str = Field(primary_key=True)
    served: bool = False
    """Whether `referee run` has ever served the club."""
    restored: datetime | None = None
    """When the file was last made from a backup."""
    postfix: str | None = None
    """The configuration folder of the Postfix that last piped the club a mail."""


class Folder(SQLModel, table=True):
    name: str = Field(primary_key=True)
    uidvalidity: int
    uid: int


class Feed(SQLModel, table=True):
    name: str = Field(primary_key=True)
    last: int
    since: datetime = Field(sa_type=Moment)


class Account(SQLModel, table=True):
    address: str = Field(primary_key=True)
    user: int = Field(index=True)
    username: str
    topic: int | None = None


class Login(SQLModel, table=True):
    digest: str = Field(primary_key=True)
    player: str
    made: datetime = Field(sa_type=Moment)
    is_link: bool


def table_of(model: type) -> Table:
    """Queries use the table and not its model, which costs more to build than a turn to judge."""
    return SQLModel.metadata.tables[model.__name__.lower()]
