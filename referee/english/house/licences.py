"""The frames that say what may, must or may not be played. `laws` settles what they come to."""

from functools import partial
from typing import Any

from referee.english.house import tree as h
from referee.english.house.frames import Items, all_of, verb_of
from referee.english.house.notation import Notation
from referee.english.house.packs import Pack
from referee.mechanics.declarations import Declaration


def add_to(notation: Notation, move: Declaration, pack: Pack) -> None:
    (does, done), noun = verb_of(move), pack.noun
    add, say = notation.add, notation.say
    such, anything = h.Said(move, (h.SUCH,)), h.Said(move, (pack.whole,))

    def licence(mood: Any, category: str, text: str) -> None:
        add(category, text, lambda who, play: (h.Licence(who or h.UNSAID, mood, play),))

    def plainly(mood: Any, text: str) -> None:
        add("law", text, lambda *parts: (h.Licence(h.UNSAID, mood, all_of(*parts)),))

    def of_topic(moods: tuple[Any, ...], text: str) -> None:
        add(
            "power",
            text,
            lambda how: [(h.Licence(h.UNSAID, it, all_of(such, how)),) for it in moods],
        )

    def only_in_manner(who: h.Who | None, how: h.Condition) -> tuple[h.Licence] | None:
        is_manner = not h.said_in(how, "move")
        return (h.Licence(who or h.UNSAID, "only", all_of(anything, how)),) if is_manner else None

    def unless(wanted: h.Condition) -> tuple[h.Licence]:
        return (h.Licence(h.UNSAID, "may not", all_of(such, h.Not(wanted))),)

    def done_by(mood: Any, how: h.Condition | None, who: h.Who) -> Items | None:
        is_apt = _is_qualified(who) or who == h.SOMEBODY
        return (h.Licence(who, mood, all_of(such, how)),) if is_apt else None

    def only_by(who: h.Who, play: h.Condition = such) -> Items | None:
        return (h.Licence(who, "only by", play),) if _is_qualified(who) else None

    add("may do", f"{does} <Play>")
    add("may do", f"{does} <manners>")
    add("must do", f"{does} <Play>")
    licence("may", "law", "[<Player>] <may> <may do>")
    licence("may not", "law", "[<Player>] (<may not> | do not [[you] dare] | never) <does>")
    licence("must", "law", "[<Player>] <must> [either] <must do>")
    licence("must", "law", f"[<Player>] <may> {does} only <Play>")
    only = "[<Player>] (<may> only | is only allowed to)"
    licence("only", "law", f"{only} {does} <Play>")
    add("law", f"{only} <must do>", only_in_manner)
    licence("must", "impersonal act", "(force~|make~|require~) <Player> [to] <must do>")
    add(
        "law",
        f"[<Player>] <may> {does} <cards played> only <manners>",
        lambda who, *play: (h.Licence(who or h.UNSAID, "just", all_of(*play)),),
    )
    can_go = f"[all|both] (be {done} | be used | go | come <not before Topic>)"
    plainly(
        "may not",
        "(<nobody may> | it (is|<must> be) <illegal> [for <anyone>] to | no [more]) "
        "<does> [[is] allowed]",
    )
    plainly("may not", f"no <cards played> <may> {can_go} [<manners>]")
    plainly("may not", "no [more] <cards played> [<manners>] [[is] allowed]")
    plainly("may not", f"neither <cards played> <may> {can_go} [<manners>]")
    plainly("may not", f"[<anyone>] <may> {does} neither <cards played> [<manners>]")
    plainly("may not", "no <Pattern> [[is] allowed]")
    but = "(but|except [for]|other than|apart from)"
    goes = f"(<may> {can_go} | goes | is <allowed>)"
    plainly("must", f"nothing [else] {goes} <manners> {but} <one play>")
    add("nothing", "nothing <bound> | nothing <Quality>", lambda a, b: h.Said(move, (a or b,)))
    plainly("may not", f"<nothing> {goes} [<manners>]")
    plainly("may not", f"nothing <manners> {goes} <manners>")
    plainly("may not", "never <not before does> <Play>")
    add("law", "to <does> <Needed>", _only_if)
    add("law", "<Needed> [in order] to <does>", lambda needed, play: _only_if(play, needed))
    plainly(
        "must", f"only (thing|{noun}) [that] (<may> {can_go}|you <may> {does}) <manners> is <Play>"
    )
    plainly("must", f"(each|every|all|your) {noun} [[you] ({does}|{done})] <must> <manners>")
    plainly("must", f"your {noun} <must> be <described>")
    plainly("may", "it (is|<must> be) <allowed> to <may do>")
    for mood, verdict in {"may": "<allowed>", "may not": "<illegal>"}.items():
        said = f"it (is|<must> be) {verdict} for <cards played> to"
        plainly(mood, f"{said} ({can_go} <manners> | follow <Beneath>)")
    plainly("may not", "<does> is [a] <illegal> [play|move]")
    plainly("may", "<may do> is [a] <allowed> [play|move]")
    plainly("may", "<does> is (enough|sufficient)")
    plainly(
        "must",
        f"(only | nothing (but|except|other than)) <one play> "
        f"(<may> {can_go} | is <allowed>) [<manners>]",
    )
    for mood, text in {
        "legal": "is <allowed> (if|when)",
        "illegal": "is <illegal> (if|when)",
        "out of turn": "may be made out of turn (if|when)",
    }.items():
        plainly(mood, f"a play {text} <cause>")
    never = "(under no circumstances | at no (time|point) | never) (may|can|shall|should)"
    plainly("may not", f"{never} <anyone> <does>")
    plainly("may not", f"{never} <cards played> {can_go} [<manners>]")
    of_topic(("may",), f"<may> {can_go} [<manners>]")
    of_topic(("may",), "(go~ | is [a] <allowed> [play|move]) [<manners>]")
    of_topic(("may",), "playable <manners>")
    of_topic(("just",), "([is] only playable | [is] playable only | is <allowed> only) <manners>")
    of_topic(("may not",), "<may not> be stacked <manners>")
    is_barred = "is ([a] <illegal> | (not|never) a <allowed>) [play|move]"
    of_topic(("may not",), f"(<may not> {can_go} | {is_barred}) [<manners>]")
    of_topic(("just",), f"(<may> only {can_go} | is only <allowed>) [<manners>]")
    of_topic(("may not",), "((do~|will) not | never) go~ <manners>")
    of_topic(("just",), "(only go~ | go~ only) <manners>")
    of_topic(("just",), f"<may> {can_go} only <manners>")
    of_topic(("just", "must"), f"<must> {can_go} <manners>")
    of_topic(("may not",), "<may not> be used to <does>")
    by = f"be {done} [<manners>] by <Player>"
    add("power", f"<may not> {by}", partial(done_by, "may not"))
    add("power", f"<may> {by}", partial(done_by, "may"))
    add("power", f"<may> (only be {done} | be {done} only) by <Player>", only_by)
    add("law", f"only <Player> <may> {does} <Play>", only_by)
    for mood, verb in {"may": goes, "may not": f"(<may not> {can_go} | is <illegal>)"}.items():
        add("law", f"<cards played> {verb} <manners> (or|nor|and) <Play>", partial(_twofold, mood))
    add("law", f"[<anyone>] <may> {does} <cards played> <manners> but not <manners>", _but_not)
    add("power", f"<may> {can_go} <manners> but not <manners>", partial(_but_not, such))
    add("power", "<must> be <not before Done> <described>", unless)
    say("Done", done, True)
    say("referring", "it | they | this | these | that <not after which> | them", True)


def _is_qualified(who: h.Who) -> bool:
    return isinstance(who, h.Whoever) or h.is_marked(who, "holder")


def _twofold(mood: Any, cards: h.Said, how: h.Condition, other: h.Condition) -> Items | None:
    """`Kings cannot go on Aces, or Aces on Kings` leaves out its second verb."""
    if not all(h.said_in(other, mark) for mark in ("move", "under")):
        return None
    return tuple(h.Licence(h.UNSAID, mood, play) for play in (all_of(cards, how), other))


def _but_not(cards: h.Said, allowed: h.Condition, barred: h.Condition) -> Items:
    return (
        h.Licence(h.UNSAID, "may", all_of(cards, allowed)),
        h.Licence(h.UNSAID, "may not", all_of(cards, barred)),
    )


def _only_if(play: h.Condition, needed: h.Condition) -> tuple[h.Licence]:
    return (h.Licence(h.UNSAID, "may not", all_of(play, h.Not(h.Did(h.IT, needed)))),)
