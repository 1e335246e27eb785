"""Idioms that remove some of a rule's text or mechanics."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from referee.rulebook.changes import Change
from referee.rulebook.changes.base import Proviso
from referee.rulebook.changes.wording import Remove
from referee.rulebook.errors import Inexact, Problem
from referee.rulebook.passages import (
    BULLET,
    Passage,
    items,
    locate,
    occurrences,
)
from referee.rulebook.reader.idioms.base import (
    AMEND,
    HAVE,
    IS,
    REMOVE,
    Idioms,
    Scene,
)
from referee.rulebook.reader.idioms.wording import WITHIN, Old, replaced, swapped
from referee.rulebook.reader.patterns import GRAMMAR
from referee.rulebook.reader.quotes import Quote

idiom = Idioms()

_IF_PRESENT = r"([,] if (present|it (exists|is present|appears)) [,]|\( if (present|it exists) \))"


@idiom(
    f"{REMOVE} {{old}} [{WITHIN}] {_IF_PRESENT} [{WITHIN}]",
    f"{REMOVE} {{called}} {_IF_PRESENT} {{old:block}}",
    f"replace~ {{old}} {_IF_PRESENT} with {{text}}",
)
def if_present(
    scene: Scene, old: Old, called: str = "", text: Quote | None = None
) -> Iterator[Change]:
    if scene.is_whole_rule:
        for change in swapped(scene, old, text or Quote("", "")):
            yield replace(change, provisos=(Proviso(change.target or scene.rule, old.text),))


@idiom(
    f"{REMOVE} (all|every|each) [the] (list (item|items)|bullet (point|points)|items|bullets)"
    " (containing|(that|which) (contain|contains|include|includes)) {text} [or {other:text}]"
    f" [{WITHIN}]"
)
def remove_items(scene: Scene, text: Quote, other: Quote | None = None) -> Iterator[Change]:
    """The items are found now and quoted, so the change holds the words that it removes."""
    if scene.is_whole_rule and (rule := scene.existing(scene.rule)):
        whole = rule.text
        for item in (whole[start:end] for start, end in items(whole)):
            if any(occurrences(item, each.text) for each in (text, other) if each):
                yield Remove(target=scene.rule, quoted=item)


@GRAMMAR.phrase("parts", "{part} and {other:part}")
def _two_parts(part: Passage, other: Passage) -> tuple[Passage, ...]:
    return part, other


@idiom(
    f"{REMOVE} {{parts}} [{WITHIN}]",
    f"(replace~|{AMEND}) {{parts}} [{WITHIN}] (with|to read) {{text}}",
)
def remove_parts(
    scene: Scene, parts: tuple[Passage, ...], text: Quote | None = None
) -> Iterator[Change]:
    """All are counted in the rule as it stands. Only neighbours can give way to one new text."""
    if not scene.is_whole_rule or not (rule := scene.existing(scene.rule)):
        return
    whole = rule.text
    try:
        spans = sorted(locate(whole, [each]) for each in parts)
    except Problem as problem:
        raise Inexact("in_rule", number=rule.number, problem=problem) from None
    if any(end > start for (_, end), (start, _) in pairwise(spans)):
        return
    if not text:
        yield from (Remove(target=scene.rule, quoted=whole[a:b]) for a, b in reversed(spans))
    elif any(whole[end:start].strip() for (_, end), (start, _) in pairwise(spans)):
        raise Inexact("parts_not_adjacent")
    elif BULLET.match(whole, spans[0][0]) and not BULLET.match(text.text):
        raise Inexact("bullet_in_doubt")
    else:
        yield from swapped(scene, Old(whole[spans[0][0] : spans[-1][1]], "only"), text)


@idiom(f"{REMOVE} the {{stop}} (after|following) {{quoted}} [{WITHIN}]")
def remove_stop(scene: Scene, stop: str, quoted: str) -> Iterator[Change]:
    yield from replaced(scene, Old(quoted + stop, "only"), quoted)


@idiom(
    f"{REMOVE} [{WITHIN}] {{old}} [from the list of {{description}}] [{WITHIN}]"
    " [(:|;|,) (it should now read|so that it reads) {leaving:quoted}]",
    f"{REMOVE} {{called}} {WITHIN} {{old:block}}",
    f"{{old}} {IS} (deleted|removed|struck|stricken) {WITHIN} [immediately]",
    f"{{place}} {HAVE} {{old}} (deleted|removed|struck) [from it]",
    f"{{place}} {HAVE} {{called}} (deleted|removed|struck) [from it] {{old:block}}",
)
def remove_text(
    scene: Scene, old: Old, leaving: str = "", description: str = "", called: str = ""
) -> Iterator[Change]:
    for change in replaced(scene, old, ""):
        if isinstance(change, Remove):
            change = replace(change, leaving=leaving)
        yield change


@idiom(f"{REMOVE} {{old}} and {{other:old}} [{WITHIN}]")
def remove_both(scene: Scene, old: Old, other: Old) -> Iterator[Change]:
    yield from (*replaced(scene, old, ""), *replaced(scene, other, ""))


@idiom(
    f"{REMOVE} ({{place}}|{{place:item_with_bullet}})",
    f"({{place}} {IS}|{{place:having}}) (deleted|removed|struck|stricken)",
)
def remove_part(scene: Scene) -> Iterator[Change]:
    if scene.place.parts:
        yield from (Remove(target=rule, parts=scene.place.parts) for rule in scene.rules)
