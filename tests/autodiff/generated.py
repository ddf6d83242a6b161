"""The finite-difference check over the differential generator's programs."""

from unittest import mock

import numpy as np

import tdsl
from tdsl.autodiff import sizes
from tests.autodiff.differences import Trial
from tests.differential.cases import generate
from tests.helpers.precompiling import precompile


def failures(seeds, backend, features=(), order=1):
    """A report for each program whose `vjp`, or whose printed adjoint run on `backend`, is wrong.

    With `order` 2, the programs are the printed adjoints of the generated ones.
    """
    trials, reports = [], []
    for seed in seeds:
        case = generate(seed, differentiable=True, features=features)
        trial = Trial(case.text, case.inputs, seed)
        try:
            trial = trial.of_adjoint() if order == 2 else trial
            if trial.wrt:
                trials.append((case, trial, trial.adjoint_call(backend)))
        except tdsl.TdslError as error:
            reports.append(f"seed {seed}: {error!r}\n{case}")
    if backend == "cython":
        precompile([call for _, _, call in trials])
    for case, trial, (adjoint, _) in trials:
        try:
            found = [trial.by_vjp(), trial.by_adjoint(backend)]
            if features:
                found.append(by_other_forms(trial, backend))
            problems = trial.problems(*found)
        except tdsl.TdslError as error:
            problems = [repr(error)]
        if problems:
            reports.append(f"seed {case.seed}: {'; '.join(problems)}\n{case}\n{adjoint}")
    return reports


def by_other_forms(trial, backend):
    """`vjp` with random answers about sizes, since small arrays would never get the forms that large ones do."""
    random = np.random.default_rng(trial.seed)
    kernel = tdsl.compile(f"{trial.text}\n# so that no other answers are remembered", backend=backend)
    with mock.patch.object(sizes, "_holds", lambda question, call: bool(random.integers(2))):
        return kernel.vjp(trial.cotangents, trial.inputs, trial.wrt)
