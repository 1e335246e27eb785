"""Which words can be the name of a holding, and which only join or describe."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from referee.english.new_words.words import names_at
from referee.english.parsing.patterns import Grammar
from referee.english.parsing.tokens import Token
from referee.rulebook.wordlists import word_set

Facts = tuple[tuple[str, Any], ...]
NONE = "none"
"""The option of having chosen nothing, which every choice has."""


JOINING = word_set(
    """a the and but which that whose with of is are be being shall will there exists exist it its
    they their eir e this these them ; : ( ) 's called named known as in for by new own value
    values possible amount size balance balances holdings whole signed numerical numeric to each
    both let our personal individual all apiece respectively simply integral"""
)
_NO_NAMES = JOINING | word_set(
    """player players member members club game office offices officer officers speaker referee
    currency week weeks every all no nobody everybody one only at by on if not may can must we
    introduce create establish add define initially"""
)
FUNDS = word_set(
    """fund pool pot pile account store reserve treasury kitty stockpile bank jackpot chest purse
    coffers vault exchequer hoard"""
)
_NAMES_TOO = word_set("On In At New Balance Value Size")
_BEARS = _NO_NAMES | word_set(
    """or unless when whenever while until after before who than more less per gain gains get gets
    lose loses pay pays give gives become becomes cost costs buy buys has have transferable secret
    hidden private negative"""
)
"""Words that cannot be mere description."""


def capitals(tokens: Sequence[Token], at: int) -> Iterator[tuple[int, str]]:
    """The whole of a name that has capitals, or is quoted, and so is no mere description."""
    if at and tokens[at].text == "On":
        yield at + 1, "On"
    if (
        at
        and tokens[at].text in ("Member", "Members")
        and tokens[at - 1].word in ("a", "or", "is", "initially")
    ):
        yield at + 1, tokens[at].text
    elif tokens[at].is_capital or tokens[at].quotation:
        runs = [
            (end, name)
            for end, name in names_at(tokens, at)
            if tokens[end - 1].word not in _NO_NAMES or name == "New"
        ]
        is_a_name = tokens[at].word not in _NO_NAMES or (at and tokens[at].text in _NAMES_TOO)
        yield from runs[-1:] if is_a_name else ()


def person(tokens: Sequence[Token], at: int) -> Iterator[tuple[int, str]]:
    if tokens[at - 1].word not in ("the", "a"):
        yield from capitals(tokens, at)


def plain_word(tokens: Sequence[Token], at: int) -> Iterator[tuple[int, str]]:
    word = tokens[at].text
    if word.isalpha() and word.isascii() and word.islower() and tokens[at].word not in _BEARS:
        yield at + 1, word


def label(tokens: Sequence[Token], at: int) -> Iterator[tuple[int, bool]]:
    """An adjective that says nothing of how a thing works, as in `a shiny currency`."""
    word = tokens[at].word
    is_idle = not re.search(r"(?:ble|ing|ed|ary|ly|less)$|^(?:non|un|in)", word)
    if at and is_idle and any(plain_word(tokens, at)):
        yield at + 1, True


def description(tokens: Sequence[Token], at: int) -> Iterator[tuple[int, bool]]:
    """What something stands for, to the end of its clause."""
    idle = word_set("a the of eir their in how e is 's player club to and for")
    end = at
    while tokens[end].word and not (end > at and tokens[end].after_comma):
        if tokens[end].word not in idle and not any(plain_word(tokens, end)):
            return
        end += 1
    yield end, True


def says(grammar: Grammar, pattern: str, **facts: Any) -> None:
    grammar.say("facts", pattern, tuple(facts.items()))
