"""Finds the term that a noun phrase stands for."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from referee.english import syntax as s
from referee.english import tree as t
from referee.english.grammar.nouns import EIR
from referee.english.grammar.verbs import RIVALS
from referee.english.meaning import histories, possessing
from referee.english.meaning.scene import Scene, Unclear
from referee.english.tree import NUMBER, PLAYER, Conditions, Term
from referee.mechanics.declarations import Declaration

if TYPE_CHECKING:
    from referee.english.meaning.conditions import Meaning


def refer(
    meaning: Meaning, noun: s.Noun, wanted: Callable[[s.Known], bool] = lambda _: True
) -> tuple[Term, Conditions]:
    """The term for a noun, and the conditions that describe it."""
    scene = meaning.scene
    match noun:
        case s.Known(term):
            return term, ()
        case t.Name() | t.Setting():
            return (
                noun if noun.kind in (*t.QUANTITIES, t.TIME, t.TEXT) else scene.mention(noun)
            ), ()
        case s.Pronoun("this"):
            return _the_doing(meaning)
        case s.Pronoun():
            return _pronoun(meaning, noun, wanted), ()
        case s.Slot():
            return _blank(meaning, noun)
        case s.Owned(word, owner) if word is s.SAME_AGAIN and (
            place := _own_place(meaning, wanted)
        ):
            return _owned(meaning, place, s.Pronoun("em", PLAYER) if owner == EIR else owner)
        case s.Owned(word, owner):
            return _owned(meaning, word, owner)
        case s.HowMany(things):
            return possessing.how_many(meaning, things), ()
        case s.HowOften(clause, period):
            return histories.done(meaning, clause, period), ()
        case s.Arithmetic(op, left, right):
            (one, first), (other, second) = meaning.refer(left), meaning.refer(right)
            return t.Sum(op, one, other), first + second
        case s.Gerund(clause):
            conditions = meaning.of(scene.the_actor()).clause(clause)
            event = t.event_in(conditions)
            done = [a for a in event.args if a.kind in scene.vocabulary.occasions] if event else []
            if not done:
                raise Unclear("no_sense")
            return scene.mention(done[0]), conditions
        case s.Group(_, members) if noun.kind:
            var = variable(meaning, noun.kind)
            with scene.enclosed():
                branches = [meaning.quantify(each, lambda it: (t.Is(var, it),)) for each in members]
            return scene.mention(var), (t.Either(tuple(branches)),)
        case s.Thing(rank=s.Rank()):
            return histories.ranked(meaning, noun)
        case s.Thing():
            return _thing(meaning, noun)
    raise Unclear("no_sense")


def variable(meaning: Meaning, kind: str) -> t.Var:
    scene = meaning.scene
    return scene.occasion(kind) if kind in scene.vocabulary.occasions else scene.new(kind)


def _pronoun(meaning: Meaning, pronoun: s.Pronoun, wanted: Callable[[s.Known], bool]) -> Term:
    scene = meaning.scene
    found = {"hole": meaning.hole, "gap": meaning.gap}
    if pronoun.word in found:
        if (term := found[pronoun.word]) is None:
            raise Unclear("no_sense")
        return term
    if pronoun.word == "roll":
        return scene.it(lambda it: isinstance(it.term, t.Var) and it.kind == NUMBER)
    if pronoun.word == "goods":
        return scene.it(meaning.is_goods)
    if pronoun.word in ("it", "them"):
        return scene.it(lambda it: wanted(it) and pronoun.kind in (None, it.kind))
    if pronoun.word in ("e", "em", "eir", "self", "outer"):
        return scene.person(pronoun.word)
    raise Unclear("no_sense")


def _the_doing(meaning: Meaning) -> tuple[Term, Conditions]:
    """What `this` is in `This may be done only at a Depot`."""
    kind = meaning.scene.vocabulary.action_kind
    if not (kind and meaning.scene.form):
        raise Unclear("whom", words="this")
    return _action(meaning, s.Thing(kind, "the"))


def of_kind(meaning: Meaning, noun: s.Noun, kind: str) -> s.Noun:
    """`one` or `another`, where a thing of this kind is wanted."""
    if not (isinstance(noun, s.Thing) and "again" in noun.flags and not noun.kind):
        return noun
    if "whatever" in noun.flags:
        return s.Thing(kind, "a", mods=noun.mods)
    if kind in meaning.scene.vocabulary.goods:
        noun = replace(noun, flags=noun.flags - {"other"})
        if any(each.term.kind == kind for each in meaning.scene.mentions):
            return noun
    sort = meaning.scene.sorts.get(kind, ())
    if bool(sort) if kind == PLAYER else kind not in meaning.scene.sorts:
        raise Unclear("whom", words="another" if kind == PLAYER else "one")
    flags = noun.flags - {"again", "goods"}
    return replace(noun, kind=kind, mods=(*sort, *noun.mods), flags=flags, sort=sort)


def _with_rivals(thing: s.Thing) -> s.Thing:
    """`with the most` compares with others of the same sort. Only `the` rules out a tie."""

    def compared(mod: Any) -> Any:
        if not (isinstance(mod, s.Outnumbers) and mod.others == RIVALS):
            return mod
        shared = thing.det != "the" or "plural" in thing.flags
        return replace(mod, op=mod.op + "=" * shared, others=replace(RIVALS, mods=thing.sort))

    return replace(thing, mods=tuple(map(compared, thing.mods)))


def _blank(meaning: Meaning, slot: s.Slot) -> tuple[Term, Conditions]:
    scene, kind = meaning.scene, meaning.scene.vocabulary.action_kind
    if slot.outer:
        act = scene.occasions.get(kind or "")
        earlier = [
            m.term for m in scene.mentions if isinstance(m.term, t.Blank) and m.term.act != act
        ]
        if same := [each for each in earlier if each.label == slot.label]:
            return scene.take(same[-1]), ()
    if kind and scene.form:
        act = scene.occasion(kind)
        found = [b for b in scene.blanks(act, scene.form) if b.label.lower() == slot.label.lower()]
        if len(found) == 1:
            return scene.take(found[0]), (t.Is(act, t.Name(kind, scene.form)),)
    raise Unclear("whom", words=f"<{slot.label}>")


def _own_place(meaning: Meaning, wanted: Callable[[s.Known], bool]) -> Declaration | None:
    """What `eir own` is in `a Depot next to eir own`, where only one attribute would fit."""
    attributes = meaning.scene.vocabulary.all("attribute")
    found = [it for it in attributes if it.name == it.gives and wanted(s.Known(t.Var(0, it.gives)))]
    return found[0] if len(found) == 1 else None


def _owned(meaning: Meaning, word: Declaration, owner: s.Noun) -> tuple[Term, Conditions]:
    scene = meaning.scene
    if word is s.SAME_AGAIN:
        earlier = [m.term for m in scene.mentions if isinstance(m.term, t.Of)]
        if not earlier:
            raise Unclear("whom", words="that of")
        word = earlier[-1].word
        owner = s.Pronoun("em", PLAYER) if owner == EIR else owner
    is_described = meaning.gap is not None and meaning.gap == scene.local and scene.players()[1:]
    if owner == EIR and word.name == word.gives and (scene.outer or is_described):
        owner = s.Pronoun("outer", PLAYER)  # nobody needs telling that e is at eir own place
    elif owner == EIR and word.name == word.gives and meaning.gap and meaning.gap == scene.local:
        met = [m.term for m in scene.mentions if m.salient and m.term.kind == PLAYER]
        owner = s.Known(scene.take(met[0])) if met and met[0] != scene.local else owner
    count = len(scene.mentions)
    term, conditions = meaning.refer(
        of_kind(meaning, owner, word.of), lambda it: it.kind == word.of
    )
    if term.kind != word.of:
        raise Unclear("no_sense")
    if scene.local is not None and isinstance(owner, s.Thing) and owner.det != "the":
        scene.mentions[count:] = [replace(each, salient=False) for each in scene.mentions[count:]]
    return scene.mention(t.Of(word, term)), conditions


def _thing(meaning: Meaning, thing: s.Thing) -> tuple[Term, Conditions]:
    scene = meaning.scene
    if (
        thing.det == "no"
        or thing.terms
        or thing.flags & {"same", "only", "running"}
        or (thing.bound and thing.bound != s.Bound("", t.number(1)))
    ):
        raise Unclear("no_sense")
    _refuse_a_stray_ordinal(scene, thing)
    if thing.counter:
        return counter(meaning, thing), ()
    if thing.kind.startswith(s.TOPIC) and thing.mods:
        raise Unclear("no_sense")
    if thing.kind in scene.vocabulary.forms or thing.kind.startswith(s.TOPIC):
        return t.Name(thing.kind, ""), ()
    if "again" in thing.flags and "other" in thing.flags and not thing.kind:
        raise Unclear("whom", words="another")
    if "again" in thing.flags:
        thing = possessing.same_goods(meaning, thing)
    if "sort" in thing.flags:
        assert isinstance(thing.mods[0], s.Being)
        term, conditions = meaning.refer(thing.mods[0].other, meaning.is_goods)
        return term, conditions + meaning.describe(term, thing.mods[1:])
    if thing.kind == scene.vocabulary.action_kind:
        return _action(meaning, thing)
    if "role" in thing.flags or _has_a_part(scene, thing):
        return _role(meaning, thing)
    if (label := _blank_meant(scene, thing)) is not None:
        return _blank(meaning, s.Slot(label))
    thing = _with_rivals(thing)
    if (
        thing.det == "the"
        and "title" not in thing.flags
        and (known := _known(meaning, thing)) is not None
    ):
        return known, meaning.describe(known, thing.mods)
    earlier = (
        scene.players()
        if thing.kind == PLAYER
        else [m.term for m in scene.mentions if m.term.kind == thing.kind and m.salient]
    )
    term = thing.name or variable(meaning, thing.kind)
    conditions = ()
    is_one_more = "goods" in thing.flags and (thing.name or thing.sort) and bool(earlier)
    if "different" in thing.flags or (
        "other" in thing.flags
        and not (is_one_more and thing.det == "a" and "any" not in thing.flags)
    ):
        conditions = (t.Not((t.Is(term, _other_than(meaning, thing.kind, earlier)),)),)
    elif thing.det == "a" and thing.flags & {"second", "third"}:
        conditions = tuple(t.Not((t.Is(term, each),)) for each in earlier)
    scene.mention(term)
    scene.sorts[thing.kind] = thing.sort
    scene.introduced |= set() if "owned" in thing.flags else {term}
    return term, conditions + meaning.describe(term, thing.mods)


def _has_a_part(scene: Scene, thing: s.Thing) -> bool:
    """`the Player who Pushed em`, or `who was Pushed`, of the Action in hand."""
    if not (thing.kind == PLAYER and thing.det == "the" and scene.blanks_in_hand(PLAYER)):
        return False
    match thing.mods:
        case (s.Does(form, who, blanks, ()),) if form == scene.form:
            given = tuple(filter(None, blanks))
            is_doer = who == s.HOLE and given in ((), (s.Pronoun("em", PLAYER),))
            return is_doer or (who is None and blanks[:1] == given == (s.HOLE,))
    return False


def _refuse_a_stray_ordinal(scene: Scene, thing: s.Thing) -> None:
    """Here `the second Depot` can only be the second that has been spoken of."""
    spoken_of = {each.term for each in scene.mentions if each.term.kind == thing.kind}
    for before, word in enumerate(("first", "second", "third")):
        if word not in thing.flags:
            continue
        is_known = thing.det == "the" and len(spoken_of) > before - (thing.kind == PLAYER)
        is_one_more = thing.det == "a" and 0 < before <= len(spoken_of) and not thing.name
        if not (is_known or is_one_more) or thing.kind in scene.vocabulary.occasions:
            raise Unclear("which", kind=thing.kind)


def _blank_meant(scene: Scene, thing: s.Thing) -> str | None:
    """In the rule for [Painting <Depot>], `the Depot` is that one until another is spoken of."""
    if not scene.form or thing != s.Thing(
        thing.kind, "the", flags=thing.flags - {"plural", "that", "there"}
    ):
        return None
    labels = scene.vocabulary.forms[scene.form].labels
    fitting = [it for it in labels if scene.vocabulary.kind_of_blank(it) == thing.kind != PLAYER]
    is_new = not any(each.term.kind == thing.kind for each in scene.mentions)
    return fitting[0] if len(fitting) == 1 and is_new else None


def _known(meaning: Meaning, thing: s.Thing) -> Term | None:
    """What `the Depot` means. One with a description of its own needs no earlier mention."""
    scene, vocabulary = meaning.scene, meaning.scene.vocabulary
    narrowed = any(
        not (
            isinstance(m, s.Say)
            and len(m.args) <= 2
            and s.GAP not in m.args
            and not any(isinstance(a, s.Thing | s.Owned) for a in m.args)
        )
        for m in thing.mods
    )
    if "plural" in thing.flags and "that" not in thing.flags:
        return None
    if thing.kind in vocabulary.occasions:
        known = scene.the_thing(thing)
        if known is None and "that" in thing.flags and thing.kind not in scene.occasions:
            raise Unclear("whom", words=f"that {thing.kind}")
        return known or scene.mention(scene.occasion(thing.kind))
    if narrowed and "that" not in thing.flags:
        return None
    if thing.kind == PLAYER:
        return None if thing.mods and not scene.players() else scene.the_player(thing.flags)
    for place, word in enumerate(("first", "second", "third")):
        found = list(
            dict.fromkeys(
                m.term
                for m in scene.mentions
                if m.term.kind == thing.kind and isinstance(m.term, t.Var)
            )
        )
        if word in thing.flags and place < len(found):
            return scene.take(found[place])
    if "named" in thing.flags and len(blanks := scene.blanks_in_hand(thing.kind)) == 1:
        return scene.take(blanks[0])
    known = scene.the_thing(thing) or thing.name
    if known is None and "there" in thing.flags:
        # A phrase such as `goes Home` may have spoken of the place.
        for each in vocabulary.all("attribute"):
            if each.gives == thing.kind != each.name and each.name.lower() in scene.said:
                return t.Of(each, scene.person("e")) if each.of == PLAYER else None
    if known is None and not thing.mods:
        # Once some other place has been spoken of, `that Area` may be the one that it is in.
        places = [it.term for it in scene.mentions if it.term.kind in vocabulary.bearers]
        elsewhere = any(
            isinstance(it, t.Blank) and it.kind not in (PLAYER, *vocabulary.goods) for it in places
        )
        known = None if elsewhere else own(meaning, thing.kind, scene.the_actor())
        if known is None:
            raise Unclear("whom", words=f"the {thing.kind}")
    return known


def own(meaning: Meaning, kind: str, player: Term) -> Term | None:
    """A Player's own Depot, where an attribute has the name of its kind."""
    found = [
        w
        for w in meaning.scene.vocabulary.all("attribute")
        if w.name == w.gives == kind and w.of == PLAYER
    ]
    return t.Of(found[0], player) if found else None


