"""Gathers the parts of a house rule under the causes and conditions that govern them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from referee.english.house import tree as h
from referee.english.house.causes import cause_of
from referee.english.house.frames import about
from referee.english.house.lexicon import Lexicon
from referee.english.house.players import doers, is_state
from referee.english.house.references import resolved
from referee.english.house.replacing import undoing
from referee.english.meaning.scene import Unclear
from referee.english.tree import replaced, walk

CAUSES = ("when", "after", "label", "once", "on", "on after", "only if")
_CONDITIONS = (*CAUSES, "unless", "except")
_SPANS = ("card", "turns", "round", "always", "until", "switch", "next")
_NOW = h.Rider("now")


@dataclass
class Clause:
    item: h.Item
    after_stop: bool
    riders: list[h.Rider] = field(default_factory=list)
    """The conditions that come after it."""
    span: h.Rider | None = None
    is_of_topic: bool = False
    is_personal: bool = False
    is_later: bool = False
    """It is to be done when its subject's turn comes."""
    contrast: h.Contrast = ""
    is_heading: bool = False
    """What follows it may only spell it out."""


@dataclass
class Group:
    """The clauses that one cause governs."""

    riders: list[h.Rider]
    topic: h.Condition | None = None
    clauses: list[Clause] = field(default_factory=list)
    marks: set[str] = field(default_factory=set)

    @property
    def causes(self) -> list[h.Rider]:
        return [each for each in self.riders if each.sort in CAUSES]

    @property
    def has_source(self) -> bool:
        return bool(self.causes or self.topic)


def is_next_turn(item: h.Item) -> bool:
    return isinstance(item, h.Licence) and h.is_marked(item.who, "next")


def groups_of(parts: Sequence[h.Part], lexicon: Lexicon, way: int) -> list[Group]:
    groups: list[Group] = []
    subject: h.Condition | None = None
    for part in resolved(parts, lexicon, way):
        last = groups[-1] if groups else None
        if last and part.is_gloss:
            last.clauses[-1].is_heading = True
        part = _in_full(_with_its_cause(_filled(part, last), last, way), lexicon)
        opening = [each for each in part.before if each.sort in _CONDITIONS]
        spans = [each for each in (*part.before, *part.after) if each.sort in _SPANS]
        is_deed = all(isinstance(it, h.Order) or is_next_turn(it) for it in part.items)
        if way and not (is_deed or spans) and any(each.tense == "since" for each in opening):
            spans = [h.Rider("always")]  # "Once a 5 has been played, Kings are wild"
        if subject:
            opening = about(tuple(opening), subject)
        sorts = {each.sort for each in (*part.before, *part.after)}
        if "then" in sorts and not way and last and _ends_in_exception(last):
            sorts.add("in that case")  # "draw unless it is red, then knock"
        branch = _branch(sorts, part, last, lexicon)
        if branch is None and last and opening:
            branch = _following_on(opening, part, last, lexicon)
        opening = [*(branch or ()), *opening, *_all_else(part, groups)]
        is_now = part.after_stop and (_NOW in part.before or (way and _NOW in part.after))
        is_apart = is_now or (last and _has_its_own_event(part, last, bool(spans), way))
        if last is None or opening or is_apart or _stands_alone(part, last, bool(spans)):
            groups.append(Group(opening, part.topic, marks={"follows"} if branch else set()))
        group = groups[-1]
        closing = [each for each in part.after if each.sort in _CONDITIONS]
        if is_deed and not group.has_source and any(each.sort in CAUSES for each in closing):
            if any(not isinstance(each.item, h.Order) for each in group.clauses):
                groups.append(group := Group([]))
            if last and "closed" in last.marks and set(doers(tuple(closing))) == {h.IT}:
                group.riders += _following_on(closing, part, last, lexicon)
            group.riders += [_of_the_subject(each) for each in closing]
            group.marks.add("closed")
            closing = []
        subject = part.topic or group.topic or _played_in(group) or subject
        is_of_topic = any(h.SUCH in walk(it) for it in part.items if type(it) is not h.Bracketed)
        is_standing = any(isinstance(each, h.Said) for each in part.items)
        if is_of_topic and is_standing and not h.is_marked(subject, "move"):
            raise Unclear("no_condition")
        items = about(part.items, subject) if subject else part.items
        closing = about(tuple(closing), subject) if subject else closing
        if len(spans) > 1:
            raise Unclear("parts")
        span = spans[0] if spans else None
        clauses = [
            Clause(item, part.after_stop, [], span, is_of_topic, part.is_personal, "later" in sorts)
            for item in items
        ]
        if not span and any(it.tense == "each" for it in closing) and _is_about_a_move(group):
            raise Unclear("how_long")
        _set_against(clauses[-1], part)
        group.clauses += clauses
        for forfeit in (each for each in part.after if each.sort == "forfeit"):
            if forfeit.is_terse and getattr(clauses[-1].item, "mood", "") == "may not":
                raise Unclear("parts")  # "may not play a heart or draw" may forbid both
            _on_pain_of(forfeit.value, group, lexicon)
        for rider in part.after:
            if rider.sort == "answer":
                _answered(group, about(rider.value, subject) if subject else rider.value, lexicon)
            elif rider.sort == "stacks":
                _stacked(group.clauses[-1], rider.value, lexicon)
        group.marks |= sorts
        earlier = (
            []
            if way or part.after_stop or sorts & {"but", "narrower"}
            else group.clauses[: -len(clauses)]
        )
        for clause in (*(it for it in earlier if not _is_parallel(it.riders, closing)), *clauses):
            clause.riders += closing
    return groups


