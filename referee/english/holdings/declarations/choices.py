"""The values of a choice or a flag, and which it starts at."""

from referee.english.holdings.declarations.names import NONE, says
from referee.english.parsing.inflection import with_s
from referee.english.parsing.patterns import Grammar
from referee.english.tree import PLAYER


def add_choices(grammar: Grammar) -> None:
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
    add(
        "facts",
        "(has|have) a {capitals} , {capitals} {more options}",
        lambda name, one, more: (
            (("is_had", True), ("name", name), ("values", (one, *more)))
            if " of " not in name
            else None
        ),
    )
    add("listed", "[either] {option} {more options}", lambda one, more: (one, *more))
    add(
        "facts",
        "(player|players|everybody) {plain word} {listed}",
        lambda _, values: (("holder", PLAYER), ("values", values)),
    )
    add(
        "facts",
        "the {capitals} {plain word} {listed}",
        lambda name, verb, values: (
            (("name", name), ("values", values)) if verb.endswith("s") and values[2:] else None
        ),
    )
    add("facts", "initially {plain word} {chosen}", lambda _, it: (("initial", it),))
    add("chosen", "[in|on|at|to|of] [a|the] {capitals}")
    add("chosen", "(in|on) the {capitals} {name}", lambda it, _: it)
    says(
        grammar,
        "[must] (choose~|pick~|select~) [exactly] [a|one] | (chosen|made) by",
        is_had=True,
        is_chosen=True,
    )
    says(grammar, "choice", sort="choice")
    grammar.say("chosen", "no {name} | none | neither | unset | without (one|a {name})", NONE)
    add(
        "facts",
        "({begins} {chosen} | {chosen} ! {at first} $ | new (player|players) "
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
    says(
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
    says(grammar, "(e|they) either (has|have) or (does|do) not", sort="units", most=1)
    add(
        "facts",
        "(either (has|owns) a {capitals} or does not | may or may not (have|own) a {capitals})",
        lambda a, b: (("sort", "units"), ("name", with_s(a or b)), ("most", 1)),
    )
    says(
        grammar,
        "{begins} [e is|they are] (not [{capitals}]|off|false|unset|no|clear|lowered|down) | "
        "(not|off|false|unset) {at first} | "
        "[{at first}] ((nobody|no one|no player) (is|starts [out|off] [as]) | new players are not) "
        "[{capitals}|one|so] [{at first}]",
        on=False,
    )
    says(grammar, "{begins} (on|true|yes|raised) $ | (on|true) {at first}", on=True)


def _as_said_of_one(verb: str) -> str:
    return verb if verb.endswith("s") else with_s(verb)
