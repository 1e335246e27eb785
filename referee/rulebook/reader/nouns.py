"""Says who or what some words are about: everybody, a stranger, a kind of thing or a holding."""

import re

from referee.rulebook.numerals import FIGURE
from referee.rulebook.reader.clauses import pattern
from referee.rulebook.reader.statements import DETERMINERS, PRONOUNS, is_plural
from referee.rulebook.reader.terms import Terms

PERSON = r"(?:player|member|person|people|officer|voter|author|proposer|newcomer|participant)s?"
EVERYONE = pattern(
    rf"(?:(?:each|every|all|both)(?: of)?(?: the| our)?(?: \w+){{0,2}}? {PERSON}|every(?:one|body)"
    rf"|(?:the )?(?:other )?(?:players|members)|we|(?:each|all) of us)\b"
)
A_RATE = pattern(
    r"\b(?:price|cost|fee|rate|limit|cap|income|salary|wage|allowance|tax|pay(?:out|day))s?\b"
)
"""A figure that rules set, as against one that changes in play."""
_WEALTH = pattern(r"\b(?:balance|debt|holding|saving|fortune|score|refund|bonus|wealth|money)s?\b")
_A_SUM = re.compile(rf"(?=\b(?i:{FIGURE}|a number of|an?) ((?:[a-z]+ )?(\w+)))")


def is_held(text: str, terms: Terms) -> bool:
    return terms.is_held(text) or bool(_WEALTH.search(text))


def has_a_sum(text: str, terms: Terms) -> bool:
    """Whether it has so much of something that is held, as in "5 Coins" or "a Hat"."""
    return any(
        terms.is_held(it[1]) and not re.match(r"(?:of|to|in|for|the) ", it[1])
        for it in _A_SUM.finditer(text)
    )


def is_a_kind(subject: str, terms: Terms) -> bool:
    """Whether it has no article, as "Proposals" and "Line Velocity" have none."""
    first = subject.partition(" ")[0].lower()
    if first in DETERMINERS | PRONOUNS or re.match(rf"{FIGURE}|half|every|whoever", first):
        return False
    return " " in subject or is_plural(subject) or not is_a_stranger(subject, terms)


def is_a_stranger(subject: str, terms: Terms) -> bool:
    """Whether it could be the name of somebody who is not a player."""
    is_a_name = re.fullmatch(r"[A-Z](?:\w*[^\Ws])?(?<!ing|ion)(?<!ment|ance|ence)", subject)
    return bool(is_a_name) and terms.is_foreign(subject)
