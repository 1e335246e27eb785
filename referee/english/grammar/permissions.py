"""What may, may not and must be done, and on what terms."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from referee.english.grammar.clauses import BE, about, having, joined, running
from referee.english.grammar.nouns import ACTOR
from referee.english.grammar.prices_and_limits import add_prices_and_limits, limit_of, too_often
from referee.english.grammar.qualifiers import of_the_doing
from referee.english.grammar.statements import part_of
from referee.english.parsing.patterns import Grammar
from referee.english.syntax import (
    FREE,
    HOLE,
    THIS,
    About,
    Being,
    Clause,
    Does,
    Ever,
    Exempt,
    Group,
    Having,
    Illegal,
    Joined,
    Limit,
    May,
    MayNot,
    Must,
    Negated,
    Noun,
    Part,
    Passing,
    Period,
    Predicate,
    Pronoun,
    Qualifier,
    Say,
    Statement,
    Thing,
    one_at_a_time,
)
from referee.english.tree import PLAYER, Name, number

ANYONE = Thing(PLAYER, "a")
_MAY = (
    f"(may|can|[shall|will] {BE} (allowed|permitted|entitled|able|free) to"
    "|has the (option|right) to)"
)


_MAY_NOT = (
    "((may|can|must|shall|will) (not|never|no longer|neither)"
    f" | [shall|will] {BE} (not [allowed|permitted|able]|forbidden|unable) to"
    " | (shall|will) (not|never) be (allowed|permitted|able) to)"
)


_ALLOWED = "(allowed|permitted|legal|possible|available)"
ILLEGAL = (
    "(illegal|unlawful|forbidden|prohibited|banned|(not|no longer) "
    "(allowed|permitted|legal|possible|"
    "available)|"
    "unavailable|impossible|disallowed|against "
    "the rules)"
)


def add_to(grammar: Grammar) -> None:
    add = grammar.add
    add("doing", "{plain}")
    add("doing", "(take place|happen|occur) {adjuncts}", lambda where: joined("and", *where))
    add("doing", "be {passive}")
    add("doing", "contain {np}", having)
    add(
        "doing",
        "be {passive} (or|nor) ({passive}|{doing})",
        lambda a, b, c: joined("or", a, b or c),
    )
    add("doing", "be {predicatives}")
    add("doing", "both {finite} and {finite} {period}", _together)
    add("doing", "{finite} and {finite} {period}", _together)

    add("doing", "{plain} (or|! nor) {doing}", lambda a, b: joined("or", a, b))
    add("doing", "{plain} , nor {doing}", lambda a, b: joined("nor", a, b))
    add(
        "doing",
        "{finite} , {doing}",
        lambda a, b: joined("or", a, b) if getattr(b, "joint", "") in ("or", "nor") else None,
    )
    add("doing", "{finite} {running}", lambda does, times: running(does, *times))
    add(
        "doing",
        "{finite} after {ing} {period}",
        lambda does, done, period: joined("and", does, Ever(done, period)),
    )
    add_prices_and_limits(grammar)
    add("term of use", "{price}")
    add(
        "said",
        f"{_MAY} {{plain}} {{price}} ! {{adjuncts}} [{{terms of use}}]",
        lambda does, price, more, terms: (
            on_terms(May(replace(does, adjuncts=does.adjuncts + more)), (price, *(terms or ())))
            if isinstance(does, Say | Does)
            else None
        ),
    )
    add(
        "said",
        "(may|can) [{=only}] (take place|happen|occur) [{=only}] {adjuncts}",
        lambda a, b, where: (
            (Illegal(unless=True, bare=True), (Qualifier("only", of_the_doing(where)),))
            if a or b
            else None
        ),
    )
    add("term of use", "OPEN {term of use} CLOSE")
    add("term of use", "[but|and] {at most}")
    add(
        "term of use",
        "[but|and] only {adjuncts} | {adjuncts} ! only $",
        lambda a, b: Qualifier("only", of_the_doing(a or b)),
    )
    add(
        "terms of use",
        "[{qualifiers}] {term of use} [{terms of use}]",
        lambda before, one, more: (*(before or ()), one, *(more or ())),
    )
    add("early terms", "{term of use} [{early terms}]", lambda one, more: (one, *(more or ())))
    add("permitted", "{doing}", May)
    add(
        "permitted",
        "(pay|spend|discard|give up|hand (over|in)|surrender|expend|use up|stake|wager|bet) "
        "{outlay} ((and|to|in order to) {doing}|(on|for|in|by) {performed}|[in|by] {ing})",
        lambda price, *does: May(next(filter(None, does)), price=price),
    )
    add(
        "permitted",
        "take {minutes} (over {performed}|to {doing})",
        lambda time, a, b: May(a or b, price=time),
    )
    add(
        "part",
        "{performed} (is|shall be) (available|open) ({price}|to {holder} [{price}]) [{qualifiers}]",
        lambda does, a, who, b, late: Part(who or ANYONE, May(does, price=a or b), late or ()),
    )
    add("permitted", "{deed} (and|to|in order to) {doing}", _after_paying)
    add(
        "permitted",
        "{deed} by ([first] {ing}|[means of|way of] {performed})",
        lambda deed, a, b: May(a or b, then=(deed,)),
    )
    add(
        "said",
        f"{_MAY} [{{qualifiers}}] [{{early terms}}] [{{=only}}] [(choose|elect|opt) to|if e "
        f"(wishes|likes|chooses)] {{permitted}} [{{terms of use}}]",
        lambda early, first, only, may, terms: on_terms(
            replace(may, only=bool(only)), (*(early or ()), *(first or ()), *(terms or ()))
        ),
    )
    add("statement", "[{openings}] {early terms} {statement}", _with_fronted_terms)
    add("said", f"{_MAY} [{{=only}}] {{doing}} {{period}} [{{terms of use}}]", _so_many_times)
    add("said", f"{_MAY_NOT} {{doing}} {{period}}", lambda does, period: _not_so_many(does, period))
    add("said", f"{_MAY} {{doing}}", _at_most)
    add(
        "said",
        f"{_MAY} be {{passive}} only by {{np}}",
        lambda done, who: (
            (May(replace(done, who=who), only=True), ())
            if isinstance(done, Does) and done.who is None and who.kind == PLAYER
            else None
        ),
    )
    add("said", f"{_MAY} only {{doing}}", lambda it: _at_most(_up_to(it)))
    add(
        "part",
        "{np} [{qualifiers}] (shall|will|must|is to|are to) {doing} [{too often}] [{qualifiers}]",
        lambda who, early, does, limit, late: (
            part_of(
                who, early, (May(does, limit=limit and replace(limit, exceeded=True)), ()), late
            )
            if getattr(who, "det", "") == "no"
            else None
        ),
    )
    add(
        "part",
        "(nor|neither|under no circumstances|at no time|in no case|on no account) (may|can|shall) "
        "{np} {doing} [{too often}] [{qualifiers}]",
        lambda who, does, limit, late: part_of(who, None, (MayNot(does, limit), ()), late),
    )
    add(
        "said",
        "(requires|require) ({np} to {states}|that {np} [must] {states}|{had})",
        lambda a, x, b, y, had: (it := about(a or b or ACTOR, x or y or had)) and (Must(it), ()),
    )
    add(
        "said",
        f"({_MAY_NOT} [{{qualifiers}}] {{doing}} | {BE} (forbidden|prohibited|barred|banned|"
        f"prevented) from {{ing}}) [{{too often}}] [{{span}}]",
        lambda early, a, b, limit, span: _may_not(early, a or b, limit, span),
    )
    add(
        "said",
        f"{_MAY} {{doing}} {{too often}}",
        lambda does, limit: (May(does, limit=replace(limit, exceeded=True)), ()),
    )
    add("said", f"{_MAY} {{doing}} {{span}}", lambda does, span: (May(does, span=span), ()))
    add(
        "said",
        "(must|has to|have to|(needs|need) to|(is|are) required to) [first] {states}",
        lambda state: (Must(state), ()),
    )
    add(
        "said",
        "(must|may) (name|specify) {single}",
        lambda it: (
            (Must(About(Thing(it.kind, "the", flags=frozenset({"named"})), Being(HOLE, it))), ())
            if it.kind
            else None
        ),
    )
    add("part", "{owner} {place} {said} [{qualifiers}]", _of_its_owner)
    add("said", "must have {qualifiers} {had}", lambda early, had: (Must(had), early))
    add("said", "(needs|need|requires) {np}", lambda things: (Must(Having(HOLE, things)), ()))
    add("said", "(needs|need) {had}", lambda had: (Must(had), ()))
    add(
        "purpose",
        "(in order to|to|before e (may|can)) ({finite} [or {plain}]|be {adjective}) | before {ing}",
        lambda a, other, state, b: Qualifier(
            "to", joined("or", a, other, state, b), is_early=b is not None
        ),
    )
    add(
        "said",
        f"({BE}|shall be|becomes) [considered|deemed] {ILLEGAL} [{{adjuncts}}] | (does|do) not "
        f"work [{{adjuncts}}]",
        lambda a, b: (Illegal(), (Qualifier("while", of_the_doing(a or b)),) if a or b else ()),
    )
    add(
        "said",
        f"({BE} only {_ALLOWED}|only (works|work)) {{adjuncts}} | ({BE} {_ALLOWED}|works|work) "
        f"only {{adjuncts}}",
        lambda a, b: (Illegal(unless=True, bare=True), (Qualifier("only", of_the_doing(a or b)),)),
    )
    add("said", "[{=only}] (works|work)", lambda only: (Illegal(unless=True, bare=not only), ()))

    add(
        "said",
        f"{BE} [{{=only}}] {_ALLOWED}",
        lambda only: (Illegal(unless=True), ()) if only else (Illegal(unless=True, bare=True), ()),
    )
    add(
        "part",
        f"it ({BE}|shall be) {ILLEGAL} [for {{np}}] to {{doing}} [{{too often}}] [{{qualifiers}}]",
        lambda who, does, limit, late: part_of(
            who or ANYONE, None, (MayNot(does, limit), ()), late
        ),
    )
    add("part", "only {np} {said} [{qualifiers}]", lambda who, said, late: _only(who, said, late))
    add(
        "part",
        "[only] {performed} [(is|are) (allowed|permitted)|(may|can) be (made|performed|played)] "
        "[(per|by each|for each) player] {period} [per player]",
        _ration,
    )
    add(
        "part",
        "no {doings} [is (allowed|permitted)] [{qualifiers}]",
        lambda does, late: part_of(ANYONE, None, (MayNot(does), ()), late),
    )
    add(
        "said",
        f"{_MAY} be neither {{passive}} nor {{passive}}",
        lambda a, b: (MayNot(joined("or", a, b)), ()),
    )
    add(
        "said",
        f"{BE} {ILLEGAL} (to|for) {{holder}}",
        lambda who: (Illegal(), (Qualifier("for", things=who),)),
    )
    add(
        "said",
        f"[shall] {BE} (only ({_ALLOWED}|open)|({_ALLOWED}|open) only) (to|for) {{holder}}",
        lambda who: (Illegal(unless=True, bare=True), (_only_for(who),)),
    )
    add(
        "next parts",
        ", (available|open) [only] to {holder} [{next parts}]",
        lambda who, rest: (
            Part(THIS, Illegal(unless=True, bare=True), (_only_for(who),), after_comma=True),
            *(rest or ()),
        ),
    )
    add(
        "sentence",
        f"{{statement}} (;|,) (otherwise|or else|if not) (the|eir|that) {{noun}} {BE} {ILLEGAL}",
        lambda it, _: it if isinstance(it.parts[-1].predicate, Must) else None,
    )
    runs = "(run|runs|sail|sails|operate|operates|fly|flies|work|works)"
    add(
        "part",
        f"[the] {{means}} ((does|do|will) not|{{=only}}) {runs} {{adverbials}}",
        lambda _, only, when: Part(THIS, Illegal(unless=bool(only)), (Qualifier("while", when),)),
    )
    add(
        "permitted",
        "{deed} by (paying|spending) {outlay} and {ing}",
        lambda deed, price, does: May(does, price=price, then=(deed,)),
    )
    add(
        "part",
        "(only|no more than|at most) {count} {nominal} (may|can) {doing} {period}",
        _between_them,
    )
    add(
        "doings",
        "{ing} [(or|nor|,) {doings}]",
        lambda one, more: joined("or", one, *_choices(more)),
    )
    add(
        "term of use",
        "(, against|on|in respect of) {single}",
        lambda it: Qualifier("where", things=it),
    )
    add(
        "permitted",
        "(trade|exchange|swap|cash) [in] {amount} for {amount} (by {ing}|(by [means of]|with|"
        "through|using) {performed})",
        lambda price, got, a, b: May(a or b, price=price, then=(Passing(None, HOLE, got),)),
    )
    need_not = f"(need not|(does|do) not (need|have) to|{BE} not (required|obliged) to)"
    add(
        "said",
        f"{need_not} {{state}} [in order] to {{doing}}",
        lambda state, does: (May(joined("and", does, Negated(state))), ()),
    )
    add(
        "said",
        f"{need_not} pay ([anything] (to {{doing}}|for {{performed}})|the (cost|price) of "
        f"{{performed}})",
        lambda *does: (May(next(filter(None, does)), price=FREE), ()),
    )
    add(
        "part",
        f"{{performed}} {BE} (limited|restricted) to {{at most}}",
        lambda does, most: Part(ANYONE, May(does, only=True, limit=most[1])),
    )


def on_terms(may: May, terms: Sequence[Any]) -> tuple[May, tuple[Qualifier, ...]] | None:
    """`terms` are a price, a limit and qualifiers, in any order."""
    qualifiers = []
    for term in terms:
        if isinstance(term, Qualifier):
            qualifiers.append(term)
        elif isinstance(term, tuple) and may.limit is None:
            may = replace(may, only=may.only or term[0], limit=term[1])
        elif may.price is None and not isinstance(term, tuple):
            may = replace(may, price=term)
        else:
            return None
    return may, tuple(qualifiers)


def _with_fronted_terms(fronted: Any, terms: Any, statement: Statement) -> Statement | None:
    """`For 2 Coins, a Player may ...`, and `Once a Game, ...`."""
    first, *rest = statement.parts
    if any(isinstance(each, Qualifier) for each in terms):
        return None
    fronted = (*(fronted or ()), *statement.fronted)
    if isinstance(first.predicate, May) and (said := on_terms(first.predicate, terms)):
        return Statement(fronted, (replace(first, predicate=said[0]), *rest))
    if len(terms) == 1 and isinstance(terms[0], tuple):
        return Statement(fronted, (first, *rest, Part(None, Exempt(limit=terms[0][1]))))
    return None


def _of_its_owner(owner: Noun, _: object, said: Any, late: Any) -> Part | None:
    """What a Player's Bag may hold is what e may."""
    is_of_holding = isinstance(getattr(said[0], "clause", None), Having)
    return part_of(owner, None, said, late) if is_of_holding else None


