"""Tells the lines that a post's author wrote from those that e quoted."""

import re

_OPENING = re.compile(r"\[quote(?:[= ][^\]]{0,300})?\]", re.IGNORECASE)
_CLOSING = "[/quote]"
_MARKS = re.compile(r" {0,3}>(?: ?>)*+ ?")
_FENCE = re.compile(r" {0,3}(`{3,}+|~{3,}+)([^`]*+)$")
# The rich-text editor writes `\[a\]` for `[a]`.
_ESCAPE = re.compile(r"\\([\[\]*_#.~-])")


def lines_of(raw: str) -> list[tuple[str, bool]]:
    """Each line without its marks, and whether it is quoted. In doubt, it is."""
    lines: list[tuple[str, bool]] = []
    depth, fence, settled = 0, "", 0
    for line in map(str.rstrip, raw.rstrip().split("\n")):
        marks = _FENCE.match(line)
        if fence or marks:
            lines.append((line, depth > 0))
            if marks and not fence:
                fence = marks[1]
            elif marks and marks[1].startswith(fence) and not marks[2]:
                fence = ""
            continue
        text, openings = _OPENING.subn("", line.lstrip())
        if not _OPENING.match(line.lstrip()):
            text, openings = line, 0  # A tag in mid-sentence is only mentioned.
        if openings and not depth:
            settled = len(lines)
        depth += openings
        is_quoted = depth > 0
        if text.lower().endswith(_CLOSING):
            text, is_quoted = text[: -len(_CLOSING)], True
            if not depth:  # The quoted text had a closing tag of its own, which came too soon.
                lines[settled:] = [(each, True) for each, _ in lines[settled:]]
                settled = len(lines)
            depth = max(depth - 1, 0)
        if mark := _MARKS.match(text):
            text, is_quoted = text[mark.end() :], True
        lines.append((_ESCAPE.sub(r"\1", text), is_quoted))
    return lines
