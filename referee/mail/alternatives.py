"""Makes one reading of a mail that says the same thing in plain text and in HTML."""

import re

from referee.mail.line import Line, Voice

_Lines = tuple[Line, ...]

# What a client adds when it writes links and emphasis out as plain text.
_DRESSING = re.compile(r"<(?:https?|mailto|tel):[^<>]*+>|[\W_]")
_EARLIER = (Voice.QUOTED, Voice.HISTORY)


def reconcile(plain: _Lines, html: _Lines) -> _Lines:
    """The plain text, unless the HTML is the same words in a truer shape."""
    plain_own, html_own = _own_words(plain), _own_words(html)
    # Fewer lines for the same opening words: the plain text was wrapped, or lost its quote marks.
    truer = 0 < len(html_own) < len(plain_own) and "".join(plain_own).startswith("".join(html_own))
    # Answers under a quote that only the HTML marks.
    only_there = not plain_own and html_own and _has_quote(html) and not _has_quote(plain)
    if truer or only_there or not plain:
        return html
    return plain if plain_own == html_own else _without_earlier_mail(plain, html)


def _own_words(lines: _Lines) -> list[str]:
    return ["".join(line.text.split()) for line in lines if line.text and line.voice is Voice.OWN]


def _has_quote(lines: _Lines) -> bool:
    return any(line.voice is Voice.QUOTED for line in lines)


def _without_earlier_mail(plain: _Lines, html: _Lines) -> _Lines:
    """Take from the sender each line that the HTML has only in earlier mail."""
    earlier = {_bare(line): line.voice for line in html if line.voice in _EARLIER}
    for words in ("", *(_bare(line) for line in html if line.voice not in _EARLIER)):
        earlier.pop(words, None)
    return tuple(
        Line(line.text, earlier.get(_bare(line), Voice.OWN)) if line.voice is Voice.OWN else line
        for line in plain
    )


def _bare(line: Line) -> str:
    return _DRESSING.sub("", line.text[:1000])
