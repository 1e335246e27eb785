"""Every line of mail that the engine itself understands. The first pattern that fits is taken."""

import re
from collections.abc import Mapping
from functools import lru_cache

from referee.club import enquiry_commands
from referee.club.acts import commands as act_commands
from referee.club.cases import commands as case_commands
from referee.club.command import Command
from referee.club.games import commands as game_commands
from referee.club.holdings import commands as holding_commands
from referee.club.lawmaking import commands as lawmaking_commands
from referee.club.members import commands as member_commands

COMMANDS = (
    *member_commands.COMMANDS,
    *enquiry_commands.COMMANDS,
    *lawmaking_commands.COMMANDS,
    *game_commands.COMMANDS,
    *act_commands.COMMANDS,
    *case_commands.COMMANDS,
    *holding_commands.COMMANDS,
)

LONGEST_LINE = 4000
_PLEASE = re.compile(r",? please[.!?]?$", re.IGNORECASE)
_BULLET = re.compile(r"^[-*•] +")
_NUMBERED = re.compile(r"^\d{1,2}[.)] (?=[a-z].*[^.]$)")
"""With a capital or a full stop, an item of a list is more likely chat."""


def tidy(line: str) -> str:
    return _BULLET.sub("", " ".join(line.split()))


@lru_cache(maxsize=32)  # each line of a mail is asked about several times
def recognise(line: str) -> tuple[Command, Mapping[str, str | None]] | None:
    if len(line) <= LONGEST_LINE:
        unnumbered = _NUMBERED.sub("", line)
        for text in dict.fromkeys([unnumbered, _PLEASE.sub("", unnumbered)]):
            for command in COMMANDS:
                found = command.expression.fullmatch(text)
                if found and (text == unnumbered or not command.must_be_exact):
                    return command, found.groupdict()
    return None
