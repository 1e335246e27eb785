"""The phrases that say where a change goes: a rule, a part of one, a table or some mechanics."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from referee.rulebook.changes.base import Ref
from referee.rulebook.lookup import same
from referee.rulebook.numbering import NUMBER
from referee.rulebook.passages import BULLET, Part, Unit
from referee.rulebook.reader.cues import opens_with_amending_verb
from referee.rulebook.reader.patterns import GRAMMAR
from referee.rulebook.reader.quotes import Quote, inline_quote
from referee.rulebook.reader.source import Source

THAT_RULE = Ref()
"""Stands for whichever rule was named last."""

_MAX_RULES = 100
_NUMBER = re.compile(rf"({NUMBER})(?:/\d+)?")
_PREFIX = re.compile(r"(?:rules?\s*(?:#|no\.?\s|number\s)?\s*|r ?)(?=[\dx])", re.IGNORECASE)
_BRACKETED = re.compile(r",?\s{0,20}\(((?:[^()]|\([^()]{0,60}\)){1,150})\)")
_POWER = re.compile(
    r"\(?(?:power|p)(?:[ =:-]{1,3}| of )(?:\d(?:\.\d+)?|one|two|three)\)?", re.IGNORECASE
)
_SQUARED = re.compile(r" \[([^\[\]]{1,80})\]")
_CALLED = re.compile(r",?\s+(?:entitled|titled|called|named)\s+")
_LABEL = re.compile(r"\(?(?:\d{1,2}|[a-zA-Z]|[ivx]{2,4})\)")
_SEPARATOR = re.compile(r"(?:,|\s+[-–—]|:)?[ ]*\n?[ ]*")
_LOOSE_TITLE = re.compile(
    r"(?!Rule|R\d)[A-Z][^\s,:\"]*(?:\s+(?:[A-Z][^\s,:\"]*|of|the|and|an?|on|for|to|in|&)){0,9}"
    r"(?=,?\s+(?:by\s+\w+ing|by:|to\s+read|as\s+follows))"
)
_QUALIFIER = re.compile(
    r"[a-z]|\w\d?$|(?:If|Unless|Except|Only|Effective|Until|When|After)\b"
    r"|(?i:.*\b(?:paragraph|sentence)s?\b|(?:section|item|clause|part) \(?\w\d?\b)"
)
_ACTS_ON_TEXT = re.compile(r"(?:delet|remov|strik|drop|omit|replac|chang)\w*$", re.IGNORECASE)
_BEFORE_TITLE = re.compile(r"\b(?:in|repeal|retitle)$", re.IGNORECASE)
_NAME_WORD = re.compile(r"[^\s\"“”:;,|]*[^\s\"“”:;,.|]")
_BRACKETED_NAME = re.compile(r"\[[^\[\]]{1,80}\]")
_NOT_IN_A_NAME = frozenset(["following", "each", "every", "all", "if", "unless", "whose", "which"])
_CARDINALS = "one two three four five six seven eight nine ten"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"


@dataclass(frozen=True)
class Place:
    rules: tuple[Ref, ...] = ()
    parts: tuple[Part, ...] = ()
    table: str | None = None
    """The name of a table, which is empty if the author said only "the table"."""
    mechanics: bool = False

    def within(self, scope: "Place") -> "Place":
        """This place, with whatever it leaves unsaid taken from the one that is being amended."""
        if self.rules:
            return self
        if self.table is not None:
            inside = scope.table is None or not self.table
            return Place(scope.rules if inside else (), table=self.table or scope.table or "")
        if self.mechanics:
            return Place(scope.rules, mechanics=True)
        outer = scope.parts
        if outer and self.parts and outer[-1].unit == self.parts[0].unit:
            outer = outer[:-1]
        return replace(scope, parts=outer + self.parts)


@GRAMMAR.scanner("number")
def _number(source: Source, at: int) -> Iterator[tuple[int, str]]:
    if found := _NUMBER.match(source.text, source.skip(at)):
        yield found.end(), found[1].lower()


@GRAMMAR.scanner("name")
def _name(source: Source, at: int) -> Iterator[tuple[int, str]]:
    """A name in quotation marks or square brackets, or each run of up to seven words."""
    start = source.past_space(at)
    if bracketed := _BRACKETED_NAME.match(source.text, start):
        yield bracketed.end(), " ".join(bracketed[0].split())
        return
    if quoted := inline_quote(source, start):
        yield quoted[0], " ".join(quoted[1].split())
        return
    end = at
    for _ in range(7):
        token = source.token(end)
        word = _NAME_WORD.match(source.text, token.start, token.start + 60)
        if not word or token.begins_anew or token.word in _NOT_IN_A_NAME:
            return
        if end == at and token.word in ("the", "to", "in", "from", "of", "with"):
            return
        if "\n" in source.text[end : token.start] and opens_with_amending_verb(word[0]):
            return
        end = word.end()
        name = " ".join(source.text[start:end].split())
        yield end, name
        if name.endswith(("'s", "’s")):
            yield end - 2, name[:-2]


@GRAMMAR.scanner("power")
def _power(source: Source, at: int) -> Iterator[tuple[int, str]]:
    """Agora gives each rule a power. Rules here have none, so it is passed over."""
    if found := _POWER.match(source.text, source.skip(at)):
        yield found.end(), found[0]


_POWER_AFTER = GRAMMAR.compile("[[,] {power}]")


def _titled(source: Source, at: int, number: str) -> Iterator[tuple[int, Ref]]:
    """A rule's number, with any title and power that follow it in either order."""
    fits: dict[int, Ref] = {}
    for start, _ in _POWER_AFTER.match(source, at):
        for end, ref in _with_title(source, start, number):
            fits |= {last: ref for last, _ in _POWER_AFTER.match(source, end)}
    yield from fits.items()


