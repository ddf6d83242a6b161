"""Sizes and subscripts at the ends of what integers and the machine can hold."""

import re

import numpy as np
import pytest

import tdsl
from tests.helpers.precompiling import precompile

LOWEST, HIGHEST = -(2**63), 2**63 - 1
MANY = 2**31 + 70
X = np.arange(100.0)
BACKENDS = ["cython", "numpy"]


def bounds(*values):
    return np.array(values, np.int64)


REFUSED = {
    "a stride that wraps to 0": ("y[i<5] = x[s*i]", {"x": X, "s": 2**62}, tdsl.ShapeError),
    "two terms that wrap": ("y[i<2] = x[i + a + b]", {"x": X, "a": LOWEST, "b": LOWEST}, tdsl.ShapeError),
    "a product that wraps": ("y[i<2] = x[i*i*s*s]", {"x": X, "s": 2**32}, tdsl.ShapeError),
    "a factor that wraps": ("y[i<2] = x[i*i*(s*s)]", {"x": X, "s": 2**32}, tdsl.ShapeError),
    "a power that wraps": ("y[i<3] = x[i**64]", {"x": X}, tdsl.ShapeError),
    "a length that wraps": ("y[i<n*n] = i", {"n": 2**32}, tdsl.ShapeError),
    "merged axes that wrap": ("y[(i<n,j<n)] = i + j", {"n": 2**32}, tdsl.ShapeError),
    "a result beyond memory": ("y[i<n,j<n] = i + j", {"n": 10**7}, tdsl.ShapeError),
    "a target beyond memory": ("y[at[k] < n] += 1", {"at": bounds(0), "n": 10**14}, tdsl.ShapeError),
    "an intermediate beyond memory": (
        "h[t<n] = pad(h[t-1]) + sin(t); y = max_t(h[t] * h[n-1-t])", {"n": 10**14}, tdsl.TdslError
    ),
    "a scatter past 2**32": ("y[at[k] < 9] += 1", {"at": bounds(1, 2**32 + 1)}, tdsl.BoundsError),
    "data bounds at the top": (
        "y = sum_{n[0]<=k<n[1]} x[k]", {"n": bounds(HIGHEST - 3, HIGHEST), "x": X}, tdsl.BoundsError
    ),
    "data bounds at the bottom": (
        "y = sum_{n[0]<=k<n[1]} x[k]", {"n": bounds(LOWEST, LOWEST + 3), "x": X}, tdsl.BoundsError
    ),
    "data bounds further apart than int64 holds": (
        "y = sum_{n[0]<=k<n[1]} x[k]", {"n": bounds(LOWEST, HIGHEST), "x": X}, tdsl.BoundsError
    ),
}  # fmt: skip

COUNTING = "y = sum_{n[0]<=k<n[1]}(1 + (k & 1))"
PADDED = "y[i<100] = pad(x[i + at[0]], -1)"


@pytest.fixture(scope="module", autouse=True)
def precompiled():
    calls = [(text, inputs) for text, inputs, _ in REFUSED.values()]
    calls += [(COUNTING, {"n": bounds(0, 1)}), (PADDED, {"x": X, "at": bounds(0)})]
    precompile([(tdsl.compile(text, backend="cython"), inputs) for text, inputs in calls])


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize("name", REFUSED)
def test_what_overflows_is_refused(name, backend):
    text, inputs, error = REFUSED[name]
    with pytest.raises(error):
        tdsl.compile(text, backend=backend)(**inputs)


@pytest.mark.parametrize("backend", BACKENDS)
def test_a_range_may_reach_either_end_of_int64(backend):
    kernel = tdsl.compile(COUNTING, backend=backend)
    for start, stop in (HIGHEST - 3, HIGHEST), (HIGHEST - 99, HIGHEST), (LOWEST, LOWEST + 3), (HIGHEST, LOWEST):
        assert kernel(bounds(start, stop)) == sum(1 + k % 2 for k in range(start, stop))


@pytest.mark.parametrize("backend", BACKENDS)
def test_a_padded_read_that_is_shifted_to_either_end_of_int64_reads_nothing(backend):
    for shift in LOWEST, LOWEST + 5, HIGHEST - 5, HIGHEST:
        assert (tdsl.compile(PADDED, backend=backend)(x=X, at=bounds(shift)) == -1).all()


def test_a_hash_may_wrap_inside_a_subscript():
    factor = 6364136223846793005
    y = tdsl.compile(f"y[i<9] = x[(i * {factor}) & 63]", backend="numpy")(X)
    assert y.tolist() == [i * factor % 64 for i in range(9)]


def test_a_loop_that_runs_in_blocks_misses_no_step():
    n = 10**7 + 3
    text = "h[t] = pad(h[t-1]) + x[t]; count = sum_{at[0]<=k<at[1]} x[k]; bins[t % 3 < 3] += float64(x[t])"
    h, count, bins = tdsl.compile(text, backend="cython")(x=np.ones(n, np.int32), at=bounds(5, n))
    assert (h == np.arange(1, n + 1)).all() and count == n - 5
    assert bins.tolist() == [len(range(first, n, 3)) for first in range(3)]


@pytest.fixture
def vast():
    """Pages that are only read take no memory."""
    x = np.zeros(MANY, np.int8)
    x[[3, 2**31 + 5, -1]] = 1, 100, 7
    return x


@pytest.mark.builds
def test_an_array_of_more_than_2_to_the_31_elements_is_read(vast):
    text = """
        total = sum_i x[i]; best = argmax_i x[i]; last = x[-1]; picked[k] = x[at[k]]
        rows[r] = sum_c m[r,c]; count = sum_i(ones[i] > 0)
    """
    inputs = {
        "x": vast,
        "at": bounds(2**31 + 5, 3),
        "m": vast.reshape(2, -1),
        "ones": np.broadcast_to(np.int8(1), MANY),
    }
    results = tdsl.compile(text, backend="cython")(**inputs)
    assert [each.tolist() for each in results] == [108, 2**31 + 5, 7, [100, 1], [1, 107], MANY]


@pytest.mark.slow
def test_an_array_of_more_than_2_to_the_31_elements_is_written(vast):
    y = tdsl.compile("y[i] = x[i] + int8(i == shape(x,0) - 2)", backend="cython")(vast)
    assert np.count_nonzero(y) == 4
    assert y[[3, 2**31 + 5, -2, -1]].tolist() == [1, 100, 1, 7]


VAST = [
    "y[i<3] = argmax_{k<n}(sin(i * k))",
    "y[j<40] = sum_{k<n} sin(j + k)",
    "y[i<50,j<50] = sum_{k<n} sin(i + k) * cos(j + k)",
    "p[i<n,j<n] = exp(sin(i * j)); y = max_i sum_j p[i,j] + max_j sum_i p[i,j]",
    "y = sum_{i<n} sum_{j<=i} sin(i * j)",
    "h[t<n,j<20] = pad(h[t-1,j]) + sin(t + j); y = max_{t,j} h[t,j]",
]


@pytest.mark.parametrize("text", VAST)
def test_planning_a_vast_call_does_not_overflow(text):
    kernel = tdsl.compile(text, backend="cython")
    for n in (2**20, 2**31, 2**35, 10**12, 2**45, 2**54, 2**58, 2**62, HIGHEST):
        try:
            plan = kernel.explain(n=n)
        except (tdsl.ArgumentError, tdsl.ShapeError) as error:
            assert n > 2**30 and "too large" in str(error)
        else:
            assert "task 1" in plan
            assert not re.search(r"(in|of|as) -\d|bytes: -", plan)
