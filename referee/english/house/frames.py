"""The frames of a house rule: who, what happens and what must be done."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from referee.english.grammar import numbers
from referee.english.house import tree as h
from referee.english.house.notation import Notation, first_of, inflected, verb_and_rest
from referee.english.house.packs import Pack
from referee.english.parsing.patterns import Grammar
from referee.english.tree import replaced, walk
from referee.mechanics.declarations import Declaration

LARGEST_NUMBER = 100
_AND = ("and", "but")
Items = tuple[h.Item, ...]


def add_to(
    grammar: Grammar,
    notation: Notation,
    move: Declaration,
    pack: Pack,
    words: Mapping[str, Declaration],
) -> None:
    does, done = verb_of(move)
    _add_numbers(grammar, notation)
    _add_players(notation, does, pack.noun)
    _add_manners(notation, pack, done, words)
    _add_plays(notation, move, pack, does, done)
    _add_causes(notation, h.Said(move, (pack.whole,)), does, done, pack.noun)
    _add_deeds(notation)


def verb_of(move: Declaration) -> tuple[str, str]:
    """The patterns of the game's own verb: in any active form, and as a participle."""
    verb = f"({'|'.join(verb_and_rest(move.name.partition(' ')[2])[0])})"
    return inflected(verb), inflected(verb, "^")


def doubts(parse: object) -> int:
    """Words that are a deed or a standing law are not also read as a leave to play something."""
    parts: list[object] = [each.items for each in walk(parse) if type(each) is h.Part]
    return sum(any(map(_is_doubtful, walk(items))) for items in parts or [parse])


def _is_doubtful(node: Any) -> bool:
    if type(node) is h.Order:
        return node.doubtful or h.is_marked(node.who, "last resort")
    return type(node) in (h.Licence, h.Gap)


def done_by(who: h.Who, items: Items, mood: Any = "", **more: Any) -> Items | None:
    found = []
    for item in items:
        if isinstance(item, h.Order) and item.who in (h.UNSAID, h.NOBODY):
            subject = who if item.who == h.UNSAID else item.who
            item = replace(item, who=subject, mood=item.mood or mood, **more)
        elif isinstance(item, h.Licence) and item.who == h.UNSAID:
            item = replace(item, who=who)
        elif isinstance(item, h.Order) and more.get("doubtful"):
            item = replace(item, doubtful=True)
        found.append(item)
    return tuple(found)


def about(node: Any, topic: h.Condition) -> Any:
    """The node with the play that its sentence is about in place of `it`."""
    cards = [each.args[0] for each in h.said_in(topic, "move")]

    def change(each: Any) -> Any:
        if h.is_marked(each, "move") and each.args == (h.SUCH,):
            return topic
        return cards[0] if each == h.SUCH and len(cards) == 1 else None

    return replaced(node, change)


def all_of(*parts: h.Condition | None) -> h.Condition:
    given = tuple(each for each in parts if each is not None)
    return given[0] if len(given) == 1 else h.All(given)


def _add_numbers(grammar: Grammar, notation: Notation) -> None:
    add, say = notation.add, notation.say

    shared = Grammar()
    numbers.add_to(shared)
    grammar.scanners |= {"count": shared.scanners["count"], "nth": shared.scanners["ordinal"]}
    add("number", "<count>", lambda it: it.value if 0 <= it.value <= LARGEST_NUMBER else None)
    add("amount", "<number>")
    for count, word in enumerate(("once", "twice", "thrice"), 1):
        say("times", word, count)
    say("times", "(only|just) once", 1)
    add("times", "<amount> (times|time) | as many times as <amount>", first_of)
    add("Size", "<amount>", lambda it: h.Size("==", (it,)))
    for op, words in numbers.BEFORE.items():
        add("Size", f"({words}) <amount>", lambda it, op=op: h.Size(op, (it,)))
    for op, words in numbers.AFTER.items():
        add("Size", f"<number> ({words})", lambda it, op=op: h.Size(op, (it,)))
    add("Bound", "<Size>", lambda it: None if it.op == "==" else it)
    add("numbers", "<number> or <number>", lambda *both: both)
    add("numbers", "<number> (,|or) <numbers>", lambda first, rest: (first, *rest))
    add("Size", "<numbers>", lambda values: h.Size("==", values))
    say("Size", "no [more]", h.Size("==", (0,)))
    say("Size", "a single | one (last|single|final)", h.Size("==", (1,)))
    say("Size", "[a] even [number [of]]", h.Size("%", (2,)))
    say("Size", "[a] odd [number [of]]", h.Size("odd"))
    say("Size", "[a] prime [number [of]]", h.Size("prime"))


