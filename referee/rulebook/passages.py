"""Finds a quotation, a paragraph or a sentence in a rule's text."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from string import ascii_lowercase, ascii_uppercase
from typing import Literal, TypeVar

from rapidfuzz import fuzz

from referee.rulebook.errors import Problem, excerpt
from referee.rulebook.layout import indent

Span = tuple[int, int]
Unit = Literal["paragraph", "sentence", "item", "entry", "list", "text"]
"""An entry is an item or a paragraph, whichever it is that opens with some words."""
Doubt = Literal["count", "end"]
"""What people could differ on: which part is the nth, or whether a list ends the one above it."""
_T = TypeVar("_T")

BULLET = re.compile(r" *(?:[-*+•]|\(?(?:\d{1,2}|[a-zA-Z]|[ivx]{2,4})[.)]) +")

_INNER_ITEM = re.compile(rf"\n{BULLET.pattern}")
_SAME = str.maketrans("“”„‘’–—‐‑", '"""\'\'----')
_SMALL = str.maketrans(ascii_uppercase, ascii_lowercase)
_LONG_QUOTATION = 5
"""In words."""
_COMMA = re.compile(r",(?=\s)")
_AFTER_HYPHEN = re.compile(r"(?<=\w-) ")
"""Where a word may have been broken across lines."""
_BROKEN = re.compile(r"(?<=[a-z])-\n *(?=[a-z])")
"""A hyphen that may be there only because the line ends."""
_RUN = re.compile(r"\S+(?:(?<!-)\s\S+)*+")
"""Words that keep their distances when they are squashed."""
_PARAGRAPH = re.compile(r"\S.*(?:\n *\S.*)*")
_SENTENCE_END = re.compile(r"""[.!?]["”')]*(?=\s+["“(\[]?[A-Z0-9])""")
_ABBREVIATION = re.compile(r"\b(?:[A-Za-z]|Mrs?|Ms|Dr|St|No|etc|vs|syn|cf)\.\s+[\"“(]?[A-Z0-9]")


@dataclass(frozen=True)
class Passage:
    """A paragraph, sentence or list item, picked by its place or by its words."""

    unit: Unit
    index: int | None = None
    """From 1 for the first, or from -1 for the last."""
    test: Literal["", "beginning", "containing", "ending"] = ""
    words: str = ""
    count: int = 1
    """How many in a row: "the first two paragraphs" runs forwards, and "the last two" back."""
    through: str = ""
    """For the unit "text", the words that it ends with. It begins with `words`."""
    nested: bool = False
    """An item of the list that is inside the item named before it."""
    reach: Literal["", "onward", "beyond"] = ""
    """It is this and all that follows it, or only what follows it."""


def squash(text: str) -> str:
    """Text without the differences that do not matter to a match."""
    return _AFTER_HYPHEN.sub("", " ".join(text.translate(_SAME).split()))


def occurrences(text: str, quoted: str, within: Span | None = None) -> list[Span]:
    """Everywhere that a quotation stands in a text, other than inside a longer word or number."""
    start, end = within or (0, len(text))
    haystack, needle = squash(text[start:end]), squash(quoted)
    if not needle or needle not in haystack:
        return []
    offsets: list[int] = []
    for run in _RUN.finditer(text[start:end].translate(_SAME)):
        spaced = not _AFTER_HYPHEN.search(run[0][-2:] + " ")
        offsets += range(start + run.start(), start + run.end() + spaced)
    spans: list[Span] = []
    at = haystack.find(needle)
    while at >= 0:
        after = at + len(needle)
        whole = not _splits_word(haystack, at) and not _splits_word(haystack, after)
        if whole:
            spans.append((offsets[at], offsets[after - 1] + 1))
        at = haystack.find(needle, after if whole else at + 1)
    return spans


def _splits_word(text: str, at: int) -> bool:
    before, after = text[max(at - 2, 0) : at], text[at : at + 2]
    if " " in (before[-1:], after[:1]):
        return False
    return bool(
        (before[-1:].isalnum() and after[:1].isalnum())
        or (re.fullmatch(r"\d[.,:]", before) and after[:1].isdigit())
        or (before[-1:].isdigit() and re.fullmatch(r"[.,:]\d", after))
    )


def find(text: str, quoted: str, within: Span, which: int | Literal["only", "all"]) -> list[Span]:
    """The occurrences that a change means. Raises a Problem unless that is certain."""
    spans = occurrences(text, quoted, within) or occurrences(text, _BROKEN.sub("", quoted), within)
    if not spans and which == "only":
        spans = _but_for_capitals(text, quoted, within) or _but_for_commas(text, quoted, within)
    if not spans:
        near = _nearest(text[within[0] : within[1]], quoted)
        raise Problem("text_not_there", text=excerpt(quoted), near=near)
    if which == "only" and len(spans) > 1:
        raise Problem("text_there_often", text=excerpt(quoted), count=len(spans))
    return spans if isinstance(which, str) else [_nth(spans, which, f"of {excerpt(quoted)}")]


