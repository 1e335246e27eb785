"""Makes a club's folder: its settings file and its database."""

import re
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import Path

from jinja2 import Template

from referee import shipped
from referee.club.context import nearest
from referee.club.editions import Editions
from referee.club.founding import Charter, RulebookFile
from referee.club.messages import Judgement
from referee.errors import SetUpError
from referee.mail.transport.providers import Provider
from referee.owners import hand_over
from referee.service import settings
from referee.service.files import read_text
from referee.service.records.journal import JournalWriter
from referee.store.database import Store
from referee.store.file import FILE

_TEXT = (".md", ".markdown", ".txt", ".wiki", ".mediawiki", ".rst")
_NUMBERED = re.compile(r"(?:rule[-_ ]?)?\d[\d.]*(?:\.ya?ml)?", re.IGNORECASE)


def sources(names: Sequence[str]) -> Iterator[RulebookFile]:
    """Each is a shipped rulebook, a file, or a folder of files."""
    for name in names:
        path = Path(name)
        if name in shipped.rulebooks():
            yield RulebookFile(name)
        elif path.is_dir():
            yield from _files_in(path)
        elif path.exists():
            yield RulebookFile(name, read_text(path))
        else:
            near = nearest(name, shipped.rulebooks())
            hint = (
                f"Did you mean {near}?" if near else f"Those are: {', '.join(shipped.rulebooks())}"
            )
            raise SetUpError(f"{name} is neither a file nor a shipped rulebook. {hint}")


def _files_in(folder: Path) -> list[RulebookFile]:
    """Each folder within it is a chapter."""
    inside = (each.relative_to(folder) for each in sorted(folder.rglob("*")) if each.is_file())
    files = [
        RulebookFile(str(folder / file), read_text(folder / file), file.parent.name)
        for file in inside
        if _may_be_rules(file) and not any(part[0] == "." for part in file.parts)
    ]
    if not files:
        raise SetUpError(f"{folder} holds no .md or .txt file of rules")
    return files


def _may_be_rules(file: Path) -> bool:
    return file.suffix.lower() in _TEXT or bool(_NUMBERED.fullmatch(file.name))


def require_room(folder: Path) -> None:
    if (folder / FILE).exists():
        raise SetUpError(f"there is already a club in {folder}")


def write_settings(folder: Path, address: str, provider: Provider | None = None) -> None:
    """A first settings file, unless there is one."""
    if not (path := folder / settings.FILE).exists():
        form = Template(read_text(shipped.TEMPLATES / settings.FILE), keep_trailing_newline=True)
        path.touch(0o600)
        hand_over(path)
        path.write_text(form.render(address=address, provider=provider), encoding="utf-8")


def establish(
    folder: Path,
    editions: Editions,
    charter: Charter,
    founding: Judgement,
    at: datetime,
    provider: Provider | None = None,
) -> None:
    """The database is made aside and moved in, so that a club is there whole or not at all."""
    require_room(folder)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    aside = Path(tempfile.mkdtemp(dir=folder))
    try:
        with Store(aside, create=True) as store, store.writing() as transaction:
            journal = JournalWriter(transaction, editions.templates)
            mail = journal.outbox.write_out(founding.dispatches)
            journal.outbox.queue(mail, at, entry=journal.enter(founding, at, {"founding": True}))
        write_settings(folder, charter.address, provider)
        (aside / FILE).chmod(0o600)
        (aside / FILE).replace(folder / FILE)
        hand_over(folder / FILE)
    finally:
        shutil.rmtree(aside)
