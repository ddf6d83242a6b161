"""A sum that is written twice, or a named value, keeps its bits through the rewrites that only large calls get."""

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view
from numpy.testing import assert_allclose, assert_array_equal

import tdsl

rng = np.random.default_rng(0)
x, v, m = (rng.standard_normal(shape).astype(np.float32) for shape in (2100, 40, (2100, 40)))
ARRAYS = {"x": x, "v": v, "m": m, "f": np.asfortranarray(m), "b": m[:40]}


def run(text, **more):
    kernel = tdsl.compile(text, backend="cython")
    return kernel(**{name: (ARRAYS | more)[name] for name in kernel.inputs})


@pytest.mark.parametrize(
    ("value", "exact"),
    [
        ("sum_d m[@,d]*v[d]", m.astype(float) @ v),
        ("sum_d x[@]*v[d]", x * v.sum(dtype=float)),
        ("sum_{k<20} x[@+k]", sliding_window_view(x, 20).sum(1, dtype=float)),
        ("sum_{r<=@} x[r]", x.cumsum(dtype=float)),
    ],
    ids=["rows", "factored", "window", "prefix"],
)
@pytest.mark.parametrize(("bound", "reach"), [("s<=t", 2100), ("max(0, t-50) <= s <= t", 50), ("t <= s < t+1", 0)])
def test_a_sum_less_its_running_maximum_is_zero_at_each_peak(value, exact, bound, reach):
    got = run(f"y[t<{len(exact)}] = ({value.replace('@', 't')}) - max_{{{bound}}}({value.replace('@', 's')})")
    want = exact - [exact[max(0, t - reach) : t + 1].max() for t in range(len(exact))]
    assert_allclose(got, want, atol=1e-3)
    assert not got[want == 0].any()


def test_copies_of_a_factorised_sum_share_their_tables():
    got = run("y[n] = sum_{i,j}(f[n,i]*b[i,j]) - sum_c(sum_{i,j}(f[c,i]*b[i,j]) if c == n else 0)")
    assert not got.any()


def test_a_sum_in_a_subscript_has_the_value_of_its_copies():
    text = "y[int64(sum_d(f[t,d]) == max_{t <= s < t+1} sum_d f[s,d]) < 2] += 1"
    assert run(text).tolist() == [0, len(m)]


def test_a_sparsely_read_product_is_still_rounded():
    a, at = m.ravel(), rng.integers(0, m.size, 50)
    assert_array_equal(run("t[r] = a[r]*a[r]; y[n] = t[at[n]] + c[n]", a=a, at=at, c=-(a * a)[at]), 0)
