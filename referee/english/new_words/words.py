"""A new word and its declarations, and what tells a new word from a known one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from rapidfuzz import fuzz, process

from referee.english.parsing.chart import Chart
from referee.english.parsing.inflection import with_s
from referee.english.parsing.patterns import Grammar
from referee.english.parsing.tokens import Token, words_of
from referee.english.restating import plural
from referee.english.tree import GAME
from referee.english.vocabulary import Vocabulary
from referee.mechanics.scope import field_name

PLACING = ("place", "leave", "plant", "put", "build", "erect", "lay", "raise", "pitch")


@dataclass(frozen=True)
class NewWord:
    sort: Literal["action", "goods", "counter", "status", "marker", "short name"]
    name: str
    kind: str = ""
    counted: bool = False
    start: int = 0
    least: int | None = None
    most: int | None = None
    article: str = ""
    """The one that a status takes, if it is used as a noun."""
    means: str = ""
    needs_an_effect: bool = False
    """It is a verb whose meaning the referee cannot know, unless the rule says what it does."""
    is_sold: bool = False
    """To put a price on it is to allow it."""

    @property
    def field(self) -> str:
        return field_name(plural(self.name) if self.counted or self.sort == "marker" else self.name)

    @property
    def sentence(self) -> str:
        """How it is restated, if its uses do not say enough."""
        if self.sort == "goods":
            return f"There is a {self.kind} called {self.name}."
        if self.sort != "counter":
            return ""
        what = f"a number of {plural(self.name)}" if self.counted else f"a score called {self.name}"
        limits = [
            f", never {side} {n}"
            for side, n in (("below", self.least), ("above", self.most))
            if n is not None
        ]
        return (
            f"{'The Game' if self.kind == GAME else 'Each Player'} has {what}, initially "
            f"{self.start}{''.join(limits)}."
        )

    def source(self, vocabulary: Vocabulary) -> str:
        name, kind = self.name, self.kind
        if self.sort == "action":
            return f"declare.names({kind!r}, {name!r})"
        if self.sort == "goods":
            return f"declare.names({kind!r}, {name!r})\n{vocabulary.goods[kind].create}({name!r})"
        if self.sort == "status":
            ways = {"a": [name, f"a {name}"], "the": [f"the {name}", name]}.get(
                self.article, [name]
            )
            phrases = ", ".join(f'"<{kind}> is {each}"' for each in ways)
            return f'declare.fact({phrases}, value="{kind} is {name}")'
        if self.sort == "short name":
            return f"declare.names({kind!r}, {name!r}, means={self.means!r})"
        if self.sort == "marker":
            return _MARKER.format(
                name=name,
                many=plural(name),
                kind=kind,
                field=self.field,
                verbs="|".join(map(with_s, PLACING)),
            )
        path = self.field if kind == GAME else f"players.*.{self.field}"
        limits = "".join(
            f", {side}={n}"
            for side, n in (("least", self.least), ("most", self.most))
            if n is not None
        )
        return (
            f'keep("{path}", {self.start}, seen_by="all")\n'
            f'declare.attribute("{name}", of="{kind}", field="{self.field}", '
            f"counted={self.counted}{limits})"
        )


_MARKER = """keep("{field}", [], seen_by="all", drawn=True)

@declare.kind("{name}")
def all_{field}():
    return list(game.{field})

@declare.relation("<{kind}> has <{name}>", many=True)
def {field}_at(place):
    return [each for each in game.{field} if each["at"] == place]

@declare.relation("<Player> has <{name}>",
    "<Player> has (placed|left|planted|built) <{name}>", many=True)
def {field}_of(player):
    return [each for each in game.{field} if each["by"] == player.name]

@declare.relation("<{name}> is (at|on|in) <{kind}>")
def place_of_{field}(marker):
    return [marker["at"]]

@declare.attribute("owner", of="{name}", gives="Player")
def owner_of_{field}(marker):
    return game.players.get(marker["by"])

@declare.verb("<Player> ({verbs}) (a|one) {name} [of eirs|of eir own] (at|on) <{kind}>",
    "<Player> ({verbs}) (a|one) {name} [there]",
    "(a|one) {name} is (placed|left|planted|put|built) (at|on) <{kind}>")
def add_to_{field}(player, place):
    game.{field}.append({{"at": place, "by": player.name,
        "turn": game.turn, "of": len(game.{field})}})
    tell(f"{{player}} leaves a {name} at {{place}}.")

@declare.verb("<{name}> is (removed|destroyed|discarded) [from (the Map|play|the Game)]")
def take_from_{field}(marker):
    game.{field} = [each for each in game.{field} if each != marker]
    tell("The {name} at " + marker["at"] + " is removed.")

@effect("digest")
def show_{field}():
    if game.{field}:
        panel("{many}", [[each["at"], each["by"]] for each in game.{field}])"""


def names_at(tokens: Sequence[Token], at: int) -> Iterator[tuple[int, str]]:
    """One word, or up to three that each have a capital."""
    for end in range(at + 1, at + 4):
        run = tokens[at:end]
        if len(run) == 3 and run[1].word == "of" and run[0].is_capital and run[2].is_capital:
            yield end, " ".join(each.text for each in run)
        if len(run) == 3 and run[1].text == "'s" and run[0].is_capital and run[2].is_capital:
            yield end, f"{run[0].text}'s {run[2].text}"
        if len(run) == 2 and run[1].word in ("of", "'s"):
            continue
        if not all(t.text.isalpha() and t.text.isascii() for t in run) or len(run) < end - at:
            return
        if len(run) > 1 and (not all(each.is_capital for each in run) or run[-1].after_comma):
            return
        yield end, " ".join(each.text if each.is_capital else each.text.title() for each in run)


def is_known(name: str, grammar: Grammar, has_capital: bool = False) -> bool:
    """A capital sets a name apart from a word of the frames, though not from another name."""
    words = words_of(name)
    tokens = [Token(word, word, 0, 0) for word in words]
    chart = Chart(grammar, tokens)
    return (len(words) == 1 and words[0] in grammar.words and not has_capital) or any(
        chart.whole(each) for each in ("noun", "name", "attribute", "adjective")
    )


def is_a_slip(name: str, vocabulary: Vocabulary) -> bool:
    """It is so like a name that it is more likely that name misspelt."""
    names = [each for pairs in vocabulary.names.values() for each, _ in pairs]
    return len(name) > 4 and bool(
        process.extractOne(name, names, scorer=fuzz.ratio, score_cutoff=88)
    )


def topics_of(vocabulary: Vocabulary) -> set[str]:
    """The nouns in the names of Actions, which are free to be given a meaning."""
    names = {
        word
        for pairs in vocabulary.names.values()
        for name, _ in pairs
        if " " not in name
        for word in words_of(name)
    }
    kinds = {word for kind in vocabulary.kinds for word in words_of(kind)}
    return {form.name[-1] for form in vocabulary.forms.values() if form.name[1:]} - names - kinds
