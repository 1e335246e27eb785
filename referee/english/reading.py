"""Reads the sentences of one rule: all of them that bear on it, or none."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import chain, groupby
from typing import Any

from referee.english import syntax as s
from referee.english import tree as t
from referee.english.generating.hooks import Mechanics
from referee.english.grammar import grammar_of
from referee.english.grammar.remarks import is_a_motive, is_flavour
from referee.english.holdings.offering import new_words_in
from referee.english.meaning.causes import named_form
from referee.english.meaning.draft import Draft
from referee.english.meaning.finishing import finished
from referee.english.meaning.scene import Scene, TwoThings, Unclear
from referee.english.meaning.sequels import is_an_offer
from referee.english.meaning.statements import read_statement
from referee.english.new_words.actions import implied_grant
from referee.english.new_words.counters import gained_in
from referee.english.new_words.statuses import statuses_in
from referee.english.new_words.things import nouns_in, short_names_in
from referee.english.new_words.words import NewWord
from referee.english.parsing.chart import Chart, TooManyReadings
from referee.english.parsing.tokens import Words, tokenise
from referee.english.ranking import rank
from referee.english.restating import restate
from referee.english.sentences import Written, sentences_of
from referee.english.vocabulary import Vocabulary
from referee.mechanics.declarations import Declaration
from referee.mechanics.outline import outline
from referee.rulebook import Rule

MOST_WORDS = 100
MOST_READINGS = 60
_CLAIM = re.compile(r"(?:overrides|(?:precedence|priority|prevails) over) Rule (\d+(?:\.\d+)*)")
_NEED_CONTEXT = ("whom", "no_cause", "instead", "what_excepted", "which")
"""What a sound sentence fails with when the one before it was not understood."""


@dataclass(frozen=True)
class Place:
    """The rule that the sentences stand in."""

    rule: int = 0
    defines: frozenset[str] = frozenset()
    """The Actions whose rows cite it, and that no Python plays."""
    bare: frozenset[str] = frozenset()
    """Those that are only a row."""
    form: str | None = None
    """What `this Action` means in it."""
    has_python: bool = False
    taken: Collection[str] = ()
    """The fields that other rules keep."""


@dataclass(frozen=True)
class Failure:
    hint: str
    facts: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Read:
    """What became of one sentence. With no reading and no failure, it has no effect."""

    text: str
    reading: str = ""
    failure: Failure | None = None


@dataclass(frozen=True)
class RuleReading:
    sentences: tuple[Read, ...]
    provisions: tuple[t.Provision, ...] = ()
    source: str = ""
    """Its mechanics. Empty if any sentence failed."""
    new_actions: tuple[str, ...] = ()
    """Those that it names and that do not exist without it."""

    @property
    def is_whole(self) -> bool:
        return not any(each.failure for each in self.sentences)


@lru_cache(maxsize=512)
def _declared(source: str) -> tuple[Declaration, ...]:
    return tuple(outline(Rule(0, "", "", (), source)).declarations)


class RuleReader:
    def __init__(self, written: Sequence[Written], vocabulary: Vocabulary, place: Place) -> None:
        self._written, self._place, self._given = written, place, vocabulary
        self.words = [tokenise(each.plain) for each in written]
        self.vocabulary, self.grammar = vocabulary, grammar_of(vocabulary)
        self._new: dict[NewWord, tuple[Declaration, ...]] = {}
        short = [each if len(each.tokens) <= MOST_WORDS else tokenise("") for each in self.words]
        self.taken, self.inherited = place.taken, vocabulary
        brought = new_words_in(short, vocabulary, self.grammar, place.taken)
        self._declaring, self._besides, short = brought.declaring, brought.told, brought.plain
        self._clashes = brought.clashes
        self._learn(brought.words)
        self._learn(nouns_in(short, self.vocabulary, self.grammar))
        gained = gained_in(short, self.vocabulary, self.grammar)
        self._learn(gained)
        self._implied = [each for each in gained if each.sort == "counter"]
        self._learn(short_names_in(short, self.vocabulary, self.grammar))
        self._learn(statuses_in(short, self.vocabulary, self.grammar))
        self._meanings: dict[tuple[str, str], list[Any]] = {}
        self.before: list[Draft] = []
        """The draft that each sentence was read against."""

    def _learn(self, words: Sequence[NewWord]) -> None:
        words = [
            each
            for each in words
            if each.sort not in ("counter", "marker") or each.field not in self._place.taken
        ]
        if words:
            self._new |= {each: _declared(each.source(self.vocabulary)) for each in words}
            self.vocabulary = self.vocabulary.plus([d for each in words for d in self._new[each]])
            self.grammar = grammar_of(self.vocabulary)

    def _parse(self, text: str, category: str) -> list[Any]:
        if (text, category) not in self._meanings:
            parses = Chart(self.grammar, tokenise(text).tokens).whole(category)
            self._meanings[text, category] = sorted(parses, key=rank)
        return self._meanings[text, category]

    def _limit(self, wording: str) -> Sequence[t.Provision]:
        return _provisions_of(wording, self._given)

    def read(self, quick: bool = False) -> RuleReading:
        """If `quick`, it stops at the first sentence that fails."""
        place = self._place
        actions = tuple(each.name for each in self._new if each.sort == "action")
        coined = frozenset(each for words in self._new.values() for each in words)
        scene = Scene(self.vocabulary, self._parse, self._limit, form=place.form, coined=coined)
        claims = {it for each in self._written for it in _CLAIM.findall(each.plain)}
        scene.overrides = claims.pop() if len(claims) == 1 else ""
        scene.own_forms = place.defines.union(actions)
        draft = Draft(scene, scene.own_forms, place.bare, place.has_python)
        counters = {each.name: each for each in self._new if each.sort == "counter"}
        failures: dict[int, Failure] = {}
        for at, words in enumerate(self.words):
            anew = {"anew"} if self._written[at].opens_a_paragraph else set()
            draft = draft.next_sentence(at, words.cues | anew)
            draft.scene.said = frozenset(each.word for each in words.tokens)
            self.before.append(draft)
            if self._declaring.get(at) in counters:
                draft = replace(draft.fork(), frame=None)
                counter = counters[self._declaring[at]]
                draft.add(t.Introduce(counter.sentence))
                is_alone = len(sentences_of([counter.sentence])) == 1
                draft.scene.counter = next(
                    (it for it in self._new[counter] if it.sort == "attribute" and is_alone), None
                )
                if at not in self._besides:
                    continue
            if at in self._besides and len(words.tokens) <= MOST_WORDS:
                words = self._besides[at][0]
            if isinstance(result := self._told(at, words, draft), Draft):
                draft = result
            elif _reassures(words, draft, result):
                continue
            elif result.hint != "stopped" or not is_flavour(
                words, self.vocabulary, self.grammar, bool(draft.entries or failures)
            ):
                failures[at] = (
                    Failure("follows") if failures and result.hint in _NEED_CONTEXT else result
                )
                if quick and not self._is_a_motive(at, result):
                    break
        provisions = self._provisions(draft)
        if provisions and all(isinstance(each, t.Ban) for each, _ in provisions):
            failures = {at: it for at, it in failures.items() if not self._is_a_motive(at, it)}
        used = self._used(draft, provisions, failures)
        source = "" if failures else self._source(used, provisions)
        readings: dict[int, dict[str, None]] = {at: {} for at in range(len(self.words))}
        granted: set[str] = set()
        for provision, sentences in provisions:
            form = provision.form if isinstance(provision, t.Grant) else ""
            said = restate(provision, self.vocabulary, again=form in granted)
            granted |= {form} - {""}
            for at in sentences:
                readings[at][said] = None
        read = tuple(
            Read(each.text, "" if at in failures else " ".join(readings[at]), failures.get(at))
            for at, each in enumerate(self._written)
        )
        return RuleReading(
            read,
            tuple(dict.fromkeys(p for p, _ in provisions)),
            "" if failures else source,
            actions,
        )

    def _told(self, at: int, words: Words, draft: Draft) -> Draft | Failure:
        """As it is written if that has a reading, or else by the first retelling that has."""
        result = self.sentence(words, draft)
        if isinstance(result, Draft) or result.hint == "two_readings":
            return result
        retold = self._besides.get(at, [])
        others = chain(
            (self.sentence(each, draft) for each in retold[1:]),
            (self._in_halves(each, draft) for each in retold[1:] if "; " in each.text),
        )
        if at in self._clashes:
            result = Failure("taken", {"name": self._clashes[at]})
        return next((each for each in others if isinstance(each, Draft)), result)

    def _is_a_motive(self, at: int, failure: Failure) -> bool:
        is_unread = failure.hint == "stopped"
        return is_unread and is_a_motive(self.words[at], self.vocabulary, self.grammar)

    def _in_halves(self, words: Words, draft: Draft) -> Draft | Failure:
        one, _, other = words.text.partition("; ")
        first = self.sentence(tokenise(one), draft)
        return (
            self.sentence(tokenise(other), first.continued()) if isinstance(first, Draft) else first
        )

    def sentence(self, words: Words, draft: Draft) -> Draft | Failure:
        """The draft with the sentence's one reading, or why it has none."""
        if len(words.tokens) > MOST_WORDS:
            return Failure("too_long", {"most": MOST_WORDS})
        chart = Chart(self.grammar, words.tokens)
        try:
            parses = list(dict.fromkeys(chart.whole("sentence")))
        except TooManyReadings:
            return Failure("too_much")
        if len(parses) > MOST_READINGS:
            return Failure("too_much")
        if not parses:
            return Failure(
                "stopped", {"words": words, "at": chart.furthest, "expected": chart.expected}
            )
        if any(token.word == "only" for token in words.tokens) and any(map(_offers, parses)):
            return Failure("offer_or_limit")
        found: dict[tuple[t.Provision, ...], Draft] = {}
        faults: list[Unclear] = []
        ranked = sorted(((rank(each), each) for each in parses), key=lambda it: it[0])
        for _, equals in groupby(ranked, key=lambda it: it[0]):
            for _, parse in equals:
                meanings, unclear = self._meanings_of(parse, draft)
                if meanings and any(each.hint != "idle" for each in unclear):
                    return Failure("pronoun")
                faults += unclear
                known = set(map(frozenset, found))
                found |= {it: read for it, read in meanings.items() if frozenset(it) not in known}
            if found:
                break
        if len(found) == 1:
            return next(iter(found.values()))
        said = {" ".join(restate(it, self.vocabulary) for it in each): each for each in found}
        if len(said) == 1:
            return found[next(iter(said.values()))]
        if said:
            return Failure("two_readings", {"readings": list(said)[:2]})
        best = min(faults, key=lambda each: each.hint == "no_sense")
        return Failure(best.hint, best.facts)

    def _meanings_of(
        self, parse: s.Statement | t.Prevail, draft: Draft
    ) -> tuple[dict[tuple[t.Provision, ...], Draft], list[Unclear]]:
        """Its one meaning, or one for each thing that a pronoun could be."""
        found: dict[tuple[t.Provision, ...], Draft] = {}
        faults: list[Unclear] = []
        choices: list[int | None] = [None]
        for choice in choices:
            try:
                found.setdefault(*self._meaning(parse, draft, choice))
            except TwoThings:
                choices += [0, 1]
            except Unclear as unclear:
                faults.append(unclear)
        return found, faults

    def _meaning(
        self, parse: s.Statement | t.Prevail, draft: Draft, choice: int | None
    ) -> tuple[tuple[t.Provision, ...], Draft]:
        """What the sentence adds or changes, and the draft with that."""
        draft = draft.fork()
        draft.scene.choice = choice
        if isinstance(parse, t.Prevail):
            draft.add(parse)
        else:
            draft = read_statement(draft, parse)
        draft.scene.choice = None
        changed = [entry for entry in draft.entries if draft.source in entry.sentences]
        provisions = tuple(each for entry in changed for each in finished(entry, self.vocabulary))
        trial = Mechanics(self.vocabulary, 0, read=self._limit)
        lifts = any(isinstance(each, t.Lift) for each in provisions)
        for each in [it for it, _ in self._provisions(draft)] if lifts else provisions:
            trial.grant([each]) if isinstance(each, t.Grant) else trial.add(each)
        trial.source()
        return provisions, draft

    def is_defined(self, draft: Draft) -> bool:
        """Whether each new word that the draft uses has been given a meaning."""
        failures: dict[int, Failure] = {}
        self._used(draft, self._provisions(draft), failures)
        return not failures

    def _provisions(self, draft: Draft) -> list[tuple[t.Provision, frozenset[int]]]:
        found = [
            (each, entry.sentences)
            for entry in draft.entries
            for each in finished(entry, self.vocabulary)
        ]
        granted = {each.form for each, _ in found if isinstance(each, t.Grant)}
        for word in self._new:
            where = self._naming(word)
            if word.sort == "goods" or word in self._implied:
                found.insert(0, (t.Introduce(word.sentence), frozenset(where[:1])))
            elif word.sort == "action" and word.name not in granted:
                is_open = word.name in draft.performed
                grant = implied_grant(word, [it for it, _ in found], self.vocabulary, is_open)
                if grant:
                    found.insert(0, (grant, frozenset(where[:1])))
        return found

    def _naming(self, word: NewWord) -> list[int]:
        name = word.name.partition("<")[0].strip().lower()
        return [at for at, each in enumerate(self._written) if name in each.plain.lower()] or [0]

    def _used(
        self,
        draft: Draft,
        provisions: Sequence[tuple[t.Provision, frozenset[int]]],
        failures: dict[int, Failure],
    ) -> list[NewWord]:
        """The new words that the rule gives a meaning. One that it only uses is a failure."""
        nodes = list(t.walk([each for each, _ in provisions]))
        given = {n.fact.word for n in nodes if isinstance(n, t.Define)} | {
            n.status.word for n in nodes if isinstance(n, t.Mark) and n.on
        }
        given |= {
            n.word for n in nodes if isinstance(n, t.Atom) and n.word.function.startswith("add_to_")
        }
        used = []
        for word, declarations in self._new.items():
            if word.sort == "short name":
                continue
            is_granted = any(isinstance(it, t.Grant) and it.form == word.name for it in nodes)
            is_idle = word.needs_an_effect and "other" not in _effects_of(word, provisions)
            if (
                word.sort in ("counter", "goods")
                or given.intersection(declarations)
                or (is_granted and not is_idle)
            ):
                used.append(word)
                continue
            for provision, sentences in provisions:
                if any(
                    n in declarations or n == t.Name(word.kind, word.name)
                    for n in t.walk(provision)
                    if isinstance(n, Declaration | t.Name)
                ):
                    undefined = Failure("undefined", {"name": word.name, "sort": word.sort})
                    is_sequel = any(at < min(sentences) for at in failures)
                    failures.setdefault(
                        min(sentences), Failure("follows") if is_sequel else undefined
                    )
        return used

    def _source(
        self, used: Sequence[NewWord], provisions: Sequence[tuple[t.Provision, frozenset[int]]]
    ) -> str:
        found = list(dict.fromkeys(each for each, _ in provisions))
        mechanics = Mechanics(
            self.vocabulary, self._place.rule, self._place.taken, t.Prevail() in found, self._limit
        )
        grants: dict[str, list[t.Grant]] = {}
        for each in found:
            if isinstance(each, t.Grant):
                grants.setdefault(each.form, []).append(each)
        for ways in grants.values():
            mechanics.grant(ways)
        for each in sorted(found, key=_is_an_expiry, reverse=True):
            mechanics.add(each)
        actions = self.vocabulary.one("actions")
        own = dict.fromkeys([*grants, *self._place.defines]) if actions else {}
        registered = [
            f"{actions.function}({form!r}, {_pays(form, found)!r})"
            for form in sorted(own)
            if actions
        ]
        return "\n\n".join(
            filter(
                None,
                [
                    *(each.source(self.vocabulary) for each in used),
                    "\n".join(registered),
                    mechanics.source(),
                ],
            )
        )


