"""Reads a rule where it stands in a rulebook, and says who keeps each of its sentences."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from referee.english.grammar import grammar_of
from referee.english.hints import explain
from referee.english.holdings.frames import is_a_clubs
from referee.english.house import sections
from referee.english.house.reading import has_house_words
from referee.english.nearest import nearest
from referee.english.parsing.chart import Chart
from referee.english.parsing.tokens import tokenise, words_of
from referee.english.reading import MOST_WORDS, Place, RuleReader, RuleReading, referral
from referee.english.sentences import Written, is_read, sentences_of
from referee.english.vocabulary import Vocabulary
from referee.mechanics.gate import MOST_BYTES
from referee.mechanics.outline import outline
from referee.mechanics.scope import CLUB, Kinds
from referee.rulebook import Rule, Rulebook, Sentence, Table
from referee.rulebook.lookup import holds_settings

Say = Callable[..., str]
MOST_SENTENCES = 200
MOST_ADVISED = 3
"""Looking for the nearest sentence takes many times as long as reading one."""


@dataclass(frozen=True)
class Kept:
    sentences: tuple[Sentence, ...] = ()
    source: str = ""
    unread: tuple[str, ...] = ()
    """The sentences that were not understood and that could bear on the rest."""
    advice: tuple[tuple[str, str], ...] = ()
    referred: tuple[str, ...] = ()
    """The Actions that the Speaker will be asked about."""
    is_partial: bool = False

    @property
    def is_whole(self) -> bool:
        return not self.unread


def _surroundings(rule: Rule, rulebook: Rulebook, before: Rulebook) -> tuple[Vocabulary, Place]:
    kinds = Kinds(rulebook)
    rules = [
        replace(r, generated="") if r.id == rule.id else r
        for r in kinds.scope(kinds.of(rule)).rules
    ]
    vocabulary = Vocabulary.of(rules)
    coded = [each for each in rules if each.code]
    played = {words_of(text) for each in coded for _, text in outline(each).literals}
    busy = {each.number for each in coded}
    forms = vocabulary.forms.values()
    free = [form for form in forms if not {form.name, words_of(form.text)} & played]
    old = vocabulary.with_tables_of(before.rules).forms
    named = {form.text for form in forms if _is_named(form.text, rule, vocabulary)}
    cited = [form.text for form in forms if form.rule == rule.number]
    defines = {
        f.text
        for f in free
        if (f.text not in old and f.text in named and rulebook.rule(f.rule) in (None, rule))
        or (f.text in cited and not (rule.mechanics and f.text in old))
    }
    # Advice may name an Action too, so a rule with no Python has those whose rows cite it.
    defines |= set() if rule.mechanics else set(cited)
    own = cited or sorted(named)
    return vocabulary, Place(
        rule=rule.id,
        defines=frozenset(defines),
        bare=frozenset(form.text for form in free if form.rule not in busy and form.text in named),
        form=own[0] if len(own) == 1 else None,
        has_python=bool(rule.mechanics),
        taken=_kept_by(coded),
    )


def _kept_by(rules: Sequence[Rule]) -> frozenset[str]:
    """Python that only sets a field leaves it to the wording to declare."""
    paths = (path for each in rules for call, path in outline(each).literals if call == "keep")
    return frozenset(name for path in paths for name in path.split("."))


def _is_named(form: str, rule: Rule, vocabulary: Vocabulary) -> bool:
    name = " ".join(vocabulary.forms[form].name)
    wording = " ".join(part for part in rule.body if isinstance(part, str))
    return (
        name.partition(" ")[0] in wording.lower()
        and f" {name} " in f" {' '.join(words_of(wording.replace('[', ' ').replace(']', ' ')))} "
    )


def keep(
    rule: Rule,
    texts: Sequence[str],
    rulebook: Rulebook,
    before: Rulebook,
    say: Say,
    advised: bool = False,
    quick: bool = False,
) -> Kept:
    """Reads these of the rule's sentences. If `quick`, it stops at the first that it cannot."""
    written = [each for each in sentences_of(rule.body) if each.text in texts]
    if not written:
        return Kept()
    kept = _in_the_clubs_frames(rule, written, rulebook, before, say, advised, quick)
    kinds = Kinds(rulebook)
    scope = kinds.scope(kind := kinds.of(rule))
    if not has_house_words(scope) or len(written) > sections.MOST_SENTENCES:
        return kept
    house = sections.read_rule(rule, written, kind, scope, say, advised)
    if kept.source and kept.is_whole and not house.source:
        return kept
    return Kept(house.sentences, house.source, house.unread, house.advice)


def _in_the_clubs_frames(
    rule: Rule,
    written: Sequence[Written],
    rulebook: Rulebook,
    before: Rulebook,
    say: Say,
    advised: bool,
    quick: bool,
) -> Kept:
    texts = [each.text for each in written]
    vocabulary, place = _surroundings(rule, rulebook, before)
    if not vocabulary.kinds or len(written) > MOST_SENTENCES:
        why = (
            say("wording_too_many", most=MOST_SENTENCES)
            if vocabulary.kinds
            else say("wording_no_words")
        )
        return Kept(
            tuple(Sentence(each.text, "players", why=why) for each in written), unread=tuple(texts)
        )
    reader, reading = _read(tuple(written), vocabulary, place, quick)
    tables = (
        [] if rule.mechanics else [each for each in rule.tables if not _is_used(each, vocabulary)]
    )
    if reading.is_whole and reading.provisions and (tables or len(reading.source) > MOST_BYTES):
        return _left(
            reading,
            vocabulary,
            place,
            rule,
            say,
            say("wording_table" if tables else "wording_too_much"),
        )
    if reading.is_whole:
        idle = say("wording_no_effect")
        marks = [
            Sentence(it.text, "referee", it.reading)
            if it.reading
            else Sentence(it.text, "players", why=idle)
            for it in reading.sentences
        ]
        return Kept(tuple(marks), reading.source)
    kept = _left(reading, vocabulary, place, rule, say, say("wording_with_the_rest"))
    failed = [
        (at, each.failure)
        for at, each in enumerate(reading.sentences)
        if each.failure and each.failure.hint != "follows"
    ][:MOST_ADVISED]
    offers = [(written[at].text, nearest(reader, at, it, rulebook)) for at, it in failed if advised]
    return replace(kept, advice=tuple((text, offer) for text, offer in offers if offer))


