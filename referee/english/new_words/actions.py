"""Finds that a rule allows its new Action, where no sentence says that a Player may perform it."""

from collections.abc import Sequence
from dataclasses import replace

from referee.english import tree as t
from referee.english.meaning.causes import named_form
from referee.english.new_words.words import NewWord
from referee.english.vocabulary import Vocabulary


def implied_grant(
    word: NewWord, provisions: Sequence[t.Provision], vocabulary: Vocabulary, is_open: bool
) -> t.Grant | None:
    """To call it `the early Action [X]`, or to give it a cost and an effect, is to allow it.

    Unless it `is_open` to all, it may be performed only where its one use can be made of it.
    """
    about = [it for it in provisions if named_form(getattr(it, "conditions", ())) == word.name]
    uses = [each for each in about if isinstance(each, t.Trigger)]
    player, act = t.Var(1, t.PLAYER), t.Var(2, word.kind)
    sorts = [
        replace(condition, args=(act,))
        for each in uses
        for condition in each.conditions
        if isinstance(condition, t.Atom) and condition.word.kinds == (word.kind,)
    ]
    paid = {isinstance(it, t.Transfer) and it.must for each in uses for it in each.effects}
    is_set_out = bool(uses) and len(about) > len(uses)
    if not (is_open or sorts or is_set_out or (word.is_sold and paid == {True})):
        return None
    if len(uses) == 1 and not is_open:
        return t.canonical(t.Grant(word.name, uses[0].conditions))
    event = t.Atom(vocabulary.occasions[word.kind], (player, act))
    named = t.Is(act, t.Name(word.kind, word.name))
    return t.canonical(t.Grant(word.name, (event, named, *sorts)))
