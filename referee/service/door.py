"""Decides what becomes of one stored mail: set aside, held for proof of its sender, or judged."""

import logging
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any

from referee.club.judge import Judge, TooManyCommands
from referee.club.ledger import Ledger
from referee.club.members import owner_of
from referee.club.messages import Dispatch, Part, Verdict, part
from referee.club.orders import is_weighty
from referee.mail.errors import PastLimit, Unreadable
from referee.mail.head import Head, read_head
from referee.mail.letter import Letter, open_letter
from referee.mail.trust import provider_vouches
from referee.service.clerk import Clerk
from referee.service.letters import message_of, own_words
from referee.service.settings import Settings
from referee.store.database import PASSING
from referee.store.transaction import Record

TICKETS_LAST = timedelta(days=30)
_MOST_LINES_REPEATED = 60

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Fate:
    status: str
    reason: str = ""
    verdicts: tuple[Verdict, ...] = ()


class Door:
    def __init__(
        self, clerk: Clerk, judge: Judge, settings: Settings, mail: Record, now: datetime
    ) -> None:
        self._clerk, self._books, self._judge = clerk, clerk.books, judge
        self._settings, self._limits = settings, settings.limits
        self._mail, self._now, self._thread = mail, now, ""

    def decide(self) -> Fate:
        fields: dict[str, Any] = {}
        try:
            head = read_head(self._mail.raw)
        except Unreadable as error:
            fate = self._too_large() or Fate("quarantined", error.reason)
        else:
            fate = self._decide(head)
            fields = {"sender": head.sender, "fingerprint": head.fingerprint}
        if fate.status == "duplicate":
            fields["raw"] = b""
        self._books.mark(self._mail.id, status=fate.status, reason=fate.reason, **fields)
        return fate

    def _too_large(self) -> Fate | None:
        most = self._limits.mail_bytes
        reason = self._clerk.press.say("too_large", most=most) if len(self._mail.raw) > most else ""
        return Fate("refused", reason) if reason else None

    def _decide(self, head: Head) -> Fate:
        earlier = self._books.fates_of_copies(head.fingerprint)
        if earlier & {"judged", "ignored"}:
            return Fate("duplicate")
        if head.automatic or head.sender == self._clerk.club.address:
            return Fate("ignored", head.automatic or "it is from the referee")
        ours = (self._clerk.club.address, *self._settings.trust.aliases)
        ticket = self._ticket(head, ours)
        vouched = self._mail.vouched or provider_vouches(
            head, self._settings.trust.authserv_id, ours
        )
        proven = vouched or ticket is not None
        # A copy that was only held or refused does not stop one that comes with a better claim.
        if earlier and not self._mail.vouched and not ("held" in earlier and vouched):
            return Fate("duplicate")
        if flood := self._flood(head, proven):
            return flood
        try:
            if too_large := self._too_large():
                return self._turn_away(head, too_large, proven)
            letter = open_letter(self._mail.raw, max_depth=self._limits.mime_depth)
        except PastLimit as error:
            reason = self._clerk.press.say("past_limit", reason=error.reason)
            return self._turn_away(head, Fate("refused", reason), proven)
        except Unreadable as error:
            return Fate("quarantined", error.reason)
        return self._admit(letter, ticket, vouched)

    def _ticket(self, head: Head, ours: tuple[str, ...]) -> Record | None:
        """The newest mail of ours, to this sender alone, that this one answers."""
        answered = self._books.sent_with_ids(head.answers)
        seen_by_others = set(head.recipients) - {head.sender, *map(str.lower, ours)} or head.list_id
        for each in answered:
            if not each.retired and (seen_by_others or each.address != head.sender):
                self._books.amend(each.id, retired=True)
        good = (
            each
            for each in answered
            if each.address == head.sender
            and not each.retired
            and self._now - each.queued <= TICKETS_LAST
        )
        self._thread = next((each.thread for each in answered if each.thread), "")
        return next(good, None)

    def _flood(self, head: Head, proven: bool) -> Fate | None:
        """Unproven mail is counted apart, so that a forger cannot use up a player's allowance."""
        most, since = self._limits.mails_an_hour, self._mail.arrived - timedelta(hours=1)
        status = "judged" if proven else "held"
        if self._mail.vouched or self._books.count_from(head.sender, since, status) < most:
            return None
        fate = Fate("refused", self._clerk.press.say("too_many_mails", most=most))
        # Said once an hour, or an undetected auto-responder would never stop.
        is_first = not self._books.count_from(head.sender, since, "refused")
        return self._turn_away(head, fate, proven and is_first)

    def _turn_away(self, head: Head, fate: Fate, answer: bool) -> Fate:
        if answer:
            self._answer(head, part("notices", texts=[fate.reason]))
        return fate

    def _answer(self, head: Head, letter: Part, confirms: int | None = None) -> None:
        if not self._mail.silent:
            subject = self._clerk.press.say("confirm_subject") if confirms else head.subject
            dispatch = Dispatch(head.sender, subject, (letter,), is_reply=not confirms)
            self._clerk.queue(self._clerk.write_out([dispatch]), self._now, head, confirms=confirms)

    def _admit(self, letter: Letter, ticket: Record | None, vouched: bool) -> Fate:
        if not vouched and ticket is None:
            return self._hold(letter)
        released: tuple[Verdict, ...] = ()
        # Only a direct reply confirms: a later mail in the thread may be saying "that was not me".
        confirming = ticket and ticket.confirms and ticket.message_id == letter.head.answers[0]
        if confirming and ticket:
            held = self._books.mail(ticket.confirms)
            if held and held.status == "held":
                earlier = open_letter(held.raw, max_depth=self._limits.mime_depth)
                released = self._release(held, earlier)
                if own_words(earlier) == own_words(letter):
                    return Fate("judged", verdicts=released)
        if not vouched and is_weighty(message_of(letter)):
            return replace(self._hold(letter), verdicts=released)
        fate = self._hear(self._mail, letter, self._thread, quiet=bool(confirming))
        return replace(fate, verdicts=released + fate.verdicts)

    def _release(self, held: Record, letter: Letter) -> tuple[Verdict, ...]:
        if "judged" in self._books.fates_of_copies(held.fingerprint):
            fate = Fate("duplicate")
        else:
            answered = self._books.sent_with_ids(letter.head.answers)
            fate = self._hear(held, letter, next((e.thread for e in answered if e.thread), ""))
        self._books.mark(held.id, status=fate.status, reason=fate.reason)
        return fate.verdicts

    def _hold(self, letter: Letter) -> Fate:
        ledger, limits, head = Ledger(self._books.document), self._limits, letter.head

        def is_player(address: str) -> bool:
            member = owner_of(ledger, address)
            return member is not None and member.standing == "player"

        asked = self._books.requests_to_confirm(self._now - timedelta(days=1))
        if known := is_player(head.sender):
            may_ask = asked.count(head.sender) < limits.requests_to_a_player
        else:
            may_ask = (
                asked.count(head.sender) < limits.requests_to_a_stranger
                and sum(not is_player(each) for each in asked) < limits.requests_to_strangers
            )
        if may_ask:
            # A player must see what e is confirming. A stranger's words could be anyone's spam.
            lines = [f"Subject: {head.subject}", *own_words(letter)] if known else []
            lines += [f"Attached: {each.name}" for each in letter.attachments if known]
            shown, more = lines[:_MOST_LINES_REPEATED], max(0, len(lines) - _MOST_LINES_REPEATED)
            request = part("confirm", club=self._clerk.club.name, lines=shown, more=more)
            self._answer(head, request, confirms=self._mail.id)
        return Fate("held", "the sender is not proven")

    def _hear(self, mail: Record, letter: Letter, thread: str, quiet: bool = False) -> Fate:
        clerk, head = self._clerk, letter.head
        try:
            message = message_of(letter, thread, quiet)
            judgement = self._judge.message(self._books.document, message, self._now)
            replies = [] if mail.silent else clerk.write_out(judgement.dispatches)
        except TooManyCommands:
            reason = clerk.press.say("too_many_commands", most=self._limits.commands)
            return self._turn_away(head, Fate("refused", reason), True)
        except PASSING:
            raise
        except Exception as error:
            # A bug must not stop the club. The mail is kept, and nothing has been written.
            log.exception("Mail %d could not be judged", mail.id)
            self._answer(head, part("notices", texts=[clerk.press.say("unjudged")]))
            return Fate("quarantined", f"the referee failed on it: {error!r}")
        cause = {"mail": mail.id, "thread": thread, "quiet": quiet}
        clerk.queue(replies, self._now, head, clerk.enter(judgement, self._now, cause))
        return Fate("judged", verdicts=judgement.verdicts)
