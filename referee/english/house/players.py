"""Settles who is meant by "you", by "they", and by a verb with no subject.

Where two players could be meant, `way` says which to take. The sentence is settled both ways, and
makes a rule only if they agree.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from referee.english.house import tree as h
from referee.english.house.causes import cause_of
from referee.english.house.lexicon import Lexicon
from referee.english.meaning.scene import Unclear
from referee.english.syntax import Pronoun
from referee.english.tree import rebuilt, replaced, walk

_BEFORE = Pronoun("before")
"""Whoever played the card that "after" names."""
_ANYONE = (h.SOMEBODY, h.PLAYERS, h.THE_PLAYER)


def doers(node: object) -> list[h.Who]:
    return [each.who for each in walk(node) if type(each) is h.Did]


def is_state(condition: h.Condition) -> bool:
    """It is about what a player has, and not what e does."""
    return all(fact.word.own for fact in h.said_in(condition))


@dataclass
class Scene:
    """Who set a rule off, and who has been spoken of since."""

    lexicon: Lexicon
    way: int
    doer: h.Who = h.YOU
    cause: h.Condition | None = None
    last: h.Said | None = None
    last_order: h.Order | None = None
    spoken_of: list[h.Said] = field(default_factory=list)
    in_passing: tuple[h.Said, ...] = ()
    """Those whom the words mention only on the way to something else."""
    earlier: h.Said | None = None
    """Who last acted under the cause before this one."""

    def next(self, follows_on: bool) -> "Scene":
        if follows_on:
            return replace(self, spoken_of=list(self.spoken_of))
        earlier = next((it for it in (self.last, *self.spoken_of) if it and it != self.you), None)
        return Scene(self.lexicon, self.way, in_passing=self.in_passing, earlier=earlier)

    @property
    def you(self) -> h.Said:
        return self.lexicon.said("you")

    @property
    def _after_any_move(self) -> h.Did:
        return h.Did(h.NOBODY, self.lexicon.said("move", self.lexicon.pack.whole))

    def begin(self, rider: h.Rider) -> None:
        self.cause = rider.value
        first = next(each for each in walk(rider.value) if type(each) is h.Did)
        self.doer = self.lexicon.said("others") if first.who == h.ANOTHER else first.who
        if rider.sort in ("after", "on after") and self.doer in (h.NOBODY, *_ANYONE):
            self.doer = _BEFORE if h.is_marked(first.condition, "move") else self.doer
        is_one = isinstance(self.doer, h.Said) and not self.doer.has("group")
        if is_one and is_state(first.condition):
            self.spoken_of += [it for it in h.said_in(self.doer)[:1] if not it.has("unknown")]
            self.doer = h.YOU

    @property
    def onlooker(self) -> h.Said | None:
        """Who "you" is, if it is someone else that sets the rule off."""
        opposite = self.doer.word.opposite if isinstance(self.doer, h.Said) else ""
        return h.Said(self.lexicon.words[opposite]) if opposite else None

    def subject(self, order: h.Order, after_stop: bool) -> h.Said:
        who, you, following = order.who, self.you, self.lexicon.said("next")
        if isinstance(who, h.Whoever):
            return self._the_doer(who)
        if isinstance(who, h.Nth):
            return self._last_of_the_run(who)
        if who == h.THE_PLAYER:
            return self._either(self.last, you) if self.last not in (None, you) else you
        if who == h.THEM and self.spoken_of and self.last in (None, you):
            return self.spoken_of[-1]
        if who in (h.THEY, h.THEM):
            return self._they(is_made_to=who == h.THEM)
        if who == h.ANY_OR_NONE:
            return self.lexicon.said("any or none")
        if who == h.ANOTHER:
            return self.lexicon.said("chosen")
        if who == h.SOMEBODY:
            is_anyones = self.doer == h.NOBODY and order.deed.has("burden")
            if self.doer not in (h.THEY, h.UNSAID, h.NOBODY) or self.last or is_anyones:
                raise Unclear("whom")
            return you
        if who == h.PLAYERS:
            everyone = self.lexicon.said("everyone")
            return you if self.doer in (h.THEY, h.UNSAID, h.PLAYERS) else everyone
        if isinstance(who, h.Said):
            return self._named(who, order)
        if who == h.UNSAID and self.last and self.last_order:
            is_bare = self.last_order.inflected and not (order.inflected or order.mood)
            return self._either(self.last, you) if is_bare or after_stop else self.last
        if self.onlooker:
            return self.onlooker
        if self.last and who == h.YOU:
            return you
        is_vague = self.doer in (h.NOBODY, *_ANYONE) or (self.doer == who == h.UNSAID)
        is_yours = h.YOU in doers(self.cause) or not h.said_in(self.cause, "move")
        if who == h.YOU and self.doer == h.NOBODY and is_yours:
            return you
        if is_vague and order.deed.has("answered"):
            return following
        is_own = order.deed.has("optional") or self.cause == self._after_any_move
        if (self.doer == _BEFORE and not is_own) or (is_vague and order.deed.has("burden")):
            return self._either(following, you)
        if self.doer in _ANYONE and who == h.YOU:
            return self._either(you, self.lexicon.said("others"))
        return you

    def they_after(self, who: h.Said | None, deed: h.Said) -> h.Said | None:
        """Who is meant by `unless they`, after this deed."""
        objects = [each for each in self.spoken_of if each in h.said_in(deed)]
        if who == self.you and objects and self.doer != h.THEY:
            return objects[-1] if self.doer == h.YOU else self._either(objects[-1], who)
        return who or next(reversed(self.spoken_of), None)

    def _either(self, one: h.Said | None, other: h.Said) -> h.Said:
        return other if self.way or one is None else one

    def _they(self, is_made_to: bool) -> h.Said:
        if self.last and self.last != self.you:
            objects = h.said_in(self.last_order.deed) if self.last_order else []
            given_to = next((it for it in self.spoken_of if it in objects), self.last)
            return self._either(self.last, given_to)
        if self.spoken_of and self.doer == h.YOU:
            return self.spoken_of[-1]
        if self.spoken_of:
            return self._either(self.you, self.spoken_of[-1])
        other = self._one_in_passing()
        if is_made_to and self.doer in _ANYONE:
            return self._either(self.you, other) if other else self.you
        if is_made_to or (self.doer == h.YOU and h.YOU in doers(self.cause)):
            if not (other := other or self.earlier):
                raise Unclear("whom")
            return other
        other = other or (self.earlier if self.doer in (h.NOBODY, h.UNSAID) else None)
        return self._either(other, self.you)

    def _one_in_passing(self) -> h.Said | None:
        if self.in_passing[1:] or h.said_in(self.in_passing, "unknown"):
            raise Unclear("whom")
        return self.in_passing[0] if self.in_passing else None

    def _named(self, who: h.Said, order: h.Order) -> h.Said:
        if who.has("unknown") or (self.onlooker and not who.has("everyone")):
            raise Unclear("whom")
        if who.has("pair") and not any(
            it.has("under") or it.has("several") for it in h.said_in(self.cause)
        ):
            raise Unclear("whom")
        if who.has("latest") and not h.said_in(self.cause, "move") and self.doer == h.NOBODY:
            return self._either(who, self.you)
        if who.has("next") and self.last and self.last.has("after next"):
            raise Unclear("whom")
        if who.has("next") and who == self.last and self.last_order:
            # "The next player says this, and the next player says that."
            further = self.lexicon.said("after next")
            is_alike = self.last_order.deed.word is order.deed.word
            return further if is_alike else self._either(who, further)
        return who

    def _last_of_the_run(self, who: h.Nth) -> h.Said:
        facts = h.said_in(self.cause)
        lengths = {it.args[0] for it in facts if it.args and isinstance(it.args[0], int)}
        is_pair = not lengths and any(not each.has("move") for each in facts)
        if is_pair and who.place == 1:
            return self.lexicon.said("latest")
        if who.place not in ({2} if is_pair else lengths):
            raise Unclear("whom")
        return self.you

    def _the_doer(self, who: h.Whoever) -> h.Said:
        """It must be a way of naming whoever set the rule off."""
        if self.cause is not None:
            cause = cause_of(self.cause, self.lexicon, strict=False)
            both = h.All((self.cause, who.condition))
            if cause and cause == cause_of(both, self.lexicon, strict=False):
                return who.beside or self.you
            beneath = [each.args for each in h.said_in(self.cause, "under")]
            named = who.condition.args if isinstance(who.condition, h.Said) else None
            if h.is_marked(who.condition, "move") and beneath == [named] and not who.beside:
                return self.lexicon.said("latest")
        victim = self.spoken_of[-1] if self.spoken_of else self.last
        if h.is_marked(who.condition, "victim") and victim and victim.has("next"):
            return victim
        is_all = is_state(who.condition) and not (who.beside or who.is_single)
        if is_all and isinstance(who.condition, h.Said):
            return self.lexicon.said("all who hold", *who.condition.args)
        raise Unclear("whom")

    def objects(self, deed: h.Said, who: h.Said | None) -> h.Said:
        """Left and right are the subject's own."""
        is_other = who not in (None, self.you)

        def settled(each: Any) -> Any:
            if each in (h.SOMEBODY, h.ANOTHER):
                each = self.lexicon.said("chosen")
            elif each == h.THEY:
                others = {self.last, *self.spoken_of, *self.in_passing} - {None, self.you, who}
                if others and not (len(others) == 1 and self.doer == h.YOU and not is_other):
                    raise Unclear("whom")
                return others.pop() if others else self.you
            elif each in (h.YOU, h.THE_PLAYER):
                return self.onlooker if each == h.YOU and self.onlooker else self.you
            elif each == h.PLAYERS or isinstance(each, h.Nth):
                raise Unclear("whom")
            elif isinstance(each, h.Whoever):
                return self._the_doer(each)
            elif h.is_marked(each, "that many"):
                if not all(it.has("move") or it.has("under") for it in h.said_in(self.cause)):
                    raise Unclear("which_card")
                return self.lexicon.said("worth")
            if h.is_marked(each, "yours") and is_other:
                raise Unclear("whom")
            if not isinstance(each, h.Said) or each.word.gives != "Player":
                return None
            if self.onlooker or each.has("unknown") or (each == who and each.has("ring")):
                raise Unclear("whom")
            self.spoken_of.append(each)
            is_own = h.is_marked(who, "group") if each.has("ring") else is_other
            return h.Said(self.lexicon.words[each.word.own]) if is_own and each.word.own else each

        if deed.has("hits next"):
            self.spoken_of.append(self.lexicon.said("next"))
        return h.Said(deed.word, replaced(deed.args, settled))

    def as_it_happens(self, condition: h.Condition, they: h.Said | None) -> h.Condition:
        """A trigger's condition without its subjects. `they` is who is to act, if that counts."""
        doer: h.Who = h.YOU

        def settled(each: Any) -> Any:
            nonlocal doer
            if type(each) is not h.Did:
                return None
            who = doer = doer if each.who == h.UNSAID else each.who
            who = self.lexicon.said("others") if who == h.ANOTHER else who
            who = they if who == h.THEY and they and they != self.you else who
            if who == h.SOMEBODY and self.doer == h.YOU:
                raise Unclear("whom")
            if who == h.YOU and self.onlooker:
                who = self.onlooker
            elif who == self.doer and self.onlooker:
                return each.condition
            if isinstance(who, h.Nth):
                raise Unclear("whom")
            if isinstance(who, h.Whoever):
                return h.All((who.condition, each.condition))
            if h.is_marked(who, "holder") and not is_state(each.condition):
                return h.All((each.condition, self.lexicon.said("is who", who)))
            is_other = isinstance(who, h.Said)
            return self._of_another(who, each.condition) if is_other else each.condition

        found: h.Condition = replaced(condition, settled)
        return found

    def _of_another(self, who: Any, condition: h.Condition) -> h.Condition:
        def settled(fact: Any) -> Any:
            if type(fact) is not h.Said:
                return None
            if not fact.word.own or who.has("group") or who.has("chosen"):
                raise Unclear("whose")
            return h.Said(self.lexicon.words[fact.word.own], (who, *fact.args))

        found: h.Condition = replaced(condition, settled)
        return found

    def before_the_play(self, condition: h.Condition, subjects: Sequence[h.Who]) -> h.Condition:
        """A law's condition. In it, a card that somebody plays is the one to be played on."""
        lexicon = self.lexicon

        def earlier(fact: Any) -> Any:
            name = fact.word.before if type(fact) is h.Said and not fact.has("move") else ""
            return h.Said(lexicon.words[name], fact.args) if name else fact

        def settled(each: Any) -> Any:
            if type(each) is not h.Did:
                return None
            who, inner = each.who, each.condition
            moves = [it for it in h.said_in(inner, "move") if it.args != (lexicon.pack.whole,)]
            is_past = who in (h.NOBODY, h.ANOTHER, *_ANYONE) or h.is_marked(who, "previous")
            if moves and who != h.IT:
                if not (is_past and h.is_marked(inner, "move")):
                    raise Unclear("whose")
                return lexicon.said("under", *moves[0].args)
            if h.is_marked(who, "previous") and h.is_marked(inner, "draw"):
                return lexicon.said("after a draw")
            if who == h.ANOTHER or (who == h.SOMEBODY and h.YOU in subjects):
                raise Unclear("whom")
            if isinstance(who, h.Said):
                return self._of_another(who, inner)
            return rebuilt(inner, earlier)

        found: h.Condition = replaced(condition, settled)
        return found
