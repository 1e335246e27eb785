"""Rules, proposals and the ballot."""

from dataclasses import asdict
from typing import Any

from referee.cli.views import Looking, Shown, number_in
from referee.club import enquiries
from referee.club.lawmaking import ballots
from referee.club.lawmaking.ballot_box import with_votes
from referee.club.lawmaking.documents import Proposal
from referee.club.messages import part
from referee.rulebook import Rule


def rules(looking: Looking) -> Shown:
    rulebook, version = looking.context.edition.rulebook, looking.context.club.version
    data = [_rule(looking, rule) for rule in rulebook.rules]
    return Shown(data, lambda: part("contents", rulebook=rulebook, version=version))


def rule(looking: Looking, number: str) -> Shown:
    rule = enquiries.find_rule(looking.context.edition.rulebook, number)
    points = enquiries.rulings_under(looking.context, rule)
    return Shown(
        _rule(looking, rule), lambda: part("rule", rule=rule, points=points, is_current=True)
    )


def _rule(looking: Looking, rule: Rule) -> dict[str, Any]:
    fields = ("number", "title", "text", "mechanics", "drifted", "suspended")
    points = enquiries.rulings_under(looking.context, rule)
    rulings = [{"point": p.number, "text": p.text, "ruling": p.ruling} for p in points]
    return {name: getattr(rule, name) for name in fields} | {
        "attributes": dict(rule.attributes),
        "sentences": list(map(asdict, rule.sentences)),
        "rulings": rulings,
    }


def proposal(looking: Looking, number: str) -> Shown:
    (proposal,) = with_votes(looking.context.documents, looking.context.proposal(number_in(number)))
    if looking.secrets:
        return Shown(_proposal(proposal), lambda: part("json", data=_proposal(proposal)))
    return Shown(_proposal(proposal), lambda: part("proposal", proposal=proposal))


def ballot(looking: Looking) -> Shown:
    context, ballot = looking.context, looking.context.ballot
    if ballot is None:
        nothing = part("notices", texts=[context.say("no_ballot")])
        return Shown({"number": None, "closes": None, "proposals": []}, lambda: nothing)
    gathered = with_votes(context.documents, *map(context.proposal, ballot.proposals))
    proposals = [_proposal(each) for each in gathered]
    data = {
        "number": ballot.number,
        "closes": ballot.closes.isoformat(),
        "proposals": proposals,
    }
    return Shown(data, lambda: ballots.paper(context, ballot))


def _proposal(proposal: Proposal) -> dict[str, Any]:
    fields = (
        "number",
        "title",
        "status",
        "votes",
        "author",
        "tags",
        "text",
        "draft",
        "exact",
        "reason",
    )
    return {name: getattr(proposal, name) for name in fields}
