"""The difference between two JSON documents, as the journal records it.

A patch is a list of edits: `[path, value]` sets and `[path]` removes. The order of keys is kept,
because rules see it.
"""

from typing import Any

Patch = list[list[Any]]


def make_patch(old: Any, new: Any) -> Patch:
    return [] if _same(old, new) else _edits(old, new, [])


def _edits(old: Any, new: Any, path: list[str]) -> Patch:
    """For two things that differ."""
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return [[path, new]]
    kept = [key for key in old if key in new]
    if kept != list(new)[: len(kept)]:
        return [[path, new]]
    edits: Patch = [[[*path, key]] for key in old if key not in new]
    for key, value in new.items():
        if key not in old:
            edits.append([[*path, key], value])
        elif not _same(old[key], value):
            edits += _edits(old[key], value, [*path, key])
    return edits


def _same(old: Any, new: Any) -> bool:
    """Python's == takes True for 1, and ignores the order of keys."""
    return bool(old == new) and repr(old) == repr(new)


def apply_patch(document: Any, patch: Patch) -> Any:
    """Changes the document in place where it can, and returns the result."""
    root = {"": document}
    for path, *value in patch:
        branch, last = root, ""
        for step in path:
            branch, last = branch[last], step
        if value:
            branch[last] = value[0]
        else:
            del branch[last]
    return root[""]
