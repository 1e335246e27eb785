"""Brings a provision to its one plain form, and checks that it can be enforced as it stands."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from referee.english import tree as t
from referee.english.meaning.causes import alternatives, connected
from referee.english.meaning.draft import Entry
from referee.english.meaning.effects import can_be_scaled, scaled
from referee.english.meaning.fates import has_two_fates
from referee.english.meaning.omissions import at_the_end, without_demands
from referee.english.meaning.scene import Unclear
from referee.english.tree import PLAYER, Effects, Term
from referee.english.vocabulary import Vocabulary


def finished(entry: Entry, vocabulary: Vocabulary) -> list[t.Provision]:
    provision = entry.provision
    if isinstance(provision, t.Introduce | t.Prevail):
        return [provision]
    if isinstance(provision, t.Trigger):
        provision = flattened(provision)
        if not provision.effects:
            return []
    ways = [replace(provision, conditions=each) for each in alternatives(provision.conditions)]
    plain = (_plain(_one_event(each, entry.actor, len(ways) > 1), vocabulary) for each in ways)
    return [t.canonical(each) for way in plain for each in _in_either_order(way)]


def _in_either_order(provision: Any) -> list[Any]:
    """`may not sing in the same Turn as e dances` forbids whichever of them comes second."""
    event, found = t.event_in(provision.conditions), [provision]
    for each in provision.conditions if isinstance(provision, t.Ban | t.Trigger) else ():
        match each:
            case t.Compare(t.Done(inner, either_order=True) as done, ">=", t.Name(value=1)) if (
                event
            ):
                doers = {var for var in t.variables(event) if var.kind == PLAYER}
                rest = tuple(other for other in provision.conditions if other != each)
                own = connected(rest, set(t.variables(event)) - doers, doers) or (event,)
                before = replace(each, left=replace(done, conditions=own))
                others = tuple(other for other in rest if other not in own)
                found += [
                    replace(provision, conditions=(*it, before, *others))
                    for it in alternatives(inner)
                ]
    return [
        t.rebuilt(each, lambda it: replace(it, either_order=False) if type(it) is t.Done else it)
        for each in found
    ]


def flattened(trigger: t.Trigger) -> t.Trigger:
    effects = _without_empty(trigger.effects)
    match effects:
        case (t.If(conditions, then, ()),):
            return flattened(t.Trigger(trigger.conditions + conditions, then))
    return replace(trigger, effects=effects)


def _without_empty(effects: Effects) -> Effects:
    found: list[t.Effect] = []
    for each in effects:
        if isinstance(each, t.If):
            then, otherwise = _without_empty(each.then), _without_empty(each.otherwise)
            match then, otherwise:
                case (), ():
                    continue
                case (), _:
                    each = t.If(t.negated(each.conditions), otherwise)
                case (t.If(inner, deeper, ()),), ():
                    each = t.If(each.conditions + inner, deeper)
                case _:
                    each = t.If(each.conditions, then, otherwise)
        found.append(each)
    return tuple(found)


def _plain(provision: Any, vocabulary: Vocabulary) -> Any:
    provision = without_demands(at_the_end(provision, vocabulary))
    provision = replace(provision, conditions=_besides_the_mover(provision.conditions, vocabulary))
    provision = replace(provision, conditions=_by_own_place(provision.conditions, vocabulary))
    provision = replace(
        provision,
        conditions=tuple(_without(it, provision.conditions) for it in provision.conditions),
    )
    fixed = set(
        t.variables(
            [
                t.event_in(provision.conditions),
                getattr(provision, "roles", ()),
                getattr(provision, "fact", ()),
            ]
        )
    )
    provision = _simplified(provision, fixed | _occasions(provision, vocabulary), vocabulary)
    names = [c for c in provision.conditions if isinstance(c, t.Is) and isinstance(c.right, t.Name)]
    if isinstance(provision, t.Trigger):
        provision = replace(provision, effects=_taking_as_read(provision.effects, names))
    lists = [c for c in provision.conditions if isinstance(c, t.Either)]
    named = {each.left for each in names}
    is_listed_too = any(
        isinstance(it, t.Is)
        and isinstance(it.right, t.Name)
        and it.left in named
        and it not in names
        for each in lists
        for branch in each.branches
        for it in branch
    )
    if len(named) < len(set(names)) or is_listed_too or has_two_fates(provision):
        raise Unclear("two_events")
    times = {c for c in provision.conditions if _names_a_time(c, vocabulary)}
    if len({each.word for each in times}) < len(times):
        raise Unclear("no_sense")  # it is never two days at once
    if any(map(_is_idle, t.walk(provision))):
        raise Unclear("idle")
    return t.rebuilt(provision, _counted)


def _taking_as_read(effects: Effects, names: Sequence[t.Condition]) -> Effects:
    """The cause has said which Action it is, so the effects need not ask."""

    def shorter(node: Any) -> Any:
        if type(node) not in (t.ForEach, t.If, t.Count):
            return node
        rest = tuple(each for each in node.conditions if each not in names)
        return replace(node, conditions=rest or node.conditions)

    return t.rebuilt(effects, shorter)


def _names_a_time(condition: t.Condition, vocabulary: Vocabulary) -> bool:
    match condition:
        case t.Atom(word, (t.Name(kind),)) if word.sort == "fact" and kind in vocabulary.kinds:
            return vocabulary.kinds[kind].counted
    return False


def _besides_the_mover(conditions: t.Conditions, vocabulary: Vocabulary) -> t.Conditions:
    """Whoever goes to a place where `a Player` is does not count as that Player."""
    event = t.event_in(conditions)
    if event is None or not vocabulary.is_journey([each.kind for each in event.args]):
        return conditions
    mover = event.args[0]

    def others(conditions: t.Conditions) -> t.Conditions:
        found: list[t.Condition] = []
        for each in conditions:
            found.append(t.Not(others(each.conditions)) if isinstance(each, t.Not) else each)
            match each:
                case t.Atom(word, (t.Var(kind="Player") as who, t.Var())) if (
                    word.sort == "relation" and not word.many and who != mover
                ):
                    if not any(
                        t.Is(*it) in t.walk(conditions) for it in ((who, mover), (mover, who))
                    ):
                        found.append(t.Not((t.Is(who, mover),)))
        return tuple(found)

    return others(conditions)


def _by_own_place(conditions: t.Conditions, vocabulary: Vocabulary) -> t.Conditions:
    """To be other than the place where a Player is, is to be other than eir own."""
    attributes = [it for it in vocabulary.all("attribute") if it.name == it.gives]
    places: dict[t.Var, Term] = {
        each.args[1]: t.Of(word, each.args[0])
        for each in conditions
        if isinstance(each, t.Atom) and each.word.sort == "relation" and not each.word.many
        for word in attributes
        if each.word.kinds == (word.of, word.gives) and isinstance(each.args[1], t.Var)
    }
    return tuple(
        t.substituted(each, places)
        if isinstance(each, t.Not) and all(isinstance(it, t.Is) for it in each.conditions)
        else each
        for each in conditions
    )


def _without(condition: t.Condition, known: t.Conditions) -> t.Condition:
    """What holds anyway need not be said again under a `not` or an `or`."""

    def rest(conditions: t.Conditions) -> t.Conditions:
        return tuple(_without(it, known) for it in conditions if it not in known) or conditions

    match condition:
        case t.Not(inner):
            return t.Not(rest(inner))
        case t.Either(branches):
            return t.Either(tuple(map(rest, branches)))
    return condition


def _is_idle(node: object) -> bool:
    """Nobody writes what is always so, or never. It comes of taking two people for one."""
    match node:
        case t.Not(()):
            return True
        case t.Either(branches):
            return not all(branches)
        case t.Compare(t.Count() as left, _, t.Count() as right):
            return t.substituted(left, {left.var: right.var}) == right
        case t.Compare(left, _, right):
            return left == right
        case t.Transfer(source, target):
            return source == target
        case t.Assign(target, value) | t.Swap(target, value):
            return target == value
        case t.Atom(word, (one, other)):
            is_own = (
                isinstance(other, t.Of) and other.owner == one and other.word.name == other.kind
            )
            return one == other or (is_own and word.sort == "relation")
    return False


def _occasions(node: object, vocabulary: Vocabulary) -> set[t.Var]:
    return {var for var in t.variables(node) if var.kind in vocabulary.occasions}


def _one_event(node: Any, actor: t.Var | None = None, is_one_of_several: bool = False) -> Any:
    """Two mentions of the same event are one, and `the Player` is whoever causes it."""
    events = [each for each in node.conditions if t.is_event(each)]
    if any(each.word is not events[0].word for each in events):
        raise Unclear("two_events")
    same = [
        t.Is(a, b)
        for each in events[1:]
        for a, b in zip(events[0].args, each.args, strict=True)
        if a != b
    ]
    doers = [arg for each in events[:1] for arg in each.args if arg.kind == PLAYER]
    doers = doers or list(getattr(node, "roles", ())[:1])
    # In `sings or is Pushed`, whoever is the doer of the one is not that of the other.
    is_done_to = any(
        isinstance(it, t.Is) and isinstance(it.left, t.Blank) and it.right == actor
        for it in node.conditions
    )
    if actor is not None and actor in t.variables(node) and not (is_one_of_several and is_done_to):
        if doers and doers[0] != actor:
            same.append(t.Is(doers[0], actor))
        elif not doers:
            about = [set(t.variables(c)) for c in node.conditions if actor in t.variables(c)]
            if not any(not events or each & set(t.variables(events)) for each in about):
                raise Unclear("whom", words="the Player")
    conditions = (*events[:1], *(each for each in node.conditions if each not in events), *same)
    return replace(node, conditions=conditions)


def _simplified(node: Any, fixed: set[t.Var], vocabulary: Vocabulary) -> Any:
    """Puts in place of each variable that is only another name for something the thing itself."""
    while True:
        conditions = tuple(
            c for c in node.conditions if not (isinstance(c, t.Is) and c.left == c.right)
        )
        node = replace(node, conditions=conditions)
        swap = next(filter(None, (_swap(each, fixed) for each in conditions)), None)
        if swap is None:
            break
        node = t.substituted(node, swap)
    known = fixed | {
        v for c in node.conditions if not isinstance(c, t.Not | t.Either) for v in _own(c)
    }
    known |= {v for c in node.conditions if isinstance(c, t.Either) for v in _in_every_branch(c)}
    known |= set(t.shared_variables(node.conditions))
    parts = {
        name: _inside(getattr(node, name), known, vocabulary)
        for name in ("conditions", "effects", "then", "otherwise", "amounts")
        if hasattr(node, name)
    }
    parts["conditions"] = tuple(_turned(each, fixed) for each in parts["conditions"])
    return replace(node, **parts)


def _own(condition: t.Condition) -> list[t.Var]:
    return t.variables(
        t.rebuilt(condition, lambda each: t.number(0) if type(each) in (t.Count, t.Done) else each)
    )


def _in_every_branch(either: t.Either) -> set[t.Var]:
    return set.intersection(*(set(t.variables(branch)) for branch in either.branches))


def _swap(condition: t.Condition, fixed: set[t.Var]) -> dict[t.Var, Term] | None:
    if isinstance(condition, t.Is):
        for one, other in ((condition.right, condition.left), (condition.left, condition.right)):
            if isinstance(one, t.Var) and one not in fixed and one not in t.variables(other):
                return {one: other}
    return None


def _turned(condition: t.Condition, fixed: set[t.Var]) -> t.Condition:
    if not isinstance(condition, t.Is):
        return condition
    ranks = (t.Blank, t.Var, t.Of, t.Name)

    def rank(term: Term) -> tuple[int, bool, str]:
        shape = repr(t.rebuilt(term, lambda each: each.kind if type(each) is t.Var else each))
        return ranks.index(type(term)) if type(term) in ranks else 4, term in fixed, shape

    return t.Is(*sorted((condition.left, condition.right), key=rank))


def _inside(node: Any, known: set[t.Var], vocabulary: Vocabulary) -> Any:
    """Simplifies each tuple of conditions that lies within."""
    if isinstance(node, tuple):
        found = []
        for each in node:
            found.append(_inside(each, known, vocabulary))
            known = known | {each.var} if isinstance(each, t.Roll) else known
        return tuple(found)
    match node:
        case t.Either(branches):
            return t.Either(
                tuple(_simplified(t.Not(each), known, vocabulary).conditions for each in branches)
            )
        case t.Done() | t.Bar():
            if len(found_events := alternatives(node.conditions)) == 1:
                node = _one_event(node)
            own = set(t.variables([t.event_in(each) for each in found_events]))
            return _simplified(node, known | own | _occasions(node, vocabulary), vocabulary)
        case t.Count(var) | t.ForEach(var):
            return _simplified(node, known | {var}, vocabulary)
        case t.Not() | t.If():
            return _simplified(node, known, vocabulary)
        case t.Compare() | t.Sum() | t.Transfer() | t.Amount() | t.Assign() | t.Again() | t.Later():
            return replace(
                node, **{k: _inside(v, known, vocabulary) for k, v in vars(node).items()}
            )
    return node


def _counted(node: Any) -> Any:
    """So much for each of some things is one amount, and not a payment for each."""
    if type(node) is tuple and any(type(each) is t.ForEach for each in node):
        return tuple(
            effect
            for each in node
            for effect in (
                scaled(each.effects, t.Count(each.var, each.conditions))
                if type(each) is t.ForEach
                and not each.at_random
                and len(each.effects) == 1
                and can_be_scaled(each.effects, each.var)
                else (each,)
            )
        )
    return node
