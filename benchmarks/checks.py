"""tdsl against itself: the first call, ten times the work, odd sizes and memory. Each gives a table."""

import ctypes
import importlib
import re
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from benchmarks import verify
from benchmarks.compare import progress
from benchmarks.markdown import figure, table, verdict
from benchmarks.trials import Trial, results
from benchmarks.workers import THREADS, Worker

MB = 2**20
SMALLEST_MADE_ODD = 32  # one less than a batch of 4 is another job, not an awkward size


@dataclass(frozen=True)
class Check:
    title: str
    columns: Sequence[str]  # the last is held to `most`
    most: float
    measure: Callable[[Trial, int], Sequence[float]]  # of a trial and a number of rounds
    rounds: int  # by default

    def run(self, trials: Sequence[Trial], rounds: int) -> tuple[str, bool]:
        """The table, and whether every row is within the bound."""
        found = {}
        for trial in trials:
            progress(f"measuring {trial.name}")
            found[trial.name] = self.measure(trial, rounds)
        lines = ([name, *map(figure, values), verdict(values[-1] <= self.most)] for name, values in found.items())
        text = table(["row", *self.columns, f"at most {self.most:g}"], lines)
        return f"{self.title}\n\n{text}", all(values[-1] <= self.most for values in found.values())


def first_call(trial: Trial, rounds: int) -> list[float]:
    times = []
    for _ in range(rounds):
        with tempfile.TemporaryDirectory() as empty, Worker(TDSL_CACHE_DIR=empty) as worker:
            times.append(worker.run(_first_call_seconds, trial))
    return [min(times)]


def scaling(trial: Trial, rounds: int) -> list[float]:
    """The large sizes, and the same with the first of them ten times as long. Too big for a float64 reference."""
    if not trial.row.large:
        raise SystemExit(f"{trial.name} has no sizes outside the caches to scale from")
    (axis, length), *others = trial.row.large.items()
    pair = [replace(trial, resized=((axis, length * factor), *others)) for factor in (1, 10)]
    with Worker() as worker:
        large, tenfold = _best_seconds(worker, pair, rounds)
    return [large * 1e3, tenfold * 1e3, tenfold / large]


def odd_sizes(trial: Trial, rounds: int) -> list[float]:
    shortened = tuple((axis, n - 1) for axis, n in trial.sizes.items() if n >= SMALLEST_MADE_ODD and n % 2 == 0)
    if not shortened:
        raise SystemExit(f"{trial.name} has no named size to make odd")
    pair = [trial, replace(trial, resized=shortened)]
    with Worker() as worker:
        for one, expected in zip(pair, verify.references(trial.suite, pair), strict=True):
            verify.check(worker, one, expected)
        even, odd = _best_seconds(worker, pair, rounds)
    even_work, odd_work = (one.row.flops(**one.sizes) for one in pair)
    return [even * 1e3, odd * 1e3, (odd / odd_work) / (even / even_work)]


def memory(trial: Trial, rounds: int) -> list[float]:
    measured = []
    for _ in range(1 + rounds):
        with Worker(NUMPY_MADVISE_HUGEPAGE="0") as worker:
            measured.append(worker.run(_extra_bytes, trial))
    extra, largest_input = min(measured[1:])  # the first process may have held the compiler
    return [extra / MB, largest_input / MB, max(extra - largest_input, 0) / MB / THREADS]


def _best_seconds(worker: Worker, trials: Sequence[Trial], rounds: int) -> list[float]:
    turns = [[worker.run(trial.seconds) for trial in trials] for _ in range(rounds)]
    return [min(times) for times in zip(*turns, strict=True)]


def _first_call_seconds(trial: Trial) -> float:
    importlib.import_module("tdsl")
    arrays = trial.arrays()
    start = time.perf_counter()
    trial.bind(arrays)[trial.name]()
    return time.perf_counter() - start


def _extra_bytes(trial: Trial) -> tuple[int, int]:
    """The peak memory of a process's first call beyond its results, and the size of the largest input. Linux only.

    It is the first call because scratch space that a runtime keeps between calls would not show in a later one.
    """
    import tdsl

    arrays = trial.arrays()
    tdsl.compile("y[i] = x[i] + 1", backend="cython")([1.0])  # loads all that every kernel shares
    ctypes.CDLL(None).malloc_trim(0)  # memory that is free but resident would be taken again unseen
    Path("/proc/self/clear_refs").write_text("5")  # resets the peak
    before = _peak_bytes()
    kept = results(trial.bind(arrays)[trial.name])
    extra = _peak_bytes() - before - sum(array.nbytes for array in kept)
    return max(extra, 0), max(array.nbytes for array in arrays.values())


def _peak_bytes() -> int:
    (kilobytes,) = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
    return int(kilobytes) * 1024


CHECKS = {
    "first-call": Check("The first call in a new process, with an empty cache.", ["seconds"], 5, first_call, rounds=1),
    "scaling": Check(
        "Ten times the work, with both sizes outside the caches.", ["ms", "tenfold, ms", "ratio"], 12, scaling, rounds=2
    ),
    "odd-sizes": Check(
        f"Each even size from {SMALLEST_MADE_ODD} up made one less.",
        ["even, ms", "odd, ms", "ratio per element"],
        1.3,
        odd_sizes,
        rounds=5,
    ),
    "memory": Check(
        "Peak memory beyond inputs and results. One packed copy of an input is allowed.",
        ["extra, MB", "largest input, MB", "beyond a copy, MB a thread"],
        4,
        memory,
        rounds=1,
    ),
}
