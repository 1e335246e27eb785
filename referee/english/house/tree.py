"""A house rule as it was parsed, and the typed tree that it is settled into."""

import re
from dataclasses import dataclass, field
from typing import Any, Literal

from referee.english.syntax import Pronoun
from referee.english.tree import walk
from referee.mechanics.declarations import Declaration

YOU, THEY, SOMEBODY, ANOTHER = map(Pronoun, ("you", "they", "somebody", "another"))
PLAYERS, THE_PLAYER, UNSAID = map(Pronoun, ("players", "the player", "unsaid"))
THEM = Pronoun("them")
"""Whoever is made to do something, who is never the one that makes em."""
ANY_OR_NONE = Pronoun("any or none")
"""A player who may be chosen."""
NOBODY = Pronoun("nobody")
"""The subject of what is done by no one in particular, or is said in the passive."""
IT = Pronoun("it")
"""The subject of what is said of the card in hand."""
SUCH = Pronoun("such")
"""The cards that the rule is about."""


@dataclass(frozen=True)
class Cards:
    members: tuple[str, ...]
    left_out: tuple[str, ...] = field(default=(), compare=False, repr=False)
    """Those that were taken from the whole pack by `except`."""
    edges: tuple[str, str] = field(default=("", ""), compare=False, repr=False)
    """The sorts of word that it begins and ends with, which decide how a list divides."""
    is_rest: bool = field(default=False, compare=False, repr=False)
    """They are `anything else`: those that the rule has not yet spoken of."""
    refers: bool = field(default=False, compare=False, repr=False)
    """They are `red ones`: some of those that were last spoken of."""
    is_all: bool = field(default=False, compare=False, repr=False)
    """They are `both red Kings`, which may be each of them or all together."""
    is_further: bool = field(default=False, compare=False, repr=False)
    """They are `another King`, and so there must have been a first."""


@dataclass(frozen=True)
class Said:
    """A declared word, with what fills its blanks."""

    word: Declaration
    args: tuple[Any, ...] = ()

    def has(self, mark: str) -> bool:
        return mark in self.word.marks

    def __repr__(self) -> str:
        return f"{self.word.function}{self.args}"


@dataclass(frozen=True)
class Size:
    """Such as `at least 3`. With several values, any of them will do."""

    op: str
    values: tuple[Any, ...] = ()


@dataclass(frozen=True)
class Growth:
    """A phrase into which the same words are put once more each time."""

    before: str
    added: str
    after: str

    @classmethod
    def between(cls, first: str, second: str) -> "Growth | None":
        short, long = _spoken(first), _spoken(second)
        extra = len(long) - len(short)
        for at in range(len(short), -1, -1) if short and extra > 0 else ():
            if long[:at] + long[at + extra :] == short:
                return cls(*map(" ".join, (short[:at], long[at : at + extra], short[at:])))
        return None

    def phrase(self, times: int) -> str:
        return " ".join([self.before, *[self.added] * times, self.after]).strip()

    def is_said(self, text: str, times: int) -> bool:
        return _spoken(text) == self.phrase(times).split()


def _spoken(text: str) -> list[str]:
    return re.findall(r"[\w']+", text.lower())


# As it was parsed


@dataclass(frozen=True)
class All:
    parts: tuple["Condition", ...]


@dataclass(frozen=True)
class Either:
    parts: tuple["Condition", ...]


@dataclass(frozen=True)
class Not:
    condition: "Condition"


@dataclass(frozen=True)
class Did:
    who: "Who"
    condition: "Condition"


Condition = Said | All | Either | Not | Did


@dataclass(frozen=True)
class Whoever:
    condition: Condition
    beside: Said | None = None
    """The player who is meant, counted from that one."""
    is_single: bool = False
    """It is `a player who`, and so not all such players."""


@dataclass(frozen=True)
class Nth:
    """`The third player`, of those who played a run."""

    place: int


Who = Pronoun | Said | Whoever | Nth


@dataclass(frozen=True)
class Order:
    who: Who
    deed: Said
    mood: Literal["", "must", "may", "gets"] = ""
    inflected: bool = False
    """Its verb agrees with a subject, so a bare verb after it may have another."""
    doubtful: bool = False
    """It is read so only if there is no other way."""


@dataclass(frozen=True)
class Licence:
    """What may, must or may not be played. `just` says that it may be played only so."""

    who: Who
    mood: Literal[
        "may", "may not", "must", "just", "only", "only by", "legal", "illegal", "out of turn"
    ]
    play: Condition


@dataclass(frozen=True)
class Bracketed:
    parts: tuple["Part", ...]


@dataclass(frozen=True)
class Gap:
    """All that is left of a deed like the one before, as in `and "cold" if it is black`.

    With no value it is the whole deed again, as in `and so do Queens`.
    """

    value: Any


Item = Order | Licence | Said | Bracketed | Gap


@dataclass(frozen=True)
class Rider:
    """A condition or a span of time, before or after the main words."""

    sort: str
    value: Any = None
    tense: Literal["", "each", "since"] = ""
    """It was put as `with every card`, or as `once a 5 has been played`."""
    is_terse: bool = False
    """It has no subject, as in `or draw`, and so may run parallel to what comes before it."""


@dataclass(frozen=True)
class Part:
    items: tuple[Item, ...]
    topic: Condition | None = None
    """The play that it begins by naming."""
    before: tuple[Rider, ...] = ()
    after: tuple[Rider, ...] = ()
    after_stop: bool = False
    is_personal: bool = False
    """Its subject is "you" or "they"."""
    is_gloss: bool = False
    """It comes after a colon, a dash or a bracket, and so may only spell out what came before."""


# As it is meant


@dataclass(frozen=True)
class Branch:
    """All of `holds` is so, and no one of `barred` is wholly so."""

    holds: tuple[Said, ...]
    barred: tuple[tuple[Said, ...], ...] = ()


Cause = tuple[Branch, ...]
"""Any one of them is enough."""
Contrast = Literal["", "narrower", "but", "instead"]
"""With `narrower`, a deed takes the place of one like it only if that has a wider cause."""


@dataclass(frozen=True)
class Act:
    who: Said | None
    deed: Said
    optional: bool = False
    contrast: Contrast = field(default="", compare=False, repr=False)
    """How it is set against what comes before it."""


@dataclass(frozen=True)
class Lasting:
    span: str
    provisions: tuple["Provision", ...]
    turns: int = 0
    until: Cause = ()


@dataclass(frozen=True)
class Trigger:
    """With no cause, it acts as soon as it is made."""

    cause: Cause
    effects: tuple[Act | Lasting, ...]
    once: bool = False


@dataclass(frozen=True)
class Ruling:
    verdict: str
    cause: Cause


@dataclass(frozen=True)
class While:
    cause: Cause
    provisions: tuple["Provision", ...]


Provision = Trigger | Ruling | While | Said


def said_in(node: object, mark: str = "") -> list[Said]:
    return [each for each in walk(node) if type(each) is Said and (not mark or each.has(mark))]


def is_marked(node: object, mark: str) -> bool:
    return isinstance(node, Said) and node.has(mark)
