"""Makes productions from a vocabulary: each declared word in every form that English gives it."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial

from referee.english.grammar.actions import action_grammar
from referee.english.grammar.asides import aside_grammar
from referee.english.grammar.clauses import BE
from referee.english.grammar.nouns import BOTH
from referee.english.grammar.orders import order_grammar
from referee.english.grammar.phrases import (
    PREPOSITIONS,
    SUBJECT_AND_VERB,
    Make,
    add_gaps,
    add_phrase,
    add_verb,
)
from referee.english.holdings.frames import announcement_grammar
from referee.english.parsing.inflection import plurals, without_s
from referee.english.parsing.patterns import BadPattern, Grammar
from referee.english.parsing.tokens import Token, words_of
from referee.english.syntax import (
    GAP,
    HOLE,
    IT,
    Bound,
    Citation,
    Clause,
    Compared,
    Figuring,
    Group,
    Noun,
    Owned,
    Pronoun,
    Say,
    Slot,
    Thing,
    fits,
)
from referee.english.tree import MINUTES, PLAYER, QUANTITIES, Name, Setting
from referee.english.vocabulary import Vocabulary
from referee.mechanics.declarations import Declaration


def grammars(vocabulary: Vocabulary) -> Iterator[Grammar]:
    goods, events = vocabulary.goods, vocabulary.occasions
    had = {each.kinds[-1] for each in vocabulary.all("relation") if is_having(each)}
    for kind in vocabulary.kinds.values():
        flags = {
            *(["goods", "common"] if kind.name in goods else []),
            *(["common"] if kind.counted else []),
            *(["ownable"] if kind.name in events or kind.name in had else []),
            *(["occasion"] if kind.name in events and kind.name != vocabulary.action_kind else []),
            *(["numbered"] if kind.numbered else []),
            *(["action"] if kind.name == vocabulary.action_kind else []),
        }
        names = () if "action" in flags else vocabulary.names.get(kind.name, ())
        yield _kind_grammar(kind, frozenset(flags), names)
    for each in vocabulary.declarations:
        if each.sort in _ADDERS:
            yield _word_grammar(each)
    yield _own_grammar(vocabulary)
    yield action_grammar(vocabulary)
    yield aside_grammar(vocabulary)
    yield order_grammar(vocabulary)
    yield announcement_grammar(vocabulary)


def is_having(relation: Declaration) -> bool:
    return bool(re.fullmatch(r"<[^<>]+> has <[^<>]+>", relation.name))


def with_plurals(noun: str) -> list[tuple[tuple[str, ...], bool]]:
    """A noun's words, and each way of making them plural: at the end, or before a preposition."""
    words = words_of(noun)
    if not words:
        return []
    head = next((at - 1 for at, word in enumerate(words) if at and word in PREPOSITIONS), -1)
    head %= len(words)
    many = [(*words[:head], each, *words[head + 1 :]) for each in sorted(plurals(words[head]))]
    return [(words, False), *((each, True) for each in many)]


@lru_cache(maxsize=256)
def _kind_grammar(
    kind: Declaration, flags: frozenset[str], names: tuple[tuple[str, str], ...]
) -> Grammar:
    grammar, own = Grammar(), f"{kind.name} itself"
    for noun in kind.phrases:
        for words, plural in with_plurals(noun):
            thing = Thing(kind.name, flags=flags - {"common"} | ({"plural"} if plural else set()))
            grammar.name("noun", words, thing)
            grammar.name(own, words, thing)
    listed = f"name of {kind.name}"
    for text, value in names:
        name = Name(kind.name, value)
        for words, plural in with_plurals(text):
            is_listed = "common" in flags or not plural
            grammar.name(listed if is_listed else f"plural of {kind.name}", words, (name, plural))
    if "common" in flags:

        def common(found: tuple[Name, bool], noun: Thing | None) -> Thing | None:
            plural = {"plural"} if found[1] or (noun and "plural" in noun.flags) else set()
            return (
                None if noun and found[1] else Thing(kind.name, name=found[0], flags=flags | plural)
            )

        grammar.add("noun", f"{{{listed}}} [! {{{own}}}]", common)
        grammar.add("noun", f"{{{listed}}} ! ones", lambda found: common((found[0], True), None))
    elif names:
        grammar.add("name", f"[the] {{{listed}}} [! {{{own}}}]", lambda found, _: found[0])
    if kind.numbered:
        _add_numbered(grammar, kind.name, own)
    return grammar


