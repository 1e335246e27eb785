"""Conditions and causes: what is so, what happens and what has happened."""

import re
from dataclasses import replace

from referee.english.grammar.nouns import THE_GAME, E
from referee.english.grammar.numbers import ROLL
from referee.english.parsing.patterns import Grammar
from referee.english.syntax import (
    HOLE,
    IT,
    About,
    Arithmetic,
    Being,
    Bound,
    Clause,
    Compared,
    Does,
    Echo,
    Ever,
    Group,
    Having,
    HowMany,
    HowOften,
    Joined,
    Negated,
    Noun,
    Nth,
    Owned,
    Period,
    Say,
    Thing,
    fits,
    takes,
    with_any_for_the_same,
)
from referee.english.tree import PLAYER, QUANTITIES, Name, number
from referee.mechanics.declarations import Declaration

BE = "(is|are|was|were|be)"


def about(subject: Noun, clause: Clause) -> Clause | None:
    return About(subject, clause) if takes(clause, subject) else None


def joined(joint: str, *parts: Clause | None) -> Clause:
    given = tuple(part for part in parts if part is not None)
    return given[0] if len(given) == 1 else Joined(joint, given)


def having(things: Noun) -> Clause | None:
    members = things.members if isinstance(things, Group) else (things,)
    can_be_had = (
        each.counter or each.flags & {"goods", "ownable"} or each.det == "no"
        if isinstance(each, Thing)
        else each.kind is None or not isinstance(each, Name | Owned)
        for each in members
    )
    return Having(HOLE, things) if all(can_be_had) else None


def counting_in(things: Noun) -> Clause | None:
    counted = isinstance(things, Thing) and things.counter and things.counter.of != PLAYER
    return Having(HOLE, things) if counted else None


def _being(other: Noun) -> Clause | None:
    if isinstance(other, Thing) and (other.bound or other.counter or not other.kind):
        return None
    return None if other.kind in QUANTITIES else Being(HOLE, other)


def _list(first: Clause, rest: tuple[str, tuple[Clause, ...]] | None) -> Clause | None:
    if rest is None:
        return first
    return Joined(rest[0], (first, *rest[1])) if rest[0] else None


def _add_list(grammar: Grammar, plural: str, one: str, again: str = "") -> None:
    """Items with `and` or with `or`, but never both, since nothing says which binds tighter."""

    def more(
        joint: str | None, item: Clause, rest: tuple[str, tuple[Clause, ...]] | None
    ) -> object:
        joint = joint if joint in (None, "or") else "and"
        if rest is None:
            return (joint or "", (item,))
        return (rest[0], (item, *rest[1])) if joint in (None, rest[0]) else None

    grammar.add(plural, f"[:] [both|either] {{{one}}} [{{more {plural}}}]", _list)
    grammar.add(
        f"more {plural}",
        f"([;] {{=and|or|but|although|though}} [either{again}] | , | ;) {{{one}}} "
        f"[{{more {plural}}}]",
        more,
    )
    for joint, words in {
        "and": "[all of the following | both of the following]",
        "or": "(any|one|either|at least one) of the following",
    }.items():
        grammar.add(
            plural,
            f"{words} [conditions] [holds|hold|applies|apply|is true|are true|are met] : "
            f"{{{one}}} {{more {plural}}}",
            lambda first, rest, joint=joint: _list(first, (rest[0] or joint, rest[1])),
        )


def add_to(grammar: Grammar) -> None:
    _add_complements(grammar)
    _add_clauses(grammar)


