"""Prose that may not be a new rule is answered with wordings, each of which works as it stands."""

import pytest

from referee.club.founding import RulebookFile
from referee.club.lawmaking.proposals import appraise
from referee.rulebook import Draft, Rulebook
from tests.english.clubs import Club
from tests.rulebook.canteen import CANTEEN, changes, enacted, read, rulebook, texts

RULES = """Rule 201 - Coins

Coins are a currency. Each player starts with 10 Coins. A player may give Coins to another player.

Rule 202 - Hats

A player may buy a Hat for 5 Coins by announcement.

Rule 203 - Income

At the start of each week, each player gains 2 Coins.
"""
BOOK = rulebook(RULES)


def wordings(text: str, book: Rulebook = BOOK) -> list[str]:
    (unread,) = read(text, book).unread
    return [line.partition(":  ")[2] for line in unread.advice.splitlines()[1:]]


@pytest.mark.parametrize(
    ("text", "number", "amended"),
    [
        ("Hats cost nine Coins.", "202", "A player may buy a Hat for 9 Coins by announcement."),
        (
            "Hats are free from now on.",
            "202",
            "A player may buy a Hat for 0 Coins by announcement.",
        ),
        (
            "Weekly income is 4 Coins.",
            "203",
            "At the start of each week, each player gains 4 Coins.",
        ),
        (
            "Players gain 2 Coins at the end of each week.",
            "203",
            "Players gain 2 Coins at the end of each week.",
        ),
        ("Gifts are forbidden.", "201", "Coins are a currency. Each player starts with 10 Coins."),
        ("Nobody may buy Hats.", "202", None),
    ],
)
def test_a_rival_to_a_rule_is_offered_as_the_amendment_that_it_implies(text, number, amended):
    amendment, rule = wordings(text)
    assert texts(enacted(amendment, BOOK)).get(number) == amended
    assert texts(enacted(rule, BOOK)) == texts(BOOK) | {"204": text}


@pytest.mark.parametrize("text", ["An amnesty is declared.", "Throw a party.", "Debts lapse."])
def test_what_could_be_once_or_always_is_offered_as_each(text):
    act, _, rule = wordings(text)
    assert [it.op for each in (act, rule) for it in changes(each, BOOK)] == ["act", "enact"]


@pytest.mark.parametrize(
    "text",
    [
        "A player may sell a Hat for 3 Coins.",
        "A player may not buy more than one Hat a week.",
        "At the start of each week, each player loses 1 Coin.",
        "Each week, each player with a Hat gains 1 Coin.",
        "Hats may not be given.",
    ],
)
def test_a_rule_that_says_something_of_its_own_is_no_rival(text):
    assert [change.op for change in changes(text, BOOK)] == ["enact"]


def test_a_figure_that_a_table_gives_is_offered_as_a_change_to_its_cell():
    amendment, _ = wordings("Buns cost 3 Coins.", CANTEEN)
    assert "| Bun | 1.3 | 3 | 12 |" in " ".join(texts(enacted(amendment))["1.2"].split())


def test_the_clubs_own_words_and_the_authors_tag_settle_a_doubt(editions):
    def kinds(club: Club, text: str, *tags: str) -> list[str]:
        reading = appraise(club.context(), Draft(None, "Trial", tags, text)).reading
        return [change.op for change in reading.changes]

    assert kinds(Club(editions, "mao"), "Kings skip") == ["enact"]
    club = Club(editions, RulebookFile("own", RULES))
    assert kinds(club, "Kings skip") == []
    assert kinds(club, "Kings skip", "Enactment") == ["enact"]
