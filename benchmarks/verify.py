"""Holding a contender's results to the float64 reference."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from benchmarks import suites
from benchmarks.inputs import Array
from benchmarks.trials import Trial
from benchmarks.workers import Worker


class WrongResult(Exception):
    pass


def references(suite: str, trials: Sequence[Trial]) -> list[list[Array]]:
    """Each trial's expected results, from a process of their own so that no contender's is disturbed."""
    usual = suites.load(suite).reference
    with Worker() as worker:
        return [worker.run(replace(trial, contender=trial.row.reference or usual).reference) for trial in trials]


def check(worker: Worker, trial: Trial, expected: Sequence[Array]) -> bool:
    """Whether the contender runs this row at all. Raises WrongResult if any spelling of it is wrong."""
    spellings = worker.run(trial.results)
    fault_of = trial.row.fault or partial(difference, tolerance=trial.row.tolerance)
    for spelling, results in spellings.items():
        for position, (got, want) in enumerate(zip(results, expected, strict=True)):
            if fault := fault_of(got, want):
                raise WrongResult(f"result {position} of {spelling} {fault}")
    return bool(spellings)


def difference(got: Array, want: Array, tolerance: float) -> str | None:
    """What is wrong with a result, if anything. Integers must be exact."""
    if got.shape != want.shape:
        return f"has shape {got.shape}, not {want.shape}"
    if (got.dtype.kind == "f") != (want.dtype.kind == "f"):
        return f"is {got.dtype}, where the reference is {want.dtype}"
    if want.dtype.kind in "fc":
        right = np.isclose(got, want, rtol=tolerance, atol=tolerance * np.sqrt(np.square(abs(want)).mean()))
    else:
        right = got == want
    if right.all():
        return None
    first = tuple(np.argwhere(~right)[0].tolist())
    return f"differs in {np.count_nonzero(~right)} of {want.size} elements; at {first}, {got[first]} for {want[first]}"
