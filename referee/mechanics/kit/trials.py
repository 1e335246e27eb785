"""Cheap ways for a rule to find out what would be allowed, for giving advice."""

import json
from collections.abc import Callable
from typing import Any

from .verdicts import Halt

__all__ = ["allowed"]


def allowed(function: Callable[..., Any], *facts: Any) -> bool:
    """Whether the function runs without refusing. Unlike `attempt`, this undoes nothing."""
    try:
        function(*facts)
    except Halt as halt:
        return json.loads(halt.args[0]) is None
    except Exception:
        pass
    else:
        return True
    # Failing again outside the `try` lets the fault name its line.
    function(*facts)
    return True
