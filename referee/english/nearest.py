"""Finds the nearest sentence that would be understood, in the author's own words if it can."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice

from rapidfuzz import fuzz, process

from referee.english.grammar.bearing import has_game_words
from referee.english.holdings.advice import lays_down, nearest_declaration, plain_sentences
from referee.english.holdings.frames import is_a_clubs
from referee.english.holdings.plainly import plainly
from referee.english.meaning.draft import Draft
from referee.english.parsing.chart import Chart, TooManyReadings
from referee.english.parsing.inflection import with_s
from referee.english.parsing.tokens import Words, tokenise
from referee.english.reading import MOST_WORDS, Failure, Place, RuleReader
from referee.english.restating import plainest
from referee.english.sentences import Written
from referee.english.syntax import Does, Say
from referee.english.tree import PLAYER
from referee.english.vocabulary import Vocabulary
from referee.rulebook import Rulebook
from referee.rulebook.numerals import UNITS

_MOST_TRIED = 30
_LONGEST_REMARK = 12
_OPENERS = frozenset({"for", "in", "to", "from", "as", "and", "which", "where", "with", "of", "a"})


def nearest(reader: RuleReader, at: int, failure: Failure, rulebook: Rulebook) -> str:
    """A sentence that is understood in that place, made of the author's words as far as may be."""
    words, draft = reader.words[at], reader.before[at]
    if len(words.tokens) > MOST_WORDS:
        return ""
    vocabulary, is_a_club = reader.vocabulary, is_a_clubs(reader.vocabulary)
    plain = plainly(reader.words, reader.grammar)[at] if is_a_club else words
    if is_a_club and (declared := nearest_declaration(plain, reader.inherited, reader.taken)):
        return declared
    before = " ".join(each.text for each in reader.words[:at])
    try:
        rebuilt = (
            it for it in islice(_rebuilt(words, reader), _MOST_TRIED) if _has_most_of(words, it)
        )
        offers = chain(
            _citing(words, failure),
            _respelt(words, failure, reader),
            islice(_with_a_remark(words, failure, reader.vocabulary), _MOST_TRIED),
            islice(_shortened(words, failure), _MOST_TRIED),
            () if is_a_club else rebuilt,
        )
        for offer in offers:
            result = reader.sentence(tokenise(offer), draft)
            if (
                isinstance(result, Draft)
                and result.entries != draft.entries
                and reader.is_defined(result)
            ):
                return offer
        for offer in plain_sentences(plain, before, vocabulary) if is_a_club else ():
            if RuleReader([Written(offer, offer)], vocabulary, Place()).read().source:
                return offer
    except TooManyReadings:
        return ""
    if not (_terms(words) or lays_down(plain, vocabulary)) and reader.words[1:]:
        return f"{{{words.text}}}"  # it names nothing, and so is most likely a remark
    known = [each.reading for rule in rulebook.rules for each in rule.sentences if each.reading]
    # A rule on some other subject is no help.
    own = {each for each in _terms(words) if each[:1].isalpha() or each[:1] == "["}
    known = [each for each in known if own & _terms(tokenise(each))]
    found = process.extractOne(words.text, known, scorer=fuzz.token_set_ratio, score_cutoff=55)
    return found[0] if found else ""


def _terms(words: Words) -> set[str]:
    named = (it for it in words.tokens[1:] if it.is_capital or not it.word.isalpha())
    return {it.word for it in named} - {"player"}


def _has_most_of(words: Words, offer: str) -> bool:
    """An offer that has lost the author's names and numbers is about something else."""
    terms = _terms(words)
    return 3 * len(terms & {it.word for it in tokenise(offer).tokens}) >= 2 * len(terms) > 0


def _citing(words: Words, failure: Failure) -> Iterator[str]:
    for number in failure.facts.get("rules", ()):
        yield f"Notwithstanding Rule {number}, {words.text[0].lower()}{words.text[1:]}"


def _with_a_remark(words: Words, failure: Failure, vocabulary: Vocabulary) -> Iterator[str]:
    """The sentence with some plain words, near where it stopped, in curly brackets."""
    text, tokens, stop = words.text, words.tokens, failure.facts.get("at")
    if stop is None:
        return
    stop = min(stop, len(tokens) - 1)
    spans = [
        (first, last)
        for first in range(max(stop - 6, 0), stop + 1)
        for last in range(stop, min(first + _LONGEST_REMARK, len(tokens)))
        if all(it.word.isalpha() and not it.is_capital for it in tokens[first : last + 1])
        and not has_game_words(
            [it for it in tokens[first : last + 1] if it.word not in UNITS], vocabulary
        )
        and not any(it.word in ("e", "eir", "em", "not", "no") for it in tokens[first : last + 1])
    ]

    def is_ragged(first: int, last: int) -> bool:
        ends = last + 1 == len(tokens) or tokens[last + 1].after_comma
        return not (tokens[first].after_comma or tokens[first].word in _OPENERS or ends)

    for first, last in sorted(spans, key=lambda it: (is_ragged(*it), it[1] - it[0])):
        start, end = tokens[first].start, tokens[last].end
        yield f"{text[:start]}{{{text[start:end]}}}{text[end:]}"