def _with_title(source: Source, at: int, number: str) -> Iterator[tuple[int, Ref]]:
    """A rule's number, and each way of taking what follows it as the rule's title."""
    yield at, Ref(number)
    text, rule = source.text, source.rulebook.rule(number)
    actual = rule.title if rule else ""
    separator = _CALLED.match(text, at) or _SEPARATOR.match(text, at)
    start = separator.end() if separator else at
    if bracketed := _BRACKETED.match(text, at):
        title = " ".join(bracketed[1].split())
        if same(title, actual) or not _QUALIFIER.match(title):
            yield bracketed.end(), Ref(number, title.strip("\"“”'"))
    elif (squared := _SQUARED.match(text, at)) and same(squared[1], actual):
        yield squared.end(), Ref(number, actual)
    elif (quoted := inline_quote(source, start)) and ":" not in text[at:start]:
        yield quoted[0], Ref(number, " ".join(quoted[1].split()).rstrip(",."))
    elif actual and (
        exact := re.compile(r"\s+".join(map(re.escape, actual.split())), re.I).match(text, start)
    ):
        yield exact.end(), Ref(number, actual)
    elif start > at + 1 and (loose := _LOOSE_TITLE.match(text, start)):
        yield loose.end(), Ref(number, " ".join(loose[0].split()))


@GRAMMAR.scanner("numbered")
def _numbered(source: Source, at: int) -> Iterator[tuple[int, Ref]]:
    """`Rule 301`, `R301` or, where it could be nothing else, `301`."""
    token = source.token(at)
    prefix = _PREFIX.match(source.text, token.start)
    found = _NUMBER.match(source.text, prefix.end() if prefix else token.start)
    # After "delete" and its like, a bare number is as likely to be some of a rule's text.
    of_text = _ACTS_ON_TEXT.search(source.text, max(at - 12, 0), at)
    if found and (prefix or (len(found[1]) > 2 and not of_text)):
        yield from _titled(source, found.end(), found[1].lower())


@GRAMMAR.scanner("title")
def _title(source: Source, at: int) -> Iterator[tuple[int, str]]:
    """A title in quotation marks, or without them if a rule has it."""
    for end, name in GRAMMAR.scan("name", source, at):
        quoted = source.text[source.past_space(at)] in "\"“'‘"
        if quoted or any(same(rule.title, name) for rule in source.rulebook.rules):
            yield end, name


@GRAMMAR.phrase("rule", "[the] [existing|current] [{power}] {numbered}")
def _by_number(numbered: Ref, power: str = "") -> Ref:
    return numbered


@GRAMMAR.phrase(
    "rule", r"the {name} rule \( [rule] {number} \)", r"{name:title} \( rule {number} \)"
)
def _by_both(name: str, number: str) -> Ref:
    return Ref(number, name)


@GRAMMAR.phrase(
    "rule", "the {title} rule", "[the] rule [section] [titled|entitled|called|named] {title}"
)
def _by_title(title: str) -> Ref:
    return Ref(None, title)


