"""Reads whether a sentence would change the rules, and how plainly it says what in them."""

import re
from enum import IntEnum, auto

from referee.rulebook.lookup import words
from referee.rulebook.numerals import FIGURE
from referee.rulebook.reader import talk, verbs
from referee.rulebook.reader.clauses import RULE, Clause, Mood, Occasion, pattern, uncited
from referee.rulebook.reader.revisions import revises
from referee.rulebook.reader.terms import Terms


class Aim(IntEnum):
    """What an instruction is aimed at."""

    NOTHING = auto()
    SOME_TEXT = auto()
    """A quotation or a paragraph, of which a rule's own wording could also speak."""
    THE_RULES = auto()
    """A rule, a table or a setting that it names."""


_REACH = 120
"""How far from its verb an instruction's target may be."""
_TARGETS = {
    Aim.THE_RULES: pattern(
        rf"{RULE}|\b(?:new|following) (?:[\w=.-]+ ){{0,3}}rules?\b|\ba rule\b|\bmechanics\b"
        r"""|\brule ["“]|["”] rule\b|\brulebook\b|\bcurrent kit\b"""
        r"|(?-i:[A-Z]\w+[\"”]? [Tt]ables?\b)|\b(?:row|column)\b.{0,60}\btable\b"
    ),
    Aim.SOME_TEXT: pattern(
        r"""["“]|\bthe following\b|\b(?:paragraphs?|sentences?|table|ruleset|rule)\b"""
    ),
}
_IS_PLACE = pattern(r"(?:in|within|from|to|at|after|before) ")
_INTRODUCES_TEXT = pattern(rf"{verbs.AMEND}(?: the text| this)?:|amend \d")
_IN_AN_ITEM = pattern(
    rf"""{verbs.LEAD}(?:in|after|before) [^:]{{0,120}}?\b(?:item|bullet)\b[^:]{{0,120}}? """
    rf"""{verbs.AMEND}.{{0,40}}["“]"""
)
_PASSIVE = pattern(
    rf"{verbs.LEAD}(?:(?:the \w+ )?{RULE}.{{0,80}}? (?:(?:is|are|be) (?:\w+ ){{0,3}}"
    rf"(?:{verbs.AMENDED})|(?:should|shall|will) (?:now )?read\b)|\w+ \(to be added\b)"
)
_ON_A_PROPOSAL = pattern(rf"{verbs.LEAD}(?:if|unless) proposal \d")
_SETS = pattern(r"(?:set|change|make \w+|\w+ becomes) (?:the )?(.{1,60}?)(?: to | from |\.|$)")


def aim_of(clause: Clause, terms: Terms) -> Aim:
    """That of a sentence in the form of an instruction."""
    main = clause.main
    sets = _SETS.match(main)
    if (
        (sets and not clause.fronts and terms.is_setting(sets[1]))
        or _INTRODUCES_TEXT.match(main)
        or _PASSIVE.match(main)
        or _IN_AN_ITEM.match(clause.text)
        or _ON_A_PROPOSAL.match(clause.text)
    ):
        return Aim.THE_RULES
    if any(front.lower().startswith(("whenever", "each", "while")) for front in clause.fronts):
        return Aim.NOTHING
    places = [front for front in clause.fronts if _IS_PLACE.match(front)]
    if verbs.amends(main):
        places.append(main.partition(":")[0])
    elif clause.verb != "make":
        return Aim.NOTHING
    for aim, target in _TARGETS.items():
        if any((found := target.search(it)) and found.start() < _REACH for it in places):
            return aim
    return Aim.NOTHING


