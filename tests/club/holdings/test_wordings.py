"""What the guide promises, and other ways in which clubs word their rules."""

import random
import re
from datetime import timedelta
from pathlib import Path

import pytest

from referee.club.documents import Roll
from referee.club.founding import RulebookFile

GUIDE = (Path(__file__).parents[3] / "docs/prose-clubs.md").read_text(encoding="utf-8")


TABLES = GUIDE[GUIDE.index("| To declare") : GUIDE.index("An announcement has")]
ROWS = [line.split("|")[2:-1] for line in TABLES.splitlines() if re.search(r"\. \|", line)]


def founded_on(found, texts):
    rules = [f"Rule {n} - Trial\n\n{text.strip()}" for n, text in enumerate(texts, 401)]
    return found(RulebookFile("guide", "\n\n".join(rules)))


def readings(club):
    for n in range(401, 401 + len(ROWS)):
        rule = club.say("Sam", f"rule {n}").enclosure.facts["rule"]
        yield " ".join(dict.fromkeys(each.reading for each in rule.sentences))


def test_each_restatement_reads_back_the_same(found):
    restated = list(readings(founded_on(found, [row[0] for row in ROWS])))
    assert list(readings(founded_on(found, restated))) == restated


def test_no_jumble_of_these_words_breaks_the_reader(found):
    club, chance = founded_on(found, [row[0] for row in ROWS]), random.Random(7)
    sentences = [text.split() for row in ROWS for text in (row[0], row[-1].replace("`", ""))]
    for _ in range(30):
        one, other = chance.sample([each for each in sentences if each], 2)
        text = " ".join(one[: chance.randint(1, len(one))] + other[chance.randrange(len(other)) :])
        for mail in (f"try\nProposal - Trial\n\n{text}", text, f"Give {text} because so"):
            assert all(each.ruling != "faulted" for each in club.mail("Sam", mail))


def test_every_sentence_and_announcement_in_the_guides_tables(found):
    club = founded_on(found, [row[0] for row in ROWS])
    club.must("Sam", "Make Alice the Sheriff because so\nMake Alice the Treasurer because so")
    club.must("Sam", "Give Alice 9 Coins because so")
    for n, row in enumerate(ROWS, 401):
        club.say("Sam", f"rule {n}")
        assert "PLAYERS:" not in club.heard("Sam"), row
        if sent := row[-1].strip().strip("`") * len(row[1:]):
            club.must("Alice", sent)
    alice = club.get(Roll).state["players"]["Alice"]
    assert (alice["coins"], alice["party"], alice["knighted"]) == (5, "Tory", True)


@pytest.mark.parametrize(
    ("rule", "weeks", "coins"),
    [
        ("Every Player draws a salary of three Coins a week.", 2, 16),
        ("Each Player gets 3 Coins a week. Unused Coins are lost at the end of the week.", 2, 3),
        (
            "At the start of each week, each Player gains 4 Coins. "
            "At the end of each week, each Player loses half of eir Coins, rounded down.",
            1,
            9,
        ),
        ("Every second week, each Player gains 1 Coin.", 3, 11),
        ("Every week, each Player's Coins grow by fifteen per cent, rounded up.", 1, 12),
        ("Each week, every Player loses a quarter of eir Coins, rounded down.", 1, 8),
    ],
)
def test_what_recurs(under, rule, weeks, coins):
    club = under(rule)
    for _ in range(weeks):
        club.end_week()
    assert club.held() == [coins] * 4


def test_so_much_each_week_may_be_claimed_once(under):
    club = under("A Player may claim 3 Coins each week.")
    assert [club.say("Bob", "I claim three Coins").ok for _ in range(2)] == [True, False]


@pytest.mark.parametrize(
    "rule",
    [
        "A Player may destroy Coins for 2 Kudos each.",
        "No Player may gain 3 Coins.",
        "A Player may win the Game only if e has 5 Coins.",
        "Any Player can win the Game.",
        "Bob may not vote.",
        "There are three currencies, Silver and Tickets.",
    ],
)
def test_what_would_be_enforced_wrongly_is_left_to_the_players(under, rule):
    club = under()
    club.say("Alice", f"try\nProposal - Trial\n\n{rule}")
    assert "REFEREE:" not in club.heard("Alice")


