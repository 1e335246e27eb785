"""What the judge works with while it judges one message or deadline: documents, time and mail."""

import hmac
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, lru_cache
from typing import Any
from zoneinfo import ZoneInfo

from rapidfuzz import fuzz, process

from referee.club.documents import Club, Roll
from referee.club.editions import Edition, Editions
from referee.club.games.documents import Digest, Game
from referee.club.lawmaking.documents import Ballot, Proposal
from referee.club.members.documents import Player
from referee.club.messages import Answer, Dispatch, Part, Priority, Refusal, part
from referee.club.working_copy import Parsed, StoredJson, WorkingCopy
from referee.mechanics.contract import Notice, Views
from referee.mechanics.errors import Fault

Rehearser = Callable[["Context", Edition, str], Part]
"""Plays a proposal's example under the rules that it would make."""


class OwnNotice(Notice):
    """A public notice of what the sender did, which e has from eir verdict already."""


@dataclass(frozen=True)
class News:
    """What one event gives a game's players to read."""

    game: str
    notices: tuple[Notice, ...]
    digest: Digest | None = None
    views: Views | None = None


class Context:
    def __init__(
        self,
        editions: Editions,
        stored: StoredJson,
        now: datetime,
        rehearser: Rehearser | None = None,
        parsed: Parsed | None = None,
    ) -> None:
        self.editions, self.documents, self.now, self.rehearser = (
            editions,
            WorkingCopy(stored, parsed),
            now,
            rehearser,
        )
        self.address = ""
        """Of the message being judged, if one is."""
        self.sender = ""
        self.arrived = now
        """When the message came, which is earlier than now if it had to wait."""
        self.game_named = ""
        """The game that the message has said it is about."""
        self.dispatches: list[Dispatch] = []
        self.bulletins: list[Dispatch] = []
        self.news: list[News] = []
        self.announcements: list[Notice] = []
        self.faults: list[Fault] = []
        self._said_when: dict[datetime, str] = {}
        self.wary = False
        """Whether house rules are no longer asked about what is hidden, since one has run away."""
        self.games_asked = 0
        """How many times a line has been put to more than the first few games of a kind."""

    @property
    def club(self) -> Club:
        return self.documents.get(Club)

    @property
    def roll(self) -> Roll:
        return self.documents.get(Roll)

    @property
    def ballot(self) -> Ballot | None:
        """The one that is open."""
        return self.documents.get(Ballot, self.club.ballots) if self.club.voting else None

    @property
    def me(self) -> Player:
        return self.documents.get(Player, self.sender)

    @property
    def edition(self) -> Edition:
        return self.editions.edition(self.documents)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.club.timezone)

    @cached_property
    def wall_time(self) -> str:
        """As the rules are told it."""
        return self.now.astimezone(self.zone).isoformat(" ")[:16]

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        self.documents.settle()
        outgoing: list[list[Any]] = [self.dispatches, self.bulletins, self.news, self.announcements]
        lengths = [len(each) for each in outgoing]
        try:
            yield
        except Exception:
            self.documents.discard()
            for each, length in zip(outgoing, lengths, strict=True):
                del each[length:]
            raise

    def player(self, name: str) -> Player:
        found = self.documents.find(Player, name)
        if found is None or found.standing != "player":
            begun = [it for it in self.roll.names if it.lower().startswith(name.lower())]
            near = " or ".join(begun[:4]) or nearest(name, self.roll.names)
            raise Refusal("no_such_player", name=name, near=near)
        return found

    def game(self, name: str) -> Game:
        found = self.documents.find(Game, name)
        if found is None:
            raise Refusal("no_such_game", name=name, games=self.club.games)
        return found

    def proposal(self, number: str | int) -> Proposal:
        found = self.documents.find(Proposal, int(number))
        if found is None:
            raise Refusal("no_such_proposal", number=number)
        return found

    def seed(self, purpose: str) -> str:
        return _seed(self.club.secret, purpose.lower())

    def when(self, moment: datetime | None) -> str:
        if moment and moment not in self._said_when:
            self._said_when[moment] = self.say("when", at=moment.astimezone(self.zone))
        return self._said_when[moment] if moment else ""

    def say(self, sentence: str, /, **facts: Any) -> str:
        return self.editions.templates.say(sentence, **facts)

    def answer(self, sentence: str, /, **facts: Any) -> Answer:
        return Answer(self.say(sentence, **facts))

    def send(
        self,
        names: Iterable[str],
        subject: str,
        *parts: Part,
        thread: str = "",
        priority: Priority = Priority.BALLOT,
        in_bulletin: bool = False,
    ) -> None:
        for member in (self.documents.peek(Player, name) for name in names):
            if member.mail != "none":
                address = member.addresses[0]
                self.dispatches.append(
                    Dispatch(address, subject, parts, thread, priority, in_bulletin=in_bulletin)
                )

    def post(self, subject: str, *parts: Part, thread: str) -> None:
        self.bulletins.append(Dispatch("", subject, parts, thread, Priority.BALLOT))

    def broadcast(self, subject: str, *parts: Part, thread: str, but: str = "") -> None:
        """Sends the same public mail to every player."""
        self.post(subject, part("bulletin", parts=parts), thread=thread)
        names = [name for name in self.roll.names if name != but]
        self.send(names, subject, *parts, thread=thread, in_bulletin=True)

    def announce(self, sentence: str, /, **facts: Any) -> Answer:
        """Tells the whole club, in one mail for all that the message caused."""
        answer = self.answer(sentence, **facts)
        self.announcements.append(OwnNotice(answer.reason))
        return answer

    def alert(self, name: str, sentence: str, /, **facts: Any) -> None:
        """Tells one player something that should not wait."""
        notice = part("notices", texts=[self.say(sentence, **facts)])
        subject = self.say(f"{sentence}_subject", **facts)
        self.send([name], subject, notice, priority=Priority.VERDICT)


@lru_cache(maxsize=64)
def _seed(secret: str, purpose: str) -> str:
    return hmac.digest(secret.encode(), purpose.encode(), "sha256").hex()


def nearest(typed: str, names: Iterable[str]) -> str | None:
    found = process.extractOne(
        typed, list(names), scorer=fuzz.ratio, processor=str.lower, score_cutoff=60
    )
    return found[0] if found else None
