"""Changes to what a rule says."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import ClassVar, Literal

from referee.rulebook import passages, splicing
from referee.rulebook.changes.allowance import WORK_OF_A_ROW
from referee.rulebook.changes.base import Amendable, BaseChange
from referee.rulebook.errors import Problem, excerpt
from referee.rulebook.layout import Body, indent, read_body
from referee.rulebook.lookup import same
from referee.rulebook.model import Table
from referee.rulebook.passages import BULLET, Doubt, Passage, Span, shape

Which = int | Literal["only", "all"]
"""Which occurrence of a quotation: the only one, all of them, or the nth (-1 is the last)."""
Fit = Literal["paragraph", "item", "words", "sentence", "block"]
"""Whether new text stands apart, joins a list or runs on. A block stands apart where it can."""

_LEADS_TO_LIST = re.compile(r":$|\b(?:below is a|following) list\b[^.]{0,200}\.$", re.IGNORECASE)
_NEXT_LINE = re.compile(r"\Z|\n(\n*)(.{0,80})")
_NO_SENTENCE = re.compile(r"[a-z,;]|\([^.!?]*\)$")
_STOP = re.compile(r"\.(?:\s|$)")
_SENTENCE_GOES_ON = re.compile(r"[.,;]|\s+[a-z]")


@dataclass(frozen=True, kw_only=True)
class Reword(BaseChange):
    """Gives a rule new text. It keeps its mechanics and named tables unless new ones are given."""

    op: ClassVar[str] = "reword"
    kind: Literal["reword"] = "reword"
    body: Body
    mechanics: str = ""
    title: str = ""

    def make(self, copy: Amendable) -> None:
        rule = copy.find(self.target)
        old = [table for table in rule.tables if table.name]
        body = tuple(self._named(old))
        given = [part.name for part in body if isinstance(part, Table)]
        kept = (table for table in old if not any(same(table.name, name) for name in given))
        copy.rewrite(replace(rule, title=self.title or rule.title), (*body, *kept))
        if self.mechanics:
            copy.recode(copy.find(self.target), self.mechanics)

    def _named(self, old: list[Table]) -> Iterator[str | Table]:
        """The new body, in which a table without a caption is named after the one it replaces."""
        new = [part for part in self.body if isinstance(part, Table)]
        free = [table for table in old if not any(same(table.name, t.name) for t in new)]
        for part in self.body:
            if isinstance(part, Table) and not part.name:
                alike = [table for table in free if same(table.columns[0], part.columns[0])]
                if len(alike) > 1:
                    raise Problem("caption_the_table", name=alike[0].name)
                if alike:
                    free.remove(alike[0])
                    part = replace(part, name=alike[0].name)
            yield part


@dataclass(frozen=True, kw_only=True)
class _Edit(BaseChange):
    """A change to some of a rule's text."""

    parts: tuple[Passage, ...] = ()
    """Where in the rule, from the outside in."""
    quoted: str = ""
    """The words that it acts on. With none, it acts on the whole of the part."""
    which: Which = "only"

    @property
    def rereads(self) -> bool:
        """Whether it may read the whole text again at each place that it changes."""
        return False

    @property
    def leaves_list(self) -> bool:
        """Whether it comes to the same if a list is taken as no part of the paragraph above it."""
        return False

    def edited(self, text: str, span: Span) -> str:
        raise NotImplementedError

    def _refuse_plurals(self, text: str, within: Span) -> None:
        """Some mean "every instance" to reach into a plural, and some do not."""
        plural = self.quoted.strip() + "s"
        if len(plural) > 3 and plural[-2].isalpha() and passages.occurrences(text, plural, within):
            raise Problem("plural_is_there", text=excerpt(plural))

    def _within(self, text: str) -> Span:
        return passages.locate(text, self.parts, self._settled(text))

    def _settled(self, text: str) -> tuple[Doubt, ...]:
        # Words that are in the rule only once cannot be mistaken, however its parts are counted.
        if self.parts and self.quoted and len(passages.occurrences(text, self.quoted)) == 1:
            return ("count", "end")
        return ("end",) if self.leaves_list and not self.quoted else ()

    def make(self, copy: Amendable) -> None:
        rule = copy.find(self.target)
        text = rule.text
        copy.allowance.spend(len(text) + WORK_OF_A_ROW * text.count("\n"))
        try:
            within = self._within(text)
            spans = (
                passages.find(text, self.quoted, within, self.which) if self.quoted else [within]
            )
            if self.which == "all":
                self._refuse_plurals(text, within)
            copy.allowance.spend_on_splices(text, len(spans), getattr(self, "new", ""))
            copy.allowance.spend(self.rereads * len(text) * (len(spans) - 1))
            for span in reversed(spans):
                text = self.edited(text, span)
            body, mechanics = read_body(text)
        except Problem as problem:
            raise Problem("in_rule", number=rule.number, problem=problem) from None
        copy.rewrite(rule, body)
        if mechanics:
            joined = "\n\n\n".join(filter(None, (rule.mechanics, mechanics)))
            copy.recode(copy.find(self.target), joined)


