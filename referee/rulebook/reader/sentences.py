"""Says what a sentence that no idiom reads is: an amendment, an act, a rule or talk.

It goes by the sentence's mood, by when it holds and by what it is about. An order or a declaration
about the rules' own text is an amendment. One about what somebody holds, to be done once, is an
act. Whatever holds for anyone, or again and again, is a rule. Talk is its author's own voice.

No reading here changes an existing rule. At most it keeps a passage from being taken as wording,
so the cost of a doubt is that the author is asked to be plainer.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from referee.rulebook.reader import talk, verbs
from referee.rulebook.reader.amending import Aim, aim_of, may_amend
from referee.rulebook.reader.clauses import LONGEST, RULE, Clause, Mood, Occasion, pattern, split
from referee.rulebook.reader.deeds import Deed, deed_of
from referee.rulebook.reader.doubts import Doubt, doubt_about
from referee.rulebook.reader.terms import Terms

_GLANCE = 400
"""How many characters it takes to see how a passage opens."""
_LONGEST_PARAGRAPH = 2000


class Kind(Enum):
    AMENDMENT = auto()
    ACT = auto()
    EVENT = auto()
    """Such as "Each player gains a point": an act by itself, but wording among a rule's."""
    RULE = auto()
    TALK = auto()


_SELF_REPEAL = pattern(
    r"(?:then,? )?(?:this rule|it) (?:(?:shall|will|then|immediately|is|be|hereby) )*"
    r"(?:repeals? itself|repealed|self-repeals?)(?: immediately| afterwards)?\.?"
    r"|(?:then,? )?repeal this rule\.?"
)
_LABEL = re.compile(r"\W*\w{1,3}\.")
_GENERAL = re.compile(
    r"(?:Each|Every|Any|No|An?|If an?y?|When an?y?) (?:[A-Z]|player |member )|Whenever "
    r"|At the (?:start|beginning|end) of e|There (?:shall be|exists|is an? \w+ (?:called|named)) "
    r"|The(?: [A-Z]\w+){1,3} is an? |The (?:[Cc]lub|[Gg]ame) has an? "
)
"""Opens a statement about everything of a kind that the rules name with a capital."""
_LEANS = pattern(
    r"^\W*(?:this|that|these|those|it|they|so|but|and|also|note|otherwise|however|then)\b"
    r"|\b(?:we|us|our|my|(?<!from )now|currently|at present|still|already|anymore|no longer|would"
    r"|could|because|since|instead|rather than|above|below|following|(?:this|the) proposal"
    r"|adoption|enactment|references?|occurrences?|instances?"
    rf"|be (?:\w+ )?(?:{verbs.AMENDED}))\b|{RULE}"
    r"""|(?<!\S)["“](?![\[<])"""
)
"""Refers to something outside its paragraph, which it may explain or edit."""
_QUALIFIES = pattern(r"\W*(?:if|when|once|after|from|effective|starting|but|not|and|also)\b")
_RESERVES = pattern(r"\b(?:unless|only|provided|except|until|expires?)\b")
_PARENTHESIS = re.compile(r"\((?:[^()]|\([^()]*\))*\)\.?")
_NOTE = re.compile(r"\[[A-Z][^\[\]]* (?!with\b)[a-z]{4}[^\[\]]*\]")


@dataclass(frozen=True)
class Sentence:
    clause: Clause
    terms: Terms

    @cached_property
    def kind(self) -> Kind:
        if self._deed:
            return Kind.ACT if self._deed is Deed.ACT else Kind.EVENT
        if self.is_talk:
            return Kind.AMENDMENT if may_amend(self.clause, self.terms) else Kind.TALK
        return Kind.AMENDMENT if may_amend(self.clause, self.terms, is_first=False) else Kind.RULE

    @cached_property
    def aim(self) -> Aim:
        return aim_of(self.clause, self.terms)

    @property
    def instructs(self) -> bool:
        """Whether it has the form of an instruction, as some wording may too."""
        return self.aim > Aim.NOTHING

    @property
    def plainly_instructs(self) -> bool:
        return self.aim is Aim.THE_RULES

    @property
    def is_talk(self) -> bool:
        return talk.is_talk(self.clause)

    @property
    def recurs(self) -> bool:
        return self.clause.occasion is Occasion.ALWAYS

    @property
    def repeals_its_rule(self) -> bool:
        """Whether it does so at once, so that the rule is no more than its acts."""
        return bool(_SELF_REPEAL.fullmatch(self.clause.text))

    @cached_property
    def _deed(self) -> Deed | None:
        return deed_of(self.clause, self.terms)


