"""Hangs each provision on the point at which it acts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from referee.english import tree as t
from referee.english.generating.effects import Lines, Script, indented, status_name
from referee.english.generating.keeping import Keeping
from referee.english.generating.queries import History, Query, name_of
from referee.english.limits import Limit, apart, lifted_by, limits_in, parts_of, point_for
from referee.english.meaning.causes import named_form
from referee.english.meaning.scene import Unclear
from referee.english.restating import Restater, restate
from referee.english.tree import PLAYER, Conditions
from referee.mechanics.declarations import Declaration


@dataclass
class Mechanics(Keeping):
    """The mechanics of one rule, as they are written."""

    prevails: bool = False
    read: Callable[[str], Sequence[t.Provision]] = lambda _: ()
    """Reads the wording of another rule's limit."""
    limits: list[Limit] = field(default_factory=list)
    only_bans: bool = True
    lifts: list[t.Lift] = field(default_factory=list)

    def add(self, provision: t.Provision) -> None:
        self.only_bans &= isinstance(provision, t.Ban) and bool(t.event_in(provision.conditions))
        match provision:
            case t.Trigger():
                self._trigger(provision)
            case t.Ban():
                self._ban(provision)
            case t.Lift():
                self.lifts.append(provision)
            case t.Adjust():
                self._adjust(provision)
            case t.Define():
                self._define(provision)

    def source(self) -> str:
        """Call it once, after the last provision."""
        for lift in self.lifts:
            self._lift(lift)
        waited: set[str] = set()
        while keys := [each for each in self.stores.put_off if each not in waited]:
            waited.add(keys[0])
            self._due(keys[0], *self.stores.put_off[keys[0]])
        for key, (conditions, who, span) in self.stores.bars.items():
            self._barred(key, conditions, who, span)
        for (word, more), timed in self.stores.statuses.items():
            self._status(word, more, timed)
        written: set[History] = set()
        while left := [each for each in self.needs.histories if each not in written]:
            written.update(left)
            for history in left:
                self._record(history)
        top = [f"{name} = {value}" for name, value in self.needs.constants.items()]
        top += map(self._declared, self.limits if self.rule else ())
        if self.needs.remembers:
            top.append(f'keep({self.needs.memory!r}, {{}}, seen_by="all", drawn=True)')
        return "\n\n".join(
            "\n".join(block) for block in (top, *self.stores.later, *self.blocks) if block
        )

    def _declared(self, limit: Limit) -> str:
        event = t.event_in(limit.conditions)
        assert event is not None
        wording = restate(t.canonical(t.Ban(limit.conditions)), self.vocabulary)
        alone = ", alone=True" * self.only_bans
        return (
            f"declare.limit({wording!r}, check={event.word.check!r}, value={limit.point!r}{alone})"
        )

    def _trigger(self, trigger: t.Trigger) -> None:
        event = t.event_in(trigger.conditions)
        if event is None:
            return self._standing(trigger)
        point, lines, query, rest = self._at_event("effect", trigger.conditions)
        payer = (
            next((a for a in event.args if a.kind == PLAYER), None) if event.word.check else None
        )
        is_action = self.vocabulary.action_kind in event.word.kinds
        script = Script(query, self.stores, self._field_for, payer, on_credit=not is_action)
        if is_action and event.word.check and any(map(_may_change, t.walk(rest))):
            return self._judged_first(trigger, script, lines)
        return self._hook("effect", point, lines + script.when(rest, trigger.effects))

    def _judged_first(self, trigger: t.Trigger, script: Script, entering: Lines) -> None:
        """An Action may undo what a rule asks about, so the rule asks before it is performed."""
        point, lines, query, rest = self._at_event("check", trigger.conditions)
        wanted = script.wanted(rest, trigger.effects)
        found = f"scratch('causes', {{}})[{f'{self.rule} {t.digest(trigger)}'!r}]"
        ways = query.values(wanted, rest) if wanted else f"[True] if {query.holds(rest)} else []"
        self._hook("check", point, [*lines, f"{found} = {ways}"])
        self._hook(
            "effect", script.query.point, entering + script.loop(wanted, found, trigger.effects)
        )

    def _standing(self, trigger: t.Trigger) -> None:
        """It acts when its conditions come to hold, and not again until they have lapsed."""
        settling = self.vocabulary.one("settling")
        if settling is None or not settling.effect:
            raise Unclear("no_cause")
        query = Query(self.vocabulary, self.needs, settling.effect)
        spoken = t.variables(trigger.conditions)
        wanted = [var for var in spoken if var in t.variables(trigger.effects)]
        wanted += [var for var in spoken[:1] if var not in wanted and var.kind == PLAYER]
        self.needs.remembers = True
        now = (
            query.values(wanted, trigger.conditions)
            if wanted
            else f"[True] if {query.holds(trigger.conditions)} else []"
        )
        newly = f"newly(game.{self.needs.memory}, 'holding {t.digest(trigger.conditions)}', {now})"
        body = Script(query.binding(wanted), self.stores, self._field_for).lines(trigger.effects)
        names = ", ".join(map(name_of, wanted)) or "_"
        lines = [
            f"fresh = {newly}",
            f"for {names} in fresh:",
            *indented(body),
            "if fresh:",
            f"    {newly}",
        ]
        self._hook("effect", settling.effect, lines)

    def _ban(self, ban: t.Ban) -> None:
        if (event := t.event_in(ban.conditions)) is None:
            return self._ceiling(ban)
        if not event.args:
            raise Unclear("cannot_forbid")
        point, lines, query, rest = self._at_event("check", ban.conditions)
        refusal = self._refuse(self._refusal(ban, ban.conditions), query, ban)
        return self._hook(
            "check",
            point,
            [
                *lines,
                f"if {query.holds(rest)} and {self._not_lifted(point, ban.conditions)}:",
                f"    {refusal}",
            ],
        )

    def _not_lifted(self, point: str, conditions: Conditions) -> str:
        self.limits.append(limit := Limit(point_for(parts_of(conditions)), conditions))
        given = getattr(self.vocabulary.points.get(point), "check", "")
        return f"not value_of({limit.point!r}, False, {given})"

    def _lift(self, lift: t.Lift) -> None:
        point, lines, query, rest = self._at_event("check", lift.conditions)
        lifted = lifted_by(lift, [*self.limits, *limits_in(self.vocabulary, self.read, point)])
        body = [*lines, f"if {query.holds(rest)}:", "    return True"]
        for each in sorted({it.point for it in lifted}):
            self._hook("value", each, body, given=self.vocabulary.points[point].check)

    def _refuse(self, text: str, query: Query, about: object) -> str:
        """The reason has what fills each blank in its place."""
        blanks = {
            f"<{n.label}>": n
            for n in t.walk(about)
            if isinstance(n, t.Blank) and n.act in query.bound
        }
        form = named_form(getattr(about, "conditions", ()))
        if not (blanks and form):
            return f"refuse({text!r})"
        values = ", ".join(f"{label!r}: {query.term(blank)}" for label, blank in blanks.items())
        return f"refuse(with_blanks({text!r}, {{{values}}}))"

    def _ceiling(self, ban: t.Ban) -> None:
        """A limit on what a Player has refuses whatever e does that takes em further past it."""
        settling, found = self.vocabulary.one("settling"), t.variables(ban.conditions)
        players = [var for var in found if var.kind == PLAYER]
        if not (
            settling
            and settling.check
            and len(players) == 1
            and all(map(self._is_chosen, t.walk(ban.conditions)))
        ):
            raise Unclear("no_cause")
        compares = [c for c in ban.conditions if isinstance(c, t.Compare) and c.op[0] in "<>"]
        query = Query(self.vocabulary, self.needs, settling.check, frozenset(players))
        extent = (
            "0" if not compares else "-" * (compares[0].op[0] == "<") + query.term(compares[0].left)
        )
        measure, name = f"{extent} if {query.holds(ban.conditions)} else None", name_of(players[0])
        before = f"scratch('limits', {{}})[{f'{self.rule} {t.digest(ban)}'!r}]"
        self._hook("effect", settling.before, [f"{before} = {measure}"], given=name)
        refusal = f"refuse({self._refusal(ban, ban.conditions)!r})"
        self._hook(
            "check",
            settling.check,
            [f"if goes_further({before}, {measure}):", f"    {refusal}"],
            given=name,
        )

    def _is_chosen(self, node: object) -> bool:
        """Whether it changes only as its Player chooses. What e is paid does not."""
        if isinstance(node, t.Atom):
            return (node.word.sort == "goods" and not node.word.read) or (
                node.word.sort == "fact"
                and bool(node.args)
                and node.args[0].kind in self.vocabulary.goods
            )
        return (
            node.word.most is not None if isinstance(node, t.Of) else not isinstance(node, t.Done)
        )

    def grant(self, grants: Sequence[t.Grant]) -> None:
        """All the grants of one Action, any of which lets it be performed."""
        grants = [_by_a_variable(each) for each in grants]
        event = t.event_in(grants[0].conditions)
        assert event is not None
        roles = [each for each in event.args if isinstance(each, t.Var)]
        point, lines, query, _ = self._at_event("check", grants[0].conditions)
        named = t.Is(event.args[1], t.Name(event.args[1].kind, grants[0].form))
        ways = [tuple(c for c in grant.conditions if c not in (event, named)) for grant in grants]
        if not all(ways):
            return
        needs = [(t.Either(tuple(ways)),)] if ways[1:] else apart(ways[0], set(roles))
        body = []
        for need in needs:
            whole = t.Grant(grants[0].form, (event, named, *need))
            reason = Restater(whole, self.vocabulary, roles[0]).knowing(*roles).conditions(need)
            refusal = self._refuse(
                f"You may perform [{grants[0].form}] only if {reason}.", query, whole
            )
            stands = self._not_lifted(point, (event, named, *t.negated(need)))
            body += [f"if not ({query.holds(need)}) and {stands}:", f"    {refusal}"]
        self._hook("check", point, [*lines, f"if {query.holds((named,))}:", *indented(body)])

    def refer(self, form: str, to_speaker: str, refusal: str) -> None:
        """The Action is put to the Speaker whenever it is tried."""
        kind = self.vocabulary.action_kind or ""
        player, act = t.Var(1, PLAYER), t.Var(2, kind)
        conditions = (
            t.Atom(self.vocabulary.occasions[kind], (player, act)),
            t.Is(act, t.Name(kind, form)),
        )
        point, lines, query, rest = self._at_event("check", conditions)
        body = [
            f"tell_speaker(with_blanks({to_speaker!r}, {{'<who>': {name_of(player)}}}))",
            f"refuse({refusal!r})",
        ]
        self._hook("check", point, [*lines, f"if {query.holds(rest)}:", *indented(body)], "last")

    def _adjust(self, adjust: t.Adjust) -> None:
        figure = adjust.figure
        roles = [each.strip() for each in figure.roles.split(",")]
        lines, query, rest = self._entering(
            figure.value or "", roles, adjust.roles, adjust.conditions
        )
        if figure.gives in t.QUANTITIES or adjust.op == "multiply":
            amount = query.term(adjust.amounts[0].number or t.number(0)) if adjust.amounts else "0"
        else:
            pairs = [
                f"[{query.term(a.what)}, {query.term(a.number) if a.number else None}]"
                for a in adjust.amounts
                if not isinstance(a.what, Declaration | None)
            ]
            amount = f"[{', '.join(pairs)}]"
        test = " and ".join(filter(None, (query.holds(rest), query.guards(adjust.amounts))))
        is_base = adjust.op == "set" and all(
            isinstance(c, t.Is) and isinstance(c.right, t.Name) for c in rest
        )
        is_final = self.prevails or any(each.number is None for each in adjust.amounts)
        order = "first" if is_base else "last" if is_final else ""
        body = [f"if {test}:", f"    return adjusted(so_far, {adjust.op!r}, {amount})"]
        guard = [f"if {figure.unless}:", "    return"] if figure.unless else []
        self._hook("value", figure.value or "", guard + lines + body, order)

    def _define(self, define: t.Define) -> None:
        word = define.fact.word
        roles = [f"given_{at}" for at in range(len(define.fact.args))]
        lines, query, rest = self._entering(
            word.check or word.value or "", roles, define.fact.args, define.conditions
        )
        test = query.holds(rest)
        if any(
            isinstance(n, t.Atom) and (n.word.value or n.word.check)
            for n in t.walk(define.conditions)
        ):
            test = f"unless_circular([{t.digest(define)!r}, {roles[0]}], lambda: {test})"
        if word.check and not define.truth:
            raise Unclear("lifts")
        if word.check:
            reason = f"{{given_0}} is {status_name(word, define.fact.args[1:])}. "
            body = [
                f"if {test}:",
                f"    refuse(f{reason!r} + {restate(define, self.vocabulary)!r})",
            ]
            self._hook("check", word.check, lines + body, given=", ".join(roles))
        else:
            body = [f"if {test}:", f"    return {define.truth}"]
            self._hook(
                "value",
                word.value or "",
                lines + body,
                "" if define.truth else "last",
                ", ".join(roles),
            )


def _by_a_variable(grant: t.Grant) -> t.Grant:
    """That only the holder of an office may do something is one of the grant's conditions."""
    event = t.event_in(grant.conditions)
    if event is None or isinstance(event.args[0], t.Var):
        return grant
    doer = t.Var(0, PLAYER)
    rest = (each for each in grant.conditions if each != event)
    anyone = t.Atom(event.word, (doer, *event.args[1:]))
    return t.canonical(t.Grant(grant.form, (anyone, t.Is(doer, event.args[0]), *rest)))


def _may_change(node: object) -> bool:
    return isinstance(node, t.Of) or (
        isinstance(node, t.Atom)
        and bool(node.args)
        and node.args[0].kind == PLAYER
        and node.word.sort != "event"
    )
