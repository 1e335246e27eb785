from datetime import timedelta

from referee.club.documents import Roll
from referee.club.founding import RulebookFile
from tests.club.conftest import CLOCK, HIGH_CARD

TREASURER = "The Treasurer is an office. At the end of each week, the Treasurer gains 2 Coins."


def treasurer(club):
    return club.get(Roll).state["treasurer"]


def test_an_office_is_filled_by_an_act_and_lost_on_leaving(under):
    club = under(TREASURER)
    club.end_week()
    assert club.held() == [10] * 4
    club.put_to_vote("Make Bob the Treasurer.")
    club.must("Alice", "give the Treasurer 1 Coin")
    assert club.held() == [9, 13, 10, 10]
    club.must("Bob", "leave")
    assert treasurer(club) == ""


def test_an_election(under):
    club = under(TREASURER)
    assert not club.say("Sam", "elect Bob as Treasurer").ok
    club.must("Alice", "I stand for Treasurer")
    club.must("Bob", "stand for treasurer")
    club.say("Cleo", "elect Bob as Treasurer")
    assert club.heard("Alice") == ""
    club.wait(timedelta(days=4))
    assert (treasurer(club), "Alice 0 and Bob 1" in club.heard("Sam")) == ("Bob", True)
    assert not club.say("Alice", "stand for Treasurer").ok
    assert not club.say("Alice", "resign as Treasurer").ok
    club.must("Bob", "resign as Treasurer")
    assert treasurer(club) == ""


def test_a_term_ends(under):
    club = under("The Treasurer is an office with a term of 2 weeks, initially held by Bob.")
    club.end_week()
    assert not club.say("Alice", "stand for Treasurer").ok
    club.end_week()
    club.must("Alice", "stand for Treasurer")
    club.wait(timedelta(days=4))
    assert treasurer(club) == "Alice"


def test_a_power_is_the_holders_alone(under):
    club = under(
        "The Sheriff is an office. The Sheriff may fine a Player up to 3 Coins, once a week."
    )
    assert not club.say("Bob", "fine Alice 2 Coins").ok
    club.must("Sam", "Make Bob the Sheriff because e was elected at the pub")
    assert not club.say("Cleo", "fine Alice 2 Coins").ok
    assert not club.say("Bob", "fine Alice 4 Coins").ok
    club.must("Bob", "I fine Alice 2 Coins")
    assert not club.say("Bob", "fine Cleo 1 Coin").ok
    assert club.held() == [8, 10, 10, 10]


def test_a_duty_has_a_deadline(under):
    club = under(
        "The Herald is an office, initially held by Bob. The Herald may perform [Crying]. At the "
        "end of each week, if the Herald has not performed [Crying] this week, e loses 2 Coins."
    )
    club.must("Bob", "[Crying]")
    club.end_week()
    assert club.held()[1] == 10
    club.end_week()
    assert club.held()[1] == 8
    club.say("Alice", "report Herald")
    assert "Bob's Coins -2, now 8" in club.heard("Alice")


def test_the_timer_of_a_clubs_own_rule_fires_and_can_be_paused(found):
    rule = """Rule 401 - The Kettle

The kettle takes an hour.

```python
@command("boil")
def boil(player):
    set_timer("kettle", HOUR)

@timer("kettle")
def boiled():
    tell("The kettle has boiled.")
```
"""
    club = found(RulebookFile("kettle", rule))
    club.must("Alice", "boil")
    club.must("Sam", "pause")
    club.wait(timedelta(hours=2))
    assert "has boiled" not in club.heard("Bob")
    club.must("Sam", "resume")
    club.wait(timedelta(hours=1))
    assert "has boiled" in club.heard("Bob")


def test_the_club_learns_who_won_a_game_and_pays_once(under):
    club = under(
        "Whenever a Player wins a game, e gains 5 Coins.",
        "Whenever a game ends, each Player who played in it gains 1 Coin.",
        also=(HIGH_CARD, CLOCK),
    )
    club.start("snap", "highcard", "Alice", "Bob")
    club.must("Alice", "resign")
    club.must("Alice", "enter snap")
    club.must("Alice", "resign")
    assert club.held()[1:] == [16, 10, 10]


