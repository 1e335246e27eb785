"""Deadlines and club time, through outages and changes of the clock."""

import asyncio
import shutil
from datetime import timedelta

import pytest

from referee.club.documents import Club
from referee.club.games.documents import Game
from referee.club.lawmaking.documents import Ballot, Proposal
from referee.mail.transport.server import Unreachable
from referee.service.intake.delivery import deliver
from referee.service.open_club import open_club
from referee.service.running.health import ailments
from referee.service.running.loops import Service
from referee.service.upkeep.backups import rewind
from referee.store.database import Store
from tests.service.clubhouse import Clubhouse, found, mail, text_of


def once(club) -> None:
    asyncio.run(Service(club.opened).once())


def test_one_round_fetches_judges_and_sends_and_the_next_does_nothing(club, post):
    post.deposit(mail("Alice", "help"), arrived=club.now - timedelta(seconds=1))
    post.deposit(mail("Alice", "status"))
    post.deposit(mail("Bob", "status"), "Spam")
    for _ in range(2):
        once(club)
        assert club.statuses() == ["judged", "judged"]
        assert len(post.delivered) == 3 + 2


def test_a_vote_counts_by_when_the_server_got_it_whatever_its_date(club, post):
    club.open_ballot()
    once(club)
    closes = club.get(Club).timers["week"]
    late = mail("Bob", "vote 1 against")  # Its Date is days before the close.
    post.deposit(mail("Alice", "vote 1 for"), arrived=closes - timedelta(seconds=1))
    post.deposit(late, arrived=closes + timedelta(seconds=1))
    club.wait(days=30)
    once(club)
    assert club.get(Proposal, 1).votes == {"Alice": "FOR"}
    assert club.findings() == []


def test_a_deadline_waits_for_the_mailbox_while_mail_still_goes_out(club, post):
    club.open_ballot()
    once(club)
    club.must("Sam", "status")
    club.wait(days=8)
    post.stop_imap()
    with pytest.raises(Unreachable):
        once(club)
    assert (club.get(Proposal, 1).status, club.unsent()) == ("open", [])
    post.start_imap()
    once(club)
    assert club.get(Proposal, 1).status != "open"


def test_a_ballot_waits_for_its_notice_and_then_gives_its_time(club, post):
    once(club)
    club.open_ballot()
    closes = club.get(Ballot, 1).closes
    club.wait(days=8)
    club.must("Bob", "vote 1 for")  # by a pipe, which must not close it either
    once(club)
    assert club.get(Ballot, 1).closes == club.get(Club).timers["week"] == closes + timedelta(days=7)
    assert "has moved to" in text_of(club.outbox("Alice")[-1])
    club.wait(days=6)
    once(club)
    assert (club.get(Proposal, 1).status != "open", club.findings()) == (True, [])


@pytest.mark.parametrize(("late", "moved"), [(4, 0), (30, 30), (3000, 3000)])
def test_an_emergency_runs_from_when_its_notice_leaves(club, post, late, moved):
    club.must("Alice", "Proposal - Hum [Emergency]\n\nSet Proposals a week to 5.")
    closes = club.get(Proposal, 1).timers["close"]
    club.wait(minutes=late)
    once(club)
    assert club.get(Proposal, 1).timers["close"] == closes + timedelta(minutes=moved)


def test_a_served_club_takes_no_future_time(club, post, command, tmp_path):
    club.open_ballot()
    once(club)
    (file := tmp_path / "mail.eml").write_bytes(mail("Zed", "Hello", date="1 Jan 2070 09:00 +0000"))
    assert command("tick", "--at", "2090-01-01")[0] == 1
    assert command("deliver", "--at", "2090-01-01", file)[0] == 64
    assert "still to come" in command("deliver", "--at", "date", file)[1]
    assert (club.get(Proposal, 1).status, club.statuses()) == ("open", ["judged"])


def test_a_deadline_does_not_wait_for_held_mail(club):
    club.open_ballot()
    club.says("Bob", "vote 1 for", proven=False)
    request = club.outbox("Bob")[-1]
    club.end_week()
    (verdict,) = club.replies("Bob", request, "").verdicts
    assert club.get(Proposal, 1).votes == {}
    assert not verdict.ok


@pytest.mark.parametrize("held_first", [True, False])
def test_a_confirmed_vote_keeps_its_place_though_both_waited_through_an_outage(club, held_first):
    club.open_ballot()
    votes = [mail("Bob", "vote 1 for", proven=False), mail("Bob", "vote 1 against")]
    sent = club.now
    for raw in votes if held_first else votes[::-1]:
        club.wait(hours=1)
        with club.store.writing() as transaction:
            transaction.inbox.receive(raw, sent := sent + timedelta(minutes=1))
        club.opened.judge_waiting()
    club.replies("Bob", next(each for each in club.outbox("Bob") if each.confirms), "")
    assert club.get(Proposal, 1).votes == {"Bob": "AGAINST" if held_first else "FOR"}
    assert club.findings() == []


def test_after_a_months_outage_a_ballot_still_gets_its_notice(club):
    club.must("Alice", "Proposal - More Ideas\n\nSet Proposals a week to 5.")
    assert club.sweep(days=30) == 1
    assert club.sweep() == 0
    ballot = club.get(Ballot, 1)
    assert ballot.opened == club.now
    assert ballot.closes - club.now >= timedelta(days=4)


