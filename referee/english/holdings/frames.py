"""Lets a club's sentences speak of its announcements as verbs, and of what things cost."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise, takewhile
from typing import Any

from referee.english import syntax as s
from referee.english.grammar.nouns import THE_GAME
from referee.english.grammar.permissions import _MAY, ANYONE, on_terms
from referee.english.grammar.verbs import Verb, any_form, uses_of
from referee.english.holdings import forms
from referee.english.holdings.dealings import add_dealings, totalled
from referee.english.holdings.funds import add_funds
from referee.english.holdings.idioms import add_idioms, another
from referee.english.holdings.offers import OFFERED, add_offers
from referee.english.holdings.offices import add_offices
from referee.english.holdings.ordering import add_orders
from referee.english.holdings.powers import verbs_of
from referee.english.holdings.switches import add_switches
from referee.english.holdings.wealth import add_wealth
from referee.english.parsing.patterns import Grammar
from referee.english.parsing.tokens import Token
from referee.english.tree import GAME, NUMBER, PLAYER, TEXT, Name, number
from referee.english.vocabulary import Vocabulary
from referee.mechanics.declarations import Declaration

_ANOTHER = s.Thing(PLAYER, "a", flags=frozenset({"other"}))
_PERIODS = frozenset({"week", "weeks", "game", "day", "days", "total", "altogether"})
_EACH_OF = frozenset(
    {"week", "day", "month", "game", "player", "other", "time", "gift", "transfer"}
)
_PASSED = "(given [away]|transferred|traded|gifted|sent|passed [on]|handed over)"
_TIMES = frozenset({"once", "twice", "times"})
Add = Callable[[str, Callable[..., Any]], None]


def is_a_clubs(vocabulary: Vocabulary) -> bool:
    return any(it.check == "announcement" for it in vocabulary.all("event"))


def things_held(
    vocabulary: Vocabulary,
) -> tuple[list[Declaration], list[Declaration], list[Declaration]]:
    """What Players have a number of, the club's own numbers, and the choices and flags."""
    kept = [it for it in vocabulary.all("attribute") if it.field]
    numbers = [it for it in kept if it.gives == NUMBER and not it.fixed]
    return (
        [it for it in numbers if it.of == PLAYER and it.counted],
        [it for it in numbers if it.of == GAME],
        [it for it in kept if forms.setting_of(it)],
    )


def announcement_grammar(vocabulary: Vocabulary) -> Grammar:
    grammar = Grammar()
    if not is_a_clubs(vocabulary):
        return grammar
    coins = things_held(vocabulary)[0]
    for coin in coins:
        _add_amounts(grammar, coin)
        _add_untransferable(grammar, coin, vocabulary)
    orders = verbs_of(vocabulary)

    def _is_own(form: str) -> bool:
        return is_a_verb(form) and form.split()[0].lower() not in orders

    for form in vocabulary.forms:
        if re.fullmatch(r"[A-Z][a-z]+(?: [A-Z][a-z]+){0,2}", form) and _is_own(form):
            verb, _, rest = form.lower().partition(" ")
            done = s.Does(form, s.HOLE)
            grammar.add("verb", f"{any_form(verb)} {rest}", partial(_as_verb, verb, done))
        elif found := forms.shape_of(form):
            _add_shape(grammar, form, _with_verbs(*found, vocabulary), found[1], coins)
    add_offers(grammar, vocabulary)
    add_dealings(grammar, vocabulary, coins)
    add_switches(grammar, vocabulary)
    add_idioms(grammar, vocabulary)
    add_wealth(grammar, vocabulary, coins)
    add_funds(grammar, vocabulary)
    add_orders(grammar, vocabulary, coins)
    add_offices(grammar, vocabulary)
    _add_gifts_of_either(grammar, vocabulary, coins)
    grammar.scanners["game played"] = _games_played
    grammar.add("text", "{game played}")
    grammar.say("head", "the club", THE_GAME)
    grammar.say("head", "one another | each other | others", _ANOTHER)
    for word in vocabulary.all("attribute"):
        if word.of == GAME and word.field and not word.counted:
            the = "[the [current|club 's]]" if word.gives == NUMBER else "the [current|club 's]"
            it = f"{the} {word.name}" + " [counter|level|total|meter|count]" * (
                word.gives == NUMBER
            )
            grammar.say("owned", it, s.Owned(word, THE_GAME))
        elif word.of == PLAYER and word.field:
            each = s.Owned(word, s.Thing(PLAYER, "each"))
            grammar.say("owned", f"(each|every) {word.name} | all {forms.many(word)}", each)
    return grammar