@GRAMMAR.scanner("rule")
def _by_title_alone(source: Source, at: int) -> Iterator[tuple[int, Ref]]:
    """`In "Tea", ...`. After any other word, the quotation could be some of a rule's text."""
    if _BEFORE_TITLE.search(source.text, max(at - 8, 0), at):
        for end, title in GRAMMAR.scan("quoted", source, at):
            if any(same(rule.title, title) for rule in source.rulebook.rules):
                yield end, Ref(None, title.rstrip(","))


@GRAMMAR.phrase("rule", "{quoted}")
def _by_heading(quoted: str) -> Ref | None:
    heading = re.fullmatch(rf"Rule ({NUMBER}) [-–—] (.+)", quoted)
    return Ref(heading[1], heading[2]) if heading else None


GRAMMAR.constants("rule", {"(that|the same|said|the) rule": THAT_RULE})
_AND = GRAMMAR.compile(", and | , | and | &")


@GRAMMAR.scanner("rules")
def _rules(source: Source, at: int) -> Iterator[tuple[int, tuple[Ref, ...]]]:
    """One rule or a list of them."""
    lists: list[tuple[int, tuple[Ref, ...]]]
    lists = [(end, (ref,)) for end, ref in GRAMMAR.scan("rule", source, at)]
    plural = source.token(at).word == "rules"
    for _ in range(_MAX_RULES):
        yield from lists
        longer: dict[int, tuple[Ref, ...]] = {}
        for end, refs in lists:
            for after, _ in _AND.match(source, end):
                more = GRAMMAR.scan("rule", source, after)
                for last, number in GRAMMAR.scan("number", source, after) if plural else ():
                    more = [*more, *_titled(source, last, number)]
                longer |= {last: (*refs, ref) for last, ref in more}
        if not (lists := list(longer.items())):
            return


@GRAMMAR.scanner("roll")
def _roll(source: Source, at: int) -> Iterator[tuple[int, Place]]:
    """Rules that are listed under their instruction, with or without braces."""
    start = source.past_space(at)
    close = source.braces.get(start)
    for end, refs in _listed_rules(source, start + 1 if close else at):
        if not close or source.past_space(end) == close - 1:
            yield close or end, Place(refs)


@GRAMMAR.scanner("listed_rules")
def _listed_rules(source: Source, at: int) -> Iterator[tuple[int, tuple[Ref, ...]]]:
    """Rules that each have a line to themselves."""
    refs: list[Ref] = []
    while len(refs) < _MAX_RULES:
        start = source.skip(at)
        bullet = BULLET.match(source.text, start)
        fits = GRAMMAR.scan("numbered", source, bullet.end() if bullet else start)
        ends = [(end + source.text.startswith(tuple(",;."), end), ref) for end, ref in fits]
        if not (whole := [fit for fit in ends if source.ends_line(fit[0])]):
            break
        at, ref = whole[-1]
        refs.append(ref)
    if refs:
        yield at, tuple(refs)


GRAMMAR.constants(
    "ordinal",
    {
        **{
            f"{word}|{n}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(n, 'th') }": n
            for n, word in enumerate(_ORDINALS.split(), 1)
        },
        "opening": 1,
        "last|final|closing": -1,
        "penultimate|second-to-last|second-last|next-to-last|second [to] last": -2,
    },
)
GRAMMAR.constants(
    "unit",
    {
        "paragraph": "paragraph",
        "sentence": "sentence",
        "[top-level] [list|bulleted|numbered] item|bullet [point]": "item",
    },
)
GRAMMAR.constants(
    "units", {"paragraphs": "paragraph", "sentences": "sentence", "[list] items": "item"}
)
GRAMMAR.constants("cardinal", {word: n for n, word in enumerate(_CARDINALS.split(), 1)})
GRAMMAR.constants(
    "test",
    {
        "(beginning|starting|(that|which) (begins|starts)) [with]": "beginning",
        "containing|(that|which) contains": "containing",
        "(ending|(that|which) ends) [with|in]": "ending",
    },
)


@GRAMMAR.phrase("part", "[the|its] {ordinal} {unit}")
def _counted(ordinal: int, unit: Unit) -> Part:
    return Part(unit, ordinal)


GRAMMAR.constants("part", {"(the|its) [sole|only] [bulleted|numbered] list": Part("list")})


@GRAMMAR.phrase("part", "(the|its) {ordinal} {cardinal} {unit:units}")
def _several(ordinal: int, cardinal: int, unit: Unit) -> Part | None:
    return Part(unit, ordinal, count=cardinal) if abs(ordinal) == 1 else None