def _other_than(meaning: Meaning, kind: str, earlier: Sequence[Term]) -> Term:
    scene = meaning.scene
    if kind in scene.vocabulary.occasions:
        raise Unclear("no_sense")
    # In `where <Player> is another Player`, e is other than someone besides the blank.
    others = [each for each in earlier if each != meaning.hole] or (
        earlier
        if kind == PLAYER and meaning.hole is not None and not isinstance(meaning.hole, t.Blank)
        else []
    )
    if kind == PLAYER and meaning.hole in earlier and not isinstance(meaning.hole, t.Blank):
        others = [meaning.hole] if meaning.hole else others
    if kind == PLAYER and not scene.players(salient=True):
        others = []  # a blank that has not been spoken of is no one to be other than
    if others:
        return scene.take(others[0] if kind == PLAYER else others[-1])
    found = scene.the_actor() if kind == PLAYER else own(meaning, kind, scene.the_actor())
    if found is None:
        raise Unclear("whom", words=f"another {kind}")
    return found


def counter(meaning: Meaning, thing: s.Thing) -> Term:
    """`eir Points`, as a number."""
    assert thing.counter is not None
    owners = [each.subject for each in thing.mods if isinstance(each, s.About)]
    if len(thing.mods) > len(owners[:1]):
        raise Unclear("no_sense")  # units are all alike, so no description picks some out
    owner = owners[0] if owners else s.Thing(thing.counter.of, "the")
    term, conditions = _owned(meaning, thing.counter, owner)
    if conditions:
        raise Unclear("no_sense")
    return term


