"""How a club speaks of its choices and flags: what they are, how they change, and who sets them."""

from collections.abc import Callable
from functools import partial

from referee.english import syntax as s
from referee.english.grammar.effects import IS
from referee.english.grammar.nouns import THE_GAME
from referee.english.grammar.orders import NOBODY
from referee.english.grammar.verbs import Verb, any_form, uses_of
from referee.english.holdings import forms
from referee.english.parsing.inflection import singular_of, with_s
from referee.english.parsing.patterns import Grammar
from referee.english.parsing.tokens import words_of
from referee.english.tree import GAME, PLAYER, Name
from referee.english.vocabulary import Vocabulary
from referee.mechanics.declarations import Declaration

_STATES = {
    True: "(on|set|true|raised|up|active|in (force|effect))",
    False: "(off|unset|clear|false|lowered|down|inactive)",
}
_MADE = {True: "(raised|set|declared|activated)", False: "(lowered|cleared|unset|lifted|ended)"}
_MAKE = {True: "(raise|set|declare|activate|call)", False: "(lower|clear|unset|lift|end|cancel)"}
_AT_RANDOM = "(at random|randomly)"
Words = dict[str, Declaration]
"""By the names of their functions."""


def add_switches(grammar: Grammar, vocabulary: Vocabulary) -> None:
    known = {it.function: it for it in vocabulary.declarations if it.function}
    for word in vocabulary.all("attribute"):
        if (shape := forms.setting_of(word)) is None:
            continue
        values = [name for name, _ in vocabulary.names.get(word.name, ())]
        if word.gives == "flag" and f"raise_{word.field}" in known:
            _add_flag(grammar, word, known)
        elif f"set_{word.field}" in known and word.of == PLAYER:
            _add_membership(grammar, word, known, values)
        elif f"set_{word.field}" in known:
            _add_season(grammar, word, known, len(values))
        if (form := shape.form.format(what=word.name)) in vocabulary.forms:
            _add_setting(grammar, word, form)
            if len(values) == 2:  # as in `may open or shut the Gate`
                either = "|".join(f"{a} (or|and) {b}" for a, b in (values, values[::-1]))
                done = Verb(frozenset({"plain", "finite"}), s.Does(form, s.HOLE, (None,)))
                grammar.say("verb", f"({either}) (the|eir) {word.name}", done)
        for shape in (forms.ASSIGN, forms.FLAG):
            if (form := shape.form.format(what=word.name)) in vocabulary.forms:
                _add_assigning(grammar, word, form)


def _add_assigning(grammar: Grammar, word: Declaration, form: str) -> None:
    """The announcement by which an officer sets another's."""

    def add(verbs: tuple[str, ...], rest: str) -> None:
        def build(said: str, *given: s.Noun | None) -> Verb | None:
            who = next(filter(None, given))
            is_another = isinstance(who, s.Thing) and who.kind == PLAYER
            return (
                Verb(uses_of(said, *verbs), s.Does(form, s.HOLE, (who, None)))
                if is_another
                else None
            )

        grammar.add("verb", f"{any_form(*verbs)} {rest}", build)

    name = word.name
    it = f"({{owner}} {name} [flag]|the {name} [flag] of {{single}})"
    if word.gives != "flag":
        add(forms.ASSIGN.verbs, f"({it}|{{single}} [to] (a|any|another) [different|new] {name})")
        return
    add(("turn", "switch", "toggle", "flip", "set"), f"{it} [on (or|and) off]")
    add(_SETS, f"(or|and) (clear|unset|lower) {it}")
    undone = (
        f"(or|and) ((not|no longer) [{name}]|(release|free|pardon) (em|them)|(undo|"
        "reverse) (it|this))"
    )
    add(("make", "declare", "mark"), f"{{single}} [as] {name} {undone}")
    for stem in forms.stems_of_a_flag(name):
        add((stem,), f"((or|and) un{stem} {{single}}|{{single}} {undone})")


