"""The CPU that kernels are generated and compiled for."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from importlib import import_module
from itertools import takewhile

from tdsl.errors import ArgumentError
from tdsl.records import record
from tdsl.settings import config

WIDTHS = (16, 32, 64)
_IDENTITY = ("vendor_id", "cpu family", "model", "flags", "CPU implementer", "CPU part", "Features", "cpu", "isa")

_forced: ContextVar[int | None] = ContextVar("forced vector width", default=None)


@record
class Target:
    """What the generator may count on, and the C compiler's flags that provide it."""

    vector_bytes: int
    registers: int
    has_fma: bool
    flags: tuple[str, ...]


def current() -> Target:
    """This CPU, at its own vector width unless another is forced."""
    return _target(_forced.get() or os.environ.get("_TDSL_VECTOR_BYTES"))


@contextmanager
def forced_width(vector_bytes: int) -> Iterator[None]:
    """For tests, as is `_TDSL_VECTOR_BYTES`. A width that the CPU lacks runs as the compiler's generic vectors."""
    token = _forced.set(vector_bytes)
    try:
        with config.override():  # new settings, so that kernels look for their plans again
            yield
    finally:
        _forced.reset(token)


@cache
def features() -> frozenset[str]:
    """The instruction sets that this CPU and its operating system support, as NumPy found them."""
    found = import_module("numpy._core._multiarray_umath").__cpu_features__
    return frozenset(name for name, present in found.items() if present)


@cache
def identity() -> str:
    """What `native` stands for here. Another CPU that shares the cache has another identity."""
    try:
        with open("/proc/cpuinfo") as lines:
            first_cpu = list(takewhile(str.strip, lines))
    except OSError:
        first_cpu = []
    facts = [line for line in first_cpu if line.partition(":")[0].strip() in _IDENTITY]
    return " ".join([_machine(), *sorted(features()), *facts])


def _machine() -> str:
    return os.uname().machine if hasattr(os, "uname") else ""


@cache
def _target(forced: int | str | None) -> Target:
    if forced and str(forced) not in map(str, WIDTHS):
        raise ArgumentError(f"a vector is 16, 32 or 64 bytes wide, not {forced}")
    has = features()
    has_avx512 = {"AVX512F", "AVX512VL", "AVX512BW", "AVX512DQ"} <= has
    width = int(forced) if forced else 64 if has_avx512 else 32 if "AVX2" in has else 16
    flags = []
    if _machine() in ("x86_64", "amd64"):
        flags = ["-march=native", *(["-mprefer-vector-width=512"] if has_avx512 and width == 64 else [])]
    elif "ASIMD" in has and sys.platform != "darwin":  # Apple's compiler starts from its own CPUs
        flags = ["-mcpu=native"]
    return Target(
        vector_bytes=width,
        registers=32 if has_avx512 or width == 64 or "ASIMD" in has else 16,
        has_fma=bool(has & {"FMA3", "ASIMD"}),
        flags=(*flags, f"-DTD_VECTOR_BYTES={width}"),
    )
