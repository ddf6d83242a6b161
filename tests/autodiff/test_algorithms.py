"""Gradients of assignments, filters, ranks and loops, against finite differences."""

import pytest

import tdsl
from tests.autodiff import programs
from tests.autodiff.test_constructs import smooth_trial

ALL = [*programs.ASSIGNMENTS, *programs.REDUCTIONS, *programs.LONGER_STEPS, *programs.LOOPS, *programs.STOPPING]


@pytest.mark.parametrize(("text", "inputs"), ALL, ids=range(len(ALL)))
def test_vjp_and_the_printed_adjoint_agree_with_finite_differences(text, inputs):
    trial = smooth_trial(text, inputs)
    assert not trial.problems(trial.by_vjp(), trial.by_adjoint("numpy"))


@pytest.mark.slow
@pytest.mark.parametrize(("text", "inputs"), ALL, ids=range(len(ALL)))
def test_generated_code_gives_those_gradients(text, inputs):
    trial = smooth_trial(text, inputs)
    found = tdsl.compile(text, backend="cython").vjp(trial.cotangents, trial.inputs, trial.wrt)
    assert not trial.problems(found, trial.by_adjoint("cython"))
