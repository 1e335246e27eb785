"""Writes the hooks that keep what a rule remembers: statuses, bars, counts and what waits."""

from referee.english import tree as t
from referee.english.generating.blocks import Blocks
from referee.english.generating.effects import Script, indented, status_name
from referee.english.generating.queries import History, Query, name_of
from referee.english.meaning.causes import alternatives
from referee.english.meaning.scene import Unclear
from referee.english.restating import Restater
from referee.english.tree import PLAYER, Conditions, Term
from referee.mechanics.declarations import Declaration


class Keeping(Blocks):
    def _lasting(self) -> Declaration:
        lasting = self.vocabulary.one("lasting")
        if lasting is None or not lasting.effect:
            raise Unclear("no_sense")
        return lasting

    def _status(self, word: Declaration, more: tuple[Term, ...], timed: bool) -> None:
        name = status_name(word, more)
        kept = self._field_for(name)
        self.blocks.append(
            [
                f'keep({kept!r}, [], seen_by="all", drawn=True)',
                f'keep("{kept}_until", {{}}, seen_by="all", drawn=True)',
            ]
        )
        stores = f"game.{kept}, game.{kept}_until"
        lasting = self._lasting().function if timed else "None"
        given = ", ".join(f"given_{at}" for at in range(len(more) + 1))
        tests = [f"given_{at} == {getattr(each, 'value', '')!r}" for at, each in enumerate(more, 1)]
        test = " and ".join([*tests, f"has_status({stores}, given_0, {lasting})"])
        if word.check:
            self._hook(
                "check",
                word.check,
                [f"if {test}:", f"    refuse(f{f'{{given_0}} is {name}.'!r})"],
                given=given,
            )
        else:
            self._hook("value", word.value or "", [f"if {test}:", "    return True"], given=given)
        self._hook(
            "effect", f"no longer {name}", [f"end_status({stores}, it, {name!r})"], given="it"
        )
        self._hook("effect", "digest", [f"show_status({stores}, {name!r})"], given="")
        if timed:
            self._hook(
                "effect", self._lasting().effect or "", [f"run_out({stores}, {name!r}, {lasting})"]
            )

    def _due(self, key: str, kept: list[t.Var], effects: t.Effects) -> None:
        """A span may be over whenever things settle, or only when its own point comes."""
        lasting, settling = self._lasting(), self.vocabulary.one("settling")
        query = Query(self.vocabulary, self.needs, lasting.effect or "", frozenset(kept))
        body = Script(query, self.stores, self._field_for).lines(effects)
        names = [name_of(var) for var in kept]
        if players := [name_of(var) for var in kept if var.kind == PLAYER]:
            found = [f"{name} = game.players.get({name})" for name in players]
            body = [*found, f"if {' and '.join(players)}:", *indented(body)]
        memory = f"game.{self.needs.memory}, {key!r}"
        loop = f"for {', '.join(names) or '_'}{',' * (len(names) == 1)} in "
        loop += f"now_due({memory}, {lasting.function}):"
        for point in dict.fromkeys([lasting.effect, settling.effect if settling else None]):
            if point:
                self._hook("effect", point, [loop, *indented(body)])
        blanks = {var: f"<{at}>" for at, var in enumerate(kept)}
        said = Restater(effects, self.vocabulary).calling(blanks).doings(effects)
        self._hook("effect", "digest", [f"show_put_off({memory}, {said!r})"], given="")

    def _barred(self, key: str, conditions: Conditions, who: t.Var, span: t.Atom) -> None:
        point, lines, query, rest = self._at_event("check", conditions)
        barred = (
            f"is_barred(game.{self.needs.memory}, {key!r}, {name_of(who)}, "
            f"{self._lasting().function})"
        )
        values = (
            query.values([who], rest)
            if who not in query.bound
            else f"[{name_of(who)}] if {query.holds(rest)} else []"
        )
        said = self._refusal(t.Ban(conditions), conditions)
        reason = f"For the time being, {said[0].lower()}{said[1:]}"
        body = [
            f"for {name_of(who)} in {values}:",
            f"    if {barred}:",
            f"        refuse({reason!r})",
        ]
        self._hook("check", point, lines + body)

    def _record(self, history: History) -> None:
        key, keys = self.needs.key_of(history), list(history.keys)
        for conditions in alternatives(history.conditions):
            if t.event_in(conditions) is None:
                raise Unclear("no_sense")
            point, lines, query, rest = self._at_event("effect", conditions)
            wanted = [var for var in keys if var not in query.bound]
            counter = query.counter(history, key, [name_of(var) for var in keys])
            head = (
                f"for {', '.join(map(name_of, wanted))} in {query.values(wanted, rest)}:"
                if wanted
                else f"if {query.holds(rest)}:"
            )
            body = [head, f"    count_once({counter}, {self.needs.histories[history]})"]
            self._hook("effect", point, lines + body, "last")
