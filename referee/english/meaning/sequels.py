"""Fits a sentence's effects to their cause, which may be that of the sentence before."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from referee.english import syntax as s
from referee.english import tree as t
from referee.english.meaning import fates
from referee.english.meaning.branches import appended, is_roll
from referee.english.meaning.causes import about_the_event, alternatives, connected, named_form
from referee.english.meaning.conditions import Meaning
from referee.english.meaning.draft import Draft, Frame
from referee.english.meaning.effects import scaled
from referee.english.meaning.scene import Scene, Unclear
from referee.english.meaning.tenses import in_order, resets
from referee.english.tree import PLAYER, Conditions, Effects, Term
from referee.mechanics.declarations import Declaration

MakeEffects = Callable[[], Effects]


def filled(part: s.Part, say: s.Say, meaning: s.Statement) -> list[s.Part]:
    """The parts that a phrase stands for, with its blanks filled."""
    given = dict(zip(say.word.labels, say.args, strict=True))
    hole = next((label for label, arg in given.items() if arg == s.HOLE), None)
    if meaning.fronted:
        raise Unclear("no_sense")
    parts, subject_used = [], False
    bans = isinstance(meaning.parts[0].predicate, s.MayNot)  # to bar from all is to bar from any
    for each in meaning.parts:
        is_subject = isinstance(each.subject, s.Slot) and each.subject.label == hole

        def fill(node: Any, is_subject: bool = is_subject) -> Any:
            if not (isinstance(node, s.Slot) and node.label in given):
                return node
            if node.label != hole:
                noun = given[node.label] or s.Thing(node.kind or "", "the")
                if bans and isinstance(noun, s.Thing) and noun.det in ("each", "all"):
                    return replace(noun, det="a")
                return noun
            if is_subject or part.subject is None:
                return s.Pronoun("eir" if node.kind == PLAYER else "it", node.kind)
            return part.subject

        made = t.rebuilt(replace(each, subject=None) if is_subject else each, fill)
        if is_subject and not subject_used:
            made, subject_used = replace(made, subject=part.subject), True
        parts.append(made)
    last = parts[-1]
    if say.adjuncts:
        if not isinstance(last.predicate, s.MayNot | s.Becoming):
            raise Unclear("no_sense")
        last = replace(last, predicate=replace(last.predicate, span=say.adjuncts[0]))
    parts[-1] = replace(last, qualifiers=(*last.qualifiers, *part.qualifiers))
    parts[0] = replace(parts[0], after_comma=part.after_comma)
    return parts


def lifted(context: Conditions, effects: Effects, scene: Scene) -> tuple[Conditions, Effects]:
    """Moves to the cause an event that was named in a `for each`, and the reverse.

    `For each Depot that a Player passes` holds the event. `Whenever e passes a Depot` is for each.
    """
    match effects:
        case (t.ForEach(var, conditions) as loop,) if t.event_in(conditions):
            fixed = {
                *scene.occasions.values(),
                *(v for v in t.variables(conditions) if v.kind == PLAYER),
            }
            inner = connected(conditions, {var}, fixed)
            context += tuple(each for each in conditions if each not in inner)
            effects = (replace(loop, conditions=inner),)
    for var in scene.each:
        fixed = {*scene.occasions.values(), *(v for v in t.variables(context) if v.kind == PLAYER)}
        if inner := connected(context, {var}, fixed):
            context = tuple(each for each in context if each not in inner)
            effects = (t.ForEach(var, inner, effects),)
    return context, effects


def spread(
    var: t.Var,
    written: s.Noun | None,
    event: t.Atom | None,
    context: Conditions,
    ifs: Conditions,
    effects: Effects,
    scene: Scene,
) -> tuple[Conditions, Conditions, Effects]:
    """A subject who takes no part in the event, as in `every other Player`, is gone through."""
    is_one_of_many = fates.took_a_side(var, context)
    is_apart = bool(context) and var not in t.variables([context, ifs])
    takes_part = not (event or scene.occasions or is_apart) or var in t.variables(
        about_the_event(context, scene)
    )
    if (
        (takes_part and not is_one_of_many)
        or var in t.variables(event)
        or var.kind in scene.vocabulary.occasions
    ):
        return context, ifs, effects
    thing = written.owner if isinstance(written, s.Owned) else written
    is_someone = isinstance(thing, s.Thing) and thing.det == "a" and "any" not in thing.flags
    if isinstance(thing, s.Thing) and is_someone and event and not is_one_of_many:
        unnamed = [arg for arg in event.args if arg in scene.unnamed]
        if (
            (unnamed and var.kind == PLAYER)
            or "other" in thing.flags
            or not (thing.mods or (var.kind != PLAYER and var in t.variables(context)))
        ):
            raise Unclear("who_chooses", kind=var.kind)
    fixed = set(t.variables(event or list(scene.occasions.values())))
    own, own_ifs = connected(context, {var}, fixed), connected(ifs, {var}, fixed)
    about = [each for each in effects if var in t.variables(each)]
    if about and isinstance(effects[0], t.Roll) and tuple(about) == effects[1:]:
        about = list(effects)  # each rolls for emself
    if effects[: len(about)] != tuple(about):
        raise Unclear("no_sense")
    if not is_one_of_many or effects[len(about) :]:
        scene.mentions[:] = [it for it in scene.mentions if var not in t.variables(it.term)]
    loop = t.ForEach(var, own + own_ifs, tuple(about))
    return (
        tuple(c for c in context if c not in own),
        tuple(c for c in ifs if c not in own_ifs),
        (loop, *effects[len(about) :]),
    )


def if_able(effects: Effects, able: s.Qualifier, meaning: Meaning) -> Effects:
    """`if e can`: nothing is refused for want of it."""
    losses = [e for e in t.walk(effects) if isinstance(e, t.Transfer) and e.source is not None]
    if not losses:
        if able.clause is None:
            return effects
        return (t.If(meaning.clause(able.clause), effects),)
    return t.rebuilt(
        effects, lambda each: replace(each, must=False) if type(each) is t.Transfer else each
    )


def barred(meaning: Meaning, said: s.May | s.MayNot, span: t.Atom | None) -> Effects:
    scene = meaning.scene
    if span is None or isinstance(said, s.May) or said.limit:
        raise Unclear("lifts" if isinstance(said, s.May) else "no_sense")
    kept = scene.occasions, scene.form, scene.event, list(scene.mentions)
    scene.occasions, scene.is_permitting = {}, True
    with scene.within(meaning.hole):
        conditions = meaning.clause(said.clause)
    scene.is_permitting = False
    scene.occasions, scene.form, scene.event, scene.mentions[:] = kept
    if not all(t.event_in(each) for each in alternatives(conditions)):
        raise Unclear("no_sense")
    return tuple(t.Bar(each, span) for each in alternatives(conditions))


def for_each_gone(before: Effects, each: Effects, scene: Scene, or_for_all: bool) -> Effects:
    """`loses all eir Cards, and gains a Coin for each`. They are counted before they go."""
    match before:
        case (*earlier, t.Transfer(source, _, t.Amount(None, what)) as loss) if source and what:
            if isinstance(what, Declaration):
                return (*earlier, *scaled(each, t.Of(what, source)), loss)
            var, goods = scene.new(what.kind), scene.vocabulary.goods[what.kind]
            count = t.Count(var, (t.Atom(goods, (source, var)), t.Is(var, what)))
            return (*earlier, *scaled(each, count), loss)
        case (*earlier, t.ForEach(var, held, (t.Transfer(amount=t.Amount(None)),)) as losses):
            return (*earlier, *scaled(each, t.Count(var, held)), losses)
    if or_for_all:
        return before + each
    raise Unclear("whom", words="each")


def add_effects(
    draft: Draft,
    inherited: Conditions | None,
    context: Conditions,
    ifs: Conditions,
    effects: Effects,
    sorts: set[str],
    subject: Term | None,
) -> None:
    scene, frame = draft.scene, draft.frame
    is_past = bool(scene.cues & {"was", "already"})
    effects = in_order(effects, (), is_past)
    if (
        inherited is None
        or frame is None
        or not (t.event_in(inherited) or frame.trigger is not None)
    ):
        if sorts & {"otherwise", "instead", "anyway", "denies"}:
            raise Unclear("instead")
        context = _caused((inherited or ()) + context, ifs, effects, sorts, scene)
        body = (t.If(ifs, effects),) if ifs else effects
        place = draft.add(t.Trigger(context, body), subject)
        # Nothing can follow from an offer, since the referee cannot yet tell if it is taken up.
        draft.frame = None if is_offer(effects) else Frame(context, subject, place)
        return
    conditions = tuple(each for each in context + ifs if each not in inherited)
    if "otherwise" not in sorts and (other_fate := fates.ruled_out(inherited, conditions)):
        cause = tuple(each for each in inherited + conditions if each not in other_fate)
        draft.frame = Frame(cause, subject, draft.add(t.Trigger(cause, effects), subject))
        return
    event = t.event_in(inherited)
    if event and named_form(inherited) and named_form((event, *conditions)):
        raise Unclear("two_events")  # it cannot also be another Action
    if "comes to" in sorts and not (all(map(_is_final, effects)) or resets(conditions, effects)):
        conditions = _on_reaching(conditions, draft.last)
    if _contrasts(conditions, inherited, scene) and not _adds(effects, scene):
        raise Unclear("contrast")
    if "denies" in sorts and "otherwise" not in sorts and not is_roll(conditions):
        # `If e is Lucky, e loses nothing` is an exception to what went before.
        if effects:
            raise Unclear("instead")
        sorts = sorts | {"instead"}
    if frame.trigger is None:
        effects = _paid_first(draft, inherited, conditions, effects)
        draft.frame = frame = replace(frame, trigger=draft.add(t.Trigger(inherited, ()), subject))
    assert frame.trigger is not None
    trigger = draft.entries[frame.trigger].provision
    assert isinstance(trigger, t.Trigger)
    # A grant's conditions may no longer hold once the Action is paid for, so few are asked again.
    fixed = set(t.variables(trigger.conditions))
    wanted = set(t.variables([conditions, effects])) & set(t.variables(frame.binding)) - fixed
    binding = connected(frame.binding, wanted, fixed)
    if frame.is_closed and not conditions:
        sorts = sorts | {"anyway"}
    draft.frame = replace(
        frame,
        is_closed=bool(conditions) and "unless" in sorts and not sorts & {"if", "when", "while"},
    )
    body = appended(trigger.effects, conditions, effects, sorts, scene.cues)
    body = in_order(body, trigger.effects, is_past)
    draft.amend(frame.trigger, t.Trigger(trigger.conditions + binding, body))


def _on_reaching(conditions: Conditions, trigger: t.Provision | None) -> Conditions:
    """A number that has just gone up by one has reached a mark only if it is at that mark."""
    match conditions:
        case (t.Compare(t.Of(word, owner) as number, ">=") as compare,) if word.most is None:
            steps = (
                t.Transfer(None, owner, t.Amount(t.number(1), word)),
                t.Assign(number, t.Sum("plus", number, t.number(1))),
            )
            if any(each in steps for each in getattr(trigger, "effects", ())):
                return (replace(compare, op="=="),)
    raise Unclear("each_time")


def _contrasts(conditions: Conditions, inherited: Conditions, scene: Scene) -> bool:
    """After `who sings on a Sunday`, `On Mondays` is another case, and not a part of that one."""

    def named(node: object) -> set[t.Name]:
        plain = (*t.QUANTITIES, t.GAME, scene.vocabulary.action_kind, *scene.vocabulary.goods)
        return {it for it in t.walk(node) if isinstance(it, t.Name) and it.kind not in plain}

    old, new = named(inherited), named(conditions)
    is_opposite = any(c in inherited for each in conditions for c in t.negated((each,)))
    return is_opposite or not {it.kind for it in old}.isdisjoint(it.kind for it in new - old)


def _adds(effects: Effects, scene: Scene) -> bool:
    return "also" in scene.cues or any(getattr(each, "extra", False) for each in effects)


def _paid_first(
    draft: Draft, event: Conditions, conditions: Conditions, effects: Effects
) -> Effects:
    """What is paid on performing an Action that this rule grants is its cost."""
    atom, frame = t.event_in(event), draft.frame
    costs = [
        f
        for f in draft.scene.vocabulary.all("figure")
        if atom and f.of == atom.args[-1].kind and "costs" in f.verb
    ]
    priced = any(
        isinstance(e.provision, t.Adjust)
        and e.provision.figure in costs
        and named_form(e.provision.conditions) == named_form(event)
        for e in draft.entries
    )
    if conditions or priced or not (costs and atom and frame and frame.form):
        return effects
    paid = [
        e
        for e in effects
        if isinstance(e, t.Transfer)
        and e.must
        and not e.extra
        and e.target is None
        and e.source == atom.args[0]
        and getattr(e.amount.what, "kind", None) == costs[0].gives
    ]
    if paid:
        draft.add(
            t.Adjust(costs[0], atom.args, event[1:], "set", tuple(each.amount for each in paid))
        )
    return tuple(each for each in effects if each not in paid)


def _caused(
    context: Conditions, ifs: Conditions, effects: Effects, sorts: set[str], scene: Scene
) -> Conditions:
    """The context with its event, or as it is if the effects follow on its coming to hold."""
    if any(t.event_in(each) for each in alternatives(context)):
        return context
    used = [var for var in scene.occasions.values() if var in t.variables([context, ifs, effects])]
    if len(used) == 1:
        event = scene.vocabulary.occasions[used[0].kind]
        nodes = list(t.walk([context, ifs, effects]))
        is_a_price = any(isinstance(it, t.Transfer) and it.must for it in nodes)
        is_timed = any(isinstance(it, Declaration) and it.during for it in nodes)
        if is_a_price and not (event.check or is_timed):
            raise Unclear("no_cause")  # it is paid for when it is made, and not when it is decided
        args = tuple(
            used[0] if kind == used[0].kind else scene.actor or scene.new(kind)
            for kind in event.kinds
        )
        scene.actor = next(
            (a for a in args if isinstance(a, t.Var) and a.kind == PLAYER), scene.actor
        )
        return (t.Atom(event, args), *context)
    if (moment := _only_time_for(effects, scene)) is not None:
        return (moment, *context)
    periods = scene.vocabulary.all("period")
    for each in context:
        match each:
            case t.Compare(t.Done(inner, period, 0), ">=", t.Name(value=1)) if period is periods[0]:
                return inner + tuple(other for other in context if other is not each)
    counts = any(type(each) is t.Done for each in t.walk([context, ifs]))
    settles = all(_is_final(effect) for effect in effects)
    if not (context or ifs) or not (settles or counts or "when" in sorts or "ever" in scene.cues):
        raise Unclear("no_cause")
    return context


def _only_time_for(effects: Effects, scene: Scene) -> t.Atom | None:
    """The event at which an offer is made to a Player, if there is only one when it can be."""
    verbs = [
        each for each in t.walk(effects) if isinstance(each, t.Atom) and each.word.sort == "verb"
    ]
    for event in scene.vocabulary.all("event") if is_offer(effects) else ():
        if event.kinds == (PLAYER,) and verbs[0].word.during[:1] == (event.effect,):
            return t.Atom(event, verbs[0].args[:1])
    return None


def is_an_offer(word: Declaration) -> bool:
    return word.sort == "verb" and "> may " in word.name


def is_offer(effects: Effects) -> bool:
    """Whether all that they do is to give a Player a choice, which e may or may not take."""
    match effects:
        case (t.ForEach(effects=inner),) | (t.If(then=inner, otherwise=()),):
            return is_offer(inner)
        case (t.Atom(word),):
            return is_an_offer(word)
    return False


def _is_final(effect: t.Effect) -> bool:
    """Whether doing it twice is the same as doing it once, so that `how often` needs no answer."""
    match effect:
        case t.Assign(target, value):
            return target not in list(t.walk(value))
        case t.Transfer(amount=t.Amount(None), target=None) | t.Mark():
            return True
        case t.ForEach(effects=inner, at_random=False):
            return all(map(_is_final, inner))
    return isinstance(effect, t.Atom) and (len(effect.args) == 1 or "is set to" in effect.word.name)
