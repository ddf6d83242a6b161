"""Short ways to load, bind and run a program."""

import numpy as np
import pytest

import tdsl
from tdsl.ir.binding import ArrayType
from tdsl.ir.dtype import DType
from tdsl.lang.source import load


def array(*shape, dtype="float32"):
    return ArrayType(DType[dtype], shape)


def source(text):
    loaded = load(text)
    return list(loaded.values())[-1] if isinstance(loaded, dict) else loaded


def bind(text, /, **arguments):
    return source(text).bind(arguments, None)


def run(text, /, **inputs):
    return tdsl.compile(text, backend="numpy")(**inputs)


def typed(dtype, *values):
    return np.array(values, DType[dtype].numpy)


def refusal(error, function, /, *args, **kwargs):
    """The message of the error, which must be of exactly that class."""
    with pytest.raises(error) as caught:
        function(*args, **kwargs)
    assert type(caught.value) is error
    return str(caught.value)


def gives(expected, text, /, **inputs):
    """Checks the values and the dtype on both back ends. A tuple stands for several results."""
    for backend in ("numpy", "cython"):
        results = tdsl.compile(text, backend=backend)(**inputs)
        pairs = zip(results, expected, strict=True) if isinstance(expected, tuple) else [(results, expected)]
        for result, wanted in pairs:
            assert (result.dtype, result.shape) == (np.asarray(wanted).dtype, np.shape(wanted)), backend
            if result.dtype.kind in "biu":
                np.testing.assert_array_equal(result, wanted, backend)
            else:
                np.testing.assert_allclose(result, wanted, rtol=100 * np.finfo(result.dtype).eps, err_msg=backend)


def raises(error, text, /, **inputs):
    """The message, which both back ends must give the same class of error for."""
    calls = [lambda backend=backend: tdsl.compile(text, backend=backend)(**inputs) for backend in ("numpy", "cython")]
    return [refusal(error, call) for call in calls][-1]
