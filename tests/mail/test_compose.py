"""Outgoing mail says what it was given, and nothing that a stranger slipped in."""

from datetime import UTC, datetime
from email import message_from_bytes, policy
from typing import Any

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.mail.compose import compose
from referee.mail.letter import open_letter, read_head

DATE = datetime(2027, 1, 4, 9, tzinfo=UTC)
USUAL: dict[str, Any] = {
    "sender": "referee@club.test",
    "sender_name": 'The "Referee", Esq.',
    "to": "alice@players.test",
    "subject": "Re: Hello",
    "text": "+--+\n| a = b\n",
    "message_id": "<1@club.test>",
    "date": DATE,
}


def written(**changes: Any) -> bytes:
    return compose(**USUAL | changes)


def test_a_mail_reads_back_and_is_marked_automatic() -> None:
    head = read_head(written())
    assert (head.sender_name, head.subject) == (USUAL["sender_name"], "Re: Hello")
    assert (head.message_id, head.date) == ("<1@club.test>", DATE)
    assert head.automatic
    assert written().endswith(b"\r\n\r\n+--+\r\n| a = b\r\n")


@pytest.mark.parametrize("text", ["Café ─ time", "word " * 400 + "end"])
def test_any_text_is_safe_on_the_wire_and_still_legible(text: str) -> None:
    raw = written(text=text, subject="é" * 200, sender_name="Zoë, Speaker")
    letter = open_letter(raw)
    assert raw.isascii() and text[:3].encode() in raw
    assert max(map(len, raw.splitlines())) <= 998
    assert (letter.lines[0].text, letter.head.subject) == (text, "é" * 200)
    assert letter.head.sender_name == "Zoë, Speaker"


def test_a_long_message_id_is_not_encoded() -> None:
    parent = f"<{'x' * 200}@players.test>"
    raw = written(in_reply_to=parent, references=["<0@x>", "junk\r\nBcc: x", parent])
    assert f"In-Reply-To: {parent}\r\nReferences: <0@x>\r\n {parent}\r\n".encode() in raw


def test_a_long_thread_keeps_its_root_and_its_end() -> None:
    answers = read_head(written(references=[f"<{n}@x>" for n in range(100)])).answers
    assert (len(answers), answers[0], answers[-1]) == (20, "<99@x>", "<0@x>")


@pytest.mark.parametrize("to", ["", "alice", "a@x.test\r\nBcc: b@x.test", "a@x.test,b"])
def test_what_is_not_an_address_is_refused(to: str) -> None:
    with pytest.raises(ValueError, match="not a mail address"):
        written(to=to)


HOSTILE = st.lists(
    st.sampled_from(
        ["=?utf-8?q?=0D=0ABcc:_eve@x.test?=", "\r\nBcc: eve@x.test", "\u2028", "=", "?"]
    )
    | st.text(max_size=5),
    max_size=6,
).map("".join)


@settings(derandomize=True, deadline=None, database=None)
@given(HOSTILE)
def test_no_value_can_add_a_header(value: str) -> None:
    raw = written(subject=f"Re: {value}", sender_name=value, text=value, references=[value])
    message = message_from_bytes(raw, policy=policy.default)
    assert set(message) - {"References"} == set(message_from_bytes(written()))
    assert len(message["Subject"].splitlines()) == 1
    assert read_head(raw).sender == "referee@club.test"
