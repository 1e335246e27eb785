"""Sentences that bring in a new thing, or say what a word means."""

from dataclasses import replace
from typing import Any

from referee.english.grammar.clauses import BE
from referee.english.grammar.nouns import described
from referee.english.parsing.patterns import Grammar
from referee.english.syntax import (
    HOLE,
    THIS,
    Becoming,
    Existing,
    Figuring,
    Nested,
    Nothing,
    Noun,
    Part,
    Pronoun,
    Say,
    Statement,
    Thing,
    takes,
)


def add_to(grammar: Grammar) -> None:
    add = grammar.add
    # These say that something exists, which the search for new words has seen to already.
    new = "[new] [(type|kind|sort) of]"
    named = "(called|named|known as|:|,) [the|a]"
    there = "(there (is|exists|shall be|shall exist|are)|we have|let (us|'s) have|let there be)"
    add("part", f"{there} a {new} {{nominal}} {named} {{noun}}", _existing)
    add(
        "part",
        f"{there} a {new} {{nominal}}",
        lambda it: _existing(Thing(it.kind, mods=it.mods, terms=it.terms), it),
    )
    add(
        "part", f"[a|the] {{noun}} {BE} [a] {new} {{nominal}}", lambda it, sort: _existing(sort, it)
    )
    add(
        "part",
        f"[a|the] {{noun}} {BE} [both] a {{nominal}} and a {{nominal}}",
        lambda it, one, other: _existing(described(one, *other.mods), it),
    )
    add(
        "part",
        "(call|let us call|we call) {np} {status} [{qualifiers}]",
        lambda it, status, late: (
            (part := _defined(it, status)) and replace(part, qualifiers=late or ())
        ),
    )
    add(
        "part",
        f"a {new} {{nominal}} {named} {{noun}} (exists|is (added|introduced|created))",
        _existing,
    )
    add(
        "part",
        f"{there} a [new] (state|status|condition) {named} {{adjective}}",
        lambda _: Part(None, Nothing()),
    )

    # `A Regal Depot is one with ...` defines a word. The description comes second.
    add("definition", f"(a|the) {{nominal}} {BE} [defined as] (one {{tails}}|{{np}})", _definition)
    add("definition", f"[the] {{nominal}} {BE} (those {{tails}}|{{np}})", _definition)
    add(
        "definition",
        f"(the following|these) {{nominal}} {BE} {{status}} : {{np}}",
        lambda thing, status, names: _defined(names, status) if names.kind == thing.kind else None,
    )
    add(
        "definition",
        f"the following {BE} {{nominal}} : {{np}}",
        lambda thing, names: _definition(thing, None, names),
    )
    add(
        "definition",
        f"[the {{noun}}] {{np}} (({BE}|shall be) [all] [known as|called]|(make up|form) the "
        "category of) [the] {nominal}",
        lambda _, names, thing: (
            _definition(thing, None, names) if "plural" in thing.flags else None
        ),
    )
    add(
        "definition",
        f"{{np}} {BE} [known as|called] a {{modifier}} {{noun}}",
        lambda it, status, noun: (
            _defined(it, status) if it.kind == noun.kind and not noun.mods else None
        ),
    )
    add("part", f"{there} a {new} {{nominal}} OPEN {{noun}} CLOSE", _existing)
    add(
        "part",
        f"[a|the] {{noun}} {BE} [a] {new} {{nominal}} ([(with|at) a] {{particulars}}|OPEN "
        f"{{particulars}} CLOSE)",
        lambda it, sort, a, b: _existing(_with_particulars(sort, a or b), it),
    )
    add(
        "part",
        f"[a|the] {{noun}} {BE} added (as|to the game as) a {new} {{nominal}}",
        lambda it, sort: _existing(sort, it),
    )
    add(
        "nominal",
        "{noun} OPEN {particulars} CLOSE",
        lambda it, more: _with_particulars(it, more) if "action" in it.flags else None,
    )
    add("particulars", "{particular} [[;] {particulars}]", lambda one, more: (one, *(more or ())))
    add("particular", "{adjective}")
    add("particular", "{term}")
    add("particular", "{priced}")
    start = (
        "(initially|at (first|the (start|beginning) of (the|a|each) game)|to (begin|start) "
        "with|until (somebody|anybody|a player) (has [done so]|does [so]))"
    )
    none = "(nobody|no {noun}) is ({status}|{title}) | there is (no {adjective}|none)"
    grammar.say("impersonal", f"{start} ({none}) | ({none}) {start}", Nothing())
    add(
        "sentence",
        "{statement} ((together|along) with|as (is|are)|as well as|and so (is|are)) {np}",
        _and_also,
    )
    add(
        "part",
        "[add|create|introduce] [a] new {nominal} (:|,|called|named) [the] {noun} "
        "[, {particulars}]",
        lambda sort, it, more: _existing(_with_particulars(sort, more or ()), it),
    )
    add(
        "part",
        f"(this|it|this action) {BE} a {new} {{nominal}}",
        lambda sort: (
            Part(THIS, Existing(sort.mods, sort.terms))
            if "action" in sort.flags and not sort.name
            else None
        ),
    )
    add("sentence", "{particulars}", _in_brief)
    add(
        "part",
        "{nominal} : {action name} [, {particulars}]",
        lambda sort, it, more: _existing(_with_particulars(sort, more or ()), it),
    )
    add(
        "part",
        f"{there} a {new} {{nominal}} {named} {{noun}} , {{particulars}}",
        lambda sort, it, more: _existing(_with_particulars(sort, more), it),
    )
    add("part", f"{there} a {{noun}} , a {{nominal}}", lambda it, sort: _existing(sort, it))
    add(
        "short part",
        f"{BE} a {{nominal}}",
        lambda sort: (
            Part(None, Existing(sort.mods, sort.terms))
            if "goods" in sort.flags and not (sort.name or sort.mods)
            else None
        ),
    )
    grammar.say(
        "sentence",
        f"{there} a {{adjective}} [who is nobody {start}|who is {start} nobody]",
        Statement((), (Part(None, Nothing()),)),
    )


