"""Tells, without reading it exactly, what sort of thing a passage seems to be.

A cue never changes an existing rule. Nearly all of them only keep a passage from being taken as
wording, so the cost of a false alarm is that the author is asked to be plainer.
"""

import re
from collections.abc import Sequence

from referee.rulebook.numbering import NUMBER

_GLANCE = 400
"""How many characters it takes to see how a passage opens."""


def _verbs(words: str) -> str:
    """A pattern for verbs in their plain and -ing forms."""
    forms = (f"{v}|{v.removesuffix('e')}ing|{v}{v[-1]}ing" for v in words.split())
    return rf"(?:{'|'.join(forms)})\b"


_AMEND = _verbs(
    "amend repeal replace reword rewrite renumber rename retitle strike delete remove insert "
    "append prepend add change set merge enact reenact re-enact create adopt update adjust trim "
    "modify alter edit revise substitute move swap abolish rescind revoke transmute"
)
_MEDDLE = _verbs(
    "make increase decrease raise lower reduce double halve drop scrap cut fix correct extend "
    "shorten restore reinstate revert undo erase omit cancel suspend combine split capitalise "
    "capitalize reorder rephrase switch eliminate axe ditch"
)
_AMENDED = (
    r"(?:amend|repeal|replac|reword|renumber|renam|retitl|delet|remov|insert|append|add|chang|merg"
    r"|enact|updat|modifi|alter|revis|mov|abolish|rescind|revok|transmut|scrapp|dropp)(?:ed|e?s)\b"
    r"|struck\b|stricken\b|rewritten\b"
)
_LEAD = (
    r"[-*_•>#. ]{0,8}(?:\(?\w{1,3}[.)] )?"
    r"(?:(?:and|also|then|next|further|furthermore|finally|additionally|otherwise|please|by|hereby"
    r"|let's|we should|i (?:hereby |also )?(?:propose|move|suggest|want|would like)"
    r"(?: to| that we| that| we)?),? ){0,4}[*_]{0,2}"
)
_PROVISO = r"(?:(?:if|unless|should|when|upon|once|provided)\b[^,:]{0,200}[,:] (?:then )?)?"
_RULE = rf"\b(?:rules? #?|r){NUMBER}"
_OPEN = r"(?:(?![.!?] )[^:]){0,120}?"
_NAMED = (
    rf"(?:{_RULE}|\b(?:new|following) (?:[\w=.-]+ ){{0,3}}rules?\b|\ba rule\b|\bmechanics\b"
    r"""|\brule ["“]|["”] rule\b|\brulebook\b|\bcurrent kit\b"""
    r"|(?-i:[A-Z]\w+[\"”]? [Tt]ables?\b)|\b(?:row|column)\b.{0,60}\btable\b)"
)
_TEXTUAL = r"""(?:["“]|\bthe following\b|\b(?:paragraphs?|sentences?|table|ruleset|rule)\b)"""


def _instruction(target: str) -> re.Pattern[str]:
    return re.compile(
        rf"{_LEAD}{_PROVISO}(?:{_AMEND}{_OPEN}{target}|{_AMEND}(?: the text| this)?:|amend \d"
        rf"|(?:in|from|to|at) {_OPEN}{target}.{{0,120}}?[,:] {_LEAD}(?:{_AMEND}|make\b)"
        rf"|(?:the \w+ )?{_RULE}.{{0,80}}? (?:(?:is|are|be) (?:\w+ ){{0,3}}(?:{_AMENDED})"
        rf"|(?:should|shall|will) (?:now )?read\b)"
        rf"|\w+ \(to be added\b|(?:if|unless) proposal \d)",
        re.IGNORECASE,
    )


