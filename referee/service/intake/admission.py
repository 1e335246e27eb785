"""Decides what becomes of one stored mail: set aside, held for proof of its sender, or judged."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from datetime import datetime, timedelta

from referee.club.judge import Judge, TooManyCommands
from referee.club.messages import Dispatch, Judgement, Verdict, part
from referee.club.orders import is_weighty
from referee.mail.errors import UnreadableMail
from referee.service.intake import checks, linking, requests, signing_in
from referee.service.intake.arrival import Arrival, Fate
from referee.service.intake.bounces import read_bounce
from referee.service.intake.letters import message_of, own_words
from referee.service.records.at_table import with_calls
from referee.service.records.routing import answered_in_topic
from referee.store.rows import QueuedMail, Timer

_WORTH_TELLING = timedelta(minutes=5)


class _TooSoon(Exception):
    """The mail cannot be judged until a deadline that it came after has fired."""


class Admission:
    def __init__(
        self, arrival: Arrival, judge: Judge, overdue: Sequence[Timer] = (), is_shown: bool = False
    ) -> None:
        """`overdue` fell before the mail came, but wait for the mailbox or forum to be read.

        If it `is_shown`, its sender reads its fate on a web page, and is mailed no reply.
        """
        self._is_shown = is_shown
        self._it, self._judge, self._overdue = arrival, judge, overdue
        self._journal, self._transaction = arrival.journal, arrival.journal.transaction

    def decide(self) -> Fate:
        it = self._it
        try:
            _ = it.head
        except UnreadableMail as error:
            fate = Fate("quarantined", error.reason)
            if len(it.mail.raw) > (most := it.settings.limits.mail_bytes):
                fate = Fate("refused", self._journal.templates.say("too_large", most=most))
            self._transaction.inbox.mark(it.mail.id, fate.status, fate.reason)
            return fate
        objection = checks.objection(it)
        if not it.mail.posted:
            self._take_note(objection)
        try:
            return self._settle(objection or self._admit())
        except _TooSoon:
            reason = self._journal.templates.say("deferred")
            is_long = it.now - self._overdue[0].due > _WORTH_TELLING
            return self._settle(Fate("deferred", reason, tell=is_long))

    def quarantine(self, error: Exception) -> Fate:
        """For a mail on which `decide` has failed. It is kept, and a player is told."""
        it, fate = (
            self._it,
            Fate("quarantined", f"the referee failed on it: {type(error).__name__}"),
        )
        self._transaction.inbox.mark(it.mail.id, fate.status, fate.reason)
        with suppress(Exception):  # It may be the headers that the referee fails on.
            self._settle(fate)
            if not it.head.automatic and (it.mail.vouched or it.allowance.is_player):
                self._answer(self._journal.templates.say("unjudged"))
        return fate

    def _settle(self, fate: Fate) -> Fate:
        head = self._it.head
        if fate.tell:
            self._answer(fate.reason)
        self._transaction.inbox.settle(
            self._it.mail.id,
            fate.status,
            fate.reason,
            sender=head.sender,
            fingerprint=head.fingerprint,
        )
        return fate

    def _take_note(self, objection: Fate | None) -> None:
        """Of what a mail shows about our own, whatever becomes of it."""
        it, outbox = self._it, self._transaction.outbox
        if it.echo:
            outbox.save_progress(replace(it.echo, echo_due=None))
        elif not it.head.automatic:
            for ticket in it.exposed_tickets:
                outbox.retire(ticket)
        elif objection and objection.status == "ignored":
            read_bounce(self._journal, self._judge, it.mail, it.now)

    def _admit(self) -> Fate:
        it = self._it
        if it.page:
            return self._hear(it)
        if asked := linking.ask_to_link(it):
            return asked
        if linking.accept_address(it, self._judge.editions):
            return Fate("judged")
        released: tuple[Verdict, ...] = ()
        if held := requests.confirmed_by(it):
            if held.mail.posted:
                linking.accept_account(it, held, self._judge.editions)
            else:
                released = self._release(held)
                if own_words(held.letter) == own_words(it.letter):
                    return Fate("judged", verdicts=released)
        is_enough = it.is_vouched_for or (it.is_proven and not is_weighty(message_of(it.letter)))
        fate = self._hear(it, quiet=bool(it.request)) if is_enough else self._hold()
        return replace(fate, verdicts=released + fate.verdicts)

    def _release(self, held: Arrival) -> tuple[Verdict, ...]:
        fate = Fate("duplicate") if "judged" in held.earlier_copies else self._hear(held)
        if fate.tell:
            self._answer(fate.reason)
        self._transaction.inbox.mark(held.mail.id, fate.status, fate.reason)
        return fate.verdicts

    def _hold(self) -> Fate:
        it = self._it
        if (it.head.list_id or it.request) and self._is_chat():
            if it.request:
                return Fate("judged")  # It has confirmed, and asks for nothing more.
            return Fate("held", "it is chat on a list, so nobody was asked to confirm it")
        if any(each.confirms for each in it.answered) and self._is_chat():
            return Fate("held", "it only answers a request to confirm that went to another address")
        if not it.mail.silent and it.allowance.may_be_asked():
            requests.ask_to_confirm(it)
        return Fate("held", it.proof.value)

    def _is_chat(self) -> bool:
        """Only the rules know a turn from chat. The judge is asked, and nothing is written down."""
        message = message_of(self._it.letter, self._it.thread)
        try:
            judgement = self._judge.message(self._transaction.document, message, self._it.now)
        except TooManyCommands:
            return False
        return not judgement.verdicts

    def _hear(self, it: Arrival, quiet: bool = False) -> Fate:
        """Judges this mail, or the held one that it confirms."""
        journal, mail, head = self._journal, it.mail, it.head
        request = self._it.request if it is not self._it else None
        arrived = self._arrived(it, request)
        message = message_of(it.letter, it.thread, quiet, arrived)
        try:
            judgement = self._judge.message(self._transaction.document, message, it.now)
        except TooManyCommands:
            most = it.settings.limits.commands
            return Fate("refused", journal.templates.say("too_many_commands", most=most), tell=True)
        if self._is_too_soon(judgement):
            raise _TooSoon
        idle = 0 if judgement.changes else self._idleness(bool(judgement.verdicts))
        signed = signing_in.answer_mail(it, bool(judgement.verdicts))
        is_answered = self._is_shown or (signed and not judgement.verdicts)
        if self._is_shown:
            judgement = with_calls(judgement, journal.templates)
        dispatches = [
            each
            for each in journal.outbox.mail_of(judgement)
            if not each.is_reply or (idle is not None and not is_answered)
        ]
        cause: dict[str, object] = {"mail": mail.id, "thread": it.thread, "quiet": quiet}
        if request:
            cause["by"] = self._it.mail.id
        if arrived:
            cause["arrived"] = arrived.isoformat()
        if head.list_id and mail.posted:
            dispatches = answered_in_topic(dispatches, judgement)
        elif head.list_id and (by_list := it.envelope.mailing_list):
            cause["list"] = asdict(by_list)  # The setting may have changed by an audit.
        entry = journal.enter(judgement, it.now, cause)
        if not mail.silent:
            journal.outbox.queue_later(
                dispatches, it.now, answering=head, entry=entry, idle=idle or 0
            )
        reason = "not answered, in case it is part of a mail loop" if idle is None else ""
        signing_in.end_sessions(self._transaction, judgement)
        verdicts = (*judgement.verdicts, signed) if signed else judgement.verdicts
        if signed and not signed.ok:
            return Fate("judged", signed.reason, verdicts, tell=True)
        shown = (each for each in judgement.dispatches if each.is_reply and self._is_shown)
        return Fate("judged", reason, verdicts, reply=tuple(p for e in shown for p in e.parts))

    def _arrived(self, it: Arrival, request: QueuedMail | None) -> datetime | None:
        """Its place among its sender's mail, which may come by several ways or wait for proof.

        Where arrivals and club time cannot be compared, mail counts from when it was first seen.
        """
        if self._transaction.is_served() and (request or not it.is_club_ahead):
            return min(it.mail.arrived, it.now)
        return request.queued if request else None

    def _is_too_soon(self, judgement: Judgement) -> bool:
        """Whether it would change what an overdue deadline is about, or overtake such a mail."""
        if not self._overdue or not judgement.changes:
            return False
        about = {each.key for each in self._overdue}
        if any(each.timer == "week" for each in self._overdue if each.key == "club"):
            about |= {key for key in judgement.changes if key.startswith(("proposal/", "voter/"))}
        in_line = {each.sender for each in self._transaction.inbox.deferred()}
        return bool(about & judgement.changes.keys()) or self._it.head.sender in in_line

    def _answer(self, text: str) -> None:
        it, outbox = self._it, self._journal.outbox
        if not (it.mail.silent or self._is_shown) and (idle := self._idleness(True)) is not None:
            notice = part("notices", texts=[text])
            reply = Dispatch(it.head.sender, it.head.subject, (notice,), is_reply=True)
            outbox.queue(outbox.write_out([reply]), it.now, answering=it.head, idle=idle)

    def _idleness(self, has_commands: bool) -> int | None:
        it = self._it
        if it.mail.vouched:
            return 0
        answered = it.answered[0] if it.answered and not it.mail.posted else None
        return it.allowance.idleness(answered, has_commands)
