"""`This does not apply to ...`: narrows the provisions of earlier sentences."""

from collections.abc import Sequence
from dataclasses import replace

from referee.english import syntax as s
from referee.english import tree as t
from referee.english.meaning import histories
from referee.english.meaning.causes import connected, named_form, without_histories
from referee.english.meaning.conditions import Meaning
from referee.english.meaning.draft import Draft, Entry
from referee.english.meaning.finishing import flattened
from referee.english.meaning.scene import Unclear
from referee.english.meaning.sequels import is_offer
from referee.english.tree import PLAYER, Conditions, Term
from referee.mechanics.declarations import Declaration

EACH_PLAYER = s.Thing(PLAYER, "each")


def exempt(draft: Draft, said: s.Exempt, qualifiers: Sequence[s.Qualifier]) -> None:
    if said.scope in ("tie", "shared"):
        if qualifiers:
            raise Unclear("what_excepted")
        return _on_a_tie(draft, is_shared=said.scope == "shared")
    if isinstance(said.scope, s.Citation):
        return _set_aside(draft, said.scope.number, said, qualifiers)
    if said.limit is not None:
        if qualifiers:
            raise Unclear("no_sense")
        return _limit(draft, said.limit)
    places = _targets(draft, said.scope)
    if said.scope == "part" and any(_is_mixed(draft.entries[at].provision) for at in places):
        raise Unclear("what_excepted")
    known = draft.scene.last_id
    who, conditions = _cases(draft, said, qualifiers)
    for place in places:
        draft.amend(place, _narrowed(draft.entries[place], said, who, conditions, draft, known))
    return None


def _set_aside(
    draft: Draft, number: str, said: s.Exempt, qualifiers: Sequence[s.Qualifier]
) -> None:
    """`Rule 7 does not apply on Sundays` lifts each of that rule's bans then."""
    scene = draft.scene
    limits = [
        it for rule in scene.vocabulary.limiting if rule.number == number for it in rule.limits
    ]
    read = [scene.limit(each.name) for each in limits if each.alone]
    if said.limit or not (read and all(read)):
        raise Unclear("not_a_ban", number=number)
    earlier, scene.actor, scene.occasions = scene.last_id, None, {}
    bans = [
        t.substituted(ban, {var: scene.new(var.kind) for var in t.variables(ban)})
        for ban, *_ in read
        if isinstance(ban, t.Ban)
    ]
    known = scene.last_id
    who, conditions = _cases(draft, said, qualifiers)
    if any(var.id <= earlier for var in t.variables([who, conditions])):
        raise Unclear("what_excepted")
    scene.actor, draft.frame = None, None
    for ban in bans:
        entry, cases = Entry(ban, frozenset()), replace(said, only=not said.only)
        whole = _narrowed(entry, cases, who, conditions, draft, known)
        assert isinstance(whole, t.Ban)
        own, event = whole.conditions[len(ban.conditions) :], t.event_in(ban.conditions)
        assert event is not None
        roles = set(t.variables(event))
        # To cite a rule of one ban says what is lifted, so its conditions need no repeating.
        needed = (event, *connected(ban.conditions, set(t.variables(own)) - roles, roles))
        is_one = len({each.value for each in limits}) == 1 and not named_form(ban.conditions)
        draft.add(t.Lift((needed if is_one else ban.conditions) + own, despite=number))


def _cases(
    draft: Draft, said: s.Exempt, qualifiers: Sequence[s.Qualifier]
) -> tuple[Term | None, Conditions]:
    """Whom or what an exception is for, and when."""
    scene, meaning, who = draft.scene, Meaning(draft.scene), None
    conditions: Conditions = ()
    with scene.enclosed():
        if said.who is not None:
            who, conditions = meaning.refer(said.who)
        for each in qualifiers:
            if each.clause is None and each.sort not in ("aside", "besides"):
                raise Unclear("no_sense")
            if each.clause is not None:
                conditions += meaning.clause(
                    s.Negated(each.clause) if each.sort == "unless" else each.clause
                )
    if not conditions and not isinstance(who, t.Name):
        raise Unclear("no_sense")
    return who, conditions


def _is_mixed(provision: t.Provision) -> bool:
    """Whether it both gives and takes, so that `the loss` is not the whole of it."""
    passed = [each for each in t.walk(provision) if isinstance(each, t.Transfer)]
    return len({(each.source, each.target) for each in passed}) > 1


def _limit(draft: Draft, limit: s.Limit) -> None:
    """An effect happens to each Player only so many times in a period."""
    meaning = Meaning(draft.scene)
    for place in _targets(draft, "part"):
        trigger = draft.entries[place].provision
        if not isinstance(trigger, t.Trigger) or limit.each not in (None, EACH_PLAYER):
            raise Unclear("what_excepted")
        trigger = flattened(trigger)
        event = t.event_in(trigger.conditions)
        doers = [each for each in event.args if each.kind == PLAYER] if event else []
        # The times are counted after the effects, so those must leave the conditions as they were.
        if (
            not doers
            or is_offer(trigger.effects)
            or _words(trigger.conditions) & _words(trigger.effects)
        ):
            raise Unclear("no_sense")
        count = histories.counted(meaning, trigger.conditions, limit.period, doers)
        within = meaning.compare(count, s.Bound("<", limit.most))
        draft.amend(place, replace(trigger, conditions=trigger.conditions + within))