def _add_complements(grammar: Grammar) -> None:
    add, say = grammar.add, grammar.say
    add("adjunct", "[even] {located}")
    add(
        "adjunct",
        "{located} or ({located}|with {np})",
        lambda a, b, things: (it := b or having(things)) and Joined("or", (a, it)),
    )
    add(
        "adjunct",
        "with {np} or {located}",
        lambda things, b: (it := having(things)) and Joined("or", (it, b)),
    )
    add("adjunct", "with {np}", having)
    add("adjunct", "with {had}")
    add("adjunct", "(at|from) {had}", lambda it: it if isinstance(it, Compared) else None)
    add("adjunct", "having {past}")
    add("modifying", "(situated|located|standing|lying) {located}")
    add("adjunct", "without {np}", lambda things: (it := having(things)) and Negated(it))
    add("adjunct", "without {ing}", Negated)
    add(
        "adjunct",
        "without having {participle} [{period}]",
        lambda it, period: Negated(Ever(it, period) if period else it),
    )
    add("adjunct", "of {simple}", counting_in)
    add("adjunct", "of {measured}")
    add(
        "adjunct",
        "as {single}",
        lambda it: (
            Being(HOLE, it) if isinstance(it, Thing) and it.flags & {"action", "occasion"} else None
        ),
    )
    add("adjunct", "(made|performed|played|taken) {adjunct}")
    add("adjunct", "in possession of {np}", having)
    add(
        "adjunct",
        "(in the course of|during|in|on|as part of|with|by [means of]) {single}",
        lambda it: Being(HOLE, it) if isinstance(it, Thing) and "occasion" in it.flags else None,
    )
    add(
        "adjunct",
        "(by|with) [means of] {single}",
        lambda it: (
            Being(HOLE, it) if isinstance(it, Thing) and "action" in it.flags and it.name else None
        ),
    )
    add("modifying", "{adjunct}")
    add("modifying", "{ing}")
    add(
        "modifying",
        "{passive}",
        lambda it: (
            None
            if isinstance(it, Echo) or (isinstance(it, Does) and it.is_status and not it.who)
            else it
        ),
    )
    add("modifying", "{complement}")
    add("modifying", "not {modifying}", Negated)
    add("modifying", "not being {predicative}", Negated)
    add("modifying", "numbered {bound}", lambda bound: Compared(HOLE, bound))
    add("predicative", "{modifying}")
    add("predicative", "{adjectives} [{adjunct}]", lambda it, more: joined("and", it, more))
    add("predicative", "in {adjective}")
    add("predicative", "{np}", _being)
    add("predicative", "{size}")
    add("predicative", "such that OPEN {clause} CLOSE")
    add("size", "{simple} (long|in length)", counting_in)
    add(
        "size",
        "{simple}",
        lambda it: counting_in(it) if getattr(it, "bound", None) and it.bound.op else None,
    )
    add("predicative", "the only ({nominal}|one) (to|who) {finite}", _only_one)
    add("predicative", "[at|a] {rolls}", lambda rolls: _with_subject(rolls))
    add(
        "predicative",
        "one {tails}",
        lambda tails: None if any(isinstance(t, str) for t in tails) else joined("and", *tails),
    )
    add(
        "predicative",
        "neither {predicative} nor {predicative}",
        lambda a, b: Negated(Joined("or", (a, b))),
    )
    _add_list(grammar, "listed predicatives", "predicative")
    add("predicatives", "{listed predicatives}", _neither)

    add(
        "adverbial",
        "{moments} [{clock} | OPEN {clock} CLOSE] [(each|every|on any) day|daily]",
        lambda moment, *_: moment,
    )
    add("adverbial", "except {adverbial}", Negated)
    add("moments", "{moment} [or {moments}]", lambda one, more: joined("or", one, more))
    say(
        "moment",
        "(on|during|at|in) (those|these|that|this|such) (day|days|time|times|hours|period|moment)",
        Echo("time"),
    )
    add("adverbials", "{adverbial} [{adverbials}]", _at_all_those_times)


def _neither(said: Clause) -> Clause:
    """`not at a Depot or carrying a Card` is neither."""
    match said:
        case Joined("or", (Negated(first), *rest)) if not any(
            isinstance(it, Negated) for it in rest
        ):
            return Negated(Joined("or", (first, *rest)))
    return said


def is_mixed(times: Clause | None) -> bool:
    """In `at weekends or after noon on Mondays`, the last may not be said of both."""
    choices = times.parts if isinstance(times, Joined) and times.joint == "or" else ()
    return len({each.word.kinds if isinstance(each, Say) else None for each in choices}) > 1


