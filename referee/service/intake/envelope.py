"""What a stored mail says by itself, whatever the state of the club."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from referee.forum.posts import is_on_forum
from referee.mail.errors import UnreadableMail
from referee.mail.head import Head, read_head
from referee.mail.letter import Letter
from referee.mail.lists import MailingList
from referee.service.intake.letters import letter_of, letter_of_page, letter_of_post
from referee.service.settings import Settings
from referee.store.rows import ReceivedMail
from referee.web.messages import PageMessage, from_a_page

_SMALL = 16 * 1024
"""A larger mail is not opened until the checks have let it in."""


@dataclass(frozen=True)
class Envelope:
    mail: ReceivedMail
    settings: Settings

    @cached_property
    def mailing_list(self) -> MailingList | None:
        named = self.settings.list
        return MailingList(named.address, named.tag, named.footer) if named.address else None

    @cached_property
    def page(self) -> PageMessage | None:
        """What was sent from the web pages, if that is what it is."""
        return from_a_page(self.mail.raw, self.mail.vouched)

    @cached_property
    def head(self) -> Head:
        """Raises UnreadableMail."""
        head, by_list = read_head(self.mail.raw), self.mailing_list
        if self.mail.posted:
            return replace(head, fingerprint=self.mail.fingerprint, automatic=None)
        if self.page:
            return replace(head, automatic=None)
        if is_on_forum(head.sender):
            raise UnreadableMail("it claims to be a post, and did not come from the forum")
        return by_list.restore_head(head) if by_list and by_list.carries(head) else head

    @cached_property
    def letter(self) -> Letter:
        """Raises UnreadableMail or PastLimit."""
        if self.mail.posted:
            return replace(letter_of_post(self.mail.raw), head=self.head)
        if self.page:
            return letter_of_page(self.mail.raw, self.page)
        return letter_of(self.mail.raw, self.settings.limits, self.mailing_list)


def open_together(envelopes: Sequence[Envelope]) -> list[Head]:
    """Reads the small ones ahead of their turns, which is quicker than between judgements."""
    heads = []
    for each in envelopes:
        if len(each.mail.raw) < _SMALL:
            with suppress(Exception):  # It will fail again in its turn, and be dealt with then.
                heads.append(each.head)
                _ = each.letter
    return heads
