"""Writes terms and conditions as Python expressions."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from referee.english import tree as t
from referee.english.meaning.scene import Unclear
from referee.english.tree import PLAYER, Conditions, Term
from referee.english.vocabulary import Vocabulary
from referee.mechanics.declarations import Declaration
from referee.mechanics.scope import field_name

_SUMS = {
    "up to": "min({}, {})",
    "in excess of": "max({} - {}, 0)",
    "plus": "({} + {})",
    "minus": "({} - {})",
    "times": "({} * {})",
    "over": "({} // {})",
    "over up": "-(-{} // {})",
}


@dataclass(frozen=True)
class History:
    """What has to be counted for a `Done`: its event, and what the count is kept apart by."""

    conditions: Conditions
    keys: tuple[t.Var, ...]
    period: Declaration


@dataclass
class Needs:
    """What a rule's expressions call for besides themselves."""

    memory: str
    """The field in which the rule keeps its counts."""
    histories: dict[History, int] = field(default_factory=dict)
    """Each with how many earlier periods are asked about."""
    remembers: bool = False
    constants: dict[str, str] = field(default_factory=dict)

    def key_of(self, history: History, back: int = 0) -> str:
        self.remembers = True
        self.histories[history] = max(self.histories.get(history, 0), back)
        return f"{history.period.name} {t.digest(history)}"


def name_of(var: t.Var) -> str:
    return f"{field_name(var.kind)}_{abs(var.id)}{'k' * (var.id < 0)}"


