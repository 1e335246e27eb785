"""Changes are bound, numbered, applied and compared as the club expects."""

from dataclasses import replace

import pytest

from referee.rulebook import (
    Circumstances,
    Rulebook,
    Table,
    adopt,
    apply,
    bind,
    clashes,
    diff,
    set_setting,
    settings,
)
from tests.rulebook.canteen import (
    CANTEEN,
    CIRCUMSTANCES,
    SAY,
    attempt,
    changes,
    enacted,
    rulebook,
    texts,
)

REWORD = 'In Rule 1.2, replace "sold" with "offered".'
CHEAPER = "Set the cost of every snack whose cost is over 5 to 5."
COLUMNS = "| Snack | Rule | Cost | Stock |\n|---|---|---|---|\n"


def test_binding_keeps_an_earlier_renumbering_from_redirecting_a_change() -> None:
    bound = bind(changes("Repeal Rule 1.1."), CANTEEN)
    swapped = enacted("Renumber Rule 1.1 to 1.3 and renumber Rule 1.3 to 1.1.")
    after = apply(bound, swapped, CIRCUMSTANCES).rulebook
    assert [rule.title for rule in after.rules] == ["Manners", "Prices", "Officers"]


def test_a_bound_change_does_not_fall_on_a_new_rule_with_the_old_number() -> None:
    bound = bind(changes("Repeal Rule 1.1."), CANTEEN)
    reused = enacted("Repeal Rule 1.1.\n\nRule 1.1 - Coffee\n\nCoffee is free.")
    assert "has been repealed" in apply(bound, reused, CIRCUMSTANCES).problems[0]


def test_a_number_that_names_no_rule_yet_stays_a_number() -> None:
    bound = bind(changes("Repeal Rule 301."), CANTEEN)
    assert texts(apply(bound, enacted("Always wash up."), CIRCUMSTANCES).rulebook) == texts(CANTEEN)


def test_only_references_follow_a_renumbering() -> None:
    book = rulebook(
        "Rule 5 - A\n\nOne.\n\nRule 1.2.3 - B\n\nTwo.\n\nRule 50 - C\n\n"
        "Pay 5 under Rule 5, R5, Rules 50 and 5, or 1.2.3, but not Rule 5.1 or 1.2.30."
    )
    after = enacted("Renumber Rule 5 to 6.\nMove Rule 1.2.3 into Section 1.4.", book)
    assert texts(after)["50"] == (
        "Pay 5 under Rule 6, R6, Rules 50 and 6, or 1.4.1, but not Rule 5.1 or 1.2.30."
    )


def test_an_x_is_shared_by_a_section_and_fresh_for_each_rule() -> None:
    after = enacted(
        "Rule 2.x.1 - A\n\nSee Rule 2.x.4.1.\n\nSECTION 2.x - Garden\n\nRule 2.x.4.1 - B\n\nB.\n\n"
        "Rule 1.x - C\n\nC.\n\nRule 1.x - D\n\nD."
    )
    assert list(texts(after))[4:] == ["1.5", "1.6", "2.1.1", "2.1.4.1"]
    assert texts(after)["2.1.1"] == "See Rule 2.1.4.1."
    assert [section.number for section in after.sections] == ["1", "2.1"]


def test_a_row_cites_the_new_rule_that_mentions_it() -> None:
    after = enacted(
        "Rule 1.x - Toast\n\nToast is hot.\n\nRule 1.x - Jam\n\nJam is red.\n\n"
        f"{COLUMNS}| Jam | 1.x | 1 | 1 |\n| Toast | x.x | 1 | 1 |"
    )
    assert [row[:2] for row in after.rules[1].tables[0].rows[3:]] == [
        ("Jam", "1.6"),
        ("Toast", "1.5"),
    ]


def test_rows_in_another_section_stay_there_under_the_same_name() -> None:
    after = enacted(f"Rule 2.1 - Picnics\n\n{COLUMNS}| Pie | | 9 | 1 |")
    assert after.rules[1] == CANTEEN.rules[1]
    assert after.rules[-1].tables[0].name == "Prices"

    more = enacted(f"Add this row to the Prices table: | Jam | | 1 | 1 |\n\n{CHEAPER}", after)
    assert [row[2] for row in more.rules[1].tables[0].rows] == ["2", "5", "5", "1"]
    assert more.rules[-1].tables[0].rows == (("Pie", "", "5", "1"),)


