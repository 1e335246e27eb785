"""A club's holdings and offices as new words: how each is restated, and its mechanics."""

import keyword
from dataclasses import dataclass

from referee.english.new_words.words import NewWord
from referee.english.parsing.inflection import singular_of
from referee.english.tree import GAME
from referee.english.vocabulary import Vocabulary
from referee.mechanics.scope import field_name

_SECRECY = {"all": "", "owner": ", known only to its owner", "nobody": ", known to nobody"}


def _field_for(name: str) -> str:
    field = field_name(name)
    return field + "_" * keyword.iskeyword(field)


@dataclass(frozen=True)
class Holding(NewWord):
    seen_by: str = "all"
    beside: str = ""
    """The restatement of whatever else its sentence declares."""

    @property
    def field(self) -> str:
        return _field_for(self.name)

    @property
    def sentence(self) -> str:
        return f"{self.described_fully} {self.beside}".strip()

    @property
    def described_fully(self) -> str:
        return f"{self.described}{_SECRECY[self.seen_by]}."

    @property
    def described(self) -> str:
        raise NotImplementedError

    @property
    def holder(self) -> str:
        return "The Club" if self.kind == GAME else "Each Player"

    def kept(self, start: object) -> str:
        path = self.field if self.kind == GAME else f"players.*.{self.field}"
        return f"keep({path!r}, {start!r}, seen_by={self.seen_by!r})"


@dataclass(frozen=True)
class Number(Holding):
    many: str = ""
    """Its plural, as its rule has it."""
    of: str = ""
    """For a fund of the club's, the plural of the holding that is kept in it."""

    @property
    def field(self) -> str:
        return _field_for(self.many or self.name)

    @property
    def described(self) -> str:
        what = f"a number of {self.many}" if self.counted else f"a score called {self.name}"
        what = f"a fund of {self.of} called {self.name}" if self.of else what
        sides = (("below", self.least), ("above", self.most))
        limits = "".join(f", never {side} {n}" for side, n in sides if n is not None)
        limits += ", which may be negative" * (self.least is None and bool(self.counted or self.of))
        return f"{self.holder} has {what}, initially {self.start}{limits}"

    def source(self, vocabulary: Vocabulary) -> str:
        sides = (("least", self.least), ("most", self.most))
        limits = "".join(f", {side}={n}" for side, n in sides if n is not None)
        limits += f", holds={field_name(self.of)!r}" * bool(self.of)
        lines = (
            f"{self.kept(self.start)}\ndeclare.attribute({self.name!r}, of={self.kind!r}, "
            f"field={self.field!r}, counted={self.counted}{limits})"
        )
        more = _FUND if self.of else _HELD if self.kind != GAME and self.counted else ""
        units = self.of or self.many
        return lines + more.format(
            name=self.name,
            field=self.field,
            held=field_name(units),
            many=units,
            units="|".join(dict.fromkeys([units, singular_of(units)])),
            start=self.start,
        )


_FUND = """
declare.phrase("the {name} (has|holds|contains) <number> ({units})",
    means="the {name} is <number>")

@declare.verb("<Player> takes one of <number> equal shares of the {name}")
def share_{field}(player, count):
    shares = scratch("shares of {field}", [])
    if not shares:
        shares.extend([game.{field} // max(count, 1)] * count)
    share = min(shares.pop(), game.{field}) if shares else 0
    player.{held} += share
    game.{field} -= share"""
_HELD = """
@declare.verb("<Player's> {many} (is|are) reset to (its|their|the) "
    "(starting|default|initial|original) (value|values|amount|number)",
    "<Player's> {many} (is|are) reset [to (its|their|the) default]")
def reset_{field}(player):
    player.{field} = {start}

@declare.verb("<Player> (swaps|exchanges) {many} with <other Player>")
def swap_{field}(player, other):
    player.{field}, other.{field} = other.{field}, player.{field}"""


@dataclass(frozen=True)
class Ceiling(Holding):
    """A limit that a later rule puts on a number. Its name is the number's plural."""

    @property
    def field(self) -> str:
        return f"most_{field_name(self.name)}"

    @property
    def described(self) -> str:
        units = singular_of(self.name) if self.most == 1 else self.name
        return f"No Player may have more than {self.most} {units}"

    def source(self, vocabulary: Vocabulary) -> str:
        return _CEILING.format(field=field_name(self.name), name=self.name, most=self.most)


