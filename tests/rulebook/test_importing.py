"""A club's files keep their attributes, histories and chapters, however they are laid out."""

import pytest

from referee.rulebook import Circumstances, Rulebook, found, write
from tests.rulebook.canteen import SAY, attempt, enacted, rulebook

LINE, BAR = "-" * 72, "=" * 72
FULL = f"""The Rules

{BAR}
Drinks
   Rules about what is drunk.
{LINE}
Rule 101/2 (Power=3.0)
Tea

      Tea is free.

[CFJ 7: Free means
free.]

History:

Enacted by Ada
Amended(1) by Bob,
   in May

Annotations:
Case 1: Milk too.

{LINE}
Rule 102/0 (Power=1.5)
Coffee

      Coffee is dear.

{LINE}
{BAR}
Food & Cake
{LINE}
Rule 103/0 (Mutable, MI=1)
Buns

      Buns cost 2.
"""


def imported(text, name=""):
    applied = found(text, Rulebook(), Circumstances(say=SAY), name)
    assert not applied.problems
    return applied.rulebook.rules


def test_a_rule_keeps_all_that_is_said_of_it() -> None:
    tea, coffee, buns = imported(FULL)
    assert dict(tea.attributes) == {"category": "Drinks", "power": "3", "revision": "2"}
    assert tea.history == ("Enacted by Ada", "Amended(1) by Bob, in May")
    assert tea.annotations == ("[CFJ 7: Free means free.]", "Case 1: Milk too.")
    assert (tea.text, coffee.attribute("category"), coffee.history) == (
        "Tea is free.",
        "Drinks",
        (),
    )
    assert buns.particulars == "(Category: Food & Cake; Mutability: mutable; Revision: 0)"


def test_attributes_survive_being_written_out() -> None:
    book = rulebook(FULL)
    again = rulebook(write(book))
    assert [(r.attributes, r.body) for r in again.rules] == [
        (r.attributes, r.body) for r in book.rules
    ]


def test_a_heading_may_say_which_rules_are_immutable_and_a_title_says_nothing() -> None:
    one, two = imported("Immutable Rules\n\n101. Obey.\n\nII. Mutable Rules\n\n201. Take turns.")
    assert (one.attribute("mutability"), two.attribute("mutability")) == ("immutable", "mutable")
    assert imported("# Our Rules\n\n## Rule 1 - Tea\n\nFree.")[0].attributes == ()


@pytest.mark.parametrize(
    ("proposal", "attribute", "value"),
    [
        ("Change the power of Rule 101 from 3 to 2.0.", "power", "2"),
        ("For Rule 101, set its power to two.", "power", "2"),
        ("Transmute Rule 101.", "mutability", "immutable"),
        ("Transmute Rule 101. Transmute Rule 101.", "mutability", "mutable"),
        ("Make Rule 101 immutable.", "mutability", "immutable"),
        ('Set the category of Rule 101 to "Hot Drinks".', "category", "Hot Drinks"),
        ('Move Rule 101 to the category "Hot Drinks".', "category", "Hot Drinks"),
        ('In Rule 101, replace "Tea" with "Gin" and "free" with "dear".', "revision", "3"),
        ("Repeal Rule 101.\n\nEnact a new Power=1.7 rule numbered 101:\n\n  No.", "power", "1.7"),
    ],
)
def test_a_proposal_changes_an_attribute(proposal, attribute, value) -> None:
    assert enacted(proposal, rulebook(FULL)).rule("101").attribute(attribute) == value


def test_a_power_that_is_misremembered_is_a_problem() -> None:
    (problem,) = attempt("Raise the power of Rule 101 from 2 to 4.", rulebook(FULL)).problems
    assert problem == "The power of Rule 101 is 3, not 2."


@pytest.mark.parametrize(
    ("name", "text", "title"),
    [
        ("a.md", "---\nRULE: 101\nType: Immutable\n---\n\n@", ""),
        (
            "a.md",
            '---\r\nid: 101\r\ntags:\r\n  - core\r\ntitle: "Duty"\r\n---\r\n# Rule\r\n\r\n@',
            "Duty",
        ),
        ("a.md", "+++\nnumber = 101\n+++\n\n# Duty\n\n@\n\n## History\n\n- Enacted", "Duty"),
        ("rules/rule101.md", "@", ""),
        ("101-our-duty.txt", "@", "Our duty"),
        ("101.md", "---\npower: 2\n---\n# Rule 101 - Duty\n\n@", "Duty"),
    ],
)
def test_a_file_may_be_one_rule(name, text, title) -> None:
    wording = "Members must:\n\n1. Obey.\n\n2. Smile."
    (rule,) = imported(text.replace("@", wording), name)
    assert (rule.number, rule.title, rule.text) == ("101", title, wording)
    assert rule.attribute("mutability") == ("immutable" if "Immutable" in text else "")
    assert rule.attribute("power") == ("2" if "power" in text else "")
    assert rule.history == (("Enacted",) if "History" in text else ())


