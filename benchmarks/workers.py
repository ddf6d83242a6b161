"""Worker processes, and the environment that they all share."""

import multiprocessing
import os
import signal
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from pathlib import Path
from typing import Any, Self, TypeVar
from unittest import mock

T = TypeVar("T")

THREADS = 2
ROOT = Path(__file__).resolve().parent.parent
CACHE = ROOT / ".benchmark_cache"


def usable_cpus() -> list[int]:
    return sorted(os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else range(os.cpu_count() or 1))


def set_environment(cpus: int) -> None:
    """Put every process that this one starts on the same footing."""
    for name in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE", "TDSL_BACKEND"):
        os.environ.pop(name, None)
    for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "NUMBA_NUM_THREADS", "TDSL_THREADS"):
        os.environ[name] = str(cpus)
    # Otherwise a large result is mapped afresh on each call, and page faults are what is measured.
    os.environ["MALLOC_MMAP_THRESHOLD_"] = os.environ["MALLOC_TRIM_THRESHOLD_"] = str(2**32)
    os.environ.update(
        TDSL_BUILD="wait",  # so that compiled code is what is timed
        JAX_PLATFORMS="cpu",
        JAX_COMPILATION_CACHE_DIR=str(CACHE / "jax"),
        JAX_PERSISTENT_CACHE_MIN_COMPILE_TIME_SECS="0",
        NUMBA_CACHE_DIR=str(CACHE / "numba"),
        TORCHINDUCTOR_CACHE_DIR=str(CACHE / "inductor"),
        TORCHINDUCTOR_COMPILE_THREADS="1",  # a pool of compilers would run on while its worker is stopped
    )
    if hasattr(os, "sched_setaffinity"):  # XLA has no setting for its threads: it counts the CPUs
        os.sched_setaffinity(0, usable_cpus()[:cpus])


class Worker:
    """A process that is stopped except during `run`, so that its spinning threads take nothing from the others."""

    def __init__(self, **environment: str) -> None:
        self._environment = environment
        self._start()

    def run(self, function: Callable[..., T], *arguments: Any) -> T:
        self._signal(signal.SIGCONT)
        try:
            return self._pool.submit(function, *arguments).result()
        except BrokenProcessPool:
            self._start()  # a crash on one row leaves the other rows to be measured
            raise
        finally:
            self._signal(signal.SIGSTOP)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._signal(signal.SIGKILL)
        self._pool.shutdown()

    def _start(self) -> None:
        self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
        with mock.patch.dict(os.environ, self._environment):
            self._pid = self._pool.submit(os.getpid).result()

    def _signal(self, number: signal.Signals) -> None:
        with suppress(ProcessLookupError):
            os.kill(self._pid, number)
