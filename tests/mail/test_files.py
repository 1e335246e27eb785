"""Files and pipes give the same mail however they were saved."""

import io
from collections.abc import Callable
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.errors import SetUpError
from referee.mail.files import read_mail, read_stream

ONE, TWO = b"From: a@x.test\n\none\n", b"From: b@x.test\n\ntwo\n"
POSTMARK = b"From a@x.test  Mon Jan  4 09:00:00 2027\n"
MBOX = POSTMARK + ONE + b"\n" + POSTMARK + TWO + b"\n"


def read(data: bytes, max_bytes: int = 1000) -> list[bytes]:
    return list(read_stream(io.BytesIO(data), max_bytes))


@pytest.mark.parametrize(
    "saved",
    [
        lambda data: data,
        lambda data: b"\xef\xbb\xbf" + data,
        lambda data: b"\n \n" + data,
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: data.decode().encode("utf-16"),
        lambda data: ("\ufeff" + data.decode()).encode("utf-16-be"),
    ],
)
def test_ways_of_saving(saved: Callable[[bytes], bytes]) -> None:
    for data, mails in [(ONE, [ONE]), (POSTMARK + ONE, [ONE]), (MBOX, [ONE, TWO]), (b"", [])]:
        assert [mail.replace(b"\r", b"") for mail in read(saved(data))] == mails


def test_an_mbox_with_old_mac_line_ends() -> None:
    assert read(MBOX.replace(b"\n", b"\r")) == [ONE, TWO]


def test_from_lines_in_a_body() -> None:
    assert read(POSTMARK + ONE + b">From a\n>>From b\n") == [ONE + b"From a\n>From b\n"]
    unescaped = ONE + b"\nFrom Bank I go on.\nAlice: Oval\n\nFrom Bank\nAlice: Oval\n" + POSTMARK
    assert read(POSTMARK + unescaped) == [unescaped]
    assert read(ONE + b"\n" + MBOX) == [ONE + b"\n" + MBOX]


@pytest.mark.parametrize("extra", [0, 1, 2, 200_000])
def test_a_long_mail_is_cut_to_one_byte_over(extra: int) -> None:
    mail = ONE + b"x" * (99 - len(ONE) + extra) + b"\n"
    assert read(mail, 100) == [mail[:101]]
    assert read(POSTMARK + mail + b"\n" + POSTMARK + TWO, 100) == [mail[:101], TWO]


def test_a_maildir_is_read_in_order_of_delivery(tmp_path: Path) -> None:
    files = {"new/17.M9P1.h": ONE, "cur/17.M10P1.h:2,S": TWO, "tmp/1.h": ONE, "cur/.hidden": ONE}
    for name, mail in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(mail)
    assert list(read_mail(tmp_path, 1000)) == [ONE, TWO]


def test_a_folder_of_saved_mail_is_read_and_any_other_is_refused(tmp_path: Path) -> None:
    (tmp_path / "table_of_contents").write_bytes(b"\0")
    with pytest.raises(SetUpError, match="not a Maildir"):
        list(read_mail(tmp_path, 1000))
    (tmp_path / "First.EML").write_bytes(ONE)
    (tmp_path / "mbox").write_bytes(MBOX)
    assert list(read_mail(tmp_path, 1000)) == [ONE, ONE, TWO]


def test_an_mbox_whose_postmarks_are_bare() -> None:
    assert read(MBOX.replace(POSTMARK, b"From \r\n")) == [ONE, TWO]


BODIES = st.lists(st.sampled_from([b"\n", b"x\n", b"From x\n", b">From x\n", POSTMARK, ONE]))


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(BODIES.map(lambda lines: ONE + b"".join(lines)), max_size=4))
def test_an_mbox_gives_back_what_was_put_in(mails: list[bytes]) -> None:
    escaped = [m.replace(b"\n>From ", b"\n>>From ").replace(b"\nFrom ", b"\n>From ") for m in mails]
    assert read(b"".join(POSTMARK + mail + b"\n" for mail in escaped), 10_000) == mails
