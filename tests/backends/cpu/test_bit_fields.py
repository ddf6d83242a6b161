"""Bytes that are loaded four to a lane, and bit fields that become floats where they lie."""

import numpy as np
import pytest

import tdsl

rng = np.random.default_rng(0)


def any_bits(dtype, *shape):
    return rng.integers(2**32, size=shape).astype(dtype)


@pytest.mark.parametrize("dtype", [np.uint8, np.int16, np.int32, np.uint32])
def test_a_field_has_the_value_of_its_bits(dtype):
    fields = [(0, 15, 8), (4, 15, 0), (5, 255, 255), (15, 255, 1), (20, 7, 3), (28, 15, 8), (30, 15, 2), (3, 254, 0)]
    lines = [f"y{n}[i] = float32((w[i] >> {at} & {mask}) - {zero})" for n, (at, mask, zero) in enumerate(fields)]
    w = any_bits(dtype, 301)
    *results, top = tdsl.compile("; ".join([*lines, "top[i] = float32(w[i] >> 4)"]), backend="cython")(w)
    for result, (at, mask, zero) in zip(results, fields, strict=True):
        expected = (w.astype(np.promote_types(dtype, np.int32) if w.itemsize < 4 else dtype) >> at & mask) - zero
        assert result.tobytes() == expected.astype(np.float32).tobytes()
    np.testing.assert_array_equal(top, (w >> 4).astype(np.float32))


@pytest.mark.parametrize("dtype", [np.uint8, np.int8])
def test_four_neighbouring_bytes_share_a_load(dtype):
    kernel = tdsl.compile("y[i] = float32(x[i,0])/2 + float32((x[i,1] >> 4) + 2*x[i,2]*x[i,3])", backend="cython")
    for length in 64, 37:
        x = any_bits(dtype, length, 4)
        a, b, c, d = x.T.astype(int)
        np.testing.assert_array_equal(kernel(x), 0.5 * a + (b >> 4) + 2 * c * d)
    assert "td_load_bytes" in kernel.source(x) and "td_load_step" not in kernel.source(x)


@pytest.mark.parametrize("last", ["0", "pad(x[4*i+3])"])
def test_a_word_is_not_loaded_unless_all_of_it_is_sure_to_be_read(last):
    kernel = tdsl.compile(f"y[i] = 0.5 * float32(x[4*i] + x[4*i+1] + x[4*i+2] + {last})", backend="cython")
    x = any_bits(np.uint8, 4 * 37 - 1)
    words = np.append(x, 0).reshape(-1, 4).astype(int)
    np.testing.assert_array_equal(kernel(x), 0.5 * words[:, : 3 if last == "0" else 4].sum(1))
    assert "td_load_step" in kernel.source(x)
