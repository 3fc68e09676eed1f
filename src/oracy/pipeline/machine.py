"""The cores and memory that this process may really use, and how to share them out."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

import joblib
import psutil

WORKER_MEMORY = 1_200 * 10**6  # bytes, at the peak of the longest recording
GROUPS, OWN_GROUPS = Path("/sys/fs/cgroup"), Path("/proc/self/cgroup")
LIMIT_FILES = {"": "memory.max", "memory": "memory.limit_in_bytes"}  # of cgroups 2, and of 1


@cache
def cores() -> int:
    """Within any affinity mask or container's quota."""
    return int(joblib.cpu_count())


def memory() -> int:
    return min([int(psutil.virtual_memory().available), *_limits()])


def default_jobs() -> int:
    """One for each core, which is quickest, unless memory holds fewer."""
    return max(1, min(cores(), memory() // WORKER_MEMORY))


def _limits() -> Iterator[int]:
    """Docker and Slurm set theirs on this process's control group, or on one above it."""
    for line in OWN_GROUPS.read_text().splitlines() if OWN_GROUPS.exists() else ():
        _, controller, path = line.split(":", 2)
        group = Path(path.lstrip("/"))
        for folder in [group, *group.parents] if controller in LIMIT_FILES else ():
            with suppress(OSError, ValueError):  # no file, or the word "max"
                yield int((GROUPS / controller / folder / LIMIT_FILES[controller]).read_text())