def _at_all_those_times(one: Clause, more: Clause | None) -> Clause | None:
    return None if more and is_mixed(one) else joined("and", one, more)


def _only_one(thing: Thing | None, does: Clause) -> Clause:
    thing = thing or Thing(PLAYER)
    others = replace(thing, det="no", flags=thing.flags | {"other"})
    return Joined("and", (does, About(others, does)))


def _with_subject(rolls: Clause) -> Clause:
    if isinstance(rolls, Joined):
        return replace(rolls, parts=tuple(map(_with_subject, rolls.parts)))
    assert isinstance(rolls, Compared)
    return replace(rolls, subject=HOLE)


def _add_clauses(grammar: Grammar) -> None:
    add = grammar.add
    add("vp", "{finite}")
    add("vp", f"({BE}|gets|get|remains|remain) {{predicatives}}")
    add("vp", "(becomes|become) {bound}", lambda bound: Compared(HOLE, bound, comes_to=True))
    add("vp", "(becomes|become) {adjectives}", lambda it: Joined("and", (it,), comes_to=True))
    add("vp", "(comes up|lands|shows) [a] {rolls}", _with_subject)
    add("vp", "next {finite}")
    add("vp", "(lies|lie|stands) {located}")
    add("vp", "(has|have) just {past}", lambda it: Ever(it, Period(TURNS)))
    add("vp", "neither {finite} nor {finite}", lambda a, b: Negated(Joined("or", (a, b))))
    add(
        "vp",
        f"{BE} (not|no longer) {{predicative}}",
        lambda it: None if isinstance(it, Negated) else Negated(it),
    )
    add("vp", "((do|does|did) not | (fails|fail|failed) to) {finite}", Negated)
    add("vp", "(does|do) {plain}")
    add("past", "{participle}")
    add("state", "(has|have) {period} {past}", lambda period, it: Ever(it, period))
    add("state", "{past tense}", _earlier_this_turn)
    add("past", "been {passive}")
    add("state", "{vp} [{circumstances}]", lambda vp, more: joined("and", vp, more))
    add(
        "state",
        "{vp} ({how often} [{period}] | {period}) [{circumstances}]",
        lambda vp, often, a, b, more: joined("and", _counting(vp, often, a or b), more),
    )
    add(
        "state",
        "(has|have|had) [{=not|never}] {past} [{adverbials}] [{how often}] "
        "[before|so far] [{period} [before|so far]]",
        lambda no, past, when, often, period: _perfect(
            no, joined("and", past, when), often, period
        ),
    )
    add(
        "state",
        "{vp} for the {ordinal} time [{period}]",
        lambda vp, n, period: Nth(vp, n, period, of_the_same=True),
    )
    add("state", "first {vp} [{period}]", lambda vp, period: Nth(vp, 1, period))
    add(
        "state",
        "{vp} {running}",
        lambda vp, times: running(vp, *times),
    )
    add(
        "state",
        "{finite} after {ing} [{period}]",
        lambda vp, done, period: Joined("and", (vp, Ever(done, period))) if period else None,
    )
    add(
        "running",
        "[in|on|for] {count} [of eir] (consecutive|successive) {period noun} [of eir own|of eirs]",
        lambda n, word: (n.value, word),
    )
    add(
        "running",
        "[in|on|for] {count} [of eir] {period noun} (running|in a row|in succession)",
        lambda n, word: (n.value, word),
    )
    add("running", "(in|on) (consecutive|successive) {period noun}", lambda word: (2, word))
    add(
        "running",
        "{times} (running|in a row|in succession)",
        lambda n: (n.value, None) if isinstance(n, Name) else None,
    )
    add(
        "circumstances",
        "{circumstance} [{circumstances}]",
        _at_all_those_times,
    )
    add("circumstance", "{adverbial}")
    add("circumstance", "while {predicatives}")
    add(
        "circumstance",
        "(in|on|during) (a|any|the same) {period noun} (in which|on which|that|as|when|where) "
        "{clause}",
        lambda word, clause: Ever(clause, Period(word), either_order=True),
    )
    _add_list(grammar, "states", "state")

    add("simple clause", "{np} {states}", about)
    add("simple clause", "{owner} {place} {what it holds}", lambda who, _, it: about(who, it))
    add("what it holds", "(holds|contains|has) {np} [in it]", having)
    add("simple clause", "{bare clause} [{adverbials}]", lambda it, when: joined("and", it, when))
    add(
        "simple clause",
        "(it|{clock}) (is|falls|lies) [{=not}] {what time}",
        lambda _, no, it: Negated(it) if no else it,
    )
    add(
        "simple clause",
        "(it|{clock}) is {what time} and {what time}",
        lambda _, a, b: None if is_mixed(a) or is_mixed(b) else Joined("and", (a, b)),
    )
    add("what time", "{adverbials}")
    add("what time", "{when it is}")
    add(
        "simple clause",
        "there (is|are) {single}",
        lambda it: (
            About(it, Joined("and", ()))
            if isinstance(it, Thing) and it.kind and (it.mods or it.bound)
            else None
        ),
    )
    add(
        "simple clause",
        "{number} {states}",
        lambda it, said: (
            about(it, said)
            if it == ROLL or isinstance(it, HowMany | HowOften | Arithmetic)
            else None
        ),
    )
    add("game state", "[a|the] {adjective}", lambda it: it if takes(it, THE_GAME) else None)
    add("moment", "(during|in) {game state}", lambda it: About(THE_GAME, it))
    add(
        "simple clause",
        "(there|it) is [{=no|not}] {game state} [on|in force]",
        lambda no, it: About(THE_GAME, Negated(it) if no else it),
    )
    add(
        "simple clause",
        "{game state} (lasts|persists|continues|is (on|in force|in effect|in progress))",
        lambda it: About(THE_GAME, it),
    )
    add("simple clause", "it is not so that OPEN {clause} CLOSE", Negated)
    add("simple clause", "OPEN {clause} CLOSE")
    add("simple clause", "[a] {rolls} (is rolled|comes up)")
    _add_list(grammar, "clause", "simple clause", again="|if|while|that")
    add(
        "elliptical",
        "{passive}",
        lambda it: About(IT, it) if isinstance(it, Say | Does) and not takes(it, E) else None,
    )
    add(
        "elliptical",
        "{predicatives}",
        lambda it: (
            About(E, it) if fits(E, PLAYER) and takes(it, E) and not isinstance(it, Being) else None
        ),
    )


