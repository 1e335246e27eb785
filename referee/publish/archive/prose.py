"""Turns what players and rules wrote into HTML that can do nothing but be read."""

import re
from collections.abc import Callable
from functools import lru_cache

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token
from markupsafe import Markup, escape

from referee.publish.archive.addresses import without_addresses

Cite = Callable[[str], str | None]
"""Gives the link to the rule with a number, if there is one."""

_NUMBER = r"\d+(?:\.\d+)*(?!\w|\.\w)"
# A bare number is a citation only if it has three parts: 1.5 is as likely to be a ratio.
_CITATION = re.compile(
    r"<(a|pre)\b.*?</\1>|<[^>]*>"
    rf"|(?<![\w.#])(?:[Rr]ules?\s+|R|(?=\d+\.\d+\.\d))(?P<number>{_NUMBER})",
    re.DOTALL,
)
_DRAWING = re.compile(r"^ *[+|│├┌└║╠╔╚][-=─═ ]|\w {3,}\S", re.MULTILINE)
_ENTITY = re.compile(r"&#?\w+;")


class _Reader(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return url.lower().startswith(("https://", "http://"))


def _keep_drawings(state: StateCore) -> None:
    """A boxed or column-aligned table means nothing once its lines are refilled."""
    lines, tokens = state.src.split("\n"), state.tokens
    for index in reversed(range(len(tokens))):
        if tokens[index].type == "paragraph_open" and (span := tokens[index].map):
            text = "\n".join(lines[span[0] : span[1]])
            if text.lstrip().startswith("|") or len(_DRAWING.findall(text)) > 1:
                tokens[index : index + 3] = [Token("code_block", "code", 0, content=text)]


# Headings would break the page's outline, a link definition such as `[Note]: none` would
# vanish, and in mail an indented paragraph is a quotation and not code.
_READER = _Reader("commonmark", {"html": False}).enable("table")
_READER.disable(["image", "heading", "lheading", "reference", "code"])
_READER.core.ruler.after("block", "drawings", _keep_drawings)


@lru_cache(maxsize=4096)
def _html(text: str) -> str:
    html: str = _READER.render(text)
    if _ENTITY.search(text):  # which may have spelt out an address
        html = without_addresses(html)
    return html.replace("<a href=", '<a rel="nofollow noreferrer" href=')


def markdown(text: str, cite: Cite) -> Markup:
    return _linked(_html(text), cite)


def cited(text: str, cite: Cite) -> Markup:
    """Plain text, with links to the rules that it cites."""
    return _linked(escape(text), cite)


def _linked(html: str, cite: Cite) -> Markup:
    def link(found: re.Match[str]) -> str:
        target = cite(found["number"]) if found["number"] else None
        return f'<a href="{escape(target)}">{found[0]}</a>' if target else found[0]

    return Markup(_CITATION.sub(link, str(html)))
