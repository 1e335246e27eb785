"""Reads an order, which is carried out once, as mechanics that wait at the point `order`."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from rapidfuzz import fuzz, process

from referee.english import tree as t
from referee.english.generating.queries import Needs, Query
from referee.english.grammar import grammar_of
from referee.english.grammar.orders import ORDER
from referee.english.hints import explain
from referee.english.holdings.ordering import bare_order
from referee.english.new_words.statuses import statuses_in
from referee.english.parsing.tokens import tokenise, words_of
from referee.english.reading import Failure, Place, RuleReader
from referee.english.restating.words import plural_of
from referee.english.sentences import Written, sentences_of
from referee.english.vocabulary import Vocabulary
from referee.mechanics.declarations import Declaration
from referee.mechanics.outline import outline
from referee.rulebook import Rule

Say = Callable[..., str]
_POINT = Declaration("point", ("order",), check="", effect="")
_OPENING = f"Whenever {ORDER.name}, "
_MOST_SENTENCES = 20


@dataclass(frozen=True)
class Order:
    """With no source it is not understood, and `why` says why."""

    reading: str = ""
    source: str = ""
    why: str = ""
    words_read: int = 0
    """How far the reading got, by which the best of several refusals is chosen."""


def read_order(
    text: str, rules: Sequence[Rule], players: Iterable[str], say: Say, own: str = ""
) -> Order:
    """In the words of these rules, and of any `own` mechanics, which its source then includes."""
    players = list(players)
    said = f" {' '.join(token.word for token in tokenise(text).tokens)} "
    named = [name for name in players if f" {' '.join(words_of(name))} " in said]
    known = Vocabulary.of([*rules, Rule(0, "", "", (), own)])
    if t.PLAYER not in known.kinds:
        return Order(why=say("wording_no_words"))
    vocabulary = known.plus([_POINT, ORDER, Declaration("names", (t.PLAYER, *named))])
    written = [
        Written(each.text, _OPENING + bare_order(each.plain, named))
        for each in sentences_of([text])
    ]
    if len(written) > _MOST_SENTENCES:
        return Order(why=say("wording_too_many", most=_MOST_SENTENCES))
    reading = RuleReader(written, vocabulary, Place()).read(quick=True)
    if failure := next((each.failure for each in reading.sentences if each.failure), None):
        return _refusal(failure, bare_order(text), players, vocabulary, say)
    is_done_once = all(
        isinstance(each, t.Trigger) and t.Atom(ORDER, ()) in each.conditions
        for each in reading.provisions
    )
    if not (written and is_done_once and all(each.reading for each in reading.sentences)):
        return Order(why=say("order_no_sense"))
    if " some " in said:
        return Order(why=say("wording_how_many"), words_read=100)
    amounts = (it.number for it in t.walk(reading.provisions) if isinstance(it, t.Amount))
    if any(isinstance(each, t.Name) and int(each.value) < 1 for each in amounts):
        return Order(why=say("bad_amount"), words_read=100)
    # Whatever it brought in would be forgotten as soon as it was carried out.
    made = outline(Rule(0, "", "", (), reading.source))
    kept = {name for rule in rules if rule.code for name in outline(rule).fields}
    if made.declarations or not made.fields <= kept:
        return Order(why=say("order_not_kept"), words_read=len(said.split()))
    restated = " ".join(dict.fromkeys(each.reading for each in reading.sentences))
    source = "\n\n".join([own, _overdrafts(reading.provisions, vocabulary, say), reading.source])
    return Order(_without_opening(restated), source)


def _without_opening(restated: str) -> str:
    def opened(found: re.Match[str]) -> str:
        return "If" if found[1] == "while" else found[1][:1].upper() + found[1][1:]

    return re.sub(rf"{_OPENING}(\S+)", opened, restated)


def _refusal(
    failure: Failure, text: str, players: Sequence[str], vocabulary: Vocabulary, say: Say
) -> Order:
    """A word that is not known, and could be a slip for one that is, is the likeliest cause."""
    if failure.hint not in ("stopped", "undefined"):
        return Order(why=explain(failure, say), words_read=100)
    read = failure.facts.get("at", 1)
    tokens = failure.facts["words"].tokens if "words" in failure.facts else ()
    strange = statuses_in([tokenise(text)], vocabulary, grammar_of(vocabulary))
    held = [plural_of(it) if it.counted else it.name for it in vocabulary.all("attribute")]
    for word in [*(it.name for it in strange), *(it.text for it in tokens[read : read + 1])]:
        near = process.extractOne(
            word, [*players, *held], scorer=fuzz.ratio, processor=str.lower, score_cutoff=70
        )
        if near and near[0].lower() != word.lower():
            begun = [it for it in players if it.lower().startswith(word.lower())]
            meant = " or ".join(begun[:4]) or near[0]
            return Order(why=say("order_unknown", name=word, near=meant), words_read=read)
    if strange:
        return Order(why=say("order_unknown", name=strange[0].name, near=""), words_read=read)
    why = explain(failure, say)
    # The author did not write the opening, of which a long quotation keeps only the end.
    opening = r'"(?:\.\.\. )?(?:(?:(?:(?:Whenever )?the )?order )?is )?given,? ?'
    why = re.sub(opening, '"', why).replace('I read as far as ""', "I could not begin")
    return Order(why=why, words_read=read)


def _overdrafts(provisions: Sequence[t.Provision], vocabulary: Vocabulary, say: Say) -> str:
    """Mechanics that refuse the order if someone lacks what it would take from em."""
    query, checks = Query(vocabulary, Needs(""), "order"), []
    owed: dict[t.Of, t.Term] = {}
    for trigger in (each for each in provisions if isinstance(each, t.Trigger)):
        for each in trigger.effects if not trigger.conditions[1:] else ():
            if not isinstance(each, t.Transfer) or t.variables(each):
                continue
            count, word = each.amount.number, each.amount.what
            if not (isinstance(count, t.Name) and isinstance(word, Declaration)):
                continue
            if each.source:
                held = t.purse(word, each.source)
                owed[held] = t.Sum("plus", owed.get(held, t.number(0)), count)
                is_named = each.must and isinstance(each.source, t.Name)
                if is_named or t.is_fund(each.source):
                    name = getattr(each.source, "value", None) or f"The {held.word.name}"
                    why = say("order_overdraft", name=name, what=plural_of(word))
                    enough = f"{query.term(held)} >= {query.term(owed[held])}"
                    checks.append(f"    require({enough}, {why!r})")
            if each.target:
                held = t.purse(word, each.target)
                owed[held] = t.Sum("minus", owed.get(held, t.number(0)), count)
    return "\n".join(['@check("order")', "def overdrafts():", *checks]) if checks else ""
