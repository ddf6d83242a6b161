"""A maximum gets no gradient where it cancels out of the results, and keeps it everywhere else."""

import numpy as np
import pytest

from tests.autodiff.differences import Trial

PEAK = "m[b] = max_j x[b,j]; "
WEIGHTS = PEAK + "p[b,i] = exp(x[b,i] - m[b]); "

CANCELS = [
    WEIGHTS + "y[b,i] = p[b,i] / sum_j p[b,j]",
    WEIGHTS + "y[b] = m[b] + log(sum_j p[b,j])",
    WEIGHTS + "y[b] = sum_j(p[b,j]*x[j,b] if j != 1 else 0) / sum_j p[b,j]",
    WEIGHTS + "y[b,i] = x[b,i] - m[b] - log(sum_j p[b,j])",
    PEAK + "y[b,i] = exp((x[b,i] - m[b]) / 3) / sum_j exp((x[b,j] - m[b]) / 3)",
    "y[b,i] = exp(min_k x[b,k] - x[b,i]) / sum_j exp(min_l x[b,l] - x[b,j])",
]
MATTERS = [
    WEIGHTS + "y[b] = sum_j p[b,j]",
    WEIGHTS + "y[b,i] = p[b,i] / sum_j p[j,i]",
    WEIGHTS + "y[b,i] = p[b,i] / sum_j p[i,j]",
    WEIGHTS + "y[b,i] = p[b,i] / (sum_j p[b,j] + 1)",
    WEIGHTS + "y[b,i] = p[b,i] / sum_j(p[b,j] if j != 1 else 1)",
    WEIGHTS + "y[b,i] = p[b,i] / sum_j pad(p[b,j+1], 1)",
    WEIGHTS + "y[b,i] = p[b,i] / sum_j p[b,j]; return y, m",
    WEIGHTS + "y[b] = log(sum_j p[b,j]) - m[b]",
    WEIGHTS + "s[b] = sum_j p[b,j]; s[b] += 1; y[b,i] = p[b,i] / s[b]",
    PEAK + "y[b,i] = exp((x[b,i] - m[b]) / 3) / sum_j exp((x[b,j] - m[b]) / 2)",
    PEAK + "y[b,i] = exp((x[b,i] - m[b]) * x[b,i]) / sum_j exp((x[b,j] - m[b]) * x[b,j])",
]


@pytest.mark.parametrize("text", CANCELS + MATTERS)
def test_ties_are_counted_only_if_the_maximum_matters(text):
    trial = Trial(text, {"x": np.random.default_rng(0).normal(size=(4, 4))})
    assert not trial.problems(trial.by_vjp())
    assert ("ties" in str(trial.oracle.adjoint(trial.inputs))) == (text in MATTERS)