@dataclass(frozen=True)
class Query:
    """Expressions at one point, where these variables have their values."""

    vocabulary: Vocabulary
    needs: Needs
    point: str
    bound: frozenset[t.Var] = frozenset()

    def binding(self, variables: Iterable[t.Var]) -> "Query":
        return replace(self, bound=self.bound.union(variables))

    def knows(self, term: Term) -> bool:
        """Whether it is made of variables that have their values here."""
        found = t.variables(term)
        return bool(found) and self.bound.issuperset(found)

    def usable(self, word: Declaration) -> str:
        if word.during and self.point not in word.during:
            raise Unclear("not_then", name=word.name)
        return word.function

    def term(self, term: Term) -> str:
        match term:
            case t.Var() if term in self.bound:
                return name_of(term)
            case t.Name(kind, value):
                return f"game.players.get({value!r})" if kind == PLAYER else repr(value)
            case t.Setting(kind, name):
                goods = self.vocabulary.goods.get(kind)
                read = (
                    goods.read
                    if goods
                    else {t.MINUTES: "duration", t.TIME: "time_of_day"}.get(kind, "number")
                )
                constant = f"SETTING_{field_name(name).upper()}"
                self.needs.constants[constant] = f"{read}(setting({name!r}))"
                return constant
            case t.Blank(kind, act, _, index) if kind != t.TEXT and (
                actions := self.vocabulary.one("actions")
            ):
                return f"{actions.read}({self.term(act)}, {index})"
            case t.Of(word, owner):
                function = self.usable(word)
                holder = "game" if word.of == t.GAME else self.term(owner)
                return f"{function}({holder})" if function else f"{holder}.{word.field}"
            case t.Count():
                return self._count(term)
            case t.Done(_, _, back, skip):
                return f"times_done({self.history(term)}, {back}, {skip})"
            case t.Sum(op, left, right):
                return _SUMS[op].format(self.term(left), self.term(right))
        raise Unclear("no_sense")

    def keyed(self, conditions: Conditions) -> tuple[Conditions, dict[Term, t.Var]]:
        """Conditions for a later event, with a variable for each thing that is known now."""
        outer: dict[Term, t.Var] = {}

        def key(node: object) -> t.Var | None:
            if isinstance(node, t.Var | t.Blank | t.Of) and self.knows(node):
                return outer.setdefault(node, t.Var(-1 - len(outer), node.kind))
            return None

        return t.replaced(conditions, key), outer

    def history(self, done: t.Done) -> str:
        """The arguments by which the kit finds a count."""
        conditions, outer = self.keyed(done.conditions)
        history = t.canonical(History(conditions, tuple(outer.values()), done.period))
        key = self.needs.key_of(history, done.back)
        return self.counter(history, key, [self.term(each) for each in outer])

    def counter(self, history: History, key: str, values: list[str]) -> str:
        events = [each for each in t.walk(history.conditions) if t.is_event(each)]
        players = [
            (var, text)
            for var, text in zip(history.keys, values, strict=True)
            if var.kind == PLAYER
        ]
        doer = next((text for var, text in players if events[0].args[:1] == (var,)), "None")
        clock = f"{history.period.function}({doer}, {players[0][1] if players else None})"
        return f"game.{self.needs.memory}, [{', '.join([repr(key), *values])}], {clock}"

    def _count(self, count: t.Count) -> str:
        var = count.var
        holds = [
            c
            for c in count.conditions
            if isinstance(c, t.Atom) and c.word.sort == "goods" and c.args[1] == var
        ]
        if not holds or count.different:
            return f"len({self.values([var], count.conditions)})"
        held = f"{holds[0].word.function}({self.term(holds[0].args[0])})"
        match [each for each in count.conditions if each != holds[0]]:
            case [t.Is(left, right)] | [t.Is(right, left)] if (
                left == var and var not in t.variables(right)
            ):
                return f"{held}.get({self.term(right)}, 0)"
        return (
            f"sum([{held}[{name_of(var)}] for {name_of(var)} in "
            f"{self.values([var], count.conditions)}])"
        )

    def holds(self, conditions: Conditions) -> str:
        tests, loops, _ = self._plan(conditions, ())
        return " and ".join([*tests, *([f"any([True {loops}])"] if loops else [])]) or "True"

    def values(self, wanted: list[t.Var], conditions: Conditions) -> str:
        """A list of each way of filling the variables: of lists, if there are several."""
        tests, loops, _ = self._plan(conditions, wanted)
        names = ", ".join(map(name_of, wanted))
        item = names if len(wanted) == 1 else f"[{names}]"
        found = f"distinct([{item} {loops}])" if loops else f"[{item}]"
        return f"({found} if {' and '.join(tests)} else [])" if tests else found

    def _plan(
        self, conditions: Conditions, wanted: Iterable[t.Var]
    ) -> tuple[list[str], str, "Query"]:
        """The tests that need no loop, and then a comprehension's clauses for the rest."""
        left = sorted(conditions, key=self._cost)
        own = [
            var
            for var in (
                *wanted,
                *(v for c in left for v in _outright(c)),
                *t.shared_variables(conditions),
            )
            if var not in self.bound
        ]
        query, tests, loops = self, list[str](), list[str]()
        while left or not query.bound.issuperset(own):
            ready = next(
                (c for c in left if query.bound.issuperset(set(t.variables(c)) & set(own))), None
            )
            if ready is not None:
                left.remove(ready)
                (loops if loops else tests).append(
                    f"if {query._test(ready)}" if loops else query._test(ready)
                )
                continue
            var, source, spent = query._source(
                left, [each for each in own if each not in query.bound]
            )
            left = [each for each in left if each is not spent]
            loops.append(f"for {name_of(var)} in {source}")
            query = query.binding([var])
        return tests, " ".join(loops), query

    def _cost(self, condition: t.Condition) -> int:
        """An Action's name comes first, since its blanks mean nothing until that is known."""
        if isinstance(condition, t.Is) and condition.left.kind == self.vocabulary.action_kind:
            return 0
        return 1 if isinstance(condition, t.Atom | t.Is) else 2

    def _source(
        self, left: list[t.Condition], unbound: list[t.Var]
    ) -> tuple[t.Var, str, t.Condition | None]:
        """A variable, the shortest list that it could come from, and the condition that says so."""

        def known(node: object) -> bool:
            return not set(t.variables(node)) & set(unbound)

        for each in left:
            match each:
                case t.Is(t.Var() as var, other) | t.Is(other, t.Var() as var) if (
                    var in unbound and known(other)
                ):
                    return var, f"present([{self.term(other)}])", each
                case t.Is(other, t.Var() as var) if var in unbound and known(other):
                    return var, f"present([{self.term(other)}])", each
                case t.Atom(word, (*given, t.Var() as var)) if (
                    word.sort in ("relation", "goods") and var in unbound and known(given)
                ):
                    call = f"{self.usable(word)}({', '.join(map(self.term, given))})"
                    guards = self.guards(given)
                    return var, f"({call} if {guards} else [])" if guards else call, each
        for each in left:
            if isinstance(each, t.Either):
                sames = [
                    b[0]
                    for b in each.branches
                    if len(b) == 1 and isinstance(b[0], t.Is) and known(b[0].right)
                ]
                if (
                    len(sames) == len(each.branches)
                    and len({it.left for it in sames}) == 1
                    and isinstance(one := sames[0].left, t.Var)
                    and one in unbound
                ):
                    return one, f"present([{', '.join(self.term(it.right) for it in sames)}])", each
        for var in sorted(unbound, key=lambda each: each.kind != PLAYER):
            kind = self.vocabulary.kinds.get(var.kind)
            if kind and kind.function:
                return var, f"{kind.function}()", None
        raise Unclear("which", kind=unbound[0].kind)

    def guards(self, node: object) -> str:
        """That each thing exists of which there may be none."""
        plain = t.replaced(
            node, lambda each: t.number(0) if type(each) in (t.Count, t.Done) else None
        )
        maybe = [
            n
            for n in t.walk(plain)
            if (type(n) is t.Of and n.kind not in t.QUANTITIES)
            or (type(n) is t.Name and n.kind == PLAYER)
        ]
        return " and ".join(
            f"{self.term(each)} is not None" for each in dict.fromkeys(reversed(maybe))
        )

    def _test(self, condition: t.Condition) -> str:
        match condition:
            case t.Not(inner):
                return f"not ({self.holds(inner)})"
            case t.Either(branches):
                return f"({' or '.join(map(self.holds, branches))})"
            case t.Is(left, right):
                kind = self.vocabulary.kinds.get(left.kind)
                key = f".{kind.key}" if kind and kind.key and isinstance(right, t.Name) else ""
                test = f"{self.term(left)}{key} == {self.term(right)}"
            case t.Compare(left, "%", right):
                test = f"{self.term(left)} % max({self.term(right)}, 1) == 0"
            case t.Compare(left, op, right):
                test = f"{self.term(left)} {op} {self.term(right)}"
            case t.Atom():
                test = self._atom(condition)
        return " and ".join(filter(None, (self.guards(condition), test)))

    def _atom(self, atom: t.Atom) -> str:
        word, args = atom.word, [self.term(each) for each in atom.args]
        function = self.usable(word)
        if word.sort in ("relation", "goods"):
            return f"{args[-1]} in {function}({', '.join(args[:-1])})"
        if word.sort == "event":
            raise Unclear("two_events")
        if function:
            return f"{function}({', '.join(args)})"
        if word.check:
            return f"not allowed(run_checks, {word.check!r}, {', '.join(args)})"
        return f"value_of({word.value!r}, False, {', '.join(args)})"


def _outright(condition: t.Condition) -> list[t.Var]:
    """The variables that a condition has in the open, and not under a `not`, `or` or count."""
    if isinstance(condition, t.Not):
        return []
    if isinstance(condition, t.Either):
        first, *rest = [[v for c in branch for v in _outright(c)] for branch in condition.branches]
        return [var for var in first if all(var in each for each in rest)]
    return t.variables(t.replaced(condition, _holder_or_nothing))


def _holder_or_nothing(node: object) -> object:
    """Whoever holds what is counted, or did what is counted, is known outside the count."""
    if isinstance(node, t.Count):
        held = [
            c.args[0]
            for c in node.conditions
            if isinstance(c, t.Atom) and c.args[-1:] == (node.var,)
        ]
        return tuple(each for each in held if each != node.var and each.kind == PLAYER)
    return () if isinstance(node, t.Done) else None
