"""Ranges, proofs, and what a binding promises the back ends."""

import itertools
import random

import numpy as np
import pytest

from tdsl import BoundsError, ProgramError, ShapeError
from tdsl.ir import index as ir
from tests.lang.front import array, bind, refusal, run, source


def unproven(text, **arguments):
    statement = bind(text, **arguments).program.statements[-1]
    return [sorted(part.unproven) for part in ir.walk(statement.value) if isinstance(part, ir.Read)]


@pytest.mark.parametrize(
    ("text", "arguments", "shape"),
    [
        ("y[i] = x[5-i]", {"x": (9,)}, (6,)),
        ("y[i] = x[5-i]", {"x": (3,)}, (0,)),
        ("y[i] = x[i] + x[2*i]", {"x": (7,)}, (4,)),
        ("y[i] = x[i] + x[len(i)-1-i]", {"x": (7,)}, (7,)),
        ("y[i] = x[wrap(i + len(i)//2)]", {"x": (7,)}, (7,)),
        ("y[b,i] = pad(x[i + s[b]])", {"x": (7,), "s": (2,)}, (2, 7)),
        ("y[i,j] = a[i+1] * b[j+2] * c[i+j]", {"a": (4,), "b": (4,), "c": (9,)}, (3, 2)),
        ("y[i,j] = pad(a[i-1]) * b[i+j]", {"a": (4,), "b": (9,)}, (4, 6)),
        ("y[i] = sum_{k<=i} x[i-k]*w[k]", {"x": (4,), "w": (9,)}, (4,)),
        ("y[i, j<len(i)+1] = x[i]", {"x": (4,)}, (4, 5)),
        ("y[i<=shape(x,-1)] = 0", {"x": (2, 4)}, (5,)),
        ("y[i<int64(ceil(n*0.5))] = 0", {"n": 5}, (3,)),
        ("m = n + 1; y[i<m] = 0", {"n": 5}, (6,)),
        ("y[g,k] = q[(g,k)] * s[g]", {"q": (0,), "s": (0,)}, (0, 0)),
        ("y[t,j] = x[t,j] + sum_i pad(y[t-1,i])", {"x": (3, 2)}, (3, 2)),
        ("y[...] = x[...] * c[...]", {"x": (0, 1), "c": 2.5}, (0, 1)),
        ("y[...] = a[...] + b[...]", {"a": (0, 1), "b": (1, 3)}, (0, 3)),
    ],
)
def test_shapes(text, arguments, shape):
    assert source(text).shapes(arguments) == {"y": shape}


@pytest.mark.parametrize(
    ("text", "arguments", "says"),
    [
        ("y[i<n] = x[i]", {"x": array(3), "n": 4}, "reaches 3"),
        ("y[i<n] = 0", {"n": -1}, "negative length -1"),
        ("y[i<n*n] = 0", {"n": 2**32}, "too large"),
        ("y[i<3] = x[s*i]", {"x": array(3), "s": 2**62}, "too large"),
        ("y[i] = x[s*i]", {"x": array(3), "s": 0}, "its coefficient in s*i is 0"),
        ("y[i<7] = x[i//2]", {"x": array(3)}, "reaches 3"),
        ("y[i<3] = x[edge(i)]", {"x": array(0)}, "0 long"),
        ("y[b,i<5] = x[b,i]", {"x": array(0, 3)}, "reaches 4"),
        ("y[i] = x[i]; y[k[n] < 4] += 1", {"x": array(3), "k": array(2, dtype="int64")}, "3 long already but 4"),
        ("y[...] = a[...]; y[...] += b[...]", {"a": array(3), "b": array(2, 3)}, "not broadcast"),
        ("v[t,j] = e[t,j] + sum_i pad(v[t-1,i]) * a[i]", {"e": array(2, 3), "a": array(4)}, "3 in v"),
        ("spare[i] = a[i] + b[i]; y = 1; return y", {"a": array(3), "b": array(4)}, "3 long in a"),
        ("y[i] = x[i]", {"x": 2}, "x is a number"),
        ("y = shape(x, 2)", {"x": array(3)}, "no axis 2"),
    ],
)
def test_shape_errors(text, arguments, says):
    assert says in refusal(ShapeError, bind, text, **arguments)


def test_a_length_cannot_come_from_an_array_without_axes():
    assert "Python integer" in refusal(ProgramError, bind, "y[i<n] = 0", n=array(dtype="int64"))


