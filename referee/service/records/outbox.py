"""Addresses, threads and queues the mail that a judgement sends."""

import hashlib
from collections.abc import Sequence
from datetime import datetime
from functools import cached_property

from referee.club.documents import Club
from referee.club.messages import Dispatch, Judgement, Phrasing
from referee.club.working_copy import WorkingCopy
from referee.forum.posts import CATEGORY, is_on_forum
from referee.mail import tickets
from referee.mail.head import Head
from referee.service.records.at_table import AtTable
from referee.service.records.routing import routed
from referee.service.settings import Settings
from referee.store.rows import NewMail, ReceivedMail
from referee.store.transaction import Transaction
from referee.web.presence import Presence


class OutboxWriter:
    def __init__(
        self,
        transaction: Transaction,
        templates: Phrasing,
        settings: Settings | None,
        presence: Presence | None = None,
    ) -> None:
        self.transaction, self.templates, self._settings = transaction, templates, settings
        self._at_table = AtTable(presence, transaction) if presence else None

    @cached_property
    def club(self) -> Club:
        """For its name and address, which never change."""
        return WorkingCopy(self.transaction.document).get(Club)

    def message_id(self, token: str) -> str:
        return f"<{token}@{self.club.address.rpartition('@')[2].encode('idna').decode()}>"

    def mail_of(self, judgement: Judgement) -> list[Dispatch]:
        judgement = self._at_table.spared(judgement) if self._at_table else judgement
        return routed(judgement, self._settings) if self._settings else [*judgement.dispatches]

    def write_out(self, dispatches: Sequence[Dispatch]) -> list[tuple[Dispatch, str]]:
        """Comes before anything is stored, since a template can fail."""
        texts: dict[tuple[int, ...], str] = {}
        for dispatch in dispatches:
            if (parts := tuple(map(id, dispatch.parts))) not in texts:
                texts[parts] = self.templates.copy(*dispatch.parts)
        return [(each, texts[tuple(map(id, each.parts))]) for each in dispatches]

    def queue(
        self,
        mail: Sequence[tuple[Dispatch, str]],
        at: datetime,
        *,
        answering: Head | None = None,
        entry: int | None = None,
        confirms: ReceivedMail | None = None,
        idle: int = 0,
    ) -> None:
        self.transaction.outbox.queue(self._rows(mail, at, answering, entry, confirms, idle))

    def queue_later(
        self, mail: Sequence[Dispatch], at: datetime, *, answering: Head, entry: int, idle: int
    ) -> None:
        """What will keep is written out with the rest of its commit's mail, which is quicker."""
        written = None if all(each.is_lasting for each in mail) else self.write_out(mail)
        self.transaction.outbox.queue_later(
            lambda: self._rows(written or self.write_out(mail), at, answering, entry, None, idle)
        )

    def _rows(
        self,
        mail: Sequence[tuple[Dispatch, str]],
        at: datetime,
        answering: Head | None,
        entry: int | None,
        confirms: ReceivedMail | None,
        idle: int,
    ) -> list[NewMail]:
        public = (CATEGORY, self._settings and self._settings.list.address)
        rows = []
        for dispatch, copy in mail:
            is_public, is_post = dispatch.address in public, is_on_forum(dispatch.address)
            ancestors: list[str] = []
            if dispatch.is_reply and answering:
                subject = self.templates.say("reply_subject", subject=dispatch.subject)
                parent, ancestors = answering.message_id, [*reversed(answering.answers)]
            else:
                subject, parent = dispatch.subject, ""
                if not is_public and not is_post:  # A list or a forum names itself.
                    subject = self.templates.say("subject", club=self.club.name, subject=subject)
            if dispatch.thread and not ancestors:
                # Every mail of a thread names one root, which holds it together across gaps.
                root = hashlib.sha256(f"{self.club.address} {dispatch.thread}".encode()).hexdigest()
                ancestors = [self.message_id(f"thread.{root[:16]}")]
            rows.append(
                NewMail(
                    entry=entry,
                    queued=at,
                    address=dispatch.address,
                    subject=subject,
                    body=copy,
                    message_id=self._ticket(dispatch.address, at, confirms),
                    retired=is_public,
                    posted=is_post,
                    in_reply_to=parent,
                    ancestors=" ".join(ancestors),
                    thread=dispatch.thread,
                    priority=dispatch.priority,
                    confirms=confirms.id if confirms else None,
                    retry=self._at_table.withheld_until(dispatch) if self._at_table else None,
                    idle=idle if dispatch.is_reply and not is_public else 0,
                )
            )
        return rows

    def _ticket(self, address: str, at: datetime, held: ReceivedMail | None) -> str:
        key, outbox = self.transaction.ticket_key, self.transaction.outbox
        if held:
            # A mail that is held again after a restore is then confirmed by the same reply.
            ticket = self.message_id(tickets.issue(key, address, held.arrived, held.fingerprint))
            if not outbox.with_id(ticket) and not outbox.is_spent(ticket):
                return ticket
        return self.message_id(tickets.issue(key, address, at))
