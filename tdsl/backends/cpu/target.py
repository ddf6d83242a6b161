"""The CPU that kernels are generated and compiled for."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from functools import cache
from itertools import takewhile

from tdsl import settings
from tdsl.errors import ArgumentError
from tdsl.support import cpus
from tdsl.support.cpu_caches import cache_sizes
from tdsl.support.records import record

WIDTHS = (16, 32, 64)
_IDENTITY = ("vendor_id", "cpu family", "model", "flags", "CPU implementer", "CPU part", "Features", "cpu", "isa")

_forced: ContextVar[int | None] = ContextVar("forced vector width", default=None)


@record
class Target:
    """A CPU: its instructions, the C compiler's flags that select them, and its speeds and sizes.

    The default figures are those of a recent x86 or Arm core.
    """

    level: cpus.Level
    vector_bytes: int
    registers: int
    is_native: bool  # whether the compiler may also use whatever this CPU has beyond the level

    # These choose schedules, and so the order of a float sum. Machines that share a level must agree on them.
    issue_width: int = 2  # vector instructions a cycle
    loads_per_cycle: int = 2
    bytes_per_cycle: float = 20  # from beyond the core's own caches
    float_latency: int = 4  # cycles, of an addition or a multiply-add
    line_miss_cycles: float = 2.0  # for an access that moves to another cache line at each step
    masked_row_cycles: float = 1.5  # for a vector of one short row, which mostly straddles two cache lines
    window_cycles_per_byte: float = 1 / 64  # a sliding window's loads straddle lines, and come from L2
    spill_cycles: float = 2.0  # for an accumulator that finds no register
    loop_step_cycles: float = 1.5  # the least that one iteration takes
    loop_start_cycles: float = 4.0

    # These only size tiles and blocks, and place prefetches. No result depends on them.
    line_bytes: int = 64
    l1_bytes: int = 32 * 2**10
    l2_bytes: int = 512 * 2**10
    prefetch_bytes: int = 2048  # how far ahead to ask for memory, to cover its latency
    least_shared_cycles: int = 60_000  # of a task, to repay waking other threads
    least_chunk_cycles: int = 20_000  # of a chunk, to repay handing it to a thread
    interpreter_seconds_per_cycle: float = 3e-9  # for each cycle that compiled code would take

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
    """Identifies the CPU that `native` means here. Another CPU that shares the cache has another identity."""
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
    found = Target.of(level, int(forced or 0), is_native=cpu == "native")
    sizes = cache_sizes()
    return replace(found, l1_bytes=sizes.get(1, found.l1_bytes), l2_bytes=sizes.get(2, found.l2_bytes))
