"""Idioms that replace, remove or insert some of a rule's text or mechanics."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from referee.rulebook.changes import Change
from referee.rulebook.changes.mechanics import AddMechanics, EditMechanics, SetMechanics
from referee.rulebook.changes.tables import AddRows, EditCells
from referee.rulebook.changes.wording import Fit, Insert, Remove, Replace, Which
from referee.rulebook.errors import Inexact
from referee.rulebook.layout import is_verbatim
from referee.rulebook.model import Table
from referee.rulebook.passages import BULLET, occurrences
from referee.rulebook.reader.idioms.base import (
    ADD,
    AMEND,
    IS,
    REMOVE,
    Phrasebook,
    Scene,
    body_of,
    wording,
)
from referee.rulebook.reader.new_rules import sort_tables
from referee.rulebook.reader.patterns import GRAMMAR
from referee.rulebook.reader.quotes import Quote, inline_quote
from referee.rulebook.reader.source import Source

idiom = Phrasebook()

_MAX_SWAPS = 50
_NOT_DESCRIPTION = frozenset(
    ["rule", "rules", "if", "unless", "and", "each", "every", "all", "mechanics", "code", "table"]
)
_INSTANCE = "(instance|occurrence|occurence|use|appearance|mention)"
_INSTANCES = "(instances|occurrences|occurences|uses|appearances|mentions)"
_IN = "[,] (in|from|within|of) {place:anywhere} [,]"
_AT_ONCE = "[[,] as a single amendment [,]]"
_INSTEAD = "[[,] (in its place|in their place|instead)]"

GRAMMAR.constants(
    "which",
    {
        f"(each|every|any) {_INSTANCE} of|(all|both) [[of] [the] {_INSTANCES} of]"
        f"|(any|the) {_INSTANCES} of|each|every": "all",
        f"the [only|sole|single] {_INSTANCE} of": "only",
    },
)
GRAMMAR.phrase("which", f"(the|its) {{ordinal}} [{_INSTANCE} of]")(lambda ordinal: ordinal)
GRAMMAR.constants(
    "everywhere",
    {
        "[,] (throughout|everywhere|(wherever|everywhere|each time|each place) it (appears|occurs)"
        "|in (both|all) (places|cases)) [,]": True
    },
)
GRAMMAR.constants(
    "before",
    {
        "[immediately|directly|just|right] after|(immediately|directly) following": False,
        "[immediately|directly|just|right] (before|preceding|prior to)": True,
    },
)
GRAMMAR.constants(
    "start",
    {
        "(to|at|on|onto) (the|its) [very] (end|bottom)": False,
        "(to|at) (the|its) [very] (start|beginning|top)": True,
    },
)


@dataclass(frozen=True)
class Old:
    """Some quoted text that is in a rule now, and which of its occurrences is meant."""

    text: str
    which: Which


@GRAMMAR.phrase("old", "[{which}] ({text} [character]|{code}) [{everywhere}]")
def _old(
    text: Quote | None = None, code: str = "", which: Which = "only", everywhere: bool = False
) -> Old | None:
    quoted = text.text if text else code
    if not quoted.strip() or is_verbatim(quoted):
        return None
    return Old(quoted, "all" if everywhere else which)


@GRAMMAR.phrase("block", "{quote}")
def _block(quote: Quote) -> Old | None:
    """Old text that is parted from the words that announce it, as by the name of its rule."""
    return _old(quote)


@GRAMMAR.phrase("swap", "{old} [,] (with [.]|by|into|to [read]) [,] {text}")
def _swap(old: Old, text: Quote) -> tuple[Old, Quote] | None:
    return None if is_verbatim(text.text) else (old, text)


@GRAMMAR.phrase("swap", "{old} with [the following] {code}")
def _swap_code(old: Old, code: str) -> tuple[Old, Quote]:
    return old, Quote(code, code)


_FIRST = GRAMMAR.compile("[: [-|*|•]] {swap}")
_ANOTHER = GRAMMAR.compile("[,|;] [and] [-|*|•] {swap}")


@GRAMMAR.scanner("swaps")
def _swaps(source: Source, at: int) -> Iterator[tuple[int, tuple[tuple[Old, Quote], ...]]]:
    """`"a" with "b"`, and any more such pairs."""
    swaps: tuple[tuple[Old, Quote], ...] = ()
    fits = _FIRST.match(source, at)
    while fits and len(swaps) < _MAX_SWAPS:
        yield from ((end, (*swaps, slots["swap"])) for end, slots in fits)
        at, slots = max(fits, key=lambda fit: fit[0])
        swaps = (*swaps, slots["swap"])
        fits = _ANOTHER.match(source, at)


def _replaced(scene: Scene, old: Old, new: str) -> Iterator[Change]:
    place = scene.place
    if place.table is not None:
        rule = scene.rule if place.rules else None
        yield EditCells(target=rule, table=place.table, quoted=old.text, which=old.which, new=new)
        return
    for rule in scene.rules:
        if place.mechanics:
            yield EditMechanics(target=rule, quoted=old.text, new=new, which=old.which)
        elif new.strip():
            yield Replace(target=rule, parts=place.parts, quoted=old.text, which=old.which, new=new)
        else:
            yield Remove(target=rule, parts=place.parts, quoted=old.text, which=old.which)


@idiom(
    f"(replace~|{AMEND}) {_AT_ONCE} [{_IN}] {{swaps}} [{{everywhere}}] [{_IN}]",
    "(replace~|change~) {swaps} {everywhere} {place}",
)
def replace_text(
    scene: Scene, swaps: tuple[tuple[Old, Quote], ...], everywhere: bool = False
) -> Iterator[Change]:
    for index, (old, new) in enumerate(swaps):
        if any(occurrences(earlier.text, old.text) for _, earlier in swaps[:index]):
            raise Inexact("One replacement would act on another. Quote a longer passage, once.")
        yield from _replaced(
            scene, Old(old.text, "all") if everywhere else old, _new(scene, old, new)
        )


def _new(scene: Scene, old: Old, new: Quote) -> str:
    return new.text if scene.place.mechanics else wording(new, old.text.count("\n\n") + 1)


@idiom(
    f"(replace~|{AMEND}) {{old}} {_IN} (with|by|to [read]) {{text}}",
    f"{REMOVE} {{old}} [{_IN}] [,] and (replace~ (it|them) with|(insert~|substitute~) {_INSTEAD})"
    f" ({{text}} {_INSTEAD}|{{called}} {_INSTEAD} {{text:quote}})",
    f"replace~ {{called}} ({_IN}|in {{description}}) {{old:block}} (with|by) {{text}}",
    f"substitute~ {{text}} for {{old}} [{_IN}]",
    f"{{old}} [{_IN}] {IS} (replaced (with|by)|changed to) {{text}}",
)
def replace_in_other_words(
    scene: Scene, old: Old, text: Quote, called: str = "", description: str = ""
) -> Iterator[Change]:
    yield from _replaced(scene, old, _new(scene, old, text))


@idiom(
    f"{REMOVE} [{_IN}] {{old}} [from the list of {{description}}] [{_IN}]"
    " [(:|;|,) (it should now read|so that it reads) {leaving:quoted}]",
    f"{REMOVE} {{called}} {_IN} {{old:block}}",
    f"{{old}} {IS} (deleted|removed|struck|stricken) {_IN} [immediately]",
)
def remove_text(
    scene: Scene, old: Old, leaving: str = "", description: str = "", called: str = ""
) -> Iterator[Change]:
    for change in _replaced(scene, old, ""):
        if isinstance(change, Remove):
            change = replace(change, leaving=leaving)
        yield change


@idiom(f"{REMOVE} {{old}} and {{other:old}} [{_IN}]")
def remove_both(scene: Scene, old: Old, other: Old) -> Iterator[Change]:
    yield from (*_replaced(scene, old, ""), *_replaced(scene, other, ""))


@GRAMMAR.scanner("description")
def _description(source: Source, at: int) -> Iterator[tuple[int, str]]:
    """Words that say where a quotation is. It has to be there once, so they need not be read."""
    start = at
    for _ in range(20):
        token = source.token(at)
        if quoted := inline_quote(source, token.start):
            at = quoted[0]
        elif token.word.isalpha() and token.word not in _NOT_DESCRIPTION:
            at = token.end
        else:
            return
        if source.token(at).word in ("in", ":"):
            yield at, source.text[start:at]


@idiom(f"{REMOVE} {{place}}")
def remove_part(scene: Scene) -> Iterator[Change]:
    if scene.place.parts:
        yield from (Remove(target=rule, parts=scene.place.parts) for rule in scene.rules)


_AT = "[,] ({start} [of {place}]|(to|in|into) {place} [[,] {start}]) [,]"
_AS = "[[,] as (a new|a separate|its own|the last|the final|a final) {called:noun} [,]]"


@idiom(
    f"(add~|append~) {{text}} {_AS} [{_AT}]",
    f"insert~ {{text}} {_AS} [,] {{start}} [of {{place}}]",
    f"(add~|append~) [{{called}}] {_AS} {_AT} [{{called}}] {_AS} {{text:quote}}",
    rf"{ADD} [{{called}}] {_AS} ([,] {{start}} [of {{place}}] [,]|\( {{start}} \)) [{{called}}]"
    " {text:quote}",
    f"{{start}} [of {{place}}] [,] {ADD} {{text}}",
)
def append(
    scene: Scene, text: Quote, start: bool = False, called: Fit | None = None
) -> Iterator[Change]:
    if scene.place.mechanics or scene.place.table is not None:
        return
    unit = called or text.unit
    parts = scene.place.parts
    if not unit and parts and (BULLET.match(text.text) or parts[-1].unit == "list"):
        unit = "item"
    elif not unit:
        runs_on = text.inline and not text.text[:1].isupper() and not BULLET.match(text.text)
        unit = "words" if parts or runs_on else "paragraph"
    yield from _inserted(scene, text, unit, before=start)


@idiom("prepend~ {text} [to {place}]", "prepend~ [{called}] to {place} [{called}] {text:quote}")
def prepend(scene: Scene, text: Quote, called: Fit | None = None) -> Iterator[Change]:
    yield from append(scene, text, start=True, called=called)


_BESIDE_A: dict[str, Fit] = {
    "paragraph": "paragraph",
    "item": "item",
    "sentence": "words",
    "list": "paragraph",
    "text": "block",
}
_BESIDE = "[,] {before} ({old}|{place}) [(in|of) {place}] [,]"


@idiom(
    f"{ADD} {{text}} {_AS} [(to|in|into) {{place}}] {_BESIDE}",
    f"{ADD} [{{called}}] {_AS} [(to|in|into) {{place}}] {_BESIDE} [{{called}}] {{text:quote}}",
    f"{ADD} the following text {_AS} {_BESIDE} {{text:quote}}",
    f"{_BESIDE} {ADD} {{text}}",
)
def insert_beside(
    scene: Scene, text: Quote, before: bool, old: Old | None = None, called: Fit | None = None
) -> Iterator[Change]:
    parts = scene.place.parts
    if scene.place.mechanics or scene.place.table is not None or not (old or parts):
        return
    beside = ("sentence" if text.inline else "text") if old else parts[-1].unit
    unit = _BESIDE_A[beside]
    yield from _inserted(scene, text, called or text.unit or unit, before=before, old=old)


@idiom(f"{ADD} {{text}} between {{left:quoted}} and {{right:quoted}} [{_IN}]")
def insert_between(scene: Scene, text: Quote, left: str, right: str) -> Iterator[Change]:
    if text.text[:1].isalnum():
        yield from _replaced(scene, Old(f"{left} {right}", "only"), f"{left} {text.text} {right}")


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


@idiom(
    f"(replace~|{AMEND}|set~|rewrite~) {{place:mechanics}} (with|to [read|be]|as follows)"
    " [the following|this|these] {code}",
    "give~ {place} (these|the following) mechanics {code}",
)
def replace_mechanics(scene: Scene, code: str) -> Iterator[Change]:
    yield SetMechanics(target=scene.rule, source=code)


@idiom(
    "(add~|append~) [the following|this|these] [block|code|mechanics] to [the end of]"
    " {place:mechanics} [the following] {code}",
    "(add~|append~) [the following|this|these] (mechanics|code) [to {place}] {code}",
    "(add~|append~) to {place} (the following|these) mechanics {code}",
)
def add_mechanics(scene: Scene, code: str) -> Iterator[Change]:
    yield AddMechanics(target=scene.rule, source=code)


@idiom(f"({REMOVE}|repeal~) {{place:mechanics}}")
def remove_mechanics(scene: Scene) -> Iterator[Change]:
    yield from (SetMechanics(target=rule, source="") for rule in scene.rules)
