"""Writes the head of a hook, and names what its point is given."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from referee.english import tree as t
from referee.english.generating.effects import Lines, Stores, indented
from referee.english.generating.queries import Needs, Query, name_of
from referee.english.meaning.scene import Unclear
from referee.english.restating import Restater
from referee.english.tree import PLAYER, Conditions, Term
from referee.english.vocabulary import Vocabulary
from referee.mechanics.scope import field_name


@dataclass
class Blocks:
    vocabulary: Vocabulary
    rule: int
    taken: Collection[str] = ()
    """The fields that other rules keep."""

    def __post_init__(self) -> None:
        self.blocks: list[Lines] = []
        self.stores = Stores()
        self.needs = Needs(f"memory_of_rule_{self.rule}")

    def _field_for(self, name: str) -> str:
        plain = field_name(name)
        free = (
            plain.isidentifier()
            and plain.isascii()
            and plain not in (*self.taken, "name", "turn", "players")
        )
        return (
            plain
            if free
            else f"status_{t.digest(name)}_of_rule_{self.rule}"
            if not plain.isascii()
            else f"{plain}_by_rule_{self.rule}"
        )

    def _hook(
        self, sort: str, point: str, body: Lines, order: str = "", given: str | None = None
    ) -> None:
        declared = self.vocabulary.points.get(point)
        if given is None:
            given = getattr(declared, sort, None)
        if given is None:
            raise Unclear("cannot_forbid" if sort == "check" else "no_sense")
        parameters = ", ".join(filter(None, ("so_far" if sort == "value" else "", given)))
        claim = f", {order}=True" if order else ""
        name = f"wording_{len(self.blocks) + 1}"
        self.blocks.append(
            [f"@{sort}({point!r}{claim})", f"def {name}({parameters}):", *indented(body)]
        )

    def _entering(
        self, point: str, roles: Sequence[str], terms: Sequence[Term], conditions: Conditions
    ) -> tuple[Lines, Query, Conditions]:
        """Gives the point's arguments the names of the variables that they stand for."""
        lines, bound, tests = [], [], []
        for at, (role, term) in enumerate(zip(roles, terms, strict=True)):
            var = (
                term
                if isinstance(term, t.Var) and term not in bound
                else t.Var(-10 - at, term.kind)
            )
            tests += [] if var == term else [t.Is(var, term)]
            lines.append(f"{name_of(var)} = {role}")
            bound.append(var)
        return (
            lines,
            Query(self.vocabulary, self.needs, point, frozenset(bound)),
            (*tests, *conditions),
        )

    def _at_event(self, sort: str, conditions: Conditions) -> tuple[str, Lines, Query, Conditions]:
        event = t.event_in(conditions)
        assert event is not None
        point = getattr(event.word, sort)
        if not point:
            raise Unclear("cannot_forbid" if sort == "check" else "no_sense")
        roles = [each.strip() for each in event.word.roles.split(",") if each.strip()]
        rest = tuple(each for each in conditions if each != event)
        lines, query, rest = self._entering(point, roles, event.args, rest)
        guard = [f"if {event.word.unless}:", "    return"] if event.word.unless else []
        return point, guard + lines, query, rest

    def _refusal(self, provision: t.Ban, conditions: Conditions) -> str:
        event = t.event_in(conditions)
        you = next(
            (
                var
                for var in (event.args if event else t.variables(conditions))
                if var.kind == PLAYER
            ),
            None,
        )
        return Restater(provision, self.vocabulary, you).sentence(provision)
