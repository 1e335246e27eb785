"""Knows another player's mail when it is pasted with no marks, so that it does not act.

Each run of commands in a mail is remembered by the words on either side of it. The commands
themselves are not, or a guess at a secret vote could be tested by pasting it.
"""

import hmac
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from itertools import groupby

from referee.club.commands import tidy
from referee.club.context import Context
from referee.club.endings import is_boilerplate
from referee.club.lawmaking.documents import Proposal
from referee.club.lawmaking.voting.paper import open_numbers
from referee.club.members.documents import Player
from referee.club.messages import Message
from referee.club.orders import is_runnable
from referee.rulebook import is_heading

_MOST_LINES = 400
_MOST_RUNS = 40
_REMEMBERED_FOR = timedelta(days=60)
_TELLING_WORDS = 4
"""With fewer, two players may well have written the same."""
_LONGEST_PHRASE, _LONGEST_SIGN_OFF = 30, 5
_WORD = re.compile(r"[^\W\d_]+")
_STOCK = frozenset(
    """about after again all and any are ballot been before below best but can cheers come dear
    delay everybody everyone folks follows for from game going goes good have hello here hope how
    just kind last late like mail many mine minute more morning evening move much next not now one
    our out please proposal proposals referee regards reply see send sent should some sorry take
    than thank thanks that the their them then there these they think this time too turn very vote
    votes voting want was way week weekend weeks well were what when will wishes with would you your
    """.split()  # noqa: SIM905
)
_MAIL = r"(?:e-?mail|mail|message|reply|note|words|votes?|ballot|turn|orders)"
_SENT = r"(?:(?:has|had|just)\ )?(?:sent|wrote|written|said|mailed|e-?mailed|posted|forwarded)"
_INTRODUCES = re.compile(
    rf"""(?: \b(?:here(?:\ is|\ are|'s)|this\ is|below\ (?:is|are)|pasting|forwarding|copying)
            \ (?:what\ (\w+)\ {_SENT} | (\w+)'s\ (?:\w+\ )?{_MAIL}
                | (?:this|(?:an?|the)\ {_MAIL})\ (?:i\ (?:got|had)\ )?from\ (\w+))
        | \b(\w+)\ {_SENT}\ (?:me\ |us\ )?(?:this|these|the\ following)
            (?!\ (?:is|was|are|were|would|will|one)\b)
        | \b(?:got|had|received)\ (?:this|these|the\ following)\ from\ (\w+)
        | \b(\w+)'s\ {_MAIL}\ (?:follows?|(?:is\ |are\ )?(?:pasted\ )?below)
        | \b(\w+)\ asked\ me\ to\ (?:pass|send|forward)\ (?:on\ )?(?:this|these)
        | ^(?:this\ is\ |pasted\ |copied\ )?from\ (\w+)(?=\W*$)
    )\b [^.!?:"]{{0,60}} [.:]*$""",
    re.IGNORECASE | re.VERBOSE,
)
_RESUMES = re.compile(
    r"(?:and |but |anyway,? )?(?:as for me|for my (?:own )?part|my own"
    r"|(?:here (?:is|are) )?mine)\b",
    re.IGNORECASE,
)


@dataclass
class Phrase:
    """Words beside a run of commands. A stored format, named by a digest of those words."""

    author: str
    commands: int
    at: datetime
    copied_by: dict[str, datetime] = field(default_factory=dict)
    is_common: bool = False
    """Whoever sends words twice has them by habit, or from a mail server that others may share."""


@dataclass(frozen=True)
class _Line:
    at: int
    text: str
    words: list[str]


def remember(context: Context, message: Message, commands: Sequence[str]) -> None:
    """`commands` are the lines that acted."""
    own, acted = _own_lines(message), "\n".join(commands)
    if any(is_heading(line.text) for line in own):
        return  # Anyone may propose the same words again.
    parts = groupby(own, lambda line: line.text in acted or is_runnable(line.text))
    runs = [(has_acted, list(lines)) for has_acted, lines in parts][: 2 * _MOST_RUNS]
    for at, (has_acted, lines) in enumerate(runs):
        above = runs[at - 1][1][::-1] if at and has_acted else []
        below = runs[at + 1][1] if at + 1 < len(runs) and has_acted else []
        if is_boilerplate(" ".join(line.text for line in below)):
            below = []  # Colleagues have the same.
        signed = (each for each in _sign_offs(below) if each[-1] == context.sender.lower())
        phrases = [("above", _telling(above, -1)), ("below", next(signed, _telling(below, 1)))]
        for side, words in (each for each in phrases if each[1]):
            known = _known(context, name := _digest(context, side, words))
            if not known or known.is_common or known.author == context.sender:
                is_common = bool(known) and words[-1] != context.sender.lower()
                phrase = Phrase(context.sender, len(lines), context.now, is_common=is_common)
                context.documents.put(phrase, name)


