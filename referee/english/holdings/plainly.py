"""Writes a club's rule out of the manners of chat, or of a statute, and in the grammar's own."""

import re
from collections.abc import Sequence

from rapidfuzz import fuzz, process

from referee.english.holdings.declarations import declaring_grammar
from referee.english.parsing.chart import Chart
from referee.english.parsing.inflection import singular_of, with_s
from referee.english.parsing.patterns import Grammar
from referee.english.parsing.tokens import Words, tokenise

_PLAINER = {
    r"^(?:(?:hey|hi|ok|okay|so|right|well|basically|oh|and|also|plus|btw|new rule|idea|"
    r"rule)[,:]? )+": "",
    r"^(?:let'?s say|how about|I propose|I think|I say|I suggest|be it (?:resolved|enacted))(?: "
    r"that)?,? ": "",
    r"\blet's\b": "let us",
    r"(\b(?:pays?|costs?|fee|tax)\b[^,]*), (?:which|and (?:this|it|these)) (?:is|are) (?:then )?"
    r"(?:destroyed|burned|burnt|removed from (?:play|circulation|the game))": r"\1",
    r"\bjust (?=by|post|say|tell|announc)": "",
    r"\b(bought|purchased|sold(?: back)?) (?:from|to) the (?:club|shop|referee|(?-i:bank))": r"\1",
    r"\bwho(?:m)?ever (?:you|they|e) (?:like|want|wish|please|choose)s?": "anybody",
    r"\bcasts? an? vote (?=for|against)": "votes ",
    r"\b(wins?) the nomic\b": r"\1 the game",
    r"(?<=week|onth) (?:while )?in office\b": "",
    r"\b(?:registers|signs up|enrols)\b": "joins",
    r"\b(start|beginning) of play\b": r"\1 of the game",
    r"(?<=\d) (?:pieces|units)(?: of (?=[A-Z])|\b(?! of))": " ",
    r"^((?-i:[A-Z])\w+) (?:are|is) (\w+ (?-i:[A-Z])\w+) (?:to buy|each|apiece)\b": r"\1 cost \2",
    r"\band sells? (?:back )?for\b": "and can be sold for",
    r"\byou've\b": "you have",
    r"\b(?:additional|extra|further|more|new) (?=\w+ (?:costs?|(?:may|can) be bought))": "",
    r"\b(?:person|participant|(?-i:(?:club )?member)(?! of)|(?:(?<=each )|(?<=every )|(?<=any )"
    r"|(?<=^a )|(?<=^no ))member(?! of))\b": "player",
    r"\b(?:people|persons|participants|(?:(?-i:members)|(?<=all )members|^members(?= (?:may|can|"
    r"shall|must|who)))(?! of))\b": "players",
    r"\b(?:each|all|every one) of (?:us|you)\b|^we (?:all|each)\b": "each player",
    r"\b(?:motion|bill)(s?)\b": r"proposal\1",
    r"\bmax\b\.?(?::| of)?": "at most",
    r"\bmin\b\.?(?::| of)?(?= \d)": "at least",
    r"(?<=\w)/(?=day|week|month)": " a ",
    r"\bnew(?:comer|bie)(s?)\b": r"new player\1",
    r"\b(?:per|a) (?:unit|item|piece|pop)\b(?! of)": "each",
    r"\bthe sum of (?=\w+ [A-Z])": "",
    r"\bcreate (.+?) in (?:eir|their) (?:own )?possession": r"gain \1",
    r"(?<!has) in (?:eir|their) (?:own )?possession": "",
    r"(?<=\w) (?:lol|haha|btw|please|ok|right)\W*$": "",
}
_YOU = re.compile(r"\b[Yy]ou(?:(r)|('re))?\b")
_THIRD_PERSON = {r"\byou have\b": "e has", r"\byou(?:'re| are)\b": "e is", r"(?<=than )you\b": "e"}
_ALSO_THINGS = ("point", "token", "coin", "credit", "mark", "share", "card")
"""The grammar has these words for other purposes."""
_FUNDS = ("jackpot", "treasury", "kitty", "pot")
_SHARED = re.compile(r"\ban? (?:shared|common|communal|central|club) (pool|fund|bank|chest|pile)\b")
_OPTIONS = re.compile(
    r"\b(?:ha(?:s|ve) an? ([a-z]+)[,:]?(?: \(| which is| either| one of)*|(?:is|are) either|picks"
    r"|chooses) ?((?:(?:an? )?[a-z]+, )*(?:an? )?[a-z]+,? or (?:an? )?(?!not|off|false|no\b|more|"
    r"less|none)[a-z]+)(?=[,.;)]|$| and| by)"
)
_GAINS = frozenset({"get", "gets", "gain", "gains", "earn", "earns", "buy", "receive", "receives"})


