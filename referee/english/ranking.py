"""Puts the parses of a sentence in order. The first that have a meaning are its readings."""

from referee.english import syntax as s
from referee.english.tree import PLAYER, walk


def rank(parse: object) -> tuple[int, int]:
    """One long phrase is preferred to the two short ones that its words could also be.

    After that, words describe the nearest thing before them that they can.
    """
    nodes = list(walk(parse))
    phrases = len({id(node) for node in nodes if isinstance(node, s.Say | s.Does)})
    # `at the end of the week` recurs, unless it is said of someone from the sentence before.
    goes_on = any(isinstance(it, s.Part) and it.subject == s.Pronoun("e", PLAYER) for it in nodes)
    delays = sum(isinstance(it, s.Qualifier) and it.sort == "later" for it in nodes)
    return phrases, sum(map(_strain, nodes)) + delays * (not goes_on)


def _strain(node: object) -> int:
    """How far one part of a parse is from the plainest way of taking its words."""
    match node:
        case s.Say(adjuncts=adjuncts) | s.Does(adjuncts=adjuncts):
            return len(adjuncts) + sum(s.takes(each, s.Thing(PLAYER)) for each in adjuncts)
        case s.Thing(kind):
            return max(len(node.mods) - len(node.sort) - 1, 0) * (2 if kind == PLAYER else 1)
        case s.Figuring(figure):
            return figure.adds  # what something earns comes to the same as a plain gain
        case s.Passing(source, must=must):
            return must and source != s.HOLE
        case s.Pronoun("doing") | s.Ever():
            return 1
        case s.Joined(_, (s.Does(blanks=blanks), *_)):
            return bool(blanks) and not any(blanks)  # in `Pushes or Pulls a Player`, both do
        case s.Becoming(span=span):
            return -(span is not None)  # `is Rich until noon` says how long that lasts
        case s.Statement(fronted, (s.Part(_, s.May(), late), *rest)):
            # `may sing after dancing` says which part of the Turn that is, and in
            # `may perform [X], a free Action`, the last words describe that one.
            anew = sum(_is_any_action(each.subject) for each in rest)
            return 3 * (anew + sum(each.sort == "when" for each in (*fronted, *late)))
    return 0


def _is_any_action(noun: object) -> bool:
    return isinstance(noun, s.Thing) and "action" in noun.flags and noun.det == "a"
