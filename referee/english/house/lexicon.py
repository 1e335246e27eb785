"""Turns the words that a rulebook declares for its house rules into productions."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import astuple, replace
from functools import partial
from typing import Any

from referee.english.house import frames, licences, parts, phrases, rewording
from referee.english.house import tree as h
from referee.english.house.chart import HouseChart
from referee.english.house.notation import Notation, inflected, kind_of, verb_and_rest
from referee.english.house.packs import Pack, Row
from referee.english.house.tokens import without, words_in
from referee.english.parsing.patterns import BadPattern, Grammar
from referee.english.parsing.tokens import Words
from referee.english.restating import plainest
from referee.english.tree import TEXT, Name, rebuilt
from referee.mechanics.declarations import SLOT, Declaration

Given = list[tuple[str, Any]]
MOST_WORDS = 80
_DEEPEST_MEANING = 6
_SUBJECT = re.compile(r"<([^<>]+)> (.*)")
_OBJECT = re.compile(r"(\([^<>]*?\)|\w+) <(\w+)> ?(.*)")
_READ_AS = {
    "cause": ("cause",),
    "manner": ("manners", "cause"),
    "deed": ("cores",),
    "law": ("cores",),
    "entry": ("rule",),
}
_TERM_READ_AS = {
    "Forfeit": ("act",),
    "Pattern": ("Pattern", "Play", "cause"),
    "Agent": ("cause",),
    "Beneath": ("manners",),
    "Needed": ("cause",),
    "Setting": ("cause",),
    "Mention": ("Player",),
    "Apiece": ("amount",),
    "Run": ("number",),
    "Set": ("number",),
    "Counts": ("Count",),
    "Worth": ("Rank",),
}
_ALSO_FILLS = {"Play": "Pattern", "own cause": "fact"}
_CONDITIONS = (h.Said, h.All, h.Either, h.Not, h.Did)


class Lexicon:
    """One game's words, with the frames that they go in."""

    def __init__(self, declarations: Sequence[Declaration], tables: Mapping[str, Sequence[Row]]):
        self.grammar, self.tables = Grammar(), tables
        alike = [each.phrases for each in declarations if each.sort == "alike"]
        self.notation = Notation(self.grammar, alike)
        pack = next(each for each in declarations if each.sort == "pack")
        ranks, suits = (tables[name.lower()] for name in pack.also)
        self.pack = Pack(pack.name, ranks, suits, pack.phrases[1:])
        self.words: dict[str, Declaration] = {}
        """By function, the first declaration: its first phrase orders the blanks and restates."""
        self.declarations = [each for each in declarations if each.sort in (*_READ_AS, "term")]
        for each in self.declarations:
            if each.function:
                self.words.setdefault(each.function, each)
        self._depth = 0
        self._meanings: dict[object, list[Any]] = {}
        self.pack.add_to(self.grammar, self.notation)
        phrases.add_to(self.grammar, self.pack.names)
        frames.add_to(self.grammar, self.notation, self.marked("move"), self.pack, self.words)
        licences.add_to(self.notation, self.marked("move"), self.pack)
        parts.add_to(self.notation, self.marked("move"), pack.name)
        self.notation.say("aside", "<aside> | <colour>", True)
        for each in (*self.declarations, *_rows_of(tables)):
            for phrase in each.phrases if "unsaid" not in each.marks else ():
                try:
                    self._add(each, phrase)
                except BadPattern:
                    continue  # a row whose brackets do not match says nothing
        parts.add_small_talk(self.grammar, self.notation)
        rewordings = [each for each in declarations if each.sort == "rewording"]
        rewording.add_to(self.grammar, self.notation, rewordings)

    def marked(self, mark: str) -> Declaration:
        return next(each for each in self.words.values() if mark in each.marks)

    def said(self, mark: str, *args: Any) -> h.Said:
        return h.Said(self.marked(mark), args)

    def tokens(self, text: str) -> Words:
        """A sentence without the words that make no difference."""
        words, at = words_in(text), 0
        while at < len(words.tokens) <= 2 * MOST_WORDS:
            if ends := HouseChart(self.grammar, words).find("aside", at):
                words = without(words, at, max(ends)[0])
            else:
                at += 1
        return words

    def parse(self, text: str, category: str) -> list[Any]:
        return HouseChart(self.grammar, self.tokens(text)).whole(category)

    def _add(self, word: Declaration, phrase: str) -> None:
        add, values = self.notation.add_labelled, partial(self._values, word, phrase)
        found = _SUBJECT.fullmatch(phrase)
        subject, predicate = found.groups() if found else ("", phrase)
        if word.sort == "term":
            add(word.gives, phrase, values)
        elif word.sort == "manner":
            add("manner", phrase, values)
        elif word.sort == "entry":
            add("entry", phrase, values)
        elif word.sort == "cause":
            self._add_cause(word, phrase, subject, predicate)
        elif subject == "Cards" and word.sort == "law":
            add("power", inflected(predicate), lambda given: values([(subject, h.SUCH), *given]))
        elif word.sort == "law":
            add("law", phrase, values)
        else:
            self._add_deed(phrase, subject, predicate, values)

    def _add_cause(self, word: Declaration, phrase: str, subject: str, predicate: str) -> None:
        add, values = self.notation.add_labelled, partial(self._values, word, phrase)
        if subject != "you":
            add("fact", phrase, lambda given: list(map(_as_fact, values(given))))
            return
        add("does", inflected(predicate), values)
        verbs, rest = verb_and_rest(predicate)
        for verb in (each.strip() for each in verbs):
            if verb.partition(" ")[0] == "is":  # "a player made to draw" leaves out "who is"
                add("reduced", f"{verb[2:]} {rest}", values)
        for mood in {"may", "must"}.intersection(word.marks):
            add(f"{mood} do", inflected(predicate), values)

    def _add_deed(
        self, phrase: str, subject: str, predicate: str, values: Callable[[Given], list[Any]]
    ) -> None:
        add = self.notation.add_labelled
        if subject in ("you", "it", "Cards"):
            category = {"you": "act", "it": "impersonal act", "Cards": "power"}[subject]
            add(category, inflected(predicate), values)
        elif subject and self.notation.wordings(f"<{subject}>"):
            add("outcome", f"<{subject}> [<must>|to] {inflected(predicate)}", values)
        else:
            add("outcome", phrase, values)
        direct = _OBJECT.fullmatch(predicate)
        if subject == "you" and direct and direct[2] in ("Count", "Words", "Own", "quote"):
            verb, blank, rest = direct.groups()

            def passive(given: Given) -> list[Any]:
                agent = given[-1][1] or h.UNSAID
                return [frames.done_by(agent, it, "must") for it in values(given[:-1])]

            done = inflected(verb, "^")
            add("outcome", f"<{blank}> [<must>] <be> {done} {rest} [by <Player>]", passive)

    def _values(self, word: Declaration, phrase: str, given: Given) -> list[Any]:
        given = [(label, value) for label, value in given if value is not None]
        if "doubtful" in word.marks:
            return [frames.done_by(h.UNSAID, it, doubtful=True) for it in self.meaning(word, given)]
        if word.means:
            return self.meaning(word, given)
        if not word.function:
            return [Name(TEXT if "spoken" in word.marks else word.gives, _stem(phrase))]
        first = self.words[word.function]
        said = h.Said(first, self._in_order(first, given))
        if word.sort == "deed":
            return [(h.Order(h.UNSAID if first.name.startswith("<you>") else h.NOBODY, said),)]
        if word.sort == "entry":
            return [(h.Part((said,)),)]
        return [(said,) if word.sort == "law" else said]

    def _in_order(self, word: Declaration, given: Given) -> tuple[Any, ...]:
        """A blank that the first phrase has by another name takes the first place that fits."""
        labels = self.labels(word)
        named = dict(given)
        others = [value for label, value in given if label not in labels]
        for label in [each for each in labels if each not in named]:
            wants_cards = kind_of(label) == "Cards"
            value = next((it for it in others if _is_cards(it) == wants_cards), None)
            named[label] = value if value is None else others.pop(others.index(value))
        return tuple(named[label] for label in labels)

    def labels(self, word: Declaration) -> list[str]:
        found = [each for each in SLOT.findall(word.name) if each not in ("you", "it")]
        fillers = [it for it in found if self.notation.wordings(f"<{it}>") or "after " in it]
        return [each for each in found if each not in fillers]

    def meaning(self, word: Declaration, given: Given) -> list[Any]:
        """What a phrase comes to that is only another way of saying something."""
        named = {f"<{label}>": value for label, value in given}
        if word.means in named:
            return [named[word.means]]
        key = (word, *given, *(astuple(it) for _, it in given if isinstance(it, h.Cards)))
        if key not in self._meanings and self._depth < _DEEPEST_MEANING:
            self._depth += 1
            try:
                found = self._read_meaning(word, given)
            finally:
                self._depth -= 1
            if len(self._meanings) > 5000:
                self._meanings.clear()
            self._meanings[key] = found
        return self._meanings.get(key, [])

    def _read_meaning(self, word: Declaration, given: Given) -> list[Any]:
        blanks = {
            (f"<{label}>", category): value
            for label, value in given
            for category in (kind_of(label), _ALSO_FILLS.get(label) or _category_of(value))
        }
        chart = HouseChart(self.grammar, words_in(word.means.replace("<you> ", "")), blanks)
        categories = _READ_AS.get(word.sort) or (
            word.gives,
            "Cards",
            "amount",
            "Words",
            "Player",
            "Play",
            "cause",
        )
        if word.gives in _TERM_READ_AS:
            categories = _TERM_READ_AS[word.gives]
        elif word.sort == "term" and "row" in word.marks:
            categories = ("Cards" if word.gives == "Nickname" else word.gives,)
        for category in categories:
            if found := chart.whole(category):
                if category == "cores":
                    least = min(map(frames.doubts, found))
                    return [each for each in found if frames.doubts(each) == least]
                return found if category == "rule" else [rebuilt(it, _plainly) for it in found]
        return []


