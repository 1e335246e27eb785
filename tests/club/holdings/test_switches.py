"""Choices and flags are set by announcement, in whichever words come to hand."""

import pytest

from referee.club.documents import Roll

HOUSES = "Each player belongs to a House: Red, Green or none (the default)."


@pytest.mark.parametrize(
    "line", ["set my House to Red", "I join the Red House", "I am Red", "switch to red"]
)
def test_a_choice_that_is_made_once(under, line):
    club = under(f"{HOUSES} A player with no House may join one by announcement.")
    club.must("Bob", line)
    assert not club.say("Bob", "set my House to Green").ok
    assert club.held("house") == ["", "Red", "", ""]


def test_flags_of_the_club_of_oneself_and_of_others(under):
    club = under(
        "The club has a flag called Emergency, initially off. Any player can turn it on or off.",
        "Each player has a Ready flag, initially false. Players may toggle it by announcement.",
        "Players may be Muted or not. The Speaker may mute or unmute any player.",
        "While Emergency is on, a Muted player may not give Coins to another player.",
    )
    for who, line in ("Bob", "turn Emergency on"), ("Bob", "toggle Ready"), ("Sam", "I mute Bob"):
        club.must(who, line)
    assert "on already" in club.say("Cleo", "turn on the Emergency").reason
    assert not club.say("Cleo", "unmute Bob").ok
    assert not club.say("Bob", "give Cleo 1 Coin").ok
    club.must("Cleo", "turn the Emergency off")
    club.must("Bob", "give Cleo 1 Coin")
    assert club.held("ready") == club.held("muted") == [False, True, False, False]


def test_the_clubs_choice_and_anothers(under):
    club = under(
        "The Tide is High or Low. It starts Low and changes every week. The Speaker may set it.",
        "Each player has a Class: Thief or Bard. The Speaker may change any player's Class.",
    )
    club.end_week()
    assert club.get(Roll).state["tide"] == "High"
    assert "High or Low" in club.say("Sam", "I set the Tide to Neap").reason
    club.must("Sam", "I flip the Tide\nI set Bob's Class to Bard")
    assert not club.say("Bob", "set Cleo's Class to Bard").ok
    assert (club.get(Roll).state["tide"], club.held("class_")) == ("Low", ["", "Bard", "", ""])


def test_a_secret_number_of_ones_own(under):
    club = under(
        "Each player has a secret Bid, initially 0, which e may set to any whole number "
        "from 0 to 50 by private message."
    )
    club.outbox.clear()
    assert [club.say("Bob", f"set my Bid to {n}").ok for n in (37, 51)] == [True, False]
    assert club.held("bid") == [0, 37, 0, 0]
    assert "37" not in club.heard("Cleo")