def _effects_of(word: NewWord, provisions: Sequence[tuple[t.Provision, object]]) -> list[str]:
    """For each thing that follows on an Action, whether it is a payment for it."""
    return [
        "payment" if isinstance(effect, t.Transfer) and effect.must else "other"
        for each, _ in provisions
        if isinstance(each, t.Trigger) and named_form(each.conditions) == word.name
        for effect in each.effects
    ]


def _is_an_expiry(provision: t.Provision) -> bool:
    """What was not used in one period goes before what is given for the next."""
    match provision:
        case t.Trigger((t.Atom(args=()),), (t.ForEach(effects=(t.Transfer(_, None, amount),)),)):
            return amount.number is None
    return False


@lru_cache(maxsize=512)
def _provisions_of(wording: str, vocabulary: Vocabulary) -> Sequence[t.Provision]:
    reading = RuleReader([Written(wording, wording)], vocabulary, Place()).read()
    return reading.provisions if reading.is_whole else ()


def _reassures(words: Words, draft: Draft, failure: Failure) -> bool:
    """After a ban, `E may still` do something that the ban has nothing to do with."""
    said = [token.word for token in words.tokens]
    return (
        failure.facts.get("is_apart", False)
        and isinstance(draft.last, t.Ban)
        and said[:2] in (["e", "may"], ["they", "may"], ["e", "can"], ["they", "can"])
        and bool(words.cues & {"still", "freely"})
        and not {"if", "when", "while", "unless", "only", "even", "without"}.intersection(said)
    )


