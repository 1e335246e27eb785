"""The phrases that pick out part of a rule: a paragraph, a sentence, an item or a stretch."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any, Literal

from referee.rulebook.numerals import NUMERALS
from referee.rulebook.passages import BULLET, Passage, Unit
from referee.rulebook.reader.patterns import GRAMMAR
from referee.rulebook.reader.quotes import Quote
from referee.rulebook.reader.source import Source

_LABEL = re.compile(r"\(?(?:\d{1,2}|[a-zA-Z]|[ivx]{2,4})\)")
_NO_SUBJECT = frozenset(["rule", "the", "that", "in", "with", "by", "to", "and", "after", "before"])
_BOTH_ENDS = "inclusive [(on|at|of) both ends]"
_INCLUSIVE = rf"(\( {_BOTH_ENDS} \)|[,] {_BOTH_ENDS} [,])"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"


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
        "[top-level] [list|bulleted|numbered] item|bullet [point]|list (element|entry)": "item",
    },
)
GRAMMAR.constants(
    "units",
    {
        "paragraphs": "paragraph",
        "sentences": "sentence",
        "[list|bulleted|numbered] items|bullets|bullet points|list (elements|entries)": "item",
    },
)
GRAMMAR.constants("cardinal", {word: n for word, n in NUMERALS.items() if n})
GRAMMAR.constants(
    "test",
    {
        "(beginning|starting|(that|which) (begins|starts|begin|start)) [with]": "beginning",
        "containing|(that|which) (contains|includes|contain|include)": "containing",
        "(ending|(that|which) ends) [with|in]": "ending",
    },
)


@GRAMMAR.phrase("part", r"[the|its] [new|\( new \)] {ordinal} {unit}")
def _counted(ordinal: int, unit: Unit) -> Passage:
    return Passage(unit, ordinal)


@GRAMMAR.phrase("inner_item", "the {ordinal} (sub-bullet|subbullet|sub-item|subitem) [point]")
def _inner_item(ordinal: int) -> Passage:
    return Passage("item", ordinal, nested=True)


@GRAMMAR.phrase("part", "the {ordinal} (element|entry) (of|in) the list")
def _element(ordinal: int) -> Passage:
    return Passage("item", ordinal)


@GRAMMAR.phrase(
    "part",
    "(the|its) [sole|only|{ordinal}] [bullet|bulleted|numbered] list",
    "the [bulleted|numbered] list of {subject}",
    "the list items",
)
def _list(ordinal: int | None = None, subject: str = "") -> Passage:
    return Passage("list", ordinal, words=subject)


@GRAMMAR.scanner("subject")
def _subject(source: Source, at: int) -> Iterator[tuple[int, str]]:
    """What a list is of, in up to three words."""
    start = at
    for _ in range(3):
        token = source.token(at)
        if not token.word.isalpha() or token.word in _NO_SUBJECT or token.begins_anew:
            return
        at = token.end
        yield at, " ".join(source.text[start:at].split())


@GRAMMAR.phrase("part", "(the|its) {ordinal} {cardinal} {unit:units}")
def _several(ordinal: int, cardinal: int, unit: Unit) -> Passage | None:
    return Passage(unit, ordinal, count=cardinal) if abs(ordinal) == 1 else None


@GRAMMAR.phrase("part", "(the|its) {first:ordinal} and {second:ordinal} ({unit:units}|{unit})")
def _neighbours(first: int, second: int, unit: Unit) -> Passage | None:
    return Passage(unit, first, count=2) if first > 0 and second == first + 1 else None


@GRAMMAR.phrase("part", "{unit} {cardinal}")
def _spelled(unit: Unit, cardinal: int) -> Passage:
    return Passage(unit, cardinal)


@GRAMMAR.phrase(
    "part",
    "(the text|its text|everything) from {first:quoted} (to|through) {last:quoted} " + _INCLUSIVE,
)
def _range(first: str, last: str) -> Passage:
    return Passage("text", words=first, through=last)


@GRAMMAR.scanner("label")
def _label(source: Source, at: int) -> Iterator[tuple[int, Passage]]:
    """The item that has a mark such as `(b)` or `2)`."""
    if found := _LABEL.match(source.text, source.past_space(at)):
        yield found.end(), Passage("item", None, "beginning", found[0])


@GRAMMAR.phrase(
    "part",
    "[the] ([list] item|paragraph|subparagraph|section|subsection|clause|point|part)"
    " [labelled|labeled|numbered] {label}",
)
def _bracketed(label: Passage) -> Passage:
    return label


@GRAMMAR.phrase("part", "[the] {unit} [#|number|numbered] {number}")
def _labelled(unit: Unit, number: str) -> Passage | None:
    if not number.isdecimal():
        return None
    return (
        Passage(unit, None, "beginning", number) if unit == "item" else Passage(unit, int(number))
    )


@GRAMMAR.phrase("part", "paragraphs {first:number} and {second:number}")
def _two_numbered(first: str, second: str) -> Passage | None:
    numbered = first.isdecimal() and second.isdecimal()
    return _neighbours(int(first), int(second), "paragraph") if numbered else None


@GRAMMAR.phrase("part", "the line {test} {text}")
def _line(test: str, text: Quote) -> Passage | None:
    """Lines are wrapped at will, so only one that opens with a bullet can be meant."""
    listed = test == "beginning" and BULLET.match(text.text)
    return Passage("item", None, "beginning", text.text) if listed else None


@GRAMMAR.phrase("part", "the {unit} {test} [,] {text}")
def described(
    unit: Unit, test: Literal["beginning", "containing", "ending"], text: Quote
) -> Passage:
    return Passage(unit, None, test, text.text)


@GRAMMAR.phrase(
    "part",
    "the (definition|description) (of|for) [the|a|an] {name}",
    "the ([list] (entry|item)|bullet [point]|paragraph|section) (for|defining|describing)"
    " [the|a|an] {name}",
)
def _entry(name: str) -> Passage | None:
    """It has to open with the name, as one in a list of definitions does."""
    is_a_name = not re.search(r"(?i) (?:with|to|in|from|by|and|after|before)(?: |$)", name)
    return Passage("entry", None, "beginning", name) if is_a_name else None


_ALL = "(everything|all [[of] the] text|the text)"
_FOLLOWS = "(after|following|below|that follows)"


@GRAMMAR.phrase("anchor", "{part}", "{text}")
def _anchor(part: Passage | None = None, text: Quote | None = None) -> Passage | None:
    return Passage("text", words=text.text) if text else part


@GRAMMAR.phrase(
    "stretch",
    f"{{anchor}} [,] and ({_ALL} {_FOLLOWS} [it]|all (following|subsequent) text) [,]",
    f"(everything|[all] [the] text) from {{anchor}} [{_INCLUSIVE}]"
    " (onward|onwards|on|(to|through) the end [of the rule])",
)
def _onward(anchor: Passage) -> Passage:
    return replace(anchor, reach="onward")


@GRAMMAR.phrase("stretch", f"(everything|all [[of] the] text) {_FOLLOWS} {{anchor}}")
def _beyond(anchor: Passage) -> Passage:
    return replace(anchor, reach="beyond")


_AND = GRAMMAR.compile(", [and] | and")
_MOST_PARTS = 30


def _each_of(kind: str, source: Source, at: int) -> Iterator[tuple[int, tuple[Any, ...]]]:
    """Two or more phrases of a kind, with commas or "and" between them."""
    found: tuple[Any, ...] = ()
    starts = [at]
    while len(found) < _MOST_PARTS:
        if not (fits := [fit for start in starts for fit in GRAMMAR.scan(kind, source, start)]):
            return
        at, found = fits[0][0], (*found, fits[0][1])
        if found[1:]:
            yield at, found
        starts = [end for end, _ in _AND.match(source, at)]


GRAMMAR.scanner("quotations")(partial(_each_of, "quoted"))
GRAMMAR.scanner("labels")(partial(_each_of, "label"))
GRAMMAR.scanner("numbers")(partial(_each_of, "number"))


@GRAMMAR.phrase(
    "parts", "the [{cardinal}] {unit:units} {test} [[each of] the following :] {quotations}"
)
def _each_described(
    unit: Unit,
    test: Literal["beginning", "containing", "ending"],
    quotations: tuple[str, ...],
    cardinal: int = 0,
) -> tuple[Passage, ...] | None:
    parts = tuple(Passage(unit, None, test, each) for each in quotations)
    return parts if cardinal in (0, len(parts)) else None


@GRAMMAR.phrase("parts", "[the] {unit:units} [numbered|labelled|labeled] ({labels}|{numbers})")
def _each_labelled(
    unit: Unit, labels: tuple[Passage, ...] = (), numbers: tuple[str, ...] = ()
) -> tuple[Passage, ...] | None:
    parts = labels or tuple(filter(None, (_labelled(unit, each) for each in numbers)))
    return parts if len(parts) == len(labels or numbers) else None
