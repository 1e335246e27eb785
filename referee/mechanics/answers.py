"""What the kit answers, with a name and a type for each part.

Clubs keep the kit that they were founded with, so these shapes can only be added to.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple, TypeVar

from pydantic import TypeAdapter, ValidationError

from referee.mechanics.errors import Fault

T = TypeVar("T")
Report = list[list[Any]]
"""All that rules asked for, in order. Each item is its sort, and then the parts of that sort."""


@dataclass(frozen=True)
class Declared:
    fields: dict[str, str]
    forms: list[str | None]
    standing_orders: list[str] = field(default_factory=list)
    advises_robots: bool = False
    can_skip: bool = False
    hears_talk: bool = False
    plays_ahead: bool = False


class Halt(NamedTuple):
    place: int | None
    """Of a rule in the scope, here and below."""
    reason: str
    has_drawn: bool


class Heard(NamedTuple):
    lines: int
    place: int | None
    slip: str | None
    for_speaker: bool = False
    text: str | None = None


class DryRun(NamedTuple):
    ok: bool
    place: int | None
    reason: str
    notes: tuple[str, ...]


class Blame(NamedTuple):
    place: int
    reason: str


@dataclass(frozen=True)
class Changed:
    """With a `misfit`, it has nothing else."""

    misfit: Blame | None = None
    state: dict[str, Any] = field(default_factory=dict)
    turn: int = 0
    draws: int = 0
    waiting: tuple[str, ...] = ()
    report: Report = field(default_factory=list)


class Box(NamedTuple):
    title: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


class Suggested(NamedTuple):
    line: str
    remark: str


@dataclass(frozen=True)
class Viewed:
    public: list[Box]
    private: dict[str, list[Box]]
    suggestions: dict[str, list[Suggested]]
    picture: Report


class Text(NamedTuple):
    text: str


class Told(NamedTuple):
    text: str
    audience: tuple[str, ...] | None


class TimerSet(NamedTuple):
    name: str
    minutes: int | None
    exact: bool = False


class Finish(NamedTuple):
    winner: str | None


class Laid(NamedTuple):
    """A house rule. One that is being dropped has only its key."""

    key: str
    title: str = ""
    author: str = ""
    mechanics: str | None = None
    secret: bool = False


class Marked(NamedTuple):
    sort: str
    label: str
    places: tuple[str, ...]


class Water(NamedTuple):
    points: tuple[tuple[int, int], ...]


def shaped(shape: type[T], answer: Any) -> T:
    try:
        result: T = _adapter(shape).validator.validate_python(answer)  # type: ignore[arg-type]
    except ValidationError:
        raise Fault("the rules gave an answer that makes no sense") from None
    return result


def reported(report: Iterable[Sequence[Any]], shape: type[T], *sorts: str) -> tuple[T, ...]:
    """The items of these sorts."""
    return tuple([shaped(shape, item[1:]) for item in report if item[0] in sorts])


@cache
def _adapter(shape: type) -> TypeAdapter[Any]:
    return TypeAdapter(shape)
