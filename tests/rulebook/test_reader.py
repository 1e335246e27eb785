"""The reader is exact or says that it is not, however a change is worded and laid out."""

import pytest

from referee.rulebook import Table
from tests.rulebook.canteen import CANTEEN, attempt, changes, enacted, read, rulebook, texts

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
    "proposal",
    [
        "Repeal Rule 1.1 on Monday.",
        "Repeal Rule 1.1 (if Bob agrees).",
        "Repeal Rule 1.1 (Second Paragraph).",
        "Repeal Rule 1.1,\nbut keep the part about milk.",
        "Repeal Rule 1.1\nunless the kettle is mended.",
        "Repeal Rules 1.1 to 1.3.",
        "Do not repeal Rule 1.1.",
        "**Repeal** the tea rule and everything like it",
        "Rule 1.1 should go.",
        "Rule 1.1 no longer applies.",
        "Let's get rid of the kettle rule.",
        "The second paragraph of Rule 1.1 is silly and should be dropped.",
        "Please could we change Rule 1.1 so that milk costs something?",
        "I would also like to remove the bit about milk from Rule 1.1.",
        'In Rule 1.1, replace "tea" with "coffee" where it makes sense.',
        'In Rule 1.1, replace "tea" with "coffee',
        'In Rule 1.1, replace "tea" with something stronger.',
        'Replace "tea" with "coffee".',
        'In every rule, replace "tea" with "coffee".',
        '"tea" -> "coffee"',
        'In Rule 1.1, replace "tea" with "milk" and "milk" with "tea".',
        'In Rule 1.1, replace the text {tea} {or is it} with "coffee".',
        "In Rule 1.1, replace:\n\nMilk is free.\n\nwith:\n\nMilk is dear.\n\nBob owes a pound.",
        "Amend Rule 1.1 to allow coffee.",
        "If a rule contains the text\n{{tea}}\nthen amend that rule by replacing it with\n{{gin}}",
        "Should a rule mention tea\nthen amend that rule by replacing it with gin.",
        'In Rule 1.1, replace "tea" with "gin," and "free" with "dear".',
        'In Rule 1.3, replace both instances of "a" with "one".',
        'Amend Rule 1.3 (b) by replacing each "bun" with "scone".',
        'Amend Rule 1.3 (2) by replacing each "bun" with "scone".',
        'In Rule 1.3, replace the second paragraph and its list with "Share."',
        "Rule 301 - Cups\n\nCups are washed.\n\nAda",
        "Rule 301 - Cups\n\nCups are washed.\n\nRationale\n\nDirty cups smell.",
        "Amend Rule 1.1 to: allow coffee",
        "Amend Rule 1.1 by appending\n  a sentence about sugar.",
        "Amend Rule 1.1 to read:\n\nThe Cook buys the tea.\n\n[...]",
        'Insert "loose" in Rule 1.1.',
        "If the kettle is broken:\n\n  Repeal Rule 1.1.",
        "If Proposal 7 passes or Bob agrees, repeal Rule 1.1.",
        "Set the Quorom to 60%.",
        "Set the Quorum to 60% for emergencies.",
        "Set the Quorum to whatever Bob likes.",
        "Raise the Quorum by 10%.",
        "Set the Quorum to 60% tomorrow.",
        "Quorum: 60%",
        "Bob replaces Ada as Treasurer.",
        "In the Prices table, remove Rule 1.1.",
        "Delete 1.1.",
        "I propose that tea be made free.",
        "The Quorum is now 60%.",
        "Double the cost of every snack.",
        "Set the cost of all sweet snacks to 3.",
        "Change the cost of Tea to 3 on Fridays.",
        "A Bun now costs 6.",
        "In Rule 1.1, insert after:\n\n  Milk is free.\n\na bold new line, to wit:\n\n  So is tea.",
        'Amned Rule 1.1 by replaceing "tea" with "coffee".',
        "Amend Rule 1.1 as follows:\n\nThe Treasurer buys the coffee. Milk is free.",
        "Amend Rule 1.1 as follows:\n\n  Sugar must be paid for.",
        "Amend Rule 1.1 to read:\n\n{Tea is free.}\n\nMoney is a nuisance.",
        "Amend Rule 1.1 to read:\n\nTea is free.\n\nThat should please the students.",
        "Amend Rule 1.1 to read:\n\nTea is free.\n\nAda",
        "Replace the last paragraph of Rule 1.1 with:\n\nKettles are full.\n\nOurs melted.",
        "Rule 301 - Cups\n\nCups are washed.\n\nIs that too much to ask?",
        "Cups are washed.\n\nVote for this, please!",
        "Here are new mechanics for the prices:\n\n```python\nX = 1\n```",
        "```python\nX = 1\n```",
        "| Cocoa | 1.1 | 3 | 10 |",
        "{A comment that never ends\n\nMilk is dear.",
        "{Only a comment.}",
        "",
    ],
)
def test_what_is_not_exact_is_unread_and_changes_nothing(proposal: str) -> None:
    reading = read(proposal)
    assert reading.unread
    assert reading.changes == ()


