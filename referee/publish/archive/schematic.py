"""Turns geography into a diagram: the centre enlarged, hops evened out, bends at 45 degrees.

Points are complex numbers, in pixels, with y running down.
"""

from cmath import phase, rect
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, pairwise, product
from math import asinh, ceil, pi
from statistics import median

Hop = tuple[str, str]

_HOP = 62
"""The length that a middling hop is drawn at."""
_SHORTEST, _LONGEST, _ROOM = 54, 150, 50
_ROUNDS = 240
_EIGHTH = pi / 4


class Schematic:
    def __init__(
        self, geography: Mapping[str, complex], hops: Sequence[Hop], links: Sequence[Hop]
    ) -> None:
        points = list(geography.values())
        self._middle = complex(median(p.real for p in points), median(p.imag for p in points))
        # The lens is flat over the nearest tenth of the places, and logarithmic beyond.
        self._flat = sorted(abs(p - self._middle) for p in points)[len(points) // 8] or 1
        self._scale = 1.0
        lengths = [abs(self._lens(geography[a]) - self._lens(geography[b])) for a, b in hops]
        usual = median(lengths) if lengths else 1 / len(points) ** 0.5
        self._scale = _HOP / max(usual, 0.02)
        self._anchors = {name: self._lens(point) for name, point in geography.items()}
        self.places = dict(self._anchors)
        if hops:
            self._relax(hops, links)

    def _lens(self, point: complex) -> complex:
        away = point - self._middle
        return rect(self._scale * asinh(abs(away) / self._flat), phase(away))

    def course(self, points: Sequence[complex]) -> list[complex]:
        """A river, moved as the places near it were, so that each stays on its own bank."""
        dense = list(points[:1])
        for start, end in pairwise(points):
            steps = min(40, ceil(abs(self._lens(end) - self._lens(start)) / 40) or 1)
            dense += [start + (end - start) * step / steps for step in range(1, steps + 1)]
        return [self._carried(self._lens(point)) for point in dense]

    def _carried(self, point: complex) -> complex:
        weights = {name: (abs(point - at) + 5) ** -4 for name, at in self._anchors.items()}
        moved = sum((self.places[name] - self._anchors[name]) * w for name, w in weights.items())
        return point + moved / sum(weights.values())

    def _relax(self, hops: Sequence[Hop], links: Sequence[Hop]) -> None:
        at, beside = self.places, defaultdict(list)
        for one, other in hops:
            beside[one].append(other)
            beside[other].append(one)
        through = {name: ends for name, ends in beside.items() if len(ends) == 2}
        apart: list[Hop] = []
        for done in (each / _ROUNDS for each in range(_ROUNDS)):
            # Lines are straightened first and snapped last, as the hold of geography fades.
            straighten, snap = max(0, 0.25 - 0.4 * done), min(1, max(0, 3 * done - 0.6))
            for name, (one, other) in through.items():
                at[name] += ((at[one] + at[other]) / 2 - at[name]) * straighten
            for name, anchor in self._anchors.items():
                at[name] += (anchor - at[name]) * 0.12 * max(0, 1 - 1.5 * done) ** 2
            if round(done * _ROUNDS) % 10 == 0:
                apart = [
                    pair for pair in _near(at) if pair not in links and pair[::-1] not in links
                ]
            for one, other in apart:
                if abs(gap := at[other] - at[one]) < _ROOM:
                    self._pull(one, other, rect(_ROOM, phase(gap)), 0.5)
            for one, other in links:
                self._pull(one, other, rect(_ROOM * 0.7, phase(at[other] - at[one])), 0.3)
            for one, other in hops:
                gap = at[other] - at[one]
                angle = phase(gap) + (round(phase(gap) / _EIGHTH) * _EIGHTH - phase(gap)) * snap
                self._pull(one, other, rect(min(max(abs(gap), _SHORTEST), _LONGEST), angle), 0.9)

    def _pull(self, one: str, other: str, wanted: complex, strength: float) -> None:
        shift = (wanted - (self.places[other] - self.places[one])) * strength / 2
        self.places[one] -= shift
        self.places[other] += shift


def _near(places: Mapping[str, complex]) -> Iterator[Hop]:
    side = _ROOM * 1.4
    cells = defaultdict(list)
    for name, at in places.items():
        cells[at.real // side, at.imag // side].append(name)
    for (x, y), names in cells.items():
        yield from combinations(names, 2)
        for cell in ((x + 1, y - 1), (x + 1, y), (x + 1, y + 1), (x, y + 1)):
            yield from product(names, cells.get(cell, ()))
