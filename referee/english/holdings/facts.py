"""Makes a holding or an office of the facts that one clause gives, if they add up to one."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, fields, replace
from functools import lru_cache
from itertools import pairwise
from typing import Any

from referee.english.holdings import forms
from referee.english.holdings.declarations import declaring_grammar
from referee.english.holdings.declarations.names import FUNDS, JOINING, NONE, Facts
from referee.english.holdings.words import Ceiling, Choice, Flag, Holding, Number, Office
from referee.english.parsing.chart import Chart
from referee.english.parsing.inflection import singular_of, with_s
from referee.english.parsing.tokens import Token, Words
from referee.english.tree import GAME, PLAYER
from referee.mechanics.declarations import Declaration

_OF_ELECTIONS = frozenset({"term", "elected", "speaker_breaks_ties"})
OF_THE_WORDS = frozenset(
    {"name", "holder", "sort", "is_had", "may", "is_described", "values", "options", "measure"}
    | {"several", "units", "is_score", "is_loose", "is_granted", "is_chosen"}
)
"""Facts that say which word is meant and of what sort, and are none of its properties."""


_BEFORE_FIGURES = frozenset(":=$£€")
_SORTS = {"office": Office, "flag": Flag | Choice, "choice": Choice}
_OPENING, _LONGEST_NAME = 9, 3


def facts_in(words: Words, nouns: Collection[str]) -> Facts:
    """By the fewest runs of words that cover the whole sentence, or none if none do."""
    tokens = [
        replace(it, text=it.text.title()) if it.word in nouns and it.text.islower() else it
        for it, after in pairwise([*words.tokens, Token("", "", 0, 0)])
        if not (it.word in _BEFORE_FIGURES and after.word.lstrip("-").isdigit())
    ]
    said = [token.word for token in tokens]
    if any(a in ("player", "players") and b in ("that", "with") for a, b in pairwise(said)):
        return ()  # it is about some of the Players
    if len(tokens) > _OPENING and not _may_open(tuple(tokens[:_OPENING])):
        return ()
    return _facts_of(tuple(tokens), frozenset(nouns))


@lru_cache(maxsize=1024)
def _may_open(tokens: tuple[Token, ...]) -> bool:
    """Most prose is seen at once to declare nothing, however its sentence is then divided."""
    chart, reached = Chart(declaring_grammar(), tokens), {0}
    for at, token in enumerate(tokens):
        if at in reached:
            reached |= {end for end, _ in chart.probe("facts", at)}
            reached |= {at + 1} if token.word in JOINING else set()
    return max(chart.furthest, *reached) >= _OPENING - _LONGEST_NAME


@lru_cache(maxsize=1024)
def _facts_of(tokens: tuple[Token, ...], nouns: frozenset[str]) -> Facts:
    said = [token.word for token in tokens]
    chart = Chart(declaring_grammar(), tokens)
    best: dict[int, tuple[int, Facts]] = {0: (0, ())}
    for at, token in enumerate(tokens):
        if at not in best:
            continue
        runs: list[tuple[int, Facts]] = chart.probe("facts", at)[:]
        runs += [(at + 1, ())] if token.word in JOINING else []
        for end, facts in runs:
            # A capital makes a name of `Treasury`, unless it only begins the sentence.
            is_named = facts[:1] == (("name", token.text),)
            is_a_label = at == 0 and "".join(said[1:2]).isdigit()  # as in `Start: 5`
            is_name = is_named * (-1 if is_a_label else bool(at or (end == 1 and said[1:])))
            is_guessed = any(key == "loose" for key, _ in facts)
            cost = best[at][0] + 10 - is_name + 20 * (end - at) * is_guessed
            if end not in best or cost < best[end][0]:
                best[end] = (cost, best[at][1] + facts)
    facts = best.get(len(tokens), (0, ()))[1]
    keys = {key for key, _ in facts}
    is_a_list = ("sort", "currencies") in facts or not keys & {"name", "options", "initial"}
    if is_a_list and "or" not in said and ("sort", "office") not in facts:
        facts = tuple(part for fact in facts for part in _listed(fact))
    return tuple(part for fact in facts for part in _apart(fact, nouns))


def _listed(fact: tuple[str, Any]) -> Facts:
    """`Gold and Gems` are two names, and not the values of one choice."""
    names = (("name", name) for name in fact[1]) if fact[0] == "values" else None
    return (("sort", "currencies"), *names) if names else (fact,)


def _apart(fact: tuple[str, Any], nouns: Collection[str]) -> Facts:
    """`Bank of England` is one name, and `Pot of Coins` is two."""
    key, value = fact
    if key == "loose":
        several = (("sort", "currencies"),) * (len(value) > 1)
        return (("is_loose", True), *several, *(("name", name) for name in value))
    if key == "values" and " of " in value[0] and " of " not in value[1]:
        name, _, first = value[0].partition(" of ")
        return ("name", name), (key, (first, *value[1:]))
    one, _, other = value.partition(" of ") if key == "name" else ("", "", "")
    if one.lower() in ("wallet", "purse", "stash", "stock", "supply", "balance") and other:
        return ("name", other), ("sort", "units")
    is_kept = is_a_fund(one) and other != singular_of(other)
    is_two = is_kept or other.lower() in nouns
    return (("name", one), ("name", other), ("units", other)) if is_two else (fact,)


def is_a_fund(name: str) -> bool:
    return name.rpartition(" ")[2].lower() in FUNDS


@dataclass(frozen=True)
class Said:
    facts: Facts
    words: Words

    def all(self, key: str) -> list[Any]:
        return list(dict.fromkeys(value for name, value in self.facts if name == key))

    @property
    def names(self) -> list[str]:
        """One spelling of each."""
        return list({singular_of(name): name for name in self.all("name")}.values())

    @property
    def properties(self) -> dict[str, Any] | None:
        """None if it says two things of one."""
        given = {key: self.all(key) for key, _ in self.facts if key not in OF_THE_WORDS}
        if given.get("seen_by") == ["owner", "nobody"]:
            del given["seen_by"][0]
        is_sound = all(len(values) == 1 for values in given.values())
        return {key: values[0] for key, values in given.items()} if is_sound else None


def new_words_of(said: Said, names: list[str], coins: list[str]) -> list[Holding]:
    """The new words, without their properties."""
    sorts, holders, values = said.all("sort"), said.all("holder"), said.all("values")
    if "office" in sorts:
        if names[1:] and PLAYER in holders:
            return []  # One of them is what the Players have.
        names = [*names, *(name for each in values for name in each)]
        is_listed = not values or "or" not in (token.word for token in said.words.tokens)
        return [Office("counter", name, GAME) for name in names] if is_listed else []
    if "currencies" in sorts:
        return _currencies(said, names)
    if names[1:] or values[1:] or any(NONE in (it, it.lower()) for it in names):
        return []
    name = names[0] if names else ""
    is_plural = singular_of(name) != name
    if values and set(sorts) - {"flag", "choice"}:
        return []
    if values and (name or holders):
        kind = PLAYER if PLAYER in holders or (said.all("options") and not holders) else GAME
        name = singular_of(name) if is_plural and said.all("options") else name
        is_had = name and (holders or not is_plural)
        is_either = not name and "or" in (token.word for token in said.words.tokens)
        return [choice_of(name, kind, values[0])] if is_had or is_either else []
    if not name or values or said.all("verb"):
        return []
    if "flag" in sorts or said.all("on"):
        is_the_clubs = holders == [GAME] or (not holders and _is_definite(said, name))
        return [Flag("counter", name, GAME if is_the_clubs else PLAYER)]
    if len(coins) == 1 and PLAYER not in holders:
        is_a_thing = holders or sorts or is_a_fund(name) or _is_definite(said, name)
        return [Number("counter", name, GAME, least=0, of=coins[0])] if is_a_thing else []
    is_had = (holders and (said.all("is_had") or said.all("start"))) or (
        holders and is_plural and said.all("may")
    )
    is_begun = not holders and (said.all("start") or is_a_fund(name))
    if not (sorts or is_had or is_begun or said.all("measure")):
        return []
    is_units = "units" in sorts or is_plural or bool(said.all("units"))
    kind = PLAYER if PLAYER in holders or (is_units and not is_had) else GAME
    if not holders and "number" not in sorts and not _is_definite(said, name):
        kind = PLAYER
    if kind == GAME and not is_units:
        return [Number("counter", name, GAME)]
    least = 0 if is_units and not said.all("is_score") else None
    return [Number("counter", singular_of(name), kind, True, least=least, many=_many(said, name))]


def _is_definite(said: Said, name: str) -> bool:
    """`The Doom starts at 0` is the club's. `Karma starts at 0` is each Player's."""
    words = [token.word for token in said.words.tokens]
    return words[:1] == ["there"] or any(
        a in ("the", "a") and b == name.split()[0].lower() for a, b in pairwise(words)
    )


def _currencies(said: Said, names: list[str]) -> list[Holding]:
    is_whole = said.all("several") in ([], [len(names)]) and GAME not in said.all("holder")
    return [
        Number("counter", singular_of(name), PLAYER, True, least=0, many=name)
        for name in (names if is_whole and names[1:] else ())
    ]


def _many(said: Said, name: str) -> str:
    """`The Florin is the currency` has Florins, but `Gold is the currency` has Gold."""
    words = [token.word for token in said.words.tokens]
    after = [b for a, b in pairwise(words) if a in ("a", "the")]
    is_one = "units" in said.all("sort") and name.split()[0].lower() in after
    is_one = is_one or bool(said.all("units") and said.all("start") == [1])
    return with_s(name) if is_one and singular_of(name) == name else name


def choice_of(name: str, kind: str, listed: Sequence[str], seen_by: str = "all") -> Choice:
    values = tuple(it for each in listed if (it := each.removesuffix("*")) != NONE)
    initial = next((each[:-1] for each in listed if each[:-1] in values), "")
    name = name or ("Status" if kind == PLAYER else "State")
    return Choice("counter", name, kind, seen_by=seen_by, values=values, initial=initial)


def said_again(word: Declaration, said: Said) -> Holding | None:
    """What more a later rule can say of an office or a number that an earlier one declared."""
    given = set(said.properties or ())
    if word.of == GAME and word.gives == PLAYER and given and given <= _OF_ELECTIONS:
        return Office("counter", word.name, GAME, exists=True)
    if word.of == PLAYER and word.counted and given == {"most"}:
        return Ceiling("counter", forms.many(word), PLAYER)
    return None


def with_properties(word: Holding, said: Said, properties: dict[str, Any]) -> Holding | None:
    """None if a fact makes no sense of it."""
    given = dict(properties)
    if isinstance(word, Flag) and given.get("initial") == word.name:
        given["on"] = bool(given.pop("initial"))
    if isinstance(word, Choice) and "initial" in given:
        said_as = (given["initial"].removesuffix(f" {word.name}"), given["initial"])
        given["initial"] = next(
            (it for it in word.values if {it, with_s(it)} & {*said_as, with_s(said_as[0])}),
            said_as[1],
        )
    if given.get("initial") == NONE:
        del given["initial"]
    if isinstance(word, Choice) and given.get("on") is False:
        del given["on"]
    if given.get("start") == "most":
        given["start"] = given.get("most", word.most)
        if given["start"] is None:
            return None
    if isinstance(word, Choice | Office) and given.get("start") == 0:
        del given["start"]
    if isinstance(word, Office) and "initial" in given:
        given["first"] = given.pop("initial")
    if isinstance(word, Number) and (given.get("least") or 0) > given.get("start", word.start) == 0:
        given["start"] = given["least"]
    numeric = set() if isinstance(word, Number | Ceiling) else {"start", "least", "most"}
    if not {each.name for each in fields(word)}.issuperset(given) or numeric & set(given):
        return None
    word = replace(word, **given)
    if word.kind == GAME and word.seen_by == "owner":
        word = replace(word, seen_by="nobody")
    return word if _fits(word, said) else None


def _fits(word: Holding, said: Said) -> bool:
    if not all(isinstance(word, _SORTS.get(it, Number | Ceiling)) for it in said.all("sort")):
        return False
    listed = [sum(it.rstrip("*") != NONE for it in each) for each in said.all("values")]
    if said.all("options") not in ([], listed) or (
        listed and not isinstance(word, Choice | Office)
    ):
        return False
    match word:
        case Choice(values=values, initial=initial):
            return initial in ("", *values) and listed in ([], [len(values)]) and len(values) > 1
        case Office():
            is_sound = word.elected or not (word.exists or word.term or word.speaker_breaks_ties)
            return is_sound and word.term >= 0 and word.seen_by == "all"
        case Number(of=of) if of and word.least != 0:
            return False
        case Number():
            is_its_holders = word.kind == PLAYER or PLAYER not in said.all("holder")
            is_above = word.least is None or word.least <= word.start
            return is_its_holders and is_above and (word.most is None or word.start <= word.most)
    return True