def _as_fact(condition: h.Condition) -> h.Did:
    return condition if isinstance(condition, h.Did) else h.Did(h.NOBODY, condition)


def _plainly(node: Any) -> Any:
    if isinstance(node, h.Cards):
        return replace(node, edges=("", ""))
    is_own = isinstance(node, h.Did) and node.who in (h.YOU, h.UNSAID, h.NOBODY, h.IT)
    return node.condition if is_own else node


def _category_of(value: object) -> str:
    """Where else the value of a blank can stand, whatever the blank was called."""
    if isinstance(value, h.Said) and value.word.sort == "term":
        return value.word.gives
    if isinstance(value, Name):
        return "quote" if value.kind == TEXT else value.kind
    if isinstance(value, h.Growth | h.Size):
        return type(value).__name__
    if isinstance(value, _CONDITIONS):
        return "manner"
    return "Sort" if isinstance(value, h.Cards) else "number" if isinstance(value, int) else ""


def _is_cards(value: object) -> bool:
    return isinstance(value, h.Cards) or value == h.SUCH


def _stem(phrase: str) -> str:
    return plainest(phrase).replace("~", "")


def _rows_of(tables: Mapping[str, Iterable[Row]]) -> Iterator[Declaration]:
    """A row of Phrases is tried as each sort of word, and is whichever its meaning can be."""
    for name, rows in tables.items():
        for row in rows if name.split()[-1:] == ["phrases"] else ():
            phrase = re.sub(
                r"\w+(?:/\w+)+", lambda it: f"({it[0].replace('/', '|')})", row.get("phrase", "")
            )
            if not (phrase and (means := row.get("meaning"))):
                continue
            if phrase.startswith("<you> "):
                sorts = [("cause", ""), ("deed", "")]
            else:
                sorts = [("term", kind) for kind in ("Nickname", "Player", "Words")]
                sorts += [(sort, "") for sort in ("cause", "entry")]
            for sort, kind in sorts:
                yield Declaration(sort, (phrase,), gives=kind, means=means, marks=("row",))
