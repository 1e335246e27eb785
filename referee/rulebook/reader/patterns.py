"""The small language in which idioms are written.

    repeal [the] (rule|law) {number} in favour of {other:number}

Words match in any case and across line breaks and comments. `[...]` is optional, `(...|...)` is a
choice, and `{name:kind}` is a slot that some phrase of that kind fills; `{kind}` is short for
`{kind:kind}`. A word that ends in `~` is a verb, and also matches its -ing form. A match yields
every way in which a pattern fits, and leaves it to the caller to choose.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

from referee.rulebook.reader.source import Source

Slots = dict[str, Any]
Match = tuple[int, Slots]
"""Where a match has got to, and what it has put in its slots."""
Scanner = Callable[[Source, int], Iterable[tuple[int, Any]]]
"""Yields the end and the meaning of each phrase that starts at a position."""

_F = TypeVar("_F", bound=Callable[..., Any])
_PIECE = re.compile(r"\{[\w:]+\}|\\.|[\w-]+~?|\S")


@dataclass(frozen=True)
class _Words:
    words: frozenset[str]

    def advance(self, source: Source, fits: list[Match]) -> list[Match]:
        return [
            (token.end, slots)
            for at, slots in fits
            if (token := source.token(at)).word in self.words and not token.begins_anew
        ]


@dataclass(frozen=True)
class _Slot:
    name: str
    kind: str
    grammar: "Grammar"

    def advance(self, source: Source, fits: list[Match]) -> list[Match]:
        return [
            (end, slots | {self.name: meaning})
            for at, slots in fits
            if self.name not in slots
            for end, meaning in self.grammar.scan(self.kind, source, at)
        ]


@dataclass(frozen=True)
class Pattern:
    choices: tuple[tuple["_Step", ...], ...]

    def match(self, source: Source, at: int) -> list[Match]:
        return self.advance(source, [(at, {})])

    def advance(self, source: Source, fits: list[Match]) -> list[Match]:
        found: list[Match] = []
        source.tries += len(fits)
        ahead = {source.token(at).word for at, _ in fits}
        for sequence, openings in self._guarded:
            if openings is not None and openings.isdisjoint(ahead):
                continue
            going = fits
            for step in sequence:
                if not (going := step.advance(source, going)):
                    break
            found += going
        return found

    @cached_property
    def _guarded(self) -> list[tuple[tuple["_Step", ...], frozenset[str] | None]]:
        """Each choice with the words that can begin it, so that most need never be tried."""
        return [(sequence, _openings(sequence)) for sequence in self.choices]


_Step = _Words | _Slot | Pattern


def _openings(sequence: tuple[_Step, ...]) -> frozenset[str] | None:
    """The words that can begin a sequence, or None if anything might."""
    if not sequence:
        return None
    first = sequence[0]
    if isinstance(first, _Words):
        return first.words
    choices = first.choices if isinstance(first, Pattern) else first.grammar.choices(first.kind)
    words: frozenset[str] = frozenset()
    for choice in choices or [None]:
        if choice is None or (more := _openings(choice + sequence[1:])) is None:
            return None
        words |= more
    return words


class Grammar:
    """The kinds of phrase that can fill a slot."""

    def __init__(self) -> None:
        self._kinds: dict[str, list[Scanner]] = {}
        self._patterns: dict[str, list[Pattern]] = {}

    def scanner(self, kind: str) -> Callable[[_F], _F]:
        """Defines a phrase by a function that reads the source itself."""

        def define(scan: _F) -> _F:
            self._kinds.setdefault(kind, []).append(scan)
            return scan

        return define

    def phrase(self, kind: str, *patterns: str) -> Callable[[_F], _F]:
        """Defines a phrase by patterns, and a function from their slots to its meaning or None."""
        pattern = self.compile("|".join(patterns))
        self._patterns.setdefault(kind, []).append(pattern)

        def define(mean: _F) -> _F:
            @self.scanner(kind)
            def scan(source: Source, at: int) -> Iterator[tuple[int, Any]]:
                for end, slots in pattern.match(source, at):
                    if (meaning := mean(**slots)) is not None:
                        yield end, meaning

            return mean

        return define

    def constants(self, kind: str, meanings: Mapping[str, object]) -> None:
        """Defines phrases that each have a fixed meaning."""
        for pattern, meaning in meanings.items():
            self.phrase(kind, pattern)(lambda meaning=meaning: meaning)

    def choices(self, kind: str) -> tuple[tuple[_Step, ...], ...]:
        """Every way to write a kind of phrase, or none if a function reads some of them."""
        patterns = self._patterns.get(kind, [])
        known = len(patterns) == len(self._kinds[kind])
        return tuple(choice for pattern in patterns if known for choice in pattern.choices)

    def scan(self, kind: str, source: Source, at: int) -> list[tuple[int, Any]]:
        if (kind, at) not in source.memo:
            source.memo[kind, at] = [fit for scan in self._kinds[kind] for fit in scan(source, at)]
        found: list[tuple[int, Any]] = source.memo[kind, at]
        return found

    def compile(self, pattern: str) -> Pattern:
        return self._group(iter(_PIECE.findall(pattern)))

    def _group(self, pieces: Iterator[str]) -> Pattern:
        choices: list[list[_Step]] = [[]]
        for piece in pieces:
            if piece in (")", "]"):
                choices += [[]] * (piece == "]")
                break
            if piece == "|":
                choices.append([])
            elif piece in ("(", "["):
                choices[-1].append(self._group(pieces))
            elif piece.startswith("{"):
                name, _, kind = piece[1:-1].partition(":")
                choices[-1].append(_Slot(name, kind or name, self))
            else:
                choices[-1].append(_Words(_forms(piece)))
        # Most choices are between single words, which one look at a set can settle.
        single = [c[0] for c in choices if len(c) == 1 and isinstance(c[0], _Words)]
        others = [tuple(c) for c in choices if not (len(c) == 1 and isinstance(c[0], _Words))]
        words = _Words(frozenset(word for step in single for word in step.words))
        return Pattern((*[(words,)] * bool(single), *others))


def _forms(piece: str) -> frozenset[str]:
    if not piece.endswith("~"):
        return frozenset([piece.removeprefix("\\")])
    verb = piece[:-1]
    return frozenset([verb, verb.removesuffix("e") + "ing", verb + verb[-1] + "ing"])


GRAMMAR = Grammar()
