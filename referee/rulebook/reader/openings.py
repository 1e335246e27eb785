"""Finds the words that introduce a new rule and are no part of it, as "I propose that" does."""

import re
from dataclasses import dataclass

from referee.rulebook.reader import deeds
from referee.rulebook.reader.source import Source

_LONGEST = 3000
_PROPOSING = (
    r"I(?:['’]d| would)?(?: (?:hereby|also|therefore))?(?: (?:like|want|wish) to)?"
    r" (?:propose|suggest|move(?= that| the following))"
)
_PUTTING_FORWARD = (
    rf"(?:{_PROPOSING}|(?:be it )?(?:hereby )?(?:enacted|resolved|proposed)|how about"
    r"|(?:here(?:['’]s| is) )?my (?:idea|proposal|suggestion)(?: is)?)"
)


def _spaced(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern.replace(" ", r"\s+"), re.IGNORECASE)


_PLAIN = _spaced(rf"{_PUTTING_FORWARD}(?:,? (?P<that>that) |(?: the following| this)?:-?)")
_NEW_THING = _spaced(
    rf"(?:(?P<verb>{_PROPOSING}(?: (?:adding|creating|introducing))?"
    r"|(?P<order>add|create|introduce|define)) (?=an? |the )|(?=new ))"
    r"(?:(?:an?|the following) )?new (?P<kind>[\w-]+?(?: [\w-]+?){0,2}?)"
    r"(?:(?:[,:]| called| named) (?P<name>\[[^\[\]\n]{1,60}\]|[\"“][^\"”\n]{1,60}[\"”]"
    r"|(?:the )?(?-i:[A-Z])[\w'-]*(?:[^\S\n](?-i:[A-Z])[\w'-]*){0,3})(?P<stop>[.:,]|(?=\n))"
    r"|[:.]-?(?!\S))"
)
_FOUNDS = _spaced(
    r"(?:create|establish|introduce) (?=(?:an? (?:new )?(?:office|currency),? (?:called|named)"
    r"|(?:an?|the) (?:new )?office of) )"
)
_IS_PROPOSING = _spaced(_PROPOSING)
_SUBJUNCTIVE = re.compile(r"\b(?!(?:may|must|shall|should|will|can|cannot|not|to) )\w+ be\b")


@dataclass(frozen=True)
class Opening:
    end: int
    instead: str = ""
    """Stands for it, where the rule would make no sense without what it introduces."""
    names_a_rule: bool = True
    """It says what is proposed. "I propose that" could as well introduce an act."""


def opening_at(source: Source, at: int) -> Opening | None:
    text = source.text[at : at + _LONGEST]
    if plain := _PLAIN.match(text):
        clause = text[plain.end() :].partition("\n\n")[0]
        if plain["that"] and _SUBJUNCTIVE.search(clause):
            return None
        return Opening(at + plain.end(), names_a_rule="enacted" in plain[0].lower())
    if founds := _FOUNDS.match(text):
        return Opening(at + founds.end(), "There is ")
    found = _NEW_THING.match(text)
    if not found or deeds.is_ruled_already(found["kind"], source.terms):
        return None
    rest = text[found.end() :].strip()
    name = re.sub(r"^the ", "", found["name"] or "").strip('[]"“”').split()[:1]
    if not rest or (found["order"] and not name):
        return None
    if found["stop"] != "," and (not name or name[0].lower().removesuffix("ing")[:3] in _of(rest)):
        return Opening(at + found.end())
    # An order could as well be for a new row of a table.
    if found["order"] or not found["verb"]:
        return None
    return Opening(at + found.end("verb"), "There is ")


def _of(text: str) -> set[str]:
    """How each word starts, so that "Humming" is found in "may hum"."""
    return {word[:3] for word in re.findall(r"\w+", text.lower())}


def proposes(passage: str) -> bool:
    """Whether talk to the club says what is proposed, and so cannot be passed over."""
    return bool(_IS_PROPOSING.match(passage.strip()))