def is_a_verb(name: str) -> bool:
    """Whether `may Mine` names an act of its own, with no brackets."""
    verb = name.split()[0].lower()
    return not (verb in OFFERED or verb.endswith("ing") or verb in ("not", "only", "be", "perform"))


def _as_verb(verb: str, done: s.Does, word: str) -> Verb:
    return Verb(uses_of(word, verb), done)


def _games_played(tokens: Sequence[Token], at: int) -> Iterator[tuple[int, Name]]:
    """The name in `a game of Darts` needs no quotation marks."""
    if [it.word for it in tokens[max(at - 2, 0) : at]] == ["game", "of"]:
        name = list(takewhile(lambda it: it.is_capital and not it.quotation, tokens[at:]))
        yield from [(at + len(name), Name(TEXT, " ".join(it.text for it in name)))] * bool(name)


def _add_amounts(grammar: Grammar, coin: Declaration) -> None:
    noun = f"({coin.name}|{forms.many(coin)})"
    own = "[[of] (eir|their) [own]]"
    grammar.scanners |= {"in one go": _in_one_go, "at one price": _at_one_price}
    grammar.add(
        "so many held",
        f"({{count}}|a|another) [more|extra|additional] {own} {noun}",
        lambda n: (n.value if n else 1, coin) if not n or n.value > 0 else None,
    )
    grammar.say(
        f"amount of {coin.field}",
        "{at one price} "
        f"[any [positive|whole] (number|amount|quantity) of | any | some [or all] | a number of] "
        f"{own} {noun} [[that|which] (e|they|you) (has|have|hold~|own~)]",
        (),
    )
    grammar.add(
        f"amount of {coin.field}",
        f"{{at one price}} {{in one go}} ({{how many}}|a) {own} {noun} "
        "[at a time|in one gift|in a single gift]",
        lambda _, __, bound: (s.Compared(s.Slot(NUMBER, NUMBER), bound or _ONE),),
    )
    grammar.add(
        f"amount of {coin.field}",
        f"{{at one price}} {{in one go}} {{count}} or {{count}} {noun}",
        lambda _, __, low, high: (
            (s.Compared(s.Slot(NUMBER, NUMBER), s.Bound("between", low, high)),)
            if high.value == low.value + 1
            else None
        ),
    )


_ONE = s.Bound("", number(1))


def _in_one_go(tokens: Sequence[Token], at: int) -> Iterator[tuple[int, bool]]:
    """`5 Coins in a week` is a total, which no one announcement shows."""
    rest = {token.word for token in tokens[at:]}
    if rest & _TIMES or not rest & _PERIODS:
        yield at, True


def _at_one_price(tokens: Sequence[Token], at: int) -> Iterator[tuple[int, bool]]:
    """A price is paid once for an announcement, and so cannot be `5 Coins each`."""
    words = [token.word for token in tokens[at:]]
    pairs = pairwise(words)
    if not any(one in ("each", "apiece") and next_ not in _EACH_OF for one, next_ in pairs):
        yield at, True


