"""Settles a parsed house rule into its tree, or says why its meaning cannot be told."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from referee.english.house import tree as h
from referee.english.house.causes import branches, cause_of, less, occasions, overlap
from referee.english.house.frames import about
from referee.english.house.groups import CAUSES, Clause, Group, groups_of, is_next_turn
from referee.english.house.laws import rulings, so_long_as
from referee.english.house.lexicon import Lexicon
from referee.english.house.onlookers import with_others_named
from referee.english.house.players import Scene, doers
from referee.english.house.replacing import with_replacements
from referee.english.meaning.scene import Unclear
from referee.english.tree import replaced, walk


def settle(parts: Sequence[h.Part], scene: Scene) -> tuple[h.Provision, ...]:
    """Raises Unclear. If the scene's two ways give different trees, it has two readings."""
    lexicon, way = scene.lexicon, scene.way
    toggles = [it for part in parts for it in (*part.before, *part.after) if it.sort == "toggle"]
    if toggles[1:]:
        raise Unclear("parts")
    named = [each for each in walk(tuple(parts)) if isinstance(each, h.Cards)]
    if len(named) == 1 and named[0].is_further and named[0] != lexicon.pack.whole:
        raise Unclear("which_card")  # any King, or one that is played on a King?
    found: list[h.Provision] = []
    titles: list[Clause] = []
    for group in groups_of(parts, lexicon, way):
        if not group.has_source and "now" not in group.marks:
            titles += [each for each in group.clauses if isinstance(each.item, h.Order)]
            group.clauses = [each for each in group.clauses if each not in titles]
        group = with_others_named(group, lexicon, way)
        scene = scene.next(follows_on="follows" in group.marks)
        found += _provisions(group, scene)
    found = _exceptions_last(_merged(with_replacements(found, lexicon, way), lexicon, way), lexicon)
    if not found or not all(_is_title(each, h.said_in(tuple(found))) for each in titles):
        raise Unclear("no_cause")
    if h.SUCH in walk(tuple(found)):
        raise Unclear("which_card")
    if not all(map(_is_within_limits, h.said_in(tuple(found)))):
        raise Unclear("out_of_range")
    if _punishes_an_offence(tuple(found), scene.you):
        raise Unclear("out_of_turn")
    is_reordered = any(it.args[1] != 1 for it in h.said_in(tuple(found), "reorders"))
    if is_reordered and any(_is_range(it, lexicon) for it in walk(parts)):
        raise Unclear("which_card")  # "higher than 10 (Aces are high)"
    if toggles:
        cause = cause_of(toggles[0].value, lexicon)
        return (h.Trigger(cause, (h.Lasting("switch", tuple(found)),)),)
    return tuple(found)


def _is_within_limits(said: h.Said) -> bool:
    """A mark such as `1 to 10` limits the numbers that a word takes."""
    limits = filter(None, (re.fullmatch(r"(\d+) to (\d+)", mark) for mark in said.word.marks))
    numbers = [each for each in said.args if isinstance(each, int)]
    return all(int(it[1]) <= number <= int(it[2]) for it in limits for number in numbers)


def _is_range(node: object, lexicon: Lexicon) -> bool:
    if not isinstance(node, h.Cards) or node == lexicon.pack.whole:
        return False
    return not (lexicon.pack.is_one_rank(node) or lexicon.pack.is_suits(node))


def _is_title(clause: Clause, later: Sequence[h.Said]) -> bool:
    """Whether it only says in short what comes after, as `Draw two:` may."""
    item = clause.item
    if not isinstance(item, h.Order) or item.who not in (h.UNSAID, h.NOBODY):
        return False
    if item.who == h.UNSAID and not clause.is_heading:
        return False
    return any(_says_again(item.deed, each) for each in later)


def _says_again(short: h.Said, full: h.Said) -> bool:
    is_kin = short.word.of and short.word.of == full.word.of and short.has("plain")
    is_within = short == full or short in full.args[:1]  # as a duty is within its forfeit
    return is_within or bool(is_kin and (short.args or (1,))[0] == (full.args or (1,))[0])


