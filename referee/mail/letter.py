"""Opens a mail: who it is from, and which of its words are the sender's own."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from email.message import Message
from itertools import groupby, islice

from referee.mail import mime
from referee.mail.errors import PastLimit, Unreadable
from referee.mail.head import Head, normalise, read_head
from referee.mail.html import html_lines
from referee.mail.line import Line, Voice
from referee.mail.text import clean, unflow
from referee.mail.voices import assign_voices

__all__ = [
    "Attachment",
    "Head",
    "Letter",
    "Line",
    "PastLimit",
    "Unreadable",
    "Voice",
    "open_letter",
    "read_head",
]

_SEALED = {
    "multipart/encrypted": "it is encrypted",
    "application/pkcs7-mime": "it is encrypted or sealed with S/MIME",
    "application/x-pkcs7-mime": "it is encrypted or sealed with S/MIME",
    "application/ms-tnef": "its text is in Outlook's winmail.dat",
    "application/vnd.ms-tnef": "its text is in Outlook's winmail.dat",
    "text/rtf": "its text is RTF",
    "text/enriched": "its text is enriched text",
}


@dataclass(frozen=True, slots=True)
class Attachment:
    name: str
    text: str


@dataclass(frozen=True, slots=True)
class Letter:
    head: Head
    lines: tuple[Line, ...]
    attachments: tuple[Attachment, ...]
    """The .txt and .md files, but not those of any mail that this one forwards."""
    unread: str | None
    """Why the sender's text could not be read, if it could not."""


def open_letter(raw: bytes, *, max_depth: int = 20, max_lines: int = 250_000) -> Letter:
    """Read a mail, in time linear in its size. Raises `Unreadable` or `PastLimit`."""
    head = read_head(raw)
    raw = normalise(raw)
    budget = _LineBudget(max_lines)
    # A large attachment has many lines but long ones. Only millions of short ones are a burden.
    if raw.count(b"\n") > max_lines + len(raw) // 60:
        raise budget.exceeded()
    message = mime.parse(raw, max_depth)
    parts = list(_own_parts(message))
    attachments = tuple(
        Attachment(mime.file_name(part), clean(mime.text_of(part)))
        for part in parts
        if _is_text_file(part)
    )
    lines = _read(message, budget)
    return Letter(head, lines, attachments, _why_unread(parts, lines))


class _LineBudget:
    """Caps the memory that one mail can take, across all of its parts."""

    def __init__(self, limit: int) -> None:
        self._limit = self._left = limit

    def exceeded(self) -> PastLimit:
        return PastLimit(f"it has more than {self._limit:,} lines")

    def spend(self, lines: Iterable[Line]) -> list[Line]:
        taken = list(islice(lines, self._left + 1))
        self._left -= len(taken)
        if self._left < 0:
            raise self.exceeded()
        return taken


def _own_parts(message: Message) -> Iterator[Message]:
    """Every part, short of those inside an attached mail."""
    waiting = [message]
    while waiting:
        part = waiting.pop()
        yield part
        if part.get_content_maintype() == "multipart":
            waiting.extend(reversed(mime.children(part)))


def _is_text_file(part: Message) -> bool:
    name = mime.file_name(part).lower()
    # Exchange moves whatever follows a picture, quoted history included, into ATT00001.txt.
    split_off = name.startswith("att0") and name[3:-4].isdigit()
    return name.endswith((".txt", ".md")) and not split_off and not part.is_multipart()


def _is_body(part: Message) -> bool:
    attached = part.get_content_disposition() == "attachment" or mime.file_name(part)
    return not attached and part.get_content_type() in ("text/plain", "text/markdown", "text/html")


def _body_parts(message: Message, preferred: str) -> list[Message]:
    """The parts that make up the body, taking one side of each multipart/alternative."""
    found, waiting = [], [message]
    while waiting:
        part = waiting.pop()
        if part.get_content_maintype() != "multipart":
            if _is_body(part):
                found.append(part)
            continue
        inner = mime.children(part)
        if part.get_content_subtype() == "alternative":
            inner = sorted(inner, key=lambda side: _rank(side, preferred))
        if part.get_content_subtype() in ("alternative", "related", "signed"):
            inner = inner[:1]
        waiting.extend(reversed(inner))
    return found


def _rank(side: Message, preferred: str) -> int:
    kinds = {part.get_content_type() for part in _own_parts(side) if _is_body(part)}
    return 0 if preferred in kinds else 1 if kinds else 2


def _read(message: Message, budget: _LineBudget) -> tuple[Line, ...]:
    """Read the plain text, unless the HTML beside it is the same words in a truer shape."""
    plain_parts, html_parts = _body_parts(message, "text/plain"), _body_parts(message, "text/html")
    plain = assign_voices(budget.spend(_lines(plain_parts)))
    if html_parts == plain_parts:
        return plain
    html = assign_voices(budget.spend(_lines(html_parts)))
    plain_own, html_own = _own_words(plain), _own_words(html)
    # Fewer lines for the same opening words: the plain text was wrapped, or lost its quote marks.
    truer = 0 < len(html_own) < len(plain_own) and "".join(plain_own).startswith("".join(html_own))
    return html if truer or not plain else plain


def _own_words(lines: Iterable[Line]) -> list[str]:
    return ["".join(line.text.split()) for line in lines if line.text and line.voice is Voice.OWN]


def _lines(parts: list[Message]) -> Iterator[Line]:
    for is_html, run in groupby(parts, lambda part: part.get_content_subtype() == "html"):
        if is_html:
            # Apple Mail cuts one body into parts around each attachment, even inside a quote.
            yield from html_lines("<div></div>".join(map(mime.text_of, run)))
            continue
        for part in run:
            texts: Iterable[str] = clean(mime.text_of(part)).removesuffix("\n").split("\n")
            if mime.parameter(part, "format").lower() == "flowed":
                texts = unflow(texts, delete_space=mime.parameter(part, "delsp").lower() == "yes")
            yield from (Line(text, Voice.OWN) for text in texts)


def _why_unread(parts: list[Message], lines: tuple[Line, ...]) -> str | None:
    own = [line.text for line in lines if line.text and line.voice is Voice.OWN]
    if "-----BEGIN PGP MESSAGE-----" in own:
        return "it is encrypted"
    if own:
        return None
    for part in parts:
        kind = part.get_content_type()
        if mime.file_name(part).lower() == "winmail.dat":
            kind = "application/ms-tnef"
        if kind in _SEALED:
            return _SEALED[kind]
        if kind.startswith("multipart/") and not part.is_multipart():
            return "its MIME structure is broken"
    return None
