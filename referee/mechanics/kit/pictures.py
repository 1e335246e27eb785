"""What the archive draws: a map made from the tables, and each digest's marks and figures."""

from typing import Any

from .call import report

__all__ = ["caption", "map_line", "map_link", "map_mark", "map_place", "map_water", "plot"]

_MARK_SORTS = ("piece", "route", "base", "pile", "barred", "open")


def map_place(name: str, east: int, north: int) -> None:
    """Puts a place on the map. Distances may be in any unit."""
    report("place", str(name), int(east), int(north))


def map_line(name: str, colour: str, places: Any) -> None:
    """Draws a stretch of a line through these places, in a colour such as `#e32017`."""
    report("line", str(name), str(colour), [str(place) for place in places])


def map_link(one: str, other: str) -> None:
    """Shows that two places are joined on foot."""
    report("link", str(one), str(other))


def map_water(points: Any) -> None:
    """Draws a river through points, each an east and a north."""
    report("water", [[int(east), int(north)] for east, north in points])


def map_mark(sort: str, label: Any, *places: Any) -> None:
    """Marks a place on this digest's map, or for a `route` each place along it."""
    if sort not in _MARK_SORTS:
        raise ValueError(f"a mark is one of: {', '.join(_MARK_SORTS)}")
    report("mark", sort, str(label), [str(place) for place in places])


def plot(title: str, series: Any, figure: int) -> None:
    """Gives this digest's figure for one series, such as a player, of the plot with that title."""
    report("figure", str(title), str(series), int(figure))


def caption(text: str) -> None:
    """Says in a line what has just happened, for the archive's list of turns and its feed."""
    report("caption", str(text))
