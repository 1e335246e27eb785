"""Reads the `if`, `when` and `unless` of a sentence, in the scene that it inherits."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from referee.english import syntax as s
from referee.english import tree as t
from referee.english.grammar.nouns import ACTOR
from referee.english.meaning import causes, rewording, sequels
from referee.english.meaning.conditions import Meaning
from referee.english.meaning.draft import Draft
from referee.english.meaning.effects import how_often
from referee.english.meaning.permissions import Permissions
from referee.english.meaning.scene import Scene, Unclear
from referee.english.tree import PLAYER, Conditions, Term

Mode = Literal["fresh", "sequel", "parallel"]
"""A parallel sentence takes its subject from the one before, but has a cause of its own."""


_LIMITING = ("if", "unless", "only", "while")


@dataclass
class Terms:
    """What some qualifiers say."""

    context: Conditions = ()
    ifs: Conditions = ()
    only: Conditions | None = None
    each: list[s.Qualifier] = field(default_factory=list)
    sorts: set[str] = field(default_factory=set)
    concessions: tuple[s.Clause | None, ...] = ()
    """What follows each `even if`, or None where that could not be read."""

    @property
    def all(self) -> Conditions:
        return self.context + self.ifs + (self.only or ())


def has_cause(qualifier: s.Qualifier) -> bool:
    """Whether it names something that happens, going by its words alone."""

    def happens(node: object) -> bool:
        if isinstance(node, s.Ever | s.Negated):
            return False
        if isinstance(node, s.Does) or (isinstance(node, s.Say) and node.word.sort == "event"):
            return True
        if isinstance(node, s.Say) and node.word.sort == "phrase":
            return qualifier.sort == "when"
        if isinstance(node, s.About):
            return happens(node.predicate)
        if isinstance(node, s.Nth):
            return True
        return isinstance(node, s.Joined) and any(map(happens, node.parts))

    return qualifier.sort not in ("unless", "only") and happens(qualifier.clause)


def _is_standing(part: s.Part) -> bool:
    """In `Alpha is Shut and Beta is Shut on Mondays`, the day may be Alpha's too."""
    return getattr(part.predicate, "standing", False) and not part.qualifiers


def _about_the_subject(clause: s.Clause, subject: Term | None, scene: Scene) -> s.Clause:
    """`only at a Depot` is said of what is done if it can be, and otherwise of its doer."""
    if isinstance(clause, s.Joined):
        return replace(
            clause, parts=tuple(_about_the_subject(each, subject, scene) for each in clause.parts)
        )
    if isinstance(clause, s.About) and clause.subject == s.Pronoun("subject") and subject:
        return replace(clause, subject=s.Known(subject))
    if not (isinstance(clause, s.About) and clause.subject == s.Pronoun("doing")):
        return clause
    is_done = subject is not None and subject.kind in scene.vocabulary.occasions
    atom = t.event_in(scene.event)
    if subject and is_done:
        args = [subject, scene.the_actor()]
    else:
        args = sorted(atom.args, key=lambda arg: arg.kind == PLAYER) if atom else []
    if not args and subject and subject.kind in scene.vocabulary.goods:
        args = [scene.the_actor()]  # goods are bought where their buyer is
    said = clause.predicate
    having = isinstance(said, s.Having) and not getattr(said.things, "counter", None)
    fitting = [a for a in args if s.takes(said, s.Known(a)) and (a.kind == PLAYER or not having)]
    return replace(clause, subject=s.Known(fitting[0])) if fitting else clause


