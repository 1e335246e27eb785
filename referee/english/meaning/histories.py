"""What has happened, and how often in a period."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from referee.english import syntax as s
from referee.english import tree as t
from referee.english.grammar.clauses import TURNS, running
from referee.english.meaning.scene import Scene, Unclear
from referee.english.tree import Conditions, Term

if TYPE_CHECKING:
    from referee.english.meaning.conditions import Meaning


def period_of(meaning: Meaning, period: s.Period | None) -> s.Period:
    """With none named it is the whole game, or else the last that the rules declare."""
    periods = meaning.scene.vocabulary.all("period")
    if not periods:
        raise Unclear("since_when")
    if period is None:
        return s.Period(next((it for it in periods if it.name == t.GAME), periods[-1]))
    return replace(period, word=periods[0]) if period.word is TURNS else period


def done(meaning: Meaning, clause: s.Clause, period: s.Period | None) -> t.Done:
    scene, period = meaning.scene, period_of(meaning, period)
    occasions, form, event, actor = scene.occasions, scene.form, scene.event, scene.actor
    count, known = len(scene.mentions), scene.last_id
    scene.occasions = {}
    if form and isinstance(clause, s.Say) and clause.word.sort == "event" and s.IT in clause.args:
        kind = scene.vocabulary.action_kind or ""
        same = s.Thing(kind, name=t.Name(kind, form))  # `performed it` is an Action of that name
        clause = replace(clause, args=tuple(same if it == s.IT else it for it in clause.args))
    conditions = meaning.clause(clause)
    scene.occasions, scene.form, scene.event = occasions, form, event
    scene.actor = actor or (scene.actor if scene.actor in scene.accommodated else None)
    scene.mentions[count:] = [
        m for m in scene.mentions[count:] if all(v.id <= known for v in t.variables(m.term))
    ]
    events = [each for each in outermost(conditions) if t.is_event(each)]
    if not events or set(t.variables(events)) & set(occasions.values()):
        raise Unclear("no_sense")
    return t.Done(conditions, period.word, period.back, period.skip)


def ever(meaning: Meaning, said: s.Ever) -> Conditions:
    match said.clause:
        case s.About(who, s.Ever(inner, None, None)) if said.period:
            # `in a Turn in which e has sung`
            said = replace(said, clause=s.About(who, inner), either_order=False)
    if s.with_any_for_the_same(said.clause)[1] and said.bound:
        raise Unclear("whom", words="the same")
    lists = [it for it in t.walk(said.clause) if isinstance(it, s.Group) and it.joint == "and"]
    if lists and all(isinstance(each, t.Name) for each in lists[0].members):
        # To have been at one place and at another is to have been at each, at some time.
        return tuple(
            condition
            for each in lists[0].members
            for condition in ever(
                meaning,
                _with(replace(said, period=period_of(meaning, said.period)), lists[0], each),
            )
        )
    once, many = s.one_at_a_time(said.clause)
    period, bound = said.period, said.bound
    cued = meaning.scene.cues & {"already", "ever", "yet", "previously"}
    journeys = (it for it in t.walk(said.clause) if isinstance(it, s.Thing) and it.det in ("a", ""))
    is_any = any(meaning.scene.vocabulary.is_journey([it.kind]) for it in journeys)
    if period is None and not (bound or (many and many.value != t.number(0)) or cued or is_any):
        raise Unclear("since_when")
    if period is None and meaning.scene.ends_a_status:
        raise Unclear("since_when")
    if many and bound:
        raise Unclear("no_sense")
    things = [n for n in t.walk(said.clause) if isinstance(n, s.Thing)]
    distinct = [it for it in things if (it.bound and "different" in it.flags) or it.det == "each"]
    if distinct and distinct[0].kind not in meaning.scene.vocabulary.occasions:
        # `has visited three different Depots` counts the Depots, and not the visits.
        def visited(term: Term) -> Conditions:
            clause = _with(said, distinct[0], s.Known(term))
            return ever(meaning, replace(clause, period=period_of(meaning, period)))

        return meaning.quantify(distinct[0], visited, both=True)
    count = replace(done(meaning, once, period), either_order=said.either_order)
    return meaning.compare(count, bound or many or s.Bound(">=", t.number(1)), ">=")


def in_a_row(scene: Scene, say: s.Say) -> s.Clause | None:
    """`makes three Moves in a row` is to make one in each of three Turns."""
    things = [it for it in say.args if isinstance(it, s.Thing) and "running" in it.flags]
    if not things:
        return None
    thing, bound = things[0], things[0].bound or s.Bound("", t.number(2))
    if not (
        scene.vocabulary.is_journey([thing.kind])
        and isinstance(bound.value, t.Name)
        and bound.op in ("", ">=", ">")
    ):
        raise Unclear("no_sense")
    one = replace(thing, det="a", bound=None, flags=thing.flags - {"running", "plural"})
    once = replace(say, args=tuple(one if it is thing else it for it in say.args))
    return running(once, int(bound.value.value) + (bound.op == ">"), None)


def _with(said: s.Ever, old: s.Noun, new: s.Noun) -> s.Ever:
    return t.replaced(said, lambda it: new if it is old else None)


def nth(meaning: Meaning, said: s.Nth) -> Conditions:
    scene, known = meaning.scene, meaning.scene.last_id
    each = [it for it in t.walk(said.clause) if isinstance(it, s.Thing) and it.det == "each"]
    clause = t.rebuilt(said.clause, lambda it: replace(it, det="a") if it in each else it)
    now = meaning.clause(clause)
    things: list[Term] = [
        var
        for var in t.variables([it.term for it in scene.mentions])
        if var.id > known and var.kind not in (t.PLAYER, *scene.vocabulary.occasions)
    ]
    if things and not (each or said.of_the_same or said.by_anyone or said.every):
        raise Unclear("all_or_any")
    if said.by_anyone and not any(map(t.is_event, outermost(now))):
        meaning.scene.is_race = True
        return now
    kept = [meaning.hole] if meaning.hole and not said.by_anyone else []
    count = counted(meaning, now, said.period, kept + things * bool(each or said.of_the_same))
    return (*now, _is_nth(count, said.nth, said.every))


def ranked(meaning: Meaning, thing: s.Thing) -> tuple[Term, Conditions]:
    """`eir second Action in a Turn` is one that comes after exactly one other of eirs."""
    scene, rank = meaning.scene, thing.rank
    assert rank is not None
    if rank.period is None and thing.kind == scene.vocabulary.action_kind and not thing.name:
        raise Unclear("since_when")
    said = scene.happening if scene.happening and thing.kind in scene.happening.kinds else None
    term, now = meaning.refer(replace(thing, rank=None))
    kept: list[Term] = [
        var for var in t.variables(now) if var.kind == t.PLAYER and var not in scene.unnamed
    ]
    event = said or scene.vocabulary.occasions[term.kind]
    is_anyones = "anyone's" in thing.flags
    is_shortest = period_of(meaning, rank.period).word is scene.vocabulary.all("period")[0]
    happens: Conditions = ()
    if not t.event_in(now):
        if not said and sum(term.kind in it.kinds for it in scene.vocabulary.all("event")) > 1:
            raise Unclear("which", kind=term.kind)  # the first to be made, or to be counted
        doer = None if is_anyones else scene.local
        if not (doer or is_anyones or is_shortest):
            raise Unclear("by_whom")
        kept += filter(None, [doer])
        args = (term if it == term.kind else doer or scene.new(it) for it in event.kinds)
        happens = (t.Atom(event, tuple(args)),)
    count = counted(meaning, happens + now, rank.period, kept)
    return term, (*now, _is_nth(count, rank.nth, rank.every))


def _is_nth(before: t.Done, nth: int, every: bool) -> t.Compare:
    if every:
        return t.Compare(t.Sum("plus", before, t.number(1)), "%", t.number(nth))
    return t.Compare(before, "==", t.number(nth - 1))


def counted(
    meaning: Meaning, conditions: Conditions, period: s.Period | None, kept: Sequence[Term]
) -> t.Done:
    """How often what is happening now has happened before, for the same `kept` things."""
    period = period_of(meaning, period)
    if not any(map(t.is_event, outermost(conditions))):
        raise Unclear("no_sense")
    fresh = {var: meaning.scene.new(var.kind) for var in t.variables(conditions) if var not in kept}
    same = [
        t.Is(t.substituted(each, fresh), each) for each in kept if isinstance(each, t.Blank | t.Of)
    ]
    return t.Done((*t.substituted(conditions, fresh), *same), period.word, period.back, period.skip)


def outermost(conditions: Conditions) -> list[t.Condition]:
    return [
        inner
        for each in conditions
        for inner in (
            [c for branch in each.branches for c in outermost(branch)]
            if isinstance(each, t.Either)
            else [each]
        )
    ]
