"""Looks for what makes a sentence hold for the future. With nothing of the kind, it is no rule.

English says that something happens once in more ways than can be listed, since any verb will do.
The ways of saying that something always holds are few, so it is those that are listed here.
"""

import re
from enum import Enum, auto

from referee.rulebook.numerals import FIGURE
from referee.rulebook.reader import talk, verbs
from referee.rulebook.reader.clauses import Clause, Mood, Occasion, pattern
from referee.rulebook.reader.customs import is_a_custom
from referee.rulebook.reader.nouns import EVERYONE, PERSON, has_a_sum, is_held
from referee.rulebook.reader.statements import Statement
from referee.rulebook.reader.terms import Terms


class Ground(Enum):
    OCCASION = auto()
    """It says when, or in what case: "each week", "if a player resigns", "a player who sings"."""
    LICENCE = auto()
    """It permits, forbids or denies."""
    STATE = auto()
    """It says what something is, has or costs."""
    CUSTOM = auto()
    """It says what a kind of thing or an officer does, and moves nothing that anyone holds."""


DATED = pattern(
    r"\b(?:pending|current(?:ly)?|ongoing|outstanding|existing|recent|yesterday|today|tomorrow"
    r"|tonight|so far|to date|right (?:now|away)|at once|forthwith|at this moment|as of now"
    r"|(?<!the )(?<!eir )(?<!its )(?:last|this|next)(?: coming)? (?:\w*day|week|weekend|month|year"
    r"|round|season|election)|by (?:\w+day|the end of the)\b"
    r"|^(?:at|before|after|on|during|for) (?:the \w+ of )?the (?:next|coming)"
    r"|(?:proposal|case|cfj|ballot|election) #?\d"
    r"|since (?:\d|(?-i:[A-Z]))|on (?:the )?\d+(?:st|nd|rd|th)? (?:of )?(?-i:[A-Z])"
    r"|one[- ](?:off|time)|(?:for|on|against) this(?: proposal)?(?= \w+s\b|\W*$))"
)
"""Ties a sentence to one moment or one matter."""
_WEEKLY = pattern(r"(?:^|\b(?:the|eir|their|\w+['’]s) )(?:usual )?(?:dai|week|month|year)ly (?=\w)")
_IN_SOME_CASE = pattern(
    r"\b(?:if|unless|whenever|wherever|while(?! we)|until|during|after|before|provided"
    r"|as (?:long|soon) as|in (?:the )?(?:event|case)|within|except (?:on|in|at)|by default"
    r"|otherwise|at (?:any|all) |(?:up)?on (?:an?|any|each|every|all|\w+ing|request|demand)"
    r"|in (?:any|all|each|every)|(?:at|by) (?:the )?(?:start|beginning|end|close|noon|midnight)"
    r"|the (?:first|second|next) time|(?:with|at) (?:each|every) (?!player|member)|between \d"
    rf"|(?:every|each) (?:{FIGURE}|few) (?:day|week|month|turn|round)s|on \w+days|at weekends"
    r"|annually)\b"
    r"|^(?:once|should|where) |(?<=\w) once (?:an?|the|e|they|it) "
)
_FOR_EACH = pattern(r"\bfor (?:each|every|any) \w(?!.*\b(?:has|have|owns?|holds?|\w+ed|held)\b)")
_A_HABIT = pattern(
    r"\b(?:who|whoever|that|which)(?: \w+ly)? (?!(?:has|have|had|is|are|was|were|did|owns?|holds?"
    r"|lacks?|owes?|already|still|bought|made|won|lost|paid|gave|took|wrote|\w+ed)\b)\w+"
    r"|\b(?:first|last|next) \w+ to \w|\b(?:caught|found) \w+"
)
_ANYONE = pattern(
    rf"(?:an?|any|another)(?: [\w-]+){{0,2}}? {PERSON}\b|any(?:one|body)|some(?:one|body)|you\b"
    rf"|(?:new|future|joining|incoming|departing) {PERSON}|(?:each|every) new {PERSON}|newcomers"
    r"|(?:the )?(?:winner|loser|judge)s?\b"
)
_ANY = pattern("any")
_OF_ANY_ONE = pattern(rf"\b(?:of|for|in|on|from|to) (?:an?|any|each|every) (?!{PERSON})")
_TO_ANYONE_WHO = pattern(rf"\b(?:to|from|by|on) an?y? {PERSON} (?:who|whose|that) (?!has|had)")
_SORTED = pattern(
    r"\w+s (?:at|on|\w+ing|spent|sent|paid|made|lost|won|\w+ed) |\w{2,}ing\b(?<!thing)"
)
"""A subject that is all of some sort, as "Players at Bank" is, or that is any doing of a thing."""
_LICENSES = frozenset(["may", "can", "cannot", "could", "might", "not", "never", "only", "always"])
_DENIES = pattern(r"(?:no|nobody|none|nothing|neither|only|at (?:most|least))\b")
_LIMITS = pattern(
    r"\b(?:only|no(?! longer)|nothing|at (?:most|least)|(?:no|not) (?:more|less|fewer))\b"
)
_LAYS_DOWN = pattern(rf"(?:please )?(?:{verbs.STANDING}|don['’]t)\b")
_ASKS = pattern(r"(?:let['’]?s|let us|(?:can|could|shall|should) (?:we|i)|why|how about|what if)\b")
_PRIVILEGED = pattern(
    r"\b(?:exempt|immune|entitled|responsible|(?:on|in|at) (?:all|any)|double for)\b"
)
_ITS_AUTHOR = re.compile(r"(?:^|, |ly |\b[a-z]+ )I(?:['’](?:d|m|ve|ll)| [a-z]+ [a-z])")
_A_VALUE = pattern(
    rf"(?:(?:now|at|to|back|down|up|just|exactly|all) )*(?:{FIGURE}|(?:empty|vacant|over|closed"
    r"|open|gone|off|out|void|null|nil|full|history|quits|even|square|back|underway|under way"
    r"|done|due|clean|no more|at an end|a thing of)\b(?! to\b))"
)
"""What a thing may have come to, as against what sort of thing it is."""
_LASTING = pattern(
    r"(?:start|begin)s? (?:the game |out |off )?(?:with|at)\b|comes? in\b|pays? for\b"
    rf"|holds? an? \w+ of\b|make an? \w+$|takes {FIGURE}.* to "
)
"""Verbs that say how a thing is only with these words after them."""
_A_RIGHT = pattern(r"(?:\w+ ){1,2}(?:vote|say|right|veto|voice)s?\b")


