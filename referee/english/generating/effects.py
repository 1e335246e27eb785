"""Writes effects as Python statements."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from referee.english import tree as t
from referee.english.generating.queries import Query, name_of
from referee.english.meaning.scene import Unclear
from referee.english.restating import Restater
from referee.english.restating.words import plural_of
from referee.english.tree import Conditions, Effects, Term
from referee.mechanics.declarations import Declaration

Lines = list[str]


def indented(lines: Lines) -> Lines:
    return [f"    {line}" for line in lines or ["pass"]]


@dataclass
class Stores:
    """What a rule's effects need kept for them."""

    statuses: dict[tuple[Declaration, tuple[Term, ...]], bool] = field(default_factory=dict)
    """Each status that the rule gives, and whether it ever does so for a time only."""
    bars: dict[str, tuple[Conditions, t.Var, t.Atom]] = field(default_factory=dict)
    put_off: dict[str, tuple[list[t.Var], Effects]] = field(default_factory=dict)
    """What waits for a span to be over, with the variables whose values wait with it."""
    later: list[Lines] = field(default_factory=list)
    """Functions for what waits until nothing can refuse the command."""


def status_name(word: Declaration, more: tuple[Term, ...]) -> str:
    named = [str(each.value) for each in more if isinstance(each, t.Name)]
    if len(named) != len(more):
        raise Unclear("no_sense")
    return named[0] if named else word.name.rpartition("> is ")[2].removeprefix("a ")


