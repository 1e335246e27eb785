"""A proposal's life before its ballot: made, read, receipted, revised or withdrawn."""

import re
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Literal

from referee.club.acts.reading import read_act
from referee.club.club_rules import ClubRules, ask, facts_of, presiding, tell_rules
from referee.club.context import Context
from referee.club.holdings.words import holdings
from referee.club.lawmaking import ballots, own_clocks
from referee.club.lawmaking.documents import Proposal
from referee.club.lawmaking.vetting import Trial, try_proposal, undecided
from referee.club.lawmaking.wording import placed
from referee.club.messages import Answer, Part, Refusal, part
from referee.mechanics.contract import player
from referee.rulebook import Draft
from referee.rulebook.numbering import FIRST_NUMBER

if TYPE_CHECKING:
    from referee.rulebook.reader.proposal import Reading

_LONGEST_ACT = 400


@dataclass(frozen=True)
class Appraisal:
    reading: "Reading"
    trial: Trial
    tags: tuple[str, ...] = ()

    @property
    def exact(self) -> bool:
        return not (self.reading.unread or self.trial.bad_mechanics or self.trial.wording.questions)


def appraise(
    context: Context,
    draft: Draft,
    hopeful: bool = False,
    kept: Proposal | None = None,
    quick: bool = False,
) -> Appraisal:
    """What a proposal would do to the current rules. Changes nothing.

    It is taken as the next to be made, unless it is a new version of one that is `kept`.
    """
    from referee.rulebook.reader.proposal import read_proposal  # It takes a while to load.
    from referee.rulebook.reader.terms import InPlay

    most = context.editions.limits.proposal_bytes
    if len(draft.text.encode()) > most:
        raise Refusal("proposal_too_long", most=most)
    held = [each.name for each in holdings(context)]
    in_play = InPlay(context.roll.names, held, partial(_understood_as, context))
    brackets = ask(context, ClubRules.comment_brackets)
    reading = read_proposal(draft, context.edition.rulebook, brackets, context.say, in_play)
    reading = replace(reading, changes=placed(reading.changes, context.edition.rulebook))
    made = kept or Proposal(_next_number(context), context.sender, context.now)
    tags = tuple(dict.fromkeys([*draft.tags, *_asked_for(reading.header)]))
    proposal = replace(made, title=draft.title[:200], tags=tags, changes=reading.changes)
    trial = try_proposal(context, proposal, hopeful, advised=True, quick=quick)
    return Appraisal(reading, trial, tags)


def _understood_as(context: Context, text: str) -> Literal["act", "rule"] | None:
    """What the club's own words make of some prose whose kind its grammar leaves open."""
    from referee.english.rules import is_understood  # The grammar takes a while to load.

    is_rule = is_understood(text, context.edition.rulebook)
    is_act = len(text) <= _LONGEST_ACT and bool(read_act(context, context.edition, text, ()).source)
    return None if is_rule == is_act else "rule" if is_rule else "act"


def _next_number(context: Context) -> int:
    """Where rules take their proposals' numbers, those begin where new rules would."""
    least = FIRST_NUMBER if ask(context, ClubRules.numbering) else 0
    return max(context.club.next_proposal, least)


def _asked_for(header: tuple[tuple[str, str], ...]) -> list[str]:
    """A line such as `Adoption index: 2` says what the tag `[Threshold 2]` does."""
    asked = (it for name, it in header if name in ("adoption index", "ai", "threshold"))
    found = (re.match(r"\d{1,3}(?:\.\d{1,6})?(?![\d/%])", each.strip()) for each in asked)
    return [f"Threshold {each[0]}" for each in found if each]


def example_of(context: Context, appraisal: Appraisal) -> Part | None:
    """The proposal's example of play, rehearsed under the rules that it would make."""
    script, trial = appraisal.reading.example, appraisal.trial
    if script and context.rehearser and appraisal.exact and not trial.problems:
        return context.rehearser(context, trial.edition, script)
    return None


