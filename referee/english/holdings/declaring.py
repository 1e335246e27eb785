"""Finds the sentences that declare a club's holdings and offices, and puts their facts together."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, fields, replace
from itertools import pairwise
from typing import Any

from referee.english.grammar.nouns import THE_GAME
from referee.english.holdings import forms
from referee.english.holdings.declarations import FUNDS, JOINING, NONE, Facts, declaring_grammar
from referee.english.holdings.dividing import Division, divisions
from referee.english.holdings.plainly import is_a_slip
from referee.english.holdings.words import Ceiling, Choice, Flag, Holding, Number, Office
from referee.english.new_words.words import is_known
from referee.english.parsing.chart import Chart
from referee.english.parsing.inflection import singular_of, with_s
from referee.english.parsing.patterns import Grammar
from referee.english.parsing.tokens import Token, Words, tokenise
from referee.english.syntax import takes
from referee.english.tree import GAME, PLAYER
from referee.mechanics.declarations import Declaration

_MOST_CLAUSES = 5
_MOST_VALUES = 30
_ENGINES = ("name", "turn", "players")
_OF_ELECTIONS = frozenset({"term", "elected", "speaker_breaks_ties"})
_OF_THE_WORDS = frozenset(
    {"name", "holder", "sort", "is_had", "may", "is_described", "values", "options", "measure"}
    | {"several", "units", "is_score", "is_loose", "is_granted", "is_chosen"}
)
"""Facts that say which word is meant and of what sort, and are none of its properties."""


_BEFORE_FIGURES = frozenset(":=$£€")
_JOINTS = ("and", "but", ";")
_OF_A_THING = ("name", "start", "is_had")
"""How a clause begins that adds to what somebody has, as `and a Party` does."""
_SORTS = {"office": Office, "flag": Flag | Choice, "choice": Choice}
_TRADES = r"(?i)\b(?:pay|pays|spends?|costs?|gives?|buy|sell|for|fee of) (?:\w+ ){{1,3}}{}\b"
_KEEPS = r"\b(?:to|into|in|from|out of) the {0}\b|\bthe {0} (?:pays|gives)"


@dataclass
class Declared:
    words: list[Holding]
    by_sentence: dict[int, list[Holding]]
    """What each sentence declares or says more of."""
    rests: dict[int, list[Words]]
    """Where one goes on to lay something down, the sentences that its rest could stand for."""
    clashes: dict[int, str] = field(default_factory=dict)
    """Where one would declare something, but for a name that is taken."""


def declared_in(
    sentences: Sequence[Words],
    grammar: Grammar,
    taken: Collection[str],
    kept: Sequence[Declaration],
) -> Declared:
    text = " ".join(each.text for each in sentences)
    rule = _Rule(grammar, taken, list(kept), text)
    declared, last = Declared([], {}, {}), list[Holding]()
    for at, words in enumerate(sentences):
        last = last or [*rule.found.values()] * (len(rule.found) == 1)
        found = rule.read_sentence(words, last)
        for parts in () if found or not words.text else divisions(words):
            if found := rule.read_parts(parts, last):
                declared.rests[at] = parts.sentences(found[-1])
                break
        if not found and words.tokens[:1] == words.tokens and sentences[at + 1 :]:
            found = rule.read_heading(words, sentences[at + 1])
        if found and rule.is_left_to_choose(words) and at not in declared.rests:
            choosing = f"A Player with no {found[0].name} may set eir {found[0].name}."
            declared.rests[at] = [tokenise(choosing)]
        if rule.clash and not found:
            declared.clashes[at] = rule.clash
        rule.clash = ""
        if last := found:
            declared.by_sentence[at] = found
    for at, words in enumerate(sentences):  # It may speak of what only a later one declares.
        if at not in declared.by_sentence and (found := rule.read_sentence(words, [])):
            declared.by_sentence[at] = found
    rule.settle()
    declared.words = list(rule.found.values())
    for at, found in declared.by_sentence.items():
        declared.by_sentence[at] = [rule.found[each.name] for each in found]
    return declared


def _facts_in(words: Words, nouns: Collection[str]) -> Facts:
    """By the fewest runs of words that cover the whole sentence, or none if none do."""
    tokens = [
        replace(it, text=it.text.title()) if it.word in nouns and it.text.islower() else it
        for it, after in pairwise([*words.tokens, Token("", "", 0, 0)])
        if not (it.word in _BEFORE_FIGURES and after.word.lstrip("-").isdigit())
    ]
    said = [token.word for token in tokens]
    if any(a in ("player", "players") and b in ("that", "with") for a, b in pairwise(said)):
        return ()  # it is about some of the Players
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
    is_kept = _is_a_fund(one) and other != singular_of(other)
    is_two = is_kept or other.lower() in nouns
    return (("name", one), ("name", other), ("units", other)) if is_two else (fact,)


def _is_a_fund(name: str) -> bool:
    return name.rpartition(" ")[2].lower() in FUNDS


@dataclass(frozen=True)
class _Said:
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
        given = {key: self.all(key) for key, _ in self.facts if key not in _OF_THE_WORDS}
        if given.get("seen_by") == ["owner", "nobody"]:
            del given["seen_by"][0]
        is_sound = all(len(values) == 1 for values in given.values())
        return {key: values[0] for key, values in given.items()} if is_sound else None


@dataclass
class _Rule:
    grammar: Grammar
    taken: Collection[str]
    kept: list[Declaration]
    """What other rules have declared."""
    text: str
    found: dict[str, Holding] = field(default_factory=dict)
    together: list[list[str]] = field(default_factory=list)
    clash: str = ""
    unbounded: set[str] = field(default_factory=set)
    """The numbers that it says may be negative."""

    @property
    def nouns(self) -> set[str]:
        """Those that are names even with no capital."""
        names = [*self.found, *(it.name for it in self.kept if it.field)]
        forms = {form.lower() for name in names for form in (name, with_s(name))}
        return forms - {"number", "numbers"}

    def read_parts(self, parts: Division, last: list[Holding]) -> list[Holding]:
        """Nothing, unless they bring in a word or say something new of one."""
        before = dict(self.found), list(self.together)
        found = self.read_sentence(parts.declaration, last)
        if found and parts.ending:
            said = _Said(_facts_in(parts.ending, self.nouns), parts.ending)
            found = self._read(said, found) if said.all("start") or said.all("initial") else []
        says_more = any(key not in _OF_THE_WORDS for key, _ in self._facts(parts.declaration))
        if found and (says_more or self.found != before[0]):
            return found
        self.found, self.together = before
        return []

    def read_heading(self, words: Words, following: Words) -> list[Holding]:
        """`Beans.` names them, if the next sentence says how many there are to begin with."""
        is_begun = any(key == "start" for key, _ in self._facts(following))
        said = _Said((*self._facts(words), ("sort", "units")), words)
        return self._read(said, []) if is_begun and said.names else []

    def is_left_to_choose(self, words: Words) -> bool:
        """Whether it has each Player choose, and the rule says no more of how."""
        is_allowed = re.search(r"(?i)\b(?:may|can)\b(?! ?not)", self.text)
        return ("is_chosen", True) in self._facts(words) and not is_allowed

    def _facts(self, words: Words) -> Facts:
        return _facts_in(words, self.nouns)

    def read_sentence(
        self, words: Words, last: list[Holding], clauses: int = 1, subject: Facts = ()
    ) -> list[Holding]:
        """It may be several clauses, each of which declares something or says more of it."""
        before, tokens = (dict(self.found), list(self.together)), words.tokens
        facts = self._facts(words)
        keys = {key for key, _ in facts}
        goes_on = facts[:1] and (facts[0][0] in _OF_A_THING or facts[0] == ("sort", "units"))
        if "name" in keys and "holder" not in keys and goes_on and tokens[0].word != "the":
            facts += subject
        if found := self._read(_Said(facts, words), last) if facts else []:
            return found
        joints = [
            at for at, it in enumerate(tokens) if at and (it.word in _JOINTS or it.after_comma)
        ]
        for at in reversed(joints[: 2 * _MOST_CLAUSES]) if clauses < _MOST_CLAUSES else ():
            self.found, self.together = dict(before[0]), list(before[1])
            one, other = (
                replace(words, tokens=it)
                for it in (tokens[:at], tokens[at + (tokens[at].word in _JOINTS) :])
            )
            if first := self.read_sentence(one, last, _MOST_CLAUSES, subject):
                own = tuple(it for it in self._facts(one) if it[0] in ("holder", "is_had"))
                if rest := self.read_sentence(other, first, clauses + 1, own or subject):
                    names = list(dict.fromkeys(each.name for each in (*first, *rest)))
                    self.together += [names] if names[1:] else []
                    return [self.found[name] for name in names]
        self.found, self.together = before
        return []

    def _read(self, said: _Said, last: list[Holding]) -> list[Holding]:
        """What the sentence declares or says more of. Nothing, if any of it makes no sense."""
        said = self._named(said, last)
        given = said.properties
        is_bare = not (given or said.all("sort") or said.all("values"))
        if given is None or (said.all("is_loose") and is_bare):
            return []
        if said.all("units") and not (said.all("is_had") or "start" not in given):
            return []
        if said.all("is_granted") and (last or not self._new(said)):
            return []  # to be given what there is already is no declaration
        kept = self._kept_in_a_fund(said)
        self.found |= {each.name: each for each in kept}
        words = self._new(said) or self._meant(said, last)
        settled = [it for word in words if (it := _with(self._chosen(word, said), said, given))]
        if len(settled) < len(words):
            return []
        self.found |= {each.name: each for each in settled}
        names = [each.name for each in (*settled, *kept)]
        self.unbounded |= set(names) if ("least", None) in said.facts else set()
        self.together += [names] if names[1:] and names not in self.together else []
        return settled

    def _named(self, said: _Said, last: list[Holding]) -> _Said:
        """`a score` needs no other name. It is in whatever the rule counts."""
        if said.names or (last and not said.all("is_had")):
            return said
        if not said.all("is_score"):
            counted = {singular_of(it): it for it in re.findall(r"\b\d+ ([A-Z]\w+)", self.text)}
            new = [it for it in counted.values() if not self._known(it)]
            is_of_it = len(counted) == len(new) == 1 and said.all("start") and not last
            more = (("name", new[0]), ("units", new[0]), ("is_had", True)) if is_of_it else ()
            return replace(said, facts=(*said.facts, *more))
        name = "Points" if re.search(r"\bPoints?\b", self.text) else "Score"
        return replace(said, facts=(*said.facts, ("name", name), ("holder", PLAYER)))

    def _kept_in_a_fund(self, said: _Said) -> list[Holding]:
        """`The Treasury has 200 Crowns` brings in Crowns too."""
        plurals = [it for it in said.names if it != singular_of(it) and not _is_a_fund(it)]
        units = said.all("units") or plurals * any(map(_is_a_fund, said.names))
        units = [name for name in units if not self._known(name)]
        if len(units) != 1 or len(said.names) != 2 or PLAYER in said.all("holder"):
            return []
        word = Number("counter", singular_of(units[0]), PLAYER, True, least=0, many=units[0])
        return [word] if self._is_free(word, said) else []

    def settle(self) -> None:
        """What the rule does with a number shows what it is, where its declaration did not."""
        for name, word in self.found.items():
            if isinstance(word, Number) and word.least is None and name not in self.unbounded:
                self.found[name] = self._as_used(word) if word.start >= 0 else word
        for first, *rest in self.together:
            said = (self.found[first].beside, *(self.found[it].described_fully for it in rest))
            new = [it for at, it in enumerate(said) if it and it not in " ".join(said[:at])]
            self.found[first] = replace(self.found[first], beside=" ".join(new))

    def _as_used(self, word: Number) -> Number:
        if word.kind == PLAYER:
            is_money = re.search(_TRADES.format(word.many or word.name), self.text)
            return replace(word, least=0) if is_money else word
        own = [it.many for it in self.found.values() if isinstance(it, Number) and it.counted]
        older = [forms.many(it) for it in self.kept if it.counted and it.field and it.least == 0]
        coins = own or [it for it in older if it in self.text] or older
        is_a_fund = _is_a_fund(word.name) or re.search(_KEEPS.format(word.name), self.text, re.I)
        return replace(word, of=coins[0], least=0) if is_a_fund and len(coins) == 1 else word

    def _known(self, name: str) -> Holding | Declaration | None:
        own = self.found.get(singular_of(name)) or self.found.get(name)
        return own or forms.called(name, self.kept)

    def _coins(self, said: _Said) -> list[str]:
        """The plural of each number of the Players' that the sentence names."""
        known = map(self._known, said.names)
        return [
            it.many if isinstance(it, Number) else forms.many(it)
            for it in known
            if (isinstance(it, Number) and it.kind == PLAYER)
            or (isinstance(it, Declaration) and it.of == PLAYER and it.counted)
        ]

    def _new(self, said: _Said) -> list[Holding]:
        names = said.all("measure") or [name for name in said.names if not self._known(name)]
        words = _declared(said, names, self._coins(said))
        if not names and words and isinstance(it := words[0], Choice) and self._known(it.name):
            words = [replace(it, name=" Or ".join(it.values[:2]))]
        is_free = all(self._is_free(word, said) for word in words)
        old = [name for name in said.names if self._known(name)]
        is_fund = bool(words) and bool(getattr(words[0], "of", ""))
        return words if is_free and len(old) == is_fund else []

    def _meant(self, said: _Said, last: list[Holding]) -> list[Holding]:
        """What it says more of: whatever it names, or else what the sentence before declared."""
        known = [self._known(name) for name in said.names]
        coins = self._coins(said)
        funds = [it for it in (*known, *last) if isinstance(it, Number) and [it.of] == coins]
        pooled = [it.of for it in last if isinstance(it, Number) and it.of]
        if pooled and not known and PLAYER in said.all("holder"):
            return [it for it in self.found.values() if getattr(it, "many", "") in pooled]
        if funds and PLAYER not in said.all("holder") and len(known) <= 2 and all(known):
            return list(funds[:1])
        if not known:
            return last
        if said.all("sort") == ["currencies"] and all(isinstance(it, Number) for it in known):
            return [it for it in known if isinstance(it, Number)]
        if known[1:] or known[0] is None:
            return []
        word = known[0] if isinstance(known[0], Holding) else _again(known[0], said)
        return [word] if word else []

    def _chosen(self, word: Holding, said: _Said) -> Holding:
        """`Each Player has a Party` is of a choice, if its values are listed later."""
        values = said.all("values")
        if values and isinstance(word, Number) and word.least is None and not word.start:
            choice = _choice(word.name, word.kind, values[0], word.seen_by)
            return choice if self._is_free(choice, said) else word
        return word

    def _is_free(self, word: Holding, said: _Said) -> bool:
        """A word of the grammar, such as `points`, may be a holding if it is plainly meant so."""
        is_named = any(token.text == word.name for token in said.words.tokens[1:])
        is_meant = is_named or word.least == 0 or said.all("sort") or said.all("values")
        nouns = replace(self.grammar, words=set()) if is_meant else self.grammar
        values = getattr(word, "values", ())
        # A word for a Proposal is free to be one for the Club, since no sentence could mean both.
        is_the_clubs = word.kind == GAME and isinstance(word, Flag | Choice)
        in_use = [it for it in (word.name, *values) if _is_taken(it, nouns, is_the_clubs)]
        self.clash = in_use[0] if in_use and (values or said.all("sort")) else self.clash
        return not (
            in_use
            or word.field in (*_ENGINES, *self.taken)
            or len(set(values)) < len(values)
            or (said.all("is_granted") and is_a_slip(word.name, [it.name for it in self.kept]))
            or len(values) > _MOST_VALUES
        )


