"""Refusing, penalising and remarking, and trying something out without doing it."""

import json
from collections.abc import Callable
from typing import Any

from .call import _call, report
from .meter import count_from, steps_taken
from .records import Record
from .state import restore, snapshot

__all__ = ["attempt", "no_further", "note", "penalise", "refuse", "require"]

# Monty has no exceptions of one's own. Nothing else raises this one, and rules cannot catch it.
Halt = KeyboardInterrupt


def require(condition: Any, reason: str) -> None:
    """Refuses the command, citing this rule, unless the condition holds."""
    raise NotImplementedError  # each call is compiled to `if not condition: refuse(reason)`


def refuse(reason: str, rule: int) -> None:
    """Refuses the command, citing this rule. Nothing that it did is kept."""
    if rule not in _call.waived:
        raise Halt(json.dumps([rule, str(reason), _call.draws > _call.given["draws"]]))


def penalise(reason: str, rule: int) -> None:
    """Marks the command as a breach of this rule. What it did is kept."""
    report("penalty", rule, str(reason))


def note(text: str) -> None:
    """Adds a sentence to the verdict that the sender gets."""
    report("note", str(text))


def no_further() -> None:
    """Ends a dry run here, as a success, because what follows is secret or left to chance."""
    if _call.trying:
        raise Halt("null")


def attempt(function: Callable[..., Any], *facts: Any) -> Record:
    """Calls the function as a dry run and undoes it. Gives `ok`, `reason`, `notes` and `result`."""
    outer = (_call.trying, _call.report, steps_taken())
    before = snapshot()
    _call.trying, _call.report = True, []
    result = refusal = None
    broke = False
    try:
        result = function(*facts)
    except Halt as halt:
        refusal = json.loads(halt.args[0])
    except Exception:
        broke = True
    if broke:
        # Monty drops the traceback of whatever passes through a `try`. Failing again outside one
        # lets the fault name its line.
        restore(before)
        count_from(outer[2])
        function(*facts)
    penalties = [item[1:] for item in _call.report if item[0] == "penalty"]
    notes = [item[1] for item in _call.report if item[0] == "note"]
    _call.trying, _call.report = outer[0], outer[1]
    restore(before)
    breach = refusal or (penalties[0] if penalties else None)
    outcome = Record(ok=not breach, reason=breach[1] if breach else "", notes=notes, result=result)
    outcome._rule = breach[0] if breach else None
    return outcome
