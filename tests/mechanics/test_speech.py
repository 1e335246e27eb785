"""Cards, clauses and phrases as players type them."""

import pytest

from referee.mechanics.kit.cards import read_card
from referee.mechanics.kit.speech import clauses, hear

RANKS = {"A": ["ace", "1"], "7": ["seven"], "10": ["ten"]}
SUITS = {"H": ["hearts", "♥"], "S": ["spades"]}
KEYWORDS = {"saying": "saying", "say": "saying", "doing": "doing"}


@pytest.mark.parametrize("text", ["7h", "Seven of  Hearts", "the 7 of hearts", "7♥", "7♥\ufe0f"])
def test_spellings_of_a_card(text):
    assert read_card(text, RANKS, SUITS) == "7H"


def test_a_rank_that_starts_like_another():
    assert [read_card(each, RANKS, SUITS) for each in ("10s", "1s")] == ["10S", "AS"]


@pytest.mark.parametrize("text", ["", "7", "7x", "17h", "7h 7s", "it cool"])
def test_what_is_not_a_card(text):
    assert read_card(text, RANKS, SUITS) is None


def test_a_keyword_in_a_quotation_begins_no_clause():
    found = clauses("7H, saying “I'm doing well” and 'it's fine', doing knock knock.", KEYWORDS)
    assert found == {
        "": ["7H"],
        "saying": ["“I'm doing well”", "'it's fine'"],
        "doing": ["knock knock"],
    }


@pytest.mark.parametrize(
    ("said", "order", "stray"),
    [
        (["LAST card!", "nice day"], [1, 0], []),
        (["Nice day, last card"], [0, 1], []),
        (["good day", "last", "card"], [0, 1], []),
        (["not a nice day", "last card"], [None, 1], ["not a nice day"]),
        (["nice day", "nice day"], [0, None], ["nice day"]),
    ],
)
def test_hearing(said, order, stray):
    heard = hear(said, [["Nice day", "Good day"], ["Last card"]])
    assert (heard.order, heard.stray) == (order, stray)


def test_a_loose_phrase_may_be_among_other_words():
    assert hear(["Is this my last card?"], [["Last card"]], loose=[0]).order == [0]
