"""The rules of `out=`: which buffers are refused, and which are filled through a temporary."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from tdsl.backends.protocol import Array
from tdsl.call.foreign import refuse_masked
from tdsl.errors import ArgumentError, DTypeError, ShapeError


class ResultType(NamedTuple):
    name: str
    shape: tuple[int, ...]
    dtype: np.dtype[Any]


def one_for_each(out: Any, names: tuple[str, ...]) -> tuple[Any, ...]:
    """`out` as a tuple with a buffer, or None, for each result."""
    buffers = out if isinstance(out, tuple) else (out,)
    if len(buffers) != len(names):
        raise ArgumentError(
            f"out= gives {len(buffers)} but the kernel needs {len(names)}: a buffer for each of {', '.join(names)}",
            hint="pass a tuple, with None for a result that should be allocated",
        )
    return buffers


def checked(buffers: Sequence[Any], results: Sequence[ResultType]) -> list[Array | None]:
    arrays = [None if buffer is None else _checked(buffer, result) for buffer, result in zip(buffers, results)]
    check_apart(arrays, results)
    return arrays


def check_apart(arrays: Sequence[Array | None], results: Sequence[ResultType]) -> None:
    for first, second in combinations(range(len(arrays)), 2):
        a, b = arrays[first], arrays[second]
        if a is not None and b is not None and np.shares_memory(a, b):
            raise ArgumentError(f"the out= buffers for {results[first].name} and {results[second].name} overlap")


def check_type(shape: tuple[int, ...], dtype: np.dtype[Any], result: ResultType) -> None:
    if shape != result.shape:
        raise ShapeError(f"{result.name} has shape {result.shape} but its out= buffer has shape {shape}")
    if dtype != result.dtype and dtype.name != result.dtype.name:
        raise DTypeError(
            f"{result.name} is {result.dtype} but its out= buffer is {dtype}",
            hint=f"pass a {result.dtype} buffer, or cast the result in the program",
        )


def _checked(buffer: Any, result: ResultType) -> Array:
    array: Array = buffer if type(buffer) is np.ndarray else _as_array(buffer, result.name)
    check_type(array.shape, array.dtype, result)
    flags = array.flags
    if not flags.forc and _overlaps_itself(array):
        raise ArgumentError(
            f"elements of the out= buffer for {result.name} overlap each other (its strides are {array.strides})",
            hint="pass an array that is not broadcast",
        )
    if not flags.writeable:
        raise ArgumentError(f"the out= buffer for {result.name} is read-only")
    return array


def _as_array(buffer: Any, name: str) -> Array:
    refuse_masked(buffer, "out")
    try:
        return np.asarray(buffer if isinstance(buffer, np.ndarray) else memoryview(buffer))
    except TypeError:
        raise ArgumentError(f"out= for {name} must be an array, not a {type(buffer).__name__}") from None


def _overlaps_itself(array: Array) -> bool:
    """Two elements differ first on some axis, and can be shifted until one of them is at 0 there."""
    while array.ndim and array.size:
        if np.shares_memory(array[:1], array[1:]):
            return True
        array = array[0, ...]
    return False


def same_view(a: Array, b: Array) -> bool:
    return a is b or (
        a.shape == b.shape
        and a.strides == b.strides
        and a.dtype == b.dtype
        and a.__array_interface__["data"][0] == b.__array_interface__["data"][0]
    )
