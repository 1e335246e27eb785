"""A sentence as it was parsed: in its own order, and with its pronouns still open.

A predicate is a clause with `HOLE` where its subject would be.
"""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from referee.english.tree import (
    MINUTES,
    NUMBER,
    PLAYER,
    QUANTITIES,
    Name,
    Setting,
    Term,
    replaced,
)
from referee.mechanics.declarations import Declaration

TOPIC = "the noun "
"""Begins the kind of a noun that means nothing outside its phrase, as `Trap` in `lays a Trap`."""

# Noun phrases


@dataclass(frozen=True)
class Pronoun:
    word: str
    kind: str | None = None


HOLE = Pronoun("hole")
GAP = Pronoun("gap")
"""Where the noun belongs in `a Depot that e passes through`."""
IT = Pronoun("it")
THIS = Pronoun("this")
"""Whatever is being done."""


@dataclass(frozen=True)
class Bound:
    """Such as `at least 3`. With no `op` it is a bare number."""

    op: str
    value: "Noun"
    upper: "Noun | None" = None


@dataclass(frozen=True)
class Thing:
    """A noun with its determiner and all that describes it."""

    kind: str
    det: Literal["", "a", "each", "no", "the", "all"] = ""
    name: Name | None = None
    mods: tuple["Clause", ...] = ()
    flags: frozenset[str] = frozenset()
    bound: Bound | None = None
    counter: Declaration | None = None
    """For a number of units, such as `3 Points`."""
    terms: tuple["Figuring", ...] = ()
    """What `free` or `ten-minute` lays down."""
    rank: "Rank | None" = None
    sort: tuple["Clause", ...] = field(default=(), compare=False, metadata={"walked": False})
    """Those of its `mods` that stand before the noun, which `one` and `another` would repeat."""


FREE = Thing("", "no")
"""The price of what costs nothing."""


@dataclass(frozen=True)
class Slot:
    """`<Player>`, in an Action's form or in the meaning of a phrase."""

    label: str
    kind: str | None = None
    outer: bool = False
    """It is that of the Action in hand, in a clause about an earlier one."""


@dataclass(frozen=True)
class Owned:
    word: Declaration
    owner: "Noun"

    @property
    def kind(self) -> str:
        return self.word.gives


SAME_AGAIN = Declaration("attribute", ("same again",))
"""Stands for the attribute that is being compared, in `higher than that of the Speaker`."""


@dataclass(frozen=True)
class Group:
    joint: str
    members: tuple["Noun", ...]
    both: bool = False
    """It says so."""

    @property
    def kind(self) -> str | None:
        return self.members[0].kind


@dataclass(frozen=True)
class Gerund:
    """`Whistling at a Depot`, as the subject of a sentence."""

    clause: "Clause"
    kind: str


@dataclass(frozen=True)
class HowMany:
    things: "Noun"
    kind = NUMBER


@dataclass(frozen=True)
class HowOften:
    clause: "Clause"
    period: "Period"
    kind = NUMBER


@dataclass(frozen=True)
class Arithmetic:
    op: Literal["plus", "minus", "times", "over", "over up", "up to", "in excess of"]
    left: "Noun"
    right: "Noun"

    @property
    def kind(self) -> str | None:
        return MINUTES if MINUTES in (self.left.kind, self.right.kind) else NUMBER


@dataclass(frozen=True, eq=False)
class Known:
    """What fills a blank in the meaning of a phrase."""

    term: Term

    @property
    def kind(self) -> str:
        return self.term.kind


Noun = (
    Pronoun | Thing | Slot | Owned | Group | Gerund | HowMany | HowOften | Arithmetic | Known
    | Name | Setting
)  # fmt: skip

# Clauses


@dataclass(frozen=True)
class Say:
    """A declared phrase. An argument that the phrase left out is None."""

    word: Declaration
    args: tuple[Noun | None, ...] = ()
    adjuncts: tuple["Clause", ...] = ()
    topic: str = ""
    """In the passive, the kind of the phrase's own noun, which is then its subject."""


