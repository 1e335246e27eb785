"""Takes apart a line of the form `label : [this] [that] some words [the other] {comment}`."""

from .expressions import compiled
from .records import Record

__all__ = ["bracketed", "tight"]


def bracketed(line: str) -> Record:
    """Gives the line's `label`, its `words`, and the brackets `before` and `after` them.

    Words that stand anywhere else are `strays`. `unclosed` is a bracket that has no partner.
    """
    unclosed = ""
    if "{" in line or "}" in line:
        line = compiled(r"\{[^{}]*\}").sub(" ", line)
        unclosed = "{" if "{" in line else "}" if "}" in line else ""
        line = line.partition("{")[0].replace("}", " ")
    opening, *chunks = " ".join(line.split()).split("[")
    label = ""
    if ":" in opening:
        label, _, opening = opening.partition(":")
    before: list[str] = []
    after: list[str] = []
    words = [opening.strip()] if opening.strip(" ,;.!") else []
    for chunk in chunks:
        inside, closing, rest = chunk.partition("]")
        unclosed = unclosed or ("" if closing else "[")
        (after if words else before).append(inside.strip())
        if rest.strip(" ,;.!"):
            words.append(rest.strip())
    if any("]" in each for each in words):
        unclosed = unclosed or "]"
    return Record(
        label=label.strip(),
        before=before,
        words=words[0].strip(" ,;.!") if words else "",
        after=after,
        strays=words[1:],
        unclosed=unclosed,
    )


def tight(text: str) -> str:
    """The text with no spaces round its signs and colons, so that `Up + 1` is `Up+1`."""
    text = text.replace("−", "-").replace("–", "-")
    for sign in ":+-=":
        if sign in text:
            text = sign.join([part.strip() for part in text.split(sign)])
    return text
