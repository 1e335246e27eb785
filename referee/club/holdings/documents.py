"""What a club remembers of its holdings' past. A stored format: see `club/documents.py`."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True)
class Movement:
    holder: str
    """A player, or nothing for the club."""
    holding: str
    before: bool | int | str
    after: bool | int | str
    seen_by: str = "all"

    @property
    def is_number(self) -> bool:
        return type(self.before) is type(self.after) is int

    @property
    def is_a_loss(self) -> bool:
        return self.is_number and int(self.after) < int(self.before)

    def is_seen_by(self, reader: str | None) -> bool:
        return self.seen_by == "all" or (self.seen_by == "owner" and reader == self.holder != "")


@dataclass(frozen=True)
class Posting:
    """All that one event moved. Each is a document of its own, so the ledger's length is free."""

    number: int
    at: datetime
    cause: str
    movements: tuple[Movement, ...]
    in_results: bool = False
    """The results of a count have shown it."""


@dataclass
class Ledger:
    postings: int = 0
    reported: int = 0
    """How many there were at the last week's end."""
