"""A club that lives in memory, for rehearsals, tests and games in the terminal."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any, TypeVar, cast

from referee.club.context import Rehearser
from referee.club.documents import Club, Roll
from referee.club.editions import Edition, Editions
from referee.club.founding import Charter, RulebookFile, found_club
from referee.club.games.documents import Game
from referee.club.judge import Judge
from referee.club.lawmaking.ballot_box import with_votes
from referee.club.lawmaking.documents import Proposal
from referee.club.members.documents import Player
from referee.club.messages import Dispatch, Judgement, Message, MessageLine, Verdict
from referee.club.working_copy import WorkingCopy, from_json, to_json
from referee.mechanics.contract import Tree

T = TypeVar("T")
A_MONDAY = datetime(2027, 1, 4, 9, tzinfo=UTC)
SPEAKER = "Sam"


class NotAccepted(Exception):
    """A mail that only sets the scene was refused."""


def address_of(name: str) -> str:
    return f"{name.lower()}@players.test"


class ScratchClub:
    def __init__(
        self,
        editions: Editions,
        *rules: str | RulebookFile,
        players: Sequence[str] = (),
        seed: str = "scratch",
        settings: Mapping[str, str] | None = None,
        first_proposal: int = 1,
        speaker: str = SPEAKER,
        edition: Edition | None = None,
        rehearser: Rehearser | None = None,
    ) -> None:
        self.editions, self.speaker, self.now = editions, speaker, A_MONDAY
        self.documents: dict[str, str] = {}
        self.outbox: list[Dispatch] = []
        self.game = ""
        """The game that mail is taken to be about."""
        self._judge = Judge(editions, rehearser)
        self._deadlines: dict[str, dict[str, str]] = {}
        charter = Charter(
            "Scratch",
            "referee@club.test",
            tuple((name, address_of(name)) for name in dict.fromkeys([speaker, *players])),
            seed,
            tuple(each if isinstance(each, RulebookFile) else RulebookFile(each) for each in rules),
            settings or {},
            first_proposal=first_proposal,
        )
        found = partial(found_club, editions, charter, self.now, edition)
        key = (repr(charter), editions.limits, editions.templates.say)
        self._keep(found() if edition else editions.founding(key, found))

    def _keep(self, judgement: Judgement) -> None:
        newcomers = [key for key in judgement.changes if key not in self.documents]
        self.documents.update(judgement.changes)
        for key in (each for each in newcomers if each.startswith("player/")):
            # A script asks what each step has told a player, so no news is kept for later.
            member = replace(from_json(Player, self.documents[key]), mail="every turn")
            self.documents[key] = to_json(member)
        self.outbox += judgement.dispatches
        for key, text in judgement.changes.items():
            self._deadlines[key] = json.loads(text).get("timers")
            if not self._deadlines[key]:
                del self._deadlines[key]

    def get(self, kind: type[T], name: object = "") -> T:
        documents = WorkingCopy(self.documents.get)
        found = documents.get(kind, name)
        return cast(T, with_votes(documents, found)[0]) if isinstance(found, Proposal) else found

    def state(self) -> Tree:
        return self.get(Game, self.game).position.state

    def told(self, name: str) -> list[str]:
        """The text of each mail in the outbox for that player."""
        templates = self.editions.templates
        return [templates.write(each) for each in self.outbox if each.address == address_of(name)]

    def mail(self, name: str, text: str, subject: str = "") -> tuple[Verdict, ...]:
        """Lines that start with `>` are quoted."""
        lines = tuple(
            MessageLine(line[1:].removeprefix(" "), "quoted")
            if line.startswith(">")
            else MessageLine(line)
            for line in text.split("\n")
        )
        thread = f"game/{self.game}" if self.game else ""
        message = Message(address_of(name), lines, subject, thread=thread)
        judgement = self._judge.message(self.documents.get, message, self.now)
        self._keep(judgement)
        return judgement.verdicts

    def must(self, name: str, text: str) -> tuple[Verdict, ...]:
        verdicts = self.mail(name, text)
        if not verdicts or not all(each.ok for each in verdicts):
            reasons = " ".join(each.reason for each in verdicts if not each.ok)
            raise NotAccepted(reasons or f"{text!r} was taken as chat")
        return verdicts

    def wait(self, time: timedelta) -> None:
        """Lets time pass, with each deadline firing when it falls."""
        until = self.now + time
        while due := [
            (datetime.fromisoformat(at), key, timer)
            for key, timers in self._deadlines.items()
            for timer, at in timers.items()
            if datetime.fromisoformat(at) <= until
        ]:
            at, key, timer = min(due)
            self.now = max(self.now, at)
            self._keep(self._judge.deadline(self.documents.get, key, timer, self.now))
        self.now = until

    def end_week(self) -> None:
        due = self.get(Club).timers.get("week")
        if due is None:
            raise NotAccepted("the club's clock is stopped, so the week cannot end")
        self.wait(due - self.now)

    def admit(self, *names: str) -> None:
        for name in names:
            if name not in self.get(Roll).names:
                self.must(name, f"join {name}")
                self.must(self.speaker, f"admit {name}")

    def start(self, name: str, kind: str, *players: str, options: str = "") -> None:
        self.admit(*players)
        self.must(players[0], f"new game {name} as {kind}" + (f" with {options}" * bool(options)))
        for each in players[1:]:
            self.must(each, f"enter {name}")
        self.must(players[0], f"start {name}")
        self.game = name

    def adjust(self, values: Mapping[str, Any]) -> None:
        lines = [f"adjust {path} = {json.dumps(v)} because set-up" for path, v in values.items()]
        self.must(self.speaker, "\n".join(lines))

    def adopt(self, *texts: str) -> list[int]:
        """Proposes each and has everyone vote for it, while the games' clocks stand still."""
        club, names = self.get(Club), self.get(Roll).names
        for game in club.games:
            self.must(self.speaker, f"pause game {game}")
        numbers = []
        # One each at a time keeps within any allowance of proposals.
        for start in range(0, len(texts), len(names)):
            for name, text in zip(names, texts[start:], strict=False):
                numbers.append(self.get(Club).next_proposal)
                self.must(name, text)
            self.end_week()
            for name in names:
                self.must(name, "vote all for")
            self.end_week()
        for number in numbers:
            if (proposal := self.get(Proposal, number)).status != "adopted":
                raise NotAccepted(f"{proposal.title} is {proposal.status}. {proposal.reason}")
        for game in club.games:
            self.must(self.speaker, f"resume game {game}")
        return numbers