GOVERNS = pattern(
    r"\bthis proposal(?:'s \w+)? (?:\w+ )?(?:has|have|appl|does|do\b|fails|takes? no|is void)"
    r"(?!.{0,30}\beffects?\.$)|\b(?:rest|remainder) of this\b|\bno (?:further )?effect\b"
    r"|, this proposal\b|\b(?:above|below|previous|preceding) (?:change|amendment)"
    r"|\bthe (?:effects|changes) (?:\w+ ){1,2}in\b"
)
"""Governs the other changes or brings in more, so it cannot be set apart from them."""
_MENTIONS_RULE = pattern(
    rf"{RULE}|\b\d+\.\d+\.\d+\b|\bsection \d|\b(?:paragraph|sentence|wording|mechanics)s?\b"
    r"|\bthe (?!same\b|following\b)(?:\S+ ){1,4}(?:rule|table)\b|\b(?:in|from|to) the table\b"
)
_MENTIONS_CHANGE = pattern(
    rf"\b(?:{verbs.AMEND}|{verbs.MEDDLE}|{verbs.AMENDED}"
    r"|(?:should|now|to|shall|will) (?:now )?(?:read|say)s?\b|no longer\b|becomes?\b|instead of\b"
    r"|get rid\b|should (?:be|go)\b|is void\b|ceases?\b)|:-?$"
)
_ABOUT_A_RULE = pattern(
    rf"(?:(?:in|to|from|for) )?(?:the (?:\w+ ){{1,3}}(?:of|in) )?{RULE}"
    r"(?!.{0,60}\b(?:appl(?:y|ies)|precedence|notwithstanding)\b)"
    r"(?! (?:does|do) not \w+ (?:an?|any)(?:one|body)?\b)"
)
_DECLARES_CHANGE = pattern(
    r"\bhereby (?!an? |created|established|forbid|prohibit|require|allow|permit|entitle)|\b(?:is"
    r"|are) no more\.?$"
    r"|\bnow (?:costs?|reads?|says?|takes?|pays?)\b|\bshould (?:now )?read\b"
    r"""|["”] ?(?:->|=>|→|becomes|(?:is|be) (?:replaced|changed))|^s/.+/"""
    r"|\b(?:then|otherwise,?) (?:amend|repeal|reword|retitle)\b"
    r"|\bamend (?:it|(?:\w+ ){1,2}rules?),? (?:by \w+ing|to read|as follows)\b"
    r"|\b(?:is|are|be) (?:amended|reworded) (?:to|by|as)\b"
    r"|^(?:\S+ ){1,4}(?:is|are|be) (?:abolished|repealed|scrapped|renamed|merged|done away)"
    r"\b(?! (?:if|when))"
    r"|\brules? (?:contains?|includes?) the (?:following )?(?:text|words|phrase|string)\b"
    # A slip in the verb must not turn an amendment into a new rule.
    rf"""|["”}}] with:? ["“{{]|^\w+ {RULE}.{{0,80}} (?:by \w+ing|to read|as follows)\b"""
)
_MOVES = pattern(
    r"\b(?:go(?:es)? (?:up|down)|rises?|falls?|drops?|now|no longer|instead|should|becomes?"
    r"|(?:increase|decrease|reduce|raise|lower|double|halve|change|shorten|extend)(?:s|d|ed))\b"
)
_QUALIFIED = pattern(
    r"\b(?:if|unless|when(?:ever)?|while|during|outside|for (?:an?|each|every|any)|who(?:se)?"
    r"|on (?:an? )?\w+days?|after|until|may|must|appl(?:y|ies)|(?:an?|any|each|that) player)\b"
)
_IN_A_PROCEDURE = pattern(r"\b(?:em|eir|it|them|that|your?|to perform)\b")
"""An order that a rule gives to whoever follows it."""
_TO_ANYONE = pattern(r"\b(?:em|eir|your?|to perform)\b")
_OF_A_CASE = pattern(r"(?:if|unless|on|at|after|before|during|in|for|to \w+ an?|to do)\b")
_OF_TODAYS_STATE = pattern(r"(?:if|unless) (?!.*\b(?:an?|any\w*|each|every\w*|some\w*|you|e)\b).*")
"""A condition that speaks of nothing in general may be meant only for the day of enactment."""
_A_FIGURE_FOR = pattern(rf"(.+?) {FIGURE}(?: (?-i:[A-Z])\w+){{0,2}}\.?")
_APPOINTED = re.compile(
    r"\w+ (?:is|(?:should|will) (?:be|become)|(?:\w+ ){1,3}as) (?:the )?(?:new )?"
)
_COMPARED_WITH = re.compile(r"\b(?:\w+ed (?:to|by)|than|above|below|up to|at) the $")
"""Before a setting that something else is measured by."""
_ASSIGNED = re.compile(
    r" ?(?:=|:|(?:to|is|be|shall be|will be) \d|is now|becomes|should be|is \w+ed to)"
)


