"""A private list under Debian's mlmmj, which sends through an SMTP server on loopback."""

import shutil
import subprocess
from pathlib import Path

RECEIVE = shutil.which("mlmmj-receive")  # It finds its sister programs by its own full path.
LIST = "nomic@lists.test"
FOOTER = "Brought to you by the Nomic list"
_FOLDERS = (
    *("incoming", "queue/discarded", "archive", "text", "subconf", "unsubconf", "bounce"),
    *("control", "moderation", "subscribers.d", "digesters.d", "nomailsubs.d", "requeue"),
)


class Mlmmj:
    def __init__(self, folder: Path, smtp_port: int, subscribers: list[str]) -> None:
        self._folder = folder
        for name in _FOLDERS:
            (folder / name).mkdir(parents=True)
        for each in subscribers:
            with (folder / "subscribers.d" / each[0]).open("a") as file:
                print(each, file=file)
        self.tune(listaddress=LIST, owner="owner@lists.test", prefix="[nomic]", footer=FOOTER)
        self.tune(relayhost="127.0.0.1", smtpport=str(smtp_port), smtphelo="lists.test")

    def tune(self, **controls: str) -> None:
        for name, value in controls.items():
            (self._folder / "control" / name).write_text(f"{value}\n")

    def rewrite_from(self) -> None:
        """As a list does to get past DMARC."""
        self.tune(delheaders="From:\nAuto-Submitted:", customheaders=f"From: Nomic <{LIST}>")

    def distribute(self, raw: bytes) -> None:
        """Every subscriber has it when this returns."""
        as_piped = b"Return-Path: <sender@players.test>\n" + raw.replace(b"\r\n", b"\n")
        command = [RECEIVE, "-F", "-L", self._folder]
        subprocess.run(command, input=as_piped, check=True, timeout=60)
