"""Counts the operations that calls execute, so that a test can hold a kernel's work to a bound without a clock.

    with counting() as work:
        kernel(x)
    assert work.operations < 3 * x.size / lanes(x.dtype)
    assert work.evaluations("exp") < 2 * x.size

The counts are those of the interpreter, on one thread. They depend on the CPU's level, and on nothing else.
"""

from collections import Counter
from contextlib import contextmanager
from functools import cache
from unittest import mock

import numpy as np

import tdsl
from tdsl.backends.cpu import target
from tdsl.backends.cpu.emit.bytecode import encode
from tdsl.backends.cpu.emit.profile import Profile
from tdsl.backends.cpu.variant import Variant
from tests.helpers import interpreting, weights

# An executable keeps its bytecode, and belongs to one cache. This name keeps the counting ones apart.
_NO_CACHE = interpreting.NO_CACHE / "counted"
_PROFILE = Profile()


class Work:
    """What ran inside `counting`. It is filled in when the block ends."""

    def __init__(self, cpu):
        self.cpu = cpu
        self.executed = Counter()

    @property
    def by_handler(self):
        """The weighted operations, by the name of the function in kernels/cpu."""
        found = Counter()
        for operation, times in self.executed.items():
            found[operation.handler] += times * weights.weight(operation, self.cpu)
        return found

    @property
    def operations(self):
        """Roughly in machine instructions: a vector's addition is 1, as is a scalar's. weights.py has the rest."""
        return sum(self.by_handler.values())

    def evaluations(self, function):
        """For how many values a function such as "exp", "fma" or "load" ran. Every lane of a vector counts."""
        named = [(weights.parse(operation.handler), times) for operation, times in self.executed.items()]
        return sum(times * name.lanes(self.cpu.vector_bytes) for name, times in named if name.function == function)

    def __str__(self):
        largest = ", ".join(f"{handler} {count:,.0f}" for handler, count in self.by_handler.most_common(5))
        return f"{self.operations:,.0f} operations ({largest})"


def lanes(dtype):
    """How many values a vector holds on this machine. Types of under 4 bytes are widened."""
    return target.current().vector_bytes // max(np.dtype(dtype).itemsize, 4)


def _counting_bytecode(variant, handlers):
    return [encode(task, handlers, variant.target.vector_bytes, _PROFILE) for task in variant.tasks]


@contextmanager
def counting():
    """Counts all generated code that runs inside it: kernels, backward passes and ops. What NumPy does is not seen."""
    work = Work(target.current())
    _PROFILE.take()
    with (
        interpreting.interpreted(),
        tdsl.config.override(cache_dir=_NO_CACHE, threads=1),
        mock.patch.object(Variant, "bytecode", _counting_bytecode),
    ):
        yield work
    work.executed = _PROFILE.take()
    assert work.executed, "no generated code ran"


@cache
def _compiled(text):
    return tdsl.compile(text, backend="cython")


def work_of(program, /, **inputs):
    """The work of one call of a kernel, or of a program's text."""
    kernel = _compiled(program) if isinstance(program, str) else program
    with counting() as work:
        kernel(**inputs)
    return work
