"""Lengths of time as players write them, and a game's own time for a turn."""

import re
from collections.abc import Mapping, Sequence

from referee.club.messages import Refusal
from referee.mechanics.contract import Outcome
from referee.rulebook.numerals import NUMERALS

_MINUTES = {"m": 1, "h": 60, "d": 24 * 60, "w": 7 * 24 * 60}
SHORTEST, LONGEST = 10, 2 * _MINUTES["w"]
LENGTH = (
    rf"(?a:(?:\d{{1,5}} ?|(?:an?|another|{'|'.join(NUMERALS)}) )(?:more )?"
    r"(?:minute|min|hour|hr|h|day|week)s?)"
)
_OPTION = re.compile(
    rf"(?:an? )?deadline(?: of|:)? ({LENGTH})|({LENGTH}) (?:(?:a|per|each|for a) turn|deadline)",
    re.IGNORECASE,
)


def minutes_in(length: str) -> int | None:
    found = re.fullmatch(r"(?:(\d+) ?|(\w+) )(?:more )?([mhdw])[a-z]*", length.lower())
    return int(found[1] or NUMERALS.get(found[2], 1)) * _MINUTES[found[3]] if found else None


def own_deadline(options: Sequence[str]) -> tuple[int | None, tuple[str, ...]]:
    """The minutes that an option gives each turn, and the options that are for the rules."""
    minutes, others = None, []
    for option in options:
        if found := _OPTION.fullmatch(option):
            minutes = minutes_in(found[1] or found[2]) or 0
            if not SHORTEST <= minutes <= LONGEST:
                raise Refusal("bad_length")
        else:
            others.append(option)
    return minutes, tuple(others)


def timers_under(deadline: int | None, outcome: Outcome) -> Mapping[str, int | None]:
    """The timers that the rules set, with the game's own deadline in place of theirs."""
    usual = outcome.timers.get("turn")
    if deadline is None or usual is None or "turn" in outcome.exact_timers:
        return outcome.timers
    timers = {**outcome.timers, "turn": deadline}
    if reminder := timers.get("reminder"):  # It comes as long before the deadline as ever.
        moved = reminder + deadline - usual
        timers["reminder"] = moved if moved > 0 else None
    return timers
