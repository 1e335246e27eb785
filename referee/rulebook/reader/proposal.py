"""Walks through a proposal, sorting it into instructions, new rules, remarks and the unread."""

from dataclasses import dataclass

from referee.rulebook.changes import Change
from referee.rulebook.drafts import Draft
from referee.rulebook.model import Rulebook


@dataclass(frozen=True)
class Unread:
    passage: str
    advice: str


@dataclass(frozen=True)
class Reading:
    changes: tuple[Change, ...] = ()
    unread: tuple[Unread, ...] = ()
    example: str = ""
    remarks: tuple[str, ...] = ()


def read_proposal(draft: Draft, rulebook: Rulebook, comments: str = "{}") -> Reading:
    return Reading(unread=(Unread(draft.text, "No idiom fits."),))
