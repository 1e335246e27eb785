"""Finds the sentence of a rule in force that some prose would take the place of.

Prose is a rival to a rule if it speaks of the same things and of nothing else, and gives another
figure or says the opposite. Any word of its own may make it an exception, which can stand.
"""

import re
from dataclasses import dataclass
from functools import lru_cache

from referee.rulebook.lookup import words
from referee.rulebook.model import Rule
from referee.rulebook.numerals import FIGURE, NUMERALS
from referee.rulebook.reader import statements
from referee.rulebook.reader.clauses import pattern, split
from referee.rulebook.reader.terms import Terms
from referee.rulebook.wordlists import word_set

_NOTIONS = {
    "price": "cost price priced buy bought purchase purchased purchasable sale fee charge retail",
    "start": "start begin initial initially opening newcomer join default",
    "gain": "gain get receive earn collect income allowance wage salary payday stipend payout",
    "give": "give given gift gifted transfer transferred transferable hand trade traded donate",
    "lose": "lose lost forfeit",
}
_NOTION_OF = {word: notion for notion, said in _NOTIONS.items() for word in said.split()}
_IDLE = (
    statements.BE
    | statements.HAVE
    | statements.MODALS
    | statements.DETERMINERS
    | statements.PRONOUNS
    | word_set(
        "of to from in into on at by for with per as off out up and or there do doe not never "
        "nobody one none nothing everyone everybody anyone player member people person club game "
        "other else announcement apiece now henceforth future forward going longer anymore just "
        "again instead rather than new amount number rate sum balance capital total worth set "
        "stand allowed allow permitted permit able possible legal forbidden forbid prohibited "
        "prohibit banned ban illegal outlawed disallowed impossible free pay paid s t don doesn "
        "you away non need take arrive come happen occur usual normal regular"
    )
)
_TIMES = word_set(
    "day daily week weekly fortnight fortnightly month monthly year yearly end monday tuesday "
    "wednesday thursday friday saturday sunday twice"
)
_DENIES = pattern(
    r"\b(?:not|no|never|nobody|none|cannot|forbid\w*|prohibit\w*|ban(?:ned)?|illegal|outlawed"
    r"|disallowed|impossible|non)\b|n['’]t\b"
)
_PLAINLY = {
    r"\b(?:start|beginning) of (?=each|every|the (?:day|week|month|year))": "",
    r"\b(?:sells?|sold|go(?:es)?) (?=for|at)": "cost ",
    r"\b(?:instead of|rather than|not) \d.*|\bon top\b": "",
    r"\bevery (?:other|second) week": "fortnightly",
    r"(?<=\d)( \w+)? (?:more|less|fewer)\b(?! than)": r"\1 extra",
}
_VAGUE = "(?:free|nothing|extra|double|half)"
_A_FIGURE = pattern(rf"(?<![\w.])(?<!no )(?:{FIGURE}(?! another)|{_VAGUE}\b)")
_LONGEST = 300
_MOST_UNSAID = 1
"""How many of a rule's notions its rival may take for granted."""


@dataclass(frozen=True)
class Rival:
    rule: Rule
    old: str
    new: str | None
    """What would say the same in its place: nothing for a denial, and None if that is not known."""


@dataclass(frozen=True)
class _Gist:
    text: str
    notions: frozenset[str]
    times: frozenset[str]
    figures: tuple[str, ...]
    denies: bool


def rival_of(sentence: str, terms: Terms) -> Rival | None:
    new = _gist(sentence[:_LONGEST])
    if not new.notions or len(sentence) > _LONGEST:
        return None
    fitting = [
        (len(old.notions - new.notions), at, rule, old)
        for at, rule in enumerate(terms.rulebook.rules)
        if new.notions - {"price"} <= _all_notions(rule.title, rule.text)
        for old in _gists(rule)
        if _clash(new, old, _gist(rule.title).notions)
    ]
    if not fitting:
        return None
    _, _, rule, old = min(fitting, key=lambda fit: fit[:2])
    return Rival(rule, *_change(old, new))


