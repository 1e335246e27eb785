"""What can be made to happen: gains, losses, changes and dice."""

from collections.abc import Callable
from typing import Any

from referee.english.grammar.nouns import BOTH, EIR, THEM, flagged
from referee.english.grammar.numbers import ROLL
from referee.english.parsing.patterns import Grammar
from referee.english.syntax import (
    HOLE,
    Changing,
    Group,
    Nothing,
    Noun,
    OnceMore,
    Owned,
    Part,
    Passing,
    Pronoun,
    Rolling,
    Slot,
    Swapping,
    Thing,
    fits,
)
from referee.english.tree import PLAYER, QUANTITIES, Name, Setting, number
from referee.mechanics.declarations import Declaration

OWNER = Pronoun("owner", PLAYER)
"""Whoever was said to have the goods that are spoken of."""

IS = "(is|are [both|each|all]|be|gets|get)"
_GAIN = (
    "(gain~|receive~|collect~|earn~|get~|obtain~|acquire~|score~|win~|pick~ up|find~|recover~|"
    "regain~|draw~|claim~|pocket~|accrue~)"
)
_GIVE_UP = (
    "(discard~|surrender~|give~ up|throw~ away|use~ up|hand~ (in|over|back)|consume~|expend~|"
    "relinquish~|part~ with|trade~ in|cash~ in)"
)
_LOSE = f"(lose~|forfeit~|destroy~|{_GIVE_UP})"
_GIVEN = (
    "(awarded|given|paid|granted|rewarded with|credited with|refunded|issued with|compensated with)"
)
_GONE = (
    "(destroyed|lost|discarded|forfeited|forfeit|consumed|used up|spent|confiscated|removed [from "
    "(the game|play)])"
)
_UP = "(increase~|raise~|boost~)"
_DOWN = "(decrease~|reduce~|lower~|cut~)"


def _amount(noun: Noun) -> Noun | None:
    members = noun.members if isinstance(noun, Group) else (noun,)
    if isinstance(noun, Group) and noun.joint == "or":
        return None
    countable = (
        "goods" in each.flags or each.counter is not None
        if isinstance(each, Thing)
        else isinstance(each, Slot | Setting)
        or (isinstance(each, Owned) and each.word.counted)
        or each.kind is None
        for each in members
    )
    return noun if all(countable) else None


def _holder(noun: Noun) -> Noun | None:
    return noun if fits(noun, PLAYER) and noun.kind else None


def _change(
    what: Noun, how: tuple[Any, Noun], cap: tuple[Noun | None, Noun | None] | None
) -> Changing | None:
    if not any(fits(what, kind) for kind in QUANTITIES):
        return None
    return Changing(what, *how, *(cap or (None, None)))


def _points(word: Declaration, op: Any, value: Noun, cap: Any) -> Changing | None:
    return None if word.counted else _change(Owned(word, HOLE), (op, value), cap)


def add_to(grammar: Grammar) -> None:
    _add_passing(grammar)
    _add_changing(grammar)
    add, say = grammar.add, grammar.say
    add("deed", "(roll~|throw~) {dice}")
    add("impersonal", "{dice} (is|are|shall be) (rolled|thrown)")
    add("impersonal", "(the referee|the speaker) rolls {dice} [for em]")
    add(
        "dice",
        "(a|{count}) [fair|standard|ordinary] [{count} sided] (die|dice)",
        lambda n, sides: _dice(sides, n),
    )
    add("dice", "(a|{count}) d {count}", lambda n, sides: _dice(sides, n))
    say("deed", "may (do so|do this|perform it) (once more|again|one more time)", OnceMore())
    say(
        "impersonal",
        "nothing [else|more|further] happens | there is no effect",
        Nothing(denies=True),
    )
    say("deed", f"{_GAIN} nothing [but {{colour}}]", Nothing(denies=True))
    add("deed", "(toss~|flip~|spin~) a [fair] coin", lambda: Rolling(2))
    add("impersonal", "(roll|throw) {dice}")
    say(
        "impersonal",
        "a [fair] coin (is|shall be) (tossed|flipped|spun) | the (referee|speaker) "
        "(tosses|flips) a [fair] coin | (toss|flip) a coin",
        Rolling(2),
    )
    say(
        "deed",
        f"({_LOSE}|pay~) nothing [more|further|else] | {IS} (unaffected|unchanged|unharmed)",
        Nothing(denies=True),
    )