def _add_setting(grammar: Grammar, word: Declaration, form: str) -> None:
    """The announcement, as a verb."""

    def add(rest: str, verbs: tuple[str, ...] = forms.CHOOSE.verbs) -> None:
        def build(said: str, *given: s.Noun | None) -> Verb | None:
            value = next((it for it in given if it), None)
            is_a_value = value is None or value.kind == word.gives
            return (
                Verb(uses_of(said, *verbs), s.Does(form, s.HOLE, (value,))) if is_a_value else None
            )

        grammar.add("verb", f"{any_form(*verbs)} {rest}", build)

    whose = "[the [club 's|current]]" if word.of == GAME else "eir [own]"
    it = f"{whose} {word.name} [flag|switch|status]"
    if word.gives == "flag":
        either = "(on (or|and) off|off (or|and) on|[to] true (or|and) false|either way)"
        add(f"({it} [{either}] | {either} {it})", ("turn", "switch", "toggle", "flip", "change"))
        add(f"{it} {either}", ("set",))
        add(f"(or|and) (clear|unset|lower|lift|end|cancel) ({it}|a {word.name})", _SETS)
        if word.of == PLAYER:
            add(
                f"[emself] [as] {word.name} (or|and) (not|no longer|cease to be|stop being) "
                f"[{word.name}|so]",
                ("declare", "mark", "become"),
            )
        return
    one = f"[a|the] {{name of {word.name}}}"
    any_other = f"((a|any) (different|other|new)|another|any|a) ({word.name}|value|one)"
    any_value = f"{any_other}|any [one] of (these|those|them|its values|the [{{count}}] others)|any"
    add(f"{it} [(to|into) {{np}}]")
    for rest in (
        f"{it} to ({any_value})",
        f"[to] ({any_other}|{with_s(word.name)}{f'|{word.name}' * (word.of == PLAYER)})",
        f"[{it}] between ({one} and {one}|[the] {with_s(word.name)}|the two)",
        f"[{it}] from {one} to {one} (or|and) (back [again]|vice versa)",
    ):
        verbs = forms.CHOOSE.verbs
        grammar.add("verb", f"{any_form(*verbs)} {rest}", partial(_any_value, form, verbs))


_SETS = ("set", "raise", "declare", "start", "call")


def _any_value(form: str, verbs: tuple[str, ...], said: str, *_: object) -> Verb:
    return Verb(uses_of(said, *verbs), s.Does(form, s.HOLE, (None,)))


def _add_flag(grammar: Grammar, word: Declaration, known: Words) -> None:
    add, flag = grammar.add, f"{word.name} [flag|switch|status]"
    it = f"[the [club 's]|a] {flag}" if word.of == GAME else f"{{owner}} {flag}"
    is_so = s.Say(known[f"is_{word.field}"], (s.HOLE,))
    for on, state in _STATES.items():
        said: s.Clause = is_so if on else s.Negated(is_so)
        verb = known[f"{'raise' if on else 'lower'}_{word.field}"]

        def made(who: s.Noun = THE_GAME, verb: Declaration = verb) -> s.Say | None:
            return s.Say(verb, (who,)) if s.fits(who, word.of) else None

        add(
            "simple clause",
            f"{it} (is|remains) {state}",
            lambda who=THE_GAME, said=said: s.About(who, said) if s.fits(who, word.of) else None,
        )
        turned = f"({IS} (turned|switched|set|reset|flipped)|turn~|switch~|become~|go~) [back] [to]"
        add("impersonal", f"{it} ({turned} {state}|{IS} {_MADE[on]})", made)
        if word.of == PLAYER:
            everyones = f"(all|every|each) {word.name} (flag|flags|switch|switches)"
            own = (
                f"((turn~|switch~|set~) eir [own] {flag} [to] {state}|{_MAKE[on]} eir "
                f"{word.name} flag)"
            )
            grammar.say("deed", own, s.Say(verb, (s.HOLE,)))
            each = made(s.Thing(PLAYER, "each"))
            grammar.say("impersonal", f"{everyones} ({turned} {state}|{IS} {_MADE[on]})", each)
        add(
            "order",
            f"((turn|switch|set|flip) ({it} [to] {state})|{_MAKE[on]} {it})",
            partial(_ordered, made),
        )
        if word.of == PLAYER:
            grammar.say("tail", f"whose {flag} is {state}", said)
        else:
            grammar.say(
                "order", f"(turn|switch) {state} {it}", s.Part(NOBODY, s.Say(verb, (THE_GAME,)))
            )


def _ordered(made: Callable[..., s.Say | None], *who: s.Noun | None) -> s.Part | None:
    said = made(*filter(None, who))
    return s.Part(NOBODY, said) if said else None


