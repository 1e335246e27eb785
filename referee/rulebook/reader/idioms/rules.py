"""Idioms that act on whole rules: enact, repeal, reword, rename, renumber, merge and adopt."""

from collections.abc import Iterator
from dataclasses import replace

from referee.rulebook import lookup
from referee.rulebook.attributes import from_fields
from referee.rulebook.changes import Change
from referee.rulebook.changes.base import Proviso, Ref
from referee.rulebook.changes.rules import Merge, Rename, Renumber, Repeal
from referee.rulebook.changes.updates import Adopt, AdoptCurrent, AdoptKit
from referee.rulebook.changes.wording import Replace, Reword
from referee.rulebook.errors import Inexact
from referee.rulebook.headings import Heading, read_heading
from referee.rulebook.layout import Body
from referee.rulebook.model import Table
from referee.rulebook.passages import restates
from referee.rulebook.reader import sentences
from referee.rulebook.reader.details import NO_DETAILS, TITLED, Details, lifted
from referee.rulebook.reader.idioms.base import (
    AMEND,
    IS,
    Idioms,
    Scene,
    body_of,
    complete,
    wording,
)
from referee.rulebook.reader.new_rules import new_rule, sort_tables
from referee.rulebook.reader.places import IN_ORDER
from referee.rulebook.reader.quotes import Quote

idiom = Idioms()

_FULLY = r"[,] [in (full|whole|[its] entirety)|entirely|\( in (full|its entirety) \)] [,]"
_READ = (
    f"(to read|so [that] it (reads|says|states)|to (say|state)) {_FULLY}"
    " [as follows [[,] in full]|as]"
)
_NEW = "[new] [,] [{mutability}] [{power}] [new] (rule|rules) [{number}] [{details}]"
_TEXT = (
    "[[,] [and] [with] [the [the]|this] [following] [full] (text|wording|content|properties)"
    f"|[,] [and] (reading|(that|which) reads|to read)] [[,] as follows] {_FULLY}"
)


@idiom(
    f"([enact~|create~|add~|adopt~|insert~] (a new|the following)|(enact~|create~|add~) [a]|new)"
    f" {_NEW} {_TEXT} [{{more:details}}] {{quote}}",
    f"(enact~|create~|add~) a {_NEW} {_TEXT} {{quote}} {{more:details}}",
    f"(enact~|create~|add~|adopt~) the following [text] as a {_NEW} {{quote}}",
    "enact~ [the following] {quote}",
)
def enact(
    scene: Scene,
    quote: Quote,
    number: str = "",
    power: str = "",
    mutability: str = "",
    details: Details = NO_DETAILS,
    more: Details = NO_DETAILS,
) -> Iterator[Change]:
    text, fields = lifted(wording(quote), titled="title" in {**details, **more})
    given = {"number": number, "power": power, "mutability": mutability}
    said = [pair for it in (given, details, more, fields) for pair in it.items() if pair[1]]
    if len(set(said)) > len(known := dict(said)):
        return
    number, section, title = (known.get(name, "") for name in ("number", "section", "title"))
    heading, text = _headed(text)
    if any(_heading(part) for part in text.split("\n\n")):
        raise Inexact("one_heading_a_rule")
    if heading and number and heading.number != number:
        raise Inexact("two_numbers_given", number=number, other=heading.number)
    number = heading.number if heading else number or (section and f"{section}.x")
    title = (heading and heading.title) or title or scene.title
    attributes = from_fields([(name, known.get(name, "")) for name in ("power", "mutability")])
    attributes = attributes or (heading.attributes if heading else ())
    yield from new_rule(number or None, title, *body_of(text), scene.rulebook, attributes)


@idiom(
    "(reenact~|re-enact~) {rule} [{details}] [,]"
    " ([and] [with] [the|this] [following] [new|amended|full] text"
    f"|[[and] amend~ it] {_READ}|reading|as follows) [[,] as follows] {{quote}}"
)
def reenact(
    scene: Scene, rule: Ref, quote: Quote, details: Details = NO_DETAILS
) -> Iterator[Change]:
    """A repealed rule is not kept, so the proposal has to give the whole of it."""
    if not (title := details.get("title") or rule.title):
        raise Inexact("reenact_needs_title")
    yield from enact(scene, quote, rule.number or "", details={**details, "title": title})


def _heading(paragraph: str) -> Heading | None:
    heading = read_heading(paragraph.partition("\n")[0])
    plain = heading and heading.kind != "bare" and (heading.dashed or not heading.title)
    return heading if plain else None


