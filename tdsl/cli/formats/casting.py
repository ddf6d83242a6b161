"""From what a file holds to the dtype that was asked for. Fractions are cut off and floats rounded; nothing wraps."""

import math
import warnings
from typing import Any, Literal

import numpy as np
from numpy.lib.stride_tricks import as_strided

from tdsl.cli.formats.base import Array, Request, widened
from tdsl.errors import DTypeError
from tdsl.ir.dtype import DType, Kind

Order = Literal["C", "F"]

_ALWAYS_READ = 1 << 20  # bytes: so few cost nothing, and `check` then finds a value that does not fit
_SAVED_BFLOAT16 = np.dtype("V2")  # what numpy.save makes of it


def converted(array: Array, request: Request) -> Array:
    dtype = request.dtype
    if array.dtype == object:
        array = _from_exact(array, request)
    _check_numbers(array.dtype, request)
    if dtype is None or array.dtype == dtype.numpy:
        return array
    if array.dtype == _SAVED_BFLOAT16:
        return array.view(dtype.numpy)
    array = widened(array)
    if array.dtype.kind == "c" and dtype.kind is not Kind.COMPLEX:
        _refuse(array, array.imag != 0, request)
        array = array.real
    if dtype is DType.bool and array.dtype.kind == "f":
        _refuse(array, np.isnan(array), request)
    if dtype.kind is Kind.INTEGER and array.size:
        low, high = dtype.limits
        for extreme in (array.min(), array.max()):
            if not np.isfinite(extreme) or not low <= int(extreme) <= high:
                _refuse(array, (array == extreme) | np.isnan(array), request)
    with np.errstate(over="ignore"):
        result = array.astype(dtype.numpy, order="C")
    if dtype.kind >= Kind.FLOAT and np.isinf(result).any():
        _refuse(array, np.isinf(result) & np.isfinite(array), request)
    return result


def stand_in(shape: tuple[int, ...], stored: np.dtype[Any], request: Request, order: Order = "C") -> Array | None:
    """A placeholder for what `converted` would give, or None if the data are to be read."""
    _check_numbers(stored, request)
    if request.data_needed or math.prod(shape) * stored.itemsize <= _ALWAYS_READ:
        return None
    if request.dtype is None or request.dtype.numpy == stored:
        return placeholder(shape, stored.newbyteorder("="), order)
    return placeholder(shape, request.dtype.numpy)


def placeholder(shape: tuple[int, ...], dtype: np.dtype[Any], order: Order = "C") -> Array:
    """An array to plan a call with. It takes no memory, nor even address space, so its elements must never be read."""
    strides = [
        dtype.itemsize * math.prod(max(length, 1) for length in (shape[axis + 1 :] if order == "C" else shape[:axis]))
        for axis in range(len(shape))
    ]
    return as_strided(np.zeros(1, dtype).view(f"V{dtype.itemsize}"), shape, strides, writeable=False).view(dtype)


def _check_numbers(stored: np.dtype[Any], request: Request) -> None:
    if stored == _SAVED_BFLOAT16 and request.dtype is DType.bfloat16:
        return
    if stored.kind not in "biufc" and stored.name not in DType.__members__:
        hint = "if it was saved from bfloat16, add :bfloat16" if stored == _SAVED_BFLOAT16 else None
        raise DTypeError(f"{request.source} holds {stored}, not numbers", hint=hint)


def _from_exact(array: Array, request: Request) -> Array:
    """`array` holds Python numbers, among them an integer that float64 would round."""
    dtype = request.dtype
    if dtype is not None and dtype.kind is Kind.INTEGER:
        low, high = dtype.limits
        unfit = [bool(value.imag) or not low - 1 < value.real < high + 1 for value in array.flat]
        _refuse(array, np.array(unfit), request)
        return np.array([int(value.real) for value in array.flat], dtype.numpy).reshape(array.shape)
    floats = array.astype(np.complex128 if complex in map(type, array.flat) else np.float64)
    if dtype is None:
        from tdsl.cli.formats.cells import is_rounded  # slow to import, and binary files do not need it

        warnings.warn(
            f"{request.source}: {next(filter(is_rounded, array.flat))} is rounded, since the numbers beside it make "
            f"the array {floats.dtype}\n  for every digit, read it apart from them or add :int64; to round, :float64",
            stacklevel=1,
        )
    return floats


def _refuse(array: Array, unfit: Array, request: Request) -> None:
    if unfit.any():
        position = np.unravel_index(unfit.argmax(), array.shape)
        place = f" at {[int(index) for index in position]}" if position else ""
        raise DTypeError(f"{request.source}: {array[position]}{place} does not fit in {request.dtype}")