@dataclass(frozen=True)
class Does:
    """An Action named by its verb, with what fills its blanks."""

    form: str
    who: Noun | None
    blanks: tuple[Noun | None, ...] = ()
    adjuncts: tuple["Clause", ...] = ()
    topic: Noun | None = None
    """A noun from the Action's own name, as in `a Tent is pitched`."""
    is_status: bool = False
    """Its participle alone names a status, and not the Action."""


@dataclass(frozen=True)
class About:
    subject: Noun
    predicate: "Clause"


@dataclass(frozen=True)
class Joined:
    joint: str
    parts: tuple["Clause", ...]
    comes_to: bool = False
    """It says `becomes`."""


@dataclass(frozen=True)
class Negated:
    clause: "Clause"


@dataclass(frozen=True)
class Compared:
    subject: Noun
    bound: Bound
    comes_to: bool = False
    """It says `reaches` or the like, and so tells when something happens."""


@dataclass(frozen=True)
class Having:
    holder: Noun
    things: Noun


@dataclass(frozen=True)
class Outnumbers:
    """The subject has more, or fewer, of some things than of others, or than someone else has."""

    op: str
    things: Noun
    others: Noun
    times: Noun | None = None


@dataclass(frozen=True)
class Being:
    subject: Noun
    other: Noun


@dataclass(frozen=True)
class Period:
    word: Declaration
    back: int = 0
    skip: int = 0


@dataclass(frozen=True)
class Ever:
    """An event that has happened, so many times, in a period."""

    clause: "Clause"
    period: Period | None = None
    bound: Bound | None = None
    either_order: bool = False
    """It may as well come later in the period than what it is a condition on."""


@dataclass(frozen=True)
class Nth:
    """An event that is happening for the nth time in a period, or for each nth time."""

    clause: "Clause"
    nth: int
    period: Period | None = None
    every: bool = False
    by_anyone: bool = False
    of_the_same: bool = False
    """`for the second time` counts what was done with the same thing."""


@dataclass(frozen=True)
class Rank:
    """Which of some happenings is meant: the nth in a period, or each nth."""

    nth: int
    period: Period | None = None
    every: bool = False


@dataclass(frozen=True)
class Aimed:
    """`on a Depot`, of an Action that has a blank for one."""

    target: Noun


@dataclass(frozen=True)
class Echo:
    """`does so` or `on those days`: something that was said before."""

    what: Literal["event", "time", "status", "owing", "chosen"]


Clause = (
    Say | Does | About | Joined | Negated | Compared | Having | Outnumbers | Being | Ever | Nth
    | Echo | Aimed
)  # fmt: skip

# What a sentence says of its subject


@dataclass(frozen=True)
class Passing:
    """Goods or units change hands. With no source they are gained, and with no target lost."""

    source: Noun | None
    target: Noun | None
    things: Noun
    must: bool = False
    willing: bool = False
    """It says `gives up` or the like. For an Action of the rule's own, that is a price."""
    pays: bool = False
    """It says `pays` and names no payee. Said of a deed, that is what the deed earns."""


@dataclass(frozen=True)
class Changing:
    what: Noun
    op: Literal["to", "plus", "minus", "times", "over", "over up"]
    value: Noun
    least: Noun | None = None
    most: Noun | None = None


@dataclass(frozen=True)
class Swapping:
    word: Declaration
    other: Noun


@dataclass(frozen=True)
class Becoming:
    subject: Noun
    status: "Clause"
    span: "Say | Clause | None" = None
    on: bool = True
    standing: bool = False
    """It says `is`, and so may be a definition."""
    sole: bool = False
    """It is a title, which whoever had it before then loses."""


@dataclass(frozen=True)
class Lasting:
    """How long the status that was last given lasts."""

    span: "Clause"


@dataclass(frozen=True)
class Rolling:
    sides: int
    dice: int = 1


@dataclass(frozen=True)
class OnceMore:
    pass


@dataclass(frozen=True)
class Nothing:
    """Words that change nothing, such as `nothing happens`."""

    after_a_ban: bool = False
    """They only repeat the ban before them."""
    softens: bool = False
    """They say that whoever cannot pay it all pays what e has."""
    paid_to: Declaration | None = None
    """They say which fund gets what the sentences before have somebody pay."""
    denies: bool = False
    """They say that something does not happen, which some other sentence may say does."""