def _respelt(words: Words, failure: Failure, reader: RuleReader) -> Iterator[str]:
    text, tokens, stop = words.text, words.tokens, failure.facts.get("at", 0)
    if not 0 < stop < len(tokens):
        return
    known = [
        *reader.grammar.words,
        *(name for names in reader.vocabulary.names.values() for name, _ in names),
        *(f"[{form}]" for form in reader.vocabulary.forms),
    ]
    for first, last in ((stop, stop), (stop - 1, stop), (stop, stop + 1), (stop - 1, stop - 1)):
        if last < len(tokens):
            start, end = tokens[first].start, tokens[last].end
            slips = process.extract(
                text[start:end],
                sorted(known),
                scorer=fuzz.ratio,
                processor=str.lower,
                score_cutoff=78,
                limit=2,
            )
            for word, _, _ in slips:
                word = word.title() if tokens[first].is_capital and word.islower() else word
                yield text[:start] + word + text[end:]


def _shortened(words: Words, failure: Failure) -> Iterator[str]:
    """The sentence without a few words, or without its end."""
    text, tokens, stop = words.text, words.tokens, failure.facts.get("at", 0)
    for first in (stop, stop - 1) if 0 < stop < len(tokens) else ():
        for last in range(stop, min(stop + 3, len(tokens) - 1)):
            if not tokens[last].word.isdigit():
                yield _tidy(text[: tokens[first].start] + text[tokens[last].end :])
    for first in range(min(stop, len(tokens) - 1), max(stop - 8, 2), -1):
        if first * 2 > len(tokens):
            yield _tidy(text[: tokens[first].start].rstrip(" ,;") + ".")


def _tidy(text: str) -> str:
    return re.sub(r" +([,.;])", r"\1", " ".join(text.split()))


def _rebuilt(words: Words, reader: RuleReader) -> Iterator[str]:
    """The plainest frames, filled with the pieces of the sentence that can be read."""
    chart, vocabulary = Chart(reader.grammar, words.tokens), reader.vocabulary

    def pieces(category: str, fits: Callable[[object], bool] = lambda _: True) -> list[str]:
        spans = {
            (words.tokens[at].start, words.tokens[end - 1].end)
            for at in range(len(words.tokens))
            for end, value in chart.find(category, at)
            if fits(value)
        }
        return [words.text[a:b].strip('"') for a, b in sorted(spans, key=lambda it: it[0] - it[1])][
            :3
        ]

    def things(kind: str) -> list[str]:
        return pieces("single", lambda noun: getattr(noun, "kind", None) == kind)

    events = [_singular(it) for it in pieces("finite", _is_a_happening)]
    events = events or _events(vocabulary, things)
    amounts = pieces("amount", lambda it: bool(getattr(it, "bound", None)))
    said = {token.word for token in words.tokens}
    verb = "loses" if said & {"lose", "loses", "pay", "pays", "fined", "forfeits"} else "gains"
    deeds = [*pieces("deed")[:1], *(f"{verb} {amount}" for amount in amounts[:1])]
    bans = [f"A Player may not {_plain(event)}." for event in events[:6]]
    triggers = [
        f"Whenever a Player {event}, e {deed}."
        for deed in deeds
        for event in events[:6]
        if event.partition(" ")[2] != deed.partition(" ")[2]
    ]
    forbids = said & {"not", "no", "nobody", "illegal", "never", "only", "forbidden"}
    grants = [
        f"A Player may perform {act}, and {deed}."
        for act in pieces("action name")[:1]
        for deed in deeds
        if not forbids
    ]
    yield from (*bans, *triggers) if forbids else (*grants, *triggers, *bans)


def _is_a_happening(said: object) -> bool:
    return isinstance(said, Does) or (isinstance(said, Say) and said.word.sort != "fact")


def _singular(event: str) -> str:
    verb, space, rest = event.partition(" ")
    return (
        event
        if verb.endswith(("s", "ed")) and not verb.endswith("ss")
        else with_s(verb) + space + rest
    )


def _plain(event: str) -> str:
    verb, space, rest = event.partition(" ")
    return re.sub(r"(?<=ss)es$|(?<!s)s$", "", verb) + space + rest


def _events(vocabulary: Vocabulary, things: Callable[[str], Sequence[str]]) -> list[str]:
    """What a Player can do here, first those that have room for the sentence's own nouns."""
    found = []
    for word in (*vocabulary.all("phrase"), *vocabulary.all("event")):
        phrase = plainest(word.name)
        if phrase.startswith(f"<{PLAYER}> ") and (word.sort == "event" or " that " in word.means):
            own = {kind: things(kind) for kind in word.kinds[1:]}
            text = phrase.partition(" ")[2]
            for kind, named in own.items():
                text = text.replace(f"<{kind}>", named[0] if named else f"a {kind}")
            found.append((-sum(map(bool, own.values())), word.sort != "event", len(own), text))
    return [each[-1] for each in sorted(found, key=lambda each: each[:3])]
