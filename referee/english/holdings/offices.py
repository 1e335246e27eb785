"""How a club's rules speak of offices: who may hold one, and what its holder has to do."""

from dataclasses import replace
from typing import Any

from referee.english import syntax as s
from referee.english.grammar.nouns import E
from referee.english.grammar.permissions import _MAY, ANYONE
from referee.english.parsing.patterns import Grammar
from referee.english.tree import GAME, PLAYER, Name
from referee.english.vocabulary import Vocabulary

_NOT = "(may|can|must|shall) (not|never)"
_WEEKLY = (
    "[at least] ([once] (a|each|every|per) week|weekly|[once] every (seven|7) days|by the end of "
    "(each|every|the) week)"
)
_PUBLISH = "(publish|post|issue|produce|submit)"


def add_offices(grammar: Grammar, vocabulary: Vocabulary) -> None:
    events = {it.check or it.effect: it for it in vocabulary.all("event")}
    known = {it.function: it for it in vocabulary.declarations if it.function}
    if {"officer", "publish", "week over"} <= set(events) and "name_as_late" in known:
        _add_bars(grammar, vocabulary, events, known)
        _add_duties(grammar, vocabulary, events, known)


def _add_bars(
    grammar: Grammar, vocabulary: Vocabulary, events: dict[Any, Any], known: dict[str, Any]
) -> None:
    """To be barred from holding an office is to lose it, as well as not to take it."""
    add, say = grammar.add, grammar.say
    say("seat", "(hold [a|any] office|be a officer)", s.Say(events["officer"], (s.HOLE,)))
    for word in vocabulary.all("attribute"):
        if word.of == GAME and (event := events.get(f"holding {word.name}")):
            serves = s.Say(event, (s.HOLE,))
            say("seat", f"(be [the]|hold the office of) {word.name}", serves)
            say("one office", f"[the|the office of] {word.name}", (word, event))
    add("doing", "{seat}")
    add("doing", "{finite} (or|nor) {seat}", lambda a, b: s.Joined("or", (a, b)))
    add(
        "said",
        "(is|are) (ineligible|not eligible) (for [any] office|to {seat})",
        lambda seat: (s.MayNot(seat or s.Say(events["officer"], (s.HOLE,))), ()),
    )
    nobody = (
        f"((no player|nobody|no one) (may|can|shall) | (a player|players|the same player) {_NOT})"
    )
    officer = replace(ANYONE, mods=(s.Say(known["is_officer"], (s.HOLE,)),))
    say(
        "part",
        f"({nobody} hold (more than one office|two offices) | (a|each) player {_MAY} hold (only|at "
        "most) one office) [at (a|the same|any one) time]",
        s.Part(officer, s.MayNot(s.Say(events["new officer"], (s.HOLE,)))),
    )

    def apart(one: Any, other: Any) -> s.Statement:
        bars = (
            s.Part(s.Owned(a[0], _CLUB), s.MayNot(s.Say(events[f"new {b[0].name}"], (s.HOLE,))))
            for a, b in ((one, other), (other, one))
        )
        return s.Statement((), tuple(bars))

    add(
        "statement",
        f"{nobody} (be|hold) [both] {{one office}} and {{one office}} [at the same time]",
        apart,
    )
    for word in vocabulary.all("attribute"):
        if make := known.get(f"make_{word.field}") if word.gives == PLAYER else None:
            office = f"the (office|post) of {word.name}"
            holder = s.Owned(word, _CLUB)
            say("complement", word.name, s.Being(s.HOLE, holder))
            say("vp", f"(has|holds) the {word.name}", s.Being(s.HOLE, holder))
            say("owned", f"the holder of the {word.name} | the {word.name} 's holder", holder)
            add(
                "order",
                f"(pass|hand [over]|give|transfer) ({office}|the {word.name}) [on] to {{person}}",
                lambda who, make=make: s.Part(who, s.Say(make, (s.HOLE,))),
            )
            say("deed", f"(assume~|claim~|take~) {office}", s.Say(make, (s.HOLE,)))
    add("vp", "(becomes|become|goes|go) {adjectives}")
    say(
        "sentence",
        f"((a|any) officer|the holder of (a|any) office|{{one office}}) {_MAY} (resign|stand "
        "down|step down) "
        "[it|eir office|from office] [{asides}]",
        s.Statement((), (s.Part(None, s.Nothing()),)),
    )
    add("asides", "{aside} [{asides}]", lambda *_: True)


