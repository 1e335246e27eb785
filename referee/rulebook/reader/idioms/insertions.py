"""Idioms that add text to a rule."""

from collections.abc import Iterator

from referee.rulebook.changes import Change
from referee.rulebook.changes.mechanics import AddMechanics
from referee.rulebook.changes.tables import AddRows
from referee.rulebook.changes.wording import Fit, Insert
from referee.rulebook.model import Table
from referee.rulebook.passages import (
    BULLET,
)
from referee.rulebook.reader.idioms.base import (
    ADD,
    Phrasebook,
    Scene,
    body_of,
    wording,
)
from referee.rulebook.reader.idioms.wording import WITHIN, Old, replaced
from referee.rulebook.reader.new_rules import sort_tables
from referee.rulebook.reader.quotes import Quote

idiom = Phrasebook()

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


@idiom(f"{ADD} {{text}} between {{left:quoted}} and {{right:quoted}} [{WITHIN}]")
def insert_between(scene: Scene, text: Quote, left: str, right: str) -> Iterator[Change]:
    if text.text[:1].isalnum():
        yield from replaced(scene, Old(f"{left} {right}", "only"), f"{left} {text.text} {right}")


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