def _to_a_stranger(must: bool) -> Callable[..., Passing]:
    return lambda _, a, b, __: Passing(HOLE, None, a or b, must)


def _swapping(word: Declaration, other: Noun) -> Swapping | None:
    is_kept = word.of == PLAYER and word.gives in QUANTITIES and word.field and not word.fixed
    return Swapping(word, other) if is_kept else None


def _swapped(two: Noun, word: Declaration) -> Part | None:
    """`The two Players exchange Scores`."""
    pair = two.members if isinstance(two, Group) and two.joint == "and" else ()
    if two in (BOTH, THEM):
        pair = tuple(Thing(PLAYER, "the", flags=frozenset({it})) for it in ("first", "second"))
    said = _swapping(word, pair[1]) if len(pair) == 2 else None
    return Part(pair[0], said) if said else None


def _dice(sides: Name | None, dice: Name | None) -> Rolling | None:
    rolling = Rolling(int(sides.value) if sides else 6, int(dice.value) if dice else 1)
    return rolling if 1 < rolling.sides <= 1000 and 0 < rolling.dice <= 20 else None


def _add_passing(grammar: Grammar) -> None:
    add, say = grammar.add, grammar.say
    add("amount", "{np}", _amount)
    add("amount", "{setting}", _amount)
    add(
        "amount",
        "a [{plain word}] (bonus|reward|fine|penalty|fee|toll|prize|fare|refund|bounty|wage|"
        "salary|tax|"
        "surcharge|charge|tip|payment|stipend|allowance|award|levy|rent|dividend|forfeit|total) "
        "of {amount}",
        lambda _, amount: amount,
    )
    add(
        "amount",
        "{single} {=more|extra}",
        lambda it, _: (
            flagged(it, "extra") if isinstance(it, Thing) and it.bound and _amount(it) else None
        ),
    )
    add("holder", "{single}", _holder)
    add("holder", "{owner} [{place}]", lambda owner, _: _holder(owner))
    say("pool", "the (bank|club|referee|supply|pool|house)", True)

    add(
        "deed",
        f"({_GAIN}|{IS} {_GIVEN}) {{amount}} [back] [from {{pool}}]",
        lambda things, _: Passing(None, HOLE, things),
    )
    add(
        "deed",
        f"({_GAIN}|take~|steal~) {{amount}} (from|off) {{holder}}",
        lambda things, who: Passing(who, HOLE, things),
    )
    add(
        "deed",
        f"(lose~|forfeit~|destroy~|{IS} (fined|docked|penalised|penalized)) {{amount}}",
        lambda things: Passing(HOLE, None, things),
    )
    add("deed", f"{_GIVE_UP} {{amount}}", lambda things: Passing(HOLE, None, things, willing=True))
    add(
        "deed",
        f"(spend~|{IS} charged) {{amount}}",
        lambda things: Passing(HOLE, None, things, must=True),
    )
    add("deed", "pay~ {amount}", lambda things: Passing(HOLE, None, things, must=True, pays=True))
    add(
        "deed",
        "pay~ ({amount} to {holder}|{holder} {amount})",
        lambda a, to, whom, b: Passing(HOLE, to or whom, a or b, must=True),
    )
    add(
        "deed",
        "(give~|hand~ [over]|transfer~|pass~|lose~|surrender~|forfeit~|award~|grant~|donate~) "
        "{amount} to {holder}",
        lambda things, to: Passing(HOLE, to, things),
    )
    add(
        "deed",
        "(give~|hand~|award~|grant~|earn~|gain~) {holder} {amount}",
        lambda to, things: Passing(HOLE, to, things),
    )
    add(
        "deed", "cost~ {holder} {amount}", lambda who, things: Passing(who, None, things, must=True)
    )
    # The goods are the subject.
    say("deed", f"{IS} {_GONE}", Passing(OWNER, None, HOLE))
    add(
        "deed",
        f"{IS} (removed|taken|deducted) from {{holder}}",
        lambda who: Passing(who, None, HOLE),
    )
    add(
        "deed",
        f"{IS} (added to|(placed|put) in|(awarded|given|paid|granted) to) {{holder}}",
        lambda who: Passing(None, who, HOLE),
    )
    add(
        "deed",
        f"(pass~|move~|go~|{IS} (transferred|moved|passed)) from {{holder}} to {{holder}}",
        lambda a, b: Passing(a, b, HOLE),
    )
    add(
        "deed",
        f"{IS} (taken|removed) from {{holder}} and (added to|given to|(placed|put) in) {{holder}}",
        lambda a, b: Passing(a, b, HOLE),
    )
    add(
        "deed",
        f"(pass~|go~|move~|{IS} transferred) (to|into) {{holder}}",
        lambda to: Passing(OWNER, to, HOLE),
    )
    add("deed", "(take~|draw~) {amount} from {pool}", lambda things, _: Passing(None, HOLE, things))
    add(
        "deed",
        "(return~|give~|hand~) {amount} [back] to {pool}",
        lambda things, _: Passing(HOLE, None, things),
    )
    add(
        "deed",
        "pay~ {amount} (to|into) {pool}",
        lambda things, _: Passing(HOLE, None, things, must=True),
    )
    add("deed", "pay~ ({stranger} {amount}|{amount} to {stranger})", _to_a_stranger(must=True))
    add(
        "deed",
        "(give~|lose~|hand~|tip~) ({stranger} {amount}|{amount} to {stranger})",
        _to_a_stranger(must=False),
    )
    add(
        "deed",
        "(hand~ {amount} (in|over|back)|give~ {amount} up|throw~ {amount} away|use~ {amount} up)",
        lambda *things: Passing(HOLE, None, next(filter(None, things)), willing=True),
    )
    add(
        "deed",
        "(remove~|clear~|cancel~|wipe~ out) {amount}",
        lambda things: (
            Passing(OWNER, None, things) if getattr(things, "det", "") == "all" else None
        ),
    )
    add("deed", "(incur~|suffer~) {amount}", lambda things: Passing(HOLE, None, things))
    add(
        "deed",
        "(add~|put~|place~) {amount} (to|in|into) {owner} {place}",
        lambda things, who, _: Passing(None, who, things),
    )
    add(
        "deed",
        "(remove~|take~) {amount} (from|out of) {owner} {place}",
        lambda things, who, _: Passing(who, None, things) if who == EIR else None,
    )
    add(
        "deed",
        f"{IS} returned to {{pool}} | (disappear~|vanish~|melt~|fly~ "
        "(away|off)|break~|explode~|expire~)",
        lambda _: Passing(OWNER, None, HOLE),
    )
    add("deed", "(yield~|pay~ out|is worth) {amount}", lambda things: Passing(None, HOLE, things))


