"""What something costs, takes or earns."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from referee.english import syntax as s
from referee.english import tree as t
from referee.english.meaning import possessing
from referee.english.meaning.causes import alternatives, named_form
from referee.english.meaning.conditions import Meaning
from referee.english.meaning.draft import Draft
from referee.english.meaning.effects import Deeds, times
from referee.english.meaning.scene import Unclear
from referee.english.tree import PLAYER, Conditions, Term
from referee.mechanics.declarations import Declaration

_BUYING = re.compile(r"(?:Buying|Purchasing) ")


def bare_event(conditions: Conditions) -> Conditions:
    """That an Action of one name is performed, and no more."""
    event = t.event_in(conditions)
    names = [
        c
        for c in conditions
        if isinstance(c, t.Is)
        and isinstance(c.right, t.Name)
        and event
        and c.left in event.args[1:]
    ]
    if event is None or not names:
        raise Unclear("no_sense")
    return (event, names[0])


@dataclass
class Prices:
    draft: Draft
    meaning: Meaning
    """With the sentence's subject in its hole."""
    note_events: Callable[[Conditions], None]

    def _reprice(self, price: s.Noun, conditions: Conditions) -> None:
        event, members = bare_event(conditions), self._named(price)
        act = event[0].args[1]  # type: ignore[union-attr]
        scene = self.meaning.scene
        for_sale = {each.of for each in scene.vocabulary.all("figure") if "costs" in each.verb}
        if any(scene.blanks_in_hand(kind) for kind in for_sale):
            raise Unclear("price")
        if price != s.FREE and any(each.kind != self._cost_of(act).gives for each in members):
            raise Unclear("lifts")
        self.adjust(
            s.Figuring(
                self._cost_of(act),
                s.HOLE,
                "set",
                None if price == s.FREE else s.Group("and", members),
            ),
            act,
            conditions,
        )

    def _named(self, price: s.Noun) -> tuple[s.Noun, ...]:
        """Its parts, with the goods in place of `one of them`."""

        def named(part: s.Noun) -> s.Noun:
            if part == s.Pronoun("them"):
                raise Unclear("how_many")
            if not isinstance(part, s.Thing) or part.kind or part == s.FREE:
                return part
            if "again" in part.flags:
                return possessing.same_goods(self.meaning, part)
            goods, _ = self.meaning.refer(replace(part, bound=None), self.meaning.is_goods)
            return replace(part, kind=goods.kind, mods=(s.Being(s.HOLE, s.Known(goods)),))

        if isinstance(price, s.Group) and price.joint != "into":
            return tuple(map(named, price.members))
        return (named(price),)

    def _cost_of(self, act: Term) -> Declaration:
        for each in self.meaning.scene.vocabulary.all("figure"):
            if each.of == act.kind and "costs" in each.verb:
                return each
        raise Unclear("no_sense")

    def _charge(self, price: s.Noun, act: Term, event: Conditions) -> None:
        """Whatever a cost cannot be counted in is taken once the Action has been performed."""
        cost = self._cost_of(act)
        members = self._named(price)
        for figure in self.meaning.scene.vocabulary.all("figure"):
            for each in members:
                if figure.of == act.kind and figure.gives == each.kind == t.MINUTES:
                    self.adjust(s.Figuring(figure, s.HOLE, "set", each), act, event)
        members = tuple(each for each in members if each.kind != t.MINUTES)
        money = tuple(each for each in members if each.kind == cost.gives)
        amount = s.Group("and", money) if money else None
        if money or price == s.FREE:
            self.adjust(s.Figuring(cost, s.HOLE, "set", amount), act, event)
        payer = s.Known(event[0].args[0])  # type: ignore[union-attr]
        deeds = Deeds(self.meaning)
        effects = tuple(
            e
            for each in members
            if each not in money and each != s.FREE
            for e in deeds.of(s.Passing(s.HOLE, None, each, must=True), payer)
        )
        if effects:
            self.draft.add(t.Trigger(event + tuple(deeds.needs), effects), payer.term)

    def adjust(
        self,
        figuring: s.Figuring,
        thing: Term,
        conditions: Conditions,
        payer: Term | None = None,
        factors: Sequence[Term] = (),
    ) -> None:
        scene, figure = self.meaning.scene, figuring.figure
        if thing.kind != figure.of:
            raise Unclear("no_sense")
        amounts = self._amounts(figuring)
        for factor in factors:
            if figuring.op not in ("set", "add", "subtract"):
                raise Unclear("no_sense")
            amounts = tuple(replace(a, number=times(a.number, factor)) for a in amounts if a.number)
        if figure.of == PLAYER:
            if t.event_in(conditions) or payer not in (None, thing):
                raise Unclear("no_sense")
            self.draft.add(t.Adjust(figure, (thing,), conditions, figuring.op, amounts), thing)
            return
        for branch in alternatives(self._when_bought(conditions, thing)):
            events = [each for each in branch if isinstance(each, t.Atom) and t.is_event(each)]
            if any(each.word is not scene.vocabulary.occasions.get(figure.of) for each in events):
                raise Unclear("two_events")
            players = [*(each.args[0] for each in events), *filter(None, [payer])]
            others = [var for var in t.variables(branch) if var.kind == PLAYER]
            if not players and others and scene.actor not in others:
                raise Unclear("by_whom")
            doer = players[0] if players else scene.actor or scene.new(PLAYER)
            same = tuple(
                t.Is(doer, each) for each in [*players[1:], scene.actor] if each and each != doer
            )
            rest = tuple(each for each in branch if each not in events)
            self.draft.add(
                t.Adjust(figure, (doer, thing), rest + same, figuring.op, amounts), payer or thing
            )

    def _when_bought(self, conditions: Conditions, thing: Term) -> Conditions:
        """`Cards bought at a Depot`: a price is asked only when the thing is bought."""
        scene, event = self.meaning.scene, t.event_in(conditions)
        blanks = scene.blanks_in_hand(thing.kind)
        if not (event and len(blanks) == 1 and _BUYING.match(named_form(conditions) or "")):
            return conditions
        said = (*bare_event(conditions), t.Is(blanks[0], thing), t.Is(thing, blanks[0]))
        scene.actor = next(it for it in t.variables(event) if it.kind == PLAYER)
        return t.rebuilt(
            tuple(each for each in conditions if each not in said),
            lambda it: thing if it == blanks[0] else it,
        )

    def _amounts(self, figuring: s.Figuring) -> tuple[t.Amount, ...]:
        amount = figuring.amount
        if amount is None:
            return ()
        if figuring.op == "multiply" or figuring.figure.gives in t.QUANTITIES:
            term, conditions = self.meaning.refer(amount)
            if conditions:
                raise Unclear("no_sense")
            return (t.Amount(term),)

        if isinstance(amount, s.Thing) and amount.det == "no":
            what, conditions = self.meaning.refer(replace(amount, det="a"))
            if conditions or not isinstance(what, t.Name):
                raise Unclear("no_sense")
            return (t.Amount(None, what),)

        def plain(node: Any) -> Any:
            return (
                replace(node, flags=node.flags - {"less", "extra"})
                if isinstance(node, s.Thing)
                else node
            )

        deeds, nobody = (
            Deeds(replace(self.meaning, scene=self.meaning.scene.fork())),
            s.Known(t.Var(0, PLAYER)),
        )
        effects = deeds.of(s.Passing(None, s.HOLE, t.rebuilt(amount, plain)), nobody)
        if deeds.needs or not all(isinstance(each, t.Transfer) for each in effects):
            raise Unclear("no_sense")
        return tuple(each.amount for each in effects if isinstance(each, t.Transfer))
