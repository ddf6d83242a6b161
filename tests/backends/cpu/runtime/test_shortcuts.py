import pickle
import sys
from collections import namedtuple

import numpy as np
import pytest

from tdsl.backends.cpu.building import core
from tests.backends.cpu.runtime.launches import launch, scaling, tasks

X = np.arange(12.0).reshape(3, 4)
FLOAT64 = np.dtype(np.float64)


def remember(shortcuts, x, k, specialised_on=False):
    shortcuts.add((x, k), (False, specialised_on), scaling(len(x)), [(np.shape(x), FLOAT64)], None)


@pytest.fixture
def shortcuts():
    """Of `y = x * k`, having seen X and a float."""
    made = core.runtime().Shortcuts(("x", "k"), {"k": 10.0}, ())
    remember(made, X, 2.0)
    return made


def unaligned(x):
    copy = np.zeros(x.nbytes + 1, np.uint8)[1:].view(x.dtype).reshape(x.shape)
    copy[...] = x
    return copy


@pytest.mark.parametrize(
    ("args", "kwargs", "expected"),
    [
        ((X + 1, 3.0), {}, (X + 1) * 3),
        ((X,), {"k": 0.5}, X / 2),
        ((), {"k": -1.0, "x": X}, -X),
        ((X,), {}, X * 10),
        ((), {"x": pickle.loads(pickle.dumps(X))}, X * 10),
        ((np.frombuffer(X.tobytes()).reshape(3, 4),), {}, X * 10),
    ],
)
def test_a_like_call_hits(shortcuts, args, kwargs, expected):
    result = shortcuts.call(args, kwargs, 2)
    assert np.array_equal(result, expected)
    assert result.dtype == FLOAT64 and result.flags.c_contiguous and result.flags.owndata


UNLIKE = {
    "dtype": ((X.astype(np.int64), 2.0), {}),
    "byte order": ((X.astype(X.dtype.newbyteorder()), 2.0), {}),
    "shape": ((X[:2], 2.0), {}),
    "rank": ((X[None], 2.0), {}),
    "strides": ((np.asfortranarray(X), 2.0), {}),
    "alignment": ((unaligned(X), 2.0), {}),
    "subclass": ((np.ma.masked_array(X), 2.0), {}),
    "list": ((X.tolist(), 2.0), {}),
    "int": ((X, 2), {}),
    "NumPy scalar": ((X, np.float64(2)), {}),
    "0-d array": ((X, np.array(2.0)), {}),
    "None for a default": ((X,), {"k": None}),
    "out": ((X, 2.0), {"out": np.empty_like(X)}),
    "unknown": ((X,), {"q": 2.0}),
    "twice": ((X, 2.0), {"k": 2.0}),
    "missing": ((), {"k": 2.0}),
    "too many": ((X, 2.0, 2.0), {}),
}


@pytest.mark.parametrize("difference", UNLIKE)
def test_an_unlike_call_misses(shortcuts, difference):
    assert shortcuts.call(*UNLIKE[difference], 1) is None


@pytest.mark.parametrize(("x", "k"), [(unaligned(X), 2.0), (X.tolist(), 2.0), (X, np.array(2.0))])
def test_a_call_whose_values_need_converting_is_not_remembered(shortcuts, x, k):
    remember(shortcuts, x, k)
    assert shortcuts.call((x, k), {}, 1) is None


def test_a_watched_scalar_must_have_a_remembered_value(shortcuts):
    for k in 2, 3:
        remember(shortcuts, X, k, specialised_on=True)
    assert [shortcuts.call((X, k), {}, 1)[0, 1] for k in (2, 3)] == [2, 3]
    assert shortcuts.call((X, 4), {}, 1) is None


@pytest.mark.parametrize("kind", [float, np.float32])
def test_a_watched_zero_must_have_the_remembered_sign(shortcuts, kind):
    remember(shortcuts, X, kind(0.0), specialised_on=True)
    assert shortcuts.call((X, kind(0.0)), {}, 1) is not None
    assert shortcuts.call((X, kind(-0.0)), {}, 1) is None


@pytest.mark.parametrize(("code", "fits", "does_not"), [("i32", -(2**31), 2**31), ("u8", 255, -1), ("i64", 5, 2**63)])
def test_an_int_that_no_longer_fits_misses(code, fits, does_not):
    shortcuts = core.runtime().Shortcuts(("k",), {}, ())
    echo = launch((tasks().ECHO_SCALARS, 1, False), sizes=[1], inputs=[code])
    shortcuts.add((1,), (False,), echo, [((2,), np.dtype(np.int64))], None)
    assert shortcuts.call((fits,), {}, 1)[0] == fits
    assert shortcuts.call((does_not,), {}, 1) is None


def test_several_results_are_packed():
    Results = namedtuple("Results", "y z")
    shortcuts = core.runtime().Shortcuts(("x", "k"), {}, ())
    shortcuts.add((X, 2.0), (False, False), scaling(3), [(X.shape, FLOAT64), ((), np.dtype(bool))], Results)
    results = shortcuts.call((X, 2.0), {}, 1)
    assert np.array_equal(results.y, X * 2)
    assert (results.z.shape, results.z.dtype) == ((), bool)


def test_a_large_result_is_aligned_and_otherwise_ordinary(shortcuts):
    x = np.random.default_rng(0).normal(size=(50, 1001))
    remember(shortcuts, x, 2.0)
    results = [shortcuts.call((x, 2.0), {}, 2) for _ in range(8)]
    assert not any(result.ctypes.data % 64 for result in results)
    results[0].resize((60, 1001), refcheck=False)
    assert np.array_equal(results[0], np.vstack([x * 2, np.zeros((10, 1001))]))
    assert np._core.multiarray.get_handler_name(np.empty(10_000)) == "default_allocator"


def test_the_memo_is_bounded_and_forgets_the_oldest_first(shortcuts):
    for k in range(3000):
        remember(shortcuts, X, k, specialised_on=True)
    assert shortcuts.call((X, 0), {}, 1) is None
    assert [shortcuts.call((X, k), {}, 1)[0, 1] for k in range(2000, 3000)] == list(range(2000, 3000))


def test_calls_keep_no_reference_to_their_arguments(shortcuts):
    x = X.copy()
    before = sys.getrefcount(x), sys.getrefcount(FLOAT64)
    for _ in range(100):
        shortcuts.call((), {"x": x}, 1)
    assert (sys.getrefcount(x), sys.getrefcount(FLOAT64)) == before
    remember(shortcuts, x, 2.0)
    assert sys.getrefcount(x) == before[0]
