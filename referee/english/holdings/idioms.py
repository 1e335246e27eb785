"""How the rules of a club speak of money and time: wages, shares, and the first to get there."""

from dataclasses import replace
from functools import partial
from typing import Any

from referee.english import syntax as s
from referee.english.grammar.nouns import EIR, E, _part_of
from referee.english.grammar.permissions import ANYONE
from referee.english.parsing.patterns import Grammar
from referee.english.tree import NUMBER, PLAYER, Name, number
from referee.english.vocabulary import Vocabulary
from referee.mechanics.declarations import Declaration

_SHARES = {"third": 3, "quarter": 4, "fifth": 5, "tenth": 10}


def add_idioms(grammar: Grammar, vocabulary: Vocabulary) -> None:
    known = {it.function or it.effect: it for it in vocabulary.declarations if it.sort != "point"}
    if week_end := known.get("week over"):
        _add_weekly(grammar, s.Say(week_end), known.get("is_every_nth_week"))
        if "week begins" not in known:  # as a club that keeps its older Section 0 has it
            starts = "at the (start|beginning) of (each|every|the|a) [new] week"
            grammar.say("plain qualifier", starts, s.Qualifier("when", s.Say(week_end)))
    if (win := known.get("win_the_game")) and (unwon := known.get("is_unwon")):
        _add_race(grammar, win, unwon)
    _add_calendar(grammar, vocabulary, known)
    _add_counted_votes(grammar, vocabulary)
    _add_fates(grammar, known)
    grammar.add(
        "deed",
        "{=pay|pays|give|gives} {np} {amount} (each|apiece)",
        lambda verb, whom, things: (
            s.Passing(s.HOLE, whom, things, must=verb.startswith("pay"))
            if isinstance(whom, s.Group) and whom.kind == PLAYER
            else None
        ),
    )
    each = (
        "[{openings}] (each|every|a) {noun} "
        "{=yields|earns|pays|produces|gives|brings|costs|generates}"
    )
    for rest in ("its (owner|holder) {amount}", "{amount} [(for|to) its (owner|holder)]"):
        grammar.add("statement", f"{each} {rest} [{{qualifiers}}]", _yielding)
    _add_shares(grammar)
    _add_understood(grammar)


def _add_weekly(grammar: Grammar, week_end: s.Say, nth: Declaration | None) -> None:
    grammar.say("plain qualifier", "(each|every) week", s.Qualifier("when", week_end))
    if nth is None:
        return

    def every(count: Name | None, ordinal: int | None) -> s.Qualifier | None:
        weeks = count or number(ordinal or 2)
        both = s.Joined("and", (week_end, s.Say(nth, (weeks,))))
        return s.Qualifier("when", both) if int(weeks.value) > 0 else None

    grammar.add(
        "plain qualifier",
        "[at the end of] every ({count} weeks | {ordinal} week | other week | fortnight)",
        every,
    )


def _add_calendar(grammar: Grammar, vocabulary: Vocabulary, known: dict[Any, Declaration]) -> None:
    begins = {"Day": "day begins", "Week": "week over", "Month": "month begins"}
    for word in vocabulary.all("period"):
        if event := known.get(begins.get(word.name, "")):
            often = f"{word.name}ly".replace("y", "i", word.name == "Day")
            grammar.say(
                "at most", f"as a {often} action", (False, s.Limit(number(1), s.Period(word)))
            )
            grammar.say("often", often, when := s.Qualifier("when", s.Say(event)))
            grammar.say("plain qualifier", f"{often} | (per|a) {word.name}", when)
    if day := known.get("weekday begins"):
        kind = day.kinds[0]
        grammar.add(
            "plain qualifier",
            f"on {{plural of {kind}}} | (each|every) week on {{name of {kind}}} | (each|every) "
            f"{{name of {kind}}} morning",
            lambda *found: s.Qualifier("when", s.Say(day, (next(filter(None, found))[0],))),
        )


def _add_fates(grammar: Grammar, known: dict[Any, Declaration]) -> None:
    """`on the adoption of a Proposal`."""
    for name, nouns in {
        "is_adopted": "adoption|passage|passing|enactment|success",
        "is_rejected": "rejection|failure|defeat",
        "decided": "resolution|counting",
    }.items():
        if word := known.get(name):
            grammar.add(
                "plain qualifier",
                f"(on|at|after|with) [the] ({nouns}) of {{single}}",
                lambda it, word=word: (
                    s.Qualifier("when", s.About(it, s.Say(word, (s.HOLE,))))
                    if it.kind == word.kinds[0]
                    else None
                ),
            )
    grammar.say("aside", "(whichever way|however|no matter how) (e|they|you) (vote~|vote^)", True)


