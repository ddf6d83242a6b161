"""NumPy takes a tensor through its array interface, where that can describe the dtype."""

import weakref

import ml_dtypes
import numpy as np
import pytest

import tdsl


@pytest.mark.parametrize("dtype", ["bool", "int64", "float16", ml_dtypes.bfloat16, "complex64"])
def test_an_array_shares_a_views_memory_and_dtype(dtype):
    x = tdsl.tensor(np.arange(12).reshape(3, 4).astype(dtype))[::-1, 1::2]
    array = np.asarray(x)
    assert (array.dtype, array.tolist(), array.tobytes()) == (x.dtype, x.tolist(), x.tobytes())
    assert np.shares_memory(array, x.numpy())
    assert not np.asarray(x.broadcast_to((2, 3, 2))).flags.writeable


def test_strings_stay_strings():
    assert np.asarray(tdsl.tensor(["a", "bc"])).tolist() == ["a", "bc"]


def test_an_array_keeps_the_memory_alive():
    x = tdsl.tensor(np.arange(6.0).reshape(2, 3).T.copy())
    memory, array = weakref.ref(x.numpy()), np.asarray(x)
    x.unsqueeze_(0)
    del x
    assert memory() is not None
    assert array.tolist() == [[0, 3], [1, 4], [2, 5]]
