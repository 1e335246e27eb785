"""Says effects and their amounts."""

from itertools import zip_longest

from referee.english import tree as t
from referee.english.restating.conditions import ConditionSayer
from referee.english.restating.terms import is_a_choice, is_said_once
from referee.english.restating.words import listing, plainest, plural, plural_of
from referee.english.tree import Effects, Term
from referee.mechanics.declarations import SLOT, Declaration


class EffectSayer(ConditionSayer):
    def _effects(self, effects: Effects, alone: bool = True) -> str:
        effects = tuple(
            each for each, after in zip_longest(effects, effects[1:]) if not _makes_way(each, after)
        )
        said = [self._effect(each) for each in effects]
        nested = [
            isinstance(each, t.If)
            or (isinstance(each, t.Later) and (len(effects) > 1 or not alone))
            or (
                isinstance(each, t.ForEach)
                and not is_said_once(each)
                and (len(effects) > 1 or not alone)
            )
            for each in effects
        ]
        return listing(
            [f"({text})" if inner else text for text, inner in zip(said, nested, strict=True)]
        )

    def _effect(self, effect: t.Effect) -> str:
        match effect:
            case t.Transfer(source, target, amount, must, extra):
                giver = source and self._term(source)
                if not giver:
                    assert target is not None
                    return f"{self._term(target)} gains {self.amount(amount, extra)}"
                verb = "pays" if must else "gives" if target else "loses"
                to = f" to {self._term(target, case='em')}" if target else ""
                return f"{giver} {verb} {self.amount(amount, extra)}{to}"
            case t.Assign(target, value, least, most):
                word = target.word
                what = self._owned(target.owner, plural_of(word) if word.counted else word.name)
                be = "are" if word.counted and plural_of(word) != word.name else "is"
                caps = [
                    f", to at {side} {self._value(cap)}"
                    for side, cap in (("least", least), ("most", most))
                    if cap
                ]
                if (
                    isinstance(value, t.Sum)
                    and value.left == target
                    and value.op in ("plus", "minus")
                ):
                    verb = "increased" if value.op == "plus" else "reduced"
                    return f"{what} {be} {verb} by {self._value(value.right)}{''.join(caps)}"
                becomes = "becomes" if be == "is" else "become"
                return f"{what} {becomes} {self._value(value)}{''.join(caps)}"
            case t.Swap(one, other):
                what = plural_of(one.word) if one.word.counted else plural(one.word.name)
                who = self._term(one.owner)
                return f"{who} swaps {what} with {self._term(other.owner, case='em')}"
            case t.Mark(status, on, span):
                said = self._predicate(status, "is").removeprefix("is ")
                lasting = f" {self._atom(span)}" if span else ""
                return (
                    f"{self._term(status.args[0])} {'becomes' if on else 'ceases to be'} "
                    f"{said}{lasting}"
                )
            case t.Bar(conditions, span):
                with self._earlier(conditions):
                    text = self._modal("may not")
                    text += f" such that ({self._clauses()})" if self._pending else ""
                return f"{text} {self._atom(span)}"
            case t.Later(span, effects):
                ending = plainest(span.word.ending[0])
                args = dict(zip(span.word.labels, span.args, strict=True))
                when = self._filled(ending, [args[each] for each in SLOT.findall(ending)])
                return f"{when}, {self._effects(effects, alone=False)}"
            case t.Again(done):
                players: list[Term] = [each for each in t.variables(done) if each in self._known]
                blanks = [
                    each
                    for each in t.walk(done)
                    if isinstance(each, t.Blank) and self._is_known(each)
                ]
                return f"{self._term(blanks[0] if blanks else players[0])} may do so once more"
            case t.Roll(var, sides, dice):
                self._known.append(var)
                return (
                    f"the referee rolls {'a' if dice == 1 else dice} {sides}-sided "
                    f"{'die' if dice == 1 else 'dice'}"
                )
            case t.ForEach(var, conditions, effects, at_random):
                with self._box(conditions):
                    which = self._described(var, many=False)
                    if is_said_once(effect):
                        self._each[var] = f"{'any' if is_a_choice(effect) else 'each'} {which}"
                        return self._effects(effects)
                    each = (
                        f"for one {which}, chosen at random" if at_random else f"for each {which}"
                    )
                    return f"{each}, {self._effects(effects, alone=False)}"
            case t.If(conditions, then, otherwise):
                with self._box(conditions):
                    text = f"if {self._clauses()}, {self._effects(then, alone=False)}"
                return (
                    f"{text}; otherwise {self._effects(otherwise, alone=False)}"
                    if otherwise
                    else text
                )
        return self._atom(effect)

    def amount(self, amount: t.Amount, extra: bool = False) -> str:
        count, what = amount.number, amount.what
        if what is None:
            assert count is not None
            return self._value(count)
        if isinstance(what, t.Setting):
            return self._term(what)
        figure = "all" if count is None else self._figure(count)
        if isinstance(what, Declaration | t.Name):
            many = count != t.number(1)
            noun = (
                self._goods(what, many)
                if isinstance(what, t.Name)
                else plural_of(what)
                if many
                else what.name
            )
            return f"{figure} {'extra ' * extra}{noun}"
        return f"{figure} of {self._term(what)}"


def _makes_way(effect: object, after: object) -> bool:
    """Whether it takes a title from its holder. `becomes the ...` says that as well."""
    match effect, after:
        case t.ForEach(effects=(t.Mark(t.Atom(word), False),)), t.Mark(t.Atom(given), True):
            return word is given and "> is the " in word.name
    return False
