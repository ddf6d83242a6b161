"""Refuses an array that the machine or the container cannot hold, before the system kills the process for it."""

import math
import os
import re
import sys
from functools import cache

from tdsl.errors import ShapeError
from tdsl.ir.dtype import DType
from tdsl.support import cgroups


@cache
def capacity() -> int:
    """The most bytes that the process could ever hold."""
    return int(min(_physical_memory(), cgroups.memory_limit(_meminfo().get("SwapTotal", 0))))


@cache
def large_size() -> int:
    """Smaller arrays are not checked, since reading how much memory is free takes up to a millisecond."""
    return capacity() // 16


def shortage(size: float) -> str | None:
    """Why `size` more bytes cannot be had, if so. Only memory that the system cannot take back counts as in use."""
    if size < large_size():
        return None
    owner = "this machine has" if capacity() == _physical_memory() else "this process is limited to"
    total = f"{owner} {capacity() / 1e9:,.2f} GB of memory"
    if size > capacity():
        return total
    info = _meminfo()
    on_machine = _physical_memory() + info.get("SwapFree", 0) - info.get("AnonPages", 0) - info.get("Shmem", 0)
    left = min(on_machine, cgroups.memory_left(info.get("SwapTotal", 0)))
    return f"{total}, and only {left / 1e9:,.2f} GB is free" if size > left else None


def check_fits(name: str, shape: tuple[int, ...], dtype: DType) -> None:
    size = math.prod(shape) * dtype.size
    if reason := shortage(size):
        raise ShapeError(
            f"{name}, of shape {shape} and type {dtype}, needs {size / 1e9:,.2f} GB, but {reason}",
            hint="work on a part of the inputs at a time; a result can also go to a memory-mapped out=",
        )
    if math.prod(max(length, 1) for length in shape) * dtype.size > sys.maxsize or len(shape) > 64:
        raise ShapeError(f"{name} would have shape {shape}, which is more than a NumPy array can describe")


def check_fit_together(what: str, size: int) -> None:
    if reason := shortage(size):
        raise ShapeError(
            f"{what} need {size / 1e9:,.2f} GB, but {reason}", hint="work on a part of the inputs at a time"
        )


def _physical_memory() -> int:
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") if hasattr(os, "sysconf") else sys.maxsize


def _meminfo() -> dict[str, int]:
    """Linux's figures for the whole machine, in bytes."""
    try:
        text = (cgroups.ROOT / "proc/meminfo").read_text(encoding="ascii")
    except OSError:
        return {}
    return {name: int(size) << 10 for name, size in re.findall(r"(?m)^(\w+): +(\d+) kB", text)}