def _add_players(notation: Notation, does: str, noun: str) -> None:
    say = notation.say
    say("Player", "you | yourself", h.YOU)
    say("Player", "they | e | them | em | (that|this|said) player", h.THEY)
    say("Player", "(a|any) player | somebody | anybody", h.SOMEBODY)
    say("Player", "(another|any other|a different) player | (somebody|anybody) else", h.ANOTHER)
    say("Player", "(a|any|your|another|one) opponent | one other player", h.ANOTHER)
    say("Player", "players", h.PLAYERS)
    say("Each", "each | every", True)
    who = "((player|one) [who|that]|whoever)"
    say("doer", "[same|current|active|its] player", h.THE_PLAYER)
    say(
        "doer",
        f"{who} [just] ({does}|do~|change~) (it|them|one|so|[that|this] {noun}) [there|down]",
        h.THE_PLAYER,
    )
    anybody = "(anybody|somebody|everybody|those|e|one|[a|any|each|every] player|[all] players)"
    whoever = f"(whoever | {anybody} (who|that))"
    notation.add("whoever", f"{whoever} [has|just] <doings>", _whoever)
    notation.add("whoever", f"{anybody} <next word> <does>", _doing)
    notation.add("whoever", f"{anybody} <Having>", _whoever)
    notation.add("whoever", f"{anybody} ! <reduced>", _whoever)
    notation.add("whoever", "player of <Play>", _whoever)
    notation.add("whoever", "<Agent>", _whoever)
    notation.add(
        "Player",
        "<next word> <whoever>",
        lambda word, who: replace(who, is_single=word in ("a", "somebody", "one", "player")),
    )
    notation.add("Player", "<Neighbour> <whoever>", lambda who, it: replace(it, beside=who))
    notation.add("Player", "<Neighbour> <Play>", _beside)
    notation.add("Player", "<Neighbour> <doer>", lambda who, _: who)
    notation.add("Player", "<doer>")
    player_of = f"player of <nth> [one|{noun}]"
    nth = f"(<nth> player | {player_of} | {who} [just] {does} <nth> [one|{noun}] [of them])"
    notation.add("Player", nth, lambda *places: h.Nth(first_of(*places)))
    say(
        "doer",
        f"{who} (complete~|finish~|make~|cause~) (it|that|run|pair|sequence|pattern|set)",
        h.THE_PLAYER,
    )
    say("doer", f"{who} {does} (last|final|top) one | offender | culprit | that one", h.THE_PLAYER)


def _whoever(condition: h.Condition) -> h.Whoever | None:
    is_term = h.SUCH in walk(condition) or h.is_marked(condition, "is who")
    return None if is_term else h.Whoever(condition)


def _beside(who: h.Said, play: h.Condition) -> h.Whoever | None:
    is_in_turn = who.has("next") and h.SUCH not in walk(play)
    return h.Whoever(play, who) if is_in_turn else None


def _doing(verb: str, play: h.Condition) -> h.Whoever | None:
    return _whoever(play) if verb.endswith("ing") else None


def _in_manner(one: h.Condition, other: h.Condition | None, pack: Pack) -> h.Condition | None:
    """The same thing is not said twice of one play."""
    first, second = ({it.word for it in h.said_in(each, "under")} for each in (one, other))
    if other and any(it.word.sort == "cause" and it.has("several") for it in h.said_in(one)):
        return None  # it could be said of the whole run, or of its last card
    is_bare_rank = any(getattr(it, "edges", [""])[0] == "rank" for it in walk(one))
    if is_bare_rank and h.is_marked(other, "comparative"):
        return None  # in "two higher than the last card", two is a number
    is_any = any(it.args == (pack.whole,) for it in h.said_in(other, "under"))
    return None if first & second and not is_any else all_of(one, other)


