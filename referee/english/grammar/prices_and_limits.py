"""The phrases for what something costs, and for how often it may be done."""

from dataclasses import replace
from typing import Any

from referee.english.parsing.patterns import Grammar
from referee.english.syntax import FREE, Bound, Group, Limit, Noun
from referee.english.tree import Name, number


def add_prices_and_limits(grammar: Grammar) -> None:
    add, say = grammar.add, grammar.say
    add(
        "price",
        "(at a (cost|price) of|for (a (cost|fee|price) of)|for|by (paying|spending|"
        "discarding|surrendering|giving up|using up)|on "
        "(payment of|paying)|paying|costing|in (return|exchange) for|at the (cost|price) of|"
        "for the (price|sum) of) {outlay}",
    )
    add(
        "per",
        "[by|for] (each|any one|a|the same) {nominal} | per {nominal} | at (each|any one|the "
        "same) {nominal}",
        lambda a, b, c: replace(a or b or c, det="each"),
    )
    add(
        "at most",
        "[{=only|but}] {how often} [{per}] {period} [{per}] [{=only} $]",
        lambda only, often, a, period, b, last: (
            (it := limit_of(often, period, a or b, ("", "<=", "==")))
            and (bool(only or last or often.op), it)
        ),
    )
    add(
        "too often",
        "{how often} [{per}] {period} [{per}]",
        lambda often, a, period, b: too_often(often, period, a or b),
    )
    add("too often", "(again|a second time) {period}", lambda period: Limit(number(1), period))
    add("outlay", "{amount}")
    add("outlay", "{minutes} [of {clock}]", lambda it, _: it)
    add(
        "outlay",
        "({amount} and {minutes}|{minutes} and {amount}) [of {clock}]",
        lambda *them: _outlay(*filter(None, them[:4])),
    )
    say(
        "price",
        "for (free|nothing) | free of charge | at no (cost|charge) | without (paying "
        "[(the|its|any) cost|anything]|charge|cost)",
        FREE,
    )


def _outlay(*parts: Noun) -> Group:
    return Group("and", tuple(it for each in parts for it in getattr(each, "members", (each,))))


def limit_of(often: Bound, period: Any, each: Noun | None, ops: tuple[str, ...]) -> Limit | None:
    return Limit(often.value, period, each) if often.op in ops else None


def too_often(often: Bound, period: Any, each: Noun | None) -> Limit | None:
    if often.op == ">":
        return Limit(often.value, period, each)
    if often.op in ("", ">=") and isinstance(often.value, Name) and int(often.value.value) > 1:
        return Limit(number(int(often.value.value) - 1), period, each, bare=not often.op)
    return None
