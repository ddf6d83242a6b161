"""Assignments and bounded updates read old values, run in place where they can, and cost only their part."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import tdsl
from tests.helpers.counting import counting, lanes, work_of
from tests.helpers.streaming import random_streaming
from tests.passes import assigning
from tests.passes.programs import after, floats

N = 150
COPY = "y[a,b] = x[a,b]; k = int64(p); z[a<shape(x,0)//2] = 1; "
I, J = np.indices((N, N))
K = 37


def _numbers(*shape, dtype=np.float64):
    return np.random.default_rng(shape).integers(-9, 10, shape).astype(dtype)


def _assigned(x, place, value):
    y = x.copy()
    y[place] = value
    return y


# Each with whether it needs a temporary as large as its part.
STEPS = {
    "y[i>k, j>k] := y[i,j] - y[i,k]*y[k,j]": (
        lambda x: np.where((I > K) & (J > K), x - np.outer(x[:, K], x[K]), x),
        False,
    ),
    "y[i>k, k] := y[i,k] - sum_{m<k} y[i,m]*y[k,m]": (
        lambda x: _assigned(x, np.s_[K + 1 :, K], x[K + 1 :, K] - x[K + 1 :, :K] @ x[K, :K]),
        False,
    ),
    "y[i>k, j] := y[i,j] - y[i,k]*y[k,j]": (lambda x: np.where(I > K, x - np.outer(x[:, K], x[K]), x), False),
    "y[i>k, k<j<=i] := y[i,j] - y[i,k]*y[j,k]": (
        lambda x: np.where((K < J) & (J <= I), x - np.outer(x[:, K], x[:, K]), x),
        False,
    ),
    "y[i,j] := min(y[i,j], y[i,k] + y[k,j])": (lambda x: np.minimum(x, x[:, [K]] + x[[K]]), False),
    "y[k,j] := y[k,j] * y[k,k]; y[i,j] := y[i,j] - y[i,k]*y[k,j]": (
        lambda x: (y := _assigned(x, K, x[K] * x[K, K])) - np.outer(y[:, K], y[K]),
        False,
    ),
    "y[i, j>i] := y[j,i] + k": (lambda x: np.where(J > I, x.T + K, x), False),
    "y[2*i+1, j] := y[2*i, j] + y[k,j]*z[i]": (lambda x: _assigned(x, np.s_[1::2], x[::2] + x[K]), False),
    "y[i>k, j] := y[i-1, j]": (lambda x: _assigned(x, np.s_[K + 1 :], x[K:-1]), True),
    "y[i<k, j<k] := y[j,i]": (lambda x: _assigned(x, np.s_[:K, :K], x[:K, :K].T), True),
    "old[j] = y[k,j]; y[k,j] := y[0,j]; y[0,j] := old[j]": (lambda x: _assigned(x, [0, K], x[[K, 0]]), False),
}


@pytest.mark.parametrize("step", STEPS)
def test_a_step_reads_old_values_and_runs_in_the_callers_array(step):
    formula, needs_a_temporary = STEPS[step]
    kernel, x = tdsl.compile(COPY + step + "; return y", backend="cython"), _numbers(N, N)
    wanted = formula(x)
    assert_array_equal(kernel(x=x, p=K), wanted)
    temporary = kernel.explain(x=x, p=K, out=x).partition("temporary bytes: ")[2].replace(",", "").split()
    assert (int(temporary[0]) + int(temporary[2]) > 3 * x[0].nbytes) == needs_a_temporary
    assert kernel(x=x, p=K, out=x) is x
    assert_array_equal(x, wanted)


@pytest.mark.parametrize("threads", [1, 2, 5])
def test_the_last_write_wins_and_moving_bounds_are_covered_on_any_threads(threads):
    x, v, at = _numbers(700, 640), _numbers(3000, 640), np.random.default_rng(0).integers(-5, 705, 3000)
    wanted = x.copy()
    for row, value in zip(at, v, strict=True):
        if 0 <= row < len(x):
            wanted[row] = value
    wanted[at[0] + 1 :, 3:] += 1
    text = "y[i,j] = x[i,j]; pad(y[at[n],j]) := v[n,j]; y[i>at[0], j>=3] += 1"
    with tdsl.config.override(threads=threads):
        assert_array_equal(tdsl.compile(text, backend="cython")(x=x, at=at, v=v), wanted)


def test_threads_share_a_range_whose_bounds_are_data():
    kernel = tdsl.compile("y[i,j] = x[i,j]; y[i>at[0], j>at[0]] := exp(y[i,j])", backend="cython")
    x = floats(2000, 2000)
    assert "threads share i" in kernel.explain(x=x, at=np.array([5]), out=x)


@pytest.mark.parametrize("start", [-(2**63), -1])
def test_a_bound_far_outside_the_target_raises(start):
    kernel = tdsl.compile("y[i] = x[i]; y[at[0] <= i < at[1]] := 1", backend="cython")
    for at in ([start, 5], [2**63 - 9, 2**63 - 1], [3, 2**63 - 1]):
        with pytest.raises(tdsl.BoundsError):
            kernel(x=np.zeros(100_000), at=np.array(at))


def test_an_interior_is_one_pass():
    text = "y[i,j] = x[i,j]; y[i+1,j+1] := y[i,j+1] + y[i+2,j+1] + y[i+1,j] + y[i+1,j+2]"
    x = _numbers(300, 500, dtype=np.float32)
    wanted = _assigned(x, np.s_[1:-1, 1:-1], x[:-2, 1:-1] + x[2:, 1:-1] + x[1:-1, :-2] + x[1:-1, 2:])
    with counting() as work:
        assert_array_equal(tdsl.compile(text, backend="cython")(x), wanted)
    assert work.evaluations("store") < 1.1 * x.size


def test_a_chain_of_assignments_has_one_buffer():
    text = "y[i] = exp(x[i]); y[0] := y[1]; y[i] := y[i] * 2; y[i<5] += x[7]; y[-1] := y[0]"
    statements = after("assign_in_place", text, x=floats(100))
    assert {each.partition("[")[0] for each in statements} == {"y_out"}


def test_a_triangle_of_products_keeps_its_register_tiles():
    x, a = _numbers(192, 192, dtype=np.float32), _numbers(192, 128, dtype=np.float32)
    kernel = tdsl.compile("y[i,j] = x[i,j]; y[i, j<=i] += a[i,k]*a[j,k]", backend="cython")
    assert_allclose(kernel(x, a), x + np.tril(a @ a.T))
    assert work_of(kernel, x=x, a=a).evaluations("load") < 0.3 * work_of(kernel, x=x, a=a).evaluations("fma")
    assert work_of(kernel, x=x, a=a).evaluations("fma") < 0.7 * x.size * a.shape[1]


@pytest.mark.parametrize(
    ("step", "formula"),
    [
        ("y[i, j<=i] := sum_{m<=j} y[i,m] + k", lambda x: np.where(J <= I, x.cumsum(1) + K, x)),
        ("y[i>k, j>k] := y[i,j] - sum_{m>k} y[m,j]", lambda x: x - ((I > K) & (J > K)) * x[K + 1 :].sum(0)),
        ("y[i>k, k<j<=i] := y[i,j] - max_m y[m,j]", lambda x: x - ((K < J) & (J <= I)) * x.max(0)),
    ],
)
def test_a_reduction_under_bounds_is_not_repeated_for_each_row(step, formula):
    x = _numbers(N, N)
    with counting() as work:
        found = tdsl.compile(COPY + step + "; return y", backend="cython")(x=x, p=K)
    assert_array_equal(found, formula(x))
    assert work.operations < 12 * x.size


def test_columns_that_are_transposed_in_registers_may_be_read_and_written():
    x, w = _numbers(40, 7), _numbers(40)
    text = "y[i,j] = x[i,j]; y[i<at[0], j<3] := y[i,j] - w[i]"
    wanted = _assigned(x, np.s_[:33, :3], x[:33, :3] - w[:33, None])
    assert_array_equal(tdsl.compile(text, backend="cython")(x=x, at=np.array([33]), w=w, out=x), wanted)


def test_a_triangle_runs_in_vectors():
    x = _numbers(400, 400, dtype=np.float32)
    with counting() as work:
        tdsl.compile("y[i,j] = x[i,j]; y[i, j>i] := y[i,j] * 2", backend="cython")(x, out=x)
    assert work.operations < 6 * x.size / lanes(x.dtype)


@pytest.mark.parametrize("seed", [1009, 1083, 1111, 1195])
def test_streaming_computes_nothing_again_from_an_overwritten_tensor(seed):
    with random_streaming(seed):
        assert assigning.check(seed)


@pytest.mark.parametrize("seed", range(12))
def test_generated_chains_agree_with_the_numpy_back_end(seed):
    assigning.check(seed)


SPARSE_STEP = """
p[k,e] = table[a[t,k],e]
q[k,e] = table[b[t,k],e]
score[k] = sum_e p[k,e]*q[k,e]
table[a[t,k],e] += q[k,e] / 8
table[b[t,k],e] += p[k,e] / 8
loss := loss + table[0,0] + sum_k score[k]
"""


@pytest.mark.parametrize("batch", [9, 2000])
def test_rows_that_are_gathered_before_an_update_do_not_cost_a_copy_of_their_table(batch):
    body = SPARSE_STEP.replace("\n", "\n    ")
    kernel = tdsl.compile(f"table[n,e] = x[n,e]\nloss = 0\nfor t < shape(a,0):{body}", backend="cython")
    x, (a, b) = _numbers(40_000, 24), np.random.default_rng(0).integers(0, 500, (2, 5, batch))
    table, loss = x.copy(), 0
    for rows, others in zip(a, b, strict=True):
        p, q = table[rows], table[others]
        np.add.at(table, rows, q / 8)
        np.add.at(table, others, p / 8)
        loss += table[0, 0] + (p * q).sum()
    found = dict(zip(kernel.outputs, kernel(x=x, a=a, b=b), strict=True))
    assert_allclose(found["table"], table)
    assert_allclose(found["loss"], loss)
    assert work_of(kernel, x=x, a=a, b=b).evaluations("store") < 1.1 * x.size + 6 * 24 * a.size


def test_a_sparse_update_of_out_from_its_own_rows_costs_only_those():
    kernel = tdsl.compile("y[n,e] = x[n,e]; g[k,e] = y[at[k],e]; y[at[k],e] += g[k,e]", backend="cython")
    x, at = _numbers(5000, 24), np.array([3, 9, 3, 4999, 0, 3, 77])
    wanted = x * (1 + np.bincount(at))[:, None]
    with counting() as work:
        kernel(x, at, out=x)
    assert_array_equal(x, wanted)
    assert work.evaluations("store") < x.size / 10