@pytest.mark.parametrize(
    "proposal",
    [
        "Repeal Rule 1.1. But only in summer.",
        "Repeal Rule 1.1.\n\n[Only during summer]",
        "Repeal Rule 1.1 [but not before the end of term]",
        "Repeal Rule 1.1.\n\nPeople may prefer coffee.",
        "Tea must go.\n\nRepeal Rule 1.1.",
        "Append to Rule 1.1:\n  Sugar is free.\nSpoons must be washed.",
        "Amend Rule 1.1 to read: {Tea is free}\n\nThe Treasurer has had enough of small change.",
        "Repeal Rule 1.1.\n\n(If the kettle has not been mended by then.)",
        "Repeal Rule 1.1.\n\n(And strike out the tea wherever else it is.)",
        "Repeal Rule 1.1.\n\nMembers must now bring their own.",
        "Repeal Rule 1.1.\n\nNobody may boil an empty kettle.",
        "Repeal Rule 1.1.\n\nThe Treasurer shall be renamed the Cook.",
        "Repeal Rule 1.1.\n\nAll references to tea shall go.",
        'Amend Rule 1.1 as follows:\n\nRemove "empty".\n\nThe Cook must buy the tea.',
        "Append to Rule 1.1:\n\nSugar is free.\n\n\nSpoons must be washed.",
        "Repeal Rule 1.1.\n\nI only want this if Bob agrees.",
        "If Proposal 7 passes, repeal Rule 1.1. Then repeal Rule 1.3.",
        'If Proposal 8 passes, in Rule 1.1 remove "empty".\n\nReplace "free" with "dear".',
        "Repeal Rule 1.1, and repeal Rule 1.3 if Proposal 7 passes.",
        'Amend Rule 1.1 to read:\n\nTea is free.\n\nIf it rains, replace "free" with "hot" above.',
        "Amend Rule 1.1 to read:\n\nTea is free.\n\nRename every teapot accordingly.",
        "Rule 1.x - Cups\n\nCups are washed.\n\nRepeal Rule 1.1 as soon as is decent.",
    ],
)
def test_doubt_beside_an_exact_change_is_not_dropped(proposal: str) -> None:
    assert read(proposal).unread


