"""Each line of the score, on a hand worked out from its wording.

Unless a case says otherwise it is Cleo who goes out, in the spades seat. She is not the dealer,
has had a turn already, and holds no bonus cards.
"""

import re

import pytest

FILLER = ["2D"] * 40
# An open Run that earns nothing and spoils any multiplier for suit, colour or rank.
SPOILER = "AD 2D 3D"


def sets(text):
    return [each.split() for each in text.split(",") if each.strip()]


def seat(club, hand, name="Cleo", opened="", closed="", bonus="", turns=1, **table):
    mine = {
        "hand": hand.split(),
        "open_sets": sets(opened),
        "closed_sets": sets(closed),
        "bonus": bonus.split(),
        "unshown": [],
        "turns_taken": turns,
    }
    club.place({"to_move": name} | {f"players.{name}.{k}": v for k, v in mine.items()} | table)


def out(club, moves="", name="Cleo"):
    """The total in the verdict, which must be what she gained, and the multipliers listed."""
    reason = club.must(name, f"{moves}\nout")[-1].reason
    total = int(re.search(r"Total: (\d+)", reason)[1])
    assert club.player(name)["score"] == total
    return total, set(re.findall(r"x\d+  (.+)", reason))


def test_the_worked_score_played_from_the_first_claim(dealt):
    for low, score in (("4H", (40 + 20 + 10) * 2), ("AH", 1000)):
        club = dealt()
        hand = f"5S 5S 5S KH KD 2H 3H {low} 3C 3C 6D 7D 9C"
        seat(club, hand, turns=0, pile=["KS"], deck=FILLER)
        club.must("Cleo", "claim KH KD\ndiscard 9C")
        club.adjust({"to_move": "Cleo", "pile": ["8D"]})
        assert out(club, "claim 6D 7D")[0] == score


def test_the_verdict_is_itemised(dealt):
    club = dealt()
    seat(club, "5S 5S 5S 2H 3H 4H 3C 3C", opened="KD KH KS, 6D 7D 8D", bonus="oak-S")
    lines = [" ".join(line.split()) for line in club.must("Cleo", "out")[0].reason.split("\n")]
    assert lines == [
        "You go out:",
        "20 open Book KD KH KS, court cards",
        "0 open Run 6D 7D 8D",
        "0 closed Run 2H 3H 4H",
        "40 closed Book 5S 5S 5S, seat suit",
        "0 closed Pair 3C 3C",
        "10 going out",
        "= 70 base score",
        "x2 no Aces or 9s",
        "50 oak-S, seat suit",
        "Total: 190",
    ]


@pytest.mark.parametrize(
    ("hand", "opened", "closed", "points"),
    [
        ("4C 5C 6C 8H 8H", "", "", 0),
        ("4C 5C 6C QH QS", "", "", 5),
        ("WC BC JC 8H 8H", "", "", 5),
        ("8H 8H", "WC BC JC", "", 5),
        ("WS BS JS 8H 8H", "", "", 5),  # the seat suit does nothing for a Run
        ("8H 8H", "4C 4C 4C", "", 10),
        ("4C 4C 4C 8H 8H", "", "", 20),
        ("8H 8H", "4C 4C 4C 4C", "", 20),
        ("8H 8H", "", "4C 4C 4C 4C", 50),
        ("8H 8H", "FC FH FS", "", 10 * 2),
        ("FC FH FS 8H 8H", "", "", 20 * 2),
        ("8H 8H", "FC FD FH FS", "", 20 * 2),
        ("8H 8H", "", "FC FD FH FS", 50 * 2),
        ("8H 8H", "4S 4S 4S", "", 10 * 2),
        ("4S 4S 4S 8H 8H", "", "", 20 * 2),
        ("8H 8H", "4S 4S 4S 4S", "", 20 * 2),
        ("8H 8H", "", "4S 4S 4S 4S", 50 * 2),
    ],
)
def test_base_score(dealt, hand, opened, closed, points):
    """The rest is two number Runs and an open Book (10). Dealing doubles it, so it is not flat."""
    club = dealt()
    opened = f"{SPOILER}, 7C 8C 9C, 6H 6H 6H, {opened}"
    seat(club, hand, opened=opened, closed=closed, dealer="Cleo")
    assert out(club) == ((points + 10 + 10) * 2, {"out as dealer"})