def _provisions(group: Group, scene: Scene) -> Iterator[h.Provision]:
    lexicon, riders = scene.lexicon, group.riders
    if group.topic and not (group.causes and any(each.span for each in group.clauses)):
        riders = [h.Rider("label", h.Did(h.NOBODY, group.topic)), *riders]
    causes = [each for each in riders if each.sort in CAUSES]
    if any(each.sort == "once" and each.tense == "each" for each in causes):
        raise Unclear("first_time")
    is_at_once = all(isinstance(it.item, h.Order) and not it.span for it in group.clauses)
    topic = group.topic if is_at_once else None
    if topic and any(_is_anothers_play(each, topic) for each in group.causes):
        raise Unclear("which_card")
    if causes:
        scene.begin(causes[0])
    has_acted = False
    # In "2: Draw two: the next player draws two", the first deed is only a title.
    clauses = list(group.clauses)
    deeds = [it.item.deed for it in clauses[1:] if isinstance(it.item, h.Order)]
    if deeds and clauses[1].after_stop and scene.doer == h.NOBODY:
        clauses[0].is_heading |= bool(h.said_in(clauses[0].item, "burden"))
    if deeds and clauses[0].is_heading and _is_title(clauses[0], deeds):
        del clauses[0]
    _refuse_idle_choices(clauses)
    burdens: list[tuple[h.Act, list[h.Rider]]] = []
    for clause in clauses:
        item, they = clause.item, None
        if (
            isinstance(item, h.Licence)
            and item.who in (h.UNSAID, h.THEY)
            and not clause.is_of_topic
        ):
            item = replace(item, who=scene.last or item.who)
        if _may_be_of_the_next_card(clause, group):
            raise Unclear("which_card")
        is_next = is_next_turn(item) or (clause.span and clause.span.sort == "next")
        if (
            clause.span
            and clause.is_personal
            and causes
            and not is_next
            and _is_ones_own(clause, scene)
        ):
            raise Unclear("for_one")
        if isinstance(item, h.Order) and clause.span and _is_standing_duty(clause, group):
            # "Everyone must say this with every card, until ..."
            is_closed = "closed" in group.marks
            duty = h.Part((item,), after=tuple(group.riders if is_closed else clause.riders))
            lasting = _lasting(h.Bracketed((duty,)), clause, scene)
            yield from _trigger([] if is_closed else riders, (lasting,), None, scene, False)
            continue
        if isinstance(item, h.Order):
            act, they = _act(item, clause, scene)
            if (act, clause.riders) in burdens:
                raise Unclear("repeated")
            burdens += [(act, clause.riders)] * (act.deed.has("burden") and not clause.is_heading)
            effects: tuple[h.Act | h.Lasting, ...] = () if item.deed.has("idle") else (act,)
        elif is_next or (clause.span and (group.causes or clause.span.sort != "always")):
            own = clause.is_of_topic and not group.causes and not is_next
            if is_next and not (causes if is_next_turn(item) else group.causes):
                raise Unclear("no_cause")
            effects, they = (_lasting(item, clause, scene),), lexicon.said("next")
            if own:
                yield h.Trigger((), effects)
                continue
        else:
            if clause.is_later or "once only" in group.marks:
                raise Unclear("span")
            if has_acted and not clause.is_of_topic:
                raise Unclear("parts")
            named = group.causes[:1] if clause.is_of_topic and not group.topic else []
            if named and named[0].sort == "once":
                raise Unclear("span")
            if named and named[0].sort != "label" and not isinstance(item, h.Licence):
                raise Unclear("no_condition")
            limits = [each for each in group.riders if each not in named]
            closing = [
                replace(it, sort="closing") if it.sort == "when" else it for it in clause.riders
            ]
            yield from _laws(item, [*limits, *closing], scene)
            continue
        has_acted = True
        once = bool({"once", "once only"} & group.marks)
        if effects:
            yield from _trigger([*riders, *clause.riders], effects, they, scene, once)


def _refuse_idle_choices(clauses: Sequence[Clause]) -> None:
    """`Choose a player` does nothing itself, so that player must be spoken of again."""
    for at, clause in enumerate(clauses):
        if isinstance(clause.item, h.Order) and clause.item.deed.has("idle"):
            (who,) = clause.item.deed.args
            later = [*walk(tuple(each.item for each in clauses[at + 1 :]))]
            is_used = h.THEY in later or h.THEM in later or h.said_in(tuple(later), "chosen")
            if not is_used or (isinstance(who, h.Said) and not who.has("choice")):
                raise Unclear("said_or_chosen")


def _may_be_of_the_next_card(clause: Clause, group: Group) -> bool:
    """In `after a 9 it has to be lower`, it is hardly the 9 that must be lower."""
    item = clause.item
    is_duty = isinstance(item, h.Licence) and h.Not in map(type, walk(item.play))
    is_after = clause.span or any(each.sort in ("after", "label") for each in group.causes)
    return bool(is_duty and is_after and clause.is_of_topic and not group.topic)


