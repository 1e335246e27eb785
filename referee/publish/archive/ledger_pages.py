"""The public movements of the club's holdings, a hundred postings to a page."""

from collections.abc import Iterator
from itertools import islice

from referee.publish.archive.printer import Page, Printer
from referee.publish.archive.progress import Changes
from referee.publish.archive.record import PublicRecord

PAGE = 100
_LATEST = 30
_MOST_SEARCHED = 10 * PAGE


def _page_of(posting: int) -> int:
    return (posting + PAGE - 1) // PAGE


def ledger_pages(record: PublicRecord, printer: Printer, changes: Changes) -> Iterator[Page]:
    """A full page is printed once more when the next is begun, so that it can lead there."""
    last, changed = record.last_posting, changes.numbers("posting")
    for page in sorted({_page_of(it) for number in changed for it in (number - 1, number) if it}):
        numbers = range(min(page * PAGE, last), (page - 1) * PAGE, -1)
        yield printer.page(
            f"ledger/{page}.html",
            "ledger.html",
            postings=list(record.postings(numbers)),
            earlier=page - 1,
            later=page + 1 if page < _page_of(last) else 0,
        )


def ledger_index(record: PublicRecord, printer: Printer, **balances: object) -> Page:
    last = record.last_posting
    found = record.postings(range(last, max(last - _MOST_SEARCHED, 0), -1))
    latest = list(islice(found, _LATEST))
    has_more = len(latest) == _LATEST or last > _MOST_SEARCHED
    earlier = _page_of(latest[-1].number if latest else last) if has_more else 0
    facts = {"postings": latest, "earlier": earlier, "later": 0, "balances": balances}
    return printer.page("ledger/index.html", "ledger.html", **facts)