def test_a_new_rule_keeps_its_own_settings() -> None:
    after = enacted("Rule 1.x - Cups\n\nWash up.\n\n| Setting | Value |\n|-|-|\n| Soap | 2 |")
    assert after.rules[-1].tables == (Table("", ("Setting", "Value"), (("Soap", "2"),)),)


def test_a_row_name_that_fits_two_rows_is_a_problem() -> None:
    book = enacted("Add this row to the Prices table: | Cream Tea | | 9 | 1 |")
    assert "could be" in attempt("Set the cost of Cream to 1.", book).problems[0]


def test_a_table_in_a_rewording_stands_for_the_one_like_it() -> None:
    rule = enacted("Amend Rule 1.2 to read:\n\nPay.\n\n| Snack | Fee |\n|-|-|\n| Pie | 1 |").rules[
        1
    ]
    assert rule.body == ("Pay.", Table("Prices", ("Snack", "Fee"), (("Pie", "1"),)))
    assert rule.mechanics == CANTEEN.rules[1].mechanics


def test_new_mechanics_take_the_indentation_of_those_they_replace() -> None:
    after = enacted(
        "In the mechanics of Rule 1.2, replace:\n```python\nreturn table\n```\nwith:\n"
        "```python\nif not snack:\n    return 0\nreturn table\n```"
    )
    assert after.rules[1].mechanics.splitlines()[1:] == [
        "    if not snack:",
        "        return 0",
        '    return table("Prices")[snack].cost',
    ]


@pytest.mark.parametrize(
    "form",
    [
        "Amend Rule 1.2 to read:\n\nPay up. @",
        "Amend Rule 1.2 to read:\n\nPay up.\n@",
        "Amend Rule 1.2 to read:\n\n    Pay up.\n\n    @",
        "@\n\nAmend Rule 1.2 to read:\n\nPay up.",
        'Amend Rule 1.2 to read "Pay up." @',
    ],
)
@pytest.mark.parametrize(
    ("sentence", "keep", "rule"),
    [
        ("Keep the mechanics.", True, None),
        ("Drop its mechanics", False, None),
        ("Keep the mechanics of Rule 1.2 (Prices).", True, "1.2"),
    ],
)
def test_mechanics_are_settled_anywhere(form, sentence, keep, rule) -> None:
    reworded, settled = changes(form.replace("@", sentence))
    assert reworded.body == ("Pay up.",)
    assert (settled.kind, settled.keep, settled.rule) == ("settle mechanics", keep, rule)


@pytest.mark.parametrize(
    "proposal",
    [
        'Append to Rule 1.2: "Be kind. Keep the mechanics."',
        "Append to Rule 1.2:\n\nThe garage must\nkeep the mechanics.",
        REWORD + " {Hm. Drop the mechanics.}",
    ],
)
def test_wording_and_comments_settle_no_mechanics(proposal: str) -> None:
    assert len(changes(proposal)) == 1


def test_a_rule_that_is_named_drops_its_mechanics_and_a_rewording_marks_nothing() -> None:
    assert not enacted("Drop the mechanics of Rule 1.2.").rules[1].mechanics
    assert not enacted(REWORD).rules[1].drifted


def test_only_new_mechanics_end_drift_and_suspension() -> None:
    book = replace(CANTEEN, rules=(replace(CANTEEN.rules[1], drifted=True, suspended=True),))
    assert enacted("Set the cost of Tea to 3.", book).rules[0].drifted
    (rule,) = enacted("In the mechanics of Rule 1.2, replace `.cost` with `.stock`.", book).rules
    assert (rule.drifted, rule.suspended) == (False, False)


def test_a_shipped_rulebook_brings_what_it_builds_on_once() -> None:
    circumstances = Circumstances(
        say=SAY,
        shipped={
            "dice": "Rule 8.1 - Dice\n\nSix sides.",
            "ludo": "Adopt the dice rulebook.\n\nRule 9.1 - Ludo\n\nRoll.",
            "hazard": "Adopt the dice rulebook.\n\nRule 10.1 - Hazard\n\nBet.",
        },
    )
    book = adopt(
        "hazard", adopt("ludo", Rulebook(), circumstances).rulebook, circumstances
    ).rulebook
    assert list(texts(book)) == ["8.1", "9.1", "10.1"]
    assert "already been adopted" in adopt("dice", book, circumstances).problems[0]


