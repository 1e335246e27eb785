"""Reads a club's documents, and gives out only what anyone may know."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime
from functools import cached_property, lru_cache
from itertools import count
from typing import Any, TypeVar

from referee.club import club_rules
from referee.club.context import Context
from referee.club.documents import Club, History, Version
from referee.club.editions import Editions
from referee.club.games import play
from referee.club.games.discussion import Comment, Discussion
from referee.club.games.documents import Digest, Game, Point, Turn
from referee.club.holdings import reports
from referee.club.holdings.documents import Ledger, Posting
from referee.club.holdings.words import holdings
from referee.club.lawmaking.documents import Ballot, Enacted, Proposal
from referee.club.working_copy import StoredJson, from_json, key_of, to_json
from referee.mechanics.contract import Chart, Picture
from referee.mechanics.errors import Fault
from referee.mechanics.scope import CLUB, Kinds
from referee.publish.archive.addresses import json_without_addresses
from referee.publish.archive.public import (
    KindOfGame,
    Officers,
    PublicClub,
    PublicDigest,
    PublicGame,
    PublicPlayer,
    PublicProposal,
)
from referee.rulebook import Applied, Rule, Rulebook, apply

T = TypeVar("T")
_COUNTED = ("adopted", "rejected", "inquorate", "void")
_OF_A_PLAYER = "players.*."


class PublicRecord:
    def __init__(self, editions: Editions, stored: StoredJson, now: datetime) -> None:
        self._read_stored = stored
        self._context = Context(editions, stored, now)
        self._club = self._context.club
        self._rule = lru_cache(maxsize=2048)(lambda name: self._get(Rule, name))
        self._version = lru_cache(maxsize=64)(lambda number: self._get(Version, number))
        self._fields: dict[int, tuple[str, ...]] = {}
        self._sent = lru_cache(maxsize=8)(
            lambda game, turn: (self._find(Turn, f"{game}/{turn}") or Turn()).digests
        )

    def _find(self, kind: type[T], name: object = "") -> T | None:
        text = self._read_stored(key_of(kind, name))
        return from_json(kind, json_without_addresses(text, self._club.address)) if text else None

    def _get(self, kind: type[T], name: object = "") -> T:
        document = self._find(kind, name)
        if document is None:
            raise KeyError(key_of(kind, name))
        return document

    def cleaned(self, answer: T) -> T:
        return from_json(type(answer), json_without_addresses(to_json(answer), self._club.address))

    # The club

    @cached_property
    def club(self) -> PublicClub:
        club = self._get(Club)
        return PublicClub(
            name=club.name,
            address=club.address,
            timezone=club.timezone,
            founded=club.founded,
            version=club.version,
            deputy=club.deputy,
            week_ends=club.timers.get("week"),
            pending=tuple(club.pending),
            emergencies=tuple(club.emergencies),
            ballots=club.ballots,
            voting=club.voting,
            points=club.points,
            games=tuple(club.games),
        )

    def players(self, officers: Officers) -> list[PublicPlayer]:
        roll, players = self._context.roll, []
        for name in roll.names:
            kept = roll.state.get("players", {}).get(name, {})
            fields = {field: kept[field] for field in officers.fields if field in kept}
            players.append(
                self.cleaned(PublicPlayer(name, club_rules.state_of(roll, name), fields))
            )
        return players

    def public_fields(self, version: int) -> tuple[str, ...]:
        """What each player has that everyone may see, apart from eir state. None if rules fault."""
        if version not in self._fields:
            context = self._context
            try:
                declared = context.editions.edition(context.documents, version).program(CLUB).fields
            except Fault:
                declared = {}
            self._fields[version] = tuple(
                path.removeprefix(_OF_A_PLAYER)
                for path, seen_by in declared.items()
                if seen_by == "all"
                and path.startswith(_OF_A_PLAYER)
                and path != f"{_OF_A_PLAYER}state"
            )
        return self._fields[version]

    def officers(self) -> Officers:
        try:
            views = club_rules.ask(self._context, lambda rules: rules.program.view(rules.situation))
            speaker = club_rules.speaker(self._context)
            offices, own = reports.offices(self._context), self._own_holdings()
            lasts = club_rules.ask(self._context, club_rules.ClubRules.proposal_lasts)
        except Fault:
            return Officers()
        fields = self.public_fields(self._club.version)
        return self.cleaned(Officers(speaker, views.public, fields, offices, own, not lasts))

    def _own_holdings(self) -> dict[str, Any]:
        state = self._context.roll.state
        return {
            it.name: state[it.field]
            for it in holdings(self._context)
            if it.is_the_clubs and it.seen_by == "all" and not it.is_office and it.field in state
        }

    def kinds(self) -> list[KindOfGame]:
        """Those that can be played, each as its first rule introduces it."""
        rulebook = self.rulebook(self._club.version)
        kinds, found = Kinds(rulebook), []
        for name in kinds.playable:
            first = kinds.scope(name).layers[-1][0]
            around = [each.title for each in rulebook.sections if each.holds(first.number)]
            opening = next((part for part in first.body if isinstance(part, str)), "")
            found.append(KindOfGame(name, first.id, around[-1] if around else name, opening))
        return found

    def ballot(self, number: int) -> Ballot:
        return self._get(Ballot, number)

    def point(self, number: int) -> Point:
        return self._get(Point, number)

    @property
    def last_posting(self) -> int:
        return (self._find(Ledger) or Ledger()).postings

    def postings(self, numbers: Iterable[int]) -> Iterator[Posting]:
        """Each with what was public when it moved. One that had nothing so is left out."""
        for posting in (self._get(Posting, number) for number in numbers):
            if public := [it for it in posting.movements if it.is_seen_by(None)]:
                public.sort(key=lambda it: not it.is_a_loss)
                yield replace(posting, movements=tuple(public))

    # The rules

    def version(self, number: int) -> Version:
        return self._version(number)

    def version_at(self, moment: datetime) -> int:
        numbers = range(1, self._club.version + 1)
        return bisect_right(numbers, moment, key=lambda number: self.version(number).at) or 1

    def rulebook(self, number: int) -> Rulebook:
        version = self.version(number)
        rules = tuple(map(self._rule, version.rules.values()))
        return Rulebook(rules, version.sections, version.adopted, version.kit, version.next_id)

    def rule(self, number: str, version: int) -> Rule | None:
        name = self.version(version).rules.get(number)
        return self._rule(name) if name else None

    def revision(self, identity: int, version: int) -> Rule | None:
        rules = map(self._rule, self.version(version).rules.values())
        return next((rule for rule in rules if rule.id == identity), None)

    def marked(self, rule: Rule) -> Rule:
        """A rule of the current version, with what the Speaker has since said of it."""
        mark = self._club.marks.get(str(rule.id))
        if mark == "confirmed":
            return replace(rule, drifted=False, suspended=False)
        return replace(rule, suspended=True) if mark == "suspended" else rule

    def history(self, identity: int) -> History:
        return self._find(History, identity) or History()

    # Proposals

    def proposal(self, number: int) -> PublicProposal:
        return self._public_proposal(self._get(Proposal, number))

    def proposals(self) -> Iterator[PublicProposal]:
        """Newest first."""
        for number in count(self._club.next_proposal - 1, -1):
            if (proposal := self._find(Proposal, number)) is None:
                return
            yield self._public_proposal(proposal)

    def _public_proposal(self, it: Proposal) -> PublicProposal:
        counted = it.status in _COUNTED
        if it.status in ("pending", "open"):
            version = self._club.version
        else:
            version = it.version or self.version_at(it.made)
        return PublicProposal(
            number=it.number,
            title=it.title,
            tags=it.tags,
            made=it.made,
            text=it.text,
            draft=it.draft,
            changes=it.changes,
            exact=it.exact,
            status=it.status,
            version=version,
            closes=it.timers.get("close"),
            is_ordinary=it.is_ordinary,
            deeds=it.deeds,
            author=it.author if counted else None,
            votes=it.votes if counted else {},
            reason=it.reason,
            sentences=it.sentences,
            secrets_read=it.secrets_read,
            count=it.count if counted else None,
        )

    def comments(self, number: int) -> list[Comment]:
        return (self._find(Discussion, number) or Discussion()).comments

    @cached_property
    def enactments(self) -> dict[int, int]:
        """The version that each adopted proposal made."""
        numbers = (self._find(Enacted) or Enacted()).proposals
        return {number: version for version, number in enumerate(numbers, 2)}

    def applied(self, proposal: PublicProposal) -> Applied:
        """The rules as it would leave them, if the proposals that it depends on were adopted."""
        conditions = [each for change in proposal.changes for each in change.conditions]
        adopted = {each.proposal for each in conditions if each.adopted}
        adopted |= {number for number, made in self.enactments.items() if made <= proposal.version}
        circumstances = self._context.editions.circumstances(frozenset(adopted))
        return apply(proposal.changes, self.rulebook(proposal.version), circumstances)

    # Games

    def game(self, name: str) -> PublicGame:
        game = self._get(Game, name)
        position = game.position
        is_final = position.status == "over" and not game.timers
        return PublicGame(
            name=game.name,
            kind=game.kind,
            maker=game.maker,
            players=tuple(position.players),
            status=position.status,
            turn=position.turn,
            waiting=position.waiting,
            winner=position.winner,
            stopped=game.stopped is not None,
            deadline=game.timers.get("turn"),
            seed=play.seed_of(self._context, game) if is_final else None,
        )

    def digests(self, game: PublicGame, turn: int) -> list[PublicDigest]:
        """Those sent while the game stood at that turn, oldest first."""
        sent = self._sent(game.name, turn)
        earlier = (self._sent(game.name, each) for each in range(turn - 1, -1, -1))
        before = next(filter(None, earlier), []) if sent else []
        return [_public_digest(sent, index, before) for index in range(len(sent))]

    def chart(self, kind: str, version: int) -> Chart:
        """Empty if the rules draw no map, or fail to: that must not hold the archive up."""
        context = self._context
        try:
            program = context.editions.edition(context.documents, version).program(kind)
            return self.cleaned(program.chart())
        except Fault:
            return Chart()


def _public_digest(sent: list[Digest], index: int, before: list[Digest]) -> PublicDigest:
    """One of a turn's digests, given those of the turn before."""
    digest, last = sent[index], sent[index - 1] if index else None
    position, picture = digest.position, digest.picture or Picture()
    played, caption = before[0].position.turn if before else None, picture.caption
    # The first tells of the turn before. So does a later one, if a rollback had that played again.
    if last and not any(last.at < each.at <= digest.at for each in before):
        played = position.turn
        if last.picture and last.picture.caption == caption:
            caption = ""
    return PublicDigest(
        at=digest.at,
        version=digest.version,
        turn=position.turn,
        played=played,
        caption=caption,
        players=tuple(position.players),
        over=position.status == "over",
        winner=position.winner,
        waiting=position.waiting,
        deadline=digest.deadline,
        news=digest.news,
        panels=digest.panels,
        picture=picture,
        serial=index + 1,
        superseded=index + 1 < len(sent),
    )
