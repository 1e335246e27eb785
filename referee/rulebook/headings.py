"""Recognises the line that heads a rule or a section."""

import re
from dataclasses import dataclass
from typing import Literal

from referee.rulebook.attributes import Attributes, from_fields, from_note
from referee.rulebook.numbering import NUMBER

_LONGEST = 2000
_NAMED = re.compile(
    rf"(?P<kind>(?a:rule|section)) *(?:#|no\.? ?)?(?P<number>{NUMBER})"
    r"(?:/(?P<revision>\d+))?(?P<rest>.*)",
    re.IGNORECASE,
)
_BARE = re.compile(rf"(?P<number>{NUMBER})(?P<rest>.*)")
_ATTRIBUTES = re.compile(
    r" *[(\[](?P<note>(?P<power>power\b[^()]{0,20})|(?:im|semi)?mutable(?:, [^()]{0,20})?"
    r"|rev(?:ision|\.)? \d+)[)\]]",
    re.IGNORECASE,
)
_SEPARATOR = re.compile(r"\.? *(?P<mark>-{1,3}(?= |$)|[–—:]|(?<! )[.)](?= |$)) *")
_BOLD = re.compile(r"(\*\*|__)(.+?)\1(.*)")


@dataclass(frozen=True)
class Heading:
    kind: Literal["rule", "section", "bare"]
    """A bare heading is a number with no word before it, and may only be an item in a list."""
    number: str
    title: str
    """The rest of the line: a title, or in some rulebooks the start of the wording."""
    marked: bool = False
    """Markdown says that it is a heading."""
    dashed: bool = False
    """A dash or a colon comes before the title."""
    titled_below: bool = False
    """It is in Agora's style, in which the title has the next line."""
    wording: str = ""
    """What follows a heading in bold on the same line."""
    attributes: Attributes = ()


def read_heading(line: str) -> Heading | None:
    """What a line would head, judged without its neighbours."""
    text, marked, wording = _undecorated(line)
    if not (found := _NAMED.fullmatch(text) or _BARE.fullmatch(text)):
        return None
    word = found.groupdict().get("kind", "").lower()
    rest, revision = found["rest"], found.groupdict().get("revision") or ""
    if attributes := _ATTRIBUTES.match(rest):
        rest = rest[attributes.end() :]
    elif (
        (last := _ATTRIBUTES.search(rest[:_LONGEST]))
        and last.end() == len(rest)
        and from_note(last["note"])
    ):
        attributes, rest = last, rest[: last.start()]
    separator = _SEPARATOR.match(rest)
    if separator:
        title = rest[separator.end() :].strip()
    elif word and (enclosed := re.fullmatch(r' +(?:\(([^()]+)\)|["“](.+)["”])[.:]?', rest)):
        title = enclosed[1] or enclosed[2]
    elif _is_unseparated_title(rest, found["number"], named=bool(word), marked=marked):
        title = rest.strip()
    else:
        return None
    return Heading(
        kind="section" if word == "section" else "rule" if word else "bare",
        number=found["number"].lower(),
        title=title,
        marked=marked,
        dashed=bool(separator and separator["mark"] not in ".)"),
        titled_below=not title and bool((attributes and attributes["power"]) or revision),
        wording=wording,
        attributes=(
            *from_note(attributes["note"] if attributes else ""),
            *from_fields([("revision", revision)]),
        ),
    )


def _is_unseparated_title(rest: str, number: str, *, named: bool, marked: bool) -> bool:
    if not rest:
        return named or marked
    if not rest.startswith(" "):
        return False
    if marked:
        return True
    # "Rule 5 Tea" and "2.1 Tea" are headings. "Rule 5 applies." and "12 Players" are not.
    capital = rest.lstrip()[0].isupper()
    return capital and (not rest.endswith(".") if named else "." in number)


def _undecorated(line: str) -> tuple[str, bool, str]:
    """A line without its box or Markdown, whether it had Markdown, and any text after bold."""
    text = line.strip().replace("\t", " ")
    if text.startswith("|") and text.endswith("|") and text.count("|") == 2:
        text = text[1:-1].strip()
    if text.startswith("==") and text.endswith("==") and text.strip("= "):
        return text.strip("= "), True, ""
    marked = text.startswith("#")
    if marked:
        text = text.lstrip("#").strip()
        head, _, tail = text.rpartition(" ")
        text = head.rstrip() if head and not tail.strip("#") else text
        text = re.sub(r"^~~([^~]+)~~$", r"\1 (repealed)", text)
    if len(text) < _LONGEST and (bold := _BOLD.fullmatch(text)):
        after = bold[3].strip()
        if marked or after.startswith(("-", "–", "—")):
            return f"{bold[2]} {after}".strip(), True, ""
        return bold[2].strip(), True, after.lstrip(".: ")
    return text, marked, ""