@pytest.mark.parametrize(
    ("opened", "hand", "total", "earned"),
    [
        (SPOILER, "2C 3C 4C 5H 6H 7H 6S 7S 8S 9H 9H", 10 * 2, "all Runs"),
        ("AC AC AC", "9C 9C 9C AH AH AH 9D 9D 9D 9S 9S", 80 * 2, "all Aces and 9s"),
        ("2C 2C 2C", "3H 4H 5H 6S 7S 8S 4D 5D 6D KH KS", 25 * 2, "no Aces or 9s"),
        # 20 + 40 + 5 + 5 + 5 + 10
        ("KC KD KH", "QC QD QS FH NH WH WS BS JS FC FD", 85 * 2, "all court cards"),
        (SPOILER, "5H 5H 5H 6D 7D 8D 2H 3H 4H 9H 9H", 30 * 2, "one colour"),
        ("AC 2C 3C", "5C 5C 5C 6S 7S 8S 2S 3S 4S 9C 9C", 30 * 2, "one colour"),
        (SPOILER, "5D 5D 5D 7D 7D 7D 2D 3D 4D 9D 9D", 50 * 5, "one suit"),
        # 10 + 20 + 20 + 40 + 10
        ("4C 4C 4C", "4H 4H 4H 4D 4D 4D 4S 4S 4S 9H 9H", 100 * 5, "Books in every suit"),
        (SPOILER, "4D 5D 6D 7D 8D 9D 2C 2C 2C 5S 5S", 30 * 5, "three consecutive Runs"),
        ("4D 5D 6D", "7D 8D 9D FD ND WD 2C 2C 2C 5S 5S", 35 * 5, "three consecutive Runs"),
        (
            SPOILER,
            "4D 5D 6D 7D 8D 9D FD ND WD 5S 5S",
            15 * 2 * 10,
            "all Runs, four consecutive Runs",
        ),
        ("", "AD 2D 3D 2C 2C 2C 5H 6H 7H 6S 7S 8S 9H 9H", 30 * 10, "hidden hand"),
        # Flat: no multiplier at all, since Runs that overlap or change suit are not consecutive.
        (SPOILER, "2D 3D 4D 3D 4D 5D 2C 2C 2C 5S 5S", 1000, ""),
        (SPOILER, "4H 5H 6H 7D 8D 9D 2C 2C 2C 5S 5S", 1000, ""),
        ("4C 4C 4C", "4H 4H 4H 4D 4D 4D 5S 5S 5S 9H 9H", 1000, ""),
        # Flat: seven Pairs, and 14 in sequence.
        ("", "AC AC 3C 3C 5H 5H 7H 7H 2S 2S 9D 9D KH KS", 1000, ""),
        ("", "AC AC AC AC 5H 5H 7H 7H 2S 2S 9D 9D KH KS", 1000, ""),
        ("", "AH 2H 3H 4H 5H 6H 7H 8H 9H FH NH WH BH JH", 1000, ""),
        ("3H 4H 5H", "6H 7H 8H 9H FH NH WH BH JH QH KH", 1000, ""),
        # As Books these are (3 * 20 + 10) * 2, and as Runs only 10 * 2 * 2.
        ("6H 7H 8H", "2C 2C 2C 3C 3C 3C 4C 4C 4C 5D 5D", 70 * 2, "no Aces or 9s"),
        # As Runs these are 10 * 2, but as Books they earn no multiplier, which is worth more.
        (SPOILER, "2C 2C 2C 3C 3C 3C 4C 4C 4C 5D 5D", 1000, ""),
    ],
)
def test_what_the_cards_earn(dealt, opened, hand, total, earned):
    club = dealt()
    seat(club, hand, opened=opened)
    assert out(club) == (total, set(filter(None, earned.split(", "))))


def test_a_closed_tome_leaves_a_hand_hidden_and_counts_as_a_book(dealt):
    club = dealt()
    seat(club, "4H 4H 4H 4D 4D 4D 4S 4S 4S 9H 9H", closed="4C 4C 4C 4C")
    assert out(club) == ((50 + 20 + 20 + 40 + 10) * 5 * 10, {"Books in every suit", "hidden hand"})


def test_seven_pairs_are_scored_as_runs_when_that_is_worth_more(dealt):
    club = dealt()
    seat(club, "2C 2C 3C 3C 4C 4C 5C 5C 6C 6C 7C 7C 8C 8C")
    assert out(club)[0] == 10 * 2 * 2 * 5 * 10  # Runs, no Aces or 9s, one suit, hidden


