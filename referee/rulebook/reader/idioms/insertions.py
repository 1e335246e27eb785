"""Idioms that add text to a rule."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from referee.rulebook.changes import Change
from referee.rulebook.changes.base import Ref
from referee.rulebook.changes.mechanics import AddMechanics
from referee.rulebook.changes.rows import AddRows
from referee.rulebook.changes.wording import BreakParagraph, Fit, Insert, Move
from referee.rulebook.errors import Inexact, Problem
from referee.rulebook.model import Table
from referee.rulebook.passages import BULLET, Passage, Unit, locate
from referee.rulebook.reader.idioms.base import (
    ADD,
    HAVE,
    IS,
    Idioms,
    Scene,
    body_of,
    wording,
)
from referee.rulebook.reader.idioms.wording import WITHIN, Old, replaced
from referee.rulebook.reader.new_rules import sort_tables
from referee.rulebook.reader.parts import described
from referee.rulebook.reader.patterns import GRAMMAR
from referee.rulebook.reader.places import Place
from referee.rulebook.reader.quotes import Quote

idiom = Idioms()

_AT = "[,] ({start} [(of|[,] to) ({place}|it)]|(to|in|into) ({place}|it) [[,] {start}]) [,]"
GRAMMAR.constants("list", {"the list [items]": Place(parts=(Passage("list"),))})
_ADDED = "(added|appended)"
_AS = "[[,] as (a [new|separate]|its own|(a|the) [new] (last|final)) {made:noun} [,]]"
_READING = "[[,] (with [the|this] [following] text|(reading|(that|which) reads))] [as follows]"
_THIS = f"[{{called}}] {_READING}"
"""Words that come between the place and the new text."""


@idiom(
    f"(add~|append~) {{text}} {_AS} [{_AT}] {_AS}",
    "(add~|append~) {called} at the end of {place:list} [[,] but] before the (last|final)"
    " paragraph {text:quote}",
    rf"{ADD} {{called}} {{start}} of {{place:list}} {_THIS} {{text:quote}}",
    f"insert~ {{text}} {_AS} [,] {{start}} [of {{place}}]",
    f"(add~|append~) [{{called}}] {_AS} [{_AT}] {_AS} {_THIS} {{text:quote}}",
    f"(add~|append~) a [new] (last|final) {{made:noun}} [to {{place}}] {_THIS} {{text:quote}}",
    rf"{ADD} [{{called}}] {_AS} ([,] {{start}} [of {{place}}] [,]|\( {{start}} \)) {_THIS}"
    " {text:quote}",
    f"{{start}} [of {{place}}] [,] {ADD} {{text}}",
    "{place} (gains|shall gain|will gain) ({text}|{called} {text:quote})",
    f"{{place}} {HAVE} ({{text}} {_ADDED} [to it|{{start}}]"
    f"|{{called}} {_ADDED} [to it|{{start}}] {{text:quote}})",
    f"({{text}} {IS} {_ADDED} {_AT}|{{called}} {IS} {_ADDED} {_AT} {{text:quote}})",
)
def append(
    scene: Scene,
    text: Quote,
    start: bool | None = None,
    called: Fit | None = None,
    made: Fit | None = None,
) -> Iterator[Change]:
    if scene.place.mechanics or scene.place.table is not None:
        return
    unit = made or called or text.unit
    parts = scene.place.parts
    if scene.after_a_cut and start is None and not (unit or parts):
        raise Inexact("where_added_goes")
    in_list = parts and parts[-1].unit == "list"
    if (in_list and BULLET.match(text.text)) or (
        not unit and parts and (in_list or BULLET.match(text.text))
    ):
        unit = "item"
    elif not unit:
        runs_on = text.inline and not text.text[:1].isupper() and not BULLET.match(text.text)
        unit = "words" if parts or runs_on else "paragraph"
    yield from _inserted(scene, text, unit, before=bool(start))


@idiom("prepend~ {text} [to {place}]", "prepend~ [{called}] to {place} [{called}] {text:quote}")
def prepend(scene: Scene, text: Quote, called: Fit | None = None) -> Iterator[Change]:
    yield from append(scene, text, start=True, called=called)


_AS_NTH = "[,] as (a|the|its) [new] {ordinal} {unit} [(of|in) {place}] [,]"


@idiom(f"{ADD} {{text}} {_AS_NTH}", f"{ADD} [{{called}}] {_AS_NTH} {_THIS} {{text:quote}}")
def insert_nth(
    scene: Scene, text: Quote, ordinal: int, unit: Unit, called: str = ""
) -> Iterator[Change]:
    if ordinal > 0 and (scene.is_whole_rule or unit != "paragraph"):
        beside = _at(scene, *scene.place.parts, Passage(unit, max(ordinal - 1, 1)))
        yield from _inserted(beside, text, _BESIDE_A[unit], before=ordinal == 1)


@idiom(
    f"{ADD} {{text}} [,] as [a new] [list] item {{number}} [(of|in) {{place}}]",
    f"{ADD} [{{called}}] [,] as [a new] [list] item {{number}} [(of|in) {{place}}] {{text:quote}}",
    f"{ADD} a new [list] item {{number}} [(to|in) {{place}}] {_READING} [,] {{text:quote}}",
)
def insert_numbered(scene: Scene, text: Quote, number: str, called: str = "") -> Iterator[Change]:
    if number.isdecimal() and scene.is_whole_rule:
        above = Passage("item", None, "beginning", str(int(number) - 1))
        for change in _inserted(_at(scene, above), text, "item", before=False):
            yield replace(change, is_counted=True) if isinstance(change, Insert) else change


@idiom(
    f"{ADD} {{start}} of {{old}} [,] {{text}}", f"{ADD} {{text}} {{start}} of {{old}} [{WITHIN}]"
)
def insert_at_edge(scene: Scene, text: Quote, start: bool, old: Old) -> Iterator[Change]:
    """`at the end of the paragraph "..."`."""
    if text.unit in (None, "words", "sentence") and "\n\n" not in text.text:
        yield from _inserted(scene, text, text.unit or "words", before=start, old=old)


@idiom(
    f"move~ {{part}} [{WITHIN}] ({{start}} [of (the (rule|list)|it)]"
    "|[to|so that it (is|comes|falls|appears)] ({before} {beside:part}|{gap}))"
)
def move_part(
    scene: Scene,
    part: Passage,
    start: bool = False,
    before: bool = False,
    beside: Passage | None = None,
    gap: tuple[Passage, Passage] | None = None,
) -> Iterator[Change]:
    if scene.is_whole_rule and part.count == 1:
        beside = _first_of(scene, gap, but=part) if gap else beside
        yield Move(target=scene.rule, parts=(part,), beside=beside, before=start or before)


def _first_of(scene: Scene, gap: tuple[Passage, Passage], but: Passage | None = None) -> Passage:
    """The first of two parts, provided that they are neighbours or have only one between them."""
    if not (rule := scene.existing(scene.rule)):
        return gap[0]
    whole = rule.text
    try:
        (_, end), (start, _) = locate(whole, gap[:1]), locate(whole, gap[1:], ["end"])
        allowed = whole[slice(*locate(whole, [but]))] if but else ""
    except Problem as problem:
        raise Inexact("in_rule", number=rule.number, problem=problem) from None
    if end > start or whole[end:start].strip() not in ("", allowed):
        raise Inexact("parts_not_adjacent")
    return gap[0]


_BESIDE_A: dict[str, Fit] = {
    "paragraph": "paragraph",
    "item": "item",
    "entry": "block",
    "sentence": "words",
    "list": "paragraph",
    "text": "block",
}
_BESIDE = "[(in|to|into) the list] [,] {before} ({old}|{place}) [(in|of) {place}] [,]"


@idiom(
    f"{ADD} {{text}} {_AS} [(to|in|into) ({{place}}|{{home:rule}})] {_BESIDE} {_AS}",
    f"{ADD} [{{called}}] {_AS} [(to|in|into) ({{place}}|{{home:rule}})] {_BESIDE} {_AS} {_THIS}"
    " {text:quote}",
    f"{ADD} {{called}} (to|in|into) the [numbered|bulleted] list {_AS} {_BESIDE} {{text:quote}}",
    f"{_BESIDE} {ADD} {{text}}",
)
def insert_beside(
    scene: Scene,
    text: Quote,
    before: bool,
    old: Old | None = None,
    called: Fit | None = None,
    made: Fit | None = None,
    home: Ref | None = None,
) -> Iterator[Change]:
    parts = scene.place.parts
    if home:
        if not parts or scene.place.rules not in ((), scene.named((home,))):
            return
        scene = replace(scene, place=replace(scene.place, rules=(home,)))
    if scene.place.mechanics or scene.place.table is not None or not (old or parts):
        return
    # In "after the list items", the last word names the place and not what is new.
    if called == "item" and parts and parts[-1].unit == "list" and not BULLET.match(text.text):
        return
    beside = ("sentence" if text.inline else "text") if old else parts[-1].unit
    unit = made or called or text.unit or _BESIDE_A[beside]
    yield from _inserted(scene, text, unit, before=before, old=old)


@GRAMMAR.phrase("sibling", "the {ordinal} [one]")
def _nth_sibling(ordinal: int) -> Passage:
    return Passage("paragraph", ordinal)


GRAMMAR.phrase("sibling", "the one {test} {text}")(partial(described, "paragraph"))


@idiom(f"{ADD} {{called}} [,] {{before}} {{sibling}} {_READING} {{text:quote}}")
def insert_by_sibling(
    scene: Scene, text: Quote, called: str, before: bool, sibling: Passage
) -> Iterator[Change]:
    """`a paragraph after the first`."""
    if called == "paragraph" and scene.is_whole_rule:
        yield from _inserted(_at(scene, sibling), text, "paragraph", before=before)


@idiom(f"{ADD} {{text}} between {{left:quoted}} and {{right:quoted}} [{WITHIN}]")
def insert_between(scene: Scene, text: Quote, left: str, right: str) -> Iterator[Change]:
    if text.text[:1].isalnum():
        yield from replaced(scene, Old(f"{left} {right}", "only"), f"{left} {text.text} {right}")


@GRAMMAR.phrase("gap", "between {left:part} and {right:part}")
def _gap(left: Passage, right: Passage) -> tuple[Passage, Passage]:
    return left, right


@GRAMMAR.phrase("gap", "between {parts}")
def _gap_of_two(parts: tuple[Passage, ...]) -> tuple[Passage, ...] | None:
    return parts if len(parts) == 2 else None


@GRAMMAR.phrase("gap", "between the {first:ordinal} and {second:ordinal} ({unit:units}|{unit})")
def _counted_gap(first: int, second: int, unit: Unit) -> tuple[Passage, Passage]:
    return Passage(unit, first), Passage(unit, second)


@idiom(
    f"{ADD} {{text}} {{gap}} [{WITHIN}]",
    f"{ADD} [{{called}}] {{gap}} [{WITHIN}] {_THIS} {{text:quote}}",
)
def insert_between_parts(
    scene: Scene, text: Quote, gap: tuple[Passage, Passage], called: Fit | None = None
) -> Iterator[Change]:
    if scene.is_whole_rule:
        yield from insert_beside(_at(scene, _first_of(scene, gap)), text, False, called=called)


@idiom(f"{ADD} a paragraph break {{before}} {{old}} [{WITHIN}]")
def break_paragraph(scene: Scene, before: bool, old: Old) -> Iterator[Change]:
    if not scene.place.mechanics and scene.place.table is None:
        yield BreakParagraph(
            target=scene.rule,
            parts=scene.place.parts,
            quoted=old.text,
            which=old.which,
            before=before,
        )


def _at(scene: Scene, *parts: Passage) -> Scene:
    return replace(scene, place=replace(scene.place, parts=parts))


def _inserted(
    scene: Scene, quote: Quote, unit: Fit, *, before: bool, old: Old | None = None
) -> Iterator[Change]:
    body, mechanics = body_of(wording(quote))
    for rule in scene.rules:
        text = quote.text
        rows: list[AddRows] = []
        if (home := scene.existing(rule)) and any(isinstance(part, Table) for part in body):
            kept, rows = sort_tables(body, home.number, scene.rulebook)
            text = "\n\n".join(part if isinstance(part, str) else part.text for part in kept)
        elif mechanics:
            text = "\n\n".join(part if isinstance(part, str) else part.text for part in body)
        if text.strip():
            yield Insert(
                target=rule,
                parts=scene.place.parts,
                quoted=old.text if old else "",
                which=old.which if old else "only",
                new=text,
                before=before,
                unit=unit,
            )
        yield from rows
        if mechanics:
            yield AddMechanics(target=rule, source=mechanics)
