"""Turns what a caller passes into arrays and numbers that a back end can take."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from tdsl.backends.devices import DeviceArray
from tdsl.backends.protocol import Array, Strides
from tdsl.call.foreign import as_array, leaves, with_arrays
from tdsl.call.labels import check_alike
from tdsl.errors import ArgumentError, DTypeError, ShapeError, TdslError
from tdsl.ir.binding import ArrayType
from tdsl.ir.dtype import DType, Kind
from tdsl.ir.index import Number
from tdsl.lang.rules.promotion import complex_of, real_of

Value = Array | Number
Layout = tuple[np.dtype[Any], tuple[int, ...], Strides]

_NUMBERS = {Kind.BOOL: bool, Kind.INTEGER: int, Kind.FLOAT: float, Kind.COMPLEX: complex}
PLAIN = frozenset({*_NUMBERS.values(), np.ndarray, DeviceArray})  # the types that a back end takes as they are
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
    if type(given) in PLAIN:
        return given  # type: ignore[no-any-return]
    if isinstance(given, np.generic):
        return _NUMBERS[element_type(given.dtype, name).kind](given)  # type: ignore[no-any-return]
    if isinstance(given, int | float | complex):
        return +given  # a subclass's plain number
    if given is None:
        raise DTypeError(f"{name} is None, but must be an array or a number")
    try:
        if isinstance(given, list | tuple):
            return _from_lists(given, name)
        return as_array(memoryview(given) if isinstance(given, bytes) else given, name)
    except TdslError:
        raise
    except ValueError as error:
        raise ShapeError(f"{name} is not a rectangular array: {error}") from None


def _from_lists(data: Sequence[Any], name: str) -> Array:
    _, others = leaves(data)
    if all(isinstance(item, np.generic) or type(item) is np.ndarray for item in others):
        return np.asarray(data)
    check_alike(others, name)
    return np.asarray(with_arrays(data, f"an item of {name}"))


def with_default_float(given: Sequence[Any], values: list[Value], default_float: DType) -> list[Value]:
    """`values`, in which the floats of Python's lists have the default float's type.

    Beside wider arrays they have that width, or they would bring rounding errors into a result that could avoid them.
    """
    is_bare = list(map(_is_list_of_numbers, given))
    if not any(is_bare):
        return values
    arrays = [each for each, bare in zip(values, is_bare) if not bare and isinstance(each, np.ndarray | DeviceArray)]
    dtypes = {default_float, *filter(None, [_element_type(each.dtype) for each in arrays])}
    floats = {real_of(dtype) for dtype in dtypes if dtype.kind >= Kind.FLOAT}
    real = floats.pop() if len(floats) == 1 else DType.float64 if DType.float64 in floats else DType.float32
    wanted = {"float64": real.numpy, "complex128": complex_of(real).numpy}
    with np.errstate(over="ignore"):
        return [
            np.asarray(value, wanted.get(value.dtype.name)) if bare and isinstance(value, np.ndarray) else value
            for value, bare in zip(values, is_bare)
        ]


def _is_list_of_numbers(given: Any) -> bool:
    return isinstance(given, list | tuple) and all(isinstance(item, np.generic) for item in leaves(given)[1])


def type_of(value: Value, name: str) -> ArrayType | Number:
    if isinstance(value, np.ndarray | DeviceArray):
        return ArrayType(element_type(value.dtype, name), value.shape)
    return value


def layout_of(array: Array) -> Layout | None:
    """Equal for arrays that can share a plan; None if the array must be copied first."""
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


def usable_copy(array: Array, name: str) -> Array:
    """A native, aligned copy, which keeps a broadcast axis broadcast."""
    dtype = element_type(array.dtype, name).numpy
    distinct = array[(*[slice(None) if stride else slice(1) for stride in array.strides], ...)]
    return np.broadcast_to(distinct.astype(dtype), array.shape)
