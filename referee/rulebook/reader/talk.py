"""Reads whether a sentence is talk: its author speaking to the club, or of the proposal."""

import re
from collections.abc import Sequence

from referee.rulebook.reader.clauses import Clause, Mood, pattern

_THANKS = r"(?:thanks|thank you|many thanks|cheers|(?:best |kind )?regards)\b"
_FAREWELL = pattern(rf"(?:(?:-|(?:--|—|~) ?)(?-i:[A-Z])\w*\.?|{_THANKS}(?:,? \w+){{0,2}}[.,!]?)$")
_LABELS = (
    "comment(?:ary|s)?|rationale|reason(?:ing|s)?|explanation|motivation|justification|why|summary"
)
_OPENING = r"[-*_( ]*"
_TO_THE_CLUB = pattern(
    rf"{_OPENING}(?:(?:hi|hello|dear)\b(?:,? \w+){{0,2}}[.,!]?$|let me know\b|what do you\b"
    r"|(?:any )?(?:thoughts|comments|objections)(?:\?| welcome)|hope (?:this|that|you)\b"
    r"|we(?:['’]ve| have)(?: all)? (?:\w+ed|seen|been|had)\b|as (?:discussed|promised|requested)\b"
    r"|here(?:['’]s| is) [^:]*\b(?:rule|proposal|idea|fix|attempt|something)\b[^:]*\.$"
    r"|thank(?:s| you) (?:to|for)\b|for the record, I\b"
    r"|sent from my\b|(?:\[\d+\])?:? ?https?://\S+$)"
)
_OF_THE_PROPOSAL = pattern(
    rf"{_OPENING}(?:(?:this|my) (?:proposal|idea)\b|(?-i:WHEREAS|Whereas)\b"
    r"|this (?:just |should |would |will )?(?:fix|clarif|correct|close|tid)\w*\b"
    r"|this is (?:just |only |mostly )?because\b"
    r"|this is (?:just |only )?an? (?:\w+ )?(?:draft|proto|idea|suggestion)\b"
    rf"|(?:{_LABELS}|p\.?s\.?) ?:|(?:title|author|co-?authors?|adoption index|ai) ?[:=])"
    r"|.{0,80}[&^%$@#*~=+]{3}-delimited"
)
_HEADS_TALK = pattern(rf"(?:{_LABELS}|background|discussion|notes?|ps)$")
_POINTS_BACK = pattern(
    r"\(?(?:this|that|it) (?:should|would|ought|way|seems|makes|stops|keeps|gives|lets|was)\b"
)
_CHATS = pattern(
    r"(?:this|that) (?:should|ought to|would|might|seems)\b|(?:ok|okay|right|well|so|sorry),"
    r"|(?!if|when|an? |any|each|every).*\b(?:lately|these days|frankly|honestly)\b"
)
_STANCE = pattern(
    r"^\(?(?:sorry|hopefully|basically|obviously|anyway|btw|currently|at the moment|right now)\b"
    r"|[:;]-?[)D](?!\w)|\b(?:please|imo|imho|you all|vote for this)\b"
    r"|(?-i:(?<![A-Z]\w\w )\bI(?:['’](?:m|d|ve|ll)| (?:think|hope|know|am|was|don['’]t))\b)"
)
_JUDGES = pattern(
    r"(?:too|so|far|way|much|a (?:bit|little|tad)|rather|quite|pretty|very|really|awfully"
    r"|[a-z]+ing (?:to|on|at|up|the)) "
)
_OF_DRAFTING = pattern(
    r"\b(?:old|previous|current|existing|new) (?:wording|version)\b|\bthe old rule\b"
    r"|\bthis (?:change|amendment|fix)\b"
)


def is_talk(clause: Clause) -> bool:
    """Whether no rule could be worded so."""
    text = clause.text
    return bool(
        re.match(rf"{_OPENING}I(?:['’]| [a-z])", text)
        or _TO_THE_CLUB.match(text)
        or _OF_THE_PROPOSAL.match(text)
        or is_farewell(clause)
    )


def is_an_opinion(clause: Clause) -> bool:
    """Whether it reports, judges or foretells, and so neither does anything nor lays it down."""
    statement = clause.statement
    is_a_stand_in = statement.subject.lower() == "it" and " to " in statement.rest
    is_vague = statement.subject.lower() in ("this", "that", "it", "things") and not is_a_stand_in
    is_a_view = statement.verb == "be" and _JUDGES.match(statement.rest)
    return bool(statement.is_past or is_vague or is_a_view or may_be_talk(clause))


def is_preamble(said: Sequence[Clause]) -> bool:
    """Whether a paragraph ahead of any wording only leads up to it."""
    if any(each.mood in (Mood.BINDING, Mood.ORDER) for each in said):
        return False
    return said[-1].mood is Mood.QUESTION or any(
        _CHATS.match(each.text) or is_talk(each) for each in said
    )


def is_farewell(clause: Clause) -> bool:
    return bool(_FAREWELL.match(clause.text))


def may_be_talk(clause: Clause) -> bool:
    """Whether it sounds more like talk than like a rule, though it could be either."""
    text = clause.text
    return clause.mood is Mood.QUESTION or bool(
        _HEADS_TALK.match(text)
        or _POINTS_BACK.match(text)
        or _STANCE.search(text)
        or _OF_DRAFTING.search(text)
    )
