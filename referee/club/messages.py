"""What the judge is given and what it gives back."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import IntEnum
from typing import Any, Literal, Protocol

from referee.rulebook import Rule

Ruling = Literal["accepted", "refused", "penalised", "faulted"]


@dataclass(frozen=True)
class MessageLine:
    text: str
    voice: str = "own"
    """`own`, or why it cannot act: `quoted`, `history`, `signature`, `struck` or `pasted`."""


@dataclass(frozen=True)
class Message:
    """A mail whose sender has been proven."""

    address: str
    lines: tuple[MessageLine, ...]
    subject: str = ""
    is_reply: bool = False
    attachments: tuple[str, ...] = ()
    thread: str = ""
    """The thread of the referee's mail that it answers."""
    quiet: bool = False
    """Whether chat goes unanswered, as it does on a mailing list."""
    unread: str | None = None
    """Why its text could not be read, if it could not."""
    arrived: datetime | None = None
    """When it came, since it may be judged after mail that came later."""
    public: bool = False
    """Whether it was posted where the whole club can read it: to the list, or in a forum topic."""


@dataclass(frozen=True)
class Part:
    """A template to be filled in."""

    template: str
    facts: Mapping[str, Any] = field(default_factory=dict)


def part(template: str, **facts: Any) -> Part:
    return Part(template, facts)


@dataclass(frozen=True)
class Verdict:
    command: str
    ruling: Ruling
    reason: str
    rule: Rule | None = None
    version: int = 0
    enclosure: Part | None = None

    @property
    def ok(self) -> bool:
        return self.ruling == "accepted"


class Priority(IntEnum):
    """The lowest is sent first."""

    VERDICT = 0
    BALLOT = 1
    DIGEST = 2


@dataclass(frozen=True)
class Dispatch:
    """One mail to one address."""

    address: str
    subject: str
    parts: tuple[Part, ...]
    thread: str = ""
    priority: Priority = Priority.VERDICT
    is_reply: bool = False
    in_bulletin: bool = False
    """A bulletin says the same, so it need not go to someone who reads those."""

    @property
    def is_lasting(self) -> bool:
        """Whether it holds only values, and so reads the same after the club has moved on."""
        return all(
            each.template in ("reply", "digest", "notices")
            and not any(verdict.enclosure for verdict in each.facts.get("verdicts", ()))
            for each in self.parts
        )


@dataclass(frozen=True)
class Judgement:
    changes: Mapping[str, str]
    """The new JSON of each document that changed."""
    verdicts: tuple[Verdict, ...] = ()
    dispatches: tuple[Dispatch, ...] = ()
    repeatable: bool = True
    bulletins: tuple[Dispatch, ...] = ()
    """Public notices, with no address, for a club that has a list or a forum to post them to."""


class Phrasing(Protocol):
    """Puts the referee's sentences and mail into words."""

    def say(self, sentence: str, /, **facts: Any) -> str: ...

    def copy(self, *parts: Part) -> str: ...

    def fill(self, part: Part) -> str: ...

    def write(self, dispatch: Dispatch) -> str: ...


class Refusal(Exception):
    """The engine will not do this. It names one of the referee's sentences."""

    def __init__(self, sentence: str, /, **facts: Any) -> None:
        super().__init__(sentence)
        self.sentence, self.facts = sentence, facts


class Chat(Exception):
    """The line looked like a command and turns out not to be one."""


@dataclass(frozen=True)
class Answer:
    """What a command that went through has to say."""

    reason: str = ""
    enclosure: Part | None = None
    ruling: Ruling = "accepted"
    rule: Rule | None = None


@dataclass(frozen=True)
class Limits:
    commands: int = 200
    proposal_bytes: int = 200_000
    mechanics_bytes: int = 20_000
    proposals: int = 50
    """In one mail, with those that are only tried."""
    reply_length: int = 500_000
    """Characters. No command after the one that reaches it is heard, but for votes."""