@lru_cache(maxsize=128)
def _read(
    written: tuple[Written, ...], vocabulary: Vocabulary, place: Place, quick: bool
) -> tuple[RuleReader, RuleReading]:
    """A proposal is read for its receipt, its ballot and its count, mostly in the same words."""
    reader = RuleReader(written, vocabulary, place)
    return reader, reader.read(quick)


def left(rule: Rule, rulebook: Rulebook, before: Rulebook, say: Say, why: str) -> Kept:
    """The whole rule left to the players, although it could be read."""
    vocabulary, place = _surroundings(rule, rulebook, before)
    reading = RuleReader(sentences_of(rule.body), vocabulary, place).read()
    return _left(reading, vocabulary, place, rule, say, why)


def _left(
    reading: RuleReading, vocabulary: Vocabulary, place: Place, rule: Rule, say: Say, why: str
) -> Kept:
    sentences = [
        Sentence(
            it.text, "players", why=explain(it.failure, say, vocabulary) if it.failure else why
        )
        for it in reading.sentences
    ]
    forms = sorted({*place.defines, *place.bare, *reading.new_actions})
    forms = [] if is_a_clubs(vocabulary) else forms  # no announcement exists without its rule
    source = referral(
        forms,
        vocabulary,
        lambda form: (say("referred_to_speaker", form=form), say("referred", form=form)),
    )
    unread = [each.text for each in reading.sentences if each.failure] or [rule.title]
    partial = any(each.reading for each in reading.sentences)
    return Kept(tuple(sentences), source, tuple(unread), referred=tuple(forms), is_partial=partial)


def _is_used(table: Table, vocabulary: Vocabulary) -> bool:
    named = {each.table.lower() for each in vocabulary.declarations} | {"phrases"}
    return is_read(table) or holds_settings(table) or table.name.lower() in named - {""}


def words_brought_in(rule: Rule) -> list[str]:
    declared = outline(replace(rule, mechanics="")).declarations
    names = [each.phrases[-1] for each in declared if each.sort in ("names", "attribute", "kind")]
    names += [each.name.rpartition("> is ")[2] for each in declared if each.sort == "fact"]
    return [name.partition("<")[0].strip() for name in names]


def section_for(body: Sequence[str | Table], rulebook: Rulebook) -> str | None:
    """The section whose words a rule uses most. A club with no game has only one."""
    kinds = Kinds(rulebook)
    written = sentences_of(body)[:MOST_SENTENCES]
    scores: dict[str, tuple[bool, int]] = {}
    for kind, section in {CLUB: "0", **kinds.sections}.items() if kinds.sections else ():
        rules = kinds.scope(kind).rules
        vocabulary = Vocabulary.of(rules)
        if vocabulary.kinds:
            taken = frozenset(name for each in rules if each.code for name in outline(each).fields)
            reading = RuleReader(written, vocabulary, Place(taken=taken)).read(quick=True)
            hits = sum(_own_words(each.plain, vocabulary) for each in written)
            scores[section] = (reading.is_whole and bool(reading.provisions), hits)
    best = max(scores, key=lambda section: scores[section], default=None)
    is_understood = best is not None and scores[best][0]
    if not is_understood and (game := sections.kind_for(written, kinds)):
        return kinds.section_of(game)
    numbered_plainly = any("." not in rule.number for rule in rulebook.rules)
    return (
        None
        if best is None or not any(scores[best]) or (best == "0" and numbered_plainly)
        else best
    )


def is_understood(text: str, rulebook: Rulebook) -> bool:
    """Whether the words of the club, or of any of its games, would enforce it as a rule."""
    kinds, written = Kinds(rulebook), sentences_of([text])[:MOST_SENTENCES]
    vocabularies = (Vocabulary.of(kinds.scope(kind).rules) for kind in (CLUB, *kinds.sections))
    readings = (
        RuleReader(written, it, Place()).read(quick=True) for it in vocabularies if it.kinds
    )
    return any(it.is_whole and it.provisions for it in readings) or bool(
        sections.kind_for(written, kinds)
    )


def _own_words(sentence: str, vocabulary: Vocabulary) -> int:
    """How many of a sentence's capitals name something here, Players aside."""
    tokens = tokenise(sentence).tokens[:MOST_WORDS]
    chart, count = Chart(grammar_of(vocabulary), tokens), 0
    for at, token in enumerate(tokens):
        if token.word.startswith(("[", "action")) and vocabulary.action_kind:
            count += not is_a_clubs(vocabulary)
        elif token.is_capital and not token.word.startswith("player"):
            count += any(
                chart.probe(each, at)
                for each in (
                    "noun",
                    "name",
                    "attribute",
                    "period noun",
                    "verb",
                    "title",
                    "adjective",
                )
            )
    return count
