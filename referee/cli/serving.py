"""`referee run`."""

import asyncio
import fcntl
import logging
import signal
from contextlib import suppress
from pathlib import Path

from referee.errors import SetUpError
from referee.mail.server import BadLogin, Unreachable
from referee.service.office import open_office
from referee.service.post import Service


def serve(folder: Path, once: bool) -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING)
    logging.getLogger("referee").setLevel(logging.INFO)
    with open_office(folder) as office, (folder / "run.lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise SetUpError(f"another `referee run` is already serving {folder}") from None
        service = Service(office)
        try:
            asyncio.run(service.once() if once else _until_signalled(service))
        except (Unreachable, BadLogin) as error:
            raise SetUpError(str(error)) from None


async def _until_signalled(service: Service) -> None:
    running = asyncio.create_task(service.run())
    for each in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(each, running.cancel)
    with suppress(asyncio.CancelledError):
        await running
