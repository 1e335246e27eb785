"""Regular expressions, kept compiled from one command to the next.

Monty's own cache lasts only for one call into the sandbox, and compiling even a small expression
takes as long as reading a turn. So the kit calls none of `re.search` and its like.
"""

import re
from typing import Any

_MOST_EXPRESSIONS = 100
_expressions: dict[str, Any] = {}


def compiled(expression: str) -> Any:
    if expression not in _expressions:
        if len(_expressions) >= _MOST_EXPRESSIONS:
            _expressions.clear()
        _expressions[expression] = re.compile(expression)
    return _expressions[expression]
