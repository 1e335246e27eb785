"""Puts a parsed sentence in a plainer form that means the same, before its meaning is read."""

import re
from dataclasses import replace
from typing import Any

from referee.english import syntax as s
from referee.english import tree as t
from referee.english.meaning import lists
from referee.english.meaning.scene import Unclear
from referee.english.tree import PLAYER

DEEDS = (
    s.Passing, s.Changing, s.Swapping, s.Becoming, s.Rolling, s.OnceMore, s.Nothing, s.Say,
    s.Nested,
)  # fmt: skip


def plainer(statement: s.Statement, is_sequel: bool) -> s.Statement:
    statement = _to_whoever(_paying_out(_purpose_last(statement)))
    statement = _nobody_for_a_time(_whoever_does_it(_other_than_the_holder(statement)))
    for change in (_the_same_one, _only_those, _needs_to_be, _none_is_allowed, _not_one):
        statement = t.replaced(statement, change)
    statement = t.rebuilt(statement, lists.with_places_joined)
    return statement if is_sequel else _not_until(_just_happened(_named_before_pronouns(statement)))


def with_the_sort(statement: s.Statement, defined: s.Thing) -> s.Statement:
    """After `Alpha and Beta are Lit`, `at them` and `at one` are at a Lit Depot."""

    def is_vague(noun: object) -> bool:
        return noun in (s.Pronoun("them"), s.Thing("", "a", flags=frozenset({"goods", "again"})))

    def named(node: Any) -> Any:
        if not isinstance(node, s.Say):
            return node
        pairs = zip(node.args, node.word.kinds, strict=False)
        args = tuple(defined if kind == defined.kind and is_vague(it) else it for it, kind in pairs)
        return replace(node, args=args)

    return t.rebuilt(statement, named)


def is_general_player(noun: object) -> bool:
    """`A Player who ...`, and not one who is drawn by lot."""
    is_player = isinstance(noun, s.Thing) and noun.kind == PLAYER and "random" not in noun.flags
    return is_player and getattr(noun, "det", None) in ("a", "")


def _named_before_pronouns(statement: s.Statement) -> s.Statement:
    """In `On eir Turn, if a Player is ...`, the pronoun points forwards."""

    def names_nobody(qualifier: s.Qualifier) -> bool:
        nodes = list(t.walk(qualifier))
        points_back = any("that" in getattr(it, "flags", ()) for it in nodes)
        return points_back or not any(
            is_general_player(it) and "other" not in it.flags for it in nodes
        )

    return replace(statement, fronted=tuple(sorted(statement.fronted, key=names_nobody)))


def _other_than_the_holder(statement: s.Statement) -> s.Statement:
    """In `Whenever anyone else sings, the Critic gains`, it is anyone but the Critic."""
    players = [it for it in t.walk(statement) if isinstance(it, s.Thing) and it.kind == PLAYER]
    titles = {it for it in players if "title" in it.flags}
    if len(titles) != 1 or "other" not in players[0].flags or players[0].det == "the":
        return statement
    first = players[0]
    other = replace(
        first, flags=first.flags - {"other"}, mods=(*first.mods, s.Negated(titles.pop().mods[0]))
    )
    return t.replaced(statement, lambda it: other if it is first else None)


def _just_happened(statement: s.Statement) -> s.Statement:
    """`A Player who has been Pushed is Cross for a Turn` follows on the pushing itself."""
    pasts = [it for it in t.walk(statement) if isinstance(it, s.Ever)]
    if (
        len(pasts) != 1
        or pasts[0] != s.Ever(pasts[0].clause)
        or s.one_at_a_time(pasts[0].clause)[1]
    ):
        return statement
    subject, said = statement.parts[0].subject, statement.parts[0].predicate
    is_simple = isinstance(subject, s.Thing) and subject.mods == (pasts[0],)
    lasts = isinstance(said, s.Becoming) and said.span is not None
    is_cause = isinstance(said, DEEDS) and any(
        each.sort == "when"
        and isinstance(each.clause, s.About)
        and each.clause.predicate is pasts[0]
        for each in statement.fronted
    )
    is_one = not any(
        isinstance(it, s.Group) or getattr(it, "det", "") == "each" for it in t.walk(pasts[0])
    )
    if not (is_cause and is_one) and (not (is_simple and lasts) or statement.fronted):
        return statement

    def now(node: Any) -> Any:
        return node.clause if node is pasts[0] else None

    return t.replaced(statement, now)