def _add_season(grammar: Grammar, word: Declaration, known: Words, count: int) -> None:
    """One of the club's choices."""
    one, it = f"{{name of {word.name}}}", f"[the [current|club 's]] {word.name}"

    def is_now(found: tuple[s.Noun, bool]) -> s.Clause:
        return s.About(s.Owned(word, THE_GAME), s.Being(s.HOLE, found[0]))

    grammar.add("moment", f"(in|during|at) [the] {one} [{word.name}]", is_now)
    grammar.add("simple clause", f"(it|the (club|game)) is [in|at] {one}", is_now)
    grammar.add("simple clause", f"{word.name} is {one}", is_now)
    drawn = "(chosen|determined|drawn|picked|selected|set|reset|changed|re rolled|rerolled) [anew]"
    grammar.say(
        "impersonal",
        f"({it}|a new {word.name}) ({IS} ({drawn} {_AT_RANDOM}|randomly {drawn}|randomised|"
        f"randomized|{drawn} to a random (value|one|{word.name}))|change~ ({_AT_RANDOM}|to a "
        f"random ({{plain word}}|{word.name}))) [from (these|those|them|that list)]",
        s.Say(known[f"draw_{word.field}"]),
    )
    moves = f"(advance~|cycle~|rotate~|progress~|move~ on|{IS} advanced)"
    following = f"to the (next|following) [one|value|{word.name}|phase|stage|state|step]"
    order = "[in (that|the|this) (list|order|cycle|sequence)|in (order|turn)]"
    again = (
        f"[[with] {one} (following|follows|coming after) {one}|[and] (wrap~|loop~|cycle~) "
        f"(around|round|back) [to {one}]|{one} being followed by {one}]"
    )
    flips = "|(flip~|toggle~|switch~|alternate~|change~|swap~) [to the other]" * (count == 2)
    grammar.say(
        "impersonal",
        f"{it} ({moves} [{following}|[by] one [step]]|(change~|move~|turn~) {following}{flips}) "
        f"{order} {again}",
        s.Say(known[f"advance_{word.field}"]),
    )


def _add_membership(grammar: Grammar, word: Declaration, known: Words, values: list[str]) -> None:
    """One who has chosen Whig is a Whig, one of the Whigs, and a member of the Whig Party."""
    kind, add = word.name, grammar.add
    becomes, is_in = known[f"set_{word.field}"], known[f"has_{word.field}"]
    one, many = f"{{name of {kind}}}", f"{{plural of {kind}}}"

    def said(verb: Declaration, *found: tuple[s.Noun, bool] | None) -> s.Say:
        return s.Say(verb, (s.HOLE, next(filter(None, found))[0]))

    add(
        "deed",
        f"(become~|turn~|(is|are) (made|(promoted|demoted) to)) (a {one}|{many})",
        partial(said, becomes),
    )
    add("deed", f"(is|are) (promoted|demoted) to {one}", partial(said, becomes))
    add("deed", f"(join~|defect~ to) the {many}", partial(said, becomes))
    add("complement", f"(a member of|one of|in) the {many}", partial(said, is_in))
    add("name", f"the ({kind} of {one}|{one} {kind})", lambda a, b: (a or b)[0])
    add("name", f"{kind} {one}", lambda it: it[0])
    group = f"[the] ([{kind} of] {one} [{kind}]|{many}|{kind} {one})"
    for noun, flags in (("member", frozenset[str]()), ("members", frozenset({"plural"}))):
        add(
            "noun",
            f"{noun} of {group}",
            lambda *found, flags=flags: s.Thing(PLAYER, mods=(said(is_in, *found),), flags=flags),
        )
    for value in values:
        if (single := singular_of(value)) != value:  # as the Owls are
            fact = said(is_in, (Name(kind, value), False))
            grammar.name(
                "noun", words_of(value), s.Thing(PLAYER, mods=(fact,), flags=frozenset({"plural"}))
            )
            grammar.name("noun", words_of(single), s.Thing(PLAYER, mods=(fact,)))
            grammar.say("deed", f"become~ a {single}", said(becomes, (Name(kind, value), False)))
    if f"has_no_{word.field}" not in known:
        return  # a club's rule keeps the mechanics that it was enacted with
    unchosen, say = s.Say(known[f"has_no_{word.field}"], (s.HOLE,)), grammar.say
    chosen = f"(chosen|picked|joined|selected) (a|any) {kind}"
    say("adjunct", f"(with no|without [a]|in no|not in (a|any)) {kind}", unchosen)
    say("vp", f"((has|have) not {chosen}|(does|do) not (have|belong to) (a|any) {kind})", unchosen)
    say("vp", f"(has|have) ({chosen}|a {kind})", s.Negated(unchosen))
    say(
        "deed",
        f"{IS} ((assigned|given) [to] (a random {kind}|a {kind} {_AT_RANDOM})|randomly (assigned|"
        f"given) [to] a {kind})",
        s.Say(known[f"draw_{word.field}"], (s.HOLE,)),
    )
    say(
        "deed",
        f"(advance~|rise~|(go~|move~) up|{IS} promoted) ([by] (one|1|a) {kind}|to the next {kind})",
        s.Say(known[f"advance_{word.field}"], (s.HOLE,)),
    )
