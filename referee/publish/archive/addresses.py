"""Takes mail addresses out of whatever players have written."""

import json
import re
from typing import Any

REMOVED = "(address removed)"

# The @ may be spelt as it is in a link or in Markdown. The bound keeps the search linear.
_ADDRESS = re.compile(
    r"\w[\w.+'*=\\-]{0,63}(?:@|%40)(?:[\w-]{1,63}(?:\\?\.[\w-]{1,63})+|localhost\b)"
)


def without_addresses(text: str, but: str = "") -> str:
    if "@" not in text and "%40" not in text:
        return text
    return _ADDRESS.sub(
        lambda found: found[0] if found[0].lower() == but.lower() else REMOVED, text
    )


def json_without_addresses(text: str, but: str = "") -> str:
    def cleaned(held: Any) -> Any:
        if isinstance(held, dict):
            return {cleaned(key): cleaned(item) for key, item in held.items()}
        if isinstance(held, list):
            return [cleaned(item) for item in held]
        return without_addresses(held, but) if isinstance(held, str) else held

    return json.dumps(cleaned(json.loads(text))) if "@" in text or "%40" in text else text
