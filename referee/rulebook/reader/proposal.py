"""Walks through a proposal, sorting it into instructions, new rules, remarks and the unread."""

import re
from dataclasses import dataclass

from referee.rulebook.changes import Change
from referee.rulebook.changes.acts import Act
from referee.rulebook.changes.rows import AddRows
from referee.rulebook.changes.rules import OpenSection
from referee.rulebook.decoding import plain
from referee.rulebook.drafts import Draft
from referee.rulebook.errors import Inexact, Say, unworded
from referee.rulebook.grids import Grid
from referee.rulebook.headings import Heading, read_heading
from referee.rulebook.layout import DIVIDER, Body, Fence, fences
from referee.rulebook.model import Rulebook, Table
from referee.rulebook.passages import BULLET, squash
from referee.rulebook.reader import gaps, sentences
from referee.rulebook.reader.acts import start_of_act
from referee.rulebook.reader.advice import advise, each_reading, tailored
from referee.rulebook.reader.extents import DELIMITER, PART, end_of_wording, is_rule_heading
from referee.rulebook.reader.idioms.base import body_of, complete, without_chat
from referee.rulebook.reader.instructions import Instructions
from referee.rulebook.reader.new_rules import (
    completed_rows,
    new_rule,
    numbered_by_rows,
    sort_tables,
)
from referee.rulebook.reader.openings import Opening, opening_at, proposes
from referee.rulebook.reader.patterns import GRAMMAR
from referee.rulebook.reader.settling import lift_settlements
from referee.rulebook.reader.source import Source
from referee.rulebook.reader.terms import InPlay

MAX_PASSAGES = 300
"""Instructions and paragraphs of loose prose. The text of a rule does not count."""
MAX_CHANGES = 2000
MAX_UNREAD = 25
MAX_LINES = 10_000
MAX_TABLES = 300
MAX_PHRASES = 200_000
"""That are tried. A long list of rules is few passages but many phrases."""

_ANNOUNCEMENT = re.compile(
    r"(?:I propose |(?:enact|add|create|adopt) )(?:the following|these|this|a|two|three)(?: new)?"
    r" (?:rules|section|variant)(?: and its rules)?:-?(?=[\s&^%=/\\#*-]{1,200}(?:rule|section) \d)",
    re.IGNORECASE,
)
"""Introduces rules that their own headings are enough to enact."""
_HEADER = re.compile(
    r"(title|(?:co-?)?author(?:s|\(s\))?|adoption index|ai|threshold|id) *[:=] *(.*)", re.IGNORECASE
)
_COMMENTARY = re.compile(r"(?:comments?|rationale|explanation|reasoning):", re.IGNORECASE)
_SLASHES = re.compile(r"(?<=[.!?])\s{1,80}(?=//(?!/))")
_AMENDING_TAGS = frozenset(["amendment", "repeal", "renumbering"])


@dataclass(frozen=True)
class Unread:
    """A passage that seems to ask for a change, but that the reader cannot make exact."""

    passage: str
    advice: str
    """A wording that would work."""


@dataclass(frozen=True)
class Reading:
    changes: tuple[Change, ...] = ()
    unread: tuple[Unread, ...] = ()
    example: str = ""
    """A script of play for the club to rehearse."""
    remarks: tuple[str, ...] = ()
    """What was taken as talk to the club although it was not in comment brackets."""
    header: tuple[tuple[str, str], ...] = ()
    """Opening lines such as `Adoption index: 2`, with their names in lower case."""


def read_proposal(
    draft: Draft,
    rulebook: Rulebook,
    comments: str = "{}",
    say: Say = unworded,
    in_play: InPlay | None = None,
) -> Reading:
    """What a proposal asks for. Whether that fits the rulebook is for `apply` to say."""
    text = plain(draft.text)
    if text.count("\n") >= MAX_LINES:
        return _refused(text, say("proposal_has_many_lines", most=MAX_LINES))
    text, example = _without_example(text)
    source = Source(text, "".join(comments.split()), rulebook, in_play)
    if sum(isinstance(block, Grid) for block in source.blocks.values()) > MAX_TABLES:
        return _refused(text, say("proposal_has_many_tables", most=MAX_TABLES))
    text, settlements = lift_settlements(source)
    source = Source(text, source.brackets, rulebook, in_play) if settlements else source
    walk = _Walk(source, draft, say)
    walk.run()
    changes = [*walk.done, *settlements]
    if not changes and not walk.unread:
        walk.unread.append(Unread(text.strip()[:200], say("asks_for_nothing")))
    return Reading(
        tuple(changes), tuple(walk.unread), example, tuple(walk.remarks), tuple(walk.header)
    )


