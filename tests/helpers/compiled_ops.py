"""Runs ops on the Cython back end, after building all their kernels in a few modules."""

import contextlib
from unittest import mock

import tdsl
from tdsl.call.runner import Runner
from tdsl.kernel import runner_of
from tests.helpers import interpreting
from tests.helpers.precompiling import precompile


def precompile_ops(jobs, backend="cython"):
    """Each job is a function that calls ops. A rehearsal on NumPy notes the kernel calls that it makes.

    With `backend="auto"`, only the calls that are large enough to be compiled count.
    """
    if interpreting.is_on():
        return
    calls = []
    call, run = tdsl.Kernel.__call__, Runner.run

    def noting_call(kernel, *args, **kwargs):
        if runner_of(kernel).backend != "numpy":
            calls.append((kernel, args or kwargs))
        with tdsl.config.override(backend="numpy"):
            return call(kernel, *args, **kwargs)

    def noting_run(runner, given, out=None):
        if runner.backend != "numpy":
            calls.append((tdsl.Kernel(runner), tuple(given)))
        with tdsl.config.override(backend="numpy"):
            return run(runner, given, out)

    with tdsl.config.override(backend=backend):
        with mock.patch.object(tdsl.Kernel, "__call__", noting_call), mock.patch.object(Runner, "run", noting_run):
            for job in jobs:
                with contextlib.suppress(Exception):  # the job's own test reports it
                    job()
        precompile(calls)
