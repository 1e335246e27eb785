"""Effects happen in order, so one that asks how things were must come before what changes them."""

from referee.english import tree as t
from referee.english.meaning.scene import Unclear
from referee.english.tree import PLAYER, Effects

_WHEREABOUTS = "whereabouts"
"""Stands for whatever a verb of the rules might change."""


def in_order(effects: Effects, earlier: Effects, is_past: bool) -> Effects:
    """`If e was Rich` looks back. So does asking for a number that has just been set to zero."""
    ordered: list[t.Effect] = []
    for effect in effects:
        looks_back = is_past and effect not in earlier
        changers = [
            at
            for at, each in enumerate(ordered)
            if (looks_back or _leaves_no_doubt(each)) and _written(each) & _read(effect)
        ]
        place = changers[0] if changers and effect not in earlier else len(ordered)
        passed = ordered[place:]
        rolled = {each.var for each in t.walk(passed) if isinstance(each, t.Roll)}
        if rolled.intersection(t.variables(effect)) or _written(effect) & _read(passed):
            raise Unclear("then_or_now")
        ordered.insert(place, effect)
    return tuple(ordered)


def resets(conditions: t.Conditions, effects: Effects) -> bool:
    """Whether the effects change something that the conditions ask about."""
    return any(_written(each) & _read(t.If(conditions, ())) for each in effects)


def _leaves_no_doubt(effect: t.Effect) -> bool:
    match effect:
        case t.Assign(_, t.Name()) | t.Mark() | t.Transfer(amount=t.Amount(None)):
            return True
    return False


def _written(effect: t.Effect) -> set[object]:
    found: set[object] = set()
    for each in t.walk(effect):
        match each:
            case t.Assign(target):
                found.add(target)
            case t.Swap(one, other):
                found |= {one, other}
            case t.Mark(status):
                found.add(status)
            case t.Transfer(source, target, t.Amount(_, what)):
                found |= {(whose, what) for whose in (source, target) if whose}
            case t.Atom(word) if word.sort == "verb":
                found.add(_WHEREABOUTS)
    return found


def _read(node: object) -> set[object]:
    """What the conditions and amounts in it depend on."""
    asked = [
        part
        for each in t.walk(node)
        for part in (
            [each.conditions] if isinstance(each, t.If | t.ForEach)
            else [each.number] if isinstance(each, t.Amount)
            else [each.value] if isinstance(each, t.Assign)
            else []
        )
    ]  # fmt: skip
    found: set[object] = set()
    names = [each for each in t.walk(asked) if isinstance(each, t.Name)]
    for each in t.walk(asked):
        match each:
            case t.Of(word, owner):
                found |= {each, (owner, word)}
            case t.Atom(word, (holder, _)) if word.sort == "goods":
                found |= {(holder, name) for name in names}
            case t.Atom(word, args):
                is_a_place = word.sort == "relation" and args[0].kind == PLAYER
                found |= {each, *[_WHEREABOUTS] * is_a_place}
    return found
