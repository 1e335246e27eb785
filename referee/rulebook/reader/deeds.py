"""Reads whether a sentence does something, once, to the state of play."""

import re
from enum import Enum, auto

from referee.rulebook.numerals import FIGURE
from referee.rulebook.reader import talk, verbs
from referee.rulebook.reader.amending import GOVERNS
from referee.rulebook.reader.clauses import RULE, Clause, Mood, Occasion, is_one_off, pattern
from referee.rulebook.reader.particulars import is_particular
from referee.rulebook.reader.terms import Terms


class Deed(Enum):
    ACT = auto()
    EVENT = auto()
    """Such as "Each player gains a point": an act by itself, but wording among a rule's."""


_TEXT = pattern(
    rf"{RULE}|\b\d+\.\d+\.\d+\b|\bsection \d|\b(?:rules?|rulebook|paragraphs?|sentences?|words?"
    r"|wording|text|phrase|clauses?|references?|mentions?|definitions?|typos?|list items?|bullets?"
    r"|(?:bit|part|line) (?:about|on|that)"
    r"|mechanics|tables?|columns?|settings?)\b"
)
_STANDING = pattern(
    r"\b(?:(?<!that )(?:may|must|can|cannot)|allowed|able|(?:il)?legal|forbidden|prohibited"
    r"|optional|compulsory|right|(?:power|option) (?:to|of)|ability|permission|veto|limits?"
    r"|maximum|minimum|costs?|prices?|restrictions?|requirements?|ban|starting|initial|income"
    r"|salary|allowance|(?<=['’]s )(?:pay|wages?|stipend)"
    r"|(?:pays?|counts?) (?:double|twice|less|more))\b"
)
"""What an order cannot bring about once and for all, since the rules say it."""
_ANYONE = pattern(r"(?:an?|any|no|another|some(?:one|body)|any(?:one|body)|nobody|e|they)\b")
_GENERIC = pattern(
    rf"{_ANYONE.pattern}|(?:each|every\w*|all|most|both|more than|fewer than|at least|two|three)\b"
)
_IN_GENERAL = pattern(
    r"(?:if|unless|on|at|after|before|to \w+) (?!no (?:player|member) has "
    rf"any)(?:{_GENERIC.pattern}|\d)"
)
"""A condition that anyone could meet, at any time."""
_QUALIFIED = pattern(r"\b(?:if|unless|after|before|at|on|during|until)\b")
_HAPPENS_TO = pattern(
    rf"(?<=\w )(?:{verbs.DONE}|(?:is|are) (?:emptied|wiped|cleared|shared|\w+ed (?:to|from)))\b"
)
_ONLY_HERE = pattern(r"\bfor the purposes? of this proposal\b|\bhereby do(?:es)? so\b")
_PREDICATE = pattern(
    r"(?P<subject>.{1,250}?) "
    r"(?P<how>(?:(?:shall|will|is|are|to be|be|hereby|each|then|\w+ly) )*)"
    rf"(?P<verb>{verbs.DONE})\b(?P<rest>.*)"
)
_EVERYONE = pattern(
    r"(?:each|every|all)(?: of)?(?: the)? (?:active )?(?:player|member|person)s?|every(?:one|body)"
)
_SOME = (
    r"(?:(?:(?:each|every|all)(?: of)?(?: the)?(?: (?-i:[A-Z])[\w-]+| active| other)? "
    r"(?:(?:player|member|person|officer)s?|(?-i:[A-Z])\w+)|every(?:one|body))"
    r"(?: (?:with|whose|who (?:is|are|holds?|owns?|(?:has|have)(?! (?:not |never )?\w+(?:ed|en"
    r"|de)\b))"
    r"|in|except|other than|but|(?!vot|mak|propos|join|miss|fail|buy|sell)\w+ing) [^,]{1,60}?)?"
    r"|the (?:(?:rich|poor)est player|player with the (?:most|fewest|least|\w+est) [\w ]+?)"
    r"|whoever has the (?:most|fewest|least|\w+est) [\w ]+?)"
)
_THOSE_WHO_ARE = pattern(_SOME)
"""Everyone who is in some state now, as against everyone who ever does something."""
_PERFORMS = re.compile(
    r"(?:I|We) (?=(?:hereby )?(?:appoint|award|grant|fine|declare|dismiss|pardon) )"
    r"|We (?=(?:hereby )?(?:thank|congratulate|commend|censure|honou?r) )"
)
_NEXT_ORDER = re.compile(r",? and (?:then |also )?(?!\w+ (?:it|them) (?:to|into|in|back)\b)")
_HAS_ITS_VERB = re.compile(r"(?:(?! (?:who|that|which) ).)* (?:is|are) (?!hereby|\w+ed )")
_PERMITS = pattern(r"\b(?<!that )(?:may|can|cannot|allowed|able|must not|shall not)\b")
_NEWCOMER = pattern(r"(?:\w+ )?(?:(?:new|future|joining) (?:player|member)|\w+ who joins?\b)")
_HABIT = pattern(r"\bwho (?:\w+ly )?(?!has|was)\w+s\b")
_LETS_HAVE = pattern(r"let (.+?) (?:have|get|take) .*?\d")
_AMOUNT = pattern(
    rf" (?:an?|{FIGURE}|half|all|the excess)\b"
    r"(?! (?:vote|turn|say|move|chance|proposal|minute|hour|day|week)s?\b)"
    r"(?:(?! (?:if|unless|after|before|for|on|by|at|during|who|that|which|instead)\b).)*"
    r"(?: for (?:each|every) [\w ]+ (?:e has|they have|e owns|they own)\.?)?"
)
"""So much and no more, with nothing to say on what occasion."""
_NAME = re.compile(r"(?:[A-Z]\. )?[^\W\d][\w.-]*(?<!ing)(?<![st]ion)(?<!ment|ness)(?: [A-Z]\w+)?")
_NO_NAME = pattern(
    r"(?:an?|the|each|every|all|any|no|some|this|that|it|e|em|they|them|s?he|who|what|there)"
    r"(?:one|body|thing|ever)?\b"
)
_OWNER = re.compile(r"([\w.]+)(?:['’]s|(?<=s)['’]) ")
_RECIPIENT = re.compile(r"(?:the )?([A-Z]\w+) an? \w+ of \d")
"""Something that is given a value, as against somebody who is given a thing."""
_PARTY = re.compile(r"\b(?:to|from|of) ((?:each|every|all) (?i:player|member)|[A-Z][\w.]*\w)")
_HELD = pattern(
    r"\b(?:possession|(?-i:[A-Z])\w+) of (?:each|every|all) (?:\w+ )?(?:player|person|member)"
    r"|\b(?:in|under) the (?:ownership|possession) of (?-i:[A-Z])"
    r"|^(?:each|every|all) proposals?\b.*\bto the\b"
    r"|^eir |\b(?:its|their) current (?:respective )?values?\b|^the \w+ of [a-z]+ \d+ to"
)
"""What each of several has now, or what belongs to one numbered thing."""
_SOME_MOVED = re.compile(rf"(?:{FIGURE}|an?) [A-Z]\w+ (?:to|from|into|in) (?:the )?[A-Z]\w+\.?")
_A_SUM_MOVED = pattern(rf"(?:\d+|(?:{FIGURE}|an?)(?= \w+ (?:from|to|into|in|off) )) (\w+(?: \w+)?)")
_OUT_OF_OFFICE = re.compile(
    r"[A-Z]\w* (?:as|from (?:the )?office(?: of)?)(?: the)?(?: [A-Z]\w+){0,3}\.?"
)
_GIVEN_A_STATE = {
    "make": re.compile(r"([A-Z]\w*) ([A-Z]\w+)\.?"),
    "set": re.compile(r"the ([A-Z]\w+) to ([A-Z]\w+)\.?"),
}
_RUNS_ITS_COURSE = pattern(r"reset|(?:re)?(?:started|opened)|begun|begins|concluded|held")
_OCCASION = pattern(r"\b(?:elections?|auctions?|tournaments?|patent titles?|switch|new game)\b")


