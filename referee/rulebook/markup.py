"""Takes out of an imported file what a wiki or a Markdown viewer would never have shown."""

import re
from itertools import count

from referee.rulebook.headings import read_heading
from referee.rulebook.layout import fences

_WIKI_HEADING = re.compile(r"(={1,6}) *([^=].*?) *\1")
_HIDDEN = re.compile(r"<!--.*?-->|__[A-Z]{3,20}__(?=\n|\Z)|\[\[Category:[^\]]*\]\]", re.DOTALL)
_ANCHOR = re.compile(r"^(#+ .*?) *\{#[\w-]+\}$")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]")
_WIKI_EMPHASIS = re.compile(r"('{2,5})(?=\S)(.+?)\1")
_OTHER_HEADINGS = (
    re.compile(r"#+([^\W\d].*)"),
    re.compile(r"\*\*([^*]{1,60}?):?\*\*:?"),
    re.compile(r"([A-Z][A-Z&' -]{2,60}):?"),
)
"""How people mark a heading who have no headings to hand."""
_DEEPEST = 6


def as_shown(text: str) -> str:
    """With headings and tables as Markdown has them. Every line keeps its number."""
    lines = text.split("\n")
    if any(it and it.kind == "rule" and not it.marked for it in map(read_heading, lines)):
        return text  # It is plain text, as an export is, so all of it was shown.
    code = {i: lines[i] for fence in fences(lines) for i in range(fence.start, fence.end)}
    prose = "\n".join("" if i in code else line for i, line in enumerate(lines))
    lines = _HIDDEN.sub(lambda it: "\n" * it[0].count("\n"), prose).split("\n")
    lines = [_ANCHOR.sub(r"\1", line.rstrip()) for line in lines]
    depths = [len(it[1]) for it in map(_WIKI_HEADING.fullmatch, lines) if it]
    if len(depths) > len(re.findall(r"(?:\A|\n\n)#+ .*\n\n", prose)):
        lines = _from_wiki(lines, is_upside_down=depths[0] == _DEEPEST)
    return "\n".join(code.get(i, line) for i, line in enumerate(lines))


def with_headings(lines: list[str]) -> list[str]:
    """For a file with no proper heading, makes one of each line that is set apart as one."""
    for marking in _OTHER_HEADINGS:
        found = [
            None if above else marking.fullmatch(line)
            for above, line in zip(["", *lines], lines, strict=False)
        ]
        if sum(map(bool, found)) > 1:
            return [f"# {it[1]}" if it else line for it, line in zip(found, lines, strict=True)]
    return lines


def _from_wiki(lines: list[str], *, is_upside_down: bool) -> list[str]:
    """DokuWiki gives its highest heading the most signs. In MediaWiki, `#` numbers an item."""
    shown, numbers = [], count(1)
    for line in lines:
        line = _WIKI_EMPHASIS.sub(r"\2", _WIKI_LINK.sub(r"\1", line))
        if is_upside_down and (heading := _WIKI_HEADING.fullmatch(line)):
            signs = "=" * (_DEEPEST + 1 - len(heading[1]))
            line = f"{signs} {heading[2]} {signs}"
        if item := re.match(r"(#+) *(?=\S)", line):
            mark = f"{next(numbers)}. " if item[1] == "#" else "   - "
            line = mark + line[item.end() :]
        else:
            numbers = count(1)
        shown.append(line)
    return _with_tables(shown)


def _with_tables(lines: list[str]) -> list[str]:
    opened = None
    for at, line in enumerate(lines):
        if line.startswith("{|"):
            opened = at
        elif line.startswith("|}") and opened is not None:
            table = _table(lines[opened + 1 : at])
            lines[opened : at + 1] = ["", *table, *[""] * (at - opened - len(table))]
            opened = None
    return lines


def _table(lines: list[str]) -> list[str]:
    rows: list[list[str]] = [[]]
    caption = [f"Table: {line[2:].strip()}" for line in lines if line.startswith("|+")]
    for line in lines:
        if line.startswith("|-"):
            rows.append([])
        elif line.startswith(("|", "!")) and not line.startswith("|+"):
            # Whatever stands before a single bar in a cell is its style.
            cells = re.split(r"\|\||!!", line[1:])
            rows[-1] += (cell.rpartition("|")[2].strip() for cell in cells)
        elif line.strip() and rows[-1] and not line.startswith("|+"):
            rows[-1][-1] += f" {line.strip()}"
    drawn = [f"| {' | '.join(row)} |" for row in rows if row]
    rule = ["|" + "---|" * drawn[0].count(" |")] if drawn else []
    return [*caption[:1], *drawn[:1], *rule, *drawn[1:]]
