"""Noun phrases: things, names, pronouns and amounts."""

from dataclasses import replace
from itertools import pairwise
from typing import Any

from referee.english.grammar.numbers import BEFORE
from referee.english.parsing.patterns import Grammar
from referee.english.syntax import (
    GAP,
    HOLE,
    IT,
    SAME_AGAIN,
    THIS,
    About,
    Arithmetic,
    Being,
    Bound,
    Clause,
    Does,
    Figuring,
    Having,
    HowMany,
    Joined,
    Negated,
    Noun,
    Owned,
    Period,
    Pronoun,
    Rank,
    Slot,
    Thing,
    fits,
    takes,
)
from referee.english.tree import GAME, MINUTES, NUMBER, PLAYER, TEXT, Name, number
from referee.mechanics.declarations import Declaration

E = Pronoun("e", PLAYER)
EIR = Pronoun("eir", PLAYER)
THE_GAME = Name(GAME, "the Game")
ACTOR = Thing(PLAYER, "the", flags=frozenset({"actor"}))
BOTH = Pronoun("both", PLAYER)
THEM = Pronoun("them")
EITHER = Pronoun("either", PLAYER)
GOODS = Pronoun("goods")
"""The goods that were last spoken of."""
REPEATED = ("at", "on", "to", "from", "in", "through", "along")
"""The prepositions that may be said again before each item of a list."""

_FLAGS = {
    "other": "other",
    "different": "different | distinct",
    "extra": "extra | additional | further | bonus | more",
    "less": "less",
    "random": "random | randomly (chosen|selected)",
    "actor": "actioning | acting | performing | moving | current",
    "named": "named | chosen | target | targeted | cited | said | specified | nominated | affected",
    "first": "first | former | original",
    "second": "second | latter",
    "third": "third",
    "single": "single",
    "running": "consecutive | successive",
    "": "given | such | own | particular",
}


def flagged(thing: Thing, *flags: str) -> Thing:
    return replace(thing, flags=thing.flags | set(filter(None, flags)))


def described(thing: Thing, *mods: Clause) -> Thing | None:
    if mods and thing.counter and not all(isinstance(each, Having) for each in mods):
        return None
    fit = all(takes(each, thing) for each in mods)
    return replace(thing, mods=(*thing.mods, *mods)) if fit else None


def _adjective(adjective: Any, thing: Thing) -> Thing | None:
    if isinstance(adjective, str):
        return flagged(thing, adjective)
    if isinstance(adjective, Figuring):
        return replace(thing, terms=(*thing.terms, adjective)) if takes(adjective, thing) else None
    found = described(thing, adjective)
    return found and replace(found, sort=found.mods)


def _determined(det: Any, thing: Thing) -> Thing | None:
    word, *flags = det.split()
    return flagged(replace(thing, det=word), *flags)


def _bare(thing: Thing) -> Thing | None:
    return thing if thing.flags & {"plural", "common"} or thing.counter else None


def _counted(bound: Bound, thing: Thing, more: str | None = None) -> Thing | None:
    if more and bound.op:
        return None
    return replace(thing, bound=replace(bound, op=more) if more else bound)


def _is_of_the_nearer(one: object, following: object) -> bool:
    """In `who Pushes a Player with a Card`, it is not the pusher who has it."""
    objects = [each for each in one.blanks if each] if isinstance(one, Does) else []
    last = objects[-1] if objects else None
    is_open = isinstance(last, Thing) and last.kind == PLAYER and last.det != "the"
    return is_open and isinstance(following, Having)


def _with_tails(noun: Noun, tails: tuple[Any, ...] | None) -> Noun | None:
    if tails is None:
        return noun
    if not isinstance(noun, Thing):
        return None
    flags = [each for each in tails if isinstance(each, str)]
    if "of each kind" in flags and "goods" not in noun.flags:
        return None
    if "running" in flags and "occasion" not in noun.flags:
        return None
    if "measured" in flags and not noun.counter:
        return None
    if any(_is_of_the_nearer(*pair) for pair in pairwise(tails)):
        return None
    return described(flagged(noun, *flags), *(each for each in tails if not isinstance(each, str)))


