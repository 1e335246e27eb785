"""The operator's view of a club, as JSON and as text: a function for each thing to show."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from referee.club.context import Context
from referee.club.messages import Part, part
from referee.errors import SetUpError


@dataclass(frozen=True)
class Looking:
    folder: Path
    context: Context
    secrets: bool


@dataclass(frozen=True)
class Shown:
    data: Any
    """With every secret in it."""
    text: Callable[[], Part]
    raw: bytes | None = None
    """What a file or a pipe is given, byte for byte, if secrets are asked for."""


def table(title: str, columns: Any, rows: Any) -> Part:
    return part("table", title=title, columns=columns, rows=rows)


def number_in(text: str) -> int:
    if not text.isdecimal():
        raise SetUpError(f"{text!r} is not a number")
    return int(text)
