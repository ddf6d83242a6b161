"""Calls of the tasks in tasks.pyx, for the tests and for the processes that they start."""

from functools import cache
from pathlib import Path

import numpy as np

from tdsl.backends import cache as kernel_cache
from tdsl.backends.cpu import target
from tdsl.backends.cpu.building import core, toolchain
from tdsl.errors import BoundsError
from tdsl.support import resources

ROOT = resources.folder("kernels").parent


def load(source):
    """The module of this .pyx text, from the cache or built into it."""
    identity = toolchain.identity(source, target.current())
    if found := toolchain.find(identity):
        return found[0]
    kernel_cache.prepare()
    return toolchain.build(source, {identity: 0}, target.current())


@cache
def tasks():
    return load(Path(__file__).with_name("tasks.pyx").read_text())


def launch(*steps, sizes=(), temporaries=(), tiles=(), inputs=(), stack_bytes=0):
    def on_fault(site, value):
        return BoundsError(f"site {site}, value {value}")

    code = core.runtime().Code(len(steps), stack_bytes)
    code.set_compiled([address for address, *_ in steps])
    runs = [(task, 0, *step[1:]) for task, step in enumerate(steps)]
    return core.runtime().Launch(code, runs, *map(list, (sizes, temporaries, tiles, inputs)), on_fault)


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


def script_as_compiler(path, body):
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return path
