"""Reads a line of mail as an announcement, by its words alone. Nothing here needs the grammar."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from referee.english.holdings import forms
from referee.english.holdings.forms import Shape
from referee.english.parsing.inflection import stems_of
from referee.mechanics.declarations import SLOT

LONGEST = 400
_WORDS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen twenty""".split()  # noqa: SIM905
_NUMBERS = {word: n for n, word in enumerate(_WORDS)} | {
    **{"a": 1, "an": 1, "another": 1, "a dozen": 12, "thirty": 30, "forty": 40, "fifty": 50},
    **{"a hundred": 100, "one hundred": 100},
}
ALL = "all"
_LEAD = re.compile(
    r"(?:(?:please|ok|okay|so|and|also|then),? )*(?:I (?:hereby |now |also )*)?", re.I
)
_AMOUNT = (
    rf"[-+−]?\d[\d,./]*|{'|'.join(sorted(_NUMBERS, key=len, reverse=True))}|all|half|some|no"
    r"|minus \w+|lots"
)
_NAME = r"(?:the (?-i:[A-Z])\w+(?: (?-i:[A-Z])\w+){0,2}|the \w+|[\w'’-]+)"
_PARTS = {
    "amount": rf"(?P<amount>{_AMOUNT})(?: more)?(?: of)?(?: my)?",
    "price": rf"(?P<price>{_AMOUNT})(?: of my)?",
    "what": r"(?P<what>{held}|[^\W\d]+)",
    "into": r"(?P<into>{held}|[^\W\d]+)",
    "value": r"(?:now )?(?:the |an? )?(?P<into>[\w ]+?)(?=$|[,.!]| because )",
    "state": r"(?P<state>on|off)",
    "who": rf"(?P<who>{_NAME}(?:(?:, {_NAME})*,? and {_NAME})?)",
}
_PATTERNS: tuple[tuple[Shape, str], ...] = (
    (forms.BUY, "(?:pay|spend) {price} {into} (?:for|on|to (?:buy|gain|get)) {amount} {what}"),
    (forms.GIVE, "{verb} {amount} {what}(?: each)? (?:to|into|in) {who}"),
    (forms.GIVE, "{verb} {who} {amount} {what}"),
    (forms.DONATE, "(?:put|contribute|deposit) {amount} {what} (?:to|into|in) {who}"),
    (forms.AWARD, "{verb} {amount} {what} to {who}"),
    (forms.AWARD, "{verb} {who} {amount} {what}"),
    (forms.TAKE, "{verb} {amount} {what} (?:from|out of) {who}"),
    (forms.FINE, "{verb} {who} {amount} {what}"),
    (forms.DESTROY, "{verb} {amount} {what}"),
    (forms.BUY, "{verb}(?: {amount})? {what}(?: (?:for|with) {price} {into})?"),
    (forms.EXCHANGE, "{verb}(?: in)? {amount} {what}(?: (?:for|into|to)(?: {price})? {into})?"),
    (forms.CHOOSE, "{verb} the {what} of {who} to {value}"),
    (forms.CHOOSE, "{verb} (?:my |the |{who}['’]s )?{what}(?: flag)?(?: to {value}| {state}|$)"),
    (forms.CHOOSE, "(?:turn|switch) {state} (?:my |the |{who}['’]s )?{what}(?: flag)?"),
    (forms.CHOOSE, "(?:make|declare) {who} {value}"),
    (forms.CHOOSE, "(?:am|I['’]m|become|join|choose|pick|(?:switch|change|move) to) {value}"),
)
_DONE_TO = re.compile(rf"(?P<un>un)?(?P<verb>\w+) (?P<who>{_NAME})", re.IGNORECASE)
_REASON = re.compile(
    r"(?:[,;:.!]? ?(?:please|thanks|thank you)\b|,? (?:because|for|as|in thanks|with thanks)\b"
    r"| [-–—(]).*",
    re.IGNORECASE,
)
_BINDS = re.compile(
    r"\d|\?|\b(?:if|unless|when|whenever|once|after|until|provided|but|not|each|every|per|next"
    r"|tomorrow|later|long as|exchange|return|kidding|joking|joke|maybe)\b",
    re.IGNORECASE,
)
_ALIKE = {"claim": "gain", "collect": "gain", "receive": "gain", "one": "1", "a": "1", "an": "1"}
_PAYING = re.compile(
    rf"(?:pay|spend) (?P<price>{_AMOUNT}) (?P<into>[\w ]+?) (?:to|and) (?P<rest>.+)", re.I
)


