"""The terms on which a club's announcements are made: in what way, how much, and for what fee."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, cast

from referee.english import syntax as s
from referee.english.grammar.nouns import ACTOR, EIR, E
from referee.english.grammar.permissions import ANYONE
from referee.english.holdings import forms
from referee.english.parsing.patterns import Grammar
from referee.english.parsing.tokens import Token
from referee.english.tree import NUMBER, PLAYER, Name
from referee.english.vocabulary import Vocabulary
from referee.mechanics.declarations import Declaration
from referee.rulebook.wordlists import word_set

COUNT = s.Slot(NUMBER, NUMBER)
_GIFTS = ("gift", "transfer", "donation", "transaction", "payment")
_FEE = "(fee|charge|tax|surcharge|commission|levy|toll|fine|penalty|deposit|cost|price)"
_AT_MOST = "(at most|no more than|not more than|never more than|up to|[up] to a (maximum|limit) of"
_AT_MOST += "|a maximum of|maximum|only)"
_TELLING = word_set(
    """announcing saying stating declaring posting telling informing notifying writing emailing
    mailing sending messaging naming announcement message post email mail notice
    declaration"""
)
_TOLD = word_set(
    """so it this that the a to in on e they eir does do are is doing fact choice change new one
    which list mailing forum public publicly privately private referee speaker club group everybody
    other players amount recipient sum payee who whom what how
    name and as much message thread channel intention gift transfer
    purchase for simple just such value"""
)


def add_dealings(grammar: Grammar, vocabulary: Vocabulary, coins: list[Declaration]) -> None:
    known = {it.function: it for it in vocabulary.all("fact")}
    grammar.scanners["by telling"] = _by_telling
    grammar.add("aside", "{by telling}")
    grammar.say(
        "aside",
        "(whenever|as often as|if|as|when) (e|they|you) (like~|wish~|please~|want~|choose~) [to] "
        "| at will | anytime | any time $ | whenever $ | publicly | in public | at any point | at "
        "eir discretion | as e sees fit | (for|without giving) (any|a) reason $ | without limit",
        True,
    )
    grammar.say("tail", "[that] (e|you|they) (want~|prefer~|name~|pick~)", "")
    if reasoned := known.get("has_a_reason"):
        said = s.About(s.Pronoun("doing"), s.Say(reasoned, (s.HOLE,)))
        grammar.say(
            "term of use",
            "([by] (giving|stating|with|citing)|(but|and) must (give|state)|(provided|if|(as|so) "
            "long as) (e|they) (give~|state~)) (a|eir|the) [stated|public] reason",
            s.Qualifier("only", said),
        )
    _add_gifts(grammar, vocabulary, coins)
    _add_limits(grammar, known, coins)
    _add_costs(grammar, vocabulary)


def _by_telling(tokens: Sequence[Token], at: int) -> Iterator[tuple[int, bool]]:
    """`by posting to the list` says only that it is announced."""
    if tokens[at].word not in ("by", "via", "with", "in"):
        return
    end, tells = at + 1, False
    while not tokens[end].quotation and not tokens[end].after_comma:
        if tokens[end].word not in _TELLING | _TOLD:
            return
        tells |= tokens[end].word in _TELLING
        end += 1
        if tells and tokens[end - 1].word not in ("and", "the", "a", "to", "for", "in", "as"):
            yield end, True


def _add_gifts(grammar: Grammar, vocabulary: Vocabulary, coins: list[Declaration]) -> None:
    """A gift is the Action of giving, and has a giver and an amount."""
    kind = vocabulary.action_kind or ""
    given = {it: forms.GIVE.form.format(what=forms.many(it)) for it in coins}
    given = {it: form for it, form in given.items() if form in vocabulary.forms}
    for coin, form in given.items():
        many = forms.many(coin)
        act = s.Thing(kind, name=Name(kind, form), flags=frozenset({"action"}))
        for ending, flags in (("", set[str]()), ("s", {"plural"})):
            noun = f"({'|'.join(each + ending for each in _GIFTS)})"
            named = f"{noun} of {many} | {coin.name} {noun}" + f" | {noun}" * (len(given) == 1)
            grammar.say("noun", named, replace(act, flags=act.flags | flags))
            grammar.add(
                "noun",
                f"{noun} of {{how many}} ({coin.name}|{many})",
                partial(_of_size, replace(act, flags=act.flags | flags)),
            )
        sent = "(given|transferred|sent|donated)"
        whole = (
            f"the ((amount|sum) [{sent}|of the ({'|'.join(_GIFTS)})]|{many} {sent}|gift|transfer)"
        )

        def part(share: tuple[int, int], op: Any, coin: Declaration = coin) -> s.Noun:
            top = s.Arithmetic("times", COUNT, Name(NUMBER, share[0])) if share[0] > 1 else COUNT
            count = s.Arithmetic(op, top, Name(NUMBER, share[1]))
            return s.Thing(coin.name, counter=coin, bound=s.Bound("", count))

        if len(given) == 1:
            grammar.add("simple", f"{{share}} [of {whole}] {{rounded}}", part)
            grammar.add("amount", f"a {{share}} {_FEE} {{rounded}}", part)
            grammar.say("value", whole.removesuffix("|gift|transfer)") + ")", COUNT)
    if given:
        grammar.say("head", "the (giver|sender|donor|payer|transferor)", ACTOR)
        named_one = s.Thing(PLAYER, "the", flags=frozenset({"named"}))
        grammar.say("head", "the (receiver|payee|transferee)", named_one)


def _of_size(gift: s.Thing, bound: s.Bound) -> s.Thing:
    return replace(gift, mods=(s.Compared(COUNT, bound),))


def _in_proportion(count: Name, units: s.Thing, lot: Name | None, _: object) -> s.Passing | None:
    if not units.counter or (lot and int(lot.value) < 1):
        return None
    lots = s.Arithmetic("over", COUNT, lot) if lot else COUNT
    total = s.Arithmetic("times", count, lots) if count.value != 1 else lots
    return s.Passing(None, s.HOLE, replace(units, bound=s.Bound("", total)))


def _add_limits(grammar: Grammar, known: dict[str, Declaration], coins: list[Declaration]) -> None:
    add = grammar.add
    add("so many", "{count} [{noun}]", lambda n, it: n if it is None or it.counter else None)
    each_time = f"at a time|(per|in (a|one|any one|a single)) ({'|'.join(_GIFTS)}|go|announcement)"
    add(
        "term of use",
        f"[but|and] {_AT_MOST} {{so many}} ({each_time})",
        lambda n: s.Qualifier("only", s.Compared(COUNT, s.Bound("<=", n))),
    )
    add(
        "deed",
        "(gain~|earn~|get~|receive~) {count} {noun} (for (each|every)|per) [{count}] [{noun}] [so] "
        "(destroyed|burned|burnt|given|donated|transferred)",
        _in_proportion,
    )
    for coin in coins:
        left = s.Arithmetic("minus", s.Owned(coin, EIR), COUNT)
        add(
            "simple clause",
            "(e|they) (keep~|retain~|(is|are) left with|would (keep|have)) {how many} "
            f"({coin.name}|{forms.many(coin)}) [for emself|left]",
            lambda bound, left=left: s.Compared(left, replace(bound, op=bound.op or ">=")),
        )

    def beyond(most: s.Noun, period: s.Period) -> s.Say | None:
        fact = known.get(f"is_over_in_a_{period.word.name.lower()}")
        return s.Say(fact, (s.HOLE, most)) if fact and not period.back else None

    def within(most: s.Noun, period: s.Period) -> s.Qualifier | None:
        over = beyond(most, period)
        return s.Qualifier("only", s.About(s.Pronoun("doing"), s.Negated(over))) if over else None

    total = "[in (total|all)]"
    add("term of use", f"[but|and] {_AT_MOST} {{so many}} {total} {{period}} {total}", within)
    add("total", f"{total} {{period}} {total}", lambda it: lambda most: beyond(most, it))


def totalled(does: s.Clause, bound: s.Bound, beyond: Any) -> s.Clause | None:
    """`more than 5 Coins in a week`, which no one announcement shows."""
    over = beyond(bound.value)
    if not (over and isinstance(does, s.Does) and bound.op in ("", "<=", ">")):
        return None
    return replace(does, adjuncts=(over if bound.op == ">" else s.Negated(over),))


def _add_costs(grammar: Grammar, vocabulary: Vocabulary) -> None:
    """What something costs is paid whenever it is done, and whoever cannot pay is refused."""

    def doing(done: s.Noun) -> s.Clause | None:
        if isinstance(done, s.Gerund):
            return done.clause
        if not (isinstance(done, s.Thing) and done.kind in vocabulary.occasions) or done.bound:
            return None
        events = (it for it in vocabulary.all("event") if it.kinds == (PLAYER, done.kind))
        event = next((it for it in events if it.check), None)
        one = s.Thing(done.kind, "a", done.name, done.mods, done.flags - {"plural"})
        return s.Say(event, (s.HOLE, one)) if event else None

    def charged(done: s.Clause, price: s.Noun, late: Any) -> s.Statement:
        cause = s.Qualifier("when", s.About(ANYONE, done))
        return s.Statement((cause,), (s.Part(E, s.Passing(s.HOLE, None, price, True), late or ()),))

    def further(noun: s.Thing, period: s.Period, price: s.Noun) -> s.Statement | None:
        """Each after the first in a period."""
        if not (done := doing(noun)):
            return None
        whole, again = charged(done, price, None), s.About(E, s.Ever(done, period))
        return replace(whole, fronted=(*whole.fronted, s.Qualifier("if", again)))

    add = grammar.add
    add("deal", "{single}", doing)
    add("dealing", "(on|for|per|to make) {deal} | to {infinitive}", lambda a, b: a or doing(b))
    add("dealing", "per {nominal}", doing)
    add("fee", "{outlay}")
    add("fee", f"a {{simple}} [{{plain word}}] {_FEE}", lambda it, _: _a_sum(it))
    payer = "[(its|the|eir) (author|proposer|caller|giver|sender|donor|maker)|a player|you|em]"
    for pattern in (
        f"{{deal}} (cost~ {payer}|incur~|carry~|attract~|require~|(is|are) (subject to|taxed "
        "[at])) {fee} [each] [to (make|submit|perform|call|propose)]",
        f"the {_FEE} (for|of|on) {{deal}} is {{fee}}",
    ):
        add("statement", f"{pattern} [{{qualifiers}}]", charged)
    add(
        "statement",
        "((it (costs|takes)|there is) {fee} | {fee} (is|are|shall be) (charged|payable|levied|due"
        "|imposed)) {dealing} [{qualifiers}]",
        lambda a, b, done, late: charged(done, a or b, late),
    )
    later = "(further|subsequent|additional|extra|later)"
    add(
        "one free",
        "((a player 's|each player 's|the|eir) first {noun} [[that] (each player|a player|e|you) "
        "make~] {period} is free|(each player|a player|players|everybody) (get~|has|have) one free "
        "{noun} {period})",
        lambda a, x, b, y: (a or b, x or y),
    )
    add(
        "statement",
        f"{{one free}} [;] [but|and] [each|every|any] ({later} (one|ones|{{noun}})|[one|{{noun}}] "
        "after (that|it|the first)) cost~ [em|its author] {amount} [each]",
        lambda free, a, b, price: (
            further(free[0], free[1], price) if (a or b or free[0]).kind == free[0].kind else None
        ),
    )
    add(
        "statement",
        f"(each|every|any) ({later} {{noun}}|{{noun}} (after|beyond) (the|a player 's|eir) first) "
        "{period} cost~ [em|its author] {amount}",
        lambda a, b, period, price: further(a or b, period, price),
    )
    each_time = (
        f"((for|on|with) (each|every|the)|per) ({'|'.join(_GIFTS)}|one|change|use|purchase)|"
        "(each|every) time|to do so|for (doing so|the privilege)"
    )
    add(
        "price",
        "((but|and) [(e|they|the (giver|sender))] (must pay|pay~)|[but] (doing so|this|it) costs|"
        "which costs|paying|subject to|with|(provided|if) (e|they) pay~) {fee} [to {pool}] "
        f"[{each_time}]",
        lambda fee, _: fee,
    )
    add("price", f"(for|at a cost of) {{fee}} [to {{pool}}] ({each_time})", lambda fee, _: fee)


def _a_sum(things: s.Noun) -> s.Noun | None:
    return things if getattr(things, "counter", None) and cast(s.Thing, things).bound else None
