import random

import pytest

from referee.club.documents import Roll


@pytest.mark.parametrize(
    "line",
    [
        "give 3 Coins to Bob",
        "I give Bob 3 Coins",
        "I hereby transfer three of my coins to bob.",
        "Pay Bob 3 coins for the tea",
        "give Bob 3 Coins because he asked nicely",
        "I give Bob 1 Coin. I give Bob 2 Coins.",
    ],
)
def test_a_gift(under, line):
    club = under()
    assert club.say("Alice", line).ok
    assert club.held() == [7, 13, 10, 10]
    assert "now 13" in club.heard("Bob")
    assert club.heard("Cleo") == ""


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("give 11 Coins to Bob", "does not have 11 Coins"),
        ("give -1 Coins to Bob", "no amount"),
        ("give 0 Coins to Bob", "no amount"),
        ("give 1.5 Coins to Bob", "no amount"),
        ("give some Coins to Bob", "no amount"),
        ("give 3 Conis to Bob", "Did you mean Coins?"),
        ("give 3 Coins to Bobb", "Bob?"),
        ("give 3 Coins to Alice", "from you to you"),
        ("give 3 Kudos to Bob", "No rule that I enforce"),
        ("give Bob and Cleo 2 Coins", '"each"'),
        ("give Bob and Cleo 6 Coins each", "does not have 6 Coins"),
        ("I give Bob 3 Coins if he votes for it", "no conditions"),
        ("I give Bob 3 Coins\nif he is nice", "no conditions"),
        ("I give Bob 3 Coins for 2 Kudos", "no conditions"),
        ("I give Bob 3 Coins. Just kidding.", "no conditions"),
        ("take 3 Coins from Bob", "No rule that I enforce"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(under, line, why):
    club = under()
    verdict = club.say("Alice", line)
    assert not verdict.ok
    assert why.replace("<Player>", "Alice") in verdict.reason
    assert club.held() == [10] * 4


@pytest.mark.parametrize(
    "line",
    [
        "Give me a break",
        "I give up.",
        "Shall I give Bob 3 Coins?",
        "I'll give Bob 3 Coins tomorrow",
        "You should give Bob 3 Coins",
        "> give 3 Coins to Bob",
        "Take 5 minutes to read it",
        "I stand for fairness",
    ],
)
def test_chat_is_chat(under, line):
    assert under().mail("Alice", line) == ()


def test_no_run_of_gifts_makes_or_destroys_a_coin(under):
    club = under(
        "Each Player has a number of Gems, initially 6, never above 9. Gems are transferable.",
        "The Club has a Pot of Coins. A Player may give Coins to the Pot.",
    )
    chance, names = random.Random(14), ["Alice", "Bob", "Cleo", "Sam"]
    amounts = [*range(-2, 12), "all my", "a", "2.5", 10**30, "half"]
    done = 0
    for _ in range(250):
        what = chance.choice(["Coins", "Gems"])
        to = chance.choice([*names, "the Pot", "Nobody", "Bob and Cleo"])
        before = club.get(Roll)
        verdicts = club.mail(chance.choice(names), f"give {chance.choice(amounts)} {what} to {to}")
        done += any(each.ok for each in verdicts)
        assert any(each.ok for each in verdicts) or club.get(Roll) == before
        assert sum(club.held()) + club.get(Roll).state["pot"] == 40
        assert sum(club.held("gems")) == 24
        assert min(club.held() + club.held("gems")) >= 0
    assert done > 25


def test_purchases_and_sales(under):
    club = under("A Player may buy a Hat for 3 Coins. A Player may sell a Hat for 1 Coin.")
    club.must("Alice", "I buy two Hats")
    assert not club.say("Alice", "buy 2 hats").ok
    assert not club.say("Alice", "buy a Hat for 2 Coins").ok
    club.must("Alice", "sell a Hat")
    assert not club.say("Bob", "sell a Hat").ok
    assert (club.held()[:2], club.held("hats")[:2]) == ([5, 10], [1, 0])


def test_a_limit_counts_each_thing_that_is_bought(under):
    club = under("A Player may buy a Hat for 1 Coin, once a week.")
    assert not club.say("Alice", "buy 2 Hats").ok
    club.must("Alice", "pay 1 Coin for a Hat")
    assert not club.say("Alice", "buy a Hat").ok
    club.end_week()
    club.must("Alice", "buy a Hat")


def test_flags_and_choices(under):
    club = under(
        "Each Player has a Mood, which is Happy, Sad or Grumpy, initially Happy. A Player may "
        "change eir Mood by announcement. At the end of each week, each Grumpy Player "
        "loses 1 Coin.",
        "Each Player is either Sleepy or not, initially not. A Player may become Sleepy by "
        "announcement. A Sleepy Player may not give Coins.",
    )
    club.must("Alice", "I set my mood to grumpy")
    assert "Happy, Sad or Grumpy" in club.say("Bob", "set my Mood to Cross").reason
    club.must("Bob", "I become Sleepy")
    assert not club.say("Bob", "give Alice 1 Coin").ok
    club.end_week()
    assert (club.held()[:2], club.held("sleepy")[:2]) == ([9, 10], [False, True])


def test_a_fee_is_refused_to_whoever_cannot_pay_it(under):
    club = under("Making a Proposal costs 6 Coins.")
    club.must("Sam", "give Alice 5 Coins")
    assert not club.say("Sam", "Proposal - Hats\n\nHats are worn.").ok
    # That the Speaker cannot propose does not mean that nobody can.
    assert club.put_to_vote("Each Player has a number of Gems.").status == "adopted"
    assert club.held() == [9, 10, 10, 5]


def test_income_is_in_the_digest_and_the_report(under):
    club = under("At the end of each week, each Player gains 2 Coins.")
    club.must("Alice", "give Bob 3 Coins")
    club.outbox.clear()
    club.end_week()
    assert len(club.told("Cleo")) == 1
    assert "Alice's Coins -3, now 7; Bob's Coins +3, now 13" in club.heard("Cleo")
    assert "the week's end: Sam's Coins +2, now 12" in club.heard("Cleo")
    club.say("Cleo", "report Bob")
    assert "Bob's Coins +2, now 15" in club.heard("Cleo")
    assert "Alice's Coins" not in club.heard("Cleo")


def test_a_secret_holding_is_shown_only_to_its_owner(under):
    club = under(
        "Each Player has a secret number of Spies, initially 7311. Spies are transferable. "
        "At the end of each week, each Player gains 1 Spy."
    )
    club.outbox.clear()
    club.must("Alice", "give Bob 2 Spies")
    club.end_week()
    club.must("Sam", "Give Bob 10 Spies because of a slip")
    for name in ("Alice", "Bob", "Cleo", "Sam"):
        club.must(name, "report\nreport Bob\nstatus")
    assert "7324" in club.heard("Bob")
    for name in ("Alice", "Cleo", "Sam"):
        assert not any(str(n) in club.heard(name) for n in (7313, 7314, 7324))


def test_winning(under):
    club = under("A Player who has 20 Coins wins the game.")
    club.say("Alice", "give Bob all my Coins")
    assert "Bob has won the Game" in club.heard("Cleo")
    club.must("Cleo", "give Bob 1 Coin")
    assert club.get(Roll).state["winners"] == ["Bob"]


def test_an_act_that_would_overdraw_is_left_to_the_speaker(under):
    club = under()
    deeds = club.put_to_vote(
        "Transfer 11 Coins from Bob to Cleo.\n\nTransfer 4 Coins from Bob to Cleo."
    ).deeds
    assert ([each.task for each in deeds], club.held()) == ([1, None], [10, 6, 14, 10])
    assert not club.say("Sam", "Take 7 Coins from Bob because of a slip").ok


def test_a_total_for_the_week_and_a_fee_on_each_gift(under):
    club = under(
        "No Player may give more than 5 Coins in a week.",
        "A fee of 1 Coin, paid into the Kitty, is charged on every transfer.",
    )
    sent = [club.say("Bob", f"give Cleo {count} Coins").ok for count in (3, 3, 2, 1)]
    assert sent == [True, False, True, False]
    club.end_week()
    assert not club.say("Bob", "give Cleo 3 Coins").ok
    club.must("Bob", "give Cleo 2 Coins")
    assert club.held() == [10, 0, 17, 10]


def test_a_verb_of_the_rules_own(under):
    club = under("Once a week a player may thank another player, who gains 2 Coins.")
    sent = [club.say("Bob", line).ok for line in ("thank Bob", "I thank Cleo", "thank Alice")]
    assert (sent, club.held()) == ([False, True, False], [10, 10, 12, 10])


def test_a_sum_needs_no_unit_where_there_is_one_money(under):
    club = under()
    club.must("Bob", "pay Cleo 2\nsend 1 to Alice")
    assert club.held() == [11, 7, 12, 10]
