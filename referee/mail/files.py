"""Reads mail from an .eml file, an mbox, a Maildir or a pipe, within a cap on memory."""

import codecs
import io
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import IO

from referee.errors import SetUpError

_CHUNK = 64 * 1024
# A pipe does not escape "From " in a body, so such a line needs a date or an address to count,
# or else nothing at all, as some versions of Thunderbird write it.
_POSTMARK = re.compile(rb"From (?:.{0,300}?\d:\d\d.{0,40}\d{4}.{0,60}|\S{1,64}@\S+|-|)\s*$")
_HEADER = re.compile(rb"[!-9;-~]+:")
_SAVED = re.compile(r"\.eml$|\bmbox$", re.IGNORECASE)  # Apple Mail exports NAME.mbox/mbox
_ESCAPED_FROM = re.compile(rb">++From ")


def read_mail(path: Path, max_bytes: int) -> Iterator[bytes]:
    """Each mail in a file, or in a Maildir or other folder of them, in order.

    A mail longer than `max_bytes` is cut to one byte more, so that the caller can tell.
    """
    for file in _files_in(path) if path.is_dir() else [path]:
        with file.open("rb") as stream:
            yield from read_stream(stream, max_bytes)


def _files_in(folder: Path) -> list[Path]:
    boxes = [box for name in ("cur", "new") if (box := folder / name).is_dir()]
    found = [file for box in boxes or [folder] for file in box.iterdir()]
    files = [file for file in found if file.is_file() and not file.name.startswith(".")]
    if not boxes and not (files := [file for file in files if _SAVED.search(file.name)]):
        raise SetUpError(f"{folder} is not a Maildir, and holds no .eml or mbox file")
    return sorted(files, key=_delivery_order)


def _delivery_order(file: Path) -> list[str | int]:
    """A Maildir's names start with the time of delivery, in numbers that are not padded."""
    pieces = re.split(r"([0-9]+)", file.name)
    return [int(piece) if index % 2 else piece for index, piece in enumerate(pieces)]


def read_stream(stream: IO[bytes], max_bytes: int) -> Iterator[bytes]:
    """Each mail in a stream that holds one mail, perhaps after a `From ` line, or an mbox."""
    chunks = _chunks(stream)
    first = next((chunk for chunk in chunks if chunk.strip()), None)
    if first is None:
        return
    if first.startswith(b"From ") and not first.startswith(b"From :"):
        yield from _split_mbox(chunks, max_bytes)
        return
    mail = bytearray()
    for chunk in chain([first], chunks):  # To the end, or the writer of a pipe would see it break.
        mail += chunk[: max_bytes + 1 - len(mail)]
    yield bytes(mail)


def _chunks(stream: IO[bytes]) -> Iterator[bytes]:
    """The stream's lines without any BOM, and with each very long line in several pieces."""
    first = stream.readline(_CHUNK)
    first = first.removeprefix(codecs.BOM_UTF8)
    blocks = chain([first], iter(lambda: stream.read(_CHUNK), b""))
    if first.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        # Notepad's "Unicode", and what `>` writes in Windows PowerShell.
        yield from _lines_of(map(str.encode, codecs.iterdecode(blocks, "utf-16", "replace")))
    elif first.startswith(b"From ") and b"\r" in first.rstrip(b"\r\n"):
        # Eudora and other programs of the old Mac OS end each line with CR alone.
        yield from _lines_of(block.replace(b"\r", b"\n") for block in blocks)
    else:
        yield first
        yield from iter(lambda: stream.readline(_CHUNK), b"")


def _lines_of(blocks: Iterator[bytes]) -> Iterator[bytes]:
    unfinished = b""
    for block in blocks:
        lines = io.BytesIO(unfinished + block).readlines()
        is_cut = not lines[-1].endswith(b"\n") and len(lines[-1]) < _CHUNK
        unfinished = lines.pop() if is_cut else b""
        yield from lines
    yield unfinished


def _split_mbox(chunks: Iterator[bytes], max_bytes: int) -> Iterator[bytes]:
    mail = bytearray()
    room = max_bytes + 3  # Enough to tell a mail that is too long from one with its blank line.
    starts_line, postmark = True, b""
    for chunk in chunks:
        if postmark:
            if _HEADER.match(chunk):
                yield _finished(mail, max_bytes)
                mail.clear()
            else:
                mail += postmark[: room - len(mail)]
            postmark = b""
        if starts_line and chunk.startswith(b"From ") and _POSTMARK.match(chunk):
            postmark = chunk
        else:
            escaped = starts_line and _ESCAPED_FROM.match(chunk)
            mail += (chunk[1:] if escaped else chunk)[: room - len(mail)]
        starts_line = chunk.endswith(b"\n")
    mail += postmark[: room - len(mail)]
    if mail:
        yield _finished(mail, max_bytes)


def _finished(mail: bytearray, max_bytes: int) -> bytes:
    """Drop the blank line with which an mbox ends each mail."""
    blank = 2 if mail.endswith(b"\n\r\n") else 1 if mail.endswith(b"\n\n") else 0
    return bytes(mail[: min(len(mail) - blank, max_bytes + 1)])
