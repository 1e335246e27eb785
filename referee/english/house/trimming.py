"""Takes from a house rule what may be no part of it: brackets, scare quotes and a title."""

import re
from collections.abc import Iterator
from dataclasses import replace

from referee.english.house.chart import HouseChart
from referee.english.house.lexicon import Lexicon
from referee.english.house.tokens import QUOTE, without, words_in
from referee.english.house.tree import said_in
from referee.english.parsing.tokens import Token, Words

_TITLE = re.compile(r"""\s*["“']?(\w[\w'’ !-]{2,40}?)["”']?\s*(?::|\s[-–—]\s)\s*(?=\S)""")
_LIMITING = re.compile(
    r"only|not|no|optional|except|once|never|unless|sometimes|maybe|players?|dealer|rounds?|games?"
    r"|turns?|hands?|(?:anti|counter)?clockwise|until|while|when|if|during|after|before|next"
    r"|first|second|third|opening|endgame|\w+days?|week\w*|(?:morning|afternoon|evening|night)s?"
)
"""Words with which a title would say when, or for whom, its rule holds."""
_LONGEST_TITLE = 5


def ways_to_take(words: Words, lexicon: Lexicon) -> Iterator[Words]:
    """Whole, then with its brackets as commas, and then without a title."""
    for whole in dict.fromkeys((_without_scare_quotes(words, lexicon), words)):
        flat = _without_brackets(whole)
        yield from dict.fromkeys((whole, flat, _without_title(flat, lexicon)))


def _without_brackets(words: Words) -> Words:
    for at, token in reversed(list(enumerate(words.tokens))):
        if token.word in "()":
            tokens = (*words.tokens[:at], replace(token, after_comma=True), *words.tokens[at + 1 :])
            words = without(replace(words, tokens=tokens), at, at + 1)
    return words


def _without_scare_quotes(words: Words, lexicon: Lexicon) -> Words:
    """Such as `Eights are "wild"`: the game's own word, where nothing is being said."""
    tokens: list[Token] = []
    for token in words.tokens:
        inner = words_in(token.text).tokens if token.word == QUOTE else ()
        is_plain = 0 < len(inner) < 3 and all(it.word in lexicon.grammar.words for it in inner)
        if is_plain and tokens and tokens[-1].word in ("is", "are", "be", "may", "can"):
            tokens += [replace(token, word=it.word, text=it.text) for it in inner]
        else:
            tokens.append(token)
    return replace(words, tokens=tuple(tokens))


def _without_title(words: Words, lexicon: Lexicon) -> Words:
    title = _TITLE.match(words.text)
    count = sum(token.start < title.end(1) for token in words.tokens) if title else 0
    if not 0 < count <= _LONGEST_TITLE:
        return words
    name, rest = (replace(words, tokens=it) for it in (words.tokens[:count], words.tokens[count:]))
    return rest if _is_a_name(name, rest, lexicon) else words


def _is_a_name(name: Words, rest: Words, lexicon: Lexicon) -> bool:
    """It is called a rule, or has capitals, or begins with the card that the rule is about."""
    chart = HouseChart(lexicon.grammar, name)
    if any(_LIMITING.fullmatch(it.word) for it in name.tokens) or name.tokens[0].word == "for":
        return False
    if name.tokens[-1].word == "rule":
        return name.tokens[0].is_capital
    later, places = HouseChart(lexicon.grammar, rest), range(len(rest.tokens))
    if chart.whole("topic") or chart.find("openings", 0):
        causes = tuple(cause for _, cause in later.find("first opening", 0))
        return any(it.args[0] in chart.whole("Topic") for it in said_in(causes, "move"))
    if all(it.is_capital or len(it.word) < 4 for it in name.tokens):
        return name.tokens[0].is_capital
    ranks = {rank for at in places for _, rank in later.find("Rank", at)}
    is_about = any(rank in ranks for _, rank in chart.find("Rank", 0))
    return is_about and len(name.tokens) < 4 and not chart.find("manners", 1)
