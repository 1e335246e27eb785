"""Lets a club's fund pay and be paid wherever a Player could, and be where a fee goes."""

from dataclasses import replace
from functools import partial

from referee.english import syntax as s
from referee.english.grammar.effects import IS
from referee.english.grammar.nouns import THE_GAME
from referee.english.grammar.orders import GIVE, NOBODY, TAKE
from referee.english.holdings import forms
from referee.english.parsing.patterns import Grammar
from referee.english.tree import PLAYER, number
from referee.english.vocabulary import Vocabulary
from referee.mechanics.declarations import Declaration

_GOES = f"(go~|{IS} (paid|put|added|transferred|placed|deposited|moved|credited|forfeited))"
_INTO = "(to|into|in)"
_OUT_OF = "(from|out of)"
_EQUALLY = "(equally|evenly) (among|between)"
_LEFT_OVER = (
    "[{rounded down}] [([with|and] (the|any) remainder (stay~|remain~)|(leave~|keep~) (the"
    "|any) remainder) "
    "(in ({fund}|it|the (fund|pool|pot))|there)]"
)


def add_funds(grammar: Grammar, vocabulary: Vocabulary) -> None:
    coins = {it.field: it for it in vocabulary.all("attribute") if it.of == PLAYER}
    funds = [it for it in vocabulary.all("attribute") if it.holds in coins and it.holds]
    for fund in funds:
        _add_fund(grammar, fund, coins[fund.holds], vocabulary)
    if funds:
        _add_paying_in(grammar)
        _add_paying_out(grammar)
        _add_orders(grammar)


def _add_fund(grammar: Grammar, word: Declaration, coin: Declaration, known: Vocabulary) -> None:
    fund, many = s.Owned(word, THE_GAME), forms.many(coin)
    name = f"the [club 's|club] {word.name}"
    grammar.say("fund", name, fund)
    grammar.say("holder", name, fund)
    whole = s.Thing(coin.name, "all", counter=coin, flags=frozenset({"plural"}))
    grammar.say(
        "contents",
        f"[all [of]] the [whole|entire] {word.name} | the [whole|entire] (contents|balance) of "
        f"{name} | the {word.name} 's [whole|entire] (contents|balance|{many}) "
        f"| ([all [of]] the {many}|all {many}|everything|whatever is) (in|from) {name}",
        (fund, whole),
    )

    def part(share: tuple[int, int], op: str) -> tuple[s.Owned, s.Thing]:
        top = s.Arithmetic("times", fund, number(share[0])) if share[0] > 1 else fund
        count = s.Arithmetic(op, top, number(share[1]))  # type: ignore[arg-type]
        return fund, replace(whole, det="", bound=s.Bound("", count))

    of_it = f"[of] [the {many} in|the contents of] {name} {{rounded}}"
    grammar.add("contents", f"half {of_it}", partial(part, (1, 2)))
    grammar.add("contents", f"{{share}} {of_it}", part)
    grammar.add(
        "simple clause",
        f"{name} (is empty|{{=has|holds|contains}} (no {many}|nothing))",
        lambda _: s.Compared(fund, s.Bound("", number(0))),
    )
    grammar.say("value", f"the (number|amount) of {many} in {name}", fund)
    sharing = next(it for it in known.all("verb") if it.function == f"share_{word.field}")

    def shared(among: s.Noun, *_: object) -> s.Part | None:
        if not (isinstance(among, s.Thing) and among.kind == PLAYER and not among.bound):
            return None
        each = replace(among, det="each", flags=among.flags - {"plural"})
        return s.Part(each, s.Say(sharing, (s.HOLE, s.HowMany(replace(among, det="all")))))

    within = f"(the {many}|whatever is|everything) in|the contents of"
    it = f"[{within}] the [whole|entire] {word.name}"
    grammar.add(
        "part",
        f"{it} [shall] {IS} (shared|divided|split|distributed) [out] {_EQUALLY} {{np}} "
        f"{_LEFT_OVER}",
        shared,
    )
    grammar.add(
        "order",
        f"(share|divide|split|distribute) [out] {it} {_EQUALLY} {{np}} {_LEFT_OVER}",
        shared,
    )


