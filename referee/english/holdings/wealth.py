"""How a club speaks of riches, wages and taxes, and of what a deed earns or costs."""

from dataclasses import replace
from functools import partial
from typing import Any

from referee.english import syntax as s
from referee.english.grammar.effects import IS
from referee.english.grammar.nouns import EIR, E
from referee.english.grammar.permissions import ANYONE
from referee.english.grammar.verbs import RIVALS
from referee.english.holdings import forms
from referee.english.parsing.patterns import Grammar
from referee.english.tree import PLAYER, number
from referee.english.vocabulary import Vocabulary
from referee.mechanics.declarations import Declaration

_INCOME = (
    "(salary|wage|wages|income|stipend|allowance|pension|pay|dividend|grant|ration|payday|payout|"
    "pocket money|[universal] basic income)"
)
_DUES = "(tax|taxes|rent|dues|upkeep|fee|fees|subscription|levy|tithe|membership (fee|fees|dues))"
_WHAT_FOR = (
    f"(in|as|by way of) [a] ({_INCOME}|{_DUES}|fine|interest|reward|bonus|prize|penalty|"
    "compensation|welcome (gift|bonus)|gift)"
)
_EVERYONE = s.Thing(PLAYER, "each")


def add_wealth(grammar: Grammar, vocabulary: Vocabulary, coins: list[Declaration]) -> None:
    add = grammar.add
    if money := _money(vocabulary, coins):
        _add_riches(grammar, money)
    add("amount", f"{{simple}} {_WHAT_FOR}", lambda it: it if getattr(it, "counter", 0) else None)
    add(
        "amount",
        f"a [{{plain word}}] ({_INCOME}|{_DUES}|gift|sum|handout|subsidy|benefit) of {{amount}}",
        lambda _, it: it,
    )
    add("amount", "(welfare|relief|the dole|wages|pay|dues|rent|income) of {amount}")
    add("deed", f"({IS} (taxed|billed|debited|deducted)|owe~|drop~) {{amount}}", _lost)
    add(
        "deed",
        "(harvest~|gather~|mine~|produce~|generate~|grow~|borrow~|mint~|accumulate~|"
        f"{IS} (issued|credited|dealt|allotted|handed|sent)) {{amount}}",
        _gained,
    )
    add(
        "deed",
        "(bet~|wager~|stake~|gamble~|risk~) {amount}",
        lambda it: replace(_lost(it), must=True),
    )
    for coin in coins:
        _add_interest(grammar, coin)
        _add_excess(grammar, coin)
    _add_recurring(grammar)
    _add_deserts(grammar, vocabulary)


def _gained(things: s.Noun) -> s.Passing:
    return s.Passing(None, s.HOLE, things)


def _lost(things: s.Noun) -> s.Passing:
    return s.Passing(s.HOLE, None, things)


def _money(vocabulary: Vocabulary, coins: list[Declaration]) -> Declaration | None:
    """The one holding that a fund keeps, or else that can be given, or else that is never owed."""
    funds = {it.holds for it in vocabulary.all("attribute")}
    given = [it for it in coins if forms.GIVE.form.format(what=forms.many(it)) in vocabulary.forms]
    floored = [it for it in coins if it.least == 0]
    found = [it for it in coins if it.field in funds] or given or floored
    return found[0] if len(found) == 1 else None


def _add_riches(grammar: Grammar, money: Declaration) -> None:
    units = s.Thing(money.name, counter=money, flags=frozenset({"plural"}))
    for op, words in {">": "(richest|wealthiest)", "<": "poorest"}.items():
        one = s.Thing(PLAYER, "the", mods=(s.Outnumbers(op, units, RIVALS),))
        grammar.say("head", f"the {words} player", one)
        grammar.say("head", f"the {words} players", replace(one, flags=frozenset({"plural"})))
        grammar.say("complement", f"[the] {words}", one.mods[0])


