"""Offers a wording that would work, for a passage that could not be read."""

import re

from referee.rulebook.numbering import NUMBER

_GENERAL = 'In Rule {rule}, replace "the old words" with "the new words".'
_WORDINGS = {
    r"^\W*(?:if|unless)\b(?! proposal \d)": (
        "If Proposal 12 passes, repeal Rule {rule}. (No other sort of condition can be checked.)"
    ),
    r"\bmechanics\b": "Replace the mechanics of Rule {rule} with: (and then a ```python block)",
    r"\b(?:renumber|mov\w+ rule)": "Renumber Rule {rule} to 401.",
    r"\b(?:rename|retitle|title)": 'Rename Rule {rule} to "The New Title".',
    r"\b(?:merge|combine)": "Merge Rule {rule} into Rule 302.",
    r"\b(?:repeal|abolish|scrap|get rid)": "Repeal Rule {rule}.",
    r"\b(?:table|row|column)s?\b": (
        "In the Prices table, set the Cost of Tea to 4. (Or: Add this row to the Prices table: "
        "| Tea | 4 |)"
    ),
    r"\breplac": _GENERAL,
    r"\b(?:enact|create|new rule)": 'Enact a new rule titled "Its Title": (and then its text)',
    r"\b(?:add|append|insert)": (
        'In Rule {rule}, insert "the new words" after "the old words". (Or: Append to Rule {rule}: '
        '"A new paragraph.")'
    ),
    r"\b(?:remov|delet|strik|trim)": 'In Rule {rule}, remove "the exact words".',
    r"\b(?:reword|rewrite|read|as follows)": "Amend Rule {rule} to read: (and then its whole text)",
}


def advise(passage: str) -> str:
    """The idiom that is nearest to what a passage seems to want."""
    opening = " ".join(passage[:400].split())
    named = re.search(rf"\b(?:rules? |r)({NUMBER})", opening, re.IGNORECASE)
    fitting = (wording for cue, wording in _WORDINGS.items() if re.search(cue, opening, re.I))
    wording = next(fitting, _GENERAL).format(rule=named[1] if named else "301")
    return wording if named else f'{wording} If it is a new rule, head it "Enact a new rule:".'