def _punishes_an_offence(found: Sequence[h.Provision], you: h.Said | None) -> bool:
    """A play out of turn sets off nothing unless it is allowed, which few who punish it mean."""
    if any(isinstance(each, h.Ruling) and each.verdict == "out of turn" for each in walk(found)):
        return False
    return any(
        isinstance(act, h.Act) and act.who == you and {"burden", "forfeit"} & {*act.deed.word.marks}
        for each in walk(found)
        if isinstance(each, h.Trigger)
        if any(fact.has("offence") for branch in each.cause for fact in branch.holds)
        for act in each.effects
    )


def _is_anothers_play(cause: h.Rider, topic: h.Condition) -> bool:
    """`If you play a heart, Kings skip` is hardly about the King of hearts."""
    plays = [it for it in walk(cause) if type(it) is h.Did and it.who != h.IT]
    cards = [set(getattr(it.args[0], "members", ())) for it in h.said_in((*plays, topic), "move")]
    return any(not (one <= other or other <= one) for one in cards for other in cards)


def _is_ones_own(clause: Clause, scene: Scene) -> bool:
    """What lasts holds for all, but `you cannot speak for a round` may be for one player."""
    is_once = isinstance(clause.item, h.Order) and not clause.riders
    return not is_once and (scene.doer != h.NOBODY or h.THEY in walk(clause.item))


def _is_standing_duty(clause: Clause, group: Group) -> bool:
    if "closed" in group.marks:
        return clause.span is not None and clause.span.sort != "always"
    return any(each.sort == "when" for each in clause.riders)


def _act(order: h.Order, clause: Clause, scene: Scene) -> tuple[h.Act, h.Said | None]:
    if clause.span and (clause.span.sort != "always" or h.is_marked(order.who, "group")):
        raise Unclear("span")
    if order.mood == "may" and order.deed.word.own:
        by_choice = h.Said(scene.lexicon.words[order.deed.word.own])
        order = h.Order(h.THE_PLAYER, by_choice, "must")
    deed, mood, before = order.deed, order.mood, scene.last_order
    who = None if order.who == h.NOBODY else scene.subject(order, clause.after_stop)
    if not mood and order.who == h.UNSAID and before and before.mood == "may":
        mood = "gets"
    optional = deed.has("optional") and (mood == "may" or (mood == "gets" and who == scene.you))
    if mood == "may" and not (optional or deed.has("idle") or deed.has("harmless")):
        raise Unclear("no_option")
    deed = scene.objects(deed, who)
    is_other = who not in (None, scene.you)
    if is_other and (optional or h.said_in(deed, "choice")):
        raise Unclear("choice")
    if any(it.args[0].value == deed.word.of for it in h.said_in(scene.cause, "change")):
        raise Unclear("said_or_chosen")  # "When you change the suit, name the new suit"
    is_after_a_run = scene.doer == h.NOBODY and h.said_in(scene.cause, "several")
    if deed.word.of == "suit" and is_after_a_run and order.who == h.YOU and mood == "must":
        raise Unclear("said_or_chosen")  # "After three hearts in a row, you must change suit"
    if clause.is_later and not _can_wait(deed, who, scene):
        raise Unclear("not_later")
    if deed.has("answered") and not h.is_marked(who, "next"):
        raise Unclear("answer")
    if deed.has("another turn") and who and (who.has("next") or who.has("group")):
        raise Unclear("whom")
    is_standing = all(it.has("beforehand") for it in h.said_in(scene.cause))
    if deed.has("another turn") and is_standing and any(map(_is_bound, walk(scene.cause))):
        raise Unclear("no_cause")  # each further turn would earn another
    if deed.word.of == "draw" and not is_other and h.said_in(scene.cause, "stuck"):
        raise Unclear("parts")  # as well as the usual card, or in place of it
    if deed.has("one to one") and h.said_in((who, deed), "group"):
        raise Unclear("all_at_once")
    if who and not deed.has("idle"):
        scene.last, scene.last_order = who, replace(order, mood=mood)
    return h.Act(who, deed, optional, clause.contrast), scene.they_after(who, deed)


def _is_bound(node: object) -> bool:
    return isinstance(node, h.Size) and node.op != "=="


def _can_wait(deed: h.Said, who: h.Said | None, scene: Scene) -> bool:
    """Words are owed until a player's next turn, unless e is sending this one. Deeds are not."""
    if deed.word.of == "skip" or h.is_marked(who, "next"):
        return True
    sent = set(scene.lexicon.marked("move").during + scene.lexicon.marked("draw").during)
    is_sending = bool(sent & occasions(h.said_in(scene.cause), scene.lexicon))
    return deed.has("asked") and not (who == scene.you and is_sending)


