"""Offers a wording that would work for an unread passage, in the club's own names.

Advice anywhere in the reader may leave blanks such as `<rule>` and `<table>` for `tailored`.
"""

import re

from referee.rulebook import lookup
from referee.rulebook.errors import Inexact, Say
from referee.rulebook.grids import cells
from referee.rulebook.lookup import Located
from referee.rulebook.model import Rule
from referee.rulebook.numbering import NUMBER, top_section
from referee.rulebook.passages import squash
from referee.rulebook.reader.amending import Aim, aim_of
from referee.rulebook.reader.clauses import Clause, Mood, split
from referee.rulebook.reader.deeds import Deed, deed_of
from referee.rulebook.reader.doubts import Doubt
from referee.rulebook.reader.rivals import refigured, rival_of
from referee.rulebook.reader.talk import is_an_opinion
from referee.rulebook.reader.terms import QUOTATION, Entry, Terms

_LONGEST_QUOTED = 300
_BLANK = re.compile(r"<(rule|table|row|column|cells|setting|value|old|new)>")
_CITED = re.compile(rf"\b(?:rules?\s|r)({NUMBER})", re.IGNORECASE)
_AMOUNT = re.compile(r"(?<![\w.])[-+]?\d+(?:[.:]\d+)?(?:%| (?:[A-Z]\w*|(?:min|hour|day|week)\w*))?")
_OF_A_PART = re.compile(r"\b(?:paragraph|sentence|item|line|list)s?\b", re.IGNORECASE)
_BY_AMOUNT = re.compile(r"\bby [-+]?\d")
_OF_A_RULE = {
    r"^\W*(?:if|unless)\b(?! proposal \d)": "try_no_condition",
    r"\bmechanics\b": "try_mechanics",
    r"\b(?:renumber|mov\w+ rule)": "try_renumber",
    r"\b(?:renam|retitl|(?:its|the) title\b)": "try_rename",
    r"\b(?:merge|combine)": "try_merge",
    r"\brepeal": "try_repeal",
}
_OF_WORDING = {
    r"\b(?:abolish|scrap|get rid|ditch|axe)": "try_repeal",
    r"\breplac": "try_replace",
    r"\b(?:enact|create|new rule|add a rule)": "try_enact",
    r"\b(?:add|append|insert)": "try_append",
    r"\b(?:remov|delet|strik|trim)": "try_remove",
    r"\b(?:reword|rewrite|read|as follows)": "try_reword",
}


def advise(passage: str, terms: Terms) -> Inexact:
    """The idiom that is nearest to what a passage seems to want."""
    opening = " ".join(passage[:400].split())
    wording = _nearest_idiom(opening, terms)
    if _CITED.search(opening) or wording == "try_enact":
        return Inexact(wording)
    if (
        aim_of(Clause(opening), terms) > Aim.NOTHING
        or split(opening)[1:]
        or wording == "try_mechanics"
    ):
        return Inexact("or_new_rule", wording=Inexact(wording))
    return each_reading(Doubt(opening, rival_of(opening, terms)), passage, terms)


def each_reading(doubt: Doubt, passage: str, terms: Terms) -> Inexact:
    """A wording for each thing that some prose could be: a rule, an amendment and an act."""
    said = " ".join(passage.split())
    is_quotable = len(said) <= _LONGEST_QUOTED and not QUOTATION.search(said)
    enact = Inexact("as_a_rule", text=said if is_quotable else "")
    if rival := doubt.rival:
        name = _rule("", rival.rule)
        is_all = rival.new == "" and squash(rival.rule.text) == squash(rival.old)
        amend = Inexact("amend_rival", rule=name, old=rival.old, new=rival.new, is_all=is_all)
        return Inexact("rival_rule", rule=name, amend=amend, enact=enact)
    idiom = _nearest_idiom(doubt.sentence, terms)
    amend = Inexact("try_append" if idiom in ("try_enact", "try_no_condition") else idiom)
    first, space, rest = doubt.sentence.partition(" ")
    is_name = terms.player(first) or terms.is_held(first) or not first.istitle()
    act = f"As a one-off, {first if is_name else first.lower()}{space}{rest}"
    clause = Clause(doubt.sentence)
    is_done = (clause.statement.verb or clause.mood is Mood.ORDER) and not is_an_opinion(clause)
    is_act = is_done and deed_of(Clause(act), terms) is Deed.ACT
    return Inexact("which_kind", act=act if is_act else "", amend=amend, enact=enact)


