"""Decides whose words each line of a mail holds.

Three passes each take lines away from the sender: quotes, then history, then signatures. Where a
line could be either, it is taken away, because a skipped command is reported to its sender and can
be sent again, while a quoted one that runs cannot be called back.
"""

import re
from collections.abc import Iterable, Iterator

from referee.mail import history
from referee.mail.line import Line, Voice
from referee.mail.phrases import FOOTER, RUN_ON, SIGN_OFF

_MARKS = re.compile(r"\s*+(?:[^\W\d][\w.-]{0,15}+(?=>+(?: |$)))?>(?: ?>)*+ ?")
_BAR = re.compile(r" {0,3}\|(?: |$|(?=\w))")
_COMPARISON_CELL = re.compile(r"\s*+>=?\d[\d.]*+(?: \w+)?(?:\s{2}|\t|\s\|)")
_FENCE = re.compile(r"\s*+(`{3,}+|~{3,}+)\s*+(\w*+)$")
_SNIP = re.compile(r"[\[<(*]* ?(?:snip\w*|\.{3}|…) ?[\]>)*]*", re.IGNORECASE)
_RULE = re.compile(r"[-_=~*]{2,}+[-_=~*+ ]*+$")
# Clients wrap between these columns. A quoted line that its next word would have pushed past the
# first, but that is within the second, may have been broken there.
_WRAP_FROM, _WRAP_TO = 70, 80


def assign_voices(lines: Iterable[Line]) -> tuple[Line, ...]:
    """Find the quotes, history and signatures among lines that are so far taken to be own."""
    page = _Page(_part_run_ons(lines))
    page.find_quotes()
    page.find_history()
    page.find_signatures()
    return page.lines()


def _part_run_ons(lines: Iterable[Line]) -> Iterator[Line]:
    for line in lines:
        gist = line.text[: history.MAX_WIDTH]
        run_on = ("wrote:" in gist or "essage" in gist) and RUN_ON.search(gist)
        if run_on and run_on.start() and gist[0].isalnum() and not _MARKS.match(gist):
            yield Line(gist[: run_on.start()], line.voice)
            yield Line(line.text[run_on.start() :].lstrip(), line.voice)
        else:
            yield line


