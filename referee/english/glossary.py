"""Lists a vocabulary for the players, from its declarations."""

from dataclasses import dataclass

from referee.english.restating import plainest, plural
from referee.english.vocabulary import Vocabulary

_NAMES_SHOWN = 8


@dataclass(frozen=True)
class Glossary:
    things: tuple[str, ...]
    properties: tuple[str, ...]
    events: tuple[str, ...]
    conditions: tuple[str, ...]
    effects: tuple[str, ...]
    figures: tuple[str, ...]
    periods: tuple[str, ...]
    spans: tuple[str, ...]
    actions: tuple[str, ...]
    phrases: tuple[str, ...]


def glossary_of(vocabulary: Vocabulary) -> Glossary:
    def phrases(*sorts: str) -> tuple[str, ...]:
        said = (plainest(each.name) for sort in sorts for each in vocabulary.all(sort))
        return tuple(dict.fromkeys(said))

    def with_names(kind: str) -> str:
        values = dict.fromkeys(value for _, value in vocabulary.names.get(kind, ()))
        names = [vocabulary.shown(kind, value) for value in values]
        listed = ", ".join([*names[:_NAMES_SHOWN], *["..."] * (len(names) > _NAMES_SHOWN)])
        return f"{kind}: {listed}" if listed and kind != vocabulary.action_kind else kind

    goods = [f"<Player> (has|gains|loses|pays) <{kind}>" for kind in vocabulary.goods]
    return Glossary(
        things=tuple(map(with_names, vocabulary.kinds)),
        properties=tuple(
            f"<{each.of}>'s {plural(each.name) if each.counted else each.name}"
            for each in vocabulary.all("attribute")
        ),
        events=phrases("event"),
        conditions=phrases("fact", "relation"),
        effects=(*(each.replace("|", "/") for each in goods), *phrases("verb")),
        figures=tuple(
            f"<{each.of}> {each.verb.partition('|')[0]} <{each.gives}>"
            if each.verb
            else f"<{each.of}>'s {each.name} is <{each.gives}>"
            for each in vocabulary.all("figure")
        ),
        periods=phrases("period"),
        spans=phrases("span"),
        actions=tuple(f"[{form}]" for form in vocabulary.forms),
        phrases=phrases("phrase"),
    )