@pytest.mark.parametrize(
    ("name", "text"),
    [("README.md", "# Our club\n\nWelcome."), ("5.md", "---\nstatus: Repealed\n---\nGone.")],
)
def test_a_file_that_is_no_rule_is_left_out_with_a_note(name, text) -> None:
    applied = found(text, Rulebook(), Circumstances(say=SAY), name)
    assert (applied.rulebook.rules, len(applied.notes)) == ((), 1)


@pytest.mark.parametrize(
    ("top", "chapter", "rule"),
    [
        ("", "= {} =", "== {} =="),
        ("# Our Nomic\n\n", "## {}", "### {}"),
        ("", "{}\n=====", "{}\n-----"),
    ],
)
def test_headings_need_no_numbers(top, chapter, rule) -> None:
    parts = [
        chapter.format("Core"),
        rule.format("Voting"),
        "Votes are:\n\n1. For\n2. Against",
        rule.format("Idling"),
        "Anyone may idle.",
        chapter.format("Extras"),
        rule.format("Hats"),
        "Wear one.",
    ]
    rules = imported(top + "\n\n".join(parts))
    assert [(r.number, r.title, r.attribute("category")) for r in rules] == [
        ("301", "Voting", "Core"),
        ("302", "Idling", "Core"),
        ("303", "Hats", "Extras"),
    ]
    assert rules[0].text == "Votes are:\n\n1. For\n2. Against"


def test_one_list_under_headings_numbers_the_rules() -> None:
    rules = imported("# Core\n\n1. Obey.\n\n2. Vote.\n\n# Extras\n\n3. Wear a hat.")
    assert [(r.number, r.attribute("category")) for r in rules] == [
        ("1", "Core"),
        ("2", "Core"),
        ("3", "Extras"),
    ]


def test_dividers_around_a_rule_are_not_front_matter() -> None:
    rules = imported("---\nRule 1: Tea\n\nFree.\n\n---\nRule 2: Buns\n\nDear.")
    assert [rule.title for rule in rules] == ["Tea", "Buns"]


def summary(text, name=""):
    rules = found(text, Rulebook(), Circumstances(say=SAY), name).rulebook.rules
    return [(it.number, it.title, dict(it.attributes), " ".join(it.text.split())) for it in rules]


def test_spaces_at_the_ends_of_lines_change_nothing():
    spaced = found(FULL.replace("\n", "  \n"), Rulebook(), Circumstances(say=SAY))
    assert spaced.rulebook == found(FULL, Rulebook(), Circumstances(say=SAY)).rulebook


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Rule 7 - Tea (Power=2)\n\nPour.", ""),
        ("Rule 7 - Tea\nPower: 2\n\nPour.", ""),
        ("# Tea\n\n**Power:** 2\n\nPour.", "rule7.md"),
        ('---\nnumber: 7 # was 6\ntitle: "Tea"\npower: 2\n---\nPour.', "tea.md"),
        ("id: 7\nname: Tea\npower: 2.0\ntext: |\n  Pour.\nhistory:\n- Enacted", "7"),
        ("## 6 (repealed)\n\nSip.\n\n## 7. Tea [Power 2]\n\nPour.\n\n## ~~8~~\n\nStir.", ""),
    ],
)
def test_an_attribute_is_no_part_of_the_title_or_the_wording(text, name):
    assert summary(text, name) == [("7", "Tea", {"power": "2"}, "Pour.")]


@pytest.mark.parametrize(
    "text",
    [
        "# Rules\n\n## Contents\n- Tea\n## Tea {#tea}\n\nPour.\n<!-- no -->\n\n## Buns\n\nEat.",
        "**Tea**\n\nPour.\n\n**Buns**\n\nEat.",
        "#Tea\nPour.\n\n#Buns\nEat.",
        "====== Rules ======\n===== Tea =====\nPour.\n===== Buns =====\nEat.",
        "__TOC__\n== Tea ==\n'''Pour.'''\n== Buns ==\n[[Eating|Eat]].\n[[Category:Rules]]",
    ],
)
def test_only_what_a_reader_would_see_under_each_heading_is_a_rule(text):
    assert summary(text) == [("301", "Tea", {}, "Pour."), ("302", "Buns", {}, "Eat.")]


def test_a_wiki_keeps_its_numbered_lists_and_its_tables():
    table = '{| class="wikitable"\n! Snack !! Cost\n|-\n| Bun\n| align="right" | 5\n|}'
    tea, buns = rulebook(f"== Tea ==\n# Boil\n# Pour\n== Buns ==\nAs priced.\n{table}").rules
    assert tea.text == "1. Boil\n2. Pour"
    assert [(it.columns, it.rows) for it in buns.tables] == [(("Snack", "Cost"), (("Bun", "5"),))]


def test_an_export_keeps_what_looks_like_markup():
    book = enacted('Enact a new rule: "Power: two\n\n== Cups ==\n\nSay <!-- hush --> and [[go]]."')
    assert summary(write(book))[-1][3] == "Power: two == Cups == Say <!-- hush --> and [[go]]."


def test_an_empty_file_is_no_rule():
    (problem,) = found("\n", Rulebook(), Circumstances(say=SAY), "rule7.md").problems
    assert "no wording" in problem
