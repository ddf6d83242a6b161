"""The CPU and memory limits of this process's control groups, versions 1 and 2, as a container or systemd sets them.

A group is also bound by each group above it. A missing or unreadable file means no limit.
"""

import math
import re
from pathlib import Path, PurePosixPath

ROOT = Path("/")


def cpu_quota() -> float:
    """How many CPUs' worth of time the process may use, or infinity."""
    quotas = [math.inf]
    for group in _groups("cpu"):
        words = _words(group / "cpu.max") or _words(group / "cpu.cfs_quota_us") + _words(group / "cpu.cfs_period_us")
        if len(words) == 2 and all(word.isdecimal() and int(word) for word in words):  # no limit is "max" or -1
            quotas.append(int(words[0]) / int(words[1]))
    return min(quotas)


def memory_limit(swap: int) -> float:
    """How many bytes the process's groups may hold, on a machine with `swap` bytes of swap space; or infinity."""
    return min([_capacity(group, swap) for group in _groups("memory")], default=math.inf)


def memory_left(swap: int) -> float:
    """`memory_limit`, less what is in use. Cached files do not count, since the system drops them on demand."""
    left = math.inf
    for group in _groups("memory"):
        words = _words(group / "memory.stat")
        stat = dict(zip(words[::2], words[1::2]))
        held = [stat.get(name, "0") for name in ("anon", "shmem")]
        if "total_rss" in stat:  # version 1, whose plain figures leave out the groups below
            held = [stat.get(name, "0") for name in ("total_rss", "total_shmem")]
        left = min(left, _capacity(group, swap) - sum(map(int, held)))
    return max(left, 0)


def _capacity(group: Path, swap: int) -> float:
    version_2 = _limit(group / "memory.max") + min(swap, _limit(group / "memory.swap.max"))
    version_1 = min(_limit(group / "memory.limit_in_bytes") + swap, _limit(group / "memory.memsw.limit_in_bytes"))
    return min(version_1, version_2)


def _groups(controller: str) -> list[Path]:
    """The folders of the process's group and of those above it, as far up as is mounted."""
    own: dict[str, PurePosixPath] = {}  # by the file system's type
    for line in _text(ROOT / "proc/self/cgroup").splitlines():
        _, controllers, path = line.split(":", 2)
        if not controllers or controller in controllers.split(","):
            own["cgroup" if controllers else "cgroup2"] = PurePosixPath(path)
    folders = []
    for line in _text(ROOT / "proc/self/mountinfo").splitlines():
        fields = line.split(" ")
        kind, options = fields[-3], fields[-1].split(",")
        if kind in own and (kind == "cgroup2" or controller in options):
            top, mount = PurePosixPath(_unescaped(fields[3])), ROOT / _unescaped(fields[4]).lstrip("/")
            # A container may see the host's name for its group, while just that group is mounted.
            below = own[kind].relative_to(top) if own[kind].is_relative_to(top) else PurePosixPath()
            folders += [mount / each for each in (below, *below.parents)]
    return folders or [ROOT / "sys/fs/cgroup", ROOT / "sys/fs/cgroup" / controller]


def _unescaped(field: str) -> str:
    """mountinfo writes spaces and backslashes in octal."""
    return re.sub(r"\\([0-7]{3})", lambda match: chr(int(match[1], 8)), field)


def _limit(file: Path) -> float:
    text = _text(file).strip()
    return int(text) if text.isdecimal() else math.inf


def _words(file: Path) -> list[str]:
    return _text(file).split()


def _text(file: Path) -> str:
    try:
        return file.read_text(encoding="utf-8", errors="surrogateescape")
    except OSError:
        return ""