def ground_of(whole: Clause, terms: Terms) -> Ground | None:
    said, statement = whole.gist, whole.statement
    is_for_anyone = _ANYONE.match(statement.subject) and not _ANY.match(statement.subject)
    is_for_anyone = is_for_anyone or (re.match(r"An? \w+ ", said.text) and " if " in said.text)
    is_tied = terms.player(said.text) or whole.is_on_adoption
    is_tied = is_tied or (is_dated(whole) and not is_for_anyone)
    if whole.mood is Mood.QUESTION or _ASKS.match(said.text) or _ITS_AUTHOR.search(said.text):
        return None
    if _recurs(whole, terms):
        return Ground.OCCASION
    if _licenses(whole, terms):
        return Ground.LICENCE
    if not is_tied and _is_for_some_case(whole, terms):
        return Ground.OCCASION
    if whole.mood is Mood.ORDER or not statement.verb or talk.is_an_opinion(whole):
        return None
    if terms.player(statement.subject):
        return Ground.STATE if _is_a_privilege(whole) else None
    if not _is_event(statement):
        return None if _gives_a_value(whole, terms) else Ground.STATE
    return Ground.CUSTOM if not is_dated(whole) and is_a_custom(statement, terms) else None


def is_dated(whole: Clause) -> bool:
    return whole.occasion in (Occasion.ONCE, Occasion.NOW) or bool(DATED.search(whole.gist.text))


def _recurs(whole: Clause, terms: Terms) -> bool:
    """A weekly thing can be done away with once, and so much per Hat can be paid once."""
    if whole.occasion is not Occasion.ALWAYS:
        return False
    text = _WEEKLY.sub("the ", whole.text)
    text = re.sub(r"\bper (\w+)", lambda it: "" if terms.is_held(it[1]) else it[0], text)
    is_dated_only = DATED.search(text) and not re.search(r"(?i)\b(?:each|every|whenever|if) ", text)
    return Clause(text).occasion is Occasion.ALWAYS and not is_dated_only


