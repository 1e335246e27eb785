"""Finds the numbers that a rule gives to each Player, or to the game."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from referee.english.grammar.numbers import add_to as add_numbers
from referee.english.new_words.words import NewWord, is_known, names_at
from referee.english.parsing.chart import Chart
from referee.english.parsing.inflection import forms, singular_of
from referee.english.parsing.patterns import Grammar
from referee.english.parsing.tokens import Token, Words, tokenise
from referee.english.tree import GAME, PLAYER
from referee.english.vocabulary import Vocabulary


@cache
def counter_grammar() -> Grammar:
    grammar = Grammar(scanners={"new": names_at})
    add, say = grammar.add, grammar.say
    add_numbers(grammar)
    say("holder", "(each|every|a) player | all players | players | everybody", PLAYER)
    say("holder", "the (game|club)", GAME)
    score = (
        "(score|rating|level|value|counter|total|number|statistic|stat|attribute|quantity|count|"
        "tally)"
    )
    add(
        "counter",
        "a (number|count|tally|stock|supply|total|balance) of {new}",
        lambda name: (name, True),
    )
    add(
        "counter",
        f"a [new] [numerical|whole] {score} (called|named|known as) [eir] {{new}}",
        lambda name: (name, name.endswith("s") and not name.endswith("ss")),
    )
    add("counter", "a (level|degree|measure) of {new}", lambda name: (name, False))
    add("counter", f"a {{new}} [{score}]", lambda name: (name, False))
    add(
        "sentence",
        "{holder} [shall] (has|have|keeps|keep) {counter} [of {count}] [{facts}]",
        lambda kind, it, n, facts: (
            kind,
            *it,
            (*([("start", n.value)] if n else []), *(facts or ())),
        ),
    )
    add(
        "sentence",
        "{holder} [shall] (starts|start|begins|begin) [(the|each|a) game] with ({count}|no) "
        "{new} [{facts}]",
        lambda kind, n, name, facts: (
            kind,
            name,
            True,
            (("start", n.value if n else 0), *(facts or ())),
        ),
    )
    add(
        "sentence",
        "(it|this|they|[a player 's|each player 's|eir|the] {new}) {facts}",
        lambda name, facts: ("", name or "", False, facts),
    )
    add(
        "sentence",
        "{holder} [shall] (has|have) {count} {new} {at first} [{facts}]",
        lambda kind, n, name, _, facts: (kind, name, True, (("start", n.value), *(facts or ()))),
    )
    add(
        "facts",
        "[and|but|;] [which|that] ({fact}|OPEN {facts} CLOSE) [{facts}]",
        lambda a, b, more: (*(a or b or ()), *(more or ())),
    )
    add(
        "fact",
        "([is|are] initially [set to] | (start~|begin~) [the game|off|out] (at|with|as) | "
        "with a (initial|starting) value of | default~ to) ({count}|none) [{at first}]",
        lambda n, _: (("start", n.value if n else 0),),
    )
    add("fact", "(is|are) {count} {at first}", lambda n, _: (("start", n.value),))
    add("fact", "{at first} ({count}|none)", lambda _, n: (("start", n.value if n else 0),))
    say(
        "at first",
        "at the (start|beginning) [of (the|a|each) game] | (to begin|to start) with | when e "
        "joins [the game|the club] | at first",
        True,
    )
    never = "[can|may] (never|not) [go~|fall~|drop~|rise~|be|is]"
    add(
        "fact",
        f"({never} (below|less than|lower than) | with a minimum of) {{count}}",
        lambda n: (("least", n.value),),
    )
    add(
        "fact",
        f"({never} (above|more than|higher than|exceed~) | (with|to|up to) a maximum of) {{count}}",
        lambda n: (("most", n.value),),
    )
    add(
        "fact",
        "[is|range~|run~] [always] (between|from) {count} (and|to) {count}",
        lambda a, b: (("least", a.value), ("most", b.value)),
    )
    say("fact", f"{never} negative", (("least", 0),))
    say("fact", "(may|can) (be|go) negative", (("least", None),))
    say(
        "fact",
        "[is|are] (a whole number|(shown|recorded|tracked|listed|kept) (in|on) the (gsd|"
        "digest|game state document))",
        (),
    )
    return grammar


def counters_in(
    sentences: Sequence[Words], grammar: Grammar
) -> tuple[list[NewWord], dict[int, str]]:
    """The counters, and for each sentence that does no more than declare one, its name."""
    found: dict[str, NewWord] = {}
    declaring: dict[int, str] = {}
    for at, words in enumerate(sentences):
        readings: list[Any] = Chart(counter_grammar(), words.tokens).whole("sentence")
        for kind, name, counted, facts in sorted(readings, key=lambda each: len(each[1])):
            singular = singular_of(name)
            known = next(
                (each for each in (name, singular) if each in found),
                declaring.get(at - 1) if not name else None,
            )
            if known is None and kind and not is_known(name, grammar, name in words.text):
                known = singular if counted else name
                found[known] = NewWord(
                    "counter", known, kind, counted, least=0 if counted else None
                )
            if known is not None:
                found[known], declaring[at] = replace(found[known], **dict(facts)), known
                break
    return list(found.values()), declaring


def divided(words: Words) -> tuple[Words, Words | None]:
    """A sentence that declares a counter, apart from what it goes on to say of it."""
    chart, tokens = Chart(counter_grammar(), words.tokens), words.tokens
    ends = [end for end, (kind, *_) in chart.probe("sentence", 0) if kind]
    if not ends or (end := max(ends)) > len(tokens) - 2 or tokens[end].word not in ("and", "which"):
        return words, None
    changes = forms("go", "rise", "fall", "drop", "increase", "decrease").present | {"is"}
    subject = "It" if tokens[end + 1].word in changes else "A Player"
    first, rest = words.text[: tokens[end].start], words.text[tokens[end].end :]
    return tokenise(first), tokenise(subject + rest)


def gained_in(
    sentences: Sequence[Words], vocabulary: Vocabulary, grammar: Grammar
) -> list[NewWord]:
    """Something that Players gain, and that the rule speaks of again, needs no declaring."""
    gains, found = forms("gain", "get", "receive", "earn", "collect", "score").present, {}
    whole = " ".join(each.text for each in sentences)
    for words in sentences:
        tokens = [*words.tokens, Token("", "", 0, 0)]
        chart = Chart(grammar, words.tokens)
        for at in range(2, len(words.tokens)):
            counted = tokens[at - 1].word == "a" or chart.probe("count", at - 1)
            is_gained = any(each.word in gains for each in tokens[max(at - 4, 0) : at - 1])
            if not (is_gained and counted and tokens[at].is_capital):
                continue
            end, name = [(at, ""), *names_at(tokens, at)][-1]
            name = name if tokens[at - 1].word in ("a", "one", "1") else singular_of(name)
            is_new = not any(
                chart.probe(each, n) for each in ("noun", "attribute") for n in (at, end - 1)
            )
            if name and is_new and whole.count(name) > 1:
                goods = [kind for kind, it in vocabulary.goods.items() if it.create]
                carried = goods and re.search(rf"\bcarr\w+ (?:\w+ ){{1,4}}{name}", whole)
                found[name] = (
                    NewWord("goods", name, goods[0])
                    if carried
                    else NewWord("counter", name, PLAYER, True, least=0)
                )
    return list(found.values())
