"""Whole sentences: what may, must and does happen, and when."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from referee.english.grammar.figures import figuring
from referee.english.grammar.nouns import ACTOR, THE_GAME, THEM, E, described, owned
from referee.english.grammar.numbers import ROLL
from referee.english.parsing.patterns import Grammar
from referee.english.parsing.tokens import Token
from referee.english.syntax import (
    HOLE,
    Becoming,
    Bound,
    Clause,
    Compared,
    Exempt,
    Figuring,
    May,
    MayNot,
    Must,
    Nested,
    Nothing,
    Noun,
    Part,
    Passing,
    Predicate,
    Pronoun,
    Qualifier,
    Rolling,
    Say,
    Statement,
    Thing,
    takes,
)
from referee.english.tree import PLAYER, Name, number
from referee.mechanics.declarations import Declaration

THE_ACT = Pronoun("act")
"""The thing that is being done, as the subject of `which costs nothing`."""


def part_of(
    subject: Noun | None,
    early: tuple[Qualifier, ...] | None,
    said: Any,
    late: tuple[Qualifier, ...] | None,
) -> Part | None:
    predicate, own = said
    if subject is not None and not takes(predicate, subject):
        return None
    if subject in (E, THEM) and any(each.sort == "each gone" for each in early or ()):
        return None  # `they each` are two
    early = tuple(replace(each, is_early=True) for each in early or ())
    return Part(subject, predicate, (*early, *own, *(late or ())))


def _has_a_purpose(who: Noun, said: Predicate, purpose: Qualifier) -> bool:
    """What must be done `before singing` is done for it. What may not be done before it is not."""
    if isinstance(said, May | MayNot) and purpose.is_early:
        return False
    return not (isinstance(said, May) and who.kind == PLAYER and getattr(who, "det", "") != "no")


def _must(deed: Predicate) -> Predicate:
    if isinstance(deed, Passing) and deed.source == HOLE and deed.target is not None:
        return replace(deed, must=True)
    return deed


def _following(comma: bool, part: Part, rest: tuple[Part, ...] | None) -> tuple[Part, ...] | None:
    return (replace(part, after_comma=comma), *(rest or ()))


def _by_cases(one: Part, following: Part, rest: tuple[Part, ...]) -> Part | None:
    """`loses a Coin unless e is Lucky, in which case e gains one`."""
    *others, condition = one.qualifiers
    is_deed = not isinstance(one.predicate, May | MayNot | Must | Figuring)
    if others or not is_deed or one.subject is None or condition.clause is None:
        return None
    who = E if isinstance(one.subject, Thing) and one.subject.det != "the" else one.subject
    usual, then = Part(who, one.predicate), (replace(following, in_that_case=False), *rest)
    when = (Qualifier("if", condition.clause),)
    if condition.sort == "if":
        return Part(one.subject, Nested(Statement(when, (usual, *then))))
    return Part(one.subject, Nested(Statement(when, then), Statement((), (usual,))))


def _statement(
    fronted: tuple[Qualifier, ...] | None, first: Part, rest: tuple[Part, ...] | None
) -> Statement | None:
    if (
        rest
        and isinstance(first.predicate, May)
        and isinstance(it := rest[0].predicate, Exempt)
        and it.limit
    ):
        return None  # the limit is on what may be done
    parts = (first, *(rest or ()))
    for at, (one, following) in enumerate(pairwise(parts)):
        if following.in_that_case and any(it.sort in ("if", "unless") for it in one.qualifiers):
            if isinstance(one.predicate, May) and one.qualifiers[-1].sort != "unless":
                continue  # that is the case in which e does it
            both = _by_cases(one, following, parts[at + 2 :])
            if both is None:
                return None
            return (
                _statement(fronted, first, (*parts[1:at], both))
                if at
                else _statement(fronted, both, ())
            )
    subject = first.subject
    for part in rest or ():
        if part.subject is None and subject is not None and not takes(part.predicate, subject):
            return None
        subject = part.subject or subject
    # What stands between the subject and the first verb is said of the verbs after it too.
    early = tuple(each for each in first.qualifiers if each.is_early and each.clause and rest)
    if early and not isinstance(first.predicate, May | MayNot | Must):
        first = replace(first, qualifiers=tuple(it for it in first.qualifiers if it not in early))
        fronted = (*(fronted or ()), *early)
    return Statement(fronted or (), (first, *(rest or ())))


def _loose(statement: Statement | None) -> Part | None:
    """A clause with its own condition ends where the next such clause begins."""
    if statement is None or any(
        getattr(each.predicate, "loose", False) for each in statement.parts
    ):
        return None
    return Part(Pronoun("nobody"), Nested(statement, loose=True))


def _who_must(fronted: Any, who: Noun, state: Clause, part: Part, rest: Any) -> Statement | None:
    """`The named Player, who must be Rich, pays ...`."""
    if not takes(state, who) or getattr(who, "det", "the") != "the":
        return None
    return _statement(fronted, Part(who, Must(state)), (replace(part, subject=who), *(rest or ())))


def _for_a_time(span: Clause, statement: Statement) -> Statement | None:
    """`Until noon, e may not sing`."""
    (part, *rest), said = statement.parts, statement.parts[0].predicate
    if rest or not isinstance(said, May | MayNot | Becoming) or said.span:
        return None
    return replace(statement, parts=(replace(part, predicate=replace(said, span=span)),))


def _or_else(who: Noun, deed: Predicate, other: Noun, when: Qualifier) -> Part | None:
    """`gains 1 Coin, or 3 if e is Lucky`."""
    if not isinstance(deed, Passing) or deed.things == HOLE or when.sort not in ("if", "while"):
        return None
    if isinstance(other, Thing) and "again" in other.flags:
        if not isinstance(deed.things, Thing):
            return None
        other = replace(deed.things, det="", bound=other.bound or Bound("", number(1)))
    same = E if isinstance(who, Thing) and who.det != "the" else who
    usual = Statement((), (Part(same, deed),))
    instead = Statement((when,), (Part(same, replace(deed, things=other)),))
    return Part(who, Nested(instead, usual))


def _two_figures(
    what: Noun, figure: Declaration, usual: Any, special: Any, when: Qualifier
) -> Statement | None:
    """`costs 1 Coin, or 2 Coins on Sundays`."""
    one, other = figuring(figure, HOLE, usual), figuring(figure, HOLE, special)
    if not (one and other and takes(one, what)) or when.sort not in ("if", "while") or figure.adds:
        return None
    otherwise = replace(when, sort="unless")
    return Statement((), (Part(what, one, (otherwise,)), Part(what, other, (when,), True)))


def _more_of_the_same(joint: str, things: Noun, late: Any, rest: Any) -> tuple[Part, ...] | None:
    """`gains 1 Coin, and a further one for each ...`. It has the verb of the part before."""
    if joint == "and" and "extra" not in getattr(things, "flags", ()):
        return None
    return _following(True, Part(None, Passing(None, None, things), late or ()), rest)


def _latest(thing: Thing, did: Clause | None, does: Clause | None, title: Thing) -> Part | None:
    who = described(replace(thing, det="a"), *filter(None, (did, does)))
    return Part(who, Becoming(HOLE, title.mods[0], sole=True)) if who else None


def _for_whom(said: Predicate, who: Noun, late: Any) -> Part | None:
    if not isinstance(said, Figuring) or said.payer is not None:
        return None
    if said.subject == Thing(PLAYER, "a"):
        return Part(who, replace(said, subject=HOLE), late or ())
    return Part(said.subject, replace(said, subject=HOLE, payer=who), late or ())


def _by_chance(fronted: Any, ways: Name, sides: Name, part: Part, rest: Any) -> Statement | None:
    if not 0 < int(ways.value) < int(sides.value) <= 1000:
        return None
    lucky = _statement((Qualifier("if", Compared(ROLL, Bound("<=", ways))),), part, rest)
    nobody = Pronoun("nobody")
    roll = Part(nobody, Rolling(int(sides.value)))
    return lucky and Statement(fronted or (), (roll, Part(nobody, Nested(lucky))))


def _otherwise_so(statement: Statement, other: Clause) -> Statement | None:
    """`is Lit by day, and Dark otherwise`."""
    part, *rest = statement.parts
    limits = (*statement.fronted, *part.qualifiers)
    if rest or len(limits) != 1 or not getattr(part.predicate, "standing", False):
        return None
    if limits[0].sort not in ("if", "while", "only") or not isinstance(part.predicate, Becoming):
        return None
    said = replace(part.predicate, status=other)
    usual = replace(part, qualifiers=(replace(limits[0], sort="while"),))
    opposite = Part(part.subject, said, (replace(limits[0], sort="unless"),), True)
    return Statement((), (opposite,) if limits[0].sort == "only" else (usual, opposite))


def _trimmed(deed: Predicate, follows: str) -> tuple[Predicate, tuple[()]] | None:
    if isinstance(deed, Passing) and deed.things != HOLE:
        sort = "loss" if deed.source == HOLE else "gain"
        return (deed, ()) if follows in ("any", sort) else None
    is_final = isinstance(deed, Say) and deed.word.final
    return (deed, ()) if is_final and follows == "any" else None


def _before_an_ing(tokens: Sequence[Token], at: int) -> Iterator[tuple[int, bool]]:
    """In `may sing thereby gaining a Coin`, the verb's form is all that joins it on."""
    if tokens[at].word.endswith("ing"):
        yield at, True


