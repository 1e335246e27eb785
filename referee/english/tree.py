"""The typed tree: what a rule means, with every pronoun settled and the word order gone.

Conditions stand in a flat tuple, all of which must hold. A variable stands for anything that
makes them hold, and belongs to the outermost tuple that mentions it.
"""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, fields, is_dataclass, replace
from functools import cache
from typing import Any, Literal, TypeVar, cast

from referee.mechanics.declarations import Declaration

T = TypeVar("T")
NUMBER, MINUTES, TIME, TEXT, GAME, PLAYER = "number", "minutes", "time", "text", "Game", "Player"
QUANTITIES = (NUMBER, MINUTES)

# Terms


@dataclass(frozen=True)
class Var:
    id: int
    kind: str


@dataclass(frozen=True)
class Name:
    """A thing that is named, or a number, a length of time, a time of day or some text."""

    kind: str
    value: str | int


@dataclass(frozen=True)
class Setting:
    kind: str
    name: str


@dataclass(frozen=True)
class Blank:
    """What fills one blank of the Action that is being performed."""

    kind: str
    act: Var
    label: str
    index: int


@dataclass(frozen=True)
class Of:
    word: Declaration
    owner: "Term"

    @property
    def kind(self) -> str:
        return self.word.gives


@dataclass(frozen=True)
class Count:
    var: Var
    conditions: "Conditions"
    different: bool = False
    kind = NUMBER


@dataclass(frozen=True)
class Done:
    """How often an event has happened in a period: this one, or some that came before it."""

    conditions: "Conditions"
    period: Declaration
    back: int = 0
    """How many periods before this one are counted too."""
    skip: int = 0
    """How many of the latest, this one first, are left out."""
    either_order: bool = field(default=False, repr=False)
    """Only in a draft. Its provision is finished as two, one for each order of the events."""
    kind = NUMBER


@dataclass(frozen=True)
class Sum:
    op: Literal["plus", "minus", "times", "over", "over up", "up to", "in excess of"]
    left: "Term"
    right: "Term"

    @property
    def kind(self) -> str:
        return MINUTES if MINUTES in (self.left.kind, self.right.kind) else NUMBER


Term = Var | Name | Setting | Blank | Of | Count | Done | Sum

# Conditions


@dataclass(frozen=True)
class Atom:
    """A declared fact, relation or event, or the holding of goods."""

    word: Declaration
    args: tuple[Term, ...]


@dataclass(frozen=True)
class Is:
    left: Term
    right: Term


@dataclass(frozen=True)
class Compare:
    left: Term
    op: str
    """One of Python's comparisons, or `%` for a multiple."""
    right: Term


@dataclass(frozen=True)
class Not:
    conditions: "Conditions"


@dataclass(frozen=True)
class Either:
    branches: tuple["Conditions", ...]


Condition = Atom | Is | Compare | Not | Either
Conditions = tuple[Condition, ...]

# Effects


@dataclass(frozen=True)
class Amount:
    """So many of some goods, or of a counter, or with neither a plain quantity."""

    number: Term | None
    """None for all that there are."""
    what: Term | Declaration | None = None


@dataclass(frozen=True)
class Transfer:
    """With no source it is a gain, and with no target a loss."""

    source: Term | None
    target: Term | None
    amount: Amount
    must: bool = False
    """The source has to have it all. Otherwise e parts with as much as e has."""
    extra: bool = False
    """It is said to be on top of whatever else is paid."""


@dataclass(frozen=True)
class Assign:
    target: Of
    value: Term
    least: Term | None = None
    most: Term | None = None


@dataclass(frozen=True)
class Swap:
    one: Of
    other: Of


@dataclass(frozen=True)
class Mark:
    """A status begins or ends."""

    status: Atom
    on: bool = True
    span: Atom | None = None


@dataclass(frozen=True)
class Bar:
    """Something is forbidden for a time."""

    conditions: Conditions
    span: Atom


@dataclass(frozen=True)
class Later:
    """Effects that wait until a span is over."""

    span: Atom
    effects: "Effects"


@dataclass(frozen=True)
class Again:
    """One of the times that count against a limit is forgotten."""

    done: Done


@dataclass(frozen=True)
class Roll:
    var: Var
    sides: int
    dice: int = 1


@dataclass(frozen=True)
class ForEach:
    var: Var
    conditions: Conditions
    effects: "Effects"
    at_random: bool = False
    """For one of them only."""


@dataclass(frozen=True)
class If:
    conditions: Conditions
    then: "Effects"
    otherwise: "Effects" = ()


Effect = Transfer | Assign | Swap | Mark | Bar | Later | Again | Roll | ForEach | If | Atom
Effects = tuple[Effect, ...]

# Provisions


@dataclass(frozen=True)
class Trigger:
    """With no event among its conditions, it acts each time that they come to hold."""

    conditions: Conditions
    effects: Effects


@dataclass(frozen=True)
class Ban:
    conditions: Conditions


@dataclass(frozen=True)
class Grant:
    """An Action may be performed when these hold, and otherwise only by another Grant."""

    form: str
    conditions: Conditions


@dataclass(frozen=True)
class Lift:
    """Something may be done when these hold, although a ban says that it may not."""

    conditions: Conditions
    even: Conditions = ()
    """What would otherwise stand in the way."""
    despite: str = ""
    """The number of the rule that it sets aside."""


