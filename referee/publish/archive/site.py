"""Makes the pages that some changes call for. A full build is the changes since the founding."""

from collections.abc import Iterator

from referee.publish.archive.front_pages import FrontPages
from referee.publish.archive.game_pages import GamePages
from referee.publish.archive.ledger_pages import ledger_pages
from referee.publish.archive.map.atlas import Atlas
from referee.publish.archive.printer import Page, Printer, SiteTemplates
from referee.publish.archive.progress import Bookmark, Changes
from referee.publish.archive.proposal_pages import ProposalPages
from referee.publish.archive.record import PublicRecord
from referee.publish.archive.rule_pages import RulePages
from referee.publish.archive.standings import public_figures

FOLDERS = (
    "assets",
    "ballots",
    "games",
    "ledger",
    "maps",
    "proposals",
    "rulebook",
    "rules",
    "search",
)


def pages(
    record: PublicRecord,
    templates: SiteTemplates,
    changes: Changes,
    bookmark: Bookmark,
    url: str = "",
) -> Iterator[Page]:
    """Once the last has been taken, the bookmark describes the new site.

    The `url` is where the site is hosted, if that is known. Only the feed needs it.
    """
    printer = Printer(templates, record)
    atlas = Atlas(record, printer, bookmark)
    if not bookmark.entry:
        yield from templates.assets()
    _take_in(record, changes, bookmark)
    yield from RulePages(record, printer, bookmark.rulings).changed(changes)
    yield from ProposalPages(record, printer).changed(changes)
    yield from GamePages(record, printer, atlas, bookmark).changed(changes)
    yield from ledger_pages(record, printer, changes)
    yield from FrontPages(record, printer, atlas, bookmark).all(url)
    yield from atlas.close()


def _take_in(record: PublicRecord, changes: Changes, bookmark: Bookmark) -> None:
    """What only the journal tells, and what is too slow to work out again after every turn."""
    if changes.touch("roll", "version") or changes.marks:
        bookmark.officers = record.officers()
    if changes.touch("version"):
        bookmark.kinds = record.kinds()
    bookmark.members = list(
        dict.fromkeys([*bookmark.members, *map(record.cleaned, changes.members)])
    )
    bookmark.figures += public_figures(record, changes.figures)
    bookmark.rulings |= {number: record.version_at(at) for number, at in changes.rulings.items()}