class _Page:
    """A mail's lines, and what is known so far about each."""

    def __init__(self, lines: Iterable[Line]) -> None:
        given = list(lines)
        self.texts = [line.text.rstrip() for line in given]
        self.voices = [line.voice for line in given]
        # Patterns see only this much of a line, so that none can be slow on a long one.
        self.gists = [text.lstrip()[: history.MAX_WIDTH] for text in self.texts]
        self.fenced = self._fenced()

    def lines(self) -> tuple[Line, ...]:
        end = len(self.texts)
        while end and not self.texts[end - 1]:
            end -= 1
        return tuple(map(Line, self.texts[:end], self.voices))

    def _fenced(self) -> set[int]:
        """The lines inside code fences. A fence that is never closed holds none."""
        fenced: set[int] = set()
        start, opening = 0, ""
        for at, gist in enumerate(self.gists):
            if self.voices[at] is Voice.OWN and (fence := _FENCE.match(gist)):
                if not opening and (fence[1][0] == "`" or fence[2]):  # Bare tildes are a rule.
                    start, opening = at, fence[1]
                elif opening and fence[1].startswith(opening) and not fence[2]:
                    fenced.update(range(start, at))
                    opening = ""
        return fenced

    def _is(self, at: int, voice: Voice) -> bool:
        return 0 <= at < len(self.voices) and self.voices[at] is voice

    def _next_words(self, at: int) -> int:
        """The first line from here on that is not blank, or the end."""
        while at < len(self.texts) and not self.texts[at]:
            at += 1
        return at

    def _words_above(self, at: int) -> int:
        """The last line before this one that is not blank, or -1."""
        at -= 1
        while at >= 0 and not self.texts[at]:
            at -= 1
        return at

    def _give(self, start: int, end: int, voice: Voice) -> None:
        """Give the own lines in a range to another voice."""
        for at in range(start, end):
            if self.voices[at] is Voice.OWN:
                self.voices[at] = voice

    def _quote(self, at: int, marks_end: int) -> None:
        self.voices[at] = Voice.QUOTED
        self.texts[at] = self.texts[at][marks_end:]

    # Quotes

    def find_quotes(self) -> None:
        written = [*self.texts, ""]
        marks = [_MARKS.match(text) if ">" in text else None for text in written]
        last_quoted = None
        for at, text in enumerate(self.texts):
            if self.voices[at] is not Voice.OWN or at in self.fenced:
                continue
            follows_quote, quote_goes_on = last_quoted == at - 1, bool(marks[at + 1])
            if mark := marks[at]:
                quoted = follows_quote or quote_goes_on or not self._only_looks_marked(at)
            else:
                quoted = follows_quote and _is_tail(text, written[at - 1], quote_goes_on)
            if quoted:
                self._quote(at, mark.end() if mark else 0)
                last_quoted = at

    def _only_looks_marked(self, at: int) -> bool:
        """Whether a lone line is a table's ">92" row, or GroupWise's ">>> Alice ... >>>"."""
        gist = self.gists[at]
        if gist.startswith(">>> ") and gist.endswith(" >>>"):
            return bool(history.attribution_length([gist]))
        return at > 0 and bool(self.texts[at - 1] and _COMPARISON_CELL.match(gist))

    def _quote_bars(self, start: int) -> None:
        """Take `|` as a quote mark from here on, except in the sender's own tables."""
        quoting = True
        for at in range(start, len(self.texts)):
            text = self.texts[at]
            bar = self._is(at, Voice.OWN) and at not in self.fenced and _BAR.match(text)
            if not bar:
                quoting = False
            elif quoting or text.count("|") == 1:
                quoting = True
                self._quote(at, bar.end())

    # History

    def find_history(self) -> None:
        at, end, bars_quote = 0, len(self.texts), False
        while at < end:
            if self.voices[at] is Voice.HISTORY:
                break  # The markup said so.
            if not self.texts[at] or self.voices[at] is not Voice.OWN:
                at += 1
                continue
            if self._follows_empty_quote(at):
                break
            if history.is_prose(self.gists[at]):
                at += 1
                continue
            window = self._own_lines_from(at)
            if history.starts_header_block(window):
                break
            length = history.attribution_length(window) or int(history.is_separator(window[0]))
            if not length and not history.may_be_attribution(window[0]):
                at += 1
                continue
            after = self._next_words(at + (length or 1))
            if after < end and _SNIP.fullmatch(self.gists[after]):
                after = self._next_words(after + 1)
            if not bars_quote and after < end and self._opens_bar_quote(after):
                bars_quote = True
                self._quote_bars(after)
            if self._is(after, Voice.QUOTED):
                self._give(at, after, Voice.HISTORY)
            elif length:
                break  # Nothing marks what it introduces, so nothing says where that ends.
            at = after
        if at < end:
            self._give(self._rule_above(at), end, Voice.HISTORY)

    def _own_lines_from(self, at: int) -> list[str]:
        window = self.gists[at : at + history.LOOKAHEAD]
        voices = self.voices[at : at + history.LOOKAHEAD]
        return window[: voices.index(Voice.QUOTED)] if Voice.QUOTED in voices else window

    def _opens_bar_quote(self, at: int) -> bool:
        text = self.texts[at]
        return bool(_BAR.match(text)) and (text.count("|") == 1 or not text.endswith("|"))

    def _follows_empty_quote(self, at: int) -> bool:
        """Whether only an attribution is quoted above: iOS sometimes marks that and no more."""
        above = self._words_above(at)
        return (
            self._is(above, Voice.QUOTED)
            and (self._words_above(above) < 0 or self._is(self._words_above(above), Voice.OWN))
            and bool(history.attribution_length([self.texts[above][: history.MAX_WIDTH]]))
        )

    def _rule_above(self, at: int) -> int:
        """The rule that a client drew above this line, or else the line itself."""
        above = self._words_above(at)
        return above if above >= 0 and _RULE.match(self.gists[above]) else at

    # Signatures

    def find_signatures(self) -> None:
        has_written = signed_off = False
        for at, gist in enumerate(self.gists):
            if self.voices[at] is Voice.QUOTED:
                signed_off = False  # People answer below a quote and leave the sign-off on top.
            if self.voices[at] is not Voice.OWN or at in self.fenced:
                continue
            if self._starts_signature(at):
                self._give(at, len(self.texts), Voice.SIGNATURE)
                return
            if signed_off or SIGN_OFF.match(gist):
                self.voices[at] = Voice.SIGNATURE
                signed_off = has_written
            elif gist:
                has_written = True

    def _starts_signature(self, at: int) -> bool:
        gist = self.gists[at]
        if gist == "--":
            return len(self.texts[at]) <= 3  # Further in, it is an empty cell of a table.
        if not _RULE.match(gist):
            return gist.startswith("You received this message because you are subscribed")
        below = self._next_words(at + 1)
        return self._is(below, Voice.OWN) and bool(FOOTER.match(self.gists[below]))


def _is_tail(line: str, quoted: str, quote_goes_on: bool) -> bool:
    """Whether a line is the end of the quoted one above, wrapped again and left without a mark."""
    if not line or len(quoted) > _WRAP_TO:
        return False
    if len(quoted) + 1 + len(line.split(maxsplit=1)[0]) < _WRAP_FROM:
        return False
    if quoted[-1].isalnum() or quoted[-1] in ",;":
        return True
    return quote_goes_on and (quoted[-1] == ":" or (quoted[-1] == "." and line[0].islower()))
