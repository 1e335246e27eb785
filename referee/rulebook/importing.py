"""Reads one of a club's files: a numbered rulebook, a single rule, or headings with no numbers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from string import digits

from referee.rulebook.apparatus import in_chapter
from referee.rulebook.attributes import at_the_head, from_fields
from referee.rulebook.decoding import plain
from referee.rulebook.errors import Problem, excerpt
from referee.rulebook.front_matter import entries_of, without_front_matter
from referee.rulebook.headings import read_heading
from referee.rulebook.layout import fences, read_body
from referee.rulebook.markup import as_shown, with_headings
from referee.rulebook.model import Rule
from referee.rulebook.numbering import NUMBER
from referee.rulebook.reading import Contents, read_rulebook

_NUMBER_FIELDS = ("rule", "number", "rule number", "rule_number", "id")
_FILE_NAME = re.compile(
    r"(?:(?:rule|r)[-_ ]?|(?=[1-9]\d\d|\d+\.\d|\d+$))0*(?P<number>\d{1,9}(?:\.\d{1,9}){0,8})"
    r"(?:[-_ ]+(?P<title>[^\W\d].*))?",
    re.IGNORECASE,
)
_NOT_RULES = ("readme", "license", "licence", "contributing", "changelog", "index")
_PUT_AWAY = re.compile(
    r"(?:repealed|old|archived?|drafts?|proposals?|rejected|history)(?: \w+)?", re.IGNORECASE
)
"""Folders of what is not in force."""
_REPEALED = re.compile(r"[(\[]repealed\b[^()\[\]]*[)\]]$", re.IGNORECASE)
_GONE = re.compile(
    r"[*_(\[]*repealed(?: (?:by|on|in) [^.]*)?[.*_)\]]*|~~(?s:[^~]+)~~", re.IGNORECASE
)
_NO_RULE = re.compile(r"(?:table of )?contents|index|change ?log|revision history", re.IGNORECASE)
_A_TITLE = re.compile(r"^(?!(?:im)?mutable).*\b(?:rules|ruleset|rulebook|nomic)\b", re.IGNORECASE)
_HEADING = re.compile(r"(#{1,6}) +(.+?)[ #]*|(={1,6}) *([^=].*?) *\3 *")
_UNDERLINE = re.compile(r"(=){3,}|-{3,}")
_ABOUT_THE_RULE = re.compile(r"(history)|annotations?|notes?|judge?ments|copyright", re.IGNORECASE)


@dataclass(frozen=True)
class _Part:
    """A heading and the text under it. What comes before any heading has depth 0."""

    line: int
    depth: int
    title: str
    text: str


def read_file(text: str, name: str = "", folder: str = "") -> Contents:
    """What a file holds. Raises a Problem that names the line if it is unclear."""
    if _PUT_AWAY.fullmatch(chapter := _title_of(folder.lstrip(digits + "-_. "))):
        return Contents(notes=[f"Its folder is called {folder}, so it is left out."])
    contents = _read(text, name)
    chapter = "" if chapter.lower() in ("rules", "ruleset", "rulebook") else chapter
    contents.entries[:] = [
        (line, in_chapter(entry, chapter) if isinstance(entry, Rule) else entry)
        for line, entry in contents.entries
    ]
    return contents


def _read(text: str, name: str) -> Contents:
    text, fields = without_front_matter(re.sub(r"(?m)(?<![ \t])[ \t]+$", "", plain(text)))
    text = as_shown(text)
    lines, stem = text.split("\n"), re.sub(r".*/|\.[A-Za-z]+$", "", name)
    named = _FILE_NAME.fullmatch(stem)
    number = next((fields[key] for key in _NUMBER_FIELDS if key in fields), "")
    if fields.get("status", "").lower() == "repealed":
        return Contents(notes=["It is marked as repealed, so it is left out."])
    numbered = _heads_a_rule(lines)
    if (number or named) and not numbered:
        in_name = _title_of((named and named["title"]) or "")
        title = fields.get("title") or fields.get("name") or in_name
        rule = _single_rule(number or (named["number"] if named else ""), title, lines)
        attributes = dict(rule.attributes) | dict(from_fields(fields.items()))
        rule = replace(
            rule,
            attributes=tuple(sorted(attributes.items())),
            history=rule.history or entries_of(fields.get("history", "")),
            annotations=rule.annotations or entries_of(fields.get("annotations", "")),
        )
        return Contents(entries=[(1, rule)])
    if not numbered and stem.lower() in _NOT_RULES and not _headed_parts(lines)[2:]:
        return Contents(notes=["It holds no rule, so it is left out."])
    if not numbered and not _headed_parts(lines) and not any(map(read_heading, lines)):
        lines = with_headings(lines)
    if not numbered and (parts := _headed_parts(lines)) and not _is_one_list(lines):
        return _without_repealed(_unnumbered(parts, lines))
    contents = _without_repealed(read_rulebook(text))
    if len(contents.entries) == 1 and contents.rules:
        (rule,) = contents.rules
        attributes = dict(from_fields(fields.items())) | dict(rule.attributes)
        rule = replace(rule, attributes=tuple(sorted(attributes.items())))
        contents.entries[0] = contents.entries[0][0], rule
    return contents


def _without_repealed(contents: Contents) -> Contents:
    for line, entry in list(contents.entries):
        if isinstance(entry, Rule) and (
            _REPEALED.search(entry.title) or _GONE.fullmatch(entry.text)
        ):
            contents.entries.remove((line, entry))
            contents.notes.append(f"Line {line}: it is marked as repealed, so it is left out.")
    return contents


def _title_of(name: str) -> str:
    words = re.sub(r"[-_]+", " ", name)
    return words[:1].upper() + words[1:]


def _heads_a_rule(lines: Sequence[str]) -> bool:
    """Whether a line is a numbered heading, and no item in a list or start of a sentence."""
    for above, line in zip(["", *lines], lines, strict=False):
        heading = read_heading(line)
        if line.startswith("Adopt the ") or (
            heading
            and (heading.marked or not above.strip() or not above[-1].isalnum())
            and (heading.marked or heading.kind != "bare" or len(heading.number) > 2)
        ):
            return True
    return False


def _is_one_list(lines: Sequence[str]) -> bool:
    """Whether a numbered list runs through the file, so that its items are the rules."""
    said = [line for line in lines if line.strip() and not line[0].isspace()]
    prose = [line for line in said if not (_HEADING.fullmatch(line) or _UNDERLINE.fullmatch(line))]
    numbers = [heading.number for heading in map(read_heading, prose) if heading]
    headings = len(_headed_parts(lines))
    unbroken = numbers.count("1") < 2 and len(numbers) > max(headings, len(prose) // 2)
    return bool(numbers) and (headings < 2 or unbroken)


def _parts(lines: Sequence[str]) -> list[_Part]:
    verbatim = {i for fence in fences(lines) for i in range(fence.start, fence.end)}
    marks = [(0, 0, "", 0)]
    for index, (above, line, below) in enumerate(
        zip(["", *lines], lines, [*lines[1:], ""], strict=False)
    ):
        if index in verbatim:
            continue
        if heading := _HEADING.fullmatch(line):
            marks.append(
                (index, len(heading[1] or heading[3]), heading[2] or heading[4], index + 1)
            )
        elif (
            (rule := _UNDERLINE.fullmatch(below.strip()))
            and _may_be_title(line)
            and not above.strip()
        ):
            marks.append((index, 1 if rule[1] else 2, line, index + 2))
    ends = [*(index for index, *_ in marks[1:]), len(lines)]
    return [
        _Part(index + 1, depth, " ".join(title.strip("*_' ").split()), "\n".join(lines[start:end]))
        for (index, depth, title, start), end in zip(marks, ends, strict=True)
    ]


def _may_be_title(line: str) -> bool:
    """A table's row of headings is underlined too, but has wide gaps."""
    return line[:1].isalpha() and "  " not in line.strip() and not line.rstrip().endswith(".")


