"""The CPU that kernels are generated and compiled for."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from itertools import takewhile

from tdsl import settings
from tdsl.errors import ArgumentError
from tdsl.support import cpus
from tdsl.support.records import record

WIDTHS = (16, 32, 64)
_IDENTITY = ("vendor_id", "cpu family", "model", "flags", "CPU implementer", "CPU part", "Features", "cpu", "isa")

_forced: ContextVar[int | None] = ContextVar("forced vector width", default=None)


@record
class Target:
    """What the generator may count on, and the C compiler's flags that provide it."""

    level: cpus.Level
    vector_bytes: int
    registers: int
    is_native: bool  # whether the compiler may also use whatever this CPU has beyond the level

    @staticmethod
    def of(level: cpus.Level, vector_bytes: int | None = None, is_native: bool = False) -> "Target":
        width = vector_bytes or level.vector_bytes
        return Target(level, width, 32 if width == 64 else level.registers, is_native)

    @property
    def has_fma(self) -> bool:
        return self.level.has_fma

    @property
    def flags(self) -> tuple[str, ...]:
        flags = self.level.flags
        # On a CPU below x86-64-v3, `native` could bring in an FMA, which the level's interpreter lacks.
        if self.is_native and "AVX2" in self.level.features:
            flags = ("-march=native",)
        elif self.is_native and self.level.name == "armv8-a" and sys.platform != "darwin":
            flags = ("-mcpu=native",)  # Apple's compiler starts from its own CPUs
        wide = ["-mprefer-vector-width=512"] * (self.vector_bytes == self.level.vector_bytes == 64)
        return (*flags, *wide, f"-DTD_VECTOR_BYTES={self.vector_bytes}")

    @property
    def identity(self) -> str:
        """Equal on the machines that can share this target's code."""
        return identity() if self.is_native else self.level.name


def current() -> Target:
    """The level that `config.cpu` names, at its own vector width unless another is forced."""
    return _target(settings.current().cpu, _forced.get() or os.environ.get("_TDSL_VECTOR_BYTES"))


@contextmanager
def forced_width(vector_bytes: int) -> Iterator[None]:
    """For tests, as is `_TDSL_VECTOR_BYTES`. A width that the CPU lacks runs as the compiler's generic vectors."""
    token = _forced.set(vector_bytes)
    try:
        with settings.config.override():  # new settings, so that kernels look for their plans again
            yield
    finally:
        _forced.reset(token)


@cache
def identity() -> str:
    """What `native` stands for here. Another CPU that shares the cache has another identity."""
    try:
        with open("/proc/cpuinfo") as lines:
            first_cpu = list(takewhile(str.strip, lines))
    except OSError:
        first_cpu = []
    facts = [line for line in first_cpu if line.partition(":")[0].strip() in _IDENTITY]
    return " ".join([cpus.machine(), *sorted(cpus.features()), *facts])


@cache
def _target(cpu: str, forced: int | str | None) -> Target:
    if forced and str(forced) not in map(str, WIDTHS):
        raise ArgumentError(f"a vector is 16, 32 or 64 bytes wide, not {forced}")
    usable = cpus.usable_levels()
    level = [*usable.values()][-1] if cpu == "native" else usable[cpu]
    return Target.of(level, int(forced or 0), is_native=cpu == "native")
