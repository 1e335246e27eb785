"""Finds where an order to do something once begins and ends."""

import re

from referee.rulebook.grids import Grid
from referee.rulebook.layout import indent
from referee.rulebook.lookup import words
from referee.rulebook.passages import BULLET
from referee.rulebook.reader import clauses, sentences, verbs
from referee.rulebook.reader.sentences import Kind, Sentence
from referee.rulebook.reader.source import Source

_LONGEST = 3000
_BREAK = re.compile(r"\n *\n|(?<=[^:\s]) *\n(?= *(?:[-*•]|\d+[.)]) )|(?<=:)(?= *\n)")
_REFERS_BACK = re.compile(r"\b(?:e|em|eir|it|its|them|their|that|those|the (?!title))\b", re.I)
_STANDS = re.compile(r"(?i)\b(?:from now on|henceforth|in future|thereafter|(?:each|every) week)")
_A_VALUE = re.compile(r"[A-Z][\w .'-]{0,30}: +[-+]?\d+(?: *\[.*\])? *")
_TRIES_A_SENTENCE = 20


def read_act(source: Source, at: int) -> tuple[int, str] | None:
    """The end and the words of an act that starts here, with any sentences that qualify it."""
    said = _sentences(source, at)
    if not said or (kind := _read(source, said[0]).kind) not in (Kind.ACT, Kind.EVENT):
        return None
    end = last = said[0][1]
    for span in said[1:]:
        sentence = _read(source, span)
        if sentence.repeals_its_rule:
            end = span[1]
            break
        is_rule = sentence.kind is Kind.RULE and sentences.is_plainly_a_rule(sentence.clause.text)
        if kind is Kind.EVENT and (is_rule or sentence.recurs):
            return None
        is_apart = span[0] in source.comments or source.aside(span[0])
        if sentence.kind is not Kind.RULE or is_rule or is_apart:
            break
        if sentence.recurs and _STANDS.search(sentence.clause.text):
            return None
        end = last = span[1]
    text = clauses.as_order(" ".join(source.without_comments(at, last).split()))
    if not text.endswith(":"):
        return end, text[0].upper() + text[1:] if verbs.is_order(text) else text
    end = _end_of_list(source, last)
    listed = source.text[last:end]
    if not listed or sentences.asks_for_change(listed, source.terms):
        return None
    return end, text + listed


def start_of_act(source: Source, at: int, end: int) -> int | None:
    """Where a later sentence of some prose is plainly an act, and not a step in its rule."""
    for start, stop in clauses.split(source.text[at : min(end, at + _LONGEST)])[1:]:
        if is_plain_act(source, at + start, at + stop):
            return at + start
    return None


def is_plain_act(source: Source, start: int, end: int | None = None) -> bool:
    """Whether a sentence is an act that refers to nothing in the sentences before it."""
    span = (start, end) if end else next(iter(_sentences(source, start)), None)
    if not span or source.is_enclosed(start) or _REFERS_BACK.search(source.text, *span):
        return False
    return _read(source, span).kind is Kind.ACT


def _read(source: Source, span: tuple[int, int]) -> Sentence:
    source.tries += _TRIES_A_SENTENCE
    return sentences.sentence(source.without_comments(*span), source.terms)


def _sentences(source: Source, at: int) -> list[tuple[int, int]]:
    """Those from here to the end of a paragraph, or of an item in a list."""
    text = source.text[at : at + _LONGEST]
    text = text[: found.start()] if (found := _BREAK.search(text)) else text
    return [(at + start, at + end) for start, end in clauses.split(text)]


def _end_of_list(source: Source, at: int) -> int:
    """The end of what a colon introduces. Code, or a table like a rule's, may be meant for one."""
    if (start := source.past_space(at)) in source.braces:
        return source.braces[start]
    margin, line, end = indent(source.lines[source.line_at(at)]), source.line_at(at) + 1, at
    while line < len(source.lines):
        text = source.lines[line]
        source.tries += 1
        if block := source.blocks.get(line):
            is_its_own = (
                end == at and isinstance(block, Grid) and not _is_like_a_rules(source, text)
            )
            return source.starts[block.end] - 1 if is_its_own else at
        if text.strip():
            if not (BULLET.match(text) or indent(text) > margin or _A_VALUE.fullmatch(text)):
                break
            end = source.starts[line + 1] - 1
        line += 1
    return end


def _is_like_a_rules(source: Source, heading: str) -> bool:
    said = set(words(heading))
    return not said or any(said & set(words(table.columns[0])) for table in source.tables)
