"""New text lands where its author put it, with every full stop and bullet in its place."""

import pytest

from tests.rulebook.canteen import attempt, enacted, read, rulebook, texts

SHED = (
    "The shed is locked. Ada has the key.\n\nThese tools are lent:\n\n1. a spade;\n\n2. a rake;\n\n"
    "3. a hoe.\n\nWipe them after use."
)
YARD = "Pots are:\n\n(1) red;\n(2) blue.\n\nSeeds are:\n\n(1) peas;\n(2) beans."
BOOK = rulebook(f"Rule 1 - Shed\n\n{SHED}\n\nRule 2 - Yard\n\n{YARD}")


@pytest.mark.parametrize(
    ("instruction", "old", "new"),
    [
        ("adding as a new paragraph:\n  Go home.", "use.", "use.\n\nGo home."),
        ('adding this sentence as a new paragraph: "Go home."', "use.", "use.\n\nGo home."),
        ("adding a final paragraph:\n  Go home.", "use.", "use.\n\nGo home."),
        ("appending to it a paragraph with the text:\n  Go home.", "use.", "use.\n\nGo home."),
        ("inserting this as the new first paragraph:\n  Knock.", "The shed", "Knock.\n\nThe shed"),
        ('inserting ", at night," following "shed is"', "shed is", "shed is, at night,"),
        ('inserting the sentence "Ask." after "locked"', "locked.", "locked. Ask."),
        ('inserting "at night." after "locked"', "locked.", "locked at night."),
        ('inserting a paragraph break after "locked."', "locked. ", "locked.\n\n"),
        ("adding these paragraphs to the list of tools:\n  4. a saw.", "hoe.", "hoe.\n\n4. a saw."),
        (
            'inserting between the line starting "2. a" and the line starting "3. a":\n  9. a saw;',
            "rake;",
            "rake;\n\n9. a saw;",
        ),
        (
            'adding an item before the item that says "a hoe.":\n  9. a saw;',
            "3.",
            "9. a saw;\n\n3.",
        ),
        ("inserting this paragraph after the first:\n  Knock.", "key.", "key.\n\nKnock."),
        ('deleting "a rake;"', "2. a rake;\n\n", ""),
        ('deleting "a rake"', " a rake", ""),
        ("deleting item #2 and renumbering the items accordingly", "a rake;\n\n3. ", ""),
        ('replacing the second element of the list with "a saw;"', "rake", "saw"),
        ('replacing the second paragraph with "Borrow:"', "These tools are lent", "Borrow"),
        ('replacing "lent" in the second paragraph with "sold"', "lent", "sold"),
    ],
)
def test_a_change_in_or_around_a_list(instruction: str, old: str, new: str) -> None:
    assert texts(enacted(f"Amend Rule 1 by {instruction}", BOOK))["1"] == SHED.replace(old, new)


@pytest.mark.parametrize("place", ["the second numbered list", "the list of seeds"])
def test_one_of_several_lists(place: str) -> None:
    after = enacted(f"In Rule 2, add this after item (2) of {place}:\n  (3) cress.", BOOK)
    assert texts(after)["2"] == YARD + "\n(3) cress."


def test_the_last_paragraph_with_its_list() -> None:
    book = rulebook("Rule 1 - A\n\nDig.\n\nThen:\n\n- sow\n- water")
    after = enacted("Delete the last paragraph and its list items from Rule 1.", book)
    assert texts(after) == {"1": "Dig."}


def test_a_bullet_stays_while_its_item_has_words() -> None:
    book = rulebook("Rule 1 - A\n\n- Dig.\n  Sow.\n- Water.")
    assert texts(enacted('Delete "Dig." from Rule 1.', book))["1"].startswith("-")


@pytest.mark.parametrize(
    ("proposal", "says"),
    [
        ('In Rule 1, insert "It is green." after "shed".', "inside a sentence"),
        ('In Rule 1, insert "Mondays." after "locked".', "before the full stop or after"),
        ('In Rule 1, append "and oil them" to the last sentence.', "after the full stop"),
        ('In Rule 1, insert a paragraph break before "locked".', "between two sentences"),
        ('In Rule 1, replace the second paragraph with "Nothing is lent."', "could differ"),
        ('In Rule 1, replace the second paragraph with "We lend:\n- a saw, for:"', "could differ"),
        ('In Rule 1, add "4. Bob." to the list of members.', "list of members"),
        ("In Rule 2, renumber the list accordingly.", "exactly one list"),
    ],
)
def test_what_could_go_two_ways_is_a_problem(proposal: str, says: str) -> None:
    assert says in " ".join(attempt(proposal, BOOK).problems)


def test_a_sentence_can_be_added_to_a_rule_that_has_only_mechanics() -> None:
    book = rulebook("Rule 1 - A\n\n```python\nX = 1\n```")
    assert texts(enacted('Append the sentence "Dig." to Rule 1.', book)) == {"1": "Dig."}


def test_between_means_between_neighbours() -> None:
    reading = read('In Rule 1, insert "9. a saw;" between the first and third items.', BOOK)
    assert "not next to each other" in reading.unread[0].advice
