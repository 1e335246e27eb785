"""Processor time used by this process and its sandbox, from Linux's /proc."""

import resource
import time
from contextlib import suppress
from pathlib import Path


def cpu_ms() -> float:
    """The sandbox replaces its worker now and then, so those that have ended count too."""
    nanoseconds = time.process_time_ns()
    for children in Path("/proc/self/task").glob("*/children"):
        with suppress(OSError):
            for pid in children.read_text().split():
                threads = Path(f"/proc/{pid}/task").glob("*/schedstat")
                nanoseconds += sum(int(each.read_text().split()[0]) for each in threads)
    ended = resource.getrusage(resource.RUSAGE_CHILDREN)
    return nanoseconds / 1e6 + (ended.ru_utime + ended.ru_stime) * 1e3