def deed_of(whole: Clause, terms: Terms) -> Deed | None:
    """An act needs evidence for it, so that an order which could be an amendment is asked about."""
    clause, occasion = whole.gist, whole.occasion
    if performs := _PERFORMS.match(whole.text):
        return deed_of(Clause(whole.text[performs.end() :]), terms)
    if whole.mood in (Mood.QUESTION, Mood.PERSONAL) or occasion is Occasion.ALWAYS:
        return None
    if (
        talk.is_talk(whole)
        or GOVERNS.search(clause.text)
        or _TEXT.search(clause.text)
        or _NEWCOMER.match(clause.main)
    ):
        return None
    is_general = any(_IN_GENERAL.match(front) for front in clause.fronts)
    if is_general and occasion is Occasion.UNSAID:
        return None
    if occasion is Occasion.ONCE and _is_for_once(clause, terms):
        return Deed.ACT
    if (let := _LETS_HAVE.match(clause.main)) and let[1] in terms.players:
        return None if _QUALIFIED.search(clause.main) else Deed.EVENT
    if clause.mood is not Mood.ORDER and _ONLY_HERE.search(whole.text):
        return None if _PERMITS.search(clause.text) else Deed.ACT
    if _STANDING.search(re.sub(r"(?<=\w )must(?! not)", "", terms.without_held(clause.text))):
        return None
    if clause.mood is Mood.ORDER:
        return _order(whole, terms)
    return _declaration(whole, terms)