def _is_taken(name: str, grammar: Grammar, is_the_clubs: bool) -> bool:
    adjectives = Chart(grammar, tokenise(name).tokens).whole("adjective")
    if adjectives and is_the_clubs:
        return any(takes(each, THE_GAME) for each in adjectives)
    return is_known(name, grammar)


def _declared(said: _Said, names: list[str], coins: list[str]) -> list[Holding]:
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
        return [_choice(name, kind, values[0])] if is_had or is_either else []
    if not name or values or said.all("verb"):
        return []
    if "flag" in sorts or said.all("on"):
        is_the_clubs = holders == [GAME] or (not holders and said.words.tokens[0].word == "there")
        return [Flag("counter", name, GAME if is_the_clubs else PLAYER)]
    if len(coins) == 1 and PLAYER not in holders:
        return [Number("counter", name, GAME, least=0, of=coins[0])]
    is_had = (holders and (said.all("is_had") or said.all("start"))) or (
        holders and is_plural and said.all("may")
    )
    is_begun = not holders and (said.all("start") or _is_a_fund(name))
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


def _is_definite(said: _Said, name: str) -> bool:
    """`The Doom starts at 0` is the club's. `Karma starts at 0` is each Player's."""
    words = [token.word for token in said.words.tokens]
    return any(a in ("the", "a") and b == name.split()[0].lower() for a, b in pairwise(words))