def propose(context: Context, draft: Draft) -> Answer:
    club, appraisal = context.club, _appraised(context, draft)
    is_sound = appraisal.exact and not appraisal.trial.problems
    if not is_sound and ask(context, ClubRules.proposal_lasts):
        # It would be voted on at once, with no chance to mend it.
        receipt = part("receipt", appraisal=appraisal, example=None)
        return Answer(context.say("not_taken", it=appraisal), receipt, "refused")
    proposal = Proposal(_next_number(context), context.sender, context.now)
    club.next_proposal = proposal.number + 1
    club.pending.append(proposal.number)
    context.documents.put(proposal, proposal.number)
    return _take(context, proposal, draft, "proposed", appraisal)


def _appraised(context: Context, draft: Draft, kept: Proposal | None = None) -> Appraisal:
    if not draft.text.strip():
        raise Refusal("proposal_empty")
    return appraise(context, draft, True, kept)


def try_out(context: Context, draft: Draft) -> Answer:
    """Gives the receipt that a proposal would get, and submits nothing."""
    appraisal = _appraised(context, draft)
    receipt = part("receipt", appraisal=appraisal, example=example_of(context, appraisal))
    return Answer(context.say("tried_proposal", exact=appraisal.exact), receipt)


def revise(context: Context, number: str, draft: Draft) -> Answer:
    proposal = _own_pending(context, number)
    return _take(context, proposal, draft, "revised", _appraised(context, draft, proposal))


def redraft(context: Context, number: str, draft: Draft) -> Answer:
    proposal = _pending(context, number)
    draft = replace(draft, tags=proposal.tags)
    return _take(context, proposal, draft, "drafted", _appraised(context, draft, proposal))


def withdraw(context: Context, number: str) -> Answer:
    proposal = _own_pending(context, number)
    proposal.status = "withdrawn"
    context.club.pending.remove(proposal.number)
    if proposal.counted:
        tell_rules(context, "withdraw", player(context.sender), facts_of(proposal))
    return context.announce("withdrawn", proposal=proposal)


def _pending(context: Context, number: str) -> Proposal:
    proposal = context.proposal(number)
    if proposal.status != "pending":
        raise Refusal("not_pending", proposal=proposal)
    return proposal


def _own_pending(context: Context, number: str) -> Proposal:
    if context.proposal(number).author != context.sender:
        raise Refusal("not_your_proposal", number=number)
    return _pending(context, number)


def _take(
    context: Context, proposal: Proposal, draft: Draft, how: str, appraisal: Appraisal
) -> Answer:
    reading, trial = appraisal.reading, appraisal.trial
    if how == "drafted":
        if not appraisal.exact:
            receipt = part("receipt", appraisal=appraisal, example=None)
            return Answer(context.say("draft_inexact"), receipt, "refused")
        proposal.draft = draft.text
    else:
        proposal.title, proposal.tags = draft.title[:200], appraisal.tags
        proposal.text, proposal.draft = draft.text, None
    proposal.changes, proposal.exact = reading.changes, appraisal.exact
    proposal.touches = trial.touches
    proposal.sentences = {each.rule.heading: each.sentences for each in trial.wording.rules}
    read = sorted({path for paths in trial.secrets_read.values() for path in paths})
    proposal.secrets_read = None if trial.has_unchecked_python else tuple(read)
    receipt = part("receipt", appraisal=appraisal, example=example_of(context, appraisal))
    if not appraisal.exact:
        for name in presiding(context):
            if name != context.sender:
                subject = context.say("proposal_subject", proposal=proposal, how="inexact")
                context.send([name], subject, part("inexact", proposal=proposal), receipt)
        return Answer(context.say("inexact", proposal=proposal, it=appraisal), receipt, "refused")
    if not proposal.counted:
        others = [it for it in undecided(context) if _is_counted(context, it)]
        facts = facts_of(proposal) | {"undecided": others}
        tell_rules(context, "proposal", player(proposal.author), facts)
        proposal.counted = True
    own_clocks.open_at_once(context, proposal)
    closes = context.when(proposal.timers.get("close"))
    context.broadcast(
        context.say("proposal_subject", proposal=proposal, how=how),
        part("circular", proposal=proposal, trial=trial, how=how, closes=closes),
        thread=f"proposal/{proposal.number}",
        but=context.sender,
    )
    opens = context.when(ballots.next_opening(context))
    return Answer(context.say("received", proposal=proposal, opens=opens, closes=closes), receipt)


def _is_counted(context: Context, number: int) -> bool:
    return context.documents.peek(Proposal, number).counted
