"""The reader sorts a proposal into instructions, new rules, comments and remarks."""

import pytest

from referee.rulebook import Table
from tests.rulebook.canteen import CANTEEN, changes, enacted, read, texts


@pytest.mark.parametrize(
    "prose",
    [
        "A member who breaks a cup must replace it.",
        "The oldest member is the Keeper of the Urn.",
        "Members who obey Rule 1.3 gain a point.",
        "We meet on Fridays.\n\nHello must be said on arrival.",
        "Removing a cup from the canteen is forbidden.",
        "A guest may:\n- sit\n- stand",
    ],
)
def test_prose_that_changes_no_other_rule_is_a_new_rule(prose: str) -> None:
    assert texts(enacted(prose)) == texts(CANTEEN) | {"301": prose}


@pytest.mark.parametrize(
    "form", ["Rule 301 - Sunset\n\n@", "Enact a new rule:\n\n  @", 'Create a rule reading "@"']
)
@pytest.mark.parametrize("wording", ["Repeal Rule 1.1.", "Winter ends it. Repeal Rule 1.1."])
def test_a_sentence_in_a_new_rule_is_wording(form: str, wording: str) -> None:
    assert texts(enacted(form.replace("@", wording))) == texts(CANTEEN) | {"301": wording}


def test_an_instruction_in_a_paragraph_of_its_own_ends_a_new_rule() -> None:
    read_as = changes("Rule 301 - Flasks\n\nBring a flask.\n\nRepeal Rule 1.1.")
    assert [(c.op, c.rule) for c in read_as] == [("enact", "301"), ("repeal", "1.1")]


def test_an_announcement_and_delimiters_may_surround_new_rules() -> None:
    after = enacted(
        "Enact the following rules:\n\n&&&\nRule 1.x - Cups\n\nWash up.\n\n"
        "Rule 1.x - Mugs\n\nDry up.\n&&&"
    )
    assert texts(after) == texts(CANTEEN) | {"1.5": "Wash up.", "1.6": "Dry up."}


def test_comments_go_but_brackets_in_quotations_tables_and_fences_stay() -> None:
    after = enacted(
        'Rule 301 - Sets\n\n{Why?\n\nBecause {really}.}\n\nWrite "{a}" {like so} for a set.\n\n'
        "| Set | Size |\n|---|---|\n| {b} | 1 |\n\n```python\nEMPTY = {}\n```"
    )
    rule = after.rules[-1]
    assert rule.body == ('Write "{a}" for a set.', Table("", ("Set", "Size"), (("{b}", "1"),)))
    assert rule.mechanics == "EMPTY = {}"


def test_a_word_in_the_middle_of_a_headed_rule_is_a_subheading() -> None:
    wording = "Cups are washed.\n\nPenalties\n\nA dirty cup costs a point."
    assert texts(enacted(f"Rule 301 - Cups\n\n{wording}"))["301"] == wording


def test_an_example_is_set_aside() -> None:
    reading = read("Tea is free.\n\n```example\nAda: Repeal Rule 1.1.\n```")
    assert reading.example == "Ada: Repeal Rule 1.1."
    assert [change.op for change in reading.changes] == ["enact"]


def test_remarks_are_reported() -> None:
    assert read("I never drink it.\n\nRepeal Rule 1.1.").remarks == ("I never drink it.",)


@pytest.mark.parametrize(
    "proposal",
    [
        "Repeal Rules 1.1 and 1.3.",
        "Repeal Rule 1.1 (Tea), Rule 1.3 (Manners).",
        "Repeal Rule 1.1; repeal Rule 1.3",
        "- Repeal Rule 1.1\n- Repeal the Manners rule",
        "Repeal the following rules:\n  Rule 1.1 (Tea)\n  Rule 1.3",
        "Rule 1.1 is hereby repealed. Rule 1.3 is deleted.",
        "If Proposal 7 passes:\n- Repeal Rule 1.1.\n- Repeal Rule 1.3.",
        "Repeal Rule 1.1 if Proposal 7 is adopted.\n\nRepeal Rule 1.3 unless Proposal 8 passes.",
        "If Proposal 8 passes, repeal Rule 1.2 and repeal Rule 1.4.\n\nRepeal Rules 1.1 and 1.3.",
    ],
)
def test_several_rules_and_conditions(proposal: str) -> None:
    assert list(texts(enacted(proposal))) == ["1.2", "1.4"]


def test_a_place_at_the_start_of_a_sentence_belongs_to_that_sentence() -> None:
    read_as = changes('In Rule 1.1, remove "Milk is free."\nIn Rule 1.3, remove "a day"')
    assert [change.rule for change in read_as] == ["1.1", "1.3"]


def test_a_title_has_no_runs_of_spaces() -> None:
    assert enacted("Rule 301 - Tea  Cups\n\nWash up.").rules[-1].title == "Tea Cups"


@pytest.mark.parametrize("line", ["Sectİon 3 - Cups", "Rule 1.٣ - Cups"])
def test_letters_and_digits_of_other_scripts_do_not_number_a_rule(line: str) -> None:
    assert not any(change.rule for change in read(f"{line}\n\nWash up.").changes)