def _add_manners(
    notation: Notation, pack: Pack, done: str, words: Mapping[str, Declaration]
) -> None:
    def seen_from_beneath(node: object) -> h.Said | None:
        if isinstance(node, h.Said) and node.has("ordered"):
            return h.Said(words[node.word.opposite], node.args)
        return None

    def chained(one: h.Condition, joint: str, rest: h.Condition | None) -> h.Condition | None:
        """In `on a card of lower value`, it is the card beneath that is lower."""
        beneath = one.args[0] if isinstance(one, h.Said) and one.has("under") else None
        if isinstance(beneath, h.Cards) and not pack.is_one_rank(beneath) and joint not in _AND:
            rest = replaced(rest, seen_from_beneath)
        return _in_manner(one, rest, pack)

    add = notation.add
    add("one manner", "<manner>")
    add("Step", "<one manner>", lambda it: it if h.said_in(it, "ordered") else None)
    add("one manner", "not <manner>", h.Not)
    add("one manner", "(not|neither) <manner> (or|nor) <manner>", _neither_manner)
    add("one manner", "[either] <manner> or [that is] <manner>", _either_manner)
    more = "[<next word> [and|but] [is] <manners>]"
    add("manners", f"[that [is]] [{done}] <one manner> {more}", chained)


def _add_plays(notation: Notation, move: Declaration, pack: Pack, does: str, done: str) -> None:
    add, anything = notation.add, h.Said(move, (pack.whole,))

    def either(one: h.Condition, other: h.Condition) -> h.Condition | None:
        """In `a 5 or a 6 on a King`, only the cards are alternatives."""
        if isinstance(one, h.All) and isinstance(one.parts[-1], h.Not):
            return None  # "not higher or red" may be neither
        plain = [h.is_marked(each, "move") for each in (one, other)]
        if plain[0] and h.is_marked(other, "comparative"):
            return None
        named = [bool(h.said_in(each, "move")) for each in (one, other)]
        ends_in_cards = any(isinstance(it, h.Cards) for it in walk(h.said_in(one)[-1]))
        return (
            None
            if (plain[0] and named[1]) or (plain[1] and ends_in_cards)
            else h.Either((one, other))
        )

    def and_back(play: h.Condition) -> h.Condition | None:
        match play:
            case h.All((h.Said(word, cards), h.Said(under, beneath))) if word is move:
                back = h.All((h.Said(move, beneath), h.Said(under, cards)))
                return h.Either((play, back)) if "under" in under.marks else None
        return None

    def also(one: h.Condition, other: h.Condition) -> h.Condition | None:
        return (
            h.Either((one, other)) if all(h.said_in(it, "under") for it in (one, other)) else None
        )

    add("cards played", "<Cards>", lambda cards: h.Said(move, (cards,)))
    add(
        "one play",
        "(<cards played> | <Pattern>) [down] [(! | <not after :> <not after -> ,) <manners>]",
        lambda a, b, how: _in_manner(a or b, how, pack),
    )
    add(
        "one play",
        f"[very] first ({pack.noun}|play) [[that is] {done}] <next word> <manner>",
        lambda word, how: all_of(anything, how) if word in ("after", "following") else None,
    )
    add("Play", "<one play>")
    add("Play", "[either] <one play> or <Play>", either)
    add("Play", "<cards played> , or <Play>", _set_apart)
    add("Play", "<one play> and <Play>", also)
    add("Play", "<Pattern> , <Pattern> or <Play>", lambda *all_three: h.Either(all_three))
    back = "(or|and) ((vice|vise|visa) versa | the other way (round|around))"
    add("Play", f"<one play> {back}", and_back)
    add("topic", "<Topic>", lambda cards: h.Said(move, (cards,)))
    add(
        "topic",
        f"<Play> [that [<be>]|being] {done}",
        lambda play: None if h.SUCH in walk(play) else play,
    )
    add("topic", f"<Play> [that] (you|they) {does}", lambda it: None if h.SUCH in walk(it) else it)
    add("topic", "<Occasion>")
    add("topic", f"(a|any|each|every) {done} <one of a kind>")
    add("topic", f"{does} of <Play>")
    add(
        "topic",
        f"whatever ((you|they) {does}|[<be>] {done}) <manners>",
        lambda it: all_of(anything, it),
    )
    add(
        "one play",
        "<Pattern> OPEN [<that is>] <Play> CLOSE",
        lambda it, again: it if it == again else None,
    )
    add("Pattern", "(any|every|each) <not before Sort> <Pattern>")
    add("one of a kind", "<Kind>", lambda cards: h.Said(move, (cards,)))
    add("topic", "<Play>", lambda play: None if h.SUCH in walk(play) else play)
    add("does", f"{does} <Play>")
    add("does", f"{does} <manners>", lambda how: all_of(anything, how))
    add("does", f"{does} (, | <not before Topic> <not before Denial>)", lambda: anything)
    notation.say("Denial", "no | neither | nothing", True)