def _only_for(who: Noun) -> Qualifier:
    return Qualifier("only", About(ACTOR, Being(HOLE, who)))


def _choices(clause: Clause | None) -> tuple[Clause | None, ...]:
    return clause.parts if isinstance(clause, Joined) and clause.joint == "or" else (clause,)


def _after_paying(deed: Predicate, does: Clause) -> May | None:
    if isinstance(deed, Passing) and deed.source == HOLE and deed.target is not None:
        return May(does, then=(replace(deed, must=True),))
    return None


def _together(one: Clause, other: Clause, period: Period) -> Clause:
    return joined("and", one, Ever(other, period, either_order=True))


def _so_many_times(only: str | None, does: Clause, period: Period, terms: Any) -> Any:
    """`may buy only one Card a Turn` limits how often e buys a Card."""
    once, bound = one_at_a_time(does)
    if bound is None or not (limit := limit_of(bound, period, None, ("", "<=", "=="))):
        return _not_so_many(does, period, May) if not only else None
    restricts = only or bound.op or bound.value != number(1)
    return on_terms(May(once, bool(restricts), limit=limit), terms or ())


def _between_them(most: Name, who: Thing, does: Clause, period: Period) -> Part | None:
    """`Only one Player may sing in a Round`."""
    if who.kind != PLAYER or most != number(1) or who.mods:
        return None
    other = About(Thing(PLAYER, "a", flags=frozenset({"other"})), Ever(does, period))
    return Part(ANYONE, MayNot(does), (Qualifier("if", other),))


