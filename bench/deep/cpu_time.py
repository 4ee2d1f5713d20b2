"""Runs a command on a budget of CPU time, counting every process that it starts. Linux only."""
from __future__ import annotations

import ctypes
import os
import resource
import signal
import subprocess
from contextlib import suppress
from pathlib import Path
from typing import Callable, NamedTuple

PR_SET_CHILD_SUBREAPER = 36


class Process(NamedTuple):
    group: int
    seconds: float  # Its own, and those of the children that it has waited for.


def descendants(parent: str = "self") -> list[Process]:
    found = []
    with suppress(OSError):  # One that has just ended is missed until the next look.
        for listing in Path(f"/proc/{parent}/task").glob("*/children"):
            for pid in listing.read_text().split():
                stat = Path("/proc", pid, "stat").read_bytes().rpartition(b")")[2].split()
                seconds = sum(map(int, stat[11:15])) / os.sysconf("SC_CLK_TCK")
                found += [Process(int(stat[2]), seconds), *descendants(pid)]
    return found


def reaped_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run_within(budget: float, command: list[str], environment: dict[str, str], log: Path,
               is_done: Callable[[], bool]) -> tuple[int | None, float]:
    """Returns the exit code, or None if it was done or out of budget, and the CPU seconds used.

    The command runs in the folder of its log. The caller must have no other children.
    """
    # Orphans then become this process's children, and so are counted and ended too.
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    before = reaped_seconds()
    with log.open("wb") as output:
        child = subprocess.Popen(command, env=environment, cwd=log.parent, stdin=subprocess.DEVNULL,
                                 stdout=output, stderr=output, start_new_session=True)
    try:
        while (child.returncode is None and not is_done()
               and sum(each.seconds for each in descendants()) < budget):
            with suppress(subprocess.TimeoutExpired):
                child.wait(0.02)
    finally:
        code = child.returncode
        while left := descendants():
            for process in left:
                with suppress(ProcessLookupError):
                    os.killpg(process.group, signal.SIGKILL)
            os.wait()
    return code, reaped_seconds() - before
