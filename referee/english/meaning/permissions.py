"""What may, may not and must be done."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Protocol

from referee.english import syntax as s
from referee.english import tree as t
from referee.english.limits import apart, parts_of
from referee.english.meaning import histories
from referee.english.meaning.causes import about_the_event, alternatives, connected, named_form
from referee.english.meaning.draft import Entry, Frame
from referee.english.meaning.finishing import finished
from referee.english.meaning.omissions import is_an_omission
from referee.english.meaning.prices import Prices, bare_event
from referee.english.meaning.scene import Unclear
from referee.english.tree import PLAYER, Conditions, Term


class Qualified(Protocol):
    context: Conditions
    ifs: Conditions
    only: Conditions | None
    each: list[s.Qualifier]
    sorts: set[str]
    concessions: tuple[s.Clause | None, ...]


class Permissions(Prices):
    _concessions: tuple[s.Clause | None, ...] = ()
    _is_citing = False

    def read(
        self,
        said: s.May | s.MayNot | s.Must | s.Illegal,
        written: s.Noun | None,
        inherited: Conditions,
        early: Qualified,
        qualify: Callable[[], Qualified],
    ) -> Conditions | None:
        """If it grants an Action, gives the event of that, for the effects that follow."""
        subject = self.meaning.hole
        stipulated = [
            term
            for node in t.walk([written, said])
            if isinstance(node, s.Thing)
            for term in node.terms
        ]
        said = t.rebuilt(
            said, lambda node: replace(node, terms=()) if isinstance(node, s.Thing) else node
        )
        done: Conditions = ()
        circumstances: Conditions = ()
        if not isinstance(said, s.Illegal) and not isinstance(said, s.Must):
            self.meaning.scene.is_permitting = True
            done, circumstances = self._doing(said)
            self.meaning.scene.is_permitting = False
            self.note_events(done)
        late = qualify()
        if early.each or late.each or (early.sorts | late.sorts) & {"instead", "otherwise", "able"}:
            raise Unclear("no_sense")
        self._concessions = early.concessions + late.concessions
        self._is_citing = "despite" in early.sorts | late.sorts or bool(
            self.meaning.scene.overrides
        )
        about = inherited + early.context
        ifs = early.ifs + late.context + late.ifs
        only = (
            None
            if early.only is None and late.only is None
            else (early.only or ()) + (late.only or ())
        )
        if early.ifs or late.ifs or only is not None or getattr(said, "limit", None):
            done += circumstances
        else:
            ifs += circumstances
        frame = self.draft.frame
        if (
            t.event_in(inherited)
            and frame
            and frame.trigger is not None
            and not (frame.form or isinstance(said, s.Illegal) or t.event_in(done))
        ):
            raise Unclear("two_events")
        if isinstance(said, s.May) and self._looks_ahead(done, about + ifs + (only or ())):
            raise Unclear("ahead")
        about, ifs = self._earlier(about, done), self._earlier(ifs, done)
        only = only and self._earlier(only, done)
        nobody = getattr(getattr(written, "owner", written), "det", "") == "no"
        if isinstance(said, s.May) and not nobody:
            return self._may(said, stipulated, about, done, ifs, only, written)
        if stipulated or (only is not None and not isinstance(said, s.Illegal | s.Must)):
            raise Unclear("no_sense")
        if isinstance(said, s.Must):
            self._must(said, about + ifs + (only or ()))
        elif isinstance(said, s.Illegal):
            self._illegal(said, about, ifs, only)
        else:
            if isinstance(said, s.May) and (said.price or said.only or said.then):
                raise Unclear("no_sense")
            limit = said.limit
            if limit and isinstance(said, s.May) and not limit.exceeded:
                raise Unclear("no_sense")
            self._ban(about + ifs, done, limit)
            self.meaning.scene.event = ()  # nobody `does so`, since it is refused
        kept = self.draft.frame
        if (
            isinstance(said, s.Must)
            and (form := named_form(about)) in self.draft.defines
            and not inherited
            and t.event_in(about)
        ):
            # `To perform [X], a Player must ...` is all that such a rule may say to allow it.
            self.draft.performed.add(form)
            self.draft.frame = Frame(bare_event(about), subject, form=form, binding=about)
            return self.draft.frame.context
        self.draft.frame = kept if kept and inherited else Frame(about, subject, is_partial=True)
        return None

    def _doing(self, said: s.May | s.MayNot) -> tuple[Conditions, Conditions]:
        """What is done, and apart from that the `at a Depot` which an `only` would pick out."""
        clause, meaning = said.clause, self.meaning
        with meaning.scene.within(meaning.hole):
            if not (isinstance(said, s.May) and said.only and isinstance(clause, s.Say | s.Does)):
                return meaning.clause(clause), ()
            done = meaning.clause(replace(clause, adjuncts=()))
            return done, meaning.with_adjuncts(done, clause.adjuncts)[len(done) :]

    def _looks_ahead(self, done: Conditions, conditions: Conditions) -> bool:
        """Whether an Action is allowed on terms that the rest of the Turn has still to meet."""
        phrases = [it for c in done if isinstance(c, t.Atom) for it in c.word.phrases]
        event, other = t.event_in(done), t.event_in(conditions)
        if any("> is after " in each for each in phrases) or event is None:
            return False
        if other and other.word is not event.word:
            return any("> is before " in each for each in phrases)
        omits = any(is_an_omission(each, beside_an_event=True) for each in conditions)
        return omits and named_form(done) in self.draft.defines

    def _earlier(self, conditions: Conditions, done: Conditions) -> Conditions:
        """In `A Player who reaches a Depot may perform [X]`, e has reached it in the same Turn."""
        scene, event, other = self.meaning.scene, t.event_in(done), t.event_in(conditions)
        periods = scene.vocabulary.all("period")
        acting = scene.vocabulary.occasions.get(scene.vocabulary.action_kind or "")
        if not (
            event
            and other
            and periods
            and event.word is acting
            and other.word is not acting
            and other.word.check
        ):
            return conditions
        if other.args[:1] != event.args[:1]:
            return conditions
        doers = set(t.variables(other.args[:1]))
        own = connected(conditions, set(t.variables(other)) - doers, doers) or (other,)
        rest = tuple(each for each in conditions if each not in own)
        return (*rest, t.Compare(t.Done(own, periods[0]), ">=", t.number(1)))

    def happening(self, conditions: Conditions) -> Conditions:
        """The conditions with the event that a Move or an Action in them implies."""
        scene = self.meaning.scene
        if any(t.event_in(each) for each in alternatives(conditions)):
            return conditions
        used = [
            var
            for var in scene.occasions.values()
            if var in t.variables(conditions) or var == self.meaning.hole
        ]
        if len(used) != 1:
            raise Unclear("no_cause")
        event = scene.vocabulary.occasions[used[0].kind]
        args = tuple(
            used[0] if kind == used[0].kind else scene.actor or scene.new(kind)
            for kind in event.kinds
        )
        scene.actor = next((a for a in args if a.kind == PLAYER), scene.actor)
        return (t.Atom(event, args), *conditions)

    def _ban(self, about: Conditions, done: Conditions, limit: s.Limit | None) -> None:
        if not any(t.event_in(each) for each in alternatives(done)):
            if limit is not None:
                raise Unclear("no_sense")
            self.draft.add(
                self._held_at_limit(about, done) or t.Ban(self._at_the_time(about, done)),
                self.meaning.hole,
            )
            return
        for branch in alternatives(done) if limit is None else [done]:
            self.draft.add(
                t.Ban(about + branch + self._too_often(about, branch, limit)), self.meaning.hole
            )

    def _held_at_limit(self, about: Conditions, done: Conditions) -> t.Trigger | None:
        """`Eir score can never fall below zero` stops it there, since nobody chose to move it."""
        number = self.meaning.hole
        if (
            isinstance(number, t.Of)
            and number.word.field
            and number.word.most is None
            and not t.event_in(about)
        ):
            match done:
                case (t.Compare(left, "<" | ">", limit),) if (
                    left == number and not number.word.fixed
                ):
                    return t.Trigger(about + done, (t.Assign(number, limit),))
        return None

    def _at_the_time(self, about: Conditions, state: Conditions) -> Conditions:
        """`may not be Dizzy` forbids something only where a sentence says what is being done."""
        try:
            return self.happening(about + state)
        except Unclear:
            return about + state

    def _too_often(self, about: Conditions, done: Conditions, limit: s.Limit | None) -> Conditions:
        if limit is None:
            return ()
        scene, subject = self.meaning.scene, self.meaning.hole
        whole = about_the_event(about, scene) + done
        event = t.event_in(alternatives(whole)[0])
        if event is None:
            raise Unclear("no_sense")
        kept: list[Term] = [a for a in event.args if a.kind == PLAYER and a not in scene.unnamed]
        kept += [subject] if subject is not None and subject.kind == PLAYER else []
        if not kept and subject is not None and subject.kind in scene.vocabulary.bearers:
            # `Each Depot may be painted once` is by anyone. Goods are each Player's own.
            kept += [subject] * (subject.kind not in scene.vocabulary.goods)
        where: Conditions = ()
        if limit.each is not None:
            form = named_form(whole)
            act = scene.occasions.get(scene.vocabulary.action_kind or "")
            things = [
                *event.args,
                *(scene.blanks(act, form) if act and form else []),
                *t.variables(whole),
            ]
            others = kept if "same" in getattr(limit.each, "flags", ()) else []
            each = [it for it in things if it.kind == limit.each.kind and it not in others]
            if not each:
                # `at the same Depot` is wherever e is each time.
                kinds = (PLAYER, limit.each.kind)
                at = next(
                    (it for it in scene.vocabulary.all("relation") if it.kinds == kinds), None
                )
                if at is None:
                    raise Unclear("no_sense")
                each = [scene.new(at.kinds[1])]
                where = (t.Atom(at, (event.args[0], each[0])),)
            kept.append(each[0])
        elif not kept and limit.period.word is not scene.vocabulary.all("period")[0]:
            raise Unclear("by_whom")
        most, conditions = self.meaning.refer(limit.most)
        return (
            *where,
            *conditions,
            t.Compare(
                histories.counted(self.meaning, whole + where, limit.period, kept), ">=", most
            ),
        )

    def _must(self, must: s.Must, about: Conditions) -> None:
        scene = self.meaning.scene
        with scene.enclosed(), scene.within(self.meaning.hole):
            state = self.meaning.clause(must.clause)
        events = tuple(each for each in state if t.is_event(each))
        rest = tuple(each for each in state if each not in (*events, *about))
        old = t.event_in(about)
        # `must end eir Move at a Depot` narrows a Move. `must make a Move` asks for one.
        owned = any(isinstance(n, s.Thing) and "owned" in n.flags for n in t.walk(must))
        if (events and (not rest or named_form(rest))) or (events and old is None and not owned):
            raise Unclear("obligation")
        about = self.happening(about + events)
        self.draft.add(t.Ban(about + t.negated(rest)), self.meaning.hole)

    def _illegal(
        self, said: s.Illegal, about: Conditions, ifs: Conditions, only: Conditions | None
    ) -> None:
        subject = self.meaning.hole
        if subject is None or subject.kind not in self.meaning.scene.vocabulary.occasions:
            raise Unclear("no_sense")
        if said.unless:
            focus = only if said.bare else ifs
            if not focus:
                raise Unclear("lifts")
            ifs = (ifs if said.bare else ()) + t.negated(focus)
        else:
            ifs += only or ()
        self.draft.add(t.Ban(self.happening(about + ifs)), subject)

    def _may(
        self,
        may: s.May,
        stipulated: Sequence[s.Figuring],
        about: Conditions,
        done: Conditions,
        ifs: Conditions,
        only: Conditions | None,
        written: s.Noun | None,
    ) -> Conditions | None:
        draft, scene, subject = self.draft, self.meaning.scene, self.meaning.hole
        if may.limit and may.limit.exceeded:
            raise Unclear("lifts")
        if subject and scene.is_journey([subject]):
            done = self.happening(done)  # what a Move may do, its maker may
        if not any(t.event_in(each) for each in alternatives(done)):
            raise Unclear("no_action")
        form = named_form(about + done)
        restricts = may.only or only is not None
        granted = any(
            isinstance(e.provision, t.Grant) and e.provision.form == form for e in draft.entries
        )
        own = form in draft.defines or (form in draft.bare and not restricts)
        if form is None or not (own or granted):
            is_goods = subject is not None and subject.kind in scene.vocabulary.goods
            if form and may.price and not (restricts or stipulated or may.limit or is_goods):
                # `A Friend may Knock for free` sets a price, and lifts no limit.
                self._reprice(may.price, about + done + ifs)
                return None
            if may.price or stipulated or (may.limit and not restricts):
                raise Unclear("lifts")
            if not restricts:
                self._lift(about + done + ifs)
                return None
            self._restrict(may, about, done, ifs, only)
            draft.frame = draft.frame or Frame(about, subject, is_partial=True)
            return None
        if (
            granted
            and not (restricts or may.price or may.limit)
            and self._undoes_a_need(form, about + done + ifs)
        ):
            self._lift(about + done + ifs)
            return None
        event = bare_event(about + done)
        about, done, ifs, focus = self._with_partner(about, done, ifs, only or ())
        only = only and focus
        another = (
            isinstance(written, s.Thing)
            and written.kind == PLAYER
            and written.det != "the"
            and (bool(about) or "also" in scene.cues)
            and not restricts
            and may.limit is None
        )
        everything = about + done + ifs + (only or ())
        if granted and not another:
            if restricts or may.limit:
                self._restrict(may, about, done, ifs, only)
            elif rest := tuple(each for each in done + ifs if each not in event):
                draft.add(t.Ban(about + event + t.negated(rest)), subject)
        elif granted and (
            may.price
            or stipulated
            or (self._has_more_than_grants(form) and "also" not in scene.cues)
        ):
            raise Unclear("two_grants")
        else:
            draft.add(t.Grant(form, everything), subject)
            if may.limit:
                draft.add(t.Ban(event + self._too_often((), event, may.limit)), subject)
        draft.performed.add(form)
        act, frame = event[0].args[1], draft.frame  # type: ignore[union-attr]
        draft.frame = Frame(
            event,
            subject,
            form=form,
            binding=everything + (frame.binding if frame and granted else ()),
        )
        for figuring in stipulated:
            self.adjust(figuring, act, event)
        if may.price is not None:
            self._charge(may.price, act, event)
        scene.event = event
        return event

    def _lift(self, conditions: Conditions) -> None:
        even: Conditions = ()
        for each in self._concessions:
            if each is None and not self._is_citing:
                raise Unclear("lifts")
            even += self.meaning.clause(each) if each else ()
        if t.event_in(even):
            raise Unclear("two_events")
        self.draft.add(t.Lift(conditions, even, self.meaning.scene.overrides), self.meaning.hole)
        self.draft.frame = Frame(conditions, self.meaning.hole, is_partial=True)

    def _undoes_a_need(self, form: str, conditions: Conditions) -> bool:
        """Whether it allows just what this rule's earlier sentences forbid of that Action."""
        draft, vocabulary = self.draft, self.meaning.scene.vocabulary
        said = finished(Entry(t.Lift(conditions), frozenset(), actor=draft.scene.actor), vocabulary)
        allowed = [parts_of(each.conditions) for each in said if isinstance(each, t.Lift)]
        for each in (it for entry in draft.entries for it in finished(entry, vocabulary)):
            forbidden = [each.conditions] if isinstance(each, t.Ban) else []
            if isinstance(each, t.Grant) and each.form == form:
                event = bare_event(each.conditions)
                needs = apart(
                    tuple(c for c in each.conditions if c not in event), set(t.variables(event))
                )
                forbidden = [event + t.negated(need) for need in needs]
            if any(parts_of(it) <= parts for it in forbidden for parts in allowed):
                return True
        return False

    def _with_partner(self, *parts: Conditions) -> tuple[Conditions, ...]:
        """In `A Player beside another may perform [Poking <Player>]`, the other is the blank."""
        scene, event = self.meaning.scene, t.event_in(parts[0] + parts[1])
        blank = scene.free_blank(PLAYER)
        others = [
            it for it in scene.players() if isinstance(it, t.Var) and it not in t.variables(event)
        ]
        earlier = t.walk([it for it in t.walk(parts) if isinstance(it, t.Done)])
        if blank and any(isinstance(it, t.Blank) and it.kind == PLAYER for it in earlier):
            raise Unclear("whom", words=f"<{blank.label}>")  # the same as then, or anyone?
        if blank is None or len(others) != 1 or others[0] not in t.variables(parts):
            return parts
        swap: dict[t.Var, Term] = {others[0]: blank}
        scene.mentions[:] = [replace(m, term=t.substituted(m.term, swap)) for m in scene.mentions]
        # That the Action is aimed at em goes without saying.
        return tuple(
            tuple(
                c
                for c in t.substituted(each, swap)
                if not (isinstance(c, t.Atom) and c.args == (blank.act, blank))
            )
            for each in parts
        )

    def _has_more_than_grants(self, form: str) -> bool:
        others = [
            e.provision for e in self.draft.entries if isinstance(e.provision, t.Trigger | t.Adjust)
        ]
        return any(named_form(each.conditions) == form for each in others)

    def _restrict(
        self,
        may: s.May,
        about: Conditions,
        done: Conditions,
        ifs: Conditions,
        only: Conditions | None,
    ) -> None:
        """`may only`: what is done is forbidden unless whatever the `only` picks out holds."""
        subject = self.meaning.hole
        if may.limit is not None:
            if only is not None:
                self.draft.add(t.Ban(about + done + t.negated(only)), subject)
            self.draft.add(
                t.Ban(about + done + ifs + self._too_often(about, done, may.limit)), subject
            )
            return
        if only is not None:
            core, focus = done + ifs, only
        elif ifs:
            core, focus = done, ifs
        else:
            core, focus = _focus(done, self.meaning.scene.vocabulary.occasions, subject)
        if not focus:
            raise Unclear("no_sense")
        self.draft.add(t.Ban(about + core + t.negated(focus)), subject)


def _focus(
    done: Conditions, occasions: dict[str, Any], subject: Term | None
) -> tuple[Conditions, Conditions]:
    """In `may only make a Long Move to a Depot`, `only` picks out the last thing that narrows."""

    def is_core(condition: t.Condition) -> bool:
        return (
            t.is_event(condition)
            or (isinstance(condition, t.Is) and subject in (condition.left, condition.right))
            or (
                isinstance(condition, t.Is)
                and isinstance(condition.right, t.Name)
                and condition.left.kind in occasions
            )
        )

    def is_sort(condition: t.Condition) -> bool:
        return (
            isinstance(condition, t.Atom)
            and len(condition.args) == 1
            and condition.args[0].kind in occasions
        )

    rest = tuple(each for each in done if not is_core(each) and not is_sort(each))
    focus = rest or tuple(filter(is_sort, done))
    return tuple(each for each in done if each not in focus), focus