def _nearest_idiom(opening: str, terms: Terms) -> str:
    return (
        _first(_OF_A_RULE, opening)
        or _of_a_table(opening, terms)
        or _first(_OF_WORDING, opening)
        or "try_replace"
    )


def _first(wordings: dict[str, str], opening: str) -> str:
    return next((said for cue, said in wordings.items() if re.search(cue, opening, re.I)), "")


def _of_a_table(opening: str, terms: Terms) -> str:
    tabular = bool(terms.tables and re.search(r"(?i)\b(?:table|row|column)s?\b", opening))
    if not tabular and re.search(r'(?i)["“]|\b(?:rule|paragraph|sentence)\b', opening):
        return ""
    if not (entry := terms.row(opening)):
        return "try_set" if terms.setting(opening) else "try_add_row" * tabular
    if re.search(r"(?i)\b(?:remov|delet|abolish|scrap|get rid|no more)", opening):
        return "try_repeal" if terms.titled(opening) and not tabular else "try_remove_row"
    if terms.setting(opening) and not tabular:
        return "try_set"
    return "try_set_cell" if tabular or _columns(opening, entry) or _AMOUNT.search(opening) else ""


def tailored(inexact: Inexact, passage: str, terms: Terms, say: Say) -> str:
    """Advice with its blanks filled from the passage, and from what that seems to be about."""
    if not _BLANK.search(advice := inexact.words(say)):
        return advice
    passage = " ".join(passage[:600].split())
    rule, entry, setting = terms.rule(passage), terms.row(passage), terms.setting(passage)
    home = _home(passage, rule, entry, terms)
    quotations = QUOTATION.findall(passage)
    old = quotations.pop(0) if quotations and terms.quoted(passage) else ""
    new = quotations[0 if old else -1] if quotations else ""
    if rule and not (old or new or _OF_A_PART.search(passage)):
        old, new = refigured(rule, _CITED.sub("", passage)) or (old, new)
    amounts = [] if _BY_AMOUNT.search(passage) else _AMOUNT.findall(_CITED.sub("", passage))
    columns = home.table.columns if home else ()
    any_column = f"({' or '.join(columns[1:])})" if columns[1:] else ""
    blanks = {
        "rule": _rule(passage, rule),
        "table": str(home) if home else "",
        "row": entry.row[0] if entry else "",
        "column": next(iter(_columns(passage, entry)), any_column),
        "cells": "| " + " | ".join(columns) + " |" if columns else "",
        "setting": setting.row[0] if setting else "",
        "value": _as_in(entry, amounts[-1]) if amounts else "",
        "old": old,
        "new": new,
    }
    return _BLANK.sub(lambda blank: blanks[blank[1]] or say("blank", what=blank[1]), advice)


def _as_in(entry: Entry | None, amount: str) -> str:
    """Without its unit, if no cell of the row has one."""
    has_units = not entry or any(re.search(r"\d ?[^\d.]", cell) for cell in entry.row)
    return amount if has_units else amount.partition(" ")[0]


def _rule(passage: str, rule: Rule | None) -> str:
    if cited := _CITED.search(passage):
        return f"Rule {cited[1]}"
    if rule is None:
        return ""
    # The referee has chosen it, so the title lets the author see whether it chose well.
    return f"Rule {rule.number} ({rule.title})" if rule.title else f"Rule {rule.number}"


def _home(passage: str, rule: Rule | None, entry: Entry | None, terms: Terms) -> Located | None:
    """The table that a passage names, or else one that is like any row that it draws."""
    if entry and "|" not in passage:
        return entry.home
    lists = [each for each in terms.tables if not lookup.holds_settings(each.table)]
    cited = [each for each in lists if each.rule is rule and _CITED.search(passage)]
    alike = [each for each in lists if len(each.table.columns) == passage.count("|") - 1]
    alike.sort(key=lambda each: -len(set(cells(passage)) & set().union(*each.table.rows)))
    own = [each for each in lists if top_section(each.rule.number) != "0"]
    return next(filter(None, [*cited, terms.table(passage), *alike, *own, *lists]), None)


def _columns(passage: str, entry: Entry | None) -> list[str]:
    """Those of a row that a passage names."""
    if entry is None:
        return []
    said = set(lookup.words(passage)) - set(lookup.words(entry.row[0]))
    return [column for column in entry.home.table.columns[1:] if set(lookup.words(column)) <= said]
