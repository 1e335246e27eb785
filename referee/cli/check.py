"""`referee check`, `tally` and `rehearse`: trying things out without changing a club."""

import json
from pathlib import Path

from referee.cli import dry_runs
from referee.cli.show import looking_at
from referee.club.messages import part
from referee.club.rehearsal.stage import play_example
from referee.errors import SetUpError
from referee.publish.layout import heading
from referee.service.editions import open_editions
from referee.service.files import read_text
from referee.service.rehearsals import rehearse_text
from referee.service.settings import load_settings


def check(folder: Path, file: Path, as_json: bool) -> None:
    limits, unsound = load_settings(folder).limits.for_the_judge(), 0
    with looking_at(folder, limits, None if as_json else play_example) as context:
        for checked in dry_runs.check(context, file):
            if as_json:
                print(json.dumps(checked.as_json()))
                continue
            draft, unsound = checked.draft, unsound + (not checked.sound)
            receipt = part("receipt", appraisal=checked.appraisal, example=checked.example)
            title = " ".join(filter(None, ["Proposal", str(draft.number or ""), "-", draft.title]))
            print(heading(title), context.editions.templates.fill(receipt), sep="\n\n", end="\n\n")
    if unsound:
        raise SetUpError(f"{unsound} of these could not be enacted as written")


def tally(folder: Path, file: Path) -> None:
    with looking_at(folder) as context:
        # Nothing is printed until every line is known to be good.
        for counted in list(dry_runs.tally(context, file)):
            print(json.dumps(counted))


def rehearse(file: Path) -> None:
    failures = []
    with open_editions() as editions:
        for played in rehearse_text(editions, read_text(file), file.parent):
            print(f">>> {played.step.written}")
            if played.step.verb in ("mail", "wait", "end_week"):
                for each in played.mail:
                    print(f"\nTo: {each.address}\n\n{editions.templates.write(each)}")
            if played.failure:
                failures.append(played.failure)
                print(f"NOT AS EXPECTED: {played.failure}")
    if failures:
        raise SetUpError(f"{len(failures)} not as expected. The first is {file}, {failures[0]}")
