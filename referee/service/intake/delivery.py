"""Takes mail that an operator hands over, stores it and has it judged."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from typing import Literal

from referee.mail.errors import UnreadableMail
from referee.mail.head import read_head
from referee.service.intake.arrival import Fate
from referee.service.open_club import MOST_IN_A_COMMIT, OpenClub
from referee.store.file import StoreError

When = datetime | Literal["date"] | None
_MOST_BYTES_IN_A_COMMIT = 16 << 20


def deliver(
    opened: OpenClub,
    mails: Iterable[bytes],
    at: When = None,
    vouched: bool = False,
    silent: bool = False,
    postfix: str = "",
) -> Iterator[Fate]:
    """Gives each mail's fate, in order, once that is durable. May raise FutureTime.

    Mail from a `postfix` arrived when that took it in, however long it has been queued since.
    """
    if at == "date":
        opened.judge_waiting()  # A mail with no Date takes the club's time, which this moves on.
    for batch in _batches(mails):
        with opened.store.writing() as transaction:
            latest, numbers = transaction.club_time() or opened.clock(), []
            if postfix:
                transaction.note_postfix(postfix)
            for raw in batch:
                latest = _date_of(raw, latest) if at == "date" else at or opened.clock()
                arrived = opened.allowed_time(transaction, latest) if at else latest
                if postfix and not at:
                    arrived = _taken_in(raw, arrived)
                numbers.append(
                    transaction.inbox.receive(
                        raw, arrived, vouched=vouched, silent=silent, dated=bool(at), piped=True
                    )
                )
        try:
            fates = opened.judge_waiting()
        except (StoreError, OSError) as error:
            # It is safe now, and whoever handed it over must not be told to bounce it.
            fates = dict.fromkeys(numbers, Fate("waiting", f"stored, but not yet judged: {error}"))
        for number in numbers:
            yield fates.get(number) or _judged_elsewhere(opened, number)


def _batches(mails: Iterable[bytes]) -> Iterator[list[bytes]]:
    batch: list[bytes] = []
    for raw in mails:
        batch.append(raw)
        if len(batch) == MOST_IN_A_COMMIT or sum(map(len, batch)) > _MOST_BYTES_IN_A_COMMIT:
            yield batch
            batch = []
    if batch:
        yield batch


def _date_of(raw: bytes, otherwise: datetime) -> datetime:
    with suppress(UnreadableMail):
        date = read_head(raw).date
        # Club time cannot be turned back, so one absurd date must not drag it into the far future.
        if date and 1970 < date.year < otherwise.year + 50:
            return date
    return otherwise


def _taken_in(raw: bytes, now: datetime) -> datetime:
    with suppress(UnreadableMail):
        return min(read_head(raw).received or now, now)
    return now


def _judged_elsewhere(opened: OpenClub, number: int) -> Fate:
    """A running service may get to a stored mail first."""
    with opened.store.reading() as transaction:
        mail = transaction.inbox.get(number)
    assert mail is not None
    return Fate(mail.status, mail.reason)
