"""Offers a wording that would work, for a passage that could not be read."""

import re

from referee.rulebook.numbering import NUMBER

_NAMED = re.compile(rf"\b(?:rules?\s|r)({NUMBER})", re.IGNORECASE)
_GENERAL = 'In Rule 301, replace "the old words" with "the new words".'
_WORDINGS = {
    r"^\W*(?:if|unless)\b(?! proposal \d)": (
        "If Proposal 12 passes, repeal Rule 301. (No other sort of condition can be checked.)"
    ),
    r"\bmechanics\b": "Replace the mechanics of Rule 301 with: (and then a ```python block)",
    r"\b(?:renumber|mov\w+ rule)": "Renumber Rule 301 to 401.",
    r"\b(?:renam|retitl|(?:its|the) title\b)": 'Rename Rule 301 to "The New Title".',
    r"\b(?:merge|combine)": "Merge Rule 301 into Rule 401.",
    r"\b(?:repeal|abolish|scrap|get rid)": "Repeal Rule 301.",
    r"\b(?:table|row|column)s?\b": (
        "In the Prices table, set the Cost of Tea to 4. (Or: Add this row to the Prices table: "
        "| Tea | 4 |)"
    ),
    r"\breplac": _GENERAL,
    r"\b(?:enact|create|new rule|add a rule)": (
        'Enact a new rule titled "Its Title": (and then its text)'
    ),
    r"\b(?:add|append|insert)": (
        'In Rule 301, insert "the new words" after "the old words". (Or: Append to Rule 301: '
        '"A new paragraph.")'
    ),
    r"\b(?:remov|delet|strik|trim)": 'In Rule 301, remove "the exact words".',
    r"\b(?:reword|rewrite|read|as follows)": "Amend Rule 301 to read: (and then its whole text)",
}


def advise(passage: str) -> str:
    """The idiom that is nearest to what a passage seems to want."""
    opening = " ".join(passage[:400].split())
    fitting = (wording for cue, wording in _WORDINGS.items() if re.search(cue, opening, re.I))
    wording = next(fitting, _GENERAL)
    if _NAMED.search(opening) or wording.startswith("Enact"):
        return wording
    return f'{wording} If it is a new rule, head it "Enact a new rule:".'


def tailored(advice: str, passage: str) -> str:
    """Advice about the rule that a passage names, in place of the 301 that stands for any."""
    named = _NAMED.search(passage[:400])
    return advice.replace("Rule 301", f"Rule {named[1]}") if named else advice
