"""A change to a rule's wording comes to the same, however it is put and laid out."""

import pytest

from tests.rulebook.canteen import enacted, read, rulebook, texts

DOORS = rulebook(
    "Rule 2152 - Who Goes There?\n\nKnock first.\n\nThe door is\nlocked at nine.\n\nWipe your feet."
)
OLD, NEW = "The door is locked at nine.", "The gate is shut at ten."


@pytest.mark.parametrize("comments", ["{}", "[]"])
@pytest.mark.parametrize(
    "proposal",
    [
        'Amend Rule 2152 by replacing "OLD" with "NEW".',
        "amend rule 2152/7 by replacing “OLD” with “NEW”",
        "Amend R2152 (Who Goes There?) by replacing 'OLD' with 'NEW'.",
        'Amend 2152, "Who Goes There?", by changing the text\n"OLD" to read\n"NEW"',
        'Amend Rule 2152, Doors and Gates, by replacing the sentence "OLD" with the text "NEW".',
        'Amend the rule entitled "Who Goes There?" by replacing {OLD} with {NEW}.',
        'In "Rule 2152 - Who Goes There?", replace:\n\nOLD\n\nwith\n\nNEW',
        'Replace "OLD" with "NEW" in Rule 2152.',
        'Replace "OLD"\nwith "NEW"\nin Rule 2152.',
        'Replace, in Rule 2152, "OLD" with "NEW".',
        'Rule 2152: replace "OLD" with "NEW"',
        'Rule 2152 is hereby amended by substituting "NEW" for "OLD".',
        'In Rule 2152, strike "OLD" and insert "NEW".',
        'I propose that we amend Rule 2152 to replace "OLD" with "NEW".',
        "Amend Rule 2152 by replacing:\n  OLD\nwith:\n  NEW",
        "Amend Rule 2152 by replacing\n\tOLD\nwith\n\tNEW",
        "Amend Rule 2152 by replacing:\n    OLD\n  with:\n    NEW",
        "Amend Rule 2152 by replacing:\n    OLD\n    with:\n    NEW",
        "  Amend Rule 2152 by replacing this text:\n\n    OLD\n\n  with this text:\n\n    NEW",
        "Amend Rule 2152 by replacing:\n      The door is\nlocked at nine.\nwith:\n      NEW",
        "Amend Rule 2152 by replacing\nthe following paragraph:\n{\nOLD\n}\nwith:\n{\nNEW\n}",
        "Amend Rule 2152 by replacing the text\n  {OLD}\n  with the new text\n  {NEW}",
        "Amend Rule 2152 by replacing {{{\n  OLD\n}}} with {{{\n  NEW\n}}}",
        "Amend Rule 2152 by replacing:\n---\nOLD\n---\nwith:\n---\nNEW\n---",
        "Amend Rule 2152 by replacing:\n\n> OLD\n\nwith:\n\n> NEW",
        "Amend Rule 2152 by replacing:\n```\nOLD\n```\nwith:\n```\nNEW\n```",
        'Amend Rule 2152 by replacing the paragraph beginning "The door" with:\n\n  NEW',
        'Amend Rule 2152 by replacing its second paragraph with "NEW"',
        'Amend Rule 2152 by, in the second paragraph, replacing "OLD" with "NEW".',
        'In Rule 2152, replace the text from "The door" to "nine." (inclusive) with "NEW"',
        'Amend Rule 2152 to:\n  - replace "door is locked" with "gate is shut"\n'
        '  - replace "nine" with "ten"',
        'Amend Rule 2152 as follows:\n\n1. Replace "door" with "gate".\n'
        '2. Replace "locked at nine" with "shut at ten".',
        'Amend Rule 2152 by replacing:\n* "door" with "gate"\n* "locked" with "shut"\n'
        '* "nine" with "ten"',
        'Amend Rule 2152 by, as a single amendment, replacing "door is locked" with\n'
        '"gate is shut", then deleting "nine", and by inserting "ten" after "shut at".',
        "Amend Rule 2152 by:\n* Replacing:\n  The door is locked\n  with:\n  The gate is shut\n"
        "* Replacing:\n  nine\n  with:\n  ten",
        "Amend Rule 2152 by replacing:\n\n  door is locked\n\nwith:\n\n  gate is shut\n\n"
        "[And while we are at it, an hour later.]\n\nand by replacing:\n\n  nine\n\nwith:\n\n  ten",
        '[Nine is too early for most of us.]\n\nIn Rule 2152, replace "OLD" with "NEW".',
        '// Nine is too early.\nIn Rule 2152, replace "OLD" with "NEW".\n\nThanks, Ada',
        "Amend Rule 2152 by replacing {OLD} with {NEW}\n\nThanks, Ada",
        "Amend Rule 2152 by replacing:\n{OLD}\nwith:\n{NEW}\n\n[Nine is early.]",
        "Amend Rule 2152 by replacing;\n\n  OLD\n\nwith:\n\n  NEW\n\n[moved an hour]",
        "Amend Rule 2152 by replacing ``OLD'' with `NEW'.",
        "Amend Rule 2152 by replacing:\n\nOLD\n\nwith:\n\nNEW\nCheers,\nAda",
        'Amend Rule 2152 by replacing, as a single amendment, "OLD" with "NEW".',
        'In "Who Goes There?", change "OLD" into "NEW" [nine is too early for most of us]',
        'Be it resolved that Rule 2152 be amended by replacing any instances of "OLD" with "NEW".',
        'In Rule 2152, replace "OLD" with "NEW".\n\n(Nine has been too early all year.)',
        'In Rule 2152, delete "OLD", and insert the following paragraph in its place:\n\n  NEW',
        "Replace the following paragraph in Rule 2152:\n  OLD\nwith:\n  NEW",
        'In Rule 2152, replace "door is locked" with "gate is shut".\n'
        'Amend it further by replacing "nine" with "ten".',
        'Amend Who Goes There? (Rule 2152) by replacing "OLD" with "NEW",',
        'Amend Rule 2152 by replacing this text in the part about "doors":\n  OLD\nwith:\n  NEW',
        "Amend Rule 2152 by making the following replacements, in order:\n\n1) Replace:\n\n"
        "    door is locked\n\n  with:\n\n    gate is shut\n\n2) Replace:\n\n    nine\n\n"
        "  with:\n\n    ten",
        "Amend Rule 2152 by 1) replacing:\n\n  door is locked\n\nwith:\n\n  gate is shut\n\n"
        "2) replacing the word:\n\n  nine\n\nwith:\n\n  ten",
        'Amend Rule 2152 as follows:\n\nReplace "door is locked" with "gate is shut".\n\n'
        'Delete "nine".\n\nInsert "ten" after "shut at".',
        'Amend Rule 2152 (Who Goes There?) (Power=3) by replacing "OLD" with "NEW".',
        'Amend Rule 2152/4 (power 3), titled "Doors", by replacing "OLD" with "NEW".',
        'Amend the Power-3 Rule 2152 [Who Goes There?] by replacing "OLD" with "NEW".',
        'In Rule 2152\'s text, change "OLD" so that it reads "NEW"',
        'Amend Rule 2152 by replacing in its text "OLD" -> "NEW"',
        "In Rule 2152, change the text of the second paragraph from:\n\n  OLD\n\nto\n  NEW",
        "In Rule 2152, replace the second paragraph, which reads:\n  OLD\nwith one reading:\n  NEW",
        "Amend the following text in Rule 2152:\n  OLD\nto read:\n  NEW",
        "Amend Rule 2152 by removing:\n  OLD\nand replacing with:\n  NEW",
        'Amend Rule 2152 by deleting "OLD" and adding "NEW" in its place.',
        'Amend Rule 2152 by replacing the sentance "OLD" with "NEW".',
        'Amend Rule 2152 by replacing <<OLD>> with """NEW""".',
        "Amend Rule 2152 by replacing\n\n[\nOLD\n]\n\nwith:\n\n[\nNEW\n]",
        'Amend Rule 2152 by replacing "The door ... nine." with "NEW"',
        'In Rule 2152, replace "OLD" with "NEW"\n\n[Later closing]',
        'In Rule 2152, make these replacements: 1) "door is locked" with "gate is shut" and\n'
        '2) "nine" with "ten."',
        'Amend the rule with the title "Who Goes There?" by replacing "OLD" with "NEW".',
        'Amend "Who Goes There?" by replacing the exact text "OLD" with with "NEW".',
        'Amend the rule "Who Goes There?" (R2152) by replacing the the substring "OLD" with "NEW".',
        'Amend the rule with ID 2152 in the following manner:\n- Replace "OLD" with "NEW".',
        'For Rule 2152, first replace "door is locked" with "gate is shut", then replace "nine"\n'
        'with "ten".',
        'Amend Rule 2152 by doing the following:\n- Replace "OLD" with "NEW".',
        'If Proposal 7 (Early Nights) has been adopted, amend Rule 2152 by changing "OLD"\n'
        'to state "NEW".',
        'If Proposal #7, "Early Nights", passes, in Rule 2152 replace "OLD" with "NEW".',
        'If there is a rule titled "Who Goes There?", amend it by replacing "OLD" with "NEW".',
        'If Rule 2152 still contains the text "OLD", then replace "OLD" with "NEW".',
        'In Rule 2152, replace "The Door is LOCKED at nine." with "NEW".',
        'In Rule 2152, replace the part that says "OLD" (in the second paragraph) with "NEW".',
        "In Rule 2152, replace\n  door is locked at nine\nwith\n  gate is shut at ten\n"
        "wherever it appears.",
        'I keep being locked out!\n\nIn Rule 2152, replace "OLD" with "NEW".',
    ],
)
def test_a_replacement_in_any_form(proposal: str, comments: str) -> None:
    after = enacted(proposal.replace("OLD", OLD).replace("NEW", NEW), DOORS, comments)
    (rule,) = after.rules
    assert [" ".join(part.split()) for part in rule.text.split("\n\n")] == [
        "Knock first.",
        NEW,
        "Wipe your feet.",
    ]


