"""Finds the command that a mail with none may have been meant as. It is offered, never obeyed."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from rapidfuzz import process
from rapidfuzz.distance import OSA

from referee.club.commands import COMMANDS, recognise
from referee.club.context import Context, nearest
from referee.club.enquiries import rule_asked_for
from referee.club.games import lobby, play
from referee.club.games.advance_orders import named_orders
from referee.club.games.documents import Game
from referee.club.messages import MessageLine
from referee.mechanics.errors import Fault, Refused

_MOST_LINES, _LONGEST_LINE, _MOST_GAMES, _MOST_IN_BRACKETS = 4, 80, 3, 4
_LIKENESS = 0.74
"""One slip in a word of four letters."""
_ASKS_HOW = re.compile(r"\bhow (?:do (?:i|you|we)|does (?:this|it|one)|to)\b|^help\b", re.I)
_KEYWORDS = {
    found[0]
    for command in COMMANDS
    if command.who != "speaker" and (found := re.match(r"[a-z]{4,}", command.pattern))
}
_BEFORE = re.compile(
    r"(?:(?:please|ok(?:ay)?|so|right|hi|hello|i(?:['’](?:d|ll|m))?|am|will|would|want|like|need|to|can"
    r"|could|may|we|you|let(?:['’]s)?|have|send|show|give|tell|me|my|the|an?|some)\b\W*+)*+",
    re.IGNORECASE,
)
_AFTER = re.compile(
    r"(?:(?:\W+(?:please|thanks|thank you|now|then|again|that|it|my (?:last )?(?:turn|move|go)))*+"
    r"[^\w\])}\"”♣♦♥♠]*+)$",
    re.IGNORECASE,
)
_OTHER_WORDS = {
    r"(?:take|taking)(?: it| that| my \w+)? back|oops": "undo",
    r"(?:more|extra) time|extension": "extend",
    r"(?:going |be )?(?:away|on holiday|on vacation|off) ((?:until|till|for) .+)": r"away \1",
    r"(?:say|tell (?:everyone|the table|the others))[:,]? (.+)": r"chat: \1",
    r"play(?: a game)?|what(?: is|['’]s) on|what games are (?:there|on)": "games",
    r"quit|give up|concede|forfeit|leave (?:the |this )?game": "resign",
    r"hints?|options|what (?:can|should|do) i (?:play|do)(?: now)?|what are my \w+": "moves",
    r"hand|cards|board|position|score|where am i|whose (?:turn|go|move)(?: is)?": "digest",
    r"cancel|(?:clear|drop|stop|delete) (?:my )?orders?": "cancel orders",
    r"(?:stop|cancel|remove) (?:the |my )?(?:ro)?bot": "I play for myself",
    r"add (\w+ )?(?:bot|computer|ai)(s?)(?: players?)?": r"add \1robot\2",
    r"(?:bot|computer|ai) plays? for me": "robot plays for me",
    r"join (?:the )?game (\S+)": r"enter \1",
    r"(?:create|make|open) (?:a )?(?:new )?game (?:called |named )?(.+)": r"new game \1",
    r"what(?: is|['’]s) the rule (?:about|on|for) (.+)": r"rule \1",
}
"""What people say for a command, once the courtesies round it are gone."""


def nearest_command(context: Context, lines: Sequence[str]) -> str | None:
    short = [line.rstrip(".!") for line in lines if len(line) <= _LONGEST_LINE][:_MOST_LINES]
    with suppress(play.Breakdown, Refused):  # A rule that breaks is reported when a turn meets it.
        games = _games_on(context) if short else []
        orders = [words for game in games for words in named_orders(context, game)]
        verbs = sorted(_KEYWORDS.union(*(_verbs_of(context, game) for game in games)))
        for line in filter(str.split, short):
            order = nearest(line, orders)
            if order and OSA.normalized_similarity(line.lower(), order.lower()) >= _LIKENESS:
                return f"always: {order}"
            for guess in dict.fromkeys([*_rewordings(context, line), *_mendings(line, verbs)]):
                if guess and guess != line and _would_act(context, guess):
                    return guess
        if offered := _offer_in(context, games, short):
            return offered
        if any(map(_ASKS_HOW.search, short)):
            return f"help {games[0].name}" if games else "help"
    return None


def copied_row(context: Context, lines: Sequence[MessageLine]) -> str | None:
    """What one row of the referee's own boxes says to send. Behind its bar it never acts."""
    typed = [each.text.strip() for each in lines if each.voice in ("own", "pasted")]
    rows = [each.strip("| ") for each in typed if each.startswith("|")]
    if len(rows) != 1 or not 0 < len(rows[0]) <= _LONGEST_LINE:
        return None
    cell, *remarks = re.split(r"\s{2,}|\s*\|", rows[0])
    with suppress(play.Breakdown, Refused):
        is_whole = (remarks or recognise(cell)) and _would_act(context, cell)
        return cell if is_whole else _offer_in(context, _games_on(context), rows)
    return None