_CLUB = Name(GAME, "the Game")


def _add_duties(
    grammar: Grammar, vocabulary: Vocabulary, events: dict[Any, Any], known: dict[str, Any]
) -> None:
    """The referee writes every report, so a duty to publish one is a duty to send for it."""
    add, say = grammar.add, grammar.say
    week = next(it for it in vocabulary.all("period") if it.name == "Week")
    missed = s.Negated(s.Ever(s.Say(events["publish"], (s.HOLE,)), s.Period(week)))
    week_end = s.Qualifier("when", s.Say(events["week over"]))
    say("on show", "{np} [(balances|holdings|totals)] [(of|for) {np}]", True)
    say("on show", "[the|all] (balances|holdings|accounts|totals|ledger) [(of|for) {np}]", True)
    say(
        "report",
        "(a|the|eir|that|this|such a) [weekly|{one office} 's] report "
        "[(of|on|listing|showing|giving|stating) {on show} [and {on show}]]",
        True,
    )

    def duty(who: s.Noun, *_: object) -> s.Statement | None:
        late = s.Qualifier("if", s.About(E, missed))
        named = s.Part(who, s.Say(known["name_as_late"], (s.HOLE,)), (late,))
        return s.Statement((week_end,), (named,)) if who.kind == PLAYER else None

    must = "(must|shall|is (required|obliged) to|has to)"
    publishes = f"({_PUBLISH} ({{report}}|{{on show}})|report [on] [{{on show}}])"
    add("statement", f"{{single}} {must} ({publishes} {_WEEKLY} | {_WEEKLY} {publishes})", duty)
    add("statement", f"{_WEEKLY} {{single}} {must} {publishes}", duty)
    add("statement", f"{{single}} {must} {_PUBLISH} a weekly report [(of|on) {{on show}}]", duty)

    def lapse(who: s.Noun, *_: object) -> s.Qualifier | None:
        both = s.Joined("and", (s.Say(events["week over"]), s.About(who, missed)))
        return s.Qualifier("when", both) if who.kind == PLAYER else None

    in_time = "((in|during|for) (a|any|a given) week|by the end of (a|the) week)"
    fails = (
        f"((fails to|does not) ({_PUBLISH} {{report}}|report) {in_time} | (fails to"
        f"|does not) {_PUBLISH} (a|the|eir) weekly "
        "report | misses (a|the|eir) weekly report)"
    )
    add("opening", f"(if|when|whenever|each time) {{single}} {fails}", lapse)
    # `E` follows the sentence that set the duty, which is read only if it is a weekly one.
    say(
        "opening",
        "(if|when|whenever|each time|each week [that]) (e|they) (miss~ (this|that|the|a) (deadline"
        "|report) "
        f"| (fail~ to|do~ not) [do so|{_PUBLISH} (it|one|{{report}})] [on time|in time] "
        "| (is|are) late)",
        lapse(E),
    )
    add(
        "opening",
        "(if|when|whenever) a week (ends|passes|goes by) (without {single} (having published|"
        "publishing) {report} | (and|in which) {single} has not published {report})",
        lambda a, _, b, __: lapse(a or b),
    )
    add(
        "opening",
        f"(for (each|every|any)|in any) week (in which|that) {{single}} (fails to|does not) "
        f"({_PUBLISH} {{report}}|report)",
        lapse,
    )
    add(
        "statement",
        f"{{simple}} who {fails} {{said}}",
        lambda who, *rest: (cause := lapse(who)) and s.Statement((cause,), (s.Part(E, *rest[-1]),)),
    )
