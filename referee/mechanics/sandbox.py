"""Runs compiled rules in a Monty worker process, from the same fresh start every time."""

import json
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import partial
from importlib.util import find_spec
from typing import Any, Self

from pydantic_monty import (
    Monty,
    MontyError,
    MontyRuntimeError,
    MontySession,
    MontySyntaxError,
    ResourceLimits,
)

from referee.mechanics.compiler import compile_scope
from referee.mechanics.errors import Fault, Refused
from referee.mechanics.kits import Kit
from referee.mechanics.scope import Scope
from referee.rulebook.model import Rule

# The meter stops a runaway first. These catch what it cannot count, such as a string that doubles.
_LIMITS = ResourceLimits(max_feed_duration_secs=1.5, max_memory=64 << 20, max_recursion_depth=150)
_RULES_FILE = "<python-input-2>"  # the third feed: after the kit and the tables
_MOST_ANSWER = 4 << 20

# Monty looks for OpenTelemetry on every call. A missing module is searched for afresh each time,
# which takes a twentieth of a turn, unless it is marked as missing.
if not find_spec("opentelemetry"):
    sys.modules["opentelemetry.context"] = None  # type: ignore[assignment]


class Sandbox:
    """Worker processes, started when they are first needed.

    Restoring a session costs about as much as judging a turn in it. So when one image is asked for
    twice running, a second worker gets its next session ready in the background.
    """

    def __init__(self) -> None:
        self._pool: Monty | None = None
        self._background = ThreadPoolExecutor(1, "sandbox")
        self._commands = 0
        self._dump = b""
        """The one that was last asked for."""
        self._current: MontySession | None = None
        self._spare: Future[MontySession] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._clear()
        self._background.shutdown()
        if self._pool is not None:
            self._pool.__exit__(None, None, None)

    @contextmanager
    def one_command(self) -> Iterator[None]:
        """Lets the questions that make up one command share a restore."""
        self._commands += 1
        try:
            yield
        finally:
            self._commands -= 1
            if not self._commands:
                self._release()

    def session(self) -> MontySession:
        """An empty one."""
        self._clear()
        return self._checkout()

    @contextmanager
    def restored(self, dump: bytes, may_share: bool) -> Iterator[MontySession]:
        keep = False
        try:
            if dump is not self._dump:
                self._clear()
                self._current, self._dump = self._restore(dump), dump
            elif self._current is None:
                spare, self._spare = self._spare, None
                self._current = spare.result() if spare else self._restore(dump)
                self._spare = self._background.submit(self._restore, dump)
            yield self._current
            keep = may_share and self._commands > 0
        finally:
            if not keep:
                self._release()

    def _restore(self, dump: bytes) -> MontySession:
        with ExitStack() as on_failure:
            session = on_failure.enter_context(self._checkout())
            session.load_session(dump)
            on_failure.pop_all()
        return session

    def _release(self) -> None:
        if self._current is not None:
            self._background.submit(self._current.__exit__, None, None, None)
            self._current = None

    def _clear(self) -> None:
        self._release()
        spare, self._spare, self._dump = self._spare, None, b""
        # Wait, or this thread could take the worker that the background is about to ask for.
        self._background.submit(lambda: None).result()
        if spare and not spare.exception():
            spare.result().__exit__(None, None, None)

    def _checkout(self) -> MontySession:
        if self._pool is None:
            self._pool = Monty(
                max_processes=2,
                request_timeout=30,
                # Counting processor time keeps a busy machine from faulting a sound rule.
                execution_clock="cpu" if sys.platform == "linux" else "wall",
                feed_duration_limit_grace=0.3,
            ).__enter__()
        return self._pool.checkout(limits=_LIMITS)


class Image:
    """A kind's rules, loaded once and dumped. Each command starts from the dump."""

    def __init__(self, sandbox: Sandbox, scope: Scope, kit: Kit) -> None:
        self._sandbox, self.rules = sandbox, scope.rules
        compiled = compile_scope(scope)
        self._origins = compiled.origins
        with self._explained(sandbox.session) as session:
            session.feed_run(kit.source(compiled.uses))
            session.feed_run("_begin_loading(given)\ngiven = 0", inputs={"given": _loading(scope)})
            session.feed_run(compiled.source + "\nNone")
            self.declared: dict[str, Any] = json.loads(session.feed_run("_end_loading()"))
            self._dump = session.dump() or b""
        # In a shared session, a constant could carry a hidden field from a turn into a digest.
        self._is_public = all(seen_by == "all" for seen_by in self.declared["fields"].values())

    def answer(self, question: dict[str, Any]) -> Any:
        # Reading sees only what its sender may, and is followed by that sender's own command.
        may_share = self._is_public or question["question"] == "read"
        with self._explained(partial(self._sandbox.restored, self._dump, may_share)) as session:
            answer = session.feed_run("_answer(given)", inputs={"given": json.dumps(question)})
        if len(answer) > _MOST_ANSWER:
            raise Fault(f"the rules gave an answer of more than {_MOST_ANSWER >> 20} MB")
        return json.loads(answer)

    @contextmanager
    def _explained(
        self, opening: Callable[[], AbstractContextManager[MontySession]]
    ) -> Iterator[MontySession]:
        try:
            with opening() as session:
                try:
                    yield session
                except (MontyRuntimeError, MontySyntaxError) as error:
                    raise self._explain(error, session) from None
        except MontyError:
            raise Fault("the rules ran out of time or memory", repeatable=False) from None

    def _explain(
        self, error: MontyRuntimeError | MontySyntaxError, session: MontySession
    ) -> Fault | Refused:
        cause, rule, line = error.exception(), None, 0
        if isinstance(cause, TimeoutError) and (last := session.feed_run("_last_place")):
            rule, line = self.rules[last >> 16], last & 0xFFFF
        for frame in error.traceback():
            if frame.filename == _RULES_FILE and frame.line <= len(self._origins):
                place, line = self._origins[frame.line - 1]
                rule = self.rules[place]
        if isinstance(cause, KeyboardInterrupt):
            return self._halted(json.loads(str(cause)), rule, line)
        if isinstance(cause, TimeoutError | MemoryError):
            what = "time" if isinstance(cause, TimeoutError) else "memory"
            return Fault(f"it ran out of {what}", rule, line, repeatable=False)
        said = error.display("type-msg").replace("_shared_", "")
        if rule is not None:
            said = said.replace(f"_rule{self.rules.index(rule)}_", "")
        return Fault(said[:300], rule, line)

    def _halted(self, refusal: list[Any] | None, rule: Rule | None, line: int) -> Fault | Refused:
        if refusal is None:
            return Fault("chance cannot be used here", rule, line)
        place, reason, has_drawn = refusal
        if has_drawn:
            return Fault("it refused after chance was used, which would reveal a draw", rule, line)
        return Refused(reason, None if place is None else self.rules[place])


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
