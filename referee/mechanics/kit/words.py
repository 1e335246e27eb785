"""Reading what players type, and putting sentences together."""

import re
import unicodedata
from typing import Any

from .expressions import compiled

__all__ = ["closest", "fits", "listing", "number", "plain", "plural", "ratio", "search"]

_NOT_WORDS = re.compile("[^a-z0-9]+")
_UNSPOKEN = re.compile("['’.\u0300-\u036f]")
_patterns: dict[str, Any] = {}


def plain(text: str) -> str:
    """Text without its case, accents or punctuation, for comparing names."""
    bare = _UNSPOKEN.sub("", unicodedata.normalize("NFKD", text).lower())
    return _NOT_WORDS.sub(" ", bare.replace("&", " and ")).strip()


def fits(pattern: str, text: str) -> list[str] | None:
    """What fills each `<blank>` if the text has that form, whatever its case; otherwise None."""
    if pattern not in _patterns:
        parts = [
            r"\s+".join(re.escape(word) for word in part.split(" "))
            for part in compiled("<[^<>]*>").split(pattern)
        ]
        _patterns[pattern] = re.compile("(?is)^" + "(.+?)".join(parts) + "$")
    found = _patterns[pattern].match(text.strip())
    return [blank.strip() for blank in found.groups()] if found else None


def search(expression: str, text: str) -> list[str] | None:
    """The groups of a regular expression's first match, whatever the case; otherwise None."""
    found = compiled("(?i)" + expression).search(text)
    return [group or "" for group in found.groups()] if found else None


def number(text: str, default: int | None = None) -> int:
    """The first whole number in a cell such as `36 hours`, or else the default."""
    found = compiled(r"-?\d+").search(text)
    if found:
        return int(found.group(0))
    if default is None:
        raise ValueError(f'there is no number in "{text}"')
    return default


def ratio(text: str) -> tuple[int, int]:
    """The top and bottom of `2`, `1.5`, `2/3`, `2:1`, `60%` or `two thirds`, with no rounding."""
    found = compiled(r"(\d+)(?:\.(\d+))?\s*(?:(%|per ?cent)|[/:]\s*([1-9]\d*))?(?: |$)").match(text)
    if found:
        decimals = found.group(2) or ""
        bottom = 100 if found.group(3) else int(found.group(4) or 1)
        return int(found.group(1) + decimals), bottom * 10 ** len(decimals)
    found = compiled("(?:(a|one|two|three|four) )?(half|third|quarter|fifth)").match(plain(text))
    if not found:
        raise ValueError(f'"{text}" is not a ratio such as 1.5, 2/3 or 60%')
    top = {"two": 2, "three": 3, "four": 4}.get(found.group(1), 1)
    return top, {"half": 2, "third": 3, "quarter": 4, "fifth": 5}[found.group(2)]


def listing(items: Any, last: str = "and") -> str:
    """`A, B and C`."""
    names = [str(item) for item in items]
    if len(names) < 2:
        return "".join(names)
    return f"{', '.join(names[:-1])} {last} {names[-1]}"


def plural(count: int, noun: str) -> str:
    """`1 card`, `2 cards`."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def closest(text: str, names: Any, most: int = 3) -> list[str]:
    """The names that the text could be a slip for, likeliest first."""
    typed = plain(text)[:40]
    allowed = 1 + len(typed) // 4
    letters = set(typed)
    near = []
    for name in names:
        known = plain(name)
        # Counting slips is slow here, so most names are ruled out by length and letters first.
        if abs(len(known) - len(typed)) <= allowed and len(letters - set(known)) <= allowed:
            slips = _slips(typed, known, allowed)
            if slips <= allowed:
                near.append((slips, name))
    near.sort()
    return [name for slips, name in near if slips <= near[0][0] + 1][:most]


def _slips(typed: str, known: str, allowed: int) -> int:
    """Edit distance, with a swap as one slip. It gives up once that is past `allowed`."""
    before: list[int] = []
    above = list(range(len(known) + 1))
    for i, letter in enumerate(typed):
        row = [i + 1]
        for j, other in enumerate(known):
            best = min(above[j + 1] + 1, row[j] + 1, above[j] + (0 if letter == other else 1))
            if i and j and letter == known[j - 1] and typed[i - 1] == other:
                best = min(best, before[j - 1] + 1)
            row.append(best)
        if min(row) > allowed:
            return allowed + 1
        before, above = above, row
    return above[-1]
