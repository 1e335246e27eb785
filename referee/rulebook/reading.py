"""Reads a whole rulebook as people keep one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from referee.rulebook.apparatus import LABEL, annotated, chapter_in, in_chapter, is_title
from referee.rulebook.attributes import at_the_head, from_line
from referee.rulebook.decoding import plain
from referee.rulebook.errors import Problem, excerpt
from referee.rulebook.headings import Heading, read_heading
from referee.rulebook.layout import DIVIDER, fences, indent, is_verbatim, read_body
from referee.rulebook.model import Rule, Section
from referee.rulebook.numbering import order

_ADOPTION = re.compile(r"Adopt the ([\w-]+) rulebook\.?", re.IGNORECASE)
_SETTING = re.compile(r"Set the ([\w ]{1,40}?) to (.{1,80}?)\.")
_APPARATUS = re.compile(
    r"(?:History|Annotations?):$|\[(?:CFJ|Cross-references?|Note)\b|\(\*Was:|-{20}"
)
"""Begins what is kept about a rule, in rulebooks that indent the rule itself."""
_COLOPHON = re.compile(r"[*_(]*(?:last (?:updated|revised|modified)|end of the|copyright|©)", re.I)
_LETTERED = re.compile(r"[#* ]*Rule \d[\d.]*-?[A-Za-z]\w{0,3}(?: [-–—] |: |\**$)")
_RUNS_ON = re.compile(r"\b(?:[Rr]ule|and|to|see|than|of)$")
"""The end of a line after which a number is part of the sentence."""
_ENDS_SENTENCE = tuple('.!?)"”`|')
_LONGEST_TITLE = 8
"""In words, where nothing else tells a title from the start of the wording."""


@dataclass
class Contents:
    """What a rulebook file holds. Its rules have no identities yet."""

    adopts: list[str] = field(default_factory=list)
    settings: list[tuple[str, str]] = field(default_factory=list)
    """What it changes in the rulebooks that it builds on, by lines under those that adopt them."""
    entries: list[tuple[int, Rule | Section]] = field(default_factory=list)
    """Each with the number of the line that heads it."""
    notes: list[str] = field(default_factory=list)
    """The lines that were left out, as belonging to no rule."""

    @property
    def rules(self) -> tuple[Rule, ...]:
        return tuple(entry for _, entry in self.entries if isinstance(entry, Rule))

    @property
    def sections(self) -> tuple[Section, ...]:
        return tuple(entry for _, entry in self.entries if isinstance(entry, Section))


@dataclass(frozen=True)
class _Mark:
    """A heading and the index of its line."""

    line: int
    heading: Heading


def read_rulebook(text: str) -> Contents:
    """The rules and sections in a file. Raises a Problem that names the line if it is unclear."""
    lines = plain(text).split("\n")
    marks = _headings(lines, _without_contents_page(lines, _candidates(lines)))
    contents = Contents()
    _leave_out(contents, lines, 0, marks[0].line if marks else len(lines))
    chapter, chapters = chapter_in(lines[: marks[0].line if marks else 0]), {}
    for mark, end in zip(marks, [*(m.line for m in marks[1:]), len(lines)], strict=False):
        if mark.heading.kind == "section":
            section = Section(mark.heading.number, mark.heading.title)
            contents.entries.append((mark.line + 1, section))
            _leave_out(contents, lines, mark.line + 1, end)
            continue
        last = _end_of_rule(lines, mark, end)
        try:
            rule = _rule(mark.heading, lines[mark.line + 1 : last])
        except Problem as problem:
            raise Problem(
                "at_line_in_rule", line=mark.line + 1, number=mark.heading.number, problem=problem
            ) from None
        rule, used = annotated(rule, lines[last:end])
        chapters[mark.line + 1] = chapter
        chapter = chapter_in(lines[last + used : end]) or chapter
        contents.entries.append((mark.line + 1, rule))
        _leave_out(contents, lines, last + used, end)
    if not is_title(list(chapters.values())):
        contents.entries = [
            (line, in_chapter(entry, chapters[line]) if isinstance(entry, Rule) else entry)
            for line, entry in contents.entries
        ]
    if not contents.adopts and not contents.entries:
        first = next((i for i, line in enumerate(lines) if line.strip()), 0)
        raise Problem("no_rule_begins", line=first + 1)
    return contents


def needs_escape(line: str) -> bool:
    text = line.strip().lstrip("\\")
    if heading := read_heading(text):
        return not _may_be_item(heading)
    is_divider = DIVIDER.fullmatch(text) and text[0] != "+"
    return bool(
        text.startswith("#")
        or is_divider
        or LABEL.fullmatch(text)
        or _LETTERED.match(text)
        or from_line(text)
    )


def _unescaped(paragraph: str) -> str:
    if is_verbatim(paragraph):
        return paragraph
    return "\n".join(
        line.replace("\\", "", 1) if line.lstrip()[0] == "\\" and needs_escape(line) else line
        for line in paragraph.split("\n")
    )


def _may_be_item(heading: Heading) -> bool:
    return heading.kind == "bare" and not heading.marked and not _is_no_list_number(heading.number)


def _is_no_list_number(number: str) -> bool:
    return number.isdecimal() and int(number) >= 100


def _candidates(lines: Sequence[str]) -> list[_Mark]:
    """Every line that reads as a heading and does not continue a sentence."""
    verbatim: set[int] = set()
    for fence in fences(lines):
        if not fence.closed:
            raise Problem("fence_never_closed", line=fence.start + 1)
        verbatim.update(range(fence.start, fence.end))
    marks: list[_Mark] = []
    for index, line in enumerate(lines):
        heading = read_heading(line)
        if index in verbatim or not (heading or _LETTERED.match(line)):
            continue
        above = lines[index - 1].strip() if index else ""
        if marks and _is_inside(lines, index, marks[-1]):
            continue
        if not heading:
            if not above:
                raise Problem("letter_in_number", line=index + 1, text=excerpt(line))
            continue
        if marks and heading.kind == "bare" and not heading.marked and _RUNS_ON.search(above):
            continue
        if (
            not above
            or heading.marked
            or heading.titled_below
            or DIVIDER.fullmatch(above)
            or (marks and marks[-1].line == index - 1 and heading.title[:1].isupper())
            or (heading.title[:1].isupper() and (heading.dashed or heading.kind == "bare"))
            or (above.endswith(_ENDS_SENTENCE) and not heading.title[:1].islower())
            or (not marks and len(above.split()) <= _LONGEST_TITLE)
        ):
            marks.append(_Mark(index, heading))
    return marks


def _is_inset(lines: Sequence[str], mark: _Mark) -> bool:
    """Whether a rule that is headed `Rule ...` has its wording indented under that."""
    start = mark.line + 1 + mark.heading.titled_below
    first = next((line for line in lines[start : start + 4] if line.strip()), "")
    deeper = indent(first) > indent(lines[mark.line]) + 1
    return mark.heading.kind == "rule" and deeper and not read_heading(first)


def _is_inside(lines: Sequence[str], index: int, mark: _Mark) -> bool:
    """Whether a line is shown by its indentation to be wording, whatever it looks like."""
    return indent(lines[index]) > indent(lines[mark.line]) + 1 and _is_inset(lines, mark)


def _without_contents_page(lines: Sequence[str], marks: list[_Mark]) -> list[_Mark]:
    """Drops an opening list of headings, if the rules that it lists then follow."""
    rules = [mark for mark in marks if mark.heading.kind != "section"]
    if rules and rules[0].heading.kind == "rule":
        rules = [mark for mark in rules if not _may_be_item(mark.heading)]
    last_line = {mark.heading.number: mark.line for mark in rules}
    listed: dict[str, _Mark] = {}
    for mark, following in pairwise(rules):
        number = mark.heading.number
        if number in listed or last_line[number] == mark.line:
            break
        listed[number] = mark
        between = lines[mark.line + 1 : following.line]
        if any(line.rstrip().endswith(".") for line in between):
            # Prose may follow the last entry, but one heading with prose under it is a rule.
            if len(listed) == 1:
                return marks
            break
    if not listed or all(mark.heading.title.endswith(".") for mark in listed.values()):
        return marks
    first, *others = (mark.heading for mark in listed.values())
    if not others and not first.title.startswith(rules[1].heading.title[:20]):
        return marks
    end = max(mark.line for mark in listed.values())
    again = {mark.heading.number for mark in marks if mark.line > end}
    return [
        mark
        for mark in marks
        if mark.line > end or (mark.heading.kind == "section" and mark.heading.number not in again)
    ]


def _headings(lines: Sequence[str], marks: list[_Mark]) -> list[_Mark]:
    """The candidates that are in the file's own style. The others are wording."""
    named = [m for m in marks if m.heading.kind == "rule"]
    bare = [m for m in marks if m.heading.kind == "bare"]
    sections = [m for m in marks if m.heading.kind == "section"]
    if named:
        rules = named + [
            m for m in bare if m.heading.marked and _is_no_list_number(m.heading.number)
        ]
        for mark in bare:
            doubtful = not mark.heading.marked and _is_no_list_number(mark.heading.number)
            if doubtful and mark.line > named[0].line and not mark.heading.dashed:
                raise _ambiguous(lines, mark)
    elif marked := [m for m in bare if m.heading.marked]:
        rules = marked
    else:
        rules = _without_lists(lines, bare)
    return _grouped(lines, sorted(rules + sections, key=lambda mark: mark.line))