def test_after_a_months_outage_one_turn_times_out(editions, tmp_path):
    found(tmp_path, editions, "mornington")
    with Store(tmp_path) as store:
        club = Clubhouse(store, editions)
        club.start_game()
        for _ in range(2):
            club.must(*club.next_turn())
        before = club.get(Game, "first").position
        assert club.sweep(days=30) <= 3  # the week, the turn and perhaps its reminder
        game = club.get(Game, "first")
        assert game.position.turn == before.turn + 1
        assert min(game.timers.values()) > club.now


def test_club_time_does_not_follow_a_clock_that_is_put_back(club, post):
    club.open_ballot()
    latest = club.now
    club.wait(days=-2)
    club.must("Bob", "vote 1 for")
    once(club)
    with club.store.reading() as transaction:
        assert [each.at for each in transaction.journal()][-2:] == [latest, latest]
    assert (club.get(Club).ballots, club.unsent(), club.findings()) == (1, [], [])


@pytest.mark.parametrize("by", ["mailbox", "pipe"])
@pytest.mark.parametrize("jump", [timedelta(hours=2), timedelta(days=36_500)])
def test_a_jump_of_the_clock_can_be_undone(club, post, by, jump):
    club.open_ballot()
    once(club)
    club.now = today = club.get(Club).timers["week"] - timedelta(hours=1)
    once(club)
    club.now += jump
    once(club)
    vote = mail("Bob", "vote 1 for")
    club.deliver(vote) if by == "pipe" else post.deposit(vote, arrived=today)
    once(club)
    club.now = today
    assert club.get(Proposal, 1).status != "open"
    assert "referee rewind" in " ".join(ailments(club.store, today))

    rewind(club.folder, today, today)
    with Store(club.folder) as club.opened.store:
        club.store = club.opened.store
        once(club)
        ballot = club.get(Proposal, 1)
        assert (ballot.status, ballot.votes, club.findings()) == ("open", {"Bob": "FOR"}, [])
        assert "clock was wrong" in text_of(club.outbox("Alice")[-1])
        assert not [each for each in ailments(club.store, today) if "running" not in each]


def test_a_rewind_needs_something_to_undo(club, command):
    club.wait(hours=1)
    club.must("Alice", "digest daily")
    assert "nothing has happened" in command("rewind")[1]
    assert "Undid 1 entries" in command("rewind", "--to", "2024-01-08T09:30")[1]


def test_a_server_whose_clock_is_ahead_brings_no_deadline_forward(club, post):
    club.open_ballot()
    post.deposit(mail("Bob", "vote 1 for"), arrived=club.now + timedelta(days=30))
    once(club)
    assert (club.get(Proposal, 1).status, club.get(Proposal, 1).votes) == ("open", {"Bob": "FOR"})


def test_a_club_fed_by_a_pipe_needs_no_mailbox(club, post):
    club.configure(imap={"enabled": False, "host": ""})
    club.must("Alice", "Proposal - More Ideas\n\nSet Proposals a week to 5.")
    club.wait(days=4)
    once(club)
    assert (club.get(Proposal, 1).status, club.unsent()) == ("open", [])


def test_neither_a_pipe_nor_a_tick_closes_a_ballot_with_a_vote_unread(club, post, command):
    club.open_ballot()
    once(club)
    post.deposit(mail("Alice", "vote 1 for"), arrived=club.now + timedelta(days=1))
    club.wait(days=8)
    assert club.says("Bob", "vote 1 against").status == "deferred"
    assert "run --once" in command("tick")[1]
    once(club)
    assert club.get(Proposal, 1).status != "open"
    assert (club.get(Proposal, 1).votes, club.findings()) == ({"Alice": "FOR"}, [])


def test_the_last_vote_to_arrive_stands_whichever_is_read_first(club, post):
    club.open_ballot()
    once(club)
    post.deposit(mail("Bob", "vote 1 for"), arrived=club.now + timedelta(hours=1))
    club.wait(hours=2)
    club.must("Bob", "vote 1 against")
    once(club)
    assert (club.get(Proposal, 1).votes, club.findings()) == ({"Bob": "AGAINST"}, [])


def test_a_late_vote_on_everything_is_not_put_on_the_next_ballot(club, post):
    club.open_ballot()
    club.must("Bob", "Proposal - Hum\n\nPlayers may hum.")
    once(club)
    late = club.get(Club).timers["week"] + timedelta(minutes=1)
    post.deposit(mail("Bob", "vote all for"), arrived=late)
    club.now = late + timedelta(minutes=1)
    once(club)
    assert (club.get(Proposal, 2).status, club.get(Proposal, 2).votes) == ("open", {})


def test_mails_that_share_a_commit_leave_what_they_would_leave_one_by_one(club, tmp_path):
    said = [("Alice", "digest daily"), ("Bob", "Proposal - More\n\nSet Proposals a week to 5.")]
    said += [("Alice", "status"), ("Alice", "digest every turn"), ("Bob", "leave")]
    mails = [mail(*each) for each in said]
    mails.insert(3, mails[0])

    def left(name, batches):
        with open_club(shutil.copytree(club.folder, tmp_path / name), lambda: club.now) as opened:
            fates = [it.status for batch in batches for it in deliver(opened, batch, vouched=True)]
            with opened.store.reading() as it:
                sent = [(e.entry, e.address, e.subject, e.body) for e in it.outbox.all()]
                stored = sorted((each.key, each.body) for each in it.documents())
                return fates, [*it.inbox.all()], [*it.journal()], stored, it.deadlines(), sent

    assert left("together", [mails]) == left("apart", [[each] for each in mails])
