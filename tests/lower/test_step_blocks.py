"""Recurrences that reduce over all their earlier steps, which run in blocks."""

import numpy as np
import pytest
from scipy import linalg

import tdsl
from tests.helpers.counting import lanes, work_of
from tests.helpers.interpreting import bits_of

_rng = np.random.default_rng(0)

FORWARD = "x[i,c] = (b[i,c] - sum_{j<i} L[i,j]*x[j,c]) / L[i,i]"
BACK = FORWARD.replace("j<i", "j>i")


def system(n, *, lower, dtype=np.float64):
    """NaNs fill the triangle that must not be read."""
    matrix = (_rng.standard_normal((n, n)) / max(n, 1) + np.eye(n)).astype(dtype)
    return np.where(np.tri(n, dtype=bool) if lower else np.tri(n, dtype=bool).T, matrix, np.nan).astype(dtype)


def solved(matrix, b, *, lower):
    return linalg.solve_triangular(np.nan_to_num(matrix), b, lower=lower)


def run(text, **inputs):
    with tdsl.config.override(debug=True):
        return tdsl.compile(text, backend="cython")(**inputs)


@pytest.mark.parametrize("lower", [True, False])
@pytest.mark.parametrize(("order", "sides"), [("C", ()), ("F", ()), ("C", (3,)), ("F", (37,))])
def test_triangular_solves(lower, order, sides):
    text = FORWARD if lower else BACK
    kernel = tdsl.compile(text if sides else text.replace(",c", ""), backend="cython")
    for n in (1, 16, 32, 33, 101):
        matrix, b = np.asarray(system(n, lower=lower), order=order), _rng.standard_normal((n, *sides))
        np.testing.assert_allclose(kernel(L=matrix, b=b), solved(matrix, b, lower=lower), atol=1e-12)


@pytest.mark.parametrize("dtype", [np.float32, np.complex128])
def test_a_batch_of_systems_between_other_statements(dtype):
    text = "r[p,i] = 2*b[p,i]; x[p,i] = (r[p,i] - sum_{j<i} L[p,i,j]*x[p,j]) / L[p,i,i]; y[p,i] = x[p,i] + r[p,i]"
    matrices, b = np.stack([system(70, lower=True, dtype=dtype) for _ in range(5)]), _rng.standard_normal((5, 70))
    expected = [solved(matrix, 2 * side, lower=True) + 2 * side for matrix, side in zip(matrices, b, strict=True)]
    np.testing.assert_allclose(run(text, L=matrices, b=b.astype(dtype)), expected, atol=1e-5)


@pytest.mark.parametrize(
    ("bounds", "earlier"),
    [
        ("3<=j<i-40", lambda i: range(3, i - 40)),
        ("50<=j<i", lambda i: range(50, i)),
        ("i+35<j<97", lambda i: range(i + 36, 97)),
        ("max(0,i-40)<=j<i", lambda i: range(max(0, i - 40), i)),
    ],
)
def test_bounds_that_lag_or_start_late(bounds, earlier):
    w, expected = _rng.integers(0, 99, (101, 101)), {}
    for i in range(101)[:: -1 if bounds.startswith("i") else 1]:
        expected[i] = min([w[i, i], *(expected[j] + w[j, i] // 9 for j in earlier(i))])
    got = run(f"d[i] = min(w[i,i], min_{{{bounds}}}(d[j] + w[j,i] // 9))", w=w)
    assert got.tolist() == [expected[i] for i in range(101)]


def test_steps_whose_elements_meet():
    text = "h[t,d] = x[t,d] + sum_{s<t} g[t,s] * tanh(sum_e w[d,e]*h[s,e]) + pad(h[t,d-1]) / 2"
    x, g, w = (_rng.standard_normal(shape) / 9 for shape in ((70, 19), (70, 70), (19, 19)))
    h = np.zeros_like(x)
    for t, d in np.ndindex(x.shape):
        h[t, d] = x[t, d] + g[t, :t] @ np.tanh(h[:t] @ w[d]) + (h[t, d - 1] / 2 if d else 0)
    np.testing.assert_allclose(run(text, x=x, g=g, w=w), h, atol=1e-12)


def test_the_right_side_may_take_the_result():
    matrix, b = system(70, lower=False), _rng.standard_normal((70, 9))
    expected = solved(matrix, b, lower=False)
    tdsl.compile(BACK, backend="cython")(L=matrix, b=b, out=b)
    np.testing.assert_allclose(b, expected, atol=1e-12)


def test_threads_change_no_bit():
    kernel = tdsl.compile(FORWARD, backend="cython")
    inputs = {"L": system(200, lower=True, dtype=np.float32), "b": _rng.standard_normal((200, 300), np.float32)}
    found = []
    for threads in (1, 3):
        with tdsl.config.override(threads=threads):
            found.append(bits_of(kernel(**inputs)))
    assert found[0] == found[1]


def test_rows_share_the_loads_of_earlier_steps():
    n, sides = 256, 64
    work = work_of(FORWARD, L=system(n, lower=True), b=_rng.standard_normal((n, sides)))
    terms = n * n // 2 * sides
    assert work.evaluations("load") < 0.7 * terms
    assert work.operations < 4 * terms / lanes(np.float64)
