"""Points of Order, Buzzes and the rulings on them."""

import re
from contextlib import suppress

from referee.club.club_rules import tell_rules
from referee.club.context import Context
from referee.club.documents import History
from referee.club.games.documents import Point
from referee.club.games.lobby import chosen_game, read_move
from referee.club.games.play import Breakdown
from referee.club.games.speaker import require_chair
from referee.club.messages import Answer, Refusal
from referee.mechanics.contract import player
from referee.rulebook import Rule

_CITATION = re.compile(r"\b(?:rules?\s+|R)(\d+(?:\.\d+)*)|\b(\d+(?:\.\d+)+)\b", re.IGNORECASE)


def point_of_order(context: Context, text: str) -> Answer:
    tell_rules(context, "point of order", player(context.sender))
    return context.announce("point_raised", point=raise_point(context, text))


def may_be_a_games(context: Context, line: str) -> bool:
    """A game with its own Point of Order does not take one that cites only rules outside it."""
    if not (cited := _cited(context, line)):
        return True
    with suppress(Breakdown):  # It is reported when the game is given the line.
        scopes = (context.edition.kinds.scope(game.kind) for game, _ in read_move(context, [line]))
        return any(rule in scope.rules for scope in scopes for rule in cited)
    return True


def buzz(context: Context, text: str) -> Answer:
    game, point = chosen_game(context), raise_point(context, text)
    point.game, point.turn, point.against = game.name, game.position.turn, game.position.last_mover
    return context.announce("buzzed", point=point)


def raise_point(context: Context, text: str) -> Point:
    context.club.points += 1
    point = Point(context.club.points, context.sender, context.now, text)
    file_under_rules(context, point, text)
    return context.documents.put(point, point.number)


def ruling(context: Context, number: str, text: str) -> Answer:
    point = context.documents.find(Point, int(number))
    require_chair(context, concerning=point.against if point else None)
    if point is None:
        raise Refusal("no_such_point", number=number)
    if point.is_case:
        raise Refusal("ruling_on_a_case", number=number)
    point.ruling, point.ruled_by = text, context.sender
    file_under_rules(context, point, text)
    return context.announce("ruled", point=point)


def file_under_rules(context: Context, point: Point, text: str) -> None:
    for rule in _cited(context, text):
        points = context.documents.ensure(History, rule.id).points
        if point.number not in points:
            points.append(point.number)


def _cited(context: Context, text: str) -> list[Rule]:
    numbers = (named or dotted for named, dotted in _CITATION.findall(text))
    return list(filter(None, map(context.edition.rulebook.rule, numbers)))
