"""Divides a sentence into the clauses that can each be read as a sentence."""

from collections.abc import Sequence
from dataclasses import replace

from referee.english import syntax as s
from referee.english import tree as t
from referee.english.grammar.nouns import E
from referee.english.meaning import fates, rewording
from referee.english.meaning.qualifying import has_cause


def grouped(parts: Sequence[s.Part], is_governed: bool) -> list[tuple[s.Part, ...]]:
    """Splits a sentence before each clause that stands by itself.

    What opens a sentence governs its clauses, up to one that has an opening of its own.
    """
    groups: list[list[s.Part]] = []
    for at, part in enumerate(parts):
        said, subject = part.predicate, part.subject
        has_opening = isinstance(said, s.Exempt) or (isinstance(said, s.Nested) and said.loose)
        is_effect = isinstance(said, rewording.DEEDS) and said != s.Nothing()
        is_named = isinstance(subject, s.Thing) and "action" in subject.flags and bool(subject.name)
        is_general = (
            rewording.is_general_player(subject) or is_named or isinstance(subject, s.Gerund)
        )

        apart = subject not in (None, s.Pronoun("act")) and (is_general or not is_effect)
        after_exempt = bool(groups) and isinstance(groups[-1][-1].predicate, s.Exempt)
        prior = groups[-1][-1] if groups else None
        own_cause = prior is not None and (
            any(map(_has_a_cause, parts[at:] if is_effect else [part]))
            if isinstance(prior.predicate, s.MayNot)
            else _has_a_cause(part) and _has_a_cause(prior)
        )
        if groups and not is_governed and _has_a_later_cause(groups[-1][0], part):
            groups.append([replace(part, subject=s.Thing(t.PLAYER, "a"))])
            continue
        if own_cause and not is_governed:
            before = groups[-1][0].subject
            is_the_same = rewording.is_general_player(before) and s.IT in t.walk(part.qualifiers)
            groups.append([replace(part, subject=subject or (E if is_the_same else before))])
            continue
        if (
            not groups
            or has_opening
            or after_exempt
            or (apart and not (is_governed and len(groups) == 1))
        ):
            groups.append([])
        groups[-1].append(part)
    return [tuple(group) for group in groups]


def may_share_an_ending(one: tuple[s.Part, ...], last: tuple[s.Part, ...]) -> bool:
    """In `Singing is free and dancing is free on Mondays`, the day may be for both."""
    is_bare = not (one[-1].qualifiers or getattr(one[-1].subject, "mods", ()))
    is_alike = type(one[-1].predicate) is type(last[0].predicate)
    has_a_time = any(each.sort == "while" for each in last[-1].qualifiers)
    return is_bare and is_alike and has_a_time and not last[0].after_comma


def as_statement(group: tuple[s.Part, ...]) -> s.Statement:
    first = group[0].predicate
    if isinstance(first, s.Nested) and first.loose:
        return replace(first.sentence, parts=(*first.sentence.parts, *group[1:]))
    return s.Statement((), group)


def _has_a_cause(part: s.Part) -> bool:
    return any(each.sort == "when" for each in part.qualifiers) or fates.names_a_fate(part)


def _has_a_later_cause(first: s.Part, part: s.Part) -> bool:
    """`A Player who sings becomes Hoarse, and recovers when e rests` tells of two happenings."""
    mods = getattr(first.subject, "mods", ()) if rewording.is_general_player(first.subject) else ()
    is_caused = any(has_cause(s.Qualifier("when", each)) for each in mods)
    is_another = any(each.sort == "when" and s.IT not in t.walk(each) for each in part.qualifiers)
    return is_caused and is_another and part.after_comma and part.subject is None
