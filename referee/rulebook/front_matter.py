"""Reads the fields that head a file of one rule, or that make up the whole of it."""

import re
from textwrap import dedent

from referee.rulebook.headings import read_heading

_FENCED = re.compile(r"\s*(---|\+\+\+)\n(?=[\w -]{1,40}[:=])((?:.*\n)+?)\1(?:\n|\Z)")
_ALL_FIELDS = re.compile(r"\s*(?:---\n)?\w+:(?s:.*?)^text: *[|>][-+]?$", re.MULTILINE)
_FIELD = re.compile(r"^(\w[\w -]*?) *[:=] *(.*)((?:\n(?:[ -].*)?$)*)", re.MULTILINE)
_QUOTED = re.compile(r"""(["'])(.*)\1(?: +#.*)?""")


def without_front_matter(text: str) -> tuple[str, dict[str, str]]:
    """The wording and the fields. Blank lines stand for those, so that lines keep their numbers."""
    if found := _FENCED.match(text, 0, 20_000):
        # A divider above a rule's heading looks much the same.
        if read_heading(found[2].partition("\n")[0]):
            return text, {}
        return "\n" * found[0].count("\n") + text[found.end() :], _fields(found[2])
    if _ALL_FIELDS.match(text):
        fields = _fields(text)
        return fields.pop("text", ""), fields
    return text, {}


def entries_of(value: str) -> tuple[str, ...]:
    """The items of a field that is a list, each on one line."""
    items = (" ".join(each.split()) for each in re.split(r"(?m)^- ", value))
    return tuple(filter(None, items))


def _fields(text: str) -> dict[str, str]:
    return {key.lower(): _value(first, more) for key, first, more in _FIELD.findall(text)}


def _value(first: str, more: str) -> str:
    if re.fullmatch(r"(?:[|>][-+]?)?", first):
        return dedent(more).strip("\n")
    quoted = _QUOTED.fullmatch(first)
    return quoted[2] if quoted else re.sub(r" +#.*", "", first)
