"""Routes over a network of lines, which never turn straight back and change as seldom as may be."""

from typing import Any

from .records import Record
from .shelves import Shelf

__all__ = ["network"]

# A trail is a route while it is being searched for: its changes, and then its hops as text, each
# `stop TAB line TAB direction TAB door NEWLINE`. So the lesser of two trails is the one to prefer,
# and a tie goes to the stops that come first in the alphabet, whichever search met them.


class Network:
    """A hop is the stop it reaches, its line, 1 or -1 for its direction, and its door.

    The door is the joined stop that it leaves from, or "" if it leaves from the stop itself.
    """

    def __init__(self, stretches: Any, joins: Any) -> None:
        own: dict[str, list[Any]] = {}
        for line, stops in stretches:
            for at in range(1, len(stops)):
                own.setdefault(stops[at - 1], []).append([stops[at], line, 1, ""])
                own.setdefault(stops[at], []).append([stops[at - 1], line, -1, ""])
        hops = {stop: list(found) for stop, found in own.items()}
        self._joined: dict[str, list[str]] = {}
        for one, other in joins:
            for stop, door in ((one, other), (other, one)):
                self._joined.setdefault(stop, []).append(door)
                hops[stop] += [[*hop[:3], door] for hop in own[door] if hop[0] != stop]
        self._hops = Shelf(hops)

    def stops(self) -> list[str]:
        return sorted(self._hops.keys())

    def lines_at(self, stop: str) -> list[str]:
        return sorted({line for _, line, _, door in self._hops[stop] if not door})

    def neighbours(self, stop: str) -> list[str]:
        """The stops that are one hop from this one, or are joined to it."""
        return sorted({door or onward for onward, _, _, door in self._hops[stop]})

    def ends(self) -> list[str]:
        """The stops at which some line goes no further."""
        found = []
        for stop, hops in self._hops.items():
            ways = [line for _, line in {(hop[0], hop[1]) for hop in hops if not hop[3]}]
            if any(ways.count(line) == 1 for line in ways):
                found.append(stop)
        return sorted(found)

    def distances(self, stops: Any, most: int = 1000) -> dict[str, int]:
        """The fewest hops to the nearest of these stops, from each that is within `most`."""
        found = dict.fromkeys(stops, 0)
        edge = list(stops)
        for distance in range(1, most + 1):
            reached = []
            for stop in edge:
                # Track runs both ways but doors do not: one is passed on leaving a stop.
                for onward in [hop[0] for hop in self._hops[stop] if not hop[3]]:
                    for each in [onward, *self._joined.get(onward, ())]:
                        if each not in found:
                            found[each] = distance
                            reached.append(each)
            edge = reached
            if not edge:
                break
        return found

    def route(self, journey: Record, end: str, lengths: Any, last_line: Any = None) -> Any:
        """The best route to a stop that has one of these numbers of hops, or None.

        A journey has a `start`, the `line` that it is on or None, the stops to go `via` in order
        (each a list of those that would do), those to `avoid`, and `one_way`, which maps a line to
        the only direction that it runs in.
        """
        best = None
        for length, trails in enumerate(self._spread(journey, max(lengths), end, False)):
            if length in lengths:
                for (stop, _, line, stage), trail in trails.items():
                    if stop == end and stage == len(journey.via) and last_line in (None, line):
                        ranked = (trail[0], length, trail[1])
                        best = ranked if best is None else min(best, ranked)
        return None if best is None else _route(journey.start, best[0], best[2])

    def routes(self, journey: Record, most: int, direct: bool = False) -> list[dict[str, Any]]:
        """For each number of hops up to `most`, the best trail to each stop; see `follow`.

        A `direct` one makes no change of line.
        """
        found = []
        for trails in self._spread(journey, most, None, direct):
            best: dict[str, Any] = {}
            for state, trail in trails.items():
                if trail[1] and (state[0] not in best or trail < best[state[0]]):
                    best[state[0]] = trail
            found.append(best)
        return found

    def follow(self, journey: Record, trail: Any) -> Record:
        """The route that a trail stands for."""
        return _route(journey.start, trail[0], trail[1])

    def _spread(self, journey: Record, most: int, end: Any, direct: bool) -> list[Any]:
        """The best trail to each (stop, previous stop, line, vias passed), by number of hops."""
        avoid, one_way, via = set(journey.avoid), journey.one_way, journey.via
        # Meeting in the middle: for the last half of the way, only trails that can arrive go on.
        horizon = -1 if end is None else most // 2
        near = {} if end is None else self.distances([end], horizon)
        layers: list[Any] = [{(journey.start, "", journey.line, 0): (0, "")}]
        for left in range(most - 1, -1, -1):
            layer: dict[Any, Any] = {}
            for (stop, previous, line, stage), (changes, text) in layers[-1].items():
                for onward, taken, way, door in self._hops[stop]:
                    if onward == previous or onward in avoid or door in avoid:
                        continue
                    if left <= horizon and near.get(onward, most) > left:
                        continue
                    changed = line is not None and taken != line
                    if (direct and changed) or one_way.get(taken, way) != way:
                        continue
                    passed = stage
                    for met in (door, onward) if via else ():
                        if passed < len(via) and met in via[passed]:
                            passed += 1
                    state = (onward, door or stop, taken, passed)
                    longer = f"{text}{onward}\t{taken}\t{way}\t{door}\n"
                    trail = (changes + 1 if changed else changes, longer)
                    if state not in layer or trail < layer[state]:
                        layer[state] = trail
            layers.append(layer)
        return layers


def _route(start: str, changes: int, text: str) -> Record:
    """`stops` are all that it enters, and `ways` each line and direction that it rides.

    Each of its `legs` is a line and the stop where it leaves that line.
    """
    stops: list[str] = []
    legs: list[list[str]] = []
    ways = set()
    hops = text.split("\n")[:-1]
    for hop in hops:
        stop, line, way, door = hop.split("\t")
        ways.add((line, int(way)))
        if door:
            stops.append(door)
        stops.append(stop)
        if legs and legs[-1][0] == line:
            legs[-1][1] = stop
        else:
            legs.append([line, stop])
    return Record(start=start, stops=stops, legs=legs, ways=ways, length=len(hops), changes=changes)


def network(stretches: Any, joins: Any = ()) -> Network:
    """A network of (line, its stops in order). Each pair in `joins` can be walked between."""
    return Network(stretches, joins)
