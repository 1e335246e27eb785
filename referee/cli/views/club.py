"""The club and its players."""

from referee.cli.views import Looking, Shown, table
from referee.club.club_rules import public_fields
from referee.club.holdings.reports import offices
from referee.rulebook import settings


def club(looking: Looking) -> Shown:
    context, club = looking.context, looking.context.club
    data = {
        "name": club.name,
        "address": club.address,
        "speaker": settings(context.edition.rulebook).get("Speaker"),
        "rulebook": club.version,
        "timezone": club.timezone,
        "time": context.now.isoformat(),
        "week_ends": club.timers["week"].isoformat() if "week" in club.timers else None,
        "players": context.roll.names,
        "offices": offices(context),
        "applicants": club.applicants,
        "games": club.games,
        "pending": club.pending,
        "ballot": club.ballots if club.voting else None,
    }
    rows = [
        (
            name.replace("_", " ").capitalize(),
            _listed(v),
        )
        for name, v in data.items()
    ]
    return Shown(data, lambda: table("Club", (), [row for row in rows if row[1]]))


def players(looking: Looking) -> Shown:
    fields = public_fields(looking.context)
    data = [
        {"name": name} | {field: kept[name] for field, kept in fields.items()}
        for name in looking.context.roll.names
    ]
    columns = [each.replace("_", " ").capitalize() for each in ("name", *fields)]
    return Shown(data, lambda: table("Players", columns, [[*it.values()] for it in data]))


def _listed(held: object) -> object:
    if isinstance(held, dict):
        held = [f"{name}: {each or 'vacant'}" for name, each in held.items()]
    return ", ".join(map(str, held)) if isinstance(held, list) else held
