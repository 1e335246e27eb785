"""Stores a small club in this release's format, for every later release to open.

python -m tests.store.keep_club NAME
"""

import json
import sys
import tempfile
from pathlib import Path

from referee.club.editions import Editions
from referee.service.editions import open_editions
from referee.store.database import Store, copy_database
from referee.store.file import FILE
from tests.service.clubhouse import Clubhouse, found, mail

CLUBS = Path(__file__).with_name("clubs")


RULES = """Proposal - Picnics and Money

Set Proposals a week to 5.

Rule 1.20 - Picnics

A Player may perform the post-move Action [Picnicking], once a Game, and gains 1 Gold Token.

Rule 301 - Coins

Each Player has a number of Coins, initially 10. A Player may give any number of eir Coins to
another Player. The Treasurer is an appointed office. At the end of each week, the Treasurer gains
2 Coins.
"""


def make_law(club: Clubhouse) -> None:
    """Rules in English for the game and for the club, an office that is held, and a gift."""
    for number, text in enumerate([RULES, "Proposal - Jobs\n\nMake Bob the Treasurer."], 1):
        club.must("Alice", text)
        club.end_week()
        for name in ("Sam", "Alice", "Bob"):
            club.must(name, f"vote {number} for")
        club.end_week()
    club.must("Alice", "give Bob 3 Coins")


def deal_cards(club: Clubhouse) -> None:
    """Mumon with house rules and an order, Mao with secret ones, and Euro-Jongg with robots."""
    for name, kind in (("snug", "mumon"), ("hush", "mao with a rule each"), ("wall", "jongg")):
        club.must("Alice", f"new game {name} as {kind}")
        club.must("Bob", f"enter {name}")
        club.must("Alice", f"game {name}\nadd 2 robots\n" * (name == "wall") + f"start {name}")
    for name, words in (("snug", "Woof"), ("hush", "Zanzibar")):
        club.must("Alice", f'game {name}\nnew rule: When you play a 9, you must say "{words}"')
        club.must("Bob", f"game {name}\nnew rule: Reverse on 4")
        cards = {"pile": ["KH"], "players.Alice.hand": ["6H", "9C", "5C", "8C"]}
        cards |= {"players.Bob.hand": ["9H", "3S", "5S"], "to_move": "Alice"}
        lines = (
            f"adjust {path} = {json.dumps(it)} because of a misdeal" for path, it in cards.items()
        )
        club.must("Sam", "\n".join([f"game {name}", *lines]))
    club.must("Bob", 'game snug\nnext: play 9H saying "Woof"')


def keep_club(target: Path, editions: Editions) -> None:
    """It has enacted proposals, held mail and games in play. One's next turn is in next.eml."""
    target.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as scratch:
        found(Path(scratch), editions, "mornington", "mumon", "mao", "jongg")
        with Store(Path(scratch)) as store:
            club = Clubhouse(store, editions)
            make_law(club)
            club.says("Zed", "join Zed", proven=False)
            club.start_game()
            for _ in range(3):
                club.must(*club.next_turn())
            name, turn = club.next_turn()
            (target / "next.eml").write_bytes(mail(name, f"game first\n{turn}"))
            deal_cards(club)
            store.compact()
            copy_database(store.path, target / FILE)


if __name__ == "__main__":
    if len(sys.argv) != 2 or (CLUBS / sys.argv[1]).exists():
        sys.exit("Give a name that no kept club has, such as the release's number.")
    with open_editions() as opened:
        keep_club(CLUBS / sys.argv[1], opened)
