"""Names things: each as it is first met, and then in the fewest words that can mean only it."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Self

from referee.english import tree as t
from referee.english.grammar.numbers import ORDINALS
from referee.english.grammar.phrases import PREPOSITIONS
from referee.english.parsing.inflection import with_s
from referee.english.restating.words import (
    Mood,
    article,
    inflected,
    listing,
    phrase_of,
    plural,
    plural_of,
)
from referee.english.tree import PLAYER, Conditions, Term
from referee.english.vocabulary import Vocabulary
from referee.mechanics.declarations import Declaration

_ADJECTIVE = re.compile(r"<[^<>]+> is (<[^<>]+>|(?!an? )[\w' -]+)")
_LOCATED = re.compile(r"<[^<>']+> is (\w+) ")
_NOUN = re.compile(r"<[^<>]+> is an? ([\w' -]+)")


def _can_lead(adjective: str) -> bool:
    """`Holy` can stand before its noun, and `exempt from tax` cannot."""
    return not (PREPOSITIONS | {"the"}).intersection(adjective.split())


def _needs_no_owner(word: Declaration) -> bool:
    return bool(word.holds or word.gives == PLAYER or (word.field and word.fixed))


def holding(count: t.Count) -> t.Atom | None:
    found = (c for c in count.conditions if isinstance(c, t.Atom) and c.word.sort == "goods")
    return next((each for each in found if each.args[1] == count.var), None)


def holder_of(term: Term | None) -> Term | None:
    """Whose property it is, or whose goods it counts."""
    if isinstance(term, t.Count) and (holds := holding(term)):
        return holds.args[0]
    return term.owner if isinstance(term, t.Of) else None


def is_said_once(loop: t.ForEach) -> bool:
    """Whether `each Player gains ...` or `to any Depot` can say it, with no `for each`."""
    return (
        not loop.at_random
        and len(loop.effects) == 1
        and not isinstance(loop.effects[0], t.If | t.ForEach | t.Bar | t.Later | t.Again)
        and list(t.walk(loop.effects)).count(loop.var) == 1
        and (loop.var.kind == PLAYER or is_a_choice(loop))
        and (is_a_choice(loop) or not _names_an_owner(loop.effects[0]))
    )


def _names_an_owner(effect: t.Effect) -> bool:
    return isinstance(effect, t.Atom) and "'s>" in effect.word.name


def is_a_choice(loop: t.ForEach) -> bool:
    """Whether it offers each of some things, of which a Player takes one."""
    match loop.effects:
        case (t.Atom(word, (*_, last)),):
            return word.many and last == loop.var
    return False


class TermSayer(ABC):
    """With `you`, that Player is addressed, as in a refusal."""

    def __init__(self, whole: object, vocabulary: Vocabulary, you: Term | None = None) -> None:
        self._vocabulary, self._you = vocabulary, you
        self._nodes = nodes = list(t.walk(whole))
        in_passing = [
            n.var
            for n in nodes
            if isinstance(n, t.ForEach) and is_said_once(n) and not is_a_choice(n)
        ]
        self._terms = [
            n
            for n in dict.fromkeys(n for n in nodes if type(n) in (t.Var, t.Blank, t.Of, t.Name))
            if n not in in_passing
        ]
        self._each: dict[Term, str] = {}
        """The words for a variable that stands for each of some things."""
        event = t.event_in(getattr(whole, "conditions", ()))
        roles = event.args if event else getattr(whole, "roles", ())
        self._actor = next((each for each in roles if each.kind == PLAYER), None)
        self._known: list[Term] = [you] if you else []
        self._pending: list[t.Condition] = []
        self._last: dict[str, Term] = {}
        """By kind, what was last spoken of."""
        self._outer: set[Term] = set()
        """What was known before the clause about an earlier event began."""

    def knowing(self, *terms: Term) -> Self:
        self._known += [each for each in terms if each not in self._known]
        return self

    def calling(self, words: Mapping[t.Var, str]) -> Self:
        self._each.update(words.items())
        return self.knowing(*words)

    @abstractmethod
    def _clauses(self) -> str:
        """Says all the conditions that are still to be said."""

    @abstractmethod
    def _predicate(self, atom: t.Atom, mood: Mood, subject: str = "") -> str:
        """Says an atom without its subject."""

    @abstractmethod
    def _having(self, compare: t.Condition, mood: Mood) -> str | None:
        """Says `has at least 3 Points`, without its subject, if that is what is compared."""

    @contextmanager
    def _box(self, conditions: Conditions) -> Iterator[None]:
        pending, known = self._pending, list(self._known)
        self._pending = list(conditions)
        yield
        self._pending, self._known = pending, known

    def _term(self, term: Term, relative: bool = True, case: str = "e") -> str:
        text = self._words_for(term, relative, case)
        self._last[term.kind] = term
        return text

    def _words_for(self, term: Term, relative: bool, case: str) -> str:
        match term:
            case t.Var() if term in self._each:
                return self._each[term]
            case t.Var() if term not in self._known:
                return self._introduced(term, relative)
            case t.Var():
                return self._again(term, case)
            case t.Name():
                return self._name(term)
            case t.Setting(_, name):
                return f"the {name}"
            case t.Blank(_, act, label):
                return f"that <{label}>" if act in self._outer else f"<{label}>"
            case t.Of(word, owner) if word.counted:
                return f"the number of {self._owner(owner)} {plural_of(word)}"
            case t.Of(word, _) if word.of == t.GAME and _needs_no_owner(word):
                return f"the {word.name}"
            case t.Of(word, owner):
                return self._owned(owner, word.name)
            case t.Count(var, conditions, different):
                with self._box(conditions):
                    return (
                        f"the number of {'different ' * different}{self._described(var, many=True)}"
                    )
            case t.Done(conditions):
                with self._earlier(conditions):
                    return f"the number of times {self._period(term)} that ({self._clauses()})"
            case t.Sum(op, left, right):
                words = {"over": "divided by", "over up": "divided by"}.get(op, op)
                rounding = {"over": ", rounded down", "over up": ", rounded up"}.get(op, "")
                return f"{self._value(left)} {words} {self._value(right)}{rounding}"

    def _value(self, term: Term) -> str:
        """As it can stand in a sum."""
        text = self._term(term)
        return (
            f"({text})"
            if isinstance(term, t.Sum | t.Count | t.Done) or text.startswith("the number")
            else text
        )

    def _figure(self, term: Term) -> str:
        """As it can stand before a noun."""
        return (
            self._term(term)
            if isinstance(term, t.Name | t.Setting | t.Blank)
            else f"({self._term(term)})"
        )

    def _name(self, name: t.Name) -> str:
        kind, value, vocabulary = name.kind, name.value, self._vocabulary
        if kind == t.TIME:
            return f"{int(value) // 60:02}{int(value) % 60:02}"
        if kind in (t.NUMBER, t.GAME, t.TEXT, t.MINUTES):
            return {t.TEXT: f'"{value}"', t.MINUTES: f"{value} minutes"}.get(kind, str(value))
        if kind == vocabulary.action_kind:
            return f"[{value}]"
        if kind in vocabulary.goods:
            return article(self._goods(name))
        declared = vocabulary.kinds.get(kind)
        if declared and declared.numbered:
            return f"{kind} {value}"
        shown, own = vocabulary.shown(kind, value), vocabulary.names.get(kind, ())
        rivals = [
            names
            for other, names in vocabulary.names.items()
            if other != kind and declared and declared.function and other in vocabulary.bearers
        ]
        # Where two kinds share any name, the one with fewer always says its noun.
        if any(len(each) > len(own) and dict(each).keys() & dict(own) for each in rivals):
            return f"the {shown} {kind}"
        return f"{shown} {kind}" if any(shown in dict(each) for each in rivals) else shown

    def _goods(self, name: t.Name, many: bool = False) -> str:
        shown = self._vocabulary.shown(name.kind, name.value)
        if self._vocabulary.goods[name.kind].read:
            return f"{shown} {with_s(name.kind) if many else name.kind}"
        return with_s(shown) if many else shown

    def _owned(self, owner: Term, noun: str) -> str:
        if owner in self._each:
            return f"the {noun} of {self._each[owner]}"
        return f"{self._owner(owner)} {noun}"

    def _owner(self, owner: Term) -> str:
        text = self._term(owner, relative=False, case="eir")
        return text if text in ("eir", "your") else f"{text}'s"

    def _again(self, var: t.Var, case: str) -> str:
        if var == self._you:
            return "your" if case == "eir" else "you"
        if var.kind == t.NUMBER:
            return "the roll"
        alike = [each for each in self._terms if each.kind == var.kind and each != self._you]
        is_last = var.kind != PLAYER and self._last.get(var.kind) == var
        if var not in alike or (is_last and sum(type(n) is t.Var for n in alike) == 1):
            return f"that {var.kind}"
        if var.kind in self._vocabulary.occasions or len(alike) == 1:
            return case if var.kind == PLAYER and not self._you else f"that {var.kind}"
        if var.kind == PLAYER and not self._actor and sum(type(n) is t.Var for n in alike) == 1:
            return f"that {var.kind}"
        if var == self._actor:
            return "the acting Player"
        place = [each for each in self._known if each.kind == var.kind].index(var)
        if var.kind == PLAYER and len(alike) == 2 and (self._actor or place):
            is_any = any(type(it) is t.ForEach and it.var == var for it in self._nodes)
            return "that Player" if is_any and self._actor else "the other Player"
        return f"the {ORDINALS[min(place, 2)]} {var.kind}"

    def _take(self, found: Sequence[t.Condition]) -> Sequence[t.Condition]:
        self._pending[:] = [each for each in self._pending if each not in found]
        return found

    def _introduced(self, var: t.Var, relative: bool) -> str:
        choices = [
            c
            for c in self._pending
            if isinstance(c, t.Either)
            and all(
                len(b) == 1
                and isinstance(b[0], t.Is)
                and b[0].left == var
                and isinstance(b[0].right, t.Name)
                for b in c.branches
            )
        ]
        if choices:
            self._known.append(var)
            self._take(choices[:1])
            names = [c.right for c in t.walk(choices[0]) if isinstance(c, t.Is)]
            *first, last = map(self._term, names)
            return f"{', '.join(first)} or {last}"
        players = [each for each in self._known if each.kind == PLAYER]
        other = [
            c
            for c in self._pending
            if var.kind == PLAYER
            and isinstance(c, t.Not)
            and len(c.conditions) == 1
            and isinstance(c.conditions[0], t.Is)
            and {c.conditions[0].left, c.conditions[0].right} == {var, *players[:1]}
        ]
        self._take(other)
        words = self._nominal(var, many=False)
        if words.startswith("["):
            return words
        text = f"another {words}" if other else f"the {words}" if "[" in words else article(words)
        if relative and var.kind in self._vocabulary.occasions:
            return text + self._relatives(var)
        return text + self._whereabouts(var)

    def _whereabouts(self, var: t.Var) -> str:
        """The end of `a Depot that is in Area 3`."""
        for each in self._pending if var.kind != PLAYER else ():
            if (
                isinstance(each, t.Atom)
                and each.args[:1] == (var,)
                and all(isinstance(arg, t.Name) for arg in each.args[1:])
                and (found := _LOCATED.match(phrase_of(each.word)))
                and found[1] in PREPOSITIONS
            ):
                self._pending.remove(each)
                return f" that {self._predicate(each, 'is')}"
        return ""

    def _nominal(self, var: t.Var, many: bool) -> str:
        """Its adjectives and its noun, which are taken from the conditions still to be said."""
        self._known.append(var)
        adjectives, noun = [], plural(var.kind) if many else var.kind
        for each in list(self._pending):
            if (
                isinstance(each, t.Is)
                and each.left == var
                and isinstance(each.right, t.Name)
                and "[" not in noun
            ):
                if var.kind == self._vocabulary.action_kind:
                    noun = self._name(each.right)
                elif var.kind in self._vocabulary.goods and many:
                    noun = self._goods(each.right, many)
                else:
                    continue
            elif (adjective := self._adjective(each, var)) and _can_lead(adjective):
                adjectives.append(adjective)
            elif (
                isinstance(each, t.Atom)
                and each.args == (var,)
                and noun == var.kind
                and (found := _NOUN.fullmatch(each.word.name))
            ):
                noun = found[1]
            else:
                continue
            self._pending.remove(each)
        return " ".join([*adjectives, *([var.kind] if adjectives and "[" in noun else []), noun])

    def _adjective(self, condition: t.Condition, var: Term) -> str | None:
        if isinstance(condition, t.Either) and all(len(each) == 1 for each in condition.branches):
            choices = [self._adjective(each[0], var) or "" for each in condition.branches]
            return (
                listing(choices, "or") if all(choices) and " or " not in "".join(choices) else None
            )
        if not (
            isinstance(condition, t.Atom)
            and condition.word.sort == "fact"
            and condition.args[:1] == (var,)
        ):
            return None
        found = _ADJECTIVE.fullmatch(condition.word.name)
        if not found or found[1].split()[0] in PREPOSITIONS:
            return None
        if not found[1].startswith("<"):
            return found[1]
        last = condition.args[-1]
        return self._vocabulary.shown(last.kind, last.value) if isinstance(last, t.Name) else None

    def _relatives(self, var: t.Var, many: bool = False) -> str:
        said = []
        while found := [
            c
            for c in self._pending
            if isinstance(c, t.Atom)
            and c.args[:1] == (var,)
            and re.match(r"<[^<>']+> ", phrase_of(c.word))
        ]:
            self._pending.remove(found[0])
            said.append(self._predicate(found[0], "plural" if many else "is"))
        for each in list(self._pending):
            left = each.left if isinstance(each, t.Compare) else None
            if (
                holder_of(left) == var
                and (isinstance(left, t.Count) or self._is_known(each))
                and (having := self._having(each, "plural" if many else "is"))
            ):
                self._pending.remove(each)
                said.append(having)
            match each:
                case t.Not((t.Atom(_, (only,)) | t.Atom(_, (only, t.Name())) as atom,)) if (
                    only == var and not many and self._adjective(atom, var)
                ):
                    self._pending.remove(each)
                    said.append(self._predicate(atom, "not"))
        return f" {'who' if var.kind == PLAYER else 'that'} {listing(said)}" if said else ""

    def _described(self, var: t.Var, many: bool) -> str:
        """For a variable that owns all the conditions still to be said."""
        one = self._actor or next((each for each in self._known if each.kind == PLAYER), var)
        others = [
            c
            for c in self._pending
            if var.kind == PLAYER and c in (t.Not((t.Is(var, one),)), t.Not((t.Is(one, var),)))
        ]
        text = "other " * bool(self._take(others)) + self._nominal(var, many)
        for each in self._pending:
            if (
                isinstance(each, t.Atom)
                and len(each.args) == 2
                and each.args[1] == var
                and self._is_known(each.args[0])
                and (gapped := self._gapped(each))
            ):
                self._pending.remove(each)
                text += f" that {gapped}"
                break
        else:
            text += self._relatives(var, many)
        return f"{text} such that ({self._clauses()})" if self._pending else text

    def _gapped(self, atom: t.Atom) -> str | None:
        phrase = phrase_of(atom.word)
        if not (phrase.startswith("<") and phrase.endswith(">")):
            return None
        subject = self._term(atom.args[0])
        verb = inflected(
            phrase.partition("> ")[2].rpartition(" <")[0], "plural" if subject == "you" else "is"
        )
        return f"{subject} {verb}"

    def _is_known(self, term: object) -> bool:
        return all(var in self._known for var in t.variables(term))

    @contextmanager
    def _earlier(self, conditions: Conditions) -> Iterator[None]:
        outer, self._outer = self._outer, set(self._known)
        with self._box(conditions):
            yield
        self._outer = outer

    def _period(self, done: t.Done) -> str:
        noun = done.period.name
        if done.back == 0:
            return f"this {noun}"
        if done.skip == 0:
            return f"in any {done.back + 1} {with_s(noun)}"
        if done.back == 1:
            return f"last {noun}"
        return (
            f"in the last {done.back} {with_s(noun)}"
            if done.skip == 1
            else f"{done.back} {with_s(noun)} ago"
        )
