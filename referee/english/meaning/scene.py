"""What has been spoken of so far in a rule, and which of it a pronoun or a `the` means."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from referee.english.syntax import Clause, Known, Thing
from referee.english.tree import (
    GAME,
    PLAYER,
    Blank,
    Conditions,
    Name,
    Of,
    Provision,
    Term,
    Var,
    variables,
)
from referee.english.vocabulary import Vocabulary
from referee.mechanics.declarations import Declaration

UNKNOWN = "whichever is chosen"
"""Stands for a place that was offered or drawn by lot, of which nothing more can be said."""


class Unclear(Exception):
    """The words parse, but have no meaning that can be enforced. It names one of the hints."""

    def __init__(self, hint: str, /, **facts: Any) -> None:
        super().__init__(hint)
        self.hint, self.facts = hint, facts


class TwoThings(Exception):
    """A pronoun could be two things. The sentence is read once with each, to show its author."""


@dataclass(frozen=True)
class Mention:
    term: Term
    sentence: int
    salient: bool = True
    """Someone who is named only as an owner, or by a blank, is not whom a pronoun means."""
    holder: Term | None = None


@dataclass
class Scene:
    vocabulary: Vocabulary
    parse: Callable[[str, str], list[Any]]
    """Reads the meaning of a phrase as a category."""
    limit: Callable[[str], Sequence[Provision]] = lambda _: ()
    """Reads the wording of another rule's limit."""
    sentence: int = 0
    cues: frozenset[str] = frozenset()
    said: frozenset[str] = frozenset()
    """The words of the sentence in hand."""
    form: str | None = None
    """The Action that `this Action` means."""
    mentions: list[Mention] = field(default_factory=list)
    occasions: dict[str, Var] = field(default_factory=dict)
    """The one Move, or whatever else happens, that the sentence is about."""
    actor: Var | None = None
    """Someone who is spoken of as known, and so must be whoever causes the event."""
    accommodated: frozenset[Var] = frozenset()
    times: Conditions = ()
    """What `on those days` means."""
    event: Conditions = ()
    """What `does so` means."""
    happening: Declaration | None = None
    """The event whose parts are being read."""
    defined: Thing | None = None
    """The sort of thing that the rule has defined, which `them` and `one` may mean."""
    owed: tuple[Term, Thing] | None = None
    """Who was last said to part with something, and with what."""
    last_id: int = 0
    unnamed: list[Var] = field(default_factory=list)
    """Players whom a sentence leaves out, as a passive leaves out the doer."""
    each: list[Var] = field(default_factory=list)
    """Those for each of which the event happens once."""
    borrowed: set[Term] = field(default_factory=set)
    """What this sentence has taken from earlier ones."""
    introduced: frozenset[Term] = frozenset()
    """What it has brought in for itself."""
    local: Term | None = None
    """The Player who is the subject of the clause in hand."""
    outer: Term | None = None
    """The same for the clause around it, while another Player is being described."""
    subject: Term | None = None
    """The Player who was the subject of this sentence's last part."""
    names_another: bool = False
    """The sentence says `that Player`, so its `e` is not that one."""
    names_the_actor: bool = False
    choice: int | None = None
    sorts: dict[str, tuple[Clause, ...]] = field(default_factory=dict)
    """By kind, the adjectives that were last used, which `one` and `another` repeat."""
    counter: Declaration | None = None
    """The one that the rule has just declared, which `it` may mean."""
    status: Clause | None = None
    """The last that was given to a Player."""
    ends_a_status: bool = False
    """Then `has moved twice` may mean since the status began, which is no period."""
    is_permitting: bool = False
    """The clause in hand says what may or may not be done."""
    coined: frozenset[Declaration] = frozenset()
    """The words that this rule brings in."""
    overrides: str = ""
    """The number of the one rule over which this one claims precedence."""
    own_forms: frozenset[str] = frozenset()
    """The Actions that this rule is the rule for."""
    is_race: bool = False
    """The sentence is about the first to be in some state, which only a final effect can keep."""

    def fork(self) -> "Scene":
        return replace(
            self,
            mentions=list(self.mentions),
            occasions=dict(self.occasions),
            each=list(self.each),
            unnamed=list(self.unnamed),
            borrowed=set(self.borrowed),
            sorts=dict(self.sorts),
        )

    def new(self, kind: str) -> Var:
        self.last_id += 1
        return Var(self.last_id, kind)

    def occasion(self, kind: str) -> Var:
        if kind not in self.occasions:
            self.occasions[kind] = self.new(kind)
        return self.occasions[kind]

    def is_journey(self, args: Sequence[Term]) -> bool:
        return self.vocabulary.is_journey([each.kind for each in args])

    def leave_event(self) -> None:
        """What comes next is about another happening, which someone else may cause."""
        gone = set(self.occasions.values())
        self.mentions[:] = [m for m in self.mentions if gone.isdisjoint(variables(m.term))]
        self.occasions, self.actor = {}, None

    def the_actor(self) -> Var:
        if self.actor is None:
            self.actor = self.new(PLAYER)
            self.accommodated |= {self.actor}
            self.mention(self.actor)
        elif any(
            each.term == self.actor and each.sentence < self.sentence for each in self.mentions
        ):
            self.borrowed.add(self.actor)
        return self.actor

    def caused_by(self, args: Sequence[Term]) -> None:
        doers = [each for each in args if isinstance(each, Var) and each.kind == PLAYER]
        self.actor = self.actor or next(iter(doers), None)

    def mention(self, term: Term, salient: bool = True, holder: Term | None = None) -> Term:
        self.mentions.append(Mention(term, self.sentence, salient, holder))
        return term

    def mention_blanks(self, act: Var, form: str) -> None:
        self.form = form
        for blank in self.blanks(act, form):
            self.mention(blank, salient=False)

    def blanks(self, act: Var, form: str) -> list[Blank]:
        labels = self.vocabulary.forms[form].labels
        kinds = [self.vocabulary.kind_of_blank(label) or "text" for label in labels]
        return [
            Blank(kind, act, label, at)
            for at, (kind, label) in enumerate(zip(kinds, labels, strict=True))
        ]

    @contextmanager
    def enclosed(self) -> Iterator[None]:
        """What is first spoken of under a `not` cannot be spoken of after it."""
        count, known = len(self.mentions), self.last_id
        yield
        outside = {*self.occasions.values(), self.actor}
        self.mentions[count:] = [
            each
            for each in self.mentions[count:]
            if all(var.id <= known or var in outside for var in variables(each.term))
        ]

    @contextmanager
    def within(self, local: Term | None, outer: Term | None = None) -> Iterator[None]:
        before = self.local, self.outer
        if local is not None and local.kind == PLAYER:
            self.local, self.outer = local, outer if outer != local else None
        yield
        self.local, self.outer = before

    def take(self, term: Term) -> Term:
        if term == Name(term.kind, UNKNOWN):
            raise Unclear("which", kind=term.kind)
        first = next((each for each in self.mentions if each.term == term), None)
        if (
            first
            and first.sentence < self.sentence
            and variables(term)
            and term not in self.introduced
        ):
            self.borrowed.add(term)
        return self.mention(term, holder=self.holder_of(term))

    def holder_of(self, goods: Term) -> Term | None:
        return next(
            (m.holder for m in reversed(self.mentions) if m.term == goods and m.holder), None
        )

    def choose(self, candidates: list[Term]) -> Term:
        if len(candidates) > 1 and self.choice is None:
            raise TwoThings
        return self.take(candidates[min(self.choice or 0, len(candidates) - 1)])

    def players(self, salient: bool = False) -> list[Term]:
        """In order of first mention. A sentence that brings in its own Player is about em."""
        found = [m for m in self.mentions if m.term.kind == PLAYER and (m.salient or not salient)]
        old = {m.term for m in found if m.sentence < self.sentence}
        here = [m.term for m in found if m.sentence == self.sentence]
        if here and here[0] not in old and isinstance(here[0], Var):
            return list(dict.fromkeys(here))
        return list(dict.fromkeys(m.term for m in found))

    def person(self, word: str) -> Term:
        """Whom `e`, `em`, `eir` or `emself` means."""
        players = self.players(salient=True)
        if word == "outer":
            return self.take(self.outer or players[0]) if players else self.the_actor()
        if word in ("eir", "self") and self.local is not None:
            return self.choose(
                [self.local, self.outer] if self.outer and word == "eir" else [self.local]
            )
        if word == "em":
            others = [each for each in self.players() if each != self.local]
            players = others if self.local is not None and others else players
        elif self.outer is not None:
            return self.take(self.outer)
        if not players:
            return self.the_actor()
        if (
            len(players) > 1
            and self.subject in players
            and ((word == "eir" and "own" not in self.cues) or self.subject == players[0])
        ):
            return self.take(self.subject or players[0])
        named = {m.term for m in self.mentions if m.sentence == self.sentence} & set(players)
        if (
            word == "e"
            and len(players) == 2
            and named == {players[1]}
            and not (self.local or self.subject)
        ):
            # In `If that Player is Rich, e loses ...`, only the other has been named.
            return self.take(players[1]) if self.names_the_actor else self.choose(players)
        if len(players) > 1 and self.names_another and self.subject is None:
            return self.take(players[0])
        return self.choose(players)

    def the_player(self, flags: frozenset[str]) -> Term:
        players = self.players()
        for place, word in enumerate(("first", "second", "third")):
            if word in flags and place < len(players):
                return self.take(players[place])
        if "actor" in flags:
            return self.the_actor()
        if flags & {"named", "other"} and len(players) < 2:
            blanks = self.blanks_in_hand(PLAYER)
            if not blanks:
                raise Unclear("whom", words="the other Player")
            return self.take(blanks[0])
        if not players:
            return self.the_actor()
        if flags & {"named", "other", "that"} and len(players) > 1:
            spoken_of = [it for it in self.players(salient=True)[1:] if "named" not in flags]
            return self.choose(spoken_of or players[1:])
        return self.take(players[0]) if self.names_another else self.choose(players)

    def blanks_in_hand(self, kind: str) -> list[Blank]:
        """In a sentence added to an Action's own rule, its blanks need no introduction."""
        act = self.occasions.get(self.vocabulary.action_kind or "")
        return (
            [each for each in self.blanks(act, self.form) if each.kind == kind]
            if act and self.form
            else []
        )

    def free_blank(self, kind: str) -> Blank | None:
        """The one blank of that kind in the Action in hand, if nothing has been said of it."""
        blanks = self.blanks_in_hand(kind)
        spoken_of = [each.term for each in self.mentions if each.salient]
        return blanks[0] if len(blanks) == 1 and blanks[0] not in spoken_of else None

    def the_thing(self, thing: Thing) -> Term | None:
        return self.latest(lambda term: term.kind == thing.kind and thing.name in (None, term))

    def latest(self, fits: Callable[[Term], bool]) -> Term | None:
        """The last thing spoken of that fits, unless the same sentence spoke of two."""
        found = [each for each in self.mentions if fits(each.term)]
        if not found:
            return None
        here = [each for each in found if each.sentence == found[-1].sentence]
        terms = list(dict.fromkeys(each.term for each in reversed(here)))
        if any(isinstance(each, Blank) for each in terms):
            # Where a Player is only comes up in passing, beside what the Action names.
            terms = [it for it in terms if not (isinstance(it, Of) and it.word.name == it.kind)]
        # What was last picked out by a description comes before whatever was only named.
        rivals = {Blank: (Blank,), Var: (Var, Blank)}.get(type(terms[0]), (object,))
        return self.choose([each for each in terms if isinstance(each, rivals)])

    def it(self, fits: Callable[[Known], bool]) -> Term:
        # In `it is Monday`, `it` is not the last day that was named.
        times = [name for name, kind in self.vocabulary.kinds.items() if kind.counted]
        found = self.latest(lambda term: term.kind not in (PLAYER, *times) and fits(Known(term)))
        if found is None and (word := self.counter):
            owner = Name(GAME, "the Game") if word.of == GAME else self.person("e")
            found = self.mention(Of(word, owner)) if fits(Known(Of(word, owner))) else None
        if found is None:
            raise Unclear("whom", words="it")
        return found
