"""What follows a noun and describes it."""

import re
from dataclasses import replace

from referee.english.grammar.nouns import EIR, described, is_other_name
from referee.english.grammar.numbers import BEFORE
from referee.english.parsing.patterns import Grammar
from referee.english.syntax import (
    GAP,
    HOLE,
    SAME_AGAIN,
    About,
    Being,
    Bound,
    Clause,
    Compared,
    Does,
    Ever,
    Having,
    Joined,
    Negated,
    Noun,
    Nth,
    Owned,
    Period,
    Pronoun,
    Say,
    Thing,
    one_at_a_time,
    takes,
)
from referee.english.tree import PLAYER, number
from referee.mechanics.declarations import Declaration


def add_to(grammar: Grammar) -> None:
    add, say = grammar.add, grammar.say
    add(
        "tails",
        "{tail} [[and|but] {tails}]",
        lambda one, more: (*(one if isinstance(one, tuple) else (one,)), *(more or ())),
    )
    add("tail", "(who|that|which) {states}")
    add(
        "tail",
        "(who|that|which) {states} or (who|that|which) {states}",
        lambda a, b: Joined("or", (a, b)),
    )
    add(
        "tail",
        "(who|that|which) {states} or whose {attribute} {states}",
        lambda a, word, b: (it := _whose(word, b)) and Joined("or", (a, it)),
    )
    add(
        "tail",
        "whose {attribute} {states} or ((who|that|which) {states}|whose {attribute} {states})",
        lambda word, a, b, other, c: (
            (one := _whose(word, a)) and (two := b or _whose(other, c)) and Joined("or", (one, two))
        ),
    )
    add("tail", "whose {place} {what it holds}", lambda _, it: it)
    add(
        "tail",
        "whose {place} is empty",
        lambda goods: Having(HOLE, Thing(goods.name, "no", flags=frozenset({"goods"}))),
    )
    add("tail", "{modifying}")
    add("tail", "{ing} or {ing}", lambda a, b: Joined("or", (a, b)))
    say(
        "tail",
        "[e (has|had)] (moved|travelled|traveled|covered|traversed) | [that] e "
        "(moves|travels|moved|travelled)",
        "measured",
    )
    add("tail", "! whose [current] {attribute} {states}", _whose)
    add(
        "tail",
        ", whose [current] {attribute} {states}",
        lambda word, it: None if getattr(it, "comes_to", False) else _whose(word, it),
    )
    add("tail", "whose {nominal} [this turn] {states}", _whose_thing)
    add(
        "single",
        "the first {nominal} [{period}] ((to|who) {finite}|to be {passive}|to have {past}) "
        "[{period}]",
        lambda it, period, does, done, did, later: _first_to(
            it, period, does or done or (Ever(did) if one_at_a_time(did)[1] else did), later
        ),
    )
    add(
        "tail",
        "[that|which|whom] {simple} (has|have) [{=not|never}] {gapped past} [{period}]",
        lambda who, no, verb, period: _perfect(who, no, verb, "", period),
    )
    add(
        "tail",
        "{=at|in|on|to|from|through|where} [which|whom] {simple} (has|have) [{=not|never}] "
        "{gapped past} [{period}]",
        lambda word, who, no, verb, period: _perfect(
            who, no, verb, word.replace("where", "at"), period
        ),
    )
    add(
        "tail",
        "[that|which|whom] {simple} (does|do) not {gapped}",
        lambda who, verb: (it := _relative(who, verb, "")) and Negated(it),
    )
    say(
        "tail",
        "left | remaining | (including (emself|em|eir own|eirs)|(emself|em) included) | "
        "(involved|concerned|in question) | in "
        "(the game|play) | on the (map|board)",
        "",
    )
    say(
        "tail",
        "of eir (choice|choosing) | [that] (e|you|they) (like~|wish~|please~|choose~)",
        "chosen",
    )
    say("tail", "in a row | in succession", "running")
    say("tail", "emself $", "")
    say("tail", "(carried|held|owned) $", About(EIR, Having(HOLE, GAP)))
    add("tail", "of a (kind|type|sort|colour) {tail}")
    say("tail", "[so] (named|specified|cited)", "named")
    add(
        "tail",
        "[that|which|whom] {simple} {gapped} [{adjuncts}]",
        lambda who, verb, more: _relative(who, verb, "", more),
    )
    add(
        "tail",
        "{=at|in|on|to|from|through|for|along|with|against|of} (which|whom) {simple} {gapped}",
        lambda word, who, verb: _relative(who, verb, word),
    )
    add("tail", "[that|which] {simple} {gapped} before", _before)
    add("tail", "(at which|where) {simple} {finite}", _where_it_is_done)
    add("tail", "where {simple} {gapped}", lambda who, verb: _relative(who, verb, "at"))
    add(
        "tail",
        "(other than|except [for]|but|besides|apart from|save) {np}",
        lambda noun: Negated(Being(HOLE, noun)),
    )
    add("tail", "OPEN {tail} CLOSE")
    add("tail", "such that OPEN {clause} CLOSE")
    add("tail", "of (eirs | eir own)", lambda: About(EIR, Having(HOLE, GAP)))
    add("tail", "(in|from) {owner} {place}", lambda who, _: About(who, Having(HOLE, GAP)))
    say("tail", "[chosen|selected|drawn|picked|determined] (at random|randomly)", "random")
    say(
        "tail",
        "of any (colour|kind|sort|type) | in (all|total) | at all | whatsoever",
        "",
    )
    for op, words in BEFORE.items():
        add(
            "comparison",
            f"({words}) {{number}}",
            lambda value, op=op: Compared(HOLE, Bound(op, value)),
        )
    add(
        "tail",
        "of (each|every) [of the [{count}]] [{adjective}] (colour|colours|kind|kinds|type|sort)",
        lambda _, it: (it, "of each kind") if it else "of each kind",
    )
    add(
        "single",
        "the next {nominal} (to|who) {finite}",
        lambda it, does: described(replace(it, det="a", flags=it.flags | {"next"}), does),
    )
    add("tail", "{adjective} ! {adjunct}", lambda it, how: Joined("and", (it, how)))
    add(
        "tail",
        "(who|that|which) , {adverbials} , {states}",
        lambda when, it: Joined("and", (it, when)),
    )


