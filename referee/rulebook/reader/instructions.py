"""Reads one instruction at a time, remembering the rule and the conditions that carry over."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from rapidfuzz.distance import OSA

from referee.rulebook.changes import Change
from referee.rulebook.changes.acts import Act
from referee.rulebook.changes.base import Ref
from referee.rulebook.changes.rules import Merge, Renumber, Repeal
from referee.rulebook.changes.wording import Remove, Replace
from referee.rulebook.errors import Inexact
from referee.rulebook.layout import indent
from referee.rulebook.reader import sentences
from referee.rulebook.reader.acts import is_plain_act, read_act
from referee.rulebook.reader.conditions import Conditions
from referee.rulebook.reader.idioms import IDIOMS
from referee.rulebook.reader.idioms.base import AMEND, IS, Idiom, Scene
from referee.rulebook.reader.patterns import GRAMMAR
from referee.rulebook.reader.places import Place
from referee.rulebook.reader.references import THAT_RULE
from referee.rulebook.reader.source import Source

_BULLET = re.compile(r"(?:[-*•+]|\.{2,}|…|\(?(?:\d{1,2}|[a-z]|[ivx]{2,4})[.)](?=\s)) *", re.I)
_FILLER = GRAMMAR.compile(
    "(and|also|then|next|further|furthermore|finally|additionally|lastly|please|by|hereby"
    "|first|firstly|so|thus|thusly|therefore) [,]|be it [hereby] (resolved|enacted) [that]"
    "|i [hereby|also] (propose|move) [to|that we|that|we] [:]"
)
_OPENER = GRAMMAR.compile(
    f"(({AMEND}|{{amend}}) ({{anywhere}}|{{anywhere:it}}) [further]"
    f"|{{anywhere}} {IS} [further] (amended|changed|modified|altered)) [,]"
    " [by [,] (as a single|[all] as part of (the same|a single)) amendment [{procedure}] [,] [in "
    r"order]|by \( (as a single amendment|in order) \)"
    "|by [, in each [rule|case] ,|[,] in order]|as follows|in the following (way|ways|manner)|to"
    "|by [[,] as a single amendment [,]] (making|applying|doing|performing) the following"
    " [changes|replacements|amendments] [to (it|its text)] [[,] in order]"
    " [[,] as a single amendment] [{procedure}] [.]] [:]"
    "|(in|within|to|from|for) {anywhere} [,|:]"
    "|(in|within) {anywhere:quoted_place} [,]"
    "|{anywhere} (:|-|–|—|[,] by)"
    "|make the following changes (to|in) {anywhere} :"
)
_FOLLOWS_ITSELF = GRAMMAR.compile(
    f"({{table}}|[all] references) ({IS}|to be) updated accordingly"
    " [in (all [{cardinal}]|both) cases]|update~ ({table}|[all] references) accordingly"
)

GRAMMAR.constants("it", {"it": Place((THAT_RULE,))})


@GRAMMAR.scanner("amend")
def _misspelt_amend(source: Source, at: int) -> Iterator[tuple[int, str]]:
    """What follows it has to say exactly how, so a slip in the verb leaves no doubt."""
    if OSA.distance((token := source.token(at)).word, "amend", score_cutoff=1) == 1:
        yield token.end, token.word


@GRAMMAR.scanner("procedure")
def _procedure(source: Source, at: int) -> Iterator[tuple[int, str]]:
    """A note that steps are made in order or fail together, as they always are here."""
    note = re.match(r"\s*\([^()]*(?:in\s+order|as\s+a\s+whole)[^()]*\)", source.glance(at))
    if note:
        yield at + note.end(), note[0]


_CONDITION = GRAMMAR.compile("{condition} [,] [then] [:]")
_AFTERTHOUGHT = GRAMMAR.compile("[,] [but only] {condition}")
_OTHERWISE = GRAMMAR.compile("otherwise [,]")


@dataclass(frozen=True)
class Instruction:
    changes: tuple[Change, ...]
    end: int
    idiom: Idiom | None = None


@dataclass(frozen=True)
class _Standing:
    """What the instructions so far leave in force for the next."""

    place: Place = field(default_factory=Place)
    opened: bool = False
    """The instruction that is being read began by naming the place, so it cannot name another."""
    listing: bool = False
    """The place was named above a list of changes to it."""
    listed_under: Place = field(default_factory=Place)
    """That place, which one of the changes may since have narrowed for itself."""
    conditions: Conditions = field(default_factory=Conditions)
    governing: bool = False
    """The conditions were given above a list."""
    unfinished: bool = False
    """The last instruction stopped at a comma, a semicolon or "and"."""
    has_cut: bool = False
    """It took words out of a rule."""
    end: int = 0


def _under(conditions: Conditions, change: Change) -> Change:
    provisos = conditions.provisos + change.provisos
    return replace(change, conditions=conditions.proposals, provisos=provisos)


class Instructions:
    """The instructions of one proposal, which must be read in order."""

    def __init__(self, source: Source, title: str) -> None:
        self._source = source
        self.title = title
        self._standing = _Standing()
        self._last: tuple[Ref, ...] = ()
        self._moved = False
        self.closers: set[int] = set()
        """Where the braces around lists of changes close."""

    @property
    def conditional(self) -> bool:
        return bool(self._standing.conditions)

    @property
    def listing(self) -> bool:
        """Whether what comes next may be one of a list of changes."""
        return self._standing.listing or self._standing.governing or self._standing.unfinished

    def interrupt(self) -> None:
        """Something else has come between instructions, so nothing carries over it."""
        self._standing = _Standing()

    def read(self, start: int) -> Instruction | None:
        """The instruction at a position. Raises Inexact if there is one but it is not exact."""
        source = self._source
        at = self._past_filler(start)
        if self._moved and (fits := _FOLLOWS_ITSELF.match(source, at)):
            end = max(end for end, _ in fits)
            if self._closes(end):
                return Instruction((), self._past_stop(end))
        standing, at = self._conditions(self._carried(start, at), at)
        return self._opened(standing, at) or self._act(standing, at, start)

    def _act(self, standing: _Standing, at: int, start: int) -> Instruction | None:
        """An act, unless it is listed among the changes to a rule."""
        source = self._source
        listed = _BULLET.match(source.text, start) or indent(source.lines[source.line_at(start)])
        # An initial, as in "G. gains a point", is no bullet, and "hereby" is no filler here.
        at = start if self._is_an_initial(start) or source.glance(start)[:6] == "Hereby" else at
        if (standing.listing and listed) or not (act := read_act(source, at)):
            return None
        end, text = act
        self._standing = _Standing(
            conditions=standing.conditions, governing=standing.governing, end=end
        )
        return Instruction((_under(standing.conditions, Act(text=text)),), end)

    def _is_an_initial(self, at: int) -> bool:
        """A letter that marks an item has the one before it somewhere above."""
        text = self._source.text
        if not (found := re.match(r"([A-Z])\. (\w)", text[at : at + 4])):
            return False
        before = rf"(?m)^ *{chr(ord(found[1]) - 1)}\. "
        return found[2].islower() or not (found[1] in "AI" or re.search(before, text[:at]))

    def _opened(self, standing: _Standing, at: int) -> Instruction | None:
        """The instruction here, which may begin by naming the place that it changes."""
        source = self._source
        openings = [(standing, at)]
        for end, slots in _OPENER.match(source, at):
            listing = source.text[end - 1] in ":-" or source.ends_line(end)
            if not listing and self._may_name_item(end):
                continue
            is_next_change = standing.listed_under.rules and not standing.unfinished
            scope = standing.listed_under if is_next_change else standing.place
            place = self._spelled_out(slots["anywhere"]).within(scope)
            under = place if listing else standing.listed_under
            inner = replace(standing, place=place, opened=True, listing=listing, listed_under=under)
            openings.append((inner, self._past_filler(end)))
            if (brace := source.skip(end)) in source.braces and source.ends_line(brace + 1):
                self.closers.add(source.braces[brace] - 1)
                openings.append((inner, self._past_filler(brace + 1)))
            # "Amend Rule 301 by, in the first paragraph, replacing ..."
            for last, slots in _OPENER.match(source, self._past_filler(end)):
                narrower = replace(inner, place=slots["anywhere"].within(place))
                openings.append((narrower, self._past_filler(last)))
        return self._best(openings)

    def _may_name_item(self, end: int) -> bool:
        """Whether what looks like a bullet may say where to amend, as in "Rule 301 (b) by"."""
        source = self._source
        labels = GRAMMAR.scan("label", source, end)
        return any(
            source.token(last).word in ("by", "to", ",", ":", "(") or source.text[end] == "("
            for last, _ in labels
        )

    def _best(self, openings: list[tuple[_Standing, int]]) -> Instruction | None:
        """Of the idioms that fit, the one that accounts for the most text."""
        fits = [
            (end, at, standing, idiom, slots)
            for standing, at in reversed(openings)
            for idiom in IDIOMS
            for end, slots in idiom.pattern.match(self._source, at)
        ]
        doubt: tuple[int, Inexact] | None = None
        for end, at, standing, idiom, slots in sorted(fits, key=lambda fit: -fit[0]):
            if doubt and end < doubt[0]:
                break
            conditions, last = self._afterthought(end)
            if not self._closes(last):
                continue
            said = dict(slots)
            place = said.pop("place", Place())
            if standing.opened and place.rules not in ((), (THAT_RULE,), standing.place.rules):
                continue
            last_named = standing.place.rules if standing.opened else self._last
            scene = Scene(
                self._source,
                self.title,
                place.within(standing.place),
                last_named,
                standing.conditions.quoted,
                self._adds_to_a_cut(standing, at),
            )
            try:
                if changes := tuple(idiom.meaning(scene, **said)):
                    if conditions and self._standing.unfinished:
                        raise Inexact("condition_goes_first")
                    standing = replace(standing, conditions=standing.conditions + conditions)
                    return self._taken(Instruction(changes, last, idiom), scene, standing)
            except Inexact as inexact:
                doubt = doubt or (end, inexact)
        if doubt:
            raise doubt[1]
        return None

    def _adds_to_a_cut(self, standing: _Standing, at: int) -> bool:
        is_same_sentence = standing.unfinished and not standing.opened
        return is_same_sentence and standing.has_cut and self._source.token(at).word[:3] == "add"

    def _taken(self, read: Instruction, scene: Scene, standing: _Standing) -> Instruction:
        end = self._past_stop(read.end)
        if scene.place.rules:
            self._last = scene.rules
        place = standing.place
        if self._spelled_out(scene.place).rules != place.rules or place == Place():
            place = replace(self._spelled_out(scene.place), parts=())
        if any(isinstance(change, Repeal | Merge) for change in read.changes):
            place = Place()
        self._moved |= any(isinstance(change, Renumber | Merge) for change in read.changes)
        unfinished = self._source.text[end - 1] in ",;" or self._source.token(end).word == "and"
        has_cut = isinstance(read.changes[-1], Remove | Replace)
        self._standing = replace(
            standing, place=place, opened=False, unfinished=unfinished, has_cut=has_cut, end=end
        )
        changes = (_under(standing.conditions, change) for change in read.changes)
        return Instruction(tuple(changes), end, read.idiom)

    def _spelled_out(self, place: Place) -> Place:
        known = place.rules == (THAT_RULE,) and len(self._last) == 1
        return replace(place, rules=self._last) if known else place

    def _carried(self, start: int, at: int) -> _Standing:
        """What is still in force for an instruction that starts here."""
        source, standing = self._source, self._standing
        first = source.token(at)
        bulleted = source.begins_line(start) and bool(_BULLET.match(source.text, start))
        same_sentence = not bulleted and (standing.unfinished or source.text[start].islower())
        resumes = first.word.endswith("ing") or re.search(r"\band\b", source.text[start:at])
        if same_sentence or resumes or (bulleted and standing.unfinished):
            return standing
        listed = bulleted or indent(source.lines[source.line_at(start)]) > 0
        keeps_place = standing.listing or source.token(start).word in ("also", "then", "and")
        place = standing.place if keeps_place or first.word == "replace" else Place()
        stands_alone = first.word in ("repeal", "set", "make") or (
            first.word == "add" and not standing.listing
        )
        if stands_alone and not (keeps_place and (listed or at > start)):
            place = Place()
        if standing.conditions and listed and (standing.governing or standing.listing):
            return replace(standing, place=place)
        same_paragraph = source.text.count("\n", standing.end, start) < 2 - bulleted
        doubtful = standing.governing or standing.listing or same_paragraph or place != Place()
        if standing.conditions and doubtful and first.word not in ("if", "unless", "otherwise"):
            raise Inexact("condition_in_doubt")
        is_same = place.rules == standing.listed_under.rules
        under = standing.listed_under if is_same else Place()
        return _Standing(place, listing=standing.listing and place != Place(), listed_under=under)

    def _conditions(self, standing: _Standing, at: int) -> tuple[_Standing, int]:
        source = self._source
        if fits := _CONDITION.match(source, at):
            end, slots = max(fits, key=lambda fit: fit[0])
            governing = source.text[end - 1] in ":-" and source.ends_line(end)
            if standing.conditions and (standing.governing or standing.listing):
                raise Inexact("nested_conditions")
            standing = replace(standing, conditions=slots["condition"], governing=governing)
            for proviso in standing.conditions.provisos:
                self._last = (proviso.rule,)
                place = Place(self._last, (proviso.part,) if proviso.part else ())
                standing = replace(standing, place=place) if proviso.text else standing
            return standing, self._past_filler(end)
        if (fits := _OTHERWISE.match(source, at)) and (
            opposite := self._standing.conditions.opposite()
        ):
            standing = replace(standing, conditions=opposite, governing=False)
            return standing, self._past_filler(max(end for end, _ in fits))
        return standing, at

    def _afterthought(self, end: int) -> tuple[Conditions, int]:
        """A condition that comes after its change."""
        for last, slots in _AFTERTHOUGHT.match(self._source, end):
            if self._source.token(last).word in (".", ""):
                return slots["condition"], last
        return Conditions(), end

    def _past_filler(self, at: int) -> int:
        """The first word that matters, after a bullet and words such as "and" and "I propose"."""
        source = self._source
        for _ in range(6):
            at = source.skip(at)
            bullet = _BULLET.match(source.text, at)
            ends = [end for end, _ in _FILLER.match(source, at)] + [bullet.end() if bullet else at]
            if source.token(at).word == ",":
                ends.append(at + 1)
            if max(ends) == at:
                break
            at = max(ends)
        return source.skip(at)

    def _closes(self, end: int) -> bool:
        """Whether an instruction can stop here, with nothing left that might qualify it."""
        source = self._source
        token = source.token(end)
        if (
            not token.word
            or token.start in self.closers
            or (token.word in ".!" and not source.text[token.end : token.end + 1].isalnum())
        ):
            return True
        if (aside := source.aside(token.start)) and not source.begins_line(token.start):
            return not sentences.is_rider(source.text[token.start : aside])
        following = source.token(token.end) if token.word in ",;" else token
        if not following.word:
            return True
        breaks = source.text.count("\n", end, following.start)
        if breaks > 1 or (breaks and not source.text[following.start : following.end].islower()):
            return following.word != "with"
        joined = breaks or following is not token or token.word == "and"
        return bool(joined) and any(self._starts_clause(following.start))

    def _starts_clause(self, at: int) -> Iterator[bool]:
        at = self._past_filler(at)
        yield bool(_OPENER.match(self._source, at) and self._source.token(at).word != "to")
        yield bool(_OTHERWISE.match(self._source, at))
        yield from (bool(idiom.pattern.match(self._source, at)) for idiom in IDIOMS)
        yield is_plain_act(self._source, at)

    def _past_stop(self, end: int) -> int:
        token = self._source.token(end)
        is_stop = (
            token.word and token.word in ".!,;" and "\n" not in self._source.text[end : token.start]
        )
        return token.end if is_stop else end