def _not_until(statement: s.Statement) -> s.Statement:
    """`A Player may not sing until e has danced` is `unless e has ever danced`."""
    match statement:
        case s.Statement(
            (), (s.Part(who, s.MayNot(span=s.About(_, s.Ever()) as until) as ban, late) as part,)
        ) if not getattr(who, "mods", ()):
            unless = (*late, s.Qualifier("unless", until))
            return s.Statement(
                (), (replace(part, predicate=replace(ban, span=None), qualifiers=unless),)
            )
    return statement


def _whoever_does_it(statement: s.Statement) -> s.Statement:
    """`Singing earns a Player 2 Coins` is `A Player who sings gains 2 Coins`."""
    first, *rest = statement.parts
    doing, said = first.subject, first.predicate
    is_done = isinstance(doing, s.Gerund) or "action" in getattr(doing, "flags", ())
    if is_done and isinstance(said, s.Becoming) and is_general_player(said.subject):
        assert isinstance(said.subject, s.Thing) and doing is not None
        does = doing.clause if isinstance(doing, s.Gerund) else s.Having(s.HOLE, doing)
        who = replace(said.subject, mods=(*said.subject.mods, does))
        part = replace(first, subject=who, predicate=replace(said, subject=s.HOLE))
        return replace(statement, parts=(part, *rest))
    if not (isinstance(doing, s.Gerund) and isinstance(said, s.Passing)):
        return statement
    if isinstance(said.source, s.Thing) and is_general_player(said.source) and not said.target:
        who = replace(said.source, mods=(*said.source.mods, doing.clause))
        loss = replace(first, subject=who, predicate=replace(said, source=s.HOLE))
        return replace(statement, parts=(loss, *rest))
    if not doing.kind and s.HOLE not in (said.source, said.things):
        who = s.Thing(PLAYER, "a", mods=(doing.clause,))
        return replace(statement, parts=(replace(first, subject=who), *rest))
    if said.source != s.HOLE:
        return statement
    if not (isinstance(said.target, s.Thing) and is_general_player(said.target)) or rest:
        return statement
    who = replace(said.target, mods=(*said.target.mods, doing.clause))
    gain = replace(first, subject=who, predicate=s.Passing(None, s.HOLE, said.things))
    return replace(statement, parts=(gain,))


def _purpose_last(statement: s.Statement) -> s.Statement:
    """`To pass, a Motion needs three Votes` is `A Motion needs three Votes to pass`."""
    match statement:
        case s.Statement((s.Qualifier("to", s.Say(word)) as aim,), (part,)) if word.opposite:
            return s.Statement((), (replace(part, qualifiers=(*part.qualifiers, aim)),))
        case s.Statement(fronted, (s.Part(_, s.May() as may) as part, *rest)):
            # So is `Before dancing, a Player may sing` said of the singing.
            phases = tuple(it for it in fronted if s.Pronoun("doing") in t.walk(it))
            if any(each.sort == "to" for each in fronted) and not (may.only or may.price):
                raise Unclear("no_sense")
            first = replace(part, qualifiers=(*part.qualifiers, *phases))
            return s.Statement(tuple(it for it in fronted if it not in phases), (first, *rest))
    return statement


def _paying_out(statement: s.Statement) -> s.Statement:
    """`Singing pays 2 Coins` to the singer."""
    parts, subject = [], None
    for part in statement.parts:
        subject, said = part.subject or subject, part.predicate
        is_a_deed = isinstance(subject, s.Gerund) or subject in (s.IT, s.THIS, s.Pronoun("act"))
        flags = subject.flags if isinstance(subject, s.Thing) else frozenset()
        if (
            isinstance(said, s.Passing)
            and said.pays
            and (is_a_deed or flags & {"action", "occasion"})
        ):
            part = replace(part, predicate=s.Passing(None, s.HOLE, said.things))
        parts.append(part)
    return replace(statement, parts=tuple(parts))