def _is_about_a_move(group: Group) -> bool:
    return bool(h.said_in((group.topic, *group.causes), "move"))


def _is_parallel(one: Sequence[h.Rider], other: Sequence[h.Rider]) -> bool:
    """In `knock if it is red and clap if it is black`, each deed has its own condition."""
    return bool(one) and [it.sort for it in one] == [it.sort for it in other]


def _on_pain_of(forfeit: h.Said, group: Group, lexicon: Lexicon) -> None:
    """`Or draw two` is what it costs not to say something. `Or draw` goes without saying."""
    last = group.clauses[-1].item
    is_usual = forfeit.has("usual") and forfeit.args in ((), (1,))
    if getattr(last, "mood", "") in ("may", "legal") and isinstance(last, h.Licence):
        raise Unclear("forfeit")
    is_a_turn = bool(h.said_in(last, "another turn")) or not isinstance(last, h.Order)
    if not (h.said_in(last, "asked") or (is_usual and is_a_turn)):
        raise Unclear("forfeit")
    mark, cost = ("on pain of", forfeit.args) if forfeit.has("usual") else ("or else", (forfeit,))
    for clause in [] if is_usual else group.clauses:
        if isinstance(clause.item, h.Order) and clause.item.deed.has("asked"):
            deed = lexicon.said(mark, clause.item.deed, *cost)
            clause.item = replace(clause.item, deed=deed)


def _answered(group: Group, cards: h.Cards, lexicon: Lexicon) -> None:
    """A card gets the next player out of the last deed, and out of a turn that is lost with it."""
    orders = [each.item for each in group.clauses[-2:]]
    if not isinstance(order := orders[-1], h.Order):
        raise Unclear("answer")
    if order.deed.has("misses") and orders[1:] and h.said_in(orders[0], "usual"):
        del group.clauses[-1]
        _answered(group, cards, lexicon)
        return
    who, args = order.who, order.deed.args
    if order.deed.has("hits next") and args == (1,):
        who, args = lexicon.said("next"), ()
    kin = [
        it for it in lexicon.words.values() if "lapses" in it.marks and it.of == order.deed.word.of
    ]
    if not (kin and order.deed.has("plain") and len(lexicon.labels(kin[0])) == len(args) + 1):
        raise Unclear("answer")
    group.clauses[-1].item = replace(order, who=who, deed=h.Said(kin[0], (*args, cards)))


def _stacked(clause: Clause, total: int | None, lexicon: Lexicon) -> None:
    """`total` is what the sentence says that two such cards come to."""
    order, stacking = clause.item, lexicon.marked("stacks")
    if not (isinstance(order, h.Order) and order.deed.word.of == stacking.of):
        raise Unclear("parts")
    deed = order.deed
    if total is not None and deed.args[:1] != (total / 2,):
        raise Unclear("parts")
    if deed.has("plain") and total is None:
        clause.item = replace(order, deed=h.Said(stacking, deed.args))
    elif deed.has("lapses"):
        clause.item = replace(order, deed=lexicon.said("passes on", *deed.args))
    elif not (deed.has("stacks") or deed.has("passes on")):
        raise Unclear("parts")


def _of_the_subject(rider: h.Rider) -> h.Rider:
    """In `Everyone must knock when playing a 7`, whoever is to knock is the one who plays."""
    if type(rider.value) is h.Did and rider.value.who == h.UNSAID:
        return replace(rider, value=replace(rider.value, who=h.THEY))
    return rider


