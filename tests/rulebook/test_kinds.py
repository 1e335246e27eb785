"""An order to do something once is never a rule, and a rule is never an act. Model-labelled."""

from pathlib import Path

import pytest

from referee.rulebook import Draft
from referee.rulebook.reader.proposal import read_proposal
from referee.rulebook.reader.terms import InPlay
from tests.rulebook.canteen import SAY, changes, rulebook

BOOK = rulebook(
    "Rule 1 - Money\n\nEach Player has a number of Coins. Each Player has a number of Black Marks. "
    "The Treasurer is an office. The Club has a Pot of Coins. A Hat costs 4 Coins.\n\n"
    "| Setting | Value |\n|-|-|\n| Quorum | 50% |"
)
GROUPS = Path(__file__).with_name("kinds.txt").read_text().split("# ")[1:]
CASES = [(it.split()[0], line) for it in GROUPS for line in it.strip().splitlines()[1:]]


@pytest.mark.parametrize(("kind", "text"), CASES)
def test_a_sentence_is_taken_for_what_it_is(kind, text) -> None:
    draft = Draft(None, "Example", (), text)
    reading = read_proposal(draft, BOOK, "{}", SAY, InPlay(["Alice", "Bob", "Carol", "Sam"]))
    assert (["unread"] if reading.unread else [it.op for it in reading.changes]) == [kind]


def test_a_value_that_the_proposal_itself_brings_in_can_be_set_by_an_act() -> None:
    proposal = 'Enact a new rule: "The Tide Limit is a switch."\n\nSet the Tide Limit to 5.'
    assert [change.op for change in changes(proposal)] == ["enact", "act"]


def test_an_initial_is_no_bullet() -> None:
    assert [act.text for act in changes("J. Smith gains 5 Coins.")] == ["J. Smith gains 5 Coins."]


def test_a_recital_is_talk() -> None:
    proposal = "WHEREAS the tea is weak;\n\nRepeal Rule 1.1."
    assert [change.op for change in changes(proposal)] == ["repeal"]


@pytest.mark.parametrize(
    "talk",
    [
        "I think we should admire thrift.\n\n",
        "I think we should admire thrift. ",
        "We've all seen the mess. It is a shame.\n\n",
        "Nobody washes up. This ought to help.\n\n",
        "As discussed, here is the cup rule.\n\n",
        "Why not be tidy?\n\n",
    ],
)
def test_talk_that_leads_up_to_a_rule_is_no_part_of_it(talk) -> None:
    (rule,) = changes(f"{talk}Each player must wash a cup.")
    assert rule.body == ("Each player must wash a cup.",)


@pytest.mark.parametrize(
    "text",
    [
        "Each player has a number of Medals. Give Ada 1 Medal.",
        "Give Ada 5 Coins. From now on, the Treasurer must publish accounts.",
    ],
)
def test_a_rule_and_an_act_in_one_paragraph(text) -> None:
    assert sorted(change.op for change in changes(text)) == ["act", "enact"]


def test_slashes_after_a_sentence_begin_a_comment() -> None:
    (rule,) = changes("Players may whistle. // just for fun")
    assert rule.body == ("Players may whistle.",)
