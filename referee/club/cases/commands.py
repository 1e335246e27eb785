"""The lines of mail about cases."""

from referee.club.cases import docket
from referee.club.command import NAME, NUMBER, Command, free_text

_CALLING = r"(?:I (?:hereby )?)?(?:cfj|(?:call for|invoke|request) judge?ment|call a (?:case|cfj))"
_CASE = rf"(?:(?:case|cfj) )?{NUMBER}"


def _no_reason_yet(so_far: str, line_and_next_word: str) -> bool:
    return " because " not in so_far.lower() or free_text(so_far, line_and_next_word)


COMMANDS = (
    Command("player", rf"(?:cases|(?:case|cfj) {NUMBER})\??", docket.show),
    Command(
        "player",
        rf"(?:case|{_CALLING})(?: on)?(?: the (?:following|statement))* ?: ?(?P<text>\S.*)",
        docket.call,
        unfinished=free_text,
    ),
    Command(
        "player",
        rf"""{_CALLING} on (?:the statement )?["“](?P<text>[^"“”]+)["”]""",
        docket.call,
    ),
    Command(
        "player",
        rf"{_CALLING} on (?P<text>whether \S.*)",
        docket.call,
        unfinished=free_text,
    ),
    Command(
        "player",
        rf"(?:I )?judge {_CASE} ?[:,–—-]? (?:as |to be )?(?P<finding>\w+(?: \w+)??)"
        r"(?:(?:[,.:]? (?:because|since):?|[.:;]| [-–—]) (?P<reason>\S.*))?",
        docket.judge,
        unfinished=_no_reason_yet,
    ),
    Command(
        "player",
        rf"(?:I )?appeal {_CASE}(?:(?: ?[:–—-]|,? because) ?(?P<reason>\S.*))?",
        docket.appeal,
        unfinished=free_text,
    ),
    Command("player", rf"(?:I )?recuse (?:myself )?(?:from )?{_CASE}", docket.recuse),
    Command("speaker", rf"reassign {_CASE}(?: to {NAME})?", docket.reassign),
)
