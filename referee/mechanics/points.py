"""The points that the referee itself runs, declared as a rule declares its own."""

from referee.mechanics.declarations import Declaration


def _event(name: str, given: str, about: str) -> Declaration:
    """Its checks run, and then its effects."""
    return Declaration("point", (name,), check=given, effect=given, about=about)


def _effect(name: str, about: str) -> Declaration:
    return Declaration("point", (name,), effect="", about=about)


def _value(name: str, given: str, about: str) -> Declaration:
    return Declaration("point", (name,), value=given, about=about)


GAME_POINTS = (
    _event("new game", "", "A game is made"),
    _event("start", "players", "It starts"),
    _event("join", "player", "Someone enters after the start"),
    _event("leave", "player", "Someone resigns"),
    _event("take over", "player, newcomer", "Someone from another game takes eir place"),
    _event("talk", "player, text", "E sends `chat:`, which goes unheard if it is refused"),
    _event("resume", "", "After an adjustment, a rollback or a pause. Only timers are kept."),
    _event("adjust", "", "The Speaker has adjusted the state, which a check may refuse"),
    _event("house rule broke", "key", "A house rule that crashed or ran away has been dropped"),
    _event("rules changed", "", "A proposal has changed this game's rules"),
    _effect("timer *", "That timer has run out. `@timer(name)` marks the same."),
    _effect("digest", "Call `panel(title, rows, columns)`. `viewer()` is the reader, or `None`."),
    _effect("map", "Draw the map for the archive"),
    _effect("picture", "Draw what each digest shows on the map"),
    _value("may change places", "player", "Whether e may be taken into another game just now"),
    _value("waiting for", "", "The players whose turn it is"),
    _value("suggestions", "player", 'A few lines for "your turn", alone or as `(line, remark)`'),
    _value("moves", "player", "All the lines that e could send, best first"),
    _value("condition", "", "The condition of an order, respelt before it is read as English"),
    _value("table moves", "player", "If it gives any lines, the web pages offer them, not `moves`"),
    _value("nearest", "player, line", "A sentence that offers what would work instead"),
)
CLUB_POINTS = (
    _event("join", "player", "E joins the club"),
    _event("leave", "player", "E leaves it"),
    _event("away", "player", "E says that e is away"),
    _event("back", "player", "E comes back"),
    _event("vote", "player", "E votes"),
    _event("cast", "player, proposal, vote", "Checks only. `author` is blank unless it is e."),
    _event("idle", "player", "E has let too many turns in a row time out"),
    _event("proposal", "player, proposal", "One is made. It has `number`, `title` and `tags`."),
    _event("decided", "proposal", "It is counted, and has `author`, `outcome` and `ballots` too"),
    _event("ballot closed", "electors, voters", "Names. Both are empty in a week with no ballot."),
    _event("order", "", "An act of a proposal, or the Speaker's correction, is carried out"),
    _event("announcement", "player, act", "E announces an Action, with its `form` and `blanks`"),
    _event("stand", "player, office", "E stands for an office"),
    _event("elect", "player, office, candidate", "E votes in its election"),
    _event("publish", "player", "E has the report of eir office sent to all"),
    _event("stand down", "player, office", "E gives it up, or stops standing for it"),
    _event("game over", "ending", "A game has ended. It has `name`, `kind`, `players`, `winner`."),
    _event("point of order", "player", "E raises one"),
    _event("withdraw", "player, proposal", "E withdraws one"),
    _event("enactment", "proposal", "A check that refuses makes it void. See its `changes`."),
    _event("case", "player, case", "E calls one. It has `number`, `caller`, `judges`, `outcome`."),
    _event("assigned", "player, case", "It goes to em. If a check refuses, it goes to the next."),
    _event("judged", "player, case", "E judges it"),
    _event("overdue", "player, case", "E has not judged it in time"),
    _event("appeal", "player, case", "E appeals its judgement"),
    _value("judges", "case", "Names, in the order to try them. At first, the Active by rota."),
    _value("judging time", "", "Minutes"),
    _value("appeal time", "", "Minutes"),
    _value("appeals", "", "How many a case may have"),
    _value("findings", "", "A list of words"),
    _value("proposal lasts", "", "Minutes, if each proposal has a clock of its own"),
    _value("counts early", "", '`"all voted"`, `"certain"` or nothing'),
    _value("numbered by proposal", "", 'Which rules are: `"new"`, `"changed"` too, or nothing'),
    _value("speaker", "", "A name"),
    _value("comment brackets", "", "Two characters"),
    _value("week ends", "now", "A time"),
    _value("ballot closes", "opens", "A time"),
    _value("ballot reminder", "closes", "A time"),
    _value("emergency lasts", "", "Minutes"),
    _value("quorum", "proposal, active", "A number of voters"),
    _value("threshold", "proposal, active", 'A ratio as text, such as `"1.5"`'),
    _value("weight", "player, proposal", "A whole number"),
    _value("final votes", "ballots", "A vote for each ballot, with `follows` worked out"),
    _value("outcome", "decision", '`"adopted"`, `"rejected"` or `"inquorate"`'),
    _value("emergency outcome", "decision, others", '`"adopted"`, or `"open"` to go on'),
)
ENGINE_POINTS = (*GAME_POINTS, *CLUB_POINTS)