def _licenses(whole: Clause, terms: Terms) -> bool:
    said, statement = whole.gist, whole.statement
    if _LAYS_DOWN.match(said.main):
        return not (terms.player(said.main[:30]) or re.match(r"(?i)let\b.* be\b", said.main))
    if whole.mood is Mood.ORDER:
        return False
    if not statement.helpers.isdisjoint(("may", "can", "cannot")):
        return True
    is_bound = not statement.helpers.isdisjoint(("must", "shall"))
    if (statement.subject.lower() == "we" or terms.player(statement.subject)) and not is_bound:
        return False
    denies = _DENIES.match(said.main) or not statement.helpers.isdisjoint(_LICENSES)
    limits = _LIMITS.search(" ".join(statement.rest.split()[:8]))
    return bool(denies or limits) and not is_dated(whole)


def _is_for_some_case(whole: Clause, terms: Terms) -> bool:
    said, subject = whole.gist, whole.statement.subject
    if _IN_SOME_CASE.search(said.text) or _FOR_EACH.search(said.text):
        return True
    if re.match(r"(?i)to \w+ .* (?:must|needs?|has to|have to)\b|by \w+ing ", said.text):
        return True
    if any(re.match(r"(?i)(?:to \w+|in|on|at|for) an?y? ", front) for front in said.fronts):
        return whole.mood is Mood.ORDER or not has_a_sum(said.main, terms)
    if whole.mood is Mood.ORDER:
        return bool(_A_HABIT.search(said.main.partition(" that ")[0]))
    if re.match(r"(?:\S+ ){1,3}who ", whole.text) and " who " not in said.text:  # it cites a rule
        return True
    is_ended = whole.statement.is_passive and verbs.is_final(whole.statement.verb)
    is_sorted = _SORTED.match(subject) and not is_ended
    if _A_HABIT.search(subject) or is_sorted or _TO_ANYONE_WHO.search(said.text):
        return True
    if _OF_ANY_ONE.search(subject) and not verbs.is_final(whole.statement.verb):
        return True
    # "Anyone with no Coins gains 5" may be a hardship fund, or help for those who are short today.
    is_relief = _ANY.match(subject) and has_a_sum(whole.statement.rest, terms)
    return bool(_ANYONE.match(subject)) and not is_relief


def _is_event(statement: Statement) -> bool:
    if statement.verb in ("be", "have"):
        return statement.is_caused and statement.rest.startswith(("eir ", "their "))
    if statement.verb in ("called", "named"):
        return not statement.has_object and not statement.rest.startswith("after ")
    if statement.is_passive:
        return not verbs.is_passive_state(statement.verb)
    is_lasting = _LASTING.match(statement.predicate) or _A_RIGHT.match(statement.rest)
    return not (verbs.is_state(statement.verb) or is_lasting)


def _is_a_privilege(whole: Clause) -> bool:
    """Whether something lasting is said of a named player, who could as well be given a title."""
    statement = whole.statement
    if _PRIVILEGED.search(whole.text):
        return True
    is_owned = re.search(r"['’]s? ", statement.subject)
    is_classed = statement.verb == "be" and re.match(r"an? ", statement.rest)
    return bool(is_owned and is_classed) or statement.verb in ("count", "counts", "votes")


def _gives_a_value(whole: Clause, terms: Terms) -> bool:
    """Whether it says how something that changes in play is to be left."""
    statement = whole.statement
    subject, rest = statement.subject, statement.rest
    if subject.lower() == "there":
        return bool(
            DATED.search(rest) or re.match(r"an? (?:\w+ )?(?:election|amnesty|vote)\b", rest)
        )
    if terms.player(rest.partition(" , ")[0]):
        return not statement.is_passive and statement.helpers.isdisjoint(("must", "should"))
    if not (value := _A_VALUE.match(rest)) or re.match(r"(?i)an? |it$", subject):
        return is_dated(whole) and bool(DATED.search(subject))
    if not re.search(FIGURE, value[0], re.IGNORECASE):
        return statement.verb == "be" and not re.search(r"\d", rest)
    if statement.verb.startswith(("cost", "count", "last", "start", "begin", "serve")):
        return False
    is_a_limit = re.search(r"(?i)\b(?:m(?:ax|in)imum|limit|cap|\w+est)\b", subject)
    is_holder = EVERYONE.match(subject) or (is_held(subject, terms) and not is_a_limit)
    is_bare = not rest[value.end() :].strip()
    return bool(is_holder and (is_bare or terms.is_held(" ".join(rest.split()[:4]))))
