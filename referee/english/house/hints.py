"""Says where a house rule stopped being understood, and drafts sentences near to it."""

import re
from collections.abc import Iterator
from dataclasses import replace

from rapidfuzz import process
from rapidfuzz.distance import OSA

from referee.english.house import rebuilding
from referee.english.house.chart import HouseChart
from referee.english.house.lexicon import Lexicon
from referee.english.house.tokens import QUOTE, quoted
from referee.english.parsing.patterns import Literal
from referee.english.parsing.tokens import Words

_DENIALS = {"not", "no", "never", "nobody", "without", "except", "unless"}
_WEIGHTY = ("number", "Kind", "manner", "quote")
"""A sentence without one of these would say something else."""
_JOINING = ("and", "must", "may", "when", "if", "unless", "on", "or", "to", "with", "is", "say")
_SPOKEN = re.compile(
    r'(?i)^(.*\b(?:say|shout|yell|call|announce)s?) ([^"“]+?)'
    r"((?: (?:when|whenever|if|unless) .*)?)\.?$"
)


def sticking_point(chart: HouseChart, words: Words, lexicon: Lexicon) -> dict[str, object]:
    """What was read, the word that did not fit, and the categories and words that would have."""
    at = chart.furthest - 1
    if at >= 0 and "closings" not in chart.expected and chart.find("epithet", at):
        # It got past an unknown word only by hoping that it was a nickname.
        chart = HouseChart(lexicon.grammar, replace(words, tokens=words.tokens[:at]))
        chart.whole("message")
    stop = words.tokens[chart.furthest] if chart.furthest < len(words.tokens) else None
    literals = {word for each in chart.expected if isinstance(each, Literal) for word in each.words}
    return {
        "read": words.text[: stop.start if stop else None].rstrip(" ,;."),
        "word": stop.text if stop else "",
        "categories": sorted(each for each in chart.expected if isinstance(each, str)),
        "words": [word for word in _JOINING if word in literals],
        "others": sorted({it.shown for it in chart.expected if isinstance(it, Literal)})[:6],
    }


def drafts(chart: HouseChart, words: Words, lexicon: Lexicon) -> Iterator[str]:
    """The sentence lightly mended, then made again of its own pieces, and then cut short."""
    text, tokens, stop = words.text, words.tokens, chart.furthest
    yield _respelt(words, lexicon)
    if spoken := _SPOKEN.match(text):
        yield f"{spoken[1]} {quoted(spoken[2])}{spoken[3]}"
    if stop and chart.find("epithet", stop - 1):
        yield text[: tokens[stop - 1].start] + text[tokens[stop - 1].end :]
    for at, last in enumerate(tokens[stop : stop + 2], stop):
        if last.word in _DENIALS or any(chart.probe(each, at) for each in _WEIGHTY):
            break
        yield text[: tokens[stop].start] + text[last.end :]
    if _DENIALS.isdisjoint(each.word for each in tokens[stop:]):
        ends = [end for end, _ in chart.find("rule", 0) if end * 2 > len(tokens)]
        yield from (text[: tokens[end - 1].end] for end in sorted(set(ends), reverse=True)[:4])
    yield from rebuilding.rebuilt(words, lexicon)


def _respelt(words: Words, lexicon: Lexicon) -> str:
    names = lexicon.pack.names
    known = sorted({*lexicon.grammar.words, *names, *(f"{name}s" for name in names)})
    text = words.text
    for token in reversed(words.tokens):
        if token.word != QUOTE and len(token.word) > 3 and token.word not in known:
            near = process.extractOne(
                token.word, known, scorer=OSA.normalized_similarity, score_cutoff=0.74
            )
            text = text[: token.start] + near[0] + text[token.end :] if near else text
    return text
