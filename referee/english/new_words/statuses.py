"""Finds the statuses, categories and titles that a rule may be bringing in."""

import re
from collections.abc import Sequence, Set

from referee.english.grammar.bearing import MEANS_MORE
from referee.english.new_words.words import NewWord, is_a_slip, names_at, topics_of
from referee.english.parsing.chart import Chart
from referee.english.parsing.inflection import singular_of
from referee.english.parsing.patterns import Grammar
from referee.english.parsing.tokens import Token, Words, words_of
from referee.english.vocabulary import Vocabulary

_TITLE = re.compile(r"\b(?:becomes?|is|as) the ((?:[A-Z][a-z]+ ){1,2}[A-Z][a-z]+)\b")


MOST_NEW_WORDS = 12


def statuses_in(
    sentences: Sequence[Words], vocabulary: Vocabulary, grammar: Grammar
) -> list[NewWord]:
    """Any word with a capital and no meaning may be one. It is kept if the rule gives it one."""
    meant = grammar.words - topics_of(vocabulary)
    uses: list[tuple[str, str]] = []
    titles = [it for words in sentences for it in _TITLE.findall(words.text)]
    titles = [each for each in titles if words_of(each)[-1] not in meant]
    for words in sentences:
        chart, at = Chart(grammar, words.tokens), 0
        tokens = [*words.tokens, Token("", "", 0, 0)]
        while at < len(words.tokens):
            known = [
                end
                for each in (
                    "name",
                    "noun",
                    "attribute",
                    "setting",
                    "moment",
                    "clock",
                    "place",
                    "title",
                )
                for end, it in chart.probe(each, at)
                if getattr(it, "kind", "") not in vocabulary.forms
            ]
            runs = [
                (end, name)
                for end, name in names_at(tokens, at)
                if name in titles
                or _is_being_defined(chart, tokens, at, end)
                or (
                    not known
                    and _is_unknown(chart, tokens, at, end, meant)
                    and not is_a_slip(name, vocabulary)
                )
            ]
            if runs and not MEANS_MORE.match(runs[-1][1].lower()):
                end, name = runs[-1]
                before = tokens[at - 1].word if at and not chart.probe("noun", end) else ""
                is_plural = name != singular_of(name) and tokens[at - 1].word in ("are", "")
                uses.append((singular_of(name), "a") if is_plural else (name, before))
                known = [end]
            at = max([at + 1, *known])
    names = [name for name, _ in uses]
    uses = [
        (singular_of(name), "a")
        if name != singular_of(name) and singular_of(name) in names
        else (name, it)
        for name, it in uses
    ]
    return [
        NewWord(
            "status",
            name,
            kind,
            article=next((it for it in ("a", "the") if (name, it) in uses), ""),
        )
        for name in list(dict(uses))[:MOST_NEW_WORDS]
        for kind in vocabulary.bearers
    ]


def _is_unknown(chart: Chart, tokens: Sequence[Token], at: int, end: int, meant: Set[str]) -> bool:
    first = tokens[at]
    follows = at > 0 and tokens[at - 1].word in ("become", "becomes")
    opens = bool(chart.probe("noun", at + 1)) or first.text != singular_of(first.text)
    return (follows or (first.is_capital and (at > 0 or opens))) and all(
        each.word not in meant or (at > 0 and each.is_capital and each is not tokens[end - 1])
        for each in tokens[at:end]
    )


def _is_being_defined(chart: Chart, tokens: Sequence[Token], at: int, end: int) -> bool:
    """Where a word is plainly given a meaning, it may be one that has another."""
    if not (at and end == at + 1 and tokens[at].is_capital) or chart.probe("adjective", at):
        return False
    before, after = tokens[at - 1].word, tokens[end].word
    is_made = before in ("player", "em") and any(
        it.word in ("makes", "making") for it in tokens[max(at - 3, 0) : at]
    )
    if (
        is_made
        or before in ("become", "becomes")
        or (before in ("is", "are") and after in ("for", "until"))
    ):
        return not any(chart.probe(each, at) for each in ("name", "noun", "attribute"))
    if any(
        last > end for each in ("nominal", "name", "attribute") for last, _ in chart.probe(each, at)
    ):
        return False
    ends = [tokens[last].word for last, _ in chart.probe("noun", end)]
    return before in ("a", "are") and ("" in ends or (at == 1 and "is" in ends))