@dataclass(frozen=True)
class Adjust:
    figure: Declaration
    roles: tuple[Term, ...]
    conditions: Conditions
    op: Literal["set", "add", "subtract", "multiply", "halve", "halve up"]
    amounts: tuple[Amount, ...] = ()


@dataclass(frozen=True)
class Define:
    fact: Atom
    conditions: Conditions
    truth: bool = True


@dataclass(frozen=True)
class Introduce:
    """A new word, as the sentence that restates it."""

    sentence: str


@dataclass(frozen=True)
class Prevail:
    """The rule claims precedence."""


Provision = Trigger | Ban | Grant | Lift | Adjust | Define | Introduce | Prevail


def is_fund(term: object) -> bool:
    """Whether it is one of the club's, which pays and is paid as a Player is."""
    return isinstance(term, Of) and bool(term.word.holds)


def purse(counter: Declaration, party: Term) -> Of:
    """Where a Player, or a fund, keeps some units."""
    return party if isinstance(party, Of) and party.word.holds else Of(counter, party)


def number(value: int) -> Name:
    return Name(NUMBER, value)


def is_event(condition: object) -> bool:
    return isinstance(condition, Atom) and condition.word.sort == "event"


def event_in(conditions: Conditions) -> Atom | None:
    return next((each for each in conditions if isinstance(each, Atom) and is_event(each)), None)


def negated(conditions: Conditions) -> Conditions:
    match conditions:
        case (Not(inner),):
            return inner
        case (Compare(left, op, right),) if op in OPPOSITES and not may_be_missing(conditions):
            if isinstance(left, Count | Done) and (op, right) == (">=", number(1)):
                return (Compare(left, "==", number(0)),)
            return (Compare(left, OPPOSITES[op], right),)
    return (Not(conditions),)


def may_be_missing(node: object) -> bool:
    """Whether it speaks of something, such as a Player's Home, that there may be none of."""
    return any(type(each) is Of and each.kind not in QUANTITIES for each in walk(node))


OPPOSITES = {"<": ">=", ">=": "<", ">": "<=", "<=": ">", "==": "!=", "!=": "=="}


def _parts(node: object) -> tuple[str, ...]:
    return _fields_of(cast(Any, type(node)))


@cache
def _fields_of(kind: Any) -> tuple[str, ...]:
    is_node = is_dataclass(kind) and kind is not Declaration
    parts = fields(kind) if is_node else ()
    return tuple(each.name for each in parts if each.metadata.get("walked", True))


def walk(node: object) -> Iterator[Any]:
    """A node and all that is in it, in order."""
    pending = [node]
    while pending:
        each = pending.pop()
        if isinstance(each, tuple | list):
            pending += reversed(each)
        else:
            yield each
            pending += [getattr(each, name) for name in reversed(_parts(each))]


def variables(node: object) -> list[Var]:
    return list(dict.fromkeys(each for each in walk(node) if isinstance(each, Var)))


def shared_variables(conditions: Conditions) -> list[Var]:
    """Those that several of the conditions speak of, however deep inside each."""
    counts = Counter(var for each in conditions for var in variables(each))
    return [var for var, count in counts.items() if count > 1 and var.kind == PLAYER]


def rebuilt(node: T, change: Callable[[Any], Any]) -> T:
    """The node with `change` applied to each of its parts, innermost first."""
    made: Any = node
    if isinstance(node, tuple):
        made = tuple(rebuilt(each, change) for each in node)
    elif names := _parts(node):
        made = replace(made, **{name: rebuilt(getattr(node, name), change) for name in names})
    result: T = change(made)
    return result


def substituted(node: T, terms: Mapping[Var, Term]) -> T:
    if not terms:
        return node
    return rebuilt(node, lambda each: terms.get(each, each) if type(each) is Var else each)


def canonical(provision: T) -> T:
    """One form for all the ways of saying the same thing, so that they compare equal."""

    def shape(node: object) -> str:
        return repr(rebuilt(node, lambda each: each.kind if type(each) is Var else each))

    def ordered(node: Any) -> Any:
        if type(node) is Either:
            return Either(tuple(sorted(map(in_order, node.branches), key=shape)))
        if hasattr(node, "conditions"):
            return replace(node, conditions=in_order(node.conditions))
        return node

    def in_order(conditions: Conditions) -> Conditions:
        unique = dict.fromkeys(conditions)
        return tuple(sorted(unique, key=lambda each: (not is_event(each), shape(each))))

    tidy = rebuilt(provision, ordered)
    return substituted(tidy, {v: Var(n, v.kind) for n, v in enumerate(variables(tidy), 1)})


def replaced(node: T, change: Callable[[Any], Any]) -> T:
    """The node with each outermost part for which `change` gives something replaced by that."""
    made: Any = change(node)
    if made is None and isinstance(node, tuple | list):
        made = tuple(replaced(each, change) for each in node)
    elif made is None and (names := _parts(node)):
        made = replace(node, **{name: replaced(getattr(node, name), change) for name in names})  # type: ignore[type-var]
    result: T = node if made is None else made
    return result


def digest(node: object) -> str:
    """A short name that stays the same for as long as the tree does."""
    return hashlib.sha256(repr(node).encode()).hexdigest()[:6]
