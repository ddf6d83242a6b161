"""The rules of loops: their text, names, types, bounds and conditions."""

import pickle

import numpy as np
import pytest

import tdsl
from tdsl import BoundsError, ParseError, ProgramError, ShapeError
from tdsl.ir.analysis.dataflow import nested_statements
from tdsl.ir.analysis.facts import expressions, reads
from tdsl.ir.limits import MOST_LOOPS
from tdsl.lang.syntax.parse import parse
from tdsl.lang.syntax.unparse import unparse
from tests.lang.front import array, bind, gives, raises, refusal, source, typed

X = np.arange(1.0, 8.0)


@pytest.mark.parametrize(
    ("header", "steps"),
    [("t < n", [0, 1, 2]), ("t <= n", [0, 1, 2, 3]), ("1 <= t < n", [1, 2]), ("-2 < t <= 0", [-1, 0]), ("t < -n", [])],
)
def test_headers(header, steps):
    text = f"count = 0 * n; total = 0\nfor {header}:\n    count += 1; total += t"
    gives((np.int64(len(steps)), np.int64(sum(steps))), text, n=3)


def test_layouts():
    text = "def f(x):\n\ty = 0.0\n\tfor a < 2:\n\n\t\t# twice\n\t\tfor b < 3: y += x[b]; y += 1\n\t\ty *= 2\n\ty += 1"
    gives(np.float64((9 * 2 + 9) * 2 + 1), text.replace("\n", "\r\n"), x=X)


def test_a_step_sees_the_changes_before_it_in_order():
    text = "a = 0; b = 1\nfor t < 10:\n    old = a\n    a := b\n    b := old + b"
    gives((np.int64(55), np.int64(89)), text)


def test_results_are_what_it_changes_in_the_order_of_their_definitions():
    text = "a = 0; b = 0; c = 1\nfor t < 2:\n    z = c\n    b += z\n    a += b\nw = 5\nz = 7"
    assert source(text).outputs == ("a", "b", "w", "z")


def test_the_names_of_a_step_are_free_outside_it():
    text = """
        y[t] = x[t]
        for t < 2:
            z = 1
            y[i] += z
        for t < 3:
            z[i] = 2*y[i]
            y[i] := z[i]
        z[t] = y[t]
    """
    gives(8 * (X + 2), text, x=X)


def test_a_def_in_a_loop_takes_its_index_and_may_have_loops_and_new_targets():
    text = """
        def counts(x, n):
            c[x[i] < 3] += 1
            for k < n:
                c[j] *= 2
        y[j<3] = 0
        for t < 3:
            y[j] += counts(x, t)[j]
    """
    gives(7 * np.array([1, 0, 2]), text, x=[2, 0, 2])


def test_types_settle_through_a_chain_of_carries_and_inner_loops():
    text = "a = 0; b = 0; c = 0\nfor t < n:\n    a := b\n    for k < 1:\n        b := c\n    c := x[0]"
    for n, expected in [(0, 0), (3, 1)]:
        gives((np.float32(expected),) * 3, text, x=typed("float32", 1), n=n)


def test_a_literal_need_only_fit_the_settled_type():
    gives(
        typed("int64", 302),
        "y[i] = x[i]\nfor t < 1:\n    y[i] := y[i] + 300\n    y[i] := y[i] + t + 1",
        x=typed("int8", 1),
    )


def test_one_tensor_under_two_names_is_carried_twice():
    text = "def same(x):\n    return x\na = same(x); b = same(x)\nfor t < 2:\n    a[i] += 1\n    b[i] *= 2"
    gives((X + 2, X * 4), text, x=X)


def test_ranges_follow_the_step():
    gives(np.float64(sum(X[t:] @ X[: 7 - t] for t in range(7))), "y = 0.0\nfor t < 9:\n    y += sum_i x[i+t]*x[i]", x=X)
    gives(np.float64(X[0] + X[:2].sum()), "y = 0.0\nfor t < 5:\n    y += sum_{k<t-2} x[k]", x=X)


