"""Finds the sentences that declare a club's holdings and offices, and puts their facts together."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from referee.english.grammar.nouns import THE_GAME
from referee.english.holdings import forms
from referee.english.holdings.declarations.names import Facts
from referee.english.holdings.dividing import Division, divisions
from referee.english.holdings.facts import (
    OF_THE_WORDS,
    Said,
    choice_of,
    facts_in,
    is_a_fund,
    new_words_of,
    said_again,
    with_properties,
)
from referee.english.holdings.plainly import is_a_slip
from referee.english.holdings.words import Choice, Flag, Holding, Number
from referee.english.new_words.words import is_known
from referee.english.parsing.chart import Chart
from referee.english.parsing.inflection import singular_of, with_s
from referee.english.parsing.patterns import Grammar
from referee.english.parsing.tokens import Words, tokenise
from referee.english.syntax import takes
from referee.english.tree import GAME, PLAYER
from referee.mechanics.declarations import Declaration

_MOST_CLAUSES = 5
_MOST_VALUES = 30
_ENGINES = ("name", "turn", "players")
_JOINTS = ("and", "but", ";")
_OF_A_THING = ("name", "start", "is_had")
"""How a clause begins that adds to what somebody has, as `and a Party` does."""
_TRADES = (
    r"(?i)\b(?:pay|pays|spends?|costs?|gives?|buy|sell|for|uses?|consumes?|exchange|"
    r"trade) (?:\w+ ){{1,3}}{}\b"
)
_AS_A_THING = r"(?:\d|eir|our|'s|\bno|most|earn) {0}\b|\b{0}[:,]? (?:is tracked|for|per)|\b{0}:"
_KEEPS = r"\b(?:to|into|in|from|out of) the {0}\b|\bthe {0} (?:pays|gives)"


@dataclass
class Declared:
    words: list[Holding]
    by_sentence: dict[int, list[Holding]]
    """What each sentence declares or says more of."""
    rests: dict[int, list[Words]]
    """Where one goes on to lay something down, the sentences that its rest could stand for."""
    scores: list[str] = field(default_factory=list)
    """The numbers that are not said to be a currency, and of which nobody begins with any."""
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
    numbers = (it for it in rule.found.values() if isinstance(it, Number) and it.kind == PLAYER)
    declared.scores = [it.name for it in numbers if it.least is None and not it.start]
    rule.settle()
    declared.words = list(rule.found.values())
    for at, found in declared.by_sentence.items():
        declared.by_sentence[at] = [rule.found[each.name] for each in found]
    return declared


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
    begun: dict[str, object] = field(default_factory=dict)
    """What it has said that each starts at. To say otherwise is to speak of only some Players."""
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
        before = self._state()
        found = self.read_sentence(parts.declaration, last)
        if found and parts.ending:
            said = Said(facts_in(parts.ending, self.nouns), parts.ending)
            is_a_bound = re.match(r"(?:never|not) ", parts.ending.text) and "may" not in parts.rest
            is_more = said.all("start") or said.all("initial") or is_a_bound
            found = self._read(said, found) if is_more else []
        says_more = any(key not in OF_THE_WORDS for key, _ in self._facts(parts.declaration))
        if found and (says_more or self.found != before[0]):
            return found
        self._restore(before)
        return []

    def read_heading(self, words: Words, following: Words) -> list[Holding]:
        """`Beans.` names them, if the next sentence says how many there are to begin with."""
        is_begun = any(key == "start" for key, _ in self._facts(following))
        said = Said((*self._facts(words), ("sort", "units")), words)
        return self._read(said, []) if is_begun and said.names else []

    def is_left_to_choose(self, words: Words) -> bool:
        """Whether it has each Player choose, and the rule says no more of how."""
        is_allowed = re.search(r"(?i)\b(?:may|can)\b(?! ?not)", self.text)
        return ("is_chosen", True) in self._facts(words) and not is_allowed

    def _state(self) -> tuple[Any, ...]:
        return dict(self.found), list(self.together), dict(self.begun)

    def _restore(self, state: tuple[Any, ...]) -> None:
        self.found, self.together, self.begun = dict(state[0]), list(state[1]), dict(state[2])

    def _facts(self, words: Words) -> Facts:
        return facts_in(words, self.nouns)

    def read_sentence(
        self, words: Words, last: list[Holding], clauses: int = 1, subject: Facts = ()
    ) -> list[Holding]:
        """It may be several clauses, each of which declares something or says more of it."""
        before, tokens = self._state(), words.tokens
        facts = self._facts(words)
        keys = {key for key, _ in facts}
        goes_on = facts[:1] and (facts[0][0] in _OF_A_THING or facts[0] == ("sort", "units"))
        if "name" in keys and "holder" not in keys and goes_on and tokens[0].word != "the":
            facts += subject
        if found := self._read(Said(facts, words), last) if facts else []:
            return found
        joints = [
            at for at, it in enumerate(tokens) if at and (it.word in _JOINTS or it.after_comma)
        ]
        for at in reversed(joints[: 2 * _MOST_CLAUSES]) if clauses < _MOST_CLAUSES else ():
            self._restore(before)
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
        self._restore(before)
        return []

    def _read(self, said: Said, last: list[Holding]) -> list[Holding]:
        """What the sentence declares or says more of. Nothing, if any of it makes no sense."""
        said = self._named(said, last)
        given = said.properties
        is_bare = not (given or said.all("sort") or said.all("values"))
        if given is None or (said.all("is_loose") and is_bare):
            return []
        is_held = said.all("is_had") or any(map(is_a_fund, said.names))
        if said.all("units") and "start" in given and not is_held:
            return []
        if said.all("is_granted") and (last or not self._new(said)):
            return []  # to be given what there is already is no declaration
        kept = self._kept_in_a_fund(said)
        self.found |= {each.name: each for each in kept}
        words = self._new(said) or self._meant(said, last)
        settled = [
            it for word in words if (it := with_properties(self._chosen(word, said), said, given))
        ]
        start = given.get("start")
        if len(settled) < len(words) or any(
            start is not None and self.begun.setdefault(it.name, start) != start for it in settled
        ):
            return []
        self.found |= {each.name: each for each in settled}
        names = [each.name for each in (*settled, *kept)]
        self.unbounded |= set(names) if ("least", None) in said.facts else set()
        self.together += [names] if names[1:] and names not in self.together else []
        return settled

    def _named(self, said: Said, last: list[Holding]) -> Said:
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

    def _kept_in_a_fund(self, said: Said) -> list[Holding]:
        """`The Treasury has 200 Crowns` brings in Crowns too."""
        plurals = [it for it in said.names if it != singular_of(it) and not is_a_fund(it)]
        units = said.all("units") or plurals * any(map(is_a_fund, said.names))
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
        is_pooled = is_a_fund(word.name) or re.search(_KEEPS.format(word.name), self.text, re.I)
        return replace(word, of=coins[0], least=0) if is_pooled and len(coins) == 1 else word

    def _known(self, name: str) -> Holding | Declaration | None:
        own = self.found.get(singular_of(name)) or self.found.get(name)
        return own or forms.called(name, self.kept)

    def _coins(self, said: Said) -> list[str]:
        """The plural of each number of the Players' that the sentence names."""
        known = map(self._known, said.names)
        return [
            it.many if isinstance(it, Number) else forms.many(it)
            for it in known
            if (isinstance(it, Number) and it.kind == PLAYER)
            or (isinstance(it, Declaration) and it.of == PLAYER and it.counted)
        ]

    def _new(self, said: Said) -> list[Holding]:
        names = said.all("measure") or [name for name in said.names if not self._known(name)]
        words = new_words_of(said, names, self._coins(said))
        if not names and words and isinstance(it := words[0], Choice) and self._known(it.name):
            words = [replace(it, name=" Or ".join(it.values[:2]))]
        is_free = all(self._is_free(it, said) and self._is_a_thing(it, said) for it in words)
        old = [name for name in said.names if self._known(name)]
        is_fund = bool(words) and bool(getattr(words[0], "of", ""))
        return words if is_free and len(old) == is_fund else []

    def _is_a_thing(self, word: Holding, said: Said) -> bool:
        """`Karma starts at 0` is told from `Alice starts at 0` by what else the rule says."""
        if word.kind == GAME or said.all("holder") or said.all("sort") or said.all("values"):
            return True
        is_plural = getattr(word, "many", "") not in ("", word.name)
        return is_plural or bool(re.search(_AS_A_THING.format(word.name), self.text))

    def _meant(self, said: Said, last: list[Holding]) -> list[Holding]:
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
        word = known[0] if isinstance(known[0], Holding) else said_again(known[0], said)
        return [word] if word else []

    def _chosen(self, word: Holding, said: Said) -> Holding:
        """`Each Player has a Party` is of a choice, if its values are listed later."""
        values = said.all("values")
        if values and isinstance(word, Number) and word.least is None and not word.start:
            choice = choice_of(word.name, word.kind, values[0], word.seen_by)
            return choice if self._is_free(choice, said) else word
        return word

    def _is_free(self, word: Holding, said: Said) -> bool:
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
