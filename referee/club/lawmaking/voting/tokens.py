"""Cuts a line into the words and marks that votes are made of."""

import re
from collections import Counter
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from rapidfuzz.distance import OSA

from referee.club.lawmaking.voting.paper import MEANINGS, Paper, Words
from referee.rulebook.numerals import UNITS


class Kind(StrEnum):
    """Each is one character, so that a line's kinds spell a string for the grammar to parse."""

    NUMBER = "n"
    TITLE = "t"
    ALL = "a"
    REST = "r"
    IT = "i"
    VOTE = "v"
    FOR = "f"
    """When it is not in capitals, and so may be only a preposition."""
    WITH = "w"
    VERB = "b"
    CHANGE = "c"
    RETRACT = "x"
    EXCEPT = "e"
    ON = "o"
    TO = "2"
    FROM = "m"
    IS = "s"
    AND = "&"
    COLON = ":"
    DASH = "-"
    COMMA = ","
    STOP = "."
    QUESTION = "?"
    OPEN = "("
    CLOSE = ")"
    REASON = "y"
    WORD = "_"


TARGETS = (Kind.NUMBER, Kind.TITLE, Kind.ALL, Kind.REST)
CHOICES = (Kind.VOTE, Kind.FOR, Kind.WITH)
ACTS = (*CHOICES, Kind.RETRACT)
Span = tuple[int, int]
"""The first and last of a run of proposals."""


@dataclass(frozen=True)
class Token:
    kind: Kind
    text: str
    start: int
    vote: str = ""
    span: Span = (0, 0)

    @property
    def end(self) -> int:
        return self.start + len(self.text)


_I = r"""(?:i(?:'ll|'m|'d\ like\ to)?\ )?
    (?:(?:will|shall|am|(?:(?:would|should)\ like|want|wish|have|happy|glad)\ to
    |hereby|also|now|still|do|must)\ )*+"""
_MY_VOTE = r"(?:all\ (?:of\ )?)?(?:my|the|that)\ (?:(?:earlier|previous|last|old)\ )?votes?"
_PROPOSALS = r"(?:proposals|props|motions|items|ones|of\ them|of\ th[eo]se|of\ the\ above)"
COUNTS = UNITS[2:11]
"""As in "all three"."""
_COUNT = f"(?:{'|'.join(COUNTS)})"
_NUMBER = r"(?:(?:proposals?|props?\.?|motion|item|number|^no\.)\ ?(?:no\.\ ?)?|p)?\#?\d{1,9}"
_PHRASES = {
    "RETRACT": rf"""{_I} (?: (?:retract|withdraw|cancel|remove|rescind|scrap|take\ back)\ {_MY_VOTE}
        | retract(?:ed)? | unvote )""",
    "CHANGE": rf"{_I} (?:chang(?:e|ing)|switch(?:ing)?) (?:\ {_MY_VOTE})?",
    "REST": rf"""(?:all\ (?:of\ )?)? (?:the\ )? (?:rest|others|remainder|(?:other|remaining)
        (?:\ {_PROPOSALS}|\ {_COUNT})) | (?:everything|all)\ else
        | every\ other\ (?:one|proposal)""",
    "FILLER": r"""(?:hi|hello|dear)(?:\ all|\ everyone|\ referee)? | all(?=\ for\ (?:it|this))
        | p\.?p?\.?s | kindly | pls | plz | go(?=\ with\ ) | go\ on\ then | please(?!\ pass|\ vote)
        | an? | also | too | as\ well | instead
        | (?<=and\ )to(?=\ (?:vote|abstain|pass)) | on\ which | inclusive | mildly | weakly
        | (?<=\ yes\ )vote | (?<=\ a\ no\ )vote
        | actually | again | so(?!\ (?:long|far)) | ok(?:ay)? | oh | which
        | it's | that's(?=\ a\ ) | (?:from|for)\ me
        | big | strong(?:ly)? | firm(?:ly)? | definite(?:ly)? | absolutely | reluctant(?:ly)?
        | emphatic(?:ally)? | obviously | of\ course | here\ (?:are|is) | as\ follows | finally
        | on\ (?:reflection|balance|second\ thoughts?) | correction | hard | lol | \[x\]
        | both(?!\ of\ th(?:em|[eo]se)) | on\ (?:the|this)\ (?:current\ |week's\ )?ballot | \(x\)
        | this\ (?:week|time) | proposals?(?!\ ?\#?\d|\ no)""",
    "ALL": rf"""all\ of\ the\ above | both\ of\ (?:them|th[eo]se)
        | all (?:\ (?:of\ )?the)? (?:\ {_COUNT})? (?:\ {_PROPOSALS})?
        | everything | every\ one | (?:each|every)\ proposal
        | the\ (?:whole\ )?lot | the\ whole\ ballot""",
    "NUMBER": rf"""{_NUMBER} (?:\ ?(?:[-–—]|\.\.|to|through|thru)\ ?\#?\d{{1,9}})?
        (?![.:]\d|%)""",
    "IT": r"(?:this|that)(?:\ (?:one|proposal))? | it",
    "VERB": rf"""{_I} (?:vote|voting|(?:cast|record|register|enter)\ (?:a|my)\ votes?(?:\ of|\ as)?
        | come\ down)
        | (?:my\ )?votes?
        | (?:put|mark|count|record)\ me(?:\ down|\ in(?!\ favou?r))?(?:\ as|\ for(?=\ a\ ))?
        | i\ am | i'm | i'll | i\ say | i""",
    "EXCEPT": r"except(?:ing)? | but(?:\ not)? | apart\ from | other\ than | excluding | bar",
    "ON": r"on | of | re | regarding | as\ (?:for|to)",
    "TO": "to",
    "FROM": "from",
    "IS": r"is | are | gets?",
    "AND": r"and",
    "REASON": r"because | since | as | thanks | thank\ you | cheers | sorry | though | although",
}
_MARKS = r"""(?P<AMPERSAND>&|(?<=\d\d)/(?=\d\d))
    | (?P<COLON>[:=→]>?|-+>) | (?P<DASH>[-–—/|]+|\.{2,}|…) | (?P<COMMA>,) | (?P<STOP>[.;!]+)
    | (?P<QUESTION>\?) | (?P<OPEN>[(\[{]) | (?P<CLOSE>[)\]}])
    | (?P<WORD>\d+(?:[.:]\d+)+|\w+(?:'\w+)*|[+~`<>❌✗✘\u0336])"""
