"""After a restore, the same mail gives the same results."""

import asyncio
import sqlite3
from contextlib import closing, contextmanager

import pytest

from referee.club.documents import Club
from referee.club.lawmaking.documents import Ballot, Proposal
from referee.club.members.documents import Player
from referee.service.running.loops import Service
from referee.service.upkeep.audit import audit
from referee.service.upkeep.backups import back_up, restore
from referee.service.upkeep.forgetting import forget
from referee.store.database import Store
from referee.store.file import FILE
from tests.service.clubhouse import Clubhouse, address, found, mail

URGENT = "Proposal - Hum [Emergency]\n\nSet Proposals a week to 5."


@pytest.fixture
def backup(club, tmp_path):
    return back_up(club.folder, tmp_path / "backup", club.now)


def serve(club) -> None:
    asyncio.run(Service(club.opened).once())


@contextmanager
def restored(club, backup, *damage: str, lost: bool = False):
    club.store.__exit__()
    with closing(sqlite3.connect(club.folder / FILE)) as database:
        database.executescript(";".join(("DROP TRIGGER journal_no_update", *damage)))
    if lost:
        (club.folder / FILE).write_bytes(b"no longer a database" * 100)
    restore(club.folder, backup, club.now, replace=True)
    with Store(club.folder) as club.store:
        club.opened.store = club.store
        serve(club)
        assert club.findings() == []
        yield


@pytest.mark.parametrize(
    ("damage", "lost"),
    [
        ((), False),
        (("DELETE FROM document",), False),
        (("UPDATE journal SET patches = x'00' WHERE id = 3",), False),
        (("UPDATE inbox SET raw = x'00' WHERE id = 2",), False),
        (("DROP TABLE outbox",), False),
        ((), True),
    ],
)
def test_votes_by_reply_and_by_confirmation_still_count(club, post, backup, damage, lost):
    post.deposit(mail("Alice", URGENT))
    serve(club)
    notice = club.outbox("Bob")[-1].message_id
    post.deposit(mail("Bob", "vote 1 for", proven=False, in_reply_to=notice))
    post.deposit(mail("Sam", "vote 1 for", proven=False))
    serve(club)
    post.deposit(mail("Sam", "yes", proven=False, in_reply_to=club.outbox("Sam")[-1].message_id))
    serve(club)
    before = club.get(Proposal, 1)
    assert before.status == "adopted"
    with restored(club, backup, *damage, lost=lost):
        assert club.get(Proposal, 1) == before


@pytest.mark.parametrize("by_reply", [False, True])
def test_a_late_vote_is_still_late_when_the_file_is_lost(club, post, backup, by_reply):
    def send(name, text, **wait):
        club.wait(**wait)
        ballots = [each for each in club.outbox(name) if each.thread == "ballot/1"]
        headers = {"in_reply_to": ballots[0].message_id} if by_reply and ballots else {}
        post.deposit(mail(name, text, **headers))
        serve(club)

    send("Alice", "Proposal - More Ideas\n\nSet Proposals a week to 5.", hours=1)
    club.now = club.get(Club).timers["week"]
    serve(club)
    send("Alice", "vote 1 for", hours=1)
    send("Sam", "vote 1 for", hours=1)
    club.now = club.get(Club).timers["week"]
    serve(club)
    send("Bob", "vote 1 against", hours=2)
    club.wait(days=2)
    before, sent = club.get(Proposal, 1), len(post.delivered)
    assert (before.status, set(before.votes)) == ("adopted", {"Alice", "Sam"})
    with restored(club, backup, lost=True):
        assert club.get(Proposal, 1) == before
        assert not any(b"Voting closes" in each.raw for each in post.delivered[sent:])


def test_a_ballot_that_the_lost_club_never_announced_gets_its_whole_time(club, post, backup):
    club.wait(hours=1)
    post.deposit(mail("Alice", "Proposal - More Ideas\n\nSet Proposals a week to 5."))
    serve(club)
    club.wait(days=20)
    post.deposit(mail("Alice", "status", in_reply_to=club.outbox("Alice")[-1].message_id))
    club.wait(days=1)
    with restored(club, backup, lost=True):
        assert club.get(Proposal, 1).status == "open"
        assert club.get(Ballot, 1).closes > club.now
        assert b"Voting closes" in b"".join(each.raw for each in post.delivered)


def test_piped_mail_and_deadlines_are_carried_over_and_nothing_is_sent_twice(club, post, backup):
    club.open_ballot()
    club.must("Bob", "vote 1 against")
    club.end_week()
    serve(club)
    before, sent = club.get(Proposal, 1), len(post.delivered)
    with restored(club, backup):
        assert (club.get(Proposal, 1), len(post.delivered)) == (before, sent)


def test_a_ticket_whose_mail_is_lost_is_still_one_players_and_can_be_spent(club, post, backup):
    club.must("Bob", "status")
    club.must("Bob", "games")
    *_, first, second = club.outbox("Bob")
    with restored(club, backup, lost=True):
        assert club.replies("Bob", first, "status").status == "judged"
        assert club.replies("Alice", first, "status").status == "held"
        assert club.replies("Bob", first, "status").status == "held"
        club.wait(days=31)
        assert club.replies("Bob", second, "status").status == "held"


def test_someone_who_was_forgotten_since_the_backup_stays_forgotten(club, post, backup):
    club.must("Bob", "leave")
    club.sweep(days=2)
    forget(club.opened, "Bob")
    with restored(club, backup):
        assert address("Bob") not in club.get(Player, "Bob").addresses


def test_nothing_is_carried_over_from_another_club(club, post, editions, tmp_path):
    club.must("Bob", "digest daily")
    club.wait(days=1)
    found(tmp_path / "other", editions, at=club.now)
    with restored(club, tmp_path / "other" / FILE):
        assert club.statuses() == []


def test_whichever_page_of_the_file_is_damaged_a_restore_gives_a_sound_club(club, backup, tmp_path):
    club.open_ballot()
    club.must("Bob", "vote 1 against")
    club.store.compact()
    whole, page = (club.folder / FILE).read_bytes(), 4096
    for start in range(0, len(whole), 3 * page):
        (folder := tmp_path / str(start)).mkdir()
        (folder / FILE).write_bytes(whole[:start] + b"\xa5" * page + whole[start + page :])
        restore(folder, backup, club.now, replace=True)
        with Store(folder) as store:
            assert audit(Clubhouse(store, club.editions).opened, judge_again=False).findings == []
