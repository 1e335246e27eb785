"""Takes a sentence apart: what is put before its main clause, its mood, and when it holds."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from itertools import pairwise

from referee.rulebook.numbering import NUMBER
from referee.rulebook.reader import verbs
from referee.rulebook.reader.statements import Statement, statement_of
from referee.rulebook.reader.terms import QUOTATION

LONGEST = 1200
"""How much of a sentence is looked at."""
_MOST_FRONTS = 6
RULE = rf"\b(?:rules? #?|r){NUMBER}"


class Mood(Enum):
    ORDER = auto()
    QUESTION = auto()
    PERSONAL = auto()
    """Its subject is its author."""
    BINDING = auto()
    """It says what must or may be."""
    STATEMENT = auto()


class Occasion(Enum):
    ONCE = auto()
    """It says so, or is tied to the adoption of its proposal."""
    NOW = auto()
    """It speaks of how things stand today."""
    ALWAYS = auto()
    UNSAID = auto()


def pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_STOP = re.compile(
    r"""(?<!\b[A-Z])(?<!\b(?:St|Mr|Dr))[.!?]["”')]*(?:\s+(?=[^\sa-z])|\s*\n(?= *[a-z]+\d))"""
)
_CITATION = pattern(
    r"\b(?:under|per|see|despite|notwithstanding|over|purposes? of|pursuant to|according to"
    r"|accordance with|(?:breach|violation) of|(?:break|obey|violate)s?|(?:that|who) \w+"
    r"|(?:\w+ed|given|as) (?:in|by)"
    rf"(?<!changed in)(?<!replaced in)(?<!removed in)(?<!deleted in)(?<!added in)) {RULE}"
    r"|\bthis rule\b|\bunder the rule(?:s|set)\b"
)
"""A rule that is cited, or the new rule itself, as against one that is to be changed."""
_REASON = pattern(r",? (?:because|for \w+ing) .*")
_ADOPTION = (
    r"(?:(?:immediately|effective) )?(?:(?:(?:up)?on|at|after|with) (?:the |its )?"
    r"(?:enactment|adoption|passage|passing)(?! (?:through|over|by|at|an?|the)\b)"
    r"(?: of this(?: rule| proposal)?)?"
    r"|(?:when|once|if|as soon as|after|should|at the (?:time|moment)(?: that)?)"
    r" this(?: rule| proposal)?"
    r" (?:(?:is|be) (?:enacted|adopted|passed)|pass(?:es)?|(?:takes|comes into) effect))\b(?! of)"
)
_ONE_OFF = (
    r"(?:(?:as )?an? )?(?:one[- ](?:off|time|shot)|once[- ]off)(?: only)?\b"
    r"|(?:just|only|for|for just) this (?:once|one time)|this once|(?:this|one) time only"
    r"|on (?:this|one) occasion(?: only)?|once and for all|once and once only"
)
_AT_ONCE = r"right (?:now|away)|at once|forthwith|today|effective immediately|with immediate effect"
_ON_ADOPTION = pattern(rf"{_ADOPTION},? ")
_AT_ADOPTION = pattern(rf"\b{_ADOPTION}")
_ONCE = pattern(rf"\b(?:{_ADOPTION}|{_ONE_OFF})")
_NOW = pattern(
    r"\b(?:ongoing|outstanding|this proposal|in progress|on or about|hereby|so far|to date"
    r"|(?:current|existing|present) (?:\w+ )?(?:player|member)s?|last (?:week|month|year))\b"
)
_FRONTED_NOW = pattern(rf"(?:{_AT_ONCE}|immediately|now|(?:just |only )?once(?: only)?)$")
_REPEATS = (
    r"whenever|(?<!has )(?<!have )ever(?! \w+ed)|always|never(?! been| \w+ed\W*$)|henceforth"
    r"|from now on|in future|per(?! (?:player|member|head))"
    r"|(?:dai|week|month|year)ly|(?:each|every) (?:\w+ )?(?:time(?! [\w ]{1,20}(?:ed|met|was) )"
    r"|turn|move|round|day|week|month"
    r"|quarter|year|game|ballot)|(?:each|every|on) \w+days?|at (?:each|every)"
    r"|(?:on|in) (?:each|every) (?:proposal|vote|case|election)"
    r"|for (?:each|every) \w+ (?:that )?s?he (?!has|owns|holds)\w+s"
)
_ALWAYS = pattern(rf"\b(?:{_REPEATS})\b")
_USUALLY = pattern(
    r"\b(?:when|while(?! we)|at the (?:start|beginning|end) of (?:eir|its|their|the)|on joining"
    r"|(?<!won )(?<!lost )(?<!start )(?<!begin )(?<!hold )(?<!made )(?<!ed )"
    r"(?<!\bas )(?<!ed for )(?:a|any) (?!new)(?:\w+ )?(?:time|turn|move|round|day|week"
    r"|month|quarter|year|game|ballot)(?! of))\b"
)
"""Speaks of every such occasion, unless the sentence says that it is for once."""
_BARE_FRONT = pattern(
    rf"(?:{_ADOPTION}|{_AT_ONCE}|(?:{_ONE_OFF})(?=[,:]| (?:{verbs.DONE}|each|every|all)\b)"
    r"|hereby|then|also|next|finally|immediately|please|now)[,:]? "
)
"""Needs no comma after it."""
_FRONTING = pattern(
    r"(?:if|unless|should|when(?:ever)?|while|upon|on|once|provided|after|before|in|within|from|to"
    r"|at|for|as|by|with|since|because|during|just|only|starting|effective|each \w+,|\w+ly,)\s"
)
_END_OF_FRONT = pattern(r"[,:] (?:then,? )?| then (?!\w+s\b)")
_GOES_ON = pattern(r"(?:and|or|but|which|who|whose|including|\w+ing|\d)\b")
_GROUNDS = pattern(
    rf"[^:]{{1,200}}?(?:,? so|:) (?=(?:{'|'.join(sorted(verbs.OF_PLAY))}) (?:h(?:im|er)\b"
    r"|(?-i:[A-Z])))"
)
"""A statement may be no more than the reason for an order."""
_LEAD = pattern(verbs.LEAD)
_BULLET = re.compile(r"[-*_•>( ]*")
_PERSONAL = re.compile(r"I(?:['’]| [a-z])")
_OBLIGES = re.compile(
    r"\b(?:(?i:must|shall|may)(?! (?:have \w+ed|have been|seem|well|as well|look|want"
    r"|prefer|like|wish|think|find|need|wonder|help|go(?=[.!]))\b)"
    r"|CAN|CANNOT|(?:is|are) (?:forbidden|prohibited|required to|entitled to))\b"
)