@pytest.mark.parametrize(
    "rest",
    [
        "{Shorter}\n\nTea is free to all who ask.\n\n{Much shorter.}",
        "{It is shorter.}\n\n  Tea is free to all who ask.",
        "{Tea is free to all who ask.}\n\n{It is shorter.}",
        "Tea is free to all who ask.\n\nWhat do you all think?",
    ],
)
def test_new_text_is_told_from_the_comments_around_it(rest: str) -> None:
    assert texts(enacted(f"Rewrite Rule 1.1 to:\n\n{rest}"))["1.1"] == "Tea is free to all who ask."


def test_old_text_in_braces_means_that_the_new_text_is_too() -> None:
    reading = read("In Rule 1.1, replace {free} with {dear}\n\nCows have gone up.")
    assert [unread.passage for unread in reading.unread] == ["Cows have gone up."]


STEPS = "To enter:\n\n1. knock on the self-\n   locking door;\n\n2. wait.\n\nBe  quiet."


@pytest.mark.parametrize(
    ("instruction", "old", "new"),
    [
        ('replace "self-locking door" with "gate"', "self-\n   locking door", "gate"),
        ('replace "wait" with "count to\nten"', "wait", "count to\n   ten"),
        ("replace {wait.} with:\n  ring;\n\n  3. wait.", "wait.", "ring;\n\n3. wait."),
        ('add "go\nin." to the list', "wait.", "wait.\n\n3. go\nin."),
        ('insert "Then" prior to "wait"', "wait.", "Then wait."),
        ('replace the final "." with "!"', "quiet.", "quiet!"),
        ("replace the list with:\n  - push", STEPS[11:-12], "- push"),
        ("remove the following text from Rule 1:\n  Be quiet.", "\n\nBe  quiet.", ""),
    ],
)
def test_the_layout_around_a_change_is_kept(instruction: str, old: str, new: str) -> None:
    after = enacted(f"In Rule 1, {instruction}", rulebook(f"Rule 1 - Steps\n\n{STEPS}"))
    assert texts(after) == {"1": STEPS.replace(old, new)}