def add_to(grammar: Grammar) -> None:
    add = grammar.add
    add("said", "[(shall|will) [each]] {deed}", lambda deed: (deed, ()))
    add(
        "said",
        "(must|has to|have to|is to|is (required|obliged) to) {deed}",
        lambda deed: (_must(deed), ()),
    )
    add(
        "said",
        "{deed} {span}",
        lambda deed, span: (
            (replace(deed, adjuncts=(span,)), ())
            if isinstance(deed, Say) and deed.word.sort == "phrase"
            else None
        ),
    )
    add(
        "said",
        "{finite} [{span}]",
        lambda it, span: (
            (Becoming(HOLE, it, span, standing=True), ())
            if isinstance(it, Say) and it.word.sort == "fact" and it.word.check
            else None
        ),
    )
    add("said", "[shall|will] {figuring}", lambda it: (it, ()))
    add(
        "said",
        "(must|has to|have to) {figuring}",
        lambda it: (it, ()) if it.payer == HOLE and not it.figure.adds else None,
    )
    add(
        "part",
        "{np} [{qualifiers}] [:] {said} [{qualifiers}] [{purpose} [{qualifiers}]]",
        lambda who, early, said, late, to, last: (
            None
            if to and not _has_a_purpose(who, said[0], to)
            else part_of(who, early, said, (*(late or ()), *([to] if to else ()), *(last or ())))
        ),
    )
    add(
        "part",
        "{impersonal} [{qualifiers}]",
        lambda it, late: (
            Part(it.subject, replace(it, subject=HOLE), late or ())
            if isinstance(it, Figuring)
            else Part(Pronoun("nobody"), it, late or ())
        ),
    )
    add(
        "part",
        "OPEN {statement} [; otherwise {statement}] CLOSE",
        lambda it, other: Part(Pronoun("nobody"), Nested(it, other)),
    )
    add(
        "part",
        "{np} (each|both) {deed} [{qualifiers}]",
        lambda who, deed, late: (
            None if isinstance(who, Pronoun) else part_of(who, None, (deed, ()), late)
        ),
    )
    add("part", "{definition}")
    add("short part", "{said} [{qualifiers}]", lambda said, late: part_of(None, None, said, late))
    add("next part", "{part}")
    add("next part", "{short part}")
    add(
        "next part",
        "{qualifiers} {short part}",
        lambda early, part: replace(
            part, qualifiers=(*(replace(each, own=True) for each in early), *part.qualifiers)
        ),
    )
    add(
        "next part",
        "{openings} {part} [{next parts}]",
        lambda fronted, first, rest: _loose(_statement(fronted, first, rest)),
    )
    joints = (
        "(and [so]|but|whereupon|so [that]|; "
        "[and|but]|:|at which point|and in (doing so|so doing)|in doing so|with the result "
        "that|as a result of which|whereas)"
    )
    add(
        "next parts",
        f"(! {joints} {{next part}}|, [{joints}] {{next part}}) [{{next parts}}]",
        lambda a, b, rest: _following(b is not None, a or b, rest),
    )
    grammar.scanners["before an ing"] = _before_an_ing
    add(
        "next parts",
        "! {before an ing} {short part} [{next parts}]",
        lambda _, part, rest: _following(False, part, rest),
    )
    add(
        "next parts",
        "(after which|and after that) {next part} [{next parts}]",
        lambda part, rest: _following(True, replace(part, is_after=True), rest),
    )
    add(
        "next parts",
        "in which case {next part} [{next parts}]",
        lambda part, rest: _following(True, replace(part, in_that_case=True), rest),
    )
    add(
        "next parts",
        "(in order to|to|so as to) {deed} [{qualifiers}] [{next parts}]",
        lambda deed, late, rest: _following(False, Part(ACTOR, deed, late or ()), rest),
    )
    add(
        "next parts",
        "(which|that) {short part} [{next parts}]",
        lambda part, rest: _following(True, replace(part, subject=THE_ACT), rest),
    )
    add(
        "next parts",
        "! {figuring} [{next parts}]",
        lambda it, rest: _following(True, Part(THE_ACT, it), rest),
    )
    add("statement", "[{openings}] {part} [{next parts}]", _statement)
    add("sentence", "{statement}")
    add(
        "sentence",
        "OPEN {sentence} CLOSE",
        lambda it: None if isinstance(it, Statement) and it.fronted else it,
    )
    add("sentence", "(note that|but|and|so|further|that is|in other words|note :) {sentence}")
    add("sentence", "{proclaiming} that {sentence}", lambda _, it: it)

    add(
        "part",
        "{np} [shall|will|must] {deed} (or {amount} [instead] {qualifier} [instead]|OPEN [or] "
        "{amount} {qualifier} CLOSE)",
        lambda who, deed, a, when, b, other: _or_else(who, deed, a or b, when or other),
    )
    add(
        "next parts",
        "[but|and] {once only} [{next parts}]",
        lambda limit, rest: _following(True, Part(None, Exempt(limit=limit)), rest),
    )
    add("once only", "{at most}", lambda it: it[1] if it[0] else None)
    add(
        "once only",
        "(, {at most} | OPEN {at most} CLOSE)",
        lambda a, b: None if (a or b)[0] and a else (a or b)[1],
    )
    add("once only", "(not|never|no) {too often}")

    add(
        "part",
        "(the (last|latest|most recent) {nominal} (to have {past}|(to|who) {finite})|(whichever "
        "{nominal}|(the {nominal}|anybody) who) (last|most recently) {finite}) (is|becomes|shall "
        "be) [known as|called] {title}",
        lambda a, did, does, b, c, more, title: _latest(
            a or b or c or Thing(PLAYER), did, does or more, title
        ),
    )

    that = Thing(PLAYER, "the", flags=frozenset({"that"}))
    add(
        "next parts",
        ", who {short part} [{next parts}]",
        lambda part, rest: (
            _following(True, replace(part, subject=that), rest)
            if takes(part.predicate, that) and not isinstance(part.predicate, Must | May | MayNot)
            else None
        ),
    )
    add(
        "next parts",
        ", whose {attribute} {short part} [{next parts}]",
        lambda word, part, rest: (
            (it := owned(word, that)) and _following(True, replace(part, subject=it), rest)
        ),
    )
    add(
        "part",
        "there (is|shall be) {game state} [on|in force] [{lasting}] [{qualifiers}]",
        lambda it, span, late: Part(THE_GAME, Becoming(HOLE, it, span, standing=True), late or ()),
    )

    add(
        "next parts",
        "(whose {figure noun}|the {figure noun} of which) [shall|will] {altered} [{next parts}]",
        lambda a, b, change, rest: (
            (it := figuring(a or b, HOLE, change)) and _following(True, Part(THE_ACT, it), rest)
        ),
    )
    add(
        "next parts",
        "(by which|whereby) {part} [{next parts}]",
        lambda part, rest: _following(
            True, replace(part, subject=ACTOR) if part.subject == Thing(PLAYER, "a") else part, rest
        ),
    )
    add(
        "next parts",
        "for which {part} [{next parts}]",
        lambda part, rest: (
            _following(True, part, rest) if isinstance(part.predicate, Passing) else None
        ),
    )

    # What a rule tells for the fun of it, on the way to an effect.
    add("said", "{colour before an effect}", lambda _: (Nothing(), ()))
    add("said", "[shall|will|must] {deed} ! {trimming}", _trimmed)
    add("next parts", "and {afterword}", lambda _: ())
    add("next parts", "(;|and|:) {said again}", lambda _: ())
    add(
        "statement",
        "[{openings}] there is a {count} in {count} chance that {part} [{next parts}]",
        _by_chance,
    )
    add(
        "sentence",
        "{statement} (and|but) [is|are] {adjective} (otherwise|at [all|any] other (times|time))",
        _otherwise_so,
    )

    add("next parts", "{=and|plus} {amount} [{qualifiers}] [{next parts}]", _more_of_the_same)

    add(
        "part",
        "{impersonal} (for|to) {holder} [{qualifiers}]",
        _for_whom,
    )
    add(
        "part",
        "(its|the) effect [of (this|the) action] is to {deed} [{qualifiers}]",
        lambda deed, late: Part(ACTOR, deed, late or ()),
    )

    add(
        "statement",
        "{np} {figure verb} ({change} (or|but) {change} {qualifier} | {change} {qualifier} "
        "(and|or|but) {change} (otherwise|at [all|any] other (times|time)))",
        lambda what, figure, a, b, when, c, other, d: _two_figures(
            what, figure, a or d, b or c, when or other
        ),
    )
    add("statement", "{span} , {statement}", _for_a_time)
    add(
        "part",
        "{np} (is|are) so {word} that {part}",
        lambda who, _, part: replace(part, subject=who) if part.subject == E else None,
    )

    add(
        "statement",
        "[{openings}] {simple} , (who|which) must {states} , {short part} [{next parts}]",
        _who_must,
    )
    add(
        "next parts",
        ", {without is} [{next parts}]",
        lambda say, rest: _following(True, Part(THE_ACT, say), rest),
    )
