"""The boxes of a digest."""

from typing import Any

from .call import _call, report
from .records import Record
from .state import _kept, game, holders, may_see

__all__ = ["panel", "viewer"]


def panel(title: str, rows: Any, columns: Any = ()) -> None:
    """Adds a box to the digest. Each row is a sentence or a list of cells."""
    cells = [row if isinstance(row, (list, tuple)) else [row] for row in rows]
    shown = [[cell if type(cell) is str else _cell(cell) for cell in row] for row in cells]
    report("panel", str(title), [str(column) for column in columns], shown)


def viewer() -> Any:
    """The player who will read this digest, or None for the public."""
    report("personal")
    return game.players.get(_call.given["reader"])


def _cell(held: Any) -> str:
    if type(held) is int:
        return str(held)
    if isinstance(held, bool):
        return "yes" if held else "no"
    if isinstance(held, (list, tuple)):
        return ", ".join(_cell(item) for item in held)
    if isinstance(held, dict):
        return ", ".join(f"{key} {_cell(item)}" for key, item in held.items())
    return "" if held is None else str(held)


def _seen(reader: str | None, holder: Record, name: str, field: Record) -> str:
    held = getattr(holder, name)
    if may_see(reader, holder, field):
        return _cell(held)
    return f"{len(held)} hidden" if field.counted and held else ""


def other_fields(reader: str | None) -> None:
    """Draws the fields that no rule draws, so that a new one shows with no more work."""
    everyone = holders()
    for collection, fields in _kept.items():
        for name, field in fields.items():
            if not field.drawn and (field.seen_by != "nobody" or field.counted):
                seen = [(h, _seen(reader, h, name, field)) for c, h in everyone if c == collection]
                rows = [[h.name, text] if collection else text for h, text in seen if text]
                if rows:
                    panel(name.replace("_", " ").title(), rows)