def plainly(sentences: Sequence[Words], grammar: Grammar) -> list[Words]:
    texts = [_with_a_player(_in_plain_words(each.text)) for each in sentences]
    names = _counted([tokenise(each) for each in texts], grammar)
    names += _SHARED.findall(" ".join(texts))
    for listed in (it for text in texts for it in _OPTIONS.finditer(text)):
        if re.search(r"ly\b.*ly$", listed[2]):
            continue  # They say how, and not what.
        names += re.findall(r"\b(?!or\b|an?\b)[a-z]+", f"{listed[1] or ''} {listed[2]}")
    named = re.compile("|".join(rf"\b{re.escape(it)}\b" for it in (*names, *_FUNDS)))
    texts = [named.sub(lambda it: it[0].title(), each) for each in texts]
    return [
        was if was.text == now else tokenise(now) for was, now in zip(sentences, texts, strict=True)
    ]


def _in_plain_words(text: str) -> str:
    for pattern, plain in _PLAINER.items():
        text = re.sub(pattern, plain, text, flags=re.IGNORECASE)
    return text


def _with_a_player(text: str) -> str:
    """The first `you` is anyone, unless somebody has been spoken of."""
    first = _YOU.search(text)
    if first and not re.search(r"(?i)player|everyone|everybody|anyone", text[: first.start()]):
        anyone = "a Player's" if first[1] else "a Player is" if first[2] else "a Player"
        text = text[: first.start()] + anyone + text[first.end() :]
    for pattern, third_person in _THIRD_PERSON.items():
        text = re.sub(pattern, third_person, text)
    return text


def _counted(sentences: Sequence[Words], grammar: Grammar) -> list[str]:
    """What a rule counts, as in `5 gold stars`, is a name although it has no capital."""
    found: set[str] = set()
    whole = " ".join(each.text for each in sentences)
    for words in sentences:
        chart, said = Chart(declaring_grammar(), words.tokens), [it.word for it in words.tokens]
        for at in range(1, len(said)):
            is_one = said[at - 1] == "a" and not _GAINS.isdisjoint(said[max(at - 2, 0) : at])
            if not (is_one or chart.probe("count", at - 1)):
                continue
            run = [it for n, it in enumerate(said[at : at + 2], at) if chart.probe("plain word", n)]
            run = run if run[:1] == [said[at]] else []
            is_two = len(run) == 2 and all(_is_a_noun(it, grammar) for it in run)
            name = " ".join(run) if is_two and not words.tokens[at + 1].after_comma else said[at]
            one = singular_of(name)
            if run and _is_a_noun(run[0], grammar) and (not is_one or whole.count(one) > 1):
                found |= {name, one, with_s(one)}
    return sorted(found, key=len, reverse=True)


def _is_a_noun(word: str, grammar: Grammar) -> bool:
    is_free = word not in grammar.words and word not in declaring_grammar().words
    return is_free or singular_of(word) in _ALSO_THINGS


def is_a_slip(name: str, known: Sequence[str]) -> bool:
    """It is more likely to be a holding misspelt than a new one."""
    return bool(process.extractOne(name, known, scorer=fuzz.ratio, score_cutoff=75))
