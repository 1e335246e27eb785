"""The lines of mail about holdings and offices. Announcements have a reader of their own."""

from functools import partial

from referee.club.command import NAME, Command
from referee.club.holdings import elections, reports

_I = r"(?:I (?:hereby )?)?"
_OFFICE = r"(?:the )?(?:office of )?(?P<office>[^\W\d]+(?: [^\W\d]+){0,2}?)"
_STAND = (
    r"(?:(?:would like |want |wish )to )?(?:stand|run|nominate myself|become a candidate|"
    r"am (?:standing|running|a candidate))"
)
_RESIGN = r"(?:(?:resign|(?:stand|step) down) (?:as|from)|resign(?= the office))"
_SOMEONE = rf"(?![\d#]|(?:all|both|for|against|pass|yes|no)\b){NAME}"
_EVERYTHING = partial(reports.report, subject=None)

COMMANDS = (
    Command(
        "player", r"report(?: (?:on |of |for )?(?P<subject>[\w' -]{1,60}?))?\??", reports.report
    ),
    Command(
        "player",
        rf"{_I}publish (?:the |my |a )?(?:(?P<office>[^\W\d][\w ]{{0,40}}?)(?:['’]s)? )??report",
        reports.publish,
    ),
    Command("player", r"(?:my )?(?:balances?|holdings|ledger)\??", _EVERYTHING),
    Command("player", rf"{_I}{_STAND} for {_OFFICE}", elections.stand),
    Command("player", rf"{_I}elect {NAME} (?:(?:as|to|for) )?{_OFFICE}", elections.elect),
    Command("player", rf"{_I}elect {NAME}", elections.elect_to_the_open_office),
    Command("player", rf"{_I}nominate (?!myself){NAME} (?:as|for) {_OFFICE}", elections.nominate),
    Command("player", rf"{_I}vote (?:for )?{_SOMEONE} (?:as|for) {_OFFICE}", elections.elect),
    Command("player", rf"{_I}{_RESIGN} {_OFFICE}", elections.stand_down),
)
