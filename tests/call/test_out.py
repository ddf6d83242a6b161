"""The rules of `out=`."""

import numpy as np
import pytest
from numpy.lib.stride_tricks import as_strided
from numpy.testing import assert_array_equal

import tdsl
from tests.helpers.memory import peak_bytes

BACKENDS = ["numpy", "cython"]
INCREMENT = tdsl.compile("y[...] = x[...] + 1")
BOTH = tdsl.compile("a[i] = x[i] + 1; b[i] = x[i] * 2")


@pytest.mark.parametrize(
    "out",
    [
        np.zeros((2, 3)),
        np.zeros((4, 6))[::-2, ::2],
        np.zeros((3, 2)).T,
        np.zeros((2, 3), ">f8"),
        np.zeros((2, 3), "u1,f8")["f1"],
        as_strided(np.zeros(8), (2, 3), (24, 16)),  # interleaved rows
    ],
)
def test_a_buffer_of_any_layout_is_filled_and_returned(out):
    x = np.arange(6.0).reshape(2, 3)
    assert INCREMENT(x, out=out) is out
    assert_array_equal(out, x + 1)


def test_several_buffers_may_interleave_or_be_left_out():
    both = np.zeros(4, int)
    BOTH([3, 4], out=(both[::2], both[1::2]))
    assert both.tolist() == [4, 6, 5, 8]
    result = BOTH([5, 6], out=(None, both[:2]))
    assert (result.a.tolist(), both.tolist()) == ([6, 7], [10, 12, 5, 8])


@pytest.mark.parametrize(
    ("out", "error", "says"),
    [
        (np.zeros(4), tdsl.ShapeError, r"\(2, 2\) but .* \(4,\)"),
        (np.zeros((2, 2), np.float32), tdsl.DTypeError, "float64 but .* float32"),
        (np.frombuffer(bytes(32)).reshape(2, 2), tdsl.ArgumentError, "read-only"),
        (as_strided(np.zeros(2), (2, 2), (0, 8)), tdsl.ArgumentError, "overlap each other"),
        (as_strided(np.zeros(3), (2, 2), (8, 8)), tdsl.ArgumentError, "overlap each other"),
        (np.ma.zeros((2, 2)), tdsl.DTypeError, "masked"),
        ([[0.0, 0.0], [0.0, 0.0]], tdsl.ArgumentError, "not a list"),
        ((np.zeros((2, 2)),) * 2, tdsl.ArgumentError, "gives 2 but the kernel needs 1"),
    ],
)
def test_a_refused_buffer_is_untouched(out, error, says):
    with pytest.raises(error, match=says):
        INCREMENT(np.ones((2, 2)), out=out)
    assert not np.any(out)


def test_a_buffer_like_an_accepted_one_is_still_checked():
    reverse, x, out = tdsl.compile("y[i] = x[shape(x,0) - 1 - i]"), np.arange(40_000), np.zeros(40_000, int)
    assert reverse(x, out=out) is reverse(x, out=out) is out
    assert_array_equal(reverse(x, out=x), out)
    out.flags.writeable = False
    with pytest.raises(tdsl.ArgumentError, match="read-only"):
        reverse(x, out=out)


def test_buffers_like_ones_that_needed_a_temporary_are_still_checked():
    x, both = np.arange(4), np.zeros(5, int)
    BOTH(x, out=(x, both[:4]))
    with pytest.raises(tdsl.ArgumentError, match="a and b overlap"):
        BOTH(x, out=(both[1:], both[:4]))
    for _ in range(2):
        x[:] = range(4)
        a, b = BOTH(x, out=(None, x[::-1]))
        assert (a.tolist(), b.tolist()) == ([1, 2, 3, 4], [0, 2, 4, 6])


def test_two_buffers_may_not_overlap():
    both = np.zeros(3, int)
    BOTH([1, 2], out=(both[:2], np.zeros(2, int)))
    with pytest.raises(tdsl.ArgumentError, match="a and b overlap"):
        BOTH([1, 2], out=(both[:2], both[1:]))


@pytest.mark.parametrize("backend", BACKENDS)
def test_a_buffer_may_overlap_an_input(backend):
    x = np.arange(40_000.0)
    tdsl.compile("y[i] = x[shape(x,0) - 1 - i]", backend=backend)(x, out=x)
    assert_array_equal(x, np.arange(40_000.0)[::-1])
    tdsl.compile("y[i] = x[i] + 1", backend=backend)(x[:-1], out=x[1:])
    assert_array_equal(x[1:], np.arange(40_000.0, 1, -1))
    m = np.arange(9.0).reshape(3, 3)
    square = m @ m
    tdsl.compile("y[i,j] = sum_k m[i,k] * m[k,j]", backend=backend)(m, out=m)
    assert_array_equal(m, square)


@pytest.mark.parametrize("backend", BACKENDS)
def test_an_input_is_kept_after_a_bounds_error(backend):
    x, ids = np.ones(40_000), np.r_[np.zeros(39_999, int), 5]
    with pytest.raises(tdsl.BoundsError):
        tdsl.compile("y[i] = x[i] + table[ids[i]]", backend=backend)(x, np.ones(2), ids, out=x)
    assert (x == 1).all()


def test_a_buffer_may_be_an_input_viewed_as_another_type():
    x = np.arange(77, dtype=np.int32)
    kernel = tdsl.compile("y[j] = x[j] + sum_k b[k,j]", backend="cython")
    y = kernel(x=x, b=np.ones((40, 77), np.float32), out=x.view(np.float32))
    assert y.tolist() == list(range(40, 117))


def test_an_elementwise_kernel_runs_in_place_with_no_temporary():
    kernel, x = tdsl.compile("y[i] = x[i] + 1", backend="cython"), np.zeros(1_000_000)
    kernel(x, out=x)
    _, peak = peak_bytes(kernel, x, out=x[:])
    assert (x == 2).all()
    assert peak < x.nbytes / 10
