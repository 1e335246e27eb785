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
    OPENING,
    QUOTING,
    SEPARATOR,
    TIME,
    WROTE,
)

LOOKAHEAD = 16
MAX_WIDTH = 400

_FIELD = re.compile(r"[*_|\s]*+([^\W\d][\w -]{0,23}?)[*_]{0,2}\s*+[:：][*_]{0,2}\s*+(.*)")
_SOMEONE_WROTE = re.compile(r"""(?:["']?[^\W\d_a-z][\w.'"-]*+,? ){1,4}(?:a |ha )?(\w+) ?[:：]""")
_BETWEEN_MARKS = re.compile(r"(?:-{2,}+|>>>|<<<) ?\S.*(?:--|>>>|<<<)")
_ENDS_AS_ATTRIBUTION = (":", "：", ">", "--")


def is_separator(line: str) -> bool:
    """Whether a line is one like "-----Original Message-----"."""
    return bool(SEPARATOR.search(line))


def starts_header_block(lines: Sequence[str]) -> bool:
    """Whether these lines open with the From, Date, To and Subject of another mail."""
    values: dict[str, str] = {}
    label, gap = "", 0
    for line in lines:
        if field := _field(line):
            if field[0] in values and len(values) == 1:
                return False  # The block, if there is one, starts at this second copy.
            label, gap = field[0], 0
            values.setdefault(label, field[1])
        elif not label or (gap := gap + 1) > 3:
            break
        else:
            values[label] += f" {line}"  # A value that was wrapped, or is in the next table cell.
    if len(values) < 2:
        return False
    first, first_value = next(iter(values.items()))
    known = values.keys() & FIELD_BY_LABEL.values()
    if first not in known:
        # In a language that we lack, the shape has to do: a sender first, and a date soon after.
        return (
            len(values) >= 3
            and len(known) <= 1
            and bool(ADDRESS.search(_FIELD.sub(r"\2", lines[0]) or first_value))
            and any(_is_timestamp(value) for value in list(values.values())[1:4])
        )
    # Players write "From: Bank" and "To: Oval" too, so labels alone are not enough.
    addressed = ADDRESS.search(values.get("from", ""))
    dated = DATE.search(values.get("date", "")) or TIME.search(values.get("date", ""))
    if len(known) >= 3:
        return bool(addressed or dated or "subject" in known)
    return "from" in known and len(known) == 2 and bool(addressed or dated)


def _field(line: str) -> tuple[str, str] | None:
    if line in ("To", "cc", "Subject"):  # Lotus Notes leaves out the colons.
        return line.lower(), ""
    found = _FIELD.match(line)
    if not found or found[2].startswith("//"):
        return None
    label = found[1].lower()
    return FIELD_BY_LABEL.get(label, label), found[2]


def _is_timestamp(text: str) -> bool:
    return bool(DATE.search(text) and TIME.search(text))


def attribution_length(lines: Sequence[str]) -> int:
    """How many of these lines make up a certain "On Monday, Alice wrote:". Zero if none do."""
    if _is_attribution(lines[0]):
        closed = lines[0].endswith((":", "：")) or len(lines) == 1
        return 2 if not closed and WROTE.fullmatch(lines[1].rstrip(" :")) else 1
    if OPENING.match(lines[0]) and (DATE.search(lines[0]) or TIME.search(lines[0])):
        for length in range(2, min(len(lines), 4) + 1):
            last = lines[length - 1]
            # A line that starts an attribution of its own must not take the lines above with it.
            if not last or (OPENING.match(last) and DATE.search(last)):
                break
            if _is_attribution(" ".join(lines[:length])):
                return length
    return 0


def _is_attribution(text: str) -> bool:
    if ":" not in text and "：" not in text and not text.endswith(_ENDS_AS_ATTRIBUTION):
        return bool(text.endswith(("wrote", "wrote.", "...")) and _names_a_mail(text))
    verb = WROTE.search(text)
    if _BETWEEN_MARKS.fullmatch(text):
        return bool(verb or (ADDRESS.search(text) and DATE.search(text)))
    if not verb:
        if not ADDRESS.search(text):
            return False
        if QUOTING.match(text):
            return True
        if text.endswith((":", "：")):
            return bool(DATE.search(text) or TIME.search(text))
        return text.endswith(">") and bool(DATE.search(text) and OPENING.match(text))
    if text.endswith((":", "：")):
        if ADDRESS.search(text) or _is_timestamp(text):
            return True
        if DATE.search(text) or TIME.search(text):
            return bool(OPENING.match(text)) or len(text) - verb.end() <= 2
        someone = _SOMEONE_WROTE.fullmatch(text)
        return bool(someone and WROTE.fullmatch(someone[1]) and someone[1] not in _EVERYDAY_VERBS)
    # Yahoo runs the earlier mail on after the colon, and some clients leave the colon out.
    after = text[verb.end() :].lstrip()
    return (not after or after[0] in ":.") and _names_a_mail(text[: verb.end()])


# A rule may well read "The Speaker writes:".
_EVERYDAY_VERBS = {"writes", "written", "said"}


def _names_a_mail(text: str) -> bool:
    if not WROTE.search(text):
        return False
    if ADDRESS.search(text):
        return bool(DATE.search(text) or TIME.search(text) or text.endswith("> wrote"))
    return bool(OPENING.match(text)) and _is_timestamp(text)


def may_be_attribution(line: str) -> bool:
    """Whether a line would pass for an attribution if a marked quote came straight after it."""
    return line.endswith((":", "：")) and bool(
        WROTE.search(line) or QUOTING.match(line) or _is_timestamp(line) or line.endswith(">:")
    )
