"""Runs compiled rules in Monty's worker processes, from the same fresh start every time."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import count
from typing import Any, Self, TypeVar

from pydantic_core import from_json
from pydantic_monty import (
    Monty,
    MontyError,
    MontyRuntimeError,
    MontySession,
    MontySyntaxError,
    ResourceLimits,
)

from referee.mechanics.answers import Declared, Halt, Text, reported, shaped
from referee.mechanics.compiler import compile_scope
from referee.mechanics.errors import Fault, Refused
from referee.mechanics.kits import Kit
from referee.mechanics.scope import Scope, is_house_rule
from referee.rulebook.model import Rule

# The meter stops a runaway first. These catch what it cannot count, such as a string that doubles.
_LIMITS = ResourceLimits(max_feed_duration_secs=1.5, max_memory=64 << 20, max_recursion_depth=150)
_RULES_FILE = "<python-input-2>"  # the third feed: after the kit and the tables
_MOST_ANSWER = 4 << 20
_MOST_USES = 1000  # a session keeps the text of everything that it is fed
_EXHAUSTED = "the rules ran out of time or memory"
_READ_OUTSIDE = "_read_outside"
_MOST_READ = 40  # sentences that the rules may have read for them in one question

_T = TypeVar("_T")
Reader = Callable[[Scope, str], str]
"""Reads a sentence in a scope's words, and gives JSON. It must depend on nothing else."""


@dataclass
class _Open:
    session: MontySession
    uses: int = 0


