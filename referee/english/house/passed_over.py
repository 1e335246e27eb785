"""Checks that the words which were passed over said nothing that the rule does not."""

import re
from collections.abc import Iterator
from typing import Any

from referee.english.house import tree as h
from referee.english.house.chart import HouseChart
from referee.english.house.lexicon import Lexicon
from referee.english.house.tokens import examples_in
from referee.english.parsing.tokens import Words
from referee.english.tree import Name, walk

_LEAD_IN = re.compile(r"(?i)\W*(e\.?g|for \w+|as in|because|like|such as)\W*? +")
_AT_ONCE = re.compile(r"(?i)(?<!may )(?<!can )\bat once\b")
_DOINGS = ("act", "impersonal act", "power")


def fault_in(words: Words, provisions: tuple[h.Provision, ...], lexicon: Lexicon) -> str:
    is_ruling = any(type(it) is h.Ruling and it.verdict != "out of turn" for it in provisions)
    is_said = h.Said in map(type, provisions) or h.said_in(provisions, "drawn")
    if is_ruling and _AT_ONCE.search(words.text) and not is_said:
        return "several"
    are_examples = (_is_borne_out(each, provisions, lexicon) for each in examples_in(words))
    return "" if all(are_examples) else "example"


def _is_borne_out(example: str, provisions: tuple[h.Provision, ...], lexicon: Lexicon) -> bool:
    lead_in = _LEAD_IN.match(example)
    words = lexicon.tokens(example[lead_in.end() if lead_in else 1 :].removesuffix(")"))
    chart, said = HouseChart(lexicon.grammar, words), h.said_in(provisions)
    for listed in chart.whole("glossed"):
        cards = set(listed.members)
        named = {card for it in walk(provisions) if type(it) is h.Cards for card in it.members}
        is_likeness = lead_in and lead_in[1].lower() == "like" and cards.isdisjoint(named)
        if named and not (cards <= named or is_likeness or _is_of_its_ranks(cards, named)):
            return False
    if not all(_may_be_said(each, said) for each in chart.whole("quote")):
        return False
    is_computed = any(each.word.gives == "Figure" for each in said)
    numbers = {each for each in walk(provisions) if type(each) is int}
    if not (is_computed or set(_counts(chart, words, lexicon)) <= numbers):
        return False
    return all(
        any(_is_instance(each, provisions) for each in readings)
        for readings in _doings(chart, words)
    )


def _may_be_said(shown: Name, said: list[h.Said]) -> bool:
    """An example of what is said must have the rule's words in it, unless those vary."""
    asked = [each.args[0] for each in said if each.has("asked") and each.args]
    fixed = [str(each.value).lower() for each in asked if isinstance(each, Name)]
    varies = not asked or len(fixed) < len(asked)
    return varies or any(each in str(shown.value).lower() for each in fixed)


def _is_of_its_ranks(cards: set[str], named: set[str]) -> bool:
    """Such as `a red prime, e.g. a 7`."""
    return {card[:-1] for card in cards} <= {card[:-1] for card in named} and len(named) > 4


def _counts(chart: HouseChart, words: Words, lexicon: Lexicon) -> Iterator[object]:
    for at in range(len(words.tokens)):
        yield from (count for _, count in chart.find("times", at) if count != 1)
        for end, count in chart.find("number", at):
            counted = [each.word for each in words.tokens[end : end + 1]]
            if counted in (["players"], ["turns"], [f"{lexicon.pack.noun}s"]):
                yield count


def _doings(chart: HouseChart, words: Words) -> Iterator[list[Any]]:
    """The readings of the longest deed or law at each place."""
    at = 0
    while at < len(words.tokens):
        found = [each for category in _DOINGS for each in chart.find(category, at)]
        is_a_play = h.said_in(tuple(chart.find("does", at)), "move")
        last = max((end for end, _ in found), default=at + 1)
        readings = [items for end, items in found if end == last]
        is_loud = any(it.has("burden") for it in h.said_in(tuple(readings)))
        if readings and (is_loud or not is_a_play):
            yield readings
        at = last


def _is_instance(items: tuple[h.Item, ...], provisions: tuple[h.Provision, ...]) -> bool:
    """A law can only illustrate a law. A deed must be the rule's, with no other words or sum."""
    deeds = [each.deed for each in items if isinstance(each, h.Order)]
    if not deeds:
        return any(
            type(it) is not h.Trigger or h.Lasting in map(type, it.effects) for it in provisions
        )
    return all(any(_agrees(deed, each) for each in h.said_in(provisions)) for deed in deeds)


def _agrees(shown: h.Said, ruled: h.Said) -> bool:
    is_kin = shown.word is ruled.word or shown.word.of == ruled.word.of != ""
    is_kin |= shown.has("asked") and ruled.has("asked") and len(ruled.args) > 1
    given, fixed = shown.args[:1], ruled.args[:1]
    is_fixed = given and fixed and isinstance(fixed[0], int | Name) and not ruled.has("stacks")
    return is_kin and (not is_fixed or repr(given).lower() == repr(fixed).lower())