def _add_numbered(grammar: Grammar, kind: str, own: str) -> None:
    def named(
        thing: Thing, bound: Bound, more: tuple[str, tuple[Bound, ...]] | None
    ) -> Noun | None:
        bounds = (bound, *(more[1] if more else ()))
        if bound.op and not more:
            return replace(thing, det="a", mods=(Compared(HOLE, bound),))
        names = [
            Name(kind, b.value.value) for b in bounds if isinstance(b.value, Name) and not b.op
        ]
        if len(names) < len(bounds):
            return None
        return Group(more[0], tuple(names)) if more else names[0]

    grammar.add("name", f"{{{own}}} ! {{how many}} [{{more numbers}}]", named)
    grammar.add(
        "more numbers",
        "(,|{=or|and}) {count} [{more numbers}]",
        lambda joint, n, more: (
            (more[0], (Bound("", n), *more[1])) if more else (joint or "or", (Bound("", n),))
        ),
    )


@lru_cache(maxsize=4096)
def _word_grammar(word: Declaration) -> Grammar:
    grammar = Grammar()
    _ADDERS[word.sort](grammar, word)
    return grammar


def _saying(word: Declaration, given: dict[str, Noun]) -> Say | None:
    args = tuple(given.get(label) for label in word.labels)
    fit = all(fits(arg, kind) for arg, kind in zip(args, word.kinds, strict=True))
    return Say(word, args) if fit else None


def _add_clause(grammar: Grammar, phrase: str, make: Make, deed: bool = False) -> None:
    found = SUBJECT_AND_VERB.fullmatch(phrase)
    if found is None:
        add_phrase(grammar, "impersonal" if deed else "bare clause", phrase, make)
        return
    subject, verb, rest = found.groups()

    def of_the_hole(given: dict[str, Noun]) -> Clause | None:
        return make({**given, subject: HOLE})

    if verb in ("may", "must"):
        if deed:
            add_phrase(
                grammar,
                "deed",
                rest,
                of_the_hole,
                "(may|can)" if verb == "may" else "(must|has to)",
            )
    elif verb != "is":
        add_verb(
            grammar,
            subject,
            [without_s(each) for each in verb.strip("()").split("|")],
            rest,
            make,
            deed,
        )
    elif deed:
        add_phrase(grammar, "deed", rest, of_the_hole, "(is|are|be|gets|get)")
        if subject != PLAYER and "<" in rest:
            add_phrase(grammar, "without is", rest, of_the_hole)
    else:
        first = re.findall(r"\w+", rest.partition("<")[0])[:1]
        located = bool(PREPOSITIONS.intersection(first))
        add_phrase(grammar, "located" if located else "complement", rest, of_the_hole)
        add_gaps(grammar, subject, BE, rest, make)


