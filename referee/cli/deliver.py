"""`referee deliver` and `tick`, which move a club on with no service running."""

import json
import os
import sys
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from referee.cli.progress import progress_bar
from referee.cli.times import read_time
from referee.club.documents import Club
from referee.club.working_copy import WorkingCopy
from referee.errors import SetUpError
from referee.mail.files import read_mail, read_stream
from referee.mail.transport.postfix import calling_instance
from referee.service.intake import delivery
from referee.service.intake.arrival import Fate
from referee.service.open_club import FutureTime, OpenClub, open_club
from referee.service.records.journal import verdict_json
from referee.service.running.health import file_in_place
from referee.store.file import require_club


def club_time(opened: OpenClub, text: str) -> datetime:
    with opened.store.reading() as transaction:
        return read_time(text, ZoneInfo(WorkingCopy(transaction.document).get(Club).timezone))


def _mails(paths: list[Path], most: int) -> Iterator[bytes]:
    for path in paths or [Path("-")]:
        mails = read_stream(sys.stdin.buffer, most) if str(path) == "-" else read_mail(path, most)
        first = next(mails, None)
        if first is None and not path.is_dir():
            yield b""  # so that an empty file is reported, like any other that is not mail
        elif first is not None:
            yield first
            yield from mails


def deliver(
    folder: Path, paths: list[Path], trusted: bool, at: str | None, silent: bool, as_json: bool
) -> None:
    """Exits as sysexits.h says, so that a mail server keeps what the club could not take."""
    status = os.EX_NOINPUT
    try:
        if missing := [path for path in paths if str(path) != "-" and not path.exists()]:
            raise SetUpError(f"there is no file or folder {missing[0]}")
        status = os.EX_USAGE
        if at and at != "date":
            read_time(at, UTC)
        status = os.EX_TEMPFAIL
        require_club(folder)
        with (
            file_in_place(folder),
            open_club(folder) as opened,
            progress_bar("Judging") as progress,
        ):
            when: delivery.When = "date" if at == "date" else club_time(opened, at) if at else None
            mails = _counted(_mails(paths, opened.settings.limits.mail_bytes), paths, progress)
            postfix = "" if paths else calling_instance()
            for fate in delivery.deliver(opened, mails, when, trusted, silent, postfix):
                print(_as_json(fate) if as_json else _as_text(fate))
    except BrokenPipeError:
        raise
    except (SetUpError, OSError) as error:
        print(f"referee: {error}", file=sys.stderr)
        sys.exit(os.EX_USAGE if isinstance(error, FutureTime) else status)


def _counted(
    mails: Iterator[bytes], paths: list[Path], progress: Callable[[int, int], None]
) -> Iterator[bytes]:
    files = (file for path in paths for file in (path.rglob("*") if path.is_dir() else [path]))
    done, total = 0, sum(file.stat().st_size for file in files if file.is_file())
    for raw in mails:
        yield raw
        done += len(raw)
        progress(done, total)


def _as_json(fate: Fate) -> str:
    verdicts = [verdict_json(each) for each in fate.verdicts]
    return json.dumps({"status": fate.status, "reason": fate.reason, "verdicts": verdicts})


def _as_text(fate: Fate) -> str:
    lines = [f"{fate.status}: {fate.reason}" if fate.reason else fate.status]
    for each in fate.verdicts:
        lines += [f"  {each.ruling}: {each.command}", *([] if each.ok else [f"    {each.reason}"])]
    return "\n".join(lines)


def tick(folder: Path, at: str | None) -> None:
    with open_club(folder) as opened:
        now = club_time(opened, at) if at else opened.clock()
        with opened.store.reading() as transaction:
            now = opened.allowed_time(transaction, now)
            opened.awaits_notices = transaction.is_served()
            if transaction.is_served() and opened.sources(transaction) and transaction.due(now):
                raise SetUpError(
                    "mail that came in time may still be unread. Use `referee run --once`, which "
                    "reads it and then fires the deadlines"
                )
        print(f"Deadlines fired: {opened.sweep(now, now)}")