class Sandbox:
    """Worker processes, each started when it is first needed, and the session that each has open.

    A mail is put to the club's rules and to a game's in turn, so the judge keeps a few `workers`.
    Each weighs about 10 MB.
    """

    def __init__(self, workers: int) -> None:
        self._workers = workers
        self._pool: Monty | None = None
        self._open: dict[bytes, _Open] = {}
        """By the dump that each is as good as. The one that was last handed out is last."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.rest()

    def rest(self) -> None:
        """Ends the workers, which never give memory back. The next question starts one."""
        while self._open:
            self.discard(next(iter(self._open)))
        if self._pool is not None:
            self._pool.__exit__(None, None, None)
            self._pool = None

    def restored(self, dump: bytes) -> MontySession:
        """A session in that state. Whoever changes it must `discard` it."""
        if dump in self._open and self._open[dump].uses >= _MOST_USES:
            self.discard(dump)
        if (found := self._open.pop(dump, None)) is None:
            with ExitStack() as unless_loaded:
                found = _Open(unless_loaded.enter_context(self.empty()))
                found.session.load_session(dump)
                unless_loaded.pop_all()
        self._open[dump] = found
        found.uses += 1
        return found.session

    def discard(self, dump: bytes) -> None:
        if found := self._open.pop(dump, None):
            found.session.__exit__(None, None, None)

    def empty(self) -> MontySession:
        """A new session, to use in a `with`."""
        if self._pool is None:
            self._pool = Monty(
                max_processes=self._workers,
                request_timeout=30,
                # Counting processor time keeps a busy machine from faulting a sound rule.
                execution_clock="cpu" if sys.platform == "linux" else "wall",
                feed_duration_limit_grace=0.3,
            ).__enter__()
        if len(self._open) == self._workers:
            self.discard(next(iter(self._open)))
        return self._pool.checkout(limits=_LIMITS)


class Image:
    """A kind's rules, loaded once and dumped. Each question finds them as the dump has them."""

    def __init__(self, sandbox: Sandbox, scope: Scope, kit: Kit, reader: Reader | None) -> None:
        self._sandbox, self.rules = sandbox, scope.rules
        self._scope, self._reader, self._dump = scope, reader, b""
        self._compiled = compile_scope(scope)
        source = kit.source(self._compiled.uses)
        self._reads_sentences = _READ_OUTSIDE in source
        self.declared, self._dump = self._surviving(lambda: self._load(source))

    def _load(self, kit: str) -> tuple[Declared, bytes]:
        tables = {"given": _loading(self._scope)}
        with self._sandbox.empty() as session, self._explained(session):
            session.feed_run(kit)
            session.feed_run("_begin_loading(given)\ngiven = 0", inputs=tables)
            session.feed_run(self._compiled.source + "\nNone")
            declared = shaped(Declared, json.loads(session.feed_run("_end_loading()")))
            return declared, session.dump() or b""

    def _surviving(self, attempt: Callable[[], _T]) -> _T:
        """A worker that was killed while idle is no rule's fault, and the rest may be dead too."""
        try:
            return attempt()
        except MontyError:
            self._sandbox.rest()
        try:
            return attempt()
        except MontyError:
            raise Fault(_EXHAUSTED, repeatable=False) from None

    def answer(self, question: dict[str, Any]) -> Any:
        given = {"given": json.dumps(question)}
        text = self._surviving(lambda: self._feed(given))
        if len(text) > _MOST_ANSWER:
            self._sandbox.discard(self._dump)
            raise Fault(f"the rules gave an answer of more than {_MOST_ANSWER >> 20} MB")
        answer, left_a_trace = from_json(text)
        if left_a_trace:
            self._sandbox.discard(self._dump)
        return answer

    def _feed(self, given: dict[str, str]) -> str:
        asked = count(1)

        def read(sentence: str) -> str:
            if self._reader is None or next(asked) > _MOST_READ:
                raise RuntimeError(f"at most {_MOST_READ} sentences can be read at a time")
            return self._reader(self._scope, sentence)

        with self._explained(self._sandbox.restored(self._dump)) as session:
            lent = {_READ_OUTSIDE: read} if self._reads_sentences else None
            return str(session.feed_run("_answer(given)", inputs=given, external_lookup=lent))

    @contextmanager
    def _explained(self, session: MontySession) -> Iterator[MontySession]:
        """A session in which anything was raised is not used again."""
        try:
            try:
                yield session
            except (MontyRuntimeError, MontySyntaxError) as error:
                raise self._explain(error, session) from None
        except BaseException:
            self._sandbox.discard(self._dump)
            raise

    def _explain(
        self, error: MontyRuntimeError | MontySyntaxError, session: MontySession
    ) -> Fault | Refused:
        cause = error.exception()
        rule, line = self._culprit(error, session)
        if isinstance(cause, KeyboardInterrupt):
            if (halt := json.loads(str(cause))) is None:
                return Fault("chance cannot be used here", rule, line)
            refusal = shaped(Halt, halt)
            if refusal.has_drawn:
                why = "it refused after chance was used, which would reveal a draw"
                return Fault(why, rule, line)
            return self._refused(refusal, session)
        if isinstance(cause, TimeoutError | MemoryError):
            what = "time" if isinstance(cause, TimeoutError) else "memory"
            if rule and is_house_rule(rule):
                line = 0  # it could choose the line by something hidden that it was asked about
            return Fault(f"it ran out of {what}", rule, line, repeatable=False)
        said = error.display("type-msg").replace("_shared_", "")
        if rule is not None:
            said = said.replace(f"_rule{self.rules.index(rule)}_", "")
        return Fault(said[:400], rule, line)

    def _culprit(
        self, error: MontyRuntimeError | MontySyntaxError, session: MontySession
    ) -> tuple[Rule | None, int]:
        """The innermost rule that was running, but a house rule answers for all that it calls."""
        stack = [
            origin
            for frame in error.traceback()
            if frame.filename == _RULES_FILE and (origin := self._compiled.origin(frame.line))
        ]
        if not stack and isinstance(error.exception(), TimeoutError):
            lately = session.feed_run("[_call.house_place, _last_place]")
            stack = [divmod(each, 1 << 16) for each in lately if each]
        running = [(self.rules[place], line) for place, line in stack]
        house_rules = [each for each in running if is_house_rule(each[0])]
        return (house_rules or running)[-1] if running else (None, 0)

    def _refused(self, refusal: Halt, session: MontySession) -> Refused:
        rule = None if refusal.place is None else self.rules[refusal.place]
        asked = reported(session.feed_run("_call.report"), Text, "tell speaker")
        return Refused(refusal.reason, rule, tuple(each.text for each in asked))


def _loading(scope: Scope) -> str:
    rules = [
        {"number": rule.number, "layer": depth, "suspended": rule.suspended}
        for depth, layer in enumerate(scope.layers)
        for rule in layer
    ]
    tables = []
    for name, rows in scope.tables.items():
        fields = list(dict.fromkeys(field for row in rows for field in row))
        tables.append([name, fields, [[row.get(field, "") for field in fields] for row in rows]])
    return json.dumps({"rules": rules, "tables": tables, "settings": scope.settings})
