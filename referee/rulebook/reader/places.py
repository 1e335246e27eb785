"""The phrases that say where a change goes: a rule, a part of one, a table or some mechanics."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from referee.rulebook.changes.base import Ref
from referee.rulebook.passages import Passage
from referee.rulebook.reader.parts import described
from referee.rulebook.reader.patterns import GRAMMAR
from referee.rulebook.reader.quotes import Quote
from referee.rulebook.reader.references import listed_rules
from referee.rulebook.reader.source import Source

IN_ORDER = (
    "in [the|this|that] [listed|given|following|ascending|descending] [numerical] order"
    " [[they are] listed|given|(by|of) [rule] (id|number)]"
)


@dataclass(frozen=True)
class Place:
    rules: tuple[Ref, ...] = ()
    parts: tuple[Passage, ...] = ()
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


@GRAMMAR.scanner("roll")
def _roll(source: Source, at: int) -> Iterator[tuple[int, Place]]:
    """Rules that are listed under their instruction, with or without braces."""
    start = source.past_space(at)
    close = source.braces.get(start)
    for end, refs in listed_rules(source, start + 1 if close else at):
        if not close or source.past_space(end) == close - 1:
            yield close or end, Place(refs)


@GRAMMAR.phrase(
    "place",
    "[the [entire|whole|full] (text|wording|body) of|the entirety of|each of|both] {rules}",
    "{rules} ' s (text|wording)",
    r"{rules} (- -|\(|,) in (that|this) order (- -|\)|,)",
    "[the (text|wording) of] {part} [(of|in) {outer:part}] [(of|in|from) {rules}]",
    "{part:stretch} [(of|in|from) {rules}]",
    "{rules} (,|' s) {part}",
    f"[(each|all) of] the following rules [[,] {IN_ORDER}|\\( {IN_ORDER} \\)] [,] :"
    " ({rules:listed_rules}|{rules})",
    "[(each|all) of] the following : {rules:listed_rules}",
    f"{{rules}} [,] {IN_ORDER}",
)
def _wording(
    rules: tuple[Ref, ...] = (), part: Passage | None = None, outer: Passage | None = None
) -> Place:
    return Place(rules, tuple(filter(None, (outer, part))))


@GRAMMAR.phrase(
    "place", "{inner_item} (under|of|in) {part} [(of|in) {outer:part}] [(of|in|from) {rules}]"
)
def _under_item(
    inner_item: Passage, part: Passage, outer: Passage | None = None, rules: tuple[Ref, ...] = ()
) -> Place | None:
    parts = tuple(filter(None, (outer, part, inner_item)))
    return Place(rules, parts) if part.unit == "item" else None


@GRAMMAR.phrase("quoted_place", "{called} {quote}")
def _quoted_place(called: str, quote: Quote) -> Place:
    """Some text that is quoted only to say where a change goes."""
    return Place(parts=(Passage("text", words=quote.text),))


GRAMMAR.phrase("list_of_rules", ": ({rules:listed_rules}|{rules})")(_wording)


@GRAMMAR.phrase("place", "{rule} [,] (section|clause|item) {number}")
def _numbered_item(rule: Ref, number: str) -> Place:
    return Place((rule,), (Passage("item", None, "beginning", number),))


def _described_item(test: Literal["beginning", "containing", "ending"], text: Quote) -> Place:
    return Place(parts=(described("item", test, text),))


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
