"""A game, now or at an earlier turn."""

from typing import Any

from referee.cli.views import Looking, Shown, number_in
from referee.club import enquiries
from referee.club.games.digests import current_digest
from referee.club.games.documents import Game
from referee.club.messages import part


def game(looking: Looking, name: str, turn: str | None = None) -> Shown:
    game = looking.context.game(name)
    data = _game(game)
    if looking.secrets or game.position.status == "forming":
        return Shown(data, lambda: part("json", data=data))
    if turn is None and game.position.status == "running":
        return Shown(data, lambda: current_digest(looking.context, game))
    wanted = turn and str(number_in(turn))
    return Shown(data, lambda: enquiries.kept_digest(looking.context, game, wanted, None))


def _game(game: Game) -> dict[str, Any]:
    position = game.position
    about = {"name": game.name, "kind": game.kind, "status": position.status, "turn": position.turn}
    unstarted: dict[str, Any] = {
        "to_move": None,
        "winner": position.winner,
        "players": {n: {} for n in position.players},
    }
    return about | unstarted | position.state
