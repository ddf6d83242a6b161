"""Assignments, loops, filters, ranks and random numbers on Dask arrays."""

import numpy as np
import pytest

import tdsl
from tests.helpers.threefry import uniform

da = pytest.importorskip("dask.array")
import dask  # noqa: E402

from tests.differential.cases import generate  # noqa: E402
from tests.differential.scopes import FEATURES  # noqa: E402
from tests.interop.chunking import chunked, problem  # noqa: E402

X = np.random.default_rng(0).normal(size=(12, 10))
I, J = np.indices(X.shape)
AT = np.array([3, 0, 11, 3, 5])
COPY = "y[i,j] = x[i,j]\n"


@pytest.fixture(autouse=True)
def in_this_thread():
    with dask.config.set(scheduler="synchronous"):
        yield


def assigned(where, values, base=X):
    changed = base.copy()
    changed[where] = values
    return changed


def iterated(step, state, count):
    for t in range(count):
        state = step(state, t)
    return state


def check(text, expected, blocks):
    """Under the chunks (4, 5), which give `blocks`, and then under others."""
    rng = np.random.default_rng(1)
    tries = [("numpy", chunked(X, rng)), ("numpy", chunked(X, rng)), ("cython", da.from_array(X, chunks=(4, 5)))]
    for backend, x in tries:
        kernel = tdsl.compile(text, backend=backend)
        found = kernel(**{name: {"x": x, "at": AT}[name] for name in kernel.inputs})
        np.testing.assert_allclose(found.compute(), expected, atol=1e-12)
    assert found.numblocks == blocks


@pytest.mark.parametrize(
    ("text", "expected", "blocks"),
    [
        ("y[i,j] := y[i,j] + i", X + I, (3, 2)),
        ("y[0,j] := y[-1,j]", assigned(0, X[-1]), (3, 2)),
        ("y[5,7] := 1; y[-1,0] += 2", assigned((-1, 0), X[-1, 0] + 2, assigned((5, 7), 1)), (3, 2)),
        ("y[i+1,j] := y[i,j] + y[i+2,j]", assigned(slice(1, -1), X[:-2] + X[2:]), (3, 2)),
        ("h[i<6,j] = x[i,j]; y[2*i+1, 3<=j<8] := h[i,j]", assigned(np.s_[1::2, 3:8], X[:6, 3:8]), (3, 2)),
        ("y[i,j>i] := 0", np.tril(X), (3, 1)),
        ("y[i,j<i-3] += j", X + J * (J < I - 3), (3, 2)),
        ("y[i<10,i] := x[i,i] + 1", X + np.eye(12, 10), (3, 1)),
        ("y[11-i,j] := y[i,j]", X[::-1], (1, 2)),
        ("y[at[n],j] := n", assigned(AT, np.arange(5)[:, None]), (1, 2)),
        ("y[i//2,j] := x[i,j]", assigned(slice(6), X[1::2]), (1, 2)),
        ("pad(y[i+3,j]) := x[i,j]", assigned(slice(3, None), X[:9]), (3, 2)),
        ("y[wrap(i+3),j] := x[i,j]", np.roll(X, 3, 0), (1, 2)),
        ("y[i,j] := y[i,j] - mean_k y[k,j]", X - X.mean(0), (3, 2)),
    ],
)
def test_assignments_and_bounded_updates(text, expected, blocks):
    check(COPY + text, expected, blocks)


def test_a_target_that_reads_nothing_takes_the_chunks_of_its_values():
    check("y[i<13,j<10] = 7; y[i+1,j] := x[i,j]", np.vstack([np.full(10, 7), X]), (3, 2))


