"""Notices when a command changes something that would outlive it, such as a rule's constant.

Restoring a session costs as much as judging a turn in it, so the referee goes on using one until
that happens. Either way each command finds everything as loading left it.

No two live objects have one `id`. So if a throwaway list can get the id of something that was
changed, that thing is gone, and nothing that loading made can ever have that id. Monty hands the
same ids out again and again, so they are soon all known. One that is not shown to be passing is
taken to be lasting, which is the safe mistake.
"""

from typing import Any

_CHANGEABLE = (list, dict, set)
_passing: set[int] = set()
_changed: set[int] = set()


def _learn_passing_ids() -> None:
    _passing.update(map(id, [[] for _ in range(3000 + 2 * len(_changed))]))


def _left_a_trace(*kept: str) -> bool:
    """To be asked once the command has let go of all that it made, but for this text."""
    if _changed:
        _passing.update(map(id, kept))
        _learn_passing_ids()
    lasting = _changed - _passing
    _changed.clear()
    return bool(lasting)


def _leave_trace() -> None:
    _changed.add(id(_changed))


def lasts(held: Any) -> None:
    """The kit is keeping this JSON for later commands, so they must not be able to change it."""
    if isinstance(held, (list, dict)):
        _passing.discard(id(held))
        for each in held.values() if isinstance(held, dict) else held:
            if not isinstance(each, (str, int)):
                lasts(each)


def _changing(target: Any) -> Any:
    """Stands before everything in a rule that could change a list, dict or set in place."""
    if id(target) not in _passing and isinstance(target, _CHANGEABLE):
        _changed.add(id(target))
    return target


def _changing_item(target: Any, key: Any) -> Any:
    """Stands before `target[key] += ...`, which may change the item in place too."""
    _changing(target[key])
    return _changing(target)


def _listed_map(function: Any, *items: Any) -> list[Any]:
    """Unlike the real one, it is not used up by being read."""
    return list(map(function, *items))


def _listed_filter(function: Any, items: Any) -> list[Any]:
    return list(filter(function, items))