def _but_for_capitals(text: str, quoted: str, within: Span) -> list[Span]:
    """Where a long quotation is, if its author was careless of capitals after its first word."""
    words = squash(quoted).split()
    if len(words) < _LONG_QUOTATION:
        return []
    spans = occurrences(text.translate(_SMALL), quoted.translate(_SMALL), within)
    return spans if all(squash(text[a:b]).startswith(words[0]) for a, b in spans) else []


def _but_for_commas(text: str, quoted: str, within: Span) -> list[Span]:
    """Where a long quotation is, if its author left out or put in a comma between its words."""
    if len(quoted.split()) < _LONG_QUOTATION or quoted.rstrip().endswith(","):
        return []
    return occurrences(_COMMA.sub(" ", text), _COMMA.sub(" ", quoted), within)


def _nearest(text: str, quoted: str) -> str:
    haystack, needle = squash(text), squash(quoted)[:400]
    near = fuzz.partial_ratio_alignment(needle.lower(), haystack.lower(), score_cutoff=75)
    if not near:
        return ""
    start = haystack.rfind(" ", 0, near.dest_start + 1) + 1
    end = (haystack + " ").find(" ", max(near.dest_end - 1, start))
    return excerpt(haystack[start:end], 450)


def restates(new: str, text: str) -> bool:
    """Whether a new text has something close to every sentence of an old one."""
    whole = squash(new)[:20_000].lower()
    return all(
        fuzz.partial_ratio(old := squash(text[a:b])[:200].lower(), whole) >= 70
        and len(whole) >= 0.7 * len(old)
        for a, b in sentences(text)
    )


def _nth(spans: Sequence[_T], index: int, what: str) -> _T:
    if not 0 < abs(index) <= len(spans):
        raise Problem("no_nth_part", number=abs(index), count=len(spans), what=what)
    return spans[index - 1 if index > 0 else index]


def locate(text: str, parts: Sequence[Passage], settled: Collection[Doubt] = ()) -> Span:
    """The span that parts pick out, each within the one before. No parts mean the whole text."""
    start, end = 0, len(text)
    for part in parts:
        # A list's first item has to keep its margin, or the rest would seem to be nested in it.
        line = text.rfind("\n", 0, start) + 1
        start = line if part.unit == "item" and not text[line:start].strip() else start
        if part.nested:
            inner = _INNER_ITEM.search(text, start, end)
            start = inner.start() + 1 if inner else end
        first, last = _reaching(text[start:end], part, settled)
        start, end = start + first, start + last
    return start, end


def _reaching(text: str, part: Passage, settled: Collection[Doubt]) -> Span:
    start, end = _pick(text, part, (*settled, "end") if part.reach == "onward" else settled)
    if part.reach == "beyond" and not (rest := text[end:].lstrip()):
        raise Problem("nothing_follows")
    if part.reach == "beyond":
        start = len(text) - len(rest)
    return start, len(text) if part.reach else end


def _pick(text: str, part: Passage, settled: Collection[Doubt]) -> Span:
    if part.unit == "text":
        ((start, after),) = find(text, part.words, (0, len(text)), "only")
        if not part.through:
            return start, after
        ((_, end),) = find(text, part.through, (after, len(text)), "only")
        return start, end
    if part.unit == "list":
        listed = _pick_list(text, part)
        return listed[0][0], listed[-1][1]
    spans = _UNITS[part.unit](text)
    if part.index is not None:
        other = part.index + (part.count - 1) * (1 if part.index > 0 else -1)
        ends = sorted(_nth(spans, index, f"{part.unit}s") for index in (part.index, other))
        span = ends[0][0], ends[1][1]
        counted = text[: span[1]] if part.index > 0 else text[span[0] :]
    else:
        fitting = [(a, b) for a, b in spans if _fits(text[a:b], part)]
        if not fitting and part.unit == "item" and re.match(r"[^\W\d]{2}", part.words):
            # A list may be set out as paragraphs, each under a name.
            fitting = [(a, b) for a, b in _entries(text) if _is_named(text[a:b], part)]
        if len(fitting) != 1:
            raise Problem(
                "parts_that_fit",
                count=len(fitting),
                unit=part.unit,
                test=part.test,
                words=excerpt(part.words),
            )
        span = fitting[0]
        counted = ""
    if ("count" not in settled and _is_debatable(text, span, counted, part)) or (
        "end" not in settled and part.unit in ("paragraph", "entry") and _is_above_list(text, span)
    ):
        raise Problem("part_is_debatable", unit=part.unit)
    return span


def _is_debatable(text: str, span: Span, counted: str, part: Passage) -> bool:
    """Whether a list or an abbreviation leaves more than one way to count."""
    if part.unit == "paragraph":
        return any(BULLET.match(counted, start) for start, _ in _paragraphs(counted))
    if part.unit == "sentence":
        around = counted + " " + text[max(span[0] - 6, 0) : span[1] + 3]
        return bool(_ABBREVIATION.search(around) or items(counted) or items(text[slice(*span)]))
    return part.index is not None and len({text[a] in "-*+•" for a, _ in items(text)}) > 1


