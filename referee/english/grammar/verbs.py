"""The verbs that every game has: having, comparing, reaching a number and rolling."""

from dataclasses import dataclass, replace
from typing import Any

from referee.english.grammar.clauses import counting_in, having, joined
from referee.english.grammar.nouns import ACTOR
from referee.english.grammar.numbers import ROLL
from referee.english.parsing.inflection import forms
from referee.english.parsing.patterns import Grammar
from referee.english.syntax import (
    GAP,
    HOLE,
    Aimed,
    Bound,
    Clause,
    Compared,
    Does,
    Echo,
    Having,
    Joined,
    Noun,
    Outnumbers,
    Owned,
    Say,
    Thing,
    takes,
)
from referee.english.tree import PLAYER, QUANTITIES, Name, number, rebuilt
from referee.mechanics.declarations import Declaration

RIVALS = Thing(PLAYER, "each", flags=frozenset({"other", "unsaid"}))
"""Those with whom `the most` compares."""


_PRESENT = frozenset({"finite", "plain"})


@dataclass(frozen=True)
class Verb:
    """A verb with its objects, and the uses that its form allows."""

    uses: frozenset[str]
    """Of `finite`, which is `plain` or `past` too, `ing`, `participle` and `passive`."""
    clause: Clause


def uses_of(word: str, *verbs: str) -> frozenset[str]:
    found = forms(*verbs)
    sets = {
        "finite": found.present | found.past,
        "plain": found.present,
        "past": found.past - found.present,
        "ing": found.ing,
        "participle": found.participle,
    }
    return frozenset(use for use, words in sets.items() if word in words)


def any_form(*verbs: str) -> str:
    found, verbs = forms(*verbs), tuple(map(str.lower, verbs))
    return (
        "{="
        + "|".join([*verbs, *sorted(found.present | found.past | found.participle | found.ing)])
        + "}"
    )


def _with_adjuncts(verb: Verb, adjuncts: tuple[Clause, ...] | None) -> Verb | None:
    if adjuncts is None:
        return verb
    clause = verb.clause
    if isinstance(clause, Joined):
        each = [_with_adjuncts(replace(verb, clause=part), adjuncts) for part in clause.parts]
        parts = tuple(it.clause for it in each if it)
        return replace(verb, clause=replace(clause, parts=parts)) if all(each) else None
    if isinstance(clause, Say) and clause.word.sort in ("event", "phrase"):
        last = clause.args[-1] if clause.args else None
    elif isinstance(clause, Does):
        last = next((each for each in reversed(clause.blanks) if each), None)
    else:
        return None
    # In `Pushes a Player at the Depot` it is the nearer Player who is at the Depot.
    if isinstance(adjuncts[0], Aimed) and last is not None and last.kind == adjuncts[0].target.kind:
        return None
    is_aimed = isinstance(adjuncts[0], Aimed)
    if (
        not is_aimed
        and isinstance(last, Thing)
        and last.det != "the"
        and takes(adjuncts[0], last)
        and not last.name
    ):
        return None
    return Verb(verb.uses, replace(clause, adjuncts=adjuncts))


def _adjuncts(one: Clause, says_and: bool, more: tuple[Clause, ...]) -> tuple[Clause, ...]:
    """`at a Depot and in Area 1` may be two places, or two things said of one."""
    places = (it for it in (one, *more[:1]) if isinstance(it, Say) and len(it.args) == 2)
    if says_and and sum(takes(it, Thing(PLAYER)) and it.args[1] is not None for it in places) == 2:
        return (Joined("each", (one, more[0])), *more[1:])
    return (one, *more)


def _with_doer(verb: Verb, adjuncts: tuple[Clause, ...], doer: Noun) -> Verb | None:
    """`is played at a Depot by a Player`: the doer need not come straight after the verb."""
    clause = verb.clause
    if "passive" not in verb.uses or doer.kind != PLAYER:
        return None
    if isinstance(clause, Does) and clause.who is None:
        return _with_adjuncts(replace(verb, clause=replace(clause, who=doer)), adjuncts)
    if isinstance(clause, Say) and clause.args[:1] == (None,) and clause.word.kinds[0] == PLAYER:
        done = replace(clause, args=(doer, *clause.args[1:]))
        return _with_adjuncts(replace(verb, clause=done), adjuncts)
    return None


def _measures(word: Declaration, bound: Bound) -> Clause | None:
    return Compared(Owned(word, HOLE), bound) if word.gives in QUANTITIES else None


