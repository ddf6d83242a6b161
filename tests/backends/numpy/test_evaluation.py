"""The oracle at sizes that take many blocks, and where a point must not be evaluated."""

import math

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import tdsl
from tests.helpers.memory import peak_bytes

pytestmark = pytest.mark.filterwarnings("error")


def run(source, **inputs):
    return tdsl.compile(source, backend="numpy")(**inputs)


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def test_memory_stays_bounded_under_nested_reductions(rng):
    x = rng.random((400, 100))
    got, peak = peak_bytes(run, "y = sum_i min_j(sum_k (x[i,k] - x[j,k])**2 if i != j else inf)", x=x)
    squares = (x * x).sum(1)[:, None] + (x * x).sum(1) - 2 * x @ x.T + np.diag(np.full(400, np.inf))
    assert_allclose(got, squares.min(1).sum())
    assert peak < 20e6  # all the differences at once are 128 MB


def test_memory_stays_bounded_under_a_bound_that_varies(rng):
    x = rng.random(3000)
    got, peak = peak_bytes(run, "y[i] = sum_{j<=i} x[j]", x=x)
    assert_allclose(got, x.cumsum())
    assert peak < 10e6  # the triangle is 36 MB


def test_a_reduction_that_a_loop_does_not_change_is_not_repeated(rng, monkeypatch):
    from tdsl.ir.array_reducers import LeadingAxes

    folded, fold = [], LeadingAxes.fold
    monkeypatch.setattr(LeadingAxes, "fold", lambda *args: folded.append(args[2].size) or fold(*args))
    x = rng.random((5, 40_000))
    assert_allclose(run("y[i,j] = x[i,j] - mean_k x[k,j]", x=x), x - x.mean(0), atol=1e-12)
    assert sum(folded) == x.size


@pytest.mark.parametrize(
    "source", ["y[j] = sum_i x[i,j]", "y[j] += x[i,j]", "y[j] = sum_{i < shape(x,0) + 0*j} x[i,j]"]
)
def test_a_long_float32_sum_is_accurate(source):
    x = np.full((600_000, 2), 0.1, np.float32)
    assert_allclose(run(source, x=x), [600_000 * float(x[0, 0])] * 2, rtol=1e-7)


def test_a_long_scatter_loses_no_small_values():
    x = np.r_[2.0**24, np.ones(40_000)].astype(np.float32)
    assert run("y[at[n] < 1] += x[n]", at=np.zeros(len(x), int), x=x) == [2**24 + 40_000]


def test_argmax_keeps_the_first_best_and_the_first_nan_across_blocks():
    x = np.zeros((3, 300_000))
    x[0, [5, 299_000]], x[1, [7, 200_000, 299_000]], x[2] = 1, [9, np.nan, np.nan], -np.inf
    assert run("k[b] = argmax_i x[b,i]", x=x).tolist() == [5, 200_000, 0]
    assert run("k[b] = argmax_{b <= i < shape(x,1)} x[b,i]", x=x).tolist() == [5, 200_000, 2]


def test_rows_of_very_different_lengths(rng):
    counts = np.r_[0, 70_000, rng.integers(0, 4, 20_000), 0]
    ptr, x = np.r_[0, counts.cumsum()], rng.integers(-9, 9, counts.sum())
    running = np.r_[0, x.cumsum()]
    got = run("y[r] = sum_{ptr[r] <= k < ptr[r+1]} x[k]", ptr=ptr, x=x)
    assert_array_equal(got, running[ptr[1:]] - running[ptr[:-1]])


def test_a_bound_that_runs_backwards_is_empty():
    got = run("y[r] = max_{a[r] <= k < b[r]} x[k]", a=[2, 2**62, 0], b=[0, -(2**62), 2], x=[1.0, 5.0])
    assert got.tolist() == [-np.inf, -np.inf, 5]


def test_an_endless_bound_stops_at_the_first_bad_read():
    with pytest.raises(tdsl.BoundsError, match="subscript 2 is outside x"):
        run("y[r] = sum_{a[r] <= k < b[r]} x[k]", a=[0, -(2**63)], b=[2**63 - 1] * 2, x=[1.0, 5.0])


@pytest.mark.parametrize(
    ("source", "want"),
    [
        ("y[i] = x[k[i]] if k[i] >= 0 else 7", [20, 7, 10]),
        ("y[i] = x[i] ** k[i] if k[i] >= 0 else 7", [10, 7, 1]),
        ("y[i] = k[i] >= 0 and x[k[i]] > 15", [True, False, False]),
        ("y[i] = pad(x[i-1], x[k[i]])", [20, 10, 20]),
        ("y[i] = (sum_{j < -k[i] * 2**40} j if k[i] >= 0 else 7) + 0*x[i]", [0, 7, 0]),
        ("y[i] = sum_j (x[k[i]] * x[j] if k[i] >= 0 and j < 2 else 0)", [600, 0, 300]),
        ("pad(y[k[i] < 2]) += x[k[i]]", [10, 20]),
    ],
)
def test_a_branch_not_taken_raises_nothing(source, want):
    assert run(source, x=[10, 20, 30], k=[1, -5, 0]).tolist() == want


def test_reads_of_an_empty_tensor():
    assert run("y[i] = pad(x[k[i]], 3)", x=np.zeros(0), k=[0, 1]).tolist() == [3, 3]
    with pytest.raises(tdsl.BoundsError, match="0 long"):
        run("y[i] = x[wrap(k[i])]", x=np.zeros(0), k=[0, 1])


@pytest.mark.parametrize("to", ["int8", "uint8", "int16", "uint16", "int32", "uint32", "int64", "uint64"])
@pytest.mark.parametrize("source", ["float32", "float64"])
def test_casts_truncate_and_saturate(source, to):
    edges = [
        sign * 2.0**power + step for power in (7, 8, 15, 16, 31, 32, 63, 64) for sign in (1, -1) for step in (-1, 0)
    ]
    x = np.array([*edges, -0.9, 0.9, 1e30, -1e30], source)
    lowest, highest = np.iinfo(to).min, np.iinfo(to).max
    want = [min(max(math.trunc(value), lowest), highest) for value in x.tolist()] + [0, highest, lowest]
    assert run(f"y[i] = {to}(x[i])", x=np.r_[x, np.array([np.nan, np.inf, -np.inf], source)]).tolist() == want


def test_sixty_four_axes(rng):
    x = rng.random((2, 3) + (1,) * 61 + (2,))
    assert_allclose(run("y[...] = x[...] / sum_{...} x[...]", x=x), x / x.sum())


def test_the_longest_sum_allowed():
    assert run("y[i] = " + " + ".join(["x[i]"] * 900), x=[1, 2]).tolist() == [900, 1800]


def test_a_wide_recurrence(rng):
    x = rng.integers(-9, 9, (20_000, 4))
    assert_array_equal(run("y[b,t] = x[b,t] + pad(y[b,t+1])", x=x), x[:, ::-1].cumsum(1)[:, ::-1])
