"""Refuses an array that the machine cannot hold, before the system kills the process for filling it."""

import math
import os
import sys
from functools import cache

from tdsl.errors import ShapeError
from tdsl.lang.dtype import DType


@cache
def physical_memory() -> int:
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") if hasattr(os, "sysconf") else sys.maxsize


def check_fits(name: str, shape: tuple[int, ...], dtype: DType) -> None:
    size = math.prod(shape) * dtype.size
    if size > physical_memory():
        raise ShapeError(
            f"{name}, of shape {shape} and type {dtype}, needs {size / 1e9:,.1f} GB, "
            f"but this machine has {physical_memory() / 1e9:,.1f} GB of memory",
            hint="work on a part of the inputs at a time; a result can also go to a memory-mapped out=",
        )
    if math.prod(max(length, 1) for length in shape) * dtype.size > sys.maxsize or len(shape) > 64:
        raise ShapeError(f"{name} would have shape {shape}, which is more than a NumPy array can describe")
