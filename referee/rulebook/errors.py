"""The ways in which a file, a passage or a change can be at fault."""

from collections.abc import Iterable

from rapidfuzz import fuzz, process
from rapidfuzz.utils import default_process


class Unreadable(ValueError):
    """A file is not text."""


class Problem(Exception):
    """A change was understood but does not fit the rulebook. The message is for its author."""


class Inexact(Exception):
    """A passage has more than one meaning, or none. The message is a wording that would work."""


def suggestion(wanted: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known name, or nothing if none is near."""
    nearest = process.extractOne(
        wanted[:200], list(known), scorer=fuzz.ratio, processor=default_process, score_cutoff=65
    )
    return f' Did you mean "{nearest[0]}"?' if nearest else ""


def excerpt(text: str, limit: int = 60) -> str:
    """The start of a text, on one line and in quotation marks."""
    line = " ".join(text.split())
    return f'"{line}"' if len(line) <= limit else f'"{line[:limit].rstrip()}..."'
