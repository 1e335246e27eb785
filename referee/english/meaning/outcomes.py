"""Reads the effects of a sentence, and hangs them on their cause."""

from collections.abc import Sequence
from dataclasses import replace

from referee.english import syntax as s
from referee.english import tree as t
from referee.english.meaning import afterthoughts, fates, sequels
from referee.english.meaning.effects import Deeds, capped, for_each
from referee.english.meaning.qualifying import Qualifying, Terms, has_cause
from referee.english.meaning.scene import Unclear
from referee.english.tree import PLAYER, Conditions, Effects, Term


class Outcomes(Qualifying):
    def _flush(
        self,
        terms: Terms,
        parts: list[s.Part],
        shared: Sequence[s.Qualifier],
        subject: Term | None,
        written: s.Noun | None,
    ) -> None:
        if not parts:
            return
        said = parts[-1].predicate
        if "as long as" in self.scene.cues and isinstance(said, s.Becoming) and not said.span:
            raise Unclear("no_sense")  # it would last after that has ceased to be so
        deeds = Deeds(self.meaning)
        early = (
            [each for each in shared if each.sort == "when" or has_cause(each)] if subject else []
        )
        terms = self._qualify(
            replace(terms, each=list(terms.each), sorts=set(terms.sorts)), early, subject
        )
        effects = self._repeated(terms.each, lambda: self._effects(deeds, parts))
        self._qualify(terms, [each for each in shared if each not in early], subject)
        terms.sorts |= {
            each.sort for part in parts for each in part.qualifiers if each.sort == "instead"
        }
        if any(isinstance(node, s.Nothing) and node.denies for node in t.walk(parts)):
            terms.sorts.add("denies")
        if any(getattr(node, "comes_to", False) for node in t.walk(written)):
            terms.sorts.add("when")
        parts.clear()
        is_next = "next" in getattr(written, "flags", ()) or "next time" in self.scene.cues
        if is_next and not any(map(_uses_up, t.walk(effects))):
            raise Unclear("no_cause")
        context, ifs = terms.context + tuple(deeds.needs), terms.ifs + (terms.only or ())
        if "when" in terms.sorts:
            context, effects = fates.for_each_side_taken(context, effects, self.scene)
        context, effects = sequels.lifted(context, effects, self.scene)
        self._note_events(context)
        event = t.event_in(self.inherited + context)
        if self.is_placed and event and self.scene.is_journey(event.args) and not self.inherited:
            raise Unclear("before_or_after")
        owner = subject.owner if isinstance(subject, t.Of) else subject
        if (
            isinstance(owner, t.Var)
            and owner.id > self.before_subject
            and owner != self.scene.actor
        ):
            context, ifs, effects = sequels.spread(
                owner, written, event, context, ifs, effects, self.scene
            )
        sequels.add_effects(
            self.draft,
            self.inherited if self.mode == "sequel" else None,
            self.inherited + context if self.mode != "sequel" else context,
            ifs,
            effects,
            terms.sorts,
            subject,
        )
        if self.scene.is_race and not all(isinstance(e, t.Atom) and e.word.final for e in effects):
            raise Unclear("no_cause")
        if deeds.demands:
            afterthoughts.add_demands(self.draft, self.inherited + context, tuple(deeds.demands))
        for status, until in deeds.untils:
            afterthoughts.add_ending(self.draft, status, until)

    def _repeated(
        self, each: Sequence[s.Qualifier], inner: "sequels.MakeEffects", trailing: bool = False
    ) -> Effects:
        if not each:
            return inner()
        assert each[0].things is not None
        return for_each(
            self.meaning,
            each[0].things,
            lambda: self._repeated(each[1:], inner, trailing),
            each[0].sort == "random",
            trailing,
        )

    def _effects(self, deeds: Deeds, parts: Sequence[s.Part]) -> Effects:
        effects: Effects = ()
        subject: s.Noun | None = None
        for part in parts:
            subject = part.subject or subject
            if subject is None:
                raise Unclear("no_sense")
            if gone := [each for each in part.qualifiers if each.sort == "each gone"]:
                effects = sequels.for_each_gone(
                    effects, self._effect(deeds, part, subject), self.scene, gone[0].own
                )
            else:
                effects += self._effect(deeds, part, subject)
        return effects

    def _effect(self, deeds: Deeds, part: s.Part, subject: s.Noun) -> Effects:
        scene, predicate = self.scene, part.predicate
        is_person = subject.kind == PLAYER and subject != s.Pronoun("both", PLAYER)
        if is_person and not isinstance(subject, s.Known):
            return deeds.with_each(
                subject, lambda it: self._effect(deeds, part, s.Known(it)), PLAYER
            )
        term = subject.term if isinstance(subject, s.Known) else None
        person = term.owner if isinstance(term, t.Of) else term
        if person is not None and person.kind == PLAYER:
            scene.subject = person

        def inner() -> Effects:
            with scene.within(person):
                return self._deed(deeds, predicate, subject)

        each = [q for q in part.qualifiers if q.sort in ("each", "random")]
        is_spoken_of = any("that" in getattr(it, "flags", ()) for it in t.walk(predicate))
        effects = self._repeated(each, inner, not (is_spoken_of or any(it.own for it in each)))
        for cap in (caps := [q for q in part.qualifiers if q.sort == "cap"]):
            assert cap.things is not None
            effects = capped(effects, self.meaning.refer(cap.things)[0])
        events = len(self.own_events)
        terms = self._qualify(Terms(), [q for q in part.qualifiers if q not in each + caps], term)
        if len(self.own_events) > events:
            raise Unclear("two_events")
        for able in (q for q in part.qualifiers if q.sort == "able"):
            effects = sequels.if_able(effects, able, self.meaning)
        return (t.If(terms.all, effects),) if terms.all else effects

    def _deed(self, deeds: Deeds, predicate: s.Predicate, subject: s.Noun) -> Effects:
        if isinstance(predicate, s.Nested):
            return self._nested(deeds, predicate)
        if isinstance(predicate, s.OnceMore):
            return (afterthoughts.once_more(self.draft, self.scene.subject),)
        if isinstance(predicate, s.May | s.MayNot):
            if not isinstance(subject, s.Known):
                raise Unclear("no_sense")
            span = deeds.span(predicate.span, subject.term)
            return sequels.barred(self.meaning.of(subject.term), predicate, span)
        return deeds.of(predicate, subject)

    def _nested(self, deeds: Deeds, nested: s.Nested) -> Effects:
        def branch(statement: s.Statement) -> tuple[Conditions, Effects]:
            parts = list(self._expanded(statement.parts))
            shared, events = self._shared_qualifiers(parts), len(self.own_events)
            with self.scene.within(None):
                terms = self._qualify(Terms(), statement.fronted)
                effects = self._repeated(terms.each, lambda: self._effects(deeds, parts))
                self._qualify(terms, shared)
            if len(self.own_events) > events or terms.sorts & {"otherwise", "instead"}:
                raise Unclear("two_events")
            return terms.all, effects

        whose = self.scene.local
        self.scene.local = None
        span = nested.later and self._wait(deeds, nested.later, whose)
        conditions, then = branch(nested.sentence)
        if span:
            return (t.Later(span, (t.If(conditions, then),) if conditions else then),)
        otherwise: Effects = ()
        if nested.otherwise:
            inner, effects = branch(nested.otherwise)
            otherwise = (t.If(inner, effects),) if inner else effects
        return (t.If(conditions, then, otherwise),) if conditions else then

    def _wait(self, deeds: Deeds, ending: s.Clause, whose: Term | None) -> t.Atom | None:
        """`Three Turns later` counts the Turns of whoever it falls on."""
        is_anyones = isinstance(ending, s.Say) and None in ending.args
        return deeds.span(ending, whose or (self.scene.person("e") if is_anyones else None))


def _uses_up(effect: object) -> bool:
    """`The next Player to` is any Player who does, if the effects end what e came upon."""
    ends_a_status = isinstance(effect, t.Mark) and not effect.on
    return ends_a_status or (
        isinstance(effect, t.Atom) and effect.word.function.startswith("take_from_")
    )