@dataclass(frozen=True)
class Script:
    query: Query
    stores: Stores
    field_for: Callable[[str], str]
    payer: Term | None = None
    """Whoever can still be refused for want of what e must pay."""
    on_credit: bool = False
    """It is a charge on something that is done anyway, which may take a number below zero."""

    def binding(self, *variables: t.Var) -> "Script":
        return replace(self, query=self.query.binding(variables))

    def when(self, conditions: Conditions, effects: Effects, otherwise: Effects = ()) -> Lines:
        """The effects once for each way of filling the variables that they take from conditions."""
        query = self.query
        wanted = self.wanted(conditions, effects)
        rest = ["else:", *indented(self.lines(otherwise))] if otherwise else []
        if not conditions:
            return self.lines(effects)
        if not wanted:
            return [f"if {query.holds(conditions)}:", *indented(self.lines(effects)), *rest]
        loop = self.loop(wanted, query.values(wanted, conditions), effects)
        return [f"if {query.holds(conditions)}:", *indented(loop), *rest] if rest else loop

    def wanted(self, conditions: Conditions, effects: Effects) -> list[t.Var]:
        """The variables that the effects take from the conditions."""
        inner = (t.Not, t.Count, t.Done)
        own = t.variables(t.replaced(conditions, lambda each: () if type(each) in inner else None))
        known = {*own, *t.shared_variables(conditions)}
        return [var for var in t.variables(effects) if var in known and var not in self.query.bound]

    def loop(self, wanted: list[t.Var], values: str, effects: Effects) -> Lines:
        body = self.binding(*wanted).lines(effects)
        return [f"for {', '.join(map(name_of, wanted)) or '_'} in {values}:", *indented(body)]

    def lines(self, effects: Effects) -> Lines:
        chance = self.query.vocabulary.one("chance")
        found: Lines = []
        script = self
        for at, effect in enumerate(effects):
            if chance and self.query.point != "chance" and _draws(effect):
                return found + script._later(chance, effects[at:])
            found += script._guarded(effect)
            script = script.binding(effect.var) if isinstance(effect, t.Roll) else script
        return found

    def _later(self, chance: Declaration, effects: Effects) -> Lines:
        names = ", ".join(name_of(var) for var in t.variables(effects) if var in self.query.bound)
        body = replace(self, query=replace(self.query, point="chance"), payer=None).lines(effects)
        function = f"wording_by_chance_{len(self.stores.later) + 1}"
        self.stores.later.append([f"def {function}({names}):", *indented(body)])
        return [f"{chance.function}({function}, [{names}])"]

    def _guarded(self, effect: t.Effect) -> Lines:
        guards = (
            ""
            if isinstance(effect, t.If | t.ForEach | t.Bar | t.Later | t.Again)
            else self.query.guards(effect)
        )
        lines = self._effect(effect)
        return [f"if {guards}:", *indented(lines)] if guards else lines

    def _effect(self, effect: t.Effect) -> Lines:
        query = self.query
        match effect:
            case t.Transfer():
                return self._transfer(effect)
            case t.Assign(target, value, least, most):
                return [self._assign(target, query.term(value), least, most)]
            case t.Swap(one, other):
                return [
                    f"swapped = {query.term(one)}",
                    self._assign(one, query.term(other)),
                    self._assign(other, "swapped"),
                ]
            case t.Mark(t.Atom(word, (bearer, *more)), on, span):
                name = status_name(word, tuple(more))
                if not on:
                    return [f"run_effects({f'no longer {name}'!r}, {query.term(bearer)})"]
                key = (word, tuple(more))
                self.stores.statuses[key] = self.stores.statuses.get(key, False) or span is not None
                kept = self.field_for(name)
                until = self._call(span) if span else None
                return [
                    f"give_status(game.{kept}, game.{kept}_until, {query.term(bearer)}, "
                    f"{name!r}, {until})"
                ]
            case t.Bar(conditions, span):
                return self._bar(conditions, span)
            case t.Later():
                return self._put_off(effect)
            case t.Again(done):
                return [f"forget_once({query.history(done)})"]
            case t.Roll(var, sides, dice):
                rolled = " + ".join([f"roll({sides})"] * dice)
                return [
                    f"{name_of(var)} = {rolled}",
                    f'tell(f"The referee rolls {{{name_of(var)}}}.")',
                ]
            case t.ForEach(var, conditions, effects, at_random):
                values = query.values([var], conditions)
                holds = [
                    c
                    for c in conditions
                    if isinstance(c, t.Atom) and c.word.sort == "goods" and c.args[1] == var
                ]
                weights = (
                    f", {holds[0].word.function}({query.term(holds[0].args[0])})"
                    if holds and at_random
                    else ""
                )
                return self.loop(
                    [var], f"one_by_lot({values}{weights})" if at_random else values, effects
                )
            case t.If(conditions, then, otherwise):
                return self.when(conditions, then, otherwise)
        assert isinstance(effect, t.Atom)
        return [self._call(effect)]

    def _call(self, atom: t.Atom) -> str:
        return f"{self.query.usable(atom.word)}({', '.join(map(self.query.term, atom.args))})"

    def _limit(self, limit: int | str | None) -> Term | None:
        return (
            t.Setting(t.NUMBER, limit)
            if isinstance(limit, str)
            else None
            if limit is None
            else t.number(limit)
        )

    def _assign(
        self, target: t.Of, value: str, least: Term | None = None, most: Term | None = None
    ) -> str:
        word, query = target.word, self.query
        holder = "game" if word.of == t.GAME else query.term(target.owner)
        if least or most:
            caps = ", ".join(query.term(each) if each else "None" for each in (least, most))
            value = f"capped({query.term(target)}, {value}, {caps})"
        for function, limit in (("max", self._limit(word.least)), ("min", self._limit(word.most))):
            value = f"{function}({value}, {query.term(limit)})" if limit else value
        shown = plural_of(word) if word.counted else word.name
        return (
            f"{holder}.{word.field} = changed({holder}, {shown!r}, {holder}.{word.field}, {value})"
        )

    def _transfer(self, transfer: t.Transfer) -> Lines:
        query, source, target = self.query, transfer.source, transfer.target
        count, what = transfer.amount.number, transfer.amount.what
        if isinstance(what, t.Setting):
            sort, each = t.Var(-1, what.kind), t.Var(-2, t.NUMBER)
            amount = t.Amount(
                each if count == t.number(1) else t.Sum("times", each, count or each), sort
            )
            inner = self.binding(sort, each)._transfer(replace(transfer, amount=amount))
            return [
                f"for {name_of(sort)}, {name_of(each)} in {query.term(what)}.items():",
                *indented(inner),
            ]
        assert what is not None

        def held(by: Term) -> str:
            if isinstance(what, Declaration):
                return query.term(t.purse(what, by))
            function = query.vocabulary.goods[what.kind].function
            return f"{function}({query.term(by)}).get({query.term(what)}, 0)"

        def change(whose: Term, by: str) -> str:
            if isinstance(what, Declaration):
                return self._assign(t.purse(what, whose), f"{held(whose)} + {by}")
            return (
                f"{query.vocabulary.goods[what.kind].change}({query.term(whose)}, "
                f"{query.term(what)}, {by})"
            )

        wanted = held(source) if count is None and source else query.term(count or t.number(0))
        wanted = (
            wanted if isinstance(count, t.Name) and int(count.value) >= 0 else f"max({wanted}, 0)"
        )
        if source is None or (target is None and not transfer.must):
            return [change(source or target, f"-{wanted}" if source else wanted)]  # type: ignore[arg-type]
        lines = []
        can_owe = (
            isinstance(what, Declaration)
            and t.purse(what, source).word.least is None
            and (self.on_credit or not transfer.must)
        )
        if isinstance(source, t.Of) and source.word.holds and self.payer and not self.on_credit:
            lacking = f"The {source.word.name} does not hold that much."
            lines.append(f"require({held(source)} >= {wanted}, {lacking!r})")
        elif transfer.must and source == self.payer and not can_owe:
            shown = (
                Restater(transfer, query.vocabulary).knowing(*query.bound).amount(transfer.amount)
            )
            lines.append(
                f"require({held(source)} >= {wanted}, {f'You must pay {shown}, and cannot.'!r})"
            )
        lines.append(
            f"passed = {wanted}" if can_owe else f"passed = max(min({wanted}, {held(source)}), 0)"
        )
        if isinstance(target, t.Of) and target.word.holds and target.word.most is not None:
            lines.append(f"passed = min(passed, {target.word.most} - {held(target)})")
        return [*lines, change(source, "-passed"), *([change(target, "passed")] if target else [])]

    def _bar(self, conditions: Conditions, span: t.Atom) -> Lines:
        inner, outer = self.query.keyed(conditions)
        if len(outer) != 1:
            raise Unclear("no_sense")
        (who, var), key = next(iter(outer.items())), f"bar {t.digest(inner)}"
        self.stores.bars[key] = (inner, var, span)
        self.query.needs.remembers = True
        return [
            f"bar(game.{self.query.needs.memory}, {key!r}, {self.query.term(who)}, "
            f"{self._call(span)})"
        ]

    def _put_off(self, later: t.Later) -> Lines:
        """What is said of a Move or an Action is worked out now, and all else when it is due."""
        query, kept = self.query, dict[Term, t.Var]()
        occasions = query.vocabulary.occasions

        def keep(node: object) -> t.Var | None:
            is_passing = isinstance(node, t.Of) and node.owner.kind in occasions
            if not (isinstance(node, t.Var | t.Blank | t.Of) and query.knows(node)):
                return None
            if node.kind in occasions:
                raise Unclear("not_then", name=node.kind)
            if isinstance(node, t.Of) and not is_passing:
                return None
            return kept.setdefault(node, t.Var(-1 - len(kept), node.kind))

        effects = t.replaced(later.effects, keep)
        key = f"later {t.digest((later.span.word, effects))}"
        self.stores.put_off[key] = (list(kept.values()), effects)
        query.needs.remembers = True
        values = ", ".join(map(query.term, kept))
        return [
            f"put_off(game.{query.needs.memory}, {key!r}, [{values}], {self._call(later.span)})"
        ]


def _draws(effect: t.Effect) -> bool:
    """An `if` or a loop is entered at once, and only what it draws inside waits."""
    return isinstance(effect, t.Roll) or (isinstance(effect, t.ForEach) and effect.at_random)
