"""What the mechanics that are made from a rule's wording call. Hand-written ones may too.

`lasting` is the rulebook's function that says whether a span is "to come", "now" or "over".
"""

from collections.abc import Callable
from typing import Any

from .call import scratch
from .chance import pick
from .panels import panel
from .play import tell
from .state import game

__all__ = [
    "adjusted",
    "bar",
    "capped",
    "changed",
    "count_once",
    "distinct",
    "end_status",
    "forget_once",
    "give_status",
    "goes_further",
    "has_status",
    "is_barred",
    "newly",
    "now_due",
    "one_by_lot",
    "present",
    "put_off",
    "run_out",
    "show_put_off",
    "show_status",
    "times_done",
    "unless_circular",
    "with_blanks",
]


def _key(held: Any) -> str:
    return " / ".join([str(each) for each in held]) if isinstance(held, list) else str(held)


def distinct(items: list[Any]) -> list[Any]:
    """The items without repeats, in order."""
    return items if len(items) < 2 else list({_key(item): item for item in items}.values())


def present(items: list[Any]) -> list[Any]:
    """The items that are not None."""
    return [item for item in items if item is not None]


def one_by_lot(items: list[Any], held: Any = None) -> list[Any]:
    """A list of one of them, or of none. Of things that are `held`, each copy has a chance."""
    lots = [item for item in items for _ in range(held[item])] if held else items
    return [pick(lots)] if lots else []


def with_blanks(text: str, values: dict[str, Any]) -> str:
    """The text with each blank filled, except where it is part of an Action's form."""
    parts = [part.split("]") for part in text.split("[")]
    for part in parts:
        for blank, value in values.items():
            part[-1] = part[-1].replace(blank, str(value))
    return "[".join(["]".join(part) for part in parts])