@pytest.mark.parametrize(
    "prose",
    [
        "A member who breaks a cup must replace it.",
        "The oldest member becomes the Keeper of the Urn.",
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


@pytest.mark.parametrize(
    "proposal",
    [
        "In the Bun row of the Prices table, set the Cost to 6.",
        "For every row in the Prices table whose Stock is 12, set the Cost to 6.",
        'In the Prices table, replace "5" with "6".',
        "In the Prices table, replace the Bun price with:\n\n| Bun | 1.3 | 6 | 12 |",
    ],
)
def test_a_cell_in_any_form(proposal: str) -> None:
    assert [row[2] for row in enacted(proposal).rules[1].tables[0].rows] == ["2", "6", "8"]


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


def test_a_word_in_the_middle_of_a_headed_rule_is_a_subheading() -> None:
    wording = "Cups are washed.\n\nPenalties\n\nA dirty cup costs a point."
    assert texts(enacted(f"Rule 301 - Cups\n\n{wording}"))["301"] == wording


def test_a_numbered_item_may_be_called_a_section() -> None:
    book = rulebook("Rule 5 - Steps\n\n1. Wait.\n2. Wait again.")
    after = enacted('Amend Rule 5 section 2 by replacing "Wait" with "Knock".', book)
    assert texts(after) == {"5": "1. Wait.\n2. Knock again."}


def test_quotations_nest() -> None:
    after = enacted('Amend the last paragraph of Rule 1.1 to:\n\n"Say "please" and\nwait."')
    assert texts(after)["1.1"].endswith('\n\nSay "please" and\nwait.')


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


@pytest.mark.parametrize(
    "proposal",
    [
        "Add the following rows to the Prices table:\n\n| Cost | Snack |\n|-|-|\n| 3 | Pie |",
        "Add the following to the Prices table:\n\n| Pie | | 3 | |",
        "Add the following to Rule 1.2:\n\n| Pie | | 3 | |",
        "In the Prices table, add this row: | Pie | | 3 | |",
        "Add a new snack to the Prices table:\n\n| Pie | | 3 | |",
        "Add a row for Pie to the Prices table with a cost of three.",
    ],
)
def test_a_new_row_in_any_form(proposal: str) -> None:
    assert enacted(proposal).rules[1].tables[0].rows[3:] == (("Pie", "", "3", ""),)


@pytest.mark.parametrize("joint", [" and make", ". Make", "\nMake"])
def test_two_settings_one_after_the_other(joint: str) -> None:
    (table,) = enacted(f"Set the quorum to 60%{joint} Bob the Treasurer.").rules[3].tables
    assert table.rows == (("Quorum", "60%"), ("Treasurer", "Bob"))


@pytest.mark.parametrize(
    ("proposal", "says"),
    [
        ('In Rule 1.3, replace "bun" with "scone".', "2 times"),
        ('In Rule 1.1, replace "milk is free" with "x".', 'nearest is "Milk is free."'),
        ('In Rule 1.1, replace "Treasure" with "Gold".', "not there"),
        ('In Rule 1.1, replace "buys" with "brews."', "full stop"),
        ('In Rule 1.1, replace "the tea." with "the gin".', "run into the next sentence"),
        ('In Rule 1.3, replace "bun ... guest" with "pie".', "2 times"),
        ('In Rule 1.1, replace "The ... tea" with "A ... gin".', "not there"),
        ('In Rule 1.1, replace "The Treasurer ..." with "Ada pays."', "not there"),
        ("Repeal Rule 999.", "no Rule 999"),
        ("Repeal Rule 1.1 (Manners).", '"Manners" is Rule 1.3'),
        ("Delete the third paragraph of Rule 1.1.", "no number 3"),
        ("Rule 1.1 - Coffee\n\nCoffee is free.", "Two rules would be numbered 1.1"),
        ("Rule 2.x.1 - A\n\nOne.\n\nRule 2.x.1 - B\n\nTwo.", "Two rules are numbered 2.x.1"),
        ("Renumber Rule 1.1 to 1.2.", "Two rules would be numbered 1.2"),
        ("In the Prices table, set the Cost of Bum to 3.", 'no row "Bum"'),
        ("In the Prices table, set the Weight of Bun to 3.", 'no one column "Weight"'),
        ("In the Prises table, set the Cost of Bun to 3.", 'Did you mean "Prices"?'),
        ("Change the cost of Tea from 4 to 3.", 'is "2", not "4"'),
        ("Add this row to the Prices table: | Tea | 1.1 | 3 | 1 |", 'already a row "Tea"'),
        ("Add this row to the Prices table: | Cocoa | 3 |", "needs 4 cells"),
        ('Remove "Milk is" from Rule 1.1: it should now read "Tea is free".', "does not leave"),
        ("Remove the mechanics of Rule 1.1.", "has no mechanics"),
        ("Adopt the dart rulebook.", 'Did you mean "darts"?'),
    ],
)
def test_an_exact_change_that_does_not_fit_is_a_problem(proposal: str, says: str) -> None:
    applied = attempt(f"Set the Quorum to 1%.\n\n{proposal}")
    assert applied.rulebook is CANTEEN
    assert says in " ".join(applied.problems)
