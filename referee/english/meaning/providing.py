"""Reads what a sentence lays down for good: a permission, a definition or a figure."""

from collections.abc import Sequence
from dataclasses import replace

from referee.english import syntax as s
from referee.english import tree as t
from referee.english.meaning.causes import named_form, without_histories
from referee.english.meaning.draft import Draft, Frame
from referee.english.meaning.effects import Deeds
from referee.english.meaning.outcomes import Outcomes
from referee.english.meaning.permissions import Permissions
from referee.english.meaning.qualifying import Terms, has_cause
from referee.english.meaning.scene import TwoThings, Unclear
from referee.english.tree import Conditions, Term
from referee.mechanics.declarations import Declaration


class Providing(Outcomes):
    def _is_definition(self, part: s.Part, terms: Terms, shared: Sequence[s.Qualifier]) -> bool:
        becoming = part.predicate
        if not (isinstance(becoming, s.Becoming) and becoming.standing and becoming.span is None):
            return False
        if (
            isinstance(part.subject, s.Known)
            and part.subject.kind in self.scene.vocabulary.occasions
        ):
            return True
        caused = (
            self.own_events
            or t.event_in(self.inherited)
            or any(map(self._names_an_event, (*shared, *part.qualifiers)))
        )
        return not caused

    def _names_an_event(self, qualifier: s.Qualifier) -> bool:
        """A phrase may stand for something that happens, or for how things are."""
        if not (has_cause(qualifier) and qualifier.clause):
            return False
        try:
            conditions = replace(self.meaning, scene=self.scene.fork()).clause(qualifier.clause)
        except (Unclear, TwoThings):
            return True
        return any(map(t.is_event, t.walk(without_histories(conditions))))

    def _otherwise(self, said: s.Clause) -> tuple[s.Clause, bool] | None:
        """`is Royal only if` says when it is not, unless nothing else would make it so."""
        if not isinstance(said, s.Say):
            return said, False
        word, facts = said.word, self.scene.vocabulary.all("fact")
        if word.opposite:
            other = next(it for it in facts if word.opposite in (it.value, it.check))
            return replace(said, word=other), True
        is_given = any(
            (isinstance(it, t.Define) and it.fact.word == word)
            or (isinstance(it, t.Mark) and it.status.word == word)
            for it in t.walk([entry.provision for entry in self.draft.entries])
        )
        is_open = word.check or (word in self.scene.coined and not is_given)
        return None if is_open else (said, False)

    def _provide(
        self, terms: Terms, part: s.Part, subject: Term, written: s.Noun | None
    ) -> Conditions | None:
        """Adds what is not an effect. After an Action is granted, gives the event of it."""
        predicate, draft, scene = part.predicate, self.draft, self.scene
        before = self.inherited + terms.all
        if scene.is_race or any(
            (q.sort == "each gone" and not q.own) or q.counts for q in part.qualifiers
        ):
            raise Unclear("no_sense")
        if isinstance(predicate, s.May | s.MayNot | s.Must | s.Illegal):

            def late() -> Terms:
                return self._qualify(Terms(), part.qualifiers, subject)

            permissions = Permissions(draft, self.meaning.of(subject), self._note_events)
            return permissions.read(predicate, written, self.inherited, terms, late)
        sorts = {*terms.sorts, *(each.sort for each in part.qualifiers)}
        if sorts & {"otherwise", "anyway", "able"}:
            raise Unclear("instead")
        if isinstance(predicate, s.Existing):
            if any(each.sort != "aside" for each in part.qualifiers):
                raise Unclear("no_sense")
            draft.performed.add(scene.form or "")
            for quality in predicate.qualities:
                if subject.kind in scene.vocabulary.occasions:
                    event = Permissions(draft, self.meaning, self._note_events).happening(before)
                    draft.add(
                        t.Ban((*event, t.Not(self.meaning.of(subject).clause(quality)))), subject
                    )
                else:
                    draft.add(t.Define(Deeds(self.meaning).status(quality, subject), ()), subject)
            for figuring in predicate.terms:
                self._adjust(figuring, subject, before, [])
            draft.frame = Frame(before, subject)
            return None
        if isinstance(predicate, s.Becoming):
            late_terms = self._qualify(Terms(), part.qualifiers, subject)
            if late_terms.each or terms.each:
                raise Unclear("no_sense")
            said, truth, conditions = predicate.status, predicate.on, late_terms.all
            if late_terms.only and truth and (otherwise := self._otherwise(said)):
                said, truth = otherwise
                conditions = replace(late_terms, only=t.negated(late_terms.only)).all
            status = Deeds(self.meaning).status(said, subject)
            if not (before or conditions) and _is_likened_to_a_time(draft):
                raise Unclear("contrast")
            draft.add(t.Define(status, before + conditions, truth), subject)
            if truth and subject.kind not in (t.PLAYER, t.GAME, *scene.vocabulary.goods):
                scene.defined = s.Thing(subject.kind, "a", mods=(said,), sort=(said,))
            is_partial = bool(terms.ifs or terms.only or late_terms.all)
            draft.frame = Frame(self.inherited + terms.context, subject, is_partial=is_partial)
            return None
        if not isinstance(predicate, s.Figuring):
            raise Unclear("no_sense")
        thing, about = (
            (subject, ()) if predicate.subject == s.HOLE else self.meaning.refer(predicate.subject)
        )
        payer, who = (
            (subject, ())
            if predicate.payer == s.HOLE
            else self.meaning.refer(predicate.payer)
            if predicate.payer
            else (None, ())
        )
        is_an_aspect = isinstance(
            written if predicate.subject == s.HOLE else predicate.subject, s.Gerund
        )
        if (
            is_an_aspect
            and scene.is_journey([thing])
            and predicate.op == "set"
            and predicate.amount
        ):
            # What `crossing the river` costs is a part of what the journey does.
            if predicate.figure.gives == t.MINUTES:
                raise Unclear("as_well")
            predicate = replace(predicate, op="add")
        late_terms = self._qualify(Terms(), part.qualifiers, subject)
        if predicate.op == "set" and predicate.amount:
            besides = "besides" in terms.sorts | late_terms.sorts
            if besides or self._is_on_top(predicate.figure, named_form(before + about)):
                predicate = replace(predicate, op="add")
        conditions = before + about + who + late_terms.all
        self._adjust(predicate, thing, conditions, terms.each + late_terms.each, payer)
        draft.frame = (
            draft.frame
            if draft.frame and draft.frame.form
            else Frame(self.inherited + terms.context + about, thing)
        )
        return None

    def _is_on_top(self, figure: Declaration, form: str | None) -> bool:
        """`also costs 2 Coins` adds to a cost, unless it likens one thing to another."""
        if not self.scene.cues & {"also", "additionally"}:
            return False
        earlier = [
            named_form(it.provision.conditions)
            for it in self.draft.entries
            if isinstance(it.provision, t.Adjust) and it.provision.figure is figure
        ]
        if form in self.draft.defines:
            return form in earlier
        if earlier:
            raise Unclear("as_well")
        return True


def _is_likened_to_a_time(draft: Draft) -> bool:
    """`Beta is also Shut` may be so always, or only when the sentence before says."""
    earlier = draft.last.conditions if isinstance(draft.last, t.Define) else ()
    is_likened = bool(draft.scene.cues & {"also", "likewise", "similarly"})
    return is_likened and any(not t.variables(each) for each in earlier)