def add_to(grammar: Grammar) -> None:
    add, say = grammar.add, grammar.say
    holding, including = (
        ("have", "hold", "own", "possess", "carry", "bear"),
        ("involve", "include", "contain", "receive", "get", "attract"),
    )
    for verbs, make in ((holding, having), (including, counting_in)):

        def verb(word: str, clause: Clause | None, verbs: tuple[str, ...] = verbs) -> Verb | None:
            return Verb(uses_of(word, *verbs), clause) if clause else None

        add(
            "verb",
            f"{any_form(*verbs)} {{np}}",
            lambda word, things, make=make, verb=verb: verb(word, make(things)),
        )
        add("verb", f"{any_form(*verbs)} {{had}}", verb)
        add("gapped", any_form(*verbs), lambda _: (frozenset({""}), Having(HOLE, GAP)))
    say("gapped", "(is|are) (carrying|holding)", (frozenset({""}), Having(HOLE, GAP)))
    add(
        "had",
        "[a] {attribute} (of {bound} | {comparison})",
        lambda word, bound, compared: _measures(word, bound or compared.bound),
    )
    add(
        "had",
        "[a] {attribute} {count} [{or more}]",
        lambda word, n, op: _measures(word, Bound(op or "", n)),
    )
    add("had", "a {sign} {attribute}", lambda bound, word: _measures(word, bound))
    add(
        "had",
        "{how many} {attribute}",
        lambda bound, word: None if word.counted else _measures(word, bound),
    )
    add(
        "had",
        "no {attribute}",
        lambda word: None if word.counted else _measures(word, Bound("", number(0))),
    )
    for op, words in {">": "(higher|greater)", "<": "(lower|smaller)"}.items():
        add(
            "had",
            f"a {words} {{attribute}} [than {{simple}}]",
            lambda word, who, op=op: Outnumbers(op, Owned(word, HOLE), who or ACTOR),
        )
    add(
        "had",
        "the same {attribute} as {simple}",
        lambda word, who: Outnumbers("==", Owned(word, HOLE), who),
    )
    for op, words in {
        ">": "more {nominal} than",
        "<": "less {nominal} than",
        ">=": "[at least] as many {nominal} as",
        "<=": "no more {nominal} than",
        "==": "(exactly as many|the same number of) {nominal} as",
    }.items():
        add(
            "had",
            f"{words.replace(' than', ' [in (all|total)] than')} [e has] {{single}} [does|do|has]",
            lambda things, others, op=op: Outnumbers(op, things, others),
        )
    add(
        "had",
        "[{=at} least | {=more} than] ({multiple}|{figure} times) as many {nominal} as {single}",
        lambda _, more, n, m, things, others: Outnumbers(
            ">" if more else ">=", things, others, n or m
        ),
    )
    add(
        "had",
        "{np} {and had}",
        _having_and_more,
    )
    add("had", "{measured} {and had}", lambda first, rest: Joined(rest[0], (first, *rest[1])))
    add("had", ": {had}")
    add("had", "a total of {simple}", lambda it: having(it) if getattr(it, "bound", None) else None)
    add(
        "measured",
        "[a] {attribute} (of {bound} | {comparison})",
        lambda word, bound, compared: _measures(word, bound or compared.bound),
    )
    add("one had", "{measured}")
    add(
        "had",
        "{np} and no {place}",
        lambda it, goods: having(it) and joined("and", having(it), _none_of(goods)),
    )
    add("one had", "{single}", having)
    for op, word in ((">", "more"), ("<", "less")):
        add(
            "one had",
            f"{word} {{nominal}} than {{single}}",
            lambda things, others, op=op: Outnumbers(op, things, others),
        )
    add("and had", "[;] {=and|or} {one had}", lambda joint, last: (joint, (last,)))
    add("and had", "(,|;) {one had} {and had}", lambda one, more: (more[0], (one, *more[1])))
    add(
        "verb",
        f"{any_form('do')} (so|this|that)",
        lambda word: Verb(uses_of(word, "do"), Echo("event")),
    )
    for op, verbs_ in {">": ("exceed", "pass"), ">=": ("reach", "hit"), "==": ("equal",)}.items():
        add(
            "verb",
            f"{any_form(*verbs_)} {{number}}",
            lambda word, value, op=op, verbs=verbs_: Verb(
                uses_of(word, *verbs), _reaches(op, value)
            ),
        )
    for op, verbs_ in {">=": ("rise", "go", "climb"), "<=": ("fall", "drop", "sink")}.items():
        add(
            "verb",
            f"{any_form(*verbs_)} (to {{number}} [{{or more}}] | {{comparison}})",
            lambda word, n, _, compared, op=op, verbs=verbs_: Verb(
                uses_of(word, *verbs),
                Compared(HOLE, compared.bound if compared else Bound(op, n), True),
            ),
        )
    add(
        "verb",
        f"{any_form('reach', 'collect', 'accumulate', 'amass')} {{simple}}",
        lambda word, things: _amasses(word, things),
    )
    add(
        "verb",
        f"{any_form('gain', 'get', 'collect', 'receive', 'earn')} (eir|a) {{ordinal}} {{nominal}}",
        lambda word, n, thing: (
            Verb(
                uses_of(word, "gain", "get", "collect", "receive", "earn"),
                Compared(Owned(thing.counter, HOLE), Bound(">=", number(n)), comes_to=True),
            )
            if thing.counter
            else None
        ),
    )
    add(
        "verb",
        f"{any_form('roll')} [a] {{rolls}}",
        lambda word, rolls: Verb(uses_of(word, "roll"), rolls),
    )
    add(
        "rolls",
        "{bound} [{more rolls}]",
        lambda bound, more: joined(
            "or", *(Compared(ROLL, each) for each in (bound, *(more or ())))
        ),
    )
    add(
        "more rolls",
        "(,|or) [a] {count} [{more rolls}]",
        lambda n, more: (Bound("", n), *(more or ())),
    )

    add("phrase", "{verb} [{adjuncts}]", _with_adjuncts)
    add(
        "adjuncts",
        "({adjunct}|! {attire}) [[{=and}] {adjuncts}]",
        lambda a, b, joint, more: _adjuncts(a or b, bool(joint), more or ()),
    )
    add("adjuncts", "on {np}", lambda it: (Aimed(it),) if it.kind not in (None, PLAYER) else None)
    add(
        "attire",
        "{ing}",
        lambda it: (
            it
            if isinstance(it, Having)
            or (isinstance(it, Say) and it.word.sort == "relation" and it.word.kinds[0] == PLAYER)
            else None
        ),
    )
    add("phrase", "{verb} {adjuncts} by {np}", _with_doer)
    add(
        "phrase",
        "{=manage|manages|happen|happens|choose|chooses|dare|dares} to {plain}",
        lambda _, it: Verb(_PRESENT, it),
    )
    add("past tense", "{phrase}", lambda verb: verb.clause if "past" in verb.uses else None)
    for use in ("finite", "plain", "ing", "participle", "passive"):
        add(use, "{phrase}", lambda verb, use=use: verb.clause if use in verb.uses else None)
    for op, words in {">": "(most|highest|greatest)", "<": "(fewest|least|lowest)"}.items():
        add("had", f"the {words} {{nominal}}", lambda it, op=op: Outnumbers(op, it, RIVALS))
        add(
            "had",
            f"the {words} {{attribute}}",
            lambda word, op=op: None if word.counted else Outnumbers(op, Owned(word, HOLE), RIVALS),
        )
    add("had", "{sign} {attribute}", lambda bound, word: _measures(word, bound))
    add("verb", "[both] {gapped} {=or|nor|and} {gapped} {np}", _sharing)
    say("verb", "chosen | named | selected", Verb(frozenset({"passive"}), Echo("chosen")))
    say("side", "heads", Compared(ROLL, Bound("", number(1))))
    say("side", "tails", Compared(ROLL, Bound("", number(2))))
    add("rolls", "{side}")
    add("had", "([a] empty|no) {place}", _none_of)


