"""All that a club remembers. Each document is stored as JSON under `kind/name`.

These are a stored format: a field may be added, with a default, and none may change its meaning.
Whatever a document holds in `timers` is a deadline, which fires at that time.
"""

from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Literal

from referee.mechanics.contract import Panel, Picture, Tree
from referee.mechanics.scope import HouseRule
from referee.rulebook import Change, Section

Status = Literal["pending", "open", "adopted", "rejected", "inquorate", "withdrawn", "void"]


@dataclass(kw_only=True)
class Timed:
    timers: dict[str, datetime] = field(default_factory=dict)
    stopped: dict[str, int] | None = None
    """While its clock is stopped, the seconds that each timer had left."""


@dataclass
class Club(Timed):
    name: str
    address: str
    timezone: str
    secret: str
    founded: datetime
    next_proposal: int
    version: int = 0
    edition: str = ""
    """The current version's hash, by which it is found in the cache."""
    marks: dict[str, Literal["confirmed", "suspended"]] = field(default_factory=dict)
    """What the Speaker has said of rules, by identity, since this version was made."""
    deputy: str | None = None
    applicants: list[str] = field(default_factory=list)
    pending: list[int] = field(default_factory=list)
    emergencies: list[int] = field(default_factory=list)
    ballots: int = 0
    voting: bool = False
    """Whether the last ballot is still open."""
    points: int = 0
    games: list[str] = field(default_factory=list)
    """Those that are not over."""
    unreachable: list[str] = field(default_factory=list)
    """Players who are sent nothing, because their mail bounces."""


@dataclass
class Roll:
    """The players, and the state that the club's own rules keep."""

    names: list[str] = field(default_factory=list)
    state: Tree = field(default_factory=dict)
    draws: int = 0


@dataclass
class RefusedTurn:
    game: str
    turn: int
    text: str
    rule: int


@dataclass
class Player(Timed):
    name: str
    addresses: list[str]
    """Mail goes to the first."""
    standing: Literal["applicant", "player", "left"] = "applicant"
    mail: Literal["every turn", "daily", "none"] = "every turn"
    idle: bool = False
    games: list[str] = field(default_factory=list)
    refused: RefusedTurn | None = None
    bounces: list[date] = field(default_factory=list)
    """The days on which mail to em has bounced since e last wrote."""


@dataclass
class Address:
    player: str


@dataclass
class Proposal(Timed):
    number: int
    author: str
    made: datetime
    title: str = ""
    tags: tuple[str, ...] = ()
    text: str = ""
    draft: str | None = None
    """The Speaker's exact version, which is what would be enacted."""
    changes: tuple[Change, ...] = ()
    exact: bool = False
    counted: bool = False
    """Whether it has been set against its author's allowance."""
    ballots_missed: int = 0
    status: Status = "pending"
    version: int = 0
    """The version that it is counted under."""
    votes: dict[str, str] = field(default_factory=dict)
    """FOR, AGAINST, PASS or, until the count, `with NAME`."""
    reason: str = ""


@dataclass
class Ballot:
    number: int
    opened: datetime
    closes: datetime
    proposals: list[int]
    electors: list[str]


@dataclass
class Version:
    number: int
    at: datetime
    proposal: int | None
    rules: dict[str, str]
    """The hash of each rule, which is stored once however many versions hold it, by number."""
    sections: tuple[Section, ...]
    adopted: tuple[str, ...]
    kit: str
    next_id: int


@dataclass
class Enacted:
    proposals: list[int] = field(default_factory=list)


@dataclass
class History:
    """Of one rule: the versions that changed it, and the Points of Order that cite it."""

    versions: list[int] = field(default_factory=list)
    points: list[int] = field(default_factory=list)


@dataclass
class Point:
    """A Point of Order, or with a game a Buzz."""

    number: int
    author: str
    at: datetime
    text: str
    game: str | None = None
    turn: int = 0
    against: str | None = None
    ruling: str | None = None
    ruled_by: str | None = None


@dataclass(kw_only=True)
class Position:
    """The part of a game that a rollback puts back."""

    players: list[str]
    status: Literal["forming", "running", "over"] = "forming"
    state: Tree = field(default_factory=dict)
    turn: int = 0
    draws: int = 0
    waiting: tuple[str, ...] = ()
    house_rules: tuple[HouseRule, ...] = ()
    winner: str | None = None
    last_mover: str | None = None


@dataclass
class Resignation:
    player: str
    before: Position
    after: Tree


@dataclass
class Game(Timed):
    name: str
    kind: str
    maker: str
    options: tuple[str, ...]
    position: Position
    paused: bool = False
    resignation: Resignation | None = None


@dataclass
class Digest:
    at: datetime
    version: int
    position: Position
    deadline: datetime | None
    news: tuple[str, ...]
    panels: tuple[Panel, ...]
    """The public view. A player's own is made again from the position."""
    picture: Picture | None = None


@dataclass
class Turn:
    """The digests that were sent while a game stood at one turn."""

    digests: list[Digest] = field(default_factory=list)
