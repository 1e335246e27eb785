"""The kit's melds, against plain searches of every possibility."""

from collections import Counter
from itertools import combinations, combinations_with_replacement

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.mechanics.kit import meter
from referee.mechanics.kit.melds import (
    arrangements,
    best_melds,
    cards_alike,
    cards_in_sequence,
    cards_without,
)
from referee.mechanics.kit.records import Record

HANDS = st.lists(st.sampled_from("abcd"), max_size=6)
MELDS = st.lists(
    st.builds(
        Record,
        cards=st.lists(st.sampled_from("abcd"), min_size=1, max_size=3),
        points=st.integers(0, 9),
    ),
    max_size=5,
)


@pytest.fixture(autouse=True)
def fresh_meter():
    meter.count_from(0)


def used(melds):
    return Counter(card for meld in melds for card in meld.cards)


def every_choice(melds, most):
    return [way for n in range(most + 1) for way in combinations_with_replacement(melds, n)]


def test_taking_cards_out_counts_copies():
    assert cards_without(["a", "b", "a"], ["a"]) == ["b", "a"]
    assert cards_without(["a", "b"], ["a", "a"]) is None


@given(HANDS, st.integers(1, 4))
def test_each_group_of_like_cards_is_found_once(hand, size):
    def early(card):
        return card < "c"

    alike = {g for g in combinations(sorted(hand), size) if len(set(map(early, g))) == 1}
    assert sorted(map(tuple, cards_alike(hand, size, early))) == sorted(alike)


def test_a_sequence_keeps_to_one_series_and_has_no_gap():
    hand = ["4x", "2x", "3x", "3x", "5x", "7x", "6y", "4y", "3y"]
    found = cards_in_sequence(hand, 3, lambda card: (card[1], int(card[0])))
    assert found == [["2x", "3x", "4x"], ["3x", "4x", "5x"]]


@given(HANDS, MELDS)
def test_each_arrangement_is_found_once(hand, melds):
    def names(ways):
        return sorted(sorted(map(melds.index, way)) for way in ways)

    exact = [way for way in every_choice(melds, len(hand)) if used(way) == Counter(hand)]
    assert names(arrangements(hand, melds)) == names(exact)


@given(HANDS, MELDS)
def test_the_best_melds_fit_the_hand_and_no_others_score_more(hand, melds):
    def points(way):
        return sum(meld.points for meld in way)

    possible = [way for way in every_choice(melds, len(hand)) if used(way) <= Counter(hand)]
    best = best_melds(hand, melds)
    assert used(best) <= Counter(hand)
    assert points(best) == max(map(points, possible))


def test_a_search_is_counted_against_the_commands_steps():
    meter.count_from(meter.MOST_STEPS - 100)
    with pytest.raises(RuntimeError, match="still running"):
        cards_alike(range(40), 20, lambda card: True)
    meter.count_from(0)