HALL = (
    'Guests sign the "red" book; then they wait.\n\n(a) Hats go on a peg.\n\n'
    "(b) Coats go on a peg.\n\nUmbrellas drip. So do boots.\n\nLeave quietly."
)


@pytest.mark.parametrize(
    ("instruction", "old", "new"),
    [
        ('replace ""red" book" with ""blue" card"', '"red" book', '"blue" card'),
        (r'replace "the \"red\"" with "a \"blue\""', 'the "red"', 'a "blue"'),
        ('replace both instances of "peg" with "hook"', "peg", "hook"),
        ('replace the two instances of "peg" with "hook"', "peg", "hook"),
        ('replace "peg" (each time it appears) with "hook"', "peg", "hook"),
        ('replace "go" in "Hats go" with "hang"', "Hats go", "Hats hang"),
        ('replace "go" with "hang" in Rule 5(b)', "Coats go", "Coats hang"),
        ("replace section (b) with:\n  Coats stay on.", "Coats go on a peg", "Coats stay on"),
        ('replace the semicolon in "book; then" with a comma', ";", ","),
        ('replace "quietly" with the empty string', " quietly", ""),
        ('replace "Umbrel-\nlas" with "Sou-\nwesters"', "Umbrellas", "Sou-westers"),
        ('replace "... then they ..." with "... later they ..."', "then", "later"),
        ('replace "boots" with "dogs."', "boots", "dogs"),
        ('change the second paragraph after the list to read "Run."', "Leave quietly", "Run"),
        (
            'replace the item (excluding its bullet) beginning "Hats" with "Caps stay on."',
            "Hats go on a peg",
            "Caps stay on",
        ),
        (
            'delete the item (including the bullet point) that contains "Coats"',
            "(b) Coats go on a peg.\n\n",
            "",
        ),
    ],
)
def test_old_text_is_found_however_it_is_named(instruction: str, old: str, new: str) -> None:
    after = enacted(f"In Rule 5, {instruction}", rulebook(f"Rule 5 - Hall\n\n{HALL}"))
    assert texts(after) == {"5": HALL.replace(old, new)}


