"""How a cost, a duration or the like is set or changed."""

from dataclasses import replace
from typing import Any

from referee.english.grammar.effects import IS
from referee.english.parsing.patterns import Grammar
from referee.english.syntax import (
    HOLE,
    About,
    Figuring,
    Group,
    Noun,
    Pronoun,
    Qualifier,
    Thing,
    fits,
)
from referee.english.tree import MINUTES, PLAYER, Name
from referee.mechanics.declarations import Declaration


def add_to(grammar: Grammar) -> None:
    add, say = grammar.add, grammar.say
    say("more or less", "more | extra | longer | dearer", "add")
    say("more or less", "less | shorter | cheaper", "subtract")
    listed = "(the|its|their) (usual|normal|listed|ordinary) (cost|price|time|duration|amount)"
    usual = f"[than (usual|normal|(it|they) (otherwise|normally) would|{listed})]"
    add("sum", "{amount}")
    add("sum", "{number}", lambda it: it if it.kind == MINUTES else None)
    add(
        "change",
        f"[{{=only|just}}|a {{=mere}}] {{sum}} [{{more or less}}] {usual} [{{not as usual}}]",
        lambda only, mere, amount, more, other: _by_flag(amount, more, only or mere or other),
    )
    say(
        "not as usual",
        "(rather than|instead of|in place of|not) ([the usual|the normal|its usual] "
        "({sum}|{count})|(the|its) (usual|normal) [{figure noun}|amount])",
        True,
    )
    add(
        "change",
        "(a (extra|additional|further)|another) {value}",
        lambda it: ("add", it) if it.kind == MINUTES else None,
    )
    add(
        "change",
        "{count} {=extra|additional|more|further|less} (minute|minutes) [of {clock}]",
        lambda n, how, _: ("subtract" if how == "less" else "add", Name(MINUTES, n.value)),
    )
    add(
        "change",
        "(nothing | no (time|{clock}|{noun})) [at all]",
        lambda _, noun: None if noun and (noun.name or noun.mods) else ("nothing", None),
    )
    normal = (
        "[as (much|long|many [tokens])] [as (usual|normal|(it|they) [normally|otherwise] would)] "
        "[(the|its) (usual|normal) (cost|price|time|amount)]"
    )
    add(
        "change",
        f"({{multiple}}|{{figure}} times) {normal} [{{noun}}]",
        lambda n, m, noun: None if noun and (noun.name or noun.mods) else ("multiply", n or m),
    )
    add(
        "change",
        f"half {normal} [price] {{rounded}}",
        lambda op: ("halve" if op == "over" else "halve up", None),
    )
    add("altered", "(is|be|becomes) {change}")
    add(
        "altered",
        "{how changed}",
        lambda how: {
            "to": ("set", how[1]),
            "plus": ("add", how[1]),
            "minus": ("subtract", how[1]),
            "times": ("multiply", how[1]),
            "over": ("halve", None),
            "over up": ("halve up", None),
        }[how[0]],
    )
    for op, words in {
        "add": f"{IS} (increased|raised)|rise~|go~ up|increase~",
        "subtract": f"{IS} (reduced|decreased|lowered)|fall~|drop~|go~ down",
    }.items():
        add("altered", f"({words}) by {{amount}}", lambda amount, op=op: (op, amount))
    add(
        "altered",
        f"({IS} (reduced|raised|increased|lowered|changed|set|cut)|rise~|fall~|drop~|go~ "
        f"(up|down)) [from {{sum}}] to {{amount}}",
        lambda _, amount: ("set", amount),
    )
    say("altered", "(is|be) waived", ("nothing", None))

    add(
        "figuring",
        "{figure verb} {change} [each|apiece] [to (perform|make|play|buy|purchase|complete|use)]",
        lambda figure, change: figuring(figure, HOLE, change),
    )
    add(
        "said",
        "{figuring} (for|to) {holder}",
        lambda it, who: (replace(it, payer=who), ()) if it.payer is None else None,
    )
    add(
        "figuring",
        "{figure verb} {holder} {change}",
        lambda figure, who, change: figuring(figure, HOLE, change, who),
    )
    add(
        "figuring",
        "(has|have) a {figure noun} of {change}",
        lambda figure, change: figuring(figure, HOLE, change),
    )
    add(
        "figuring",
        "{pay verb} {change} ((for|over) {single}|(to|when e) {infinitive}|(when|for) {gerund}) "
        "[{not as usual}]",
        lambda figure, change, a, b, c, other: (
            None if other and figure.adds else figuring(figure, a or b or c, change, HOLE)
        ),
    )
    add("figure of", "the {figure noun} (of|for) {np}", lambda figure, it: (figure, it))
    add(
        "figure of",
        "the {figure noun}",
        lambda it: (it, Thing(PLAYER, "a")) if it.of == PLAYER else None,
    )
    add("figure of", "{owner} {figure noun}", lambda it, figure: (figure, it))
    add(
        "impersonal",
        "{figure of} [shall|will] {altered}",
        lambda of, change: figuring(of[0], of[1], change),
    )
    add(
        "impersonal",
        "{figure of} [shall|will] (is|be) {count} [{more or less}] [{not as usual}]",
        lambda of, n, more, _: figuring(of[0], of[1], (more or "set", n)),
    )
    add(
        "impersonal",
        "it {figure verb} [{holder}] {change} to {infinitive}",
        lambda figure, who, change, what: figuring(figure, what, change, who),
    )
    add(
        "said",
        "{figuring} ! {located}",
        lambda it, where: (it, (Qualifier("while", About(Pronoun("doing"), where)),)),
    )


def figuring(
    figure: Declaration, subject: Noun, change: tuple[Any, Noun | None], payer: Noun | None = None
) -> Figuring | None:
    op, amount = change
    if op == "nothing":
        return Figuring(figure, subject, "set", None, payer) if fits(subject, figure.of) else None
    if op == "replace":
        if figure.adds:
            return None  # it is not known which part of the sum is replaced
        op = "set"
    if op in ("set", "add", "subtract") and not fits(amount, figure.gives):
        return None
    if op == "set" and figure.adds:
        op = "add"
    return Figuring(figure, subject, op, amount, payer) if fits(subject, figure.of) else None


def _by_flag(amount: Noun, more: str | None, replaces: object) -> tuple[str, Noun] | None:
    members = amount.members if isinstance(amount, Group) else (amount,)
    flags = {flag for each in members if isinstance(each, Thing) for flag in each.flags}
    if more:
        return (more, amount)
    if flags & {"extra", "less"}:
        return ("add" if "extra" in flags else "subtract", amount)
    return ("replace" if replaces or _says_only(amount) else "set", amount)


def _says_only(amount: Noun) -> bool:
    return isinstance(amount, Thing) and amount.bound is not None and amount.bound.op == "=="
