"""Lends the judge a sandbox, the templates and the shipped rulebooks."""

from collections.abc import Iterator
from contextlib import contextmanager

from referee import shipped
from referee.club.library import Library
from referee.club.messages import Limits
from referee.mechanics.sandbox import Sandbox
from referee.publish.press import Press


@contextmanager
def open_library(limits: Limits | None = None) -> Iterator[Library]:
    with Sandbox() as sandbox:
        yield Library(sandbox, Press(shipped.TEMPLATES), shipped.rulebooks, limits or Limits())
