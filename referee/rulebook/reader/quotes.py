"""Finds where the text that an instruction quotes begins and ends."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from textwrap import dedent

from rapidfuzz.distance import OSA

from referee.rulebook.changes.wording import Fit
from referee.rulebook.grids import Grid
from referee.rulebook.layout import CAPTION, Fence, indent
from referee.rulebook.numbering import NUMBER
from referee.rulebook.reader import sentences
from referee.rulebook.reader.extents import (
    DELIMITER,
    JOINER,
    end_of_indented,
    end_of_wording,
    is_rule_heading,
)
from referee.rulebook.reader.patterns import GRAMMAR
from referee.rulebook.reader.source import Source

_MAX_NESTED_MARKS = 200
_FAMILIES = {
    **dict.fromkeys('"“”„', re.compile('["“”„]')),
    **dict.fromkeys("'‘", re.compile(r"(?<!\w)['‘]|['’](?!\w)")),
    "«": re.compile("[«»]"),
}
_TICKED = re.compile(
    r"``([^`]+?)''|`([^`]+)`(?!\w)|`([^`]+?)'(?!\w)" r'|"{3}(\w[^"]*)"{3}|<<([^<>]+)>>'
)
"""Markdown's code, and quotations as they were typed before there were curly marks."""
_SQUARED = re.compile(r"\[ *(\n[^\[\]]*\n) *\](?= *$)", re.MULTILINE)
_AFTER_SQUARES = re.compile(r"\n *\]\s*with\b[\w :]*\s*$", re.IGNORECASE)
_INTRODUCTION = re.compile(
    r" *(?:(?:\(including [^()]{1,60}\))?:-?|[;-](?= *\n)|\.(?= *\n *[\n\"“{]))"
)
_ANNOUNCES = re.compile(r"\bthe\s+following\b(?:[^.:\"]|\.\d)*\Z")
_TERM = re.compile(r"(?: (?!Rule|Table)[A-Z][a-z]+){2,3}(?=:)")
_CARRIES_ON = re.compile(
    r"[.,;:)]|(?:with|and|by|to|in|from|after|before|at|for|wherever|immediately|as|if)\b"
    r"|WITH|(?:which|that) reads\b"
)
_AMENDS_BY = re.compile(rf"^ *Amend (?:[Rr]ule |R){NUMBER}.{{0,80}} by \w+ing\b.*:$", re.MULTILINE)
"""An instruction that was indented by mistake, into the text above it."""
_AFTER_BRACES = re.compile(r"\}[\s,]*(?:with|to|by)\b[\w\s]*$", re.IGNORECASE)
"""The old text was in braces, so the new one is."""


@dataclass(frozen=True)
class Quote:
    text: str
    raw: str
    """The text with its comments."""
    inline: bool = False
    open_ended: bool = False
    """Nothing marks its end but that the author seems to turn to something else."""
    unit: Fit | None = None
    """What the author called it, if e was particular."""
    loose_comma: bool = False
    """It ends in a comma that may belong to the instruction around it."""


def inline_quote(source: Source, at: int) -> tuple[int, str] | None:
    """The end and the content of a quotation that opens here. Quotations may nest."""
    text = source.text
    if ticked := _TICKED.match(text, at, at + 2000):
        return ticked.end(), ticked[ticked.lastindex or 0]
    if not (marks := _FAMILIES.get(text[at : at + 1])):
        return None
    depth = 1
    for mark in islice(marks.finditer(text, at + 1), _MAX_NESTED_MARKS):
        if text[mark.start() - 1] == "\\":
            continue
        depth += 1 if _opens(text, mark.start()) else -1
        if depth == 0:
            return mark.end(), text[at + 1 : mark.start()].replace("\\" + mark[0], mark[0])
    return None


def _opens(text: str, at: int) -> bool:
    if text[at] in "”’»":
        return False
    after = text[at + 1 : at + 2]
    if text[at - 1] == '"' and text[at - 2 : at - 1].isspace() and after.isalnum():
        return True
    return text[at] in "“‘«„" or (
        (text[at - 1].isspace() or text[at - 1] in "([/-")
        and (after.isalnum() or after in tuple("[<({*-+$#"))
    )


@GRAMMAR.scanner("quoted")
def _quoted(source: Source, at: int) -> Iterator[tuple[int, str]]:
    """Some words in quotation marks."""
    if found := inline_quote(source, source.skip(at)):
        yield found[0], " ".join(found[1].split())