@dataclass(frozen=True)
class Limit:
    most: Noun
    period: Period
    each: Noun | None = None
    exceeded: bool = False
    """It says `more than`, which makes sense only of what nobody may do."""
    bare: bool = False


@dataclass(frozen=True)
class May:
    clause: Clause
    only: bool = False
    price: Noun | None = None
    limit: Limit | None = None
    span: Clause | None = None
    then: tuple["Predicate", ...] = ()
    """What the sentence says is done by doing it."""


@dataclass(frozen=True)
class MayNot:
    clause: Clause
    limit: Limit | None = None
    span: Say | Clause | None = None


@dataclass(frozen=True)
class Must:
    clause: Clause


@dataclass(frozen=True)
class Illegal:
    unless: bool = False
    """It says `is allowed only`."""
    bare: bool = False
    """It says `is allowed`, and the `only` is still to come."""


@dataclass(frozen=True)
class Figuring:
    """A cost, a duration or the like is set or changed."""

    figure: Declaration
    subject: Noun
    op: Literal["set", "add", "subtract", "multiply", "halve", "halve up"]
    amount: Noun | None = None
    payer: Noun | None = None


@dataclass(frozen=True)
class Citation:
    number: str


@dataclass(frozen=True)
class Exempt:
    scope: Literal["rule", "sentence", "part", "tie", "shared"] | Citation = "sentence"
    """`This penalty` is only a part of what its sentence says."""
    who: Noun | None = None
    only: bool = False
    """It says when the rule does apply."""
    limit: Limit | None = None
    protects: bool = False
    """It speaks of the Player to whom something would be done."""


@dataclass(frozen=True)
class Existing:
    """The subject is a new thing, with these qualities."""

    qualities: tuple[Clause, ...] = ()
    terms: tuple[Figuring, ...] = ()


@dataclass(frozen=True)
class Nested:
    """Parts in brackets, with their own condition."""

    sentence: "Statement"
    otherwise: "Statement | None" = None
    loose: bool = False
    """It has no brackets, and reads like a sentence of its own."""
    later: Clause | None = None
    """The span that it waits for."""


Predicate = (
    Passing | Changing | Becoming | Rolling | OnceMore | Nothing | Say | May | MayNot | Must
    | Illegal | Figuring | Exempt | Existing | Nested | Lasting | Swapping
)  # fmt: skip


@dataclass(frozen=True)
class Qualifier:
    sort: Literal[
        "if", "when", "while", "unless", "only", "to", "each", "able", "instead", "otherwise",
        "anyway", "where", "aside", "random", "for", "despite", "even", "each gone", "cap",
        "later", "besides",
    ]  # fmt: skip
    clause: Clause | None = None
    things: Noun | None = None
    after_comma: bool = False
    own: bool = False
    """It stands before its part, and so is plainly about that alone."""
    is_early: bool = False
    """It stands between its subject and its verb."""
    counts: bool = False
    """It says `for each` of something that happens."""
    cited: Citation | None = None


@dataclass(frozen=True)
class Part:
    """With no subject, it has that of the part before."""

    subject: Noun | None
    predicate: Predicate
    qualifiers: tuple[Qualifier, ...] = ()
    after_comma: bool = False
    in_that_case: bool = False
    is_after: bool = False
    """It says `after which`."""


@dataclass(frozen=True)
class Statement:
    fronted: tuple[Qualifier, ...]
    parts: tuple[Part, ...]


def fits(noun: Noun | None, kind: str) -> bool:
    """Whether a noun could be of that kind."""
    if isinstance(noun, Group):
        return all(fits(each, kind) for each in noun.members)
    if isinstance(noun, Thing) and "numbered" in noun.flags and kind == NUMBER:
        return True
    if isinstance(noun, Thing) and noun.flags & {"again", "sort"} and not noun.kind:
        return kind != PLAYER or "other" in noun.flags
    if isinstance(noun, Owned) and noun.word is SAME_AGAIN:
        return kind != PLAYER
    if isinstance(noun, Gerund) and not noun.kind:
        return kind != PLAYER and kind not in QUANTITIES
    if noun is None or noun.kind is None:
        return noun not in (IT, THIS) or kind != PLAYER
    if isinstance(noun, Thing) and noun.counter and kind == NUMBER:
        return noun.det in ("the", "all")
    return noun.kind == kind