@GRAMMAR.phrase("part", "(the|its) {first:ordinal} and {second:ordinal} ({unit:units}|{unit})")
def _neighbours(first: int, second: int, unit: Unit) -> Part | None:
    return Part(unit, first, count=2) if first > 0 and second == first + 1 else None


@GRAMMAR.phrase("part", "{unit} {cardinal}")
def _spelled(unit: Unit, cardinal: int) -> Part:
    return Part(unit, cardinal)


@GRAMMAR.phrase(
    "part",
    r"(the text|its text|everything) from {first:quoted} (to|through) {last:quoted}"
    r" (\( inclusive \)|[,] inclusive [,])",
)
def _range(first: str, last: str) -> Part:
    return Part("text", words=first, through=last)


@GRAMMAR.scanner("label")
def _label(source: Source, at: int) -> Iterator[tuple[int, Part]]:
    """The item that has a mark such as `(b)` or `2)`."""
    if found := _LABEL.match(source.text, source.past_space(at)):
        yield found.end(), Part("item", None, "beginning", found[0])


@GRAMMAR.phrase(
    "part",
    "[the] ([list] item|paragraph|subparagraph|section|subsection|clause|point|part)"
    " [labelled|labeled|numbered] {label}",
)
def _bracketed(label: Part) -> Part:
    return label


@GRAMMAR.phrase("part", "{unit} {number}")
def _labelled(unit: Unit, number: str) -> Part | None:
    if not number.isdecimal():
        return None
    return Part(unit, None, "beginning", number) if unit == "item" else Part(unit, int(number))


@GRAMMAR.phrase("part", "the {unit} {test} {text}")
def _described(unit: Unit, test: Literal["beginning", "containing", "ending"], text: Quote) -> Part:
    return Part(unit, None, test, text.text)


@GRAMMAR.phrase(
    "place",
    "[the [entire|whole|full] (text|wording|body) of|the entirety of] {rules}",
    "{rules} ' s (text|wording)",
    r"{rules} (- -|\(|,) in (that|this) order (- -|\)|,)",
    "[the (text|wording) of] {part} [(of|in) {outer:part}] [(of|in|from) {rules}]",
    "{rules} (,|' s) {part}",
    "[each of] the following rules [[,] in [this] order] : ({rules:listed_rules}|{rules})",
)
def _wording(
    rules: tuple[Ref, ...] = (), part: Part | None = None, outer: Part | None = None
) -> Place:
    return Place(rules, tuple(filter(None, (outer, part))))


@GRAMMAR.phrase("place", "{rule} [,] (section|clause|item) {number}")
def _numbered_item(rule: Ref, number: str) -> Place:
    return Place((rule,), (Part("item", None, "beginning", number),))


def _described_item(test: Literal["beginning", "containing", "ending"], text: Quote) -> Place:
    return Place(parts=(_described("item", test, text),))


for _kind, _word in (("item_with_bullet", "including"), ("item_without_bullet", "excluding")):
    GRAMMAR.phrase(
        _kind,
        rf"the [list] item \( {_word} (the|its) [preceding|leading] (bullet [point]|hyphen|dash) \)"
        " {test} {text}",
    )(_described_item)


@GRAMMAR.scanner("place")
def _cited_item(source: Source, at: int) -> Iterator[tuple[int, Place]]:
    """`Rule 301(b)`. After a space, the letter could as well number the instructions."""
    for end, rule in GRAMMAR.scan("numbered", source, at):
        if source.text.startswith("(", end):
            for last, item in GRAMMAR.scan("label", source, end):
                yield last, Place((rule,), (item,))


@GRAMMAR.phrase(
    "mechanics",
    "(the|its) (mechanics|code) [(of|in|for|from) {rules}]",
    "{rules} ' s (mechanics|code)",
)
def _mechanics(rules: tuple[Ref, ...] = ()) -> Place:
    return Place(rules, mechanics=True)


@GRAMMAR.phrase(
    "table",
    "[the|its] [{name}] (table|tables) [(in|of|from) {rule}]",
    "[the] table [:|of|called|named] {name} [(in|of|from) {rule}]",
    "{rule} ' s [{name}] table",
)
def _table(name: str = "", rule: Ref | None = None) -> Place | None:
    if re.search(r"(?i)(?:^| )(?:in|from|to|the|rule|its|row|column)(?: |$)|^of ", name):
        return None
    return Place((rule,) if rule else (), table=name)


@GRAMMAR.phrase("anywhere", "{it:place}", "{it:mechanics}", "{it:table}")
def _anywhere(it: Place) -> Place:
    return it
