"""Adapts the common tokens to table talk.

Quotations are single tokens, a full stop is `;`, and "the" and any example are passed over.
"""

import re
from dataclasses import replace
from itertools import groupby

from referee.english.parsing.tokens import Token, Words, tokenise
from referee.rulebook.numerals import UNITS

QUOTE = "§"
_QUOTATION = re.compile(
    r"""["“”„«]([^"“”»]*)["“”»] | (?<!\w)['‘]((?:[^'’]|['’](?=[A-Za-z]))+)['’](?!\w)""", re.VERBOSE
)
_FOR_EXAMPLE = r"e\.?g\b\.?|for example|for instance|as in\b"
_EXAMPLE = re.compile(
    rf"\((?:{_FOR_EXAMPLE}|like|such as)[^()]*\)"
    rf"|(?:[,;.:]|\s[-–—])\s*(?:{_FOR_EXAMPLE}|because\b|like (?={QUOTE}))[^.;]*"
    r"|\blike \d+(?:[ -]\d+){2,}(?=,)",
    re.IGNORECASE,
)
_PROVISO = re.compile(r"(?i)\b(?:unless|except|only|otherwise|but|not (?:if|when))\b|, and\b")
_SIGNS = {
    r"[-=]>|→|(?<![<>])=|[:?]": ",",
    r"[.!]+(?=\s+\S)": ";",
    r"\+(?=\d)": "⊕",
    r"[\[{]": "(",
    r"[\]}]": ")",
    r"(?<=\s)\*(?=\s)": "×",
    "[#\ufe0f]": " ",
}
_AS_TYPED = {
    "the": "", "u": "you", "ur": "your", "cant": "can not", "dont": "do not", "doesnt": "does not",
    "thou": "you", "shalt": "shall", "thy": "your", "ya": "you", "gonna": "going to",
    "folks": "players", "really": "", "basically": "", "literally": "",
    "topmost": "top", "uppermost": "top", "suite": "suit", "suites": "suits", "loose": "lose",
    "looses": "loses", "recieve": "receive", "recieves": "receives", "foregoing": "previous",
    "too": "overly", "onto": "on", "⊕": "plus", "anymore": "",
    "nobodys": "nobody is", "youre": "you are",
}  # fmt: skip
_DENIED = r"(?:(?<=not )|(?<=n't )|(?<=n’t )|(?<=never ))"
_IN_EFFECT = {
    r"\bany (?:more|longer)\b(?= *(?:[,;.!]|$))": "",
    r"\bpreviously\b": "previous",
    r"(?:(?<=ing )|(?<=from )|(?<=\bin )|(?<=\bas ))one['’]s\b": "your",
    r"\boptionally\b": "optional",
    r"\b(?:temporarily|subsequently|thereafter)\b|(?<=\w )yet\b": "¬",
    _DENIED + r"(?:always|simply|merely|strictly|also|automatically|freely|immediately)\b": "¬",
    r"(?:(?<=[,;] )but|but(?= if| when))(?=[^;]*\b(?:also|too|as well|in addition)\b)": "and",
    r"(?<=[,;] )however\b,": "but",
    r"(?:(?<=\bhas )|(?<=ve ))(?:ever|already)\b": "¬",
    r"(?<=[,;] )ace(?:s are| is|s) low(?=\))": "",
}
"""Words that the common tokens pass over, though here they have force. No phrase has `¬`, so a
sentence stops there."""
_OWNING_NOTHING = (
    "it", "that", "there", "e", "here", "who", "what", "whatever", "nobody", "suit", "colour",
)  # fmt: skip
_IN_FULL = {"re": "are", "ve": "have", "ll": "will", "d": "would"}


