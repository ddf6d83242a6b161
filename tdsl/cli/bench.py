"""`tdsl bench`: a kernel's time beside the NumPy back end's."""

import statistics
import time
from dataclasses import asdict
from typing import Any

from tdsl import settings
from tdsl.backends import registry
from tdsl.cli.job import Job, transfers_for
from tdsl.cli.terminal import progress
from tdsl.cli.wording import counted, in_bytes
from tdsl.cli.work import OperationCount, count_work
from tdsl.support.records import record

_SECONDS_EACH = 0.5
_MOST_CALLS = 2000


@record
class Timing:
    backend: str
    seconds: float  # the median of warm calls, the result's allocation included
    first_call_seconds: float
    calls: int
    gb_per_second: float
    gflop_per_second: float | None


def measure(job: Job) -> dict[str, Any]:
    """The figures, as `--json` prints them. A back end is always named, so that no fallback is timed in its place."""
    work = count_work(job.binding)
    backends = dict.fromkeys([registry.resolve(settings.current().backend), registry.REFERENCE])
    timings = [asdict(_time(job, backend, work)) for backend in backends]
    return {"threads": settings.current().threads, **asdict(work), "timings": timings}


def _time(job: Job, backend: str, work: OperationCount) -> Timing:
    transfers = transfers_for(backend)
    arguments = job.placed(transfers)

    def call() -> float:
        start = time.perf_counter()
        results = job.kernel(**arguments)
        if transfers:
            transfers.wait(results[0] if isinstance(results, tuple) else results)
        return time.perf_counter() - start

    with settings.config.override(backend=backend), progress(f"timing the {backend} back end"):
        first = call()
        # The NumPy back end compiles nothing, so a slow first call need not be waited for twice.
        times = [first] if backend == registry.REFERENCE and first > _SECONDS_EACH else []
        deadline = time.perf_counter() + (0 if times else _SECONDS_EACH)
        while time.perf_counter() < deadline and len(times) < _MOST_CALLS:
            times.append(call())
    seconds = statistics.median(times)
    gflops = None if work.operations is None else work.operations / seconds / 1e9
    return Timing(backend, seconds, first, len(times), work.bytes / seconds / 1e9, gflops)


def table(figures: dict[str, Any]) -> str:
    operations = figures["operations"]
    arithmetic = "a data-dependent number of operations" if operations is None else f"{operations:,} operations"
    timings = [Timing(**timing) for timing in figures["timings"]]
    rows = [("back end", "time", "GB/s", "GFLOP/s", "speed-up", "first call")]
    rows += [
        (
            timing.backend,
            _duration(timing.seconds),
            _figure(timing.gb_per_second),
            "-" if timing.gflop_per_second is None else _figure(timing.gflop_per_second),
            f"{_figure(timings[-1].seconds / timing.seconds)}x",
            _duration(timing.first_call_seconds),
        )
        for timing in timings
    ]
    lines = [f"{row[0]:<8}" + "".join(f"{cell:>12}" for cell in row[1:]) for row in rows]
    return "\n".join([f"{in_bytes(figures['bytes'])}, {arithmetic}, {counted(figures['threads'], 'thread')}", *lines])


def _figure(value: float) -> str:
    return f"{value:.0f}" if value >= 100 else f"{value:.3g}"


def _duration(seconds: float) -> str:
    unit, size = next(((unit, size) for unit, size in (("s", 1), ("ms", 1e-3)) if seconds >= size), ("us", 1e-6))
    return f"{_figure(seconds / size)} {unit}"
