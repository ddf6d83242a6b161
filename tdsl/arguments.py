"""Turns what a caller passes into arrays and numbers that a back end can take."""

from functools import lru_cache
from typing import Any

import numpy as np

from tdsl.backends.devices import DeviceArray
from tdsl.backends.protocol import Array, Strides
from tdsl.errors import ArgumentError, DTypeError, ShapeError
from tdsl.lang.dtype import DType, Kind
from tdsl.lang.ir import Number

Value = Array | Number
Layout = tuple[np.dtype[Any], tuple[int, ...], Strides]

_NUMBERS = {Kind.BOOL: bool, Kind.INTEGER: int, Kind.FLOAT: float, Kind.COMPLEX: complex}
_PYTHON_NUMBERS = frozenset(_NUMBERS.values())
_UNSUPPORTED = {
    "O": "holds Python objects that are not numbers of a fixed size",
    "S": "holds text",
    "U": "holds text",
    "T": "holds text",
    "M": "holds dates",
    "m": "holds durations",
    "V": "holds records",
}


def element_type(dtype: np.dtype[Any], name: str) -> DType:
    """The language's type for the elements of the argument `name`."""
    found = _element_type(dtype)
    if found is None:
        raise DTypeError(
            f"{name} {_UNSUPPORTED.get(dtype.kind, 'has an unsupported type')} (dtype {dtype})",
            hint=f"convert it to one of {', '.join(DType.__members__)}",
        )
    return found


@lru_cache(maxsize=64)
def _element_type(dtype: np.dtype[Any]) -> DType | None:
    return DType.__members__.get(dtype.name)


def as_value(given: Any, name: str) -> Value:
    """A Python number for a scalar of any kind, else an array that shares the argument's memory."""
    if type(given) is np.ndarray or type(given) in _PYTHON_NUMBERS or type(given) is DeviceArray:
        return given  # type: ignore[no-any-return]
    if isinstance(given, np.generic):
        return _NUMBERS[element_type(given.dtype, name).kind](given)  # type: ignore[no-any-return]
    if isinstance(given, int | float | complex):
        return +given  # a subclass's plain number
    if given is None:
        raise DTypeError(f"{name} is None, but must be an array or a number")
    refuse_masked(given, name)
    try:
        return np.asarray(memoryview(given) if isinstance(given, bytes) else given)
    except ValueError as error:
        raise ShapeError(f"{name} is not a rectangular array: {error}") from None


def refuse_masked(given: object, name: str) -> None:
    if isinstance(given, np.ndarray) and isinstance(given, np.ma.MaskedArray):
        raise DTypeError(
            f"{name} is a masked array, and a kernel would ignore its mask",
            hint=f"pass {name}.filled(value), or pass its data and its mask as two inputs",
        )


def layout_of(array: Array) -> Layout | None:
    """Equal for arrays that one plan can serve; None if the array must be copied first."""
    return _layout(array.dtype, array.shape, array.strides) if array.flags.aligned else None


def device_layout(array: DeviceArray, name: str) -> Layout:
    size = element_type(array.dtype, name).size
    layout = _layout(array.dtype, array.shape, array.strides)
    if layout is None or array.address % size:
        raise ArgumentError(f"the elements of {name} are not aligned, as a GPU needs them", hint="pass a copy of it")
    return layout


@lru_cache(maxsize=4096)
def _layout(dtype: np.dtype[Any], shape: tuple[int, ...], byte_strides: tuple[int, ...]) -> Layout | None:
    if not dtype.isnative or _element_type(dtype) is None:
        return None
    strides, following, empty = [], 1, 0 in shape
    for length, byte_stride in zip(reversed(shape), reversed(byte_strides), strict=True):
        stride, remainder = (following, 0) if empty or length == 1 else divmod(byte_stride, dtype.itemsize)
        if remainder:
            return None
        strides.append(stride)
        following = max(abs(stride), 1) * max(length, 1)
    return dtype, shape, tuple(reversed(strides))


def contiguous_strides(shape: tuple[int, ...]) -> Strides:
    strides = [1]
    for length in reversed(shape):
        strides.append(strides[-1] * max(length, 1))
    return tuple(reversed(strides[:-1]))


def usable_copy(array: Array, name: str) -> Array:
    """A native, aligned copy, which keeps a broadcast axis broadcast."""
    dtype = element_type(array.dtype, name).numpy
    distinct = array[(*[slice(None) if stride else slice(1) for stride in array.strides], ...)]
    return np.broadcast_to(distinct.astype(dtype), array.shape)
