"""Finds sentences that take a rule for granted and say that it is to be otherwise.

A rule says how things are. A sentence that sets this against how they were is meant of some
rule that the club has, though it may not say which. One that holds only in some case is an
exception, and can stand as a rule of its own.
"""

import re

from referee.rulebook.numerals import FIGURE
from referee.rulebook.reader import verbs
from referee.rulebook.reader.clauses import RULE, Clause, Occasion, pattern
from referee.rulebook.reader.nouns import A_RATE
from referee.rulebook.reader.terms import QUOTATION, Terms

_CONDITIONAL = pattern(r"\b(?:if|unless|when(?:ever)?|while|during|who(?:se)?|after|until|once)\b")
_NARROWED = pattern(
    r"\b(?:may|can|outside|on (?:an? )?\w+days?|for (?:an?|each|every|any) (?:player|member)"
    r"|that (?:is|are|has|have))\b"
    r"|^(?:(?:an?|any|each|every|all) \w+|\w+s|\w+one) (?:at|with|without|in|on|to|from|\w+ing) "
)
_AMOUNT = rf"(?:{FIGURE}|half\b)"
_OF_BEFORE = pattern(
    r"(?<!from )(?<!right )\bnow\b|\bno longer\b(?! than)|\bany ?(?:more|longer)\b(?=[.,;!]|$)"
    r"|\b(?:previous|former|old|existing|present|current) (?:limit|price|cost|fee|rate|cap|system)"
    rf"|\b(?:currently|previously|formerly|at present|used to be|\(was|up from|down from) {_AMOUNT}"
)
_IN_PLACE_OF = pattern(
    rf"\b(?:instead of|rather than|in place of|as opposed to) (?!\w+ing\b)"
    rf"|[,(] ?not (?:{_AMOUNT}|(?:at |on |by )?the )"
)
_NO_MORE = pattern(r"(?:there (?:is|are|shall be|will be) )?no more (?!than)|(?:we )?stop \w+ing\b")
_LEAVES_OFF = pattern(r"(?:(?:stop|cease|quit|resume|start|begin)s? \w+ing|ceases? to) ")
_SHIFTS = pattern(
    r"(?:go(?:es)? (?:up|down)|rises?|falls?|drops?|raised|lowered|increased|decreased|reduced|cut"
    rf"|changed|extended|shortened) (?:to|from|by) {_AMOUNT}"
)
_EACH_TIME = pattern(r"\b(?:each|every|at the|per|on \w+days|for (?:an?|any|players))\b")
_AS_IT_WAS = pattern(
    rf"^(?:instead of|rather than) {FIGURE}"
    r"|\bas (?:before|now|at present|(?:it|they) (?:is|are|does|do) now)(?=[,.;]| but| and)"
)
"""Takes for granted what the rules now give or do."""
_THE_SUM = pattern(rf"\bthe (?:(?:dai|week|month)ly |usual |starting |initial )?({FIGURE} \w+)")
_COMPARES = pattern(
    rf"(?!costs? {FIGURE})"
    r"(?:be|becomes?|gets?|costs?) (?:\w+ ){0,3}?(?:more|less|cheaper|dearer|higher|lower|as much"
    r"|half price|double)\b(?!.*\b(?:than|at|for|in|on|as an?)\b)"
)
"""With nothing to compare it with but how it was."""
_RENAMES = pattern(r"(?:called|named|renamed|known as) (?:the )?(?:(?-i:[A-Z])|\"\")")
_HEREAFTER = pattern(r"\b(?:from now on|henceforth|in future|going forward|from here on)\b")
_A_FIGURE = pattern(r"\b(?:(?:start|begin)s? with|costs?|price|free|worth)\b")
_OF_THE_TEXT = pattern(
    r"\bthe rules? (?:says?|reads?|mentions?)\b.*, (?:read|substitute|put)\b"
    r"|^(?:all |any |every )?(?:references?|mentions?) (?:to|of)\b"
    rf"|\b(?:contrary to|without|forget|disregard) {RULE}"
    rf"|^{RULE} (?:also\b|.*\b(?:as well|too)\.?$)"
)
_A_RULE_BY_NAME = pattern(
    r"(?:(?:under|in) )?the (?:(?P<name>(?:\S+ ){1,3})rule|rule (?:on|about|for|against)),? "
)


def revises(sentence: str, terms: Terms, *, is_first: bool) -> bool:
    """After the `first` sentence of some prose, a contrast may be with what that has said."""
    said = QUOTATION.sub('""', sentence)
    if _OF_THE_TEXT.search(said) or (is_first and _is_about_a_rule(said, terms)):
        return True
    if is_first and (_AS_IT_WAS.search(said) or _has_a_rules_sum(said, terms)):
        return True
    if _CONDITIONAL.search(said):
        return False
    if _is_a_change(Clause(said), terms, is_first):
        return True
    is_dated, is_contrast = _OF_BEFORE.search(said), _IN_PLACE_OF.search(said)
    is_hereafter = _HEREAFTER.search(said)
    if is_contrast and (is_dated or is_hereafter or " should " in said):
        return True
    is_outright = not _NARROWED.search(said)
    is_new_figure = is_hereafter and _A_FIGURE.search(said)
    return is_first and bool(is_dated or (is_outright and (is_contrast or is_new_figure)))


def _is_a_change(clause: Clause, terms: Terms, is_first: bool) -> bool:
    statement = clause.statement
    subject, predicate = statement.subject, f"{statement.predicate} "
    if _NO_MORE.match(clause.main):
        return True
    if re.match(r"(?i)an?y? (?:player|member)", subject) or terms.player(subject):
        return False
    is_the_thing = len(subject.split()) < 4 and terms.is_held(subject)
    if is_the_thing and (_RENAMES.match(predicate) or "longer" in statement.helpers):
        return True
    is_step = not is_first and (" by " in predicate or "'s " in subject)
    is_any_one = re.match(r"(?i)(?:an?|any|each|every) ", subject)
    is_timed = clause.fronts and clause.occasion is Occasion.ALWAYS
    if _SHIFTS.match(predicate) or (A_RATE.search(subject) and verbs.is_final(statement.verb)):
        return not (is_step or is_any_one or is_timed or _EACH_TIME.search(predicate))
    if is_first and " instead of " in predicate and terms.is_held(subject):
        return "may" not in statement.helpers
    is_outright = is_first and not _NARROWED.search(clause.text)
    return is_outright and bool(_LEAVES_OFF.match(predicate) or _COMPARES.match(predicate))


def _has_a_rules_sum(sentence: str, terms: Terms) -> bool:
    """Whether it speaks of "the 2 Coins", which only a rule in force has mentioned."""
    sums = (it.lower() for it in _THE_SUM.findall(sentence) if terms.is_held(it))
    return any(
        sentence.lower().count(it) == 1 and any(it in text.lower() for text in terms.wordings)
        for it in sums
    )


def _is_about_a_rule(sentence: str, terms: Terms) -> bool:
    named = _A_RULE_BY_NAME.match(sentence)
    return bool(named and (not named["name"] or terms.titled(named["name"])))
