"""Routes, on this network. X runs round the ring clockwise, and J can be walked to from C.

A --X-- B --X-- C ~ J --Z-- K
        |       |
        +-X- D -+           Y runs A, E, D.
"""

import random
from itertools import pairwise

import pytest

from referee.mechanics.kit.records import Record
from referee.mechanics.kit.routes import network

STRETCHES = [("X", "ABCDB"), ("Y", "AED"), ("Z", "JK")]
NET = network(STRETCHES, [("C", "J")])


def journey(start, line=None, via=(), avoid=(), **one_way):
    return Record(start=start, line=line, via=via, avoid=avoid, one_way=one_way)


def stops(route):
    return route and "".join(route.stops)


def test_the_lie_of_the_land():
    assert NET.ends() == ["A", "D", "J", "K"]
    assert NET.lines_at("D") == ["X", "Y"]
    assert NET.neighbours("C") == ["B", "D", "J"]
    assert NET.distances(["K"]) == {"K": 0, "J": 1, "C": 1, "B": 2, "D": 2, "A": 3, "E": 3}


@pytest.mark.parametrize(
    ("trip", "end", "lengths", "expected"),
    [
        (journey("A"), "D", [2], "BD"),
        (journey("A", "Y"), "D", [2], "ED"),
        (journey("A", "Y", avoid="E"), "D", [2], "BD"),
        (journey("A", via=[["E"]]), "D", [2], "ED"),
        (journey("A", X=1), "D", [2], "ED"),
        (journey("A"), "D", [3], "BCD"),
        (journey("A"), "D", [3, 2], "BD"),
        (journey("A"), "A", [2], None),
        (journey("A"), "K", [3], "BCJK"),
        (journey("A", avoid="J"), "K", [3], None),
        (journey("C"), "J", [2], None),
        (journey("A", via=[["D"], ["C"]]), "B", [4], "BDCB"),
    ],
)
def test_route(trip, end, lengths, expected):
    assert stops(NET.route(trip, end, lengths)) == expected


def test_a_route_counts_its_changes():
    route = NET.route(journey("A", "X"), "B", [3], "X")
    assert (route.changes, route.legs) == (2, [["Y", "D"], ["X", "B"]])


@pytest.mark.parametrize("seed", range(10))
def test_both_searches_agree_with_trying_every_walk(seed):
    chance = random.Random(seed)
    stretches = [(line, chance.sample("ABCDEFGH", 5)) for line in "XYZ"]
    hops = [(a, b, line) for line, on in stretches for a, b in pairwise(on)]
    hops += [(b, a, line) for a, b, line in hops]
    net, trip = network(stretches), journey(hops[0][0], "X")
    walks = [(0, "X", "", trip.start)]
    for length, trails in enumerate(net.routes(trip, 5)[1:], 1):
        walks = [
            (changes + (line != was), line, at, onward)
            for changes, was, previous, at in walks
            for start, onward, line in hops
            if start == at and onward != previous
        ]
        assert set(trails) == {walk[3] for walk in walks}
        for end, trail in trails.items():
            route = net.route(trip, end, [length])
            assert route.changes == min(walk[0] for walk in walks if walk[3] == end)
            assert route.legs == net.follow(trip, trail).legs
