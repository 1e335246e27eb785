"""Versions of the rulebook: stored, found again, and kept ready to run."""

import hashlib
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from typing import Any, TypeVar

from referee.club.documents import Club, History, Version
from referee.club.messages import Limits, Phrasing
from referee.club.working_copy import WorkingCopy, to_json
from referee.mechanics.kits import Kit, current_kit
from referee.mechanics.program import Program
from referee.mechanics.sandbox import Sandbox
from referee.mechanics.scope import HouseRule, Kinds, Scope
from referee.rulebook import Circumstances, Rule, Rulebook

T = TypeVar("T")
_MOST_CACHED, _MOST_FOUNDINGS = 24, 200


def _cached(
    cache: dict[Any, T], key: Hashable, make: Callable[[], T], most: int = _MOST_CACHED
) -> T:
    cache[key] = found = cache.pop(key) if key in cache else make()
    if len(cache) > most:
        cache.pop(next(iter(cache)))
    return found


def _read_house_rule(scope: Scope, text: str) -> str:
    from referee.english.house.reading import answer  # The grammar takes a while to load.

    return answer(scope, text)


@dataclass
class Editions:
    """What the judge is lent. It holds caches, and nothing of any one club's state."""

    sandbox: Sandbox
    templates: Phrasing
    shipped: Callable[[], Mapping[str, str]]
    limits: Limits = field(default_factory=Limits)
    _editions: dict[Hashable, "Edition"] = field(default_factory=dict)
    _programs: dict[Hashable, Program] = field(default_factory=dict)
    _foundings: dict[Hashable, Any] = field(default_factory=dict)

    def founding(self, key: Hashable, make: Callable[[], T]) -> T:
        """Reading and trying a founding rulebook takes a second, and scratch clubs are many."""
        made: T = _cached(self._foundings, key, make, _MOST_FOUNDINGS)
        return made

    def circumstances(self, adopted: frozenset[int] = frozenset()) -> Circumstances:
        return Circumstances(adopted, self.shipped(), current_kit().hash, say=self.templates.say)

    def program(self, scope: Scope, kit: Kit) -> Program:
        return _cached(
            self._programs,
            (scope, kit.hash),
            lambda: Program(self.sandbox, scope, kit, _read_house_rule),
        )

    def shed(self, keeping: int) -> None:
        """Lets go of all but the programs that were asked for last."""
        for key in list(self._programs)[:-keeping]:
            del self._programs[key]

    def edition(self, documents: WorkingCopy, version: int | None = None) -> "Edition":
        """The current rulebook with the Speaker's marks on it, or an earlier one."""
        club = documents.get(Club)
        if version is None or version == club.version:
            version, name, marks = club.version, club.edition, club.marks
        else:
            name, marks = _hash(documents.peek(Version, version)), {}
        return _cached(
            self._editions,
            (name, *marks.items()),
            lambda: self.bind(documents, _fetch(documents, version, marks), is_enacted=True),
        )

    def bind(
        self, documents: WorkingCopy, rulebook: Rulebook, is_enacted: bool = False
    ) -> "Edition":
        stored = documents.find(Kit, rulebook.kit)
        return Edition(self, rulebook, stored or current_kit(), is_enacted)


@dataclass(frozen=True)
class Edition:
    """A rulebook with the kit that it runs on."""

    editions: Editions
    rulebook: Rulebook
    kit: Kit
    is_enacted: bool = False
    """If not, it is only proposed, and is shown no secret."""
    _programs: dict[Hashable, Program] = field(default_factory=dict)

    @cached_property
    def kinds(self) -> Kinds:
        return Kinds(self.rulebook)

    def program(
        self, kind: str, house_rules: tuple[HouseRule, ...] = (), secrets: bool = True
    ) -> Program:
        return _cached(
            self._programs,
            (kind, house_rules, secrets),
            lambda: self.editions.program(
                self.kinds.scope(kind).under(house_rules, secrets), self.kit
            ),
        )


def store_version(
    documents: WorkingCopy, edition: Edition, at: datetime, proposal: int | None
) -> None:
    """Makes this edition the club's next version."""
    club, rulebook = documents.get(Club), edition.rulebook
    before = set(documents.peek(Version, club.version).rules.values()) if club.version else set()
    # A rule that an earlier release stored keeps its name, although its JSON would now be longer.
    names = {documents.peek(Rule, name): name for name in before}
    rules = {names.get(rule) or _hash(rule): rule for rule in rulebook.rules}
    club.version += 1
    for name, rule in rules.items():
        if name not in before:
            documents.put(rule, name)
    touched = [rules.get(name) or documents.peek(Rule, name) for name in before ^ set(rules)]
    for identity in sorted({rule.id for rule in touched}):
        documents.ensure(History, identity).versions.append(club.version)
    numbers = {rule.number: name for name, rule in rules.items()}
    version = Version(
        club.version,
        at,
        proposal,
        numbers,
        sections=rulebook.sections,
        adopted=rulebook.adopted,
        kit=rulebook.kit,
        next_id=rulebook.next_id,
    )
    documents.put(version, club.version)
    documents.put(edition.kit, rulebook.kit)
    club.edition, club.marks = _hash(version), {}


def _fetch(documents: WorkingCopy, number: int, marks: Mapping[str, str]) -> Rulebook:
    version = documents.peek(Version, number)
    rules = [documents.peek(Rule, name) for name in version.rules.values()]
    marked = tuple(_marked(rule, marks.get(str(rule.id))) for rule in rules)
    return Rulebook(marked, version.sections, version.adopted, version.kit, version.next_id)


def _marked(rule: Rule, mark: str | None) -> Rule:
    if mark == "confirmed":
        return replace(rule, drifted=False, suspended=False)
    return replace(rule, suspended=True) if mark == "suspended" else rule


def _hash(document: object) -> str:
    return hashlib.sha256(to_json(document).encode()).hexdigest()[:20]
