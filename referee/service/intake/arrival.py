"""One stored mail as admission sees it. Each fact is worked out when a check first needs it."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from referee.club.messages import Part, Verdict
from referee.mail import tickets
from referee.mail.head import Head
from referee.mail.letter import Letter
from referee.mail.trust import Proof, examine
from referee.service.intake.envelope import Envelope
from referee.service.intake.rate_limits import RateLimits
from referee.service.records.journal import JournalWriter
from referee.service.settings import Settings
from referee.store.rows import QueuedMail, ReceivedMail, Status
from referee.web.messages import PageMessage


@dataclass(frozen=True)
class Fate:
    status: Status
    reason: str = ""
    verdicts: tuple[Verdict, ...] = ()
    tell: bool = False
    """Whether the sender is to be sent the reason."""
    reply: tuple[Part, ...] = ()
    """What the sender is to read on a page, in place of a mail."""


@dataclass(frozen=True)
class Arrival:
    """It only reads the store."""

    envelope: Envelope
    journal: JournalWriter
    now: datetime
    is_club_ahead: bool = False
    """Whether club time is standing still until the clock catches up."""

    @property
    def mail(self) -> ReceivedMail:
        return self.envelope.mail

    @property
    def settings(self) -> Settings:
        return self.envelope.settings

    @property
    def page(self) -> PageMessage | None:
        return self.envelope.page

    @property
    def head(self) -> Head:
        return self.envelope.head

    @property
    def letter(self) -> Letter:
        return self.envelope.letter

    @cached_property
    def earlier_copies(self) -> set[Status]:
        fates = self.journal.transaction.inbox.fates_of_copies(self.head.fingerprint)
        return fates - {"duplicate"}

    @cached_property
    def allowance(self) -> RateLimits:
        limits = self.settings.limits
        return RateLimits(self.journal.transaction, limits, self.head.sender, self.now)

    # Who sent it

    @cached_property
    def club_addresses(self) -> set[str]:
        return self.settings.addresses_of(self.journal.outbox.club.address)

    @cached_property
    def proof(self) -> Proof:
        if self.mail.vouched or self.mail.posted:
            return Proof.PROVEN
        ours = {*self.club_addresses, self.settings.list.address}
        return examine(self.head, self.settings.trust.authserv_id, ours, self.mail.arrived)

    @property
    def is_vouched_for(self) -> bool:
        """By the operator, the forum or the provider."""
        return self.proof is Proof.PROVEN

    @property
    def is_proven(self) -> bool:
        """A ticket may have been forwarded, so it does not outrank the provider."""
        return self.is_vouched_for or (bool(self.good_tickets) and self.proof is not Proof.FAILED)

    # What it answers

    @cached_property
    def tickets(self) -> dict[str, QueuedMail | None]:
        """Those that it names, the newest first, each with its mail unless a restore lost that."""
        linked = self.journal.outbox.message_id(self.head.ticket) if self.head.ticket else ""
        named = tickets.found_in(" ".join((*self.head.answers, linked)))
        return {each: self.journal.transaction.outbox.with_id(each) for each in named}

    @cached_property
    def answered(self) -> list[QueuedMail]:
        if self.mail.posted:
            return self.journal.transaction.forum.posted_as(self.head.answers)
        return [sent for sent in self.tickets.values() if sent]

    @property
    def thread(self) -> str:
        if self.page:
            return self.page.thread
        return next((each.thread for each in self.answered if each.thread), "")

    @cached_property
    def good_tickets(self) -> list[str]:
        """Those that were sent lately to this sender, and that nobody else has seen."""
        return [each for each in self.tickets if self._is_good(each)]

    def _is_good(self, ticket: str) -> bool:
        transaction, sender, arrived = self.journal.transaction, self.head.sender, self.mail.arrived
        if sent := self.tickets[ticket]:
            is_fresh = arrived - sent.queued <= tickets.LASTS
            return sent.address == sender and not sent.retired and is_fresh
        is_sealed = tickets.is_good(transaction.ticket_key, ticket, sender, arrived)
        return is_sealed and not transaction.outbox.is_spent(ticket)

    @cached_property
    def exposed_tickets(self) -> list[str]:
        """Those that this mail shows to be in other hands than their owner's."""
        others = set(self.head.recipients) - {self.head.sender, *self.club_addresses}
        is_shared = bool(others or self.head.list_id)
        return [
            ticket
            for ticket, sent in self.tickets.items()
            if (is_shared or ticket not in self.good_tickets) and not (sent and sent.retired)
        ]

    @cached_property
    def request(self) -> QueuedMail | None:
        """The request to confirm that it is a direct reply to.

        A later mail in the thread may be saying "that was not me", and a link is no reply at all.
        """
        head = self.head
        for ticket in () if head.ticket else self.good_tickets:
            # The second is for a request whose Message-ID a relay has replaced.
            is_direct = ticket in head.answers[:1] or (
                tickets.reference_to(ticket) in head.references[1:2]
            )
            if is_direct and (sent := self.tickets[ticket]) and sent.confirms:
                return sent
        return None

    @cached_property
    def echo(self) -> QueuedMail | None:
        """The notice of ours that this is, as a list has passed it on."""
        head, outbox = self.head, self.journal.transaction.outbox
        own = tickets.found_in(head.message_id)
        if not own and head.automatic:  # A relay may have replaced the Message-ID.
            last = "".join(head.references[:1])
            own = tuple(each for each in tickets.found_in(last) if each != last)
        return outbox.with_id(own[0]) if own and head.list_id else None