def _add_fact(grammar: Grammar, word: Declaration) -> None:
    make = partial(_saying, word)
    for phrase in word.phrases[is_having(word) and word.sort != "phrase" :]:
        simple = re.fullmatch(r"<([^<>']+)> is (an? |the )?(?:<([^<>']+)>|([\w' -]+))", phrase)
        first = re.findall(r"\w+", phrase)[0]
        if simple and simple[3] and not simple[2]:
            _add_named_adjectives(grammar, word, simple[1], simple[3])
        elif simple and simple[4] and (simple[2] or not _is_a_place(simple[4])):
            fact = make({simple[1]: HOLE})
            assert fact is not None
            if simple[2] == "the ":
                title = Thing(word.kinds[0], "the", mods=(fact,), flags=frozenset({"title"}))
                grammar.name("title", ("the", *words_of(simple[4])), title)
                grammar.name("title", ("the", "current", *words_of(simple[4])), title)
            elif simple[2]:
                for words, plural in with_plurals(simple[4]):
                    flags = frozenset({"plural"} if plural else ())
                    grammar.name(
                        "adjective noun", words, Thing(word.kinds[0], mods=(fact,), flags=flags)
                    )
            else:
                grammar.name("adjective", words_of(simple[4]), fact)
        elif choices := re.fullmatch(r"<([^<>']+)> is \(([\w |]+)\)", phrase):
            for each in choices[2].split("|"):
                grammar.name("adjective", words_of(each), make({choices[1]: HOLE}))
        elif phrase.startswith("it is "):
            add_phrase(grammar, "when it is", phrase.removeprefix("it is "), make)
        elif phrase[0] != "<" and (first in PREPOSITIONS or first in ("every", "earlier", "later")):
            add_phrase(grammar, "occasion" if word.sort == "event" else "moment", phrase, make)
        else:
            _add_clause(grammar, phrase, make)
            _add_compound(grammar, phrase, make)
            if word.sort == "relation":
                _add_agent(grammar, phrase, make)


def _add_agent(grammar: Grammar, phrase: str, make: Make) -> None:
    """`<Player> rides <Horse>` gives `its rider` and `the rider of a Horse`."""
    if not (found := re.fullmatch(rf"<{PLAYER}> ([a-z]+s) <(\w+)>", phrase)):
        return
    agent = f"{without_s(found[1]).removesuffix('e')}er"

    def of(thing: Noun) -> Thing | None:
        does = make({PLAYER: HOLE, found[2]: thing})
        return Thing(PLAYER, "a", mods=(does,), flags=frozenset({"any"})) if does else None

    grammar.add("head", f"(its|their|the) {agent}", lambda: of(IT))
    grammar.add("simple", f"(the {agent}|{agent}s) of {{single}}", of)
    grammar.add("simple", f"{{head}} 's {agent}", of)


def _is_a_place(words: str) -> bool:
    return " " in words and words.split()[0] in PREPOSITIONS


def _add_compound(grammar: Grammar, phrase: str, make: Make) -> None:
    """`<Room> is on <Floor>` gives `a Floor 2 Room`, and `<Room's> name ...` gives `whose name`."""
    if found := re.fullmatch(r"<(\w+)'s> (.*)", phrase):
        add_phrase(
            grammar, "tail", f"whose {found[2]}", lambda given: make({**given, found[1]: HOLE})
        )
    elif (place := re.fullmatch(r"<(\w+)> is \(?(?:in|on)\b[\w|)]* <(\w+)>", phrase)) and place[
        1
    ] != PLAYER:
        what, where = place.groups()
        grammar.add(
            "modifier",
            f"{{name of {where}}} ! {{{where} itself}}",
            lambda name, _: make({what: HOLE, where: name[0]}),
        )
        grammar.add(
            "modifier",
            f"{{{where} itself}} ! {{count}}",
            lambda _, n: make({what: HOLE, where: Name(where, n.value)}),
        )


def _add_named_adjectives(grammar: Grammar, word: Declaration, subject: str, kind: str) -> None:
    """In `<Card> is <Colour>`, each Colour is an adjective, and can stand for such a Card."""

    def fact(found: tuple[Name, bool]) -> Say | None:
        return _saying(word, {subject: HOLE, kind: found[0]})

    def noun(found: tuple[Name, bool]) -> Thing | None:
        flags = frozenset({"plural"} if found[1] else ())
        return Thing(subject, mods=(it,), flags=flags) if (it := fact(found)) else None

    grammar.add("adjective", f"{{name of {kind}}}", lambda found: None if found[1] else fact(found))
    grammar.add("adjective noun", f"{{name of {kind}}}", noun)
    grammar.add("adjective noun", f"{{plural of {kind}}}", noun)