def _without_lists(lines: Sequence[str], marks: list[_Mark]) -> list[_Mark]:
    """Tells rules that are headed by a bare number from the numbered lists inside them."""
    rules: list[_Mark] = []
    item = 0
    for mark in marks:
        number = mark.heading.number
        inset = rules and indent(lines[mark.line]) > indent(lines[rules[-1].line]) + 1
        if inset and number.isdecimal() and not _is_no_list_number(number):
            continue
        if rules and number in ("1", str(item + 1)):
            if order(number) == (order(rules[-1].heading.number)[0] + 1,) and number != "1":
                raise _ambiguous(lines, mark)
            item = int(number)
        else:
            rules.append(mark)
            item = 0
    # A list of players on the title page looks much like the first few rules.
    low = [mark for mark in rules if not _is_no_list_number(mark.heading.number)]
    if 0 < len(low) < len(rules) and low == rules[: len(low)] and low[0].heading.number == "1":
        raise _ambiguous(lines, low[0])
    return rules


def _grouped(lines: Sequence[str], marks: list[_Mark]) -> list[_Mark]:
    """Makes a section of each bare `1. Title` that has nothing under it but `1.1`."""
    for index, (mark, following) in enumerate(pairwise(marks)):
        number, title = mark.heading.number, mark.heading.title
        if (
            mark.heading.kind == "bare"
            and following.heading.number.startswith(number + ".")
            and not title.endswith(".")
            and not any(map(_has_words, lines[mark.line + 1 : following.line]))
        ):
            marks[index] = _Mark(mark.line, Heading("section", number, title))
    return marks


