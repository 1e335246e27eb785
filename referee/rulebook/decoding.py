"""Turns a file, however it was saved, into text."""

import codecs
import re
import unicodedata

from referee.rulebook.errors import Unreadable

# UTF-32 comes first because its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SIGNATURES = {
    b"%PDF-": "a PDF",
    b"PK\x03\x04": "a word processor's document or a zip archive",
    b"\xd0\xcf\x11\xe0": "an old Word or Excel document",
    b"{\\rtf": "a Rich Text document",
    b"\x1f\x8b": "a compressed file",
}
_ADVICE = "Save it as plain text (.txt or .md) and try again."
_BINARY = re.compile("[\x00-\x08\x0e-\x19]")
_LINE_END = re.compile("\r\r\n|\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\xad\u200b\u2060\ufeff]")
_WIDE_SPACE = re.compile("[\xa0\u1680\u2000-\u200a\u202f\u205f\u3000]")
_MANY_MARKS = re.compile(r"([^\w\x00-\x7f]{50})")
"""Normalising a run of accents takes time as the square of its length."""


def decode(raw: bytes) -> str:
    """The text of a file in UTF-8, -16, -32, Latin-1 or Windows-1252, with plain line ends."""
    for signature, kind in _SIGNATURES.items():
        if raw.startswith(signature):
            raise Unreadable(f"This is {kind}, not plain text. {_ADVICE}")
    if encoding := _wide_encoding(raw):
        try:
            text = raw.decode(encoding)
        except UnicodeDecodeError:
            raise Unreadable(f"This file is damaged or is not text. {_ADVICE}") from None
    else:
        # Line by line, because a rulebook that several people have edited may mix encodings.
        text = "".join(map(_decode_line, raw.splitlines(keepends=True)))
    if _BINARY.search(text):
        raise Unreadable(f"This file is not plain text. {_ADVICE}")
    return plain(text)


def plain(text: str) -> str:
    """The text without the differences that a reader cannot see."""
    text = _INVISIBLE.sub("", _LINE_END.sub("\n", text))
    pieces = _MANY_MARKS.split(_WIDE_SPACE.sub(" ", text))
    return "".join(unicodedata.normalize("NFC", piece) for piece in pieces)


def _wide_encoding(raw: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if raw.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows itself by the empty half of each Latin letter.
    even, odd = raw[0::2].count(0), raw[1::2].count(0)
    if max(even, odd) > len(raw) / 3 and min(even, odd) < len(raw) / 20:
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _decode_line(line: bytes) -> str:
    for encoding in ("utf-8", "cp1252"):
        try:
            return line.decode(encoding)
        except UnicodeDecodeError:
            continue
    return line.decode("latin-1")
