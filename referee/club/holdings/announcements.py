"""Does what a player announces, such as a gift or a purchase, if a rule lets em."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NoReturn

from referee.club.club_rules import ClubRules, follow_up, speaker
from referee.club.context import Context, OwnNotice, nearest
from referee.club.holdings import reports
from referee.club.holdings.ledger import Cause
from referee.club.holdings.words import holdings, names_of
from referee.club.messages import Answer, Refusal
from referee.english.holdings import forms
from referee.english.holdings.announced import ALL, Announced, count_of, readings
from referee.mechanics.contract import player
from referee.mechanics.declarations import SLOT, Declaration

MOST = 999_999_999
MOST_LOTS = 100
_TO_A_FUND = {forms.GIVE: forms.DONATE, forms.DONATE: forms.DONATE, forms.TAKE: forms.DRAW}
_SENTENCE = re.compile(r"(?<=[.!]) +(?=[A-Z])")
_QUALIFYING = re.compile(r"\(?(?:(?:but |only )*(?:if|unless|when|once|provided)|as long)\b")
_BARE_SUM = re.compile(r"(?i)^(?:I )?(?:pay|give|send|transfer) (?:\w+ \d+(?=\.?$)|\d+(?= to ))")
_MOST_SENTENCES = 10
Act = tuple[str, list[Any]]
"""A form, and what fills its blanks."""


def read(context: Context, line: str, following: str = "") -> Callable[[], Answer] | None:
    """What to do about the line, or None if it is chat."""
    club = _Club(context, [it.word for it in holdings(context)], names_of(context, "Action"))
    sentences = _SENTENCE.split(line, _MOST_SENTENCES)
    found = [club.meant(each) for each in sentences]
    if all(found) and _QUALIFYING.match(following):
        return partial(_refuse, following)
    if all(found):
        return partial(club.announce, line, [each for each in found if each])
    if whole := club.meant(line):
        return partial(club.announce, line, [whole])
    # Among chat, only the first person shows that a sentence is meant.
    if any(it and text.startswith("I ") for it, text in zip(found, sentences, strict=True)):
        return partial(_refuse, next(t for it, t in zip(found, sentences, strict=True) if not it))
    return None


def _is_of(shape: forms.Shape, form: str, what: str) -> bool:
    return (shape.parts_of(form) or {}).get("what") == what


def _refuse(rest: str) -> NoReturn:
    raise Refusal("announced_more", rest=rest[:80])


@dataclass(frozen=True)
class _Club:
    context: Context
    words: list[Declaration]
    known: list[str]
    """The forms that its rules allow."""

    def meant(self, text: str) -> Announced | None:
        held = [name for it in self.words for name in (it.name, forms.many(it))]
        money = [it["what"] for form in self.known if (it := forms.GIVE.parts_of(form))]
        if len(money) == 1:
            text = _BARE_SUM.sub(rf"\g<0> {money[0]}", text, count=1)
        return next(filter(self._is_meant, readings(text, held, self.known)), None)

    def _is_meant(self, said: Announced) -> bool:
        """`Give me a break` is chat, but `give 3 Conis to Bob` is a slip."""
        if said.shape is forms.CHOOSE:
            return self._switch(said) is not None
        if said.shape is None or forms.called(said.what, self.words):
            return said.shape is not forms.BUY or bool(said.amount) or not said.rest
        names = {name.lower() for name in self.context.roll.names}
        is_definite = said.amount[-1:].isdigit() and not said.rest
        is_usual = any((forms.shape_of(form) or [None])[0] is said.shape for form in self.known)
        return is_definite and is_usual and names.issuperset(map(str.lower, said.who))

    def announce(self, line: str, announced: Sequence[Announced]) -> Answer:
        context, me = self.context, self.context.sender
        club_rules = ClubRules(context, context.edition, context.roll)
        club_rules.fill_in()
        by_whom = context.say("cause_announced", name=me)
        cause = Cause(context.say("cause_said", name=me, text=line), "to others", by_whom)
        moved: list[str] = []
        for said in announced:
            before = context.roll.state
            if said.rest:
                _refuse(said.rest)
            outcomes = [
                club_rules.event(
                    "announcement",
                    player(me),
                    {"form": form, "blanks": blanks, "reason": said.reason},
                )
                for form, blanks in self._acts(said)
            ]
            self._check_price(said, before["players"][me], context.roll.state["players"][me])
            moved += [follow_up(context, before, outcomes, cause)]
            moved += [note for each in outcomes for note in each.notes]
            is_open = all(
                each.seen_by == "all" for each in holdings(context) if each.name in said.form
            )
            if not said.shape and is_open and not outcomes[-1].notices and not any(moved):
                told = context.say("announced_to_all", name=me, text=line)
                context.announcements.append(OwnNotice(told))
        return context.answer("announced", moved=" ".join(filter(None, moved)))

    def _check_price(self, said: Announced, before: dict[str, Any], after: dict[str, Any]) -> None:
        if said.price and said.shape in (None, forms.BUY):
            word, count = self._holding(said.into), self._count(said.price)
            spent = before.get(word.field, 0) - after.get(word.field, 0)
            # What is paid to play a chance may come back at once as winnings.
            if spent > count or (spent < count and said.shape):
                raise Refusal("announced_price", count=count, what=forms.units(count, word))

    def _acts(self, said: Announced) -> Iterator[Act]:
        shape = said.shape
        if shape is None:
            pairs = zip(SLOT.findall(said.form), said.blanks, strict=True)
            yield said.form, [self._blank(*it, said.form.startswith("Set ")) for it in pairs]
            return
        if shape is forms.CHOOSE:
            yield self._setting(said)
            return
        word = self._holding(said.what)
        if shape in (forms.BUY, forms.EXCHANGE):
            yield from self._lots(said, shape, word)
        elif said.who[1:] and not said.each:
            raise Refusal("announced_each")
        else:
            count, what = self._count(said.amount, word), forms.many(word)
            if shape is forms.DESTROY:
                yield self._allowed(shape, what=what), [count]
            for name in said.who:
                fund = forms.called(name.lower().removeprefix("the "), self.words)
                if fund and fund.of == "Game" and fund.gives == "number" and shape in _TO_A_FUND:
                    yield self._allowed(_TO_A_FUND[shape], what=what, into=fund.name), [count]
                elif shape is forms.FINE:
                    levies = (it for it in self.known if _is_of(forms.LEVY, it, what))
                    form = next(levies, None) or self._allowed(shape, what=what)
                    yield form, [self._blank("Player", name), count]
                else:
                    form = self._allowed(self._between_players(shape, what), what=what)
                    is_passed = not forms.AWARD.parts_of(form)
                    if is_passed and self._name(name) == self.context.sender:
                        raise Refusal("announced_to_oneself")
                    yield form, [count, self._blank("Player", name)]

    def _switch(self, said: Announced) -> Declaration | None:
        """The choice or flag that is named, or that can be set to what is named."""
        switches = [it for it in self.words if forms.setting_of(it)]
        if said.what:
            word = forms.called(said.what, self.words)
            return word if word in switches or said.into else None
        own = [it for it in switches if it.of == "Player" and self._value(it, said.into)]
        allowed = [it for it in own if self._setting_form(it, said.who) in self.known]
        return allowed[0] if len(allowed) == 1 else None

    def _value(self, word: Declaration, typed: str) -> str | None:
        said = typed.lower()
        if word.gives == "flag":
            name = word.name.lower()
            on = said in (name, "on", "true", "yes")
            off = said in (f"not {name}", f"no longer {name}", "off", "false", "no")
            return "on" if on else "off" if off else None
        said = said.removesuffix(f" {word.name.lower()}").removeprefix(f"{word.name.lower()} ")
        values = names_of(self.context, word.name)
        return next((it for it in values if it.lower().rstrip("s") == said.rstrip("s")), None)

    def _setting_form(self, word: Declaration, who: Sequence[str]) -> str:
        anothers = forms.FLAG if word.gives == "flag" else forms.ASSIGN
        is_anothers = who and who[0].lower() not in ("me", "myself")
        shape = anothers if is_anothers else forms.setting_of(word) or forms.CHOOSE
        return shape.form.format(what=word.name)

    def _setting(self, said: Announced) -> Act:
        word, state = self._switch(said), self.context.roll.state
        if word is None or (form := self._setting_form(word, said.who)) not in self.known:
            raise Refusal("not_announceable", forms=self.known)
        if said.who[1:]:
            raise Refusal("announced_each")
        whose = [self._name(said.who[0])] if "<Player>" in form else []
        holder = state if word.of == "Game" else state["players"][[*whose, self.context.sender][0]]
        is_a_flag = word.gives == "flag"
        values = ["off", "on"] if is_a_flag else names_of(self.context, word.name)
        now = values[holder[word.field]] if is_a_flag else holder[word.field]
        others = [it for it in values if it != now]
        typed = said.state or said.into or (others[0] if len(others) == 1 else "")
        if (value := self._value(word, typed)) is None:
            raise Refusal("announced_choice", what=word.name, values=values)
        is_known = (not whose and word.of == "Player") or self._is_public(word)
        if value == now and is_known:
            raise Refusal("announced_already", what=word.name, value=value)
        return form, [*map(player, whose), value]

    def _is_public(self, word: Declaration) -> bool:
        return any(it.word == word and it.seen_by == "all" for it in holdings(self.context))

    def _between_players(self, shape: forms.Shape, what: str) -> forms.Shape:
        """To give what cannot change hands is to award it."""
        if shape not in (forms.GIVE, forms.DONATE):
            return shape
        gift, award = (it.form.format(what=what) in self.known for it in (forms.GIVE, forms.AWARD))
        return forms.AWARD if award and not gift else forms.GIVE

    def _lots(self, said: Announced, shape: forms.Shape, word: Declaration) -> list[Act]:
        """Three Hats are bought one after another, so a limit counts each."""
        count = self._count(said.amount or "1", word)
        into = self._holding(said.into) if said.into and shape is forms.EXCHANGE else None
        offers = {
            form: parts
            for form in self.known
            if (parts := shape.parts_of(form))
            and forms.called(parts["what"], [word])
            and (into is None or forms.called(parts["into"], [into]))
        }
        if not offers:
            raise Refusal("not_announceable", forms=self.known)
        fitting = {form: it for form, it in offers.items() if count % int(it["n"]) == 0}
        if into and said.price:
            wanted = self._count(said.price)
            fitting = {
                form: it
                for form, it in fitting.items()
                if count * int(it["m"]) == wanted * int(it["n"])
            }
            if not fitting:
                raise Refusal("not_announceable", forms=self.known)
        if len({it.get("into") for it in fitting.values()}) > 1:
            raise Refusal("announced_which", forms=list(fitting))
        form = max(fitting or offers, key=lambda form: int(offers[form]["n"]))
        lots, left = divmod(count, int(offers[form]["n"]))
        if left or lots > MOST_LOTS:
            raise Refusal("announced_lots", size=offers[form]["n"], most=MOST_LOTS)
        return [(form, [])] * lots

    def _allowed(self, shape: forms.Shape, **parts: str) -> str:
        if (form := shape.form.format(**parts)) not in self.known:
            raise Refusal("not_announceable", forms=self.known)
        return form

    def _holding(self, name: str) -> Declaration:
        if (word := forms.called(name, self.words)) is None:
            near = nearest(name, map(forms.many, self.words))
            raise Refusal("no_such_holding", name=name, near=near)
        return word

    def _count(self, amount: str, word: Declaration | None = None) -> int:
        own = self.context.roll.state["players"][self.context.sender]
        count = own.get(word.field) if word and amount.lower() == ALL else count_of(amount)
        if not isinstance(count, int) or not 0 < count <= MOST:
            raise Refusal("announced_amount", amount=amount, most=MOST)
        return count

    def _blank(self, label: str, typed: str, may_be_none: bool = False) -> Any:
        if label.lower() in ("n", "number"):
            return 0 if may_be_none and count_of(typed) == 0 else self._count(typed)
        if label.lower() == "player":
            return player(self._name(typed))
        if not (values := names_of(self.context, label)):
            return typed
        if found := [each for each in values if each.lower() == typed.lower()]:
            return found[0]
        raise Refusal("announced_choice", what=label, values=values)

    def _name(self, typed: str) -> str:
        context, said = self.context, typed.lower()
        if said in ("me", "myself"):
            return context.sender
        if said == "the speaker":
            return speaker(context)
        for office, holder in reports.offices(context).items() if said.startswith("the ") else ():
            if said == f"the {office.lower()}":
                if holder is None:
                    raise Refusal("office_vacant", name=office)
                return holder
        return context.player(typed).name
