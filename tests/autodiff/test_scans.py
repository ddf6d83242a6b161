"""The derivatives of long running products and logsumexps, which are computed by scans."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import special

import tdsl

N = 40
T, S = np.indices((N, N))
TAKEN = {"s<=t": S <= T, "s<t": S < T, "s>=t": S >= T, "s>t if s % 3 > 0": (S > T) & (S % 3 > 0)}


def check(text, x, values, jacobian):
    kernel, (u, v) = tdsl.compile(text), np.random.default_rng(0).normal(size=(2, N))
    assert "_{" not in str(kernel.tangent({"x": x}))
    assert_allclose(kernel.jvp(v, {"x": x}), [values, jacobian @ v], atol=1e-14)
    assert_allclose(kernel.vjp(u, {"x": x})["x"], u @ jacobian, atol=1e-14)


@pytest.mark.parametrize("bound", TAKEN)
def test_a_running_product(bound):
    x = np.random.default_rng(1).uniform(0.5, 1.5, N)
    x[[10, 31]] = 0
    factors = np.where(TAKEN[bound], x, 1)
    others = np.stack([np.delete(factors, s, axis=1).prod(1) for s in range(N)], axis=1)
    check(f"y[t] = prod_{{{bound}}}(x[s])", x, factors.prod(1), others * TAKEN[bound])


@pytest.mark.parametrize("bound", TAKEN)
def test_a_running_logsumexp(bound):
    x = np.random.default_rng(1).normal(size=N)
    x[[0, 1, 5, -1]], x[[19, 20]] = -np.inf, 1e300
    exponents = np.where(TAKEN[bound], x, -np.inf)
    with np.errstate(all="ignore"):
        values, weights = special.logsumexp(exponents, axis=1), np.nan_to_num(special.softmax(exponents, axis=1))
    check(f"y[t] = logsumexp_{{{bound}}}(x[s])", x, values, weights)


def test_a_running_logsumexp_keeps_its_dtype_and_its_infinities():
    x = np.zeros((2, N), np.float32)
    x[:, 2] = np.inf, np.nan
    y, d_y = tdsl.compile("y[b,t] = logsumexp_{s<=t}(x[b,s])").jvp(np.ones_like(x), {"x": x})
    assert y.dtype == d_y.dtype == np.float32
    assert_allclose(y[:, [1, 2, -1]], [[np.log(2), np.inf, np.inf], [np.log(2), np.nan, np.nan]], rtol=1e-6)
    assert_allclose(d_y[:, :2], 1)
