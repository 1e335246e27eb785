"""What a club's acts and corrections can order, beyond what any game's can."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from referee.english import syntax as s
from referee.english.grammar.orders import GIVE, NOBODY, ORDER, TAKE, taking
from referee.english.holdings import forms
from referee.english.parsing.inflection import with_s
from referee.english.parsing.patterns import Grammar
from referee.english.tree import PLAYER, Name
from referee.english.vocabulary import Vocabulary
from referee.mechanics.declarations import Declaration

_BEARS = r"(?!.*\b(?:if|unless|but|except|each|every|per|and \w+ (?:it|them|em|him|her|\d))\b)"
_ONCE = (
    r"(?:as )?(?:an? )?(?:one[- ](?:off|time)|once[- ]off)(?: only)?(?: [a-z]+){0,2}"
    r"|(?:just|only|for) this once|(?:this|one) time only|once only|on this occasion(?: only)?"
    r"|effective immediately|with immediate effect|right now|right away|"
    r"(?:up)?on (?:the )?(?:enactment|adoption|passage|passing)(?: of this(?: proposal)?)?"
    r"|(?:when|once|as soon as) this(?: proposal)? (?:passes|is (?:adopted|enacted)|takes effect)"
)
_WHY = (
    r"(?:in (?:recognition|honou?r|compensation|celebration|thanks|return|gratitude|recompense)"
    r"|by way of|with (?:our|the club's) \w+|as (?:an? )?(?:[\w-]+ )?(?:reward|thank|token|prize"
    r"|gift"
    r"|present|bonus|punishment|penalty|apology|compensation|refund|gesture|welcome))"
)
_FRONT = re.compile(
    rf"(?:{_ONCE}|(?:{_WHY}|to (?:celebrate|mark|thank|make up|compensate|get)|for (?!each|every"
    r"|all\b)"
    r"|because|since)(?:(?! (?:if|unless) )[^,])*)[,:] |let['’]s |(?:pls|plz|kindly),? "
    r"|I (?:hereby )?(?:propose|move|suggest) (?:that (?:we )?|to |we )|(?:can|could|shall) we "
    r"|(?:be it (?:hereby )?)?(?:resolved|enacted|ordered),?(?: that|:) |we (?:hereby |shall )?"
    r"(?=give|grant|award|fine|pay|appoint)"
    r"|I (?:hereby )?(?=appoint|award|grant|fine|declare|dismiss|pardon)",
    re.IGNORECASE,
)
_TAIL = re.compile(
    rf",? (?:{_ONCE})(?=[.!]?$)|,? (?:because|{_WHY}|to (?:celebrate|mark)|in arrears"
    r"|free of charge|for "
    r"(?!each|every|all\b|any|(?:the )?(?:next|rest|remainder|following|duration|week|month|day))"
    r"(?:\w+ing|h(?:is|er)|eir|their|services|(?:the|last|good|bad|long|\w+(?:ness|ery|ence))"
    rf"(?!.*[A-Z\d])))\b{_BEARS}.*"
)
_ONE_OFF_SUM = re.compile(r"\bone[- ](?:off|time) (?=\w+ of )")


_PLAINER = {
    r"^[Ll]et there be (\w+) (?:more )?(.+) in ": r"create \1 \2 in ",
    r"^[Ll]et (.+?) be ": r"\1 is ",
    r"^[Ll]et (?!there|us)": "",
    r"^[Tt]he (?:club|referee|Speaker) (?:hereby )?(?:shall )?(confiscate|grant|award|fine|give|pay"
    r"|take|appoint)s?\b": r"\1",
    r"\b(is|are) to be\b": r"\1",
    r"\b(?:existing|current) (?=\w+s\b)": "",
    r"^\+(\d+ [\w ]+?) (?:to|for) ": r"give \1 to ",
    r"^-(\d+ [\w ]+?) (?:to|for|from) ": r"take \1 from ",
    r"\b([A-Z]\w+) (?:balances|holdings)\b": r"\1s",
    r"\bwhatever['’]s\b": "whatever is",
    r"\b(between|among) (?:all of )?us\b": r"\1 the Players",
}


def bare_order(sentence: str, names: Sequence[str] = ()) -> str:
    """Without the words that say only why it is given, or that it is given once."""
    while front := _FRONT.match(sentence):
        sentence = sentence[front.end() :]
    sentence = _ONE_OFF_SUM.sub("", _TAIL.sub("", sentence.removesuffix("?")))
    for pattern, plain in _PLAINER.items():
        sentence = re.sub(pattern, plain, sentence)
    return sentence if sentence.startswith(tuple(names)) else sentence[:1].lower() + sentence[1:]


def flag_verbs(vocabulary: Vocabulary) -> dict[str, Declaration]:
    """To exile somebody is to make em Exiled."""
    known = {it.function: it for it in vocabulary.all("verb")}
    flags = (it for it in vocabulary.all("attribute") if it.gives == "flag" and it.of == PLAYER)
    return {
        stem: known[f"raise_{it.field}"]
        for it in flags
        if f"raise_{it.field}" in known
        for stem in forms.stems_of_a_flag(it.name)
    }


def add_orders(grammar: Grammar, vocabulary: Vocabulary, coins: list[Declaration]) -> None:
    if ORDER not in vocabulary.all("event"):
        return
    add, verbs = partial(grammar.add, "order"), {it.function: it for it in vocabulary.all("verb")}
    add(
        f"{TAKE} {{amount}} [away] (from|off) {{person}} and ({GIVE}|put|add|hand) (it|them) "
        "(to|into|in) {holder}",
        lambda things, who, to: taking(who, to, things),
    )
    add(
        "(transfer|move) {amount} from {person} (to|into) {fund}",
        lambda things, who, fund: taking(who, fund, things),
    )
    add("(transfer|move|give|hand|pass) {owned amount} (to|into) {holder}", _made_over)
    add(
        "(confiscate|seize|revoke|remove|wipe|clear|erase) {owned amount}",
        partial(_made_over, to=None),
    )
    add(
        "(strip|relieve|deprive) {person} of {amount}",
        lambda who, things: s.Part(who, s.Passing(s.HOLE, None, things)),
    )
    add(
        "((hand|pay|give|deal|dole) out|distribute) {amount} [each] to {person}",
        lambda things, who: _given(who, things) if _is_each(who) else None,
    )
    add(
        f"{GIVE} {{amount}} to {{name}} and to {{name}}",
        lambda things, *two: _given(s.Group("and", two), things),
    )
    add(
        "make {person} {deed}",
        lambda who, it: s.Part(who, it) if isinstance(it, s.Passing) else None,
    )
    add(
        "{amount} (is|are) (imposed|levied) on {person}",
        lambda it, who: s.Part(who, s.Passing(s.HOLE, None, it)),
    )
    add(
        "{person} (is|are) (paid|given) {amount} by {person}",
        lambda who, it, payer: taking(payer, who, it),
    )
    add("tax {person} {amount}", lambda who, it: s.Part(who, s.Passing(s.HOLE, None, it)))
    add("(reward|compensate|reimburse) {person} [with] {amount}", _given)
    add(
        "create {amount} in (the possession of {person} | {owner} possession)",
        lambda things, a, b: _given(a or b, things),
    )
    add(
        "create {amount} in the possession of {fund}",
        lambda things, fund: s.Part(NOBODY, s.Passing(None, fund, things)),
    )
    add(
        "{person} no longer (has|have|owns|own) (a|any) {noun}",
        lambda who, it: it.counter and s.Part(who, s.Passing(s.HOLE, None, replace(it, det="all"))),
    )
    add(f"{GIVE} {{amount}} each to {{person}}", lambda things, who: _given(who, things))
    add(
        "{name} has {count} {noun}",
        lambda who, n, it: _set_to(who, it, n) if who.kind == PLAYER else None,
    )
    add(
        "(correct|amend|adjust|put) {owned} (to|at) {count}",
        lambda what, n: s.Part(NOBODY, s.Changing(what, "to", n)),
    )
    add("(set|reset) all {noun} to {count}", partial(_set_to, s.Thing(PLAYER, "each")))
    for stem, verb in flag_verbs(vocabulary).items():
        add(f"{stem} {{person}}", lambda who, verb=verb: s.Part(who, s.Say(verb, (s.HOLE,))))
    _add_offices(grammar, vocabulary, verbs)
    grammar.add("owned amount", "{amount}", lambda it: it if _owner_of(it) else None)
    for coin in coins:
        many, everyone = forms.many(coin), s.Thing(PLAYER, "each")
        lot = s.Thing(coin.name, "all", counter=coin, flags=frozenset({"plural"}))
        gone = s.Part(everyone, s.Passing(s.HOLE, None, lot))
        grammar.say("order", f"(wipe|clear|erase|remove|revoke|confiscate) all {many}", gone)
        grammar.say(
            "order",
            f"all {many} (is|are) (wiped|destroyed|cleared|erased|forgiven|cancelled|expunged)",
            gone,
        )
        if swap := verbs.get(f"swap_{coin.field}"):
            add(
                f"(swap|exchange) ({{owner}} [{many}] (and|with|for) {{owner}} ({many}"
                f"|{with_s(coin.name)}) | {{owner}} {many} "
                f"(with|for) {{owner}} | the {many} of {{simple}} and {{simple}})",
                lambda *two, swap=swap: s.Part(NOBODY, s.Say(swap, (*filter(None, two),))),
            )


def _add_offices(grammar: Grammar, vocabulary: Vocabulary, verbs: dict[str, Declaration]) -> None:
    for word in vocabulary.all("attribute"):
        if word.gives == PLAYER and (vacate := verbs.get(f"vacate_{word.field}")):
            office = f"the office of {word.name}"
            grammar.say(
                "order",
                f"(dismiss|remove|depose|sack) the {word.name} [from office] | vacate {office} | "
                f"(declare|make) {office} vacant | the {word.name} is (dismissed|deposed|sacked)",
                s.Part(NOBODY, s.Say(vacate)),
            )
    if unseat := verbs.get("vacate"):
        grammar.add(
            "order",
            "(strip|relieve) {person} of [all [of]] eir (office|offices)",
            lambda who: s.Part(who, s.Say(unseat, (s.HOLE,))),
        )


def _set_to(who: s.Noun, units: s.Thing, count: Name) -> s.Part | None:
    word = units.counter
    return s.Part(who, s.Changing(s.Owned(word, s.HOLE), "to", count)) if word else None


def _is_each(who: s.Noun) -> bool:
    """`distribute 9 Coins to all` may be 9 between them."""
    return isinstance(who, Name) or (isinstance(who, s.Thing) and who.det == "each")


def _given(who: s.Noun, things: s.Noun) -> s.Part:
    return s.Part(who, s.Passing(None, s.HOLE, things))


def _owner_of(things: s.Noun) -> s.Noun | None:
    if isinstance(things, s.Owned):
        return things.owner
    mods = things.mods if isinstance(things, s.Thing) else ()
    return next((each.subject for each in mods if isinstance(each, s.About)), None)


def _made_over(things: s.Noun, to: s.Noun | None) -> s.Part | None:
    """`Bob's Coins` are taken from Bob."""
    owner = _owner_of(things)
    if owner is None or isinstance(owner, s.Pronoun):
        return None
    word = things.word if isinstance(things, s.Owned) else getattr(things, "counter", None)
    bound = things.bound if isinstance(things, s.Thing) else None
    if word is None:
        return None
    if bound and not isinstance(bound.value, Name):
        return s.Part(owner, s.Passing(s.HOLE, to, things)) if isinstance(owner, Name) else None
    lot = s.Thing(word.name, "" if bound else "all", bound=bound, counter=word)
    return taking(owner, to, lot)