def _is_above_list(text: str, span: Span) -> bool:
    return bool(BULLET.match(text[span[1] :].lstrip("\n"))) and not BULLET.match(text, span[0])


def _fits(text: str, part: Passage) -> bool:
    words = part.words.strip().removesuffix("...").removesuffix("…")
    spans = occurrences(text, words) or _but_for_capitals(text, words, (0, len(text)))
    bullet = BULLET.match(text)
    if part.test == "beginning":
        starts = (0, bullet.end(), int(text[0] == "(")) if bullet else (0,)
        return any(start in starts for start, _ in spans)
    if part.test == "ending":
        return any(not text[end:].strip(".") for _, end in spans)
    return bool(spans)


def _is_named(paragraph: str, part: Passage) -> bool:
    return part.test == "beginning" and ":" in paragraph[:50] and _fits(paragraph, part)


def _paragraphs(text: str) -> list[Span]:
    return [found.span() for found in _PARAGRAPH.finditer(text) if not _is_table(found[0])]


def _is_table(paragraph: str) -> bool:
    return paragraph.startswith(("|", "Table: ")) and paragraph.endswith("|")


def sentences(text: str) -> list[Span]:
    spans = []
    for start, end in _paragraphs(text):
        cuts = [start, *(stop.end() for stop in _SENTENCE_END.finditer(text, start, end)), end]
        spans += [(b - len(text[a:b].lstrip()), b) for a, b in pairwise(cuts)]
    return spans


def items(text: str) -> list[Span]:
    """The items of any lists, each with the lines that are wrapped or nested under it."""
    spans: list[Span] = []
    margin: int | None = None
    at, after_blank = 0, False
    for line in text.split("\n"):
        if line.strip():
            if margin is not None and indent(line) > margin:
                spans[-1] = (spans[-1][0], at + len(line))
            elif BULLET.match(line):
                margin = indent(line)
                spans.append((at + margin, at + len(line)))
            elif margin is not None and not after_blank:
                spans[-1] = (spans[-1][0], at + len(line))
            else:
                margin = None
        at, after_blank = at + len(line) + 1, not line.strip()
    return spans


def _entries(text: str) -> list[Span]:
    listed = items(text)
    apart = (it for it in _paragraphs(text) if not any(a < it[1] and it[0] < b for a, b in listed))
    return sorted([*listed, *apart])


_UNITS = {"paragraph": _paragraphs, "sentence": sentences, "item": items, "entry": _entries}


def siblings(text: str, span: Span) -> list[Span]:
    """The items of a part's own list, or else the paragraphs that no list parts from it."""
    listed = items(text)
    runs = (list(run) for _, run in groupby(_entries(text), key=listed.__contains__))
    return next((run for run in runs if span in run), [])


def lists_in(text: str) -> list[list[Span]]:
    lists: list[list[Span]] = []
    for item in items(text):
        if not lists or text[lists[-1][-1][1] : item[0]].strip():
            lists.append([])
        lists[-1].append(item)
    return lists


def only_list(text: str) -> list[Span]:
    """The items of the one list in a text."""
    if len(lists := lists_in(text)) != 1:
        raise Problem("not_one_list")
    return lists[0]


def _pick_list(text: str, part: Passage) -> list[Span]:
    """The only list, the nth of several that are alike, or the one introduced with some words."""
    lists = lists_in(text)
    if part.words:
        starts = [0, *(listed[-1][1] for listed in lists)]
        subject = squash(part.words).lower().removesuffix("s")
        lists = [
            listed
            for start, listed in zip(starts, lists, strict=False)
            if subject in squash(text[start : listed[0][0]].rstrip().split("\n\n")[-1]).lower()
        ]
        if len(lists) != 1:
            raise Problem("not_one_list_of", words=part.words)
        return lists[0]
    if part.index is None:
        return only_list(text)
    if len({shape(line) for line in text.split("\n")} - {""}) > 1:
        raise Problem("lists_are_debatable")
    return _nth(lists, part.index, "lists")


def shape(line: str) -> str:
    """The sort of mark that a line opens with, which the items of one list share."""
    mark = BULLET.match(line)
    return re.sub("[a-z]+", "a", re.sub(r"\d+", "1", mark[0].strip())) if mark else ""


def paragraph_and_list(text: str, index: int) -> Span:
    """A paragraph, counted from the first or else the last, with the list that it introduces."""
    lists = lists_in(text)
    for listed in lists[:1] + lists[-1:]:
        above, below = (_paragraphs(part) for part in (text[: listed[0][0]], text[listed[-1][1] :]))
        counts = (len(above) * (listed is lists[0]), (-1 - len(below)) * (listed is lists[-1]))
        if above and index in counts:
            return above[-1][0], listed[-1][1]
    raise Problem("no_list_follows")


def paragraph_after_list(text: str, index: int) -> Span:
    """A paragraph, counted from the end of the one list."""
    end = only_list(text)[-1][1]
    start, stop = _nth(_paragraphs(text[end:]), index, "paragraphs after the list")
    return end + start, end + stop
