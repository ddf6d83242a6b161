"""Calls of the tasks in tasks.pyx, for the tests and for the processes that they start."""

from functools import cache
from pathlib import Path

import numpy as np

from tdsl import resources
from tdsl.backends.cython import core, toolchain
from tdsl.errors import BoundsError

ROOT = resources.folder("kernels").parent


@cache
def tasks():
    return toolchain.load(Path(__file__).with_name("tasks.pyx").read_text())


def launch(*steps, sizes=(), temporaries=(), tiles=(), inputs=(), stack_bytes=0):
    def on_fault(site, value):
        return BoundsError(f"site {site}, value {value}")

    return core.runtime().Launch(*map(list, (steps, sizes, temporaries, tiles, inputs)), on_fault, stack_bytes)


def scaling(rows, code="f64"):
    return launch((tasks().SCALE, rows, True), inputs=["array", code])


def scale(x, factor, threads):
    y = np.empty(x.shape)
    scaling(len(x)).run([x, factor], [y], threads)
    return y


def meet(threads, chunks=None, threaded=True):
    """For each chunk: its thread, the addresses of a temporary and a tile, and the bits of 1/3."""
    chunks = chunks or threads
    seen = np.zeros((chunks, 4), np.int64)
    meeting = launch(
        (tasks().MEET, chunks, threaded),
        sizes=[threads if threaded else 1, 3],
        temporaries=[((3,), 1)],
        tiles=[((5, 7), 4)],
    )
    meeting.run([], [np.zeros(1, np.int64), seen], threads)
    return seen


def threads_used(threads):
    return len(set(meet(threads)[:, 0]))


def answering(number):
    """The source of the smallest module."""
    return f"ANSWER = {number}\n"
