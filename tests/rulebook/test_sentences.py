"""Prose that no idiom reads is an act, a rule or an unread amendment, and never the wrong one."""

import pytest

from referee.rulebook import Circumstances, Draft, apply
from referee.rulebook.reader.proposal import read_proposal
from tests.rulebook.canteen import CANTEEN, attempt, changes, enacted, read, rulebook, texts

GAMES = rulebook(
    "Rule 1.1 - Games\n\nA Member may play these.\n\nTable: Games\n"
    "| Game | Place | Rule | Dur | Cost |\n|-|-|-|-|-|\n"
    "| [Darts] | Indoor | 1.1 | 5 | 1 |\n| [Quoits] | Lawn | 1.1 | 9 | 2 |"
)


@pytest.mark.parametrize(
    "act",
    [
        "Grant Ada 5 Coins.",
        "Award Bob the title of Tea Master.",
        "Make Bob the Cook.",
        "Give every Player a Bun.",
        "Take 3 Coins from Bob.",
        "Set Bob's Stock to 5.",
        "Increase every player's Coins by 2.",
        "Give Bob 2 Coins for mending Rule 1.1.",
        "Bob and Cy each lose 2 Coins.",
        "Each Player gains 2 Coins.",
        "G. is hereby made Cook.",
        "Start an election for Cook.",
        "Add 5 Coins to the Pot.",
        "Put 5 Coins in the Pot.",
        "Remove Bob as Cook.",
        "Make Bob Sleepy.",
        "Create a spoon in the possession of each player without one.",
        "Halve (rounding down) the Karma of every absent member.",
        "All ongoing raffles end.",
        "Every player who voted for this proposal earns a star.",
        "Grant Bob 5 Coins. But only in summer.",
        "If Bob has no cup, give Bob one. Otherwise, Cy has it.",
        "Create in Bob's possession:\n\n  * 1 cup\n  * 1 saucer",
    ],
)
def test_an_act_keeps_its_words_and_changes_no_rule(act) -> None:
    applied = attempt(act)
    assert (applied.acts, applied.rulebook, applied.problems) == ((act,), CANTEEN, ())


@pytest.mark.parametrize(
    ("proposal", "ops"),
    [
        ("Repeal Rule 1.1 and grant Ada 5 Coins.", "repeal act"),
        ("Grant Ada 5 Coins. Repeal Rule 1.1.", "act repeal"),
        ("Amend Rule 1.1 to read:\n\nTea is free.\n\nGrant Ada 5 Coins.", "reword act"),
        ("Each Player has some Coins. Grant Ada 5 Coins.", "act enact"),
        (
            "If Proposal 7 passes, grant Ada 5 Coins.\n\nIf Proposal 8 passes, fine Bob 1.",
            "act act",
        ),
    ],
)
def test_an_act_stands_beside_other_changes(proposal, ops) -> None:
    assert [change.op for change in changes(proposal)] == ops.split()
    assert attempt(proposal).acts == ("Grant Ada 5 Coins.",)


@pytest.mark.parametrize("heading", ["", "Rule 1.x - Bonus\n\n"])
def test_a_rule_that_acts_and_repeals_itself_is_only_its_act(heading) -> None:
    applied = attempt(
        f"{heading}On adoption, each Player gains 2 Coins. This Rule then repeals itself."
    )
    assert (applied.acts, applied.rulebook) == (("Each Player gains 2 Coins.",), CANTEEN)


@pytest.mark.parametrize(
    "rule",
    [
        "Each Player who cast no vote loses 1 Coin.",
        "Each Player gains 2 Coins a week.",
        "Each Player gains 2 Coins. This happens every week.",
        "The winner gains 2 Coins.",
        "If a Player spills tea, give em a cloth.",
        "At the end of each week, give every Player 2 Coins.",
        "Whenever a Player sings, roll a die. On a 6, give em a Bun.",
        "During August the Quorum is 20%.",
        "A Player who breaks Rule 1.3 becomes Rude.",
        "A Proposal that amends Rule 1.2 needs two thirds of the votes.",
        "Double Teas are forbidden.",
        "Abstention earns 1 Coin.",
        "A Player may:\n- add a lump\n- remove a lump",
        "This Rule repeals itself at the end of Week 9.",
        "Rule 1.3 does not apply on a Sunday.",
    ],
)
def test_what_holds_for_anyone_or_for_ever_is_a_rule(rule) -> None:
    assert texts(enacted(rule)) == texts(CANTEEN) | {"301": rule}