def _add_paying_in(grammar: Grammar) -> None:
    add = grammar.add

    def fee(things: s.Noun, fund: s.Noun) -> s.Noun | None:
        is_units = isinstance(things, s.Thing) and things.counter
        return s.Group("into", (things, fund)) if is_units else None

    grammar.add("rounded down", "{rounded}", lambda op: op == "over" or None)
    add(
        "amount", f"{{simple}} ((which|that) {_GOES}|paid|payable|to be paid) {_INTO} {{fund}}", fee
    )
    add("outlay", f"{{simple}} {_INTO} {{fund}}", fee)
    add("outlay", "{fund} {simple}", lambda fund, things: fee(things, fund))
    add(
        "deed",
        "((pay~|put~|place~|transfer~) {amount} (into|in) | (contribute~|deposit~) {amount} "
        f"{_INTO}) {{fund}}",
        lambda a, b, fund: s.Passing(s.HOLE, fund, a or b, must=True),
    )
    add(
        "deed",
        f"(pay~|contribute~) {_INTO} {{fund}} {{amount}}",
        lambda fund, things: s.Passing(s.HOLE, fund, things, must=True),
    )
    # What has an owner is moved. What has none is new.
    add("deed", f"{_GOES} (into|in) {{fund}}", lambda fund: s.Passing(_OWNER, fund, s.HOLE))
    add(
        "deed",
        "(is|are|be) (forfeit|forfeited) to {fund}",
        lambda it: s.Passing(_OWNER, it, s.HOLE),
    )
    add("deed", "(revert~|return~) to {fund}", lambda it: s.Passing(_OWNER, it, s.HOLE))
    paid = "(fee|fees|fine|fines|cost|price|payment|payments|proceeds|tax|money|rent|{noun})"
    add(
        "sentence",
        f"([all] [the|this|these|those|such|that] {paid} [so] [paid|lost|spent|collected] | these "
        "| this) "
        f"[shall] {_GOES} {_INTO} {{fund}}",
        lambda noun, fund: (
            s.Statement((), (s.Part(None, s.Nothing(paid_to=fund.word)),))
            if noun is None or (noun.counter and noun.counter.field == fund.word.holds)
            else None
        ),
    )
    grammar.say("how changed", f"{IS} emptied", ("to", number(0)))


def _add_paying_out(grammar: Grammar) -> None:
    add = grammar.add
    add(
        "said",
        f"({IS} (paid|given)|receive~|get~|draw~|earn~) {{amount}} {{plain qualifier}} {_OUT_OF} "
        f"{{fund}}",
        lambda things, when, fund: (s.Passing(fund, s.HOLE, things), (when,)),
    )
    add(
        "deed",
        f"({IS} (paid|given|awarded|granted|refunded)|draw~|withdraw~) {{amount}} {_OUT_OF} "
        f"{{fund}}",
        lambda things, fund: s.Passing(fund, s.HOLE, things),
    )
    add(
        "deed",
        f"((take~|gain~|receive~|get~|collect~|earn~) {{amount}} out of | {IS} paid {{amount}} by)"
        " {fund}",
        lambda a, b, fund: s.Passing(fund, s.HOLE, a or b),
    )
    add(
        "deed",
        f"(take~|gain~|receive~|get~|win~|collect~|{IS} (paid|given|awarded)) {{contents}}",
        lambda it: s.Passing(it[0], s.HOLE, it[1]),
    )
    add(
        "part",
        f"{{contents}} [shall] (go~|pass~|{IS} (paid [out]|given|awarded|transferred)) to "
        f"{{single}}"
        " [{qualifiers}]",
        lambda it, who, late: _paid(who, it[0], it[1], late or ()),
    )
    add(
        "part",
        "{fund} [shall] (pay~|give~) ({single} {amount}|{amount} to {single}) (if|provided [that]|"
        "(so|as) long as) it (can afford (it|to [pay (them all|everybody|all of them)])|has enough "
        "[to pay (them all|everybody)|for (them all|everybody)]|can pay (them all|everybody))",
        lambda fund, a, x, y, b: _if_it_can(fund, a or b, x or y),
    )
    add(
        "part",
        f"{{simple}} [shall] {IS} paid {_OUT_OF} {{fund}} to {{single}} [{{qualifiers}}]",
        lambda things, fund, who, late: _paid(who, fund, things, late or ()),
    )


