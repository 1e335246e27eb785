"""Lists of things, joined by `and`, `or` or `nor`."""

from dataclasses import replace

from referee.english.grammar.nouns import REPEATED, flagged
from referee.english.parsing.patterns import Grammar
from referee.english.syntax import (
    HOLE,
    Being,
    Bound,
    Group,
    Negated,
    Noun,
    Thing,
)
from referee.english.tree import QUANTITIES, Name, number


def _is_amount(noun: Noun) -> bool:
    return isinstance(noun, Thing) and ("goods" in noun.flags or noun.counter is not None)


def _is_bare(noun: Noun) -> bool:
    return isinstance(noun, Thing) and not (noun.det or noun.bound)


def _group(first: Noun, rest: tuple[str, tuple[Noun, ...]]) -> Group | None:
    members = (first, *rest[1])
    amounts = all(_is_amount(each) for each in members)
    extras = ["extra" in getattr(each, "flags", ()) for each in members]
    if extras[-1] and not extras[0]:
        return None
    if not rest[0] and not all(isinstance(each, Thing) and each.bound for each in members):
        return None
    match first:
        case Thing(mods=(*_, Negated(Being(_, other)))) if other.kind == rest[1][0].kind:
            return None  # in `every Depot except Alpha and Beta`, both are left out
    if isinstance(first, Thing) and rest[0] == "or" and any(map(_is_bare, rest[1])):
        # In `no Cards or Coins`, the first word is said of them all.
        if first.det == "no" and all(map(_is_bare, rest[1])):
            none = (replace(it, det="no") for it in rest[1] if isinstance(it, Thing))
            return _group(first, ("and", tuple(none)))
        if first.det == "no" or first.bound not in (None, Bound("", number(1))):
            return None
    alike = len({each.kind for each in members}) == 1 and first.kind is not None
    return Group(rest[0] or "and", members) if alike or amounts else None


def _picked_out(noun: Noun) -> Thing | None:
    """`only Depots`. `Only one Depot` is a number."""
    if not noun.kind or noun.kind in QUANTITIES or getattr(noun, "bound", None):
        return None
    if isinstance(noun, Thing):
        return flagged(replace(noun, det="a" if "plural" in noun.flags else noun.det), "only")
    return Thing(noun.kind, "a", mods=(Being(HOLE, noun),), flags=frozenset({"only"}))


def _one_of(things: Noun) -> Noun | None:
    return replace(things, joint="or") if isinstance(things, Group) else None


def _all_of(count: Name | None, things: Noun) -> Noun | None:
    if not (isinstance(things, Group) and things.joint == "and"):
        return None
    return replace(things, both=True) if count in (None, number(len(things.members))) else None


def _listed(thing: Thing, names: Noun) -> Noun | None:
    return names if names.kind == thing.kind and not thing.mods else None


def add_to(grammar: Grammar) -> None:
    add = grammar.add
    add("np", "{single}")
    add(
        "np",
        "[{=both}|either] {single} {others}",
        lambda both, first, rest: (it := _group(first, rest)) and replace(it, both=bool(both)),
    )
    add(
        "np",
        "neither {single} nor {single}",
        lambda a, b: a.kind and Thing(a.kind, "no", mods=(Being(HOLE, Group("or", (a, b))),)),
    )
    add("np", "(one|any|either) of [the following :] {np}", _one_of)
    add("np", "[any of|one of] (the following|these) {nominal} : {np}", _listed)
    add("np", ": {np}")
    add("np", "all [{count}] of {np}", _all_of)
    add("np", "only {np}", _picked_out)
    add("others", "[;] {=and|or} {single}", lambda joint, last: (joint, (last,)))
    add(
        "others",
        "(,|;) {single} [{others}]",
        lambda one, more: (more[0], (one, *more[1])) if more else ("", (one,)),
    )
    for word in REPEATED:
        add(f"np after {word}", "{np}")
        add(f"np after {word}", f"{{single}} {{others after {word}}}", _group)
        add(f"others after {word}", f"(or|nor) {word} {{single}}", lambda last: ("or", (last,)))
        add(
            f"others after {word}",
            f", {word} {{single}} {{others after {word}}}",
            lambda one, more: ("or", (one, *more[1])),
        )