_DRESS = re.compile(r"[*\"“”„«»]|(?<!\w)[_'‘]+|[_'’]+(?!\w)")
_PAUSE = re.compile(r"[,;!]|\.?$|\.? (?:[-–—(/|]|\d)")
_LONG_WORD = re.compile(r"\b[a-z]{3,30}\b")
_LABELS = {"the", "new", "first", "second", "third", "last", "next", "other", "more", "one", "note"}
"""Words that point at something without naming it."""
_LETTERS = {"y": "yes", "Y": "yes", "n": "no", "N": "no", "F": "for", "A": "against", "P": "pass"}
_CASUAL = {"yes": ("yep", "yup", "thumbs up"), "no": ("nope", "nah", "thumbs down")}
_DIGITS = re.compile(r"\d+")


def undressed(text: str) -> str:
    """Without emphasis and quotation marks."""
    return " ".join(_DRESS.sub("", text).replace("’", "'").split())


def tokens_of(text: str, paper: Paper) -> list[Token]:
    """`text` is undressed. Fillers and pictures are left out."""
    return list(_tokens(text, paper.words, tuple(paper.titles.items())))


@lru_cache(maxsize=8)  # a line is looked at for several things in turn
def _tokens(text: str, words: Words, titles: tuple[tuple[int, str], ...]) -> list[Token]:
    tokens: list[Token] = []
    for found in _lexicon(words, titles).finditer(text):
        name, _, detail = str(found.lastgroup).partition("_")
        said, start = found[0], found.start()
        if name == "TITLE":
            number = int(detail.partition("_")[0])
            tokens.append(Token(Kind.TITLE, said, start, span=(number, number)))
        elif vote := _shorthand(found, tokens, words):
            tokens.append(Token(Kind.VOTE, said, start, vote))
        elif name == "NUMBER":
            tokens.append(Token(Kind.NUMBER, said, start, span=_span(said)))
        elif name == "WITH":
            tokens.append(Token(Kind.WITH, said, start, f"with {said.rpartition(' ')[2]}"))
        elif name in MEANINGS:
            kind = Kind.FOR if said in ("for", "For") else Kind.VOTE
            last = tokens[-1] if tokens and tokens[-1].vote == name else None
            is_echo = last and (not said.isalpha() or (last.text, last.kind) == (said, Kind.VOTE))
            if not is_echo:  # as in "FOR 👍" and "yes yes yes"
                tokens.append(Token(kind, said, start, name))
        elif name != "FILLER":
            tokens.append(Token(Kind.AND if name == "AMPERSAND" else Kind[name], said, start))
    return tokens


