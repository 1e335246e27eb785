"""The shapes in which holdings change hands by announcement: each one's form, and its mechanics.

An announcement is an Action. Its form says all that it does, so a restatement needs no more.
"""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from referee.english.parsing.inflection import forms as inflected
from referee.mechanics.declarations import Declaration
from referee.mechanics.scope import field_name


@dataclass(frozen=True)
class Shape:
    form: str
    verbs: tuple[str, ...]
    does: str = ""
    """Lines of Python. `held` is the field of `what`, and `got` that of `into`."""

    @cached_property
    def _expression(self) -> re.Pattern[str]:
        def blank(found: re.Match[str]) -> str:
            fills = "[1-9][0-9]*" if found[1] in ("n", "m") else "[A-Za-z ]+?"
            return f"(?P<{found[1]}>{fills})"

        once = self.form.replace("<{what}>", "<(?P=what)>")
        return re.compile(re.sub(r"\{(\w+)\}", blank, once))

    def parts_of(self, form: str) -> dict[str, str] | None:
        found = self._expression.fullmatch(form)
        return found.groupdict() if found else None


_GIVING = ("give", "transfer", "donate", "send", "hand", "gift", "pay", "tip")
_TAKING = ("take", "steal", "withdraw")
_COUNT = "count = blank_of(act, 0)\n"
_BOTH = "count, other = blank_of(act, 0), blank_of(act, 1)\n"
_WHOM = "other, count = blank_of(act, 0), blank_of(act, 1)\n"
_PAY = "player.{held} = debited(player, player.{held}, count, {held_terms})\n"
_GET = "{who}.{held} = credited({who}, {who}.{held}, count, {held_terms})\n"
_EXCHANGE = "player.{got} = credited(player, player.{got}, {m}, {got_terms})"

GIVE = Shape(
    "Give <number> {what} to <Player>", _GIVING, _BOTH + _PAY + _GET.replace("{who}", "other")
)
DONATE = Shape(
    "Give <number> {what} to the {into}",
    (*_GIVING, "put", "contribute", "deposit"),
    _COUNT + _PAY + "game.{got} = credited(None, game.{got}, count, {got_terms})",
)
TAKE = Shape(
    "Take <number> {what} from <Player>",
    _TAKING,
    _BOTH + _PAY.replace("player", "other") + _GET.replace("{who}", "player"),
)
DRAW = Shape(
    "Take <number> {what} from the {into}",
    _TAKING,
    _COUNT
    + "game.{got} = debited(None, game.{got}, count, {got_terms})\n"
    + _GET.replace("{who}", "player"),
)
AWARD = Shape(
    "Award <number> {what} to <Player>", ("award", "grant"), _BOTH + _GET.replace("{who}", "other")
)
GIVEN = replace(AWARD, verbs=(*AWARD.verbs, "give", "issue"))
FINE = Shape(
    "Fine <Player> <number> {what}",
    ("fine", "dock"),
    _WHOM + "other.{held} = fined(other.{held}, count, {least})",
)
LEVY = Shape(
    "Fine <Player> <number> {what} for the {into}",
    FINE.verbs,
    _WHOM
    + "count = max(min(count, other.{held}), 0)\n"
    + "game.{got} = credited(None, game.{got}, count, {got_terms})\n"
    + "other.{held} -= count",
)
DESTROY = Shape(
    "Destroy <number> {what}",
    ("destroy", "discard", "burn", "remove", "expunge", "erase"),
    _COUNT + _PAY,
)
BUY = Shape(
    "Buy {n} {what}",
    ("buy", "purchase", "hire", "recruit", "build", "craft", "acquire", "obtain", "order"),
    "count = {n}\n" + _GET.replace("{who}", "player"),
)
EXCHANGE = Shape(
    "Exchange {n} {what} for {m} {into}",
    ("exchange", "trade", "convert", "swap", "sell", "redeem", "cash"),
    "count = {n}\n" + _PAY + _EXCHANGE,
)
_SETTING = tuple(
    """set change choose flip switch pick move select toggle alter swap turn declare join
    adopt""".split()  # noqa: SIM905
)
CHOOSE = Shape("Set my {what} to <{what}>", _SETTING, "player.{held} = blank_of(act, 0)")
DECIDE = Shape("Set the {what} to <{what}>", _SETTING, "game.{held} = blank_of(act, 0)")
ON_OR_OFF = "on or off"
TOGGLE = Shape("Turn my {what} <on or off>", _SETTING, "player.{held} = blank_of(act, 0) == 'on'")
SWITCH = Shape("Turn the {what} <on or off>", _SETTING, "game.{held} = blank_of(act, 0) == 'on'")
ASSIGN = Shape(
    "Set the {what} of <Player> to <{what}>",
    (*_SETTING, "assign"),
    "blank_of(act, 0).{held} = blank_of(act, 1)",
)
FLAG = Shape(
    "Turn the {what} of <Player> <on or off>",
    _SETTING,
    "blank_of(act, 0).{held} = blank_of(act, 1) == 'on'",
)
SETTINGS = (CHOOSE, ASSIGN, FLAG, DECIDE, TOGGLE, SWITCH)
SHAPES = (GIVE, DONATE, TAKE, DRAW, AWARD, LEVY, FINE, DESTROY, BUY, EXCHANGE, *SETTINGS)


def setting_of(word: Declaration) -> Shape | None:
    """The shape in which a choice or a flag is set."""
    shapes = {word.name: (CHOOSE, DECIDE), "flag": (TOGGLE, SWITCH)}.get(word.gives)
    return shapes[word.of == "Game"] if shapes and word.field else None


def shape_of(form: str) -> tuple[Shape, dict[str, str]] | None:
    return next(((it, parts) for it in SHAPES if (parts := it.parts_of(form))), None)


def stems_of_a_flag(name: str) -> list[str]:
    """The verbs of which it could be the participle."""
    name = name.lower()
    stems = (name[:-1], name[:-2], name[:-3]) if name.endswith("ed") and name.isalpha() else ()
    return [stem for stem in stems if stem and name in inflected(stem).participle]


def many(word: Declaration) -> str:
    """A holding's plural, as its rule has it."""
    if word.field.rstrip("_") == field_name(word.name):
        return word.name
    *before, _ = word.name.split()
    return " ".join([*before, word.field.rpartition("_")[2].title()])


def units(count: int, word: Declaration) -> str:
    return word.name if count == 1 else many(word)


def called(name: str, words: list[Declaration]) -> Declaration | None:
    said = name.lower()
    return next((it for it in words if said in (it.name.lower(), many(it).lower())), None)
