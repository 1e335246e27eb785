"""Finds whether an order is meant of the club or of a game, and what it would do there."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from referee.club.context import Context
from referee.club.editions import Edition
from referee.club.games.documents import Game
from referee.mechanics.program import Program
from referee.mechanics.scope import CLUB, Scope
from referee.rulebook import Rule

MOST_ACTS = 50
_MOST_GAMES = 20
_ONESELF = re.compile(r"\b(?:myself|me)\b")
_VOTE = """
@declare.fact("<Player> votes {words} this Proposal")
def voted_{name}_this(player):
    return scratch("proposal", {{}}).get(player.name) in {votes}
"""
_OF_ITS_PROPOSAL = (
    _VOTE.format(words="FOR", name="for", votes=["FOR"])
    + _VOTE.format(words="AGAINST", name="against", votes=["AGAINST"])
    + _VOTE.format(words="on", name="on", votes=["FOR", "AGAINST", "PASS"])
    + """
@declare.attribute("author of this Proposal", "proposer of this Proposal", "proposer",
    of="Game", gives="Player")
def author_of_this(whole):
    return game.players.get(scratch("proposal", {}).get(""))
"""
)
"""The words of an act for its own proposal, whose votes and author `with_its_proposal` gives."""


@dataclass(frozen=True)
class ReadAct:
    """With no reading it is not understood, and `why` says why."""

    text: str
    reading: str = ""
    source: str = ""
    why: str = ""
    game: str = ""
    """Where it is carried out, if not in the club."""

    @property
    def kept_by(self) -> str:
        return "referee" if self.reading else "players"


def read_acts(context: Context, edition: Edition, texts: Sequence[str]) -> tuple[ReadAct, ...]:
    games = running_games(context, edition) if texts else []
    too_many = context.say("act_too_many", most=MOST_ACTS) if texts[MOST_ACTS:] else ""
    return (
        *(read_act(context, edition, text, games) for text in texts[:MOST_ACTS]),
        *(ReadAct(text, why=too_many) for text in texts[MOST_ACTS:]),
    )


def running_games(context: Context, edition: Edition) -> list[Game]:
    games = (context.documents.peek(Game, name) for name in context.club.games)
    playable = edition.kinds.playable
    return [it for it in games if it.position.status == "running" and it.kind in playable]


def read_act(
    context: Context,
    edition: Edition,
    text: str,
    games: Sequence[Game],
    is_act: bool = True,
) -> ReadAct:
    """It is the club's if the club's words can say it, and otherwise the one game's that can."""
    from referee.english.orders import read_order  # The grammar takes a while to load.

    told = _ONESELF.sub("the author of this Proposal" if is_act else context.sender, text)
    words = _OF_ITS_PROPOSAL if is_act and "propos" in told.lower() else ""
    own = read_order(told, edition.kinds.scope(CLUB).rules, context.roll.names, context.say, words)
    if own.source:
        return ReadAct(text, own.reading, own.source)
    said = text.lower()
    likeliest = sorted(
        games, key=lambda it: not any(name.lower() in said for name in it.position.players)
    )
    orders = {
        it.name: read_order(
            text, edition.kinds.scope(it.kind).rules, it.position.players, context.say
        )
        for it in likeliest[:_MOST_GAMES]
    }
    understood = [name for name, order in orders.items() if order.source]
    if understood[1:] or (understood and games[_MOST_GAMES:]):
        return ReadAct(
            text,
            why=context.say("act_which_game" if is_act else "order_which_game", games=understood),
        )
    for name in understood:
        return ReadAct(text, orders[name].reading, orders[name].source, game=name)
    return ReadAct(text, why=max([own, *orders.values()], key=lambda it: it.words_read).why)


def with_its_proposal(act: ReadAct, author: str, votes: Mapping[str, str]) -> ReadAct:
    if _OF_ITS_PROPOSAL not in act.source:
        return act
    known = {**votes, "": author}
    hook = f'@check("order", first=True)\ndef of_proposal():\n    scratch("proposal", {known!r})'
    return replace(act, source=f"{act.source}\n\n{hook}")


def laid_over(context: Context, edition: Edition, kind: str, source: str) -> Program:
    """A kind's rules with these mechanics over them, for one use."""
    layer = (Rule(edition.rulebook.next_id, "", context.say("the_order"), (), source),)
    scope = Scope((*edition.kinds.scope(kind).layers, layer))
    return Program(context.editions.sandbox, scope, edition.kit)
