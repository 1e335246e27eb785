"""Makes an announcement of an order that a rule lets somebody give, as in `may pardon a Player`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from referee.english import syntax as s
from referee.english.grammar.nouns import ACTOR, THE_GAME
from referee.english.grammar.orders import NOBODY, ORDER
from referee.english.holdings import forms
from referee.english.holdings.ordering import flag_verbs
from referee.english.parsing.chart import Chart
from referee.english.parsing.tokens import Token
from referee.english.tree import GAME, NUMBER, PLAYER, number, rebuilt, walk
from referee.english.vocabulary import Vocabulary
from referee.mechanics.declarations import SLOT, Declaration
from referee.rulebook.wordlists import word_set

_OF_STANDING = word_set(
    """make declare appoint name dismiss depose sack remove set change choose flip reset expunge
    revoke confiscate strip forgive cancel turn switch
    raise lower clear lift end activate"""
)
_OF_MONEY = frozenset({"pay", "give", "transfer", "move", "award", "grant", "pass", "hand"})
"""Between Players, these have shapes of their own."""
_ANY_PLAYER = re.compile(
    r"\b(?:any other|any one|another|any|an?|one) (?:specified |named |other )?(?:[A-Z]\w+ )?"
    r"[Pp]layer\b(?: of eir choice)?(?: (?:who|whose|with) .*)?"
)
_ANY_NUMBER = re.compile(r"\b(?:(?:up to|at most|no more than) \w+|any (?:number|amount) of)\b")
_SETS = re.compile(
    r"^(?:set|change|choose) (?P<whose>the|eir|their) (?P<name>[A-Z]\w+(?: [A-Z]\w+)*)(?: to any "
    r"(?:whole )?\w+(?: (?:from|between) (?P<least>\d+) (?:to|and) (?P<most>\d+))?)?$"
)
_AN_OFFICE = re.compile(r"\w+ the [\w ]+ to <Player>")
_BY_A_FUND = re.compile(r"\b(?:from|out of|to|into) the [A-Z]")


def verbs_of(vocabulary: Vocabulary) -> frozenset[str]:
    return _OF_STANDING | _OF_MONEY | frozenset(flag_verbs(vocabulary))


def power_form(tokens: Sequence[Token], vocabulary: Vocabulary) -> str | None:
    """`make another Player Sleepy` is `Make <Player> Sleepy`."""
    text = " ".join(token.text for token in tokens).replace(" 's", "'s")
    form = _ANY_NUMBER.sub("<number>", _ANY_PLAYER.sub("<Player>", text))
    form = re.sub(r"\b(?:them|him|her)sel(?:f|ves)\b", "myself", form)
    if (sets := _SETS.match(form)) and (word := _number_set(sets, vocabulary)):
        form = f"set {'the' if word.of == GAME else 'my'} {sets['name']} to <{NUMBER}>"
    elif sets:
        return None
    form, blanks = form[:1].upper() + form[1:], SLOT.findall(form)
    if not re.fullmatch(r"[\w <>']{1,80}", form) or not form.isascii() or forms.shape_of(form):
        return None
    if len(set(blanks)) < len(blanks) or re.search(r"\b(?:eir|their|his|her|emself)\b", form):
        return None
    is_from_a_fund = (PLAYER in blanks and _BY_A_FUND.search(form)) or _AN_OFFICE.fullmatch(form)
    return form if tokens[0].word not in _OF_MONEY or is_from_a_fund else None


def powers_at(
    tokens: Sequence[Token], at: int, vocabulary: Vocabulary
) -> Iterator[tuple[int, tuple[str, s.Clause, s.Part]]]:
    """Each with its form, the doing of it, and what that then does."""
    from referee.english.grammar import grammar_of  # of which this is a part

    if tokens[at].word not in verbs_of(vocabulary) or ORDER in vocabulary.all("event"):
        return
    for end in range(at + 3, min(at + 14, len(tokens))):
        form = power_form(tokens[at:end], vocabulary) or ""
        said = _SETS.match(" ".join(token.text for token in tokens[at:end]))
        if said and form in vocabulary.forms and (setting := _setting(form, said, vocabulary)):
            yield end, (form, *setting)
    for end, part in Chart(grammar_of(vocabulary.plus([ORDER])), tokens[:-1]).find("order", at):
        form = power_form(tokens[at:end], vocabulary) or ""
        if form in vocabulary.forms and (found := _with_blanks(form, part)):
            yield end, (form, *found)


def _number_set(said: re.Match[str], vocabulary: Vocabulary) -> Declaration | None:
    holder = GAME if said["whose"] == "the" else PLAYER
    kept = vocabulary.all("attribute")
    numbers = [it for it in kept if it.of == holder and it.field and it.gives == NUMBER]
    return forms.called(said["name"], numbers)


def _setting(
    form: str, said: re.Match[str], vocabulary: Vocabulary
) -> tuple[s.Clause, s.Part] | None:
    """A number of the club's, or one's own, is set to any value that it can have."""
    if not (word := _number_set(said, vocabulary)):
        return None
    does, value = s.Does(form, s.HOLE), s.Slot(NUMBER, NUMBER)
    least, most = (int(said[it]) if said[it] else getattr(word, it) for it in ("least", "most"))
    sides = ((">=", least), ("<=", most))
    limits = [s.Compared(value, s.Bound(op, number(n))) for op, n in sides if isinstance(n, int)]
    change = s.Changing(s.Owned(word, THE_GAME if word.of == GAME else ACTOR), "to", value)
    return s.Joined("and", (does, *limits)) if limits else does, s.Part(NOBODY, change)


def _with_blanks(form: str, part: s.Part) -> tuple[s.Clause, s.Part] | None:
    """Whoever announces it chooses the Player and the number, within what the words allow."""
    things = [node for node in walk(part) if isinstance(node, s.Thing)]
    people = [it for it in things if it.kind == PLAYER and it.det == "a"]
    amounts = [it for it in things if it.counter and it.bound and it.bound.op in ("<=", ">")]
    labels, count = SLOT.findall(form), s.Slot(NUMBER, NUMBER)
    if (len(people), len(amounts)) != (labels.count(PLAYER), labels.count(NUMBER)):
        return None

    def filled(node: Any) -> Any:
        if node in people:
            return s.Slot(PLAYER, PLAYER)
        return replace(node, bound=s.Bound("", count)) if node in amounts else node

    does = s.Does(form, s.HOLE, tuple(people[0] if it == PLAYER else None for it in labels))
    limits = [s.Compared(count, it.bound) for it in amounts if it.bound and it.bound.op == "<="]
    return s.Joined("and", (does, *limits)) if limits else does, rebuilt(part, filled)