@dataclass(frozen=True, kw_only=True)
class Replace(_Edit):
    op: ClassVar[str] = "replace"
    kind: Literal["replace"] = "replace"
    new: str

    @property
    def leaves_list(self) -> bool:
        leads_on = _LEADS_TO_LIST.search(self.new[-300:].rstrip())
        return bool(leads_on) and not passages.items(self.new)

    def edited(self, text: str, span: Span) -> str:
        bullet = BULLET.match(text, span[0])
        if bullet and not self.quoted and self.parts[-1].unit in ("item", "entry"):
            span = span if BULLET.match(self.new) else (bullet.end(), span[1])
        if _doubles_stop(text, span[1], self.new):
            return splicing.splice(text, (span[0], span[1] + 1), self.new)
        following = text[span[1] : span[1] + 20]
        unstopped = text[span[1] - 1] == "." and self.new[-1:].isalnum()
        if unstopped and re.match(r" *[ \n] *[A-Z][a-z ]", following) and not bullet:
            raise Problem("no_full_stop", text=excerpt(self.new))
        return splicing.splice(text, span, self.new)


def _doubles_stop(text: str, at: int, new: str) -> bool:
    """Whether new words end in the stop that follows them. One in mid-sentence is a Problem."""
    # In `replace "tea" with "coffee."` the stop may be the author's and not the rule's.
    last = text[max(at - 1, 0) : at]
    if not new.endswith(".") or not (last.isalnum() or last == ")"):
        return False
    if _STOP.match(text, at) and not new.endswith(".."):
        return True
    if _SENTENCE_GOES_ON.match(text, at, at + 20):
        raise Problem("stop_inside_sentence", text=excerpt(new))
    return False


@dataclass(frozen=True, kw_only=True)
class Remove(_Edit):
    op: ClassVar[str] = "remove"
    kind: Literal["remove"] = "remove"
    leaving: str = ""
    """What the author says that the text will then read."""

    @property
    def rereads(self) -> bool:
        return bool(self.leaving)

    def edited(self, text: str, span: Span) -> str:
        text = splicing.splice(text, _with_bare_bullet(text, span), "")
        expected = self.leaving.lower().rstrip(". ")
        if expected and not passages.occurrences(text.lower(), expected):
            raise Problem("removal_leaves_other", text=excerpt(self.leaving))
        return text


def _with_bare_bullet(text: str, span: Span) -> Span:
    """A span, with the bullet before it if nothing else would be left of that item."""
    line = text.rfind("\n", 0, span[0]) + 1
    if not BULLET.fullmatch(text, line, span[0]):
        return span
    margin = indent(text[line : span[0]])
    if not (rest := _NEXT_LINE.match(text, span[1])):
        return span
    gap, below = rest.groups("")
    ended = not below or (indent(below) <= margin and (gap or BULLET.match(below)))
    return (line + margin, span[1]) if ended else span


