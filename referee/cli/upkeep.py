"""`referee health`, `backup`, `restore`, `rewind`, `export` and `forget`."""

import json
import sys
from pathlib import Path

from referee.cli.deliver import club_time
from referee.errors import SetUpError
from referee.service.open_club import open_club, wall_clock
from referee.service.running.health import ailments, sole_charge
from referee.service.upkeep import backups, forgetting
from referee.service.upkeep import export as exporting
from referee.store.database import Store
from referee.store.file import require_club


def health(folder: Path, as_json: bool) -> None:
    with Store(folder) as store:
        found = list(ailments(store, wall_clock()))
    text = "\n".join(f"Not well: {each}" for each in found) or "All is well."
    print(json.dumps({"ok": not found, "problems": found}) if as_json else text)
    sys.exit(1 if found else 0)


def backup(folder: Path, target: str) -> None:
    if target.endswith("/") and not Path(target).is_dir():
        raise SetUpError(f"there is no folder {target}")
    print(f"Backed up to {backups.back_up(folder, Path(target), wall_clock())}.")


def restore(folder: Path, file: Path, replace: bool) -> None:
    done = backups.restore(folder, file, wall_clock(), replace)
    print(f"Restored {file} to {folder}.")
    if done.kept:
        print(f"The club it replaced is in {done.kept}.")
        print(f"Its mail is carried over, with {done.entries} later entries of its journal.")
    print("Any other mail in the mailbox since the backup will be fetched, judged and answered.")


def rewind(folder: Path, to: str | None) -> None:
    now = wall_clock()
    with open_club(folder) as opened:
        moment = min(club_time(opened, to), now) if to else now
    done = backups.rewind(folder, moment, now)
    print(f"Undid {done.entries} entries of the journal. The club as it was is in {done.kept}.")
    print("Their mail will be judged and answered again, and the players will be told.")


def export(folder: Path, target: Path) -> None:
    with open_club(folder) as opened:
        exporting.export(opened, target)
    print(f"Exported to {target}. It holds addresses, votes and hands, so keep it private.")


def forget(folder: Path, who: str) -> None:
    require_club(folder)
    with (
        sole_charge(folder, f"stop the `referee run` that is serving {folder} first"),
        open_club(folder) as opened,
    ):
        print(f"Forgotten. Mails erased: {forgetting.forget(opened, who)}.")
    print("The mailbox itself, logs, exports and earlier backups are not touched.")
    for copy in sorted([*folder.glob("club-*.sqlite"), *folder.glob("replaced-*")]):
        print(f"One such copy is {copy}.")
