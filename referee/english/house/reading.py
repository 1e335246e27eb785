"""Reads one house rule: wholly and in one way, or not at all."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby
from typing import Any

from referee.english.house import generating, hints, passed_over, rewording
from referee.english.house import tree as h
from referee.english.house.chart import HouseChart
from referee.english.house.frames import doubts
from referee.english.house.lexicon import MOST_WORDS, Lexicon
from referee.english.house.meaning import settle
from referee.english.house.players import Scene
from referee.english.house.restating import restate
from referee.english.house.tokens import in_full
from referee.english.house.trimming import ways_to_take
from referee.english.meaning.scene import Unclear
from referee.english.parsing.chart import TooManyReadings
from referee.english.parsing.tokens import Words
from referee.english.tree import walk
from referee.mechanics.declarations import HOUSE_SORTS, Declaration
from referee.mechanics.outline import outline
from referee.mechanics.scope import Scope, is_house_rule

MOST_PARSES = 150
MOST_REWORDINGS = 12
_OF_WORDING = ("stopped", "no_cause", "parts", "whose", "which_card", "span")
"""The faults that other words for the same thing may mend."""


@dataclass(frozen=True)
class HouseReading:
    provisions: tuple[h.Provision, ...] = ()
    fault: str = ""
    """The name of the reason why there are none."""
    facts: dict[str, Any] = field(default_factory=dict)
    unread: int = 0
    """How many tokens were left where it stopped."""


def _declared(scope: Scope) -> tuple[Declaration, ...]:
    rules = [
        rule for rule in scope.rules if rule.code and not is_house_rule(rule) and not rule.suspended
    ]
    return tuple(
        each for rule in rules for each in outline(rule).declarations if each.sort in HOUSE_SORTS
    )


def has_house_words(scope: Scope) -> bool:
    return any("declare.pack(" in rule.mechanics and not rule.suspended for rule in scope.rules)


def lexicon_of(scope: Scope) -> Lexicon:
    declared = _declared(scope)
    named = {name.lower() for each in declared if each.sort == "pack" for name in each.also}
    tables = {
        name: rows
        for name, rows in scope.tables.items()
        if name in named or name.endswith("phrases")
    }
    return _lexicon(declared, json.dumps(tables))


@lru_cache(maxsize=8)
def _lexicon(declarations: tuple[Declaration, ...], tables: str) -> Lexicon:
    return Lexicon(declarations, json.loads(tables))


def read(text: str, lexicon: Lexicon) -> HouseReading:
    words = lexicon.tokens(text)
    found = _as_worded(words, lexicon)
    if found.fault not in _OF_WORDING:
        return found
    other = _in_other_words(words, found, lexicon)
    is_sound = other and not passed_over.fault_in(words, other.provisions, lexicon)
    return other if other and (is_sound or other.fault) else found


def _in_other_words(words: Words, found: HouseReading, lexicon: Lexicon) -> HouseReading | None:
    """Rewords first whichever text was read furthest. Those that are understood must agree."""
    waiting, tried = [(lexicon.tokens(in_full(words)), found)], {words.text}
    while waiting and len(tried) <= MOST_REWORDINGS:
        words, found = waiting.pop()
        texts = rewording.reworded(words, lexicon.grammar, len(words.tokens) - found.unread + 1)
        fresh = list(dict.fromkeys(it for it in texts if it not in tried))[:MOST_REWORDINGS]
        tried.update(fresh)
        readings = [(each, _as_worded(each, lexicon)) for each in map(lexicon.tokens, fresh)]
        meanings = {frozenset(it.provisions): it for _, it in readings if it.provisions}
        if len(meanings) > 1:
            return _two_readings([each.provisions for each in meanings.values()], lexicon)
        doubtful = [it for _, it in readings if it.fault == "two_readings"]
        if doubtful or meanings:
            return [*doubtful, *meanings.values()][0]
        waiting += [each for each in readings if each[1].fault in _OF_WORDING]
        waiting.sort(key=lambda each: -each[1].unread)
    return None


def _two_readings(both: Sequence[tuple[h.Provision, ...]], lexicon: Lexicon) -> HouseReading:
    said = [restate(each, lexicon) for each in both[:2]]
    return HouseReading(fault="two_readings", facts={"readings": said})


def _as_worded(words: Words, lexicon: Lexicon) -> HouseReading:
    if len(words.tokens) > MOST_WORDS:
        return HouseReading(fault="too_long")
    try:
        readings = (_read(each, lexicon) for each in ways_to_take(words, lexicon))
        found = next(readings)
        if found.fault in ("stopped", "no_cause"):
            found = next((each for each in readings if each.fault != "stopped"), found)
        fault = found.provisions and passed_over.fault_in(words, found.provisions, lexicon)
        return HouseReading(fault=fault) if fault else found
    except (TooManyReadings, RecursionError):
        return HouseReading(fault="too_much")


def _read(words: Words, lexicon: Lexicon) -> HouseReading:
    chart = HouseChart(lexicon.grammar, words)
    parses = chart.whole("entry") or chart.whole("message")
    if not parses:
        unread = len(words.tokens) - chart.furthest
        return HouseReading((), "stopped", hints.sticking_point(chart, words, lexicon), unread)
    if len(parses) > MOST_PARSES:
        return HouseReading(fault="too_much")
    mentioned = tuple(dict.fromkeys(_mentions(chart, len(words.tokens))))
    ranked = groupby(sorted(parses, key=doubts), doubts)
    readings = (_agreed(list(each), mentioned, lexicon) for _, each in ranked)
    first = next(readings)
    if first.fault not in ("never", "said_or_chosen", "choice"):
        return first
    second = next(readings, first)
    if first.fault == "choice" and h.Lasting not in map(type, walk(second.provisions)):
        return first  # another player has no choice, but may have a duty: "e must change suit"
    return second if second.provisions else first


def _agreed(parses: list[Any], mentioned: tuple[h.Said, ...], lexicon: Lexicon) -> HouseReading:
    """The one meaning that these parses have, whichever way their pronouns are taken."""
    found: dict[frozenset[str], tuple[h.Provision, ...]] = {}
    faults = []
    for parse in parses:
        in_passing = tuple(each for each in mentioned if each not in walk(parse))
        try:
            both = [settle(parse, Scene(lexicon, way, in_passing=in_passing)) for way in (0, 1)]
        except Unclear as unclear:
            faults.append(unclear.hint)
        else:
            for provisions in both:
                found.setdefault(frozenset(repr(it).lower() for it in provisions), provisions)
    if len(found) > 1:
        return _two_readings(list(found.values()), lexicon)
    if found:
        return HouseReading(next(iter(found.values())))
    return HouseReading(fault=next((each for each in faults if each != "parts"), "parts"))


def _mentions(chart: HouseChart, length: int) -> Iterator[h.Said]:
    """Each single player that is named before a pronoun, by the longest name at each place."""
    pronouns = [at for at in range(length) if h.THEY in dict(chart.find("Player", at)).values()]
    at = 0
    while at < max(pronouns, default=length):
        found = [*chart.find("Player", at), *chart.find("Mention", at)]
        end, who = max(found, key=lambda each: each[0], default=(at + 1, None))
        if isinstance(who, h.Said) and not who.has("group"):
            yield who
        at = end


def receipt(provisions: Sequence[h.Provision], lexicon: Lexicon) -> str:
    """The plainest restatement that reads back as the same tree."""
    plain, full = (restate(provisions, lexicon, plainly) for plainly in (True, False))
    return plain if plain == full or read(plain, lexicon).provisions == tuple(provisions) else full


def nearest(text: str, lexicon: Lexicon) -> str:
    """A sentence that is understood, made of the author's own words, or nothing."""
    words = lexicon.tokens(text)
    chart = HouseChart(lexicon.grammar, words)
    try:
        chart.whole("message")
        for draft in dict.fromkeys(hints.drafts(chart, words, lexicon)):
            if draft == words.text:
                continue
            reading = _as_worded(lexicon.tokens(draft), lexicon)
            if reading.provisions or reading.fault == "two_readings":
                return str(receipt(reading.provisions, lexicon) or reading.facts["readings"][0])
    except TooManyReadings:
        pass
    return ""


def answer(scope: Scope, text: str) -> str:
    """What the kit's `read_sentence` gives to the rules, as JSON."""
    return _answer(lexicon_of(scope), text[:2000])


@lru_cache(maxsize=256)
def _answer(lexicon: Lexicon, text: str) -> str:
    reading = read(text, lexicon)
    if reading.provisions:
        sense = generating.generate(reading.provisions, lexicon)
        return json.dumps({"sense": sense, "reading": receipt(reading.provisions, lexicon)})
    is_near = reading.fault not in ("two_readings", "too_long", "too_much", "several")
    offer = nearest(text, lexicon) if is_near else ""
    return json.dumps({"fault": reading.fault, "nearest": offer, **reading.facts})