def _with_its_cause(part: h.Part, last: Group | None, way: int) -> h.Part:
    """`Whoever plays a 7 must knock` has its cause for its subject."""
    who = getattr(part.items[0], "who", None)
    is_exclusive = getattr(part.items[0], "mood", "") == "only by"
    if (
        not isinstance(who, h.Whoever)
        or is_exclusive
        or any(it.sort in CAUSES for it in part.before)
    ):
        return part
    if last and last.has_source:
        is_play = h.said_in(who, "move") and not h.said_in(tuple(_riders_of(last)), "under")
        if not (part.after_stop and (is_play or (way and is_state(who.condition)))):
            return part
    later = tuple(each for each in part.after if each.sort in ("when", "after", "on after"))
    is_anothers = h.said_in(later, "move") and {h.THEY, h.UNSAID, h.IT}.isdisjoint(doers(later))
    if is_anothers and is_state(who.condition):
        return part  # "Everyone with one card draws when a 5 is played"
    items = replaced(part.items, lambda each: (who.beside or h.THE_PLAYER) if each is who else None)
    cause = h.Rider("when", h.Did(h.YOU, who.condition))
    return replace(part, items=items, before=(*part.before, cause), is_personal=not who.beside)


def _filled(part: h.Part, last: Group | None) -> h.Part:
    """A gap is the deed before it, with other words or another number."""
    gap = part.items[0]
    if not isinstance(gap, h.Gap):
        return part
    model = last.clauses[-1].item if last else None
    sorts = {each.sort for each in (*part.before, *part.after)}
    if not isinstance(model, h.Order) or sorts.isdisjoint((*CAUSES, "otherwise")):
        raise Unclear("parts")
    args = model.deed.args
    if [type(each) for each in args].count(type(gap.value)) != 1:
        raise Unclear("parts")
    args = tuple(gap.value if type(each) is type(gap.value) else each for each in args)
    is_same_play = set(doers((part.before, part.after))) == {h.IT}
    who = h.THEY if is_same_play and h.is_marked(model.who, "next") else model.who
    filled = replace(model, who=who, deed=replace(model.deed, args=args))
    return replace(part, items=(filled,), after=(*part.after, h.Rider("narrower")))


def _in_full(part: h.Part, lexicon: Lexicon) -> h.Part:
    """With `if you like` as a mood, and `instead of skipping` as a deed of its own."""
    items = part.items
    for rider in (*part.before, *part.after):
        if rider.sort == "at will":
            if any(isinstance(it, h.Licence) and it.mood != "may" for it in items):
                raise Unclear("no_option")
            items = tuple(
                replace(it, mood="may") if isinstance(it, h.Order) else it for it in items
            )
        elif rider.sort == "own":
            if h.said_in(part, "several"):
                raise Unclear("whose")  # a run is the table's, and no one player's
            items = replaced(items, lambda it: h.THE_PLAYER if it in (h.UNSAID, h.YOU) else None)
        elif rider.sort == "inclusive":
            if any(_leaves_someone_out(getattr(it, "who", None)) for it in items):
                raise Unclear("whom")
        elif rider.sort == "in place of":
            items = (h.Order(h.NOBODY, undoing(rider.value, lexicon)), *items)
    return replace(part, items=items)


def _leaves_someone_out(who: object) -> bool:
    return who == h.ANOTHER or (isinstance(who, h.Said) and not who.has("everyone"))


def _set_against(clause: Clause, part: h.Part) -> None:
    order = clause.item if isinstance(clause.item, h.Order) else None
    for rider in part.after:
        if rider.sort == "instead":
            is_apt = order and (order.deed.word.of or not rider.value)
            if not is_apt or (order and order.deed.has("has instead")):
                raise Unclear("instead")
            clause.contrast = "instead"
        elif rider.sort == "but":
            clause.contrast = clause.contrast or "but"
        elif rider.sort == "narrower":
            clause.contrast = clause.contrast or "narrower"


def _all_else(part: h.Part, groups: Sequence[Group]) -> list[h.Rider]:
    """`Any other card` is one that sets off no earlier part."""
    moves = h.said_in((part.topic, part.before, part.after), "move")
    if not groups and any(map(_is_rest, moves)):
        raise Unclear("which_card")  # "every other card" may be every second one
    if not any(map(_is_rest, moves)):
        return []
    causes = [_riders_of(each)[0].value for each in groups if each.has_source]
    return [h.Rider("unless", each) for each in causes if h.said_in(each, "move")]


def _is_rest(move: h.Said) -> bool:
    return isinstance(move.args[0], h.Cards) and move.args[0].is_rest


def _riders_of(group: Group) -> list[h.Rider]:
    topic = [h.Rider("label", h.Did(h.NOBODY, group.topic))] if group.topic else []
    return [*topic, *group.riders]


def _ends_in_exception(group: Group) -> bool:
    return any(each.sort == "unless" for each in group.clauses[-1].riders[-1:])


