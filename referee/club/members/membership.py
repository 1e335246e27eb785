"""Joining the club, being admitted, going away and leaving."""

import re
from datetime import UTC, date, datetime, time, timedelta
from typing import Final

from referee.club.club_rules import ClubRules, ask, inform_rules, presiding, speaker, tell_rules
from referee.club.context import Context, nearest
from referee.club.games import absence, lobby
from referee.club.games.documents import Game
from referee.club.games.lengths import minutes_in
from referee.club.members import names
from referee.club.members.documents import Address, Claim, Player
from referee.club.messages import Answer, Dispatch, Priority, Refusal, part
from referee.club.working_copy import WorkingCopy
from referee.mechanics.contract import player

ADDRESS = r"[^\s@<>,;:()\"]+@[^\s@<>,;:()\"]+"
FORUM_DOMAIN = "forum.invalid"
"""A forum account is known by an address there."""
# Each claim sends a mail to someone who may not want it.
_MOST_CLAIMS, _CLAIM_LASTS = 5, timedelta(days=7)
_DIGESTS: Final = ("my turn", "every turn", "daily")
_DATES = ("%Y-%m-%d", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y")


def owner_of(documents: WorkingCopy, address: str) -> Player | None:
    known = documents.peek(Address, address) if documents.has(Address, address) else None
    found = documents.find(Player, known.player) if known else None
    return found if found and address in found.addresses else None


def apply_to_join(context: Context, name: str, address: str) -> Player:
    names.require_plain(name)
    known, holder = owner_of(context.documents, address), context.documents.find(Player, name)
    if known and known.standing == "player":
        raise Refusal("already_player", name=known.name)
    if holder and holder is not known and holder.addresses:
        raise Refusal("name_taken", name=holder.name)
    others = [*context.roll.names, *context.club.applicants]
    twin = names.mistaken_for(name, (each for each in others if not known or each != known.name))
    if twin:
        raise Refusal("name_alike", name=name, other=twin)
    if known and known.name in context.club.applicants:
        context.club.applicants.remove(known.name)
        known.addresses = []
    name = holder.name if holder and holder.standing == "left" else name
    context.club.applicants.append(name)
    context.documents.put(Address(name), address)
    return context.documents.put(Player(name, [address]), name)


def join(context: Context, name: str) -> Answer:
    is_player = context.sender and context.me.standing == "player"
    if is_player and (game := context.documents.find(Game, name)):
        raise Refusal("join_is_enter", game=game.name)
    applicant = apply_to_join(context, name, context.address)
    for each in presiding(context):
        context.alert(each, "application", name=applicant.name, address=context.address)
    return context.answer("applied", name=applicant.name)


def enrol(context: Context, applicant: Player) -> None:
    context.club.applicants.remove(applicant.name)
    applicant.standing = "player"
    context.roll.names.append(applicant.name)
    tell_rules(context, "join", player(applicant.name))


def welcome(context: Context, newcomers: list[str]) -> None:
    club = context.club
    facts = {
        "club": club,
        "speaker": speaker(context),
        "kinds": context.edition.kinds.playable,
        "forming": lobby.forming(context),
        "is_weekly": not ask(context, ClubRules.proposal_lasts),
        "week_ends": context.when(club.timers.get("week")),
    }
    for name in newcomers:
        letter = part("welcome", name=name, **facts)
        subject = context.say("welcome_subject", name=name)
        context.send([name], subject, letter, priority=Priority.VERDICT)


def admit(context: Context, name: str) -> Answer:
    applicant, waiting = context.documents.find(Player, name), context.club.applicants
    if applicant is None or applicant.name not in waiting:
        raise Refusal("no_such_applicant", name=name, near=nearest(name, waiting))
    answer = context.announce("admitted", name=applicant.name, by=context.sender)
    enrol(context, applicant)
    welcome(context, [applicant.name])
    return answer


def read_date(context: Context, text: str) -> date:
    """A date such as `2027-01-31` or `31 January`. Without a year it is the nearest."""
    today = context.now.astimezone(context.zone).date()
    words = re.sub(r"(?<=\d)(st|nd|rd|th)\b|,|\bof\b", "", text, flags=re.IGNORECASE).split()
    found = []
    for year in ([], *([str(today.year + step)] for step in (-1, 0, 1))):
        for form in _DATES:
            try:
                found.append(datetime.strptime(" ".join(words + year), form).date())  # noqa: DTZ007
            except ValueError:
                continue
    found = [each for each in found if 1900 < each.year < 9000]
    if not found:
        raise Refusal("bad_date", text=text, today=today)
    return min(found, key=lambda each: abs(each - today))


def _coming_day(context: Context, text: str) -> date:
    today, word = context.now.astimezone(context.zone).date(), text.lower().removeprefix("next ")
    for ahead in range(1, 8):
        day = today + timedelta(days=ahead)
        if word in (f"{day:%A}".lower(), f"{day:%a}".lower(), "tomorrow"):
            return day
    return read_date(context, text)


def away(context: Context, until: str | None) -> Answer:
    if not until:
        return _away(context, None)
    due = datetime.combine(_coming_day(context, until), time(), context.zone).astimezone(UTC)
    if due <= context.now:
        raise Refusal("date_past", text=until)
    return _away(context, due)


def away_for(context: Context, length: str) -> Answer:
    return _away(context, context.now + timedelta(minutes=minutes_in(length) or 1))


def _away(context: Context, due: datetime | None) -> Answer:
    context.me.timers.pop("back", None)
    if due:
        context.me.timers["back"] = due
    tell_rules(context, "away", player(context.sender))
    context.me.away, context.me.idle = True, False
    absence.goes_away(context)
    has_games = bool(lobby.own_games(context, context.me))
    return context.answer("away", until=context.when(due), has_games=has_games)


def back(context: Context) -> Answer:
    me = context.me if context.sender else None
    if me is None or (me.standing != "player" and "gone" not in me.timers):
        raise Refusal("not_a_player", applicant=me and me.standing == "applicant")
    me.timers.pop("back", None)
    me.idle, me.mail = False, "my turn" if me.mail == "none" else me.mail
    if me.timers.pop("gone", None):
        me.standing = "player"
        context.roll.names.append(me.name)
        context.announce("returned", name=me.name)
        for name in list(me.games):
            resignation = context.game(name).resignation
            if resignation and resignation.after == context.game(name).position.state:
                lobby.enter(context, name)
    tell_rules(context, "back", player(me.name))
    absence.comes_back(context, me)
    return context.answer("back")


def leave(context: Context) -> Answer:
    name = context.sender
    if name == speaker(context):
        raise Refusal("speaker_cannot_leave")
    context.game_named = ""
    for game in lobby.candidates(context):
        lobby.resign(context, game.name)
    tell_rules(context, "leave", player(name))
    context.roll.names.remove(name)
    context.me.standing, context.me.timers = "left", {"gone": context.now + lobby.UNDO}
    if context.club.deputy == name:
        context.club.deputy = None
    context.announce("has_left", name=name)
    return context.answer("left")


def also(context: Context, address: str) -> Answer:
    address = address.lower()
    if owner_of(context.documents, address) or address == context.club.address:
        raise Refusal("address_taken", address=address)
    if address.endswith(f"@{FORUM_DOMAIN}"):
        raise Refusal("also_on_forum", name=context.sender)
    if claimant_of(context.documents, address, context.now) not in (None, context.sender):
        raise Refusal("address_taken", address=address)
    me, lapses = context.me, context.now + _CLAIM_LASTS
    me.claims = [each for each in me.claims if each > context.now]
    if len(me.claims) >= _MOST_CLAIMS:
        raise Refusal("too_many_claims", most=_MOST_CLAIMS)
    me.claims.append(lapses)
    context.documents.put(Claim(me.name, lapses), address)
    request = part("confirm_address", club=context.club.name, name=me.name)
    subject = context.say("also_subject")
    context.dispatches.append(Dispatch(address, subject, (request,), claim_thread(me.name)))
    return context.answer("also", address=address)


def claim_thread(name: str) -> str:
    """By this a `yes` to the claim is told from a `yes` to anything else."""
    return f"claim/{name.lower()}"


def claimant_of(documents: WorkingCopy, address: str, now: datetime) -> str | None:
    """The player who has sent `also` for an address that is still nobody's."""
    claim = documents.find(Claim, address)
    return (
        claim.player if claim and now < claim.lapses and not owner_of(documents, address) else None
    )


def add_address(context: Context, name: str, address: str) -> None:
    context.documents.get(Player, name).addresses.append(address)
    context.documents.put(Address(name), address)


def digest_choice(context: Context, choice: str) -> Answer:
    context.me.mail = next(each for each in _DIGESTS if each == choice.lower())
    if context.me.mail == "my turn":
        return context.answer("digest_on_my_turn")
    return context.answer("digest_choice", daily=context.me.mail == "daily")


def unsubscribe(context: Context) -> Answer:
    """Someone who gets no ballot must not be waited for, so e is away too."""
    away(context, None)
    context.me.mail = "none"
    return context.answer("unsubscribed")


def time_passes(context: Context, member: Player, timer: str) -> None:
    if timer == "back":
        inform_rules(context, "back", player(member.name))
        absence.comes_back(context, member)
        context.alert(member.name, "welcome_back")
