"""One division serves the terms of several sums."""

import numpy as np
import pytest

import tdsl
from tests.helpers.counting import work_of
from tests.passes.programs import after, floats

FORCES = "f[i,c] = sum_j d[i,j,c]*m[j] / r[i,j]"


def test_factors_that_share_the_divisors_indices_are_divided_once():
    rng = np.random.default_rng(0)
    inputs = {"d": rng.normal(size=(64, 64, 3)), "m": rng.normal(size=64), "r": 1 + rng.random((64, 64))}
    wanted = np.einsum("ijc,j,ij->ic", inputs["d"], inputs["m"], 1 / inputs["r"])
    np.testing.assert_allclose(tdsl.compile(FORCES, backend="cython")(**inputs), wanted, atol=1e-12)
    assert 0 < work_of(FORCES, **inputs).evaluations("div") < 1.5 * inputs["r"].size


@pytest.mark.parametrize("term", ["d[i,j,c] / r[i,j]", "d[i,j,c] * 3 / r[i,j]"])
def test_no_reciprocal_is_taken(term):
    inputs = {"d": floats(64, 64, 3), "r": floats(64, 64)}
    text = f"f[i,c] = sum_j {term}"
    assert after("share_divisions", text, **inputs) == after("simplify", text, **inputs)


@pytest.mark.parametrize(
    ("dtype", "mass", "tiny"), [("f4", 10, 1.2e-38), ("f4", -2e30, 1e-20), ("f4", 1, 1e-45), ("f8", 2e30, 1e-300)]
)
def test_a_tiny_divisor_does_not_overflow_before_the_other_factors_are_in(dtype, mass, tiny):
    """As where a body meets itself, at a distance of 0, and a tiny number keeps that from being 0/0."""
    d, m, r = np.ones((20, 20, 3), dtype), np.full(20, mass, dtype), np.ones((20, 20), dtype)
    own = np.arange(20)
    r[own, own], d[own, own] = tiny, [0, tiny, -3 * tiny]
    wanted = np.sum(d * m[:, None].astype(float) / r[..., None], 1)
    np.testing.assert_allclose(tdsl.compile(FORCES, backend="cython")(d=d, m=m, r=r), wanted, rtol=1e-5)


def test_a_copy_whose_reads_are_checked_has_the_same_value():
    rng = np.random.default_rng(0)
    inputs = {"d": rng.normal(size=(200, 40)), "m": rng.normal(size=40), "r": 1 + rng.random(40)}
    text = "y[t] = sum_k(d[t,k]*m[k] / r[k]) - max_{t<=s<t+1}(sum_k(d[s,k]*m[k] / r[k]))"
    assert not tdsl.compile(text, backend="cython")(**inputs).any()