@dataclass(frozen=True)
class Announced:
    """Each part is as it was typed."""

    shape: Shape | None = None
    form: str = ""
    """With no shape, the one that the line names."""
    blanks: tuple[str, ...] = ()
    amount: str = ""
    what: str = ""
    who: tuple[str, ...] = ()
    price: str = ""
    into: str = ""
    state: str = ""
    each: bool = False
    reason: str = ""
    rest: str = ""
    """Words after it that could bear on it."""


def count_of(amount: str) -> int | None:
    if re.fullmatch(r"\+?\d{1,12}|\d{1,3}(?:,\d{3}){1,3}", amount):
        return int(amount.replace(",", ""))
    return _NUMBERS.get(amount.lower())


def readings(line: str, held: Sequence[str], known: Sequence[str]) -> Iterator[Announced]:
    """The likeliest first. `held` are the names of the holdings, and `known` the club's forms."""
    if len(line) > LONGEST or line.rstrip().endswith("?"):
        return
    lead = _LEAD.match(line)
    text = line[lead.end() if lead else 0 :].rstrip(".! ")
    paying = _PAYING.fullmatch(text)
    stated: dict[str, Any] = {"price": paying["price"], "into": paying["into"]} if paying else {}
    for form in (each for each in known if not forms.shape_of(each)):
        for said in filter(None, (text, paying and paying["rest"])):
            named, _, why = said.partition(" because ")
            if (blanks := _naming(form, named)) is not None and not _BINDS.search(why):
                yield Announced(None, form, blanks, reason=why, **(stated if said != text else {}))
    if found := _DONE_TO.fullmatch(text):
        for flag in (it for it in held if found["verb"].lower() in forms.stems_of_a_flag(it)):
            state = "off" if found["un"] else "on"
            yield Announced(forms.CHOOSE, what=flag, who=(found["who"],), state=state)
    for shape, expression in _expressions(tuple(held)):
        if found := expression.match(text):
            rest = text[found.end() :]
            each = rest.lower().startswith(" each") or " each " in found[0].lower()
            rest = rest[len(" each") :] if rest.lower().startswith(" each") else rest
            parts: dict[str, Any] = {name: it for name, it in found.groupdict().items() if it}
            who = tuple(filter(None, re.split(r",? and |, ", parts.pop("who", ""))))
            is_idle = not rest or (_REASON.fullmatch(rest) and not _BINDS.search(rest))
            parts |= {"reason" if is_idle else "rest": rest.strip()}
            yield Announced(shape, who=who, each=each, **parts)


@lru_cache(maxsize=8)
def _expressions(held: tuple[str, ...]) -> list[tuple[Shape, re.Pattern[str]]]:
    names = "|".join(map(re.escape, sorted(held, key=len, reverse=True))) or "(?!)"
    parts = {name: it.replace("{held}", names) for name, it in _PARTS.items()}
    return [
        (shape, re.compile(it.format(verb=f"(?:{'|'.join(shape.verbs)})", **parts) + r"\b", re.I))
        for shape, it in _PATTERNS
    ]


def _naming(form: str, text: str) -> tuple[str, ...] | None:
    """What fills the form's blanks, if the text is that form: in brackets, bare or as a verb."""
    text = re.sub(r"(?i)^(?:perform|announce) ", "", text).removeprefix("[").removesuffix("]")
    if found := _with_blanks(form).fullmatch(text):
        return found.groups()
    said, whole = _plain(text), _plain(form)
    shortened = len(said) > 1 and whole[len(said) : len(said) + 1] in (["until"], ["for"])
    return () if "<" not in form and said == whole[: len(said) if shortened else None] else None


@cache
def _with_blanks(form: str) -> re.Pattern[str]:
    def alike(word: str) -> str:
        if SLOT.fullmatch(word):
            return "(.+?)"
        if (count := count_of(word)) is not None:
            return (
                f"(?:{'|'.join([str(count), *(it for it in _NUMBERS if _NUMBERS[it] == count)])})"
            )
        return re.escape(word.removesuffix("s")) + "s?" * word[-1:].isalpha()

    first, space, rest = form.partition(" ")
    verbs = stems_of(first.lower()) if first.endswith("ing") and first.isalpha() else ()
    opening, rest = (f"(?:{'|'.join([first, *verbs])})", space + rest) if verbs else ("", form)
    words = re.findall(r"<[^<>]+>|\w+|.", rest)
    return re.compile(opening + "".join(map(alike, words)), re.IGNORECASE)


def _plain(text: str) -> list[str]:
    words = [_ALIKE.get(word, word) for word in text.lower().split() if word != "the"]
    return [str(_NUMBERS.get(word, word)).removesuffix("s") for word in words]
