"""Reads a phrase that the rules define by other words."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from referee.english import syntax as s
from referee.english import tree as t
from referee.english.meaning import lists, referring
from referee.english.meaning.scene import Scene, Unclear
from referee.english.tree import PLAYER, Conditions, Term

if TYPE_CHECKING:
    from referee.english.meaning.conditions import Body, Meaning

_DEEPEST_PHRASE = 6


def _expand(
    meaning: Meaning,
    say: s.Say,
    category: str,
    then: Callable[[Meaning, Any], Any],
    fill: Callable[[s.Noun, str, Callable[[Term], Any]], Any],
) -> Any:
    """Reads a phrase's meaning with its blanks filled, and gives that to `then`."""
    word, scene = say.word, meaning.scene
    meanings = scene.parse(word.means, category)
    if not meanings or meaning.depth > _DEEPEST_PHRASE:
        raise Unclear("no_sense")

    def step(given: dict[str, s.Noun], left: list[tuple[str, s.Noun | None]]) -> Any:
        if not left:
            return _first_that_works(meaning, meanings, given, then)
        (label, arg), *rest = left
        kind = label.removeprefix("other ")
        if arg is None:
            return step({**given, label: s.Known(meaning.unnamed(kind))}, rest)
        arg = referring.of_kind(meaning, arg, kind)
        lazy = isinstance(arg, s.Group) or (
            isinstance(arg, s.Thing)
            and (arg.bound or arg.det == "no" or arg.terms or "goods" in arg.flags)
        )
        if lazy and word.means.count(f"<{label}") == 1:
            return step({**given, label: arg}, rest)
        return fill(arg, kind, lambda it: step({**given, label: s.Known(it)}, rest))

    return step({}, list(zip(word.labels, say.args, strict=True)))


def _first_that_works(
    meaning: Meaning,
    meanings: list[Any],
    given: dict[str, s.Noun],
    then: Callable[[Meaning, Any], Any],
) -> Any:
    def filled(node: Any) -> Any:
        if (
            isinstance(node, s.Bound)
            and isinstance(node.value, s.Thing)
            and node.value.bound
            and not node.op
        ):
            return node.value.bound
        return given.get(node.label, node) if isinstance(node, s.Slot) else node

    deeper = replace(meaning, depth=meaning.depth + 1)
    for each in meanings[:-1]:
        try:
            then(replace(deeper, scene=meaning.scene.fork()), t.rebuilt(each, filled))
        except Unclear:
            continue
        return then(deeper, t.rebuilt(each, filled))
    return then(deeper, t.rebuilt(meanings[-1], filled))


def _takes_many(scene: Scene, say: s.Say) -> bool:
    """Whether it can be so of several things at once, as passing through them can."""
    said = [it for it in t.walk(scene.parse(say.word.means, "clause")[:1]) if isinstance(it, s.Say)]
    return any(each.word.many and not lists.is_locative(each) for each in said)


def paraphrase(meaning: Meaning, say: s.Say) -> Conditions:
    scene, known = meaning.scene, meaning.scene.last_id
    if not lists.is_locative(say):
        last = say.args[-1] if say.args and not say.adjuncts else None
        if isinstance(last, s.Group) and last.joint == "and" and _takes_many(scene, say):
            each = (replace(say, args=(*say.args[:-1], it)) for it in last.members)
            return tuple(condition for one in each for condition in paraphrase(meaning, one))
        lists.refuse_all_at_once(scene, say.args)
    named: list[Term] = []

    def fill(noun: s.Noun, kind: str, body: Body) -> Conditions:
        def noted(term: Term) -> Conditions:
            if term.kind != kind:
                raise Unclear("no_sense")
            named.append(term)
            return body(term)

        return meaning.quantify(noun, noted, lambda it: it.kind == kind)

    def read(meaning: Meaning, clause: s.Clause) -> Conditions:
        count = len(meaning.scene.mentions)
        conditions = meaning.clause(clause)
        # The words of the meaning are not the author's, so eir pronouns do not point at them.
        meaning.scene.mentions[count:] = [
            m
            for m in meaning.scene.mentions[count:]
            if not isinstance(m.term, t.Of)
            and (
                m.term.kind == PLAYER
                or m.term.kind in scene.vocabulary.occasions
                or isinstance(m.term, t.Blank)
                or lazily
            )
        ]
        return conditions

    lazily = any(
        isinstance(arg, s.Group) or (isinstance(arg, s.Thing) and "goods" in arg.flags)
        for arg in say.args
    )
    conditions: Conditions = _expand(meaning, say, "clause", read, fill)
    if t.event_in(conditions):
        many = [
            c.args[-1]
            for c in conditions
            if isinstance(c, t.Atom)
            and c.word.many
            and c.args[0].kind in scene.vocabulary.occasions
        ]
        scene.each += [v for v in many if isinstance(v, t.Var) and v.id > known and v in named]
        if (
            say.topic
            and not say.args[0]
            and any(s.takes(it, s.Thing(PLAYER)) for it in say.adjuncts)
        ):
            raise Unclear("no_sense")  # where a Trap is laid need not be where its layer is
        conditions = meaning.with_adjuncts(conditions, say.adjuncts)
        scene.event = tuple(
            c
            for c in conditions
            if t.is_event(c)
            or set(t.variables(c))
            & {
                *scene.occasions.values(),
                *(v for v in named if isinstance(v, t.Var) and v.id > known),
            }
        )
    elif say.adjuncts:
        raise Unclear("no_sense")
    elif not say.word.name.startswith("<"):
        scene.times = conditions
    return conditions