def _add_interest(grammar: Grammar, coin: Declaration) -> None:
    def of_eirs(share: tuple[int, int], op: Any) -> s.Noun:
        top = s.Arithmetic("times", s.Owned(coin, EIR), number(share[0]))
        count = s.Arithmetic(op, top if share[0] > 1 else top.left, number(share[1]))
        return s.Thing(coin.name, counter=coin, bound=s.Bound("", count))

    eirs = f"(on|of) eir {forms.many(coin)}"
    for pattern in (
        f"[a] {{share}} (interest|tax) {eirs}",
        f"(interest|[a] tax) (of|at) {{share}} {eirs}",
    ):
        grammar.add("amount", f"{pattern} {{rounded}}", of_eirs)


def _add_excess(grammar: Grammar, coin: Declaration) -> None:
    def cut(most: s.Noun) -> s.Changing:
        return s.Changing(
            s.Owned(coin, s.HOLE), "to", s.Arithmetic("up to", s.Owned(coin, EIR), most)
        )

    over = (
        f"[any|all] [eir] {forms.many(coin)} [(e|they) (has|have|hold~)] (above|over|"
        "beyond|in excess of)"
    )
    grammar.add("deed", f"(lose~|forfeit~) {over} {{count}}", cut)
    grammar.add(
        "part",
        f"{over} {{count}} {IS} (lost|destroyed|forfeited|forfeit|removed) [{{qualifiers}}]",
        lambda most, late: s.Part(_EVERYONE, cut(most), late or ()),
    )
    grammar.add(
        "part",
        f"{over} {{count}} {IS} (cut|reduced|lowered|set) [back|down] to {{count}} "
        f"[{forms.many(coin)}] [{{qualifiers}}]",
        lambda most, same, late: s.Part(_EVERYONE, cut(most), late or ()) if most == same else None,
    )
    lot = s.Thing(coin.name, "all", counter=coin, flags=frozenset({"plural"}))
    grammar.add(
        "part",
        f"([all|any] (unused|unspent|leftover|remaining) {forms.many(coin)} {IS} (lost|destroyed|"
        f"discarded|forfeited)|[all|any] [unused|unspent] {forms.many(coin)} (expire~|vanish~)) "
        "[{qualifiers}]",
        lambda late: s.Part(_EVERYONE, _lost(lot), late or ()),
    )
    for passing, verbs in {_gained: "(go~|move~|level~) up", _lost: "(go~|move~) down"}.items():
        grammar.add(
            "deed",
            f"{verbs} {{simple}}",
            lambda it, passing=passing: (
                passing(it) if getattr(it, "counter", None) == coin else None
            ),
        )


def _add_recurring(grammar: Grammar) -> None:
    """A wage or a tax that is named by how often it falls."""
    add = grammar.add
    each = "[each|apiece|(per|a|for (each|every)) (player|head)]"
    for words, passing in ((_INCOME, _gained), (_DUES, _lost)):

        def due(when: s.Qualifier, things: s.Noun, who: Any, passing: Any = passing) -> Any:
            is_sound = who is None or who.kind == PLAYER
            return (
                s.Statement((when,), (s.Part(who or _EVERYONE, passing(things)),))
                if is_sound
                else None
            )

        whom = "[(for|to|from|on|(paid|payable|due) (by|to|from)) {single}]"
        add(
            "statement",
            f"[the] {{often}} {words} (is|are|shall be|:) {{amount}} {each} {whom}",
            due,
        )
        add(
            "statement", f"there (is|shall be) a {{often}} {words} of {{amount}} {each} {whom}", due
        )
        add(
            "statement",
            f"[the] {words} (is|are|shall be|:) {{amount}} {each} {{how regularly}} {each} {whom}",
            lambda things, when, who, due=due: due(when, things, who),
        )
        verbs = f"(draw~|receive~|earn~|get~|{IS} (paid|given)|has|have)"
        verbs = verbs if passing is _gained else f"(pay~|owe~|{IS} charged|must pay)"
        add(
            "said",
            f"{verbs} [a] {{often}} {words} of {{amount}}",
            lambda when, things, passing=passing: (passing(things), (when,)),
        )
    add("how regularly", "{plain qualifier}", lambda it: it if it.sort == "when" else None)


