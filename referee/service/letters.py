"""Turns a mail into a letter, and that into the message that the judge reads."""

from referee.club.messages import Line, Message
from referee.mail.letter import Letter, open_letter
from referee.service.settings import LimitSettings


def letter_of(raw: bytes, limits: LimitSettings) -> Letter:
    return open_letter(
        raw, max_depth=limits.mime_depth, max_lines=limits.text_lines, max_text=limits.text_length
    )


def message_of(letter: Letter, thread: str = "", quiet: bool = False) -> Message:
    head = letter.head
    return Message(
        address=head.sender,
        lines=tuple(Line(line.text, line.voice.value) for line in letter.lines),
        subject=head.subject,
        is_reply=head.is_reply,
        attachments=tuple(attachment.text for attachment in letter.attachments),
        thread=thread,
        quiet=quiet or bool(head.list_id),
        unread=letter.unread,
    )


def own_words(letter: Letter) -> list[str]:
    return [line.text for line in letter.lines if line.voice == "own" and line.text.strip()]
