"""Splits a sentence into the words that the grammar sees."""

import re
from dataclasses import dataclass
from functools import lru_cache

from referee.rulebook.wordlists import word_set

_TOKEN = re.compile(
    r"""\[[^\[\]]{1,120}\] | <[^<>]{1,40}>
      | \d\d?:\d\d | (?:(?<![\w)])[-+])?\d+(?:\.(?:\d+|x))*
      | (?<=[\w>])'s\b | (?<=s)'(?!\w) | [^\W\d_]+(?:n't|'(?!s\b)[^\W\d_]+)?
      | (?<=\d)\ ?-\ ?(?=\d) | (?<=\w)-(?=\w) | --? | \S""",
    re.VERBOSE,
)
_PLAIN = str.maketrans("“”„‘’–—−`", "\"\"\"''---'")
_STAND_INS = {
    "&": "and", "an": "a", "upon": "on", "whilst": "while", "till": "until", "'": "'s",
    "cannot": "can not", "can't": "can not", "won't": "will not", "shan't": "shall not",
    "mins": "minutes", "min": "minute", "he": "e", "she": "e", "him": "em", "his": "eir",
    "himself": "emself", "herself": "emself", "themselves": "emself", "themself": "emself",
    "eirself": "emself", "someone": "somebody", "anyone": "anybody", "everyone": "everybody",
    "fewer": "less", "amongst": "among", "whoever": "anybody who",
    "they're": "they are", "you're": "you are", "they've": "they have", "you've": "you have",
    "noone": "nobody", "theirs": "eirs", "hers": "eirs", "yours": "eirs", "hr": "hour",
    "hrs": "hours", "thru": "through", "color": "colour", "colors": "colours", "favor": "favour",
    "conclude": "end", "concludes": "ends", "commence": "begin", "commences": "begins",
}  # fmt: skip
_ASIDES = word_set(
    """immediately automatically instantly currently hereby however promptly simply duly
    thereupon successfully already then also still now ever yet previously henceforth actually
    furthermore moreover additionally likewise similarly afterwards forthwith meanwhile merely
    naturally thereby therefore thus accordingly consequently finally subsequently thereafter always
    freely optionally legally validly straightaway conversely nevertheless nonetheless obviously
    unfortunately sadly alas unceremoniously summarily politely gratefully graciously happily
    presently physically expressly strictly altogether anyway"""
)
"""Adverbs that may stand almost anywhere. The few that bear on meaning are kept as cues."""
_OWNERS = ("eir", "their", "your", "its", "'s")
_A_NOUN = re.compile(r" [A-Z]")
_A_PAUSE = re.compile(r" *(?:[.;!]|$|(?:unless|except|either)\b)")
_LONGER_ASIDES = re.compile(
    r"\b(?:at once|straight away|right away|from now on|of course|in addition(?! to)"
    r"|as well(?! as)|on the spot|in return|in exchange(?! for)|as a result(?! of)"
    r"|for the avoidance of doubt|for the purposes? of this rule|under any circumstances"
    r"|there and then|then and there|without (?:delay|further ado)|at (?:the time|the moment)"
    r"(?= ?[.,;]|$)|all day(?: long)?|by the way|(?<=not )itself|in (?:any|either|whichever) "
    r"order|as e "
    r"(?:chooses|pleases|prefers)|all the same|on the other hand|in (?:its|eir) "
    r"turn(?=,))\b"
    r"|\{(?-i:[^{}A-Z\d])*\}"
    r"|\btoo(?= ?[.,;!]|$)|(?<=e) or she\b|(?<=his) or her\b|(?<=him) or her\b"
    r"|(?<=,) though(?=[.,])|\bat all(?=[.,;]| (?:while|if|unless|when|during|in|on)\b)",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Token:
    word: str
    """In lower case, with words that mean the same made alike."""
    text: str
    start: int
    end: int
    after_comma: bool = False
    quotation: int = 0
    """Which of the sentence's quotations it is in, counting from 1."""

    @property
    def is_capital(self) -> bool:
        return self.text[:1].isupper()


@dataclass(frozen=True)
class Words:
    text: str
    tokens: tuple[Token, ...]
    cues: frozenset[str]


def tokenise(sentence: str) -> Words:
    text = sentence.translate(_PLAIN)
    text = re.sub(
        r"(?<![\w'])'(\w[^']{0,60}|\[[^']*\])'(?!\w)", lambda found: f'"{found[1]}"', text
    )
    cues = {"also" for found in _LONGER_ASIDES.findall(text) if found.lower() in _ALSO}
    text = _LONGER_ASIDES.sub(lambda found: " " * len(found[0]), text)
    tokens: list[Token] = []
    comma, quotes = False, 0
    for found in _TOKEN.finditer(text):
        typed, at, end = found[0], found.start(), found.end()
        word = typed.lower()
        if word.strip() == "-" and text[at - 1 : at].isdigit() and text[end : end + 1].isdigit():
            word = "to"
        if word == '"':
            quotes += 1
        elif word in ("-", "--"):
            comma |= not (text[at - 1 : at].isalnum() and text[end : end + 1].isalnum())
        elif word == ",":
            comma = True
        elif word == "'s" and tokens and tokens[-1].word in ("that", "who", "it", "there", "e"):
            tokens.append(Token("is", typed, at, end))
        elif word == "own" and tokens and tokens[-1].word in _OWNERS and _A_NOUN.match(text, end):
            continue
        elif word == "however" and comma and text[end : end + 1] == " " and tokens:
            tokens += [Token("no", typed, at, end, True), Token("matter", typed, at, end)]
            comma = False
        elif word == "then" and tokens and not comma and _A_PAUSE.match(text, end):
            tokens += [Token(each, typed, at, end) for each in ("at", "that", "time")]
        elif word in _ASIDES and quotes % 2 == 0:
            cues.add(word)
        elif word not in (".", "!", "*", "_", "…"):
            word = _STAND_INS.get(word, word)
            parts = [word[:-3], "not"] if word.endswith("n't") else word.split()
            for each in [word] if word[0] in "[<" else parts:
                tokens.append(Token(each, typed, at, end, comma, quotes % 2 * (quotes + 1) // 2))
                comma = False
    cues |= {cue for cue, pattern in _CUES.items() if pattern.search(text)}
    return Words(sentence, tuple(tokens), frozenset(cues))


_CUES = {
    "own": re.compile(r"\b(?:eir|their) own\b"),
    "was": re.compile(r"\b(?:was|were|had)\b"),
    "a number": re.compile(r"\b(?:\d+|two|three|four|five|six|seven|eight|nine|ten)\b"),
    "or there": re.compile(r", n?or (?:at|in|on|to|from|through) (?!all\b)"),
    "next time": re.compile(r"\b[Tt]he next time\b"),
    "as long as": re.compile(r"\blong as\b"),
}
_ALSO = ("too", "as well", "in addition")


@lru_cache(maxsize=4096)
def words_of(name: str) -> tuple[str, ...]:
    """A name or a literal of a pattern, as the words that would match it."""
    return tuple(token.word for token in tokenise(name).tokens)
