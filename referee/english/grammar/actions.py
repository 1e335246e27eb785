"""The ways of naming an Action: in brackets, by its name alone, and as a verb."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from referee.english.grammar.clauses import running
from referee.english.grammar.phrases import PREPOSITIONS, add_verb
from referee.english.grammar.verbs import Verb
from referee.english.parsing.inflection import forms, plurals, stems_of, with_s
from referee.english.parsing.patterns import Grammar, merged
from referee.english.parsing.tokens import Token, words_of
from referee.english.syntax import HOLE, Clause, Does, Gerund, May, Noun, Part, Say, Thing, fits
from referee.english.tree import PLAYER, Name
from referee.english.vocabulary import Form, Vocabulary, form_of
from referee.mechanics.declarations import SLOT

_ACTION = frozenset({"action", "common"})
_LIKE = {"to": "(to|onto|into)", "on": "(on|onto|at)", "from": "(from|at)"}


def action_grammar(vocabulary: Vocabulary) -> Grammar:
    grammar, kind = Grammar(), vocabulary.action_kind

    def gerund(clause: Clause) -> Noun | None:
        """What is done, when the doing of it is a sentence's subject."""
        if isinstance(clause, Does) and kind:
            return (
                Gerund(clause, kind)
                if any(clause.blanks) or clause.adjuncts
                else _named(kind, clause.form)
            )
        if isinstance(clause, Say) and clause.word.sort in ("event", "phrase"):
            done = [each for each in clause.word.kinds if each in vocabulary.occasions]
            return Gerund(clause, done[0] if done else "")
        return None

    grammar.add("gerund", "{ing}", gerund)
    grammar.add("gerund", "{ing} {running}", lambda does, times: Gerund(running(does, *times), ""))
    grammar.add("infinitive", "{finite}", gerund)
    if kind is None:
        return grammar

    def bracketed(tokens: Sequence[Token], at: int) -> Iterator[tuple[int, Thing]]:
        if tokens[at].word.startswith("["):
            if form := vocabulary.form_called(tokens[at].text):
                yield at + 1, _named(kind, form.text)
            elif filled := filled_in(vocabulary, tokens[at].text):
                yield at + 1, replace(_named(kind, filled.form), mods=(filled,))

    grammar.scanners["action name"] = bracketed
    grammar.add(
        "performed",
        "{single}",
        lambda it: Say(vocabulary.occasions[kind], (HOLE, it)) if it.kind == kind else None,
    )

    def open_to(action: Thing, sort: Thing, who: Noun) -> Part | None:
        done = replace(action, mods=sort.mods, terms=sort.terms)
        may = May(Say(vocabulary.occasions[kind], (HOLE, done)))
        return Part(who, may) if sort.kind == kind and not sort.name else None

    grammar.add(
        "part",
        "{action name} is a [new] {nominal} [which is] (open|available) to {holder}",
        open_to,
    )

    def in_apposition(action: Thing, sort: Thing) -> Thing | None:
        is_one = sort.kind == kind and not sort.name
        return replace(action, mods=sort.mods, terms=sort.terms) if is_one else None

    itself = f"{{{kind} itself}}"
    grammar.add("noun", f"{{action name}} [{itself}]", lambda it, _: it)
    grammar.add("noun", f"{itself} [of|called|named|known as] {{action name}}", lambda _, it: it)
    grammar.add("noun", f"{itself} OPEN {{action name}} CLOSE", lambda _, it: it)
    grammar.add("nominal", "{action name} , a {nominal}", in_apposition)
    grammar.add("noun", f"{{bare action}} {itself}", lambda it, _: it)
    grammar.add("noun", f"{itself} [of] {{bare action}}", lambda _, it: it)
    words = [
        each.name
        for sort in ("fact", "relation")
        for each in vocabulary.all(sort)
        if not (each.value or "").startswith(each.name[1:].partition(">")[0])
    ]
    declared = frozenset(
        each.partition("> ")[2].removeprefix("is ").partition(" ")[0].lower() for each in words
    )
    blanks = {
        text: tuple(map(vocabulary.kind_of_blank, form.labels))
        for text, form in vocabulary.forms.items()
    }
    named = {it.lower() for each in vocabulary.goods for it, _ in vocabulary.names.get(each, ())}

    def clashing(text: str) -> frozenset[str]:
        """A Whistle that can be bought is not a use of [Whistling at <Player>]."""
        return frozenset(named.intersection(stems_of(text.partition(" ")[0].lower())))

    return merged(
        grammar,
        *(
            _form_grammar(kind, Form(text), kinds, declared, clashing(text))
            for text, kinds in blanks.items()
        ),
    )


def _named(kind: str, form: str) -> Thing:
    return Thing(kind, name=Name(kind, form), flags=_ACTION)