_NAMES_ITS_TARGET = _instruction(_NAMED)
_IS_ABOUT_TEXT = _instruction(f"(?:{_NAMED}|{_TEXTUAL})")
_SETS = re.compile(rf"{_LEAD}(?:set|change|make \w+|\w+ becomes) (?:the )?(.{{1,60}})", re.I)
_IMPERATIVE = re.compile(rf"{_LEAD}(?:{_AMEND}|{_MEDDLE}|get rid\b)(?<!ing)", re.IGNORECASE)
_MENTIONS_RULE = re.compile(
    rf"{_RULE}|\b\d+\.\d+\.\d+\b|\bsection \d|\b(?:paragraph|sentence|wording|mechanics)s?\b"
    r"""|\bthe (?!same\b|following\b)(?:\S+ ){1,4}(?:rule|table)\b|\b(?:in|from|to) the table\b""",
    re.IGNORECASE,
)
_MENTIONS_CHANGE = re.compile(
    rf"\b(?:{_AMEND}|{_MEDDLE}|{_AMENDED}|(?:should|now|to|shall|will) (?:now )?(?:read|say)s?\b"
    r"|no longer\b|becomes?\b|instead of\b|get rid\b|should (?:be|go)\b|is void\b|ceases?\b)|:$",
    re.IGNORECASE,
)
_DECLARES_CHANGE = re.compile(
    r"\b(?:is|are) hereby\b|\bnow (?:costs?|reads?|says?|takes?|pays?)\b|\bshould (?:now )?read\b"
    r"""|["”] ?(?:->|=>|→|becomes|(?:is|be) (?:replaced|changed))|^s/.+/"""
    r"|\b(?:then|otherwise,?) (?:amend|repeal|reword|retitle)\b"
    r"|\bamend (?:it|(?:\w+ ){1,2}rules?),? (?:by \w+ing|to read|as follows)\b"
    r"|\brules? (?:contains?|includes?) the (?:following )?(?:text|words|phrase|string)\b"
    # A slip in the verb must not turn an amendment into a new rule.
    rf"""|["”}}] with:? ["“{{]|^\w+ {_RULE}.{{0,80}} (?:by \w+ing|to read|as follows)\b""",
    re.IGNORECASE,
)
_ASSIGNED = re.compile(
    r" ?(?:=|(?:to|is|be|shall be|will be) \d|is now|becomes|should be|is \w+ed to)"
)
_APPOINTED = re.compile(
    r"\w+ (?:is|(?:should|will) (?:be|become)|(?:\w+ ){1,3}as) (?:the )?(?:new )?"
)
_THANKS = r"(?:thanks|thank you|many thanks|cheers|(?:best |kind )?regards)\b"
_SIGN_OFF = re.compile(
    rf"(?:(?:-|(?:--|—|~) ?)(?-i:[A-Z])\w*\.?|{_THANKS}(?:,? \w+){{0,2}}[.,!]?)$", re.IGNORECASE
)
_REMARK = re.compile(
    r"[-*_( ]*(?:(?-i:I)(?:['’]| [a-z])|(?:this|my) (?:proposal|idea)\b"
    r"|(?:hi|hello|dear)\b(?:,? \w+){0,2}[.,!]?$"
    r"|(?:comments?|rationale|reasons?|reasoning|explanation|motivation|why|summary|p\.?s\.?) ?:"
    r"|(?:title|author|co-?authors?|adoption index|ai) ?[:=]"
    r"|this (?:just |should |would |will )?(?:fix|clarif|correct|close|tid)\w*\b"
    r"|let me know\b|what do you\b|(?:any )?(?:thoughts|comments|objections)(?:\?| welcome)"
    r"|hope (?:this|that|you)\b|sent from my\b)"
    r"|.{0,80}[&^%$@#*~=+]{3}-delimited",
    re.IGNORECASE,
)
_CHATTY = re.compile(
    r"\?\)?$|[:;]-?[)D](?!\w)"
    r"|^(?:comment(?:ary|s)?|rationale|reason(?:ing|s)?|explanation|motivation|justification|why"
    r"|summary|background|discussion|notes?|ps)$"
    r"|^\(?(?:this|that|it) (?:should|would|ought|way|seems|makes|stops|keeps|gives|lets|was)\b"
    r"|^\(?(?:sorry|hopefully|basically|obviously|anyway|btw|currently|at the moment|right now)\b"
    r"|\b(?:old|previous|current|existing|new) (?:wording|version)\b|\bthe old rule\b"
    r"|\bthis (?:change|amendment|fix)\b|\b(?:please|imo|imho|you all|vote for this)\b"
    r"|(?-i:(?<![A-Z]\w\w )\bI(?:['’](?:m|d|ve|ll)| (?:think|hope|know|am|was|don['’]t))\b)",
    re.IGNORECASE,
)
_SIGNATURE = re.compile(r"(?:- )?[A-Z]\w*")
_OBLIGES = re.compile(
    r"\b(?:(?i:must|shall|may)(?! (?:have \w+ed|have been|seem|well|as well|look|want"
    r"|prefer|like|wish|think|find|need|wonder|help|go(?=[.!]))\b)"
    r"|CAN|CANNOT|(?:is|are) (?:forbidden|prohibited|required to|entitled to))\b"
)
_EXPLAINS = re.compile(
    r"^\W*(?:this|that|these|those|it|they|so|but|and|also|note|otherwise|however|then)\b"
    r"|\b(?:we|us|our|my|now|currently|at present|still|already|anymore|no longer|would|could"
    r"|because|since|instead|rather than|above|below|following|(?:this|the) proposal|adoption"
    rf"|enactment|references?|occurrences?|instances?|be (?:\w+ )?(?:{_AMENDED}))\b|{_RULE}"
    r"""|["“]""",
    re.IGNORECASE,
)
_QUALIFIES = re.compile(
    r"\W*(?:if|when|once|after|from|effective|starting|but|not|and|also)\b", re.I
)
_RESERVATION = re.compile(r"\b(?:unless|only|provided|except|until|expires?)\b", re.IGNORECASE)
_ELISION = re.compile(
    r"[\[({<][^\[\](){}<>]{0,60}\b(?:unchanged|as before|as is|as now|snip)\b\.?[\])}>]"
    r"|[\[<] ?(?:\.{3,}|…|etc\.?) ?[\]>]|^ *(?:\.{3,}|…)"
    r"|\b(?:rest|remainder) (?:of [\w ]{1,30} )?(?:is |stays |remains )?(?:unchanged|as before)",
    re.IGNORECASE | re.MULTILINE,
)
_DIRECTION = re.compile(r"\[[a-z][^\[\]\n]{0,60} [^\[\]\n]*\] *(?:\n|$)")
_AMENDS_BY = re.compile(rf"^ *Amend (?:[Rr]ule |R){NUMBER}.{{0,80}} by \w+ing\b.*:$", re.MULTILINE)
_FLATTENED = re.compile(r"[-+]{20} \|? ?\w")


