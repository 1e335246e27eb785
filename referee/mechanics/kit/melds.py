"""Finding melds among cards, and the ways in which a hand can be split into them.

A card is any text, and a hand may hold it more than once. A meld is anything with a list of
`cards`, such as a `Record`.
"""

from collections.abc import Callable
from typing import Any

from .meter import _last_place, _step

__all__ = ["arrangements", "best_melds", "cards_alike", "cards_in_sequence", "cards_without"]


def cards_without(cards: Any, taken: Any) -> list[Any] | None:
    """The cards that are left once those are taken out, or None if they are not all there."""
    left = list(cards)
    for card in taken:
        if card not in left:
            return None
        left.remove(card)
    return left


def cards_alike(cards: Any, size: int, likeness: Callable[[Any], Any]) -> list[list[Any]]:
    """Each different group of that many cards for which `likeness` gives the same answer."""
    families: dict[Any, list[Any]] = {}
    for card in sorted(cards):
        families.setdefault(likeness(card), []).append(card)
    return [group for family in families.values() for group in _card_choices(family, size)]


def _card_choices(cards: list[Any], size: int) -> list[list[Any]]:
    """The cards are sorted, so a copy that would repeat a choice comes straight after its twin."""
    _step(_last_place)
    if size <= 0:
        return [[]]
    return [
        [cards[at], *rest]
        for at in range(len(cards) - size + 1)
        if at == 0 or cards[at] != cards[at - 1]
        for rest in _card_choices(cards[at + 1 :], size - 1)
    ]


def cards_in_sequence(cards: Any, size: int, place: Callable[[Any], Any]) -> list[list[Any]]:
    """Each different group of that many cards that follow one another, lowest first.

    `place` gives a card's series and its number in that series, such as `("hearts", 7)`.
    """
    placed: dict[Any, list[Any]] = {}
    for card in sorted(set(cards)):
        placed.setdefault(place(card), []).append(card)
    found: list[list[Any]] = []
    for series, start in sorted(placed):
        groups: list[list[Any]] = [[]]
        for at in range(start, start + size):
            _step(_last_place)
            groups = [[*group, card] for group in groups for card in placed.get((series, at), [])]
        found += groups
    return found


def _melds_by_lead(cards: list[Any], melds: Any) -> dict[Any, list[Any]]:
    """The melds, each under whichever of its cards comes first in the hand."""
    led: dict[Any, list[Any]] = {card: [] for card in cards}
    for meld in melds:
        if meld.cards and cards_without(cards, meld.cards) is not None:
            led[cards[min([cards.index(card) for card in meld.cards])]].append(meld)
    return led


def _copies_together(cards: Any) -> list[Any]:
    hand = list(cards)
    return sorted(hand, key=lambda card: hand.index(card))


def arrangements(cards: Any, melds: Any) -> list[list[Any]]:
    """Every way to use up all the cards in those melds. A meld may be used more than once."""
    hand = _copies_together(cards)
    led = _melds_by_lead(hand, melds)

    def ways(left: list[Any], earliest: int) -> list[list[Any]]:
        _step(_last_place)
        if not left:
            return [[]]
        found = []
        choices = led[left[0]]
        for at in range(earliest, len(choices)):
            rest = cards_without(left, choices[at].cards)
            if rest is not None:
                # Copies of one card take their melds in order, or each way would be found twice.
                following = at if rest and rest[0] == left[0] else 0
                found += [[choices[at], *way] for way in ways(rest, following)]
        return found

    return ways(hand, 0)


def best_melds(cards: Any, melds: Any) -> list[Any]:
    """The melds whose `points` add up to most, with no card in two. Cards may be left over.

    It is quickest when cards that can meld with each other are near each other in the hand.
    """
    hand = _copies_together(cards)
    led = _melds_by_lead(hand, [meld for meld in melds if meld.points > 0])
    known: dict[Any, tuple[int, list[Any]]] = {(): (0, [])}

    def best(left: list[Any]) -> tuple[int, list[Any]]:
        key = tuple(left)
        if key not in known:
            _step(_last_place)
            most = best(left[1:])
            for meld in led[left[0]]:
                rest = cards_without(left, meld.cards)
                if rest is not None:
                    points, others = best(rest)
                    if points + meld.points >= most[0]:
                        most = (points + meld.points, [meld, *others])
            known[key] = most
        return known[key]

    return best(hand)[1]
