"""Turns the bytes that mail carries into clean lines of text, whatever charset they claim."""

import codecs
import re
from collections.abc import Iterable, Iterator
from email.errors import HeaderParseError
from email.header import decode_header

_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# Labels that Python lacks, or that clients put on a larger charset than the one they name.
_MEANT = {
    "iso-8859-1": "cp1252",
    "latin1": "cp1252",
    "iso-8859-8-i": "iso-8859-8",
    "iso-8859-9": "cp1254",
    "windows-874": "cp874",
    "tis-620": "cp874",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "euc-kr": "cp949",
    "ks_c_5601-1987": "cp949",
    "shift_jis": "cp932",
    "x-sjis": "cp932",
    "windows-31j": "cp932",
    "iso-2022-jp": "iso2022_jp_ext",
    "x-mac-roman": "mac-roman",
}
# Python would decode with these, but no mail is written in them, and punycode is quadratic.
_NOT_CHARSETS = {"idna", "punycode", "unicode-escape", "raw-unicode-escape", "undefined"}
# Text in these is also valid UTF-8, so for them the label is the only clue.
_LOOKS_LIKE_UTF8 = ("utf-16", "utf-32", "utf-7", "iso2022", "hz")

_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u061c\u200b-\u200f\u202a-\u202e"
    "\u2060-\u2069\ud800-\udfff\ufeff\ufffc]+"
)
# Includes all that str.splitlines breaks at, so that no later split frees text from its quote mark.
_ODD_SPACE = re.compile("[\x0b\x0c\x1c-\x1f\x85\xa0\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]")
_WORD = r"=\?[^?\s]{1,40}\?[bBqQ]\?[^?]*+\?="
_ENCODED_WORDS = re.compile(rf"{_WORD}(?:\s*+{_WORD})*+")


def decode(data: bytes, charset: str | None = None) -> str:
    """Read text by its byte order mark, as UTF-8, or by its label, in that order of belief."""
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    labelled = _codec(charset)
    if not labelled.startswith(_LOOKS_LIKE_UTF8):
        # Text in another charset is almost never valid UTF-8 by chance.
        try:
            return data.decode()
        except UnicodeDecodeError:
            pass
    text = data.decode(labelled, "replace")
    if labelled == "utf-8" and text.replace("\ufffd", "").isascii():
        return data.decode("cp1252", "replace")
    return text


def _codec(charset: str | None) -> str:
    label = (charset or "").strip("\"' ").lower()
    try:
        name = codecs.lookup(_MEANT.get(label, label)).name
        if name == "ascii" or name in _NOT_CHARSETS:
            return "utf-8"
        b"    ".decode(name, "replace")  # Raises for codecs that do not give text, such as zlib.
    except (LookupError, ValueError):
        return "utf-8"
    return name


def clean(text: str) -> str:
    """Give text one kind of line end and one kind of space, and nothing that cannot be seen."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return _ODD_SPACE.sub(" ", _INVISIBLE.sub("", text))


def header_text(value: str) -> str:
    """Decode a header's encoded words, to one line."""
    return " ".join(clean(_ENCODED_WORDS.sub(_decode_words, value)).split())


def _decode_words(words: re.Match[str]) -> str:
    try:
        pieces = decode_header(words[0])
    except (HeaderParseError, ValueError):
        return words[0]
    return "".join(
        piece if isinstance(piece, str) else decode(piece, charset) for piece, charset in pieces
    )


def unflow(lines: Iterable[str], *, delete_space: bool) -> Iterator[str]:
    """Undo format=flowed (RFC 3676), never joining lines of different quote depths."""
    pieces: list[str] = []
    marks = ""

    def paragraph() -> str:
        text = "".join(pieces)
        pieces.clear()
        return f"{marks} {text}" if marks else text

    for line in lines:
        unmarked = line.lstrip(">")
        text = unmarked.removeprefix(" ")
        depth = len(line) - len(unmarked)
        if pieces and (depth != len(marks) or text in ("-- ", "")):
            yield paragraph()
        marks = ">" * depth
        flows = text.endswith(" ") and text != "-- " and bool(text.strip() or pieces)
        pieces.append(text[:-1] if flows and delete_space else text)
        if not flows:
            yield paragraph()
    if pieces:
        yield paragraph()
