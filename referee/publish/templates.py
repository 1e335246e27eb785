"""Fills in the referee's sentences and mail templates."""

import tomllib
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jinja2 import (
    ChoiceLoader,
    DictLoader,
    Environment,
    FileSystemLoader,
    StrictUndefined,
    Template,
)

from referee.club.messages import Dispatch, Part
from referee.publish import blocks, layout
from referee.publish.compiled import CompiledTemplates
from referee.publish.html_mail import for_a_list
from referee.rulebook import write_rule
from referee.rulebook.chapters import chapters

_COMPILED = CompiledTemplates()


class Templates:
    def __init__(self, templates: Path, own: Path | None = None, archive: str = "") -> None:
        """A template or sentence in the club's `own` folder stands in for the shipped one.

        Mail links to the `archive`, if it has an address.
        """
        self._archive = archive.removesuffix("index.html").rstrip("/")
        folders = [own, templates] if own else [templates]
        sentences = read_sentences(templates) | (read_sentences(own) if own else {})
        self._loader = ChoiceLoader([DictLoader(sentences), FileSystemLoader(folders)])
        self._loaded: dict[str, Template] = {}
        self._jinja = Environment(
            loader=self._loader,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            cache_size=-1,
            bytecode_cache=_COMPILED,
        )
        self._jinja.filters.update(
            prose=blocks.prose,
            gutter=blocks.gutter,
            difference=blocks.difference,
            heading=blocks.heading,
            listing=_listing,
            written=write_rule,
            filled=self.copy,
            detail=blocks.detail,
            for_a_list=lambda parts: for_a_list(self.copy(*parts)),
            caption=_caption,
            cell=_cell,
        )
        self._jinja.globals.update(
            boxes=blocks.boxes,
            box=blocks.box,
            offers=blocks.offers,
            buttons=blocks.buttons,
            choices=blocks.choices,
            more=blocks.more,
            archived=self._archived,
            standings=_standings,
            chapters=chapters,
        )

    def _archived(self, label: str, path: str) -> str:
        url = f"{self._archive}/{quote(path, safe='/#')}"
        return f"\n{blocks.page(label, url)}\n" if self._archive else ""

    def _filled(self, name: str, facts: Mapping[str, Any]) -> str:
        if name not in self._loaded:
            # `get_template` would give it a chain of globals, to be flattened at every use.
            self._loaded[name] = self._loader.load(self._jinja, name, self._jinja.globals)
        return self._loaded[name].render(facts)

    def say(self, sentence: str, /, **facts: Any) -> str:
        return self._filled(sentence, facts).strip()

    def copy(self, *parts: Part) -> str:
        filled = [self._filled(f"mail/{each.template}.txt", each.facts) for each in parts]
        # Only newlines are stripped: to Python, the mark round a block is white space too.
        return "\n\n".join(each.strip("\n") for each in filled)

    def fill(self, part: Part) -> str:
        """As plain text, for the terminal."""
        return layout.as_text(self.copy(part))

    def write(self, dispatch: Dispatch) -> str:
        """As the plain text of a mail."""
        return layout.as_mail(self.copy(*dispatch.parts))


def read_sentences(templates: Path) -> dict[str, str]:
    files = sorted(templates.glob("sentences/*.toml"))
    tables = (tomllib.loads(file.read_text(encoding="utf-8")) for file in files)
    return {name: sentence for table in tables for name, sentence in table.items()}


def _caption(field: str) -> str:
    return field.replace("_", " ").title()


def _cell(held: object) -> str:
    if isinstance(held, dict):
        return ", ".join(f"{key} {_cell(each)}" for key, each in held.items())
    if isinstance(held, list):
        return ", ".join(map(_cell, held))
    return "" if held is None else str(held)


def _standings(names: Sequence[str], fields: Mapping[str, Mapping[str, object]]) -> blocks.Panel:
    """The players, with whatever the rules keep of each for all to see."""
    rows = [[name, *(_cell(held[name]) for held in fields.values())] for name in names]
    return "Players", ("Name", *map(_caption, fields)), rows


def _listing(items: Iterable[object], last: str = "and") -> str:
    *most, final = [str(item) for item in items] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final
