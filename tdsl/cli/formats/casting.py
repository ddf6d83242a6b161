"""From what a file holds to the dtype that was asked for. Fractions are cut off and floats rounded; nothing wraps."""

import math
import warnings
from contextlib import suppress
from pathlib import Path
from tempfile import gettempdir
from typing import Any, Literal

import numpy as np
from numpy.lib.stride_tricks import as_strided

from tdsl.backends.memory import shortage
from tdsl.cli import disk
from tdsl.cli.formats.base import Array, Request, widened
from tdsl.errors import DTypeError
from tdsl.ir.dtype import DType, Kind

Order = Literal["C", "F"]

_ALWAYS_READ = 1 << 20  # bytes: so few cost nothing, and `check` then finds a value that does not fit
_BLOCK = 1 << 16  # elements that are converted at a time
_SAVED_BFLOAT16 = np.dtype("V2")  # what numpy.save makes of it


def converted(array: Array, request: Request) -> Array:
    dtype = request.dtype
    if array.dtype == object:
        array = _from_exact(array, request)
    _check_numbers(array.dtype, request)
    if dtype is None or array.dtype == dtype.numpy:
        return _usable(array, request)
    if array.dtype == _SAVED_BFLOAT16:
        return _usable(array.view(dtype.numpy), request)
    result, start = _room(array.shape, dtype.numpy, request), 0
    blocks: Any = np.nditer(array, ["external_loop", "buffered", "zerosize_ok"], order="C", buffersize=_BLOCK)
    for block in blocks:
        part = result.reshape(-1)[start : start + block.size]
        if (unfit := _cast(widened(block), part, dtype)) is not None:
            _refuse(array, start + int(unfit.argmax()), request)
        start += block.size
    return result


def _cast(values: Array, result: Array, dtype: DType) -> Array | None:
    """Fill `result`, or give a mask of values that do not fit."""
    if values.dtype.kind == "c" and dtype.kind is not Kind.COMPLEX:
        if (unfit := np.asarray(values.imag != 0)).any():
            return unfit
        values = values.real
    if dtype is DType.bool and values.dtype.kind == "f" and (unfit := np.isnan(values)).any():
        return unfit
    if dtype.kind is Kind.INTEGER:
        low, high = dtype.limits
        for extreme in (values.min(), values.max()):
            if not np.isfinite(extreme) or not low <= int(extreme) <= high:
                return np.asarray((values == extreme) | np.isnan(values))
    with np.errstate(over="ignore"):
        result[...] = values.astype(result.dtype)
    if dtype.kind >= Kind.FLOAT and np.isinf(result).any() and (unfit := np.isinf(result) & np.isfinite(values)).any():
        return unfit
    return None


def _usable(array: Array, request: Request) -> Array:
    """Aligned and in this machine's byte order. A kernel would copy it otherwise, and always into memory."""
    if array.flags.aligned and array.dtype.isnative:
        return array
    if np.isfortran(array):
        return _usable(array.T, request).T
    result = _room(array.shape, array.dtype.newbyteorder("="), request)
    result[...] = array
    return result


def _room(shape: tuple[int, ...], dtype: np.dtype[Any], request: Request) -> Array:
    """An array for a copy of an input: in memory if it leaves as much again, or else in a temporary file."""
    if not shortage(2 * math.prod(shape) * dtype.itemsize):
        with suppress(MemoryError):
            return np.empty(shape, dtype)
    try:
        return disk.scratch(shape, dtype, Path(gettempdir()))
    except OSError as error:
        raise MemoryError(
            f"{request.source} must be converted, and the copy fits neither in memory nor in {gettempdir()}: "
            f"{error.strerror}\n  set TMPDIR to a folder on a larger disk"
        ) from None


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
        for place, value in enumerate(array.flat):
            if value.imag or not low - 1 < value.real < high + 1:
                _refuse(array, place, request)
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


def _refuse(array: Array, place: int, request: Request) -> None:
    position = np.unravel_index(place, array.shape)
    where = f" at {[int(index) for index in position]}" if position else ""
    value = widened(array.flat[place : place + 1])[0]
    raise DTypeError(f"{request.source}: {value}{where} does not fit in {request.dtype}")
