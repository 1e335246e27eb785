"""Two games that differ only in what Alice may not see send her the same mail."""

import random
from datetime import timedelta

import pytest

OTHERS = ("Bob", "Cleo", "Dev")


def lay_out(club, chance, discards, coming, may_claim):
    """Shuffles all that Alice cannot see, but for what the others will discard and she will draw.

    Bob either can or cannot claim her discard, which decides whether the referee draws for him.
    """
    state = club.state()
    hidden = state["deck"] + [card for name in OTHERS for card in club.player(name)["hand"]]
    chance.shuffle(hidden)
    bonus = [card for card in hidden if "-" in card]
    cards = [card for card in hidden if "-" not in card]
    rank, suit = discards["Alice"][:-1], discards["Alice"][-1]
    useless = [card for card in cards if card[:-1] != rank and card[-1] != suit]
    hands = {"Bob": [discards["Alice"]] * 2 + useless[:10] if may_claim else useless[:12]}
    hands |= {"Cleo": cards[-12:], "Dev": cards[-24:-12]}
    given = {f"players.{name}.hand": [*hands[name], discards[name]] for name in OTHERS}
    wall = cards[: len(state["deck"]) - len(bonus) - 4]
    club.place(given | {"deck": wall[:20] + bonus + wall[20:] + [coming, *cards[-27:-24]]})


def pry(club, chance):
    card, other = (chance.choice("A23456789JQK") + chance.choice("CHSD") for _ in range(2))
    asked = ["moves", "status", "digest", "history wall", "try draw", "try out", "discard 0X"]
    asked += [f"try discard {card}", f"try claim {card} {other}", f"lay {card} {other}", "out"]
    club.mail("Alice", "\n".join(asked))


def play_a_lap(club, chance, discards):
    for name, card in discards.items():
        if len(club.player(name)["hand"]) == 13:
            club.must(name, "draw")
        if name == "Bob":
            pry(club, chance)
        club.must(name, f"discard {card}")
        if name in ("Alice", "Dev"):
            pry(club, chance)


def twins(dealt, kind, seed):
    chance = random.Random(seed)
    club = dealt(kind)
    discards = {"Alice": chance.choice([c for c in club.player("Alice")["hand"] if c[0].isdigit()])}
    # Of another suit and rank than Alice's discard, so that these give Bob no claim.
    suits = [suit for suit in "CHSD" if suit != discards["Alice"][-1]]
    discards |= {name: chance.choice("JQK") + chance.choice(suits) for name in OTHERS}
    coming = chance.choice("A23456789") + chance.choice("CHSD")
    pair = club.fork(), club.fork()
    for twin, may_claim in zip(pair, (True, False), strict=True):
        lay_out(twin, chance, discards, coming, may_claim)
    return pair, discards


@pytest.mark.parametrize("seed", range(6))
def test_a_lap_of_the_table_gives_nothing_away(dealt, seed):
    pair, discards = twins(dealt, ("jongg", "mini-jongg", "micro-jongg")[seed % 3], seed)
    for club in pair:
        play_a_lap(club, random.Random(seed), discards)
    assert pair[0].told("Alice") == pair[1].told("Alice")
    assert pair[0].told("Bob") != pair[1].told("Bob")


def test_a_bonus_card_drawn_for_bob_is_not_seen_until_he_moves(dealt):
    (asked, drawn_for), discards = twins(dealt, "jongg", 6)
    for club in (asked, drawn_for):
        club.adjust({"deck": [*club.state()["deck"][:-1], "oak-S"]})
        club.must("Alice", f"discard {discards['Alice']}")
        pry(club, random.Random(0))
    assert [club.player("Bob")["unshown"] for club in (asked, drawn_for)] == [[], ["oak-S"]]
    assert asked.told("Alice") == drawn_for.told("Alice")
    for club in (asked, drawn_for):
        club.wait(timedelta(hours=24))
        assert "Bob lays down oak-S." in club.told("Alice")[-1]