def _add_counted_votes(grammar: Grammar, vocabulary: Vocabulary) -> None:
    """What is counted of a thing that is being decided is that thing's without more ado."""
    grammar.add(
        "noun",
        "{counted noun} ([of|[cast] on] it|[that] it (got|gets|received|receives|attracts)|"
        "received)",
    )
    for word in vocabulary.all("attribute"):
        for noun in word.phrases if word.counted and word.during else ():
            first, space, rest = noun.partition(" ")
            said = f"({first}|{first}s){space}{rest} | {noun}s"
            grammar.say("counted noun", said, s.Thing(word.name, counter=word))


def _add_race(grammar: Grammar, win: Declaration, unwon: Declaration) -> None:
    def race(state: s.Clause) -> s.Statement:
        holds = s.About(ANYONE, state)
        cause = s.Qualifier("when", s.Joined("and", (holds, s.Say(unwon))))
        return s.Statement((cause,), (s.Part(E, s.Say(win, (s.HOLE,))),))

    first = "([the] first [player|one] (to|who)|anybody who first|anybody who is [the] first to)"
    wins = "([shall|will] (win|wins) [the game]|(is|shall be|becomes) [declared] the winner)"
    grammar.add("statement", f"{first} {{feat}} {wins}", race)
    grammar.add("statement", f"(the game is won by|the winner is) {first} {{feat}}", race)
    grammar.add(
        "statement",
        "anybody who {states} first (wins [the game]|is the winner)",
        race,
    )
    grammar.add(
        "statement",
        "({ing}|{simple}) ((wins|win) [[you] the game]|and (a player|you) wins|and (a player|you) "
        "win)",
        lambda a, b: (
            (it := a or _amassed(b))
            and s.Statement((), (s.Part(replace(ANYONE, mods=(it,)), s.Say(win, (s.HOLE,))),))
        ),
    )
    grammar.say("deed", "(declare~|claim~) (victory|a win|the win)", s.Say(win, (s.HOLE,)))
    grammar.add(
        "statement",
        f"[the] first [player|one] (past|over|above) {{count}} {{noun}} {wins}",
        lambda n, it: it.counter and race(s.Having(s.HOLE, replace(it, bound=s.Bound(">", n)))),
    )
    grammar.add("feat", "{states} [while {ing}]", lambda a, b: s.Joined("and", (a, b)) if b else a)
    grammar.add("feat", "[get to|hit~|score~] {simple}", _amassed)
    grammar.add("vp", "(gets to|get to|hit~) {simple}", _amassed)


def _amassed(things: s.Noun) -> s.Clause | None:
    is_a_total = isinstance(things, s.Thing) and things.counter and things.bound
    return s.Having(s.HOLE, things) if is_a_total else None


def _yielding(
    early: Any, units: s.Thing, verb: str, things: s.Noun, late: Any
) -> s.Statement | None:
    """`Each Farm yields its owner 2 Coins a week`."""
    times = (*(early or ()), *(late or ()))
    if not (units.counter and units.counter.of == PLAYER and [it.sort for it in times] == ["when"]):
        return None
    owned = replace(units, det="each", mods=(s.About(EIR, s.Having(s.HOLE, s.GAP)),))
    paid = s.Passing(s.HOLE, None, things) if verb == "costs" else s.Passing(None, s.HOLE, things)
    everyone = s.Thing(PLAYER, "each")
    return s.Statement(times, (s.Part(everyone, paid, (s.Qualifier("each", things=owned),)),))


def _add_shares(grammar: Grammar) -> None:
    add = grammar.add
    for word, parts in _SHARES.items():
        grammar.say("share", f"(a|one) {word}", (1, parts))
    add("share", "{count} (percent|per cent|%)", lambda n: (n.value, 100) if n.value > 0 else None)

    def of(share: tuple[int, int], whole: s.Noun, op: Any) -> s.Arithmetic:
        top = s.Arithmetic("times", whole, number(share[0])) if share[0] > 1 else whole
        return s.Arithmetic(op, top, number(share[1]))

    def part(share: tuple[int, int], whole: s.Noun, op: Any) -> s.Noun | None:
        return _part_of(s.Bound("", of(share, s.HowMany(whole), op)), whole)

    def of_them(share: tuple[int, int] | None, op: Any) -> s.Noun:
        count = s.Bound("", of(share or (1, 2), itself, op))
        return s.Thing("", flags=frozenset({"goods", "again"}), bound=count)

    itself = s.Pronoun("it", NUMBER)
    add("simple", "{share} of {simple} {rounded}", part)
    add("simple", "({share}|half) of them {rounded}", of_them)
    for op, verbs in {
        "plus": "grow~|increase~|rise~|(is|are) (increased|raised)",
        "minus": "shrink~|decrease~|fall~|(is|are) (decreased|reduced)",
    }.items():
        add(
            "how changed",
            f"({verbs}) by {{share}} {{rounded}}",
            lambda share, rounding, op=op: (op, of(share, itself, rounding)),
        )
    add("step", "{by}")
    add("step", "[by] {count} {noun}", lambda n, it: it.counter and n)
    for op, verbs in {
        "plus": "grow~|regenerate~|recover~|recharge~|climb~|accrue~|tick~ up|improve~",
        "minus": "shrink~|decay~|decline~|dwindle~|tick~ down|drain~",
    }.items():
        add("how changed", f"({verbs}) {{step}}", lambda n, op=op: (op, n))
    for op, verbs in {
        "plus": "go~ up|rise~|increase~",
        "minus": "go~ down|fall~|drop~|decrease~",
    }.items():
        add(
            "how changed",
            f"({verbs}) ({{count}}|by {{count}} {{noun}})",
            lambda a, b, it, op=op: (op, a or b) if a or it.counter else None,
        )
    add(
        "how changed",
        "(refill~|(is|are) (refilled|replenished|topped up)) to {count}",
        lambda n: ("to", n),
    )
    add(
        "deed",
        "(is|are|be) (topped|brought|made) up to {count} {noun}",
        lambda n, it: it.counter and _topped_up(s.Owned(it.counter, s.HOLE), n),
    )
    grammar.say("how changed", "(is|are|be) (wiped|cleared|erased|zeroed)", ("to", number(0)))


