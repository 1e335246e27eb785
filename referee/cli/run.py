"""`referee run`."""

import asyncio
import logging
import os
import signal
from contextlib import suppress
from pathlib import Path

from referee.errors import SetUpError
from referee.forum.errors import ForumDown
from referee.mail.transport.server import BadLogin, Unreachable
from referee.service.open_club import open_club
from referee.service.running.health import sole_charge
from referee.service.running.loops import Service
from referee.service.upkeep.upgrades import offer_upgrade
from referee.store.file import require_club


def serve(folder: Path, once: bool) -> None:
    # systemd's journal keeps the time itself.
    time = "" if "JOURNAL_STREAM" in os.environ else "%(asctime)s "
    logging.basicConfig(format=f"{time}%(levelname)s %(message)s", level=logging.WARNING)
    logging.getLogger("referee").setLevel(logging.INFO)
    require_club(folder)
    # The lock comes first, so that a newer release cannot migrate the file under an older one.
    with (
        sole_charge(folder, f"another `referee run` is already serving {folder}"),
        open_club(folder) as opened,
    ):
        service = Service(opened)
        offer_upgrade(opened)
        try:
            asyncio.run(service.once() if once else _until_signalled(service))
        except (Unreachable, BadLogin, ForumDown) as error:
            raise SetUpError(str(error)) from None


async def _until_signalled(service: Service) -> None:
    running = asyncio.create_task(service.run())
    for each in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(each, running.cancel)
    with suppress(asyncio.CancelledError):
        await running
