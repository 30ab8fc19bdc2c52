"""How many cores this process may use."""

import math
import os
from contextlib import suppress
from pathlib import Path

CGROUP = Path("/sys/fs/cgroup")
SETTING = "PYTHON_CPU_COUNT"
"""Python itself obeys it from 3.13 on."""

_QUOTA_FILES = (("cpu.max",), ("cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"))


def usable_cores() -> int:
    """`os.cpu_count` gives the host's, however few of them a container is allowed."""
    with suppress(KeyError, ValueError):
        return max(1, int(os.environ[SETTING]))
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    for names in _QUOTA_FILES:
        with suppress(OSError, ValueError):  # no limit is written as "max" or -1
            quota, period = map(int, " ".join((CGROUP / name).read_text("ascii") for name in names).split())
            cores = min(cores, math.ceil(quota / period)) if quota > 0 else cores
    return cores
