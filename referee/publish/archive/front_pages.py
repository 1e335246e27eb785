"""The club as it stands: the front page, the feed, the calendar and the state as JSON."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from datetime import datetime
from html import unescape
from itertools import islice
from typing import Any
from zoneinfo import ZoneInfo

from referee.publish.archive import standings
from referee.publish.archive.colours import colours
from referee.publish.archive.game_pages import latest_digests, search_indexes
from referee.publish.archive.ledger_pages import ledger_index
from referee.publish.archive.map.atlas import Atlas, MarkedMap
from referee.publish.archive.printer import Page, Printer
from referee.publish.archive.progress import Bookmark
from referee.publish.archive.public import PublicDigest, PublicGame, PublicProposal
from referee.publish.archive.record import PublicRecord

_IN_THE_FEED = 50
_OF_EACH_SORT = 10
_MOST_OCTETS = 75


@dataclass(frozen=True)
class GameSummary:
    """A game as it stands."""

    game: PublicGame
    digest: PublicDigest | None
    scene: MarkedMap | None


@dataclass(frozen=True)
class Event:
    """Something for the feed. Its template decides the words."""

    at: datetime
    sort: str
    facts: dict[str, Any]


class FrontPages:
    def __init__(
        self, record: PublicRecord, printer: Printer, atlas: Atlas, bookmark: Bookmark
    ) -> None:
        self._record, self._printer = record, printer
        self._atlas, self._bookmark = atlas, bookmark

    def all(self, url: str) -> Iterator[Page]:
        record, printer, club = self._record, self._printer, self._record.club
        bookmark = self._bookmark
        players = standings.ranked(record.players(bookmark.officers))
        ballot = record.ballot(club.ballots) if club.voting else None
        facts: dict[str, Any] = {
            "officers": bookmark.officers,
            "players": players,
            "tables": [self._table(record.game(name)) for name in club.games],
            "ballot": ballot,
            "voting": self._proposals(ballot.proposals if ballot else ()),
            "emergencies": self._proposals(club.emergencies),
            "pending": self._proposals(club.pending),
        }
        events = sorted(self._events(), key=lambda event: event.at, reverse=True)
        zone = ZoneInfo(club.timezone)
        officers, titles = bookmark.officers, standings.title_of
        colour = colours(bookmark.members, [player.name for player in players])
        held = {field: titles(field) for field in officers.fields}
        yield ledger_index(
            record, printer, players=players, officers=officers, colours=colour, columns=held
        )
        yield printer.page(
            "index.html",
            "front.html",
            last_played=None if club.games else self._last_played(),
            kinds=bookmark.kinds,
            columns={field: titles(field) for field in standings.columns(officers)},
            colours=colour,
            plots=list(standings.plots(players, bookmark)),
            date_of=lambda seconds: f"{datetime.fromtimestamp(seconds, zone):%d %b %Y}",
            events=[event for event in events if event.sort != "turn"],
            **facts,
        )
        base = url.rstrip("/") + "/" if url else ""
        yield printer.page("feed.xml", "feed.xml", base=base, events=events[:_IN_THE_FEED])
        calendar = printer.text("deadlines.ics", "deadlines.ics", **facts)
        yield Page("deadlines.ics", b"".join(_folded(unescape(calendar))))
        yield self._state(**facts)
        indexes = [f"search/{name}.js" for name in ("rules", "proposals", "rulings")]
        for name, turn in sorted(self._bookmark.turns.items()):
            indexes += search_indexes(name, turn)
        yield printer.page("search.html", "search.html", indexes=indexes)

    def _proposals(self, numbers: Sequence[int]) -> list[PublicProposal]:
        return [self._record.proposal(number) for number in numbers]

    def _table(self, game: PublicGame) -> GameSummary:
        digest = next(iter(latest_digests(self._record, game, 1)), None)
        return GameSummary(game, digest, self._atlas.scene(game, digest) if digest else None)

    def _last_played(self) -> GameSummary | None:
        name = next(reversed(self._bookmark.turns), None)
        return self._table(self._record.game(name)) if name else None

    def _events(self) -> Iterator[Event]:
        """The latest few of each sort. Of two at one moment, the first given is the later."""
        record, club = self._record, self._record.club
        for ballot in map(record.ballot, _latest(club.ballots)):
            facts = {"ballot": ballot, "proposals": self._proposals(ballot.proposals)}
            if not (club.voting and ballot.number == club.ballots):
                yield Event(ballot.closes, "result", facts)
            yield Event(ballot.opened, "ballot", facts)
        for version in map(record.version, _latest(club.version)):
            maker = record.proposal(version.proposal) if version.proposal else None
            yield Event(version.at, "version", {"version": version.number, "proposal": maker})
        for proposal in islice(record.proposals(), _OF_EACH_SORT):
            yield Event(proposal.made, "proposal", {"proposal": proposal})
        for point in map(record.point, _latest(club.points)):
            yield Event(point.at, "point", {"point": point})
        for game in map(record.game, islice(reversed(self._bookmark.turns), _OF_EACH_SORT)):
            for digest in latest_digests(record, game, _OF_EACH_SORT):
                yield Event(
                    digest.at, "end" if digest.over else "turn", {"game": game, "digest": digest}
                )

    def _state(self, **facts: Any) -> Page:
        club, ballot = self._record.club, facts["ballot"]
        undecided = [*facts["voting"], *facts["emergencies"], *facts["pending"]]
        state = {
            "name": club.name,
            "address": club.address,
            "timezone": club.timezone,
            "rulebook": club.version,
            "week_ends": club.week_ends,
            "deputy": club.deputy,
            **asdict(facts["officers"]),
            "players": [
                {"name": it.name, "state": it.state, **it.fields} for it in facts["players"]
            ],
            "ballot": asdict(ballot) if ballot else None,
            "proposals": [
                {"number": it.number, "title": it.title, "status": it.status, "closes": it.closes}
                for it in undecided
            ],
            "games": [
                asdict(table.game) | {"digest": asdict(table.digest) if table.digest else None}
                for table in facts["tables"]
            ],
        }
        return Page("state.json", json.dumps(state, default=datetime.isoformat).encode())


def _latest(number: int) -> range:
    return range(number, max(0, number - _OF_EACH_SORT), -1)


def _folded(calendar: str) -> Iterator[bytes]:
    """RFC 5545's lines: at most 75 octets, never cut inside a character, and ending in CRLF."""
    piece = re.compile(rb".{1,%d}(?![\x80-\xbf])" % (_MOST_OCTETS - 1))
    for line in filter(None, calendar.encode(errors="replace").split(b"\n")):
        yield b"\r\n ".join(piece.findall(line)) + b"\r\n"
