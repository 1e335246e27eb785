"""The first format."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _columns(sort: type[sa.types.TypeEngine], *names: str) -> list[sa.Column]:  # type: ignore[type-arg]
    return [sa.Column(name, sort, nullable=False) for name in names]


def upgrade() -> None:
    op.create_table(
        "inbox",
        sa.Column("id", sa.Integer, primary_key=True),
        *_columns(sa.DateTime, "arrived"),
        *_columns(sa.Boolean, "vouched", "silent", "dated", "posted"),
        *_columns(sa.String, "status", "reason", "sender", "fingerprint"),
        *_columns(sa.LargeBinary, "raw"),
    )
    op.create_index("inbox_waiting", "inbox", ["id"], sqlite_where=sa.text("status = 'waiting'"))
    op.create_index("inbox_sender", "inbox", ["sender", "arrived"])
    op.create_index("ix_inbox_fingerprint", "inbox", ["fingerprint"])

    op.create_table(
        "journal",
        sa.Column("id", sa.Integer, primary_key=True),
        *_columns(sa.DateTime, "at"),
        *_columns(sa.String, "release", "cause"),
        *_columns(sa.Boolean, "repeatable"),
        *_columns(sa.LargeBinary, "verdicts", "patches"),
    )
    for verb in ("update", "delete"):
        op.execute(
            f"CREATE TRIGGER journal_no_{verb} BEFORE {verb} ON journal "
            "BEGIN SELECT RAISE(ABORT, 'the journal is append-only'); END"
        )

    op.create_table(
        "document",
        sa.Column("key", sa.String, primary_key=True),
        *_columns(sa.LargeBinary, "body"),
    )

    op.create_table(
        "deadline",
        sa.Column("key", sa.String, primary_key=True),
        sa.Column("timer", sa.String, primary_key=True),
        *_columns(sa.DateTime, "due"),
        sa.Column("entry", sa.Integer, sa.ForeignKey("journal.id"), nullable=False),
    )
    op.create_index("ix_deadline_due", "deadline", ["due"])

    op.create_table(
        "outbox",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("entry", sa.Integer, sa.ForeignKey("journal.id")),
        sa.Column("confirms", sa.Integer, sa.ForeignKey("inbox.id")),
        sa.Column("message_id", sa.String, nullable=False, unique=True),
        sa.Column("retry", sa.DateTime),
        sa.Column("done", sa.DateTime),
        sa.Column("post", sa.String),
        *_columns(sa.DateTime, "queued"),
        *_columns(sa.String, "address", "subject", "in_reply_to", "ancestors", "thread", "failure"),
        *_columns(sa.Integer, "priority", "idle", "attempts", "pieces"),
        *_columns(sa.Boolean, "retired", "posted"),
        *_columns(sa.LargeBinary, "body"),
    )
    unsent, requests = sa.text("done IS NULL"), sa.text("confirms IS NOT NULL")
    op.create_index("outbox_unsent", "outbox", ["priority", "id"], sqlite_where=unsent)
    op.create_index("outbox_notice", "outbox", ["entry"], sqlite_where=unsent)
    op.create_index("outbox_thread", "outbox", ["address", "thread"])
    op.create_index("outbox_requests", "outbox", ["queued"], sqlite_where=requests)
    op.create_index("outbox_idle", "outbox", ["queued"], sqlite_where=sa.text("idle > 0"))
    op.create_index("outbox_post", "outbox", ["post"], sqlite_where=sa.text("post IS NOT NULL"))
    op.create_index("outbox_done", "outbox", ["done"], sqlite_where=sa.text("done IS NOT NULL"))

    op.create_table(
        "folder",
        sa.Column("name", sa.String, primary_key=True),
        *_columns(sa.Integer, "uidvalidity", "uid"),
    )

    op.create_table(
        "feed",
        sa.Column("name", sa.String, primary_key=True),
        *_columns(sa.Integer, "last"),
        *_columns(sa.DateTime, "since"),
    )

    op.create_table(
        "account",
        sa.Column("address", sa.String, primary_key=True),
        *_columns(sa.Integer, "user"),
        *_columns(sa.String, "username"),
        sa.Column("topic", sa.Integer),
    )
    op.create_index("ix_account_user", "account", ["user"])
