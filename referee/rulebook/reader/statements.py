"""Parts a main clause into its subject, its verb and the rest, by the small words of English.

It needs no dictionary, so a verb that it has never met is still found.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from referee.rulebook.numerals import FIGURE
from referee.rulebook.reader import verbs
from referee.rulebook.wordlists import word_set

BE = word_set("is are be been being was were am")
HAVE = word_set("has have had")
MODALS = word_set("may might can cannot could must shall should will would ought")
DETERMINERS = word_set(
    "a an the each every all any no some another both either neither this these those such "
    "eir their his her its our my your"
)
PREPOSITIONS = word_set(
    "of to from in into on onto at by for with without within among amongst between over under "
    "per as than through throughout against about across towards upon outside inside via except "
    "after before during until"
)
PARTICLES = word_set("up down out off away back over in")
CONJUNCTIONS = word_set(
    "and or but if unless when whenever while where because since so once although though provided"
)
PRONOUNS = word_set("e he she it they we you")
_AUXILIARIES = BE | HAVE | MODALS | word_set("do does did")
_PAST = word_set("was were had did")
_RELATIVES = word_set("who whom whose which that whoever whatever")
_ADVERBS = word_set(
    "not never always also now then hereby only just still again each all both no longer first "
    "henceforth thereby instead therefore hereafter once"
)
_CLOSED = DETERMINERS | PREPOSITIONS | PARTICLES | CONJUNCTIONS | PRONOUNS | _RELATIVES | _ADVERBS
_PARTICIPLES = word_set(
    "given paid repaid made taken forgiven sent put set reset cut split shut let dealt undone done "
    "withdrawn drawn written rewritten rerun re-run run begun thrown upheld held withheld sold "
    "bought brought lost won spent lent left burnt swept torn worn shown sworn chosen frozen "
    "stolen struck stricken broken hidden known kept cast told thought found met built gone "
    "forbidden forgotten overthrown overridden bound wound"
)
_WORD = re.compile(r'\[[^\]]*\]|""|\w+(?:[-.:\'’]\w+)*[\'’%]?|[,;:]')
_CONTRACTED = re.compile(r"(?i)\b(ca|wo|sha|\w+?)n['’]t\b")
_IN_FULL = {"ca": "can", "wo": "will", "sha": "shall"}
_NOT_ADVERBS = ("apply", "supply", "reply", "comply", "multiply", "tally", "rally", "fly")
_MOST_WORDS = 120


@dataclass(frozen=True)
class Statement:
    subject: str
    helpers: frozenset[str] = frozenset()
    """The auxiliaries and adverbs that come with the verb."""
    verb: str = ""
    """In lower case. It is `be` where nothing more follows that, and empty if there is none."""
    rest: str = ""

    @property
    def is_passive(self) -> bool:
        is_helped = not self.helpers.isdisjoint(BE | {"get", "gets"})
        return is_helped and _is_participle(self.verb)

    @property
    def predicate(self) -> str:
        return f"{self.verb} {self.rest}".strip()

    @property
    def is_past(self) -> bool:
        is_perfect = self.verb != "have" and not self.helpers.isdisjoint(HAVE)
        return (is_perfect and "to" not in self.helpers) or not self.helpers.isdisjoint(_PAST)

    @property
    def is_caused(self) -> bool:
        """Whether its subject has something done, as in "has eir score reset"."""
        return self.verb == "have" and any(map(_is_participle, self.rest.split()[2:3]))

    @property
    def has_object(self) -> bool:
        first = self.rest.partition(" ")[0].lower()
        is_adverb = first in _ADVERBS - DETERMINERS or first.endswith("ly")
        return bool(first) and not (is_adverb or first in PREPOSITIONS | PARTICLES | {",", ";"})


def statement_of(main: str) -> Statement:
    spelt = _CONTRACTED.sub(lambda it: f"{_IN_FULL.get(it[1].lower(), it[1])} not", main)
    words = _WORD.findall(spelt)[:_MOST_WORDS]
    at = _auxiliary(words) or _finite(words)
    if not at:
        return Statement(" ".join(words))
    start = at
    while start > 1 and _is_adverb(words[start - 1]):
        start -= 1
    end = _end_of_helpers(words, at)
    subject, helpers = " ".join(words[:start]), [word.lower() for word in words[start:end]]
    last = next((word for word in reversed(helpers) if word in BE | HAVE | MODALS | {"to"}), "")
    if last in BE | HAVE and not (words[end:] and _is_participle(words[end])):
        cut = end - helpers[::-1].index(last)
        verb = "be" if last in BE else "have"
        return Statement(subject, frozenset(helpers), verb, " ".join(words[cut:]))
    verb = words[end].lower() if words[end:] else ""
    return Statement(subject, frozenset(helpers), verb, " ".join(words[end + 1 :]))


def is_plural(word: str) -> bool:
    return word.lower() == "people" or bool(re.search(r"(?i)[^siu'’\W]s$", word))


def _is_adverb(word: str) -> bool:
    return word in _ADVERBS or (word.islower() and word.endswith("ly") and word not in _NOT_ADVERBS)


def _is_participle(word: str) -> bool:
    return word in _PARTICIPLES or bool(re.fullmatch(r"[a-z-]{2,}(?:[^e]|re)ed", word))


def _end_of_helpers(words: Sequence[str], at: int) -> int:
    while at < len(words):
        word, before = words[at].lower(), words[at - 1].lower()
        is_passive = word in ("get", "gets") and any(map(_is_participle, words[at + 1 : at + 2]))
        is_bound = word == "to" and before in BE | HAVE | {"ought", "not", "hereby"}
        if not (word in _AUXILIARIES or _is_adverb(word) or is_passive or is_bound):
            break
        at += 1
    return at


def _auxiliary(words: Sequence[str]) -> int:
    """Where the first is that belongs to no clause within the subject."""
    at, is_within = 1, bool(words) and words[0].lower() in _RELATIVES - {"that"}
    while at < len(words):
        word = words[at].lower()
        if word in CONJUNCTIONS - {"and", "or", "since"} or word in (";", ":"):
            break
        if word in _AUXILIARIES - {"being", "been"} and words[at - 1] not in (
            "to",
            "and",
            "or",
            ",",
        ):
            if not is_within:
                return at
            at, is_within = _end_of_helpers(words, at), False
            continue
        if word in _RELATIVES | PRONOUNS:
            is_within = True
        elif _agrees(words, at):
            is_verb = verbs.plain_form(word) != word or verbs.is_state(word)
            if not is_within and is_verb and _opens_object(words, at + 1):
                break
            is_within = False
        at += 1
    return 0


def _opens_object(words: Sequence[str], at: int) -> bool:
    return any(it in DETERMINERS or re.fullmatch(FIGURE, it) for it in words[at : at + 1])


def _finite(words: Sequence[str]) -> int:
    """Where the first word is that agrees with a subject, as a verb in the present tense does."""
    at, is_within = 1, bool(words) and words[0].lower() in _RELATIVES - {"that"}
    while at < len(words):
        word = words[at]
        if word in _RELATIVES | PRONOUNS:
            is_within = True
        elif is_within and word in _AUXILIARIES:
            at, is_within = _end_of_helpers(words, at), False
        elif is_within and (_agrees(words, at) or _is_participle(word)):
            is_within = False
        elif _agrees(words, at):
            return at
        at += 1
    return 0


def _agrees(words: Sequence[str], at: int) -> bool:
    word, following = words[at], "".join(words[at + 1 : at + 2])
    before = next((it for it in reversed(words[:at]) if not _is_adverb(it)), "the").lower()
    is_floating = words[at - 1] in ("each", "all", "both") and is_plural(before)
    if words[at - 1] in DETERMINERS and not is_floating:
        return False
    if not (word.islower() and word[0].isalpha()) or word in _CLOSED or _is_adverb(word):
        return False
    if before in DETERMINERS | PREPOSITIONS | CONJUNCTIONS or re.search(r"['’]s?$", before):
        return False
    is_known = verbs.is_known(verbs.plain_form(word)) or verbs.is_state(word)
    if before in _RELATIVES | PRONOUNS:
        return before != "whose"
    if re.fullmatch(r"(?:player|member|person|officer)s?", word):
        return False
    if is_plural(word) or word.endswith("sses"):
        is_verb = verbs.is_known(following) or verbs.is_state(following) or following == "go"
        is_followed = following.islower() and is_verb and not is_plural(following)
        is_one_of_many = words[0].lower() in ("a", "an", "the") and "of" in words[:at]
        is_noun = re.fullmatch(FIGURE, before) or (is_plural(before) and not is_one_of_many)
        return not (is_noun and not is_known) and not (is_followed and not is_plural(before))
    if word.endswith("ing") or (_is_participle(word) and not verbs.is_known(word)):
        return False
    are_many = "and" in words[:at] or any(map(is_plural, words[:at]))
    is_joined = "and" in words[:at] and words[at - 1].istitle()
    return is_plural(before) or is_joined or (are_many and is_known)
