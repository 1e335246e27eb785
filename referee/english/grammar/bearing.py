"""The words that could bear on what a rule does, as against those that only colour it.

It errs on the side of bearing. Then the rule is left to the players and its author is told, where
the other mistake would have the referee enforce half of it.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from referee.english.grammar.numbers import ORDINALS
from referee.english.parsing.inflection import forms, plurals
from referee.english.parsing.tokens import Token, words_of
from referee.english.vocabulary import Vocabulary
from referee.rulebook.numerals import TENS, UNITS
from referee.rulebook.wordlists import word_set


def verb_forms(text: str) -> frozenset[str]:
    found = forms(*text.split())
    return found.present | found.past | found.participle | found.ing


BINDING = (
    word_set("""may must shall can will should only unless except if when whenever while
    until provided instead otherwise but although though each every per illegal legal void
    exempt immune free once twice half double extra additional further more less most least
    bonus penalty reward award exception effect rule rules game speaker referee player players
    true truth false lie myth joke kidding rumour rumor pretend suppose optional compulsory
    mandatory discretion permission consent agree agrees agreement random again none nothing
    nobody anybody everybody same different first last next offence offences fee fees toll tolls
    payment payments charge charges sum amount prize money debt debts price temporary permanent
    cumulative""")
    | verb_forms("""allow permit forbid prohibit prevent ban apply count cancel ignore waive
    suspend expire repeal exclude include exempt except override replace undo reverse avoid
    protect require gain lose earn pay cost win receive collect give take steal swap exchange
    skip miss increase reduce halve remove destroy become decide judge consider deem choose
    claim tell say refuse bar restrict limit need affect spare forgive excuse pardon refund repay
    reimburse lapse lift revoke rescind postpone defer""")
    | frozenset(UNITS[2:] + TENS + ORDINALS[1:])
)
NEGATIVE = word_set("not no never neither nor without")
COLOUR = word_set(
    """well rather notoriously famously sadly happily alas terribly awfully frightfully quite very
    lovely nice pleasant tiring thirsty hungry famous notorious dull boring fun delicious popular
    always traditionally hard heavy fragile expensive noisy crowded lucky rude polite"""
)
"""Words that show a sentence to be an opinion."""
FRAMING = word_set("""may must shall only unless except if when whenever while until provided
    following follows below next rule rules proposal proposals apply applies effect true truth
    false lie myth joke kidding rumour rumor pretend suppose told optional compulsory mandatory
    discretion permission consent agree agrees agreement speaker referee illegal legal void
    exempt allowed forbidden permitted not no never nobody gain gains lose loses pay pays cost
    costs win wins""")
"""Words by which a sentence could bear on the ones after it."""
MEANS_MORE = re.compile(
    r"(?:eliminat|disqualif|expel|remov|skip|ban(?:s|ned|ish|$)|suspend|exempt|immun|void|illegal|invalid|"
    r"kill|dead"
    r"|ignor|cancel|repeal|penali|punish|fined|winner|victor|loser|impassab|inaccess|unreach|shut)"
)
"""Words that nobody would take for a mere label."""


@lru_cache(maxsize=64)
def game_words(vocabulary: Vocabulary) -> tuple[frozenset[str], frozenset[str]]:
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


def bears(tokens: Sequence[Token], vocabulary: Vocabulary) -> bool:
    nouns, _ = game_words(vocabulary)
    return any(
        token.word in BINDING
        or token.word in nouns
        or not (token.word.isalpha() or token.word in ("'s", "(", ")"))
        for token in tokens
    )


def has_game_words(tokens: Sequence[Token], vocabulary: Vocabulary) -> bool:
    names = game_words(vocabulary)[1]
    return bears(tokens, vocabulary) or any(each.word in names for each in tokens)


def is_plain(tokens: Sequence[Token]) -> bool:
    return all(
        token.word.isalpha() or token.word in ("'s", "(", ")", ";", ":", "?") for token in tokens
    )