def _to_whoever(statement: s.Statement) -> s.Statement:
    """`A Coin is paid to any Player who sings` is `Any Player who sings gains a Coin`."""
    match statement.parts:
        case (s.Part(s.Thing() as goods, s.Passing(None, s.Thing() as who, s.HOLE)) as part,) if (
            is_general_player(who) and who.mods and not statement.fronted
        ):
            gain = replace(part, subject=who, predicate=s.Passing(None, s.HOLE, goods))
            return replace(statement, parts=(gain,))
    return statement


def _not_one(said: Any) -> Any:
    """`without a single Vote` is without any."""
    match said:
        case s.Negated(s.Having(holder, s.Thing(det="a", flags=flags) as one)) if "single" in flags:
            return s.Negated(s.Having(holder, replace(one, flags=flags - {"single"})))
    return None


def _none_is_allowed(part: Any) -> Any:
    """`Neither singing nor dancing is allowed` says that each is forbidden."""
    match part:
        case s.Part(s.Thing(det="no") as done, s.Illegal(unless=True, bare=True), late) if all(
            each.sort != "only" for each in late
        ):
            return replace(part, subject=replace(done, det="a"), predicate=s.Illegal())
        case s.Part(s.Gerund(clause, ""), s.Illegal(unless=False)):
            return replace(part, subject=s.Thing(PLAYER, "a"), predicate=s.MayNot(clause))
    return None


def _nobody_for_a_time(statement: s.Statement) -> s.Statement:
    """`No Player may sing until noon` bars each of them."""

    def barring(node: Any) -> Any:
        match node:
            case s.Part(s.Thing(det="no") as who, s.May(does, span=span, limit=None)) if span:
                return replace(
                    node, subject=replace(who, det="each"), predicate=s.MayNot(does, None, span)
                )
        return None

    return t.replaced(statement, barring)


def _the_same_one(said: Any) -> Any:
    """`may not visit the same Depot twice` is a limit for each Depot."""
    if not (isinstance(said, s.May | s.MayNot) and said.limit and not said.limit.each):
        return None
    clause, kinds = s.with_any_for_the_same(said.clause)
    if len(kinds) != 1:
        return None
    each = s.Thing(kinds[0], "each", flags=frozenset({"same"}))
    return replace(said, clause=clause, limit=replace(said.limit, each=each))


def _only_those(part: Any) -> Any:
    """`may paint only Depots` is `may only paint Depots`, if nothing else could be picked out."""
    if not (isinstance(part, s.Part) and isinstance(may := part.predicate, s.May)):
        return None
    objects = getattr(may.clause, "blanks", getattr(may.clause, "args", ()))
    picked = [it for it in objects if isinstance(it, s.Thing) and "only" in it.flags]
    if len(picked) != 1 or part.qualifiers or getattr(may.clause, "adjuncts", ()) or may.limit:
        return None
    plain = replace(picked[0], flags=picked[0].flags - {"only"})
    clause = t.replaced(may.clause, lambda it: plain if it is picked[0] else None)
    return replace(part, predicate=replace(may, clause=clause, only=True))


def _needs_to_be(part: Any) -> Any:
    """`needs three Votes to pass` is `passes only if it has three Votes`."""
    match part:
        case s.Part(_, s.Must(needed), (s.Qualifier("to", s.Say(word) as aim),)) if word.opposite:
            only = s.Qualifier("only", s.About(s.Pronoun("subject"), needed))
            return replace(
                part, predicate=s.Becoming(s.HOLE, aim, standing=True), qualifiers=(only,)
            )
    return None


def places_its_player(statement: s.Statement) -> bool:
    """Whether it brings in its first Player by where e is, as `A Player at a Depot` does."""
    players = (it for it in t.walk(statement) if isinstance(it, s.Thing) and it.kind == PLAYER)
    first = next(players, None)
    return (
        first is not None
        and "other" not in first.flags
        and any(
            isinstance(mod, s.Say) and re.match(r"<\w+> is \(?(?:at|in)\b", mod.word.name)
            for mod in first.mods
        )
    )
