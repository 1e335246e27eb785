"""`referee doctor` and `login`, which try the club's mail account and get into it."""

import asyncio
import sys
from pathlib import Path

from referee.club.documents import Club
from referee.club.working_copy import WorkingCopy
from referee.errors import SetUpError
from referee.mail.transport.server import BadLogin, Unreachable
from referee.service.settings import FILE, load_settings
from referee.service.upkeep.doctor import Doctor
from referee.store.database import Store
from referee.store.file import require_club


def doctor(folder: Path, patience: float) -> None:
    with Store(folder) as store, store.reading() as transaction:
        club = WorkingCopy(transaction.document).get(Club)

    async def report() -> bool:
        failed = False
        async for each in Doctor(folder, club, load_settings(folder), patience).examine():
            print(f"{each.result:8}{each.check}: {each.detail}", flush=True)
            failed |= each.result == "failed"
        return failed

    sys.exit(int(asyncio.run(report())))


def login(folder: Path) -> None:
    require_club(folder)
    settings = load_settings(folder)
    if (tokens := settings.tokens(folder)) is None:
        raise SetUpError(f"set client_id under [oauth] in {FILE}, or use a password instead")
    invitation = tokens.invitation(settings.imap.user)
    print(f"Open this in a browser on any machine, and agree:\n\n{invitation.url}\n")
    print(
        "The browser will then fail to load a page at localhost. Paste its address here:",
        flush=True,
    )
    try:
        asyncio.run(tokens.accept(invitation, sys.stdin.readline()))
    except (BadLogin, Unreachable) as error:
        raise SetUpError(str(error)) from None
    print("Logged in. `referee doctor` will try it.")