def _currencies(said: _Said, names: list[str]) -> list[Holding]:
    is_whole = said.all("several") in ([], [len(names)]) and GAME not in said.all("holder")
    return [
        Number("counter", singular_of(name), PLAYER, True, least=0, many=name)
        for name in (names if is_whole and names[1:] else ())
    ]


def _many(said: _Said, name: str) -> str:
    """`The Florin is the currency` has Florins, but `Gold is the currency` has Gold."""
    words = [token.word for token in said.words.tokens]
    after = [b for a, b in pairwise(words) if a in ("a", "the")]
    is_one = "units" in said.all("sort") and name.split()[0].lower() in after
    is_one = is_one or bool(said.all("units") and said.all("start") == [1])
    return with_s(name) if is_one and singular_of(name) == name else name


def _choice(name: str, kind: str, listed: Sequence[str], seen_by: str = "all") -> Choice:
    values = tuple(it for each in listed if (it := each.removesuffix("*")) != NONE)
    initial = next((each[:-1] for each in listed if each[:-1] in values), "")
    name = name or ("Status" if kind == PLAYER else "State")
    return Choice("counter", name, kind, seen_by=seen_by, values=values, initial=initial)


def _again(word: Declaration, said: _Said) -> Holding | None:
    """What more a later rule can say of an office or a number that an earlier one declared."""
    given = set(said.properties or ())
    if word.of == GAME and word.gives == PLAYER and given and given <= _OF_ELECTIONS:
        return Office("counter", word.name, GAME, exists=True)
    if word.of == PLAYER and word.counted and given == {"most"}:
        return Ceiling("counter", forms.many(word), PLAYER)
    return None


def _with(word: Holding, said: _Said, properties: dict[str, Any]) -> Holding | None:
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


def _fits(word: Holding, said: _Said) -> bool:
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