def _add_deed(grammar: Grammar, word: Declaration) -> None:
    for phrase in word.phrases:
        _add_clause(grammar, phrase, partial(_saying, word), deed=True)
        if found := re.fullmatch(r"<(\w+)> (\([^()]*\)|\S+) (.*) with <other \1>", phrase):
            verbs = "|".join(f"{without_s(each)}~" for each in found[2].strip("()").split("|"))
            grammar.add(
                "impersonal", f"{{np}} [shall|will] ({verbs}) {found[3]}", partial(_mutual, word)
            )


def _mutual(word: Declaration, two: Noun) -> Say | None:
    """`Both Players swap places`."""
    if two in (BOTH, Pronoun("them")):
        return Say(
            word, tuple(Thing(PLAYER, "the", flags=frozenset({it})) for it in ("first", "second"))
        )
    is_pair = isinstance(two, Group) and two.joint == "and" and len(two.members) == 2
    return Say(word, two.members) if isinstance(two, Group) and is_pair else None


def _add_paraphrase(grammar: Grammar, word: Declaration) -> None:
    """Whether it is a condition or an effect shows only when its meaning is read."""
    try:
        _add_fact(grammar, word)
        _add_deed(grammar, word)
    except (BadPattern, IndexError):
        grammar.productions.clear()


def _add_attribute(grammar: Grammar, word: Declaration) -> None:
    for noun in word.phrases:
        for words, plural in with_plurals(noun):
            grammar.name("attribute", words, word)
            for more in (
                ("score", "rating", "level", "total", "count") if word.field and not plural else ()
            ):
                grammar.name("attribute", (*words, more), word)
            if word.counted:
                flags = frozenset({"plural"} if plural else ())
                grammar.name("noun", words, Thing(word.name, flags=flags, counter=word))
                if words[-1] in PREPOSITIONS:
                    grammar.name(
                        "noun", (*words, "it"), Thing(word.name, flags=flags, counter=word)
                    )

    def measured(given: dict[str, Noun]) -> Clause | None:
        owner, value = given[word.of], given[word.gives]
        bound = value.bound if isinstance(value, Thing) else None
        fit = fits(owner, word.of) and value != GAP and (bound or fits(value, word.gives))
        return Compared(Owned(word, owner), bound or Bound("", value)) if fit else None

    for phrase in word.also:
        _add_clause(grammar, phrase, lambda given: measured(given) if len(given) > 1 else None)


def _add_figure(grammar: Grammar, word: Declaration) -> None:
    for noun in word.phrases:
        grammar.name("figure noun", words_of(noun), word)
    if not word.verb:
        return
    verbs = [without_s(each) for each in word.verb.split("|")]
    grammar.say("figure verb", "|".join(f"{verb}~" for verb in verbs), word)
    nothing = Figuring(word, HOLE, "set")
    grammar.add(
        "priced",
        f"[({'|'.join(word.phrases)}) [:|of]] {{sum}}",
        lambda it: replace(nothing, amount=it) if it.kind == word.gives and not word.adds else None,
    )
    if "cost" in verbs:
        grammar.say("pay verb", "pay~", word)
        grammar.say("term", "free", nothing)
        grammar.add(
            "priced",
            "(obtainable|available|purchasable|sold) (for|at) {sum}",
            lambda it: replace(nothing, amount=it) if it.kind == word.gives else None,
        )
        grammar.add(
            "figuring",
            "[is|are] priced at {sum}",
            lambda it: replace(nothing, amount=it) if it.kind == word.gives else None,
        )
        grammar.say("figuring", "(is|are|be|becomes) free [of charge]", nothing)
    elif word.gives == MINUTES:
        grammar.add(
            "term", "{count} minute", lambda n: replace(nothing, amount=Name(MINUTES, n.value))
        )
        grammar.say("pay verb", "take~ | spend~ | need~", word)
        grammar.say("term", "half hour", replace(nothing, amount=Name(MINUTES, 30)))
        grammar.say("term", "(one hour|hour long)", replace(nothing, amount=Name(MINUTES, 60)))
        grammar.say("figuring", "(is|are|be) (instantaneous|instant)", nothing)
    elif word.adds:
        grammar.say("pay verb", "|".join(f"{verb}~" for verb in verbs), word)
        grammar.add(
            "figuring", f"{verbs[-1]}~ no {{nominal}}", partial(_none_of, word, Thing(word.of, "a"))
        )
        grammar.add(
            "figuring",
            "{figure verb} [{holder}] no {nominal}",
            lambda it, who, goods: _none_of(word, HOLE, goods, who) if it is word else None,
        )