@pytest.mark.parametrize(
    ("amendment", "advice"),
    [
        ("Get rid of the manners rule, somehow.", "Repeal Rule 1.3 (Manners)."),
        ("Manners is abolished.", "Repeal Rule 1.3 (Manners)."),
        ("Let the Quorum be 60%.", "Set Quorum to 60%."),
        ("A Bun now costs 6.", "In the Prices table in Rule 1.2, set the Cost of Bun to 6."),
        ("Give the Bun a cost of 6.", "set the Cost of Bun to 6."),
        ("Scrap the Cream Cake.", "Remove the Cream Cake row from the Prices table in Rule 1.2."),
        ('Swap "empty" for "full".', 'In Rule 1.1 (Tea), replace "empty" with "full".'),
        ("Lose the bit about the kettle.", "In Rule 1.1 (Tea), "),
        ("Give members the right to a second helping.", "Enact a new rule:"),
        ("Increase each player's weekly income to 3.", "Enact a new rule:"),
        ("Remove all Cakes.", "Enact a new rule:"),
        ("| Cocoa | 1.1 | 3 | 10 |", "Add these rows to the Prices table in Rule 1.2:"),
        ('If Rule 1.1 contains "free", change it to "Dear".', "replace that text with"),
    ],
)
def test_an_unread_amendment_is_no_act_and_is_answered_in_the_clubs_names(
    amendment, advice
) -> None:
    reading = read(amendment)
    assert reading.changes == ()
    assert advice in reading.unread[0].advice


def test_prose_that_is_tagged_as_an_amendment_is_a_new_rule_only_if_it_binds() -> None:
    def unread(text):
        return read_proposal(Draft(None, "Cups", ("Amendment",), text), CANTEEN).unread

    assert unread("The Cook buys the tea.")
    assert not unread("No Member may hoard cups.")


@pytest.mark.parametrize(
    ("proposal", "words"),
    [
        ('Rule 1.1 shall have the following text appended to it:\n\n"Be quick."', "\n\nBe quick."),
        ('The following is added to Rule 1.1: "Be quick."', "\n\nBe quick."),
        ('Add the following sentence to Rule 1.1.\n\n"Be quick."', "kettle. Be quick."),
        ('Rule 1.1 shall have its last paragraph changed to read -\n\n"Be quick."', "free.\n\nBe"),
        ('Rule 1.1 shall have "Milk" replaced with "Honey".', "Honey is free"),
        ('Reword Rule 1.1 from:-\n\n"Milk is free."\n\nto:-\n\n"Milk is dear."', "is dear"),
        ('In Rule 1.1, replace "the tea. Milk, is free" with "the tea. Gin is free".', "Gin is"),
    ],
)
def test_passive_and_old_fashioned_amendments(proposal, words) -> None:
    assert words in texts(enacted(proposal))["1.1"]


def test_each_numbered_part_is_read_by_itself_under_its_own_title() -> None:
    after = enacted(
        "1. Less Tea [Amendment]\n\nAmend Rule 1.1 to read:\n\nNo tea.\n\n"
        "2. Cups [Enactment]\n\nCups must be washed.\n\n3. Mugs [Enactment]\n\nMugs are dried."
    )
    assert texts(after)["1.1"] == "No tea."
    assert [rule.title for rule in after.rules[-2:]] == ["Cups", "Mugs"]


def test_opening_fields_are_kept_and_a_title_names_the_new_rule() -> None:
    reading = read("Title: Cups\nAdoption index: 2\n\nCups must be washed.")
    assert reading.header == (("title", "Cups"), ("adoption index", "2"))
    assert [change.title for change in reading.changes] == ["Cups"]


@pytest.mark.parametrize(
    "talk",
    [
        "Comments:\n\nIt was dull.\n\nGive Bob the credit.",
        "//comment: it was\ndull",
        "# It was\n# dull",
    ],
)
def test_talk_that_is_marked_as_such_is_passed_over(talk) -> None:
    assert [change.op for change in changes(f"Repeal Rule 1.1.\n\n{talk}")] == ["repeal"]


def test_brackets_in_the_middle_of_a_sentence_are_wording() -> None:
    after = enacted("A guest may say [Cheers] to a member. [Be jolly.]", comments="[]")
    assert texts(after)["301"] == "A guest may say [Cheers] to a member."


def test_a_row_with_fewer_columns_reaches_its_table_and_the_wording_fills_a_gap() -> None:
    after = enacted(
        "Game       Rule   Duration   Cost\n---------------------------------\n"
        '[Bowls]    1.x    20         -3\n\nA Member may play the lawn Game of "[Bowls]".',
        GAMES,
    )
    assert after.rules[0].tables[0].rows[-1] == ("[Bowls]", "Lawn", "1.2", "20", "-3")
    assert after.rules[1].tables == ()