def _earlier_this_turn(done: Clause) -> Clause | None:
    """`began the Turn at a Depot` says its own period."""
    is_of_a_turn = isinstance(done, Say) and re.search(r"\b(start|begin).* Turn\b", done.word.name)
    return Ever(done, Period(TURNS)) if is_of_a_turn else None


def _counting(vp: Clause, often: Bound | None, period: Period | None) -> Clause:
    if isinstance(vp, Negated):
        return Negated(Ever(vp.clause, period, often))
    return Ever(vp, period, often)


def _perfect(no: str | None, past: Clause, often: Bound | None, period: Period | None) -> Clause:
    if no == "never":
        return (
            Ever(past, period, Bound("==", number(0)))
            if often is None
            else Negated(Ever(past, period, often))
        )
    return Negated(Ever(past, period, often)) if no else Ever(past, period, often)


def running(clause: Clause, count: int, word: Declaration | None) -> Clause:
    """It happens now, and happened in each of the periods before this one."""
    now, before = with_any_for_the_same(clause)[0], with_any_for_the_same(clause, "the")[0]
    earlier = (Ever(before, Period(word or TURNS, back, back)) for back in range(1, min(count, 12)))
    return joined("and", now, *earlier)


TURNS = Declaration("period", ("the shortest",))
"""Stands for the first period that the rules declare."""