def _if_it_can(fund: s.Owned, who: s.Noun, things: s.Noun) -> s.Part | None:
    """Everyone is paid, or else nobody is."""
    if not (isinstance(who, s.Thing) and who.det == "each" and isinstance(things, s.Thing)):
        return None
    if not things.bound or who.kind != PLAYER:
        return None
    total = s.Arithmetic("times", things.bound.value, s.HowMany(replace(who, det="all")))
    enough = s.Qualifier("if", s.Compared(fund, s.Bound(">=", total)))
    return s.Part(
        NOBODY, s.Nested(s.Statement((enough,), (s.Part(fund, s.Passing(s.HOLE, who, things)),)))
    )


_OWNER = s.Pronoun("owner", PLAYER)


def _paid(
    who: s.Noun, fund: s.Noun, things: s.Noun, late: tuple[s.Qualifier, ...] = ()
) -> s.Part | None:
    return s.Part(who, s.Passing(fund, s.HOLE, things), late) if who.kind == PLAYER else None


def _add_orders(grammar: Grammar) -> None:
    add = partial(grammar.add, "order")
    give = f"({GIVE}|transfer|move|send)"
    add(
        f"{give} ({{person}} {{amount}} | {{amount}} to {{person}}) [each] {_OUT_OF} {{fund}}",
        lambda a, x, y, b, fund: _paid(a or b, fund, x or y),
    )
    add(
        f"({give} {{amount}} {_OUT_OF} {{fund}} | {TAKE} {{amount}} {_OUT_OF} {{fund}} and {give} "
        "(it|them)) to {person}",
        lambda x, one, y, other, who: _paid(who, one or other, x or y),
    )
    add(
        f"{give} ({{contents}} to {{person}} | {{person}} {{contents}})",
        lambda one, a, b, other: _paid(a or b, *(one or other)),
    )
    add(
        f"empty {{contents}} and {give} (it|them|(its|the) contents|the lot) to {{person}}",
        lambda it, who: _paid(who, *it),
    )
    add(
        f"{{simple}} {_GOES} (into|in) {{fund}}",
        lambda things, fund: (
            s.Part(NOBODY, s.Passing(None, fund, things))
            if isinstance(things, s.Thing) and things.bound and not things.mods
            else None
        ),
    )
    add(
        f"(destroy {{contents}} | {{contents}} {IS} (destroyed|lost|removed))",
        lambda a, b: s.Part(NOBODY, s.Passing((a or b)[0], None, (a or b)[1])),
    )
    add("empty {fund}", lambda fund: s.Part(NOBODY, s.Changing(fund, "to", number(0))))
    add(
        f"((add|put|place|create|deposit|mint|pay) {{amount}} {_INTO} {{fund}} | (give|credit"
        "|top up) "
        "{fund} [with] {amount})",
        lambda x, one, other, y: s.Part(NOBODY, s.Passing(None, one or other, x or y)),
    )
    add(
        f"({TAKE}|destroy) {{amount}} ({_OUT_OF}|in) {{fund}}",
        lambda things, fund: s.Part(NOBODY, s.Passing(fund, None, things)),
    )
