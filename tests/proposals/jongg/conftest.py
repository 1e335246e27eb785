"""Tables of four that have just been dealt. Alice deals, and the seats are C, H, S and D."""

from copy import copy
from functools import cache

import pytest

from referee.club.scratch import ScratchClub

PLAYERS = ("Alice", "Bob", "Cleo", "Dev")


class Table(ScratchClub):
    def fork(self):
        twin = copy(self)
        twin.documents, twin._deadlines = dict(self.documents), dict(self._deadlines)
        twin.outbox = []
        return twin

    def player(self, name):
        return self.state()["players"][name]

    def advice(self, name):
        (verdict,) = self.must(name, "moves")
        return [offer.line for offer in verdict.enclosure.facts["offers"]]


@pytest.fixture(scope="session")
def dealt(library):
    @cache
    def first_deal(kind, seed, options):
        club = Table(library, "jongg", players=PLAYERS, seed=seed)
        club.start("wall", kind, *PLAYERS, options=options)
        return club

    return lambda kind="jongg", seed="tiles", options="": first_deal(kind, seed, options).fork()
