"""Times the judge on a gift early and late in a club's life, and on a week's income for many.

Run it with `python benchmarks/holdings.py [--gifts 100000] [--players 500]`.
"""

import argparse
import time
from statistics import median

from referee.club.editions import Editions
from referee.club.founding import RulebookFile
from referee.club.rehearsal.scratch import ScratchClub
from referee.service.editions import open_editions

COINS = RulebookFile(
    "coins",
    "Rule 301 - Coins\n\nEach Player has a number of Coins, initially 10. A Player may give any "
    "number of eir Coins to another Player. At the end of each week, each Player gains 2 Coins.",
)
THERE_AND_BACK = (("Alice", "give Bob 1 Coin"), ("Bob", "give Alice 1 Coin"))


def gifts(club: ScratchClub, count: int) -> float:
    """The median time of one, in milliseconds."""
    times = []
    for n in range(count):
        club.outbox.clear()
        began = time.perf_counter()
        club.must(*THERE_AND_BACK[n % 2])
        times.append(time.perf_counter() - began)
    return 1000 * median(times)


def income(editions: Editions, players: int) -> float:
    """With the digest made for each player, and set as text for one."""
    names = [f"P{n:04}x{n * 7919 % 10007}" for n in range(1, players)]
    club = ScratchClub(editions, COINS, players=names)
    club.outbox.clear()
    began = time.perf_counter()
    club.end_week()
    assert "Coins +2, now 12" in club.told(names[0])[0]
    return time.perf_counter() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gifts", type=int, default=100_000)
    parser.add_argument("--players", type=int, default=500)
    asked = parser.parse_args()
    with open_editions() as editions:
        seconds = income(editions, asked.players)
        print(f"A week's income for {asked.players} players: {seconds:.2f} s")
        club = ScratchClub(editions, COINS, players=["Alice", "Bob"])
        print(f"A gift at first: {gifts(club, 200):.1f} ms")
        gifts(club, asked.gifts // 2 * 2)
        print(f"A gift after {asked.gifts} others: {gifts(club, 200):.1f} ms")


if __name__ == "__main__":
    main()