def _headed_parts(lines: Sequence[str]) -> list[_Part]:
    return _parts(lines)[1:]


def _rule(number: str, title: str, text: str, line: int) -> Rule:
    try:
        attributes, lines = at_the_head(text.split("\n"))
        return Rule(0, number, title, *read_body("\n".join(lines)), attributes=attributes)
    except Problem as problem:
        raise Problem("at_line", line=line, problem=problem) from None


def _single_rule(number: str, title: str, lines: Sequence[str]) -> Rule:
    if not re.fullmatch(NUMBER, number):
        raise Problem("bad_number_in_file", text=excerpt(number))
    wording: list[str] = []
    history: list[str] = []
    notes: list[str] = []
    for part in _parts(lines):
        if about := _ABOUT_THE_RULE.fullmatch(part.title):
            entries = (
                " ".join(each.split()) for each in re.split(r"\n\s*[-*] |\n *\n", "\n" + part.text)
            )
            (history if about[1] else notes).extend(filter(None, entries))
        elif "".join(wording).strip():
            wording += [part.title, part.text]
        else:
            title = title or ("" if part.title.lower() in ("rule", "text") else part.title)
            wording.append(part.text)
    rule = _rule(number, title, "\n\n".join(wording), 1)
    if not (rule.body or rule.mechanics):
        raise Problem("file_has_no_wording", number=number)
    return replace(rule, history=tuple(history), annotations=tuple(notes))


def _unnumbered(parts: Sequence[_Part], lines: Sequence[str]) -> Contents:
    """Each heading with text under it is a rule, in the chapter of the highest heading above it."""
    contents = Contents()
    left_out = _parts(lines)[:1]
    top = min(part.depth for part in parts)
    # One heading over chapters is the rulebook's title.
    has_chapters = len({part.depth for part in parts}) > 2
    is_alone = parts[1:] and [p for p in parts if p.depth == top] == parts[:1]
    if is_alone and (has_chapters or _A_TITLE.search(parts[0].title)):
        left_out, parts = [*left_out, parts[0]], parts[1:]
        top = min(part.depth for part in parts)
    rules, chapter = [], ""
    for part, following in zip(parts, [*parts[1:], None], strict=True):
        if part.depth == top:
            chapter = part.title if following and following.depth > top else ""
        if _NO_RULE.fullmatch(part.title):
            left_out.append(part)
        elif part.text.strip():
            rule = _rule("", part.title, part.text, part.line)
            rules.append((part.line, in_chapter(rule, chapter)))
    if not rules:
        raise Problem("no_rule_under_heading", line=parts[0].line)
    contents.entries += rules
    contents.notes += (
        f"The text at line {part.line} is not part of any rule: {excerpt(part.text)}"
        for part in left_out
        if part.text.strip()
    )
    return contents
