"""Judges one message or one deadline. It reads no clock, socket or database."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from referee.club import club_rules, enquiries, enquiry_commands, hints, pasted
from referee.club.bundles import bundled
from referee.club.cases import docket
from referee.club.command import Command
from referee.club.context import Context, Rehearser
from referee.club.documents import Club, Roll, Timed
from referee.club.editions import Editions
from referee.club.endings import Author
from referee.club.games import absence, breakdowns, disputes, lobby, play, threads, unattended
from referee.club.games.commands import GAME, POINT_OF_ORDER
from referee.club.games.digests import send_news
from referee.club.games.documents import Game, Seat
from referee.club.lawmaking import ballots, own_clocks, votes
from referee.club.lawmaking.documents import Proposal
from referee.club.lawmaking.voting.paper import paper_of
from referee.club.members import addresses, membership
from referee.club.members.documents import Player
from referee.club.messages import (
    Answer,
    Chat,
    Dispatch,
    Judgement,
    Message,
    Refusal,
    Verdict,
    part,
)
from referee.club.orders import (
    MISVOTING,
    PROPOSING,
    VOTING,
    VOTING_IF,
    Item,
    Order,
    Paragraph,
    Skipped,
    read_orders,
    subject_orders,
    unheard_subject,
)
from referee.club.reply_room import ReplyRoom
from referee.club.working_copy import Parsed, StoredJson
from referee.mechanics.errors import Fault, Refused

_MOST_WRAPPED = 8
_MOST_RUNAWAYS = 3
"""In one mail. Each holds the whole club up for a second or so."""
_MOST_CHAT_READ = 32_000
"""Characters of one mail that are put to the rules."""
_LEAST_A_LINE = 80
"""However short it is, a line costs a call to the sandbox."""
_ONLY_ASKING = (GAME, *enquiry_commands.COMMANDS)
_MAY_BE_MEANT = ("unread", "which", "sentence", "two ways", "condition")
_MAY_BE_TURNS = ("unread", "which", "question", "no vote")
_REPLY_PREFIXES = re.compile(r"^(?:\s*(?:\[[^\]]*\]\s*)*(?:re|aw|sv|antw|odp|fwd?|wg|tr|r)\s*:)+")


class TooManyCommands(Exception):
    pass


@dataclass(frozen=True)
class Judge:
    editions: Editions
    rehearser: Rehearser | None = None
    parsed: Parsed | None = None
    """Only for a caller that writes out all mail but the `is_lasting` before it asks again."""

    def message(self, stored: StoredJson, message: Message, now: datetime) -> Judgement:
        """Raises TooManyCommands, and then nothing has changed."""
        context = Context(self.editions, stored, now, self.rehearser, self.parsed)
        judgement = _Hearing(context, message).judge()
        # An enclosure may be shown later, and must not change meanwhile.
        if not any(each.enclosure for each in judgement.verdicts):
            context.documents.hand_on(Club, Roll, Player, Game, Seat)
        return judgement

    def deadline(self, stored: StoredJson, key: str, timer: str, now: datetime) -> Judgement:
        """Fires one of the timers of the document stored under that key."""
        context = Context(self.editions, stored, now)
        kind, _, name = key.partition("/")
        kinds = {"club": Club, "game": Game, "player": Player, "proposal": Proposal}
        document: Timed = context.documents.get(kinds[kind], name)
        document.timers.pop(timer)
        match document, timer:
            case Club(), "week":
                ballots.end_week(context)
                absence.end_abandoned(context)
            case Club(), "reminder":
                ballots.remind(context)
            case Club(), _ if timer.startswith(docket.TIMER):
                docket.time_passes(context, timer)
            case Club(), _ if timer.startswith(unattended.TIMER):
                unattended.time_passes(context, timer)
            case Club(), _:
                club_rules.time_passes(context, timer)
            case Proposal(), _:
                own_clocks.count(context, document, last_chance=True)
            case Game(), _:
                lobby.time_passes(context, document, timer)
            case Player(), "digest":
                enquiries.send_daily_digest(context, document)
            case Player(), _:
                membership.time_passes(context, document, timer)
        unattended.play_on(context)
        send_news(context)
        return close(context)

    def bounce(self, stored: StoredJson, name: str, now: datetime) -> Judgement:
        """Mail to this player has come back for good."""
        context = Context(self.editions, stored, now)
        addresses.bounced(context, name)
        unattended.play_on(context)
        send_news(context)
        return close(context)


def close(context: Context, verdicts: Iterable[Verdict] = ()) -> Judgement:
    mail = bundled(addresses.deliverable(context), context.say)
    bulletins = bundled(context.bulletins, context.say)
    repeatable = all(fault.repeatable for fault in context.faults)
    return Judgement(context.documents.changes(), tuple(verdicts), mail, repeatable, bulletins)


class _Hearing:
    """One message: its commands in order, each all or nothing, and then its one reply."""

    def __init__(self, context: Context, message: Message) -> None:
        self._context, self._message, self._limits = context, message, context.editions.limits
        self._verdicts: list[Verdict] = []
        self._unshown: list[Verdict] = []
        self._obeyed: list[Command] = []
        self._votes = self._chat_read = 0
        self._room = ReplyRoom(context)
        self._unread: list[Skipped] = []
        self._chat: list[str] = []
        self._stale = self._slip = ""
        sender = membership.owner_of(context.documents, message.address)
        context.address, context.sender = message.address, sender.name if sender else ""
        context.arrived = message.arrived or context.now

    @property
    def _is_player(self) -> bool:
        return bool(self._context.sender) and self._context.me.standing == "player"

    @property
    def _shown(self) -> list[Verdict]:
        return [each for each in self._verdicts if each not in self._unshown]

    def judge(self) -> Judgement:
        context, paper = self._context, paper_of(self._context)
        message = pasted.marked(context, self._message) if self._is_player else self._message
        author = Author(context.sender, partial(pasted.has_closed_with, context))
        items = read_orders(message, paper, author)
        if sum(isinstance(item, Order) for item in items) > self._limits.commands:
            raise TooManyCommands
        if context.sender:
            addresses.heard_from(context)
        context.game_named = self._game_implied()
        self._stale = self._stale_game()
        self._hear(items)
        skipped = [item for item in items if isinstance(item, Skipped)]
        if self._verdicts == self._unshown:
            self._hear(subject_orders(message, paper, author))
        elif subject := unheard_subject(message, paper):
            skipped += [subject] * all(each.command != subject.text for each in self._verdicts)
        if self._verdicts == self._unshown:
            self._verdicts = []  # naming a game and saying nothing to it is chat
        if self._is_player and len(self._verdicts) > sum(e in _ONLY_ASKING for e in self._obeyed):
            pasted.remember(context, message, [each.command for each in self._verdicts])
        unattended.play_on(context)
        self._reply(skipped + self._unread)
        return close(context, self._verdicts)

    def _stale_game(self) -> str:
        """The game whose mail this answers, if that asked for a turn that is now over."""
        context, thread = self._context, self._message.thread
        game = context.documents.find(Game, threads.game_in(thread)) if "#" in thread else None
        return game.name if game and threads.is_stale(thread, game, context.sender) else ""

    def _game_implied(self) -> str:
        context, message = self._context, self._message
        if name := threads.game_in(message.thread):
            return name
        if message.thread.startswith(("ballot/", "proposal/")) or not self._is_player:
            return ""
        # The club's own name is in every subject, and a game may share a word with it.
        subject = message.subject.lower().replace(f"[{context.club.name.lower()}]", "")
        words = re.findall(r"[\w-]+", _REPLY_PREFIXES.sub("", subject))
        named = [name for name in context.club.games if name.lower() in words]
        # Or anyone could take other people's turns away, by naming a game "Hello".
        own = [name for name in context.me.games if name in context.club.games]
        if (
            own
            and not set(named) <= set(own)
            and context.sender not in club_rules.presiding(context)
        ):
            named = [name for name in named if name in own]
        return named[0] if len(named) == 1 else ""

    def _hear(self, items: Sequence[Item]) -> None:
        for item in items:
            if isinstance(item, Order):
                self._order(item)
            elif isinstance(item, Paragraph) and self._is_player:
                self._paragraph(item.lines)

    def _paragraph(self, lines: Sequence[str]) -> None:
        while lines:
            if self._chat_read >= _MOST_CHAT_READ:
                self._unread = self._unread or [Skipped(lines[0], "too far down")]
                return
            self._chat_read += max(len(lines[0]), _LEAST_A_LINE)
            lines = lines[self._lines(lines[:_MOST_WRAPPED]) or 1 :]

    def _order(self, order: Order) -> None:
        # A game may have its own meaning for a Point of Order.
        if (
            order.command is POINT_OF_ORDER
            and self._is_player
            and disputes.may_be_a_games(self._context, order.text)
            and self._lines([order.text])
        ):
            return
        is_vote = order.command in (VOTING, VOTING_IF, MISVOTING)
        self._votes += is_vote
        self._try(order.text, partial(self._obey, order.command, **order.facts), is_vote)
        if order.command is GAME and self._verdicts and self._verdicts[-1].ok:
            self._unshown.append(self._verdicts[-1])

    def _obey(self, command: Command, **facts: object) -> Answer:
        context = self._context
        if command.who != "anyone" and not self._is_player:
            untagged = re.sub(r"\+[^@]*@", "@", context.address)
            if not context.sender and membership.owner_of(context.documents, untagged):
                raise Refusal("address_has_a_tag", address=context.address, known=untagged)
            waiting = context.sender and context.me.standing == "applicant"
            raise Refusal("not_a_player", applicant=waiting)
        self._obeyed.append(command)
        proposing = PROPOSING.values()
        if (
            command in proposing
            and sum(e in proposing for e in self._obeyed) > self._limits.proposals
        ):
            raise Refusal("too_many_proposals", most=self._limits.proposals)
        return command.run(context, **facts)

    def _lines(self, lines: Sequence[str]) -> int:
        """Plays the move that starts at the first line, if one does. Gives the lines it took."""
        context = self._context
        try:
            readings = lobby.read_move(context, lines, to_play=True)
        except play.Breakdown as breakdown:
            self._record(lines[0], breakdowns.break_down(context, breakdown))
            return len(lines)
        if readings:
            move = readings[0][1]
            self._slip = "" if move.slip is None else move.text
            self._try(move.text, partial(lobby.play_move, context, readings, self._stale))
            return move.lines
        own = club_rules.ask(
            context, lambda it: it.program.read(it.situation, context.sender, lines)
        )
        if own:
            self._try(own.text, partial(club_rules.obey, context, own))
            return own.lines
        from referee.club.holdings import announcements  # A turn has no need to load it.

        if announced := announcements.read(context, *lines[:2]):
            self._try(lines[0], announced)
            return 1
        if number := enquiries.rule_asked_for(context, lines[0]):
            self._try(lines[0], partial(enquiries.show_rule, context, number, None))
        else:
            self._chat.append(lines[0])
        return 0

    def _try(self, text: str, command: Callable[[], Answer], is_vote: bool = False) -> None:
        context = self._context
        if len(self._verdicts) >= self._limits.commands:
            raise TooManyCommands
        try:
            with context.all_or_nothing():
                if sum(fault.ran_away for fault in context.faults) >= _MOST_RUNAWAYS:
                    raise Refusal("too_many_runaways")
                if not is_vote and self._room.is_full(self._shown):
                    raise Refusal("reply_too_long", most=self._limits.reply_length)
                answer = command()
        except Chat:
            return
        except Refusal as refusal:
            answer = Answer(context.say(refusal.sentence, **refusal.facts), None, "refused")
        except Refused as refused:
            answer = Answer(refused.reason, None, "refused", refused.rule)
        except play.Breakdown as breakdown:
            if breakdowns.turn_wary(context, breakdown):
                self._try(text, command, is_vote)
                return
            answer = breakdowns.break_down(context, breakdown)
        except Fault as fault:
            context.faults.append(fault)
            answer = Answer(
                context.say("fault_unstarted", fault=fault), None, "faulted", fault.rule
            )
            for name in club_rules.presiding(context):
                context.alert(name, "fault_for_speaker", game=None, fault=fault)
        self._record(text, answer)

    def _record(self, text: str, answer: Answer) -> None:
        context, reason = self._context, answer.reason
        if answer.rule and answer.ruling != "faulted":
            reason = context.say("cited", reason=reason, rule=answer.rule)
        version = context.club.version
        self._verdicts.append(
            Verdict(text, answer.ruling, reason, answer.rule, version, answer.enclosure)
        )

    def _hint(self) -> str | None:
        if self._slip:
            return hints.nearest_turn(self._context, self._slip)
        if self._verdicts:
            return None
        if row := hints.copied_row(self._context, self._message.lines):
            return row
        return hints.nearest_command(self._context, self._chat) if self._chat else None

    def _reply(self, skipped: list[Skipped]) -> None:
        context, message = self._context, self._message
        own, thread = send_news(context)
        # On a list, a few words that may be a vote are answered, and talk about votes is not.
        may_have_voted = any(
            each.is_vote and each.why in _MAY_BE_MEANT and each.has_choice and len(each.text) < 60
            for each in skipped
        )
        if message.quiet and not self._verdicts and not may_have_voted:
            return
        if not thread and (game := context.documents.find(Game, context.game_named)):
            thread = threads.thread_for(game, context.sender)
        # A line that looked like a vote may have been a turn.
        played = "\n".join(each.command for each in self._verdicts if each.ok)
        skipped = [
            e
            for e in skipped
            if not (e.why in _MAY_BE_TURNS and e.text in played and not self._votes)
        ]
        has_voted = self._votes or any(each.is_vote for each in skipped)
        is_unanswered = message.thread.startswith("ballot/") and not self._verdicts
        reply = part(
            "reply",
            verdicts=self._shown,
            skipped=[
                (each, context.say("why_skipped", why=each.why, limit=each.limit))
                for each in skipped
            ],
            unread=message.unread and context.say("why_unread", why=message.unread),
            hint=None if has_voted else self._hint(),
            is_player=self._is_player,
            has_games=self._is_player and bool(set(context.me.games) & set(context.club.games)),
            voted_in_public=message.public and not {VOTING, VOTING_IF}.isdisjoint(self._obeyed),
        )
        ballot = (
            votes.standing(context) if self._is_player and (has_voted or is_unanswered) else None
        )
        parts, apart = self._room.fitted(reply, own, ballot)
        context.dispatches[:0] = [
            Dispatch(message.address, message.subject, parts, thread, is_reply=True),
            *(Dispatch(message.address, e.subject, (e.part,), e.thread) for e in apart),
        ]
