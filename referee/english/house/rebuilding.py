"""Makes a sentence again from its own cards and numbers, in the wordings that are most like it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import log

from referee.english.house.chart import HouseChart
from referee.english.house.lexicon import Lexicon
from referee.english.house.notation import kind_of
from referee.english.house.restating import wording_of
from referee.english.house.tokens import QUOTE, quoted
from referee.english.parsing.tokens import Token, Words
from referee.mechanics.declarations import SLOT, Declaration

_MOST_TRIED = 6
_LEAST_LIKENESS = 0.5
_LEAST_SHARED = 4.5
"""A law has no cause to go by, so one common word is not enough."""
_FILLED_BY = {"amount": "number", "Words": "quote", "Taboo": "quote", "Cards": "Kind"}
_LITTLE = frozenset({"a", "the", "is", "be", "of", "to", "and", "or", "you", "it", "in", "on"})


def rebuilt(words: Words, lexicon: Lexicon) -> Iterator[str]:
    """A cause with the likeliest deed, or the likeliest law, and at last a reminder."""
    chart = HouseChart(lexicon.grammar, words)
    cause, end = _cause(chart, words)
    drafts = [*_likeliest(("law", "entry"), chart, words, 0, lexicon)]
    if cause:
        deeds = _likeliest(("deed",), chart, words, end, lexicon)
        drafts += [(likeness, f"{cause}, {text}") for likeness, text in deeds]
    yield from (text for _, text in sorted(drafts, reverse=True)[:_MOST_TRIED])
    if cause and end < len(words.tokens):
        reminder = lexicon.marked("reminder").name.partition(" <")[0]
        yield f"{cause}, {reminder} {quoted(words.text[words.tokens[end - 1].end :])}"


def _cause(chart: HouseChart, words: Words) -> tuple[str, int]:
    """What the sentence begins with that could set a rule off, and where that ends."""
    for category, opening in (("openings", ""), ("label", ""), ("whoever", ""), ("topic", "On ")):
        end = max((end for end, _ in chart.probe(category, 0)), default=0)
        if end and words.tokens[end - 1].word != "a":
            text = words.text[: words.tokens[end - 1].end]
            if category == "whoever":
                text = re.sub(r"(?i)^(whoever|.*?\b(who|that))\b", "When a player", text)
            return opening + text, end
    return "", 0


def _likeliest(
    sorts: Sequence[str], chart: HouseChart, words: Words, start: int, lexicon: Lexicon
) -> Iterator[tuple[float, str]]:
    """Each is scored by how much of the sentence it accounts for. It may drop no card or quote."""
    bags, rarity = _bags(lexicon)
    places, unknown = range(start, len(words.tokens)), max(rarity.values())
    stems = {at: _stem(words.tokens[at].word) for at in places}
    needed = {at for at in places if words.tokens[at].word == QUOTE or _is_named(chart, words, at)}
    for word, bag in bags.items():
        if word.sort in sorts and not bag.isdisjoint(stems.values()):
            text, taken = _filled(word, chart, words, start, lexicon)
            rest = {stems[at] for at in places if at not in taken} - _LITTLE
            shared = sum(rarity[each] for each in rest & bag)
            likeness = shared / (shared + sum(rarity.get(it, unknown) for it in rest - bag) or 1)
            is_enough = word.sort == "deed" or shared > _LEAST_SHARED
            if text and needed <= taken and is_enough and likeness > _LEAST_LIKENESS:
                yield likeness - len(bag) / 1000, text


def _is_named(chart: HouseChart, words: Words, at: int) -> bool:
    is_card = chart.probe("Rank", at) or chart.probe("Suit", at)
    return bool(is_card) and words.tokens[at].word != "a" and not chart.probe("number", at)


def _filled(
    word: Declaration, chart: HouseChart, words: Words, start: int, lexicon: Lexicon
) -> tuple[str, set[int]]:
    """Its first phrase, if the sentence can fill each blank, and the places that did so."""
    text, taken = wording_of(word.name, lexicon), set[int]()
    for label in SLOT.findall(text):
        category = {"you": "Player", "it": ""}.get(label, _FILLED_BY.get(label, kind_of(label)))
        spans = (
            range(at, max(end for end, _ in found))
            for at in range(start, len(words.tokens))
            if category and at not in taken and _is_a_noun(words.tokens[at], category)
            if (found := chart.probe(category, at))
        )
        span = next(spans, range(0))
        if not span and label not in ("you", "it"):
            return "", taken
        taken.update(span)
        typed = words.text[words.tokens[span[0]].start : words.tokens[span[-1]].end] if span else ""
        text = text.replace(f"<{label}>", typed or {"you": "the player"}.get(label, label), 1)
    return text, taken


def _is_a_noun(token: Token, category: str) -> bool:
    return category != "Kind" or token.word not in ("a", QUOTE)


@lru_cache(maxsize=8)
def _bags(lexicon: Lexicon) -> tuple[dict[Declaration, set[str]], dict[str, float]]:
    """The words of each deed and law, and how rare each word is among them."""
    bags: dict[Declaration, set[str]] = {}
    for each in lexicon.declarations:
        first = lexicon.words.get(each.function, each)
        if each.sort in ("deed", "law", "entry") and not {"unsaid", "reminder"} & {*first.marks}:
            text = " ".join(each.phrases)
            fillers = (lexicon.notation.wordings(it)[:3] for it in re.findall("<[^<>]+>", text))
            text = SLOT.sub("", " ".join([text, *(it for some in fillers for it in some)]))
            bags.setdefault(first, set()).update(map(_stem, re.findall("[a-z]+", text)))
            bags[first] -= _LITTLE
    counts = Counter(word for bag in bags.values() for word in bag)
    return bags, {word: log(len(bags) / count) for word, count in counts.items()}


def _stem(word: str) -> str:
    return word if word in _LITTLE else re.sub(r"(?<=\w{3})(ing|ed|es|e|s)$", "", word)
