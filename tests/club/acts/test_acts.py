import pytest

from referee.club.documents import Roll
from referee.club.games.documents import Game

TITLE = "Award Bob the title of Tea Master."


def kudos(club, name):
    return club.get(Roll).state["players"][name]["kudos"]


def test_the_receipt_and_the_ballot_say_who_would_do_each_act(club):
    club.say("Alice", f"Proposal - Prizes\n\nGrant Bob 5 Kudos.\n\n{TITLE}")
    receipt = club.heard("Alice")
    club.outbox.clear()
    club.end_week()
    for mail in (receipt, club.heard("Cleo")):
        assert "REFEREE: Bob gains 5 Kudos." in mail
        assert f"SPEAKER: {TITLE}" in mail


def test_an_act_is_carried_out_beside_an_amendment(club):
    proposal = club.put_to_vote('In Rule 301, replace "tea" with "buns".\n\nGrant Bob 5 Kudos.')
    assert (proposal.status, kudos(club, "Bob")) == ("adopted", 5)
    assert "Carried out: Grant Bob 5 Kudos." in club.heard("Cleo")


def test_the_acts_of_a_rejected_proposal_are_not(club):
    club.put_to_vote(f"Grant Bob 5 Kudos.\n\n{TITLE}", Sam="against", Bob="against")
    assert kudos(club, "Bob") == 0
    assert "Nothing is waiting" in club.say("Sam", "tasks").reason


def test_an_act_stays_on_the_speakers_list_until_it_is_done(club):
    club.put_to_vote(TITLE)
    assert f"Task 1: {TITLE}" in club.heard("Sam")
    assert not club.say("Bob", "done 1").ok
    club.say("Bob", "tasks")
    assert TITLE in club.heard("Bob")
    assert club.say("Sam", "done 1: a cup was presented").ok
    assert "a cup was presented" in club.heard("Bob")
    assert not club.say("Sam", "done 1").ok


def test_an_act_for_someone_who_has_left_goes_to_the_speaker(club):
    club.must("Alice", "Proposal - Prize\n\nGrant Cleo 5 Kudos.")
    club.end_week()
    for name in ("Sam", "Alice", "Bob"):
        club.must(name, "vote all for")
    club.must("Cleo", "leave")
    club.end_week()
    assert (club.proposal(1).deeds[0].task, kudos(club, "Cleo")) == (1, 0)


@pytest.mark.parametrize(
    ("order", "alice", "bob"),
    [
        ("Give Bob 2 Kudos", 0, 2),
        ("give two kudos to bob", 0, 2),
        ("Take 3 Kudos from Alice", -3, 0),
        ("Transfer 4 Kudos from Alice to Bob", -4, 4),
        ("Set Bob's Kudos to 7", 0, 7),
        ("Give Alice and Bob 1 Kudos each", 1, 1),
        ("Give me 9 Kudos", 0, 0),
        ("Fine each Player 1 Kudos", -1, -1),
    ],
)
def test_the_speaker_corrects_the_record(club, order, alice, bob):
    assert club.say("Sam", f"{order} because of a slip").ok
    assert (kudos(club, "Alice"), kudos(club, "Bob")) == (alice, bob)
    assert "because of a slip" in club.heard("Cleo")


@pytest.mark.parametrize(
    ("order", "why"),
    [
        ("Give Bobb 2 Kudos", "Did you mean Bob?"),
        ("Give Bob 2 Hats", '"Hats"'),
        ("Give Bob -2 Kudos", "at least 1"),
        ("Give Bob some Kudos", "how many"),
        ("Make Bob Famous", "No rule keeps"),
    ],
)
def test_a_correction_that_is_unclear_changes_nothing(club, order, why):
    before = club.get(Roll)
    verdict = club.say("Sam", f"{order} because of a slip")
    assert (verdict.ok, why in verdict.reason, club.get(Roll)) == (False, True, before)


def test_nobody_else_corrects_it_and_chat_is_chat(club):
    assert not any(each.ok for each in club.mail("Bob", "Give Bob 2 Kudos because I am worth it"))
    assert kudos(club, "Bob") == 0
    assert club.mail("Sam", "Take care because the steps are icy") == ()


def test_a_correction_in_a_game(found):
    club = found("mornington")
    club.start("tube", "mornington", "Alice", "Bob")
    club.start("bus", "mornington", "Alice", "Bob")
    club.game = ""
    assert "tube or bus" in club.say("Sam", "Give Bob 2 Blue because of a slip").reason
    club.must("Sam", "game tube\nGive Bob 2 Blue because of a slip")
    held = [club.get(Game, it).position.state["players"]["Bob"]["tokens"] for it in ("tube", "bus")]
    assert [each["Bu"] for each in held] == [2, 0]
