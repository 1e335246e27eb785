"""`referee deliver`, `tick` and `verify`."""

import json
import sys
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from referee.cli.times import read_time
from referee.club.documents import Club
from referee.club.ledger import Ledger
from referee.errors import SetUpError
from referee.mail.files import read_mail, read_stream
from referee.service import delivery
from referee.service.audit import audit
from referee.service.clerk import verdict_json
from referee.service.office import Office, open_office

_MOST_FINDINGS = 20


def _time(office: Office, text: str) -> datetime:
    with office.store.reading() as books:
        return read_time(text, ZoneInfo(Ledger(books.document).get(Club).timezone))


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
    if missing := [path for path in paths if str(path) != "-" and not path.exists()]:
        raise SetUpError(f"there is no file or folder {missing[0]}")
    with open_office(folder) as office:
        when: delivery.When = "date" if at == "date" else _time(office, at) if at else None
        mails = _mails(paths, office.settings.limits.mail_bytes)
        for fate in delivery.deliver(office, mails, when, trusted, silent):
            if as_json:
                verdicts = [verdict_json(each) for each in fate.verdicts]
                print(
                    json.dumps({"status": fate.status, "reason": fate.reason, "verdicts": verdicts})
                )
                continue
            print(f"{fate.status}: {fate.reason}" if fate.reason else fate.status)
            for each in fate.verdicts:
                print(
                    f"  {each.ruling}: {each.command}" + ("" if each.ok else f"\n    {each.reason}")
                )


def tick(folder: Path, at: str | None) -> None:
    with open_office(folder) as office:
        now = _time(office, at) if at else office.clock()
        print(f"Deadlines fired: {office.sweep(now, now)}")


def verify(folder: Path) -> None:
    with open_office(folder) as office:
        result = audit(office)
    if result.findings:
        raise SetUpError("the audit failed:\n  " + "\n  ".join(result.findings[:_MOST_FINDINGS]))
    print(
        f"The journal's {result.entries} entries add up to the stored state. "
        f"{result.judged_again} were judged again, with the same results."
    )