def _branch(
    sorts: set[str], part: h.Part, last: Group | None, lexicon: Lexicon
) -> list[h.Rider] | None:
    """The conditions that `otherwise` or `in which case` stands for."""
    if sorts.isdisjoint(("otherwise", "in that case")):
        return None
    if last is None or not last.has_source or not isinstance(last.clauses[-1].item, h.Order):
        raise Unclear("parts")
    *riders, final = [*_riders_of(last), *last.clauses[-1].riders]
    is_exception = final.sort in ("unless", "except")
    if not riders:
        is_forfeit = h.said_in(last.clauses[-1].item, "asked") and h.said_in(part.items, "forfeit")
        if is_forfeit or not h.said_in(final.value, "move"):
            raise Unclear("parts")
        anything = lexicon.said("move", lexicon.pack.whole)
        riders = [replace(final, value=h.Did(doers(final.value)[0], anything))]
    if "in that case" in sorts and not is_exception:
        raise Unclear("parts")
    return [*riders, replace(final, sort="when" if is_exception else "unless")]


def _following_on(
    opening: Sequence[h.Rider], part: h.Part, last: Group, lexicon: Lexicon
) -> list[h.Rider]:
    """What `if it is a heart` takes from the cause before it. Other causes stand by themselves."""
    subjects = doers(tuple(opening))
    if opening[0].sort == "except" and not part.after_stop:
        raise Unclear("parts")
    if last.has_source and all(each == h.IT for each in subjects):
        first, *others = _riders_of(last)
        if first.sort == "once" or "once only" in last.marks:
            raise Unclear("parts")
        if not cause_of(h.All((first.value, opening[0].value)), lexicon, strict=False):
            anything = lexicon.said("move", lexicon.pack.whole)
            first = replace(first, value=h.Did(doers(first.value)[0], _or_any(first, anything)))
        return [first, *(it for it in others if it.sort != "when" or doers(it.value) != [h.IT])]
    facts = h.said_in(tuple(each.value for each in opening))
    is_no_event = all(each.has("state") or each.word.own or each.has("under") for each in facts)
    if last.has_source and (subjects[0] == h.THEY or (is_no_event and not part.topic)):
        raise Unclear("parts")
    return []


def _or_any(cause: h.Rider, anything: h.Said) -> h.Said:
    """In `If you play a higher card, ...; if lower, ...` the second is about any card."""
    moves = [each for each in h.said_in(cause.value, "move") if each != anything]
    if moves and len(h.said_in(cause.value)) > 1:
        raise Unclear("which_card")
    return anything


def _has_its_own_event(part: h.Part, last: Group, has_span: bool, way: int) -> bool:
    """`Clap when you play a heart` owes nothing to a cause that came before it."""
    causes = tuple(each for each in part.after if each.sort in CAUSES)
    subjects, facts = doers(causes), h.said_in(causes)
    if not (last.has_source and causes) or h.SUCH in walk(causes) or h.IT in subjects:
        return False
    if any(each.tense == "each" for each in causes):
        return not has_span and (part.after_stop or "closed" in last.marks)
    if h.said_in(causes, "move") or any(
        it.word.during and not (it.has("state") or it.word.own) for it in facts
    ):
        is_new = _is_about_a_move(last) or "closed" in last.marks
        is_named = part.after_stop and h.THEY not in walk(part.items)
        return is_named or (is_new and h.THEY not in subjects)
    # "Kings skip. Knock when the suit changes": on a King, or on any card?
    is_anothers = any(it == h.THEY or isinstance(it, h.Said) for it in subjects)
    could_be_cause = not (is_anothers or all(it.has("state") for it in facts))
    return bool(way) and part.after_stop and could_be_cause


def _stands_alone(part: h.Part, last: Group, has_span: bool) -> bool:
    is_law = not any(isinstance(each, h.Order) or is_next_turn(each) for each in part.items)
    if "closed" in last.marks:
        return not (part.after_stop and not is_law and not part.topic)
    if has_span and is_law and last.has_source:
        return False
    is_whole = all(
        isinstance(each, h.Said) or getattr(each, "mood", "") in ("legal", "illegal", "out of turn")
        for each in part.items
    )
    is_whole |= all(_names_its_setting(each) for each in part.items)
    is_governed = any(each.sort != "label" for each in last.causes) and not part.after_stop
    if part.topic and is_law and is_governed:
        raise Unclear("parts")
    return bool(part.topic) or (part.after_stop and is_whole and h.SUCH not in walk(part.items))


def _names_its_setting(item: h.Item) -> bool:
    """`You may not play a Jack on a Jack` needs nothing from the sentence before it."""
    is_anyones = isinstance(item, h.Licence) and not isinstance(item.who, h.Said)
    return is_anyones and all(h.said_in(item, mark) for mark in ("move", "setting"))


def _played_in(group: Group) -> h.Condition | None:
    """The play that `it` means."""
    for rider in group.causes[:1]:
        if type(rider.value) is h.Did and h.said_in(rider.value, "move"):
            return rider.value.condition
    return None
