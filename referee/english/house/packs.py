"""Sets of cards that have a rank and a suit: how they are described, in and out."""

import operator
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from referee.english.grammar.numbers import AFTER, BEFORE
from referee.english.house.notation import Notation, first_of
from referee.english.house.tree import SUCH, Cards
from referee.english.parsing.inflection import with_s
from referee.english.parsing.patterns import Grammar
from referee.english.parsing.tokens import Token
from referee.english.restating.words import article
from referee.english.tree import Name

Row = Mapping[str, str]
_COMPARISONS = {">": operator.gt, ">=": operator.ge, "<": operator.lt, "<=": operator.le}
_FURTHER = {">=": "or up | (and|or) upwards | and higher", "<=": "(and|or) down | and lower"}
_SINGLY = "singly"
"""The edge of `a 5 and a 6`, which may be two cards in a row."""


def listing(words: Iterable[str]) -> str:
    *others, last = words
    return f"{', '.join(others)} or {last}" if others else last


@dataclass(frozen=True)
class Pack:
    noun: str
    ranks: Sequence[Row]
    suits: Sequence[Row]
    extras: Sequence[str]
    """Those with no rank or suit."""

    @cached_property
    def _plain(self) -> dict[str, tuple[Row, Row]]:
        return {r["rank"] + s["suit"]: (r, s) for r in self.ranks for s in self.suits}

    @cached_property
    def whole(self) -> Cards:
        return Cards((*self._plain, *self.extras))

    @cached_property
    def names(self) -> list[str]:
        return [row["name"].lower() for row in (*self.ranks, *self.suits)]

    def those(self, members: Iterable[str], first: str = "", last: str = "") -> Cards | None:
        wanted = set(members)
        found = tuple(card for card in self.whole.members if card in wanted)
        return Cards(found, edges=(first, last)) if found else None

    def _where(self, test: Callable[[Row, Row], object], edge: str = "") -> Cards | None:
        return self.those((card for card, rows in self._plain.items() if test(*rows)), edge, edge)

    def _worth(self, rank: Name) -> int:
        return next(_worth(row) for row in self.ranks if row["rank"] == rank.value)

    def _compared(self, op: str, rank: Name, edge: str = "") -> Cards | None:
        compare = _COMPARISONS[op]
        return self._where(lambda row, _: compare(_worth(row), self._worth(rank)), edge)

    def _between(self, low: Name, high: Name) -> Cards | None:
        """A run that ends on the lowest rank takes that to be the highest."""
        least, most = self._worth(low), self._worth(high)
        if most == _worth(self.ranks[0]):
            return self._where(lambda r, _: _worth(r) >= least or _worth(r) == most, "rank")
        return self._where(lambda row, _: least <= _worth(row) <= most, "rank")

    def both(self, one: Cards, other: Cards | None) -> Cards | None:
        if other is None:
            return one
        return self.those(set(one.members) & set(other.members), one.edges[0], other.edges[1])

    def less(self, one: Cards, other: Cards) -> Cards | None:
        found = self.those(set(one.members) - set(other.members))
        return found and replace(found, left_out=other.members if one == self.whole else ())

    def is_suits(self, cards: Cards) -> bool:
        suits = {self._plain[card][1]["suit"] for card in cards.members if card in self._plain}
        return len(cards.members) == len(suits) * len(self.ranks)

    def is_one_rank(self, cards: Cards) -> bool:
        return len({self._plain[it][0]["rank"] for it in cards.members if it in self._plain}) < 2

    def _multiples(self, factor: int) -> Cards | None:
        return self._where(lambda row, _: factor and _worth(row) % factor == 0)

    def _either(self, one: Cards, other: Cards) -> Cards | None:
        """To name the same cards twice is to give a sequence."""
        if set(one.members) <= set(other.members) and one.edges[0] == other.edges[0] != "":
            return None
        first = _SINGLY if other.edges[0] == _SINGLY else one.edges[0]
        return self.those({*one.members, *other.members}, first, other.edges[1])

    def _listed(self, one: Cards, other: Cards) -> Cards | None:
        """In `a red 6 or 9`, the list is one of ranks, and is not divided here."""
        return None if one.edges[1] == other.edges[0] != "" else self._either(one, other)

    def _scan(self, rows: Sequence[Row], kind: str) -> Callable[[Sequence[Token], int], Any]:
        spellings = {
            form.lower(): row[kind.lower()]
            for row in rows
            for name in (row["name"], *row.get("also_written", "").split(", "))
            for form in (name, with_s(name) if name.isalpha() else name)
            if name.isalpha() == (len(name) > 1) or name in (row["name"], row[kind.lower()])
            if name and not (name.isdigit() and name != row["name"])
        }
        spellings |= {
            sign: row[kind.lower()]
            for row in rows
            for sign in row.get("also_written", "").split(", ")
            if sign and not sign.isalnum()
        }
        codes = {row["rank"] for row in rows} if kind == "Rank" else set()

        def scan(tokens: Sequence[Token], at: int) -> Iterator[tuple[int, Name]]:
            token, following = tokens[at], tokens[at + 1]
            letter = token.text.removesuffix("s")
            is_code = letter in codes or (letter != "a" and token.text.upper() in codes)
            is_code &= not (token.word == "a" and following.word == self.noun)
            if code := letter.upper() if is_code else spellings.get(token.word):
                plural = following.text == "s" and following.start == token.end
                yield at + 1 + plural, Name(kind, code)

        return scan

    def _codes(self, tokens: Sequence[Token], at: int) -> Iterator[tuple[int, Cards]]:
        signs = {
            sign: row["suit"]
            for row in self.suits
            for sign in row.get("also_written", "").split(", ")
            if not sign.isalpha()
        }
        first, second = tokens[at], tokens[at + 1]
        joined = second.start == first.end or second.text in signs
        for end, text in [(at + 1, first.text), (at + 2, first.text + second.text)][: 1 + joined]:
            code = text[:-1].upper() + signs.get(text[-1], text[-1].upper())
            is_word = text[-1] == "s" or (text.islower() and text[0] == "a")
            if code in self._plain and not is_word:
                yield end, Cards((code,))

    def add_to(self, grammar: Grammar, notation: Notation) -> None:
        add, say, noun = notation.add, notation.say, f"({self.noun}|{with_s(self.noun)})"
        grammar.scanners["Rank"] = self._scan(self.ranks, "Rank")
        grammar.scanners["Suit"] = self._scan(self.suits, "Suit")
        grammar.scanners["Code"] = self._codes
        add("rank", "<Rank>", lambda it: self._where(lambda r, _: r["rank"] == it.value, "rank"))
        add("suit", "<Suit>", lambda it: self._where(lambda _, s: s["suit"] == it.value, "suit"))
        add("rank", "<span of ranks>")
        add("span of ranks", "<Rank> (to|through|thru) <Rank> [inclusive]", self._between)
        for op, words in AFTER.items():
            add(
                "span of ranks",
                f"<Rank> ({words}|{_FURTHER[op]})",
                lambda it, op=op: self._compared(op, it, "rank"),
            )
        for op in _COMPARISONS:
            add("bound", f"({BEFORE[op]}) [a] <Rank>", lambda it, op=op: self._compared(op, it))
        add(
            "bound",
            "(between|from) [a] <Rank> (and|to|through) [a] <Rank> [inclusive]",
            self._between,
        )
        for one in ("rank", "suit"):
            add(f"{one}s", f"<{one}> | <{one} list>", lambda a, b: a or b)
            joint = "(or|nor|/|and or|and / or|<after plural> and) <not after the>"
            add(f"{one} list", f"<{one}> {joint} <{one}s>", self._either)
            add(f"{one} list", f"<{one}> , <not after the> <{one} list>", self._either)
        for colour in dict.fromkeys(row["colour"] for row in self.suits if row.get("colour")):
            those = self._where(lambda _, s: s["colour"] == colour)  # noqa: B023
            say("Quality", f"{colour} [coloured|colored|suited|suit]", those)
        add("quality", "<Quality>", lambda it: replace(it, edges=("quality", "quality")))
        add("quality", "<Quality> (or|/) <quality>", self._either)
        add("quality", "<Quality> and <quality>", self._each_sort)

        add("bare ranks", "<rank> , (<rank>|<bare ranks>)", lambda a, b, c: self._either(a, b or c))
        add("head", "<bare ranks> (or|<after plural> and) <odd one>", self._either)
        add("head", "<ranks> [! (of|in) <suits>]", self.both)
        add("head", "<rank> <not after plural> and <not after the> <ranks> ! of <suits>", self._of)
        add("head", "<suit> ! <ranks>", self.both)
        add("head", f"<ranks> ! {self.noun} <not after plural>", _closed)
        add("head", f"<ranks> ! {with_s(self.noun)}", lambda it: it if _is_sign(it) else None)
        add("head", "<suits> | <quality> (,|<not before Sort>) | <Code> | <Nickname>", first_of)
        add("head", f"(<suits> | <quality>) ! {noun}", lambda *it: _closed(first_of(*it)))
        add("head", "(<suits> | <quality>) ! (one|ones)", lambda *it: _referring(first_of(*it)))
        say("head", f"[single] {noun}", self.whole)
        for extra in self.extras:
            say("odd one", f"({extra}|{with_s(extra)}) [{noun}]", Cards((extra,)))
        add("head", "<odd one>")
        value = "[face] (value|rank|number)"
        add("tail", f"[that is|(with|of) [a] {value} [of|that is]|worth|valued] <bound>")
        divisible = "((multiple|multiples) of|divisible by) <number>"
        add("head", divisible, self._multiples)
        add(
            "tail",
            f"[(that|whose {value}) is|with [a] {value} [that is]] [a] {divisible}",
            self._multiples,
        )
        add("tail", f"whose {value} is (<bound>|<quality>|<ranks>)", first_of)
        add("tail", "(of|in|from) [the suit [of]] <suits>")
        add("tail", f"((with|of) [a] {value} [of]|worth|numbered) <ranks>")
        add("tail", f"(with|of) [a] <quality> {value} [on (it|them)]")
        add("tail", "with a <ranks> on (it|them)")
        add("tail", "that is [a] (<quality>|<suits>)", first_of)
        add("tail", "[that is] [a] <span of ranks>")
        add("tail", "that is (neither|not) <some> (nor|and not) <some>", self._neither)
        add("Sort", "<head> [! <tail>]", self._narrowed)
        add("Sort", "<quality> ! <Sort>", self.both)
        add("Sort", "non <head>", lambda it: self.those(set(self._plain) - set(it.members)))

        add(
            "some",
            "((a|any|every|each|either [a]) !|<after the>) <Sort>",
            lambda it: replace(it, edges=("", it.edges[1])),
        )
        add(
            "some",
            "(another|your own) ! <Sort>",
            lambda it: replace(it, edges=("", it.edges[1]), is_further=True),
        )
        add("some", "(all|both) [of] ! <Sort>", _all_of_them)
        add("some", "<not after the> <Sort>")
        add("some", "(<after is>|<after are>) neither <some> nor <some>", self._neither)
        add("some", "[any|all|every] other <Sort>", lambda it: replace(it, is_rest=True))
        say("some", "(anything|everything) else | rest", replace(self.whole, is_rest=True))
        add("some", "(something|anything|everything) [that is] <quality>")
        add("some", "(any of|either of|one of) <number> ! <Sort>", _if_so_many)
        add(
            "some",
            "(<after the>|all) <number> ! <Sort>",
            lambda count, cards: _if_so_many(count, _all_of_them(cards)),
        )
        add("some", "(something|anything|everything) <bound>")
        add("some", "<next word> <bound>", _if_comparative)
        freely = "[that] (you|they|e) (like~|want~|wish~|please~|choose~|fancy~)"
        say("some", f"(anything|everything) [[else] {freely}] | whatever {freely}", self.whole)
        say("some", "<after on> whatever $", self.whole)
        say("some", f"(any|whatever|whichever) {noun} ({freely} | in your hand)", self.whole)
        add("Listed", "<some> | <list>", first_of)
        add("list", "<some> (or|/|nor|<after plural> and) <Listed>", self._listed)
        add("list", "<some> , <list>", self._listed)
        add("list", "<some> <not after plural> and <Listed>", self._singly)
        but = (
            "(except [for]|with exception of|excluding|but [not]|other than|apart from|besides|"
            "that is not|bar)"
        )
        add("Topic", "<Listed>")
        add("glossed", "<Listed> [[,|/] <glossed>]", lambda a, b: self._either(a, b) if b else a)
        gloss = "OPEN [<that is>] <glossed> CLOSE"
        add("Topic", f"<Listed> {gloss}", self._glossed)
        size = "low|high|small|big|middle"
        coined = f"[a|any|all|every] ({size}|<role>|<epithet>) ({noun}|numbers|number)"
        add("Topic", f"{coined} {gloss}", lambda _, cards: cards)
        add("Topic", f"<Listed> {but} <spared>", self._excepting)
        add("spared", "<some>")
        add("spared", "<some> ! (or|/|nor|and) <spared>", self._listed)
        add("spared", "<some> , <list>", self._listed)
        add("Topic", "<bare ranks> <after :>")
        add("Cards", "<Topic>", lambda it: None if it.edges[0] == _SINGLY else it)
        say("Cards", f"such a {self.noun} | it | them | one | each other | one another", SUCH)

        add("Kind", "<Sort>", lambda it: None if it == self.whole else it)
        add("Single", "<Sort>", lambda it: it if len(it.members) == 1 else None)
        answered = "<may> be (played|answered|countered|stacked) (on|with|by)"
        for twice in (f"<Topic> {answered} <Topic>", "<anyone> <may> play~ <Topic> on <Topic>"):
            add("Twins", twice, lambda one, other: one if one == other else None)
        add("One", f"[a|another] (<rank>|<suit>|<Code>|<Quality> [{noun}])", first_of)
        add("One", "[a|another] <Quality> <rank>", self.both)
        add("One", f"[a] non <Quality> [{noun}]", lambda it: self.less(self.whole, it))
        say("One", f"any {noun}", self.whole)

    def _narrowed(self, head: Cards, tail: Cards | None) -> Cards | None:
        """In `a King over a Queen`, the Queen is no bound on the King."""
        is_idle = tail and self.is_one_rank(head) and not self.is_suits(tail)
        return None if is_idle else self.both(head, tail)

    def among(self, ones: Cards, earlier: Cards) -> Cards | None:
        """`Black ones`, after Kings or after red Kings."""
        side = 0 if self.is_suits(ones) else 1
        kept = [self._plain[it][side] for it in earlier.members if it in self._plain]
        kin = self._where(lambda *rows: rows[side] in kept)
        return self.both(ones, earlier) or (kin and self.both(ones, kin))

    def _neither(self, one: Cards, other: Cards) -> Cards | None:
        return self.those(set(self._plain) - {*one.members, *other.members})

    def _singly(self, one: Cards, other: Cards) -> Cards | None:
        """In `the Jack and Queen of spades`, the suit is for both."""
        is_shared = one.edges[1] == other.edges[0] != other.edges[1] in ("rank", "suit")
        found = None if is_shared and one.edges[1] else self._either(one, other)
        return found and replace(found, edges=(_SINGLY, ""))

    def _of(self, one: Cards, others: Cards, suits: Cards) -> Cards | None:
        ranks = self._either(one, others)
        return ranks and self.both(ranks, suits)

    def _glossed(self, cards: Cards, spelt_out: Cards) -> Cards | None:
        """An author who lists `the primes` says which of them e counts, or gives their suits."""
        if self.is_suits(spelt_out) and self.is_one_rank(cards):
            spelt_out = self.both(cards, spelt_out) or spelt_out
        listed, named = set(spelt_out.members), set(cards.members)
        return spelt_out if listed <= named and len(listed) * 2 > len(named) else None

    def _each_sort(self, one: Cards, other: Cards) -> Cards | None:
        """`Red and black` are two sorts, but `red and even` may be one."""
        return None if self.both(one, other) else self._either(one, other)

    def _excepting(self, one: Cards, other: Cards) -> Cards | None:
        """In `face cards but Kings, and 7s`, the 7s are no exception."""
        within = self.both(one, other)
        ranks = [{card[:-1] for card in it.members} for it in (other, within) if it]
        is_idle = not within or (ranks[0] != ranks[1] and len(ranks[0]) < len(self.ranks))
        return None if is_idle else self.less(one, other)

    def described(self, cards: Cards) -> str:
        members = set(cards.members)
        if set(self._plain) <= members and members >= set(self.extras):
            return f"any {self.noun}"
        if members >= set(self.extras) and len(members) * 2 > len(self.whole.members):
            rest = self.less(self.whole, cards)
            if rest and self.extras:
                return f"any {self.noun} except {self.described(rest)}"
        suits_of = {
            rank["name"]: tuple(
                s["name"] for s in self.suits if rank["rank"] + s["suit"] in members
            )
            for rank in self.ranks
        }
        whole = tuple(
            s["name"] for s in self.suits if all(s["name"] in it for it in suits_of.values())
        )
        groups: dict[tuple[str, ...], list[str]] = {}
        for rank, suits in suits_of.items():
            if suits != whole:
                groups.setdefault(suits, []).append(rank)
        parts = [self._ranks_in(suits, listing(ranks)) for suits, ranks in groups.items()]
        if colour := self._colour(whole):
            parts.append(f"a {colour} {self.noun}")
        else:
            parts += [f"a {suit.removesuffix('s')}" for suit in whole]
        return " or ".join([*parts, *(f"a {each}" for each in self.extras if each in members)])

    def _colour(self, suits: tuple[str, ...]) -> str:
        colours = {row["colour"] for row in self.suits if row["name"] in suits}
        alike = tuple(row["name"] for row in self.suits if row["colour"] in colours)
        return colours.pop() if len(colours) == 1 and alike == suits else ""

    def _ranks_in(self, suits: tuple[str, ...], ranks: str) -> str:
        if len(suits) == len(self.suits):
            return with_article(ranks)
        colour = self._colour(suits)
        return f"a {colour} {ranks}" if colour else f"the {ranks} of {listing(suits)}"


def with_article(noun: str) -> str:
    return f"an {noun}" if noun[0] == "8" else article(noun)


def _worth(row: Row) -> int:
    return int(row["worth"]) if row["worth"].isdecimal() else 0


def _if_comparative(word: str, cards: Cards) -> Cards | None:
    return cards if word in ("higher", "lower", "greater", "above", "below", "between") else None


def _if_so_many(count: int, cards: Cards) -> Cards | None:
    """Such as `the two red Kings`."""
    return cards if count == len(cards.members) > 1 else None


def _all_of_them(cards: Cards) -> Cards:
    return replace(cards, edges=("", cards.edges[1]), is_all=True)


def _referring(cards: Cards) -> Cards:
    return replace(_closed(cards), refers=True)


def _closed(cards: Cards) -> Cards:
    return replace(cards, edges=(cards.edges[0], ""))


def _is_sign(ranks: Cards) -> bool:
    """Whether its ranks are names. `two cards` and `3 hearts` give a number, not a rank."""
    return not any(card[0].isdigit() for card in ranks.members)