def _laws(
    item: h.Item, riders: Sequence[h.Rider], scene: Scene, for_a_turn: bool = False
) -> Sequence[h.Provision]:
    if isinstance(item, h.Licence):
        who = item.who
        is_anyone = (
            not isinstance(who, h.Said) or who.has("everyone") or (for_a_turn and who.has("next"))
        )
        sort = "unless" if item.mood == "only by" else "when"
        item = replace(item, mood="may not") if item.mood == "only by" else item
        if isinstance(who, h.Whoever) and not who.beside:
            riders = [*riders, h.Rider(sort, h.Did(h.YOU, who.condition))]
        elif h.is_marked(who, "holder"):
            riders = [*riders, h.Rider(sort, scene.lexicon.said("is who", who))]
        elif isinstance(who, h.Whoever | h.Nth) or not is_anyone:
            raise Unclear("whom")
        if h.IT in doers(tuple(riders)) and not h.said_in(item.play, "move"):
            raise Unclear("which_card")
        if any(each.sort == "once" for each in riders):
            raise Unclear("span")
        limits = [
            h.Rider(
                "unless" if it.sort == "except" else it.sort, scene.before_the_play(it.value, [who])
            )
            for it in riders
        ]
        play = replaced(item.play, lambda it: _own_play(it, scene))
        return rulings(replace(item, play=play), limits, scene.lexicon, scene.way, for_a_turn)
    if isinstance(item, h.Bracketed):
        laws = settle(item.parts, Scene(scene.lexicon, scene.way))
    else:
        assert isinstance(item, h.Said)
        laws = (item,)
    return [so_long_as(riders, laws, scene.lexicon)] if riders else laws


def _own_play(node: object, scene: Scene) -> h.Condition | None:
    if type(node) is not h.Did:
        return None
    is_own = node.who in (h.YOU, h.UNSAID, h.NOBODY) and bool(h.said_in(node, "move"))
    return node.condition if is_own else scene.before_the_play(node, [])


def _lasting(item: h.Item, clause: Clause, scene: Scene) -> h.Lasting:
    span = clause.span or h.Rider("next")
    if span.sort == "next" and (not isinstance(item, h.Licence) or item.who == h.YOU):
        raise Unclear("span")
    if is_next_turn(item) and span.sort != "next":
        raise Unclear("span")
    laws = tuple(_laws(item, [], scene, for_a_turn=span.sort == "next"))
    if span.sort == "until":
        ending = about(span.value, scene.cause) if scene.cause else span.value
        until = cause_of(
            Scene(scene.lexicon, 0, h.NOBODY).as_it_happens(ending, None), scene.lexicon
        )
        return h.Lasting("until", laws, until=until)
    if isinstance(item, h.Licence) and h.is_marked(item.who, "next card"):
        return h.Lasting("card", laws)
    if span.sort == "card" and not all(isinstance(each, h.Ruling) for each in laws):
        raise Unclear("span")
    if span.sort in ("next", "turns"):
        return h.Lasting("turns", laws, span.value or 1)
    return h.Lasting(span.sort, laws)


def _trigger(
    riders: Sequence[h.Rider],
    effects: tuple[h.Act | h.Lasting, ...],
    they: h.Said | None,
    scene: Scene,
    once: bool,
) -> Iterator[h.Trigger]:
    lexicon, conditions = scene.lexicon, list[h.Condition]()
    if not riders:
        yield h.Trigger((), effects)
        return
    if scene.doer == h.THEY and they and they != scene.you:
        # "Everyone must knock when they play a 7": each for eir own play.
        if not (they.has("everyone") or they.has("holder")):
            raise Unclear("whom")
        conditions += [lexicon.said("is who", they)] * they.has("holder")
        effects = replaced(effects, lambda each: scene.you if each == they else None)
        they = scene.you
    is_of_the_next = all(isinstance(it, h.Lasting) and it.span == "card" for it in effects)
    for rider in riders:
        condition = scene.as_it_happens(rider.value, they)
        if (
            rider is riders[0]
            and h.is_marked(condition, "under")
            and they != scene.you
            and not h.said_in(tuple(riders), "draw")
            and (is_of_the_next or not scene.way)
        ):
            # "If the top card is a 2, the next player draws": on a 2, or after one?
            condition = lexicon.said("move", *h.said_in(condition)[0].args)
        conditions.append(h.Not(condition) if rider.sort in ("unless", "except") else condition)
    cause = cause_of(
        _as_it_stands(_beforehand(h.All(tuple(conditions)), lexicon), lexicon), lexicon
    )
    if any(all(each.has("state") for each in branch.holds) for branch in cause):
        raise Unclear("no_cause")
    yield h.Trigger(cause, effects, once)