def _none_of(
    figure: Declaration, subject: Noun, goods: Thing, payer: Noun | None = None
) -> Figuring | None:
    """`collects no Blue Tokens`, which is said of a Player or of what e does."""
    if goods.kind != figure.gives or goods.mods:
        return None
    payer = payer if subject == HOLE else HOLE
    if goods.name is None:
        return Figuring(figure, subject, "set", None, payer) if subject != HOLE else None
    return Figuring(figure, subject, "subtract", replace(goods, det="no"), payer)


def _add_each(category: str) -> Callable[[Grammar, Declaration], None]:
    def add(grammar: Grammar, word: Declaration) -> None:
        for phrase in word.phrases:
            add_phrase(grammar, category, phrase, partial(_saying, word))

    return add


def _add_span(grammar: Grammar, word: Declaration) -> None:
    _add_each("span")(grammar, word)
    for phrase in word.ending:
        add_phrase(grammar, "ending", phrase, partial(_saying, word))


def _add_period(grammar: Grammar, word: Declaration) -> None:
    for noun in word.phrases:
        for words, _ in with_plurals(noun):
            grammar.name("period noun", words, word)


def _add_goods(grammar: Grammar, word: Declaration) -> None:
    if word.place:
        grammar.say("place", word.place, word)


_ADDERS: dict[str, Callable[[Grammar, Declaration], None]] = {
    "fact": _add_fact,
    "relation": _add_fact,
    "event": _add_fact,
    "verb": _add_deed,
    "phrase": _add_paraphrase,
    "attribute": _add_attribute,
    "figure": _add_figure,
    "span": _add_span,
    "clock": _add_each("clock"),
    "aside": _add_each("aside"),
    "period": _add_period,
    "goods": _add_goods,
}


def _own_grammar(vocabulary: Vocabulary) -> Grammar:
    """Settings, blanks, and the titles of rules."""
    grammar = Grammar()
    for name, kind in vocabulary.settings.items():
        grammar.name("setting", ("the", *words_of(name)), Setting(kind, name))

    for rule in vocabulary.limiting:
        if (title := words_of(rule.title)) and not vocabulary.is_a_name(rule.title):
            grammar.name("rule", title, Citation(rule.number))

    def goods(thing: Thing) -> Thing:
        return (
            replace(thing, flags=thing.flags | {"goods"})
            if thing.kind in vocabulary.goods
            else thing
        )

    def blanks(tokens: Sequence[Token], at: int) -> Iterator[tuple[int, Slot]]:
        if tokens[at].word.startswith("<"):
            label = tokens[at].text.strip("<> ")
            bare = label.removeprefix("other ")
            known = bare in vocabulary.kinds or bare in QUANTITIES
            yield at + 1, Slot(label, bare if known else vocabulary.kind_of_blank(label))

    def some_goods(det: str, quality: Clause) -> Thing | None:
        """`nothing Musical`."""
        if not (isinstance(quality, Say) and quality.word.kinds[0] in vocabulary.goods):
            return None
        return goods(
            Thing(quality.word.kinds[0], "no" if det == "nothing" else "a", mods=(quality,))
        )

    grammar.add("head", "{=nothing|anything|something} ! {adjective}", some_goods)
    grammar.add("noun", "{adjective noun}", goods)
    grammar.scanners["blank"] = blanks
    return grammar