def adjusted(so_far: Any, how: str, amount: Any) -> Any:
    """A number, or a dict of counts, that is set or changed, but never below nothing."""
    if not isinstance(so_far, dict):
        results = {
            "set": amount,
            "add": so_far + amount,
            "subtract": so_far - amount,
            "multiply": so_far * amount,
            "halve": so_far // 2,
            "halve up": -(-so_far // 2),
        }
        return max(results[how], 0)
    if not isinstance(amount, list):
        counts = {sort: adjusted(count, how, amount) for sort, count in so_far.items()}
    else:
        counts = {} if how == "set" else dict(so_far)
        for sorts, times in amount:
            for sort, count in (sorts if isinstance(sorts, dict) else {sorts: 1}).items():
                step = "subtract" if how == "subtract" else "add"
                had = counts.get(sort, 0)
                counts[sort] = 0 if times is None else adjusted(had, step, count * times)
    return {sort: count for sort, count in counts.items() if count}


def capped(before: int, after: int, least: int | None, most: int | None) -> int:
    """A change that stops at a limit. One that was past the limit already is not pulled back."""
    after = after if most is None else min(after, max(most, before))
    return after if least is None else max(after, min(least, before))


def changed(holder: Any, name: str, before: int, after: int) -> int:
    """Tells a game of a number's new value, and gives it. The club has a ledger instead."""
    if after != before and game.name:
        whose = "The" if holder is game else f"{holder}'s"
        tell(f"{whose} {name}: {after}, from {before}.")
    return after


def goes_further(before: int | None, after: int | None) -> bool:
    """Given how far past a limit something was and is, or None where it is not past it."""
    return after is not None and (before is None or after > before)


def unless_circular(key: list[Any], test: Callable[[], Any]) -> bool:
    """A definition that comes round to ask itself is false there."""
    asking = scratch("definitions", [])
    if key in asking:
        return False
    asking.append(key)
    found = bool(test())
    asking.pop()
    return found


def newly(memory: dict[str, Any], key: str, items: list[Any]) -> list[Any]:
    """Those of the items that were not among them when this was last asked."""
    before = memory.pop(key, [])
    if items:
        memory[key] = [_key(item) for item in items]
    return [item for item in items if _key(item) not in before]


def count_once(memory: dict[str, Any], key: list[Any], period: int, back: int) -> None:
    """Counts an event, and forgets the periods that nothing asks about."""
    counts = memory.get(_key(key), {})
    counts[str(period)] = counts.get(str(period), 0) + 1
    memory[_key(key)] = {at: n for at, n in counts.items() if int(at) >= period - back}


def forget_once(memory: dict[str, Any], key: list[Any], period: int) -> None:
    """Takes one off this period's count, if there is one."""
    counts = memory.get(_key(key), {})
    if counts.get(str(period)):
        counts[str(period)] -= 1


def times_done(memory: dict[str, Any], key: list[Any], period: int, back: int, skip: int) -> int:
    """The count from `back` periods before this one until `skip` before it."""
    counts = memory.get(_key(key), {})
    return sum([n for at, n in counts.items() if period - back <= int(at) <= period - skip])


def give_status(bearers: list[str], until: dict[str, Any], it: Any, name: str, span: Any) -> None:
    """A status that has no end keeps none, and any other lasts as long as its latest span."""
    key = str(it)
    if key not in bearers:
        bearers.append(key)
        until[key] = []
        tell(f"{key[:1].upper()}{key[1:]} is {name}{' ' + span['words'] if span else ''}.")
    if span is None:
        until.pop(key, None)
    elif key in until:
        until[key].append(span)


def has_status(
    bearers: list[str], until: dict[str, Any], it: Any, lasting: Callable[[Any], str]
) -> bool:
    """Whether it has the status now."""
    key = str(it)
    return key in bearers and (key not in until or "now" in [lasting(each) for each in until[key]])


def end_status(bearers: list[str], until: dict[str, Any], it: Any, name: str) -> None:
    """Takes a status away, if it has it."""
    key = str(it)
    if key in bearers:
        bearers.remove(key)
        until.pop(key, None)
        tell(f"{key[:1].upper()}{key[1:]} is no longer {name}.")


def run_out(
    bearers: list[str], until: dict[str, Any], name: str, lasting: Callable[[Any], str]
) -> None:
    """Ends the status for each whose spans are all over."""
    for key in list(until):
        until[key] = [span for span in until[key] if lasting(span) != "over"]
        if not until[key]:
            end_status(bearers, until, key, name)


def show_status(bearers: list[str], until: dict[str, Any], name: str) -> None:
    """Adds a box to the digest, if anything has the status."""
    if bearers:
        panel(
            name, [f"{key} {until[key][-1]['words']}" if until.get(key) else key for key in bearers]
        )


def bar(memory: dict[str, Any], key: str, who: Any, span: Any) -> None:
    """Forbids something to someone for a span."""
    memory[_key([key, who])] = [*memory.get(_key([key, who]), [])[-3:], span]


def is_barred(memory: dict[str, Any], key: str, who: Any, lasting: Callable[[Any], str]) -> bool:
    """Whether any span for which it is forbidden is running."""
    return "now" in [lasting(span) for span in memory.get(_key([key, who]), [])]


def put_off(memory: dict[str, Any], key: str, values: list[Any], span: Any) -> None:
    """Keeps some values until a span is over. A player is kept by name."""
    kept = [each if each is None or isinstance(each, int) else str(each) for each in values]
    memory[key] = [*memory.get(key, []), [kept, span]]


def now_due(memory: dict[str, Any], key: str, lasting: Callable[[Any], str]) -> list[Any]:
    """Takes out the values whose spans are over."""
    waiting = memory.get(key, [])
    due = [each for each in waiting if lasting(each[1]) == "over"]
    if due:
        memory[key] = [each for each in waiting if each not in due]
    return [values for values, _ in due]


def show_put_off(memory: dict[str, Any], key: str, text: str) -> None:
    """Adds a box to the digest, if anything waits. In the text, `<0>` is the first value."""
    rows = [
        f"Waiting {span['words']}: "
        + with_blanks(text, {f"<{at}>": each for at, each in enumerate(values)})
        for values, span in memory.get(key, [])
    ]
    if rows:
        panel("To Come", rows)
