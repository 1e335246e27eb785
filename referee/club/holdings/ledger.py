"""Enters in the ledger whatever an event did to a holding, and tells those whom it concerns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from referee.club.context import Context
from referee.club.holdings.documents import Ledger, Movement, Posting
from referee.club.holdings.words import holdings
from referee.mechanics.contract import Notice, Tree

MOST_SHOWN = 8
"""Of one posting's movements."""
_REGULAR = ("ballot closed", "timer day")
"""What these move is expected, and is worth no mail of its own."""


@dataclass(frozen=True)
class Cause:
    text: str
    told: Literal["to holders", "to others", "in digest", "in results"] = "to holders"
    """`to others` leaves out the sender, who has a verdict."""
    discreetly: str = ""
    """What the ledger says instead, if something that is hidden has moved."""


def cause_of(context: Context, event: str, facts: Sequence[Any]) -> Cause:
    given = {name: it for each in facts if isinstance(each, dict) for name, it in each.items()}
    name = given.get("name") or given.get("player")
    text = context.say("cause_event", event=event, name=name, number=given.get("number"))
    if event == "decided":
        return Cause(text, "in results")
    return Cause(text, "in digest" if event in _REGULAR else "to holders")


def enter(context: Context, before: Tree, after: Tree, cause: Cause) -> str:
    """Says what moved, as far as the sender may see it."""
    movements = tuple(_movements(context, before, after)) if before != after else ()
    if not movements:
        return ""
    ledger = context.documents.ensure(Ledger)
    ledger.postings += 1
    in_results = cause.told == "in results"
    is_open = all(each.seen_by == "all" for each in movements)
    text = cause.text if is_open else cause.discreetly or cause.text
    posting = Posting(ledger.postings, context.now, text, movements, in_results)
    context.documents.put(posting, posting.number)
    by_holder: dict[str, list[Movement]] = {}
    for each in movements:
        is_public = each.seen_by == "all" and cause.told in ("in digest", "in results")
        is_answered = cause.told == "to others" and each.holder == context.sender
        if each.holder and each.is_seen_by(each.holder) and not (is_public or is_answered):
            by_holder.setdefault(each.holder, []).append(each)
    for name, own in by_holder.items():
        told = context.say("moved_for_you", cause=text, moved=in_words(context, own, name))
        context.announcements.append(Notice(told, (name,)))
    return in_words(context, movements, context.sender if cause.told == "to others" else None)


def in_words(context: Context, movements: Sequence[Movement], reader: str | None) -> str:
    """The reader's own come first. Nothing, if e may see none of them."""
    seen = [each for each in movements if each.is_seen_by(reader)]
    seen.sort(key=lambda each: each.holder != reader)
    said = context.say("moved", movements=seen, most=MOST_SHOWN) if seen else ""
    return said[:1].upper() + said[1:] if said.startswith("the ") else said


def _movements(context: Context, before: Tree, after: Tree) -> Iterator[Movement]:
    """What a newcomer, or a new holding, starts with is no movement.

    Nor is what nobody may see entered, since nobody could be shown it.
    """
    earlier = before.get("players", {})
    known = holdings(context)
    pairs = [("", before, after)]
    pairs += [(name, earlier.get(name, {}), now) for name, now in after.get("players", {}).items()]
    for holder, was, now in pairs:
        for it in known if was != now else ():
            is_theirs = it.is_the_clubs == (not holder) and it.seen_by != "nobody"
            if is_theirs and it.field in was and it.field in now:
                old, new = was[it.field], now[it.field]
                if old != new and isinstance(old, int | str) and isinstance(new, int | str):
                    yield Movement(holder, it.name, old, new, it.seen_by)