def is_ruled_already(thing: str, terms: Terms) -> bool:
    """Whether a new one would take the place of one that the rules give, as a new quorum would."""
    said = re.sub(r"(?i)\brules?$", "", thing)
    is_of_another = re.search(r"\b(?:for|of|to|in)\b", said)
    return bool(
        is_of_another or _TEXT.search(said) or _STANDING.search(said) or terms.setting(said)
    )


def _is_for_once(clause: Clause, terms: Terms) -> bool:
    """What says that it happens once is an act, unless it leaves something standing."""
    main = clause.main
    is_picked = re.search(r"\brandom", main) or " at the time this" in main
    is_anyones = _ANYONE.match(main) and not (is_picked or any(map(is_one_off, clause.fronts)))
    if _PERMITS.search(main) or is_anyones or _HABIT.search(main):
        return False
    is_paid = clause.verb in verbs.OF_PLAY or _HAPPENS_TO.search(main)
    if clause.mood is not Mood.ORDER and any(map(is_one_off, clause.fronts)):
        is_paid = not _STANDING.search(main) or is_paid
    if clause.mood is Mood.ORDER and not is_paid:
        is_of_the_rules = verbs.is_meddling(main) or terms.row(main) or terms.setting(main)
        return not (is_of_the_rules or _STANDING.search(main))
    return bool(is_paid) and not terms.setting(" ".join(main.split()[:6]))


def _order(whole: Clause, terms: Terms) -> Deed | None:
    verb, _, rest = whole.gist.main.partition(" ")
    rest = re.sub(r"^\([^()]*\) ", "", rest)
    if " to perform " in rest or (_ANYONE.match(rest) and " who " in rest):
        return None
    if rest.startswith("rid of ") and not _OWNER.search(rest):
        return None
    # An amendment must not ride on an act.
    further = [it for it in _NEXT_ORDER.split(rest)[1:] if verbs.is_meddling(it)]
    if not all(_order(Clause(it), terms) for it in further):
        return None
    if verb.lower() in ("split", "share", "divide") and re.search(r" (?:among|between)", rest):
        return Deed.ACT if terms.is_held(rest) else None
    return Deed.ACT if _is_of_play(verb.lower(), rest, whole, terms) else None


def _declaration(whole: Clause, terms: Terms) -> Deed | None:
    """Says that something happens, as a rule may too. Only a particular occasion makes an act."""
    main, said = whole.gist.main, whole.text.lower()
    if re.match(r"(?:is|are|and|or)\b", main):
        return None
    is_now = "hereby" in said or "this p" in said or whole.occasion is Occasion.ONCE
    is_now = is_now or bool(re.match(r"(?i)(?:each|every|all) (?:current|existing) ", main))
    is_called = "hereby" in said and _RUNS_ITS_COURSE.fullmatch(whole.statement.verb)
    happens = is_called or _befalls(whole, terms) or is_particular(whole, terms)
    return None if not happens else Deed.ACT if is_now else Deed.EVENT


