"""Turns what a sentence says is to happen into effects."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from referee.english import syntax as s
from referee.english import tree as t
from referee.english.meaning import possessing, referring
from referee.english.meaning.conditions import Meaning
from referee.english.meaning.scene import UNKNOWN, Unclear
from referee.english.tree import PLAYER, Effects, Term
from referee.mechanics.declarations import Declaration

_MOST_AT_RANDOM = 10


@dataclass
class Deeds:
    meaning: Meaning
    needs: list[t.Condition] = field(default_factory=list)
    """Conditions that the effects turn out to put on the whole sentence."""
    untils: list[tuple[t.Atom, s.Clause]] = field(default_factory=list)
    """Each status that lasts until something happens, and what."""
    demands: list[t.Condition] = field(default_factory=list)
    """What must be true of an Action's blanks, where an effect describes what fills them."""

    def with_each(
        self,
        noun: s.Noun | None,
        body: Callable[[Term], Effects],
        kind: str | None = None,
        is_object: bool = False,
    ) -> Effects:
        """Effects on someone or something that is known, on each of several, or on one by lot."""
        meaning, scene = self.meaning, self.meaning.scene
        if noun is None:
            return body(scene.the_actor())
        if isinstance(noun, s.Group) and noun.joint == "and":
            return tuple(e for each in noun.members for e in self.with_each(each, body, kind))
        if noun == s.Pronoun("both", PLAYER):
            if len(players := scene.players()) != 2:
                raise Unclear("whom", words="both Players")
            return tuple(effect for each in players for effect in body(scene.take(each)))
        if (
            isinstance(noun, s.Owned) and not isinstance(noun.owner, s.Pronoun | s.Known | s.Slot)
        ) or (isinstance(noun, s.Owned) and noun.owner == s.Pronoun("both", PLAYER)):
            return self.with_each(
                noun.owner, lambda it: self.with_each(replace(noun, owner=s.Known(it)), body, kind)
            )
        known, count = scene.last_id, len(scene.mentions)
        meant = referring.of_kind(meaning, noun, kind) if kind else noun
        term, conditions = meaning.refer(meant, lambda it: kind in (None, it.kind))
        if kind == PLAYER and term.kind in scene.vocabulary.occasions:
            term = scene.the_actor()  # what an Action does, its Player does
        if kind is not None and term.kind != kind:
            raise Unclear("no_sense")
        is_new = isinstance(term, t.Var) and term.id > known and term != scene.actor
        if not (is_new and isinstance(term, t.Var)) or term.kind in scene.vocabulary.occasions:
            self.needs += conditions
            return body(term)
        thing = meant if isinstance(meant, s.Thing) else s.Thing("", "a")
        at_random = "random" in thing.flags
        # `Any Player loses` is about them all. `is sent to any Depot` leaves a choice.
        is_any = "any" in thing.flags and not is_object
        every = thing.det in ("each", "all", "the") or "plural" in thing.flags or is_any
        if not (at_random or every):
            return body(self._chosen(term, conditions))
        effects = body(term)
        scene.mentions[count:] = [
            m for m in scene.mentions[count:] if term not in t.variables(m.term)
        ]
        if term.kind != PLAYER and is_object:
            scene.mention(t.Name(term.kind, UNKNOWN))
        return (t.ForEach(term, conditions, effects, at_random),)

    def _chosen(self, var: t.Var, conditions: t.Conditions) -> Term:
        """A choice is made by filling a blank."""
        scene = self.meaning.scene
        if (blank := scene.free_blank(var.kind)) is None:
            raise Unclear("who_chooses", kind=var.kind)
        self.demands += t.substituted(conditions, {var: blank})
        scene.mentions[:] = [each for each in scene.mentions if each.term != var]
        return scene.take(blank)

    def of(self, predicate: s.Predicate, subject: s.Noun) -> Effects:
        """The subject is put in the hole as it was written, since goods can be a subject too."""
        scene = self.meaning.scene
        if _is_a_doing(subject) and s.HOLE not in t.walk(predicate):
            self.needs += self.meaning.refer(subject)[1]  # `Singing raises eir Score`
        match predicate:
            case s.Swapping(word, other):
                return self.with_each(
                    subject,
                    lambda one: self.with_each(
                        other, lambda two: (t.Swap(t.Of(word, one), t.Of(word, two)),), PLAYER, True
                    ),
                    PLAYER,
                )
            case s.Passing():
                source, target, things = (
                    subject if each == s.HOLE else each
                    for each in (predicate.source, predicate.target, predicate.things)
                )
                assert things is not None
                is_price = predicate.willing and scene.form in scene.own_forms and scene.occasions
                return self._passing(source, target, things, predicate.must or bool(is_price))
            case s.Changing(what):
                what = (
                    subject
                    if what == s.HOLE
                    else replace(what, owner=subject)
                    if isinstance(what, s.Owned) and what.owner == s.HOLE
                    else what
                )
                return self.with_each(what, lambda it: self._changing(it, predicate), t.NUMBER)
            case s.Becoming():
                return self._becoming(predicate, subject)
            case s.Rolling(sides, dice):
                var = self.meaning.scene.new(t.NUMBER)
                self.meaning.scene.mention(var)
                return (t.Roll(var, sides, dice),)
            case s.Say(word, args) if word.sort == "verb":
                return self._verb(
                    predicate, [subject if each == s.HOLE else each for each in args], ()
                )
            case s.Nothing():
                return ()
        raise Unclear("no_sense")

    def _verb(self, say: s.Say, nouns: list[s.Noun | None], given: tuple[Term, ...]) -> Effects:
        if len(given) == len(nouns):
            return (t.Atom(say.word, given),)
        noun, kind = nouns[len(given)], say.word.kinds[len(given)]
        if noun is None and kind != PLAYER:
            noun = s.Thing(kind, "the")
        is_last = len(given) == len(nouns) - 1 and not self.meaning.scene.free_blank(kind)
        if say.word.many and is_last and noun is not None:
            # The last blank is a choice that the Player has, so all that fit are offered.
            offered = (
                replace(noun, det="each")
                if isinstance(noun, s.Thing) and noun.det == "a" and "random" not in noun.flags
                else noun
            )
            noun = replace(noun, joint="and") if isinstance(noun, s.Group) else offered
        return self.with_each(
            noun, lambda it: self._verb(say, nouns, (*given, it)), kind, bool(given)
        )

    def _passing(
        self, source: s.Noun | None, target: s.Noun | None, things: s.Noun, must: bool
    ) -> Effects:
        if isinstance(things, s.Group):
            if things.joint == "into":  # a fee, and the fund that it goes to
                if source is None or target is not None:
                    raise Unclear("no_sense")
                return self._passing(source, things.members[1], things.members[0], must)
            if things.joint == "or":
                raise Unclear("who_chooses", kind=things.kind)
            return tuple(
                e for each in things.members for e in self._passing(source, target, each, must)
            )
        occasions = self.meaning.scene.vocabulary.occasions
        if (
            source is not None
            and target is not None
            and (source.kind in occasions or source == s.IT)
        ):
            source = None  # an Action that gives something has none of its own to lose

        def party(noun: s.Noun | None, body: Callable[[Term | None], Effects]) -> Effects:
            if noun is None or noun == s.Pronoun("owner", PLAYER):
                return body(None)
            if isinstance(noun, s.Owned) and noun.word.holds:
                return body(t.Of(noun.word, t.Name(t.GAME, "the Game")))
            if isinstance(noun, s.Known) and t.is_fund(noun.term):
                return body(noun.term)
            return self.with_each(
                noun, body, PLAYER, is_object=source is not None and target is not None
            )

        owned = source == s.Pronoun("owner", PLAYER)
        return party(
            source,
            lambda giver: party(
                target, lambda taker: self._goods(giver, taker, things, must, owned)
            ),
        )

    def _goods(
        self, giver: Term | None, taker: Term | None, things: s.Noun, must: bool, owned: bool
    ) -> Effects:
        meaning, scene = self.meaning, self.meaning.scene
        thing = things if isinstance(things, s.Thing) else s.Thing("", "the")
        if "again" in thing.flags:
            things = thing = possessing.same_goods(meaning, thing)
        is_them = things == s.Pronoun("them")
        if is_them and ("a number" in scene.cues or not (giver or owned)):
            raise Unclear("how_many")
        if "owned" in thing.flags and not (giver or owned or thing.bound):
            raise Unclear("how_many")  # `gets eir Coins back`
        if "less" in thing.flags or thing.det == "no" or (thing.bound and thing.bound.op):
            raise Unclear("how_many")
        is_owed = giver is not None and (thing.name or thing.counter) and not thing.mods
        scene.owed = (giver, thing) if giver is not None and is_owed else None
        everything = (
            thing.det in ("all", "each")
            or is_them
            or (isinstance(things, s.Owned))
            or (thing.det == "the" and "plural" in thing.flags)
        )
        if not (everything or thing.bound or not thing.flags & {"plural", "some"}):
            raise Unclear("how_many")
        if thing.counter and not (everything or thing.bound or thing.det):
            raise Unclear("how_many")  # `gains Gold`
        count = (
            None if everything else self._number(thing.bound.value) if thing.bound else t.number(1)
        )

        def transfer(
            what: Term | Declaration, holder: Term | None, count: Term | None = count
        ) -> Effects:
            source = (holder or scene.the_actor()) if owned else giver
            if (count is None and source is None) or (holder and source and holder != source):
                raise Unclear("no_sense")
            # Nobody can name something to part with that e does not have.
            is_named = isinstance(what, t.Blank) and source is not None and source == scene.actor
            return (
                t.Transfer(
                    source,
                    taker,
                    t.Amount(count, what),
                    (must or is_named) and count is not None,
                    "extra" in thing.flags,
                ),
            )

        counter = things.word if isinstance(things, s.Owned) else thing.counter
        if counter is not None:
            if not counter.field or counter.of != PLAYER:
                raise Unclear("fixed", name=counter.name)
            owner = (
                things.owner
                if isinstance(things, s.Owned)
                else next((m.subject for m in thing.mods if isinstance(m, s.About)), None)
            )
            funds = [it for it in (giver, taker) if isinstance(it, t.Of) and t.is_fund(it)]
            if any(each.word.holds != counter.field for each in funds):
                raise Unclear("no_sense")
            person = next((it for it in (giver, taker) if it and it not in funds), None)
            with scene.within(person):
                holder = meaning.refer(owner)[0] if owner else None
            if holder or person or not funds:
                scene.mention(t.Of(counter, holder or person or scene.the_actor()))
            return transfer(counter, holder if giver or owned else None)
        if t.is_fund(giver) or t.is_fund(taker):
            raise Unclear("no_sense")
        if isinstance(things, t.Setting):
            return transfer(things, None)
        if (
            thing.det == "the"
            and thing.name
            and not (giver or owned)
            and scene.holder_of(thing.name)
        ):
            raise Unclear("as_well")  # `gains the Coin` speaks again of one that e has gained
        known = scene.last_id
        one = (
            replace(thing, bound=None, flags=thing.flags - {"different"})
            if isinstance(things, s.Thing)
            else things
        )
        with scene.within(giver or taker):
            what, conditions = meaning.refer(one, meaning.is_goods)
        goods = scene.vocabulary.goods.get(what.kind)
        if goods is None:
            raise Unclear("no_sense")
        holds = [
            c for c in conditions if isinstance(c, t.Atom) and c.word is goods and c.args[1] == what
        ]
        is_anothers = owned or (things == s.IT and giver is not None)
        holder = holds[0].args[0] if holds else scene.holder_of(what) if is_anothers else None
        rest = tuple(c for c in conditions if c not in holds)
        if not (isinstance(what, t.Var) and what.id > known):
            self.needs += rest
            scene.mention(what, holder=taker)
            return transfer(what, holder)
        source = (holder or scene.the_actor()) if owned else giver
        held = (t.Atom(goods, (source, what)),) if source else ()
        if everything:
            return (t.ForEach(what, held + rest, transfer(what, holder)),)
        if "of each kind" in thing.flags:
            return (t.ForEach(what, rest, transfer(what, holder)),)
        if "different" in thing.flags:
            raise Unclear("who_chooses", kind=what.kind)
        if "random" not in thing.flags:
            return transfer(self._chosen(what, held + rest), holder)
        if not isinstance(count, t.Name) or not 0 < int(count.value) <= _MOST_AT_RANDOM:
            raise Unclear("how_many")
        picks = [what, *(scene.new(what.kind) for _ in range(int(count.value) - 1))]
        once = t.ForEach(what, held + rest, transfer(what, holder, t.number(1)), at_random=True)
        return tuple(t.substituted(once, {what: each}) for each in picks)

    def _number(self, noun: s.Noun) -> Term:
        term, conditions = self.meaning.refer(noun, lambda it: it.kind == t.NUMBER)
        self.needs += conditions
        if term.kind != t.NUMBER:
            raise Unclear("no_sense")
        return term

    def _changing(self, what: Term, change: s.Changing) -> Effects:
        if not isinstance(what, t.Of):
            raise Unclear("no_sense")
        if what.word.fixed or not what.word.field:
            raise Unclear("fixed", name=what.word.name)
        with self.meaning.scene.within(what.owner):
            value = self._number(change.value)
            least, most = (
                self._number(each) if each else None for each in (change.least, change.most)
            )
        if change.op != "to":
            value = t.Sum(change.op, what, value)
        return (t.Assign(what, value, least, most),)

    def status(self, status: s.Clause, bearer: Term) -> t.Atom:
        match self.meaning.of(bearer).clause(status):
            case (t.Atom(word, args) as atom,) if word.value or word.check:
                if args[0].kind == word.kinds[0]:
                    return atom
            case (t.Atom(word),):
                raise Unclear("fixed", name=word.name)
        raise Unclear("no_sense")

    def span(self, span: s.Clause | None, bearer: Term | None) -> t.Atom | None:
        if not (isinstance(span, s.Say) and span.word.sort == "span"):
            return None
        with self.meaning.scene.within(bearer):
            kinds = zip(span.args, span.word.kinds, strict=True)
            holder = bearer if bearer is not None and bearer.kind == PLAYER else None
            if holder is None and (None, PLAYER) in zip(span.args, span.word.kinds, strict=True):
                raise Unclear("by_whom")
            args = tuple(
                s.Known(holder) if holder and arg is None and kind == PLAYER else arg
                for arg, kind in kinds
            )
            *conditions, atom = self.meaning.clause(replace(span, args=args))
        if conditions or not isinstance(atom, t.Atom):
            raise Unclear("no_sense")
        return atom

    def lasting(self, mark: t.Mark, said: s.Clause | None) -> t.Mark:
        """The mark with its span. Each event that would end it is noted."""
        ends = said.parts if isinstance(said, s.Joined) and said.joint == "or" else (said,)
        for each in filter(None, ends):
            if (span := self.span(each, mark.status.args[0])) is None:
                self.untils.append((mark.status, each))
            elif mark.span is None:
                mark = replace(mark, span=span)
            else:
                raise Unclear("no_sense")
        return mark

    def _becoming(self, becoming: s.Becoming, subject: s.Noun) -> Effects:
        scene, status = self.meaning.scene, becoming.status
        if status == s.Echo("status"):
            if scene.status is None:
                raise Unclear("no_sense")
            status = scene.status
        elif becoming.on and s.takes(status, s.Thing(PLAYER)):
            scene.status = status
        kind = status.word.kinds[0] if isinstance(status, s.Say) else None
        bearer = subject if becoming.subject == s.HOLE else becoming.subject
        if bearer == s.Pronoun("bearer"):
            bearer = t.Name(t.GAME, "the Game")

        def mark(term: Term) -> Effects:
            given = self.lasting(t.Mark(self.status(status, term), becoming.on), becoming.span)
            if not becoming.sole:
                return (given,)
            other = self.meaning.scene.new(term.kind)
            held, differs = self.status(status, other), t.Not((t.Is(other, term),))
            return (t.ForEach(other, (held, differs), (t.Mark(held, on=False),)), given)

        return self.with_each(bearer, mark, kind)


