"""Says why a sentence was not understood, and what the rules do have words for."""

import re
from collections.abc import Callable
from functools import lru_cache

from referee.english.parsing.patterns import Literal
from referee.english.parsing.tokens import Words
from referee.english.reading import Failure
from referee.english.restating import plainest
from referee.english.vocabulary import Vocabulary
from referee.rulebook.wordlists import word_set

_PARTS = (
    "noun",
    "name",
    "adjective",
    "attribute",
    "count",
    "time",
    "action name",
    "verb",
    "deed",
    "located",
    "moment",
    "period noun",
    "span",
)
"""The categories that an author is told could come next. Each has a sentence of its own."""
_JOINING = (
    "if",
    "when",
    "unless",
    "and",
    "or",
    "who",
    "may",
    "is",
    "to",
    "from",
    "at",
    "of",
    "by",
    "for",
    "than",
    "until",
)
_MOST_RELATED = 3
_SLIGHT = word_set(
    """the and for that with from this has not player players than eir may are its into has have
    other any each one"""
)


def could_come(expected: set[Literal | str]) -> tuple[list[str], list[str]]:
    """The sorts of word, and the single words, that the grammar was looking for."""
    literals = [each for each in expected if isinstance(each, Literal)]
    words = [word for word in _JOINING if any(word in each.words for each in literals)]
    parts = [each for each in _PARTS if each in expected]
    return parts[:5], words[:6] if words or parts else sorted({each.shown for each in literals})[:6]


def explain(failure: Failure, say: Callable[..., str], vocabulary: Vocabulary | None = None) -> str:
    if failure.hint != "stopped":
        return say(f"wording_{failure.hint}", **failure.facts)
    words: Words = failure.facts["words"]
    at = failure.facts["at"]
    stop = words.tokens[at] if at < len(words.tokens) else None
    read = words.text[: stop.start if stop else len(words.text)].split()
    parts, literals = could_come(failure.facts["expected"])
    sorts = [say(f"wording_next_{each.replace(' ', '_')}") for each in parts]
    return say(
        "wording_stopped",
        read=" ".join(["..."] * (len(read) > 8) + read[-8:]).rstrip(",;."),
        word=stop.text if stop else "",
        could_come=[*sorts, *(f'"{word}"' for word in literals)],
        related=_related(words, at, vocabulary) if vocabulary else [],
    )


def _related(words: Words, at: int, vocabulary: Vocabulary) -> list[str]:
    """The declared phrases that have most in common with the words around the stop."""
    near = _stems(" ".join(each.word for each in words.tokens[max(at - 3, 0) : at + 3]))
    whole = _stems(words.text)
    scored = [
        (-len(stems & near), -len(stems & whole), len(stems), phrase)
        for phrase, stems in _phrases(vocabulary)
        if stems & near and 2 * len(stems & whole) > len(stems)
    ]
    return [each[-1] for each in sorted(scored)[:_MOST_RELATED]]


@lru_cache(maxsize=4)
def _phrases(vocabulary: Vocabulary) -> list[tuple[str, frozenset[str]]]:
    sorts = ("event", "fact", "relation", "verb", "span", "phrase")
    said = {plainest(each.name) for sort in sorts for each in vocabulary.all(sort)}
    return [(each, stems) for each in said if len(stems := _stems(each)) > 1]


def _stems(text: str) -> frozenset[str]:
    found = set(re.findall("[a-z]{3,}", text.lower())) - _SLIGHT
    return frozenset(re.sub("(?:ing|ed|es|e|s)$", "", each) for each in found)