def _ambiguous(lines: Sequence[str], mark: _Mark) -> Problem:
    return Problem(
        "heading_or_item",
        line=mark.line + 1,
        text=excerpt(lines[mark.line]),
        number=mark.heading.number,
    )


def _has_words(line: str) -> bool:
    return bool(line.strip()) and not DIVIDER.fullmatch(line.strip())


def _end_of_rule(lines: Sequence[str], mark: _Mark, end: int) -> int:
    """Where a rule stops, before its history and any dividers and headings above the next."""
    start = mark.line
    floor = max((start + fence.end for fence in fences(lines[start:end])), default=start + 1)
    end = next((i for i in range(floor, end) if _leaves_rule(lines, i, mark)), end)
    is_worded = bool(mark.heading.wording) or mark.heading.title.endswith(".")
    first = next((i for i in range(start + (not is_worded), end) if _has_words(lines[i])), end)
    while end > floor and not (lines[end - 1].strip() and _is_inside(lines, end - 1, mark)):
        line, above = lines[end - 1].strip(), lines[end - 2].strip()
        underlined = end < len(lines) and DIVIDER.fullmatch(lines[end].strip())
        is_label = (
            end - 1 > first
            and not _has_words(above)
            and _is_short_phrase(line.rstrip(":"))
            and (line.startswith("#") or LABEL.fullmatch(line) or (underlined and line.istitle()))
        )
        is_border = line.startswith("+") and above.startswith("|")
        if is_border or (_has_words(line) and not is_label):
            break
        end -= 1
    return end


