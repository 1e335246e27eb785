"""Standing for an office, voting in its election, and standing down. The rules do the rest."""

from referee.club.club_rules import tell_rules
from referee.club.context import Context, nearest
from referee.club.holdings.words import holdings
from referee.club.messages import Answer, Chat, Refusal
from referee.mechanics.contract import player


def stand(context: Context, office: str) -> Answer:
    office = _office(context, office)
    tell_rules(context, "stand", player(context.sender), office)
    return context.answer("stood", office=office)


def elect(context: Context, name: str, office: str) -> Answer:
    office = _office(context, office)
    name = context.sender if name.lower() in ("me", "myself") else context.player(name).name
    tell_rules(context, "elect", player(context.sender), office, player(name))
    return context.answer("elected", name=name, office=office)


def elect_to_the_open_office(context: Context, name: str) -> Answer:
    offices = list(context.roll.state.get("candidates", ()))
    if len(offices) != 1:
        raise Refusal("which_election", name=name, offices=offices)
    return elect(context, name, offices[0])


def nominate(context: Context, name: str, office: str) -> Answer:
    office, name = _office(context, office), context.player(name).name
    if name != context.sender:
        raise Refusal("no_nominations", name=name, office=office)
    return stand(context, office)


def stand_down(context: Context, office: str) -> Answer:
    tell_rules(context, "stand down", player(context.sender), _office(context, office))
    return context.answer("stood_down")


def _office(context: Context, typed: str) -> str:
    """`I stand for fairness` is chat."""
    offices = [each.name for each in holdings(context) if each.is_office]
    if found := [each for each in offices if each.lower() == typed.lower()]:
        return found[0]
    near = nearest(typed, offices)
    raise Refusal("no_such_office", name=typed, near=near) if near or typed.istitle() else Chat
