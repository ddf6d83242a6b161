"""The finite-difference check over the differential generator's programs."""

import tdsl
from tests.autodiff.differences import Trial
from tests.differential.cases import generate
from tests.helpers.precompiling import precompile


def failures(seeds, backend):
    """A report for each program whose `vjp`, or whose printed adjoint run on `backend`, is wrong."""
    cases = [generate(seed, differentiable=True) for seed in seeds]
    trials, reports = [], []
    for case in cases:
        trial = Trial(case.text, case.inputs, case.seed)
        try:
            trials.append((case, trial, trial.adjoint_call(backend)))
        except tdsl.TdslError as error:
            reports.append(f"seed {case.seed}: {error!r}\n{case}")
    if backend == "cython":
        precompile([call for _, _, call in trials])
    for case, trial, (adjoint, _) in trials:
        try:
            problems = trial.problems(trial.by_vjp(), trial.by_adjoint(backend))
        except tdsl.TdslError as error:
            problems = [repr(error)]
        if problems:
            reports.append(f"seed {case.seed}: {'; '.join(problems)}\n{case}\n{adjoint}")
    return reports
