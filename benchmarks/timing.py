"""Times a whole process."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Sequence
from typing import NamedTuple


class Cost(NamedTuple):
    seconds: float
    cpu: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.cpu:.2f} s CPU, {self.megabytes:.0f} MB"


def measured(command: Sequence[object], stdin: object = subprocess.DEVNULL) -> Cost:
    """A child's peak memory counts its parent's, so call this from a small process."""
    start = time.perf_counter()
    arguments = [str(each) for each in command]
    process = subprocess.Popen(arguments, stdin=stdin, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{arguments} failed.")
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def typical(runs: Sequence[Cost]) -> Cost:
    """The median times, and the highest peak."""
    seconds, cpu, megabytes = zip(*runs, strict=True)
    return Cost(statistics.median(seconds), statistics.median(cpu), max(megabytes))
