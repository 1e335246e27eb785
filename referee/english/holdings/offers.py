"""Makes an announcement of a deed that a rule lets a Player do, as in `may become Famous`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from referee.english import syntax as s
from referee.english.grammar.permissions import _MAY, on_terms
from referee.english.holdings import forms
from referee.english.holdings.powers import powers_at
from referee.english.parsing.chart import Chart
from referee.english.parsing.patterns import Grammar
from referee.english.parsing.tokens import Token
from referee.english.tree import PLAYER, Name, number
from referee.english.vocabulary import Vocabulary
from referee.rulebook.wordlists import word_set

OFFERED = word_set(
    """become cease stop win gain claim collect receive roll join call start initiate increase raise
    reduce lower double"""
)
"""The commonest verbs of what a rule may let a Player do, with no blanks, just by saying so."""
_NEVER_OFFERED = frozenset(
    {"be", "is", "are", "have", "has", "spend", "use", "lose", "hold", "cost"}
)
SAYING = ("saying", "announcing", "posting", "sending", "writing", "declaring", "typing", "mailing")
_FIRST_PERSON = {"eir": "my", "their": "my", "her": "my", "your": "my", "emself": "myself"}


def is_offered(verb: str) -> bool:
    """Whether a deed that begins so is a whole announcement, and not a price or a gift."""
    has_a_shape = verb != "take" and any(
        verb in it.verbs for it in forms.SHAPES if it not in forms.SETTINGS
    )
    is_plain = not verb.endswith(("s", "ing"))
    return is_plain and not has_a_shape and verb not in _NEVER_OFFERED


def offered_form(tokens: Sequence[Token]) -> str | None:
    """The form of `become Sleepy`, in the first person."""
    words = [_FIRST_PERSON.get(it.word, it.text) for it in tokens]
    form = " ".join(words)
    is_plain = re.fullmatch(r"[\w ]{1,80}", form) and form.isascii()
    return form[:1].upper() + form[1:] if is_plain else None


def quoted_form(words: str) -> str:
    """That of `by saying "I dig"`."""
    form = words.removeprefix("I ").strip(" .!")
    return form[:1].upper() + form[1:]


def add_offers(grammar: Grammar, vocabulary: Vocabulary) -> None:
    """`may pay 5 Coins to become Famous` is an Action, and then what it does."""

    openings = {word for form in vocabulary.forms if is_offered(word := form.split()[0].lower())}

    def offers(tokens: Sequence[Token], at: int) -> Iterator[tuple[int, Any]]:
        from referee.english.grammar import grammar_of  # of which this is a part

        if tokens[at].word in openings:
            for end, deed in Chart(grammar_of(vocabulary), tokens[:-1]).find("deed", at):
                if (form := offered_form(tokens[at:end]) or "") in vocabulary.forms:
                    yield end, (form, s.Does(form, s.HOLE), s.Part(None, deed))
        yield from powers_at(tokens, at, vocabulary)

    def statement(*given: Any) -> s.Statement | None:
        (
            fronted,
            who,
            before,
            early,
            first,
            only,
            price,
            (form, does, deed),
            period,
            terms,
            late,
            rest,
        ) = given
        # `may claim 3 Coins each week` is once each week.
        terms = (*([(False, s.Limit(number(1), period))] if period else ()), *(terms or ()))
        said = on_terms(s.May(does, bool(only), price), (*(early or ()), *(first or ()), *terms))
        if said is None or who.kind != PLAYER or getattr(who, "det", "") == "no":
            return None
        qualifiers = [*(fronted or ()), *(before or ()), *said[1], *(late or ())]
        if not _is_an_offer(form, said[0], who, qualifiers):
            return None
        allowed = s.Part(who, said[0], (*(before or ()), *said[1], *(late or ())))
        return s.Statement(fronted or (), (allowed, deed, *(rest or ())))

    def by_saying(deed: s.Predicate, period: s.Period | None, words: Name) -> s.May | None:
        form = quoted_form(str(words.value))
        limit = s.Limit(number(1), period) if period else None
        does = s.Does(form, s.HOLE)
        return s.May(does, limit=limit, then=(deed,)) if form in vocabulary.forms else None

    grammar.add("permitted", f"{{deed}} [{{period}}] by ({'|'.join(SAYING)}) {{text}}", by_saying)
    grammar.scanners["offer"] = offers
    grammar.add(
        "amount",
        "any (number|amount) of {nominal}",
        lambda it: replace(it, bound=s.Bound(">", number(0))) if it.counter else None,
    )
    grammar.add(
        "statement",
        f"[{{openings}}] {{np}} [{{qualifiers}}] {_MAY} [{{qualifiers}}] [{{early terms}}] "
        f"[{{=only}}] "
        "[choose to] "
        "[(pay|spend|give up|use up|use|expend) {outlay} (and|to|in order to)] {offer} [{period}] "
        "[{terms of use}] "
        "[{qualifiers}] [{next parts}]",
        statement,
    )


def _is_an_offer(form: str, may: s.May, who: s.Noun, said: list[s.Qualifier]) -> bool:
    """`may win only if ...` and `may become the Judge` say what can happen, not how to do it."""
    if may.price:
        return True
    if (may.only and not may.limit) or any(each.sort == "only" for each in said):
        return False
    is_narrowed = any(each.sort != "aside" for each in said) or bool(getattr(who, "mods", True))
    is_announced = any(each.sort == "aside" for each in said)
    if form.startswith("Become the"):
        return is_announced
    return is_narrowed or is_announced or not form.startswith("Win")