@dataclass(frozen=True, kw_only=True)
class Insert(_Edit):
    op: ClassVar[str] = "insert"
    kind: Literal["insert"] = "insert"
    new: str
    before: bool = False
    """It goes before the quotation or at the start of the part, rather than after or at the end."""
    unit: Fit = "paragraph"
    is_counted: bool = False
    """The author gave an item the number after that of the one above it."""

    @property
    def rereads(self) -> bool:
        return self.unit not in ("words", "sentence")

    @property
    def leaves_list(self) -> bool:
        return self.before

    def edited(self, text: str, span: Span) -> str:
        if self.unit == "item" and self.quoted and self.before:
            span = _with_bare_bullet(text, span)
        new, unit, at = self.new, self.unit, span[0] if self.before else span[1]
        is_by_an_item = self.parts and self.parts[-1].unit in ("item", "entry")
        if unit == "item" and not self.quoted and not is_by_an_item:
            first, last = passages.only_list(text[slice(*span)])[0 if self.before else -1]
            span = span[0] + first, span[0] + last
            at = span[0] if self.before else span[1]
            if not self.before and not BULLET.match(new):
                new = splicing.next_bullet(text[span[0] :]) + new
        is_plain = unit == "item" and is_by_an_item and shape(text[span[0] :][:4]) in tuple("-*+•")
        if (self.is_counted or is_plain) and not BULLET.match(new):
            new = splicing.next_bullet(text[span[0] :]) + new
        left, right = text[:at], text[at:]
        at_edge = not (
            left.rpartition("\n")[2] if self.before else right.partition("\n")[0]
        ).strip()
        unit = "words" if unit == "sentence" else unit
        if unit == "words" and not self.quoted and text[span[0] : span[1]].endswith("|"):
            unit = "words" if self.before else "paragraph"
        if unit == "block":
            beyond = left[::-1] if self.before else right
            apart = not beyond.strip() or beyond.lstrip(" ").startswith("\n\n")
            listed = at_edge and BULLET.match(self.new)
            unit = "item" if listed else "paragraph" if apart else "words"
        if unit == "item" and not BULLET.match(new):
            raise Problem("item_needs_bullet")
        if unit != "words" and not at_edge:
            raise Problem("not_in_mid_line", unit=unit)
        if unit == "words" and not self.before:
            return self._run_on(text, at)
        gap = {"paragraph": "\n\n", "words": " "}.get(unit) or _list_gap(text, span)
        return splicing.insert(text, at, new, gap, before=self.before)

    def _run_on(self, text: str, at: int) -> str:
        """The text with the new words after a position, and each full stop in its place."""
        new = self.new.strip()
        if _doubles_stop(text, at, new):
            if self.unit == "sentence" and new[0].isupper():
                at += 1
            elif not new[0].isupper():
                new = new.removesuffix(".")
            else:
                raise Problem("before_or_after_stop", text=excerpt(new))
        elif text.endswith(".", 0, at) and not self.quoted and _NO_SENTENCE.match(new):
            raise Problem("after_the_stop", text=excerpt(new))
        return splicing.insert(text, at, new, " ")


@dataclass(frozen=True, kw_only=True)
class BreakParagraph(_Edit):
    op: ClassVar[str] = "insert"
    kind: Literal["break_paragraph"] = "break_paragraph"
    before: bool = False

    def edited(self, text: str, span: Span) -> str:
        at = span[0] if self.before else span[1]
        left, right = text[:at].rstrip(), text[at:].lstrip()
        if not left.endswith(tuple('.!?:")')) or not right[:1].isupper():
            raise Problem("break_between_sentences")
        line = left[left.rfind("\n") + 1 :]
        if shape(line) or indent(line) or line.startswith("|"):
            raise Problem("break_inside_list")
        return f"{left}\n\n{right}"


@dataclass(frozen=True, kw_only=True)
class Move(_Edit):
    """Puts a paragraph or an item in another place among its like."""

    op: ClassVar[str] = "replace"
    kind: Literal["move"] = "move"
    beside: Passage | None = None
    """With none, it goes first or last."""
    before: bool = False

    def edited(self, text: str, span: Span) -> str:
        places = passages.siblings(text, span)
        other = passages.locate(text, [self.beside]) if self.beside else None
        mark = shape(text[span[0] :][:9])
        is_numbered = re.match(r"\(?\w", mark)
        order = [each for each in places if each != span]
        has_its_ends = mark or not passages.items(text)
        if span not in places or is_numbered or not (other in order if other else has_its_ends):
            raise Problem("move_among_its_own")
        at = order.index(other) + (not self.before) if other else len(order) * (not self.before)
        order.insert(at, span)
        moved = text
        for (start, end), source in reversed(list(zip(places, order, strict=True))):
            moved = moved[:start] + text[slice(*source)] + moved[end:]
        return moved


@dataclass(frozen=True, kw_only=True)
class RenumberItems(_Edit):
    """Numbers a list from 1. Mentions of its items stay as they are."""

    op: ClassVar[str] = "replace"
    kind: Literal["renumber_items"] = "renumber_items"

    def _within(self, text: str) -> Span:
        """Of several lists, "the list" is the one that needs it."""
        spans = [(listed[0][0], listed[-1][1]) for listed in passages.lists_in(text)]
        if self.parts == (Passage("list"),) and len(spans) > 1:
            numbered = [span for span in spans if re.match(r"\(?\d", text[slice(*span)])]
            if len(amiss := [s for s in numbered if self.edited(text, s) != text]) == 1:
                return amiss[0]
        return super()._within(text)

    def edited(self, text: str, span: Span) -> str:
        start = text.rfind("\n", 0, span[0]) + 1
        return text[:start] + splicing.recounted(text[start : span[1]]) + text[span[1] :]


def _list_gap(text: str, item: Span) -> str:
    """What separates the items of a list, so that a new one matches its neighbours."""
    items = passages.items(text)
    tight = len(items) < 2 or "\n\n" not in text[items[0][1] : items[1][0]]
    line = text[text.rfind("\n", 0, item[0]) + 1 : item[1]]
    return ("\n" if tight else "\n\n") + " " * indent(line)