def _words(node: object) -> set[object]:
    """The numbers, statuses and goods that it speaks of."""
    found: set[object] = set()
    for each in t.walk(node):
        if isinstance(each, Declaration) and (each.field or each.value or each.check):
            found |= {each} if each.sort != "event" else set()
        elif isinstance(each, t.Atom) and each.word.sort == "goods":
            found.add(each.word.name)
        elif isinstance(each, t.Amount) and not isinstance(each.what, Declaration | None):
            found.add(each.what.kind)
    return found


def _targets(draft: Draft, scope: str) -> list[int]:
    whole_rule = scope == "rule"
    entries = list(enumerate(draft.entries))
    if whole_rule:
        chosen = [(at, e) for at, e in entries if not isinstance(e.provision, t.Define)] or entries
    else:
        last = max((n for _, entry in entries for n in entry.sentences), default=None)
        chosen = [(at, entry) for at, entry in entries if last in entry.sentences]
    grants = [(at, entry) for at, entry in chosen if isinstance(entry.provision, t.Grant)]
    if scope == "sentence" and grants:
        chosen = grants
    # What `this` covers is in doubt after a grant, and after effects told over several sentences.
    doubtful = (grants and scope == "part") or (
        not whole_rule
        and any(
            isinstance(e.provision, t.Trigger) and len(e.sentences - draft.exempting) > 1
            for _, e in chosen
        )
    )
    chosen = [(at, entry) for at, entry in chosen if hasattr(entry.provision, "conditions")]
    if not chosen or doubtful or (whole_rule and draft.has_python):
        raise Unclear("what_excepted")
    draft.exempting |= {draft.source}
    return [at for at, _ in chosen]


def _narrowed(
    entry: Entry, said: s.Exempt, who: Term | None, conditions: Conditions, draft: Draft, known: int
) -> t.Provision:
    provision, scene = entry.provision, draft.scene
    assert isinstance(provision, t.Trigger | t.Ban | t.Adjust | t.Define | t.Grant)
    own = t.variables(without_histories(provision))
    event = t.event_in(provision.conditions)
    swaps: dict[t.Var, Term] = {}
    for var in t.variables(conditions):
        borrowed = var.id <= known or var in scene.occasions.values() or var == scene.actor
        if borrowed and var not in own:
            roles = [
                a
                for a in (event.args if event else getattr(provision, "roles", ()))
                if a.kind == var.kind
            ]
            if not roles:
                raise Unclear("what_excepted")
            swaps[var] = roles[0]
    if who is not None and not (isinstance(who, t.Var) and (who in own or who in swaps)):
        target = _affected(entry, who.kind, said)
        if isinstance(who, t.Var):
            swaps[who] = target
        else:
            conditions += (t.Is(target, who),)
    conditions = t.substituted(conditions, swaps)
    if any(map(t.is_event, conditions)):
        if event is None or any(c != event for c in conditions if t.is_event(c)):
            raise Unclear("two_events")
        conditions = tuple(each for each in conditions if each != event)
    limit = conditions if said.only else t.negated(conditions)
    counts = [
        it for it in t.walk(provision) if isinstance(it, t.Count) and it.var in t.variables(limit)
    ]
    if counts:  # `Old ones do not count`
        fewer = replace(counts[0], conditions=counts[0].conditions + limit)
        return t.rebuilt(provision, lambda each: fewer if each == counts[0] else each)
    if isinstance(provision, t.Trigger):
        loops = [
            e
            for e in t.walk(provision.effects)
            if isinstance(e, t.ForEach) and e.var in t.variables(limit)
        ]
        if loops:
            narrower = replace(loops[0], conditions=loops[0].conditions + limit)
            return t.rebuilt(provision, lambda each: narrower if each == loops[0] else each)
    return replace(provision, conditions=provision.conditions + limit)


def _affected(entry: Entry, kind: str, said: s.Exempt) -> Term:
    """Whom or what of that kind a provision falls on."""
    provision = entry.provision
    subject = entry.subject.owner if isinstance(entry.subject, t.Of) else entry.subject
    terms = [
        n
        for n in t.walk(without_histories(provision))
        if isinstance(n, t.Var | t.Blank | t.Of) and n.kind == kind
    ]
    doers = t.variables(t.event_in(getattr(provision, "conditions", ())))
    if said.protects and kind != PLAYER:
        raise Unclear("no_sense")
    if said.protects:
        terms = [it for it in terms if it not in doers]
    elif (
        kind == PLAYER
        and any(isinstance(it, t.Blank) for it in terms)
        and (said.scope == "rule" or (isinstance(provision, t.Ban) and subject in doers))
    ):
        raise Unclear("what_excepted")  # the doer, or the one to whom it is done?
    elif subject is not None and subject.kind == kind:
        return subject
    if kind == PLAYER and isinstance(provision, t.Trigger):
        terms = [each for each in terms if each in list(t.walk(provision.effects))] or terms
    if len(set(terms)) != 1:
        raise Unclear("what_excepted")
    return terms[0]


def _on_a_tie(draft: Draft, is_shared: bool) -> None:
    """`the Player with the most` is whoever is beaten by no other, or is not even equalled."""
    rivals = [
        it
        for count in t.walk(draft.last)
        if isinstance(count, t.Count)
        for it in count.conditions
        if isinstance(it, t.Compare) and t.variables(it.left) and t.variables(it.right)
    ]
    if draft.last is None or not rivals:
        raise Unclear("what_excepted")
    tied = {it: replace(it, op=it.op[0] + "=" * (not is_shared)) for it in rivals}
    if any(it.op[0] not in "<>" for it in rivals):
        raise Unclear("what_excepted")
    changed = t.rebuilt(draft.last, lambda it: tied.get(it, it) if type(it) is t.Compare else it)
    draft.amend(len(draft.entries) - 1, changed)
