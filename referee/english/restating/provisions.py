"""Says a whole provision, as one sentence or a few."""

from referee.english import tree as t
from referee.english.grammar.phrases import PREPOSITIONS
from referee.english.restating.effects import EffectSayer
from referee.english.restating.words import capital, listing
from referee.english.vocabulary import Vocabulary


def restate(provision: t.Provision, vocabulary: Vocabulary, again: bool = False) -> str:
    """With `again`, a grant is said to be one more way of performing its Action."""
    return Restater(provision, vocabulary).sentence(provision, again)


class Restater(EffectSayer):
    def sentence(self, provision: t.Provision, again: bool = False) -> str:
        match provision:
            case t.Introduce(sentence):
                return sentence
            case t.Prevail():
                return "This Rule takes precedence."
            case t.Trigger():
                return capital(self._trigger(provision))
        self._pending = list(provision.conditions)
        match provision:
            case t.Ban():
                text = self._modal("may not")
            case t.Grant():
                text = self._modal("may also" if again else "may")
            case t.Lift(_, even, despite):
                text = self._modal("may") + self._proviso(forbids=False)
                text += f", even if {self.conditions(even)}" if even else ""
                return capital(
                    f"notwithstanding Rule {despite}, {text}." if despite else f"{text}."
                )
            case t.Define(fact, _, truth):
                text = self._atom(fact, "is" if truth else "not")
            case t.Adjust():
                text = self._adjust(provision)
        return capital(f"{text}{self._proviso(isinstance(provision, t.Ban))}.")

    def doings(self, effects: t.Effects) -> str:
        return self._effects(effects)

    def _proviso(self, forbids: bool) -> str:
        """The conditions that are left. What is forbidden is mostly so `unless` something holds."""
        nots = [c for c in self._pending if isinstance(c, t.Not)]
        if not (forbids and len(nots) == 1 and (nots == self._pending or nots[0].conditions[1:])):
            rest = self._clauses()
            return f" if {rest}" if rest else ""
        self._pending.remove(nots[0])
        rest = self._clauses()
        return f"{f' if {rest},' if rest else ''} unless {self.conditions(nots[0].conditions)}"

    def _adjust(self, adjust: t.Adjust) -> str:
        doer, thing = adjust.roles[0], adjust.roles[-1]
        used = doer != thing and doer in t.variables([adjust.conditions, adjust.amounts])
        verb = adjust.figure.verb.partition("|")[0]
        subject = (
            self._term(thing, relative=False) if verb else self._owned(thing, adjust.figure.name)
        )
        verb = verb or "is"
        whom = f" {self._term(doer)}" if used else ""
        amounts = listing([self.amount(each) for each in adjust.amounts])
        change = {
            "set": amounts or ("no time" if adjust.figure.gives == t.MINUTES else "nothing"),
            "add": f"{amounts} more",
            "subtract": f"{amounts} less",
            "multiply": f"{amounts} times as much",
            "halve": "half as much, rounded down,",
            "halve up": "half as much, rounded up,",
        }[adjust.op]
        if any(each.number is None for each in adjust.amounts):
            change = f"no {amounts.removeprefix('all ')}"
        return f"{subject} {verb}{whom} {change}".rstrip(",")

    def _trigger(self, trigger: t.Trigger) -> str:
        self._pending = list(trigger.conditions)
        event = t.event_in(trigger.conditions)
        cause = ""
        if event:
            self._pending.remove(event)
            cause = self._atom(event)
        if not event:
            cause = f"whenever {self._clauses()}"
        elif cause.split()[0] not in PREPOSITIONS:
            cause = f"whenever {cause}"
        if rest := self._clauses():
            cause += f", while {rest}"
        effects = list(trigger.effects)
        branches: list[t.If] = []
        while effects and isinstance(last := effects[-1], t.If):
            branches.insert(0, last)
            effects.pop()
        said = [self._effects(tuple(effects), alone=not branches)] if effects else []
        for each in branches:
            with self._box(each.conditions):
                rolls = _rolls(each.conditions)
                opening = f"on a {rolls}" if rolls else f"if {self._clauses()}"
                said.append(f"{opening}, {self._effects(each.then)}")
            said += [f"otherwise, {self._effects(each.otherwise)}"] if each.otherwise else []
        return " ".join([f"{cause}, {said[0]}.", *(f"{capital(each)}." for each in said[1:])])


def _rolls(conditions: t.Conditions) -> str:
    """`5 or 6`, if the conditions say no more than that a die shows one of those."""
    match conditions:
        case (t.Compare(t.Var(), "==" | ">=" | "<=" as op, t.Name(_, value)),):
            return f"{value}{ {'>=': ' or more', '<=': ' or less'}.get(op, '') }"
        case (
            t.Compare(t.Var() as roll, "<=", t.Name(_, most)),
            t.Compare(same, ">=", t.Name(_, least)),
        ) if roll == same:
            return f"{least} to {most}"
        case (t.Either(branches),) if all(_rolls(each).isdigit() for each in branches):
            return listing([_rolls(each) for each in branches], "or")
    return ""
