"""The things that a sentence can say of a holding or an office, each in its own few words.

A declaration is any run of these, in any order, joined by words that say nothing more. So it needs
no frame, and one word that is neither keeps the sentence from being taken for a declaration.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from referee.english.grammar.numbers import add_to as add_numbers
from referee.english.new_words.words import names_at
from referee.english.parsing.inflection import with_s
from referee.english.parsing.patterns import Grammar, Scanner
from referee.english.parsing.tokens import Token
from referee.english.tree import GAME, PLAYER

Facts = tuple[tuple[str, Any], ...]
NONE = "none"
"""The option of having chosen nothing, which every choice has."""


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


JOINING = _set(
    """a the and but which that whose with of is are be being shall will there exists exist it its
    they their eir e this these them ; : ( ) 's called named known as in for by new own value
    values possible amount size balance balances holdings whole signed numerical numeric to each
    both let our personal individual all apiece respectively simply integral"""
)
_NO_NAMES = JOINING | _set(
    """player players member members club game office offices officer officers speaker referee
    currency week weeks every all no nobody everybody one only at by on if not may can must we
    introduce create establish add define initially"""
)
FUNDS = _set(
    """fund pool pot pile account store reserve treasury kitty stockpile bank jackpot chest purse
    coffers vault exchequer hoard"""
)
_NAMES_TOO = _set("On In At New Balance Value Size")
_BEARS = _NO_NAMES | _set(
    """or unless when whenever while until after before who than more less per gain gains get gets
    lose loses pay pays give gives become becomes cost costs buy buys has have transferable secret
    hidden private negative"""
)
"""Words that cannot be mere description."""


def _capitals(tokens: Sequence[Token], at: int) -> Iterator[tuple[int, str]]:
    """The whole of a name that has capitals, or is quoted, and so is no mere description."""
    if at and tokens[at].text == "On":
        yield at + 1, "On"
    if (
        at
        and tokens[at].text in ("Member", "Members")
        and tokens[at - 1].word in ("a", "or", "is", "initially")
    ):
        yield at + 1, tokens[at].text
    elif tokens[at].is_capital or tokens[at].quotation:
        runs = [
            (end, name)
            for end, name in names_at(tokens, at)
            if tokens[end - 1].word not in _NO_NAMES or name == "New"
        ]
        is_a_name = tokens[at].word not in _NO_NAMES or (at and tokens[at].text in _NAMES_TOO)
        yield from runs[-1:] if is_a_name else ()


def _person(tokens: Sequence[Token], at: int) -> Iterator[tuple[int, str]]:
    if tokens[at - 1].word not in ("the", "a"):
        yield from _capitals(tokens, at)


def _plain_word(tokens: Sequence[Token], at: int) -> Iterator[tuple[int, str]]:
    word = tokens[at].text
    if word.isalpha() and word.isascii() and word.islower() and tokens[at].word not in _BEARS:
        yield at + 1, word


def _label(tokens: Sequence[Token], at: int) -> Iterator[tuple[int, bool]]:
    """An adjective that says nothing of how a thing works, as in `a shiny currency`."""
    word = tokens[at].word
    is_idle = not re.search(r"(?:ble|ing|ed|ary|ly|less)$|^(?:non|un|in)", word)
    if at and is_idle and any(_plain_word(tokens, at)):
        yield at + 1, True


def _description(tokens: Sequence[Token], at: int) -> Iterator[tuple[int, bool]]:
    """What something stands for, to the end of its clause."""
    idle = _set("a the of eir their in how e is 's player club to and for")
    end = at
    while tokens[end].word and not (end > at and tokens[end].after_comma):
        if tokens[end].word not in idle and not any(_plain_word(tokens, end)):
            return
        end += 1
    yield end, True


@cache
def declaring_grammar() -> Grammar:
    """Its category `facts` gives all that some words say."""
    scanners: dict[str, Scanner] = {
        "capitals": _capitals,
        "person": _person,
        "plain word": _plain_word,
        "label": _label,
        "description": _description,
    }
    grammar = Grammar(scanners=scanners)
    add_numbers(grammar)
    for part in (_add_holders, _add_numbers, _add_choices, _add_offices, _add_secrecy):
        part(grammar)
    return grammar


def _says(grammar: Grammar, pattern: str, **facts: Any) -> None:
    grammar.say("facts", pattern, tuple(facts.items()))


def _add_holders(grammar: Grammar) -> None:
    add = grammar.add
    players = "(player|players|member|members|person)"
    _says(
        grammar, f"[each and every|each of the|every|all|per] {players} | everybody", holder=PLAYER
    )
    _says(grammar, "the (club|game) | club | communal | common | shared | global", holder=GAME)
    _says(
        grammar,
        "have~ | has | keep~ | hold~ | own~ | possess~ | carry~ | contain~ | store~ | maintain~ | "
        "(held|owned|ownable|possessed) by | belong~ to | [is|are] a member of | accumulate~ | "
        "(is|are) (assigned|in)",
        is_had=True,
    )
    _says(
        grammar,
        "(may|can) (own|have|hold|possess|accumulate|accrue|earn|collect|be (held|owned))",
        may=True,
    )
    add("facts", "(earn~|collect~|use~) {capitals}", lambda it: (("may", True), ("name", it)))
    add("plain names", "[a] {name} [(and|,) {plain names}]", lambda one, more: (one, *(more or ())))
    add(
        "facts",
        "(has|have|hold~|own~|keep~) {plain names}",
        lambda names: (("is_had", True), ("loose", names)),
    )
    # A club may call itself a ship, a village or anything else.
    _says(grammar, "the {plain word} (has|keeps|holds|owns|'s)", holder=GAME, is_had=True)
    _says(
        grammar, "everybody (aboard|on board|here|in the (club|game|{plain word}))", holder=PLAYER
    )
    _says(grammar, "(each|every) (purse|wallet|account|stash|balance)", holder=PLAYER)
    _says(grammar, "(purse|purses|wallet|wallets|[bank] (account|accounts))", is_described=True)
    _says(grammar, "as do [the] (current|existing) (ones|players)", is_described=True)
    add("name", "{capitals}")
    add("name", "{plain word}", str.title)
    add("facts", "{capitals}", lambda name: (("name", name),))
    add("facts", "(called|named|known as) [the|eir|a] {name}", lambda name: (("name", name),))
    _says(
        grammar,
        "[we] (introduce|create|establish|add|define) | (is|are) (introduced|created|established) "
        "| official | main | sole | indestructible | destructible | going to be | (let|lets) [us] "
        "[have|add|make] | we [shall|will] (have|use|need) | for (now|the moment)",
        is_described=True,
    )
    add(
        "facts",
        "(represent~|measure~|reflect~|denote~|indicate~|a measure of) {description}",
        lambda _: (("is_described", True),),
    )
    _says(
        grammar,
        "(tracked|recorded|kept|maintained) [by the (referee|club|speaker|{capitals})] | track~ | "
        "whose recordkeepor is the {capitals} | "
        "(shown|listed|tracked|recorded) (in|on) the (digest|ledger) | [exactly] one [of them]",
        is_described=True,
    )


def _add_numbers(grammar: Grammar) -> None:
    add, say = grammar.add, grammar.say
    many = "(number|amount|quantity|balance|purse|stock|supply|count|tally|hoard|stash|total)"
    add(
        "facts",
        f"({many} of|some|zero or more|how (many|much)|keep~ (count|track) of [how many]) {{name}}",
        lambda name: (("sort", "units"), ("name", name)),
    )
    _says(
        grammar,
        "[fixed|liquid|fungible] (currency|resource|resources|asset|assets|commodity|holding|good|"
        "goods|item|items|possession|possessions|money|award|awards|token|tokens|unit of currency) "
        "| "
        "(kind|type|class|sort|form) of (asset|item|good|goods|possession|resource|currency|award)",
        sort="units",
    )
    add(
        "facts",
        "[{count}] currencies",
        lambda n: (("sort", "currencies"), *((("several", n.value),) if n else ())),
    )
    add("facts", "(measured|counted|reckoned) in {capitals}", lambda it: (("measure", it),))
    _says(
        grammar,
        "integer | number | rating | count | counter | quantity | statistic | stat | level | "
        "meter | track | total | tally | gauge",
        sort="number",
    )
    _says(grammar, "[running] (score|scores)", sort="number", is_score=True)
    _says(
        grammar,
        "(not|non) (transferable|tradeable|tradable) | untransferable | (can|may) not be "
        "(transferred|traded|given away)",
        is_described=True,
    )
    _says(
        grammar,
        "attribute | switch | property | trait | (tracked|recorded|kept|counted) $ | tracked",
        is_had=True,
    )
    _says(grammar, "(funds|money|savings) (is|are) (kept|held) in", sort="fund")
    _says(grammar, "singleton", holder=GAME)
    _says(grammar, "players , who", holder=PLAYER)
    add("facts", "{label} {sort}", lambda _, facts: facts)
    add("sort", "{=currency|resource|asset|commodity|item}", lambda _: (("sort", "units"),))
    _says(grammar, "|".join(sorted(FUNDS - {"purse", "hoard"})), sort="fund")
    add("facts", "fund of {name}", lambda it: (("sort", "fund"), ("name", it), ("units", it)))
    say(
        "at first",
        "at [the] (start|beginning|outset) [of (the|a|each) game] | to (begin|start) [with] | "
        "when (e joins|they join|a player join~|you join) [the game|the club] | on joining | at "
        "first | initially | "
        "originally | to start (off|out) | when this rule (is enacted|takes effect) | "
        "by default | at present | for (a new player|new players)",
        True,
    )
    say(
        "begins",
        "{at first} [is|are|be] [set (to|at)|equal to] | starting | (start~|begin~|join~|open~) "
        "[out|off|the game|the club] "
        "[at|with|as|on|in|from] | default~ [value] [to|of|is] | (initial|starting) (value"
        "|balance) "
        "[of|is] | initial | initially (hold~|contain~|has|have) | (is|are) (seeded|stocked|"
        "founded) with",
        True,
    )
    add("start", "{count}", lambda n: n.value)
    say("start", "none | no | nothing | empty", 0)
    add("facts", "{begins} {start} [{at first}]", lambda _, n, __: (("start", n),))
    add(
        "stock",
        "({start}|a single) {capitals} [each]",
        lambda n, name: (1 if n is None else n, name),
    )
    add("facts", "{start} [each] {at first}", lambda n, _: (("start", n),))
    add("facts", "{begins} {start} of each", lambda _, n: (("start", n),))
    add("facts", "{begins} [a (balance|score|total) of] {stock}", lambda _, it: _stock(*it))
    add("facts", "{begins} a (balance|total) of {start}", lambda _, n: (("start", n),))
    add(
        "facts",
        "({begins} a {name} of {start}|a {name} of {start} {at first})",
        lambda _, a, n, b, m, __: (("name", a or b), ("is_had", True), ("start", n or m or 0)),
    )
    add("facts", "[has|have|hold~|contain~|own~] {stock} {at first}", lambda it, _: _stock(*it))
    add("facts", "(has|have|hold~|contain~|own~) {stock}", lambda it: _stock(*it))
    add(
        "facts",
        "((is|are) (given|issued|granted)|receive~|get~) {stock}",
        lambda it: (*_stock(*it), ("is_granted", True)),
    )
    add("facts", "(has|have) got {stock} [{at first}]", lambda it, _: _stock(*it))
    add("facts", "{stock}", lambda it: _stock(*it)[1:])
    add(
        "facts",
        "((is|are) (given|issued|granted)|receive~|get~) {stock} (to (begin|start) [with]|"
        "initially|at the (start|beginning|outset) [of the game])",
        lambda it: _stock(*it),
    )
    _says(
        grammar,
        "(nobody|no one|no player) (has|owns|holds|starts with) (any|it|one) [{at first}]",
        start=0,
    )
    add(
        "facts",
        "(nobody|no one|no player) ((starts|begins) with (a|any) {capitals}|has any {capitals} "
        "{at first})",
        lambda a, b, _: (("sort", "units"), ("name", a or b), ("start", 0)),
    )
    _says(grammar, "{begins} without [any|it|them]", start=0)
    add(
        "facts",
        "{count} (per player|each) [{at first}]",
        lambda n, _: (("start", n.value), ("holder", PLAYER)),
    )
    _says(grammar, "{begins} (full|[the|its] maximum)", start="most")
    never = "[can|may|must|shall] (never|not) [go~|fall~|drop~|rise~|be|is|become]"
    nobody = "((no player|nobody|no one) (may|can|shall) | (may|can|must|shall) (not|never))"
    holds, at_once = "(have|hold|own|possess)", "[at (a|any|any one|one) time]"
    beyond = {
        "least": "[go~|fall~|drop~|be] (below|under|(less|lower) than)",
        "most": "[go~|rise~|be] (above|over|(more|higher|greater) than|exceed~)",
    }
    for one, other in (beyond, reversed(beyond)):
        add(
            "facts",
            f"({never}|{nobody} {holds}) {beyond[one]} {{count}} [{{name}}] (or|nor) "
            f"{beyond[other]} {{count}} [{{name}}]",
            lambda a, x, b, y, sides=(one, other): (
                *zip(sides, (a.value, b.value), strict=True),
                *(("name", it) for it in (x, y) if it),
            ),
        )
    for side, words in {
        "least": f"{never} (below|(less|lower) than) | (minimum|floor) [value] [of|is] | at least",
        "most": f"{never} (above|(more|higher|greater) than|exceed~) | [up to a] maximum [value] "
        "[of|is] | at most | no more than | capped at | limited to | up to | (cap|ceiling|limit) "
        "[of|is]",
    }.items():
        add("facts", f"({words}) {{count}} {at_once}", lambda n, side=side: ((side, n.value),))
    add(
        "facts",
        f"({nobody} {holds} (more than|over|in excess of) | (may|can) {holds} (at most|no more "
        "than|up to"
        "|a maximum of)) "
        f"{{count}} [{{name}}] {at_once}",
        lambda n, name: (("most", n.value), *((("name", name),) if name else ())),
    )
    add(
        "facts",
        "[range~|run~|on a scale] [between|from|of] {count} (and|to) {count} [inclusive]",
        lambda low, high: (("least", low.value), ("most", high.value)),
    )
    add(
        "facts",
        "if (it|they) would (go|rise|be) (above|over|more than) {count} (it is|they are) set to "
        "{count} [instead]",
        lambda a, b: (("most", a.value),) if a == b else None,
    )
    add(
        "facts",
        f"{nobody} {holds} less than {{count}} [{{name}}]",
        lambda n, name: (("least", n.value), *((("name", name),) if name else ())),
    )
    _says(
        grammar,
        f"{never} negative | non negative | natural number | {nobody} (go into debt|be overdrawn"
        f"|{holds} a negative (number|amount|balance) [of them]) | no (overdrafts|debt|debts) | "
        "(overdrafts|debts|debt|negative balances) (is|are) (not (allowed|permitted)|forbidden)",
        least=0,
    )
    _says(
        grammar,
        "(any|the) (excess|surplus|extra|more) [(is|are|being)] (lost|discarded|destroyed|forfeit|"
        "forfeited|ignored) | anything (over|above|beyond) (that|this) is lost",
        is_described=True,
    )
    _says(
        grammar,
        "(may|can) ((go|fall|drop|be) below (0|zero)|(be|go|become) (negative|positive or negative|"
        "negative or positive)) | no (minimum|floor|lower (limit|bound)) | positive or negative",
        least=None,
    )
    _says(grammar, "no (maximum|upper (limit|bound))", is_described=True)


def _stock(count: int, name: str) -> Facts:
    return ("is_had", True), ("start", count), ("name", name), ("units", name)


def _add_choices(grammar: Grammar) -> None:
    add = grammar.add
    add(
        "option",
        "([a|the|at|in] {capitals}|none|neither|nothing|unset) [OPEN [the|by] {=default} CLOSE]",
        lambda it, default: (it or NONE) + "*" * bool(default),
    )
    add("more options", "(or|and|/) {option}", lambda last: (last,))
    add("more options", ", {option} [{more options}]", lambda one, more: (one, *(more or ())))
    add(
        "facts",
        "[(may|can|must) (be|take)|[chosen] from [among]|namely] [either|[exactly] one of [the "
        "following]] [:] "
        "{option} {more options}",
        lambda one, more: (("values", (one, *more)),),
    )
    add(
        "facts",
        "[[exactly] one of [the]] {count} {name} (:|,|namely|called|OPEN)",
        lambda n, name: (("name", name), ("options", n.value)) if n.value > 1 else None,
    )
    add(
        "facts",
        "(player|players|member) {plain word} [to|in|for|at] (a|one|exactly one) {capitals}",
        lambda verb, name: (("holder", PLAYER), ("verb", _as_said_of_one(verb)), ("name", name)),
    )
    add("chosen", "[in|on|at|to|of] [a|the] {capitals}")
    add("chosen", "(in|on) the {capitals} {name}", lambda it, _: it)
    _says(
        grammar,
        "[must] (choose~|pick~|select~) [exactly] [a|one] | (chosen|made) by",
        is_had=True,
        is_chosen=True,
    )
    _says(grammar, "choice", sort="choice")
    grammar.say("chosen", "no {name} | none | neither | unset | without (one|a {name})", NONE)
    add(
        "facts",
        "({begins} {chosen} | {chosen} {at first} | new (player|players) "
        "(is|are|{plain word}) {chosen} | default {name} is {chosen} "
        "| {chosen} is the default | and (is|are) {chosen} [{at first}] | (is|are) {chosen} until "
        "(changed|(e|they) (change~|say~) [it|otherwise]))",
        lambda *given: (("initial", [it for it in given if it is not True and it][-1]),),
    )
    add(
        "facts",
        "until (e chooses|they choose) [one] (e is|they are) [in|a] {capitals}",
        lambda it: (("initial", it),),
    )
    _says(
        grammar,
        "flag | status | boolean | toggle | [(may|can) be] [either] (true or false|on or off|yes "
        "or no|set or (unset|clear)|raised or lowered|on / off|yes / no)",
        sort="flag",
    )
    add(
        "facts",
        "([either] {capitals} or [is|are] not [{capitals}] | may or may not be {capitals} | "
        "(may|can) be [marked [as]|flagged as] {capitals} [or not] | some players (are|may be) "
        "{capitals})",
        lambda a, again, b, c, d: (
            (("sort", "flag"), ("name", a or b or c or d)) if again in (None, a) else None
        ),
    )
    _says(grammar, "(e|they) either (has|have) or (does|do) not", sort="units", most=1)
    add(
        "facts",
        "(either (has|owns) a {capitals} or does not | may or may not (have|own) a {capitals})",
        lambda a, b: (("sort", "units"), ("name", with_s(a or b)), ("most", 1)),
    )
    _says(
        grammar,
        "{begins} [e is|they are] (not [{capitals}]|off|false|unset|no|clear|lowered|down) | "
        "(not|off|false|unset) {at first} | "
        "[{at first}] ((nobody|no one|no player) (is|starts [out|off] [as]) | new players are not) "
        "[{capitals}|one|so] [{at first}]",
        on=False,
    )
    _says(grammar, "{begins} (on|true|yes|raised) $ | (on|true) {at first}", on=True)


def _as_said_of_one(verb: str) -> str:
    return verb if verb.endswith("s") else with_s(verb)


def _add_offices(grammar: Grammar) -> None:
    add = grammar.add
    _says(grammar, "office | offices | officer | officers | post | position | role", sort="office")
    add(
        "facts",
        "{count} [more|new|further] (offices|officers)",
        lambda n: (("sort", "office"), ("options", n.value)),
    )
    _says(
        grammar,
        "created | established | of (the|this|our) (realm|land|nation|kingdom|nomic)",
        is_described=True,
    )
    one = "(one|a single|at most one|no more than one) player [at a time]"
    _says(grammar, f"held by {one} | {one} (may be|is) the", sort="office")
    _says(
        grammar,
        "[exactly|only|just] one player (has|holds) the | (is|are) held by [exactly|only] one "
        "player",
        sort="office",
        elected=False,
    )
    add(
        "facts",
        "{person} (has|holds|starts with) it [first|{at first}]",
        lambda it, _: (("first", it),),
    )
    by = "[by (the players|all players|plurality [vote]|vote|a vote of the players)]"
    _says(
        grammar,
        f"(elected|(chosen|filled) by [a] election) {by} | [a] (election|elections) for | "
        "after which (the players elect|there is a election for) a (new one|successor) | "
        "after which a [new] election is held",
        sort="office",
        elected=True,
    )
    _says(
        grammar,
        "(the (candidate|player) (with|who (has|gets|receives))|anybody who (has|gets|receives)) "
        "[the] most votes (wins [the (election|office)|it]|takes [the] office|is elected|becomes "
        "[the] {capitals}) | by plurality",
        elected=True,
    )
    _says(
        grammar,
        "appointed [by (the speaker|proposal)] | (filled|chosen) [only] by (the speaker|proposal|"
        "appointment [(of|by) the speaker]) | the speaker (appoints|chooses) (its|the) holder",
        elected=False,
    )
    _says(
        grammar,
        "the speaker (break~|decide~|settle~|resolve~) (ties|a tie|any tie|any ties) | "
        "(ties|a tie|any tie|any ties) [is|are|being] (broken|decided|settled|resolved) by the "
        "speaker | in (the event|case) of a tie the speaker (decides|chooses)",
        speaker_breaks_ties=True,
    )
    add(
        "facts",
        "([held|called|take~ place] [once] every | serve~ [for] [a term of] | [for|to] (a term"
        "|terms) "
        f"of | term [of office] (is|lasts|of)) [{{count}}] (week|weeks) {by}",
        lambda n: (("term", n.value if n else 1),),
    )
    add("facts", "{count} week (term|terms)", lambda n: (("term", n.value),))
    _says(grammar, "[held] every (fortnight|other week)", term=2)
    _says(
        grammar,
        "[{begins}] (vacant|unfilled) [{at first}|until [it is] filled] | (nobody|no one) holds it "
        "[{at first}] | no holder [{at first}]",
        first="",
    )
    holder = "(first|initial) (holder|{capitals})"
    add(
        "facts",
        f"([initially|first] held [{{at first}}] by {{capitals}} | (its|the|whose) {holder} (is"
        "|shall "
        "be) {capitals} | at present (this|it) is {capitals}) [{at first}]",
        lambda _, a, office, b, c, __: _first(a or b or c, office),
    )
    add(
        "facts",
        f"[{{at first}}] {{person}} ((is|shall be) (its|the) ({holder}|{{capitals}}) "
        "| [initially] holds (it|the office) "
        "[first|{at first}] | as (its|the) (first|initial) holder)",
        lambda _, name, a, b, __: _first(name, a or b),
    )


def _first(name: str, office: str | None) -> Facts:
    return (("first", name), *((("name", office),) if office else ()))


def _add_secrecy(grammar: Grammar) -> None:
    owner = (
        "(em | them | (its|their|the) (owner|holder|owners|holders) | that player "
        "| the player [emself]) [and the referee]"
    )
    seen, see = "(known|visible|shown|revealed)", "(may|can) (see|know)"
    _says(
        grammar,
        "[kept] (secret|hidden|private|privately|secretly|confidential) [from [the|all] (others|"
        "other players)] | "
        f"({seen} only|only {seen}) to {owner} | {seen} to {owner} alone | only (e|they|a player"
        f"|{owner}) "
        f"{see} [it|them] | {see} [only] eir own | not {seen} to other players | ((nobody|no "
        f"one) else|no other player) ({see}|sees|knows) (it|them) $ | (others|other players) (may|"
        "can) not (see|know) (it|them)",
        seen_by="owner",
    )
    _says(
        grammar,
        f"{seen} to nobody | (secret|hidden) from everybody | nobody ! {see} [it|them] | {seen} "
        "only "
        "to the referee",
        seen_by="nobody",
    )
    _says(
        grammar,
        f"public [knowledge|information] | publicly [{seen}] | {seen} to (all [players]|everybody) "
        "| "
        f"(everybody|anybody|any player|all players) {see} [it|them|how many (a player|you|e|they) "
        "(has|have)]",
        seen_by="all",
    )
