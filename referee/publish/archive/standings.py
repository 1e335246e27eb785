"""The players side by side, in whatever fields the club's rules make public."""

from collections.abc import Iterator, Sequence

from referee.publish.archive.colours import colours
from referee.publish.archive.plots import Plot, plot
from referee.publish.archive.progress import Bookmark, Figures
from referee.publish.archive.public import Officers, PublicPlayer
from referee.publish.archive.record import PublicRecord


def title_of(field: str) -> str:
    """As a digest heads it."""
    return field.replace("_", " ").strip().title()


def columns(officers: Officers) -> list[str]:
    """The public fields that no panel shows already."""
    titles = {panel.title for panel in officers.panels}
    return [field for field in officers.fields if title_of(field) not in titles]


def ranked(players: Sequence[PublicPlayer]) -> list[PublicPlayer]:
    """By the first field that holds a number."""
    figures = (
        field for each in players for field, held in each.fields.items() if type(held) is int
    )
    first = next(figures, "")
    return sorted(
        players, key=lambda each: -held if type(held := each.fields.get(first)) is int else 0
    )


def public_figures(record: PublicRecord, changed: Sequence[Figures]) -> Iterator[Figures]:
    """A figure that was hidden when it was set stays hidden, whatever the rules say later."""
    for each in changed:
        if each.field in record.public_fields(record.version_at(each.at)):
            yield record.cleaned(each)


def plots(players: Sequence[PublicPlayer], bookmark: Bookmark) -> Iterator[Plot]:
    """Of each public number that has ever moved."""
    colour = colours(bookmark.members, [player.name for player in players])
    for field in bookmark.officers.fields:
        history = [each for each in bookmark.figures if each.field == field]
        if len({figure for each in history for figure in each.held.values()}) < 2:
            continue
        series = {}
        for player in players:
            if type(now := player.fields.get(field)) is int:
                past = [each for each in history if player.name in each.held]
                points = [(each.at.timestamp(), each.held[player.name]) for each in past]
                series[player.name] = [*points, (history[-1].at.timestamp(), now)]
        if series:
            yield plot(title_of(field), series, colour)
