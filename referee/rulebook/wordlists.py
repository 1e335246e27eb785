"""Lets a list of words be written as running text."""


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())
