"""The holdings, offices and announcements that the club's rules declare."""

from dataclasses import dataclass
from functools import lru_cache

from referee.club.context import Context
from referee.mechanics.declarations import Declaration
from referee.mechanics.outline import outline
from referee.mechanics.scope import CLUB, field_name
from referee.rulebook import Rule


@dataclass(frozen=True)
class Holding:
    """A field that a rule has given a name in English."""

    word: Declaration
    seen_by: str

    @property
    def name(self) -> str:
        """In the plural, if it is counted."""
        is_plain = field_name(self.word.name) == self.field.rstrip("_")
        return self.word.name if is_plain else self.field.replace("_", " ").title()

    @property
    def field(self) -> str:
        return self.word.field

    @property
    def is_the_clubs(self) -> bool:
        return self.word.of == "Game"

    @property
    def is_office(self) -> bool:
        return self.is_the_clubs and self.word.gives == "Player"


def holdings(context: Context) -> list[Holding]:
    fields = context.edition.program(CLUB).fields
    paths = {"Game": "{}", "Player": "players.*.{}"}
    return [
        Holding(it, fields[path])
        for it in declared(context)
        if it.sort == "attribute" and (path := paths.get(it.of, "").format(it.field)) in fields
    ]


def names_of(context: Context, kind: str) -> list[str]:
    """Such as the forms of the announcements, which are the names of Actions."""
    lists = (it for it in declared(context) if it.sort == "names" and it.name == kind)
    return list(dict.fromkeys(name for it in lists for name in it.phrases[1:]))


def declared(context: Context) -> list[Declaration]:
    rules = context.edition.kinds.scope(CLUB).rules
    return _declared(tuple(rule.code for rule in rules if rule.code and not rule.suspended))


@lru_cache(maxsize=8)
def _declared(codes: tuple[str, ...]) -> list[Declaration]:
    return [it for code in codes for it in outline(Rule(0, "", "", (), code)).declarations]