def has_nickname(text: str, paper: Paper) -> bool:
    """Whether it may call a proposal by one word of its title."""
    telling = _telling_words(paper.words, tuple(paper.titles.items()))
    said = {word.removesuffix("s") for word in re.findall(r"\bthe (\w+)", text.lower())}
    return any(word.removesuffix("s") in said for _, word in telling)


def _shorthand(found: re.Match[str], before: list[Token], words: Words) -> str:
    """Single letters are initials too, so they are votes only between a proposal and a pause."""
    word = _LETTERS.get(found[0])
    if len(found[0]) > 5 and OSA.distance(found[0].lower(), "against") == 1:
        return "AGAINST"
    named = [each for each in before[-2:] if each.kind not in (Kind.COLON, Kind.DASH)]
    if word and named and named[-1].kind in TARGETS and _PAUSE.match(found.string, found.end()):
        return dict(words).get(word, "")
    return ""


def _span(text: str) -> Span:
    first, *more = _DIGITS.findall(text)
    last = more[0] if more else first
    return int(first), int(first[: -len(last)] + last)  # 701-3 is 701 to 703


@lru_cache(maxsize=8)
def _lexicon(words: Words, titles: tuple[tuple[int, str], ...]) -> re.Pattern[str]:
    def any_word(meaning: str) -> str:
        listed = [word for word, each in words if each == meaning]
        casual = [each for word in listed for each in _CASUAL.get(word, ())]
        meant = sorted([*listed, *casual], key=len, reverse=True)
        return "|".join(map(re.escape, meant))

    phrases = {
        **{
            f"TITLE_{number}": rf"(?:the\ )?{re.escape(title)}(?:\ one)?"
            for number, title in _telling_titles(words, titles)
        },
        **{
            f"TITLE_{number}_{word}": rf"""the\ {word}\ (?:one|proposal)
                | (?:^|(?<=[.,;]\ ))(?:the\ )?{word}(?=\ ?:|\ [-–—]\ )"""
            for number, word in _telling_words(words, titles)
        },
        **{name: _PHRASES[name] for name in ("RETRACT", "CHANGE", "REST", "FILLER")},
        "WITH": rf"(?:{any_word('WITH')})\ (?!(?:on|all|everything)\b)[^\W\d][\w'-]*+",
        "FOR": rf"{any_word('FOR')} | (?:gets|has|(?<=\d\ )(?:get|have))\ my\ vote",
        "AGAINST": rf"(?<=[:-]\ )no\ (?:way|chance)(?=[.!]*$) | {any_word('AGAINST')}",
        "PASS": any_word("PASS"),
    }
    groups = (f"(?P<{name}>{pattern})" for name, pattern in (phrases | _PHRASES).items())
    source = rf"(?<!\w)(?:{'|'.join(groups)})(?!\w|'\w) | {_MARKS}"
    return re.compile(source, re.IGNORECASE | re.VERBOSE)


def _telling_titles(words: Words, titles: tuple[tuple[int, str], ...]) -> list[tuple[int, str]]:
    """A title names a proposal if no other has it, and it could not be part of a vote."""
    plain = {number: undressed(title).lower().rstrip(".!?") for number, title in titles}
    uses, untitled = Counter(plain.values()), Paper(words=words)
    telling = [
        (number, title)
        for number, title in plain.items()
        if uses[title] == 1 and any(each.kind is Kind.WORD for each in tokens_of(title, untitled))
    ]
    return sorted(telling, key=lambda each: -len(each[1]))


@lru_cache(maxsize=8)
def _telling_words(words: Words, titles: tuple[tuple[int, str], ...]) -> list[tuple[int, str]]:
    """A word that only one title has, by which players will call that proposal."""
    used = [(n, word) for n, title in titles for word in set(_LONG_WORD.findall(title.lower())[:6])]
    uses, untitled = Counter(word for _, word in used), Paper(words=words)
    return [
        (number, word)
        for number, word in sorted(used)
        if uses[word] == 1
        and word not in _LABELS
        and [each.kind for each in tokens_of(word, untitled)] == [Kind.WORD]
    ]
