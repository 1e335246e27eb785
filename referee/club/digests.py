"""Gathers a sitting's news into at most one mail for each player of each game."""

from collections.abc import Sequence
from datetime import timedelta

from referee.club import play
from referee.club.documents import Digest, Game, Player
from referee.club.messages import Part, Priority, part
from referee.club.sitting import Sitting
from referee.mechanics.contract import Notice, Views


def digest_part(
    sitting: Sitting,
    game: Game,
    digest: Digest,
    views: Views | None,
    reader: str | None,
    news: Sequence[str] = (),
) -> Part:
    position = digest.position
    is_final = position.status == "over" == game.position.status and not game.timers
    return part(
        "digest",
        name=game.name,
        kind=game.kind,
        turn=position.turn,
        over=position.status == "over",
        winner=position.winner,
        waiting=position.waiting,
        yours=reader in position.waiting and position == game.position,
        deadline=sitting.when(digest.deadline),
        version=digest.version,
        news=news,
        panels=views.panels(reader) if views else digest.panels,
        suggestions=views.suggestions.get(reader or "", ()) if views else (),
        seed=play.seed_of(sitting, game) if is_final else None,
    )


def _heard_by(name: str, notices: Sequence[Notice]) -> list[str]:
    return [each.text for each in notices if each.audience is None or name in each.audience]


def send_news(sitting: Sitting) -> tuple[list[Part], str]:
    """Mails the others. Gives what belongs in the sender's own reply, and that reply's thread."""
    own: list[Part] = []
    thread = ""
    for name in dict.fromkeys(each.game for each in sitting.news):
        game, thread = sitting.game(name), f"game/{name.lower()}"
        items = [each for each in sitting.news if each.game == name]
        notices = [notice for each in items for notice in each.notices]
        latest = next((each for each in reversed(items) if each.digest), None)
        for reader in game.position.players:
            texts, awaited = _heard_by(reader, notices), reader in game.position.waiting
            if latest and latest.digest:
                letter = digest_part(sitting, game, latest.digest, latest.views, reader, texts)
            elif texts:
                letter = part("notices", texts=texts)
            else:
                continue
            member = sitting.ledger.get(Player, reader)
            if reader == sitting.sender:
                own.append(letter)
            elif member.daily and not awaited and _can_wait(game, reader, notices):
                member.timers.setdefault("digest", sitting.now + timedelta(days=1))
            else:
                subject = sitting.say("game_subject", game=game, yours=awaited)
                priority = Priority.VERDICT if awaited else Priority.DIGEST
                sitting.send([reader], subject, letter, thread=thread, priority=priority)
    return own + _send_announcements(sitting), thread


def _can_wait(game: Game, reader: str, notices: Sequence[Notice]) -> bool:
    personal = any(each.audience == (reader,) for each in notices)
    return game.position.status == "running" and not personal


def _send_announcements(sitting: Sitting) -> list[Part]:
    own = []
    for name in sitting.roll.names if sitting.announcements else ():
        if texts := _heard_by(name, sitting.announcements):
            letter = part("notices", texts=texts)
            if name == sitting.sender:
                own.append(letter)
            else:
                subject = sitting.say("notices_subject", texts=texts)
                sitting.send([name], subject, letter, thread="notices", priority=Priority.DIGEST)
    return own
