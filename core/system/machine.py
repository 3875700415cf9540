"""The memory and cores that this process may really use: a container's limits count."""

import math
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil


def available_memory(root: Path = Path("/")) -> int:
    """Bytes that can be allocated now, without swapping or meeting a limit."""
    return max(min(limit - used for limit, used in _memory_limits(root)), 0)


def total_memory(root: Path = Path("/")) -> int:
    """Bytes that could be available, were nothing else running."""
    return min(limit for limit, _ in _memory_limits(root))


def _memory_limits(root: Path) -> Iterator[tuple[int, int]]:
    """Each limit, and how much of it is in use. Cached files give way, so they do not count."""
    machine = psutil.virtual_memory()
    yield machine.total, machine.total - machine.available
    for folder in _cgroups(root, "memory"):
        for limit, usage, cached in [
            ("memory.max", "memory.current", ("inactive_file", "active_file")),
            ("memory.limit_in_bytes", "memory.usage_in_bytes", ("total_inactive_file", "total_active_file")),
        ]:
            with suppress(OSError, ValueError):  # no such controller, or "max"
                stat = dict(line.split() for line in (folder / "memory.stat").read_text().splitlines())
                used = int((folder / usage).read_text()) - sum(int(stat.get(key, 0)) for key in cached)
                yield int((folder / limit).read_text()), used
    if sys.platform == "linux":
        process = psutil.Process()
        if (address_space := process.rlimit(psutil.RLIMIT_AS)[0]) != psutil.RLIM_INFINITY:
            yield address_space, process.memory_info().vms


def available_cores(root: Path = Path("/")) -> int:
    """How many this process may use, by its affinity and any container's quota."""
    cores = [len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1]
    for folder in _cgroups(root, "cpu"):
        for names in [("cpu.max",), ("cpu.cfs_quota_us", "cpu.cfs_period_us")]:
            with suppress(OSError, ValueError):
                quota, period = (int(word) for name in names for word in (folder / name).read_text().split())
                if quota > 0:
                    cores.append(math.ceil(quota / period))
    return min(cores)


def _cgroups(root: Path, controller: str) -> Iterator[Path]:
    """This process's control group and those above it, in version 1 or 2."""
    try:
        lines = (root / "proc/self/cgroup").read_text().splitlines()
    except OSError:
        return
    for line in lines:
        _, controllers, path = line.split(":", 2)
        if not controllers or controller in controllers.split(","):
            group = Path(path.lstrip("/"))
            yield from (root / "sys/fs/cgroup" / controllers / each for each in [group, *group.parents])