def _whose(word: Declaration, clause: Clause) -> Clause | None:
    if is_other_name(word):
        return clause if takes(clause, Thing(word.of)) else None
    it = Owned(word, HOLE)
    return About(it, clause) if takes(clause, it) else None


def _whose_thing(thing: Thing, clause: Clause) -> Clause | None:
    found = described(replace(thing, det="a"), clause) if "ownable" in thing.flags else None
    return Having(HOLE, found) if found else None


def _first_to(
    thing: Thing, period: Period | None, does: Clause, later: Period | None
) -> Thing | None:
    return described(replace(thing, det="a"), Nth(does, 1, period or later, by_anyone=True))


def _relative(
    subject: Noun,
    gapped: tuple[frozenset[str], Clause],
    word: str,
    adjuncts: tuple[Clause, ...] | None = None,
) -> Clause | None:
    fronted, clause = gapped
    if adjuncts and not (
        isinstance(clause, Does)
        or (isinstance(clause, Say) and clause.word.sort in ("event", "phrase"))
    ):
        return None
    clause = (
        replace(clause, adjuncts=adjuncts)
        if adjuncts and isinstance(clause, Say | Does)
        else clause
    )
    return About(subject, clause) if word in fronted and takes(clause, subject) else None


def _where_it_is_done(who: Noun, does: Clause) -> Clause | None:
    """`a Depot at which a Player sings` is eir own at the time."""
    is_bare = isinstance(does, Does) and not (any(does.blanks) or does.adjuncts)
    if not ((is_bare or isinstance(does, Having)) and who.kind == PLAYER):
        return None
    there = Being(GAP, Owned(SAME_AGAIN, Pronoun("self", PLAYER)))
    return About(who, Joined("and", (does, there)))


def _before(subject: Noun, gapped: tuple[frozenset[str], Clause]) -> Clause | None:
    """`has seen before`, where the rules' own phrase is about the past already."""
    is_past = isinstance(gapped[1], Say) and re.match(r"<\w+> has \w+ed ", gapped[1].word.name)
    return _relative(subject, gapped, "") if is_past else None


def _perfect(
    subject: Noun,
    no: str | None,
    gapped: tuple[frozenset[str], Clause],
    word: str,
    period: Period | None,
) -> Clause | None:
    ever = Ever(gapped[1], period, Bound("==", number(0)) if no else None)
    return _relative(subject, (gapped[0], ever), word)
