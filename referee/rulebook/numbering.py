"""Rule numbers: their order, the next free one, and references to them in text."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from referee.rulebook.model import Table

NUMBER = r"(?:\d{1,9}|[xX](?=\.[\dxX]))(?:\.(?:\d{1,9}|[xX])){0,8}(?!\w|\.\d)"
"""A number as people write it, in which `x` stands for a part that is yet to be chosen."""

FIRST_NUMBER = 301
"""Where Suber's Nomic begins numbering the rules that players make."""

_NUMBER = re.compile(rf"(?<![\w.]){NUMBER}")
# A bare 301 or 1.5 may be a price or a ratio. It takes three parts to be sure without "Rule".
_REFERENCE = re.compile(
    rf"\b(?:[Rr]ules|RULES)\s+{NUMBER}(?:(?:,\s*|,?\s+(?:and|or|to|&)\s+){NUMBER})*"
    rf"|\b(?:(?:[Rr]ule|RULE)\s+#?|R){NUMBER}"
    rf"|(?<![\w.])(?<![Ss]ection )(?=\d+\.\w+\.\w){NUMBER}"
)
_DIGITS = re.compile(rf"(?<![\d.]){NUMBER}")


def order(number: str) -> tuple[int, ...]:
    """A key that sorts 1.7.9 before 1.7.10."""
    return tuple(int(part) if part.isdecimal() else 0 for part in number.split("."))


def top_section(number: str) -> str:
    """The first part of a number with several parts; one-part numbers belong to no section."""
    first, dot, _ = number.partition(".")
    return first if dot else ""


def next_under(prefix: str, taken: Iterable[str]) -> str:
    """One above the highest number under a prefix such as `1.7.`."""
    parts = (n.removeprefix(prefix).partition(".")[0] for n in taken if n.startswith(prefix))
    return f"{prefix}{max(map(int, parts), default=0) + 1}"


def next_plain(taken: Iterable[str]) -> str:
    """One above the highest one-part number."""
    return str(max((int(n) for n in taken if n.isdecimal()), default=FIRST_NUMBER - 1) + 1)


def rule_column(table: Table) -> int | None:
    """The column in which each row cites the rule that explains it."""
    return next((i for i, c in enumerate(table.columns) if c.casefold() in ("rule", "rules")), None)


def follow(part: str | Table, moves: Mapping[str, str]) -> str | Table:
    """A paragraph or table with its references changed, all at once, from old numbers to new."""

    def moved(number: re.Match[str]) -> str:
        return moves.get(number[0], number[0])

    def wording(text: str) -> str:
        return _REFERENCE.sub(lambda found: _DIGITS.sub(moved, found[0]), text)

    if isinstance(part, str):
        return wording(part)
    cites = rule_column(part)
    rows = (
        tuple(_NUMBER.sub(moved, cell) if i == cites else wording(cell) for i, cell in enumerate(r))
        for r in part.rows
    )
    return replace(part, rows=tuple(rows))
