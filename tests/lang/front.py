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