def _ration(does: Clause, period: Period) -> Part | None:
    """`Only one Swap is allowed a Turn`."""
    once, bound = one_at_a_time(does)
    limit = bound and limit_of(bound, period, None, ("", "<=", "=="))
    return Part(ANYONE, May(once, only=True, limit=limit)) if isinstance(limit, Limit) else None


def _not_so_many(does: Clause, period: Period, said: Any = MayNot) -> Any:
    if (
        isinstance(does, Say)
        and isinstance(two := does.args[-1], Group)
        and two.joint == "and"
        and len(two.members) == 2
    ):
        one, other = (replace(does, args=(*does.args[:-1], each)) for each in two.members)
        return said(_together(one, other, period)), ()
    once, bound = one_at_a_time(does)
    limit = bound and too_often(bound, period, None)
    return limit and (said(once, limit=replace(limit, exceeded=True)), ())


def _up_to(state: Clause) -> Clause:
    if isinstance(state, Having) and isinstance(things := state.things, Thing) and things.bound:
        return replace(
            state, things=replace(things, bound=replace(things.bound, op=things.bound.op or "<="))
        )
    return state


def _at_most(state: Clause) -> Any:
    """`may have at most two Cards` allows nothing, and forbids having more."""
    if isinstance(state, Having) and isinstance(things := state.things, Thing):
        bound = things.bound
        if bound and bound.op in ("<=", "=="):
            more = replace(things, bound=replace(bound, op=">"))
            return MayNot(replace(state, things=more)), ()
    return None


def _may_not(early: Any, clause: Clause, limit: Limit | None, span: Any) -> Any:
    if limit and getattr(clause, "joint", "") == "nor":
        return None  # after a comma, the limit may be on the last alone
    return MayNot(clause, limit, span), early or ()


def _only(who: Noun, said: Any, late: tuple[Qualifier, ...] | None) -> Part | None:
    """`Only a Dizzy Player may sing` is `A Player may sing only if e is a Dizzy Player`."""
    predicate, own = said
    if not isinstance(predicate, May) or who.kind is None:
        return None
    if isinstance(who, Thing) and who.det == "":
        who = replace(who, det="a")
    focus = Qualifier("only", About(Pronoun("subject"), Being(HOLE, who)))
    return part_of(Thing(who.kind or "", "a"), None, (predicate, (*own, focus)), late)
