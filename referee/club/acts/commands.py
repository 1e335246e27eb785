"""The lines of mail about the Speaker's list and eir corrections."""

from functools import partial

from referee.club.acts import corrections, tasks
from referee.club.command import NUMBER, Command, free_text

_VERBS = (
    "give|grant|award|pay|credit|refund|return|restore|take|deduct|remove|revoke|confiscate|debit"
    "|subtract|fine|dock|destroy|transfer|move|put|set|reset|change|increase|raise|reduce|lower"
    "|decrease|add|double|halve|make|appoint|install|declare|dismiss|clear|wipe|erase|forgive"
    "|expunge|strip|seize|tax|charge|penali[sz]e|reward|compensate|reimburse|correct|swap|split"
    "|divide|distribute|hand out|empty|create|flip|depose|vacate"
)

COMMANDS = (
    Command("player", r"tasks\??", tasks.show),
    Command("speaker", rf"done (?:task )?{NUMBER}(?: ?[:,–—-] ?(?P<note>\S.*))?", tasks.done),
    Command("speaker", rf"task {NUMBER} (?:is )?done", partial(tasks.done, note=None)),
    Command(
        "speaker",
        rf"(?P<order>(?a:{_VERBS}) .{{3,300}}?),? because (?P<why>\S.*)",
        corrections.correct,
        unfinished=free_text,
    ),
)