def _headed(text: str) -> tuple[Heading | None, str]:
    """Takes the heading off a rule's text, if it has one."""
    heading = _heading(text)
    if heading and heading.kind == "section":
        raise Inexact("section_needs_headings")
    return heading, text.partition("\n")[2] if heading else text


@idiom(
    "(repeal~|delete~|remove~|strike~|abolish~|rescind~|revoke~|scrap~|get~ rid of) [:] {place}"
    " [in its entirety] [from the (rules|rulebook|ruleset)]",
    f"{{place}} {IS} (repealed|deleted|removed|abolished|rescinded|struck|stricken)",
    f"the following rules {IS} repealed [[,] {IN_ORDER}] {{place:list_of_rules}}",
)
def repeal(scene: Scene) -> Iterator[Change]:
    if scene.is_whole_rule:
        yield from (Repeal(target=rule) for rule in scene.rules)


@idiom(r"repeal~ {place} ([,] if it [still] exists|\( if it [still] exists \))")
def repeal_if_there(scene: Scene) -> Iterator[Change]:
    if scene.is_whole_rule:
        yield Repeal(target=scene.rule, provisos=(Proviso(scene.rule),))


@idiom(
    f"if {{place}} does not [already] have the following text , amend it {_READ} {{quote}}",
    f"({AMEND}|reword~|rewrite~|restate~) ({{place}}|it|its text) {_FULLY}"
    f" ({_READ}|(to|as) [be|have] [{{called}}]) {{quote}}",
    "set~ (the text of {place}|its text) to [read|{called}] {quote}",
    "(reword~|rewrite~) {place} [as follows] {quote}",
    "replace~ {place:item_without_bullet} with [{called}] {quote}",
    f"replace~ ({{place}}|it) {_FULLY} (with|by) [{{called}}] {{quote}}",
    "(replace~|change~|amend~) [(all|the entirety) of] (its|the) [entire|whole|full] (text|wording)"
    " [of {place}]"
    f" (with|{_READ}) [{{called}}] {{quote}}",
    f"({{place}} {IS}|{{place:having}})"
    f" ((amended|reworded|rewritten|changed) ({_READ}|to)"
    "|replaced (with|by) [{called}]) {quote}",
    "{place} (shall|should|will) [now] read [as follows] {quote}",
)
def reword(scene: Scene, quote: Quote, called: str = "") -> Iterator[Change]:
    # "Amend Rule 301 to:" may introduce a list of instructions.
    if not quote.inline and sentences.opening(quote.text, scene.source.terms).instructs:
        return
    complete(quote.raw)
    if scene.place.parts:
        last = scene.place.parts[-1]
        new = wording(quote, None if last.unit == "list" else last.count)
        yield Replace(target=scene.rule, parts=scene.place.parts, new=new)
    elif scene.is_whole_rule:
        if scene.quoted:
            raise Inexact("reword_under_condition")
        if quote.text[:1].islower():
            raise Inexact("give_whole_text", rule=scene.rule)
        yield from _reworded(scene, scene.rule, wording(quote))


@idiom(
    f"({AMEND} {{place}}|{{place}} {IS} amended) [,] (as follows|thus|like so) {{quote}}",
)
def restate(scene: Scene, quote: Quote) -> Iterator[Change]:
    """These words may introduce a part of the rule, or an addition, so the text has to show."""
    if not scene.is_whole_rule or sentences.opening(quote.text, scene.source.terms).instructs:
        return
    rule = scene.existing(scene.rule)
    if not _heading(quote.text) and not (rule and restates(quote.text, rule.text)):
        raise Inexact("whole_or_addition", rule=scene.rule)
    yield from reword(scene, quote)


@idiom(
    f"{AMEND} {{place}} [,] to be {TITLED} {{title:quoted}} [,] and {_READ} {{quote}}",
    f"{AMEND} (the|its) title to {{title:quoted}} and (the|its) text to [read] {{quote}}",
    f"retitle~ {{place}} [to|as] {{title:quoted}} [,] and amend~ it {_READ} {{quote}}",
)
def rename_and_reword(scene: Scene, title: str, quote: Quote) -> Iterator[Change]:
    if scene.is_whole_rule and (reworded := list(reword(scene, quote))):
        yield from (*reworded, *rename(scene, title))


@idiom("amend~ {quote}")
def reword_under_heading(scene: Scene, quote: Quote) -> Iterator[Change]:
    if heading := _heading(quote.text):
        complete(quote.raw)
        yield from _reworded(scene, Ref(heading.number, heading.title), wording(quote))