def _befalls(whole: Clause, terms: Terms) -> bool:
    """Whether its verb is one of play, and is said of somebody in particular."""
    main, hereby = whole.gist.main, "hereby" in whole.text.lower()
    at = 0
    while found := _PREDICATE.match(main, at):
        subject, verb = main[: found.end("subject")], verbs.plain_form(found["verb"])
        at = found.start("verb")
        if _HAS_ITS_VERB.match(subject):
            break
        is_plural = subject.lower().startswith("all ") or " and " in subject
        is_noun = found["verb"].endswith("s") and found["how"].endswith(("is ", "are "))
        if is_noun or (verb == found["verb"] and not (hereby or found["how"] or is_plural)):
            continue
        named = _is_name(subject, terms) and (" and " in subject or "are " not in found["how"])
        if not _is_of_play(verb, f"{subject} {found['rest']}", whole, terms, named):
            continue
        is_dated = whole.occasion is not Occasion.UNSAID and not re.match(r"(?i)an? ", subject)
        is_theirs = terms.player(main) and not _GENERIC.match(subject.removeprefix("All of "))
        is_for_a_case = any(re.match(r"(?i)(?:if|unless) ", front) for front in whole.fronts)
        are_known = _THOSE_WHO_ARE.fullmatch(subject) or _are_officers(subject, terms)
        if (
            hereby
            or named
            or is_dated
            or is_theirs
            or (
                are_known
                and not is_for_a_case
                and _AMOUNT.fullmatch(found["rest"].partition(";")[0])
            )
        ):
            return True
    return False


def _are_officers(subject: str, terms: Terms) -> bool:
    titles = [re.fullmatch(r"[Tt]he((?: [A-Z]\w+)+)", it) for it in subject.split(" and ")]
    return all(it and terms.is_held(it[1]) for it in titles)


def _is_of_play(verb: str, about: str, whole: Clause, terms: Terms, named: bool = False) -> bool:
    """Whether what is done is done to the state of play, and not to anything in the rules."""
    setting = terms.setting(" ".join(about.split()[:6]) if verb in verbs.OF_PLAY else about)
    if setting and any(map(str.isdigit, setting.row[1])):
        return False
    if verb in verbs.OF_PLAY:
        recipient = _RECIPIENT.match(about)
        return not (recipient and (terms.row(recipient[1]) or terms.titled(recipient[1])))
    if setting or (terms.quoted(whole.text) and not _OCCASION.search(about)):
        return False
    if terms.player(about) or (verb in verbs.OF_AMOUNTS and _is_what_is_held(about, terms)):
        return True
    if (moved := _A_SUM_MOVED.match(about)) and terms.is_held(moved[1]):
        return True
    once, owners = whole.occasion is not Occasion.UNSAID, _OWNER.findall(about)
    if (_EVERYONE.match(about) and owners) or any(
        not terms.row(o) and not terms.titled(o) for o in owners
    ):
        return True
    parties = _PARTY.findall(about) if re.match(r"\d|all\b|the \w+ of\b", about) else []
    if any(" " in party or _is_name(party, terms) for party in parties):
        return True
    if terms.row(about) or (terms.table(about) and not _OCCASION.search(about)):
        return False
    if not verbs.is_known(verb):
        return bool(_EVERYONE.match(about) or terms.is_held(about) or _OCCASION.search(about))
    if _SOME_MOVED.fullmatch(about) or (verb == "remove" and _OUT_OF_OFFICE.fullmatch(about)):
        return True
    if given := _GIVEN_A_STATE[verb].fullmatch(about) if verb in _GIVEN_A_STATE else None:
        return (
            _is_name(given[1], terms) if verb == "make" else terms.is_declared(given[1], given[2])
        )
    appointee = re.fullmatch(r"(.+?) the(?: new)?(?: [A-Z]\w+){1,3}\.?", about)
    return bool(
        _OCCASION.search(about)
        or _HELD.search(about)
        or (verb in ("make", "become") and named and re.search(r" [A-Z]", about))
        or (verb == "make" and appointee and _is_name(appointee[1], terms))
        or (verb in verbs.OF_ENDING and (once or _is_a_class_of_things(about, terms)))
        or (verb == "become" and once)
    )


def _is_what_is_held(about: str, terms: Terms) -> bool:
    """Whether the thing itself is one that the rules keep a value of, and not a price in it."""
    thing = re.split(r" (?:to|by|of|for|in|from|at|as) ", about)[0]
    return terms.is_held(" ".join(thing.split()[-3:])) and not re.search(r"\d", thing)


def _is_a_class_of_things(about: str, terms: Terms) -> bool:
    named = re.fullmatch(r"all((?: [A-Z]\w+)+)\.?", about)
    return bool(named and not terms.is_tabulated(named[1].split()[-1]))


def _is_name(subject: str, terms: Terms) -> bool:
    return all(
        name in terms.players
        or (_NAME.fullmatch(name) and not _NO_NAME.match(name) and terms.is_foreign(name))
        for name in re.split(r",? and |, ", subject)
    )