def may_amend(clause: Clause, terms: Terms, *, is_first: bool = True) -> bool:
    """Whether it could be meant to change the rules. Only a `first` order needs no known verb."""
    text = uncited(clause.text)
    # What a rule lists after its colon is what somebody may or must do, and is no order.
    parts = [Clause(part) for part in re.split(r"(?<=[;:]) | (?=[-*•] )", text)]
    orders = parts[:1] if parts[0].mood is Mood.BINDING else parts
    return bool(
        any(verbs.is_meddling(each.text) or aim_of(each, terms) > Aim.NOTHING for each in orders)
        or _is_a_stray_order(clause, is_first, terms)
        or any(_DECLARES_CHANGE.search(each.text) for each in parts)
        or any(_MENTIONS_RULE.search(it.text) and _MENTIONS_CHANGE.search(it.text) for it in parts)
        or _ABOUT_A_RULE.match(text)
        or ("this proposal" in text and (GOVERNS.search(text) or not talk.is_talk(clause)))
        or _gives_a_value(text, terms)
        or revises(text, terms, is_first=is_first)
    )


def _is_a_stray_order(clause: Clause, is_first: bool, terms: Terms) -> bool:
    """An order is a rule only if it stands, or is a step of one. Any other is asked about."""
    if clause.mood is not Mood.ORDER or clause.occasion is Occasion.ALWAYS:
        return False
    if clause.occasion is not Occasion.UNSAID or (not clause.fronts and terms.player(clause.text)):
        return True
    if is_first and all(map(_OF_TODAYS_STATE.fullmatch, clause.fronts)):
        return not _TO_ANYONE.search(clause.text)
    if any(_OF_A_CASE.match(front) for front in clause.fronts) or _IN_A_PROCEDURE.search(
        clause.text
    ):
        return False
    return is_first or (not clause.fronts and verbs.is_known_order(clause.text))


def _gives_a_value(sentence: str, terms: Terms) -> bool:
    """Whether it says outright what a setting or a cell is to be. An exception to one is a rule."""
    if _QUALIFIED.search(sentence):
        return False
    if setting := terms.setting(sentence):
        before, named, after = sentence.casefold().partition(setting.row[0].casefold())
        is_number = any(map(str.isdigit, setting.row[1]))
        if named and (_ASSIGNED.match(after) or (_APPOINTED.fullmatch(before) and len(after) < 2)):
            return True
        is_yardstick = bool(named) and bool(_COMPARED_WITH.search(before))
        if (
            is_number
            and not is_yardstick
            and (_MOVES.search(sentence) or (before in ("", "the ") and named))
        ):
            return True
    entry, said = terms.row(sentence), set(words(sentence))
    columns = entry.home.table.columns[1:] if entry else ()
    if not (entry and (column := next((c for c in columns if set(words(c)) <= said), ""))):
        return False
    return bool(_MOVES.search(sentence)) or _fills_a_cell(sentence, entry.row[0], column)


def _fills_a_cell(sentence: str, row: str, column: str) -> bool:
    """Whether it has a row, a column and a figure, and nothing else."""
    if not (said := _A_FIGURE_FOR.fullmatch(sentence)):
        return False
    return set(words(said[1])) - {"a", "an", "the", "of", "is", "s"} <= {
        *words(row),
        *words(column),
    }
