"""Turns one sentence into provisions, alone or as the sequel to the sentence before."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from referee.english import syntax as s
from referee.english import tree as t
from referee.english.grammar.nouns import GOODS
from referee.english.meaning import afterthoughts, delays, lists, rewording
from referee.english.meaning.causes import named_form
from referee.english.meaning.draft import Draft, Frame
from referee.english.meaning.effects import Deeds
from referee.english.meaning.exceptions import exempt
from referee.english.meaning.grouping import as_statement, grouped, may_share_an_ending
from referee.english.meaning.providing import Providing
from referee.english.meaning.qualifying import Terms
from referee.english.meaning.scene import Unclear
from referee.english.tree import PLAYER


def read_statement(draft: Draft, statement: s.Statement) -> Draft:
    """The draft with this sentence added. The one that is given is left as it was."""
    if (defined := draft.scene.defined) and isinstance(draft.last, t.Define):
        statement = rewording.with_the_sort(statement, defined)
    if draft.frame is None:
        return _Reading(draft, "fresh").run(statement)
    if _turns_to_another_action(draft, statement):
        with suppress(Unclear):
            return _Reading(draft, "fresh").run(statement)
    sequel = _Reading(draft, "sequel")
    try:
        result = sequel.run(statement)
    except Unclear:
        if sequel.scene.borrowed and not (sequel.own_events or _names_its_own(statement)):
            raise
        result = None
    if _names_its_own(statement) and (sequel.own_events or result is None):
        with suppress(Unclear):
            return _Reading(draft, "fresh").run(statement)
    borrowed = t.variables(list(sequel.scene.borrowed))
    if not borrowed and (sequel.own_events or not sequel.depends):
        try:
            return _Reading(draft, "fresh").run(statement)
        except Unclear:
            subject = statement.parts[0].subject
            if (
                result is None
                or sequel.own_events
                or any(map(_is_anyones_cause, statement.fronted))
                or (
                    rewording.is_general_player(subject)
                    and "any" not in getattr(subject, "flags", ())
                )
            ):
                raise
    if sequel.own_events and not set(borrowed) & set(draft.scene.occasions.values()):
        old, new = t.event_in(draft.frame.context), sequel.own_events[0]
        elsewhere = old is not None and old.word is not new.word
        if elsewhere and (draft.frame.form or not sequel.has_when or "then" in draft.scene.cues):
            raise Unclear("two_events")
        has_its_own = rewording.is_general_player(statement.parts[0].subject)
        return _Reading(draft, "fresh" if has_its_own else "parallel").run(statement)
    return result or _Reading(draft, "sequel").run(statement)


def _is_anyones_cause(qualifier: s.Qualifier) -> bool:
    who = getattr(qualifier.clause, "subject", None)
    return qualifier.sort == "when" and rewording.is_general_player(who)


def _turns_to_another_action(draft: Draft, statement: s.Statement) -> bool:
    """Its blanks are then its own Action's, although the last may have had the same."""
    kind, subject = draft.scene.vocabulary.action_kind, statement.parts[0].subject
    things = [node for node in t.walk(statement) if isinstance(node, s.Thing)]
    named = {each.name.value for each in things if each.name and each.kind == kind}
    old = named_form(draft.frame.context) if draft.frame else None
    if old and isinstance(subject, s.Thing) and subject.name and subject.kind == kind:
        return subject.name.value != old
    return (
        bool(named and draft.frame and draft.frame.form and draft.frame.form not in named)
        and isinstance(statement.parts[0].predicate, s.May)
        and rewording.is_general_player(subject)
    )


def _names_its_own(statement: s.Statement) -> bool:
    """Whether it brings in its own subject, and nothing in it plainly points back."""
    subject, nodes = statement.parts[0].subject, list(t.walk(statement))
    is_named = (
        isinstance(subject, s.Thing) and subject.name is not None and "action" in subject.flags
    )
    is_anyone = (
        isinstance(subject, s.Thing) and subject.kind == PLAYER and subject.det in ("a", "", "no")
    )
    points_back = any(
        isinstance(it, s.Echo)
        or (isinstance(it, s.Does) and s.Pronoun("em", PLAYER) in it.blanks)
        or (isinstance(it, s.Thing) and it.flags & {"that", "again", "named", "other"})
        or (isinstance(it, s.Qualifier) and it.sort in ("otherwise", "instead", "anyway"))
        for it in nodes
    )
    return (is_named or is_anyone) and not points_back


