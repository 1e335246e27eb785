"""Tells whether a whole sentence that could not be read is only a remark."""

import re
from collections.abc import Sequence
from itertools import pairwise

from referee.english.grammar.bearing import (
    BINDING,
    COLOUR,
    FRAMING,
    MEANS_MORE,
    NEGATIVE,
    bears,
    game_words,
    is_plain,
    verb_forms,
)
from referee.english.parsing.chart import Chart
from referee.english.parsing.patterns import Grammar
from referee.english.parsing.tokens import Token, Words
from referee.english.vocabulary import Vocabulary
from referee.rulebook.wordlists import word_set

_POINTING = word_set(
    "this that these those it its they them their e em eir such so following above below"
)
_EVERYDAY = word_set(
    "can will should but although though each every more less most least again everybody anybody "
    "nothing"
) | verb_forms("take give say get become")
_GRUMBLING = word_set("nobody nothing everybody anybody will should more less most") | verb_forms(
    "take give say get become tell need limit"
)
_LENIENT = word_set(
    "fine okay ok welcome acceptable safe matter mind bother worry offenders culprit"
)
_CIRCUMSTANCES = word_set(
    "in on at during after before outside without for by from with beyond past where"
)
_AN_IDIOM = re.compile(r"(?:it )?serves \w+ right|that is (?:what|why) (?:\w+ ){1,3}(?:is|are) for")
_TOO_MUCH = re.compile(r"\b(?:is|are|seems?) (?:far |much |a bit )?too [a-z]+")
_PERSONAL = re.compile(
    r"\b(?:(?:struck|strikes|annoys|bothers|seems to) me|I(?:'m| am) (?:sick|tired|fed up)"
    r"|I(?:'ve| have) (?:always|never|often) (?:thought|felt|liked|wondered))\b"
)


def is_a_motive(words: Words, vocabulary: Vocabulary, grammar: Grammar) -> bool:
    """Whether it is no more than a grumble, if all the rest of its rule forbids.

    Only an exception could bear on a ban, and a sentence that allows nothing makes none.
    """
    tokens, (nouns, names) = words.tokens, game_words(vocabulary)
    said = {token.word for token in tokens}
    chart = Chart(grammar, tokens)
    has_a_name = any(
        chart.probe(each, at)
        for at, token in enumerate(tokens)
        for each in ("name", "noun", "verb", "attribute")
        if token.is_capital and at
    )
    return (
        is_plain(tokens)
        and not (has_a_name or said & (nouns | names | (BINDING - _GRUMBLING) | _LENIENT))
        and not any(map(MEANS_MORE.match, said))
        and tokens[0].word not in ("not", "e", *_CIRCUMSTANCES)
        and not words.cues & {"however", "still"}
    )


def is_flavour(
    words: Words, vocabulary: Vocabulary, grammar: Grammar, follows_a_provision: bool
) -> bool:
    """For a whole sentence that the grammar could not read."""
    tokens, (nouns, names) = words.tokens, game_words(vocabulary)
    said = {token.word for token in tokens}
    opinions = COLOUR & {it.word for at, it in enumerate(tokens) if not _in_a_name(tokens, at)}
    is_opinion = bool(opinions) or words.text.rstrip().endswith("!")
    terms = said & names or any(token.is_capital and token.word != "i" for token in tokens[1:])
    subjects = [it for _, it in Chart(grammar, tokens).probe("single", 0)]
    is_of_the_game = (
        any(it.kind for it in subjects) or tokens[0].word.endswith("ing") if tokens else False
    )
    if (
        not (follows_a_provision or is_of_the_game)
        and is_plain(tokens)
        and not said & ((BINDING - _EVERYDAY) | FRAMING | nouns)
    ):
        # It can bear on what follows only by speaking of that, or of what play is made of.
        return True
    if not follows_a_provision and _is_a_lament(words):
        return True
    is_rhetorical = words.text.rstrip().endswith("?") and not said & (FRAMING - NEGATIVE)
    if is_rhetorical and is_plain(tokens):
        return True
    if _AN_IDIOM.fullmatch(" ".join(each.word for each in tokens)):
        return True
    if bears(tokens, vocabulary) or "however" in words.cues:
        return False
    pointers = [
        token.word
        for token, after in pairwise([*tokens, tokens[0]])
        if not after.word.endswith("ly")
    ]
    if _POINTING.intersection(pointers):
        return False
    if is_opinion and (opinions or not said & NEGATIVE):
        return True
    return not (terms or is_of_the_game or said & _CIRCUMSTANCES)


def _in_a_name(tokens: Sequence[Token], at: int) -> bool:
    return tokens[at].is_capital and (at > 0 or any(it.is_capital for it in tokens[1:2]))


def _is_a_lament(words: Words) -> bool:
    """A question or an opinion, which leads up to a rule and lays nothing down."""
    text, said = words.text.rstrip(), {token.word for token in words.tokens}
    is_vague = not said & FRAMING and (text.endswith("?") or _TOO_MUCH.search(text))
    return is_plain(words.tokens) and bool(is_vague or _PERSONAL.search(text))
