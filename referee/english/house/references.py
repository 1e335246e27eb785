"""Puts in full what one part of a house rule says by pointing at another."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from referee.english.house import tree as h
from referee.english.house.lexicon import Lexicon
from referee.english.house.players import doers
from referee.english.meaning.scene import Unclear
from referee.english.tree import replaced, walk

_SPELLS = ("turns", "round", "until", "always", "card")


def resolved(parts: Sequence[h.Part], lexicon: Lexicon, way: int) -> list[h.Part]:
    earlier: list[h.Part] = []
    for given in parts:
        for part in _echoed(given, earlier, lexicon):
            part = _with_ones_named(_on_that_leave(part, earlier), earlier, lexicon)
            earlier.append(_after_a_pattern(_glossed(part, lexicon), way))
    sentences: list[list[h.Part]] = []
    for part in earlier:
        sentences += [[]] * (part.after_stop or not sentences)
        sentences[-1].append(part)
    return [part for each in sentences for part in _sharing(each, way)]


def _sharing(parts: Sequence[h.Part], way: int) -> list[h.Part]:
    """A condition before `Kings skip and Queens reverse` is for both, and one after may be."""
    first, last = parts[0], parts[-1]
    opening = first.before if first.topic else ()
    is_parallel = not way and _has_source(last) and not last.before
    closing = [each for each in last.after if is_parallel and _could_be_shared(each)]
    found = []
    for part in parts:
        if part.topic and not part.before:
            part = replace(part, before=opening)
        if _has_source(part) and not any(map(_could_be_shared, part.after)):
            part = replace(part, after=(*part.after, *closing))
        found.append(part)
    return found


def _has_source(part: h.Part) -> bool:
    causes = tuple(each for each in part.after if each.sort in ("when", "on"))
    return bool(part.topic or _played(causes))


def _could_be_shared(rider: h.Rider) -> bool:
    is_of_a_card = h.said_in(rider, "move") or h.IT in doers(rider) or h.THEY in doers(rider)
    is_condition = rider.sort in ("when", "unless", "only if") and not is_of_a_card
    return is_condition or rider.sort in _SPELLS


def _played(node: object) -> list[h.Cards]:
    cards = (each.args[0] for each in h.said_in(node, "move"))
    return [each for each in cards if isinstance(each, h.Cards) and not each.refers]


def _echoed(part: h.Part, earlier: Sequence[h.Part], lexicon: Lexicon) -> tuple[h.Part, ...]:
    """`And so do Queens` is all that has been said, of the only cards that it was said of."""
    if part.items != (h.Gap(None),):
        return (part,)
    old, new = set(_played(tuple(earlier))), _played(part.topic)
    is_bare = h.is_marked(part.topic, "move") and not (part.before or part.after)
    if not (is_bare and len(old) == len(new) == 1) or h.said_in(tuple(earlier), "answered"):
        raise Unclear("parts")
    beneath = [it.args[0] for it in h.said_in(tuple(earlier), "under") if it.args[0] != h.SUCH]
    is_suit = lexicon.pack.is_suits
    if any(it != lexicon.pack.whole and is_suit(it) == is_suit(new[0]) for it in beneath):
        raise Unclear("which_card")  # "on hearts, and spades too"
    model = lexicon.said("move", *old)
    first, *rest = replaced(tuple(earlier), lambda it: part.topic if it == model else None)
    return (replace(first, after_stop=True), *rest)


def _on_that_leave(part: h.Part, earlier: Sequence[h.Part]) -> h.Part:
    """In `You may play a 5 on a King, but you must knock`, it is that play which calls for it."""
    is_said = h.Rider("if so") in part.before
    before = tuple(each for each in part.before if each.sort != "if so")
    is_bare = not (before or part.topic or any(each.value for each in part.after))
    is_deed = all(isinstance(each, h.Order) for each in part.items)
    match earlier:
        case [h.Part((h.Licence(_, "may", play),), None, (), ())] if is_deed and is_bare:
            if is_said or not part.after_stop:
                return replace(part, before=(h.Rider("when", h.Did(h.YOU, play)),))
        case [h.Part((h.Licence(_, "may", play),), topic, (), ())] if topic and is_said:
            return replace(part, before=(h.Rider("when", h.Did(h.YOU, play)), *before))
    if is_said:
        raise Unclear("parts")
    return part


def _with_ones_named(part: h.Part, earlier: Sequence[h.Part], lexicon: Lexicon) -> h.Part:
    """`Red ones` are some of the cards that this part, or else the one before, is about."""
    if not any(isinstance(each, h.Cards) and each.refers for each in walk(part)):
        return part
    for rider in (each for each in part.after if each.is_terse):
        if any(getattr(it.args[0], "refers", False) for it in h.said_in(rider, "under")):
            raise Unclear("which_card")  # "but not on red ones": the card, or the one beneath?
    named = next(filter(None, map(_played, (part, *reversed(earlier)))), [lexicon.pack.whole])

    def in_full(node: Any) -> h.Cards | None:
        if not (isinstance(node, h.Cards) and node.refers):
            return None
        if len(set(named)) > 1 or not (cards := lexicon.pack.among(node, named[0])):
            raise Unclear("which_card")
        return cards

    found: h.Part = replaced(part, in_full)
    return found


def _after_a_pattern(part: h.Part, way: int) -> h.Part:
    """In `After a pair, you must play a King`, the pair is made before the King is played."""

    def is_earlier(rider: h.Rider) -> bool:
        if rider.sort == "after" or h.said_in(rider, "several"):
            return True
        is_own_card = h.SUCH in walk(part.items) and not part.topic
        return rider in part.before and not is_own_card and bool(way or h.said_in(rider, "move"))

    riders = (*part.before, *part.after)
    patterns = [each for each in riders if _is_a_pattern(each) and is_earlier(each)]
    is_law = all(type(it) is h.Licence and not isinstance(it.who, h.Said) for it in part.items)
    if not (is_law and patterns) or any(each.sort in _SPELLS for each in riders):
        return part
    if riders[1:] or patterns[0].sort not in ("when", "after", "label"):
        raise Unclear("whose")
    return replace(part, before=riders, after=(h.Rider("card"),), is_personal=False)


def _is_a_pattern(rider: h.Rider) -> bool:
    """It is about how a card stands to those before it, and does not say that it is yours."""
    facts = [it for it in h.said_in(rider) if it.word.sort in ("cause", "manner")]
    is_relation = any(
        not (it.word.during or it.word.own or it.has("setting") or it.has("outcome"))
        for it in facts
    )
    return is_relation and all(it in (h.NOBODY, h.SOMEBODY) for it in doers(rider))


def _glossed(part: h.Part, lexicon: Lexicon) -> h.Part:
    """Brackets at the end may list the cards again, or confine the rule to some of them."""
    after = []
    for rider in part.after:
        rest = replace(part, after=tuple(each for each in part.after if each is not rider))
        if rider.sort == "gloss" and _played(rest) != [rider.value]:
            raise Unclear("which_card")
        if rider.sort == "confined":
            if h.said_in(rest, "under") or not all(type(it) is h.Order for it in part.items):
                raise Unclear("which_card")
            rider = h.Rider("when", h.Did(h.IT, rider.value))
        after.append(rider)
    return replace(part, after=tuple(after))
