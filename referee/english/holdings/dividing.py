"""Parts a sentence that declares something from whatever else it goes on to lay down."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from referee.english.holdings.words import Holding, Number
from referee.english.parsing.tokens import Words, tokenise
from referee.english.tree import GAME

_TITLE = r"(?!Speaker)([A-Z]\w+(?: [A-Z]\w+)?)"
_APPOINTED_BY = re.compile(rf"(?<=\w),? (?:and |which )?(?:is )?appointed by the {_TITLE}\.?$")
_APPOINTS = re.compile(rf"The {_TITLE} appoints (?:an?|the) {_TITLE}\.?")
_ELECTED_MONTHLY = re.compile(
    r",? (?:and |which )?(?:is )?elected (?:monthly|e(?:very|ach) month)\.?$"
)
_TRANSFERABLE = re.compile(r"\b(?:freely )?(?:transferable|trade?able),? (?=\w)")
_DENIES = re.compile(r"\b(?:not|non|never)\b", re.IGNORECASE)
_JOINT = re.compile(
    r"(?:[,;:]? (?:and|but)|[,;:]| [-–—]+|(?= which| that| whose))(?: (which|that|whose))? "
)
_MODAL = re.compile(r"(?:may|can|cannot|must)\b")
_ITS_VERB = re.compile(r"\b(?:may|can|cannot)(?: not| only| freely)? (?!be\b)\w+(?: or \w+)?")
_LAST_NAMED = re.compile(
    r"(.+? )((?:the (?:club's )?)?[A-Z]\w+(?: [A-Z]\w+)?),? (?:of )?which (.+)"
)
_LAST_BOUND = re.compile(r"((?:(?!\bmay |\bcan ).)+?),? (?:but )?(never (?:below|above) \w+)")
_IN_BRACKETS = re.compile(r"(.+?) \(([^()]*\b(?:at first|initially|start\w*)\b[^()]*)\)(.*)")
_MOST_JOINTS = 8


@dataclass(frozen=True)
class Division:
    declaration: Words
    rest: str
    """It has `{name}` for what is declared, if it is a whole sentence already."""
    is_relative: bool = False
    ending: Words | None = None
    """More of the declaration, which comes after the rest."""
    is_whole: bool = False

    def sentences(self, word: Holding) -> list[Words]:
        """What the rest could be as a sentence of its own, the likeliest first."""
        return [tokenise(each) for each in self._texts(word)]

    def _texts(self, word: Holding) -> list[str]:
        rest, name = self.rest, getattr(word, "many", "") or word.name
        if self.is_relative and rest.startswith("holder "):
            return [f"The {name} {rest.removeprefix('holder ')}"]
        if "{name}" in rest or self.is_whole:
            return [rest.replace("{name}", name)]
        owners = ["The"] if word.kind == GAME else ["Each Player's", "A Player's"]
        things = [name] * (isinstance(word, Number) and word.counted)
        things += [f"{owner} {name}" for owner in owners]
        verb = "are " * bool(re.match(r"(?:freely )?\w+ble\b", rest))
        of_it = [f"{it} {verb}{rest}" for it in things]
        rest = re.sub(r"^(e|they) (pick|choose|set|change)s?\b", r"\1 may \2", rest)
        if self.is_relative and (its := _ITS_VERB.search(rest)) and its.start():
            whose = "the" if word.kind == GAME else "eir"
            doer = re.sub(r"^(?:e|they|he or she) ", "A Player ", rest[: its.end()])
            return [f"{doer} {whose} {name}{rest[its.end() :]}"]
        if self.is_relative:
            return of_it
        of_its_holder = f"{'A' if _MODAL.match(rest) else 'Each'} Player {rest}"
        is_of_players = re.search(r"(?i)player|every", self.declaration.text)
        return [rest, of_its_holder, *of_it] if is_of_players else [rest, *of_it]


def divisions(words: Words) -> Iterator[Division]:
    """Those that declare the most come first."""
    text = words.text.rstrip(".")
    if by := _APPOINTED_BY.search(text) or _APPOINTS.fullmatch(text):
        office = (
            f"{text[: by.start()]} appointed" if by.start() else f"{by[2]} is an office appointed"
        )
        yield Division(tokenise(office), f"The {by[1]} may appoint any Player as {{name}}.")
    if monthly := _ELECTED_MONTHLY.search(text):
        election = "At the start of each month, an election for {name} is held."
        yield Division(tokenise(text[: monthly.start()]), election)
    if _TRANSFERABLE.search(text) and not _DENIES.search(text):
        yield Division(tokenise(_TRANSFERABLE.sub("", text)), "{name} are transferable.")
    if bound := _LAST_BOUND.fullmatch(text):
        yield Division(tokenise(bound[2]), bound[1], is_whole=True)
    if aside := _IN_BRACKETS.fullmatch(text):
        yield Division(tokenise(aside[2]), aside[1] + aside[3], is_whole=True)
    if last := _LAST_NAMED.fullmatch(text):
        yield Division(tokenise(f"{last[2]} {last[3]}"), f"{last[1]}{last[2]}", is_whole=True)
    joints = list(_JOINT.finditer(text))[:_MOST_JOINTS]
    for at, joint in reversed(list(enumerate(joints))):
        first, is_relative = tokenise(text[: joint.start()]), bool(joint[1])
        for last in joints[at + 1 :]:
            middle = text[joint.end() : last.start()]
            yield Division(first, middle, is_relative, tokenise(text[last.end() :]))
        yield Division(first, text[joint.end() :], is_relative)