def filled_in(vocabulary: Vocabulary, written: str) -> Does | None:
    """An Action that is written with names in its blanks."""
    for form in vocabulary.forms.values():
        pattern = "(.+?)".join(map(re.escape, SLOT.split(form.text)[::2]))
        if form.labels and (found := re.fullmatch(pattern, form_of(written), re.IGNORECASE)):
            blanks: list[Noun | None] = []
            for label, typed in zip(form.labels, found.groups(), strict=True):
                kind = vocabulary.kind_of_blank(label) or ""
                known = vocabulary.names.get(kind, ())
                meant = [value for name, value in known if words_of(name) == words_of(typed)]
                if typed.isdigit() and kind == "number":
                    blanks.append(Name(kind, int(typed)))
                elif len(meant) == 1 or SLOT.fullmatch(typed):
                    blanks.append(Name(kind, meant[0]) if meant else None)
            if len(blanks) == len(form.labels):
                return Does(form.text, None, tuple(blanks))
    return None


@lru_cache(maxsize=1024)
def _form_grammar(
    kind: str,
    form: Form,
    kinds: tuple[str | None, ...],
    declared: frozenset[str],
    goods: frozenset[str],
) -> Grammar:
    """A word that the rules have `declared` keeps that meaning, as `wears` or `Blocked` might."""
    grammar = Grammar()
    grammar.name("bare action", form.name, _named(kind, form.text))
    first, _, rest = form.text.partition(" ")
    is_verb = re.fullmatch(r"[A-Za-z]{2,}ing", first)
    verbs = stems_of(first.lower())
    if len(form.name) == 1 and form.labels:
        # `a Push`, for [Pushing <Player>].
        for noun in (it for it in (verbs if is_verb else form.name) if it not in goods):
            grammar.name(
                "noun", (noun,), replace(_named(kind, form.text), flags=frozenset({"action"}))
            )
            grammar.name("noun", (with_s(noun),), _named(kind, form.text))
    for noun in (form.name[-1], *plurals(form.name[-1])) if form.name[1:] else ():
        grammar.name("means", (noun,), True)
    if not is_verb:
        return grammar
    if declared & forms(*verbs).present:
        return grammar
    is_status = bool(declared & forms(*verbs).participle)
    labels = [f"{kind or 'text'} {at}" for at, kind in enumerate(kinds)]

    def make(given: dict[str, Noun]) -> Does | None:
        blanks = tuple(given.get(label) for label in labels)
        pairs = zip(blanks, kinds, strict=True)
        if not all(it is None or (kind and fits(it, kind)) for it, kind in pairs):
            return None
        topic = given.get("topic")
        if not fits(given.get("doer"), PLAYER) or topic not in (None, HOLE):
            return None
        return Does(form.text, given.get("doer"), blanks, topic=topic, is_status=is_status)

    add_verb(grammar, "doer", verbs, _objects(rest, labels), make)
    _add_roles(grammar, form, verbs, () if is_status else kinds)
    if re.fullmatch(r"[A-Za-z ]+", rest) and not PREPOSITIONS.intersection(words_of(rest)):
        topic = words_of(re.sub("^(?:the|an?) ", "", rest))
        for last in (topic[-1], *plurals(topic[-1])):
            flags = frozenset({"plural"} if last != topic[-1] else ())
            grammar.name("noun", (*topic[:-1], last), Thing(form.text, flags=flags))
        passive = Verb(frozenset({"passive"}), Does(form.text, None, topic=HOLE))
        grammar.say("verb", "|".join(f"{verb}^" for verb in verbs), passive)
    return grammar


def _objects(rest: str, labels: Sequence[str]) -> str:
    """What follows the verb. Each blank may be left out, with the word that leads into it."""
    rest = re.sub(r" ?\(<[^<>]*>\)", "", rest)
    pieces = SLOT.split(re.sub(r"[^\w <>]", " ", rest))
    if len(pieces) == 1:
        words = re.sub("^(?:the|an?) ", "", rest).split()
        if (
            not words
            or PREPOSITIONS.intersection(map(str.lower, words))
            or not rest.replace(" ", "").isalpha()
        ):
            return " ".join(re.findall(r"\w+", rest))
        return f"[a|the|eir|one|some] {' '.join(words[:-1])} ({words[-1]}|{words[-1]}s)"
    pairs = zip(pieces[:-1:2], labels, strict=False)
    return " ".join(
        [
            *(
                f"[{_LIKE.get(words.strip(), words.strip())} <{label}>]".replace("[ <", "[<")
                for words, label in pairs
            ),
            pieces[-1],
        ]
    )


def _add_roles(
    grammar: Grammar, form: Form, verbs: tuple[str, ...], kinds: tuple[str | None, ...]
) -> None:
    """`the Pushing Player`, `the Pusher` and `the Pushed Player`."""
    found = forms(*verbs)
    doer: Any = Thing(PLAYER, mods=(Does(form.text, HOLE),), flags=frozenset({"role"}))
    grammar.say("noun", f"({'|'.join(sorted(found.ing))}) ! player", doer)
    grammar.say(
        "noun", "|".join(f"{word[:-3]}er|{word[:-3]}or" for word in sorted(found.ing)), doer
    )
    if kinds and kinds[0] and re.match(r"\w+ <", form.text):
        done = Thing(kinds[0], mods=(Does(form.text, None, (HOLE,)),), flags=doer.flags)
        grammar.say("noun", f"({'|'.join(sorted(found.participle))}) ! {{{kinds[0]} itself}}", done)
