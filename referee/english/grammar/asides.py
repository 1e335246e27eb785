"""Finds the words within a sentence that add colour and nothing else."""

import re
from collections.abc import Iterator, Sequence

from referee.english.grammar.bearing import (
    COLOUR,
    FRAMING,
    MEANS_MORE,
    NEGATIVE,
    bears,
    game_words,
    has_game_words,
    is_plain,
    verb_forms,
)
from referee.english.parsing.patterns import Grammar
from referee.english.parsing.tokens import Token
from referee.english.vocabulary import Vocabulary
from referee.rulebook.wordlists import word_set

_OF_PLAY = verb_forms(
    "move go sit wait stay stop return start begin play pass roll throw toss flip draw drop put "
    "place leave carry hold wear use perform send swap vote immobilise paralyse freeze detain "
    "delay halt slow trap imprison jail"
)
_STAYS_AS_IT_IS = re.compile(
    r"(?:all )?other [a-z]+ (?:may|can|must|are) (?:be )?[a-z]+ as (?:usual|normal|before)$|"
    r"(?:the|all|any|every)? ?(?:usual|normal|ordinary|other|existing|standard) (?:[\w']+ ){1,5}"
    r"(?:(?:is|are|remains?|stays?) (?:unaffected|unchanged|not affected|the same|as (?:it is|"
    r"they are|before|usual|normal)|in force)|appl(?:y|ies)(?: as (?:usual|normal))?)$"
)
_REASONS = (
    "to",
    "because",
    "since",
    "as",
    "for",
    "in",
    "by",
    "out",
    "when",
    "(",
    "which",
    "being",
    "on",
    "owing",
    "the",
    "thanks",
)
_GOING_ON = word_set("; and but for per if unless when whenever while") | {""}
_TRIMMINGS = {
    "any": re.compile(
        r"for (?:the|sheer|eir|general|pure) .*"
        r"|(?:in|as) (?:interest|fees|fines|wages|tips|change|overtime|tax)"
        r"|in a (?:shower|blaze|puff|fit|flash|burst) of .*"
    ),
    "loss": re.compile(r"for (?:[a-z]+ )?[a-z]+ing\b.*|towards .*|down (?:the|a) .*"),
    "gain": re.compile(r"from (?:under|behind|down|inside) .*|(?:and|plus) (?:a|some) .* of .*"),
}
"""By what they may follow. `gains a Coin for singing` may set a condition, as a fine cannot."""
_A_PLAYER = re.compile(
    r"(?:[eo]r|ee|ist|[ae]nt|est)s?$|^(?:host|landlord|left|right|rest|poor|rich|victim|target"
    r"|neighbour|rival|guest|ones?|latter|former|others?)s?$"
)
_AFTERWORD = re.compile(
    r"(?:(?:is|are) (?:advised|encouraged|invited|urged) to|(?:should|may) (?:feel|be ashamed)"
    r"|feels|deserves) ?"
)
_AN_ABSOLUTE = re.compile(r"the (?:[a-z]+ ){1,2}being(?: [a-z]+){1,3}")
_HOW_OFTEN_OR_MUCH = re.compile(r"(?:ly|al|mum|ble|ed|ive|ent|ant|ary|ring|^one|^off)$")
_PROCLAIMED = re.compile(
    r"(?:be it|let it be|it is) (?:enacted|known|resolved|decreed|ordered|proposed|agreed)"
    r"|(?:i|we) (?:propose|move|decree|suggest)|please note|notice is given"
    r"|(?:[a-z]+ ){1,4}(?:regrets?|announces?|decrees?|reminds? passengers)"
)
_PAST_THE_LIMIT = re.compile(
    r"(?:a|any) (?:(?:loss|gain|increase|decrease|change) (?:that|which) would (?:take|put|bring) "
    r"it (?:higher|lower) (?:leaves|takes|stops) it (?:at|to) (?:minus )?-?\w+(?: instead)?"
    r"|purchase (?:that|which) would (?:exceed|break) (?:this|that|the) limit is illegal)"
)
_CONCESSION = re.compile(
    r"(?:regardless of|irrespective of|no matter|whether or not|even (?:if|when|though)) (?!the "
    r"(?:result|roll|outcome|above|foregoing)$|(?:any other )?rule)"
)
_PREAMBLE = re.compile(
    r"(?:(?:in order |so as )?to (?:encourage|discourage|deter|reward|keep|help|reflect|add|speed|"
    r"liven|spice|celebrate|mark|ease|promote|curb|ensure|be fair)|because|owing to|due to|"
    r"in (?:the interests? of|honour of|recognition of|keeping with|memory of)|for the sake of|"
    r"for (?:reasons of|\w+ reasons)|by (?:ancient |long )?(?:tradition|custom)|as "
    r"(?:everybody|we all) knows?)"
    r"(?: .*)?|(?:the )?[a-z]+(?: [a-z]+)? being (?:what .*|(?:[a-z]+ ?){1,4})"
)
_A_GROUND = re.compile(r"(?:since|because) (?:that|it|there|they|we|everybody)\b")
_WHY = re.compile(
    r"(?:in|as|by way of) (?:a |an )?(?:\w+ )?(?:compensation|consolation|thanks|recognition|"
    r"gratitude|apology|tip|souvenir|keepsake|damages|punishment)\b.*"
    r"|for eir (?:trouble|troubles|pains|efforts?|patience|cheek|\w+ness|\w+ity|\w+ence)"
    r"|for the (?:privilege|pleasure|trouble|inconvenience)"
    r"|out of \w+|because .*|(?:on account of|owing to|thanks to) .*"
)


