"""The rules of filters and ranks on reductions."""

import numpy as np
import pytest
from numpy import inf

import tdsl
from tdsl import BoundsError, DTypeError, ParseError, ProgramError, ShapeError
from tdsl.backends.numpy import points, ranks
from tests.lang.front import gives, raises, refusal, run, typed

X = np.array([3.0, 1, 4, 1, 5, 9, 2])


def test_the_condition_runs_to_the_closing_brace():
    gives(np.float64(3 + 1 + 9), "y = sum_{k<(6 if wide else 2) if (k < 2 if k < 3 else k > 4)} x[k]", x=X, wide=True)
    gives(np.float64(3 + 1 + 9 + 2), "y = sum_{k if k < 2 if k < 3 else k > 4} x[k]", x=X)
    gives(X[X > 3].mean(), "y = mean_{... if x[...] > 3} x[...]", x=X)
    gives(np.float64(0), "y = sum_{... if x[...] > 3} x[...]", x=np.array(2.0))


def test_a_position_is_that_of_a_point_which_is_taken():
    gives(np.int64(2), "y = argmax_{n if n > 1} x[n]", x=np.full(5, -inf))
    gives(np.int64(3), "y = argmin_{1<=n<5 if n > 2} x[n]", x=np.full(5, 2**63 - 1))
    gives(np.int64(1), "y = argmax_{n if n > 0} x[n]", x=np.zeros(3, bool))


def test_no_point_gives_the_value_of_the_stored_dtype():
    gives((np.int8(-128), np.int8(127)), "a = max_{n if n > 5} x[n]; b = min_{n if n > 5} x[n]", x=typed("int8", 1, 2))
    gives(np.int8(-128), "y = max_n(x[n], rank=2)", x=typed("int8", 1, 2))
    gives(np.array([False, True, True]), "y[r<3] = min_n(x[n], rank=r)", x=np.array([True, False]))


@pytest.mark.parametrize("backend", ["numpy", "cython"])
@pytest.mark.parametrize("dtype", ["uint8", "int8", "uint16"])
def test_points_that_are_left_out_do_not_limit_a_value_beyond_its_dtype(dtype, backend):
    limits, keep = np.iinfo(dtype), np.array([[False, True, True], [False] * 3])
    x = np.array([0, limits.max - 1, limits.max], dtype)
    text = "a[b] = int64(min_{n if keep[b,n]}(x[n] + x[n])); c[b] = int64(max_{n if keep[b,n]}(0 - x[n] - x[n]))"
    a, c = tdsl.compile(text, backend=backend)(x=x, keep=keep)
    assert a.tolist() == [2 * (limits.max - 1), limits.max]
    assert c.tolist() == [-2 * (limits.max - 1), limits.min]


def test_only_the_points_taken_are_checked():
    text = "y = sum_{k<n if k < most} x[k]"
    gives(X.sum(), text, x=X, n=9, most=7)
    raises(BoundsError, text, x=X, n=9, most=8)
    raises(ShapeError, "y = sum_{k<n if x[k] > 0} 1", x=X, n=9)


def test_a_recurrence_may_read_itself_under_a_filter():
    gives(np.cumsum(X), "y[t] = x[t] + sum_{k<1 if t > 0} y[t-1]", x=X)


def test_a_rank_counts_for_what_an_outer_reduction_covers():
    weights = np.array([100.0, 10, 1])
    gives(np.float64(954), "y = sum_r w[r] * max_n(x[n], rank=r)", w=weights, x=X)


def test_ranks_from_data_give_ranges_and_are_checked_as_they_run():
    gives(np.array([1.0, 9, inf]), "y[q] = min_n(x[n], rank=at[q])", x=X, at=[0, 6, 2**62])
    assert "-2" in raises(BoundsError, "y[q] = min_n(x[n], rank=at[q])", x=X, at=[0, -2])
    gives(np.array([0.0, 1]), "y[r<2] = min_n(x[n], rank=r-1) if r > 0 else 0", x=X)
    raises(ShapeError, "y[r<n] = min_k(x[k], rank=1-r)", x=X, n=3)
    raises(ShapeError, "y[r<n] = min_k(x[k], rank=1-r*r)", x=X, n=3)


def test_ranks_with_moving_bounds_and_no_axes():
    gives(np.array([inf, 3, 3, 1, 1, 1, 1]), "y[i] = min_{j<=i}(x[j], rank=1)", x=X)
    gives(np.array([2.0, -inf]), "y[r<2] = max_{...}(x[...], rank=r)", x=np.array(2.0))


def test_the_oracle_ranks_in_batches(monkeypatch):
    monkeypatch.setattr(points, "STATEMENT_POINTS", 7)
    monkeypatch.setattr(ranks, "MOST_POINTS", 10)
    x = np.random.default_rng(0).integers(0, 30, (5, 100), np.uint64)
    expected = np.argsort(-x.astype(float), kind="stable")[:, :4]
    assert run("y[b,r<4] = argmax_n(x[b,n], rank=r)", x=x).tolist() == expected.tolist()


@pytest.mark.parametrize(
    ("text", "error", "says"),
    [
        ("y = sum_{k < a if c else b} x[k]", ProgramError, "needs brackets"),
        ("y = sum_{k != 2} x[k]", ProgramError, "use a filter"),
        ("y = sum_n(x[n], rank=1)", ProgramError, "not sum"),
        ("y = max_n(x[n], place=1)", ProgramError, "rank=r"),
        ("y = max_n(x[n], rank=-1)", ProgramError, "counts from 0"),
        ("y = max_n(x[n], rank=len(n)//2)", ProgramError, "shape(x, 0)"),
        ("y = max_n(x[n], rank=0.5)", DTypeError, "a rank must be an integer"),
        ("y[r] = max_n(x[n], rank=r)", ProgramError, "cannot infer the length of index r"),
        ("y = max_n(x[n], rank=1)**2", ProgramError, "unclear"),
        ("y = (x, rank=1)", ParseError, "reduction's parentheses"),
    ],
)
def test_refusals(text, error, says):
    assert says in refusal(error, tdsl.compile, text)