def _clash(new: _Gist, old: _Gist, title: frozenset[str]) -> bool:
    if not new.notions <= old.notions | title or not new.notions & old.notions:
        return False
    if len(old.notions - new.notions) > _MOST_UNSAID + (new.notions == title):
        return False
    if new.times and not old.times:
        return False
    is_refigured = new.figures and old.figures and _values(new) != _values(old)
    is_within_it = "week" in old.times and all(re.search(r"\wday$", it) for it in new.times)
    if new.times - old.times and not is_within_it:
        return not is_refigured
    return bool(is_refigured or new.times - old.times) or (
        new.denies != old.denies and not new.figures
    )


def refigured(rule: Rule, passage: str) -> tuple[str, str] | None:
    """The old words and the new, if a rule has one figure and a passage gives one other."""
    old, new = _gist(" ".join(rule.text[: _LONGEST * 4].split())), _gist(passage)
    values = [it for it in _values(new) if it not in _values(old)]
    if len(old.figures) != 1 or len(values) != 1 or re.search(rf"(?i)\bby {FIGURE}", passage):
        return None
    return _with_figure(old, values[0])


def _change(old: _Gist, new: _Gist) -> tuple[str, str | None]:
    values = _values(new)
    if new.denies != old.denies and not values:
        return old.text, ""
    is_refigured = len(old.figures) == len(values) == 1 and values != _values(old)
    if is_refigured and (least := _with_figure(old, values[0])):
        return least
    return old.text, new.text if values and all(it[-1].isdigit() for it in values) else None


def _with_figure(old: _Gist, value: str) -> tuple[str, str] | None:
    found = re.search(rf"(?:\w+ )?(?<![\w.]){re.escape(old.figures[0])}\b(?: \w+)?", old.text)
    is_exact = value[-1].isdigit() and not re.fullmatch(_VAGUE, old.figures[0].lower())
    return (found[0], found[0].replace(old.figures[0], value)) if found and is_exact else None


def _values(gist: _Gist) -> list[str]:
    said = (each.lower() for each in gist.figures)
    return ["0" if it in ("free", "nothing") else str(NUMERALS.get(it, it)) for it in said]


def _gists(rule: Rule) -> list[_Gist]:
    paragraphs = (" ".join(part.split()) for part in rule.body if isinstance(part, str))
    said = (text[start:end] for text in paragraphs for start, end in split(text))
    return [_gist(each) for each in said if len(each) <= _LONGEST]


@lru_cache(maxsize=1024)
def _all_notions(title: str, text: str) -> frozenset[str]:
    """By which most rules are passed over unread. A price may be given in other words."""
    return frozenset(map(_notion, words(f"{title} {text}")))


@lru_cache(maxsize=1024)
def _gist(text: str) -> _Gist:
    plain = _plainly(text)
    said = set(words(_A_FIGURE.sub(lambda it: "cost" * (it[0] == "free"), plain)))
    times = frozenset(it.removesuffix("ly").replace("dai", "day") for it in said & _TIMES)
    kept = (it for it in said - _TIMES - _IDLE if not it.endswith("ly") or it in _NOTION_OF)
    figures = tuple(_A_FIGURE.findall(plain))
    notions = frozenset(map(_notion, kept))
    notions -= {"gain"} if "start" in notions and not times else set()
    return _Gist(text, notions, times, figures, bool(_DENIES.search(plain)))


def _plainly(text: str) -> str:
    for wording, plain in _PLAINLY.items():
        text = re.sub(wording, plain, text, flags=re.IGNORECASE)
    return text


def _notion(word: str) -> str:
    stems = (word, re.sub(r"(.)\1?ing$", r"\1", word), word.removesuffix("ing") + "e")
    return next((_NOTION_OF[it] for it in stems if it in _NOTION_OF), word)