def sentence(text: str, terms: Terms) -> Sentence:
    return Sentence(Clause(" ".join(text[:LONGEST].split())), terms)


def opening(passage: str, terms: Terms) -> Sentence:
    """The first sentence of a passage."""
    return Sentence(_clauses(passage[:_GLANCE].strip().partition("\n\n")[0])[0], terms)


def _clauses(passage: str) -> list[Clause]:
    """At least one. The number of an item is no sentence by itself."""
    text = " ".join(passage.split())
    spans = split(text) or [(0, 0)]
    if spans[1:] and _LABEL.fullmatch(text, *spans[0]):
        spans[:2] = [(spans[0][0], spans[1][1])]
    return [Clause(text[start:end][: 10 * LONGEST]) for start, end in spans]


def asks_for_change(passage: str, terms: Terms) -> bool:
    """Whether any sentence of some loose prose may be meant to change the existing rules."""
    said = list(dict.fromkeys(_clauses(passage)))
    if said[1:] and said[0].text.endswith("!") and not may_amend(said[0], terms, is_first=False):
        del said[0]  # A flourish, such as "Hear ye!"
    return any(may_amend(each, terms, is_first=not at) for at, each in enumerate(said))


def doubt_in(paragraphs: Sequence[str], terms: Terms) -> Doubt | None:
    """What keeps some loose prose from being taken as a new rule."""
    said = [each for text in paragraphs for each in _clauses(text[:_LONGEST_PARAGRAPH])]
    return doubt_about(said, terms)


def runs_into_instruction(text: str, terms: Terms) -> bool:
    """Whether any sentence of a text, other than the first, is plainly an instruction."""
    return any(aim_of(each, terms) is Aim.THE_RULES for each in _clauses(text)[1:])


def is_farewell(passage: str) -> bool:
    """Whether it is thanks and a name, which need no blank line above them."""
    return talk.is_farewell(Clause(" ".join(passage[:_GLANCE].partition("\n\n")[0].split())))


def is_preamble(paragraph: str) -> bool:
    return talk.is_preamble(_clauses(paragraph[:_LONGEST_PARAGRAPH]))


def end_of_talk(paragraph: str) -> int | None:
    """Where a paragraph that opens with talk goes on to state a rule."""
    spans = split(paragraph[:_LONGEST_PARAGRAPH])
    if not talk.is_talk(_clauses(paragraph[:_GLANCE])[0]):
        return None
    return next((at for at, _ in spans[1:8] if is_plainly_a_rule(paragraph[at:])), None)


def may_be_talk(paragraph: str) -> bool:
    """Its sentences are taken together, since a later one may point back at the first."""
    return talk.may_be_talk(Clause(" ".join(paragraph[:_LONGEST_PARAGRAPH].split())))


def is_plainly_a_rule(paragraph: str) -> bool:
    """Whether it says what must, may or always does happen, and nothing in it explains or edits."""
    first, *rest = _clauses(paragraph[:_LONGEST_PARAGRAPH])
    text = " ".join(each.text for each in (first, *rest))
    binds = first.mood is Mood.BINDING or _GENERAL.match(first.text)
    return bool(binds) and not (_LEANS.search(text) or may_be_talk(text))


def has_reservation(remark: str) -> bool:
    """Whether a remark may limit what the proposal does, and so cannot be passed over."""
    return bool(_RESERVES.search(remark))


def is_rider(aside: str) -> bool:
    """Whether something in brackets may limit or add to the instruction before it."""
    return bool(_QUALIFIES.match(aside)) or verbs.is_meddling(aside[1:]) or has_reservation(aside)


def is_explanation(passage: str) -> bool:
    """Whether it is talk in round brackets, and not a rider to what came before."""
    aside = passage.strip()[:4000]
    return bool(_PARENTHESIS.fullmatch(aside)) and len(aside.split()) > 5 and _is_idle(aside)


def is_note(passage: str) -> bool:
    """Whether it is a few words of talk in square brackets."""
    aside = passage.strip()[:_GLANCE]
    return bool(_NOTE.fullmatch(aside)) and _is_idle(aside)


def _is_idle(aside: str) -> bool:
    return not (is_rider(aside) or is_plainly_a_rule(aside))
