"""Playing cards, each held as its rank's code and then its suit's: `7H`, `10S`."""

import re
from typing import Any

__all__ = ["read_card"]

# Phones follow a suit's symbol with a mark that asks for its emoji form.
_CARD_NOISE = re.compile("[\ufe0e\ufe0f]|^\\s*(?:the|an?|my)\\s+(?=\\S+\\s+of\\s)")


def _card_spellings(names: Any) -> dict[str, str]:
    return {word.lower(): code for code, others in names.items() for word in [code, *others]}


def read_card(text: str, ranks: Any, suits: Any) -> str | None:
    """`7H`, from `7h`, `seven of hearts` or `7♥`; None if the text is not a card.

    `ranks` and `suits` give the other spellings of each code, as `{"H": ["hearts", "♥"]}`.
    """
    typed = " ".join(_CARD_NOISE.sub("", text.lower()).split())
    rank_codes, suit_codes = _card_spellings(ranks), _card_spellings(suits)
    for cut in range(1, min(len(typed), 20)):
        rank = rank_codes.get(typed[:cut])
        if rank is not None:
            rest = typed[cut:].strip()
            suit = suit_codes.get(rest) or suit_codes.get(rest.removeprefix("of "))
            if suit is not None:
                return rank + suit
    return None