class _Reading(Providing):
    def run(self, statement: s.Statement) -> Draft:
        scene = self.scene
        scene.names_another = any(_is_another(node) for node in t.walk(statement))
        scene.names_the_actor = any(_is_the_actor(node) for node in t.walk(statement))
        is_parted = "or there" in scene.cues and lists.may_limit_the_last(statement)
        if is_parted or lists.may_limit_the_last_deed(statement.parts[0]):
            raise Unclear("which_place")
        statement = delays.put_off(statement)
        parts = self._expanded(statement.parts)
        groups = grouped(parts, bool(statement.fronted))
        if len(groups) > 1:
            if may_share_an_ending(groups[-2], groups[-1]) and not statement.fronted:
                raise Unclear("which_part")
            # Clauses that could each be a sentence are read as if they were.
            draft = self._whole(s.Statement(statement.fronted, groups[0]))
            for group in groups[1:]:
                draft = read_statement(draft.continued(), as_statement(group))
            return draft
        return self._whole(replace(statement, parts=parts))

    def _whole(self, statement: s.Statement) -> Draft:
        statement = rewording.plainer(statement, bool(self.inherited))
        if self.scene.owed and self.inherited and any(map(_lacks_it, statement.fronted)):
            statement = replace(statement, fronted=(*statement.fronted, s.Qualifier("instead")))
        (first, *rest), frame = statement.parts, self.draft.frame
        is_described = isinstance(first.subject, s.Thing) and bool(first.subject.mods)
        if first.predicate == s.Nothing(denies=True) and is_described:
            first = replace(first, predicate=s.Exempt("part", first.subject))
        if isinstance(first.predicate, s.Exempt):
            self.depends = True
            if rest:
                raise Unclear("no_sense")
            exempt(self.draft, first.predicate, (*statement.fronted, *first.qualifiers))
            return self.draft
        if first.predicate == s.Nothing(softens=True):
            self.depends = True
            afterthoughts.soften(self.draft)
            return self.draft
        if isinstance(first.predicate, s.Nothing) and first.predicate.paid_to:
            self.depends = True
            afterthoughts.redirect(self.draft, first.predicate.paid_to)
            return self.draft
        if isinstance(first.predicate, s.Lasting):
            self.depends = True
            if rest or statement.fronted or first.qualifiers:
                raise Unclear("no_sense")
            afterthoughts.add_span(self.draft, Deeds(self.meaning), first.predicate.span)
            return self.draft
        if (
            isinstance(first.predicate, s.Nothing)
            and not statement.fronted
            and not rest
            and not first.qualifiers
        ):
            if first.predicate.after_a_ban and not isinstance(self.draft.last, t.Ban | t.Grant):
                raise Unclear("no_sense")
            self.depends = True
            return self.draft
        parts = list(statement.parts)
        self.scene.ends_a_status = any(
            isinstance(it.predicate, s.Becoming) and not it.predicate.on for it in parts
        )
        self.is_placed = rewording.places_its_player(statement)
        shared = self._shared_qualifiers(parts)
        terms, early = Terms(), self._comes_first(first, statement.fronted)
        if not early:
            self._qualify(terms, statement.fronted)
        subject = first.subject
        looped = [each.things.kind for each in terms.each if each.things]
        is_each = isinstance(subject, s.Thing) and subject.det == "the" and subject.kind in looped
        is_a_pronoun = isinstance(getattr(subject, "owner", subject), s.Pronoun)
        is_each |= is_a_pronoun and PLAYER in looped and not self.scene.players()
        if (
            subject is not None
            and not is_each
            and self._is_general(first, parts, bool(t.event_in(self.inherited + terms.all)))
        ):
            subject = self._introduce(terms, first)
        if (
            isinstance(subject, s.Known)
            and isinstance(subject.term, t.Var)
            and subject.kind == PLAYER
            and (
                any(each.counts for each in shared)
                or (
                    any(each.counts for each in statement.fronted)
                    and rewording.is_general_player(first.subject)
                )
            )
        ):
            self.scene.actor = self.scene.actor or subject.term  # `for each Move` is each of eirs
        if early:
            self._qualify(terms, statement.fronted)
        parts[0] = replace(parts[0], subject=subject)
        count = len(self.draft.entries)
        self._parts(terms, parts, shared, first.subject)
        is_such = any(isinstance(it, s.Thing) and "that" in it.flags for it in t.walk(statement))
        if (
            frame is not None
            and frame.is_partial
            and is_such
            and t.variables(list(self.scene.borrowed))
        ):
            raise Unclear("whom", words="that")
        if frame is not None and frame.form:
            afterthoughts.bind_to_the_grant(self.draft, frame, count)
        qualifiers = [each for each in t.walk(statement) if isinstance(each, s.Qualifier)]
        sorts = {each.sort for each in qualifiers}
        if sorts & {"despite", "even"}:
            self._prevail(count, frame, "despite" in sorts)
        for cited in (each.cited for each in qualifiers if each.cited):
            for place, entry in enumerate(self.draft.entries[count:], count):
                if isinstance(entry.provision, t.Lift):
                    self.draft.amend(place, replace(entry.provision, despite=cited.number))
        return self.draft

    def _prevail(self, count: int, frame: Frame | None, over_rules: bool) -> None:
        """A new Action cannot be set above whatever else would forbid it."""
        new = [entry.provision for entry in self.draft.entries[count:]]
        if any(isinstance(each, t.Lift) for each in new):
            return
        granted = {
            it.provision.form
            for it in self.draft.entries[:count]
            if isinstance(it.provision, t.Grant)
        }
        if new and all(isinstance(each, t.Grant) and each.form in granted for each in new):
            return  # it is one more way, despite this rule's own first
        if (frame and frame.form) or any(isinstance(each, t.Grant) for each in new):
            raise Unclear("lifts")
        if over_rules or any(isinstance(each, t.Adjust) for each in new):
            self.draft.add(t.Prevail())

    def _comes_first(self, first: s.Part, fronted: Sequence[s.Qualifier]) -> bool:
        """In `On eir turn, a Player may ...` the subject is read before the pronoun."""
        subject = first.subject.owner if isinstance(first.subject, s.Owned) else first.subject
        if not (isinstance(subject, s.Thing) and subject.det != "the"):
            return False
        nodes = list(t.walk(list(fronted)))
        named = [n for n in nodes if isinstance(n, s.Thing) and n.kind == subject.kind]
        people = [n for n in nodes if n in named or n == s.Pronoun("e", PLAYER)]
        if any(each.det != "the" for each in named) and people[0] in named:
            return False
        return any(q.sort in ("to", "where") for q in fronted) or any(
            isinstance(n, s.Pronoun) and n.word in ("e", "eir", "em", "it") for n in nodes
        )

    def _is_general(self, first: s.Part, parts: Sequence[s.Part], has_event: bool) -> bool:
        """Whether the subject is whom the whole sentence is about, and not one effect's object."""
        subject, predicate = first.subject, first.predicate
        if isinstance(subject, s.Pronoun) and subject.word in ("nobody", "both", "act"):
            return False
        if isinstance(predicate, s.Passing) and predicate.things == s.HOLE:
            return False
        if not isinstance(predicate, rewording.DEEDS):
            return True
        thing = subject.owner if isinstance(subject, s.Owned) else subject
        if isinstance(thing, s.Thing) and "random" in thing.flags:
            return False
        if isinstance(subject, s.Owned) and thing == s.Pronoun("both", PLAYER):
            return False
        if not isinstance(subject, s.Group):
            return True
        return not (has_event or subject.kind == PLAYER or isinstance(subject.members[0], s.Owned))

    def _introduce(self, terms: Terms, first: s.Part) -> s.Noun:
        subject, scene = first.subject, self.scene
        assert subject is not None
        if isinstance(subject, s.Thing) and subject.det == "no":
            if not isinstance(first.predicate, s.May):
                raise Unclear("no_sense")
            subject = replace(subject, det="a")
        if (
            isinstance(subject, s.Owned)
            and isinstance(owner := subject.owner, s.Thing)
            and owner.det == "no"
        ):
            if not isinstance(first.predicate, s.May):
                raise Unclear("no_sense")
            subject = replace(subject, owner=replace(owner, det="a"))
        if isinstance(subject, s.Thing):
            subject = replace(subject, terms=())
        self.before_subject = scene.last_id
        is_of_deeds = isinstance(first.predicate, s.Illegal)
        term, conditions = self.meaning.refer(
            subject,
            lambda it: (
                s.takes(first.predicate, it)
                and (it.kind in scene.vocabulary.occasions or not is_of_deeds)
            ),
        )
        if not s.takes(first.predicate, s.Known(term)):
            raise Unclear("no_sense")
        self._note_events(conditions)
        terms.context += conditions
        return s.Known(term)

    def _parts(
        self,
        terms: Terms,
        parts: Sequence[s.Part],
        shared: Sequence[s.Qualifier],
        written: s.Noun | None,
    ) -> None:
        scene, subject = self.scene, parts[0].subject
        first = subject.term if isinstance(subject, s.Known) else None
        pending: list[s.Part] = []
        for index, part in enumerate(parts):
            subject = self._subject_of(part, subject)
            if subject is None:
                raise Unclear("no_sense")
            part = self._for_the_turn(replace(part, subject=subject))
            if isinstance(part.predicate, rewording.DEEDS) and not self._is_definition(
                part, terms, shared
            ):
                pending.append(part)
                continue
            if isinstance(part.predicate, s.MayNot | s.May) and part.predicate.span:
                pending.append(part)
                continue
            self._flush(terms, pending, (), first, written)
            own = replace(terms, each=list(terms.each), sorts=set(terms.sorts))
            noun = written if index == 0 else part.subject
            if not isinstance(subject, s.Known):
                subject = self._introduce(own, part)
            assert isinstance(subject, s.Known)
            scene.subject = subject.term if subject.kind == PLAYER else scene.subject
            granted = self._provide(
                own, replace(part, qualifiers=(*part.qualifiers, *shared)), subject.term, noun
            )
            if granted is not None:
                terms, self.inherited, self.mode = Terms(), granted, "sequel"
            elif (
                subject.kind == PLAYER
                and not t.event_in(self.inherited + terms.all)
                and parts[index + 1 :]
            ):
                scene.leave_event()
        self._flush(terms, pending, shared, first, written)

    def _for_the_turn(self, part: s.Part) -> s.Part:
        """What e `may not then` do after a new Action is barred until the Turn is over."""
        said, frame, periods = part.predicate, self.draft.frame, self.scene.vocabulary.all("period")
        if not (isinstance(said, s.MayNot) and frame and frame.form and "then" in self.scene.cues):
            return part
        is_another = not any(isinstance(it, s.Echo) or it == s.IT for it in t.walk(said))
        is_a_players = part.subject is not None and part.subject.kind == PLAYER
        spans = (
            self.scene.parse(f"for the rest of the {periods[0].name}", "span") if periods else []
        )
        if said.span or said.limit or not (spans and is_another and is_a_players):
            return part
        return replace(part, predicate=replace(said, span=spans[0]))

    def _subject_of(self, part: s.Part, before: s.Noun | None) -> s.Noun | None:
        if part.subject != s.Pronoun("act"):
            return part.subject or before
        if isinstance(part.predicate, s.Passing) and part.predicate.things == s.HOLE:
            return GOODS
        if isinstance(part.predicate, s.Changing) and part.predicate.what == s.HOLE:
            return s.IT
        acting = s.Thing(self.scene.vocabulary.action_kind or "")
        if isinstance(part.predicate, s.Must | s.MayNot) and not s.takes(part.predicate, acting):
            return s.IT
        if isinstance(before, s.Known) and before.kind != PLAYER:
            return before
        acts = list(self.scene.occasions.values())
        return s.Known(acts[-1]) if len(acts) == 1 else None


def _lacks_it(qualifier: s.Qualifier) -> bool:
    """`If e has none`, after a loss, is about what e had before it."""
    match qualifier.clause:
        case s.About(_, s.Having(things=s.Thing(det="no", flags=flags))):
            return "again" in flags
    return False


def _is_another(node: object) -> bool:
    if isinstance(node, s.Slot):
        return node.kind == PLAYER
    if not (isinstance(node, s.Thing) and node.kind == PLAYER and node.det == "the"):
        return False
    patient = "role" in node.flags and isinstance(node.mods[0], s.Does) and node.mods[0].who is None
    return patient or bool(node.flags & {"that", "other", "named", "second"})


def _is_the_actor(node: object) -> bool:
    return (
        isinstance(node, s.Thing) and bool(node.flags & {"actor", "role"}) and not _is_another(node)
    )
