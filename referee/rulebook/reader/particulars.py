"""Finds statements that are plainly of one person or one moment, whatever their verbs."""

import re

from referee.rulebook.reader.clauses import Clause, Occasion, pattern
from referee.rulebook.reader.nouns import A_RATE, EVERYONE, has_a_sum, is_a_stranger, is_held
from referee.rulebook.reader.standing import DATED, ground_of
from referee.rulebook.reader.statements import Statement
from referee.rulebook.reader.talk import is_an_opinion
from referee.rulebook.reader.terms import Terms

_THE_CLUB = pattern(
    r"the (?:club|bank|house|referee|proposer|author|(?:own|hold)er of the [\w ]+)$"
)
_OF_A_RATE = pattern(
    r"\b(?:(?:start|begin|join)\w* (?:\w+ ){0,3}with|(?:for|per) (?:an? |each |every )?(?-i:[A-Z])"
    r"|(?:buy|sell|charge|earn)s?|more|less|fewer|extra|instead|now|no longer)\b"
)
"""A sum that may be a price or an income, and not a payment."""
_OF_MEMBERSHIP = pattern(
    r"(?:re)?admitted|expelled|(?:de)?registered|reinstated|joins"
    r"|(?:be|becomes) an? (?:new |full )?(?:player|member)\b"
)
_OUT_OF_OFFICE = pattern(r"dismissed|deposed|sacked|resigns|retires|(?:steps|stands) down")
_REVALUED = pattern(
    r"(?:have (?:eir|their) \w+ )?(?:flipped|(?:re)?set|wiped|cleared|restored|zeroed|halved"
    r"|doubled|erased|destroyed|forgiven|cancelled|(?:takes|gains|loses|goes|rises|falls|drops"
    r"|becomes|(?:in|de)crease[sd]|raised|lowered|reduced) .*(?:\d|zero))"
)
_STARTS_OVER = pattern(r"(?:start|begin)s? (?:over|again|afresh|anew)\b")


def is_particular(whole: Clause, terms: Terms) -> bool:
    """Whether nothing makes it stand, and it settles something for somebody or for today."""
    said, statement = whole.gist, whole.statement
    subject = statement.subject
    if not statement.verb and not has_a_sum(said.text, terms) and not terms.is_held(said.text):
        return False
    if terms.setting(said.text) or terms.row(said.text) or is_an_opinion(whole):
        return False
    if not statement.helpers.isdisjoint(("not", "never")):
        return False
    is_one_off = whole.occasion is Occasion.ONCE and terms.is_office(subject)
    is_settled = (
        (terms.player(said.text) and (terms.player(subject) or terms.is_held(said.text)))
        or _is_made_over(statement, terms)
        or (statement.is_passive and (DATED.search(subject) or _is_all_held(subject, terms)))
        or (EVERYONE.match(subject) and _STARTS_OVER.match(statement.predicate))
        or (_OUT_OF_OFFICE.match(statement.predicate) and terms.is_office(subject))
        or _is_a_payment(whole, terms)
    )
    is_appointed = statement.verb == "be" and terms.is_office(statement.rest.title())
    is_admission = (is_appointed or _OF_MEMBERSHIP.match(statement.predicate)) and is_a_stranger(
        subject, terms
    )
    return bool(is_one_off or is_admission or (is_settled and not ground_of(whole, terms)))


def _is_made_over(statement: Statement, terms: Terms) -> bool:
    """Whether a fund, or what everybody has or is, is given a new value."""
    subject, predicate = statement.subject, statement.predicate
    if re.fullmatch(r"(?:ceases? to be|becomes?|stops? being)(?: an?)? [A-Z][\w-]+", predicate):
        return bool(EVERYONE.fullmatch(subject))
    if "now" in statement.helpers and statement.verb == "be":
        return terms.is_declared(subject.rpartition(" ")[2], statement.rest)
    if re.match(r"(?:exchange|swap|trade) ", predicate):
        return all(map(terms.is_office, subject.split(" and ")))
    is_fund = _is_a_fund(subject, terms) and not terms.is_office(subject)
    is_owned = re.search(r"['’]s? |eir ", f"{subject} {predicate}")
    is_everybodys = is_owned and (EVERYONE.match(subject) or "then" in statement.helpers)
    return bool(_REVALUED.match(predicate) and (is_fund or is_everybodys)) and not A_RATE.search(
        subject
    )


def _is_a_fund(words: str, terms: Terms) -> bool:
    return bool(re.fullmatch(r"[Tt]he(?: [A-Z]\w+)+", words)) and terms.is_held(words)


def _is_all_held(subject: str, terms: Terms) -> bool:
    return bool(re.match(r"(?i)(?:all|half) ", subject)) and is_held(subject, terms)


def _is_a_payment(whole: Clause, terms: Terms) -> bool:
    """Whether a sum passes to or from everybody, an officer or a fund, with nothing of when."""
    statement = whole.statement
    subject, rest = statement.subject, statement.rest
    if _OF_A_RATE.search(whole.gist.main) or statement.verb in ("be", "have"):
        return False
    if has_a_sum(subject, terms) and not EVERYONE.match(subject):
        parties = re.findall(r"\b(?:to|into|in|from|for|on|among|of) (?=(.+))", f"{subject} {rest}")
        return any(_is_a_party(re.split(r" (?:to|as|for|from) ", it)[0], terms) for it in parties)
    return _is_a_party(subject, terms) and has_a_sum(rest, terms)


def _is_a_party(words: str, terms: Terms) -> bool:
    return bool(EVERYONE.fullmatch(words) or _THE_CLUB.match(words) or _is_a_fund(words, terms))