def test_merged_axes_follow_the_step():
    text = """
        y[i] = x[i]
        for k < levels:
            half = 1 << k
            y[(g, s<2, i<half)] := y[2*half*g + i] + (1 - 2*s) * y[2*half*g + half + i]
    """
    hadamard = np.kron(np.kron(two := np.array([[1, 1], [1, -1]]), two), two)
    gives(hadamard @ np.arange(8.0) ** 2, text, x=np.arange(8.0) ** 2, levels=3)
    assert "merged parts" in raises(BoundsError, text, x=np.arange(12.0), levels=3)
    assert "merged parts" in raises(BoundsError, text, x=np.arange(8.0), levels=4)
    until_done = text.replace("levels", "100 while 1 << k < shape(x,0)")
    gives(hadamard @ np.arange(8.0), until_done, x=np.arange(8.0))
    raises(BoundsError, "y = 0.0\nfor 1 <= t < 3:\n    y += sum_{g<2, h<t} x[(g,h)]", x=X[:4])


def test_a_stride_must_give_a_range_only_in_a_step_that_runs():
    text = "y = 0.0\nfor t < n while t < 3:\n    y += sum_i x[i * 2**t]"
    for n in (3, 100, 2**63 - 1):
        gives(np.float64(X.sum() + X[::2].sum() + X[::4].sum()), text, x=X, n=n)
    text = "y = 0.0\nfor t < 5 while t < n:\n    y += sum_i x[i * (2 - t)]"
    gives(np.float64(X[::2].sum() + X.sum()), text, x=X, n=2)
    assert "coefficient is 0" in raises(BoundsError, text, x=X, n=3)


def test_a_bad_subscript_is_an_error_only_in_a_step_that_runs():
    text = "y = 0.0\nfor t < n while y < most:\n    y += x[t]"
    gives(np.float64(6), text, x=X, n=100, most=5)
    assert "outside x" in raises(BoundsError, text, x=X, n=100, most=50)
    gives(np.float64(28), text, x=X, n=7, most=50)
    raises(BoundsError, "y = 0.0\nfor t < 2:\n    y += x[t-1]", x=X)
    raises(BoundsError, "y = 0.0\nfor t < 2:\n    y += sum_i(x[i+t] * x[i] * z[i])", x=X, z=X)


def test_all_else_is_checked_even_if_no_step_runs():
    raises(ShapeError, "y = 0.0\nfor t < n:\n    y += x[9]", x=X, n=0)
    raises(ShapeError, "y[i] = x[i]\nfor t < 0:\n    y[i] := y[i+t] + x[i] + z[i]", x=X, z=X[:3])


@pytest.mark.parametrize("subscript", ["i * t * big", "i * big + t - 1"])
def test_a_stride_that_overflows_reads_nothing_outside(subscript):
    raises(BoundsError, f"y = 0.0\nfor 1 <= t < 2:\n    y += sum_{{i<5}} x[{subscript}]", x=X, big=2**62)


@pytest.mark.parametrize("shift", ["2**62 * t", "big * t", "t << 62"])
def test_a_bound_that_overflows_reads_nothing_outside(shift):
    text = f"y = 0.0 * big\nfor 3 <= t < 4:\n    y += sum_{{i < 7 - ({shift})}} x[i]"
    raises(BoundsError, text, x=X, big=2**62)


def test_subscripts_are_proved_for_the_calls_that_allow_it():
    def checked(**inputs):
        program = kernel.bind(inputs, None).program
        return [each for s, _ in nested_statements(program.body) for each in reads(*expressions(s)) if each.unproven]

    kernel = source("y = 0.0\nfor t < n:\n    y += sum_{k<=t} x[t-k]")
    assert [bool(checked(x=array(10**9), n=n)) for n in (10**9, 10**9 + 1, 5)] == [False, True, False]