def test_one_sentence_declares_several_currencies(under):
    club = under("Wood and Bricks are currencies. Each Player starts with 3 Bricks.")
    club.put_to_vote("Upon adoption of this proposal, its author receives 2 Wood.")
    club.must("Sam", "Give Bob 1 Brick because so")
    players = club.get(Roll).state["players"]
    assert (players["Alice"]["wood"], players["Bob"]["bricks"]) == (2, 4)


def test_prose_that_reads_only_as_an_order_is_an_act(under):
    club = under()
    club.put_to_vote("Everybody's Coins are wiped.")
    club.put_to_vote("Each Player who voted FOR this Proposal gets two Coins.", Bob="against")
    assert club.held() == [2, 0, 2, 2]
    assert not club.say("Sam", "rule 402").ok


@pytest.mark.parametrize("misses", ["does not vote", "fails to vote"])
def test_a_fine_for_not_voting_waits_for_the_count(under, misses):
    club = under(f"Any Player who {misses} in a ballot is fined 2 Coins.")
    club.end_week()
    club.put_to_vote("Tea is served at four.", Cleo=None)
    assert club.held() == [10, 10, 8, 10]


def test_days_and_months_are_kept_by_the_clubs_calendar(under):
    club = under(
        "Every Friday, each Player gains 1 Coin.",
        "At the end of each month, each Player gains 100 Coins.",
        "A Player may claim 1000 Coins once a day.",
    )
    assert [club.say("Bob", "claim 1000 Coins").ok for _ in range(2)] == [True, False]
    days = [(club.now + timedelta(days=n)).date() for n in range(1, 33)]
    club.wait(timedelta(days=32))
    assert club.held()[0] == 10 + sum((it.weekday() == 4) + 100 * (it.day == 1) for it in days)
    club.must("Bob", "claim 1000 Coins")


def test_plain_prose_is_offered_no_rule_on_another_subject(under):
    club = under()
    club.say("Alice", "try\nProposal - Trial\n\nThe game never ends, and is played for 2 laughs.")
    assert "nearest" not in club.heard("Alice")


def test_what_one_may_do_to_oneself_is_announced_in_the_first_person(under):
    club = under(
        "Each Player has a number of Warnings, initially 2.",
        "A Player may pay 3 Coins to remove a Warning from themselves.",
    )
    club.must("Bob", "I remove a Warning from myself")
    assert (club.held()[1], club.held("warnings")[1]) == (7, 1)


def test_a_welcome_is_for_newcomers_alone(under):
    club = under()
    club.put_to_vote("New players receive 4 Coins when they join.")
    club.admit("Dora")
    assert (club.get(Roll).state["players"]["Dora"]["coins"], club.held()) == (14, [10] * 4)


@pytest.mark.parametrize(
    ("rule", "advice"),
    [
        (
            "Each player has 3 Pies, which go stale.",
            "Each Player has a number of Pies, initially 3",
        ),
        ("Coins trickle in weekly, so all get 2.", "each week, each Player gains 2 Coins."),
        ("Each player is either Active or Retired.", '"Active" means something'),
    ],
)
def test_the_receipt_says_how_to_mend_a_rule(under, rule, advice):
    club = under()
    club.say("Alice", f'try\nProposal - Trial\n\nEnact a new rule: "{rule}"')
    assert advice in club.heard("Alice")


def test_acts_in_the_words_of_a_meeting(under):
    club = under("The Club has a Pot of Coins.")
    club.put_to_vote(
        "As a one-off, let the Pot be set to 8.\n\n"
        "I move that we pay Cleo 5 Coins out of the Pot.\n\n"
        "I award myself 2 Coins."
    )
    assert club.held() == [12, 10, 15, 10]


def test_a_reward_for_siding_with_the_majority(under):
    club = under("Each player who voted with the majority on a proposal gains 1 Coin.")
    club.put_to_vote("Tea is served at four.", Bob="against")
    assert club.held() == [11, 10, 11, 11]


def test_what_is_bought_with_no_declaration_can_be_limited(under):
    club = under(
        "Widgets are 2 Coins to buy and sell back for 1. You can't own more than two Widgets."
    )
    sent = [club.say("Bob", line).ok for line in ("buy 2 Widgets", "buy a Widget", "sell a Widget")]
    assert (sent, club.held()[1]) == ([True, False, True], 7)
