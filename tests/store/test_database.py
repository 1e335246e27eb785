"""The file: its format, its upgrades, its transactions and what it refuses."""

import shutil
import sqlite3
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy.exc import IntegrityError
from sqlmodel import SQLModel

from referee.errors import SetUpError
from referee.store import file
from referee.store.database import Store
from referee.store.file import StoreError


def sql(path, script: str, *values):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(script, values).fetchall()


def test_the_migrations_make_the_tables_that_the_models_describe(club):
    with club.store.reading() as transaction:
        assert (
            compare_metadata(MigrationContext.configure(transaction.connection), SQLModel.metadata)
            == []
        )


def test_commits_are_durable_and_the_file_is_private(club):
    with club.store.reading() as transaction:
        names = ("journal_mode", "synchronous", "foreign_keys")
        said = [transaction.connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in names]
    assert said == ["wal", 2, 1]
    assert {file.stat().st_mode & 0o077 for file in club.folder.iterdir()} == {0}


@pytest.mark.parametrize("change", ["UPDATE journal SET release = ''", "DELETE FROM journal"])
def test_the_journal_is_append_only(club, change):
    with pytest.raises(IntegrityError, match="append-only"), club.store.writing() as transaction:
        transaction.connection.exec_driver_sql(change)


def test_writers_take_turns(club):
    def add_one(_: int) -> None:
        with Store(club.folder) as store, store.writing() as transaction:
            transaction.inbox.set_folder(
                "INBOX", 1, sum(each.uid for each in transaction.inbox.folders()) + 1
            )

    with ThreadPoolExecutor(10) as pool:
        list(pool.map(add_one, range(10)))
    assert sql(club.store.path, "SELECT uid FROM folder") == [(10,)]


def test_a_full_disk_stores_neither_the_mail_nor_the_position(club):
    with pytest.raises(StoreError, match="full"), club.store.writing() as transaction:
        transaction.connection.exec_driver_sql("PRAGMA max_page_count = 1")
        transaction.inbox.set_folder("INBOX", 1, 7)
        transaction.inbox.receive(b"".join(b"%d" % n**3 for n in range(50_000)), club.now)
    assert (club.statuses(), sql(club.store.path, "SELECT * FROM folder")) == ([], [])


def test_judging_a_mail_reads_no_table_from_end_to_end(club, before_statements):
    statements = []
    with before_statements(club.store, lambda *statement: statements.append(statement)):
        club.says("Alice", "status", proven=False)
        club.says("Alice", "status", in_reply_to="<a@x>")
        with club.store.reading() as transaction:
            transaction.outbox.to_send(club.now, 1)
            transaction.outbox.count_sent(club.now, club.now)
    queries = [(text, values) for text, values in statements if text.startswith("SELECT")]
    plans = [
        sql(club.store.path, f"EXPLAIN QUERY PLAN {text}", *values) for text, values in queries
    ]
    assert {step[3] for plan in plans for step in plan if step[3].startswith("SCAN")} == {
        "SCAN installation",  # of one row
        "SCAN installation USING COVERING INDEX sqlite_autoindex_installation_1",
        "SCAN inbox USING INDEX inbox_waiting",
        "SCAN inbox USING INDEX inbox_deferred",
        "SCAN outbox USING INDEX outbox_unsent",
    }


def test_a_club_from_a_newer_release_is_refused(club, command):
    sql(club.store.path, "UPDATE alembic_version SET version_num = '9999'")
    assert command("show", "club") == (
        1,
        f"referee: {club.store.path} was stored by a newer release. Upgrade referee",
    )


@pytest.mark.parametrize("content", [b"", b"not a database" * 100])
def test_a_file_that_is_not_a_club_is_refused(tmp_path, content):
    (tmp_path / file.FILE).write_bytes(content)
    with pytest.raises(SetUpError, match="cannot use"):
        Store(tmp_path)


@pytest.mark.parametrize("fails", [False, True])
def test_a_migration_takes_a_backup_first_and_is_all_or_nothing(club, tmp_path, monkeypatch, fails):
    [(current,)] = sql(club.store.path, "SELECT * FROM alembic_version")
    migrations = shutil.copytree(file.MIGRATIONS, tmp_path / "migrations")
    (migrations / "versions/9999_next.py").write_text(
        f"from alembic import op\nrevision, down_revision = '9999', {current!r}\n"
        f"def upgrade():\n    op.execute('CREATE TABLE extra (a)')\n    assert not {fails}\n"
    )
    monkeypatch.setattr(file, "MIGRATIONS", migrations)
    with pytest.raises(AssertionError) if fails else Store(club.folder):
        Store(club.folder)
    backup = club.folder / f"club-format-{current}.sqlite"
    extra = "SELECT count(*) FROM sqlite_master WHERE name = 'extra'"
    assert (sql(backup, extra), sql(club.store.path, extra)) == ([(0,)], [(not fails,)])
    assert backup.stat().st_mode & 0o077 == 0


def swap(old: bytes, new: bytes):
    return lambda packed: zlib.compress(zlib.decompress(packed).replace(old, new))


@pytest.mark.parametrize(
    ("tampering", "edit", "finding"),
    [
        ("UPDATE document SET body = edit(body)", swap(b"daily", b"none"), "not what the journal"),
        ("DELETE FROM document WHERE key = 'player/bob'", None, "not in the state"),
        ("UPDATE deadline SET due = '2030-01-01 00:00:00'", None, "the deadline 'week'"),
        ("DELETE FROM journal WHERE id = 2", None, "entry 2 is missing"),
        ("DELETE FROM journal WHERE id = 3", None, "player/bob is not what"),
        ("UPDATE journal SET verdicts = edit(verdicts)", swap(b"accepted", b"refused"), "verdicts"),
        ("UPDATE journal SET patches = x'00' WHERE id = 2", None, "damaged"),
        ("UPDATE inbox SET raw = edit(raw)", swap(b"daily", b"every turn"), "a different player"),
        ("UPDATE inbox SET raw = edit(raw)", swap(b"From:", b"Form:"), "damaged"),
        ("DELETE FROM inbox", None, "mail 1 is missing"),
    ],
)
def test_the_audit_catches_tampering(club, tampering, edit, finding):
    for name in ("Alice", "Bob"):
        club.must(name, "digest daily")
    assert club.findings() == []
    with closing(sqlite3.connect(club.store.path)) as connection:
        connection.create_function("edit", 1, edit)
        connection.executescript(
            f"DROP TRIGGER journal_no_update; DROP TRIGGER journal_no_delete; {tampering}"
        )
    assert finding in "\n".join(club.findings())


def test_lowering_a_limit_does_not_fail_the_audit(club):
    club.must("Alice", "status\ngames\nhelp")
    club.configure(limits={"text_lines": 1})
    assert club.findings() == []
