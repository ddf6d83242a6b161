"""Integers whose ranges fit in lanes of 8 or 16 bits, and others that only just do not."""

import re

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view
from scipy import ndimage

import tdsl

rng = np.random.default_rng(0)
u8, i8, u16, i16 = np.uint8, np.int8, np.uint16, np.int16


def any_values(dtype, *shape):
    """A fifth of them are at the ends of the range."""
    info, chance = np.iinfo(dtype), rng.random(shape)
    values = rng.integers(info.min, info.max + 1, shape)
    return np.select([chance < 0.1, chance > 0.9], [info.min, info.max], values).astype(dtype)


def lane_bits(kernel, *inputs):
    return max(map(int, re.findall(r"\bv[iu](8|16)\b", kernel.source(*inputs))), default=32)


# Each is an expression of a and b, their dtype, the bits of a lane, and the same formula on int64 arrays.
ELEMENTWISE = [
    ("abs(a - b)", u8, 8, lambda a, b: abs(a - b)),
    ("abs(a - b)", i8, 8, lambda a, b: abs(a - b)),
    ("abs(a - b) > 9000", i16, 16, lambda a, b: abs(a - b) > 9000),
    ("abs(a) ^ (b << 3)", i8, 8, lambda a, b: abs(a) ^ (b << 3)),
    ("int8(a - b) >> 2", u8, 8, lambda a, b: (a - b).astype(i8) >> 2),
    (
        "clamp(a, 16, 235) if a > b or b == 7 else ~b",
        u8,
        8,
        lambda a, b: np.where((a > b) | (b == 7), a.clip(16, 235), ~b),
    ),
    ("min(a + b, 255)", u8, 16, lambda a, b: np.minimum(a + b, 255)),
    ("relu(a - b) + (int8(3*a) >> 1)", u8, 16, lambda a, b: np.maximum(a - b, 0) + ((3 * a).astype(i8) >> 1)),
    ("(a*b + 9*(255 - b) + 127) // 255", u8, 16, lambda a, b: (a * b + 9 * (255 - b) + 127) // 255),
    ("(a*b + 255*(255 - a) + 255 + 255) >> 9", u8, 16, lambda a, b: (a * b + 255 * (255 - a) + 510) >> 9),
    ("(a*b + 255*(255 - a) + 255 + 255 + 1) >> 9", u8, 32, lambda a, b: (a * b + 255 * (255 - a) + 511) >> 9),
    ("(a*b + 9*(254 - b)) >> 9", u8, 32, lambda a, b: (a * b + 9 * (254 - b)) >> 9),
    ("a % 10 + square(b)", u16, 16, lambda a, b: a % 10 + b * b),
    ("(a + b) >> 1", i16, 32, lambda a, b: (a + b) >> 1),
]


@pytest.mark.parametrize(("text", "dtype", "bits", "formula"), ELEMENTWISE)
def test_arithmetic_takes_the_smallest_lanes_that_are_exact(text, dtype, bits, formula):
    kernel = tdsl.compile("y[i] = " + re.sub(r"\b([ab])\b", r"\1[i]", text), backend="cython")
    for length in (17, 1000):
        a, b = any_values(dtype, 2, length)
        got = kernel(a=a, b=b)
        np.testing.assert_array_equal(got, formula(a.astype(int), b.astype(int)).astype(got.dtype))
    assert lane_bits(kernel, a, b) == bits


# Each is a program of bytes, the bits of a lane, and the same formula on int64 arrays.
PROGRAMS = [
    (
        "y[i,j] = min_{u<3,v<3} pad(x[i+u-1,j+v-1], 200)",
        8,
        lambda x: ndimage.minimum_filter(x, 3, mode="constant", cval=200),
    ),
    (
        "y[i,j] = uint8(sum_{u<3,v<3}(x[edge(i+u-1),edge(j+v-1)]) // 9)",
        16,
        lambda x: ndimage.correlate(x, np.ones((3, 3)), mode="nearest") // 9,
    ),
    (
        "y[i,j] = uint8((77*x[i,3*j] + 150*x[i,3*j+1] + 29*x[i,3*j+2]) >> 8)",
        16,
        lambda x: x.reshape(len(x), -1, 3) @ [77, 150, 29] >> 8,
    ),
    ("y[j] = max_i x[i,j]", 8, lambda x: x.max(0)),
    ("y[i] = sum_j(x[i,j] < 100)", 8, lambda x: (x < 100).sum(1)),
    ("y[i] = all_j(x[i,j] >= 1 or x[0,j] < 200)", 8, lambda x: ((x >= 1) | (x[0] < 200)).all(1)),
]


@pytest.mark.parametrize(("text", "bits", "formula"), PROGRAMS)
def test_windows_colours_and_counts(text, bits, formula):
    kernel = tdsl.compile(text, backend="cython")
    for length in (51, 195):
        x = any_values(u8, 20, length)
        np.testing.assert_array_equal(kernel(x), formula(x.astype(int)))
    assert lane_bits(kernel, x) == bits


@pytest.mark.parametrize(("symbol", "formula"), [(">", np.greater), ("<=", np.less_equal), ("==", np.equal)])
@pytest.mark.parametrize(("dtype", "bits"), [(u8, 8), (i16, 16), (np.int32, 32)])
def test_a_scalar_outside_the_range_of_the_data_compares_exactly(symbol, formula, dtype, bits):
    kernel, x, info = tdsl.compile(f"y[i] = x[i] {symbol} t", backend="cython"), any_values(dtype, 100), np.iinfo(dtype)
    for t in (-(2**63), info.min - 1, info.min, 7, info.max, info.max + 1, 2**40):
        np.testing.assert_array_equal(kernel(x, t), formula(x.astype(int), t))
    assert lane_bits(kernel, x, 7) == bits and "vi64" not in kernel.source(x, 7)


@pytest.mark.parametrize(
    ("term", "dtypes", "function", "formula"),
    [
        ("(a - 128) * b", (u8, i8), "dot_vi8_vi8", lambda a, b: (a - 128) * b),
        ("a * (b >> 1)", (i8, u8), "dot_vu7_vi8", lambda a, b: a * (b >> 1)),
        ("(255 - a) * b", (u8, i8), "dot_vu8_vi8", lambda a, b: (255 - a) * b),
        ("(a ^ 1) * max(a, b)", (u8, u8), "dot_vu8_vu8", lambda a, b: (a ^ 1) * np.maximum(a, b)),
        ("(a - 3) * (b - 200)", (i8, u8), "dot_vi16_vi16", lambda a, b: (a - 3) * (b - 200)),
        ("(a - b)**2", (u8, u8), "dot_vi16_vi16", lambda a, b: (a - b) ** 2),
        ("a * b", (i16, i8), "dot_vi16_vi16", lambda a, b: a * b),
    ],
)
def test_products_of_small_integers_are_summed_exactly(term, dtypes, function, formula):
    term = re.sub(r"\b([ab])\b", r"\1[i,k]", term)
    kernel = tdsl.compile(f"y[i] = sum_k({term})", backend="cython")
    for length in (37, 256):
        a, b = (any_values(dtype, 20, length) for dtype in dtypes)
        for row, (first, second) in enumerate(np.ndindex(2, 2)):  # whole rows at the ends of the range
            a[row], b[row] = [a.min(), a.max()][first], [b.min(), b.max()][second]
        np.testing.assert_array_equal(kernel(a, b), formula(a.astype(int), b.astype(int)).sum(1))
    assert function in kernel.source(a, b)


def test_a_sum_of_bytes_may_pass_32_bits():
    x = np.full(100_000, 255, u8)
    assert tdsl.compile("y = sum_i x[i]*x[i]", backend="cython")(x) == 255 * 255 * len(x)


@pytest.mark.parametrize(
    ("first", "stored", "formula"),
    [
        ("max_{v<5} x[i,j+v]", "uint8", lambda windows: windows.max(-1)),
        ("sum_{v<5} x[i,j+v]", "uint16", lambda windows: windows.sum(-1)),
        ("sum_{v<5} (x[i,j+v] - 99)", "int16", lambda windows: (windows - 99).sum(-1)),
        ("sum_{v<5} x[i,j+v]**2", "int32", lambda windows: (windows**2).sum(-1)),
    ],
)
def test_an_intermediate_is_stored_in_the_smallest_dtype_that_holds_it(first, stored, formula):
    kernel = tdsl.compile(f"r[i,j] = {first}; y[i,j] = uint8(sum_{{u<5}}(r[i+u,j]) >> 3)", backend="cython")
    x = any_values(u8, 40, 200)
    rows = formula(sliding_window_view(x.astype(int), 5, 1))
    np.testing.assert_array_equal(kernel(x), (sliding_window_view(rows, 5, 0).sum(-1) >> 3).astype(u8))
    assert f"r {stored}[" in kernel.explain(x)
    assert ("vi32" in kernel.source(x)) == (stored == "int32")


def test_a_recurrence_that_can_grow_stays_wide():
    x = np.full((20, 300), 255, u8)
    kernel = tdsl.compile("s[t,j] = pad(s[t-1,j]) + x[t,j]*x[t,j]; y[j] = sum_t s[t,j]", backend="cython")
    np.testing.assert_array_equal(kernel(x), (x.astype(int) ** 2).cumsum(0).sum(0))
