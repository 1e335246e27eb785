"""Having things, and how many of them there are."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from referee.english import syntax as s
from referee.english import tree as t
from referee.english.grammar.lexicon import is_having
from referee.english.meaning import referring
from referee.english.meaning.scene import Unclear
from referee.english.tree import PLAYER, Conditions, Term
from referee.mechanics.declarations import Declaration

if TYPE_CHECKING:
    from referee.english.meaning.conditions import Body, Meaning


def same_goods(meaning: Meaning, thing: s.Thing) -> s.Thing:
    """What `one` or `any` stands for."""
    vocabulary = meaning.scene.vocabulary
    scene = meaning.scene
    spoken = [it for it in scene.mentions if it.salient or not isinstance(it.term, t.Blank)]
    terms = [each.term for each in (*reversed(spoken), *reversed(scene.mentions))]
    goods = [
        each
        for each in scene.mentions
        if isinstance(each.term, t.Name) and each.term.kind in vocabulary.goods
    ]
    if (
        goods
        and goods[-1].sentence < scene.sentence
        and not any(
            m.sentence == scene.sentence and m.term.kind in vocabulary.goods for m in scene.mentions
        )
    ):
        rivals = dict.fromkeys(m.term for m in reversed(goods) if m.sentence == goods[-1].sentence)
        terms = [scene.choose(list(rivals))] if len(rivals) > 1 else terms
    for term in terms:
        flags = thing.flags - {"again"}
        if term.kind in vocabulary.forms:
            nouns = [k for k in vocabulary.kinds if term.kind.lower().endswith(f" {k.lower()}")]
            return replace(thing, kind=nouns[0], flags=flags) if nouns else thing
        if isinstance(term, t.Of) and term.word.counted:
            return replace(thing, kind=term.word.name, counter=term.word, flags=flags)
        is_any = isinstance(term, t.Var) or (
            isinstance(term, t.Blank) and scene.sorts.get(term.kind)
        )
        if term.kind in vocabulary.goods and not is_any:
            return replace(
                thing,
                kind=term.kind,
                mods=(s.Being(s.HOLE, s.Known(term)), *thing.mods),
                flags=flags | {"sort"},
            )
        if term.kind in vocabulary.goods or any(
            is_having(r) and r.kinds[-1] == term.kind for r in vocabulary.all("relation")
        ):
            return replace(
                thing,
                kind=term.kind,
                mods=(*scene.sorts.get(term.kind, ()), *thing.mods),
                flags=flags,
            )
    if scene.counter and scene.counter.counted:
        word = scene.counter
        return replace(thing, kind=word.name, counter=word, flags=thing.flags - {"again"})
    raise Unclear("whom", words="one")


def how_many(meaning: Meaning, things: s.Noun, holder: Term | None = None) -> Term:
    if isinstance(things, s.Owned):
        return meaning.refer(things)[0]
    if not isinstance(things, s.Thing):
        raise Unclear("no_sense")
    if things.counter:
        if holder is None:
            return referring.counter(meaning, things)
        if holder.kind != things.counter.of:
            raise Unclear("no_sense")
        return meaning.scene.mention(t.Of(things.counter, holder))
    return count_of(meaning, things, lambda it: holds(meaning, holder, it) if holder else ())


def count_of(meaning: Meaning, thing: s.Thing, body: Body) -> Term:
    scene = meaning.scene
    if thing.kind in scene.vocabulary.occasions:
        raise Unclear("no_sense")
    if "again" in thing.flags:
        thing = same_goods(meaning, thing)
    if not thing.kind:
        raise Unclear("whom", words="them")
    var, different = scene.new(thing.kind), "different" in thing.flags
    one = replace(thing, det="a", bound=None, flags=thing.flags - {"different"})
    with scene.enclosed():
        term, conditions = meaning.refer(one)
        conditions += body(term)
    if isinstance(term, t.Var) and term.id > var.id:
        return t.Count(term, conditions, different)
    general = tuple(
        replace(c, args=tuple(var if a == term else a for a in c.args))
        if isinstance(c, t.Atom)
        else c
        for c in conditions
    )
    return t.Count(var, (*general, t.Is(var, term)), different)


def having(meaning: Meaning, holder: Term, things: s.Noun) -> Conditions:
    if isinstance(things, s.Thing) and "again" in things.flags:
        things = same_goods(meaning, things)
    match things:
        case s.Thing(det="a", bound=None) if things.flags & {"single", "any"} == {"single"}:
            if holder.kind == PLAYER:
                raise Unclear("how_many")  # exactly one, or after `without`, even one
            return having(meaning, holder, replace(things, det="", bound=s.Bound("", t.number(1))))
        case s.Group(joint, members) if joint == "and" or any(
            isinstance(m, s.Thing) and m.counter for m in members
        ):
            parts = tuple(having(meaning, holder, each) for each in members)
            return (
                tuple(c for part in parts for c in part) if joint == "and" else (t.Either(parts),)
            )
        case s.Thing(counter=Declaration()):
            bound = things.bound or s.Bound(
                "" if things.det == "no" else ">=", t.number(0 if things.det == "no" else 1)
            )
            return meaning.compare(
                how_many(meaning, things, holder), bound, ">=" if holder.kind == PLAYER else "=="
            )
        case s.Thing() if "of each kind" in things.flags:
            kind = meaning.scene.new(things.kind)
            some = s.Thing(
                things.kind,
                things.det,
                mods=(s.Being(s.HOLE, s.Known(kind)),),
                flags=frozenset({"goods", "sort"}),
                bound=things.bound,
            )
            with meaning.scene.enclosed():
                lacking = meaning.describe(kind, things.mods) + t.negated(
                    having(meaning, holder, some)
                )
            return (t.Compare(t.Count(kind, lacking, different=True), "==", t.number(0)),)
        case t.Setting():
            raise Unclear("no_sense")
    return meaning.quantify(
        things, lambda it: holds(meaning, holder, it), meaning.is_goods, both=True
    )


def holds(meaning: Meaning, holder: Term, thing: Term) -> Conditions:
    vocabulary = meaning.scene.vocabulary
    if holder.kind == PLAYER and thing.kind in vocabulary.goods:
        meaning.scene.mention(thing, holder=holder)
        return (t.Atom(vocabulary.goods[thing.kind], (holder, thing)),)
    for relation in vocabulary.all("relation"):
        if is_having(relation) and relation.kinds == (holder.kind, thing.kind):
            if isinstance(holder, t.Var) and holder != meaning.scene.local and meaning.gap == thing:
                meaning.scene.mentions[:] = (
                    [
                        replace(m, salient=False)
                        if m.term == holder and holder != meaning.scene.players()[0]
                        else m
                        for m in meaning.scene.mentions
                    ]
                    if holder.kind == PLAYER
                    else meaning.scene.mentions
                )
            return (t.Atom(relation, (holder, thing)),)
    for fact in vocabulary.all("fact"):
        if is_having(fact) and fact.kinds == (holder.kind, thing.kind):
            return (t.Atom(fact, (holder, thing)),)
    event = vocabulary.occasions.get(thing.kind)
    if event and event.kinds == (holder.kind, thing.kind):
        return (t.Atom(event, (holder, thing)),)
    raise Unclear("no_sense")


def outnumbers(meaning: Meaning, clause: s.Outnumbers) -> Conditions:
    holder, things, others = meaning.hole, clause.things, clause.others
    if holder is None:
        raise Unclear("no_sense")
    if others == s.Pronoun("self", PLAYER):
        others = s.Pronoun("em", PLAYER)  # nobody is compared with emself

    def held(by: Term) -> Term:
        return (
            t.Of(things.word, by) if isinstance(things, s.Owned) else how_many(meaning, things, by)
        )

    if isinstance(things, s.Owned) and things.word.of != holder.kind:
        raise Unclear("no_sense")

    def exceeds(other: Term) -> Conditions:
        scaled = t.Sum("times", meaning.refer(clause.times)[0], other) if clause.times else other
        return (t.Compare(held(holder), clause.op, scaled),)

    if isinstance(others, s.Thing) and (others.counter or "goods" in others.flags):
        return exceeds(how_many(meaning, others, holder))
    if isinstance(others, s.Thing) and ("any" in others.flags or "plural" in others.flags):
        others = replace(others, det="each")
    if others.kind != holder.kind:
        raise Unclear("no_sense")
    return meaning.quantify(others, lambda it: exceeds(held(it)), both=True)
