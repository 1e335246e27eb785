"""Sentences that limit an earlier one, or claim precedence."""

from dataclasses import replace
from typing import Any

from referee.english.grammar.clauses import BE
from referee.english.grammar.nouns import ACTOR
from referee.english.grammar.permissions import ILLEGAL
from referee.english.parsing.patterns import Grammar
from referee.english.syntax import (
    About,
    Exempt,
    Nothing,
    Noun,
    Part,
    Pronoun,
    Qualifier,
    Statement,
    takes,
)
from referee.english.tree import PLAYER, Prevail

_THIS = "(this|that|it|these|the above|the foregoing)"


_WHAT = (
    "(penalty|bonus|award|reward|restriction|limit|ban|fine|fee|charge|effect|effects|prohibition|"
    "requirement|surcharge|discount|payment|loss|toll|tax|protection|immunity|benefit|gain|cost|"
    "condition|provision|prize|privilege|saving|reduction|increase|delay|levy|forfeit|limitation)"
)


def add_to(grammar: Grammar) -> None:
    add, say = grammar.add, grammar.say
    say("this", _THIS, "sentence")
    say("this", f"({_THIS}|the) {_WHAT} [of this rule]", "part")
    say("this", "(this|the) (rule|paragraph) | all of this | these things", "rule")
    add("this", "{rule}")
    add("exemption", "{np} (may|can) (ignore|disregard) {rule}", lambda who, it: Exempt(it, who))
    add(
        "exemption",
        f"{{np}} {BE} (not|no longer) (protected|shielded|sheltered) by {{this}}",
        lambda who, scope: Exempt(scope, who, protects=True),
    )
    applies = "(apply|hold|happen|count|extend|occur|operate)"
    add(
        "exemption",
        f"{{this}} ((does|do|shall|will) not {applies}|never applies|(is|are) (waived|"
        f"suspended|lifted)) [(to|for) {{np}}]",
        Exempt,
    )
    add(
        "exemption",
        "{this} ((does|do|shall) not (affect|cover|include|bind)|has no effect on) {np}",
        Exempt,
    )
    add(
        "exemption",
        "(neither|none) of (this|these [things|effects]|the above) (applies|apply|happens|"
        "happen) [to {np}]",
        lambda who: Exempt("rule", who),
    )
    add(
        "exemption",
        f"no (such {_WHAT}|{_WHAT}) is (made|paid|given|due|charged|payable|incurred) [(to|"
        f"by) {{np}}]",
        lambda who: Exempt("part", who),
    )
    add(
        "exemption",
        f"{{np}} {BE} (exempt|exempted|excused|immune|excepted|not affected|unaffected|not "
        "subject|spared) [[from|to|by] "
        f"{{this}}]",
        lambda who, whole: Exempt(whole or "rule", who),
    )
    add(
        "statement",
        "{exemption} [{qualifiers}] (or|nor) ((to|for) {np} [{qualifiers}]|{qualifiers})",
        _in_either_case,
    )
    add("part", "{exemption} [{qualifiers}]", lambda it, late: Part(None, it, late or ()))
    add(
        "part",
        "{exemption} {located}",
        lambda it, where: (
            Part(None, it, (Qualifier("while", About(ACTOR, where)),))
            if it.who is None and takes(where, ACTOR)
            else None
        ),
    )
    add("part", "{this} (applies|apply|holds|happens) [{=only}] [to {np}] [{qualifiers}]", _applies)
    add(
        "part",
        "{this} only (applies|apply|holds|happens) [to {np}] [{qualifiers}]",
        lambda whole, who, late: _applies(whole, "only", who, late),
    )

    rules = "[{anything}]"
    say(
        "sentence",
        f"[(where|if|when|in case of|should) {{conflict}}] (this rule|it|this) (takes|has|"
        f"claims|shall take) (precedence|priority) [over {rules}]",
        Prevail(),
    )
    say(
        "sentence",
        f"[(where|if|when|in case of|should) {{conflict}}] this rule ((overrides|prevails over) "
        f"{rules}|prevails|wins)",
        Prevail(),
    )
    say("impersonal", "{unchanged}", Nothing())
    say("impersonal", "{aside}", Nothing())
    say(
        "impersonal",
        "(any|the) (excess|surplus) is (lost|discarded|ignored)",
        Nothing(after_a_ban=True),
    )
    add(
        "sentence",
        "(if (e does not|e can not|not|e fails to [do so])|otherwise) (the|eir|that|this) "
        f"{{noun}} {BE} {ILLEGAL}",
        lambda _: _said(Nothing(after_a_ban=True)),
    )
    got = "(earned|gained|claimed|collected|awarded|paid|given|received|made|incurred|used)"
    add(
        "exemption",
        f"{{this}} ((may|can) [only] be|is [only]) {got} {{at most}} | {{this}} [only] "
        f"(applies|happens) {{at most}}",
        lambda _, a, __, b: Exempt(limit=(a or b)[1]),
    )
    get = "(earn|gain|claim|collect|receive|get)"
    add(
        "exemption",
        f"(a|each) player (may|can) [only] {get} {{this}} {{at most}}",
        lambda _, it: Exempt(limit=it[1]),
    )
    add(
        "exemption",
        f"(no player|nobody) (may|can) {get} {{this}} {{too often}} | {{this}} (may|can) not be "
        f"{got} {{too often}}",
        lambda _, a, __, b: Exempt(limit=a or b),
    )
    add(
        "exemption",
        f"{{this}} {BE} not ({got}|due|payable|charged) [(to|by|for) {{np}}] | nothing is "
        f"({got}|lost|due)",
        lambda _, who: Exempt("part", who),
    )
    add(
        "exemption",
        "{np} (does|do) not count [for (this|these) (purpose|purposes|rule)|towards this]",
        lambda what: Exempt("part", what) if what.kind not in (None, PLAYER) else None,
    )
    say("sentence", "this (overrides|prevails over|supersedes) {{rules}}", Prevail())
    say(
        "impersonal",
        "{this} (is|comes) [paid|awarded] (in addition to|on top of|over and above|as well as) "
        "{the usual}",
        Nothing(),
    )
    add(
        "sentence",
        f"(such a|any such|that|this) {{nominal}} {BE} {ILLEGAL}",
        lambda it: _said(Nothing(after_a_ban=True)) if "occasion" in it.flags else None,
    )
    short = (
        "(can not (pay|afford it|do so) [in full]|has (less|too few|not got enough) [than "
        "that]|does not have (enough|that many))"
    )
    say(
        "sentence",
        f"(if e {short} e|(a player|anybody) who {short}) (pays|loses|gives|forfeits) "
        "(what|all|whatever|as (many|much) as) [that] e (has|can) [instead]",
        _said(Nothing(softens=True)),
    )
    tie = (
        "((if|when|while|where) (there is a tie [for [the] {word}]|(several|two or more|more than "
        "one) [players|player] ((are|is) (tied|level) [at the (top|bottom)|for [the] {word}]|tie|"
        "ties)|tied)|in (the event|case) of a tie|(in|on) a tie)"
    )
    gets = "(do|does|((get|gets|gain|gains|receive|receives|pay|pays) (it|them|that)))"
    say(
        "part",
        f"{tie} ((they (each|all|both)|all of them|(all|both) [of] [the] tied players|(each|every) "
        f"(tied player|of them)|everybody tied) {gets}|(it|this) applies to (all|each) of them) | "
        f"ties (all count|included|all {gets})",
        Part(Pronoun("nobody"), Exempt("shared")),
    )
    add(
        "part",
        f"{tie} ((nobody|no one|none of them) (is|{gets})|there is (none|no {{adjective}})|"
        "nothing happens)",
        lambda *_: Part(Pronoun("nobody"), Exempt("tie")),
    )
    say(
        "sentence",
        "ties (get|gain|earn|win|pay) nothing",
        Statement((), (Part(Pronoun("nobody"), Exempt("tie")),)),
    )
    add(
        "exemption",
        "{this} ((does|do|shall) not (protect|shield|shelter)|(gives|offers) no protection to) "
        "{np}",
        lambda scope, who: Exempt(scope, who, protects=True),
    )
    say(
        "part",
        f"{{this}} does not apply ({tie}|if the lead is shared)",
        Part(Pronoun("nobody"), Exempt("tie")),
    )


def _in_either_case(said: Exempt, first: Any, who: Noun | None, a: Any, b: Any) -> Statement | None:
    """`This does not apply on Sundays or to a Friend` makes two exceptions."""
    if said.limit or bool(said.who) == bool(first) or (first and not who):
        return None
    other = Part(None, replace(said, who=who), a or b or ())
    return Statement((), (Part(None, said, first or ()), other))


def _applies(
    whole: Any, only: str | None, who: Noun | None, late: tuple[Qualifier, ...] | None
) -> Part | None:
    if not only and not any(each.sort == "only" for each in late or ()):
        return None
    return Part(None, Exempt(whole, who, only=True), late or ())


def _said(nothing: Nothing) -> Statement:
    return Statement((), (Part(None, nothing),))
