"""What a number starts at, and how far it may go."""

from referee.english.holdings.declarations.names import FUNDS, Facts, says
from referee.english.parsing.patterns import Grammar
from referee.english.tree import GAME, PLAYER


def add_numbers(grammar: Grammar) -> None:
    add, say = grammar.add, grammar.say
    many = "(number|amount|quantity|balance|purse|stock|supply|count|tally|hoard|stash|total)"
    add(
        "facts",
        f"({many} of|some|zero or more|how (many|much)|keep~ (count|track) of [how many]) {{name}}",
        lambda name: (("sort", "units"), ("name", name)),
    )
    says(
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
    says(
        grammar,
        "integer | number | rating | count | counter | quantity | statistic | stat | level | "
        "meter | track | total | tally | gauge",
        sort="number",
    )
    says(grammar, "[running] (score|scores)", sort="number", is_score=True)
    says(
        grammar,
        "(not|non) (transferable|tradeable|tradable) | untransferable | (can|may) not be "
        "(transferred|traded|given away)",
        is_described=True,
    )
    says(
        grammar,
        "attribute | switch | property | trait | (tracked|recorded|kept|counted) $ | tracked",
        is_had=True,
    )
    says(grammar, "(funds|money|savings) (is|are) (kept|held) in", sort="fund")
    says(grammar, "no (account|balance|purse) (may|can) (go|be) (overdrawn|negative)", least=0)
    says(grammar, "(start~|begin~) not $", on=False)
    says(grammar, "piggy bank | in (it|them|eir (purse|wallet|account|pocket))", is_described=True)
    add("facts", "(has|have) {count} $", lambda n: (("is_had", True), ("start", n.value)))
    add("facts", ", from {count} $", lambda n: (("start", n.value),))
    add("facts", "a {capitals} of {count} $", lambda it, n: (("name", it), ("start", n.value)))
    add(
        "facts",
        "(player|everybody) (at|with) {stock}",
        lambda it: (("holder", PLAYER), *_stock(*it)),
    )
    add(
        "facts",
        "(wages|fees|prices|debts) are paid in {capitals}",
        lambda it: (("sort", "units"), ("name", it)),
    )
    says(grammar, "(measured|counted) in whole numbers | (a|are) numbers", sort="number")
    says(grammar, "contents | we track", is_described=True)
    says(grammar, "on (each|every) player", holder=PLAYER, is_had=True)
    says(grammar, "singleton", holder=GAME)
    says(grammar, "players , who", holder=PLAYER)
    add("facts", "{label} {sort}", lambda _, facts: facts)
    add("sort", "{=currency|resource|asset|commodity|item}", lambda _: (("sort", "units"),))
    says(grammar, "|".join(sorted(FUNDS - {"purse", "hoard"})), sort="fund")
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
        "[at|with|as|on|in|from] | default~ [value] [to|of|is] | (initial|starting|opening) (value"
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
    add(
        "facts",
        "(get~|has|have) a (purse|wallet|piggy bank|account) (with|of|containing) {stock}",
        lambda it: _stock(*it),
    )
    add("facts", "{stock}", lambda it: _stock(*it)[1:])
    add(
        "facts",
        "((is|are) (given|issued|granted)|receive~|get~) {stock} (to (begin|start) [with]|"
        "initially|at the (start|beginning|outset) [of the game])",
        lambda it: _stock(*it),
    )
    says(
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
    says(grammar, "{begins} without [any|it|them]", start=0)
    add(
        "facts",
        "{count} (per player|each) [{at first}]",
        lambda n, _: (("start", n.value), ("holder", PLAYER)),
    )
    says(grammar, "{begins} (full|[the|its] maximum)", start="most")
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
    says(
        grammar,
        f"{never} negative | non negative | natural number | {nobody} (go into debt|be overdrawn"
        f"|{holds} a negative (number|amount|balance) [of them]) | no (overdrafts|debt|debts) | "
        "(overdrafts|debts|debt|negative balances) (is|are) (not (allowed|permitted)|forbidden)",
        least=0,
    )
    says(
        grammar,
        "(any|the) (excess|surplus|extra|more) [(is|are|being)] (lost|discarded|destroyed|forfeit|"
        "forfeited|ignored) | anything (over|above|beyond) (that|this) is lost",
        is_described=True,
    )
    says(
        grammar,
        "(may|can) ((go|fall|drop|be) below (0|zero)|(be|go|become) (negative|positive or negative|"
        "negative or positive)) | no (minimum|floor|lower (limit|bound)) | positive or negative",
        least=None,
    )
    says(grammar, "no (maximum|upper (limit|bound))", is_described=True)


def _stock(count: int, name: str) -> Facts:
    return ("is_had", True), ("start", count), ("name", name), ("units", name)