def _reworded(scene: Scene, target: Ref, text: str) -> Iterator[Change]:
    heading, text = _headed(text)
    if heading and target.number not in (None, heading.number):
        raise Inexact("renumber_instead", rule=target, other=heading.number)
    body, mechanics = body_of(text)
    if not body:
        raise Inexact("say_replace_mechanics", rule=target)
    rows: list[Change] = []
    if rule := scene.existing(target):
        parts: list[str | Table] = []
        for part in body:
            own = isinstance(part, str) or any(
                lookup.same(table.columns[0], part.columns[0]) for table in rule.tables
            )
            kept: Body = (part,)
            if not own:
                kept, added = sort_tables(kept, rule.number, scene.rulebook)
                rows += added
            parts += kept
        body = tuple(parts)
    change = Reword(target=target, body=body, mechanics=mechanics)
    yield replace(change, title=heading.title) if heading else change
    yield from rows


@idiom(
    "(rename~|retitle~|re-title) [{place}|it] [from {was:quoted}] (to|as) [:] {title:value}",
    "(rename~|retitle~|re-title) [{place}|it] [,] {title:quoted}",
    f"({AMEND}|set~) (the|its) (title|name) [of {{place}}] [from {{was:quoted}}] to [read|be] [:]"
    " {title:value}",
    f"{{place}} {IS} (renamed|retitled) [to|as] {{title:quoted}}",
)
def rename(scene: Scene, title: str, was: str = "") -> Iterator[Change]:
    if scene.is_whole_rule and title:
        yield Rename(target=replace(scene.rule, title=was or scene.rule.title), title=title)


@idiom(
    f"if {{place}} is not [already] {TITLED} {{quoted}} , (retitle|rename) [it] to {{title:quoted}}"
)
def rename_if_need_be(scene: Scene, quoted: str, title: str) -> Iterator[Change]:
    if quoted.rstrip(",") == title.rstrip("."):
        yield from rename(scene, title)


@idiom(
    "((renumber~|move~) ({place}|it)"
    f"|{{place}} {IS} (renumbered|moved))"
    " ([to|as] [rule] {number}|(into|to) section {section:number}"
    " [[,] (with (a|the) new (number|numbering) [of]|as [rule]) {number}])",
    f"{AMEND} (the|its) number [of {{place}}] to {{number}}",
    "{place} becomes rule {number}",
)
def renumber(scene: Scene, number: str = "", section: str = "") -> Iterator[Change]:
    if number and section and not number.startswith(section + "."):
        raise Inexact("number_outside_section", number=number, section=section)
    if scene.is_whole_rule:
        rules = [scene.rule] if number else scene.rules
        yield from (Renumber(target=rule, number=number or f"{section}.x") for rule in rules)


@idiom("(swap~|exchange~) the numbers of {place}")
def swap_numbers(scene: Scene) -> Iterator[Change]:
    if scene.is_whole_rule and len(scene.rules) == 2:
        for rule, other in (scene.rules, scene.rules[::-1]):
            if not other.number:
                raise Inexact("swap_by_numbers")
            yield Renumber(target=rule, number=other.number)


@idiom(
    "(merge~|fold~) {place} into {into:rule}",
    f"{{place}} {IS} merged into {{into:rule}}",
    f"{{place}} {IS} (deleted|repealed) [,] and its [entire|whole] text [is] (added|appended|moved)"
    " to {into:rule}",
)
def merge(scene: Scene, into: Ref) -> Iterator[Change]:
    if scene.is_whole_rule:
        yield from (Merge(target=rule, into=scene.named((into,))[0]) for rule in scene.rules)


_CHOICES = "[[,] [and|but] (keeping [our] {keeping:rules}|replacing {replacing:rules})]"


@idiom(f"adopt~ the (current|latest) {{name}} (rulebook|ruleset) {_CHOICES} {_CHOICES}")
def adopt_current(
    scene: Scene, name: str, keeping: tuple[Ref, ...] = (), replacing: tuple[Ref, ...] = ()
) -> Iterator[Change]:
    yield AdoptCurrent(name=name.lower().replace(" ", "-"), keeping=keeping, replacing=replacing)


@idiom("adopt~ the {name} (rulebook|ruleset)")
def adopt_rulebook(scene: Scene, name: str) -> Iterator[Change]:
    yield Adopt(name=name.lower().replace(" ", "-"))


@idiom("adopt~ the (current|latest) kit")
def adopt_kit(scene: Scene) -> Iterator[Change]:
    yield AdoptKit()