def _is_a_doing(noun: s.Noun) -> bool:
    return isinstance(noun, s.Gerund) or "action" in getattr(noun, "flags", ())


def for_each(
    meaning: Meaning,
    things: s.Noun,
    inner: Callable[[], Effects],
    at_random: bool,
    trailing: bool,
) -> Effects:
    """The effects once for each of some things. An amount is multiplied instead, if it can be.

    A Player in a `trailing` one is not whom a pronoun before it means.
    """
    assert isinstance(things, s.Thing)
    if things.counter or things.bound:
        return scaled(inner(), how_often(meaning, things))
    scene, count = meaning.scene, len(meaning.scene.mentions)
    var, conditions = meaning.refer(replace(things, det="a", name=None))
    if not isinstance(var, t.Var) or var.kind in scene.vocabulary.occasions:
        raise Unclear("no_sense")
    conditions += (t.Is(var, things.name),) if things.name else ()
    if trailing and var.kind == PLAYER:
        scene.mentions[count:] = [m for m in scene.mentions[count:] if m.term != var]
    effects = inner()
    if var not in t.variables(effects) and not at_random:
        _refuse_all_there_are(meaning, var, conditions)
    scene.mentions[count:] = [m for m in scene.mentions[count:] if m.term != var]
    return (t.ForEach(var, conditions, effects, at_random),)


