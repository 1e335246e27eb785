"""The phrases that give a new rule its title, number and power, in any order."""

import re
from collections.abc import Iterator, Mapping
from types import MappingProxyType

from referee.rulebook.attributes import power_of
from referee.rulebook.errors import Inexact
from referee.rulebook.headings import read_heading
from referee.rulebook.reader.patterns import GRAMMAR
from referee.rulebook.reader.source import Source

Details = Mapping[str, str]
NO_DETAILS: Details = MappingProxyType({})
TITLED = "(titled|entitled|called|named|[the] title [of|:])"

_JOINED = "[,] [and] [with|at|of] [a]"
_DETAIL = GRAMMAR.compile(
    f"{_JOINED} {{power}}"
    "|[,] [and] numbered {number}"
    "|(in|to|into) section {section:number}"
    f"|{_JOINED} [{TITLED}] {{title:quoted}}"
    f"|[,] ({TITLED}|,) {{title:name}}"
    r"|\( {title:quoted} \)"
)
_FIELD = re.compile(r" *(title|name|power) *[:=] *(\S.*)\n+", re.IGNORECASE)
_TEXT_FIELD = re.compile(r" *text *: *\n*", re.IGNORECASE)
_TITLE_ALONE = re.compile(r"((?:(?:[A-Z][\w'’-]*|of|the|and|an?|on|for|to|in) ?){1,6})\n\n+(?=\w)")


@GRAMMAR.scanner("details")
def _details(source: Source, at: int) -> Iterator[tuple[int, Details]]:
    """Each at most once, since a pattern cannot fill a slot that is already full."""
    fits = _DETAIL.match(source, at)
    while fits:
        yield from fits
        fits = _DETAIL.advance(source, fits)


def lifted(text: str, *, titled: bool) -> tuple[str, Details]:
    """A new rule's text without any lines at its head that give its title or power, and those."""
    fields: dict[str, str] = {}
    while field := _FIELD.match(text):
        is_power, value = field[1].lower() == "power", field[2].strip().strip('"“”')
        if is_power and not power_of(value):
            break
        fields["power" if is_power else "title"] = power_of(value) if is_power else value
        text = text[field.end() :]
    if fields and any(map(_FIELD.match, text.splitlines(keepends=True))):
        raise Inexact("one_heading_a_rule")
    if fields and (label := _TEXT_FIELD.match(text)):
        return text[label.end() :], fields
    alone = None if titled or fields else _TITLE_ALONE.match(text)
    if alone and text[0].isupper() and not read_heading(alone[1]):
        return text[alone.end() :], {"title": alone[1].strip()}
    return text, fields
