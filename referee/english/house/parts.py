"""The frames that make a whole house rule: a flat list of parts, each with its own conditions.

`meaning` settles how the parts combine.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, TypeGuard

from referee.english.house import tree as h
from referee.english.house.frames import Items, about, done_by, forfeit_in, verb_of
from referee.english.house.notation import Notation, first_of
from referee.english.parsing.patterns import Grammar
from referee.english.tree import walk
from referee.mechanics.declarations import Declaration

_OF_DEEDS = {"on", "on after", "regardless", "timing"}
"""After a play that is allowed or forbidden, these words describe that play."""
_SPELLS = {"until", "turns", "round", "always"}
_IF_SO = h.Rider("if so")
_CONTRASTS = {"but": "but", "except": "instead"}


def add_to(notation: Notation, move: Declaration, noun: str) -> None:
    _add_riders(notation, noun, move)
    _add_parts(notation, noun)


def _add_riders(notation: Notation, noun: str, move: Declaration) -> None:
    add, say = notation.add, notation.say
    (does, done), played = verb_of(move), h.Did(h.NOBODY, h.Said(move, (h.SUCH,)))

    def rider(sort: str, categories: str, text: str) -> None:
        for category in categories.split(", "):
            add(category, text, lambda value: h.Rider(sort, value))

    def named(sort: str, category: str, text: str) -> None:
        add(category, text, lambda play: h.Rider(sort, h.Did(h.NOBODY, play)))

    both = "opening, closing"
    for category in ("opening", "closing"):
        add(category, "<next word> (<when> | while) <cause>", _when)
        add(category, "<next word> <unless> <cause>", _unless)
    rider("after", "first opening, closing", "after <cause>")
    rider("when", "first opening, closing", "(before | prior to | as | on) <own cause>")
    rider("only if", both, "[but] only (if|when|while) <cause>")
    rider("once", both, "next time [that] <cause> [<hereafter>]")
    for category in ("opening", "closing"):
        add(category, "first time [that] <cause> [<hereafter>]", _first_time)
    first = "[very] (first|next) (player|one) (to|who|that) <does> [<hereafter>]"
    add("first player", first, lambda it: h.Rider("once", h.Did(h.YOU, it)))
    say("first opening", f"<when> {done} <not before manners>", h.Rider("when", played))
    add("own cause", "<cause>", _if_of_a_player)
    add("first opening", "having <does>", lambda it: h.Rider("when", h.Did(h.UNSAID, it)))
    add(
        "first opening",
        "(except [for]|apart from|other than|with exception of) <cards played>",
        _except,
    )
    add("first opening", "<Having>", lambda it: h.Rider("when", h.Did(h.YOU, it)))
    for category in ("opening", "closing"):
        add(category, "<Setting>", lambda it: h.Rider("when", h.Did(h.NOBODY, it)))
    for category in ("opening", "closing"):
        add(category, "<when> <Having>", lambda it: h.Rider("when", h.Did(h.UNSAID, it)))
    add(
        "label",
        f"[only] [very] (next|first) <one of a kind> [to be] [{done}] [<hereafter>] <next word>",
        _next_one,
    )
    add("closing", "(except|but not) <manners>", _unless_it_is)
    apart = f"(, | <not after {noun}> <not after anything>)"  # "any card except a 6" is one phrase
    add("closing", f"{apart} (except [for]|but not|apart from) <cards played>", _except)
    named("label", "first opening", "(on [top of]|for|with|in event of) [a] [play of] <topic>")
    named("after", "first opening", "(after|following) <topic>")
    named("on", "closing", "(on|for|by) [every|each] <topic>")
    add("closing", "[on|with] <Turn>", _each)
    exempt = "(;|but) <cards played> <exempt> | [;|but] (this|it|that) do~ not apply to <Topic>"
    add("closing", exempt, lambda play, cards: _except(play or h.Said(move, (cards,))))
    add("closing", "OPEN not <cards played> CLOSE", _except)
    add("closing", "OPEN [<that is>] <glossed> [;] CLOSE", lambda it: h.Rider("gloss", it))
    add("closing", "OPEN (<cards played> only | only <cards played>) CLOSE", _confined)
    add("closing", "(except|but not) (on|for|with) <Pattern>", _unless_it_is)
    say("closing", "<next time round>", h.Rider("later"))
    say("first opening", "(if|when) (you|they|e) do~ (so|this|that|,)", _IF_SO)
    named("on", "closing", f"<not after suit> (to|at) <cards played> [(you|they) {does}]")
    say("closing", "[;|and|but] <stacks>", h.Rider("stacks"))
    rider("answer", "closing", "<Escape>")
    rider("stacks", "closing", "<Raise>")
    add("closings", "<Reply> <Raise>", _passed_on)
    add("closings", "<Reply> <passing on>", _passed_on)
    named("on after", "closing", "after <topic>")
    means = "(mean~|indicate~|signal~|result~ in|trigger~|require~ that) [that]"
    named("label", "label", f"<topic> (, (<not before Topic>|<after :>|<after ->) | {means})")
    epithet = f"(is [called|known as]|become~) [a] [very|really] <epithet> [<epithet>] [{noun}]"
    add("introduction", f"<topic> {epithet} [of <epithet>] (,|;|so|and)", lambda it, *_: it)
    add("opening", "if <terse>", lambda it: h.Rider("when", it))
    add("closing", "if <terse>", lambda it: h.Rider("when", it))
    say("first opening", "otherwise | if not | if it is not | else", h.Rider("otherwise"))
    say("first opening", "in that case | that <after which>", h.Rider("in that case"))
    add("closing", "instead", lambda: h.Rider("instead"))
    rather = "(instead of | rather than | in place of | , not)"
    add("closing", f"{rather} [just|usual|normal] <Count>", lambda _: h.Rider("instead", "number"))
    add("closing", f"{rather} <deed>", _in_place_of)
    add("opening", "(instead of | rather than) <deed>", _in_place_of)
    for category in ("opening", "closing"):
        say(category, "<at will>", h.Rider("at will"))
    rider("label", "label", f"<cause> (, | {means})")
    add("label", f"{does} <Play> (to|and)", lambda it: h.Rider("label", h.Did(h.YOU, it)))
    add("label", "<next word> <does> <next word>", _gerund)
    add("label", "<Pattern> and", lambda it: h.Rider("label", h.Did(h.YOU, it)))
    named("label", "first opening", f"(on|for|with|at) [a] {does} of <topic>")
    named("label", "first opening", f"(on|for|with) (every|each) <topic> [{done}]")
    named("on", "closing", f"(on|for|with) (every|each) <topic> [that is] {done}")
    add("closing", "with <Pattern>", lambda it: h.Rider("on", h.Did(h.THEY, it)))
    named(
        "toggle",
        "label",
        "[each|every] <topic> (toggles|switches on and off) [whether|[a] rule (that|where)]",
    )
    for category in ("opening", "closing"):
        add(category, "for [next] <number> (turns|turn)", lambda n: h.Rider("turns", n))
        say(category, f"for next {noun}", h.Rider("card"))
        say(category, "for (next|a) turn", h.Rider("turns", 1))
        say(category, "for (a|one|next) [full|whole] (round|rotation)", h.Rider("round"))
        say(category, "from <after then> on | <for good>", h.Rider("always"))
        say(category, "<once only>", h.Rider("once only"))
        add(category, "until <cause>", lambda cause: h.Rider("until", cause))
        named("until", category, "until [next] <topic>")
        add(category, f"until next <topic> is {done}", lambda it: h.Rider("until", it))
        named("toggle", category, "toggled by <topic>")
    add("closing", "<lasting> <closing>", lambda it: it if it.sort in _SPELLS else None)
    say("closing", "[on] (next|following) turn | next", h.Rider("next"))
    say("opening", "right <after now>", h.Rider("now"))
    say("opening", "toggle", h.Rider("switch"))
    say("closing", "<timing>", h.Rider("timing"))
    say("closing", "<in passing>", h.Rider("idle"))
    say("closing", "(on|during|with) your (turn|go)", h.Rider("in turn"))
    say("closing", "<inclusive>", h.Rider("inclusive"))
    say("closing", "yourself | emself", h.Rider("own"))
    say("closing", "<regardless>", h.Rider("regardless"))
    add("closing", f"with (every|each) <Play> [[that] (you|they) {does}]", _each)
    add("closing", "<or else> (you|they|e|<not after or>) [<must>] <act>", forfeit_in)
    add("closing", "or [<must>] <act>", _or_forfeit)
    add("closing", "[;|or] <Forfeit>", forfeit_in)
    add("closings", "<closing> [<closings>]", _chained)
    add("more openings", "<opening> [<more openings>]", _chained)
    add("openings", "<first opening> [<more openings>]", _chained)
    add("openings", "<more openings>")
    add("openings", "<opening> <first opening>", _span_first)


def _when(word: str, cause: h.Condition) -> h.Rider:
    return h.Rider("when", cause, "since" if word == "once" and h.said_in(cause, "move") else "")


def _first_time(cause: h.Condition) -> h.Rider:
    return h.Rider("once", cause, "each" if getattr(cause, "who", None) in (h.YOU, h.THEY) else "")


def _unless(word: str, cause: h.Condition) -> h.Rider | None:
    """In `but not when this and not when that`, the second is no exception to the first."""
    is_list = word == "but" and isinstance(cause, h.All) and type(cause.parts[-1]) is not h.Did
    return None if is_list and h.Not in map(type, walk(cause)) else h.Rider("unless", cause)


def _unless_it_is(play: h.Condition) -> h.Rider:
    return h.Rider("unless", h.Did(h.IT, play), is_terse=True)


def _or_forfeit(items: Items) -> h.Rider | None:
    forfeit = forfeit_in(items)
    return forfeit and replace(forfeit, is_terse=True)


def _if_with_a_forfeit(part: h.Part) -> h.Part | None:
    return part if any(each.sort == "forfeit" for each in part.after) else None


def _confined(*cards: h.Said | None) -> h.Rider:
    return h.Rider("confined", first_of(*cards))


def _stacking(topic: h.Condition, parts: tuple[h.Part, ...]) -> tuple[h.Part, ...]:
    *others, last = _introduced(topic, parts)
    return (*others, replace(last, after=(*last.after, h.Rider("stacks"))))


def _of_its_subject(word: str, deed: Items | None, law: Items | None) -> h.Part:
    return h.Part(deed or law or (), is_personal=word in ("you", "they", "e"))


def _if_of_a_player(cause: h.Condition) -> h.Did | None:
    return cause if isinstance(cause, h.Did) and cause.who not in (h.NOBODY, h.IT) else None


def _gerund(verb: str, cause: h.Condition, following: str) -> h.Rider | None:
    """`Playing a 7` as the subject of the next verb."""
    agrees = following.endswith("s") or following in ("will", "must", "should")
    return h.Rider("gerund", h.Did(h.UNSAID, cause)) if agrees and verb.endswith("ing") else None


def _is_own_cause(verb: str, parts: tuple[h.Part, ...]) -> bool:
    """Such as `, and playing a King reverses`."""
    return verb.endswith("ing") and [each.sort for each in parts[0].before] == ["label"]


def _passed_on(cards: h.Cards, total: int | None = None) -> tuple[h.Rider, ...]:
    return h.Rider("answer", cards), h.Rider("stacks", total)


def _span_first(span: h.Rider, cause: h.Rider) -> tuple[h.Rider, ...] | None:
    """Such as `for a round after a Joker`."""
    return (cause, span) if span.sort in ("turns", "round", "once only") else None


def _in_place_of(items: Items) -> h.Rider | None:
    match items:
        case (h.Order(_, deed),) if deed.word.of:
            return h.Rider("in place of", deed)
    return None


def _introduced(topic: h.Condition, parts: tuple[h.Part, ...]) -> tuple[h.Part, ...]:
    """After `Sevens are lucky`, the sentence is about sevens unless it names its own play."""
    first = parts[0]
    if first.topic or h.said_in((first.before, first.after), "move"):
        before, after = about((first.before, first.after), topic)
        return (replace(first, before=before, after=after), *parts[1:])
    label = h.Rider("label", h.Did(h.NOBODY, topic))
    return (replace(first, before=(label, *first.before)), *parts[1:])


def _joined(first: h.Part, joint: str, rest: tuple[h.Part, ...] | None) -> tuple[h.Part, ...]:
    if rest and joint in _CONTRASTS:
        rest = (replace(rest[0], after=(*rest[0].after, h.Rider(_CONTRASTS[joint]))), *rest[1:])
    return (first, *(rest or ()))


def _glossing(*found: Any) -> tuple[h.Part, ...]:
    *signs, (first, *rest) = found
    return (replace(first, is_gloss=any(signs)), *rest)


def _keyed(topic: h.Condition, parts: tuple[h.Part, ...]) -> tuple[h.Part, ...] | None:
    """One of a list such as `Queen = reverse, King = skip`."""
    return None if parts[0].topic or parts[0].before else _introduced(topic, parts)


def _for_anyone(items: Items) -> Items:
    return tuple(
        replace(it, who=h.UNSAID, mood="", inflected=False) if _is_the_players(it) else it
        for it in items
    )


def _is_the_players(item: h.Item) -> TypeGuard[h.Order]:
    return isinstance(item, h.Order) and item.who in (h.THE_PLAYER, h.YOU)


def _or_else(first: h.Part, rest: tuple[h.Part, ...]) -> tuple[h.Part, ...] | None:
    """Such as `draw two, or three if it is a heart`."""
    return (first, *rest) if isinstance(rest[0].items[0], h.Gap) else None


def _except(cards: h.Condition) -> h.Rider:
    return h.Rider("except", h.Did(h.IT, cards))


def _next_one(play: h.Condition, verb: str) -> h.Rider | None:
    """`The next 8` as the subject of a verb."""
    agrees = verb.endswith("s") or verb == "will"
    return h.Rider("once", h.Did(h.NOBODY, play)) if agrees else None


def _each(play: h.Condition) -> h.Rider:
    return h.Rider("when", h.Did(h.THEY, play), "each")


def _chained(first: h.Rider, rest: tuple[h.Rider, ...] | None) -> tuple[h.Rider, ...] | None:
    """In `when you play a 9 on a heart`, the heart is no second cause."""
    rest = rest or ()
    is_split = rest and rest[0].sort == "on" and h.said_in(first.value, "move")
    plays = [it for it in (first, *rest) if it.sort == "when" and _names_its_cards(it)]
    return None if is_split or first in rest or plays[1:] else (first, *rest)


def _names_its_cards(rider: h.Rider) -> bool:
    """Two of these are two causes: `two when you play a 2 or three when you play a 3`."""
    is_own = getattr(rider.value, "who", h.IT) != h.IT
    return is_own and any(it.args[0] != h.SUCH for it in h.said_in(rider.value, "move"))


def _in_parallel(riders: tuple[h.Rider, ...]) -> Iterator[h.Rider]:
    """In `knock on Kings but not on red ones`, each `on` is about the card that is played."""
    moves = [it for each in riders if each.sort == "on" for it in h.said_in(each, "move")]
    for rider in riders:
        fact = getattr(rider.value, "condition", None)
        is_terse = rider.is_terse and isinstance(fact, h.Said) and fact.has("under")
        if is_terse and moves and fact and h.said_in(riders, "under") == [fact]:
            rider = _except(h.Said(moves[0].word, fact.args))
        yield rider


def _on_and_off(on: h.Condition, part: h.Part, *off: h.Condition | None) -> tuple[h.Part, ...]:
    until = h.Rider("until", h.Did(h.NOBODY, next(filter(None, off))))
    when = h.Rider("when", h.Did(h.YOU, on))
    return (replace(part, before=(when, *part.before), after=(*part.after, until)),)


def _penalty_for(items: Items, cause: h.Condition) -> h.Part:
    when = h.Rider("when", h.Did(h.YOU, cause))
    return h.Part(done_by(h.YOU, items, "must") or (), None, (when,))


def _with(cause: h.Condition, duty: Items) -> h.Part | None:
    """Such as `You cannot play a 5 without knocking`."""
    return _penalty_for(duty, cause) if h.said_in(duty, "asked") else None


def _gap(*found: object) -> h.Part:
    return h.Part((h.Gap(first_of(*found)),))


def _price_of(items: Items, cause: h.Condition) -> h.Part | None:
    """Such as `It costs a card to play a 7`."""
    return _penalty_for(items, cause) if h.said_in(items, "forfeit") else None


def _add_parts(notation: Notation, noun: str) -> None:
    add = notation.add

    def unnamed(topic: h.Condition, items: Items) -> h.Part | None:
        return h.Part(done_by(h.UNSAID, items, doubtful=True) or (), topic)

    def part(
        at_once: Any, before: Any, then: Any, core: h.Part, after: Any, now: Any, henceforth: Any
    ) -> h.Part | None:
        if then and before and before[-1].sort == "unless":
            return None  # it is what happens in that case
        before = before or ((h.Rider("then"),) if then else ())
        after = (
            *_in_parallel(after or ()),
            *[h.Rider("now")] * bool(now or at_once),
            *[h.Rider("always")] * bool(henceforth),
        )
        is_deed = all(isinstance(each, h.Order | h.Gap) for each in core.items)
        sorts = {each.sort for each in after}
        if (sorts & {"on", "on after"} and core.topic) or (sorts & _OF_DEEDS and not is_deed):
            return None
        if "in turn" in sorts and h.said_in(core.items, "out of turn"):
            return None
        return replace(core, before=before or (), after=after or ())

    def labelled(label: h.Rider | None, parts: Any, later: Any) -> tuple[h.Part, ...] | None:
        first = parts[0].items[0]
        is_gerund = label and label.sort == "gerund"
        if is_gerund and isinstance(first, h.Order) and first.who == h.UNSAID and first.inflected:
            return None  # it is the play that does this, and not its player
        label = replace(label, sort="label") if label and is_gerund else label
        if later:
            parts = (*parts[:-1], replace(parts[-1], after=(*parts[-1].after, *later)))
        if label and any(each.sort in ("label", "after") for each in parts[0].before):
            return None
        before = (label, *parts[0].before) if label else parts[0].before
        return (replace(parts[0], before=before), *parts[1:])

    def stopped(parts: tuple[h.Part, ...], joint: str, rest: Any) -> tuple[h.Part, ...]:
        rest = rest and (replace(rest[0], after_stop=True), *rest[1:])
        return (*parts[:-1], *_joined(parts[-1], joint, rest))

    def omitted(cause: h.Condition, duty: Items, cost: Items) -> h.Part | None:
        forfeit, items = forfeit_in(cost), done_by(h.THE_PLAYER, duty, "must")
        when = h.Rider("when", cause)
        return h.Part(items or (), None, (when,), (forfeit,)) if forfeit else None

    def flattened(core: h.Part, rest: Items | None) -> Items:
        return (*(about(core.items, core.topic) if core.topic else core.items), *(rest or ()))

    add("core", "<next word> (<deed> | <law>)", _of_its_subject)
    add(
        "core",
        "(so (do|does|is|can) | (same|ditto) [goes] for) <topic>"
        " | <topic> [do|does|is|can] (<after too>|<after well>)",
        lambda *topics: h.Part((h.Gap(None),), first_of(*topics)),
    )
    add("core", "<referring> <power>", lambda _, items: h.Part(items))
    add("core", "<power>", lambda items: h.Part(done_by(h.UNSAID, items, doubtful=True) or ()))
    add("core", f"<quote> | <number> [{noun}] | <times>", _gap)
    add("core", "OPEN <rule> CLOSE", lambda parts: h.Part((h.Bracketed(parts),)))
    add("core", "<topic> [both|all|each] <power>", lambda topic, items: h.Part(items, topic))
    add(
        "core",
        "<topic> ! [both|all|each] [<mood>] <impersonal act>",
        lambda topic, mood, items: h.Part(done_by(h.UNSAID, items, mood or "") or (), topic),
    )
    add("core", "<topic> ! [<must>] <act>", unnamed)
    add(
        "core",
        "<topic> <power> that <power>",
        lambda topic, one, other: h.Part((*one, *other), topic),
    )
    add("core", "make <topic> <power>", lambda topic, items: h.Part(items, topic))
    add("core", "(treat|count|regard) <topic> as <power>", lambda it, items: h.Part(items, it))
    add("part", "either <part>", _if_with_a_forfeit)
    add("cores", "<core> [(;|and) <cores>]", flattened)
    then = "(<just then> | <not after then>)"
    timed = "[[right] <just now> | <just henceforth>]"
    add("part", f"[<just now>] [<openings>] {then} <core> [<closings>] {timed}", part)
    omits = "(do~ not | (forget~|fail~|neglect~) to)"
    forfeit = "[you|they|e] [<must>] <act>"
    add("part", f"<when> <cause> (without | (and|but) {omits}) <act> {forfeit}", omitted)
    add(
        "part",
        f"(<when> <anyone> | whoever | <anyone> who) {omits} <act> "
        f"(<when>|after|before|on) <cause> {forfeit}",
        lambda duty, cause, cost: omitted(cause, duty, cost),
    )
    add(
        "part",
        "(failure|failing|forgetting|neglecting) to <act> (<when>|after|before|on) <cause> "
        "<impersonal act>",
        lambda duty, cause, cost: omitted(cause, duty, _for_anyone(cost)),
    )
    add(
        "part",
        "[<once only>] <first player> [<mood>] <act> [<closings>]",
        lambda cause, mood, items, after: h.Part(
            done_by(h.THE_PLAYER, items, mood or "") or (), None, (cause,), after or ()
        ),
    )
    add(
        "part",
        "<whoever> [<mood>] <impersonal act> [<closings>]",
        lambda who, mood, items, after: h.Part(
            done_by(h.UNSAID, items, mood or "") or (),
            None,
            (h.Rider("when", h.Did(h.YOU, who.condition)),),
            after or (),
        ),
    )
    add(
        "part",
        "([<anyone>] <may not> | <nobody may> | do not | never | it is (<illegal>|a penalty) to) "
        "<does> without <act>",
        _with,
    )
    add("part", "<does> without <act> is (<illegal> | a penalty | penalised)", _with)
    add(
        "part",
        "<does> without <act> <impersonal act>",
        lambda play, duty, cost: omitted(h.Did(h.YOU, play), duty, _for_anyone(cost)),
    )
    wish = "([in order] to | <when> <anyone> (want~|wish~) to)"
    add("part", f"{wish} <does> <anyone> <must> <act>", _with)
    add("part", "<anyone> <must> <act> [in order] to <does>", lambda duty, it: _with(it, duty))
    add(
        "part",
        "<anyone> (<may> only <does> | <may> <does> only) if (you|they|e) "
        "<not before doings> <act>",
        lambda one, other, duty: _with(one or other, duty),
    )
    add("part", "<Forfeit> for <does>", _penalty_for)
    add("part", "it <impersonal act> to <does>", _price_of)
    joint = "(, | and [so] | but | so | as well as | while | whereas | except [that] | plus)"
    add("parts", f"<part> [<next word> {joint} <later parts>]", _joined)
    sign = "(<just :> | <just -> | <just so> | <not after :> <not after -> <not after so>)"
    add("later parts", f"{sign} <parts>", _glossing)
    add("sentence", "<introduction> [so|and] <sentence>", _introduced)
    add("sentence", "<topic> [<may>] <stack up> (,|;) <sentence>", _stacking)
    add("parts", "<part> , or <parts>", _or_else)
    add("sentence", "[<label>] <parts> [; [but] <closings>]", labelled)
    mode = "[a] (rule | [silent|quiet|special] mode) (that|where|in which|,)"
    switches = "(switches|turns)"
    add(
        "sentence",
        f"<topic> {switches} on [{mode}] <part> (,|and|;) [and] (<topic>|next <topic>) "
        f"{switches} (it|that) off [again]",
        _on_and_off,
    )
    add("rule", "<sentence> [; <next word> [and|but|so] <rule>]", stopped)
    add("keyed", "<topic> <after :> <sentence>", _keyed)
    add("keys", "<keyed> [(,|and) <keys>]", lambda one, rest: stopped(one, "", rest))
    add("rule", "<keyed> (,|and) <keys>", lambda one, rest: stopped(one, "", rest))
    add(
        "rule",
        "<sentence> , (and|but|while|whereas) <next word> <rule>",
        lambda parts, verb, rest: stopped(parts, "", rest) if _is_own_cause(verb, rest) else None,
    )


def add_small_talk(grammar: Grammar, notation: Notation) -> None:
    """What may come before or after a rule. Its words stay free for a rule to have said."""
    add, words = notation.add, set(grammar.words)
    remark = (
        "(this one [is] | (this|it) is | a) [a] [bit] (<strange>|good|easy|simple) [one] <after :>"
    )
    notation.say("remark", f"(<preamble> | {remark}) [;]", True)
    said = "[<remark> [<remark> [<remark>]]] (<entry>|<rule>)"
    add(
        "message",
        f"{said} [(;|,) <pleasantry> [[;] <pleasantry>] | lol | btw | haha | lmao | xd]",
        lambda *found: found[-2] or found[-1],
    )
    grammar.words = words
