"""Typed working copies of stored documents, and the changes that have been made to them."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any, TypeVar

import pydantic_core
from pydantic import TypeAdapter

T = TypeVar("T")

StoredJson = Callable[[str], str | None]
"""Gives the JSON stored under a key."""

_MOST_PARSED = 64


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def key_of(kind: type, name: object = "") -> str:
    return f"{kind.__name__}/{name}".lower().rstrip("/")


def to_json(document: object) -> str:
    return _adapter(type(document)).serializer.to_json(document).decode()  # type: ignore[arg-type]


def from_json(kind: type[T], text: str) -> T:
    document: T = _adapter(kind).validate_python(pydantic_core.from_json(text))  # type: ignore[arg-type]
    return document


_shared: Callable[[type, str], Any] = lru_cache(maxsize=32)(from_json)


class Parsed:
    """The documents of the last few judgements, so that the next need not parse them again.

    Each is lent once, and only for the very text that it was last settled as.
    """

    def __init__(self) -> None:
        self._kept: dict[str, tuple[str, Any]] = {}

    def take(self, key: str, text: str) -> Any:
        kept, document = self._kept.pop(key, (None, None))
        return document if kept == text else None

    def keep(self, key: str, text: str, document: object) -> None:
        self._kept[key] = (text, document)
        if len(self._kept) > _MOST_PARSED:
            del self._kept[next(iter(self._kept))]


class WorkingCopy:
    """Change a document in place, then `settle` to keep that or `discard` to forget it."""

    def __init__(self, stored: StoredJson, parsed: Parsed | None = None) -> None:
        self._read_stored, self._parsed = stored, parsed or Parsed()
        self._open: dict[str, Any] = {}
        self._stored: dict[str, str | None] = {}
        self._settled: dict[str, str] = {}

    def find(self, kind: type[T], name: object = "") -> T | None:
        key = key_of(kind, name)
        if key not in self._open:
            text = self._settled.get(key) or self._read(key)
            if text is None:
                return None
            self._open[key] = self._parsed.take(key, text) or from_json(kind, text)
        document: T = self._open[key]
        return document

    def get(self, kind: type[T], name: object = "") -> T:
        document = self.find(kind, name)
        if document is None:
            raise KeyError(key_of(kind, name))
        return document

    def peek(self, kind: type[T], name: object) -> T:
        """A document to read, which is not watched, may be shared, and must not be changed."""
        key = key_of(kind, name)
        document: T = self._open.get(key) or _shared(
            kind,
            self._settled.get(key) or self._stored.get(key) or self._read_stored(key) or "null",
        )
        return document

    def has(self, kind: type, name: object) -> bool:
        key = key_of(kind, name)
        return key in self._open or key in self._settled or self._read(key) is not None

    def ensure(self, kind: type[T], name: object = "") -> T:
        return self.find(kind, name) or self.put(kind(), name)

    def put(self, document: T, name: object = "") -> T:
        self._open[key_of(type(document), name)] = document
        return document

    def settle(self) -> None:
        self._settled.update({key: to_json(document) for key, document in self._open.items()})

    def discard(self) -> None:
        self._open.clear()

    def changes(self) -> dict[str, str]:
        self.settle()
        return {key: text for key, text in self._settled.items() if text != self._read(key)}

    def hand_on(self, *kinds: type) -> None:
        """Straight after `changes`, leaves the documents of these kinds for another copy."""
        for key, document in self._open.items():
            if isinstance(document, kinds):
                self._parsed.keep(key, self._settled[key], document)

    def _read(self, key: str) -> str | None:
        if key not in self._stored:
            self._stored[key] = self._read_stored(key)
        return self._stored[key]