def _existing(sort: Thing | None, it: Thing) -> Part | None:
    if (
        sort is None
        or sort.kind != it.kind
        or sort.name
        or not it.name
        or not it.flags & {"goods", "action"}
    ):
        return None
    return Part(replace(it, mods=(), terms=()), Existing(sort.mods, sort.terms))


def _definition(
    defined: Thing, tails: tuple[Any, ...] | None, described: Noun | None
) -> Part | None:
    if len(defined.mods) != 1 or any(isinstance(each, str) for each in tails or ()):
        return None
    subject = described or Thing(defined.kind, "a", mods=tails or ())
    if subject.kind != defined.kind or not all(takes(each, subject) for each in tails or ()):
        return None
    return _defined(subject, defined.mods[0])


def _defined(subject: Noun, status: Any) -> Part | None:
    if isinstance(subject, Thing) and subject.name and "goods" in subject.flags:
        return None  # `_existing` reads that
    if not isinstance(status, Say) or not takes(status, subject):
        return None
    return Part(subject, Becoming(HOLE, status, standing=True))


def _with_particulars(thing: Thing, particulars: tuple[Any, ...]) -> Thing | None:
    terms = tuple(each for each in particulars if isinstance(each, Figuring))
    found = described(thing, *(each for each in particulars if each not in terms))
    fit = found and all(takes(each, thing) for each in terms)
    return replace(found, terms=(*found.terms, *terms)) if found and fit else None


def _and_also(statement: Statement, others: Noun) -> Statement | None:
    """`..., as are Alpha and Beta` gives more things the status that was just defined."""
    last = statement.parts[-1]
    if statement.fronted or last.qualifiers or not getattr(last.predicate, "standing", False):
        return None
    also = Statement((), (replace(last, subject=others),))
    part = Part(Pronoun("nobody"), Nested(also, loose=True))
    return (
        replace(statement, parts=(*statement.parts, part))
        if takes(last.predicate, others)
        else None
    )


def _in_brief(particulars: tuple[Any, ...]) -> Statement | None:
    """`Early, five minutes, 2 Coins.`, of the Action that has just been named."""
    terms = tuple(each for each in particulars if isinstance(each, Figuring))
    qualities = tuple(each for each in particulars if each not in terms)
    return Statement((), (Part(THIS, Existing(qualities, terms)),)) if terms else None