@pytest.mark.parametrize(
    "instruction",
    [
        "Set the text of Rule 2152 to",
        "Amend Rule 2152 to have the following text",
        "Amend Rule 2152 to read as follows, in full",
        "Amend Rule 2152 by replacing all of its text with",
        "Amend Rule 2152 by replacing the whole rule with",
    ],
)
def test_a_rewording_in_any_form(instruction: str) -> None:
    assert texts(enacted(f"{instruction}:\n  Ring.", DOORS)) == {"2152": "Ring."}


def test_two_neighbouring_parts() -> None:
    after = enacted('Replace the first and second paragraphs of Rule 2152 with "Ring."', DOORS)
    assert texts(after) == {"2152": "Ring.\n\nWipe your feet."}


@pytest.mark.parametrize(
    "proposal",
    [
        'Amend Rules 1 and 2 -- in that order -- by, in each, replacing "tea" with "gin".',
        'Amend the following rules by replacing "tea" with "gin":\n\nRule 1 (A)\nRule 2 (B)',
        'Amend the following rules, in order, by replacing "tea" with "gin":\n{\nR1\nR2\n}',
    ],
)
def test_one_replacement_in_several_rules(proposal: str) -> None:
    book = rulebook("Rule 1 - A\n\nBuy tea.\n\nRule 2 - B\n\nPour tea.")
    assert texts(enacted(proposal, book)) == {"1": "Buy gin.", "2": "Pour gin."}


def test_a_numbered_item_may_be_called_a_section() -> None:
    book = rulebook("Rule 5 - Steps\n\n1. Wait.\n2. Wait again.")
    after = enacted('Amend Rule 5 section 2 by replacing "Wait" with "Knock".', book)
    assert texts(after) == {"5": "1. Wait.\n2. Knock again."}


def test_quotations_nest() -> None:
    after = enacted('Amend the last paragraph of Rule 1.1 to:\n\n"Say "please" and\nwait."')
    assert texts(after)["1.1"].endswith('\n\nSay "please" and\nwait.')


@pytest.mark.parametrize(
    ("proposal", "result"),
    [
        ('insert "non-" before "empty"', "an non-empty kettle."),
        ('insert ", ever" after "kettle"', "an empty kettle, ever."),
        ('insert "s" after "kettle"', "an empty kettles."),
        ('remove "an empty kettle"', "may boil."),
        ('remove "empty "', "an kettle."),
        ('replace " is free" with ", alas, is dear"', "Milk, alas, is dear."),
        ('add this paragraph to the end of the rule: "Sugar."', "kettle.\n\nSugar."),
        ('insert "It is hot." after the first sentence', "tea. It is hot. Milk"),
        ("insert before the last paragraph:\n\n  Sugar.", "free.\n\nSugar.\n\nNobody"),
    ],
)
def test_no_stray_space_is_left_or_lost(proposal: str, result: str) -> None:
    assert result in texts(enacted(f"In Rule 1.1, {proposal}"))["1.1"]