def takes(clause: Clause | Predicate, noun: Noun, place: Pronoun = HOLE) -> bool:
    """Whether a noun could stand in a predicate's hole, or in its gap."""
    match clause:
        case Say(topic=topic) if topic and place == HOLE:
            return noun.kind == topic
        case Say(word, args) if word.kinds:
            if _is_a_deed(word) and "action" in getattr(noun, "flags", ()):
                noun = Thing(PLAYER)  # what an Action does, its Player does
            pairs = zip(args, word.kinds, strict=False)
            return all(fits(noun, kind) for arg, kind in pairs if arg == place)
        case Does(who=who) if who == place:
            return fits(noun, PLAYER)
        case Does(topic=topic, form=form) if topic == place:
            return noun.kind == form
        case Joined(_, parts):
            return all(takes(each, noun, place) for each in parts)
        case Negated(inner) | Ever(inner) | Nth(inner) | May(inner) | MayNot(inner) | Must(inner):
            return takes(inner, noun, place)
        case Figuring(figure, subject) if subject == place:
            return fits(noun, figure.of)
        case Figuring(payer=payer) if payer == place:
            return fits(noun, PLAYER)
        case Becoming(subject, status) if subject == place:
            return takes(status, noun)
        case Changing(what) if what == place:
            return any(fits(noun, kind) for kind in QUANTITIES)
        case About(_, inner) if place is GAP:
            return takes(inner, noun, place)
        case About(Owned(word, owner)) if owner == place:
            return fits(noun, word.of)
        case Compared(subject) if subject == place:
            return any(fits(noun, kind) for kind in QUANTITIES)
        case Compared(Owned(word, owner)) if owner == place:
            return fits(noun, word.of)
        case Having(holder, Thing(counter=Declaration(of=kind))) if holder == place:
            return fits(noun, kind)
        case Being(subject, other) if subject == place and other.kind:
            return fits(noun, other.kind)
    return True


def _is_a_deed(word: Declaration) -> bool:
    return word.sort == "verb" and word.kinds[0] == PLAYER and word.function.startswith("add_to_")


def one_at_a_time(clause: Clause) -> tuple[Clause, Bound | None]:
    """`buys three Cards` as `buys a Card`, and the three."""
    if isinstance(clause, Say) and clause.word.sort in ("event", "phrase"):
        name, nouns = "args", clause.args
    elif isinstance(clause, Does):
        name, nouns = "blanks", clause.blanks
    else:
        return clause, None
    many = [
        each
        for each in nouns
        if isinstance(each, Thing)
        and (each.bound or each.det == "no")
        and each.kind not in QUANTITIES
    ]
    is_event = isinstance(clause, Say) and clause.word.sort == "event"
    if len(many) != 1 or (is_event and "goods" in many[0].flags and many[0].det != "no"):
        return clause, None  # several goods can come at once, and that is one event
    one = replace(many[0], det="a", bound=None, flags=many[0].flags - {"plural"})
    changes: dict[str, Any] = {name: tuple(one if each is many[0] else each for each in nouns)}
    return replace(clause, **changes), many[0].bound or Bound("==", Name(NUMBER, 0))


def with_any_for_the_same(
    clause: Clause, det: Literal["a", "the"] = "a"
) -> tuple[Clause, list[str]]:
    """`visits the same Depot` as `visits a Depot`, and the kinds of thing that were so called.

    Where something is done again, `the same` means as it was the time before, and not eir own.
    """
    kinds: list[str] = []

    def any_one(noun: Any) -> Any:
        is_same = isinstance(noun, Thing) and "same" in noun.flags
        if is_same or (isinstance(noun, Owned) and noun.owner == Pronoun("outer", PLAYER)):
            kinds.append(noun.kind)
            return Thing(noun.kind, det, flags=frozenset({"that"} if det == "the" else ()))
        # What describes another noun, as in `a Player at the same Depot`, is left as it is.
        return noun if isinstance(noun, Thing) else None

    return replaced(clause, any_one), kinds