_CEILING = """@effect("settle", first=True)
def limit_{field}():
    for player in game.players.values():
        if player.{field} > {most}:
            require(not is_announcing(), f"{{player}} may not have over {most} {name}.")
            player.{field} = {most}"""


@dataclass(frozen=True)
class Choice(Holding):
    values: tuple[str, ...] = ()
    initial: str = ""
    verb: str = ""
    """With which its rule says that a Player has it, as a ship flies a Flag."""

    @property
    def described(self) -> str:
        listed = f"{', '.join(self.values[:-1])} or {self.values[-1]}"
        article = "an" if self.name[0] in "AEIOU" else "a"
        first = self.initial or "none"
        return f"{self.holder} has {article} {self.name}, which is {listed}, initially {first}"

    def source(self, vocabulary: Vocabulary) -> str:
        code = _CLUBS_CHOICE if self.kind == GAME else _PLAYERS_CHOICE
        return (_CHOICE + code).format(
            kept=self.kept(self.initial),
            name=self.name,
            of=self.kind,
            field=self.field,
            values=", ".join(map(repr, self.values)),
            verb=self.verb or "has",
        )


_CHOICE = """{kept}
declare.kind("{name}", blanks="{name}")
declare.names("{name}", {values})

@declare.attribute("{name}", of="{of}", gives="{name}", field="{field}", fixed=True)
def chosen_{field}(holder):
    return holder.{field} or None
"""
_PLAYERS_CHOICE = """
@declare.fact("<Player> is <{name}>", "<Player> is (in|on|a member of) <{name}>",
    "<Player> belongs to <{name}>", "<Player> {verb} <{name}>")
def has_{field}(player, choice):
    return player.{field} == choice

@declare.verb("<Player's> {name} is set to <{name}>", "<Player> becomes <{name}>",
    "<Player's> {name} (becomes|changes to|is reset to|is changed to) <{name}>",
    "<Player> is (moved|assigned|transferred|switched) to <{name}>",
    "<Player> (joins|moves to) <{name}>")
def set_{field}(player, choice):
    player.{field} = choice

@declare.fact("<Player> has no {name}")
def has_no_{field}(player):
    return not player.{field}

@declare.verb("<Player's> {name} is chosen at random")
def draw_{field}(player):
    player.{field} = pick([{values}])

@declare.verb("<Player's> {name} advances")
def advance_{field}(player):
    values = ["", {values}]
    at = values.index(player.{field}) if player.{field} in values else 0
    require(values[at + 1:] or not is_announcing(), "There is no higher {name}.")
    player.{field} = values[min(at + 1, len(values) - 1)]"""
_CLUBS_CHOICE = """
@declare.verb("the {name} is set to <{name}>",
    "the {name} (becomes|changes to|turns|is reset to|is changed to) <{name}>",
    "the {name} is (switched|turned) [to] <{name}>")
def set_{field}(choice):
    game.{field} = choice

@declare.verb("the {name} is chosen at random")
def draw_{field}():
    game.{field} = pick([{values}])

@declare.verb("the {name} advances")
def advance_{field}():
    values = [{values}]
    at = values.index(game.{field}) if game.{field} in values else -1
    game.{field} = values[(at + 1) % len(values)]"""


@dataclass(frozen=True)
class Flag(Holding):
    on: bool = False

    @property
    def described(self) -> str:
        return (
            f"{self.holder} has a flag called {self.name}, initially {'on' if self.on else 'off'}"
        )

    def source(self, vocabulary: Vocabulary) -> str:
        is_the_clubs = self.kind == GAME
        return _FLAG.format(
            kept=self.kept(self.on),
            name=self.name,
            of=self.kind,
            field=self.field,
            holder="game" if is_the_clubs else "holder",
        )


_FLAG = """{kept}
declare.attribute("{name}", of="{of}", gives="flag", field="{field}", fixed=True)

@declare.fact("<{of}> is {name}")
def is_{field}(holder):
    return {holder}.{field}

@declare.verb("<{of}> becomes {name}", "<{of}> is made {name}")
def raise_{field}(holder):
    {holder}.{field} = True

@declare.verb("<{of}> ceases to be {name}", "<{of}> is no longer {name}",
    "<{of}> stops being {name}", "<{of}> becomes not {name}")
def lower_{field}(holder):
    {holder}.{field} = False"""