def split(paragraph: str) -> list[tuple[int, int]]:
    """Where each sentence starts and ends. A stop inside a quotation ends none."""
    cuts = [0, *(stop.end() for stop in _STOP.finditer(_masked(paragraph))), len(paragraph)]
    spans = ((a, a + len(paragraph[a:b].rstrip())) for a, b in pairwise(cuts))
    return [(start, end) for start, end in spans if end > start]


def _masked(text: str) -> str:
    return QUOTATION.sub(lambda said: f'"{"x" * (len(said[1]) - 1)}{said[1][-1]}"', text)


def is_one_off(front: str) -> bool:
    """Whether it says in so many words that what follows is done once."""
    return bool(re.match(rf"(?i){_ONE_OFF}", front))


def uncited(text: str) -> str:
    return _CITATION.sub("", text)


def as_order(act: str) -> str:
    """An act without "Upon enactment", which goes without saying."""
    opening = _ON_ADOPTION.match(act)
    rest = act[opening.end() :] if opening else ""
    if opening and "this proposal" in opening[0].lower():
        rest = re.sub(r"\bits (author|proposer)\b", r"the \1 of this proposal", rest)
    return rest[0].upper() + rest[1:] if rest else act


@dataclass(frozen=True)
class Clause:
    """One sentence, with single spaces."""

    text: str

    @property
    def fronts(self) -> tuple[str, ...]:
        """The conditions, times, places and reasons that come before the main clause."""
        return self._parts[:-1]

    @property
    def main(self) -> str:
        return self._parts[-1]

    @property
    def verb(self) -> str:
        """That of an order."""
        return self.main.partition(" ")[0].rstrip(",:.*_").lower()

    @cached_property
    def gist(self) -> "Clause":
        """Without its quotations, its citations and its reason, none of which it acts on."""
        return Clause(QUOTATION.sub('""', uncited(_REASON.sub("", self.text))))

    @property
    def is_on_adoption(self) -> bool:
        return bool(_AT_ADOPTION.search(self.text))

    @cached_property
    def statement(self) -> Statement:
        return statement_of(self.gist.main)

    @cached_property
    def mood(self) -> Mood:
        if self.text.rstrip(")").endswith("?"):
            return Mood.QUESTION
        if verbs.is_order(self.main):
            return Mood.ORDER
        if _PERSONAL.match(self.text, _past(_BULLET, self.text)):
            return Mood.PERSONAL
        return Mood.BINDING if _OBLIGES.search(self.text) else Mood.STATEMENT

    @cached_property
    def occasion(self) -> Occasion:
        said = _ONCE.sub("", self.gist.text)
        if _ALWAYS.search(said):
            return Occasion.ALWAYS
        is_usual = bool(_USUALLY.search(said))
        if is_one_off(self.text) or (_ONCE.search(self.text) and not is_usual):
            return Occasion.ONCE
        if is_usual:
            return Occasion.ALWAYS
        is_now = _NOW.search(said) or any(map(_FRONTED_NOW.match, self.fronts))
        return Occasion.NOW if is_now else Occasion.UNSAID

    @cached_property
    def _parts(self) -> tuple[str, ...]:
        text, fronts = _masked(self.text), list[str]()
        at = _main_from(text, _past(_BULLET, text))
        while len(fronts) < _MOST_FRONTS and (cut := _end_of_front(text, at)):
            fronts.append(self.text[at:cut].removesuffix("then ").rstrip(",: "))
            at = _main_from(text, cut)
        return (*fronts, self.text[at:])


def _past(opening: re.Pattern[str], text: str, at: int = 0) -> int:
    found = opening.match(text, at)
    return found.end() if found else at


def _main_from(text: str, at: int) -> int:
    """Past a label and words such as "and" or "I propose to", if they lead up to something."""
    led = _past(_LEAD, text, at)
    rest = text[led : led + 300]
    return led if verbs.is_order(rest) or verbs.amends(rest) or _FRONTING.match(rest) else at


def _end_of_front(text: str, at: int) -> int | None:
    if bare := _BARE_FRONT.match(text, at):
        return bare.end()
    if not _FRONTING.match(text, at):
        grounds = _GROUNDS.match(text, at)
        return grounds.end() if grounds and not _OBLIGES.search(grounds[0]) else None
    # A comma may fall inside a condition, so an order after any of them is the main clause.
    cuts = [cut.end() for cut in _END_OF_FRONT.finditer(text, at, at + 400)]
    orders = (cut for cut in cuts if verbs.is_known_order(text[_past(_LEAD, text, cut) :][:300]))
    return next(orders, None) or next((cut for cut in cuts if not _GOES_ON.match(text, cut)), None)