def nearest_turn(context: Context, line: str) -> str | None:
    """For a line that a game has half read. It may lack brackets, or have words to spare."""
    words = line.split() if "[" not in line and len(line) <= _LONGEST_LINE else []
    with suppress(play.Breakdown, Refused):
        for cut in range(1, min(len(words), _MOST_IN_BRACKETS) + 1):
            guess = " ".join([f"[{' '.join(words[:cut])}]", *words[cut:]])
            if _is_turn(context, guess):
                return guess
        return _offer_in(context, _games_on(context), [line])
    return None


def _games_on(context: Context) -> list[Game]:
    running = [each for each in lobby.candidates(context) if each.position.status == "running"]
    return running[:_MOST_GAMES]


def _offer_in(context: Context, games: Sequence[Game], lines: Sequence[str]) -> str | None:
    """The turn of `moves` that a line names, as "I'll go to the pier" or a copied row does."""
    said = [_words(line) for line in lines if "?" not in line]
    for game in (each for each in games if said and context.sender in each.position.waiting):
        with suppress(Fault):  # Advice that fails is no reason to stop the game.
            program = context.edition.program(game.kind, game.position.house_rules, secrets=False)
            offers = program.moves(play.situation(context, game), context.sender)
            named = [
                (len(whole & words), len(gist), -rank, offer.line)
                for rank, offer in enumerate(offers)
                for whole, gist in [(_words(offer.line), _gist(offer.line))]
                for words in said
                if gist and gist <= words
            ]
            if named:
                return max(named)[-1]
    return None


def _words(line: str) -> set[str]:
    return set(re.findall(r"\w+", re.sub(r"['’]", "", line.lower())))


def _gist(line: str) -> set[str]:
    """What stands outside its brackets, if anything does."""
    return _words(re.sub(r"\[[^]]*\]|\([^)]*\)", "", line)) or _words(line)


def _verbs_of(context: Context, game: Game) -> set[str]:
    offers = play.views_of(context, game).suggestions.get(context.sender, ())
    lines = [*filter(None, context.edition.program(game.kind).forms), *(e.line for e in offers)]
    return {line.split()[0] for line in lines if line.split() and line.split()[0].islower()}


def _rewordings(context: Context, line: str) -> Iterator[str]:
    core = _AFTER.sub("", _BEFORE.sub("", line, count=1), count=1)
    for pattern, command in _OTHER_WORDS.items():
        if found := re.fullmatch(pattern, core, re.IGNORECASE):
            yield found.expand(command)
    words = core.lower().split()
    for kind in (each for each in context.edition.kinds.playable if each in words):
        rest = set(words) - {kind, "a", "of", "game", "for"}
        if rest and rest <= {"new", "play", "start", "create", "make"}:
            yield f"new game {lobby.unused_name(context, kind)} as {kind}"
        elif rest <= {"rules", "help", "explain"}:
            yield f"help {kind}"
    if len(words) == 2 and words[0] in ("leave", "quit") and words[1] in context.club.games:
        yield f"resign from {words[1]}"
    yield core


def _mendings(line: str, verbs: Sequence[str]) -> Iterator[str]:
    first, _, rest = line.partition(" ")
    verb = first.lower().rstrip(":")
    if verb in ("chat", "next", "always"):
        yield f"{verb}: {rest}"
    yield f"[{line.strip('()<>')}]"
    if line.isupper():  # It may be a word as well as a card.
        yield from (f"{each} {line}" for each in verbs if each not in _KEYWORDS)
    # A slip seldom changes the first letter, where another word does: "what" is not "chat".
    alike = [each for each in verbs if each[0] in verb[:2]]
    if found := process.extractOne(
        verb, alike, scorer=OSA.normalized_similarity, score_cutoff=_LIKENESS
    ):
        yield f"{found[0]} {rest}".strip()
        yield f"{found[0]}: {rest}"


def _would_act(context: Context, line: str) -> bool:
    word, _, rest = line.partition(": ")
    if word in ("next", "always"):
        return _is_turn(context, rest)
    return bool(recognise(line) or rule_asked_for(context, line)) or _is_turn(context, line)


def _is_turn(context: Context, line: str) -> bool:
    return any(move.slip is None for _, move in lobby.read_move(context, [line]))