def _offers(parse: object) -> bool:
    return any(isinstance(it, Declaration) and is_an_offer(it) for it in t.walk(parse))


def _pays(form: str, provisions: Sequence[t.Provision]) -> list[str]:
    """The goods that the wording gives for an Action, which its row is then not to give again."""
    found = []
    for each in provisions:
        if (
            isinstance(each, t.Trigger)
            and named_form(each.conditions) == form
            and (event := t.event_in(each.conditions))
        ):
            gains = [
                n
                for n in t.walk(each.effects)
                if isinstance(n, t.Transfer) and n.target == event.args[0] and not n.extra
            ]
            found += [str(n.amount.what.value) for n in gains if isinstance(n.amount.what, t.Name)]
    return sorted(set(found))


def referral(
    forms: Sequence[str], vocabulary: Vocabulary, say: Callable[[str], tuple[str, str]]
) -> str:
    """Mechanics that put these Actions to the Speaker, for a rule that is left to the players."""
    actions = vocabulary.one("actions")
    if actions is None or not forms:
        return ""
    new = [
        NewWord("action", form, actions.name).source(vocabulary)
        for form in forms
        if form not in vocabulary.forms
    ]
    mechanics = Mechanics(vocabulary.plus(_declared("\n".join(new))), 0)
    for form in forms:
        mechanics.refer(form, *say(form))
    registered = [f"{actions.function}({form!r}, [])" for form in forms]
    return "\n\n".join(["\n".join([*new, *registered]), mechanics.source()])