def _for_its_own_sake(tokens: Sequence[Token], at: int) -> Iterator[tuple[int, bool]]:
    """What is paid to a fund `to become Knighted` is a price, and no gift."""
    pairs = pairwise(it.word for it in tokens[at:])
    if not any(one == "to" and verb in OFFERED for one, verb in pairs):
        yield at, True


def _with_verbs(shape: forms.Shape, parts: dict[str, str], vocabulary: Vocabulary) -> forms.Shape:
    """To give what cannot change hands is to award it."""
    is_awarded = shape is forms.AWARD and forms.GIVE.form.format(**parts) not in vocabulary.forms
    return forms.GIVEN if is_awarded else shape


def _add_shape(
    grammar: Grammar, form: str, shape: forms.Shape, parts: dict[str, str], coins: list[Declaration]
) -> None:
    def add(rest: str, make: Callable[..., Any], verbs: Sequence[str] = shape.verbs) -> None:
        def build(word: str, *given: Any) -> Verb | None:
            clause = make(*given)
            return Verb(uses_of(word, *verbs), clause) if clause else None

        grammar.add("verb", f"{any_form(*verbs)} {rest}", build)

    def does(amount: tuple[s.Clause, ...] = (), *blanks: s.Noun | None) -> s.Clause | None:
        if not all(it is None or it.kind == PLAYER for it in blanks):
            return None
        done = s.Does(form, s.HOLE, blanks)
        return s.Joined("and", (done, *amount)) if amount else done

    coin = forms.called(parts["what"], coins)
    if coin is None:
        return
    amount, whom = f"{{amount of {coin.field}}}", "{single}"
    some = f"{{how many}} [of eir [own]] ({coin.name}|{forms.many(coin)})"

    def in_all(bound: s.Bound, total: Any, *blanks: s.Noun | None) -> s.Clause | None:
        done = does((), *(it and another(it) for it in blanks))
        return done and totalled(done, bound, total)

    if shape in (forms.GIVE, forms.AWARD, forms.GIVEN):
        add(f"{amount} to {whom}", lambda n, who: does(n, None, another(who)))
        add(f"{whom} {amount}", lambda who, n: does(n, None, another(who)))
        alone = [verb for verb in shape.verbs if verb != "pay"]
        add(f"[away] {amount} [away]", does, alone)
        add(f"[away] {some} {{total}}", lambda n, total: totalled(s.Does(form, s.HOLE), n, total))
        add(f"{some} to {whom} {{total}}", lambda n, who, total: in_all(n, total, None, who))
        add(f"{whom} {some} {{total}}", lambda who, n, total: in_all(n, total, None, who))
    if shape is forms.GIVE:
        _add_transferable(grammar, form, forms.many(coin))
        among = "(among|between) emself"
        add(
            f"{amount} (with {whom}|{among})",
            lambda n, who: does(n, None, another(who or _ANOTHER)),
            ("trade", "exchange", "share", "transfer"),
        )
    elif shape is forms.TAKE:
        add(f"{amount} from {whom}", lambda n, who: does(n, None, another(who)))
        add(f"{some} from {whom} {{total}}", lambda n, who, total: in_all(n, total, None, who))
    elif shape is forms.FINE:
        add(f"{whom} {amount}", lambda who, n: does(n, another(who)))
        add(f"{whom} {some} {{total}}", lambda who, n, total: in_all(n, total, who))
    elif shape is forms.LEVY:
        fund = f"(to|into|for) the {parts['into']}"
        paid = f"[[paid|payable|which (go~|(is|are) paid)] {fund}]"
        add(f"{whom} {amount} {paid}", lambda who, n: does(n, another(who)))
    elif shape in (forms.DONATE, forms.DRAW):
        joint = "(to|into|in)" if shape is forms.DONATE else "(from|out of)"
        grammar.scanners["for its own sake"] = _for_its_own_sake
        add(f"{{for its own sake}} {amount} {joint} the {parts['into']}", lambda _, n: does(n))
        add(f"{some} {joint} the {parts['into']} {{total}}", in_all)
    elif shape is forms.DESTROY:
        add(amount, does)
    elif shape is forms.BUY:
        _add_buying(grammar, add, form, (int(parts["n"]), coin))
    elif shape is forms.EXCHANGE:
        both = ((int(parts["n"]), coin), (int(parts["m"]), forms.called(parts["into"], coins)))
        lot = "{so many held}" + f" | [eir] {forms.many(coin)}" * (both[0][0] == 1)
        add(
            f"[in|back] ({lot}) [back] [to the (club|bank|referee)] [{{aside}}] (for|into|to "
            "[gain|receive|get]|receiving|gaining|and (gain|receive|get)|at [a price of]) "
            "{so many held} [for it|each|apiece]",
            lambda one, _, other: does() if (one or both[0], other) == both else None,
        )
        rate = (
            "at [[a|the] [fixed] rate of] {count} [{noun}] (to|for|per|:) [each] [{count}] [{noun}]"
        )
        if into := both[1][1]:
            add(
                f"[eir] {forms.many(coin)} (for|into|to) {forms.many(into)} {rate}",
                lambda n, a, m, b: (
                    does()
                    if (n.value, m.value if m else 1) == (both[0][0], both[1][0])
                    and (a is None or a.counter == coin)
                    and (a or n.value >= both[1][0])
                    else None
                ),
            )
        grammar.add(
            "part",
            f"({lot}) {_MAY} be (sold|traded|exchanged|converted|redeemed) [back|in] (for|into|at) "
            "{so many held} [each|apiece] [{asides}]",
            lambda one, other, _: (
                _allowed(s.Does(form, s.HOLE), None, ())
                if (one or both[0], other) == both
                else None
            ),
        )


