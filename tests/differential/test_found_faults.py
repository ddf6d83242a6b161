"""Faults that generated programs and reviews exposed, each against a value worked out without tdsl."""

import numpy as np
import pytest

import tdsl
from tests.differential.layouts import Placed
from tests.helpers.precompiling import precompile

SQUARE = np.arange(100.0 * 100).reshape(100, 100)
CUBE = np.arange(9.0**3).reshape(9, 9, 9)
ROW = np.arange(100)
LOWEST = np.iinfo(np.int64).min

CASES = {
    # A diagonal's two axes were merged as if two indices walked them, and the loop ran far past the tensor.
    "y = sum_i x[i,i]": ({"x": SQUARE}, SQUARE.trace()),
    "y max= x[i,i]": ({"x": SQUARE}, 9999),
    "y[b] = sum_i x[b,i,i]": ({"x": CUBE}, CUBE.trace(axis1=1, axis2=2)),
    "y = sum_{i,j} x[i,i,j]": ({"x": CUBE}, CUBE.trace().sum()),
    # A task with no work at all was sized by dividing by its cost.
    "y = a * b": ({"a": np.array(3.0), "b": np.array(1.5)}, 4.5),
    # A loop was vectorised or unrolled around a tiny one whose bounds it moves.
    "y = sum_i sum_{i <= j < min(i+3, len(i))} x[i]*x[j]": (
        {"x": ROW},
        sum(i * j for i in range(100) for j in range(i, min(i + 3, 100))),
    ),
    # With one value of i, the bound was taken for a length, which is above zero.
    "y[i] = a[i] + max_{k < i+n}(int64(x[k]))": ({"a": ROW[:1], "x": np.int32(ROW), "n": 0}, [LOWEST]),
    "y[i] = a[i] + sum_{k < i+n} x[at[0]]*k": ({"a": ROW[7:8], "x": ROW, "at": np.array([100]), "n": -2}, [7]),
    # A subscript folded onto t was taken to be inside x too, once t was inlined.
    "t[i<20] = pad(x[i]); y[j<30] = t[wrap(j)]": ({"x": ROW[1:6]}, np.resize([1, 2, 3, 4, 5] + [0] * 15, 30)),
    # A network of one scalar kept a scalar result, though its rank was a vector.
    "y[i,j<70] = sum_{k<n[i]} min_{l<1}(x[i], rank=j)": (
        {"n": np.array([0, 2]), "x": np.ones(2, np.float32)},
        [[0] * 70, [2] + [np.inf] * 69],
    ),
    # In registers, the last row's sum had no values, and its cost was divided by their number.
    "y = 0.0\nfor t < 2:\n    z[j<3,k] = sum_{j<l<3}(x[l]*y == w[k])\n    y += z[-1,t] + 1": (
        {"x": np.ones(3), "w": np.ones(4)},
        2,
    ),
}


@pytest.fixture(scope="module")
def kernels():
    made = {text: tdsl.compile(text, backend="cython") for text in CASES}
    precompile((made[text], inputs) for text, (inputs, _) in CASES.items())
    return made


@pytest.mark.parametrize("text", CASES)
def test_it_gives_the_right_value(text, kernels):
    inputs, expected = CASES[text]
    np.testing.assert_array_equal(kernels[text](**inputs), expected)


def test_a_tile_that_is_cut_along_a_tiny_last_axis_keeps_its_strides():
    text = "t[i,c] = sin(tanh(exp(x[c,i]))); y[c,i] = sin(cos(tanh(t[i,c]))); z[c,i] = cos(sin(tanh(t[i,c])))"
    x = np.random.default_rng(0).random((4, 10_000), np.float32)
    y, z = tdsl.compile(text, backend="cython")(x=x)
    inner = np.tanh(np.sin(np.tanh(np.exp(x))))
    np.testing.assert_allclose([y, z], [np.sin(np.cos(inner)), np.cos(np.sin(inner))], rtol=1e-5)


def test_a_strided_scalar_loop_reads_nothing_past_its_last_element():
    against_a_closed_page = Placed(np.arange(5, dtype=np.complex64), "strided")
    found = tdsl.compile("y[j < 2] += w[j] * x[i]", backend="cython")(
        np.complex64([1j, 2]), against_a_closed_page.array
    )
    np.testing.assert_array_equal(found, [10j, 20])


@pytest.mark.parametrize(
    "text",
    [
        "y = 0.0\nfor t < 3:\n    y := x[at[t]]\n    y := 1",
        "y[i] = x[i]\nfor t < 3:\n    y[i] := x[at[t]]\n    y[i] := 1",
        "y[i] = x[i]\nfor t < 3:\n    for s < t:\n        y[i] := x[at[t]]\n    y[i] := 1",
        "y[i] = x[at[i]]\nfor t < 3:\n    y[t] := 1",
        "y[i] = x[i]\ny[at[n]] := 2\nfor t < 3:\n    y[t] := 1",
    ],
)
def test_a_bad_subscript_is_an_error_even_if_a_loop_overwrites_its_value(text):
    kernel = tdsl.compile(text, backend="cython")
    assert (kernel(x=np.full(3, 5.0), at=np.array([0, 1, 2])) == 1).all()
    with pytest.raises(tdsl.BoundsError, match="subscript 7"):
        kernel(x=np.full(3, 5.0), at=np.array([0, 1, 7]))