def _leaves_rule(lines: Sequence[str], index: int, mark: _Mark) -> bool:
    """Whether a line begins a rule's history, the heading of a group of rules, or a colophon."""
    line, rule = lines[index], mark.line
    depth, rule_depth = (_depth(text) for text in (line, lines[rule]))
    if 0 < depth <= rule_depth:
        return True
    if DIVIDER.fullmatch(line.strip()) and len(lines) - index < 8:
        below = next((text for text in lines[index + 1 :] if text.strip()), "")
        if _COLOPHON.match(below):
            return True
    if index <= rule + 2:
        return False
    if _APPARATUS.match(line) and _is_inset(lines, mark):
        return True
    opens = line.startswith("=" * 20) or (mark.heading.titled_below and line == "History:")
    return opens and not _has_words(lines[index - 1])


def _depth(line: str) -> int:
    """The level of a Markdown or wiki heading."""
    mark = "=" if line.rstrip().endswith("=") and line.strip("= ") else "#"
    return len(line) - len(line.lstrip(mark))


def _rule(heading: Heading, below: Sequence[str]) -> Rule:
    lines = list(below[1:] if below and DIVIDER.fullmatch(below[0].strip()) else below)
    title = heading.title
    if heading.wording:
        lines.insert(0, heading.wording)
    elif not title and lines and _is_title_line(heading, lines):
        title = lines.pop(0).strip()
    elif title and not _is_title(heading, lines):
        # The wording begins on the heading's line, and the rest of it may hang under it.
        margin = min((indent(line) for line in lines if line.strip()), default=0)
        title, lines = "", [" " * margin + title, *lines]
    attributes, lines = at_the_head(lines)
    body, mechanics = read_body("\n".join(lines))
    body = tuple(_unescaped(part) if isinstance(part, str) else part for part in body)
    return Rule(
        0,
        heading.number,
        " ".join(title.split()),
        body,
        mechanics,
        attributes=tuple(sorted((dict(heading.attributes) | dict(attributes)).items())),
    )


def _is_title_line(heading: Heading, lines: Sequence[str]) -> bool:
    """Whether the line under an untitled heading is its title."""
    if not lines[0].strip() or not any(map(str.strip, lines[1:])):
        return False
    set_apart = not lines[1].strip() or indent(lines[1]) > indent(lines[0])
    return set_apart and (heading.titled_below or _is_short_phrase(lines[0]))


def _is_title(heading: Heading, lines: Sequence[str]) -> bool:
    if not any(map(str.strip, lines)):
        return heading.marked or (heading.dashed and _is_short_phrase(heading.title))
    if heading.marked or (heading.dashed and heading.kind == "rule" and not lines[0].strip()):
        return True
    opening = lines[0].lstrip()[:1]
    runs_on = opening.islower() or (opening.isdigit() and heading.title.endswith(" rule"))
    return not runs_on and (_is_short_phrase(heading.title) or heading.dashed)


def _is_short_phrase(text: str) -> bool:
    return len(text.split()) <= _LONGEST_TITLE and not text.rstrip().endswith(tuple(".,;:"))


def _leave_out(contents: Contents, lines: Sequence[str], start: int, end: int) -> None:
    """Accounts for lines that belong to no rule."""
    skipped = []
    for index in range(start, end):
        if adoption := _ADOPTION.fullmatch(lines[index].strip()):
            contents.adopts.append(adoption[1].lower())
        elif contents.adopts and not start and (it := _SETTING.fullmatch(lines[index].strip())):
            contents.settings.append((it[1], it[2]))
        elif (fence := next(fences([lines[index]]), None)) and fence.is_mechanics:
            raise Problem("mechanics_under_no_rule", line=index + 1)
        elif _has_words(lines[index]):
            skipped.append(index + 1)
    if skipped:
        first, last = skipped[0], skipped[-1]
        span = f"Line {first} is" if first == last else f"Lines {first} to {last} are"
        contents.notes.append(f"{span} not part of any rule: {excerpt(lines[first - 1])}")
