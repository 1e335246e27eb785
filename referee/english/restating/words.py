"""The forms of single words and phrases: plurals, articles and verbs that agree."""

import re
from collections.abc import Sequence
from typing import Literal

from referee.english.grammar.lexicon import is_having
from referee.english.grammar.phrases import PREPOSITIONS
from referee.english.parsing.inflection import forms, with_s, without_s
from referee.english.tree import PLAYER
from referee.mechanics.declarations import Declaration
from referee.mechanics.scope import field_name

Mood = Literal["is", "not", "plain", "perfect", "plural"]


def plainest(phrase: str) -> str:
    """A pattern with the first of each choice, and nothing that may be left out."""
    while (shorter := re.sub(r"\[[^\[\]]*\]", "", phrase)) != phrase:
        phrase = shorter
    while (shorter := re.sub(r"\(([^()|]*)[^()]*\)", r"\1", phrase)) != phrase:
        phrase = shorter
    return " ".join(phrase.split())


def plural(noun: str) -> str:
    words = noun.split()
    head = next(
        (at - 1 for at, word in enumerate(words) if at and word.lower() in PREPOSITIONS), -1
    )
    words[head] = words[head] if words[head].endswith("os") else with_s(words[head])
    return " ".join(words)


def plural_of(word: Declaration) -> str:
    """That of a counted number. Gold has none, as the name of its field shows."""
    if word.field.endswith("ves") and word.name.endswith(("f", "fe")):
        return word.name.removesuffix("e")[:-1] + "ves"
    return word.name if word.field == field_name(word.name) else plural(word.name)


def article(words: str) -> str:
    return f"an {words}" if words[0].lower() in "aeiou" else f"a {words}"


def listing(items: Sequence[str], joint: str = "and") -> str:
    return f" {joint} ".join(items)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def phrase_of(word: Declaration) -> str:
    if word.sort == "goods":
        return f"<{PLAYER}> has <{word.name}>"
    return plainest(word.phrases[-1] if word.sort == "fact" and is_having(word) else word.name)


def with_a_subject(word: Declaration) -> str:
    """Of `at the end of <Player's> Turn` and `<Player> ends a Turn`, the second."""
    phrases = (phrase_of(word), *map(plainest, word.phrases))
    return next((each for each in phrases if re.match(r"<[^<>']+> ", each)), phrases[0])


def agreeing(verb: str, subject: str, mood: Mood) -> str:
    if mood == "not":
        be = "are" if subject == "you" else "is"
        return (
            f"{be} not"
            if verb == "is"
            else f"{'do' if subject == 'you' else 'does'} not {without_s(verb)}"
        )
    return inflected(verb, "plural" if subject == "you" and mood == "is" else mood)


def inflected(words: str, mood: Mood) -> str:
    verb, space, rest = words.partition(" ")
    if mood == "perfect":
        found = forms(without_s(verb.lower())).participle
        regular = [each for each in found if not each.endswith("ied") or verb.endswith("ies")]
        verb = "been" if verb == "is" else verb[0] + min(regular, key=len)[1:]
    elif mood != "is":
        verb = "are" if (verb, mood) == ("is", "plural") else without_s(verb)
    return verb + space + rest
