"""The things that a sentence can say of a holding or an office, each in its own few words.

A declaration is any run of these, in any order, joined by words that say nothing more. So it needs
no frame, and one word that is neither keeps the sentence from being taken for a declaration.
"""

from functools import cache

from referee.english.grammar.numbers import add_to as add_counts
from referee.english.holdings.declarations import names
from referee.english.holdings.declarations.choices import add_choices
from referee.english.holdings.declarations.holders import add_holders, add_secrecy
from referee.english.holdings.declarations.numbers import add_numbers
from referee.english.holdings.declarations.offices import add_offices
from referee.english.parsing.patterns import Grammar, Scanner


@cache
def declaring_grammar() -> Grammar:
    """Its category `facts` gives all that some words say."""
    scanners: dict[str, Scanner] = {
        "capitals": names.capitals,
        "person": names.person,
        "plain word": names.plain_word,
        "label": names.label,
        "description": names.description,
    }
    grammar = Grammar(scanners=scanners)
    add_counts(grammar)
    for part in (add_holders, add_numbers, add_choices, add_offices, add_secrecy):
        part(grammar)
    return grammar