def _allowed(clause: s.Clause, price: s.Noun | None, late: Any) -> s.Part:
    return s.Part(ANYONE, s.May(clause, price=price), late or ())


def _on_terms(clause: s.Clause, terms: Any, late: Any) -> s.Part | None:
    said = on_terms(s.May(clause), terms or ())
    return said and s.Part(ANYONE, said[0], (*said[1], *(late or ())))


def _add_transferable(grammar: Grammar, form: str, many: str) -> None:
    between = (
        "[to (another [player]|[any] other (player|players)|others|anybody [else]|any player)|"
        "(between|among) players|from (one player to another|player to player)]"
    )
    grammar.add(
        "part",
        f"{many} ({_MAY} be [freely] {_PASSED} [(or|and) {_PASSED}] | (is|are) [freely] "
        "(transferable|"
        f"tradeable|tradable|liquid)) {between} [{{terms of use}}] [{{qualifiers}}]",
        lambda terms, late: _on_terms(s.Does(form, s.HOLE, (None, _ANOTHER)), terms, late),
    )
    grammar.add(
        "part",
        f"{many} (may|can) (not|never) be (given|transferred|paid) to {{single}}",
        lambda who: (
            s.Part(ANYONE, s.MayNot(s.Does(form, s.HOLE, (None, another(who)))))
            if who.kind == PLAYER and getattr(who, "mods", ())
            else None
        ),
    )


def _add_gifts_of_either(
    grammar: Grammar, vocabulary: Vocabulary, coins: list[Declaration]
) -> None:
    """`may give Coins or Hats` allows each, as a sentence of its own would."""
    for coin in coins:
        form = forms.GIVE.form.format(what=forms.many(coin))
        if form in vocabulary.forms:
            grammar.say("gift", f"[eir] {forms.many(coin)}", form)
    grammar.add("gifts", "(and|or|,) {gift} [{gifts}]", lambda one, more: (one, *(more or ())))
    to = "(to (another player|other players|one another|each other)|between players)"
    grammar.add(
        "statement",
        f"((a player|any player|players) {_MAY} (give|transfer|trade) [any (number"
        f"|amount) of] {{gift}} "
        f"{{gifts}} {to} | {{gift}} {{gifts}} ({_MAY} be (given|transferred|traded)"
        "|are (transferable|"
        f"tradeable|tradable)) [{to}]) [{{asides}}]",
        lambda a, b, c, d, _: s.Statement(
            (),
            tuple(
                _allowed(s.Does(form, s.HOLE, (None, _ANOTHER)), None, ())
                for form in (a or c, *(b or d))
            ),
        ),
    )