def _refused(text: str, advice: str) -> Reading:
    return Reading(unread=(Unread(text.strip()[:200], advice),))


def _without_example(text: str) -> tuple[str, str]:
    lines = text.split("\n")
    examples = [fence for fence in fences(lines) if fence.language == "example" and fence.closed]
    for fence in reversed(examples):
        lines[fence.start : fence.end] = [""]
    return "\n".join(lines), "\n\n".join(fence.content for fence in examples)


class _Walk:
    """One pass over a proposal. Every passage ends up in exactly one of its lists."""

    def __init__(self, source: Source, draft: Draft, say: Say) -> None:
        self.source, self._say = source, say
        self.title, self.tags = draft.title, draft.tags
        """Those of the proposal, or of the part of it that is being read."""
        self.done: list[Change] = []
        self.changes: list[Change] = []
        """Those of the part that is being read."""
        self.header: list[tuple[str, str]] = []
        self.unread: list[Unread] = []
        self.remarks: list[str] = []
        self._loose: list[str] = []
        """Wording, tables and mechanics that no heading or instruction accounts for."""
        self._may_explain = False
        """Some of the loose prose could be about the other changes, or be a stray part of one."""
        self._is_announced = False
        """Its author has said that it is a new rule, as "I propose a new Action:" does."""
        self._instructions = Instructions(source, draft.title)
        self._passages = 0
        self._commenting = False
        """A line such as "Comments:" has said that the prose below it is talk."""
        self._opening = Opening(-1)

    def run(self) -> None:
        text, at = self.source.text, 0
        while (at := self.source.skip(at)) < len(text):
            if limit := self._limit_reached():
                self.unread.append(Unread(text[at : at + 200], limit))
                break
            try:
                at = self._step(at)
            except Inexact as inexact:
                at = self._give_up(at, inexact)
        self._end_part()

    def _end_part(self) -> None:
        self._settle_loose()
        changes = numbered_by_rows(self.changes, self.source.rulebook)
        self.done += completed_rows(changes, self.source.rulebook)
        self.changes, self._loose = [], []
        self._may_explain = self._is_announced = False

    def _retitle(self, title: str) -> None:
        self.title = self._instructions.title = " ".join(title.split())
        self._instructions.interrupt()
        self._commenting = False

    def _limit_reached(self) -> str | None:
        counts = (
            (len(self.unread), MAX_UNREAD, "unread"),
            (len(self.done) + len(self.changes), MAX_CHANGES, "changes"),
            (self._passages, MAX_PASSAGES, "passages"),
            (self.source.tries, MAX_PHRASES, "phrases"),
        )
        reached = ((most, what) for count, most, what in counts if count >= most)
        return next(
            (self._say("stopped_reading", most=most, what=it) for most, it in reached), None
        )

    def _step(self, at: int) -> int:
        """Accounts for whatever starts at a position, and returns where it ends."""
        source = self.source
        line = source.line_at(at)
        if source.begins_line(at):
            text = source.lines[line].strip()
            if line in source.faults:
                raise Inexact(source.faults[line].sentence, **source.faults[line].facts)
            if block := source.blocks.get(line):
                return self._block(block, line)
            if DELIMITER.fullmatch(text) or DIVIDER.fullmatch(text):
                return source.line_end(at)
            if part := PART.fullmatch(text):
                self._passages += 1
                self._end_part()
                self._retitle(part["title"])
                self.tags = tuple(re.findall(r"\w+", part["tags"]))
                return source.line_end(at)
            if (field := _HEADER.fullmatch(text)) and not (self.changes or self._loose):
                self._passages += 1
                self.header.append((field[1].lower(), field[2]))
                self.remarks.append(text)
                self._retitle(field[2] if field[1].lower() == "title" else self.title)
                return source.line_end(at)
            if is_rule_heading(source, line) and (heading := read_heading(text)):
                return self._headed(heading, line)
        if source.token(at).word == "." and source.ends_line(at + 1):
            return at + 1
        if at in self._instructions.closers:
            self._instructions.interrupt()
            return at + 1
        if announced := _ANNOUNCEMENT.match(source.text, at):
            return announced.end()
        if (end := source.aside(at)) and not self._is_instruction(source.text[at + 1 : end - 1]):
            self.remarks.append(source.text[at:end])
            return end
        self._passages += 1
        if self._commenting and not self._is_instruction(source.glance(at)):
            return self._prose(at)
        if instruction := self._instructions.read(at):
            self._commenting = False
            self.changes += instruction.changes
            return instruction.end
        if opening := opening_at(source, at):
            self._opening = Opening(source.skip(opening.end), opening.instead)
            self._is_announced |= opening.names_a_rule
            return opening.end
        return self._prose(at)

    def _is_instruction(self, passage: str) -> bool:
        return sentences.opening(passage, self.source.terms).plainly_instructs

    def _block(self, block: Fence | Grid, line: int) -> int:
        if isinstance(block, Fence) and not block.closed:
            raise Inexact("close_the_block")
        if isinstance(block, Grid) and not block.headed:
            raise Inexact("where_rows_go")
        self._loose.append("\n".join(self.source.lines[line : block.end]))
        return self.source.starts[block.end] - 1

    def _headed(self, heading: Heading, line: int) -> int:
        source = self.source
        if self._instructions.conditional:
            raise Inexact("heading_under_condition")
        self._instructions.interrupt()
        title = " ".join(heading.title.split())
        if heading.kind == "section":
            self.changes.append(OpenSection(number=heading.number, title=title))
            return source.starts[line + 1] - 1
        below = line + 1
        if below < len(source.lines) and below not in source.blocks:
            below += bool(DIVIDER.fullmatch(source.lines[below].strip()))
        end = source.starts[end_of_wording(source, below, rule=True)] - 1
        text = heading.wording + "\n" + source.without_comments(min(source.starts[below], end), end)
        body, mechanics = body_of(complete(without_chat(text, headed=True)))
        self.changes += new_rule(
            heading.number,
            title or self.title,
            body,
            mechanics,
            source.rulebook,
            heading.attributes,
        )
        return end

    def _prose(self, at: int) -> int:
        source = self.source
        end = self._end_of_paragraph(at)
        slashes = _SLASHES.search(source.text, at, end)
        end = slashes.start() if slashes and not source.is_enclosed(slashes.end()) else end
        end = start_of_act(source, at, end) or end
        if not self.changes and (talk := sentences.end_of_talk(source.text[at:end])):
            end = at + talk
        start = source.starts[source.line_at(at)] if source.begins_line(at) else at
        text = source.without_comments(start, end)
        if self._commenting and not self._is_instruction(text):
            self.remarks.append(text.strip())
            return end
        self._commenting = bool(self.changes and _COMMENTARY.fullmatch(text.strip()))
        if source.brackets and source.text[at] in source.brackets:
            raise Inexact("comment_unclosed", brackets=source.brackets)
        if self.changes and sentences.is_explanation(text) and not self._is_instruction(text[1:]):
            self.remarks.append(text.strip())
            return end
        if sentences.asks_for_change(text.strip("[] \n"), source.terms) or gaps.is_direction(text):
            raise advise(text, source.terms)
        if text.rstrip().endswith(":") and self._is_instruction(source.glance(source.skip(end))):
            raise advise(text, source.terms)
        is_talk = sentences.opening(text, source.terms).is_talk
        if at == self._opening.end and not is_talk:
            said = self._opening.instead + (text.strip() if start == at else text.rstrip())
            self._loose.append(complete(said[:1].upper() + said[1:]))
            self._may_explain |= source.begins_line(at) and not self._stands_alone(start, text)
        elif proposes(text):
            raise advise(text, source.terms)
        elif is_talk or self._is_preamble(text, end) or (self.changes and sentences.is_note(text)):
            if sentences.has_reservation(text):
                raise self._what_is_it()
            self.remarks.append(text.strip())
        elif self.changes and not source.begins_line(at) and not self._follows_act():
            raise self._what_is_it()
        else:
            self._loose.append(complete(text.rstrip()))
            self._may_explain |= not self._stands_alone(start, text)
        self._instructions.interrupt()
        return end

    def _is_preamble(self, text: str, end: int) -> bool:
        is_last = self.source.skip(end) >= len(self.source.text)
        return not (self._loose or self.changes or is_last) and sentences.is_preamble(text)

    def _follows_act(self) -> bool:
        return isinstance(self.changes[-1], Act)

    def _stands_alone(self, start: int, text: str) -> bool:
        """Whether some prose is plainly a rule of its own, whatever else the proposal does."""
        if self._loose[:-1] and BULLET.match(text):
            return True
        # Only a wide gap ends new text that is not quoted, and the author may not have meant it to.
        before = self.source.text[max(start - 200, 0) : start]
        apart = self.source.follows_blank(self.source.line_at(start))
        stray = not apart or text[0].isspace() or bool(re.search(r"\n\w.*\w[.!]\n{3,}$", before))
        return (
            sentences.is_plainly_a_rule(text)
            and not (self.changes and (stray or self._instructions.listing))
            and not any(squash(text) in old for old in self.source.terms.wordings)
        )

    def _end_of_paragraph(self, at: int) -> int:
        """Where some prose stops: at a gap, a table, a heading or a line that is an instruction."""
        source = self.source
        line = source.past_line(source.line_at(at))
        while line < len(source.lines) and (text := source.lines[line].strip()):
            finished = source.lines[line - 1].rstrip().endswith(tuple('.!?"”'))
            if (
                line in source.blocks
                or line in source.faults
                or DELIMITER.fullmatch(text)
                or PART.fullmatch(text)
                or is_rule_heading(source, line)
                or (finished and self._is_instruction(source.glance(source.starts[line])))
            ):
                break
            line = source.past_line(line)
        return source.starts[line] - 1

    def _give_up(self, at: int, advice: Inexact) -> int:
        """Quotes a passage back, with any text that it introduces, which must not be obeyed."""
        source = self.source
        end = self._end_of_paragraph(at)
        if block := source.blocks.get(source.line_at(at)):
            end = source.starts[block.end] - 1
        elif is_rule_heading(source, line := source.line_at(at)):
            end = source.starts[end_of_wording(source, line + 1, rule=True)] - 1
        for _ in range(4):
            last = len(source.text[:end].rstrip().removesuffix("-"))
            if not source.text.endswith(":", 0, last):
                break
            ends = [
                e for kind in ("quote", "code") for e, _ in GRAMMAR.scan(kind, source, last - 1)
            ]
            end = max([end, *ends])
            if source.token(end).word == "with":
                end = self._end_of_paragraph(source.skip(end))
        passage = source.text[at:end].strip()
        self.unread.append(Unread(passage, tailored(advice, passage, source.terms, self._say)))
        self._instructions.interrupt()
        return end

    def _settle_loose(self) -> None:
        """Makes a new rule of the loose text, unless it may be something else."""
        if self.changes and all(re.fullmatch(r"#+ .*", text) for text in self._loose):
            self.remarks += self._loose
            return
        if not self._loose:
            return
        text = "\n\n".join(self._loose)
        try:
            body, mechanics = body_of(without_chat(text))
            kept, rows = sort_tables(body, "", self.source.rulebook)
            worded = any(not isinstance(part, Table) for part in kept)
            if mechanics and not worded:
                raise advise("mechanics", self.source.terms)
            if kept and not worded:
                raise Inexact("where_table_goes")
            amends = any(not isinstance(change, AddRows) for change in self.changes)
            if kept and (self.unread or (amends and self._may_explain and not mechanics)):
                self.changes += rows
                text = "\n\n".join(part for part in kept if isinstance(part, str))
                raise self._what_is_it()
            tags = {tag.lower() for tag in self.tags}
            if kept and tags and tags <= _AMENDING_TAGS and self._may_explain and not mechanics:
                raise advise(text, self.source.terms)
            is_announced = self._is_announced or "enactment" in tags
            is_bare = worded and not (is_announced or mechanics or len(kept) < len(body))
            act = self._instead_of_a_rule(kept) if is_bare else []
            self.changes += act or new_rule(None, self.title, body, mechanics, self.source.rulebook)
        except Inexact as inexact:
            self.unread.append(
                Unread(text.strip(), tailored(inexact, text, self.source.terms, self._say))
            )

    def _instead_of_a_rule(self, body: Body) -> list[Change]:
        """Nothing, if prose shows itself to be one. Raises Inexact if it is no act either."""
        paragraphs, terms = [part for part in body if isinstance(part, str)], self.source.terms
        if not (doubt := sentences.doubt_in(paragraphs, terms)):
            return []
        text = " ".join(" ".join(paragraphs).split())
        match None if doubt.rival else terms.understands(text):
            case "rule":
                return []
            case "act" if len(paragraphs) == len(body):
                return [Act(text=text)]
        raise each_reading(doubt, text, terms)

    def _what_is_it(self) -> Inexact:
        return Inexact("rule_or_comment", brackets=" ".join(self.source.brackets))