@dataclass(frozen=True)
class Office(Holding):
    elected: bool = True
    term: int = 0
    """In weeks."""
    first: str = ""
    """Who holds it to begin with."""
    speaker_breaks_ties: bool = False
    exists: bool = False
    """An earlier rule made it, so this one can only say how it is elected."""

    @property
    def field(self) -> str:
        return field_name(self.name) + "_election" * self.exists

    @property
    def described(self) -> str:
        how = "elected" if self.elected else "appointed"
        term = f", with a term of {self.term} week{'s' * (self.term > 1)}" * bool(self.term)
        first = f", initially held by {self.first}" * bool(self.first)
        ties = ", with ties broken by the Speaker" * self.speaker_breaks_ties
        return f"The {self.name} is an {how} office{term}{ties}{first}"

    def source(self, vocabulary: Vocabulary) -> str:
        terms = f"elect_to({self.name!r}, {self.term}, {self.speaker_breaks_ties})" * self.elected
        return terms if self.exists else _OFFICE.format(field=self.field, **vars(self)) + terms


_OFFICE = """keep("{field}", {first!r}, seen_by="all", drawn=True)
declare.point("new {name}", check="player", effect="player")
declare.point("holding {name}", check="player")
declare.event("<Player> serves as [the] {name}", check="holding {name}", roles="player")
declare.event("<Player> becomes the {name}", "<Player> becomes {name}",
    "<Player> is (elected|appointed|made) [as] [the] "
    "{name}", check="new {name}", effect="new {name}", roles="player")

@declare.attribute("{name}", of="Game", gives="Player", field="{field}", fixed=True)
def holder_of_{field}(whole):
    return game.players.get(game.{field})

declare.phrase("<Player> (replaces|succeeds) <other Player> as [the] {name}",
    means="<Player> becomes the {name} if <other Player> is the {name}")
declare.phrase("<Player> holds the office of {name}", means="<Player> is the {name}")

@declare.fact("the {name} is vacant", "the office of {name} is (vacant|empty|unfilled)",
    "there is no {name}")
def has_no_{field}():
    return holder_of_{field}(game) is None

@declare.verb("<Player> becomes the {name}", "<Player> becomes [the new] {name}",
    "<Player> is (made|appointed|elected|named|installed) [as|to the office of] [the] [new] "
    "{name}", "<Player> (takes|assumes) the office of {name}",
    "<Player> takes (over|office) as [the] {name}")
def make_{field}(player):
    name = player.name if player else ""
    if game.{field} != name:
        allowed = attempt(may_hold, "{name}", player) if player else None
        if allowed and not allowed.ok:
            return tell(f"{{name}} cannot become the {name}. " + allowed.reason)
        game.{field} = name
        tell(f"{{name}} is now the {name}." if name else "There is now no {name}.")
        if player:
            run_effects("new {name}", player)

@declare.verb("<Player> ceases to be the {name}", "<Player> ceases to be {name}",
    "<Player> is no longer [the] {name}",
    "<Player> (loses|vacates|resigns) the office of {name}",
    "<Player> is (removed|dismissed|deposed) (as [the]|from the office of) {name}",
    "<Player> (resigns|steps down|stands down) as [the] {name}")
def dismiss_{field}(player):
    if game.{field} == player.name:
        make_{field}(None)

@declare.verb("the office of {name} (becomes|falls) vacant",
    "the office of {name} is (vacated|declared vacant|made vacant)")
def vacate_{field}():
    make_{field}(None)

@declare.verb("an [new|fresh] election for [the] [office of] {name} is "
    "(called|held|started|initiated)",
    "an election for [the] [office of] {name} (begins|starts|opens)",
    "an election (begins|is held|is called) for [the] [office of] {name}",
    "an election for [the] [office of] {name} (shall|will) be held", "the {name} is [re] elected")
def elect_{field}():
    open_election("{name}")

@declare.verb("<Player> (calls|starts|initiates) an election for [the] [office of] {name}")
def call_election_of_{field}(player):
    open_election("{name}")

new_office("{name}", holder_of_{field}, make_{field})
"""