def _as_it_stands(condition: h.Condition, lexicon: Lexicon) -> h.Condition:
    """When a player draws, the top card is not one that is being played on."""

    def showing(fact: object) -> h.Said | None:
        if isinstance(fact, h.Said) and fact.has("under"):
            return lexicon.said("showing", *fact.args)
        return None

    is_draw = all(h.said_in(each.holds, "draw") for each in branches(condition))
    return replaced(condition, showing) if is_draw else condition


def _beforehand(condition: h.Condition, lexicon: Lexicon) -> h.Condition:
    """What a player has when e plays a card is what e had before it."""

    def earlier(fact: object) -> h.Said | None:
        if isinstance(fact, h.Said) and fact.has("beforehand"):
            return h.Said(lexicon.words[fact.word.before], fact.args)
        return None

    return replaced(condition, earlier) if h.said_in(condition, "move") else condition


def _merged(provisions: Sequence[h.Provision], lexicon: Lexicon, way: int) -> list[h.Provision]:
    """One trigger for each cause, in which what is said twice is done once."""
    found: dict[object, h.Provision] = {}
    for each in provisions:
        key = (each.cause, each.once) if isinstance(each, h.Trigger) else each
        earlier = found.get(key)
        if isinstance(each, h.Trigger) and isinstance(earlier, h.Trigger):
            each = replace(each, effects=tuple(dict.fromkeys((*earlier.effects, *each.effects))))
        found[key] = each
    kept = [
        _reversal_first(_once_each(it), lexicon, way) if isinstance(it, h.Trigger) else it
        for it in found.values()
    ]
    acts = [
        (each.cause, act)
        for each in kept
        if isinstance(each, h.Trigger)
        for act in each.effects
        if isinstance(act, h.Act) and act.deed.word.of and not act.deed.has("undoes")
    ]
    for at, (cause, act) in enumerate(acts):
        for other_cause, other in acts[:at]:
            is_shared = act.who == other.who or bool(h.said_in((act.who, other.who), "everyone"))
            is_kin = act.deed.word.of == other.deed.word.of and is_shared
            is_answered = act.who == other.who and act.deed.has("answered")
            if (is_kin or is_answered) and overlap(cause, other_cause, lexicon):
                raise Unclear("twice")
    return kept


def _exceptions_last(provisions: list[h.Provision], lexicon: Lexicon) -> list[h.Provision]:
    """The later of two rulings wins, so one that is wholly an exception to another follows it."""

    def is_exception(one: h.Provision, later: h.Provision) -> bool:
        if not (isinstance(one, h.Ruling) and isinstance(later, h.Ruling)):
            return False
        is_opposed = {one.verdict, later.verdict} == {"legal", "illegal"}
        return is_opposed and not less(one.cause, later.cause, lexicon)

    found: list[h.Provision] = []
    for each in provisions:
        exceptions = [it for it in found if is_exception(it, each)]
        if any(is_exception(each, it) for it in exceptions):
            raise Unclear("never")
        found = [*(it for it in found if it not in exceptions), each, *exceptions]
    return found


def _once_each(trigger: h.Trigger) -> h.Trigger:
    acts = [each for each in trigger.effects if isinstance(each, h.Act)]
    short = [
        one
        for one in acts
        for other in acts
        if one.deed != other.deed and _says_again(one.deed, other.deed)
        if one.who == other.who or (one.who is None and h.is_marked(other.who, "next"))
    ]
    return replace(trigger, effects=tuple(each for each in trigger.effects if each not in short))


def _reversal_first(trigger: h.Trigger, lexicon: Lexicon, way: int) -> h.Trigger:
    """Play reverses before anything else, so a next player who was spoken of earlier is renamed."""
    turns = [at for at, each in enumerate(trigger.effects) if h.said_in(each, "reverses")]
    if not turns:
        return trigger
    at, was_next = turns[0], lexicon.said("was next")

    def earlier(node: object) -> object:
        if isinstance(node, h.Lasting):
            return node
        if isinstance(node, h.Act) and node.deed.word.of == "skip":
            # It may as well be meant to fall on whoever is next afterwards.
            is_single = node.deed.has("plain") and node.deed.args in ((), (1,))
            is_next = node.who is None or node.who.has("next")
            return (
                h.Act(was_next, lexicon.said("misses")) if way and is_single and is_next else node
            )
        if isinstance(node, h.Act) and node.deed.has("answered"):
            return node
        return was_next if h.is_marked(node, "next") else None

    before = replaced(trigger.effects[:at], earlier)
    return replace(trigger, effects=(trigger.effects[at], *before, *trigger.effects[at + 1 :]))