def _set_apart(cards: h.Said, play: h.Condition) -> h.Either | None:
    """In `a 7, or an 8 on a 9`, the comma may keep the 9 from the 7."""
    return h.Either((cards, play)) if h.said_in(play, "move") and h.said_in(play)[1:] else None


def _either_manner(one: h.Condition, other: h.Condition) -> h.Either | None:
    """In `one higher or lower`, the number belongs to both."""
    is_counted = isinstance(one, h.Said) and any(isinstance(each, int) for each in one.args)
    return None if is_counted and h.is_marked(other, "comparative") else h.Either((one, other))


def _neither_manner(one: h.Condition, other: h.Condition) -> h.Not | None:
    either = _either_manner(one, other)
    return h.Not(either) if either else None


def _in_progress(who: h.Who, verb: str, condition: h.Condition) -> h.Did | None:
    return h.Did(who, condition) if verb.endswith("ing") else None


def _add_causes(notation: Notation, anything: h.Said, does: str, done: str, noun: str) -> None:
    add = notation.add

    def did(who: h.Who | None, verb: str, condition: h.Condition) -> h.Did | None:
        """With no subject and no object, `play` is a noun. No run is `the same player's`."""
        is_noun = condition == anything and not (who or verb.endswith("ing"))
        is_own_run = who == h.THE_PLAYER and h.said_in(condition, "several")
        return None if is_noun or is_own_run else h.Did(who or h.UNSAID, condition)

    add("doings", "<does>")
    add(
        "doings",
        "(do~ not | fail~ to) <does>",
        lambda it: None if h.said_in(it, "heard") else h.Not(it),
    )
    add("fact", "[<Player>] [has|have] [just] <next word> <doings>", did)
    add("fact", f"<Player> (has|have) [just] {done} <Play>", h.Did)
    add(
        "fact",
        f"<Play> (<be> {done} | {done} | <appears>) [<manners>] [by <Player>]",
        lambda play, how, who: h.Did(who or h.NOBODY, all_of(play, how)),
    )
    add("fact", "<Player> is <next word> <does>", _in_progress)
    played = f"{noun} [that] ([you] [have] [just] {done} | (you|they) [are] {does})"
    named = f"[your|that|this|new] {noun} | {played} | {done} {noun}"
    it = f"(it | that | {named})"
    add("fact", f"they <be> {done} <manners>", lambda how: h.Did(h.IT, how))
    add("such", "<Topic>", lambda it: replace(anything, args=(it,)))
    add("fact", "they are <such>", lambda it: h.Did(h.IT, it))
    add("fact", "they are not <such>", lambda it: h.Did(h.IT, h.Not(it)))
    add("described", "[worth] <Play> | <manners>", first_of)
    add("fact", f"{it} is <described>", lambda play: h.Did(h.IT, play))
    add("fact", f"{it} is not <described>", lambda play: h.Did(h.IT, h.Not(play)))
    add("fact", f"{it} <manner>", lambda how: h.Did(h.IT, how))
    add("terse", "<not before Player> <manners>", lambda how: h.Did(h.IT, how))
    add("terse", "<Quality>", lambda it: h.Did(h.IT, replace(anything, args=(it,))))
    add("facts", "<fact> [and <facts>]", all_of)
    add(
        "excepted",
        "(but|and) not (when|if) <facts> [<excepted>]",
        lambda it, more: all_of(h.Not(it), more),
    )
    add("branch", "<facts> [<excepted>]", all_of)
    add("alternatives", "<fact> or (<fact>|<alternatives>)", lambda a, b, c: h.Either((a, b or c)))
    add("cause", "<branch> | [either] <alternatives>", first_of)
    add("cause", "<branch> or <when> <cause>", lambda *both: h.Either(both))