def test_an_officer_publishes_what_is_public_and_so_does_eir_duty(under):
    club = under(
        "Each Player has a secret number of Spies, initially 7311.",
        "The Herald is an office, initially held by Bob. At the end of each week, if the Herald "
        "has not published a report this week, e loses 2 Coins and gains 1 Spy.",
    )
    assert not club.say("Alice", "publish report").ok
    assert club.say("Bob", "I publish the Herald's report").ok
    assert ("Coins" in club.heard("Cleo"), "7311" in club.heard("Cleo")) == (True, False)
    club.end_week()
    club.end_week()
    assert club.held()[1] == 8


def test_a_rule_may_bar_someone_from_an_office(under):
    club = under(TREASURER, "No Player who has more than 10 Coins may become the Treasurer.")
    club.must("Bob", "stand for Treasurer")
    club.must("Alice", "give Bob 1 Coin")
    club.wait(timedelta(days=4))
    assert (treasurer(club), "Bob cannot become" in club.heard("Cleo")) == ("", True)


def test_whoever_may_not_hold_an_office_loses_it_and_cannot_stand(under):
    club = under(
        "The Treasurer is an office. Bob is its first holder.",
        "A Player with fewer than 5 Coins may not hold office.",
    )
    assert treasurer(club) == "Bob"
    club.must("Bob", "give Alice 6 Coins")
    assert treasurer(club) == ""
    assert not club.say("Bob", "stand for Treasurer").ok


def test_a_later_rule_sets_the_term_and_leaves_a_tie_to_the_speaker(under):
    club = under(
        "The Treasurer is an office.",
        "An election for Treasurer is held every week. The Speaker breaks ties.",
    )
    club.end_week()
    for name in ("Alice", "Bob"):
        club.must(name, "stand for Treasurer")
    club.wait(timedelta(days=4))
    assert (treasurer(club), "Alice and Bob are tied" in club.heard("Sam")) == ("", True)
    club.must("Sam", "Make Bob the Treasurer because of the tie")
    assert treasurer(club) == "Bob"


def test_any_order_can_be_a_power(under):
    club = under(
        "The Treasurer is an office, initially held by Bob. Each Player is either Banned or not.",
        "The Rate is a number between 0 and 9, initially 5.",
        "The Treasurer may make another Player Banned. The Treasurer may set the Rate.",
        "The Treasurer may give any Player a Star. Each Player has a number of Stars.",
    )
    for line in ("make Bob Banned", "set the Rate to 10"):
        assert not club.say("Bob", line).ok
    assert not club.say("Alice", "make Cleo Banned").ok
    club.must("Bob", "I make Cleo Banned\nset the Rate to 0\ngive Alice a Star")
    assert (club.held("banned"), club.held("stars")) == ([False, False, True, False], [1, 0, 0, 0])
    assert club.get(Roll).state["rate"] == 0


def test_an_election_in_other_words(under):
    club = under(TREASURER)
    club.must("Alice", "I nominate myself for Treasurer.")
    club.must("Bob", "I am running for the office of Treasurer")
    club.must("Cleo", "I vote for Bob as Treasurer")
    club.must("Sam", "vote Bob for Treasurer")
    club.wait(timedelta(days=4))
    assert treasurer(club) == "Bob"
    club.must("Bob", "I resign from the office of Treasurer")
    assert treasurer(club) == ""
    club.must("Bob", "balance?")
    assert "Coins" in club.heard("Bob")


def test_what_was_imported_beside_a_rule_is_sent_with_it(found):
    text = "Obey.\n\n## History\n\nMade by Ada\n\n## Notes\n\nEven at tea."
    club = found(RulebookFile("101.md", text))
    club.must("Bob", "rule 101\nhistory 101")
    heard = club.heard("Bob")
    assert "Even at tea." in heard
    assert "Made by Ada" in heard


def test_an_election_in_fewer_words(under):
    club = under("The Clerk is an office.")
    assert "No election" in club.say("Bob", "elect Cleo").reason
    assert "stand for Clerk" in club.say("Bob", "I nominate Cleo for Clerk").reason
    club.must("Cleo", "I would like to run for Clerk")
    club.must("Bob", "elect Cleo")