def aside_grammar(vocabulary: Vocabulary) -> Grammar:
    def flavour(tokens: Sequence[Token], at: int) -> Iterator[tuple[int, bool]]:
        """A purpose or a reason, up to the next comma."""
        first = tokens[at]
        end = at + 1
        while (
            tokens[end].word not in ("", ";")
            and tokens[end - 1].word != ")"
            and (first.word == "(" or not tokens[end].after_comma)
        ):
            end += 1
        rest = tokens[at + 1 : end]
        if first.after_comma and _AN_ABSOLUTE.fullmatch(" ".join(it.word for it in tokens[at:end])):
            if not has_game_words(rest, vocabulary):
                yield end, True
            return
        said = {token.word for token in rest}
        if first.word not in _REASONS or not rest or at == 0 or first.text == "FOR":
            return
        if first.after_comma and _A_GROUND.match(" ".join(it.word for it in tokens[at:end])):
            if is_plain(rest) and not said & (FRAMING | {"and", "but", "so"}):
                yield end, True
            return
        if (
            bears([it for it in rest if it.word not in ("everybody", "nobody")], vocabulary)
            or said & (NEGATIVE | {"and", "or"})
            or said & game_words(vocabulary)[1]
        ):
            return
        if any(token.is_capital for token in rest) or not _is_reason(tokens, at, end):
            return
        yield end, True

    def trimming(tokens: Sequence[Token], at: int) -> Iterator[tuple[int, str]]:
        """After a gain or a loss: what it is for, where it comes from or where it goes."""
        if [each.word for each in tokens[at : at + 2]] == ["for", "free"]:
            yield at + 2, "gain"
        for end in range(at + 2, min(at + 9, len(tokens))):
            words, last = tokens[at:end], tokens[end - 1]
            if last.is_capital or last.after_comma or last.word in NEGATIVE | {"and", "or"}:
                break
            if has_game_words(words[1:], vocabulary) or last.word in _OF_PLAY:
                break
            if tokens[end].after_comma or tokens[end].word in _GOING_ON:
                text = " ".join(each.word for each in words)
                yield from ((end, it) for it, said in _TRIMMINGS.items() if said.fullmatch(text))

    def stranger(tokens: Sequence[Token], at: int) -> Iterator[tuple[int, bool]]:
        """Somebody who is paid and is plainly no Player, as in `pays the ferryman`."""
        word = tokens[at + 1]
        is_plain = word.word.isalpha() and not (word.is_capital or _A_PLAYER.search(word.word))
        if tokens[at].word == "the" and is_plain and not has_game_words([word], vocabulary):
            yield at + 2, True

    def afterword(tokens: Sequence[Token], at: int) -> Iterator[tuple[int, bool]]:
        """What a Player is told to feel or advised to do, at the end of a sentence."""
        rest = tokens[at:-1]
        if _AFTERWORD.match(" ".join(each.word for each in rest)) and not (
            any(each.is_capital or not each.word.isalpha() for each in rest)
            or {each.word for each in rest} & {"if", "unless", "when", "but", "and", "only"}
        ):
            yield len(tokens) - 1, True

    def proclaiming(tokens: Sequence[Token], at: int) -> Iterator[tuple[int, bool]]:
        """Whoever lays the rule down, as in `The Management regrets that`."""
        end = next((n for n in range(at, min(len(tokens), 9)) if tokens[n].word == "that"), 0)
        if at == 0 and _PROCLAIMED.fullmatch(" ".join(each.word for each in tokens[:end])):
            yield end, True

    def said_again(tokens: Sequence[Token], at: int) -> Iterator[tuple[int, bool]]:
        """What becomes of whatever would pass a limit that has just been set."""
        if _PAST_THE_LIMIT.fullmatch(" ".join(each.word for each in tokens[at:-1])):
            yield len(tokens) - 1, True

    def preamble(tokens: Sequence[Token], at: int) -> Iterator[tuple[int, bool]]:
        """A purpose or a reason that opens the sentence."""
        end = next((n for n in range(at + 1, len(tokens)) if tokens[n].after_comma), at)
        said = [token.word for token in tokens[at:end]]
        if at == 0 and _PREAMBLE.fullmatch(" ".join(said)) and not FRAMING.intersection(said):
            yield end, True

    def colour(tokens: Sequence[Token], at: int) -> Iterator[tuple[int, bool]]:
        """A few words that have nothing to do with the game."""
        end = next(
            (
                n
                for n in range(at + 1, len(tokens))
                if tokens[n].after_comma or tokens[n].word in ("", ";", ":", "and")
            ),
            at,
        )
        said = {token.word for token in tokens[at:end]}
        has_terms = said & game_words(vocabulary)[1] or any(it.is_capital for it in tokens[at:end])
        if not (
            has_terms
            or bears(tokens[at:end], vocabulary)
            or said & (NEGATIVE | _OF_PLAY | {"or", "zero", "one"})
        ) and not any(map(MEANS_MORE.match, said)):
            yield end, True

    def plain_word(tokens: Sequence[Token], at: int) -> Iterator[tuple[int, bool]]:
        """A noun that only says what a sum is for, as in `a cleaning charge`."""
        word = tokens[at].word
        if not (bears(tokens[at : at + 1], vocabulary) or _HOW_OFTEN_OR_MUCH.search(word)):
            yield at + 1, True

    def colour_first(tokens: Sequence[Token], at: int) -> Iterator[tuple[int, bool]]:
        from referee.english.grammar import grammar_of  # of which this is a part

        for end, _ in colour(tokens, at) if tokens[at].word.endswith("s") else ():
            verb = next(
                (it.word for it in tokens[at:end] if it.word not in ("is", "has", "gets")), "is"
            )
            if (
                end > at + 1
                and tokens[end].word in ("and", ":")
                and verb not in grammar_of(vocabulary).words
            ):
                yield end, True

    def concession(tokens: Sequence[Token], at: int) -> Iterator[tuple[int, bool]]:
        """Words that say what makes no difference."""
        end = next(
            (
                n
                for n in range(at + 1, len(tokens))
                if tokens[n].after_comma or tokens[n].word in ("", ";", ")")
            ),
            at,
        )
        said = [token.word for token in tokens[at:end]]
        if _CONCESSION.match(" ".join(said)) and not {
            "and",
            "but",
            "unless",
            "except",
            "only",
            "may",
            "must",
        }.intersection(said):
            yield end, True

    def unchanged(tokens: Sequence[Token], at: int) -> Iterator[tuple[int, bool]]:
        if _STAYS_AS_IT_IS.match(" ".join(token.word for token in tokens[at:-1])):
            yield len(tokens) - 1, True

    def anything(tokens: Sequence[Token], at: int) -> Iterator[tuple[int, bool]]:
        """The rules that a claim to precedence names."""
        if not {token.word for token in tokens[at:]} & {
            "unless",
            "except",
            "if",
            "when",
            "only",
            "but",
            "while",
            "during",
        }:
            yield len(tokens) - 1, True

    def conflict(tokens: Sequence[Token], at: int) -> Iterator[tuple[int, bool]]:
        end = next((n for n in range(at + 1, len(tokens)) if tokens[n].after_comma), at)
        if any(
            token.word.startswith(("conflict", "disagree", "clash", "contradict"))
            for token in tokens[at:end]
        ):
            yield end, True

    return Grammar(
        scanners={
            "flavour": flavour,
            "proclaiming": proclaiming,
            "said again": said_again,
            "trimming": trimming,
            "stranger": stranger,
            "afterword": afterword,
            "colour": colour,
            "plain word": plain_word,
            "colour before an effect": colour_first,
            "concession": concession,
            "preamble": preamble,
            "unchanged": unchanged,
            "anything": anything,
            "conflict": conflict,
        }
    )


def _is_reason(tokens: Sequence[Token], at: int, end: int) -> bool:
    """`in the rain` and `when it rains` are conditions. `to pass the time` is not."""
    first, before = tokens[at], tokens[at - 1]
    if _WHY.fullmatch(" ".join(token.word for token in tokens[at:end])):
        return True
    if first.word == "for":
        # `for repairs`, and not `for singing` or `for a song`, which say when.
        word = tokens[at + 1].word
        return (
            not word.endswith("ing")
            and word not in ("a", "any", "the", "eir", "some", "as", "one")
            and tokens[end].word == ""
        )
    if first.word == "the":
        return first.after_comma and [it.word for it in tokens[end - 4 : end]] == [
            "being",
            "what",
            "it",
            "is",
        ]
    if first.word == "to":
        return before.word.startswith("[") and tokens[at + 1].word not in ("a", "the", "any", "eir")
    if first.word == "when":
        # After a day or an hour, it describes that time and does not narrow it.
        return first.after_comma and (before.is_capital or before.word.isdigit())
    if first.word == "(":
        return bool({token.word for token in tokens[at:end]} & COLOUR)
    return first.after_comma and first.word in ("since", "as", "being")
