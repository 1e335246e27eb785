"""What a rule declares of its points and its words, found by reading its `declare.` calls.

Declarations are never run. Their arguments are literals, so that reading them is enough.
"""

import ast
import re
from dataclasses import dataclass, fields
from functools import cached_property
from typing import TypeGuard

from referee.mechanics.errors import Fault

SLOT = re.compile(r"<([^<>]+?)(?:'s)?>")


@dataclass(frozen=True, eq=False)
class Declaration:
    """One `declare.SORT(...)`. `OPTIONS` says which fields each sort may be given."""

    sort: str
    phrases: tuple[str, ...]
    """Its positional arguments. A restatement uses the first."""
    function: str = ""
    """The function that it marks."""
    about: str = ""
    check: str | None = None
    effect: str | None = None
    value: str | None = None
    roles: str = ""
    during: tuple[str, ...] = ()
    of: str = ""
    gives: str = "number"
    field: str = ""
    least: int | str | None = None
    most: int | str | None = None
    counted: bool = False
    holds: str = ""
    """For a fund, the field of the Players' number that is kept in it."""
    fixed: bool = False
    many: bool = False
    final: bool = False
    numbered: bool = False
    adds: bool = False
    broad: bool = False
    """For a relation, that it takes in the others between the same kinds."""
    alone: bool = False
    """For a limit, that its rule does nothing but set limits."""
    key: str = ""
    holders: tuple[str, ...] = ()
    blanks: tuple[str, ...] = ()
    table: str = ""
    columns: tuple[str, ...] = ()
    means: str = ""
    also: tuple[str, ...] = ()
    ending: tuple[str, ...] = ()
    """For a span, the phrases for the moment when it is over."""
    verb: str = ""
    place: str = ""
    change: str = ""
    create: str = ""
    read: str = ""
    unless: str = ""
    before: str = ""
    stage: str = ""
    marks: tuple[str, ...] = ()
    own: str = ""
    opposite: str = ""

    @property
    def name(self) -> str:
        return self.phrases[0] if self.phrases else self.sort

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """Its blanks as they are written, such as `other Player`."""
        return tuple(SLOT.findall(self.name))

    @cached_property
    def kinds(self) -> tuple[str, ...]:
        return tuple(label.removeprefix("other ") for label in self.labels)

    def __repr__(self) -> str:
        return f"{self.sort}({self.name!r})"


OPTIONS: dict[str, tuple[str, ...]] = {
    "point": ("check", "effect", "value", "about"),
    "kind": ("numbered", "counted", "key", "holders", "blanks"),
    "names": ("table", "columns", "means"),
    "goods": ("change", "create", "read", "place"),
    "actions": ("table", "read"),
    "fact": ("check", "value", "during", "opposite"),
    "relation": ("many", "during", "broad"),
    "attribute": (
        *("of", "gives", "field", "least", "most"),
        *("counted", "fixed", "also", "during", "holds"),
    ),
    "event": ("check", "effect", "roles", "unless"),
    "verb": ("during", "many", "final"),
    "figure": ("of", "gives", "value", "roles", "verb", "adds", "unless"),
    "phrase": ("means",),
    "span": ("ending",),
    "period": (),
    "lasting": ("effect",),
    "settling": ("effect", "before", "check"),
    "chance": (),
    "clock": (),
    "aside": (),
    "limit": ("value", "check", "alone"),
}
HOUSE_SORTS = {
    "pack": ("also",),
    "alike": (),
    "rewording": ("means",),
    "term": ("gives", "means", "marks", "own", "opposite"),
    "cause": ("means", "marks", "during", "before", "own"),
    "manner": ("means", "marks", "opposite"),
    "deed": ("means", "marks", "stage", "of", "own"),
    "law": ("means", "marks", "stage"),
    "entry": ("means",),
}
"""The words of house rules, which `referee.english.house` reads."""
OPTIONS |= HOUSE_SORTS
_NEED_A_FUNCTION = ("goods", "actions", "relation", "verb", "span", "period", "lasting", "chance")
_NEED_NO_PHRASE = ("lasting", "settling", "chance")
_TYPES: dict[str, tuple[type, ...]] = {
    each.name: (int, str)
    if each.name in ("least", "most")
    else (str,)
    if each.default is None
    else (type(each.default),)
    for each in fields(Declaration)
}


def is_declaration(node: ast.AST) -> TypeGuard[ast.Call]:
    match node:
        case ast.Call(ast.Attribute(ast.Name("declare"))):
            return True
    return False


def read_declaration(call: ast.Call, function: str = "") -> Declaration:
    assert isinstance(call.func, ast.Attribute)
    sort = call.func.attr

    def fault(cause: str) -> Fault:
        return Fault(cause, line=call.lineno)

    if sort not in OPTIONS:
        raise fault(f"there is no declare.{sort}; there are {', '.join(OPTIONS)}")
    try:
        phrases = tuple(ast.literal_eval(each) for each in call.args)
        given = {str(each.arg): ast.literal_eval(each.value) for each in call.keywords}
    except (ValueError, TypeError):
        raise fault(f"declare.{sort} takes only plain text, numbers and lists") from None
    if not all(isinstance(each, str) and each.strip() for each in phrases):
        raise fault(f"the phrases of declare.{sort} must be text")
    if not phrases and sort not in _NEED_NO_PHRASE:
        raise fault(f"declare.{sort} needs a name or a phrase")
    if sort in _NEED_A_FUNCTION and not function:
        raise fault(f"write @declare.{sort}(...) above a function")
    for name, value in given.items():
        if name not in OPTIONS[sort]:
            raise fault(f"declare.{sort} has no option {name}")
        if _TYPES[name] == (tuple,):
            value = given[name] = tuple(value) if isinstance(value, list | tuple) else (value,)
            fits = all(isinstance(each, str) for each in value)
        else:
            fits = isinstance(value, _TYPES[name])
        if not fits:
            raise fault(f"{name} cannot be {value!r} in declare.{sort}")
    return Declaration(sort, phrases, function, **given)
