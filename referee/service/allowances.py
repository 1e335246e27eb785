"""How much mail one sender may send, and may draw from the referee, before it is ignored.

A mail loop needs an answer to every mail. Each kind of answer is counted here, so any loop meets
one that is withheld, and ends.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta

from referee.club.ledger import Ledger
from referee.club.members import owner_of
from referee.service.settings import LimitSettings
from referee.store.transaction import Record, Transaction

_HOUR, _DAY = timedelta(hours=1), timedelta(days=1)
# An exchange in which nothing changes may run to 20 questions, or to 4 mails with no command.
_MOST_IDLE, _QUESTION, _CHAT = 20, 1, 5


class Allowance:
    def __init__(
        self, books: Transaction, limits: LimitSettings, sender: str, now: datetime
    ) -> None:
        self._books, self._limits, self._sender, self._now = books, limits, sender, now
        self._ledger = Ledger(books.document)

    @property
    def is_player(self) -> bool:
        return self._plays(self._sender)

    def in_the_hour(self, arrived: datetime, status: str) -> int:
        return self._books.count_from(self._sender, arrived - _HOUR, arrived + _HOUR, status)

    def may_be_asked(self) -> bool:
        """Whether a request to confirm may be sent."""
        limits = self._limits
        return self._has_room(
            self._books.requests_to_confirm(self._now - _DAY),
            *(limits.requests_to_a_player, limits.requests_to_a_stranger),
            limits.requests_to_strangers,
        )

    def idleness(self, answered: Record | None, has_commands: bool) -> int | None:
        """For a mail that changed nothing: the `idle` of its reply, or None if it gets none."""
        limits, recent = self._limits, self._books.idle_replies(self._now - _DAY)
        so_far: int = answered.idle if answered else 0
        if not answered and not has_commands:  # Not every responder says what it is answering.
            own = [e for e in recent if e.address == self._sender and self._now - e.queued < _HOUR]
            so_far = own[-1].idle if own else 0
        idle = so_far + (_QUESTION if has_commands else _CHAT)
        has_room = self._has_room(
            [each.address for each in recent],
            *(limits.idle_replies_to_a_player, limits.idle_replies_to_a_stranger),
            limits.idle_replies_to_strangers,
        )
        return idle if has_room and idle <= _MOST_IDLE else None

    def _has_room(self, sent_to: Sequence[str], player: int, stranger: int, everyone: int) -> bool:
        if self.is_player:
            return sent_to.count(self._sender) < player
        strangers = sum(not self._plays(each) for each in sent_to)
        return sent_to.count(self._sender) < stranger and strangers < everyone

    def _plays(self, address: str) -> bool:
        member = owner_of(self._ledger, address)
        return member is not None and member.standing == "player"
