"""Puts further effects in the right branch of those that went before."""

from dataclasses import replace

from referee.english import tree as t
from referee.english.meaning.scene import Unclear
from referee.english.tree import PLAYER, Conditions, Effects


def appended(
    old: Effects, conditions: Conditions, new: Effects, sorts: set[str], cues: frozenset[str]
) -> Effects:
    last = old[-1] if old else None
    if isinstance(last, t.Later) and not isinstance(new[0] if new else None, t.Later):
        if not any(isinstance(each, t.Roll) for each in last.effects) or not (
            is_roll(conditions) or "otherwise" in sorts
        ):
            raise Unclear("now_or_later")
        inner = appended(last.effects, conditions, new, sorts, cues)
        return (*old[:-1], replace(last, effects=inner))
    if isinstance(last, t.ForEach):
        inside = {last.var, *(e.var for e in t.walk(last.effects) if isinstance(e, t.Roll))}
        if inside & set(t.variables([conditions, new])) or (
            "otherwise" in sorts and len(inside) > 1
        ):
            return (
                *old[:-1],
                replace(last, effects=appended(last.effects, conditions, new, sorts, cues)),
            )
    if isinstance(last, t.If) and conditions == t.negated(last.conditions) and not last.otherwise:
        return (*old[:-1], replace(last, otherwise=new))
    if isinstance(last, t.If):
        inner = last.otherwise or last.then
        own = set(t.variables(last)) - set(t.variables(old[:-1]))
        bound = {
            *t.variables(last.conditions),
            *(e.var for e in t.walk(inner) if isinstance(e, t.Roll)),
        }
        needed = set(t.variables([conditions, new])) & own & bound
        needed -= {var for var in needed if var.kind == PLAYER or var in _free(last)}
        rolls = any(isinstance(each, t.Roll) for each in inner)
        continues = not (conditions or sorts & {"otherwise", "anyway"} or "anew" in cues)
        measured = [
            {c.left for c in each if isinstance(c, t.Compare)}
            for each in (conditions, last.conditions)
        ]
        adds = (
            conditions
            and ("instead" in sorts or ("also" in cues and not set.intersection(*measured)))
            and not is_roll(conditions)
        )
        if needed or continues or adds or (rolls and "otherwise" in sorts):
            inner = appended(inner, conditions, new, sorts, cues)
            return (
                *old[:-1],
                replace(last, otherwise=inner) if last.otherwise else replace(last, then=inner),
            )
    step = (t.If(conditions, new),) if conditions else new
    if "otherwise" in sorts:
        return _otherwise(old, step)
    if "instead" in sorts:
        alike = [each for each in old if len(new) == 1 and type(each) is type(new[0])]
        if not conditions or not old or (len(old) > 1 and len(alike) != 1):
            raise Unclear("instead")
        replaced = old[0] if len(old) == 1 else alike[0]
        return tuple(t.If(conditions, new, (each,)) if each is replaced else each for each in old)
    if conditions and not is_roll(conditions):
        return (*old, t.If(conditions, tuple(_on_top(old, each, cues) for each in new)))
    return old + step


def _on_top(old: Effects, effect: t.Effect, cues: frozenset[str]) -> t.Effect:
    """`E gains 1 Coin. If e is Lucky, e gains 2 Coins` could come to two or to three."""
    if not isinstance(effect, t.Transfer) or effect.extra:
        return effect
    if not any(isinstance(each, t.Transfer) and _of(each) == _of(effect) for each in old):
        return effect
    if cues.isdisjoint({"also", "additionally", "furthermore", "moreover"}):
        raise Unclear("as_well")
    return replace(effect, extra=True)


def _of(transfer: t.Transfer) -> object:
    return transfer.source, transfer.target, transfer.amount.what


def _free(branch: t.If) -> set[t.Var]:
    """Variables that its conditions only look at. They belong to the cause."""
    made = {
        c.args[-1]
        for c in branch.conditions
        if isinstance(c, t.Atom) and c.word.sort in ("relation", "goods")
    }
    rolled = {each.var for each in t.walk(branch) if isinstance(each, t.Roll)}
    return {var for var in t.variables(branch) if var not in made and var not in rolled}


def is_roll(conditions: Conditions) -> bool:
    found = t.variables(conditions)
    return bool(found) and all(var.kind == t.NUMBER for var in found)


def _otherwise(old: Effects, step: Effects) -> Effects:
    branches: list[t.If] = []
    for each in reversed(old):
        if not isinstance(each, t.If) or each.otherwise:
            break
        branches.append(each)
    if len(branches) == 1:
        return (*old[:-1], replace(branches[0], otherwise=step))
    if not branches or not all(is_roll(each.conditions) for each in branches):
        raise Unclear("instead")
    none = tuple(c for each in branches for c in t.negated(each.conditions))
    return (*old, t.If(none, step)) if step else old