def test_the_condition_sees_the_step_and_calls_its_defs_again():
    text = (
        "def total(x):\n    s = sum_i x[i]\ny[i] = x[i]\nfor k < 100 while total(y) < 100 and k < most:\n    y[i] *= 2"
    )
    gives(4 * X, text, x=X, most=9)
    gives(2 * X, text, x=X, most=1)


def test_points_with_other_axes_and_inner_loops():
    text = """
        y[d,i] = x[d,i]
        for k < 9 while max_d(y[d,i]) < 20:
            step[i] = k + 1
            for j < 9 while y[d,i] < 5*step[i]:
                y[d,i] += 2
    """
    x = np.array([[1, 30, 7], [2, 0, 19]])
    expected = x.copy()
    for column in expected.T:
        for k in range(9):
            if column.max() >= 20:
                break
            column += 2 * np.clip((5 * (k + 1) - column + 1) // 2, 0, 9)
    gives(expected, text, x=x)


def test_an_ellipsis_without_axes_stops_the_whole_loop():
    gives(np.float64(12), "y[...] = x[...]\nfor k < 9 while y[...] < 10:\n    y[...] *= 2", x=np.array(3.0))


def test_a_stopped_point_reads_no_bound():
    text = "y[i,j] = x[i,j]\nfor k < 1 while at[i] >= 0:\n    y[i, j<ends[at[i]]] := 0"
    gives(np.array([[1.0, 1], [0, 1]]), text, x=np.ones((2, 2)), at=[-1, 0], ends=[1])


def test_points_have_one_range():
    raises(ShapeError, "y[i] = x[i]\nfor k < 9 while z[i] > 0:\n    y[i] += 1", x=X, z=X[:3])
    raises(ShapeError, "y[i] = x[i]\nfor k < 9 while y[i] > 0:\n    y[i<3] += 1", x=X)
    raises(ShapeError, "y[...] = x[...]\nfor k < 9 while z[...] > 0:\n    y[...] += 1", x=np.ones((2, 7)), z=X)


START = "def f(v):\n    w[i] = v[i]\ny[i] = x[i]\nm[i,j] = x[i]*x[j]\n"


@pytest.mark.parametrize(
    ("text", "error", "says"),
    [
        ("for t in range(3):\n    y[i] += 1", ParseError, "for t < n:"),
        ("while true:\n    y[i] += 1", ParseError, "for t < n:"),
        ("for t < 3:\n    while t > 0:\n        y[i] += 1", ParseError, "for t < n:"),
        ("for t < 3:\n    if t > 0:\n        y[i] += 1", ParseError, "no if statement"),
        ("for t < 3:\n    break", ParseError, "give it a condition"),
        ("for t < 3:\n    y[0] += sum_{t<k} x[k]", ProgramError, "write k > t"),
        ("for t < 3:\n    y[0] += sum_{k if k > t, j} m[k,j]", ParseError, "a filter comes last"),
        ("for t < 3\n    y[i] += 1", ParseError, "for t < n:"),
        ("for t < 3:\ny[i] += 1", ParseError, "a loop needs an indented body"),
        ("for t < 3:\n    y[i] += 1\n      y[i] += 1", ParseError, "the body of its loop"),
        ("z = 1; for t < 3: y[i] += 1", ProgramError, "must start a line"),
        ("for t:\n    y[i] += 1", ProgramError, "upper bound"),
        ("for 3 > t >= 0:\n    y[i] += 1", ProgramError, "n - 1 - t"),
        ("for t < 3:\n    return y", ProgramError, "cannot contain return"),
        ("for t < 3:\n    fn g(v) = v", ProgramError, "move it out of the loop"),
        ("for t < int64(x[0]):\n    y[i] += 1", ProgramError, "while"),
        ("n = 0\nfor t < 3:\n    n += 1\n    for k < n:\n        y[i] += 1", ProgramError, "no data"),
        ("for t < 3:\n    t := 1", ProgramError, "loop's index"),
        ("for t < 3:\n    y[i] += sum_t x[t]", ProgramError, "loop's index"),
        ("for t < 3:\n    for t < 3:\n        y[i] += 1", ProgramError, "in use"),
        ("for t < 3:\n    z[i] += x[i]", ProgramError, "define it first"),
        ("for t < 3:\n    x[i] := 0", ProgramError, "input"),
        ("for t < 3:\n    y[i] += z\n    z = 1", ProgramError, "before the loop"),
        ("for t < 3:\n    y[i] += 1\nz = t", ProgramError, "one step of a loop"),
        ("for t < 3:\n    z = t\nreturn z", ProgramError, "one step of a loop"),
        ("for t < 3 while y[i] > 0:\n    for k < i:\n        y[i] += 1", ProgramError, "while j < i"),
        ("for t < 3 while y[i] > 0:\n    assert i > 0\n    y[i] += 1", ProgramError, "cannot use i"),
        ("z = t\nfor t < 3:\n    y[i] += 1", ProgramError, "one step of a loop"),
        ("for t < 3 while z > 0:\n    z = 1\n    y[i] += z", ProgramError, "before the loop"),
        ("for t < 3:\n    z[i] = x[i+t]\n    y[0] += z[0]", ProgramError, "cannot depend on a loop's index"),
        ("for t < 3:\n    assert t < 2\n    y[i] += 1", ProgramError, "loop's index"),
        ("for t < 3 while y[i] > 0:\n    y[i] += f(x)[i]", ProgramError, "cannot call a def"),
        ("for t < 3 while f(y)[i] > 0:\n    y[i] += 1", ProgramError, "cannot call a def"),
        ("for t < 3 while y[i] > 0:\n    y[i] := pad(y[i-1])", ProgramError, "whole subscript"),
        ("for t < 3 while y[i] > y[0]:\n    y[i] += 1", ProgramError, "whole subscript"),
        ("for t < 3 while y[i] > 0:\n    m[i,j] := m[j,i]", ProgramError, "same axis"),
        ("for t < 3 while y[i] > 0:\n    y[i>0] += 1", ProgramError, "cannot be bounded"),
        ("for t < 3 while y[i] > 0:\n    for k < 2:\n        y[j] += 1", ProgramError, "any_{i}"),
    ],
)
def test_refusals(text, error, says):
    assert says in refusal(error, tdsl.compile, START + text)


def test_a_bound_that_is_an_array_is_refused():
    assert "Python integer" in refusal(ProgramError, bind, "y = 0\nfor t < n:\n    y += 1", n=array(dtype="int64"))


def test_the_deepest_nest_runs_and_a_deeper_one_is_refused():
    def nest(depth):
        return "y = 0\n" + "".join(f"{' ' * n}for t{n} < 1:\n" for n in range(depth)) + " " * depth + "y += 0.5"

    gives(np.float64(0.5), nest(MOST_LOOPS))
    assert str(MOST_LOOPS) in refusal(ProgramError, tdsl.compile, nest(MOST_LOOPS + 1))


EVERYTHING = """from other import a, b as c

def f(x, n=2):
    assert n > 0, "n's sign"
    y[i] = max_{k<3 if x[k] > 0}(x[i + k], rank=1) + c(x)[i]
    for 1 <= t < n while y[0] > 0:
        for k <= t:
            y[i > k] := 0"""


def test_printing_gives_the_text_again():
    module = parse(EVERYTHING)
    assert parse(unparse(module)) == module
    assert "for 1 <= t < n while y[0] > 0:\n        for k <= t:\n            y[i > k] := 0" in unparse(module)


def test_a_loop_is_typeset_and_pickled():
    kernel = tdsl.compile("y = 0\nfor t < n while y < 5:\n    y := y + max_{k<3 if k != t}(k, rank=1)", backend="numpy")
    for part in [r"\textbf{for}\ & t < n\ \textbf{while}\ y < 5", r"\mathrel{{:}{=}}", r"k \ne t}^{\left(1\right)}"]:
        assert part in kernel._repr_latex_()
    assert pickle.loads(pickle.dumps(kernel))(n=4) == 1 + 0 + 0 + 1
