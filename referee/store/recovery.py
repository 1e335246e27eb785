"""Mends a copy of a club's file: carries later rows into it, or takes its journal back.

Neither is ever done to the file in use, whose journal is append-only.
"""

import json
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from itertools import count
from typing import Any

from pydantic_core import from_json, to_json
from sqlalchemy import Table, func, select
from sqlalchemy.exc import DatabaseError

from referee.store import tables
from referee.store.patches import apply_patch
from referee.store.rows import Entry, ReceivedMail
from referee.store.tables import table_of
from referee.store.transaction import Transaction

_INBOX, _OUTBOX, _JOURNAL = map(table_of, (tables.Inbox, tables.Outbox, tables.Journal))
_LONGEST_GAP = 1000  # rows, past which a table whose end cannot be read is taken to have ended
_DAMAGE = (DatabaseError, sqlite3.DatabaseError, zlib.error, ValueError, LookupError, TypeError)


def carry_over(copy: Transaction, later: Transaction) -> None:
    """Adds to a backup all that can still be read of the file that it is to replace."""
    last = copy.last_entry()
    if not _same_entry(copy, later, last):
        if _same_entry(copy, later, 1):
            _carry_mail_alone(copy, later)
        return
    run = copy.connection.execute
    copy.connection.exec_driver_sql("PRAGMA defer_foreign_keys = ON")
    with copy.journal_unlocked():
        start = last + 1
        with suppress(*_DAMAGE):
            if later.last_forgetting() > last:  # It has rewritten the earlier entries too.
                start = 1
        for row in _readable(later, _JOURNAL, start):
            run(_JOURNAL.insert().prefix_with("OR REPLACE"), row)
    for table in (_INBOX, _OUTBOX):
        for row in _readable(later, table):
            run(table.insert().prefix_with("OR REPLACE"), row)
    # The places in the mailbox and the forum stay the backup's, so a damaged mail is fetched again.
    for table in map(table_of, (tables.Account, tables.Spent, tables.Installation)):
        with suppress(*_DAMAGE):
            rows = [each._asdict() for each in later.connection.execute(select(table))]
            run(table.delete())
            for row in rows:
                run(table.insert(), row)
    lost = _OUTBOX.c.confirms.not_in(select(_INBOX.c.id))
    run(_OUTBOX.update().where(lost, _OUTBOX.c.confirms.is_not(None)).values(confirms=None))
    _rebuild(copy, copy.last_entry())


def take_back(copy: Transaction, to: datetime, now: datetime) -> None:
    """Drops the entries made after `to`. The mail that caused them waits to be judged again."""
    run = copy.connection.execute
    _rebuild(copy, max(copy.last_entry(by=to), 1))
    # By a wrong clock, a good ticket or signature may have seemed too old.
    doubted = _INBOX.update().where(_INBOX.c.status == "held", _INBOX.c.arrived > now)
    run(doubted.values(status="waiting"))
    for column in (_INBOX.c.arrived, _OUTBOX.c.queued, _OUTBOX.c.done, _OUTBOX.c.echo_due):
        run(column.table.update().where(column > now).values({column: now}))


def _same_entry(copy: Transaction, later: Transaction, number: int) -> bool:
    query = select(_JOURNAL.c.at, _JOURNAL.c.release).where(_JOURNAL.c.id == number)
    with suppress(*_DAMAGE):
        return copy.connection.execute(query).first() == later.connection.execute(query).first()
    with suppress(*_DAMAGE):  # That entry cannot be read, but the club may still be known.
        return copy.ticket_key == later.ticket_key
    return False


def _readable(source: Transaction, table: Table, start: int = 1) -> Iterator[dict[str, Any]]:
    """Row by row, so that a damaged page loses only the rows that are on it."""
    run, last = source.connection.execute, None
    with suppress(*_DAMAGE):
        last = run(select(func.max(table.c.id))).scalar() or 0
    number = found = start
    while number <= (found + _LONGEST_GAP if last is None else last):
        with suppress(*_DAMAGE):
            if row := run(select(table).where(table.c.id == number)).first():
                found = number
                yield row._asdict()
        number += 1


def _carry_mail_alone(copy: Transaction, later: Transaction) -> None:
    """For two histories of one club that have parted. Copies of a mail are found out as usual."""
    for mail in (ReceivedMail(**row) for row in _readable(later, _INBOX)):
        if mail.raw and not (mail.fingerprint and copy.inbox.fates_of_copies(mail.fingerprint)):
            copy.inbox.receive(
                mail.raw,
                mail.arrived,
                vouched=mail.vouched,
                silent=mail.silent,
                dated=mail.dated,
                piped=mail.piped,
                post=mail.fingerprint if mail.posted else "",
            )


def _rebuild(copy: Transaction, last: int) -> None:
    """Makes the state what the journal adds up to, as far as `last` or the first bad entry."""
    run = copy.connection.execute
    for model in (tables.Document, tables.Deadline):
        run(table_of(model).delete())
    accounted: set[int] = set()
    for number in count(1):
        try:
            if number > last or (entry := copy.entry(number)) is None:
                break
            causes = _mails_in(entry.cause)
            if not all(map(copy.inbox.get, causes)):  # It will be fetched and judged again.
                break
            _apply(copy, entry)
        except _DAMAGE:
            break
        accounted |= causes
    # Dropped entries name their mail, unless they are damaged. Then it is any that came later.
    undone = set(run(select(_INBOX.c.id).where(_INBOX.c.id > max(accounted, default=0))).scalars())
    for cause in run(select(_JOURNAL.c.cause).where(_JOURNAL.c.id >= number)).scalars():
        with suppress(*_DAMAGE):
            undone |= _mails_in(cause)
    dropped = _OUTBOX.c.entry >= number
    run(_OUTBOX.delete().where(dropped, _OUTBOX.c.done.is_(None)))
    run(_OUTBOX.update().where(dropped).values(entry=None))  # Their tickets are still good.
    with copy.journal_unlocked():
        run(_JOURNAL.delete().where(_JOURNAL.c.id >= number))
    _judge_again(copy, undone - accounted)


def _mails_in(cause: str) -> set[int]:
    """The mail that an entry judged or linked, and the reply that confirmed it."""
    return {number for name, number in json.loads(cause).items() if name in ("mail", "post", "by")}


def _apply(copy: Transaction, entry: Entry) -> None:
    patches: dict[str, Any] = json.loads(entry.patches)
    texts = {key: copy.glance(key) or "null" for key in patches}
    after = {key: apply_patch(from_json(text), patches[key]) for key, text in texts.items()}
    copy.write_state({key: (texts[key], to_json(after[key]).decode()) for key in after}, entry.id)


def _judge_again(copy: Transaction, numbers: set[int]) -> None:
    """Puts judged mail back in line. What was held first is held again, for the same reply."""
    run = copy.connection.execute
    asked = set(run(select(_OUTBOX.c.confirms).where(_OUTBOX.c.confirms.is_not(None))).scalars())
    for number in numbers:
        if (mail := copy.inbox.get(number)) and mail.status == "judged":
            copy.inbox.mark(number, "held" if number in asked else "waiting")
