"""The engine's side of the contract with one kind of game: read, apply and view."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from pydantic_core import to_json

from referee.mechanics.contract import (
    Chart,
    Mark,
    Move,
    Notice,
    Offer,
    Outcome,
    Panel,
    Picture,
    Situation,
    Views,
)
from referee.mechanics.errors import Fault, Refused
from referee.mechanics.kits import Kit
from referee.mechanics.sandbox import Image, Sandbox
from referee.mechanics.scope import HouseRule, Scope
from referee.rulebook.model import Rule

MOST_STATE = 500_000


class Program:
    """Every call is a pure function of its arguments. Any of them may raise a Fault."""

    def __init__(self, sandbox: Sandbox, scope: Scope, kit: Kit) -> None:
        try:
            self._image = Image(sandbox, scope, kit)
        except Refused as refused:
            raise Fault(refused.reason, refused.rule) from None
        declared = self._image.declared
        self.fields: dict[str, str] = declared["fields"]
        """Who may see each path that is kept, such as `players.*.hand`."""
        self.forms: list[str | None] = declared["forms"]
        """The pattern of each command, or None for one that a function reads."""

    def read(self, situation: Situation, sender: str, lines: Sequence[str]) -> Move | None:
        """The command that starts at the first of these lines, or None if that is chat."""
        if not self.forms:
            return None
        found = self._ask("read", situation, player=sender, lines=list(lines))
        if found is None:
            return None
        count, place, slip, *for_speaker = found
        return Move(" ".join(lines[:count]), count, slip, self._rule(place), any(for_speaker))

    def apply(self, situation: Situation, event: str, *facts: Any, waive: int = 0) -> Outcome:
        """Runs an event, or raises Refused. The rule whose identity is `waive` refuses nothing."""
        waived = [place for place, rule in enumerate(self._image.rules) if rule.id == waive]
        answer = self._ask("apply", situation, event=event, facts=facts, waived=waived)
        if "misfit" in answer:
            raise Fault(answer["misfit"][1], self._rule(answer["misfit"][0]))
        if len(to_json(answer["state"])) > MOST_STATE:
            raise Fault(f"the rules may keep at most {MOST_STATE} bytes of state")
        said = defaultdict(list)
        house_rules: dict[str, HouseRule | None] = {}
        for sort, *details in answer["report"]:
            said[sort].append(details)
            if sort.startswith("house rule"):
                house_rules[details[0]] = HouseRule(*details) if sort == "house rule" else None
        return Outcome(
            state=answer["state"],
            turn=answer["turn"],
            draws=answer["draws"],
            waiting=tuple(answer["waiting"]),
            notes=tuple(text for (text,) in said["note"]),
            penalties=tuple((self._image.rules[place], why) for place, why in said["penalty"]),
            notices=tuple(Notice(t, None if to is None else tuple(to)) for t, to in said["tell"]),
            timers={name: minutes for name, minutes in said["timer"]},  # noqa: C416
            house_rules=house_rules,
            idle=tuple(name for (name,) in said["idle"]),
            for_speaker=tuple(text for (text,) in said["tell speaker"]),
            digest=bool(said["digest"]),
            finished=bool(said["finish"]),
            winner=said["finish"][0][0] if said["finish"] else None,
        )

    def view(
        self, situation: Situation, readers: Sequence[str] = (), advised: Sequence[str] = ()
    ) -> Views:
        """What the public and each reader may see, and some turns to suggest to the `advised`."""
        answer = self._certain("view", situation, readers=list(readers), advised=list(advised))
        return Views(
            _panels(answer["public"]),
            {name: _panels(panels) for name, panels in answer["private"].items()},
            {name: _offers(offers) for name, offers in answer["suggestions"].items()},
            _picture(answer.get("picture", ())),  # an older kit draws none
        )

    def chart(self) -> Chart:
        """The map that the rules draw from their tables. They are given no state."""
        drawn = _by_sort(self._certain("chart", Situation({})))
        return Chart(
            tuple(map(tuple, drawn["place"])),
            tuple((name, colour, tuple(places)) for name, colour, places in drawn["line"]),
            tuple(map(tuple, drawn["link"])),
            tuple(tuple(map(tuple, points)) for (points,) in drawn["water"]),
        )

    def dry_run(self, situation: Situation, sender: str, text: str) -> tuple[str, ...]:
        """The notes that a command would earn, from what its sender may see; or raises Refused."""
        ok, place, reason, notes = self._ask("try", situation, player=sender, text=text)
        if not ok:
            raise Refused(reason, self._rule(place))
        return tuple(notes)

    def moves(self, situation: Situation, sender: str) -> tuple[Offer, ...]:
        return _offers(self._ask("moves", situation, player=sender))

    def nearest(self, situation: Situation, sender: str, text: str) -> str:
        """A sentence on what would work in place of a refused command, or nothing."""
        return str(self._certain("nearest", situation, player=sender, text=text))

    def values(self, situation: Situation, *asked: tuple[str, Any, Sequence[Any]]) -> list[Any]:
        """Passes each (point, starting value, facts) through the rules."""
        return list(self._certain("ask", situation, values=asked))

    def _certain(self, question: str, situation: Situation, **more: Any) -> Any:
        try:
            return self._ask(question, situation, **more)
        except Refused as refused:
            cause = f"it refused when there was nothing to refuse ({refused.reason})"
            raise Fault(cause, refused.rule) from None

    def _ask(self, question: str, situation: Situation, **more: Any) -> Any:
        state = to_json(situation.state).decode()
        given = {**vars(situation), "state": state, "question": question, "waived": [], **more}
        return self._image.answer(given)

    def _rule(self, place: int | None) -> Rule | None:
        return None if place is None else self._image.rules[place]


def _panels(panels: list[Any]) -> tuple[Panel, ...]:
    return tuple(Panel(t, tuple(columns), tuple(map(tuple, rows))) for t, columns, rows in panels)


def _by_sort(report: Sequence[Any]) -> dict[str, list[Any]]:
    said = defaultdict(list)
    for sort, *details in report:
        said[sort].append(details)
    return said


def _picture(report: Sequence[Any]) -> Picture | None:
    if not report:
        return None
    drawn = _by_sort(report)
    return Picture(
        " ".join(text for (text,) in drawn["caption"]),
        tuple(Mark(sort, label, tuple(places)) for sort, label, places in drawn["mark"]),
        tuple(map(tuple, drawn["figure"])),
    )


def _offers(offers: list[Any]) -> tuple[Offer, ...]:
    return tuple(Offer(line, remark) for line, remark in offers)
