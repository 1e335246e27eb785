"""Idioms that replace some of a rule's text or mechanics."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from referee.rulebook.changes import Change
from referee.rulebook.changes.base import Ref
from referee.rulebook.changes.cells import EditCells
from referee.rulebook.changes.mechanics import EditMechanics
from referee.rulebook.changes.wording import Remove, RenumberItems, Replace, Which
from referee.rulebook.errors import Inexact, Problem, excerpt
from referee.rulebook.layout import is_verbatim
from referee.rulebook.passages import (
    BULLET,
    Passage,
    Span,
    locate,
    occurrences,
    paragraph_after_list,
    paragraph_and_list,
)
from referee.rulebook.reader.idioms.base import (
    AMEND,
    HAVE,
    IS,
    REMOVE,
    Idioms,
    Scene,
    wording,
)
from referee.rulebook.reader.patterns import GRAMMAR
from referee.rulebook.reader.quotes import Quote, inline_quote
from referee.rulebook.reader.source import Source
from referee.rulebook.splicing import splice

idiom = Idioms()

_MAX_SWAPS = 50
_THE_LIST = Passage("list")
_NOT_DESCRIPTION = frozenset(
    ["rule", "rules", "if", "unless", "and", "each", "every", "all", "mechanics", "code", "table"]
)
_INSTANCE = "(instance|occurrence|occurence|use|appearance|mention)"
_INSTANCES = "(instances|occurrences|occurences|uses|appearances|mentions)"
_ELLIPSIS = re.compile(r"(?:(?<!\s)\s+)?(?:\[(?:\.{3}|…)\]|(?<!\.)\.{3}(?!\.)|…)\s*")
_WRAPPED = re.compile(r"(?<=[^\W\d]-)\n *(?!(?:and|or|to)\b)(?=\w)")
"""Where a mailer has broken a line inside a hyphenated word."""
_SUBSTITUTION = re.compile(
    r"s/(?P<old>[\w ,'-]+)/(?P<new>[\w ,'-]+)(?:/(?P<all>g)?|$)", re.MULTILINE
)
WITHIN = (
    "[,] ((in|from|within|of) {place:anywhere}|in (its|the rule ' s) text"
    r"|\( in {place:anywhere} \)) [,]"
)
_WITH = "(with [.|with]|by|into|to [read|say|state]|so [that] it (reads|says|states)|- >|= >|→)"
_APPEARS = "[where|that] it (appears|occurs)"
_MARK = "(-|*|•|{mark})"
_AT_ONCE = "[[,] as a single amendment [,]]"
_IN_PLACE = "[,] (in its place|in their place|instead)"
_INSTEAD = f"[{_IN_PLACE}]"

GRAMMAR.constants(
    "which",
    {
        f"(each|every|any) {_INSTANCE} of|all [[of] [the] {_INSTANCES} of]"
        f"|(any|the) {_INSTANCES} of|each|every": "all",
        f"the [only|sole|single] {_INSTANCE} of": "only",
    },
)
GRAMMAR.phrase("which", f"(the|its) {{ordinal}} [{_INSTANCE} of]")(lambda ordinal: ordinal)
GRAMMAR.constants("which", {"the trailing": -1, "the leading": 1})
GRAMMAR.constants("times", {f"both [[of] [the] {_INSTANCES} of]": 2})
GRAMMAR.phrase("times", f"(all|the|all the) {{n:cardinal}} {_INSTANCES} of")(lambda n: n)
GRAMMAR.constants(
    "wherever",
    {
        "throughout [the rule|its text|it]|everywhere|(wherever|everywhere|[in] (each|every) (time"
        f"|place)) {_APPEARS}"
        f"|in all (places|cases) [{_APPEARS}]": 0,
        f"(in both (places|cases)|both (times|places)) [{_APPEARS}]": 2,
    },
)
GRAMMAR.phrase("everywhere", r"[,] {wherever} [,]|\( {wherever} \)")(lambda wherever: wherever)
GRAMMAR.constants(
    "before",
    {
        "[immediately|directly|just|right] after|(immediately|directly) following": False,
        "[immediately|directly|just|right] (before|preceding|prior to)": True,
    },
)


@GRAMMAR.scanner("before")
def _following(source: Source, at: int) -> Iterator[tuple[int, bool]]:
    """Straight after a quotation, "following" means "after" and does not announce a text."""
    token = source.token(at)
    if token.word == "following" and source.text.endswith(tuple('"”}'), 0, at):
        yield token.end, False


GRAMMAR.constants(
    "start",
    {
        "(to|at|on|onto|after) (the|its) [very] (end|bottom)": False,
        "(to|at) (the|its) [very] (start|beginning|top)": True,
    },
)


@dataclass(frozen=True)
class Old:
    """Some quoted text that is in a rule now, and which of its occurrences is meant."""

    text: str
    which: Which
    times: int = 0
    """How often the author says that it is there, if e does."""
    is_item: bool = False
    """The author called it an item of a list."""

    def throughout(self, times: int | None) -> "Old":
        return self if times is None else Old(self.text, "all", times or self.times)


@GRAMMAR.phrase("old", "[{which}|{times}] ({text} [character]|{code}) [{everywhere}]")
def _old(
    text: Quote | None = None,
    code: str = "",
    which: Which = "only",
    times: int | None = None,
    everywhere: int | None = None,
) -> Old | None:
    quoted = text.text if text else code
    if not quoted.strip() or is_verbatim(quoted):
        return None
    return (
        Old(quoted, which, is_item=bool(text and text.unit == "item"))
        .throughout(times)
        .throughout(everywhere)
    )


@GRAMMAR.phrase("block", "{quote}")
def _block(quote: Quote) -> Old | None:
    """Old text that is parted from the words that announce it, as by the name of its rule."""
    return _old(quote)


@GRAMMAR.phrase("swap", f"{{old}} [,] {_WITH} [,] {{text}}")
def _swap(old: Old, text: Quote) -> tuple[Old, Quote] | None:
    return None if is_verbatim(text.text) else (old, text)


@GRAMMAR.phrase("swap", "{old} with [the following] {code}")
def _swap_code(old: Old, code: str) -> tuple[Old, Quote]:
    return old, Quote(code, code)


@GRAMMAR.phrase("swap", "{old} with (nothing|(the|an) empty string)")
def _swap_for_nothing(old: Old) -> tuple[Old, Quote]:
    return old, Quote("", "")


@GRAMMAR.phrase(
    "swap", f"[{{called}}] {{quoted}} in [{{kind:called}}] {{around:quoted}} {_WITH} {{text}}"
)
def _swap_within(
    quoted: str, around: str, text: Quote, called: str = "", kind: str = ""
) -> tuple[Old, Quote] | None:
    """`"tea" in "the tea" with "coffee"`."""
    spans = occurrences(around, quoted)
    if len(spans) != 1 or not text.inline or text.text[-1:] in ".,":
        return None
    return Old(around, "only"), replace(text, text=splice(around, spans[0], text.text))


GRAMMAR.constants(
    "stop", {"comma": ",", "semicolon|semi-colon": ";", "colon": ":", "period|full stop": "."}
)


@GRAMMAR.phrase("text", "a {stop}")
def _a_stop(stop: str) -> Quote:
    return Quote(stop, stop, inline=True, unit="words")


@GRAMMAR.phrase("swap", "the {stop} in {around:quoted} (with|to) a {new:stop}")
def _swap_stop(stop: str, around: str, new: str) -> tuple[Old, Quote] | None:
    text = around.replace(stop, new)
    return (Old(around, "only"), Quote(text, text)) if around.count(stop) == 1 else None


@GRAMMAR.scanner("mark")
def _mark(source: Source, at: int) -> Iterator[tuple[int, str]]:
    """The number or letter of one pair in a list of them."""
    bullet = BULLET.match(source.text, source.skip(at))
    # Before anything but a quotation, it may be the start of the old text.
    if bullet and inline_quote(source, bullet.end()):
        yield bullet.end(), bullet[0]


_FIRST = GRAMMAR.compile(f"[: [{_MARK}]] {{swap}}")
_ANOTHER = GRAMMAR.compile(f"[,|;] [and] [{_MARK}] {{swap}}")


@GRAMMAR.scanner("swaps")
def _swaps(source: Source, at: int) -> Iterator[tuple[int, tuple[tuple[Old, Quote], ...]]]:
    """`"a" with "b"`, and any more such pairs."""
    swaps: tuple[tuple[Old, Quote], ...] = ()
    fits = _FIRST.match(source, at)
    while fits and len(swaps) < _MAX_SWAPS:
        yield from ((end, (*swaps, slots["swap"])) for end, slots in fits)
        at, slots = max(fits, key=lambda fit: fit[0])
        swaps = (*swaps, slots["swap"])
        fits = _ANOTHER.match(source, at)


def replaced(scene: Scene, old: Old, new: str) -> Iterator[Change]:
    place = scene.place
    if place.table is not None:
        rule = scene.rule if place.rules else None
        yield EditCells(target=rule, table=place.table, quoted=old.text, which=old.which, new=new)
        return
    for rule in scene.rules:
        if place.mechanics:
            yield EditMechanics(target=rule, quoted=old.text, new=new, which=old.which)
            continue
        _count(scene, rule, old)
        stretch = _stretch(scene, rule, old, new)
        parts, quoted = ((*place.parts, stretch), "") if stretch else (place.parts, old.text)
        if new.strip():
            yield Replace(target=rule, parts=parts, quoted=quoted, which=old.which, new=new)
        else:
            yield Remove(target=rule, parts=parts, quoted=quoted, which=old.which)


def _count(scene: Scene, target: Ref, old: Old) -> None:
    """Checks that "both instances" are two, since otherwise nobody can tell which two."""
    if not old.times or not (rule := scene.existing(target)):
        return
    try:
        found = len(occurrences(rule.text, old.text, locate(rule.text, scene.place.parts)))
    except Problem:
        return
    if found > old.times:
        raise Inexact("count_of_text_differs", text=excerpt(old.text), count=found, times=old.times)


def _stretch(scene: Scene, target: Ref, old: Old, new: str) -> Passage | None:
    """The text that "first words ... last words" stands for. Each end has to be there once."""
    ends = _ELLIPSIS.split(old.text)
    if len(ends) != 2 or old.which != "only" or not all(re.search(r"\w", end) for end in ends):
        return None
    rule = scene.existing(target)
    if not rule or _ELLIPSIS.search(rule.text) or _ELLIPSIS.search(new):
        return None
    return Passage("text", words=ends[0], through=ends[1])


@idiom(
    f"(replace~|{AMEND}) {_AT_ONCE} [{WITHIN}] {{swaps}} [{{everywhere}}] [{WITHIN}]",
    "(replace~|change~) {swaps} {everywhere} {place}",
    "replace~ with {swaps}",
    "amend~ [each of] the following rules [[,] in [the|this] order [listed|given]] [,] by replace~"
    " {swaps} : {place:roll}",
    f"(make~|apply~) (the following|these) (replacements|substitutions) [{WITHIN}] [[,] in order]"
    " {swaps}",
)
def replace_text(
    scene: Scene, swaps: tuple[tuple[Old, Quote], ...], everywhere: int | None = None
) -> Iterator[Change]:
    for index, (old, new) in enumerate(swaps):
        if any(occurrences(earlier.text, old.text) for _, earlier in swaps[:index]):
            raise Inexact("replacements_overlap")
        yield from swapped(scene, old.throughout(everywhere), new)


def swapped(scene: Scene, old: Old, new: Quote) -> Iterator[Change]:
    if scene.place.mechanics:
        return replaced(scene, old, new.text)
    if new.loose_comma and not old.text.endswith(","):
        raise Inexact("comma_in_doubt", text=excerpt(new.text))
    if new.inline:
        new = replace(new, text=_WRAPPED.sub("", new.text))
    # Dots at the same ends of both texts say only that the sentence goes on.
    was, now = _ELLIPSIS.split(old.text), _ELLIPSIS.split(new.text)
    if [bool(piece) for piece in was] == [bool(piece) for piece in now]:
        kept = [pair for pair in zip(was, now, strict=True) if pair[0]]
        if len(kept) == 1:
            old, new = replace(old, text=kept[0][0]), replace(new, text=kept[0][1])
    return replaced(scene, old, wording(new, old.text.count("\n\n") + 1))


@idiom(
    f"(replace~|{AMEND}) {{old}} {WITHIN} {_WITH} {{text}}",
    f"{REMOVE} {{old}} [{WITHIN}] [,] and [by]"
    f" (replace~ [it|them] with|(insert~|substitute~) {_INSTEAD})"
    f" ({{text}} {_INSTEAD}|{{called}} {_INSTEAD} {{text:quote}})",
    f"{REMOVE} {{old}} [{WITHIN}] [,] and (add~|put~) ({{text}} {_IN_PLACE}|{_IN_PLACE} {{text}})",
    f"(replace~|{AMEND}) {{called}} ({WITHIN}|in {{description}}) {{old:block}} {_WITH} {{text}}",
    f"({AMEND}|reword~|rewrite~) ({{place}}|{{called}}) from {{old}} to [read] {{text}}",
    f"(replace~|{AMEND}) {{place}} [,] (reading|(that|which) [currently] reads) {{old:block}} [,]"
    f" {_WITH} {{text}}",
    f"substitute~ {{text}} for {{old}} [{WITHIN}]",
    f"{{old}} [{WITHIN}] ({IS} (replaced (with|by)|changed to)|becomes) {{text}}",
    f"{{place}} {HAVE} {{old}} (replaced (with|by)|changed to [read]) {{text}}",
)
def replace_in_other_words(
    scene: Scene, old: Old, text: Quote, called: str = "", description: str = ""
) -> Iterator[Change]:
    if old.is_item and not BULLET.match(old.text) and not BULLET.match(text.text):
        raise Inexact("bullet_in_doubt")
    yield from swapped(scene, old, text)


@GRAMMAR.scanner("substitution")
def _substitution(source: Source, at: int) -> Iterator[tuple[int, tuple[Old, Quote]]]:
    """`s/old/new/`, as an editor has it. Only plain words are taken, since none is a pattern."""
    if found := _SUBSTITUTION.match(source.text, source.skip(at)):
        old = Old(found["old"], "all" if found["all"] else "only")
        yield found.end(), (old, Quote(found["new"], found["new"], inline=True))


@idiom(f"{{substitution}} [{WITHIN}]")
def substitute(scene: Scene, substitution: tuple[Old, Quote]) -> Iterator[Change]:
    yield from swapped(scene, *substitution)


@idiom(
    f"replace~ (that|said) (text|phrase|sentence|paragraph) [{WITHIN}] with {{text}}",
)
def replace_that_text(scene: Scene, text: Quote) -> Iterator[Change]:
    if scene.quoted:
        yield from swapped(scene, Old(scene.quoted, "only"), text)


@idiom(
    f"(replace~|change~) [{WITHIN}] {{old}} and {{other:old}} [{WITHIN}] (with|by|to)"
    " {text} and {second:text} [,] respectively"
)
def replace_respectively(
    scene: Scene, old: Old, other: Old, text: Quote, second: Quote
) -> Iterator[Change]:
    yield from replace_text(scene, ((old, text), (other, second)))


_LIST = "(the|its) [following] [bullet|bulleted|numbered] list"
GRAMMAR.constants(
    "by_list",
    {
        f"[,] (including|and) ({_LIST}|[all] [of] [its|the] [included|following|associated]"
        " [list] items) [(after|under) it|that follows]": paragraph_and_list,
        rf"\( including {_LIST} \)": paragraph_and_list,
        f"(after|following|below) {_LIST}": paragraph_after_list,
    },
)


@idiom(
    f"(replace~|{AMEND}) the {{ordinal}} paragraph {{by_list}} [{WITHIN}] [,]"
    " (with|to read [[,] in full|as follows]) {text}",
    f"{REMOVE} the {{ordinal}} paragraph {{by_list}} [{WITHIN}]",
)
def replace_by_list(
    scene: Scene, ordinal: int, by_list: Callable[[str, int], Span], text: Quote | None = None
) -> Iterator[Change]:
    """The paragraph is found now and quoted, so the change holds the words that it replaces."""
    if not scene.is_whole_rule or not (rule := scene.existing(scene.rule)):
        return
    try:
        start, end = by_list(rule.text, ordinal)
    except Problem as problem:
        raise Inexact("in_rule", number=rule.number, problem=problem) from None
    yield from replaced(scene, Old(rule.text[start:end], "only"), wording(text, 1) if text else "")


@GRAMMAR.scanner("description")
def _description(source: Source, at: int) -> Iterator[tuple[int, str]]:
    """Words that say where a quotation is. It has to be there once, so they need not be read."""
    start = at
    for _ in range(20):
        token = source.token(at)
        if quoted := inline_quote(source, token.start):
            at = quoted[0]
        elif token.word.isalpha() and token.word not in _NOT_DESCRIPTION:
            at = token.end
        else:
            return
        if source.token(at).word in ("in", ":"):
            yield at, source.text[start:at]


@idiom(
    "(renumber~|re-number) ({part}|the [remaining|following|subsequent|other] [list] items)"
    " [(in|of) {place}] (accordingly|appropriately|consecutively|sequentially|from 1"
    "|as (needed|appropriate|necessary))",
    "renumbering (accordingly|appropriately|as (needed|appropriate|necessary)"
    "|the (rest|(remaining|following|subsequent|other) [list] items))",
)
def renumber_items(scene: Scene, part: Passage = _THE_LIST) -> Iterator[Change]:
    if part.unit == "list" and scene.is_whole_rule:
        yield RenumberItems(target=scene.rule, parts=(part,))