def _add_deserts(grammar: Grammar, vocabulary: Vocabulary) -> None:
    """What comes to whoever does something."""
    add = grammar.add
    you = "[a player|the player|players|you|one|em]"
    for verbs, passing in {
        f"(earn~|gain~|win~|get~|score~|pay~|give~|bring~) {you}|{IS} (worth|rewarded (with|"
        "by))": _gained,
        f"(lose~|cost~) {you}|incur~|carry~|{IS} (punished|punishable|penalised) (by|with)": _lost,
    }.items():
        add(
            "statement",
            f"{{deserving}} ({verbs}) {{amount}} [{{qualifiers}}]",
            lambda done, things, late, passing=passing: s.Statement(
                (), (s.Part(replace(ANYONE, mods=(done,)), passing(things), late or ()),)
            ),
        )
    add(
        "deserving",
        "((failing|failure|neglecting) to {plain}|not {ing})",
        lambda a, b: s.Negated(a or b),
    )
    add("deserving", "{ing}", lambda it: it if _is_no_event(it) else None)
    add(
        "statement",
        f"{{deal}} {IS} (worth|{{=rewarded|punished|punishable|penalised}} (by|with)) {{amount}}",
        lambda done, how, things: _whoever(
            done, _gained(things) if how in (None, "rewarded") else _lost(things)
        ),
    )
    add(
        "statement",
        "({deal}|{deserving}) (earn~|gain~|get~|win~) the (giver|sender|voter|proposer|buyer) "
        "{amount}",
        lambda a, b, things: (
            _whoever(a, _gained(things))
            if a
            else s.Statement((), (s.Part(replace(ANYONE, mods=(b,)), _gained(things)),))
        ),
    )
    for passing, verbs in {_gained: "(earn~|gain~|give~|score~)", _lost: "(cost~|lose~)"}.items():
        add(
            "part",
            f"(each|every) {{counted noun}} {verbs} {{holder}} {{amount}}",
            lambda units, who, things, passing=passing: s.Part(
                who, passing(things), (s.Qualifier("each", things=replace(units, det="each")),)
            ),
        )
    events = {it.effect: it for it in vocabulary.all("event")}
    if joins := events.get("join"):
        joining = "(when (they join|e joins) | (on|upon|after) joining) [the (club|game)]"
        add(
            "statement",
            f"[{joining}] ([all] new players | (a|each|every|any) new player) {{deed}} [{joining}]",
            partial(_whoever, s.Say(joins, (s.HOLE,))),
        )
    if judged := events.get("judged"):
        ruling = "(deliver~|give~|issue~|make~) [a|eir] (judgement|judgment|ruling)"
        add(
            "statement",
            f"(the judge (of|in) (a|any|each) case|(a|any|each) judge who {ruling}|judges) {{deed}}"
            " | (the|a) judge {deed} (for (each|every) case [e judges|judged]|(on|for) "
            f"{ruling})",
            lambda a, b: _whoever(s.Say(judged, (s.HOLE, s.Thing("Case", "a"))), a or b),
        )
    if overdue := events.get("overdue"):
        add(
            "statement",
            "(a|any) judge who ((is|are) late|misses (the|eir|a) deadline|(fails to|does not) "
            "(judge|"
            "rule) (in|on) time) {deed}",
            partial(_whoever, s.Say(overdue, (s.HOLE, s.Thing("Case", "a")))),
        )
    if won := events.get("match won"):
        of_kind = next(it for it in vocabulary.all("fact") if it.function == "is_of_kind")

        def winner(kind: s.Noun | None, deed: Any) -> s.Statement:
            mods = (s.Say(of_kind, (s.HOLE, kind)),) if kind else ()
            return _whoever(s.Say(won, (s.HOLE, s.Thing(won.kinds[1], "a", mods=mods))), deed)

        add("statement", "the winner of (a|any|each|every) game [of {text}] {deed}", winner)


def _is_no_event(done: s.Clause) -> bool:
    """What is an event has a price in the common way, and is refused if that is not paid."""
    return not isinstance(done, s.Does) and not (
        isinstance(done, s.Say) and done.word.sort == "event"
    )


def _whoever(done: s.Clause, deed: Any) -> s.Statement:
    return s.Statement((s.Qualifier("when", s.About(ANYONE, done)),), (s.Part(E, deed),))
