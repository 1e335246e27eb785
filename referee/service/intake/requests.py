"""Asks an address to confirm a held mail, and finds the mail that a reply confirms."""

from dataclasses import replace

from referee.club.messages import Dispatch, part
from referee.service.intake.arrival import Arrival
from referee.service.intake.envelope import Envelope
from referee.service.intake.letters import own_words

_MOST_LINES_REPEATED = 60
_WIDEST_LINE_REPEATED = 4000


def ask_to_confirm(it: Arrival) -> None:
    outbox, say = it.journal.outbox, it.journal.templates.say
    # A player must see what e is confirming. A stranger's words could be anyone's spam.
    lines = []
    if it.allowance.is_player:
        lines = [say("held_subject", subject=it.head.subject), *own_words(it.letter)]
        lines += [say("held_attachment", name=each.name) for each in it.letter.attachments]
    shown = [line[:_WIDEST_LINE_REPEATED] for line in lines[:_MOST_LINES_REPEATED]]
    text = part("confirm", club=outbox.club.name, lines=shown, more=len(lines) - len(shown))
    send_request(it, Dispatch(it.head.sender, say("confirm_subject"), (text,)))


def send_request(it: Arrival, request: Dispatch) -> None:
    held, outbox = replace(it.mail, fingerprint=it.head.fingerprint), it.journal.outbox
    outbox.queue(outbox.write_out([request]), it.now, confirms=held)


def confirmed_by(it: Arrival) -> Arrival | None:
    number = it.request.confirms if it.request else None
    held = it.journal.transaction.inbox.get(number) if number else None
    if held is None or held.status != "held":
        return None
    return replace(it, envelope=Envelope(held, it.settings))
