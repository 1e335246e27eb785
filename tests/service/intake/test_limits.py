"""Limits, mail that cannot be judged, and responders that would answer for ever."""

import json
import resource

import pytest

from referee.club.members.documents import Player
from referee.service.intake.delivery import deliver
from referee.service.records.journal import JournalWriter
from referee.service.records.outbox import OutboxWriter
from tests.service.clubhouse import mail, text_of

NESTED = {"content_type": "message/rfc822"}


@pytest.mark.parametrize(
    ("limit", "text", "headers"),
    [
        ("mail_bytes", "x" * 10_000_000, {}),
        ("text_length", "x" * 1_000_001, {}),
        ("text_lines", "\n" * 20_001, {}),
        ("mime_depth", "Content-Type: message/rfc822\n\n" * 20, NESTED),
        ("commands", "status\n" * 200, {}),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_a_mail_past_a_limit_does_nothing_and_is_told_which(club, limit, text, headers):
    assert club.says("Alice", f"{text}\ndigest daily", **headers).status == "refused"
    assert f"`{limit}`" in text_of(club.outbox("Alice")[-1])
    assert club.get(Player, "Alice").mail != "daily"


def test_an_unproven_sender_is_not_told_of_a_refusal(club):
    assert club.says("Zed", "\n" * 20_001 + "x", proven=False).status == "refused"
    assert club.outbox("Zed") == []


def test_a_mail_larger_than_memory_is_refused(spawn):
    process = spawn("deliver", "--json")
    resource.prlimit(process.pid, resource.RLIMIT_DATA, (256 << 20, 256 << 20))
    process.stdin.write(mail("Zed", "", proven=False))
    for _ in range(260):
        process.stdin.write(b"x" * (1 << 20))
    assert json.loads(process.communicate()[0])["status"] == "refused"


def test_a_flood_is_refused_with_one_warning_until_the_hour_is_up(club):
    club.configure(limits={"mails_an_hour": 3})
    assert [club.says("Alice", "status").status for _ in range(6)][2:4] == ["judged", "refused"]
    assert sum("mails_an_hour" in text_of(each) for each in club.outbox("Alice")) == 1
    assert club.deliver(mail("Alice", "status"), vouched=True).status == "judged"
    assert club.says("Alice", "Gone", auto_submitted="auto-replied").status == "ignored"
    club.wait(hours=1)
    assert club.says("Alice", "status").status == "judged"


def test_a_forger_cannot_use_up_a_players_hour(club):
    club.configure(limits={"mails_an_hour": 3})
    for _ in range(5):
        club.says("Alice", "leave", proven=False)
    assert club.says("Alice", "status").status == "judged"


@pytest.mark.parametrize(
    ("senders", "requests"),
    [(["Alice"] * 7, 5), (["Zed"] * 3, 1), ([f"z{n}" for n in range(55)] + ["Alice"], 51)],
)
def test_requests_to_confirm_are_capped_by_the_day(club, senders, requests):
    fates = deliver(club.opened, [mail(each, "help", proven=False) for each in senders])
    assert {each.status for each in fates} == {"held"}
    assert sum(bool(each.confirms) for each in club.outbox()) == requests
    club.wait(days=1)
    club.says(senders[-1], "help", proven=False)
    assert sum(bool(each.confirms) for each in club.outbox()) == requests + 1


@pytest.mark.parametrize(
    ("sender", "text", "proven", "threads", "minutes", "replies"),
    [
        ("Alice", "I am on holiday.", True, True, 3000, 4),
        ("Alice", "I am on holiday.", True, False, 2, 4),
        ("Alice", "help", True, True, 10, 20),
        ("Alice", "I am on holiday.", False, False, 2, 5),
        ("desk{n}", "Your ticket is open.", True, True, 2, 4),
        ("desk{n}", "Your ticket is open.", True, False, 2, 50),
        ("desk{n}", "help", False, False, 2, 50),
        # Slower than any cap by the day.
        ("Alice", "I am on holiday.", True, False, 90, 4),
        ("Alice", "help", True, False, 30, 20),
        ("Alice", "I am on holiday.", False, False, 600, 20),
        ("Desk", "Your ticket is open.", True, False, 3000, 4),
        ("Desk", "Your ticket is open.", False, False, 3000, 20),
    ],
)
def test_a_responder_that_looks_like_a_person_is_soon_left_unanswered(
    club, sender, text, proven, threads, minutes, replies
):
    answering = {}
    for n in range(60):
        name = sender.format(n=n)
        before = len(club.outbox(name))
        club.says(name, text, proven=proven, **answering)
        if not (new := club.outbox(name)[before:]):
            break
        answering = {"in_reply_to": new[-1].message_id} if threads else {}
        club.wait(minutes=minutes)
    assert n == replies


def test_a_person_who_is_taken_for_a_slow_responder_misses_one_reply(club):
    def is_answered(text: str) -> bool:
        club.wait(days=1)
        before = len(club.outbox("Alice"))
        club.says("Alice", text)
        return len(club.outbox("Alice")) > before

    club.must("Sam", "pause")
    assert [is_answered("Thanks!") for _ in range(6)] == [True] * 4 + [False, True]
    assert all(map(is_answered, [*["status"] * 15, "digest daily", *["status"] * 15, "Thanks!"]))


def test_a_mail_that_changes_something_is_always_answered(club):
    for _ in range(6):
        club.says("Alice", "Thanks!")
    club.must("Alice", "digest daily")
    assert "digest daily" in text_of(club.outbox("Alice")[-1])


def test_what_is_not_mail_is_kept_and_the_next_is_judged(club):
    mails = [b"\x00\xff", b"From: a@x.test, b@x.test\n\nleave", mail("Alice", "status")]
    assert [e.status for e in deliver(club.opened, mails)] == ["quarantined"] * 2 + ["judged"]
    with club.store.reading() as transaction:
        assert transaction.inbox.get(1).raw == b"\x00\xff"


@pytest.mark.parametrize(
    ("owner", "step"), [(JournalWriter, "enter"), (OutboxWriter, "write_out")], ids=["now", "later"]
)
def test_a_bug_halfway_through_a_mail_undoes_that_mail_alone(club, monkeypatch, owner, step):
    sound = getattr(owner, step)

    def faulty(self, given, *rest):
        done = sound(self, given, *rest)
        if "digest daily" in repr(given) and "bob@" in repr(given):
            raise RuntimeError("a bug")
        return done

    monkeypatch.setattr(owner, step, faulty)
    names = ("Alice", "Bob", "Sam")
    fates = deliver(club.opened, [mail(name, "digest daily") for name in names])
    assert [each.status for each in fates] == ["judged", "quarantined", "judged"]
    assert [club.get(Player, name).mail == "daily" for name in names] == [True, False, True]
    assert [len(club.outbox(name)) for name in names] == [2, 2, 2]
    assert "no fault of yours" in text_of(club.outbox("Bob")[-1])
    assert club.findings() == []