@pytest.mark.parametrize(
    ("text", "expected", "blocks"),
    [
        ("for t < 3:\n  y[i,j] := y[i,j]/2 + t*i", iterated(lambda y, t: y / 2 + t * I, X, 3), (3, 2)),
        ("for t < 0:\n  y[i,j] := 0", X, (3, 2)),
        ("for t < 3:\n  y[i,j] := y[i,wrap(j+1)]", np.roll(X, -3, 1), (3, 1)),
        ("for t < 2:\n  y[i,j] := y[wrap(i+1),wrap(j+1)]", np.roll(X, (-2, -2), (0, 1)), (1, 1)),
        ("for t < 9:\n  y[i,t+1] := y[i,t] + x[i,t+1]", X.cumsum(1), (3, 1)),
        ("for t < 2:\n  y[i,j] += pad(x[i-1,j])", X + 2 * np.vstack([np.zeros(10), X[:-1]]), (3, 2)),
        ("for t < 2:\n  m[j] = max_i y[i,j]\n  y[i,j] -= m[j]", X - X.max(0), (1, 2)),
        ("for t < 2:\n  top = max_{i,j} y[i,j]\n  y[i,j] -= top", X - X.max(), (1, 1)),
        ("for t < 3:\n  for s <= t:\n    y[i,j] += s", X + 4, (3, 2)),
        ("for t < 2:\n  y[i,j] += uniform(t, i, j)", X + uniform(0, I, J) + uniform(1, I, J), (3, 2)),
        ("for t < 9 while y[i,j] < 1:\n  y[i,j] += 1", X + np.maximum(np.ceil(1 - X), 0), (3, 2)),
        ("for t < 9 while y[i,0] < 1:\n  y[i,j] += 1", X + np.maximum(np.ceil(1 - X[:, :1]), 0), (3, 1)),
        ("for t < 9 while min_{i,j}(y[i,j]) < 1:\n  y[i,j] += 1", X + np.ceil(1 - X.min()), (1, 1)),
        ("n = 0\nfor t < 9 while n < 4:\n  n += 2\n  y[i,j] *= n\nz[i,j] = y[i,j] + n", 8 * X + 4, (3, 2)),
    ],
)
def test_a_loop_runs_whole_in_each_block_of_its_batch_axes(text, expected, blocks):
    check(COPY + text, expected, blocks)


def test_each_result_of_a_loop_has_its_own_axes():
    text = "a[i<12] = 0; b[j,i] = x[i,j]; n = 0\nfor t < 10:\n  a[i] += x[i,t]\n  b[t,i] := a[i]\n  n += t"
    a, b, n = tdsl.run(text, da.from_array(X, chunks=(4, 5)))
    assert (a.numblocks, b.numblocks, n.numblocks) == ((3,), (1, 3), ())
    for got, want in zip(dask.compute(a, b, n), (X.sum(1), X.cumsum(1).T, 45), strict=True):
        np.testing.assert_allclose(got, want)


def test_a_bounds_error_names_the_position_in_the_whole_target():
    x = da.from_array(X, chunks=(4, 5))
    with pytest.raises(tdsl.BoundsError, match="subscript 12 is outside y, whose axis 0 is 12 long"):
        tdsl.run(COPY + "for t < 13:\n  y[t,j] := 0", x).compute()
    with pytest.raises(tdsl.BoundsError, match="subscript 12 is outside y, whose axis 0 is 12 long"):
        tdsl.run(COPY + "y[i+int64(x[i,0] < 99), j] := 0", x).compute()


@pytest.mark.parametrize(
    ("text", "expected", "blocks"),
    [
        ("y[j] = sum_{i if x[i,j] > 0} x[i,j]", X.sum(0, where=X > 0), (2,)),
        ("y[j] = mean_{i if i % 3 > 0} x[i,j]", X.mean(0, where=I % 3 > 0), (2,)),
        ("y[j] = argmax_{i if x[i,j] < 0.5} x[i,j]", np.where(X < 0.5, X, -np.inf).argmax(0), (2,)),
        ("y[i,r<3] = argmin_j(x[i,j], rank=r)", X.argsort(1)[:, :3], (3, 1)),
        ("y = max_{i,j if i > 1}(x[i,j], rank=7)", np.sort(X[2:], None)[-8], ()),
        ("y[i,j] = min_{k<3}(x[i+k,j], rank=1)", np.median([X[:-2], X[1:-1], X[2:]], 0), (3, 2)),
        ("y[i,j] = x[i,j] + sum_{k<j} y[i,k]", X @ (np.eye(10) + np.triu(2.0 ** (J - I - 1)[:10], 1)), (3, 1)),
        ("y[...] = x[...] * uniform(5, ...)", X * uniform(5, I, J), (3, 2)),
        ("u[i<12,j<10] = uniform(j, i); y[i,j] = u[i,j] + x[i,j]", X + uniform(J, I), (3, 2)),
        ("y[j] = sum_i x[i,j] * uniform(i)", (X * uniform(I)).sum(0), (2,)),
    ],
)
def test_filters_ranks_longer_steps_and_random_numbers(text, expected, blocks):
    check(text, expected, blocks)


@pytest.mark.parametrize("seeds", [range(15), pytest.param(range(100, 500), marks=pytest.mark.slow)], ids=str)
def test_generated_programs_match_the_single_machine(seeds):
    cases = [case for seed in seeds if (case := generate(seed, features=FEATURES)).layouts]
    assert not [f"seed {case.seed}: {found}" for case in cases if (found := problem(case, "numpy"))]