class Qualifying:
    def __init__(self, draft: Draft, mode: Mode) -> None:
        self.draft, self.mode = draft.fork(), mode
        self.scene = scene = self.draft.scene
        frame = draft.frame
        self.inherited: Conditions = ()
        if mode == "fresh" or frame is None:
            scene.mentions[:] = [m for m in scene.mentions if not t.variables(m.term)]
            scene.occasions, scene.actor, self.draft.frame = {}, None, None
        elif mode == "parallel":
            self.inherited = causes.about_the_subject(frame.context, scene)
            kept = {*t.variables(self.inherited), *t.variables(frame.subject), scene.actor}
            scene.mentions[:] = [m for m in scene.mentions if kept.issuperset(t.variables(m.term))]
            scene.occasions, scene.actor, self.draft.frame = {}, None, None
        else:
            self.inherited = frame.context
        self.meaning = Meaning(scene)
        self.own_events: list[t.Atom] = []
        self.before_subject, self.first_id = 0, scene.last_id
        self.has_when = False
        self.is_placed = False
        self.depends = False
        """It cannot stand alone, as `Otherwise` cannot."""

    def _expanded(self, parts: Sequence[s.Part], depth: int = 0) -> tuple[s.Part, ...]:
        """Puts its meaning in place of each phrase that stands for an effect or a whole clause."""
        found: list[s.Part] = []
        for part in parts:
            say = part.predicate
            if (
                part.subject == s.Pronoun("act")
                and found
                and isinstance(found[-1].predicate, rewording.DEEDS)
            ):
                # In `until e performs [X], which costs ...`, it is [X] that costs.
                acts = [
                    it
                    for it in t.walk(found[-1])
                    if isinstance(it, s.Thing) and "action" in it.flags and it.name
                ]
                part = (
                    replace(part, subject=replace(acts[-1], det="", mods=()))
                    if acts and isinstance(say, s.Figuring)
                    else part
                )
            if isinstance(say, s.Passing) and not (say.source or say.target):
                before = found[-1].predicate if found else None
                if not isinstance(before, s.Passing) or before.things == s.HOLE:
                    raise Unclear("no_sense")
                part = replace(part, predicate=replace(before, things=say.things))
            if isinstance(say, s.May) and say.then:
                found.append(replace(part, predicate=replace(say, then=())))
                found += self._expanded([s.Part(ACTOR, each) for each in say.then], depth)
                continue
            if not (isinstance(say, s.Say) and say.word.sort == "phrase"):
                found.append(part)
                continue
            meanings = self.scene.parse(say.word.means, "statement")
            if not meanings or depth > 4:
                raise Unclear("no_sense")
            found += self._expanded(sequels.filled(part, say, meanings[0]), depth + 1)
        return tuple(found)

    def _shared_qualifiers(self, parts: list[s.Part]) -> tuple[s.Qualifier, ...]:
        """Takes from the last of several effects the qualifiers that govern them all."""
        if isinstance(parts[0].predicate, s.May):
            # What the Action names limits it, whichever of its parts that follows.
            naming = [
                q for it in parts[1:] for q in it.qualifiers if q.sort == "where" and q.things
            ]
            parts[:] = [
                replace(parts[0], qualifiers=(*parts[0].qualifiers, *naming)),
                *(
                    replace(it, qualifiers=tuple(q for q in it.qualifiers if q not in naming))
                    for it in parts[1:]
                ),
            ]
        first, last = parts[0], parts[-1]
        if isinstance(first.predicate, s.May) and not any(it.after_comma for it in parts[1:]):
            # In `may sing and gain a Coin, provided that ...`, it is the singing that is limited.
            limits = tuple(it for it in last.qualifiers if it.after_comma and it.sort in _LIMITING)
            if len(parts) > 1 and last.subject in (None, ACTOR):
                if any(
                    it.sort in _LIMITING and it not in limits and not it.own
                    for it in last.qualifiers
                ):
                    raise Unclear("which_part")
                parts[0] = replace(first, qualifiers=first.qualifiers + limits)
                parts[-1] = replace(
                    last, qualifiers=tuple(it for it in last.qualifiers if it not in limits)
                )
        if not all(isinstance(part.predicate, rewording.DEEDS) for part in parts):
            return ()
        shared = []
        # In `gains one if ... and loses one if ...`, each has its own.
        by_cases = parts[1:] and all(any(q.sort == "if" for q in it.qualifiers) for it in parts)
        for each in last.qualifiers:
            is_own = each.own or (by_cases and each.sort == "if" and not each.after_comma)
            if each.sort not in (*_LIMITING, "when") or is_own:
                continue
            if len(parts) == 1 or each.sort == "when" or each.after_comma or has_cause(each):
                shared.append(each)
            elif not (last.after_comma or (last.subject is not None and not _is_standing(first))):
                raise Unclear("which_part")
        parts[-1] = replace(last, qualifiers=tuple(q for q in last.qualifiers if q not in shared))
        return tuple(shared)

    def _note_events(self, conditions: Conditions) -> None:
        found = [each for each in t.walk(causes.without_histories(conditions)) if t.is_event(each)]
        self.own_events += found

    def _qualify(
        self, terms: Terms, qualifiers: Sequence[s.Qualifier], subject: Term | None = None
    ) -> Terms:
        meaning, scene = self.meaning, self.scene
        for each in qualifiers:
            terms.sorts.add(each.sort)
            if any(isinstance(it, s.Compared) and it.comes_to for it in t.walk(each.clause)):
                terms.sorts.add("comes to")
            self.has_when |= each.sort == "when" or has_cause(each)
            self.depends |= each.sort in ("otherwise", "anyway", "instead") or (
                each.sort == "where" and not (each.clause or each.things)
            )
            if each.sort in ("each", "random"):
                terms.each.append(each)
            elif each.sort == "for" and each.things is not None:
                who, conditions = meaning.refer(each.things)
                if not isinstance(who, t.Var):
                    raise Unclear("no_sense")
                scene.actor = scene.actor or who
                terms.context += (*conditions, t.Is(scene.actor, who))
            elif each.sort in ("cap", "later"):
                raise Unclear("no_sense")
            elif each.things is not None:
                terms.context += self._naming(each.things)
            if each.sort == "even":
                terms.concessions += (each.clause,)
            if each.clause is None or each.sort in ("able", "even"):
                continue
            clause = each.clause
            if each.sort == "if" and not (self.inherited or scene.last_id > self.first_id):
                clause = self._topic(terms, clause)
            if each.sort == "to":
                players = scene.players(salient=True)
                conditions = meaning.of(players[0] if players else scene.the_actor()).clause(clause)
            elif each.sort == "unless":
                conditions = meaning.clause(s.Negated(_about_the_subject(clause, subject, scene)))
            else:
                conditions = meaning.clause(_about_the_subject(clause, subject, scene))
            events = len(self.own_events)
            if not any(isinstance(node, s.Echo) for node in t.walk(clause)):
                self._note_events(conditions)
            if each.sort == "only":
                terms.only = (terms.only or ()) + conditions
            elif each.sort in ("if", "unless", "instead"):
                caused = (
                    causes.about_the_event(conditions, scene)
                    if len(self.own_events) > events
                    else ()
                )
                terms.context += caused
                terms.ifs += tuple(c for c in conditions if c not in caused)
            else:
                terms.context += conditions
        return terms

    def _topic(self, terms: Terms, clause: s.Clause) -> s.Clause:
        """What is said of `a Card` in `If a red Card is played` holds for the sequel too."""
        if not (isinstance(clause, s.About) and isinstance(thing := clause.subject, s.Thing)):
            return clause
        if thing.det != "a" or thing.bound or not thing.mods or "other" in thing.flags:
            return clause
        term, described = self.meaning.refer(thing)
        self._note_events(described)
        terms.context += described
        return replace(clause, subject=s.Known(term))

    def _naming(self, things: s.Noun) -> Conditions:
        """`By the Action [X]`, or `naming a Depot`, which describes what fills a blank."""
        meaning, scene = self.meaning, self.scene
        kind = scene.vocabulary.action_kind or ""
        if things.kind == kind:
            players = scene.players(salient=True)
            who = s.Known(players[0] if players else scene.the_actor())
            figurings = things.terms if isinstance(things, s.Thing) else ()
            named = replace(things, terms=()) if isinstance(things, s.Thing) else things
            conditions = meaning.clause(s.Say(scene.vocabulary.occasions[kind], (who, named)))
            for figuring in figurings:
                bare = tuple(c for c in conditions if isinstance(c, t.Is) or t.is_event(c))
                self._adjust(figuring, scene.occasion(kind), bare, [])
            self._note_events(conditions)
            self.draft.performed.add(scene.form or "")
            return conditions
        blanks = scene.blanks(scene.occasion(kind), scene.form) if scene.form else []
        conditions = ()
        for each in things.members if isinstance(things, s.Group) else (things,):
            fitting = [blank for blank in blanks if blank.kind == each.kind]
            if len(fitting) != 1:
                raise Unclear("no_sense")
            conditions += meaning.clause(s.Being(s.Known(fitting[0]), each))
            if t.Is(fitting[0], fitting[0]) in conditions and "that" in getattr(each, "flags", ()):
                raise Unclear("idle")
        return conditions

    def _adjust(
        self,
        figuring: s.Figuring,
        thing: Term,
        conditions: Conditions,
        each: Sequence[s.Qualifier],
        payer: Term | None = None,
    ) -> None:
        Permissions(self.draft, self.meaning, self._note_events).adjust(
            figuring,
            thing,
            conditions,
            payer,
            [how_often(self.meaning, q.things) for q in each if isinstance(q.things, s.Thing)],
        )