def _topped_up(held: s.Owned, least: Name) -> s.Changing:
    return s.Changing(held, "to", least, s.Owned(held.word, EIR))


def _add_understood(grammar: Grammar) -> None:
    """Words that say only what Section 0 has happen anyway."""
    grammar.say(
        "impersonal",
        "unclaimed [{noun}] ((does|do) not (carry over|accumulate|roll over)|(is|are) lost)",
        s.Nothing(),
    )
    cannot = "can not (pay|afford) [it|this|that|the (fee|cost|price)]"
    grammar.add(
        "exemption",
        "{np} ((does|do) not (get|receive|pay)|get~ no|receive~ no|pay~ no) (it|this|[the|any|"
        "this] "
        "(income|wage|allowance|tax|fee|dues|rent))",
        lambda who: s.Exempt("part", who),
    )
    grammar.add(
        "deed",
        "{fine} (or all [that] e has if [(that|it) is] less | or as (many|much) as e has)",
    )
    grammar.add(
        "qualifier",
        "or all [of] eir {noun} if (e has|they have) less [than that]",
        lambda it: s.Qualifier("able") if _has_a_floor(it) else None,
    )
    for op, verbs in {
        "minus": "lose~|forfeit~|(is|are|be) (fined|docked)",
        "plus": "gain~|get~|receive~|earn~|accrue~|regain~|recover~|collect~",
    }.items():
        grammar.add(
            "deed",
            f"({verbs}) ({{count}}|a) [more|extra] {{noun}} {{cap}} [{{noun}}]",
            partial(_capped, op),
        )
    grammar.add(
        "fine",
        "(lose~|forfeit~|(is|are|be) (fined|docked)) {amount}",
        lambda things: s.Passing(s.HOLE, None, things) if _has_a_floor(things) else None,
    )
    grammar.say(
        "sentence",
        f"(if (e|you|they|a player) {cannot} (e|you|they) | (a player|players|anybody) (who "
        f"{cannot}|without enough [{{noun}}])) (may|can) not (propose|(make|submit) (a proposal|one"
        "|proposals)|do so|do it) | no {noun} no proposal",
        s.Statement((), (s.Part(None, s.Nothing()),)),
    )
    grammar.say(
        "sentence",
        "[a vote of] pass counts [as (a vote|voting)]",
        s.Statement((), (s.Part(None, s.Nothing()),)),
    )


def _capped(
    op: Any, count: Name | None, units: s.Thing, cap: Any, again: s.Thing | None
) -> s.Changing | None:
    """`loses 2 Coins, to a minimum of 0`."""
    word = units.counter
    is_held = word is not None and word.of == PLAYER and (again or units).counter == word
    return (
        s.Changing(s.Owned(word, s.HOLE), op, count or number(1), *cap)
        if is_held and word
        else None
    )


def _has_a_floor(things: s.Noun) -> bool:
    return isinstance(things, s.Thing) and things.counter is not None and things.counter.least == 0


def another(who: s.Noun) -> s.Noun:
    """`to other Players`, and `to any Player but emself`, are to another Player each time."""
    if not isinstance(who, s.Thing) or who.bound:
        return who
    if not who.kind and "other" in who.flags:
        who = replace(who, kind=PLAYER, flags=frozenset({"other"}))
    if "plural" in who.flags and who.det == "":
        who = replace(who, det="a", flags=who.flags - {"plural"})
    but_self = s.Negated(s.Being(s.HOLE, s.Pronoun("self", who.kind)))
    if but_self in who.mods:
        mods = tuple(each for each in who.mods if each != but_self)
        who = replace(who, mods=mods, flags=who.flags | {"other"})
    return who
