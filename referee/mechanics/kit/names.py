"""Tells which thing a player means by a name, and what e may have meant by a wrong one."""

from typing import Any

from .shelves import Shelf
from .words import _slips, closest, plain

__all__ = ["glossary"]


class Glossary:
    """Names are compared without their case, punctuation or spacing."""

    def __init__(self, names: Any, others: Any) -> None:
        spellings: dict[str, list[str]] = {}
        for spelling, name in [(name, name) for name in names] + list(others):
            meanings = spellings.setdefault(plain(spelling).replace(" ", ""), [])
            if name not in meanings:
                meanings.append(name)
        self._spellings = Shelf(spellings)
        self._index = "\n".join(f" {plain(name)} \t{name}" for name in names)

    def exactly(self, text: str) -> list[str]:
        """All that go by just this name."""
        return list(self._spellings.get(plain(text).replace(" ", "")) or [])

    def containing(self, text: str) -> list[str]:
        """All whose names have these whole words in them, so that it could be a short form."""
        words = f" {plain(text)} "
        if words not in self._index:
            return []
        return [name for spelt, name in self._entries() if words in spelt]

    def meant(self, text: str) -> list[str]:
        """All that go by this name, or else the only one that it is a short form of."""
        found = self.exactly(text)
        if found:
            return found
        found = self.containing(text)
        return found if len(found) == 1 else []

    def guesses(self, text: str) -> list[str]:
        """What to suggest for text that means nothing, likeliest first."""
        typed, entries = plain(text), self._entries()
        if not typed or len(typed) > 50:
            return []
        found = self.containing(text) or closest(text, [name for _, name in entries])
        if not found and len(typed) > 3:
            found = [name for spelt, name in entries if spelt.startswith(" " + typed)]
        if not found and len(typed) > 4:
            count = len(typed.split())
            starts = [(" ".join(spelt.split()[:count]), name) for spelt, name in entries]
            near = closest(text, {start for start, _ in starts if start[0] == typed[0]})
            found = [name for start, name in starts if start in near]
        return found[:6]

    def barely_misspelt(self, text: str) -> bool:
        """Whether it is so near a long name that it can hardly be an ordinary word."""
        typed = plain(text)
        if not 5 < len(typed) < 40:
            return False
        for line in f"\n{self._index}".split(f"\n {typed[0]}")[1:]:
            known = typed[0] + line[: line.find(" \t")]
            allowed = 0 if len(known) < 7 else 1 if len(known) < 11 else 2
            if abs(len(known) - len(typed)) <= allowed and _slips(typed, known, allowed) <= allowed:
                return True
        return False

    def _entries(self) -> list[list[str]]:
        return [line.split("\t") for line in self._index.split("\n") if line]


def glossary(names: Any, others: Any = ()) -> Glossary:
    """An index of names. `others` holds pairs of another spelling and the name that it means."""
    return Glossary(names, others)
