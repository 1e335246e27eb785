"""The map agrees with itself, and with well-known facts about London in 2000."""

from itertools import pairwise
from math import dist

import pytest

from referee.mechanics.kit.routes import network

TERMINI = """Aldgate, Amersham, Bank, Barking, Beckton, Brixton, Chesham, Cockfosters,
Ealing Broadway, Edgware, Edgware Road Circle, Elephant & Castle, Epping, Hammersmith,
Harrow & Wealdstone, High Barnet, Kensington (Olympia), Lewisham, Mill Hill East, Morden, New Cross,
New Cross Gate, Richmond, Shoreditch, Stanmore, Stratford, Tower Gateway, Upminster, Uxbridge,
Walthamstow Central, Waterloo, Watford, West Ruislip, Wimbledon"""
CROSSINGS = """Bank/London Bridge, Bank/Waterloo, Canada Water/Canary Wharf,
Canary Wharf/North Greenwich, Canning Town/North Greenwich, Cutty Sark/Island Gardens,
East Putney/Putney Bridge, Embankment/Waterloo, Gunnersbury/Kew Gardens, Pimlico/Vauxhall,
Rotherhithe/Wapping, Waterloo/Westminster"""
STATIONS_ON = {"BK": 25, "CN": 49, "CR": 27, "DS": 60, "EL": 9, "HC": 28, "JB": 27, "MT": 34}
STATIONS_ON |= {"NT": 50, "PD": 52, "VC": 16, "WC": 2, "DL": 34}


def names(text):
    return [name.strip() for name in text.split(",")]


@pytest.fixture(scope="module")
def tables(opened):
    return opened(False).edition().kinds.scope("mornington").tables


@pytest.fixture(scope="module")
def stretches(tables):
    return [(row["line"], names(row["stations"])) for row in tables["track"]]


def test_each_line_has_its_stations(stretches):
    on = {line: set() for line in STATIONS_ON}
    for line, stops in stretches:
        on[line].update(stops)
    assert {line: len(stops) for line, stops in on.items()} == STATIONS_ON


def test_every_station_can_be_reached(tables, stretches):
    assert set(network(stretches).distances(["Bank"])) == {r["station"] for r in tables["stations"]}


def test_termini(stretches):
    assert network(stretches).ends() == sorted(names(TERMINI))


def test_neighbours_are_near_and_the_river_is_crossed_only_where_it_is(tables, stretches):
    rows = {row["station"]: row for row in tables["stations"]}
    crossings = set()
    for pair in (pair for _, stops in stretches for pair in pairwise(stops)):
        one, other = (rows[name] for name in pair)
        # The longest hop, from Finchley Road to Wembley Park, is a little over seven kilometres.
        assert dist(*((int(row["east"]), int(row["north"])) for row in (one, other))) < 750, pair
        zones = [[int(zone) for zone in row["zone"].split("/")] for row in (one, other)]
        step = min(abs(a - b) for a in zones[0] for b in zones[1])
        assert step <= 1 or "Wembley Park" in pair, pair
        if one["bank"] != other["bank"]:
            crossings.add("/".join(sorted(pair)))
    assert crossings == set(names(CROSSINGS))
