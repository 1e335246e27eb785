"""Shows how far a long job has got, on standard error, and only to a person at a terminal."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_QUIET_SECONDS = 0.5


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[int, int], None]]:
    """Gives a function to call with how much is done and the total, which is 0 if unknown."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich.console import Console
    from rich.progress import Progress

    # Rich would otherwise send output that was meant for a file to the terminal as well.
    bar = Progress(
        console=Console(stderr=True, soft_wrap=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
    )
    task, began = bar.add_task(title, total=None), time.monotonic()

    def advance(done: int, total: int) -> None:
        bar.update(task, completed=done, total=total or None)
        if time.monotonic() - began > _QUIET_SECONDS:
            bar.start()

    try:
        yield advance
    finally:
        if bar.live.is_started:
            bar.stop()
