"""Large constant look-ups, packed so that they cost a command next to nothing."""

import json
from typing import Any

from .call import _call
from .traces import lasts

__all__ = ["shelf"]


class Shelf:
    """A read-only dict with text keys, held as one string.

    A restore remakes every object that the rules have made, and a string is one object however
    long it is. Only the entries that commands ask for are unpacked.
    """

    def __init__(self, entries: Any) -> None:
        lines = [f"\n{json.dumps(key)}\t{json.dumps(held)}" for key, held in entries.items()]
        self._packed = "".join(lines) + "\n"
        self._taken: dict[str, Any] = {}

    def get(self, key: Any) -> Any:
        if key in self._taken:
            return self._taken[key]
        label = f"\n{json.dumps(key)}\t"
        at = self._packed.find(label)
        start = at + len(label)
        text = self._packed[start : self._packed.find("\n", start)] if at >= 0 else "null"
        held = json.loads(text)
        if _call.loading < 0 and held is not None:  # every restore pays for what loading unpacks
            self._taken[key] = held
            lasts(held)
        return held

    def __getitem__(self, key: str) -> Any:
        held = self._taken.get(key) or self.get(key)
        if held is None:
            raise KeyError(key)
        return held

    def __contains__(self, key: Any) -> bool:
        return self.get(key) is not None

    def items(self) -> Any:
        inside = self._packed.strip().replace("\t", ":").replace("\n", ",")
        return json.loads("{" + inside + "}").items()

    def keys(self) -> list[str]:
        return [key for key, _ in self.items()]


def shelf(entries: Any) -> Shelf:
    """Packs a dict of text, numbers and lists. Use it for a constant with hundreds of entries."""
    return Shelf(entries)