def test_a_row_with_a_strange_column_is_a_problem_and_no_stray_table() -> None:
    proposal = "| Game | Dur | Cost | Prize |\n|-|-|-|-|\n| [Bowls] | 2 | 3 | cup |\n\nBowl away."
    assert 'no one column "Prize"' in attempt(proposal, GAMES).problems[0]


def test_a_table_about_rows_that_exist_is_the_new_rules_own() -> None:
    after = enacted("Guests pay more.\n\n| Game | Cost |\n|-|-|\n| [Darts] | 4 |", GAMES)
    assert after.rules[-1].tables[0].rows == (("[Darts]", "4"),)


def test_a_row_in_square_brackets_may_be_named_with_its_noun() -> None:
    after = enacted("Change the cost of the [Darts] Game from 1 to 3.", GAMES)
    assert after.rules[0].tables[0].rows[0][-1] == "3"


HUM = "A Member may hum at tea."


@pytest.mark.parametrize(
    "opening",
    [
        "I propose a new Action: ",
        "I propose a new Action: [Hum]. ",
        "I propose a new action, Humming.\n\n",
        "I would like to propose the following: ",
        "Hi all,\n\nI propose a new Game: ",
        "New Action: Hum\n\n",
        "Add a new Action called Hum. ",
        "Introduce a new Action, Hum: ",
        "Here's my idea: ",
        "Be it enacted that ",
        "I suggest that ",
    ],
)
def test_words_that_introduce_a_rule_are_no_part_of_it(opening) -> None:
    assert [change.body for change in changes(opening + HUM)] == [(HUM,)]


def test_an_opening_stays_if_the_rule_needs_it() -> None:
    (change,) = changes("I propose a new Action, [Hum], which takes 2 minutes.")
    assert change.body == ("There is a new Action, [Hum], which takes 2 minutes.",)


@pytest.mark.parametrize(
    "proposal",
    [
        "I propose a new cost for Tea: 2 Coins.",
        "I propose a new Quorum: 60%.",
        "I propose a new Action: Hum.",
        "I propose we ban humming.\n\nMembers who hum are a nuisance.",
        "Repeal Rule 1.1.\n\nI also propose a tax on buns.",
    ],
)
def test_what_is_proposed_is_never_passed_over_as_talk(proposal) -> None:
    assert read(proposal).unread


def test_an_item_inside_an_item_can_be_named() -> None:
    book = rulebook("Rule 1 - Tea\n\n1. Brew:\n   * the tea\n   * the tea again\n2. Pour the tea.")
    said = 'In the second sub-bullet under item 1 of Rule 1, replace "tea" with "coffee".'
    applied = apply(changes(said, book), book, Circumstances())
    assert texts(applied.rulebook)["1"].count("coffee") == 1
    assert "the coffee again" in texts(applied.rulebook)["1"]


def test_each_change_in_a_list_says_afresh_which_part_it_is_in() -> None:
    book = rulebook("Rule 1 - Tea\n\nBrew the tea:\n1. Warm the pot.\n2. Add the tea.")
    said = (
        'Amend Rule 1 as follows:\n\n  In item 2, replace "tea" with "leaves".\n\n'
        '  In item 1 of the only list, replace "pot" with "urn".'
    )
    assert texts(enacted(said, book))["1"].endswith("1. Warm the urn.\n2. Add the leaves.")


def test_setting_one_of_a_rules_choices_is_an_act_and_setting_anything_else_is_not() -> None:
    book = rulebook("Rule 1 - Weather\n\nThe Weather is Sunny or Rainy. The Venue is the Hall.")
    assert attempt("Set the Weather to Rainy.", book).acts
    assert not any(change.op == "act" for change in read("Set the Venue to Park.", book).changes)


@pytest.mark.parametrize(
    ("proposal", "op"),
    [
        ("If every Member votes FOR a Proposal, each Player gains 1 Coin.", "enact"),
        ("Each week, every Member has eir Stock raised to the Quorum.", "enact"),
        ("Rule 1.1 does not protect a Member who is late.", "enact"),
        ('Rule 1.1 gains the sentence "Sugar is not."', "insert"),
        ('Add "Scone" to the Prices table, with a Cost of 8 and the Stock 3.', "table"),
    ],
)
def test_statements_that_name_a_rule_or_a_condition(proposal, op) -> None:
    assert [change.op for change in changes(proposal)] == [op]
    assert not attempt(proposal).problems
