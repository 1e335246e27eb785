"""Words that no rulebook can list beforehand: what is said or acted out, and nicknames."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from rapidfuzz import fuzz, process

from referee.english.grammar.bearing import MEANS_MORE
from referee.english.house.tokens import QUOTE
from referee.english.house.tree import Growth
from referee.english.parsing.patterns import Grammar
from referee.english.parsing.tokens import Token
from referee.english.tree import TEXT, Name
from referee.rulebook.numerals import UNITS
from referee.rulebook.wordlists import word_set

Found = Iterator[tuple[int, Name]]


_VAGUE = word_set(
    """impression action gesture forfeit dare task trick funny silly different unique original
    convincing something anything"""
)
_NOT_SPOKEN = word_set(
    """a again all anything as at backwards both everything how if in it its less more much name no
    nothing on or so something that them these this those to twice what whatever when which who why
    with word words you your eirs emself yourself somebody anybody everybody nobody
    numbers letters names questions insults jokes compliments prayers grace poetry gibberish"""
)
_OF_A_TEXT = re.compile("speak|recit|sing|spell|read|writ")
"""Verbs whose object is what sort of thing is said, as in `speak French`."""
_OF_A_CHOICE = re.compile("call|declar|announc")
_JOINING = word_set("and or if when whenever unless but before after twice")
_AFTER_ANTICS = _JOINING | word_set("every each as at for to on with while until once otherwise")
_LITTLE = word_set("a your their eir my you are e is they of in up out little quick big small")
_OF_THE_GAME = word_set(
    """card cards turn turns player players suit not no never only without except must may can draw
    draws skip skips reverse reversal miss pick pickup penalty rule rules swap deal shuffle
    point next"""
)
_WEIGHTY = re.compile(
    r"(?:un(?!lucky)|in(?!famous)|im(?!portant)|anti|non).*|.*(?:[ai]ble|less|proof)"
    r"|high|highest|low|lowest|safe|blank|neutral|mandatory|frozen|blocked|locked|hidden|secret"
    r"|shields?|blockers?|mirrors?|copycats?|sticky|stronger|strongest|weakest|best"
    r"|null.*|disab.*|disarm.*|negated|void.*|excused|compulsory|obligatory|voluntary"
)
"""Words that would say what a card does, and not merely what it is called."""
_IN_A_JOKE = word_set("a it is they are like of looks sounds get good little old real") | frozenset(
    UNITS
)
_BETWEEN_PHRASES = word_set(
    "first second third fourth next for on one time in a row and it is you say ; 1 2 3 two three"
)


def add_to(grammar: Grammar, names: Sequence[str]) -> None:
    grammar.scanners |= {
        "quote": _quote,
        "unquoted": partial(_unquoted, grammar),
        "strange": partial(_strange, grammar),
        "epithet": partial(_epithet, grammar, names),
        "antics": _antics,
        "colour": partial(_colour, grammar),
        "Growth": _growth,
    }


def _quote(tokens: Sequence[Token], at: int) -> Found:
    if tokens[at].word == QUOTE and tokens[at].text:
        yield at + 1, Name(TEXT, tokens[at].text)


def _unquoted(grammar: Grammar, tokens: Sequence[Token], at: int) -> Found:
    """One word that is not vague, or a run that begins with a capital."""
    first, end = tokens[at], at + 1
    while first.is_capital and tokens[end].word.isalpha() and not tokens[end].after_comma:
        if tokens[end].word in _JOINING or tokens[end].start > tokens[end - 1].end + 1:
            break
        end += 1
    verb = tokens[at - 1].word if at else ""
    if _OF_A_TEXT.match(verb):
        return
    is_vague = first.word in _NOT_SPOKEN or first.word.endswith("ly")
    is_vague |= bool(_OF_A_CHOICE.match(verb)) and not any(_strange(grammar, tokens, at))
    is_free = not is_vague or (first.is_capital and len(first.text) > 1)
    if is_free and first.word.isalpha() and not tokens[0].text.isupper():
        yield end, Name(TEXT, " ".join(each.text for each in tokens[at:end]))


def _strange(grammar: Grammar, tokens: Sequence[Token], at: int) -> Found:
    """A noun that the game has no other use for."""
    word = tokens[at].word
    is_name = any(any(grammar.scanners[each](tokens, at)) for each in ("Rank", "Suit", "count"))
    if (
        word.isalpha()
        and len(word) > 2
        and not (word in grammar.words or word in _VAGUE or is_name)
    ):
        yield at + 1, Name(TEXT, word)


def _epithet(grammar: Grammar, names: Sequence[str], tokens: Sequence[Token], at: int) -> Found:
    """A word that could only be a nickname, as in `the beer card`, and is no misspelt name."""
    word = tokens[at].word
    is_slip = process.extractOne(word, names, scorer=fuzz.ratio, score_cutoff=80)
    if not (is_slip or _WEIGHTY.fullmatch(word) or MEANS_MORE.match(word)):
        yield from _strange(grammar, tokens, at)


def _colour(grammar: Grammar, tokens: Sequence[Token], at: int) -> Iterator[tuple[int, bool]]:
    """A joke at the end, in brackets or after `like`, whose words could only be nicknames."""
    opening = [each.word for each in tokens[at : at + 4]]
    if not at or opening[0] not in ("(", "like") or {"like", "a"}.isdisjoint(opening):
        return
    rest = range(at + 1, len(tokens) - 1 - (tokens[-2].word == ")"))
    names = [n for n in rest if tokens[n].word not in _IN_A_JOKE]
    if names and all(
        any(grammar.scanners["epithet"](tokens, n))
        and not tokens[n].word.endswith(("ly", "ed", "day", "days"))
        for n in names
    ):
        yield len(tokens) - 1, True


def _antics(tokens: Sequence[Token], at: int) -> Found:
    """A few words that follow `mime` or the like, up to where the sentence goes on."""
    end = at + 1
    while tokens[end].word.isalpha() and not tokens[end].after_comma:
        if tokens[end].word in _AFTER_ANTICS or tokens[end + 1].word == "times":
            break
        end += 1
    words = [each.word for each in tokens[at:end] if each.word not in _LITTLE]
    is_plain = (_VAGUE | _OF_THE_GAME | _AFTER_ANTICS).isdisjoint(words)
    if 0 < len(words) <= 3 and is_plain and all(each.isalpha() for each in words):
        yield end, Name(TEXT, " ".join(words))


def _growth(tokens: Sequence[Token], at: int) -> Iterator[tuple[int, Growth]]:
    """Such as `"ho", then "ho ho", then "ho ho ho"`, in which each adds the same to the last."""
    said: list[str] = []
    end = at + (tokens[at].word == "first")
    while tokens[end].word == QUOTE or (said and tokens[end].word in _BETWEEN_PHRASES):
        said += [tokens[end].text] * (tokens[end].word == QUOTE)
        end += 1
        growth = Growth.between(*said[:2]) if said[1:] else None
        if growth and all(growth.is_said(each, nth) for nth, each in enumerate(said)):
            yield end, growth
