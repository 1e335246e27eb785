"""Finds the Actions, goods and markers that a rule names."""

import re
from collections.abc import Sequence

from rapidfuzz import fuzz, process

from referee.english.grammar.actions import filled_in
from referee.english.new_words.words import (
    PLACING,
    NewWord,
    is_a_slip,
    is_known,
    names_at,
    topics_of,
)
from referee.english.parsing.chart import Chart
from referee.english.parsing.inflection import forms, singular_of
from referee.english.parsing.patterns import Grammar
from referee.english.parsing.tokens import Token, Words, tokenise, words_of
from referee.english.tree import GAME, PLAYER
from referee.english.vocabulary import Form, Vocabulary, form_of

_SOLD = r"(?:(?:may|can) (?:only )?be (?:purchased|bought|had)|is (?:sold|(?:on|for) sale))\b"
_PRICED = re.compile(r"costs \w+ \w+(?: tokens?)?(?: and .*)?")
_BOUGHT = re.compile(r"\b(?:may|can) (?:buy|purchase) a$")


def short_names_in(
    sentences: Sequence[Words], vocabulary: Vocabulary, grammar: Grammar
) -> list[NewWord]:
    """`the Lamp`, in a rule that speaks of one kind of Lamp."""
    whole, found = " ".join(each.text for each in sentences), []
    for kind in vocabulary.goods:
        named = [
            name for name, _ in vocabulary.names.get(kind, ()) if " " in name and name in whole
        ]
        heads = [(it, part.split()[-1]) for it in named for part in it.split(" of ")]
        for name, last in heads:
            alone = sum(last in each.split() for each in named) == 1
            if (
                alone
                and re.search(rf"\b{re.escape(last)}s?\b", whole.replace(name, ""))
                and (last.lower() in topics_of(vocabulary) or not is_known(last, grammar, True))
            ):
                found.append(NewWord("short name", last, kind, means=name))
    return found


def actions_in(sentences: Sequence[Words], vocabulary: Vocabulary) -> list[NewWord]:
    kind = vocabulary.action_kind
    written = [
        form_of(t.text) for words in sentences for t in words.tokens if t.word.startswith("[")
    ]
    found: dict[tuple[str, ...], NewWord] = {}
    for form in sorted(written, key=len, reverse=True) if kind else ():
        known = vocabulary.form_called(form) or filled_in(vocabulary, form)
        slip = process.extractOne(
            Form(form).name,
            [f.name for f in vocabulary.forms.values()],
            scorer=fuzz.ratio,
            processor=" ".join,
            score_cutoff=90,
        )
        if (
            not known
            and not slip
            and re.fullmatch(r"[A-Za-z<][\w <>:'()+-]{1,80}", form)
            and Form(form).name
        ):
            found.setdefault(Form(form).name, NewWord("action", form, kind or ""))
    return list(found.values())


def nouns_in(sentences: Sequence[Words], vocabulary: Vocabulary, grammar: Grammar) -> list[NewWord]:
    """Goods and markers, each found by the words around its name."""
    found: dict[str, NewWord] = {}
    placing = forms(*PLACING)
    places = [
        kind
        for kind in vocabulary.bearers
        if kind not in (PLAYER, GAME) and kind not in vocabulary.goods
    ]
    for words in sentences:
        said, chart = [token.word for token in words.tokens], Chart(grammar, words.tokens)
        for at in range(len(said)):
            for end, name in reversed(list(names_at(words.tokens, at))):
                after = " ".join(said[end : end + 6])
                if not (words.tokens[at].is_capital or words.tokens[at].quotation) or said[at] in (
                    "a",
                    "the",
                    "it",
                    "this",
                    "they",
                    "these",
                    "that",
                    "there",
                ):
                    continue
                for kind, goods in vocabulary.goods.items():
                    noun = kind.lower()
                    called = _is_called(kind, chart, said, at)
                    opens = at <= (said[0] in ("a", "the")) or said[at - 2 : at] == ["have", "a"]
                    defined = opens and _says_it_is(kind, chart, words.tokens, end)
                    is_bought = _BOUGHT.search(" ".join(said[:at])) and after.startswith("for ")
                    is_priced = (
                        at == 1
                        and _PRICED.fullmatch(" ".join(said[end:]))
                        and not (is_known(name, grammar) or is_a_slip(name, vocabulary))
                    )
                    if goods.create and (
                        called
                        or is_priced
                        or is_bought
                        or defined
                        or (after.split()[:1] == [noun] and words.tokens[at].quotation)
                    ):
                        many = after.startswith("are ") and not after.startswith("are a ")
                        name = singular_of(name) if many else name
                        taken = any(
                            words_of(it) == words_of(name)
                            for it, _ in vocabulary.names.get(kind, ())
                        )
                        is_noun = any(
                            not (it.mods or "action" in it.flags)
                            for it in Chart(grammar, tokenise(name).tokens).whole("noun")
                        )
                        if not (taken or is_noun or any(name in each for each in found)):
                            found[name] = NewWord("goods", name, kind)
                placed = said[at - 2 : at - 1] and said[at - 2] in placing.present | placing.ing
                is_placed = (
                    said[end : end + 1] == ["is"]
                    and set(said[end + 1 : end + 2]) & placing.participle
                )
                somewhere = said[at - 1 : at] in (["a"], ["one"]) and {"at", "on", "there"} & set(
                    after.split()
                )
                last = set(words_of(name)[-1:])
                is_free = bool(last - (grammar.words - topics_of(vocabulary))) and not any(
                    name in each for each in found
                )
                if places and somewhere and (placed or is_placed) and is_free:
                    found[name] = NewWord("marker", name, places[0])
    return list(found.values())


def _is_called(kind: str, chart: Chart, said: Sequence[str], at: int) -> bool:
    """Whether the words up to here are such as `an Item known as the`."""
    before = " ".join(said[:at])
    link = re.search(r" (?:(?:called|named|known as|:)(?: the| a)?|the)$", before)
    if link is None or (link[0] == " the" and not re.search(r"\b(?:new|there)\b", before)):
        return False
    end = at - len(link[0].split())
    nouns = [found for start in range(max(end - 3, 0), end) for found in chart.probe("noun", start)]
    return any(last == end and it.kind == kind and not it.name for last, it in nouns)


def _says_it_is(kind: str, chart: Chart, tokens: Sequence[Token], at: int) -> bool:
    """Whether the words from here on are such as `is a Magic Item`."""
    rest = " ".join(token.word for token in tokens[at:])
    if tokens[0].word == "a" and re.match(
        rf"{_SOLD}|costs .* and ({_SOLD}|is a {kind.lower()})", rest
    ):
        return True
    in_apposition = rest and tokens[at].after_comma
    verb = "(?=a )" if in_apposition else "(?:is|are|shall be) "
    linking = re.match(rf"{verb}(?:a )?(?:new )?(?:(?:type|kind|sort) of )?", rest)
    nouns = chart.probe("nominal", at + len(linking[0].split())) if linking else []
    is_plural_of_sort = linking and "a" not in linking[0].split()
    return any(
        it.kind == kind
        and not it.name
        and not (is_plural_of_sort and it.mods and "plural" not in it.flags)
        for _, it in nouns
    )