def _action(meaning: Meaning, thing: s.Thing) -> tuple[Term, Conditions]:
    scene = meaning.scene
    act = scene.occasion(thing.kind)
    form = str(thing.name.value) if thing.name else scene.form if thing.det == "the" else None
    if (
        thing.det == "the"
        and not thing.name
        and (form is None or any(m.term == act for m in scene.mentions))
    ):
        known = [m for m in scene.mentions if m.term == act]
        if not known:
            raise Unclear("whom", words=f"this {thing.kind}")
        if form is None:
            return scene.take(act), meaning.describe(act, thing.mods)
    conditions: Conditions = ()
    if "other" in thing.flags:
        if not scene.form:
            raise Unclear("whom", words=f"another {thing.kind}")
        conditions = (t.Not((t.Is(act, t.Name(thing.kind, scene.form)),)),)
    scene.mention(act)
    if form:
        scene.mention_blanks(act, form)
        conditions += (t.Is(act, t.Name(thing.kind, form)),)
    return act, conditions + meaning.describe(act, thing.mods)


def _role(meaning: Meaning, thing: s.Thing) -> tuple[Term, Conditions]:
    """`the Pushed Player` names an Action, and one of those who take part in it."""
    scene, does = meaning.scene, thing.mods[0]
    assert isinstance(does, s.Does) and scene.vocabulary.action_kind
    if thing.det != "the":
        term = scene.mention(scene.new(thing.kind))
        return term, meaning.describe(term, thing.mods)
    act = scene.occasion(scene.vocabulary.action_kind)
    named = (t.Is(act, t.Name(act.kind, does.form)),)
    scene.form = does.form
    if does.who:
        term = scene.the_actor()
    else:
        blank = scene.blanks(act, does.form)[0]
        scene.the_actor()
        term = scene.take(blank)
    return term, named + meaning.describe(term, thing.mods[1:])