def _add_untransferable(grammar: Grammar, coin: Declaration, vocabulary: Vocabulary) -> None:
    """Where no rule allows the gift, this only says what is so already."""
    form = forms.GIVE.form.format(what=forms.many(coin))
    is_allowed = any(form in it.phrases for it in vocabulary.all("names"))
    ban = s.Part(ANYONE, s.MayNot(s.Does(form, s.HOLE)))
    passed = "(given [away]|transferred|traded|gifted|exchanged)"
    also = f"[or|nor] ({passed}|bought|sold|stolen|lent)"
    grammar.say(
        "part",
        f"{forms.many(coin)} ((may|can) (not|never) be {passed} [{also} [{also}]] [to "
        "(another player|other players)|between players] | (is|are) (not transferable|non "
        "transferable|untransferable) | (may|can) (not|never) change hands)",
        ban if is_allowed else s.Part(None, s.Nothing()),
    )


def _add_buying(grammar: Grammar, add: Add, form: str, lot: tuple[int, Declaration]) -> None:
    count, coin = lot
    buying, wares = s.Does(form, s.HOLE), f"lot of {form}".replace(" ", "_")
    grammar.add(wares, "{so many held}", lambda given: True if given == lot else None)
    if count == 1:
        grammar.say(wares, f"[any number of] {forms.many(coin)} | each {coin.name}", True)
    add(f"{{{wares}}} [from the (club|referee|bank|shop)]", lambda _: buying)
    each = "[each|apiece]" if count == 1 else ""
    if count == 1:
        grammar.add(
            "said",
            f"{_MAY} (buy|purchase) {{how many}} ({coin.name}|{forms.many(coin)}) {{period}} "
            "[{terms of use}] [each|apiece]",
            lambda most, period, terms: (
                on_terms(s.May(buying, limit=s.Limit(most.value, period)), terms or ())
                if most.op in ("<=", "==") or most.value != number(1)
                else None
            ),
        )
    grammar.add(
        "said",
        f"{_MAY} (buy|purchase) {{{wares}}} (for|at [a (cost|price) of]) {{amount}} (each|apiece) "
        "[{terms of use}]",
        lambda _, price, terms: (
            on_terms(s.May(buying, price=price), terms or ()) if count == 1 else None
        ),
    )
    grammar.add(
        "part",
        f"({{{wares}}} (cost~|{_MAY} be (bought|purchased) (for|at)) | the (price|cost) "
        f"of {{{wares}}} "
        f"is) {{amount}} {each} [to (buy|purchase)] [{{qualifiers}}]",
        lambda _, __, price, late: None if _has_terms(late) else _allowed(buying, price, late),
    )
    grammar.add(
        "part",
        f"{{{wares}}} (may|can) (not|never) be (bought|purchased) [by {{single}}] [{{qualifiers}}]",
        lambda _, who, late: s.Part(who or ANYONE, s.MayNot(buying), late or ()),
    )
    grammar.add(
        "said",
        f"{_MAY} (pay|spend) {{outlay}} (for|on) {{{wares}}} [{{terms of use}}]",
        lambda price, _, terms: on_terms(s.May(buying, price=price), terms or ()),
    )


def _has_terms(late: Sequence[s.Qualifier] | None) -> bool:
    """`Hats cost 2 Coins if ...` sets a price, and does not say who may buy one."""
    return any(each.sort != "aside" for each in late or ())
