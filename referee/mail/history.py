"""Spots the lines with which a client introduces earlier mail.

Each function is asked about one place in a mail, and looks at a few short lines from there on.
That is what keeps reading linear, whatever the mail holds.
"""

import re
from collections.abc import Sequence

from referee.mail.phrases import (
    ADDRESS,
    DATE,
    FIELD_BY_LABEL,
    FIELDS,
    OPENING,
    QUOTING,
    SEPARATOR,
    TIME,
    WROTE,
)

LOOKAHEAD = 16
MAX_WIDTH = 400

_FIELD = re.compile(r"[*_|\s]*+([^\W\d][\w -]{0,23}?)[*_]{0,2}\s*+[:：][*_]{0,2}\s*+(.*)")
_LABEL = re.compile(r"(\w+) ?[:：]")
_BETWEEN_MARKS = re.compile(r"(?:-{2,}+|>>>|<<<) ?\S.*(?:--|>>>|<<<)")
_DATE_AND_ZONE = re.compile(r"\d{4}-\d\d-\d\d \d\d?:\d\d GMT[-+]\d\d:\d\d \S")
_NAME_AND_VERB = re.compile(r"(?:\S++ ){1,6}?(?:a |ha )?(\w++)(?:\(a\))? ?[:：]")
# People introduce their own words so, and a rule may well read "The Speaker says:".
_NOT_A_NAME = re.compile(r"\b(?:I|[Ww]e|[Ee]|what|who|that|as|writes|said|says)\b")
_CLUE = re.compile(r"[:：@]|[-_=*—–]{2}|\d{4}|\d[/h時]\d")
_COLONS = (":", "：")
_SHORTEST_WRAPPED = 45


def is_prose(line: str) -> bool:
    """A quick way to rule out most lines: nothing below could find history starting at one."""
    return len(line) >= _SHORTEST_WRAPPED and not _CLUE.search(line)


def is_separator(line: str) -> bool:
    """Whether a line is one like "-----Original Message-----"."""
    return bool(SEPARATOR.search(line))


def starts_header_block(lines: Sequence[str]) -> bool:
    """Whether these lines open with the From, Date, To and Subject of another mail."""
    opening = _field(lines[0])
    if not opening:
        return False
    label, value = opening
    if label not in FIELDS:
        return bool(ADDRESS.search(value)) and _has_shape_of_headers(_fields(lines))
    if label == "from" and ADDRESS.search(value):
        return True
    known = {name: text for name, text in _fields(lines).items() if name in FIELDS}
    # Players write "From: Bank" and "To: Oval" too, so labels alone are not enough.
    addressed = any(map(ADDRESS.search, known.values()))
    dated = bool(DATE.search(known.get("date", "")) or TIME.search(known.get("date", "")))
    run_on = {FIELD_BY_LABEL.get(word.lower()) for word in _LABEL.findall(value)} - {None}
    if len(known.keys() | run_on) >= 3:
        return addressed or dated or "subject" in known.keys() | run_on
    if "from" in known:
        return addressed or dated or "subject" in known
    return addressed and dated


def _has_shape_of_headers(fields: dict[str, str]) -> bool:
    """For a language that we lack: a few labels that we do not know, and a date soon."""
    foreign = len(fields.keys() & FIELDS) <= 2 and "from" not in fields
    return len(fields) >= 3 and foreign and any(map(_is_timestamp, list(fields.values())[1:4]))


def _fields(lines: Sequence[str]) -> dict[str, str]:
    """The labelled values that these lines open with."""
    fields: dict[str, str] = {}
    label, gap = "", 0
    for line, previous in zip(lines, ["", *lines], strict=False):
        if field := _field(line):
            if field[0] in fields:
                break
            label, gap = field[0], 0
            fields[label] = field[1]
        elif (gap := gap + 1) > 3 or (line and not previous and fields[label]):
            break
        elif gap == 1 or not fields[label]:
            fields[label] += line  # A value that was wrapped, or is in the next table cell.
    return fields


def _field(line: str) -> tuple[str, str] | None:
    if line in ("To", "cc", "Subject"):  # Lotus Notes leaves out the colons.
        return line.lower(), ""
    found = _FIELD.match(line)
    if not found or found[2].startswith("//"):
        return None
    label = found[1].lower()
    return FIELD_BY_LABEL.get(label, label), found[2]


def _is_timestamp(text: str) -> bool:
    return bool(TIME.search(text) and DATE.search(text))


def attribution_length(lines: Sequence[str]) -> int:
    """How many of these lines make up a certain "On Monday, Alice wrote:". Zero if none do."""
    length = 1 if _is_attribution(lines[0]) else _wrapped_length(lines)
    unfinished = 0 < length < len(lines) and not lines[length - 1].endswith(_COLONS)
    return length + 1 if unfinished and _is_only_a_verb(lines[length]) else length


def _wrapped_length(lines: Sequence[str]) -> int:
    first = lines[0]
    if OPENING.match(first):
        wrapped = TIME.search(first) or DATE.search(first)
    else:
        wrapped = ADDRESS.search(first) if len(first) >= _SHORTEST_WRAPPED else None
    for length, last in enumerate(lines[1:4] if wrapped else (), start=2):
        # A line that starts an attribution of its own must not take the lines above with it.
        if not last or (OPENING.match(last) and _is_timestamp(last)):
            break
        if _is_attribution(" ".join(lines[:length])):
            return length
    return 0


def _is_only_a_verb(line: str) -> bool:
    return line.endswith(_COLONS) and line.count(" ") <= 3 and bool(WROTE.search(line))


def _is_attribution(text: str) -> bool:
    if _BETWEEN_MARKS.fullmatch(text):
        return bool(WROTE.search(text) or (ADDRESS.search(text) and DATE.search(text)))
    if text.endswith(_COLONS):
        return _introduces_mail(text)
    if _DATE_AND_ZONE.match(text):
        return True
    if text.endswith(">") and ADDRESS.search(text) and DATE.search(text):
        return bool(OPENING.match(text) or TIME.search(text))
    # Yahoo runs the earlier mail on after the colon, and some clients leave the colon out.
    verb = (TIME.search(text) or "@" in text) and WROTE.search(text)
    if not verb or text[verb.end() :].lstrip()[:1] not in ("", ":", "：", "."):
        return False
    before = text[: verb.start()]
    return before.endswith("> ") or (bool(OPENING.match(text)) and _is_timestamp(before))


def _introduces_mail(text: str) -> bool:
    """Whether a line that ends in a colon has two of a verb, an address and a date."""
    verb = WROTE.search(text)
    dated = DATE.search(text) or TIME.search(text)
    if ADDRESS.search(text):
        return bool(verb or dated or QUOTING.match(text))
    if not verb:
        return bool(OPENING.match(text)) and _is_timestamp(text) and len(text) < 80
    if dated and (OPENING.match(text) or _is_timestamp(text)):
        return True
    bare = _NAME_AND_VERB.fullmatch(text)
    return bool(bare and WROTE.fullmatch(bare[1]) and not _NOT_A_NAME.search(text))


def may_be_attribution(line: str) -> bool:
    """Whether a line would pass for an attribution if a marked quote came straight after it."""
    if line.endswith(_COLONS):
        return bool(WROTE.search(line) or QUOTING.match(line) or ADDRESS.search(line))
    # Gmail may wrap before the ">" that closes the address, which then looks like a quote mark.
    return bool(OPENING.match(line)) and _is_timestamp(line) and "<" in line