def owned(word: Declaration, owner: Noun) -> Noun | None:
    if not fits(owner, word.of):
        return None
    return owner if is_other_name(word) else Owned(word, owner)


def is_other_name(attribute: Declaration) -> bool:
    """An attribute that nothing keeps or works out is its owner under another name."""
    return attribute.of == attribute.gives and not (attribute.field or attribute.function)


def _possessed(owner: Noun, thing: Thing) -> Thing | None:
    if thing.counter or not thing.flags & {"goods", "ownable"}:
        return None
    det: Any = "all" if "plural" in thing.flags else "a"
    return replace(
        flagged(thing, "owned"), det=det, mods=(About(owner, Having(HOLE, GAP)), *thing.mods)
    )


def _part_of(bound: Bound | None, whole: Noun, det: Any = "") -> Thing | None:
    """`two of eir Coins`, `all of that Card`."""
    if isinstance(whole, Owned) and whole.word.counted:
        held = (About(whole.owner, Having(HOLE, GAP)),)
        return Thing(whole.word.name, det, mods=held, bound=bound, counter=whole.word)
    if isinstance(whole, Thing) and whole.det == "all":
        one = bound == Bound("", number(1)) and "goods" not in whole.flags
        return replace(whole, det="a" if one else det, bound=None if one else bound)
    if isinstance(whole, Pronoun) and whole.kind == PLAYER:
        return None
    if isinstance(whole, Slot | Pronoun) or (isinstance(whole, Thing) and whole.det == "the"):
        kind = whole.kind or ""
        return Thing(
            kind, det, mods=(Being(HOLE, whole),), flags=frozenset({"goods", "sort"}), bound=bound
        )
    return None


def _all_such(noun: Noun) -> Noun:
    """`all eir Gold` has no plural to show that it means them all."""
    is_held = isinstance(noun, Thing) and noun.flags >= {"goods", "owned"}
    return replace(noun, det="all") if isinstance(noun, Thing) and is_held else noun


def _keeper(goods: Noun) -> Thing | None:
    if goods != GOODS and not (isinstance(goods, Thing) and "goods" in goods.flags):
        return None
    return Thing(PLAYER, "a", mods=(Having(HOLE, goods),), flags=frozenset({"any"}))


def _so_many(bound: Bound, more: str | None) -> Thing | None:
    """`at most two`, of the goods that were last spoken of."""
    if not isinstance(bound.value, Name) or (bound == Bound("", number(1)) and not more):
        return None
    return Thing("", flags=frozenset({"goods", "again", *(["extra"] if more else [])}), bound=bound)


def _share_of(op: str | None, share: tuple[int, int], thing: Thing) -> Thing | None:
    """`two thirds of the Players`, as a number of Players."""
    if thing.counter or "goods" in thing.flags or op not in (None, ">=", ">", "<", "<="):
        return None
    whole = Arithmetic("times", number(share[0]), HowMany(replace(thing, det="all")))
    part = Arithmetic("over" if op in (">", "<=") else "over up", whole, number(share[1]))
    return _counted(Bound(op or ">=", part), thing)


def _half_of(whole: Noun, op: Any) -> Thing | None:
    return _part_of(Bound("", Arithmetic(op, HowMany(whole), number(2))), whole)


def _called(sort: Thing, it: Thing) -> Thing | None:
    is_plain = sort.kind == it.kind and not (sort.name or sort.mods)
    return it if is_plain and it.name and "goods" in it.flags else None


def _measure(bound: Bound) -> Noun:
    return Thing(bound.value.kind or NUMBER, bound=bound) if bound.op else bound.value


def _ranked(
    owner: Noun | None, det: str | None, nth: int, thing: Thing, tails: Any, *periods: Any
) -> Noun | None:
    """`eir second Action in a Turn`."""
    if not thing.flags & {"occasion", "action"} or "plural" in thing.flags:
        return None
    period = periods[0] or (periods[1] and Period(periods[1]))
    thing = replace(thing, rank=Rank(nth, period, det in ("every", "each")))
    if owner is None:
        return _with_tails(flagged(replace(thing, det="a"), "anyone's" * (det == "the")), tails)
    done = replace(flagged(thing, "owned"), det="a")
    return _with_tails(described(done, About(owner, Having(HOLE, GAP))) or done, tails)


