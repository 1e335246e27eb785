"""Fills in the referee's sentences and mail templates."""

import re
import tomllib
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template

from referee.club.messages import Dispatch, Part
from referee.club.orders import is_runnable
from referee.publish import layout
from referee.rulebook import write_rule


class Press:
    def __init__(self, templates: Path) -> None:
        self._jinja = Environment(
            loader=FileSystemLoader(templates),
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._jinja.filters.update(
            prose=layout.prose,
            gutter=layout.gutter,
            heading=layout.heading,
            listing=_listing,
            written=write_rule,
            filled=self.fill,
        )
        self._jinja.globals.update(boxes=layout.boxes, box=_box)
        self._sentences = tomllib.loads((templates / "sentences.toml").read_text(encoding="utf-8"))
        self._compiled: dict[str, Template] = {}

    def say(self, sentence: str, /, **facts: Any) -> str:
        if sentence not in self._compiled:
            self._compiled[sentence] = self._jinja.from_string(self._sentences[sentence])
        return self._compiled[sentence].render(facts).strip()

    def fill(self, part: Part) -> str:
        text = self._jinja.get_template(f"mail/{part.template}.txt").render(part.facts)
        return re.sub(r"\n{3,}", "\n\n", text).strip()

    def write(self, dispatch: Dispatch) -> str:
        text = "\n\n".join(filter(None, map(self.fill, dispatch.parts)))
        return "".join(f"{_disarmed(line)}\n" for line in text.split("\n"))


@lru_cache(maxsize=1024)
def _disarmed(line: str) -> str:
    """Wrapping can leave a word such as `leave` on a line of its own."""
    return f"| {line}" if line[:1] not in "|+=" and is_runnable(line) else line


def _box(title: str, rows: list[Any], columns: tuple[str, ...] = ()) -> str:
    return layout.boxes([(title, columns, rows)])


def _listing(items: Iterable[object], last: str = "and") -> str:
    *most, final = [str(item) for item in items] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final
