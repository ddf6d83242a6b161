"""The rules of `:=`, and of bounds on a left side."""

import numpy as np
import pytest

import tdsl
from tdsl import BoundsError, DTypeError, ProgramError, ShapeError
from tdsl.backends.numpy import points, statements
from tests.lang.front import gives, raises, refusal, run, typed

X = np.arange(1.0, 8.0)
SQUARE = np.arange(1.0, 17.0).reshape(4, 4)


@pytest.mark.parametrize(
    ("left", "places"),
    [
        ("i<3", [0, 1, 2]),
        ("i<=2", [0, 1, 2]),
        ("i>4", [5, 6]),
        ("i>=5", [5, 6]),
        ("4<i", [5, 6]),
        ("2>i", [0, 1]),
        ("1<i<=3", [2, 3]),
        ("3>=i>1", [2, 3]),
        ("5<=i<2", []),
        ("-1", [6]),
        ("2 < 7", [2]),
    ],
)
def test_bounds_on_the_left(left, places):
    gives(np.where(np.isin(range(7), places), 0, X), f"y[i] = x[i]; y[{left}] := 0", x=X)


def test_a_bound_may_use_data_and_the_indices_to_its_left():
    ends = np.array([0, 4, 2, -1])
    expected = np.where(np.arange(4) < ends[:, None], -SQUARE, SQUARE)
    gives(expected, "y[i,j] = x[i,j]; y[i, j<ends[i]] := -y[i,j]", x=SQUARE, ends=ends)
    assert "outside y" in raises(BoundsError, "y[i,j] = x[i,j]; y[i, j<ends[i]] := 0", x=SQUARE, ends=ends + 1)
    assert "to its left" in refusal(ProgramError, tdsl.compile, "y[i,j] = x[i,j]; y[i<j, j] := 0")


def test_a_triangle_is_out_of_bounds_only_where_it_runs():
    text = "y[i,j] = x[i,j]; y[i, j<i] := 0"
    gives(np.triu(SQUARE[:, :3]), text, x=SQUARE[:, :3])
    raises(BoundsError, text, x=SQUARE[:, :2])
    gives(np.triu(SQUARE), text, x=SQUARE)


def test_a_literal_before_a_length_keeps_its_meaning_in_an_update():
    gives(X + (np.arange(7) == 0), "y[i] = x[i]; y[0 < n] += 1", x=X, n=7)
    gives(X + X * (np.arange(7) > 0), "y[i] = x[i]; y[0 < i] += x[i]", x=X)


def test_a_bare_name_is_an_index_only_as_a_whole_subscript():
    gives(np.where(np.arange(7) == 4, 0, X), "y[i] = x[i]; y[2*i] := 0", x=X, i=2)
    gives(np.where(np.arange(7) % 2, X, 0), "y[i] = x[i]; y[2*i] := 0 * w[i]", x=X, w=X[:4])


def test_the_last_point_wins_in_the_order_in_which_the_indices_appear():
    expected = np.zeros(7)
    for j, i in np.ndindex(4, 4):
        expected[i + j] = SQUARE[i, j]
    gives(expected, "y[k<7] = 0.0; y[j + i] := x[i,j]", x=SQUARE)


def test_subscripts_read_the_old_values_too():
    order = np.array([2, 0, 3, 1])
    gives(np.argsort(order), "y[i] = p[i]; y[y[i]] := i", p=order)


@pytest.mark.parametrize("left", ["i", "i>=0"])
def test_the_oracle_keeps_old_values_from_one_block_to_the_next(monkeypatch, left):
    monkeypatch.setattr(statements, "STATEMENT_POINTS", 2)
    monkeypatch.setattr(points, "STATEMENT_POINTS", 2)
    text = f"y[i] = x[i]; y[0] += 0; y[{left}] := y[len(i) - 1 - i]"
    assert run(text, x=X).tolist() == X[::-1].tolist()


def test_pad_drops_a_write_without_reading_its_value():
    gives(typed("float64", 1, 2, 1), "y[i<3] = x[i]; pad(y[at[n]]) := x[of[n]]", x=X, at=[5, 2], of=[99, 0])


@pytest.mark.parametrize(
    ("text", "dtype", "expected"),
    [
        ("y[i] = x[i]; y[0] := 7", "int8", typed("int8", 7, 2)),
        ("y[i] = x[i]; y[0] := 0.5", "int8", typed("float64", 0.5, 2)),
        ("y[i] = x[i]; y[i] := i", "int8", typed("int64", 0, 1)),
        ("y[i] = x[i]; y[i] := y[i]*100; y[i] := y[i] // 50", "int8", typed("int8", 2, 4)),
        ("y = 0.0; y := y + x[1]", "float16", np.float32(2)),
        ("y = 0; y := y + x[1]", "float16", np.float16(2)),
        ("y = false; y := x[1] > 1", "float32", np.True_),
    ],
)
def test_types(text, dtype, expected):
    gives(expected, text, x=typed(dtype, 1, 2))


def test_a_literal_must_fit_the_target():
    assert "300" in raises(DTypeError, "y[i] = x[i]; y[0] := 300", x=typed("int8", 1))


def test_the_left_side_is_not_broadcast():
    raises(ShapeError, "y[...] = x[...]; y[...] := z[...]", x=X[:4], z=SQUARE)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("x[0] := 1", "an input never changes"),
        ("z[i] = x[i]; x[0] := 1", "an input never changes"),
        ("y[i] = x[i]; y := 0", "y[...]"),
        ("y[i] = x[i]; y[i] = 0", ":="),
        ("y[i] = x[i]; y[i] += y[i]", ":="),
        ("y[i] = x[i]; y[0] := x[k]", "index k is neither on the left nor reduced"),
        ("n = 3; n := n + 1; y[i<n] = 0", "never on array data"),
        ("y[...] = x[...]; y[... < 3] := 0", "cannot be bounded"),
        ("y[i,j] = x[i,j]; y[i>0, i>1] := 0", "two lower bounds"),
        ("y[i>0] += x[i]", "define y first"),
        ("y[i] = x[i]; y[n <= i] := x[i]", "write i >= n"),
    ],
)
def test_refusals(text, says):
    with pytest.raises((ProgramError, DTypeError)) as caught:
        tdsl.compile(text)
    assert says in str(caught.value)
