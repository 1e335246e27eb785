"""Turns one declared phrase into productions: active, passive and relative."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from referee.english.grammar.clauses import BE
from referee.english.grammar.nouns import REPEATED
from referee.english.grammar.verbs import Verb, any_form, uses_of
from referee.english.parsing.inflection import forms, plurals
from referee.english.parsing.patterns import Grammar
from referee.english.parsing.tokens import words_of
from referee.english.syntax import GAP, HOLE, TOPIC, Clause, Noun, Say, Thing
from referee.english.tree import PLAYER, QUANTITIES
from referee.mechanics.declarations import SLOT
from referee.rulebook.wordlists import word_set

PREPOSITIONS = word_set(
    """at in on to from through for along with against by of between during outside inside within
    before after until over across via near beside north south east west off adjacent next into
    without"""
)
SUBJECT_AND_VERB = re.compile(r"<([^<>']+)> (\([^()]*\)|\S+) ?(.*)")
_BEFORE_SLOT = re.compile(r"(\([^()]*\)|\w+) $")
_PLACE = re.compile(r"(\([^()]*\)|\b\w+) <([A-Z]\w+)>(?=$| \[)")

_TOPIC = re.compile(r"(?:\[a\]|an?|the) ([A-Z][a-z]+(?: [A-Z][a-z]+)?)(?= |$)")
_TIMES = "<number> times"

Make = Callable[[dict[str, Noun]], Clause | None]


def add_phrase(
    grammar: Grammar, category: str, text: str, make: Callable[..., Any], before: str = ""
) -> None:
    """Adds a phrase with blanks. `make` is given what fills them, after any earlier captures."""
    labels = SLOT.findall(text)

    def slot(found: re.Match[str]) -> str:
        if found[0].endswith("'s>"):
            return "{owner}"
        if found[1].removeprefix("other ") in QUANTITIES:
            return "{measure}"
        leading = _BEFORE_SLOT.search(text[: found.start()])
        word = re.findall(r"\w+", leading[1])[0] if leading else ""
        return f"{{np after {word}}}" if word in REPEATED else "{np}"

    def build(*values: Any) -> Any:
        earlier, filled = values[: len(values) - len(labels)], values[len(values) - len(labels) :]
        return make(*earlier, {label: it for label, it in zip(labels, filled, strict=True) if it})

    grammar.add(category, f"{before} {SLOT.sub(slot, text.replace(_TIMES, '{so often}'))}", build)
    if (
        (place := _PLACE.search(text))
        and {"at", "to"} & set(re.findall(r"\w+", place[1]))
        and place[2] != PLAYER
    ):
        there = Thing(place[2], "the", flags=frozenset({"that", "there"}))
        add_phrase(
            grammar,
            category,
            f"{text[: place.start()]}there{text[place.end() :]}",
            lambda *given: make(*given[:-1], {**given[-1], place[2]: there}),
            before,
        )


def add_verb(
    grammar: Grammar, subject: str, verbs: Sequence[str], rest: str, make: Make, deed: bool = False
) -> None:
    """Adds a verb in the active, in the passive, and with each object gone to a relative."""
    if deed:
        present = f"({'|'.join(f'{verb}~' for verb in verbs)})"
        add_phrase(grammar, "deed", rest, lambda given: make({**given, subject: HOLE}), present)
    else:

        def active(word: str, given: dict[str, Noun]) -> Verb | None:
            clause = make({**given, subject: HOLE})
            return Verb(uses_of(word, *verbs), clause) if clause else None

        add_phrase(grammar, "verb", rest, active, any_form(*verbs))
        _add_topic(grammar, subject, verbs, rest, make)
        finite = f"({'|'.join(sorted(forms(*verbs).present | forms(*verbs).past))})"
        add_gaps(grammar, subject, finite, rest, make)
        done = f"({'|'.join(sorted(forms(*verbs).participle))})"
        add_gaps(grammar, subject, done, rest, make, "gapped past")
        doing = f"({'|'.join(sorted(forms(*verbs).ing))})"
        add_gaps(grammar, subject, f"(is|are) {doing}", rest, make)
        if rest.lstrip("[").startswith("<"):  # `the wearing of a Hat`
            named = partial(active, min(forms(*verbs).ing))
            add_phrase(grammar, "verb", rest, _with_an_object(named), f"[the] {doing} of")
    if first := re.match(r"\[?<([^<>']+)>\]? ?(.*)", rest):
        done = f"({'|'.join(f'{verb}^' for verb in verbs)})"

        def passive(given: dict[str, Noun]) -> Any:
            clause = make({**given, first[1]: HOLE})
            return clause and (clause if deed else Verb(frozenset({"passive"}), clause))

        text = f"{first[2]} [by <{subject}>]"
        add_phrase(
            grammar, "deed" if deed else "verb", text, passive, f"{BE} {done}" if deed else done
        )


def _with_an_object(make: Callable[[dict[str, Noun]], Any]) -> Callable[[dict[str, Noun]], Any]:
    return lambda given: make(given) if given else None


def _add_topic(grammar: Grammar, subject: str, verbs: Sequence[str], rest: str, make: Make) -> None:
    """From `lays a Trap at <Depot>`, `Traps may not be laid at` and `a Trap is laid at`."""
    if not (found := _TOPIC.match(rest)):
        return
    words = words_of(found[1])
    topic = f"{TOPIC}{found[1]}"
    for last in (words[-1], *plurals(words[-1])):
        flags = frozenset({"plural"} if last != words[-1] else ())
        grammar.name("topic", (*words[:-1], last), Thing(topic, flags=flags))

    def passive(given: dict[str, Noun]) -> Verb | None:
        clause = make(given)
        if not isinstance(clause, Say):
            return None
        return Verb(frozenset({"passive"}), replace(clause, topic=topic))

    done = f"({'|'.join(f'{verb}^' for verb in verbs)})"
    add_phrase(grammar, "verb", f"{rest[found.end() :]} [by <{subject}>]", passive, done)


def add_gaps(
    grammar: Grammar, subject: str, verb: str, rest: str, make: Make, category: str = "gapped"
) -> None:
    def gapped(label: str, fronted: frozenset[str], given: dict[str, Noun]) -> Any:
        clause = make({**given, subject: HOLE, label: GAP})
        return clause and (fronted, clause)

    for slot in SLOT.finditer(rest):
        before, after = rest[: slot.start()], rest[slot.end() :]
        if slot[0].endswith("'s>"):
            continue
        if before.count("[") > before.count("]"):
            start, end = before.rindex("["), after.index("]")
            before, after = before[:start] + before[start + 1 :], after[:end] + after[end + 1 :]
        add_phrase(
            grammar, category, before + after, partial(gapped, slot[1], frozenset({""})), verb
        )
        leading = _BEFORE_SLOT.search(before)
        if leading and (words := PREPOSITIONS.intersection(re.findall(r"\w+", leading[1]))):
            shorter = before[: leading.start()] + after
            add_phrase(grammar, category, shorter, partial(gapped, slot[1], words), verb)
