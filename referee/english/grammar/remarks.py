"""Tells words that only colour a rule from words that could bear on what it does.

It errs on the side of bearing. Then the rule is left to the players and its author is told, where
the other mistake would have the referee enforce half of it.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from referee.english.grammar.numbers import ORDINALS, TENS, UNITS
from referee.english.parsing.chart import Chart
from referee.english.parsing.inflection import forms, plurals
from referee.english.parsing.patterns import Grammar
from referee.english.parsing.tokens import Token, Words, words_of
from referee.english.vocabulary import Vocabulary


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _verbs(text: str) -> frozenset[str]:
    found = forms(*text.split())
    return found.present | found.past | found.participle | found.ing


_BINDING = (
    _words("""may must shall can will should only unless except if when whenever while
    until provided instead otherwise but although though each every per illegal legal void
    exempt immune free once twice half double extra additional further more less most least
    bonus penalty reward award exception effect rule rules game speaker referee player players
    true truth false lie myth joke kidding rumour rumor pretend suppose optional compulsory
    mandatory discretion permission consent agree agrees agreement random again none nothing
    nobody anybody everybody same different first last next offence offences fee fees toll tolls
    payment payments charge charges sum amount prize money debt debts price temporary permanent
    cumulative""")
    | _verbs("""allow permit forbid prohibit prevent ban apply count cancel ignore waive
    suspend expire repeal exclude include exempt except override replace undo reverse avoid
    protect require gain lose earn pay cost win receive collect give take steal swap exchange
    skip miss increase reduce halve remove destroy become decide judge consider deem choose
    claim tell say refuse bar restrict limit need affect spare forgive excuse pardon refund repay
    reimburse lapse lift revoke rescind postpone defer""")
    | frozenset(UNITS[2:] + TENS + ORDINALS[1:])
)
_POINTING = _words(
    "this that these those it its they them their e em eir such so following above below"
)
_NEGATIVE = _words("not no never neither nor without")
_COLOUR = _words(
    """well rather notoriously famously sadly happily alas terribly awfully frightfully quite very
    lovely nice pleasant tiring thirsty hungry famous notorious dull boring fun delicious popular
    always traditionally hard heavy fragile expensive noisy crowded lucky rude polite"""
)
"""Words that show a sentence to be an opinion."""
_FRAMING = _words("""may must shall only unless except if when whenever while until provided
    following follows below next rule rules proposal proposals apply applies effect true truth
    false lie myth joke kidding rumour rumor pretend suppose told optional compulsory mandatory
    discretion permission consent agree agrees agreement speaker referee illegal legal void
    exempt allowed forbidden permitted not no never nobody gain gains lose loses pay pays cost
    costs win wins""")
"""Words by which a sentence could bear on the ones after it."""
_EVERYDAY = _words(
    "can will should but although though each every more less most least again everybody anybody "
    "nothing"
) | _verbs("take give say get become")
_GRUMBLING = _words("nobody nothing everybody anybody will should more less most") | _verbs(
    "take give say get become tell need limit"
)
_LENIENT = _words("fine okay ok welcome acceptable safe matter mind bother worry offenders culprit")
_OF_PLAY = _verbs(
    "move go sit wait stay stop return start begin play pass roll throw toss flip draw drop put "
    "place leave carry hold wear use perform send swap vote immobilise paralyse freeze detain "
    "delay halt slow trap imprison jail"
)
MEANS_MORE = re.compile(
    r"(?:eliminat|disqualif|expel|remov|skip|ban(?:s|ned|ish|$)|suspend|exempt|immun|void|illegal|invalid|"
    r"kill|dead"
    r"|ignor|cancel|repeal|penali|punish|fined|winner|victor|loser|impassab|inaccess|unreach|shut)"
)
"""Words that nobody would take for a mere label."""
_CIRCUMSTANCES = _words(
    "in on at during after before outside without for by from with beyond past where"
)
_STAYS_AS_IT_IS = re.compile(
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


@lru_cache(maxsize=64)
def _game_words(vocabulary: Vocabulary) -> tuple[frozenset[str], frozenset[str]]:
    """The words for what play is made of, and the first words of the names of things."""
    sorts = ("kind", "attribute", "period", "figure")
    nouns = [
        words_of(noun) for sort in sorts for each in vocabulary.all(sort) for noun in each.phrases
    ]
    names = [
        words_of(name)
        for kind, names in vocabulary.names.items()
        if kind in vocabulary.goods or vocabulary.kinds.get(kind)
        for name, _ in names
    ]
    whole = {word for words in nouns if len(words) == 1 for word in (words[0], *plurals(words[0]))}
    named = {word for words in names if len(words) == 1 for word in (words[0], *plurals(words[0]))}
    return frozenset(whole - {"time", "times"}), frozenset(named)


def _bears(tokens: Sequence[Token], vocabulary: Vocabulary) -> bool:
    nouns, _ = _game_words(vocabulary)
    return any(
        token.word in _BINDING
        or token.word in nouns
        or not (token.word.isalpha() or token.word in ("'s", "(", ")"))
        for token in tokens
    )


def has_game_words(tokens: Sequence[Token], vocabulary: Vocabulary) -> bool:
    names = _game_words(vocabulary)[1]
    return _bears(tokens, vocabulary) or any(each.word in names for each in tokens)


def is_a_motive(words: Words, vocabulary: Vocabulary, grammar: Grammar) -> bool:
    """Whether it is no more than a grumble, if all the rest of its rule forbids.

    Only an exception could bear on a ban, and a sentence that allows nothing makes none.
    """
    tokens, (nouns, names) = words.tokens, _game_words(vocabulary)
    said = {token.word for token in tokens}
    chart = Chart(grammar, tokens)
    has_a_name = any(
        chart.probe(each, at)
        for at, token in enumerate(tokens)
        for each in ("name", "noun", "verb", "attribute")
        if token.is_capital and at
    )
    return (
        _is_plain(tokens)
        and not (has_a_name or said & (nouns | names | (_BINDING - _GRUMBLING) | _LENIENT))
        and not any(map(MEANS_MORE.match, said))
        and tokens[0].word not in ("not", "e", *_CIRCUMSTANCES)
        and not words.cues & {"however", "still"}
    )


def is_flavour(
    words: Words, vocabulary: Vocabulary, grammar: Grammar, follows_a_provision: bool
) -> bool:
    """For a whole sentence that the grammar could not read."""
    tokens, (nouns, names) = words.tokens, _game_words(vocabulary)
    said = {token.word for token in tokens}
    opinions = _COLOUR & {it.word for at, it in enumerate(tokens) if not _in_a_name(tokens, at)}
    is_opinion = bool(opinions) or words.text.rstrip().endswith("!")
    terms = said & names or any(token.is_capital and token.word != "i" for token in tokens[1:])
    subjects = [it for _, it in Chart(grammar, tokens).probe("single", 0)]
    is_of_the_game = (
        any(it.kind for it in subjects) or tokens[0].word.endswith("ing") if tokens else False
    )
    if (
        not (follows_a_provision or is_of_the_game)
        and _is_plain(tokens)
        and not said & ((_BINDING - _EVERYDAY) | _FRAMING | nouns)
    ):
        # It can bear on what follows only by speaking of that, or of what play is made of.
        return True
    if not follows_a_provision and _is_a_lament(words):
        return True
    is_rhetorical = words.text.rstrip().endswith("?") and not said & (_FRAMING - _NEGATIVE)
    if is_rhetorical and _is_plain(tokens):
        return True
    if _AN_IDIOM.fullmatch(" ".join(each.word for each in tokens)):
        return True
    if _bears(tokens, vocabulary) or "however" in words.cues:
        return False
    pointers = [
        token.word
        for token, after in pairwise([*tokens, tokens[0]])
        if not after.word.endswith("ly")
    ]
    if _POINTING.intersection(pointers):
        return False
    if is_opinion and (opinions or not said & _NEGATIVE):
        return True
    return not (terms or is_of_the_game or said & _CIRCUMSTANCES)


def _in_a_name(tokens: Sequence[Token], at: int) -> bool:
    return tokens[at].is_capital and (at > 0 or any(it.is_capital for it in tokens[1:2]))


def _is_a_lament(words: Words) -> bool:
    """A question or an opinion, which leads up to a rule and lays nothing down."""
    text, said = words.text.rstrip(), {token.word for token in words.tokens}
    is_vague = not said & _FRAMING and (text.endswith("?") or _TOO_MUCH.search(text))
    return _is_plain(words.tokens) and bool(is_vague or _PERSONAL.search(text))


def _is_plain(tokens: Sequence[Token]) -> bool:
    return all(
        token.word.isalpha() or token.word in ("'s", "(", ")", ";", ":", "?") for token in tokens
    )


def remark_grammar(vocabulary: Vocabulary) -> Grammar:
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
            if _is_plain(rest) and not said & (_FRAMING | {"and", "but", "so"}):
                yield end, True
            return
        if (
            _bears([it for it in rest if it.word not in ("everybody", "nobody")], vocabulary)
            or said & (_NEGATIVE | {"and", "or"})
            or said & _game_words(vocabulary)[1]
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
            if last.is_capital or last.after_comma or last.word in _NEGATIVE | {"and", "or"}:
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
        if at == 0 and _PREAMBLE.fullmatch(" ".join(said)) and not _FRAMING.intersection(said):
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
        has_terms = said & _game_words(vocabulary)[1] or any(it.is_capital for it in tokens[at:end])
        if not (
            has_terms
            or _bears(tokens[at:end], vocabulary)
            or said & (_NEGATIVE | _OF_PLAY | {"or", "zero", "one"})
        ) and not any(map(MEANS_MORE.match, said)):
            yield end, True

    def plain_word(tokens: Sequence[Token], at: int) -> Iterator[tuple[int, bool]]:
        """A noun that only says what a sum is for, as in `a cleaning charge`."""
        word = tokens[at].word
        if not (_bears(tokens[at : at + 1], vocabulary) or _HOW_OFTEN_OR_MUCH.search(word)):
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


_GOING_ON = _words("; and but for per if unless when whenever while") | {""}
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
_AN_IDIOM = re.compile(r"(?:it )?serves \w+ right|that is (?:what|why) (?:\w+ ){1,3}(?:is|are) for")
_TOO_MUCH = re.compile(r"\b(?:is|are|seems?) (?:far |much |a bit )?too [a-z]+")
_PERSONAL = re.compile(
    r"\b(?:(?:struck|strikes|annoys|bothers|seems to) me|I(?:'m| am) (?:sick|tired|fed up)"
    r"|I(?:'ve| have) (?:always|never|often) (?:thought|felt|liked|wondered))\b"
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
        return bool({token.word for token in tokens[at:end]} & _COLOUR)
    return first.after_comma and first.word in ("since", "as", "being")