def add_to(grammar: Grammar) -> None:
    _add_nominals(grammar)
    _add_phrases(grammar)


def _add_nominals(grammar: Grammar) -> None:
    add, say = grammar.add, grammar.say
    for flag, words in _FLAGS.items():
        say("modifier", words, flag)
    add("modifier", "{adjectives}")
    add("modifier", "{term}")
    add(
        "adjectives",
        "{adjective} [{more adjectives}]",
        lambda a, more: Joined("or", (a, *more)) if more else a,
    )
    add("adjectives", "non {adjective}", Negated)
    add("more adjectives", "(or|and / or) [a] {adjective}", lambda last: (last,))
    add("more adjectives", ", {adjective} {more adjectives}", lambda one, more: (one, *more))
    add("nominal", "{noun}", lambda it: replace(it, sort=it.mods))
    add("nominal", "{modifier} {nominal}", _adjective)
    for det, words in {
        "a": "a | any one",
        "a some": "some",
        "a any": "any | any such",
        "a other": "another",
        "each": "each | every | all [the] | each and every",
        "no": "no | not (a|one)",
        "the": "the",
        "the that": "that | this | those | these | such a",
    }.items():
        say("det", words, det)


def _add_phrases(grammar: Grammar) -> None:
    add, say = grammar.add, grammar.say
    somebody = Thing(PLAYER)
    for words, det in {
        "somebody": "a",
        "anybody": "a any",
        "everybody": "each",
        "nobody | no one": "no",
    }.items():
        add(
            "head",
            f"({words}) [{{=else}}]",
            lambda other, det=det: _determined(f"{det} other" if other else det, somebody),
        )
    add("head", "{det} {nominal}", _determined)
    add("head", "{nominal}", _bare)
    add(
        "head",
        "the {noun} or {noun}",
        lambda one, many: (
            replace(many, det="the") if flagged(one, "plural") == many != one else None
        ),
    )
    add("head", "{det} {topic}", _determined)
    add("head", "{topic}", _bare)
    add(
        "head",
        "the {noun} [so] (named|specified|cited)",
        lambda it: flagged(replace(it, det="the", sort=it.mods), "named"),
    )
    add(
        "head",
        "the {noun} (to be|being) {passive}",
        lambda it, done: (
            flagged(replace(it, det="the"), "named")
            if isinstance(done, Does) and takes(done, it) and not (done.who or done.adjuncts)
            else None
        ),
    )
    add("nominal", "{noun} (called|named|known as) [a|the] {noun}", _called)
    add("head", "{name}")
    add("head", "{blank}")
    add("head", "that {blank}", lambda slot: replace(slot, outer=True))
    say("head", "the [whole|current] game | this game", THE_GAME)
    say("head", "e | you | they", E)
    say("head", "they | them", THEM)
    say("head", "em | them | her", Pronoun("em", PLAYER))
    add("simple", "(holders|carriers|bearers|owners) of {single}", _keeper)
    say("head", "this | doing (so|this)", THIS)
    say(
        "head",
        "the (mover|performer|actor|former|newcomer|traveller|buyer)"
        " | (its|the (move|action) 's) player",
        ACTOR,
    )
    add("head", "{title}")
    add("head", "either {nominal}", lambda it: None if it.kind == PLAYER else replace(it, det="a"))
    doing = "(making|performing|playing|who (makes|performs|plays|raises|made|performed|played))"
    say("head", f"the player {doing} (it|(the|that|this) (move|action))", ACTOR)
    say("head", "anything", Thing("", "a", flags=frozenset({"again", "whatever"})))
    add(
        "single",
        "(one|those|{=the} one) (who {states}|with {had})",
        lambda the, a, b: described(Thing(PLAYER, "the" if the else "a"), a or b),
    )
    add(
        "head",
        "a new {noun} , [called|named] [the|a] {noun}",
        lambda sort, it: (
            it if it.name and sort == replace(sort, kind=it.kind, name=None, mods=()) else None
        ),
    )
    say("owner", "its (owner|player) 's [own]", EIR)
    say("head", "another [one]", Thing("", "a", flags=frozenset({"again", "other"})))
    say("head", "any other", Thing(PLAYER, "a", flags=frozenset({"any", "other"})))
    rival = frozenset({"other"})
    for words, det in {
        "(a|any|one of eir) (opponent|opponents|rival|rivals)": "a",
        "[each of|all [of]] eir (opponents|rivals) | (each|every) (opponent|rival)": "each",
        "no (opponent|rival) | none of eir (opponents|rivals)": "no",
    }.items():
        say("head", words, Thing(PLAYER, det, flags=rival))  # type: ignore[arg-type]
    say("owner", "one 's [own]", EIR)
    say("head", "the other", Thing(PLAYER, "the", flags=frozenset({"other"})))
    say("head", "them all", Thing("", "all", flags=frozenset({"goods", "again"})))
    keeper = "(holder|carrier|bearer|possessor|owner)"
    say("head", f"(its|their|the) {keeper}", _keeper(GOODS))
    add(
        "simple", f"the {keeper} of {{single}} | {{head}} 's {keeper}", lambda a, b: _keeper(a or b)
    )
    say(
        "head",
        "the (target|victim|recipient|latter) | (eir|its) (target|victim)",
        Thing(PLAYER, "the", flags=frozenset({"named"})),
    )
    say("head", "emself | yourself", Pronoun("self", PLAYER))
    say("head", "it", IT)

    say("owner", "(eir|their|your|her) [own]", EIR)
    say("owner", "its [own]", IT)
    add("owner", "{head} 's [own]")
    add(
        "owned",
        "{owner} [current|total|present|new] {attribute}",
        lambda owner, word: owned(word, owner),
    )
    add("owned", "the [current|total] {attribute} of {single}", owned)
    add(
        "owned",
        "the [current] {attribute}",
        lambda word: (
            None
            if word.name == word.gives or word.counted or is_other_name(word)
            else Owned(word, THE_GAME if word.of == GAME else Thing(word.of, "the"))
        ),
    )
    add(
        "owned",
        "the same {attribute} [as {simple}]",
        lambda word, who: owned(
            word,
            who.owner
            if isinstance(who, Owned) and who.word is SAME_AGAIN
            else who or Pronoun("outer", PLAYER),
        ),
    )
    add(
        "owned",
        "{owner} {attribute} 's {attribute}",
        lambda owner, a, b: (it := owned(a, owner)) and owned(b, it),
    )
    add("owned", "(that|those) of {simple}", lambda owner: Owned(SAME_AGAIN, owner))
    say("owned", "eirs | eir own", Owned(SAME_AGAIN, EIR))
    add(
        "owned",
        "{head} 's [own]",
        lambda who: Owned(SAME_AGAIN, who) if who.kind == PLAYER else None,
    )

    add("simple", "{head}")
    add("simple", "{owned}")
    add("simple", "{owner} {nominal}", _possessed)
    add(
        "simple",
        "{owner} {nominal} ! (this|that|for (the|this|that)) turn",
        lambda who, it: _possessed(who, it) if "occasion" in it.flags else None,
    )
    add("simple", "{how many} {nominal} [{or more}]", _counted)
    add(
        "simple",
        "a {=extra|additional|further|bonus} {how many} {nominal}",
        lambda _, n, thing: _counted(n, flagged(thing, "extra")),
    )
    add(
        "simple",
        "another {how many} {nominal}",
        lambda n, thing: _counted(n, flagged(thing, "extra")),
    )
    add("simple", "{how many} of {simple}", _part_of)
    add(
        "simple",
        "{nominal} of {how many} [different] (colours|kinds|types|sorts)",
        lambda it, n: (
            _counted(n, flagged(it, "different")) if "goods" in it.flags and not it.name else None
        ),
    )
    add("simple", "{how many} {blank}", _part_of)
    add(
        "simple",
        "(a|{how many}) {noun} of (that|the (named|chosen|specified)) (colour|kind|type)",
        lambda n, it: _part_of(
            n or Bound("", number(1)), Thing(it.kind, "the", flags=frozenset({"named"}))
        ),
    )
    add("simple", "any [one] of {simple}", lambda whole: _part_of(None, whole, "a"))
    add("simple", "none of {simple}", lambda whole: _part_of(None, whole, "no"))
    add(
        "simple",
        "(all [of] | each of | every one of) {simple}",
        lambda whole: None if whole == THEM else _part_of(None, _all_such(whole), "all"),
    )
    add(
        "simple",
        "(each of|every one of|all [of]) the {count} {nominal}",
        lambda _, it: replace(it, det="each") if "numbered" in it.flags else None,
    )
    say("simple", "all of them", Thing("", "all", flags=frozenset({"goods", "again"})))
    add("simple", "half [of] {simple} {rounded}", lambda it, op: _half_of(_all_such(it), op))
    add(
        "simple",
        "that many {nominal}",
        lambda thing: _counted(Bound("", Pronoun("it", NUMBER)), thing),
    )
    add(
        "simple",
        "[a number of] {nominal} equal [in number] to {number}",
        lambda thing, n: _counted(Bound("", n), thing),
    )
    add("simple", "as many {nominal} as {number}", lambda thing, n: _counted(Bound("", n), thing))
    add(
        "simple",
        "as many {nominal} as {simple} has {nominal}",
        lambda thing, who, others: _counted(
            Bound("", HowMany(_possessed(who, others) or others)), thing
        ),
    )
    two = "{Player itself}"
    say(
        "head",
        f"(both [of the]|the two|each of the two|their two|(the two|both) {two} 's) {two} | "
        "(both|each) of (them|the two) | (they|you) (both|each) | "
        "both",
        BOTH,
    )
    say("head", f"either [of the [two]] {two} | either of them", EITHER)
    say(
        "head",
        f"neither [of the [two]] {two} | neither of them",
        Thing(PLAYER, "no", mods=(Being(HOLE, EITHER),)),
    )
    add("simple", "{how many} [{=more}]", _so_many)
    # `one`, `any` and `none` stand for the last goods that were spoken of.
    for words, det in {
        "one | 1 | any | some | one of these | one of them": "a",
        "none": "no",
    }.items():
        say("simple", words, Thing("", det, flags=frozenset({"goods", "again"})))  # type: ignore[arg-type]

    add("single", "{simple} [{tails}]", _with_tails)
    add("single", "{gerund}")
    add("single", "{time}")
    add("single", "{text}")
    add(
        "single",
        "({owner}|{=the|a|every|each}) {ordinal} {nominal} [{tails}] "
        "[{period}|of (the|a|each|any|eir) {period noun}]",
        _ranked,
    )
    add("measure", "{bound}", _measure)
    add("so often", "{how often}", _measure)
    add(
        "measure",
        "{count} {or more} (minute|minutes)",
        lambda n, op: Thing(MINUTES, bound=Bound(op, Name(MINUTES, n.value))),
    )
    say(
        "simple",
        "a (further|extra|additional) one | one more",
        Thing("", flags=frozenset({"goods", "again", "extra"}), bound=Bound("", number(1))),
    )
    add("simple", "[{compared}] {fraction} of [the|all [the]] {nominal}", _share_of)
    add("simple", "a majority of [the|all [the]] {nominal}", lambda it: _share_of(">", (1, 2), it))
    for op, words in BEFORE.items():
        say("compared", words, op)
    say("fraction", "half", (1, 2))
    for parts, word in enumerate(("third", "quarter", "fifth"), 3):
        add(
            "fraction",
            f"(a|{{count}}) ({word}|{word}s)",
            lambda n, parts=parts: (n.value if n else 1, parts),
        )
    add(
        "single",
        "(wherever|where) {simple} (is|stands)",
        lambda who: Owned(SAME_AGAIN, who) if who.kind == PLAYER else None,
    )
    add("np", "[any of|one of] the (word|words) {np}", lambda it: it if it.kind == TEXT else None)
    say("head", f"the same {two}", Thing(PLAYER, flags=frozenset({"same"})))
