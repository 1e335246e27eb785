"""Names what a ban forbids, and finds the bans that a permission lifts.

A permission lifts each ban all of whose conditions it repeats: `A Friend may sing on a Sunday`
lifts `Nobody may sing on a Sunday`, and leaves `Nobody may sing without a Hat`. If it repeats
none, it lifts those that it is plainly about, or else the one ban of a rule that it cites.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from referee.english import tree as t
from referee.english.meaning.causes import connected, named_form
from referee.english.meaning.scene import Unclear
from referee.english.tree import PLAYER, Conditions, Term
from referee.english.vocabulary import Vocabulary
from referee.mechanics.declarations import Declaration


def apart(conditions: Conditions, fixed: set[t.Var]) -> list[Conditions]:
    """The conditions in groups that have no variable in common, but for the `fixed` ones."""
    groups: list[Conditions] = []
    left = conditions
    while left:
        group = connected(left, set(t.variables(left[0])) - fixed, fixed) or left[:1]
        groups.append(group)
        left = tuple(each for each in left if each not in group)
    return groups


def parts_of(conditions: Conditions) -> frozenset[str]:
    """A name for each separate thing that they say, whatever the numbers of its variables."""
    roles = t.variables(t.event_in(conditions))
    places: dict[t.Var, Term] = {var: t.Name(var.kind, at) for at, var in enumerate(roles)}
    groups = apart(conditions, set(roles))
    return frozenset(t.digest(t.canonical(t.Ban(t.substituted(it, places)))) for it in groups)


def point_for(parts: frozenset[str]) -> str:
    """The point at which a ban asks whether it has been lifted."""
    return f"lifted {t.digest(sorted(parts))}"


@dataclass(frozen=True)
class Limit:
    point: str
    conditions: Conditions
    rule: str = ""
    """The number of the rule that sets it, unless that is the rule in hand."""


def limits_in(
    vocabulary: Vocabulary, read: Callable[[str], Sequence[t.Provision]], check: str
) -> list[Limit]:
    """Those of other rules, on whatever is judged at one point."""
    return [
        Limit(each.value or "", ban.conditions, rule.number)
        for rule in vocabulary.limiting
        for each in rule.limits
        if each.check == check
        for ban in read(each.name)
        if isinstance(ban, t.Ban)
    ]


def lifted_by(lift: t.Lift, limits: Sequence[Limit]) -> list[Limit]:
    said = lift.conditions + lift.even
    event, form = t.event_in(said), named_form(said)
    alike = [
        each
        for each in limits
        if (banned := t.event_in(each.conditions))
        and event
        and banned.word is event.word
        and named_form(each.conditions) in (None, form)
        and _may_meet(each.conditions, said)
    ]
    cited = [each for each in alike if lift.despite and each.rule == lift.despite]
    parts, topics = parts_of(said), _topics(said)
    repeated = [each for each in alike if parts_of(each.conditions) <= parts]
    if repeated and (not cited or set(cited) & set(repeated)):
        return repeated
    others = [each for each in alike if each.rule]
    meant = [it for it in cited or others if set() < _topics(it.conditions) <= topics]
    if not meant and len({each.point for each in cited}) == 1:
        meant = cited
    if not meant:
        rules = dict.fromkeys(each.rule for each in alike if form and named_form(each.conditions))
        cited_by = [each for each in rules if each and not lift.despite][:3]
        raise Unclear("lifts", rules=cited_by, is_apart=all(each.rule for each in alike))
    return repeated + meant


def _may_meet(ban: Conditions, permission: Conditions) -> bool:
    """To be let through a place is not to be let stop there."""

    def ways(conditions: Conditions) -> set[Declaration]:
        event = t.event_in(conditions)
        done = event.args[1:] if event else ()
        atoms = (it for it in conditions if isinstance(it, t.Atom) and it.word.sort == "relation")
        return {it.word for it in atoms if it.args[0] in done}

    forbidden, allowed = ways(ban), ways(permission)
    rivals = [(a, b) for a in forbidden for b in allowed if a.kinds == b.kinds]
    return not rivals or any(a is b or a.broad or b.broad for a, b in rivals)


def _topics(conditions: Conditions) -> set[object]:
    """The names and facts that they speak of, and whether they speak of a second Player."""
    event = t.event_in(conditions)
    roles = event.args if event else ()
    stated = [it for it in conditions if not isinstance(it, t.Not) and it != event]
    found: set[object] = set()
    for each in t.walk(stated):
        match each:
            case t.Name(kind) if kind not in (*t.QUANTITIES, *(it.kind for it in roles)):
                found.add(each)
            case t.Atom(Declaration(sort="fact") as word):
                found.add(word)
            case t.Of(word) if word.gives not in (*t.QUANTITIES, word.name):
                found.add(word)
    others = [it for it in t.walk(stated) if isinstance(it, t.Var | t.Blank) and it not in roles]
    return found | ({PLAYER} if found and any(it.kind == PLAYER for it in others) else set())
