"""Reads whether a statement with nothing of when in it says how things are always done.

"The Treasurer signs the accounts" and "Ties are broken by lot" do. Anything that would leave
somebody richer, or a thing changed for good, could as well be meant to happen once.
"""

import re

from referee.rulebook.reader import verbs
from referee.rulebook.reader.nouns import EVERYONE, has_a_sum, is_a_kind, is_held
from referee.rulebook.reader.statements import Statement
from referee.rulebook.reader.terms import Terms

_ANY_THAT_COMES_UP = re.compile(
    r"(?:(?:half|part) of )?(?:an? |each |every |all )?"
    r"(?:(?!an? |the |new |special )[\w-]+ ){0,2}?"
    r"(?:proposal|vote|ballot|tie|fine|fee|gift|payment|purchase|bid|report|case|dispute)"
    r"s?\b(?! of)",
    re.IGNORECASE,
)
"""These come up again and again in any club, so what is said of them is said of all."""
_SAYS_HOW = re.compile(
    r"(?:go|come|move|start|begin|end|finish)e?s? (?:in (?:\w+ ){0,2}(?:order|turn|pairs)\b"
    r"|(?:by|with) (?:the |an? )?[a-z]|according to|first\b|last$|\w+(?:ically|wise)\b)"
)
"""With these words after it, a verb of change says how things go and leaves nothing changed."""
_OBLIGES = frozenset(["must", "shall", "should", "ought", "to"])


def is_a_custom(statement: Statement, terms: Terms) -> bool:
    subject, rest = statement.subject, statement.rest
    is_final = verbs.is_final(statement.verb) and not _SAYS_HOW.match(statement.predicate)
    if _ANY_THAT_COMES_UP.match(subject) and not (is_final and statement.is_passive):
        return bool(rest) or not statement.is_passive
    is_any_one = bool(re.match(r"An? [A-Z]", subject)) and not statement.is_passive
    if has_a_sum(rest, terms) or (has_a_sum(subject, terms) and not is_any_one):
        return False
    if statement.is_passive:
        return not is_final and _is_how_it_is_done(statement, terms)
    is_duty = not statement.helpers.isdisjoint(_OBLIGES)
    if terms.player(rest):
        return is_duty and not terms.is_office(subject)
    if is_duty:
        return not (_moves_what_is_held(statement, terms) or is_final)
    if terms.is_office(subject):
        is_errand = re.match(r"(?:an?|eir|their|his|her) ", rest)
        is_task = is_errand or _moves_what_is_held(statement, terms)
        return statement.has_object and not (is_task or is_final)
    if not (is_any_one or is_a_kind(subject, terms)):
        return False
    if EVERYONE.match(subject):
        is_gain = is_final or verbs.plain_form(statement.verb) in verbs.OF_PLAY
        return bool(rest) and not (is_gain or _moves_what_is_held(statement, terms))
    if statement.has_object:
        return not statement.verb.startswith("become")
    return bool(rest) and not (is_held(subject, terms) or is_final)


def _is_how_it_is_done(statement: Statement, terms: Terms) -> bool:
    subject, rest = statement.subject, statement.rest
    if terms.is_office(subject):
        return statement.verb in ("appointed", "chosen") and not terms.player(rest)
    is_prescribed = "must" in statement.helpers or re.match(r"(?:\w+ly )?by\b", rest)
    if is_held(subject, terms) or EVERYONE.match(subject):
        return bool(is_prescribed) and not re.match(r"(?i)all ", subject)
    is_kind = is_a_kind(subject, terms) or re.match(r"An? [A-Z]|(?:All|Each|Every) ", subject)
    is_duty = not statement.helpers.isdisjoint(_OBLIGES) and not re.match(r"(?i)an? ", subject)
    return bool(is_prescribed or ((is_duty or is_kind) and rest))


def _moves_what_is_held(statement: Statement, terms: Terms) -> bool:
    """An election counts, since one may be wanted now."""
    thing = re.split(r"(?<=\w) (?:of|from|in|out|on|for|about|as) ", statement.rest)[0]
    return (is_held(thing, terms) and not terms.is_office(thing)) or " election" in thing
