"""What `and`, `or` and `every` mean in a list, where the words alone leave it open."""

from dataclasses import replace
from typing import Any

from referee.english import syntax as s
from referee.english import tree as t
from referee.english.meaning.scene import Scene, Unclear
from referee.english.tree import PLAYER


def is_locative(said: object) -> bool:
    return isinstance(said, s.Say) and len(said.args) == 2 and "> is " in said.word.name


def with_places_joined(node: Any) -> Any:
    """`Depots in Area 1 and Area 2` are those in either, and so is a Player who sings there."""

    def in_either(said: Any) -> Any:
        if is_locative(said) and isinstance(places := said.args[1], s.Group) and not places.both:
            return replace(said, args=(said.args[0], replace(places, joint="or")))
        return said

    if isinstance(node, s.Thing) and (node.det in ("each", "all") or "plural" in node.flags):
        return replace(node, mods=tuple(map(in_either, node.mods)))
    return in_either(node) if is_locative(node) and node.word.kinds[0] == PLAYER else node


def refuse_all_at_once(scene: Scene, nouns: tuple[s.Noun | None, ...], many: bool = False) -> None:
    """Something happens to one thing at a time, so `visits every Depot` is no one event.

    A list with `and` says what is each allowed or forbidden. As a cause, it may mean all or any.
    """
    if many or not any(each in (s.HOLE, s.GAP) for each in nouns):
        return
    for each in nouns:
        is_every = isinstance(each, s.Thing) and each.det in ("each", "all")
        is_list = isinstance(each, s.Group) and each.joint == "and" and not scene.is_permitting
        if (is_every and "owned" not in getattr(each, "flags", ())) or is_list:
            raise Unclear("all_or_any")


def sharing_a_place(parts: tuple[s.Clause, ...]) -> tuple[s.Clause, ...]:
    """In `sings or dances at a Depot`, both are done there."""
    *others, last = parts
    bare = [it for it in others if isinstance(it, s.Does | s.Say) and not it.adjuncts]
    if not (isinstance(last, s.Does | s.Say) and last.adjuncts and bare == others):
        return parts
    objects = last.blanks if isinstance(last, s.Does) else last.args[1:]
    if any(objects):
        raise Unclear("which_part")
    return (*(replace(each, adjuncts=last.adjuncts) for each in bare), last)


def sharing_an_object(scene: Scene, parts: tuple[s.Clause, ...]) -> tuple[s.Clause, ...]:
    """In `Pushes, Pulls or Pokes a Player`, that is the object of each verb that could take it."""
    last = parts[-1]
    while isinstance(last, s.Joined) and last.parts:
        last = last.parts[-1]
    if not (isinstance(last, s.Does) and last.blanks[:1] not in ((), (None,), (s.HOLE,))):
        return parts
    wanted, given = _object_of(scene, last), last.blanks[0]

    def filled(part: s.Clause) -> s.Clause:
        if isinstance(part, s.Does) and wanted and _object_of(scene, part) == wanted:
            return part if any(part.blanks) else replace(part, blanks=(given, *part.blanks[1:]))
        return part

    return tuple(map(filled, parts))


def _object_of(scene: Scene, does: s.Does) -> str | None:
    words = does.form.split()
    if len(words) < 2 or not words[1].startswith("<"):
        return None
    return scene.blanks(t.Var(0, ""), does.form)[0].kind


def may_limit_the_last(statement: s.Statement) -> bool:
    """In `at Alpha, or at Beta on Sundays`, the day may be for Beta alone."""
    lists = [it for it in t.walk(statement) if getattr(it, "joint", "") == "or"]
    is_a_pair = any(len(getattr(it, "members", None) or it.parts) == 2 for it in lists)
    late = [each for part in statement.parts for each in part.qualifiers if not each.is_early]
    timed = any(isinstance(it, s.Say) and it.word.name[0] != "<" for it in t.walk(statement.parts))
    return (
        is_a_pair
        and (timed or any(it.clause and it.sort != "when" for it in late))
        and not any(it.after_comma for it in late)
    )


def may_limit_the_last_deed(part: s.Part) -> bool:
    """In `who paints a Depot or sings while Rich`, the first has all its own words already."""
    deeds = getattr(part.subject, "mods", ())[-1:]
    if not (deeds and isinstance(deeds[0], s.Joined) and deeds[0].joint == "or"):
        return False
    first = deeds[0].parts[0]
    is_whole = isinstance(first, s.Does) and (any(first.blanks) or bool(first.adjuncts))
    return is_whole and any(
        it.is_early and it.clause and not it.after_comma for it in part.qualifiers
    )