def _refuse_all_there_are(meaning: Meaning, var: t.Var, conditions: t.Conditions) -> None:
    """`for each Card` leaves out whose they are, and does not mean all that the rules list."""
    is_goods = var.kind in meaning.scene.vocabulary.goods
    if var.kind != PLAYER and (
        t.variables(conditions) in ([], [var]) if is_goods else not conditions
    ):
        raise Unclear("which", kind=var.kind)


def how_often(meaning: Meaning, things: s.Thing) -> Term:
    """The number in `for each Point` or `for every two Cards that e holds`."""
    count = possessing.how_many(meaning, replace(things, bound=None, det="all"))
    if isinstance(count, t.Count):
        _refuse_all_there_are(meaning, count.var, count.conditions)
    if things.bound and things.bound.op in ("<", ">"):
        mark = meaning.refer(things.bound.value)[0]
        ends = (count, mark) if things.bound.op == ">" else (mark, count)
        return t.Sum("in excess of", *ends)
    if things.bound is None or things.bound.value == t.number(1):
        return count
    return t.Sum("over", count, meaning.refer(things.bound.value)[0])


def times(one: Term, other: Term) -> Term:
    return other if one == t.number(1) else t.Sum("times", one, other)


def scaled(effects: Effects, factor: Term) -> Effects:
    def scale(effect: t.Effect) -> t.Effect:
        match effect:
            case t.Transfer(amount=t.Amount(count, what)) if count is not None:
                return replace(effect, amount=t.Amount(times(count, factor), what))
            case t.Assign(target, t.Sum("plus" | "minus" as op, left, step)) if left == target:
                return replace(effect, value=t.Sum(op, left, times(step, factor)))
        raise Unclear("no_sense")

    return tuple(map(scale, effects))


def capped(effects: Effects, most: Term) -> Effects:
    """`a Coin for each Card, up to three`."""
    match effects:
        case (t.ForEach(var, conditions, inner, at_random=False),) if can_be_scaled(inner, var):
            return capped(scaled(inner, t.Count(var, conditions)), most)
        case (t.Transfer(amount=t.Amount(count, what)) as one,) if count is not None:
            if not isinstance(count, t.Name):  # of a fixed amount, it would limit the total held
                return (replace(one, amount=t.Amount(t.Sum("up to", count, most), what)),)
    raise Unclear("no_sense")


def can_be_scaled(effects: Effects, var: t.Var) -> bool:
    try:
        scaled(effects, var)
    except Unclear:
        return False
    return var not in t.variables(effects)
