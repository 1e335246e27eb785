"""Sets apart what a sentence puts off, with the conditions that are to be judged then."""

from dataclasses import replace
from itertools import pairwise

from referee.english import syntax as s
from referee.english.grammar.nouns import E
from referee.english.meaning.scene import Unclear
from referee.english.tree import PLAYER


def put_off(statement: s.Statement) -> s.Statement:
    """All that follows `at the start of eir next Turn` belongs to that moment."""
    fronted, parts = statement.fronted, statement.parts
    for before, part in pairwise(parts):
        lasts = getattr(before.predicate, "span", None) or getattr(before.predicate, "adjuncts", ())
        if part.is_after and (lasts or _place(before.qualifiers) is not None):
            raise Unclear("now_or_later")
    if (at := _place(fronted)) is not None:
        waiting = s.Nested(s.Statement(fronted[at + 1 :], parts), later=fronted[at].clause)
        return s.Statement(fronted[:at], (s.Part(s.Pronoun("nobody"), waiting),))
    found: list[s.Part] = []
    for index, part in enumerate(parts):
        if (at := _place(part.qualifiers)) is None:
            found.append(part)
            continue
        delay = part.qualifiers[at]
        leads = delay.own or delay.is_early
        if not leads and index and not (part.after_comma or part.subject):
            raise Unclear("which_part")
        following = parts[index + 1 :] if leads else ()
        subject = next((it.subject for it in reversed(parts[: index + 1]) if it.subject), None)
        found.append(_waiting(part, at, subject, following))
        if leads:
            break
    return replace(statement, parts=tuple(found))


def _place(qualifiers: tuple[s.Qualifier, ...]) -> int | None:
    return next((at for at, each in enumerate(qualifiers) if each.sort == "later"), None)


def _waiting(
    part: s.Part, at: int, subject: s.Noun | None, following: tuple[s.Part, ...]
) -> s.Part:
    before, delay, after = part.qualifiers[:at], part.qualifiers[at], part.qualifiers[at + 1 :]
    now = tuple(it for it in (*before, *after) if it.sort == "when")
    if any(each.sort in ("if", "unless", "only", "while") for each in before):
        raise Unclear("then_or_now")
    then = tuple(each for each in (*before, *after) if each not in now)
    is_brought_in = isinstance(subject, s.Thing) and subject.det != "the"
    if is_brought_in and subject is not None and subject.kind != PLAYER:
        raise Unclear("no_sense")
    inner = s.Part(E if is_brought_in else subject, part.predicate, then)
    waiting = s.Nested(s.Statement((), (inner, *following)), later=delay.clause)
    return replace(part, predicate=waiting, qualifiers=now)