def test_the_kit_changes_only_by_proposal() -> None:
    assert enacted("Always wash up.").kit == ""
    assert enacted("Adopt the current kit.").kit == CIRCUMSTANCES.kit


def test_settings_are_section_zeros_unless_a_rule_is_named() -> None:
    table = "| Setting | Value |\n|-|-|\n| Week ends | @ |"
    book = rulebook(
        f"Rule 0.1 - Week\n\n{table.replace('@', 'Monday')}\n\n"
        f"Rule 1.1 - Game\n\n{table.replace('@', 'never')}"
    )
    assert settings(set_setting(book, "week_ENDS", "Friday").rulebook) == {"Week ends": "Friday"}
    assert 'Did you mean "Week ends"?' in set_setting(book, "weak-ends", "x", SAY).problems[0]
    assert "Rules 0.1 and 1.1" in attempt("Change Week ends to Friday 18:00", book).problems[0]
    after = enacted("In Rule 0.1, change Week ends to Friday 18:00.", book)
    assert settings(after) == {"Week ends": "Friday 18:00"}


@pytest.mark.parametrize(
    ("earlier", "later", "clash"),
    [
        ('In Rule 1.1, replace "free" with "dear".', 'In Rule 1.1, remove "is free".', True),
        ("Repeal Rule 1.2.", "Set the cost of Tea to 3.", True),
        ("Set the cost of Tea to 4.", "Set the cost of Tea to 3.", True),
        ("Set the cost of Tea to 4.", "Repeal Rule 1.2.", True),
        (REWORD, "Amend Rule 1.2 to read:\n\nPay up.", True),
        ("Rule 301 - A\n\nOne.", "Rule 301 - B\n\nTwo.", True),
        ("Adopt the darts rulebook.", "Adopt the darts rulebook.", True),
        ("Set the cost of Tea to 4.", "Set the cost of Bun to 3.", False),
        ("Set the cost of Tea to 4.", "Amend Rule 1.2 to read:\n\nPay up.", False),
        ('In Rule 1.1, replace "free" with "dear".', 'In Rule 1.1, remove "empty".', False),
        ("Renumber Rule 1.1 to 1.9.", 'In Rule 1.1, remove "empty".', False),
        ("Always wash up.", "Always dry up.", False),
        ("Repeal Rule 1.1.", "Unless Proposal 1 passes, repeal Rule 1.1.", False),
        ("Repeal Rule 1.1.", "Repeal Rule 999.", False),
    ],
)
def test_clashes(earlier: str, later: str, clash: bool) -> None:
    found = clashes({2: changes(later), 1: changes(earlier)}, CANTEEN, CIRCUMSTANCES)
    assert found == (((1, 2),) if clash else ())


def test_a_diff_of_one_cell_in_a_long_table_is_its_header_and_its_row() -> None:
    rows = "\n".join(f"| Peg {n} | {n} |" for n in range(300))
    book = rulebook(f"Rule 1 - Pegs\n\nHang it up.\n\nTable: Pegs\n| Peg | Load |\n|-|-|\n{rows}")
    (changed,) = diff(book, enacted("Set the Load of Peg 150 to 1000000 tons.", book))
    assert changed.lines == (
        "  Rule 1 - Pegs",
        "  ...",
        "  Table: Pegs",
        "  | Peg | Load |",
        "- | Peg 150 | 150 |",
        "+ | Peg 150 | 1000000 tons |",
    )


def test_a_diff_wraps_wording_to_fit_in_mail() -> None:
    (new,) = diff(CANTEEN, enacted("Everybody must wash up. " * 20))
    assert new.before is None
    assert all(line.startswith("+ ") and len(line) <= 78 for line in new.lines)


@pytest.mark.parametrize(
    ("proposal", "cited"),
    [
        ("Renumber Rule 7 to 30.", "Rules 5 to 7 and 30"),
        ("Renumber Rule 5 to 15. Renumber Rule 7 to 17.", "Rules 15 to 17 and 17"),
    ],
)
def test_a_range_follows_only_if_both_its_ends_move(proposal, cited) -> None:
    book = rulebook("Rule 5 - A\n\nSee Rules 5 to 7 and 7.\n\nRule 7 - B\n\nSit.")
    assert enacted(proposal, book).rules[0].text == f"See {cited}."
