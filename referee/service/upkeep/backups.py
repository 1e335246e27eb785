"""Copies a club's database out while it runs, puts a copy back, and takes a club back in time."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from referee.club.context import Context
from referee.club.documents import Club
from referee.club.games.digests import send_news
from referee.club.judge import close
from referee.club.working_copy import WorkingCopy
from referee.errors import SetUpError
from referee.owners import hand_over
from referee.service.founding import write_settings
from referee.service.open_club import open_club
from referee.service.running.health import file_in_place, sole_charge
from referee.service.settings import load_settings
from referee.service.upkeep.audit import audit
from referee.store import recovery
from referee.store.database import Store, copy_database
from referee.store.file import FILE, require_club


@dataclass(frozen=True)
class Replacement:
    kept: Path | None
    """Where the file that was there now is."""
    entries: int
    """How many journal entries were carried over from it, or undone."""


def back_up(folder: Path, target: Path, now: datetime) -> Path:
    """Given a folder, it makes a file there that is named for the time."""
    if target.is_dir():
        target /= f"club-{now:%Y%m%dT%H%M%SZ}.sqlite"
    if target.exists():
        raise SetUpError(f"{target} is there already. Name a new file, or a folder")
    if not target.parent.is_dir():
        raise SetUpError(f"there is no folder {target.parent}")
    with Store(folder) as store:
        copy_database(store.path, target)
    return target


def restore(folder: Path, backup: Path, now: datetime, replace: bool) -> Replacement:
    """Checks the backup before it touches the club, and loses nothing that can still be read."""
    if not backup.is_file():
        raise SetUpError(f"there is no file {backup}")
    if (folder / FILE).exists() and not replace:
        raise SetUpError(f"there is already a club in {folder}. To set it aside, add --replace")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with _workbench(folder) as aside:
        copy_database(backup, aside / FILE)
        write_settings(folder, _address_if_sound(aside, backup))
        carried = _carry_over(folder, aside)
        with Store(aside) as store, store.writing() as transaction:
            transaction.logins.clear()  # or a session that has since been ended would be back
            transaction.mark_restored(now)
        return Replacement(_put_in_place(aside, folder, now), carried)


def rewind(folder: Path, to: datetime, now: datetime) -> Replacement:
    """Undoes all that happened after `to` by club time, and judges its mail again."""
    require_club(folder)
    with _workbench(folder) as aside:
        copy_database(folder / FILE, aside / FILE)
        with (
            open_club(aside, lambda: now, load_settings(folder)) as opened,
            opened.store.writing() as transaction,
        ):
            if not (undone := transaction.last_entry() - max(transaction.last_entry(by=to), 1)):
                raise SetUpError("nothing has happened since then. Name an earlier time with --to")
            if (forgetting := transaction.last_forgetting()) > transaction.last_entry(by=to):
                raise SetUpError(f"entry {forgetting} has forgotten someone, and cannot be undone")
            recovery.take_back(transaction, to, now)
            journal, at = opened.journal(transaction), transaction.club_time() or now
            context = Context(opened.editions, transaction.document, at)
            context.announce("rewound", at=context.when(at))
            send_news(context)
            journal.record(close(context), at, {"rewound": undone})
        return Replacement(_put_in_place(aside, folder, now), undone)


@contextmanager
def _workbench(folder: Path) -> Iterator[Path]:
    """A folder in which to make the club's next file, while nothing serves the present one."""
    with (
        sole_charge(folder, f"stop the `referee run` that is serving {folder} first"),
        file_in_place(folder, to_replace=True),
    ):
        aside = Path(tempfile.mkdtemp(dir=folder))
        try:
            yield aside
        finally:
            shutil.rmtree(aside)


def _address_if_sound(folder: Path, backup: Path) -> str:
    try:
        with open_club(folder) as opened:
            if findings := audit(opened, judge_again=False).findings:
                raise SetUpError(findings[0])
            with opened.store.reading() as transaction:
                return WorkingCopy(transaction.document).get(Club).address
    except SetUpError as error:
        why = str(error).replace(str(folder / FILE), "it")
        raise SetUpError(f"{backup} cannot be restored: {why}") from None


def _carry_over(folder: Path, aside: Path) -> int:
    later = None
    with suppress(SetUpError):  # It is missing, or too damaged to open.
        later = Store(folder)
    if later is None:
        return 0
    with later, Store(aside) as store, store.writing() as copy, later.reading() as source:
        before = copy.last_entry()
        recovery.carry_over(copy, source)
        return copy.last_entry() - before


def _put_in_place(aside: Path, folder: Path, now: datetime) -> Path | None:
    kept = None
    # The old file goes with its log, which SQLite would otherwise play into the new one.
    if files := sorted(folder.glob(f"{FILE}*")):
        kept = Path(tempfile.mkdtemp(dir=folder, prefix=f"replaced-{now:%Y%m%d}-"))
        for file in files:
            file.replace(kept / file.name)
    (aside / FILE).replace(folder / FILE)
    hand_over(folder / FILE)
    return kept