def has_closed_with(context: Context, lines: Sequence[str]) -> bool:
    """Whether the sender has lately put these words under eir commands."""
    words = _telling([_Line(0, text, _WORD.findall(text.lower())) for text in lines], 1)
    known = _known(context, _digest(context, "below", words)) if words else None
    return known is not None and known.author == context.sender


def marked(context: Context, message: Message) -> Message:
    """The message, with any mail of another player's that stands inside it given to that player."""
    return _introduced(context, _remembered(context, message))


def _introduced(context: Context, message: Message) -> Message:
    """From a line such as "Here is what Bob sent" to Bob's name, or until the sender resumes."""
    lines, author = list(message.lines), ""
    for at, line in enumerate(lines):
        if not (text := line.text.strip().replace("’", "'")):
            continue
        if line.voice != "own" or _RESUMES.match(text):
            author = ""
        elif author:
            lines[at] = replace(line, voice="pasted")
            words = re.findall(r"\w+", text[:100].lower())
            is_signed = len(words) < 5 and words[-1:] == [author] and not is_runnable(text)
            author = "" if is_signed else author
        elif is_heading(text) or at > _MOST_LINES:
            break
        elif found := _INTRODUCES.search(text[-200:]):
            name = next(filter(None, found.groups())).lower()
            is_another = name != context.sender.lower() and context.documents.find(Player, name)
            author = name if is_another else ""
    return replace(message, lines=tuple(lines))


def _remembered(context: Context, message: Message) -> Message:
    own, lines = _own_lines(message), list(message.lines)
    for gap in range(1, len(own)):
        above, below = own[:gap][::-1], own[gap:]
        phrases = [("above", _telling(above, -1)), ("below", _telling(below, 1))]
        signed = [each for each in _sign_offs(below) if context.documents.has(Player, each[-1])]
        for side, words in [*phrases, *(("below", each) for each in signed)]:
            for line in (below if side == "above" else above)[: _copied(context, side, words)]:
                lines[line.at] = replace(lines[line.at], voice="pasted")
    return replace(message, lines=tuple(lines))


def _copied(context: Context, side: str, words: list[str]) -> int:
    """How many commands another player had beside these words."""
    known = _known(context, _digest(context, side, words)) if words else None
    if not known or known.is_common or known.author == context.sender:
        return 0
    if _is_on_ballot(context, words):
        return 0
    if known.copied_by.get(context.sender, context.now) == context.now:
        known.copied_by[context.sender] = context.now
        return known.commands
    known.is_common = words[-1] != known.author.lower()
    return 0 if known.is_common else known.commands


def _own_lines(message: Message) -> list[_Line]:
    """As far as any proposal, all of which is its author's."""
    lines = []
    for at, line in enumerate(message.lines[:_MOST_LINES]):
        if line.voice == "own" and (text := tidy(line.text)):
            lines.append(_Line(at, text, _WORD.findall(text.lower())))
            if is_heading(text):
                break
    return lines


def _telling(lines: Sequence[_Line], step: int) -> list[str]:
    """The nearest words, as many as it takes to tell one writer from another, or else none."""
    words: list[str] = []
    telling = 0
    for line in lines[:_LONGEST_PHRASE]:
        for word in line.words[::step][: _LONGEST_PHRASE - len(words)]:
            words.append(word)
            telling += len(word) > 2 and word not in _STOCK
            if telling == _TELLING_WORDS:
                return words[::step]
    return []


def _sign_offs(lines: Sequence[_Line]) -> Iterator[list[str]]:
    """The first line or two, for as long as they are short enough to be one."""
    words: list[str] = []
    for line in lines[:2]:
        if 0 < len(words := words + line.words) <= _LONGEST_SIGN_OFF:
            yield words


def _known(context: Context, digest: str) -> Phrase | None:
    phrase: Phrase | None = context.documents.find(Phrase, digest)
    return phrase if phrase and context.now - phrase.at < _REMEMBERED_FOR else None


def _is_on_ballot(context: Context, words: list[str]) -> bool:
    """Every voter may copy those words, and vote beside them."""
    proposals = (context.documents.peek(Proposal, number) for number in open_numbers(context))
    said = {word for it in proposals for word in _WORD.findall(f"{it.title} {it.text}".lower())}
    return all(word in said for word in words if len(word) > 2 and word not in _STOCK) and (
        len(words) > _LONGEST_SIGN_OFF or not context.documents.find(Player, words[-1])
    )


def _digest(context: Context, side: str, words: list[str]) -> str:
    text = " ".join(["pasted", side, *words]).encode(errors="replace")
    return hmac.digest(context.club.secret.encode(), text, "sha256").hex()[:16]