def _add_changing(grammar: Grammar) -> None:
    add, say = grammar.add, grammar.say
    add("by", "by {number} [point|points]")
    add(
        "how changed",
        f"(become~ [equal to]|{IS} (set|made) equal to|{IS} [set|reset|reduced|raised|lowered|"
        "increased|changed|returned|cut|"
        "restored] [back] to|"
        f"(drop~|fall~|rise~|return~|revert~|reset~|go~ back|go~) to) {{number}}",
        # What goes to a fund is paid into it.
        lambda n: None if isinstance(n, Owned) and n.word.holds else ("to", n),
    )
    add(
        "how changed",
        f"({IS} (increased|raised|boosted)|increase~|rise~|[go~] up) {{by}}",
        lambda n: ("plus", n),
    )
    add(
        "how changed",
        f"({IS} (decreased|reduced|lowered|cut)|decrease~|fall~|drop~|[go~] down) {{by}}",
        lambda n: ("minus", n),
    )
    say("how changed", f"{IS} doubled | double~", ("times", number(2)))
    say("how changed", f"{IS} (tripled|trebled)", ("times", number(3)))
    say("how changed", f"{IS} (reversed|negated|inverted) | change~ sign", ("times", number(-1)))
    add("how changed", f"{IS} multiplied by {{number}}", lambda n: ("times", n))
    add("how changed", f"{IS} halved {{rounded}}", lambda op: (op, number(2)))
    add(
        "deed",
        "{how changed} [{cap}]",
        lambda how, cap: Changing(HOLE, *how, *(cap or (None, None))),
    )
    add(
        "deed",
        "(has|have) {simple} (set|reset|reduced) to {number}",
        lambda what, n: _change(what, ("to", n), None),
    )
    for op, verb, done in (
        ("plus", _UP, "(increased|raised)"),
        ("minus", _DOWN, "(decreased|reduced|lowered)"),
    ):
        add(
            "deed",
            f"({verb} {{simple}} | (has|have) {{simple}} {done}) {{by}} [{{cap}}]",
            lambda a, b, n, cap, op=op: _change(a or b, (op, n), cap),
        )
    add(
        "deed",
        f"(set~|reset~|change~|{_UP}|{_DOWN}) {{simple}} to {{number}} [{{cap}}]",
        lambda what, n, cap: _change(what, ("to", n), cap),
    )
    add(
        "deed",
        "add~ {number} to {owned} [{cap}]",
        lambda n, what, cap: _change(what, ("plus", n), cap),
    )
    add(
        "deed",
        "(subtract~|deduct~) {number} from {owned} [{cap}]",
        lambda n, what, cap: _change(what, ("minus", n), cap),
    )
    add(
        "deed",
        "double~ {owned} [{cap}]",
        lambda what, cap: _change(what, ("times", number(2)), cap),
    )
    add("deed", "(swap~|exchange~) [eir] {attribute} with {holder}", _swapping)
    add("part", "{np} [shall|will] (swap~|exchange~) [eir] {attribute}", _swapped)
    add(
        "deed",
        "multiply~ {owned} by {number} [{cap}]",
        lambda what, n, cap: _change(what, ("times", n), cap),
    )
    add(
        "impersonal",
        "{value} (becomes|is) {owner} new {attribute} | {value} becomes {owned}",
        lambda a, who, word, b, what: (
            _change(what or Owned(word, who), ("to", ROLL), None) if (a or b) == ROLL else None
        ),
    )
    add("deed", "halve~ {owned} {rounded}", lambda what, op: _change(what, (op, number(2)), None))
    for op, verb in (("plus", _GAIN), ("minus", _LOSE)):
        add(
            "deed",
            f"{verb} ({{figure}}|a) [(point|points|unit|units) of] {{attribute}} [{{cap}}]",
            lambda n, word, cap, op=op: _points(word, op, n or number(1), cap),
        )
    add(
        "deed",
        f"{_LOSE} all [of] eir {{attribute}}",
        lambda word: _points(word, "to", number(0), None),
    )
    never = "[but|though|although] (never|not|no)"
    add(
        "one cap",
        f"({never} [to] (above|beyond|past|over|exceeding|(more|higher) than)|[up] to a "
        f"(maximum|limit) of|up to|capped at|to at most) {{value}}",
        lambda n: (None, n),
    )
    add(
        "one cap",
        f"({never} [to] (below|under|(less|lower) than)|[down] to a minimum of|down to|to at "
        f"least) {{value}}",
        lambda n: (n, None),
    )
    add(
        "one cap",
        "or to {value} if (it|that) (is|was|would be) (less|lower|smaller) [than {value}]",
        lambda n, _: (n, None),
    )
    add("cap", "{one cap} [{one cap}]", lambda a, b: (a[0] or b[0], a[1] or b[1]) if b else a)
    add("cap", "OPEN {cap} CLOSE")
    say("how changed", f"{IS} (zeroed|wiped out)", ("to", number(0)))
    add("deed", "(has|have) {owned} {changed} [{cap}]", _change)
    say("changed", "doubled", ("times", number(2)))
    add("changed", "halved {rounded}", lambda op: (op, number(2)))
    add(
        "impersonal",
        "{number} (is|shall be) (added to|{=subtracted|deducted} from) {owned} [{cap}]",
        lambda n, less, what, cap: _change(what, ("minus" if less else "plus", n), cap),
    )
