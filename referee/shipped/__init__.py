"""Finds the templates and rulebooks that come with the referee."""

from functools import cache
from pathlib import Path

_HERE = Path(__file__).parent
# A wheel carries both folders inside this package. In a checkout they are at the top.
_ROOT = _HERE if (_HERE / "templates").is_dir() else _HERE.parent.parent

TEMPLATES = _ROOT / "templates"
PROPOSALS = _ROOT / "proposals"


@cache
def rulebooks() -> dict[str, str]:
    """The whole text of each shipped rulebook, by name."""
    return {
        folder.parent.name: "\n\n".join(
            file.read_text(encoding="utf-8") for file in sorted(folder.glob("*.md"))
        )
        for folder in sorted(PROPOSALS.glob("*/founding"))
    }
