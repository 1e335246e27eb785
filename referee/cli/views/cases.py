"""Cases, and what their judges found."""

from typing import Any

from referee.cli.views import Looking, Shown, number_in
from referee.club.cases import docket
from referee.club.cases.documents import Case
from referee.club.games.documents import Point


def cases(looking: Looking) -> Shown:
    """Those that are open."""
    cases = docket.show(looking.context, None).enclosure
    assert cases
    return Shown([_case(*each[:2]) for each in cases.facts["cases"]], lambda: cases)


def case(looking: Looking, number: str) -> Shown:
    cases = docket.show(looking.context, str(number_in(number))).enclosure
    assert cases
    return Shown(_case(*cases.facts["cases"][0][:2]), lambda: cases)


def _case(case: Case, point: Point) -> dict[str, Any]:
    findings = [
        {"judge": it.judge, "finding": it.word, "reason": it.reason} for it in case.findings
    ]
    return {
        "number": case.number,
        "caller": point.author,
        "statement": point.text,
        "judge": case.judge or None,
        "findings": findings,
    }