@GRAMMAR.scanner("quote")
def _quote(source: Source, at: int) -> Iterator[tuple[int, Quote]]:
    """A text in quotation marks, braces or delimiters, or set out as a block."""
    introduction = _INTRODUCTION.match(source.text, at)
    after = introduction.end() if introduction else at
    start = source.past_space(after)
    if squared := _squared(source, start):
        yield squared
        return
    while start in source.comments and not _is_braced_text(source, at, start):
        if not source.ends_line(source.comments[start]):
            return
        comment, start = start, source.past_space(source.comments[start])
        # Before bare prose, braces could as well hold the text, and the prose be the comment.
        if comment in source.braces and not (
            _is_set_apart(source, at, start) or _is_caption(source, at, comment, start)
        ):
            return
    if start >= len(source.text):
        return
    stop = bool(introduction and "." in introduction[0])
    announced = source.text[start] in '"“{' and _ANNOUNCES.search(source.text, max(at - 200, 0), at)
    if stop and not (
        announced or source.text.endswith(("full", "follows", "following", "end"), 0, at)
    ):
        return
    unclosed = source.text[start] in '"“{' and not inline_quote(source, start)
    found = _enclosed(source, start)
    if found or (not unclosed and (found := _set_out(source, at, start, bool(introduction)))):
        yield found


def _squared(source: Source, start: int) -> tuple[int, Quote] | None:
    """Old or new text between lines `[` and `]`, provided that both are given in that way."""
    if not (found := _SQUARED.match(source.text, start)):
        return None
    is_new = _AFTER_SQUARES.search(source.text, max(start - 60, 0), start)
    is_old = source.token(found.end()).word == "with"
    return (found.end(), _block(found[1])) if is_old or is_new else None


def _is_braced_text(source: Source, at: int, start: int) -> bool:
    """Braces quote a text if nothing else could be it, even in a club where they mark comments."""
    if start not in source.braces:
        return False
    if source.ends_line(start + 1) or _AFTER_BRACES.search(source.text, max(at - 60, 0), at):
        return True
    if source.text.endswith(" with", 0, at) and not source.begins_line(start):
        return True
    following = source.skip(source.braces[start])
    rest = source.glance(following)
    return bool(
        not rest
        or _CARRIES_ON.match(rest)
        or rest.startswith(("[", "("))
        or source.opening(following).is_talk
        or source.opening(following).instructs
    )


def _is_set_apart(source: Source, at: int, start: int) -> bool:
    """Whether what starts here is plainly the text that an instruction introduces."""
    line = source.line_at(start)
    return (
        start in source.comments
        or line in source.blocks
        or indent(source.lines[line]) > indent(source.lines[source.line_at(at)])
        or is_rule_heading(source, line)
        or _enclosed(source, start) is not None
    )


def _is_caption(source: Source, at: int, comment: int, start: int) -> bool:
    """Whether braces hold a few words, and no sentence, above the long new text of a rule."""
    words = source.text[comment:start].strip("{} \n")
    whole_rule = source.text.endswith(("to", "read", "follows", "full"), 0, at)
    apart = source.begins_line(comment) and source.follows_blank(source.line_at(comment))
    return (
        whole_rule and apart and words[-1:].isalnum() and 3 * len(words) < len(source.glance(start))
    )


def _enclosed(source: Source, start: int) -> tuple[int, Quote] | None:
    line = source.line_at(start)
    if source.begins_line(start):
        if isinstance(block := source.blocks.get(line), Fence):
            usable = block.closed and not block.is_mechanics
            return (source.starts[block.end] - 1, _block("\n" + block.content)) if usable else None
        if not block and (found := _delimited(source, line) or _cited(source, line)):
            return found
    if start in source.braces:
        end = source.braces[start]
        depth = 1
        while source.braces.get(start + depth) == end - depth:
            depth += 1
        inner = source.text[start + depth : end - depth]
        return end, replace(_block(inner), inline="\n" not in inner)
    if quotation := inline_quote(source, start):
        end, inner = quotation
        carries_on = _CARRIES_ON.match(source.text, source.past_space(end))
        if carries_on or source.ends_line(end) or not source.begins_line(start):
            comma = inner.endswith(",") and source.token(end).word in ("and", "then")
            return end, Quote(_hung(inner), inner, inline=True, loose_comma=comma)
    return None


def _block(text: str) -> Quote:
    begins_midline = bool(text.partition("\n")[0].strip())
    return Quote(_hung(text.strip()) if begins_midline else dedent(text).strip("\n").rstrip(), text)


def _hung(text: str) -> str:
    """A text that began in the middle of a line, without the margin of its other lines."""
    first, newline, rest = text.partition("\n")
    return first + newline + dedent(rest)


def _delimited(source: Source, line: int) -> tuple[int, Quote] | None:
    opening = source.lines[line].strip()
    if not DELIMITER.fullmatch(opening):
        return None
    closing = {opening, opening.translate(str.maketrans("<>", "><"))}
    end = line + 1
    while end < len(source.lines) and source.lines[end].strip() not in closing:
        end = block.end if (block := source.blocks.get(end)) else end + 1
    if end >= len(source.lines):
        return None
    return source.starts[end + 1] - 1, _spanning(source, source.starts[line + 1], end)


def _cited(source: Source, line: int) -> tuple[int, Quote] | None:
    """A Markdown block quotation."""
    end = line
    while end < len(source.lines) and source.lines[end].lstrip().startswith(">"):
        end += 1
    text = "\n".join(cited.lstrip()[1:] for cited in source.lines[line:end])
    return (source.starts[end] - 1, _block("\n" + text)) if end > line else None


