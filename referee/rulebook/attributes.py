"""Reads a rule's attributes as rulebooks write them: after its number, or in lines of their own."""

import re
from collections.abc import Iterable, Sequence

Attributes = tuple[tuple[str, str], ...]

_POWER = re.compile(r"(?:.*[ =:-])?\(?(\d{1,3}(?:\.\d{1,6})?)\)?")
_NAMES = {
    **{name: name for name in ("power", "mutability", "category", "revision")},
    **{"type": "mutability", "chapter": "category", "group": "category", "rev": "revision"},
}
_MUTABILITY = re.compile(r"(?:im|semi-?)?mutable", re.IGNORECASE)
_OPPOSITES = {"mutable": "immutable", "immutable": "mutable"}
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}
_PAIR = re.compile(r"(\w+)(?: *[=:] *|\.? +)(.+)")
_LINE = re.compile(
    r"\((?P<all>(?:Power|Mutability|Category|Revision): .*)\)"
    r"|[*_]*(?P<one>(?i:power|mutability|category|revision)[*_]*:[*_]* [^.]{1,40}(?:\.\d+)?)"
    r"|[*_(\[]+(?P<word>(?i:(?:im)?mutable))[*_)\]]+"
)


def power_of(text: str) -> str:
    """The number in `Power=3.0`, without needless zeros. Empty if there is none."""
    found = _POWER.fullmatch(text) if len(text) < 30 else None
    number = found[1] if found else ""
    return number.rstrip("0").rstrip(".") if "." in number else number


def from_fields(fields: Iterable[tuple[str, str]]) -> Attributes:
    """Those of some named values that are attributes, under their usual names."""
    found: dict[str, str] = {}
    for label, value in fields:
        if (label := label.lower()) in _OPPOSITES and value.lower() in _TRUTHS:
            label, value = "mutability", label if _TRUTHS[value.lower()] else _OPPOSITES[label]
        name = _NAMES.get(label)
        if name == "mutability":
            value = value.lower() if _MUTABILITY.fullmatch(value) else ""
        if name and (value := power_of(value) if name == "power" else value):
            found[name] = value
    return tuple(sorted(found.items()))


def from_note(note: str) -> Attributes:
    """Those in a note such as `Mutable, MI=1` or `Power: 3; Category: Votes`."""
    parts = (part.strip() for part in note.split(";" if ":" in note else ","))
    pairs = ((part, _PAIR.fullmatch(part)) for part in parts)
    return from_fields((pair[1], pair[2]) if pair else ("mutability", p) for p, pair in pairs)


def from_line(line: str) -> Attributes:
    """Those in a line such as `Power: 2` or `*Mutable*`, or as `Rule.particulars` has it."""
    if not (found := _LINE.fullmatch(line.strip())):
        return ()
    return from_note(found["all"] or re.sub("[*_]", "", found["one"] or found["word"]))


def at_the_head(lines: Sequence[str]) -> tuple[Attributes, list[str]]:
    """Those in the lines that open a rule, and the lines that are left."""
    found: dict[str, str] = {}
    for at, line in enumerate(lines):
        if line.strip() and not from_line(line):
            return tuple(sorted(found.items())), list(lines[at if found else 0 :])
        found |= from_line(line)
    return tuple(sorted(found.items())), []