def words_in(sentence: str) -> Words:
    text = _QUOTATION.sub(_with_blanks_outside, " ".join(sentence.split()).replace(QUOTE, ""))
    quotations = {found.start(): found for found in _QUOTATION.finditer(text)}
    masked = _QUOTATION.sub(_mask, text)
    masked = _EXAMPLE.sub(lambda it: it[0] if _PROVISO.search(it[0]) else _blanked(it), masked)
    for sign, plain in _SIGNS.items():
        masked = re.sub(sign, lambda found: plain.ljust(len(found[0])), masked)  # noqa: B023
    for words, plain in _IN_EFFECT.items():
        masked = re.sub(f"(?i){words}", lambda found: plain.ljust(len(found[0])), masked)  # noqa: B023
    tokens: list[Token] = []
    comma = False
    for token in tokenise(masked).tokens:
        gap = masked[tokens[-1].end : token.start] if tokens else ""
        comma |= token.after_comma or "then" in gap.lower().split()
        if found := quotations.get(token.start):
            said = (found[1] or found[2] or "").strip(" ,")
            token = replace(token, text=said, end=found.end())
        elif token.word == "¬" and (adverb := re.match(r"\w+", text[token.start :])):
            token = replace(token, text=adverb[0], end=token.start + adverb.end())
        before = tokens[-1].word if tokens else ";"
        for word in [] if token.word == before == ";" else _spelt_out(token.word, before):
            tokens.append(replace(token, word=word, after_comma=comma))
            comma = False
    while tokens and ((tokens[-1].word in ";)" and "(" not in masked) or tokens[-1].word == ";"):
        tokens.pop()
    return Words(text, tuple(_with_bounds_together(tokens)), frozenset())


def in_full(words: Words) -> str:
    """The text with each word that is several tokens, such as `can't`, written out as them."""
    text = words.text
    for (start, end), same in groupby(reversed(words.tokens), lambda it: (it.start, it.end)):
        parts = [each.word for each in same][::-1]
        if parts[1:] or (text[start] in "'’" and parts != [QUOTE]):
            text = f"{text[:start]} {' '.join(parts)} {text[end:]}"
    return text


def quoted(words: str) -> str:
    return '"' + re.sub(r'["“”(){}]', "", words).strip(" ,.:-") + '"'


def examples_in(words: Words) -> list[str]:
    """Each example, likeness or reason that was passed over."""
    found = _EXAMPLE.finditer(_QUOTATION.sub(_mask, words.text))
    return [words.text[it.start() : it.end()] for it in found if not _PROVISO.search(it[0])]


def _with_bounds_together(tokens: list[Token]) -> list[Token]:
    """`Two cards or fewer` as `two or fewer cards`. Each place keeps its position in the text."""
    for at in range(len(tokens) - 3):
        number, noun, *bound = tokens[at : at + 4]
        is_counted = (number.word.isdigit() or number.word in UNITS) and len(noun.word) > 3
        if is_counted and [each.word for each in bound] in (["or", "more"], ["or", "less"]):
            for place, moved in enumerate((*bound, noun), at + 1):
                tokens[place] = replace(tokens[place], word=moved.word, text=moved.text)
    return tokens


def _blanked(found: re.Match[str]) -> str:
    return " " * len(found[0])


def _mask(found: re.Match[str]) -> str:
    """A quotation keeps its length, and any stop or comma that its last mark stands for."""
    last, following = found[0][-2], found.string[found.end() :].lstrip()[:1]
    sign = ";" if last in ".!" and following.isupper() else "," if last == "," else ""
    return QUOTE.ljust(len(found[0]) - len(sign)) + sign


def _with_blanks_outside(found: re.Match[str]) -> str:
    """Brackets in a quotation describe words that vary, as in "Hello, (your name)"."""
    pieces = re.split(r"[({]([^(){}]+)[)}]", found[1] or found[2] or "")
    if len(pieces) == 1:
        return found[0]
    kept = [(at, each.strip()) for at, each in enumerate(pieces) if each.strip(" .,!?")]
    return " + ".join(each if at % 2 else f'"{each.strip(",")}"' for at, each in kept)


def _spelt_out(word: str, before: str) -> list[str]:
    stem, _, ending = word.partition("'")
    if word == "'s":
        return ["is"] if before in _OWNING_NOTHING else ["us"] * (before == "let")
    if word == "got" and before in ("have", "has"):
        return []
    if ending in _IN_FULL:
        return [stem, _IN_FULL[ending]]
    return _AS_TYPED[word].split() if word in _AS_TYPED else [word]


def without(words: Words, start: int, end: int) -> Words:
    """The same words less some tokens, whose comma goes to the next."""
    tokens = words.tokens
    rest = list(tokens[end:])
    if rest and tokens[start].after_comma:
        rest[0] = replace(rest[0], after_comma=True)
    return replace(words, tokens=(*tokens[:start], *rest))