def _none_of(goods: Declaration) -> Clause:
    return Having(HOLE, Thing(goods.name, "no", flags=frozenset({"goods"})))


def _having_and_more(things: Noun, rest: tuple[str, tuple[Clause, ...]]) -> Clause | None:
    """Things alone are read as one list."""
    first = having(things)
    if first is None or all(isinstance(each, Having) for each in rest[1]):
        return None
    return Joined(rest[0], (first, *rest[1]))


def _reaches(op: str, value: Noun) -> Clause:
    """A number that reaches minus three has fallen to it, and one that reaches zero is zero."""
    comes_to = op == ">="
    if op == ">=" and isinstance(value, Name) and int(value.value) <= 0:
        op = "<=" if value.value else "=="
    return Compared(HOLE, Bound(op, value), comes_to)


def _amasses(word: str, things: Noun) -> Verb | None:
    if not (isinstance(things, Thing) and things.bound and things.counter):
        return None
    if things.bound.value == number(1):
        return None
    return Verb(uses_of(word, "reach", "collect", "accumulate", "amass"), Having(HOLE, things))


def _sharing(one: Any, joint: str, other: Any, noun: Noun) -> Verb | None:
    """`enters or leaves a Depot`: two verbs with one object."""
    # In `starts or ends at a Depot`, the first verb has left its `at` to the second.
    shares = "" in other[0] and ("" in one[0] or "at" in one[0])
    if not (shares and all(takes(clause, noun, GAP) for _, clause in (one, other))):
        return None
    parts = tuple(
        rebuilt(clause, lambda it: noun if it == GAP else it) for _, clause in (one, other)
    )
    return Verb(_PRESENT, Joined("and" if joint == "and" else "or", parts))