def _spanning(source: Source, start: int, end_line: int) -> Quote:
    end = source.starts[end_line] - 1
    text = dedent(source.without_comments(start, end)).strip("\n").rstrip()
    return Quote(text, source.text[start:end])


def _set_out(source: Source, at: int, start: int, introduced: bool) -> tuple[int, Quote] | None:
    """A text that only its layout sets apart."""
    above, first = source.line_at(at), source.line_at(start)
    opening = source.text[start : source.line_end(start)].strip()
    if (
        JOINER.match(opening)
        or opening == "}"
        or (DELIMITER.fullmatch(opening) and first not in source.blocks)
    ):
        return None
    inset = indent(source.lines[first]) > indent(source.lines[above])
    # What stands to the left of a quoted block, or leads up to a colon, is more of the instruction.
    outdented = indent(source.lines[first]) < indent(source.lines[above])
    leads_on = not inset and opening[0].islower() and opening.endswith(":")
    if not introduced and (first == above or outdented or leads_on):
        return None
    if inset:
        end = end_of_indented(source, first, indent(source.lines[above]))
        quote = _block("\n" + "\n".join(source.lines[first:end]))
        if _AMENDS_BY.search(quote.text):
            return None
    elif source.opening(start).plainly_instructs:
        return None
    else:
        end = end_of_wording(source, first, headed=True)
        quote = _spanning(source, start if first == above else source.starts[first], end)
        quote = replace(quote, open_ended=True)
        if first == above and sentences.runs_into_instruction(quote.text, source.terms):
            return None
    # With no colon and no gap, the next line may be no more than the rest of the sentence.
    alone = len(source.lines[above].split()) == 1
    joined = JOINER.match(source.glance(source.skip(source.starts[end] - 1)).partition("\n")[0])
    plain = introduced or alone or source.follows_blank(first) or (inset and opening[0].isupper())
    return (source.starts[end] - 1, quote) if quote.text and (plain or joined) else None


def _next_line(source: Source, at: int) -> int | None:
    """The line that an instruction introduces, if nothing else is left on its own."""
    introduction = _INTRODUCTION.match(source.text, at)
    start = source.skip(introduction.end() if introduction else at)
    return source.line_at(start) if source.begins_line(start) else None


@GRAMMAR.scanner("code")
def _code(source: Source, at: int) -> Iterator[tuple[int, str]]:
    """A fenced block of Python."""
    line = _next_line(source, at)
    block = None if line is None else source.blocks.get(line)
    if isinstance(block, Fence) and block.closed and (block.is_mechanics or not block.language):
        yield source.starts[block.end] - 1, block.content


@dataclass(frozen=True)
class Drawn:
    """A table or some rows, as an instruction gives them."""

    caption: str
    grid: Grid
    boxed: bool = False


@GRAMMAR.scanner("drawn")
def _drawn(source: Source, at: int) -> Iterator[tuple[int, Drawn]]:
    if (line := _next_line(source, at)) is None:
        return
    if caption := CAPTION.fullmatch(source.lines[line].strip()):
        line = source.line_at(source.past_space(source.starts[line + 1] - 1))
    if isinstance(grid := source.blocks.get(line), Grid):
        boxed = not source.lines[line].lstrip().startswith("|")
        yield source.starts[grid.end] - 1, Drawn(caption[1] if caption else "", grid, boxed)


GRAMMAR.constants(
    "noun",
    {
        "paragraph|paragraphs": "paragraph",
        "[list|bulleted] (item|items|entry)|list bullet|bullet [point|points]|bullets": "item",
        "sentence|sentences": "sentence",
        "word|words|phrase|clause|string|substring|number|numeral|figure|term|character": "words",
        "text|wording|passage|line|lines|language|section|portion|part|block [of text]": "",
    },
)


@GRAMMAR.scanner("misspelt")
def _misspelt(source: Source, at: int) -> Iterator[tuple[int, str]]:
    """A long word for a text, with one slip in it. The quotation is what counts."""
    token = source.token(at)
    for word, noun in (("paragraph", "paragraph"), ("sentence", "sentence"), ("following", "")):
        if OSA.distance(token.word, word, score_cutoff=1) == 1 and token.word != word + "s":
            yield token.end, noun


@GRAMMAR.scanner("term")
def _term(source: Source, at: int) -> Iterator[tuple[int, str]]:
    """What the rules call the thing that some text sets out, such as a Standing Order."""
    if term := _TERM.match(source.text, at):
        yield term.end(), ""


@GRAMMAR.phrase(
    "called",
    "[the [the]|a|an|this|these|another] [following] [two|three|four|five]"
    " [new|additional|current|existing|old|exact] {noun}"
    " [(reading|(that|which) [currently|now] (reads|read|says)) [as follows]]",
    "(the|this) [following] {noun:misspelt}",
    "the following {noun:term}",
    "one (reading|(that|which) reads)",
    "the [following]",
    "this",
)
def _called(noun: str = "") -> str:
    return noun


@GRAMMAR.phrase("text", "[{called}] {quote}")
def _text(quote: Quote, called: Fit | None = None) -> Quote:
    return replace(quote, unit=called or None)
