"""Things with named fields: players, pieces, table rows and whatever a rule makes up."""

from typing import TYPE_CHECKING, Any

__all__ = ["Record"]


class Record:
    """`Record(minutes=10).minutes` is 10."""

    def __init__(self, **fields: Any) -> None:
        self._fields = list(fields)
        self._writable: Any = None  # the fields that a rule may set, or None for any
        for name, held in fields.items():
            setattr(self, name, held)

    def __getitem__(self, name: str) -> Any:
        if name not in self._fields:
            raise KeyError(name)
        return getattr(self, name)

    def __str__(self) -> str:
        return str(getattr(self, self._fields[0])) if self._fields else ""

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...
        def __setattr__(self, name: str, held: Any) -> None: ...


def sealed(fields: dict[str, Any], writable: Any) -> Record:
    record = Record(**fields)
    record._writable = writable
    return record


def _settable(target: Any, name: str) -> Any:
    """Stands before every `target.name = ...` in a rule, since Monty has no `__setattr__`."""
    if isinstance(target, Record) and (target._writable is None or name in target._writable):
        return target
    raise AttributeError(f"{name} cannot be set here: only what a rule keeps can be changed")