def _add_deeds(notation: Notation) -> None:
    add, say = notation.add, notation.say

    def order(
        who: h.Who | None, each: Any, mood: str | None, each_too: Any, verb: str, items: Items
    ) -> Items | None:
        if (each or each_too) and who in (h.YOU, None):
            return None  # "you both" is more than one player
        agrees = not mood and verb.endswith("s")
        return done_by(who or h.UNSAID, items, mood or "", inflected=agrees)

    def jointly(one: h.Who, other: h.Who, _: Any, mood: Any, verb: str, act: Items) -> Any:
        """`You and the next player draw` is a deed for each."""
        are_named = all(it == h.YOU or isinstance(it, h.Said) for it in (one, other))
        if one == h.YOU and h.is_marked(other, "latest"):
            return None  # there is a word for that pair
        is_singular = verb.endswith("s") and not (mood or verb.endswith("ss"))
        if not are_named or is_singular or h.said_in(act, "one to one"):
            return None
        return tuple(it for who in (one, other) for it in done_by(who, act, mood or "must") or ())

    def impersonal(who: h.Who | None, mood: str | None, items: Items) -> Items | None:
        is_apt = who in (None, h.YOU, h.THEY, h.THE_PLAYER) or isinstance(who, h.Whoever)
        if not (is_apt or h.is_marked(who, "next")):
            return None
        return done_by(h.UNSAID, _at_will(items) if mood in ("may", "gets") else items, mood or "")

    def caused(who: h.Who, items: Items) -> Items | None:
        return done_by(
            h.ANOTHER if who == h.SOMEBODY else h.THEM if who == h.THEY else who, items, "must"
        )

    def required(verb: str, items: Items) -> Items | None:
        is_named = verb.endswith("ing") or verb == "a"
        return (
            done_by(h.THE_PLAYER, items, "must") if is_named and h.said_in(items, "asked") else None
        )

    say("apiece", "each | all | both", True)
    say("mood", "<must> | to", "must")
    say("mood", "<may> [optional] | optional", "may")
    say("mood", "(get|gets) to", "gets")
    say("mood", "[<may>|(get|gets) to] (choose~|decide~) whether [or not] to", "may")
    add(
        "deed",
        "[<Player> [<apiece>|yourself|emself]] [<mood> [<apiece>]] <next word> <act>",
        order,
    )
    add("deed", "[<Player>|it|this|that <not after which>] [<mood>] <impersonal act>", impersonal)
    add(
        "deed",
        "[both] <Player> ! and <Player> [<apiece>] [<mood> [each|both]] <next word> <act>",
        jointly,
    )
    add("deed", "<outcome>")
    add("deed", ", who [<mood>] <act>", lambda mood, it: done_by(h.THEM, it, mood or ""))
    add(
        "deed", "<bidding> [<Player>] [to] <act>", lambda who, it: done_by(who or h.YOU, it, "must")
    )
    force = (
        "(make~|force~|cause~|require~|need~|oblige~|compel~|tell~|get~|order~|sentence~|condemn~)"
    )
    allow = "(let~|allow~|entitle~|permit~|enable~)"
    add("impersonal act", f"{force} <Player> [[have] to] <act>", caused)
    add("impersonal act", "(serve~|is used) to <impersonal act>")
    add(
        "impersonal act",
        "(choose~|pick~|decide~) (who|that player) [<must>] <act>",
        lambda items: caused(h.ANOTHER, items),
    )
    add("impersonal act", "(make~|force~|cause~) <outcome>")
    add("impersonal act", "(require~|demand~|call~ for) <next word> <act>", required)
    add(
        "impersonal act",
        "(choose~|pick~|nominate~|select~|designate~) <Player> "
        " (to|who [<must>]|and (make~|force~) them [to]) <act>",
        caused,
    )
    add(
        "impersonal act",
        f"{allow} [<Player>] [to] [optional] (<act>|<impersonal act>)",
        lambda who, one, other: done_by(who or h.THE_PLAYER, one or _at_will(other), "gets"),
    )


def _at_will(items: Items) -> Items:
    """Whoever may make somebody do something need choose nobody. For one who is named, it stays
    a choice."""

    def optional(item: h.Item) -> h.Item:
        if not isinstance(item, h.Order):
            return item
        if item.who == h.ANOTHER or h.is_marked(item.who, "chosen"):
            return replace(item, who=h.ANY_OR_NONE)
        is_named = isinstance(item.who, h.Said) or item.who == h.THEM
        return replace(item, mood="may") if is_named and item.mood == "must" else item

    return tuple(map(optional, items))


def forfeit_in(items: Items) -> h.Rider | None:
    match items:
        case (h.Order(h.UNSAID, deed, ""),) if deed.has("forfeit"):
            return h.Rider("forfeit", deed)
    return None
