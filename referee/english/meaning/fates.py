"""What holds only while something is decided: how it comes out, and who took which side."""

from referee.english import syntax as s
from referee.english import tree as t
from referee.english.meaning.scene import Scene
from referee.english.tree import PLAYER, Conditions, Effects
from referee.mechanics.declarations import Declaration


def _is_a_fate(word: Declaration) -> bool:
    return bool(word.during and (word.opposite or word.value)) and PLAYER not in word.kinds


def names_a_fate(part: s.Part) -> bool:
    said = (it for it in t.walk([part.subject, part.qualifiers]) if isinstance(it, s.Say))
    return any(_is_a_fate(each.word) for each in said)


def ruled_out(some: Conditions, others: Conditions) -> Conditions:
    """Those of the first that give something another fate than the others do."""
    ones, rivals = (
        [it for it in each if isinstance(it, t.Atom) and _is_a_fate(it.word)]
        for each in (some, others)
    )
    return tuple(a for a in ones if any(a.args == b.args and a.word != b.word for b in rivals))


def has_two_fates(node: object, known: Conditions = ()) -> bool:
    known += getattr(node, "conditions", ())
    inner = (*getattr(node, "effects", ()), *getattr(node, "then", ()))
    return bool(ruled_out(known, known)) or any(has_two_fates(each, known) for each in inner)


def took_a_side(who: t.Var, conditions: Conditions) -> bool:
    """As a voter has, who is one of many in the same happening."""
    atoms = (it for it in t.walk(conditions) if isinstance(it, t.Atom))
    return any(it.word.during and it.word.sort == "fact" and it.args[:1] == (who,) for it in atoms)


def for_each_side_taken(
    context: Conditions, effects: Effects, scene: Scene
) -> tuple[Conditions, Effects]:
    """`Whenever a Player votes for it, its author gains` is once for each who does."""
    first = next((it.term for it in scene.mentions if it.sentence == scene.sentence), None)
    who = first if first and first.kind == PLAYER else None
    if not (isinstance(who, t.Var) and took_a_side(who, context)) or who in t.variables(effects):
        return context, effects
    own = tuple(each for each in context if who in t.variables(each))
    return tuple(each for each in context if each not in own), (t.ForEach(who, own, effects),)
