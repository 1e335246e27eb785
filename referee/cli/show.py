"""`referee show`."""

import inspect
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any

from referee.cli.views import Looking
from referee.club.context import Context, Rehearser
from referee.club.games.play import Breakdown
from referee.club.messages import Limits, Refusal
from referee.errors import SetUpError
from referee.service.editions import open_editions
from referee.store.file import reading_documents

_CHOICES = (
    "club, players, rules, rule N, proposal N, ballot, game NAME, cases, case N, outbox, inbox "
    "or mail N"
)
_VIEWS = {
    "club": ("club", "players"),
    "law": ("rules", "rule", "proposal", "ballot"),
    "games": ("game",),
    "cases": ("cases", "case"),
    "mail": ("outbox", "inbox", "mail"),
}
"""The functions in each module of `views`. Only the one that is asked for is loaded."""


@contextmanager
def looking_at(
    folder: Path, limits: Limits | None = None, rehearser: Rehearser | None = None
) -> Iterator[Context]:
    """A context whose changes are thrown away."""
    with reading_documents(folder) as stored, open_editions(limits) as editions:
        now = stored.club_time()
        assert now is not None
        context = Context(editions, stored.document, now, rehearser)
        try:
            yield context
        except Refusal as refusal:
            raise SetUpError(context.say(refusal.sentence, **refusal.facts)) from None
        except Breakdown as breakdown:
            raise SetUpError(f"a rule broke: {breakdown}") from None


def show(folder: Path, words: list[str], as_json: bool, secrets: bool) -> None:
    what, *details = " ".join(words).split() or [""]
    with looking_at(folder) as context:
        view, looking = _view_of(what.lower()), Looking(folder, context, secrets)
        try:
            inspect.signature(view).bind(looking, *details)
        except TypeError:
            raise SetUpError(f"show what? One of {_CHOICES}") from None
        shown = view(looking, *details)
        if as_json:
            print(json.dumps(shown.data))
        elif shown.raw is not None and secrets and not sys.stdout.isatty():
            sys.stdout.buffer.write(shown.raw)
        else:
            print(context.editions.templates.fill(shown.text()))


def _view_of(what: str) -> Any:
    modules = (module for module, names in _VIEWS.items() if what in names)
    module = next(modules, None)
    return module and getattr(import_module(f"referee.cli.views.{module}"), what)