def _opening(passage: str) -> str:
    return " ".join(passage[:_GLANCE].partition("\n\n")[0].split())


def opens_instruction(passage: str, settings: Sequence[str], *, strictly: bool = False) -> bool:
    """Whether a passage starts as an instruction does; if strictly, one that names its target."""
    opening = _opening(passage)
    if (_NAMES_ITS_TARGET if strictly else _IS_ABOUT_TEXT).match(opening):
        return True
    sets = _SETS.match(opening)
    named = re.split(r" (?:to|from) |\.", sets[1])[0].casefold() if sets else ""
    return bool(named) and any(named == name.casefold() for name in settings)


def asks_for_change(passage: str, settings: Sequence[str]) -> bool:
    """Whether any sentence of some loose prose may be meant to change the existing rules."""
    folded = " ".join(passage.casefold().split())
    settings = [name for name in settings if name.casefold() in folded]
    for sentence in dict.fromkeys(re.split(r"(?<=[.!?;:])\s+|\n(?= *[-*•])", passage)):
        text = " ".join(sentence.split())
        if (
            _IMPERATIVE.match(text)
            or _DECLARES_CHANGE.search(text)
            or opens_instruction(text, settings)
            or (_MENTIONS_RULE.search(text) and _MENTIONS_CHANGE.search(text))
            or any(_is_given_a_value(name, text) for name in settings)
        ):
            return True
    return False


