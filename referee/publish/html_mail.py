"""Sets copy as HTML for a phone, where a turn or a vote is a link that writes the mail."""

import re
from collections.abc import Callable, Iterator
from functools import cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template

from referee import shipped
from referee.publish.blocks import blocks

Link = Callable[[str], str]
"""Gives the `mailto:` address that sends a line to the referee."""

_LAID_OUT = re.compile(r"^(\s|[|+*#>-]|```|\d+\. )", re.MULTILINE)


def as_html(copy: str, link: Link) -> str:
    return _page().render(blocks=blocks(copy), link=link)


@cache
def _page() -> Template:
    jinja = Environment(
        loader=FileSystemLoader(shipped.TEMPLATES),
        undefined=StrictUndefined,
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    jinja.filters.update(paragraphs=_paragraphs, passages=_passages)
    return jinja.get_template("mail/page.html")


def _paragraphs(text: str) -> list[str]:
    return [" ".join(each.split()) for each in re.split(r"\n\s*\n", text) if each.strip()]


def _passages(text: str) -> Iterator[tuple[bool, list[str]]]:
    """Each paragraph's lines, and whether they are laid out, as code and tables are.

    Lines that were only wrapped are joined again, since a phone is narrower than they are.
    """
    fenced = False
    for paragraph in re.split(r"\n\s*\n", text.strip("\n")):
        if fenced or _LAID_OUT.search(paragraph):
            yield True, paragraph.split("\n")
        else:
            yield False, re.sub(r"(?<=[^\n]{50}[^\n.!?:])\n", " ", paragraph).split("\n")
        fenced ^= paragraph.count("```") % 2 == 1
