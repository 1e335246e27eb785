"""The difference between two JSON documents, as the journal records it.

A patch is a list of edits: `[path, value]` sets and `[path]` removes. The order of keys is kept,
because rules see it.
"""

import json
from collections.abc import Iterator
from typing import Any

Patch = list[list[Any]]


def make_patch(old: Any, new: Any) -> Patch:
    return list(_edits(old, new, []))


def _edits(old: Any, new: Any, path: list[str]) -> Iterator[list[Any]]:
    if isinstance(old, dict) and isinstance(new, dict):
        kept = [key for key in old if key in new]
        if kept == list(new)[: len(kept)]:
            yield from ([[*path, key]] for key in old if key not in new)
            for key, value in new.items():
                yield from (
                    _edits(old[key], value, [*path, key]) if key in old else [[[*path, key], value]]
                )
            return
    if not _same(old, new):
        yield [path, new]


def _same(old: Any, new: Any) -> bool:
    """Python's == takes True for 1, and ignores the order of keys."""
    if type(old) is not type(new) or old != new:
        return False
    return not isinstance(old, list | dict) or json.dumps(old) == json.dumps(new)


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
