"""The imperative mood: what an act of a proposal, or the Speaker's correction, orders."""

import re
from dataclasses import replace
from functools import partial

from referee.english.grammar.phrases import add_phrase
from referee.english.parsing.patterns import Grammar
from referee.english.syntax import (
    HOLE,
    Becoming,
    Changing,
    Noun,
    Part,
    Passing,
    Predicate,
    Pronoun,
    Say,
    Thing,
    fits,
)
from referee.english.tree import PLAYER
from referee.english.vocabulary import Vocabulary
from referee.mechanics.declarations import Declaration

ORDER = Declaration("event", ("the order is given",), check="order", effect="order")
"""An order is read as what follows from this. Only then is the imperative in the grammar."""

GIVE = "(give|grant|award|pay|credit|refund|return|restore|issue)"
TAKE = "(take [away]|deduct|remove|revoke|confiscate|debit|subtract)"
MAKE = "(make|appoint|install|name|declare|elect)"
_PASSIVE = re.compile(r"<([^<>']+)> (?:is (\([\w| ]+\)|\w+)|(becomes|ceases to be)) (.*)")
NOBODY = Pronoun("nobody")


def _part(subject: Noun | None, predicate: Predicate | None) -> Part | None:
    return Part(subject, predicate) if subject and predicate else None


def taking(source: Noun, target: Noun | None, things: Noun) -> Part | None:
    """What can go below nothing, as a score can, is taken whether or not it is there."""
    floor = isinstance(things, Thing) and things.counter and things.counter.least is not None
    return _part(source, Passing(HOLE, target, things, must=bool(floor)))


def order_grammar(vocabulary: Vocabulary) -> Grammar:
    grammar = Grammar()
    if ORDER not in vocabulary.all("event"):
        return grammar

    add = partial(grammar.add, "order")
    grammar.add(
        "part",
        "[please] {order} [{qualifiers}]",
        lambda part, late: replace(part, qualifiers=(*part.qualifiers, *(late or ()))),
    )
    grammar.add("person", "{owner} (balance|account|purse|holdings|total)")
    grammar.add("person", "{np}", lambda who: who if who.kind and fits(who, PLAYER) else None)
    add(
        f"{GIVE} ({{person}} [with] {{amount}} | {{amount}} to {{person}}) [each]",
        lambda a, x, y, b: _part(a or b, Passing(None, HOLE, x or y)),
    )
    add(
        f"{TAKE} {{amount}} [away|back] (from|off) {{person}}",
        lambda things, who: taking(who, None, things),
    )
    add(
        "(fine|dock|penalise|penalize|charge) {person} {amount}",
        lambda who, things: _part(who, Passing(HOLE, None, things)),
    )
    add("(destroy|discard|expunge|cancel|forgive) {amount}", _destroying)
    add(
        "(transfer|move) {amount} (from {person} to {person} | to {person} from {person})",
        lambda things, a, b, c, d: taking(a or d, b or c, things),
    )
    add(
        "{deed}",
        lambda deed: (
            _part(NOBODY, deed)
            if isinstance(deed, Changing | Becoming) and HOLE not in vars(deed).values()
            else None
        ),
    )
    for word in vocabulary.all("verb"):
        for phrase in word.phrases:
            is_now = re.sub(r"^(<Player>) becomes |^(the .+) is set to ", r"\1\2 (is|are) ", phrase)
            if is_now != phrase:
                add_phrase(grammar, "ordered", is_now, partial(_ordered, word))
            if pattern := _imperative(phrase):
                add_phrase(grammar, "ordered", pattern, partial(_ordered, word))
    add("{ordered}", lambda say: _part(NOBODY, say))
    return grammar


def _destroying(things: Noun) -> Part | None:
    """All of some units, with no owner named, are everybody's."""
    if isinstance(things, Thing) and things.counter and not things.mods:
        is_all = things.det in ("each", "all") and not things.bound
        return Part(Thing(PLAYER, "each"), Passing(HOLE, None, things)) if is_all else None
    return Part(things, Passing(Pronoun("owner", PLAYER), None, HOLE))


def _ordered(word: Declaration, given: dict[str, Noun]) -> Say | None:
    args = tuple(given.get(label) for label in word.labels)
    fit = all(fits(arg, kind) for arg, kind in zip(args, word.kinds, strict=True))
    return Say(word, args) if fit else None


def _imperative(phrase: str) -> str | None:
    """`<Player> is moved to <Depot>` is ordered as `move <Player> to <Depot>`."""
    if set_to := re.fullmatch(r"((?:<[^<>]+'s>|the) .+) is set to (<.+>)", phrase):
        return f"(set|change|flip|switch|turn|reset) {set_to[1]} [to] {set_to[2]}"
    if reset := re.fullmatch(r"((?:<[^<>]+'s>|the) .+) \(is\|are\) reset (.*)", phrase):
        return f"(reset|restore|return) {reset[1]} {reset[2]}"
    if called := re.fullmatch(r"(an? [^<>]+) is \(called\b.*", phrase):
        return f"(call|hold|start|begin|open|initiate) {called[1]}"
    found = _PASSIVE.fullmatch(phrase)
    if found is None:
        return None
    who, participles, change, rest = found.groups()
    if change == "becomes":
        return f"{MAKE} <{who}> [as|to be|to the (office|post) of] {rest}"
    if change:
        return f"(remove|dismiss|depose|sack) <{who}> (as|from [the (office|post) of]) {rest}"
    regular = [each for each in participles.strip("()").split("|") if each.endswith("ed")]
    verbs = [stem for each in regular for stem in (each[:-1], each[:-2])]
    return f"({'|'.join([*verbs, 'put'])}) <{who}> {rest}" if verbs else None
