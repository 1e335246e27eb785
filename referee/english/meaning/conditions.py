"""Turns clauses into the conditions that they state."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from referee.english import syntax as s
from referee.english import tree as t
from referee.english.grammar.clauses import TURNS
from referee.english.meaning import histories, lists, paraphrases, possessing, referring
from referee.english.meaning.causes import named_form
from referee.english.meaning.scene import Scene, Unclear
from referee.english.tree import NUMBER, PLAYER, Conditions, Term

Body = Callable[[Term], Conditions]


@dataclass(frozen=True)
class Meaning:
    """Reads nouns and clauses in a scene, with these in the hole and the gap."""

    scene: Scene
    hole: Term | None = None
    gap: Term | None = None
    depth: int = 0

    def of(self, hole: Term | None) -> "Meaning":
        return replace(self, hole=hole)

    def refer(
        self, noun: s.Noun, wanted: Callable[[s.Known], bool] = lambda _: True
    ) -> tuple[Term, Conditions]:
        return referring.refer(self, noun, wanted)

    def is_goods(self, known: s.Known) -> bool:
        return known.kind in self.scene.vocabulary.goods

    def describe(self, term: Term, mods: Sequence[s.Clause]) -> Conditions:
        inner = replace(self, hole=term, gap=term)
        with self.scene.within(term, self.scene.local):
            return tuple(condition for mod in mods for condition in inner.clause(mod))

    def compare(self, term: Term, bound: s.Bound, bare: str = "==") -> Conditions:
        def against(noun: s.Noun, op: str) -> Conditions:
            if (
                isinstance(noun, s.Owned)
                and isinstance(noun.owner, s.Thing)
                and (noun.owner.det == "each" or "any" in noun.owner.flags)
            ):
                with self.scene.enclosed():
                    other, conditions = self.refer(noun)
                return (t.Not((*conditions, *t.negated((t.Compare(term, op, other),)))),)
            other, conditions = self.refer(noun, lambda it: it.kind in t.QUANTITIES)
            if (other.kind == t.MINUTES) != (term.kind == t.MINUTES):
                raise Unclear("no_sense")
            return (*conditions, _whole(t.Compare(term, op, other)))

        if bound.op == "between" and bound.upper:
            return against(bound.value, ">=") + against(bound.upper, "<=")
        if bound.op == "odd":
            return (t.Not(against(bound.value, "%")),)
        zero = bound.value == t.number(0)
        return against(bound.value, bound.op or ("==" if zero else bare))

    def quantify(
        self,
        noun: s.Noun,
        body: Body,
        wanted: Callable[[s.Known], bool] = lambda _: True,
        both: bool = False,
    ) -> Conditions:
        """The conditions under which `body` holds of a noun: of one, of none, of three, of all."""
        scene = self.scene
        match noun:
            case s.Thing() if noun.flags & {"extra", "less", "random"}:
                raise Unclear("no_sense")
            case s.Pronoun("both" | "either" as word):
                if len(players := scene.players()) != 2:
                    raise Unclear("whom", words=f"{word} of them")
                cases = [body(scene.take(each)) for each in players]
                return cases[0] + cases[1] if word == "both" else (t.Either(tuple(cases)),)
            case s.Group("and", members) if both:
                return tuple(c for each in members for c in self.quantify(each, body, wanted, both))
            case s.Group("or", members) if any(
                isinstance(m, s.Thing) and (m.bound or m.counter or m.det == "no") for m in members
            ):
                with scene.enclosed():
                    return (t.Either(tuple(self.quantify(each, body) for each in members)),)
            case s.Thing(det="no"):
                with scene.enclosed():
                    return t.negated(self.quantify(replace(noun, det="a"), body))
            case s.Owned(owner=s.Thing(det="no") as owner):
                with scene.enclosed():
                    return t.negated(
                        self.quantify(replace(noun, owner=replace(owner, det="a")), body)
                    )
            case s.Thing(bound=s.Bound("==", t.Name(value=1))) if noun.kind == PLAYER:
                # There is only one, so what follows can speak of em.
                alone = self.compare(
                    possessing.count_of(self, noun, body), s.Bound("==", t.number(1))
                )
                return alone + self.quantify(replace(noun, det="a", bound=None), body)
            case s.Thing() if noun.bound and _is_many(noun):
                return self.compare(possessing.count_of(self, noun, body), noun.bound, ">=")
            case s.Thing(det="each" | "all") if (
                both and noun.kind not in scene.vocabulary.occasions
            ):
                with scene.enclosed():
                    term, conditions = self.refer(replace(noun, det="a"))
                    return all_are(term, conditions, body(term))
            case s.Thing():
                noun = replace(noun, bound=None)
        term, conditions = self.refer(noun, wanted)
        return conditions + body(term)

    def clause(self, clause: s.Clause) -> Conditions:
        scene = self.scene
        match clause:
            case s.About(subject, predicate):
                return self._about(subject, predicate)
            case s.Joined("and", parts):
                return tuple(condition for each in parts for condition in self.clause(each))
            case s.Joined("each") if not scene.is_permitting:
                raise Unclear("all_or_any")
            case s.Aimed(target) if target.kind and len(scene.blanks_in_hand(target.kind)) == 1:
                blank = scene.blanks_in_hand(target.kind)[0]
                return self.of(blank)._being(blank, target)
            case s.Joined(_, parts):
                with scene.enclosed():
                    parts = lists.sharing_a_place(lists.sharing_an_object(scene, parts))
                    return (t.Either(tuple(map(self.clause, parts))),)
            case s.Negated(inner):
                return self._negated(inner)
            case s.Compared(subject, limit):
                return self.quantify(
                    subject, lambda it: self.compare(it, limit), lambda it: it.kind in t.QUANTITIES
                )
            case s.Being(subject, other):
                return self.quantify(subject, lambda it: self.of(it)._being(it, other))
            case s.Having(holder, things):
                return self.quantify(holder, lambda it: possessing.having(self, it, things))
            case s.Outnumbers():
                return possessing.outnumbers(self, clause)
            case s.Say():
                return self._say(clause)
            case s.Does():
                return self._does(clause)
            case s.Ever():
                return histories.ever(self, clause)
            case s.Nth():
                return histories.nth(self, clause)
            case s.Echo("owing"):
                if scene.owed is None:
                    raise Unclear("instead")
                return t.negated(possessing.having(self, *scene.owed))
            case s.Echo("time") if not scene.times and (scene.event or scene.occasions):
                return ()  # it is when the event happens
            case s.Echo("chosen"):
                return self._chosen()
            case s.Echo(what):
                said = scene.event if what == "event" else scene.times
                if not said:
                    raise Unclear("whom", words="does so" if what == "event" else "that time")
                return self._again(said) if what == "event" else said
        raise Unclear("no_sense")

    def _chosen(self) -> Conditions:
        """`A Depot may not be chosen`, of the blank of the Action in hand."""
        scene, hole = self.scene, self.hole
        if not (hole and scene.form):
            raise Unclear("whom", words="chosen")
        kinds = map(scene.vocabulary.kind_of_blank, scene.vocabulary.forms[scene.form].labels)
        blanks = tuple(s.HOLE if each == hole.kind else None for each in kinds)
        if blanks.count(s.HOLE) != 1:
            raise Unclear("whom", words="chosen")
        return self._does(s.Does(scene.form, None, blanks))

    def _again(self, said: Conditions) -> Conditions:
        """The last event, done by the subject of this clause."""
        event, scene = t.event_in(said), self.scene
        assert event is not None
        if not event.args:
            raise Unclear("whom", words="does so")  # nobody does the end of a week
        swaps: dict[t.Var, Term] = {}
        for arg in event.args:
            if isinstance(arg, t.Var) and arg.kind in scene.vocabulary.occasions:
                swaps[arg] = scene.occasion(arg.kind)
            elif isinstance(arg, t.Var) and arg.kind == PLAYER and self.hole is not None:
                swaps[arg] = self.hole
        return t.substituted(said, swaps)

    def _about(self, subject: s.Noun, predicate: s.Clause) -> Conditions:
        past = predicate.clause if isinstance(predicate, s.Negated) else predicate
        if (
            isinstance(past, s.Ever)
            and subject.kind in self.scene.vocabulary.occasions
            and getattr(subject, "det", "the") != "the"
        ):
            # In `[X] has been performed`, it is the earlier Action that has that name.
            earlier = replace(past, clause=s.About(subject, past.clause))
            return self.clause(earlier if past is predicate else s.Negated(earlier))

        def body(term: Term) -> Conditions:
            with self.scene.within(
                term.owner if isinstance(term, t.Of) else term,
                self.scene.local if self.gap else None,
            ):
                return self.of(term).clause(predicate)

        is_owner = predicate == s.Having(s.HOLE, s.GAP)
        everyone = isinstance(subject, s.Thing) and subject.det in ("each", "all") and not is_owner
        return self.quantify(subject, body, lambda it: s.takes(predicate, it), both=everyone)

    def _negated(self, inner: s.Clause) -> Conditions:
        before = self.scene.fork()
        with self.scene.enclosed():
            conditions = self.clause(inner)
        event = t.event_in(conditions)
        if event and event == t.event_in(before.event):
            # It is the same one if it has the same name, or is the one journey of the Turn.
            form, more = (
                named_form(conditions),
                tuple(c for c in conditions if c not in before.event),
            )
            if more and (
                self.scene.is_journey(event.args) or (form and form == named_form(before.event))
            ):
                self.scene.event = before.event
                return t.negated(more)
        if any(map(t.is_event, histories.outermost(conditions))):
            # `without singing` is about the shortest period, since nothing is happening now.
            self.scene.mentions[:], self.scene.occasions = before.mentions, before.occasions
            self.scene.form, self.scene.actor = before.form, before.actor
            self.scene.event = before.event
            done = replace(histories.done(self, inner, s.Period(TURNS)), either_order=True)
            return (t.Compare(done, "==", t.number(0)),)
        return t.negated(conditions)

    def _being(self, term: Term, other: s.Noun) -> Conditions:
        def same(it: Term) -> Conditions:
            if it.kind != term.kind:
                raise Unclear("no_sense")
            self.scene.mentions[:] = [
                replace(m, term=term)
                if m.term == it and isinstance(it, t.Var) and it.id > known
                else m
                for m in self.scene.mentions
            ]
            return (t.Is(term, it),)

        known, players = self.scene.last_id, self.scene.players()
        with self.scene.within(players[0] if players and isinstance(term, t.Blank) else None):
            return self.quantify(
                referring.of_kind(self, other, term.kind), same, lambda it: it.kind == term.kind
            )

    def _say(self, say: s.Say) -> Conditions:
        word, scene = say.word, self.scene
        if row := histories.in_a_row(scene, say):
            return self.clause(row)
        if word.sort == "phrase":
            return paraphrases.paraphrase(self, say)
        if word.sort not in ("fact", "relation", "event", "span"):
            raise Unclear("no_sense")

        if word.sort == "event" or (word.during and not lists.is_locative(say)):
            lists.refuse_all_at_once(scene, say.args, word.many)

        def fill(given: tuple[Term, ...]) -> Conditions:
            if len(given) == len(say.args):
                if word.sort == "event":
                    scene.caused_by(given)
                return (t.Atom(word, given),)
            arg, kind = say.args[len(given)], word.kinds[len(given)]

            def then(term: Term) -> Conditions:
                if term.kind != kind:
                    raise Unclear("no_sense")
                return fill((*given, term))

            if arg is None:
                return then(self.unnamed(kind))
            arg = referring.of_kind(self, arg, kind)
            if (
                word.sort == "event"
                and isinstance(arg, s.Thing)
                and (arg.det == "no" or _is_many(arg))
            ):
                raise Unclear("no_sense")
            scene.happening = word if word.sort == "event" else None
            return self.quantify(arg, then, lambda it: it.kind == kind, both=word.many)

        conditions = self.with_adjuncts(fill(()), say.adjuncts)
        if word.sort == "event":
            scene.event = tuple(
                c
                for c in conditions
                if t.is_event(c) or set(t.variables(c)) & set(scene.occasions.values())
            )
        elif not any(
            kind not in (t.TIME, NUMBER) and not scene.vocabulary.kinds.get(kind, word).counted
            for kind in word.kinds
        ):
            scene.times = conditions
        return conditions

    def unnamed(self, kind: str) -> Term:
        """Someone or something that the sentence leaves out, as a passive leaves out the doer."""
        var = referring.variable(self, kind)
        if kind == PLAYER:
            self.scene.unnamed.append(var)
        return var

    def with_adjuncts(
        self, conditions: Conditions, adjuncts: Sequence[s.Clause], patient: Term | None = None
    ) -> Conditions:
        """`at a Depot` and the like describe what is done if they can, and otherwise its doer.

        In `is Pushed at a Depot`, the `patient` takes the doer's place.
        """
        event = t.event_in(conditions)
        for adjunct in adjuncts:
            if (blank := self._blank_for(adjunct, named_form(conditions))) is not None:
                assert isinstance(adjunct, s.Say) and adjunct.args[1] is not None
                conditions += self.of(blank)._being(blank, adjunct.args[1])
                continue
            args = sorted(event.args, key=lambda arg: arg.kind == PLAYER) if event else []
            args = [patient if patient and it.kind == PLAYER else it for it in args]
            # Whoever makes a journey is at no one place while e does.
            if (
                self.scene.is_journey(args)
                and isinstance(adjunct, s.Say)
                and len(adjunct.args) > 1
                and " is " in adjunct.word.name
            ):
                args = [each for each in args if each.kind != PLAYER]
            for kind in self.scene.vocabulary.bearers if named_form(conditions) else ():
                args += self.scene.blanks_in_hand(kind) if kind != PLAYER else ()
            for arg in (each for each in args if s.takes(adjunct, s.Known(each))):
                attempt = self.scene.fork()
                try:
                    replace(self, scene=attempt).of(arg).clause(adjunct)
                except Unclear:
                    continue
                with self.scene.within(arg):
                    conditions += self.of(arg).clause(adjunct)
                break
            else:
                raise Unclear("no_sense")
        return conditions

    def _blank_for(self, adjunct: s.Clause, form: str | None) -> t.Blank | None:
        """`from a Depot` fills the blank of [Fetching from <Depot>], however it was reached."""
        if not (form and isinstance(adjunct, s.Say) and adjunct.args[:1] == (s.HOLE,)):
            return None
        kind = self.scene.vocabulary.action_kind
        ending = adjunct.word.name.removeprefix(f"<{kind}> is")
        blanks = self.scene.blanks_in_hand(adjunct.word.kinds[-1])
        return blanks[0] if len(blanks) == 1 and form.endswith(ending) else None

    def _does(self, does: s.Does) -> Conditions:
        scene, kind = self.scene, self.scene.vocabulary.action_kind or ""
        lists.refuse_all_at_once(scene, (does.who, *does.blanks))
        act = scene.occasion(kind)
        blanks = scene.blanks(act, does.form)
        who, conditions = self.refer(does.who) if does.who else (self.unnamed(PLAYER), ())
        event = (
            t.Atom(scene.vocabulary.occasions[kind], (who, act)),
            t.Is(act, t.Name(kind, does.form)),
        )
        scene.caused_by([who])
        scene.form = does.form
        scene.mention(act, salient=False)
        if does.topic and self.hole:
            scene.mention(t.Name(self.hole.kind, ""))
        nearer: Term | None = None
        for blank, noun in zip(blanks, [*does.blanks, *[None] * len(blanks)], strict=False):
            if noun is None:
                scene.mention(blank, salient=False)
            elif noun == s.Pronoun("em", PLAYER) and self.refer(noun)[0] == who:
                raise Unclear("whom", words="em")  # that would be `emself`
            elif _is_many(noun) or (isinstance(noun, s.Thing) and noun.det == "no"):
                raise Unclear("no_sense")
            else:
                # In `Pushes a Player to eir Home`, that could be the Home of either.
                with scene.within(nearer, who):
                    conditions += self.quantify(
                        referring.of_kind(self, noun, blank.kind),
                        partial(_same, blank),
                        partial(_is_of, blank.kind),
                    )
                nearer = blank if blank.kind == PLAYER and isinstance(noun, s.Thing) else nearer
        scene.event = event + conditions
        is_passive = does.who is None and s.HOLE in does.blanks
        patient = self.hole if is_passive and self.hole and self.hole.kind == PLAYER else None
        conditions = self.with_adjuncts(event + conditions, does.adjuncts, patient)
        scene.event = scene.event if scene.is_permitting else conditions
        return conditions


def all_are(term: Term, described: Conditions, so: Conditions) -> Conditions:
    """That all are so is that there are none which are not."""
    if not isinstance(term, t.Var):
        return (t.Not((*described, t.Not(so))),)
    return (
        t.Compare(
            t.Count(term, described + t.negated(so), different=term.kind != PLAYER),
            "==",
            t.number(0),
        ),
    )


def _same(blank: t.Blank, term: Term) -> Conditions:
    if blank.kind != term.kind:
        raise Unclear("no_sense")
    return (t.Is(blank, term),)


def _is_of(kind: str, known: s.Known) -> bool:
    return known.kind == kind


def _is_many(noun: s.Noun) -> bool:
    return isinstance(noun, s.Thing) and noun.bound not in (
        None,
        s.Bound("", t.number(1)),
        s.Bound(">=", t.number(1)),
    )


def _whole(compare: t.Compare) -> t.Compare:
    """`More than 2` is not made `at least 3`, but a count of `less than 1` is none."""
    if (
        compare.op == "<"
        and compare.right == t.number(1)
        and isinstance(compare.left, t.Count | t.Done)
    ):
        return t.Compare(compare.left, "==", t.number(0))
    return compare