def _is_given_a_value(setting: str, sentence: str) -> bool:
    before, named, after = sentence.casefold().partition(setting.casefold())
    appointed = _APPOINTED.fullmatch(before) and not after.strip(".!")
    return bool(named and (appointed or _ASSIGNED.match(after) or (not before and after == ":")))


def is_remark(passage: str) -> bool:
    """Whether the author is talking to the club, rather than writing a rule."""
    opening = _opening(passage)
    return bool(_REMARK.match(opening) or _SIGN_OFF.match(opening))


def is_sign_off(passage: str) -> bool:
    """Whether it is thanks and a name, which need no blank line above them."""
    return bool(_SIGN_OFF.match(_opening(passage)))


def is_parenthesis(passage: str) -> bool:
    """Whether it is an explanation in round brackets, and not a rider to what came before."""
    inner = passage.strip().removesuffix(".")
    enclosed = re.fullmatch(r"\((?:[^()]|\([^()]*\))*\)", inner[:4000])
    return (
        bool(enclosed) and len(inner.split()) > 5 and not (is_rider(inner) or is_normative(inner))
    )


def is_note(passage: str) -> bool:
    """Whether it is a few words of explanation in square brackets, and no rider."""
    inner = passage.strip()
    noted = re.fullmatch(r"\[[A-Z][^\[\]]* (?!with\b)[a-z]{4}[^\[\]]*\]", inner[:400])
    return bool(noted) and not (is_rider(inner) or is_normative(inner))


def is_rider(aside: str) -> bool:
    """Whether something in brackets may limit or add to the instruction before it."""
    return bool(_QUALIFIES.match(aside) or _IMPERATIVE.match(aside[1:])) or has_reservation(aside)


def may_be_chat(paragraph: str) -> bool:
    """Whether a paragraph sounds more like talk than like a rule, though it could be either."""
    return bool(_CHATTY.search(" ".join(paragraph[:2000].split())))


def may_be_signature(paragraph: str) -> bool:
    """Whether a paragraph is one word, as a name is, and a subheading too."""
    return bool(_SIGNATURE.fullmatch(" ".join(paragraph[:2000].split())))


def is_normative(paragraph: str) -> bool:
    """Whether it says what someone must or may do, and nothing in it explains or edits."""
    text = " ".join(paragraph[:2000].split())
    first = re.split(r"(?<=[.!?]) ", text)[0]
    return bool(_OBLIGES.search(first)) and not (_EXPLAINS.search(text) or may_be_chat(text))


def has_reservation(remark: str) -> bool:
    """Whether a remark may limit what the proposal does, and so cannot be passed over."""
    return bool(_RESERVATION.search(remark))


def is_direction(passage: str) -> bool:
    """Whether it opens with a note to whoever edits the rulebook, such as "[as the last item]"."""
    return bool(_DIRECTION.match(passage))


def opens_with_amending_verb(passage: str) -> bool:
    return passage[:1].isupper() and bool(re.match(rf"{_AMEND}(?<!ing)", passage, re.IGNORECASE))


def runs_into_instruction(text: str) -> bool:
    """Whether any sentence of a text, other than the first, is plainly an instruction."""
    sentences = re.split(r"(?<=[.!?])\s+", text)[1:]
    return any(opens_instruction(sentence, (), strictly=True) for sentence in sentences)


def holds_amendment(text: str) -> bool:
    """Whether an indented text has run on into an instruction that was indented by mistake."""
    return bool(_AMENDS_BY.search(text))


def elides(text: str) -> bool:
    """Whether a text leaves something for the reader to fill in, as "[rest unchanged]" does."""
    return bool(_ELISION.search(text))


def is_flattened(text: str) -> bool:
    """Whether a text holds a table that has lost its line breaks."""
    return bool(_FLATTENED.search(text))