def test_a_fitted_range_is_the_longest_that_fits():
    program = source("y[i] = sum_k x[s*i + g*k + c] * w[k]")
    for s, g, c, length, taps in itertools.product((-2, -1, 1, 3), (-1, 0, 2), (0, 4, 9), (0, 3, 11), (1, 3)):
        positions = s * np.arange(30)[:, None] + g * np.arange(taps) + c
        arguments = {"x": array(length), "w": array(taps), "s": s, "g": g, "c": c}
        longest = ((positions >= 0) & (positions < length)).all(1).argmin()
        if s > 0 and positions[0].min() < 0 and positions[0].max() < length:
            refusal(ShapeError, program.bind, arguments, None)
        else:
            binding = program.bind(arguments, None)
            assert binding.shape(binding.program.results[0].tensor) == (longest,), arguments


def test_a_range_that_starts_below_zero_may_end_there():
    assert run("y = sum_{k>=-5} x[k+5]", x=[1, 2, 4]) == 7


def test_a_computed_subscript_is_refused_exactly_when_it_leaves_its_axis():
    rng = random.Random(0)

    def expression(depth):
        if not depth:
            return rng.choice(["i", "j", "n", "1", "3"])
        a, b = expression(depth - 1), expression(rng.randrange(depth))
        forms = [
            "({} + {})",
            "({} - {})",
            "({} * {})",
            "({} ^ {})",
            "({} & {})",
            "min({}, {})",
            "({} if i > j else {})",
        ]
        return rng.choice([*forms, "abs({} - {})", "({} // 2)", "({} % 3)"]).format(a, b)

    for _ in range(150):
        subscript, length = f"0 + {expression(3)}", rng.randrange(1, 20)
        taken = [eval(subscript, {"i": i, "j": j, "n": 2}) for i in range(4) for j in range(3)]
        text, arguments = f"y[i<4,j<3] = x[{subscript}]", {"x": array(length), "n": 2}
        if min(taken) >= 0 and max(taken) < length:
            assert unproven(text, **arguments) == [[]], subscript
        else:
            with pytest.raises((ShapeError, ProgramError)):
                bind(text, **arguments)


def test_only_what_running_must_show_is_unproven():
    x, k = array(5, 5), array(5, dtype="int64")
    assert unproven("y[i,j] = pad(x[i,j-1])", x=x) == [[1]]
    assert unproven("y[i,j] = x[wrap(i+1),len(j)-1-j] + x[i,j] if i else 0", x=x) == [[], []]
    assert unproven("y[i,j] = x[k[i],j]", x=x, k=k) == [[0], []]
    assert unproven("y[i] = sum_{j<=i} x[i,j]", x=x) == [[1]]
    assert unproven("y[i<3] = x[0,int64(i*0.5)]", x=x) == [[1]]


def test_pad_fills_only_its_own_read():
    refusal(BoundsError, run, "y[i] = pad(x[k[i+1]])", x=[1.0], k=[0, 0])


def test_lengths_forced_equal_are_the_same():
    program = bind("mu[b] = mean_e x[b,e]; y[b,e] = x[b,e] - mu[b]*m[b]", x=array(2, 3), m=array(2)).program
    (x, m), (mu, y) = program.inputs, program.statements
    assert x.shape[0] == m.shape[0] == mu.target.shape[0] == y.target.shape[0] == y.ranges[0].stop != x.shape[1]


def test_one_program_serves_each_broadcast_pattern():
    add = source("y[...] = a[...] + b[...]")
    shapes = [((2, 3), (2, 3)), ((1, 1), (1, 1)), ((2, 1), (2, 3)), ((7, 1), (7, 4)), ((5, 5), (5, 5))]
    programs = [add.bind({"a": array(*a), "b": array(*b)}, None).program for a, b in shapes]
    assert programs[0] is programs[1] is programs[4]
    assert programs[2] is programs[3] is not programs[0]


def test_scalars_are_watched_only_where_a_length_or_a_check_uses_them():
    text = "y[i<n] = x[i+offset] * gain + pad(x[i-lag]) + (u[i] + small) + (u[i] < limit)"
    scalars = dict.fromkeys(["n", "offset", "gain", "lag", "small", "limit"], 1)
    assert bind(text, x=array(5), u=array(5, dtype="uint8"), **scalars).specialised_on == {"n", "offset", "small"}


def test_steps_follow_the_axes():
    (define,) = bind("s[b,i,j] = x[b,i,j] + pad(s[b,i,j+2]) + pad(s[b,i-1,0])", x=array(2, 2, 2)).program.statements
    assert [(step.index.name, step.backwards) for step in define.steps] == [("i", False), ("j", True)]


def test_a_mean_counts_a_triangle():
    assert run("y = mean_{i, j<i} a[i,j]", a=np.arange(9.0).reshape(3, 3)) == pytest.approx((3 + 6 + 7) / 3)
