"""Amounts of several sorts of thing, such as `2 gold and 1 silver`, held as dicts of counts."""

from typing import Any

from .expressions import compiled

__all__ = ["added", "read_amounts", "show_amounts"]

_COUNT_WORDS = "zero one two three four five six seven eight nine ten eleven twelve"


def read_amounts(text: str, sorts: Any, noun: str = "") -> dict[str, int] | None:
    """The counts in `2 Red, +1 Bu` or `a blue bead`, or None if any of it cannot be read.

    `sorts` maps each word for a sort, in lower case, to its key. The `noun` may follow any sort.
    Signs are ignored: whether it is a cost or a gain is for the caller to say.
    """
    found: dict[str, int] = {}
    counts = _COUNT_WORDS.split()
    count = None
    for word in compiled(r"[0-9]{1,9}|[a-z]+|[^\s,;&+.−–-]").findall(text.lower()):
        sort = sorts.get(word) or sorts.get(word.removesuffix("s"))
        if sort:
            found[sort] = found.get(sort, 0) + (1 if count is None else count)
            count = None
        elif word in ("and", "x") or word.removesuffix("s") == noun.lower():
            continue
        elif count is not None:
            return None
        elif word[0] in "0123456789":
            count = int(word)
        elif word in counts or word in ("a", "an"):
            count = counts.index(word) if word in counts else 1
        else:
            return None
    return found if found and count is None else None


def show_amounts(amounts: Any) -> str:
    """`2 Re, 1 Bu`, or `nothing`."""
    return ", ".join([f"{count} {sort}" for sort, count in amounts.items() if count]) or "nothing"


def added(amounts: Any, more: Any, times: int = 1) -> dict[str, int]:
    """The sum of the first and so many times the second, as a new dict."""
    total = dict(amounts)
    for sort, count in more.items():
        total[sort] = total.get(sort, 0) + count * times
    return total