WAITING = "2C 2C 2C 5H 6H 7H 6S 7S 9H 9H"  # a closed Book (20) and going out (10)


@pytest.mark.parametrize(
    ("hand", "moves", "given", "total", "earned"),
    [
        (WAITING, "claim 6S 7S", {}, 1000, ""),
        (WAITING, "claim 6S 7S", {"dealer": "Cleo"}, 30 * 2, "out as dealer"),
        (WAITING, "claim 6S 7S", {"turns": 0}, 30 * 10, "out on the first turn"),
        (WAITING, "draw", {"deck": [*FILLER, "8S"]}, 30 * 5, "out from the wall"),
        (WAITING, "draw", {"deck": [*FILLER[:16], "8S"]}, 30 * 5, "out from the wall"),
        (WAITING, "draw", {"deck": [*FILLER[:15], "8S"]}, 30 * 10, "out on the last card"),
        (WAITING, "draw", {"deck": ["8S", *FILLER, "oak-C"]}, 30 * 10 + 5, "out from the back"),
        (
            WAITING,
            "draw\nlay 2C 2C 2C 2C",
            {"deck": ["8S", *FILLER, "2C"]},
            (50 + 10) * 10,
            "out from the back",
        ),
        (
            "2C 2C 2C 5H 6H 7H 6S 7S 8S 9H",
            "draw",
            {"deck": [*FILLER, "9H"]},
            30 * 5 * 5,
            "out from the wall, out by making the Pair",
        ),
    ],
)
def test_what_the_finish_earns(dealt, hand, moves, given, total, earned):
    club = dealt()
    seat(club, hand, opened=SPOILER, pile=["8S"], **given)
    assert out(club, moves) == (total, set(filter(None, earned.split(", "))))


@pytest.mark.parametrize(
    ("bonus", "points"),
    [
        ("rose-H", 5),
        ("rose-H oak-C", 5 + 5),
        ("rose-H rose-C", 25),
        ("rose-H oak-H", 25),
        ("rose-H rose-C rose-D", 100),
        ("rose-H oak-H falcon-H", 100),
        ("oak-C oak-H oak-S oak-D", 1000),
        ("rose-S", 5 * 10),
        ("rose-S oak-S", 25 * 10),
        ("rose-S oak-S falcon-S", 100 * 10),
        ("rose-S rose-H", 50 + 5),  # better apart than as a pair of roses
        ("rose-H rose-C oak-H", 25 + 5),  # the rose of hearts counts once
        ("rose-C rose-H rose-S rose-D oak-S falcon-S", 1000 + 250),
        ("crown-red", 10),
        ("crown-red crown-gold", 100),
        ("crown-red crown-gold crown-black", 1000),
        (" ".join(f"{kind}-{suit}" for kind in ("rose", "oak", "falcon") for suit in "CHSD"), 3000),
    ],
)
def test_bonus_cards_are_added_to_a_flat_score(dealt, bonus, points):
    club = dealt()
    seat(club, "AC AC 3C 3C 5H 5H 7H 7H 2S 2S 9D 9D KH KS", bonus=bonus)
    assert out(club)[0] == 1000 + points


def test_the_others_score_their_sets_and_bonus_cards_unmultiplied(dealt):
    club = dealt()
    seat(club, "3H 3H 3H 3H 4H 5H KH KS 9H 7H", "Bob", opened="QC QD QH", bonus="oak-H crown-red")
    seat(club, "JC QC KC JD JS 2D 4D 6D 8D 2S 4S 6S 8S", "Dev")
    seat(club, "AC AC 3C 3C 5H 5H 7H 7H 2S 2S 9D 9D KH KS")
    out(club)
    # Open queens, a closed Book (not yet a Tome) in his own hearts, kings, his oak and a crown.
    assert club.player("Bob")["score"] == 20 + 40 + 5 + 50 + 10
    # The jack of clubs is in the Book of jacks, and so not in a Run as well.
    assert club.player("Dev")["score"] == 40


def test_mini_jongg_has_no_seat_suits(dealt):
    club = dealt("mini-jongg")
    seat(club, "5S 5S 5S 2H 3H 4H 3C 3C", opened="KD KH KS, 6D 7D 8D")
    assert out(club) == ((20 + 20 + 10) * 2, {"no Aces or 9s"})
