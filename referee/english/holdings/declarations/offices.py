"""How an office is filled, and who holds it first."""

from referee.english.holdings.declarations.names import Facts, says
from referee.english.parsing.patterns import Grammar


def add_offices(grammar: Grammar) -> None:
    add = grammar.add
    says(grammar, "office | offices | officer | officers | post | position | role", sort="office")
    add(
        "facts",
        "{count} [more|new|further] (offices|officers)",
        lambda n: (("sort", "office"), ("options", n.value)),
    )
    says(
        grammar,
        "created | established | of (the|this|our) (realm|land|nation|kingdom|nomic)",
        is_described=True,
    )
    one = "(one|a single|at most one|no more than one) player [at a time]"
    says(grammar, f"held by {one} | {one} (may be|is) the", sort="office")
    says(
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
    says(
        grammar,
        f"(elected|(chosen|filled) by [a] election) {by} | [a] (election|elections) for | "
        "after which (the players elect|there is a election for) a (new one|successor) | "
        "after which a [new] election is held",
        sort="office",
        elected=True,
    )
    says(
        grammar,
        "(the (candidate|player) (with|who (has|gets|receives))|anybody who (has|gets|receives)) "
        "[the] most votes (wins [the (election|office)|it]|takes [the] office|is elected|becomes "
        "[the] {capitals}) | by plurality",
        elected=True,
    )
    says(
        grammar,
        "appointed [by (the speaker|proposal)] | (filled|chosen) [only] by (the speaker|proposal|"
        "appointment [(of|by) the speaker]) | the speaker (appoints|chooses) (its|the) holder",
        elected=False,
    )
    says(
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
    says(grammar, "[held] every (fortnight|other week)", term=2)
    says(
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
