"""Reads one line: its votes count only if the rest of it cannot change their meaning."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile

from referee.club import sentences
from referee.club.lawmaking.voting import remarks
from referee.club.lawmaking.voting.doubts import Doubt, doubted, near_miss
from referee.club.lawmaking.voting.grammar import Cast, Clause, clauses_from
from referee.club.lawmaking.voting.paper import Paper
from referee.club.lawmaking.voting.tokens import (
    ACTS,
    CHOICES,
    COUNTS,
    TARGETS,
    Kind,
    Token,
    tokens_of,
    undressed,
)

_PAUSES = (Kind.COMMA, Kind.DASH, Kind.COLON, Kind.STOP, Kind.QUESTION, Kind.AND, Kind.EXCEPT)
_ENDS = (Kind.STOP, Kind.QUESTION)
_MOST_FALSE_STARTS = 4
_TO_OTHERS = re.compile(
    r"^\W*and\b|(?<!thank )\b(?:you|everyone|people|folks|guys)\b", re.IGNORECASE
)
_ANSWERS = re.compile(r"[ ,.-]+(?:it|that|this|they|there|you|s?he|we)\b", re.IGNORECASE)
"""After `yes` or `no`, as in "12: yes, it covers coffee"."""
_GOES_ON = re.compile(r" ?:| and |, there\b")
_COUNTED = re.compile(rf"\ball (?:of )?(?:the )?({'|'.join(COUNTS)})\b", re.IGNORECASE)
_POINTING = re.compile(rf"\bof (?:them|th[eo]se|the above)\b|{_COUNTED.pattern}", re.IGNORECASE)
_APOLOGY = re.compile(r"\W*(?:sorry|err?m?|rather|no)\b\W*\S+\W*$", re.IGNORECASE)
_INSTEAD = re.compile(r"\b(?:instead|rather|or|it|that|this|th[eo]se|either|though)\b", re.I)
_POLITE = re.compile(
    r"(?:\W|thanks|thank you|sorry|well|right|first(?:ly)?|then|now|and|but|my|mine|votes?|ballot"
    r"|(?:for )?this week(?:'s)?|are|is|on|for|the|\d+|again|actually|oh|ok|so|also|hi|all|p\.?s"
    r"|(?:nearly|almost) forgot)*",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Votes:
    casts: tuple[Cast, ...]
    is_formal: bool
    """Whether it could be nothing but a vote, as `AGAINST` is and `no` is not."""
    aside: str = ""
    """A remark on another proposal, which may have been meant as a vote."""
    corrects: bool = False
    """Whether it is given in place of something that was sent by mistake."""
    points_back: bool = False
    """Whether it is on "all of these" or "both", which may be only those that were mentioned."""
    count: int = 0
    """How many it says that it covers, as "all three" does."""
    is_by_nickname: bool = False
    """Whether it calls a proposal by one word of its title, and has nothing else of a vote."""
    is_under_label: bool = False
    """Whether it follows other votes and then words, just above it, that are no correction."""


@dataclass(frozen=True)
class _Remark:
    text: str
    tokens: Sequence[Token]
    is_bracketed: bool = False


def opens_as_vote(text: str, paper: Paper) -> bool:
    """A quick test that needs no parser: a vote and a proposal come before any other word."""
    tokens = tokens_of(undressed(text[:200]), paper)
    kinds = {each.kind for each in takewhile(lambda each: each.kind is not Kind.WORD, tokens)}
    return not kinds.isdisjoint(ACTS) and not kinds.isdisjoint(TARGETS)


class VoteLine:
    def __init__(self, text: str, paper: Paper) -> None:
        self._text, self._paper = text, paper
        self._all = tokens_of(text, paper)
        self._clauses: list[Clause] = []
        self._remarks: list[_Remark] = []
        self._false_starts = 0

    def read(self) -> Votes | Doubt | None:
        if any(token.kind in ACTS for token in self._all):
            self._part(self._unbracketed())
        if not self._clauses:
            return near_miss(self._text, self._all, self._paper)
        casts = self._casts()
        if why := self._doubt() or ("" if casts else "two ways"):
            is_attempt = why in ("condition", "two ways") and self._is_formal()
            return doubted(self._text, self._paper, why, is_attempt)
        said = " ".join(self._text[c.tokens[0].start : c.tokens[-1].end] for c in self._clauses)
        is_on_all = any(cast.every == "all" for cast in casts)
        is_both = not casts[0].spans and bool(re.search(r"\bboth\b", self._text, re.IGNORECASE))
        count = _COUNTED.search(said)
        return Votes(
            casts,
            self._is_formal(),
            self._aside(casts),
            points_back=is_both or (is_on_all and bool(_POINTING.search(said))),
            count=2 if is_both else COUNTS.index(count[1].lower()) + 2 if count else 0,
            is_by_nickname=not self._is_formal() and any(map(self._is_by_nickname, self._clauses)),
        )

    def _remark(self, tokens: Sequence[Token], is_bracketed: bool = False) -> None:
        if any(token.kind not in _PAUSES or token.kind is Kind.EXCEPT for token in tokens):
            text = self._text[tokens[0].start : tokens[-1].end]
            self._remarks.append(_Remark(text, tokens, is_bracketed))

    def _unbracketed(self) -> list[Token]:
        """Brackets hold a remark, unless they hold an exception or just one part of the vote."""
        kept: list[Token] = []
        inside: list[Token] | None = None
        for token in [*self._all, None]:
            if inside is None and token:
                if token.kind is Kind.OPEN:
                    inside = []
                else:
                    kept.append(token)
            elif inside is not None and token and token.kind is not Kind.CLOSE:
                inside.append(token)
            elif inside is not None:
                if inside and self._belongs(inside, kept):
                    kept += inside
                else:
                    self._remark(inside, is_bracketed=True)
                inside = None
        return kept

    def _belongs(self, inside: list[Token], before: list[Token]) -> bool:
        first = inside[0].kind
        if first is Kind.EXCEPT:
            return any(token.kind in TARGETS for token in inside)
        last = before[-1].kind if before else None
        if len(inside) > 1 or last is None:
            return len(inside) == 1
        if first is Kind.TITLE:
            return last is Kind.NUMBER
        if first in CHOICES and [each.kind for each in before[-2:]] == [Kind.EXCEPT, Kind.NUMBER]:
            return True
        alone = sum(token.kind in CHOICES for token in before) < sum(
            token.kind is Kind.NUMBER for token in before
        ) or not any(token.kind in CHOICES for token in before)
        return first in CHOICES and last in TARGETS and alone and before[0].kind not in CHOICES

    def _part(self, tokens: list[Token]) -> None:
        """Into clauses and remarks. A clause starts only after a pause, or after another."""
        at, words = 0, list[Token]()
        while at < len(tokens):
            may_start = not words or words[-1].kind in _PAUSES
            if may_start and (clause := self._clause_at(tokens[at:], words)):
                self._remark(words)
                self._clauses.append(clause)
                at, words = at + len(clause.tokens), []
            else:
                words.append(tokens[at])
                at += 1
        self._remark(words)

    def _clause_at(self, tokens: list[Token], words: list[Token]) -> Clause | None:
        opening = takewhile(lambda token: token.kind is not Kind.WORD, tokens)
        if tokens[0].kind in _PAUSES or not any(token.kind in ACTS for token in opening):
            return None
        for clause in clauses_from(tokens) if self._false_starts < _MOST_FALSE_STARTS else ():
            in_a_remark = any(token.kind not in _PAUSES for token in words)
            if clause.form == "bare" and in_a_remark and not _is_formal(clause):
                return None
            if self._may_end(clause, tokens[len(clause.tokens) :]):
                return clause
        self._false_starts += 1
        return None

    def _may_end(self, clause: Clause, rest: list[Token]) -> bool:
        if not rest or rest[0].kind in (*_PAUSES, Kind.REASON):
            return True
        following, last = rest[0], clause.tokens[-1]
        if following.kind in (Kind.WORD, Kind.WITH, Kind.IT):
            # "702 AGAINST too dear" has a pause that is only heard, and "702 for now" has none.
            shouted = last.text in ("FOR", "AGAINST", "PASS") and not following.text.isupper()
            shouted = shouted and following.text not in ("the", "it")
            return shouted or (following.kind is Kind.WITH and last.kind in CHOICES)
        if following.kind is Kind.VERB and last.text in ("FOR", "AGAINST", "PASS"):
            return True
        if last.kind is Kind.TITLE and following.kind is Kind.FOR:  # Free tea for all!
            return False
        runs_on = {"target_first": TARGETS, "vote_first": CHOICES}.get(clause.form, ())
        return following.kind in runs_on and any(
            each.form == clause.form for each in clauses_from(rest)
        )

    def _casts(self) -> tuple[Cast, ...]:
        """Nothing if its clauses disagree."""
        casts = [cast for clause in self._clauses for cast in clause.casts]
        for at, (earlier, cast) in enumerate(pairwise(casts), 1):
            if cast.is_bare and earlier.vote is None:  # I retract my vote on 12, and vote FOR.
                casts[at] = replace(earlier, vote=cast.vote)
        named = [cast for cast in casts if not cast.is_bare] or casts[-1:]
        if any(
            cast.vote and cast.vote != each.vote for cast in casts for each in named if cast.is_bare
        ):
            return ()
        said: dict[object, str] = {}
        for cast in named:
            for span in cast.spans or (cast.every,):
                if cast.vote and said.setdefault(span, cast.vote) != cast.vote:
                    return ()
        # A vote on everything gives way to those beside it, whichever is written first.
        return tuple(sorted(named, key=lambda cast: not cast.every))

    def _is_formal(self) -> bool:
        return any(map(_is_formal, self._clauses))

    def _doubt(self) -> str:
        clauses, first = self._clauses, self._clauses[0]
        starts = first.tokens[0].start
        if self._is_asked():
            return "question"
        for remark in self._remarks:
            why = remarks.doubt_in(remark.text)
            if why == "undecided" and self._is_about_others(remark):
                continue
            if why:
                return why
            if remark.tokens[0].start > starts and remarks.is_only_names(
                remark.tokens, self._paper
            ):
                return "reported"
            if _APOLOGY.match(remark.text) and remarks.numbers_among(remark.tokens, self._paper):
                return "two ways"
            if remark.tokens[0].start < starts and not self._may_lead(remark):
                return "sentence"
            if remark.tokens[0].start > starts and self._contradicts(remark):
                return "two ways"
        if any(self._may_be_prose(clause) for clause in clauses):
            return "sentence"
        for one, other in pairwise(clauses):
            # In "FOR 1, 2, 3 AGAINST", nothing says which way 2 goes.
            meet = (one.form, other.form) == ("vote_first", "target_first")
            joined = self._text[one.tokens[-1].end : other.tokens[0].start].strip() in (",", "and")
            if meet and joined and len(one.casts[0].spans) > 1:
                return "two ways"
        return ""

    def _is_about_others(self, remark: _Remark) -> bool:
        """As the second sentence is in "FOR 12. I have not decided on the rest."."""
        casts = [cast for clause in self._clauses for cast in clause.casts]
        named = remarks.numbers_among(remark.tokens, self._paper)
        return (
            remark.tokens[0].kind is Kind.STOP
            and bool(named or any(token.kind is Kind.REST for token in remark.tokens))
            and all(cast.spans for cast in casts)
            and not any(a <= each <= b for cast in casts for a, b in cast.spans for each in named)
            and not _INSTEAD.search(remark.text)
        )

    def _is_by_nickname(self, clause: Clause) -> bool:
        first = clause.tokens[0]
        title = self._paper.titles[first.span[0]] if first.kind is Kind.TITLE else ""
        return title.lower().rstrip(".!?") not in first.text.lower()

    def _is_asked(self) -> bool:
        """A question that is a reason, as in "AGAINST. Who would pay?", leaves the vote alone."""
        for at, token in enumerate(self._all):
            if token.kind is Kind.QUESTION:
                ends = [c.tokens[-1].end for c in self._clauses if c.tokens[0].start < token.start]
                since = self._text[ends[-1] : token.start] if ends else ""
                if ends and (len(since.split()) < 3 or not self._is_formal()):
                    return True
                if not ends and any(each.kind in TARGETS for each in self._all[:at]):
                    return True
        return False

    def _may_lead(self, remark: _Remark) -> bool:
        """Words before a vote may say whose it is, or what it is about."""
        first = self._clauses[0]
        if _POLITE.fullmatch(
            re.split(r"[.!] ", remark.text)[-1][:60]
        ) and not remarks.numbers_among(remark.tokens, self._paper):
            return first.form != "bare" or not any(t.kind is Kind.NUMBER for t in remark.tokens)
        in_person = any(
            t.text.lower().startswith("i") and t.kind is Kind.VERB for t in first.tokens
        )
        last = remark.tokens[-1].kind
        if last is Kind.STOP and in_person and _is_formal(first) and first.casts[0].spans:
            return True
        if remarks.votes_among(remark.tokens, self._paper) - {first.casts[0].vote}:
            return False
        if last is Kind.COLON and [e.form for e in self._clauses[:3]] == ["target_first"] * 3:
            is_shown = sentences.shows(remark.text)
            return not is_shown and not sentences.qualifies(remark.text, self._paper.is_another)
        points_back = first.casts[0].is_bare or any(_POINTING.search(e.text) for e in first.tokens)
        if points_back and any(token.kind in TARGETS for token in remark.tokens):
            return False
        return (last in _ENDS and (_is_formal(first) or first.form != "bare")) or (
            in_person and last is not Kind.COLON
        )

    def _contradicts(self, remark: _Remark) -> bool:
        before = [each for each in self._clauses if each.tokens[0].start < remark.tokens[0].start]
        cast = before[-1].casts[0]
        if remarks.votes_among(remark.tokens, self._paper) - {cast.vote}:
            return True
        if re.search(r"\b(?:not|n't|never|no)\b.{0,20}\bvot(?:e|ing)\b|n't vot", remark.text, re.I):
            return True
        words = [token for token in remark.tokens if token.kind not in _PAUSES]
        if words and words[0].kind in TARGETS and cast.is_bare:
            return True
        is_wide = cast.every or len(cast.spans) > 1 or any(a != b for a, b in cast.spans)
        if not words:  # A lone "but" joins two clauses, or is the start of something lost.
            return before[-1] is self._clauses[-1]
        mentions = remarks.numbers_among(remark.tokens, self._paper)
        return bool(is_wide and (remarks.narrows(remark.text) or mentions))

    def _may_be_prose(self, clause: Clause) -> bool:
        """As "For 12, see below", "No hats" and "Yes, but why" are."""
        said = clause.choice.text.lower() if clause.choice else ""
        is_answer = _ANSWERS.match(self._text, clause.tokens[-1].end)
        is_aimed = clause.form == "vote_first" and clause.tokens[1].kind is Kind.TO
        if said in ("yes", "no") and is_answer and not is_aimed and not _is_formal(clause):
            return True
        if said == "pass" and any(
            one is clause.choice and other.kind is Kind.IT for one, other in pairwise(clause.tokens)
        ):
            return True
        if self._is_by_nickname(clause) and self._remarks and not _is_formal(clause):
            return True
        if not clause.choice or clause.form not in ("vote_first", "bare"):
            return False
        kinds = [token.kind for token in clause.tokens]
        by_title = Kind.TITLE in kinds and Kind.NUMBER not in kinds
        if by_title and Kind.DASH in kinds:
            return True
        if clause.form == "vote_first" and self._urges(clause):
            return True
        if clause.choice.text.isupper() or _has_verb(clause):
            return False
        after = self._text[clause.tokens[-1].end :]
        if clause.form == "vote_first" and len(self._clauses) == 1 and _GOES_ON.match(after):
            return True
        if by_title and clause.tokens[-1].kind is Kind.TITLE and len(kinds) == 2:
            goes_on = clause is not self._clauses[0] and _has_verb(self._clauses[0])
            return clause.choice.text.lower() != "against" and not (goes_on and not self._remarks)
        if clause.choice.kind is not Kind.FOR and (clause.form != "bare" or _is_formal(clause)):
            return False
        if self._text.endswith((":", ",")):
            return True
        others = len(self._clauses) > 1 and clause.form != "bare"
        return not others and any(
            not remark.is_bracketed and remark.tokens[0].kind is not Kind.REASON
            for remark in self._remarks
            if remark.tokens[0].start > clause.tokens[0].start
        )

    def _urges(self, clause: Clause) -> bool:
        """As "Vote for 12 and you will be sorry" and "Pass 12!" do."""
        opening = clause.tokens[0].text
        after = self._text[clause.tokens[0].end :]
        if (opening.lower() == "vote" or opening == "Pass") and re.match(r"[^.,;(]*!", after):
            return True
        return opening.lower() == "vote" and any(
            _TO_OTHERS.search(remark.text) for remark in self._remarks
        )

    def _aside(self, casts: tuple[Cast, ...]) -> str:
        voted = {first for cast in casts for first, _ in cast.spans}
        for remark in self._remarks:
            is_reason = any(token.kind is Kind.REASON for token in remark.tokens[:2])
            others = remarks.numbers_among(remark.tokens, self._paper) - voted
            if not is_reason and (others or any(t.kind is Kind.REST for t in remark.tokens)):
                return remark.text.lstrip(",.;:- ")
        return ""


def _has_verb(clause: Clause) -> bool:
    verbs = (token.text.lower() for token in clause.tokens if token.kind is Kind.VERB)
    return any(not verb.startswith("my") for verb in verbs)


def _is_formal(clause: Clause) -> bool:
    said = clause.choice.text if clause.choice else ""
    names_voting = any("vot" in token.text.lower() for token in clause.tokens)
    aimed = clause.form != "bare" and said.lower() in ("for", "pass")
    return names_voting or aimed or said.isupper() or said.lower() in ("against", "abstain")
