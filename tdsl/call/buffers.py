"""The arrays that a call writes: the rules of `out=`, and the allocation of the other results.

The rules are the same on every device. They look only at an array's footprint, which for a NumPy array is itself.
"""

from collections.abc import Sequence
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from tdsl.backends.devices import DeviceArray
from tdsl.backends.protocol import Array
from tdsl.call.arguments import element_type
from tdsl.call.foreign import refuse_masked
from tdsl.errors import ArgumentError, DTypeError, ShapeError

AnyArray = Array | DeviceArray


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


def allocate(
    results: Sequence[ResultType], buffers: Sequence[AnyArray | None], beside: DeviceArray | None
) -> list[Any]:
    """`buffers`, with a new array for each None. It is on the device of `beside` and in its library, or on the host."""
    arrays = list(buffers)
    for position, (name, shape, dtype) in enumerate(results):
        if arrays[position] is None:
            arrays[position] = (
                np.empty(shape, dtype)
                if beside is None
                else beside.library.allocate(name, shape, element_type(dtype, name), beside.device)
            )
    return arrays


def footprints(arrays: Sequence[Any]) -> Sequence[Any]:
    """Numbers and None stay as they are."""
    if DeviceArray not in map(type, arrays):
        return arrays
    return [each.footprint if type(each) is DeviceArray else each for each in arrays]


def checked(buffers: Sequence[Any], results: Sequence[ResultType]) -> list[AnyArray | None]:
    """The `out=` buffers as arrays. Raises unless each can hold its result."""
    arrays = [None if buffer is None else _as_array(buffer, result.name) for buffer, result in zip(buffers, results)]
    regions = footprints(arrays)
    for region, result in zip(regions, results):
        if region is not None:
            _check(region, result)
    check_apart(regions, results)
    return arrays


def check_apart(arrays: Sequence[AnyArray | None], results: Sequence[ResultType]) -> None:
    regions = footprints(arrays)
    for first, second in combinations(range(len(regions)), 2):
        a, b = regions[first], regions[second]
        if a is not None and b is not None and np.shares_memory(a, b):
            raise ArgumentError(f"the out= buffers for {results[first].name} and {results[second].name} overlap")


def _check(region: Array, result: ResultType) -> None:
    if region.shape != result.shape:
        raise ShapeError(f"{result.name} has shape {result.shape} but its out= buffer has shape {region.shape}")
    if region.dtype != result.dtype and region.dtype.name != result.dtype.name:
        raise DTypeError(
            f"{result.name} is {result.dtype} but its out= buffer is {region.dtype}",
            hint=f"pass a {result.dtype} buffer, or cast the result in the program",
        )
    flags = region.flags
    if not flags.forc and _overlaps_itself(region):
        raise ArgumentError(
            f"elements of the out= buffer for {result.name} overlap each other (its strides are {region.strides})",
            hint="pass an array that is not broadcast",
        )
    if not flags.writeable:
        raise ArgumentError(f"the out= buffer for {result.name} is read-only")


def _as_array(buffer: Any, name: str) -> AnyArray:
    if type(buffer) is np.ndarray or type(buffer) is DeviceArray:
        return buffer
    refuse_masked(buffer, "out")
    try:
        return np.asarray(buffer if isinstance(buffer, np.ndarray) else memoryview(buffer))
    except TypeError:
        raise ArgumentError(f"out= for {name} must be an array, not a {type(buffer).__name__}") from None


def _overlaps_itself(region: Array) -> bool:
    """Two elements differ first on some axis, and can be shifted until one of them is at 0 there."""
    while region.ndim and region.size:
        if np.shares_memory(region[:1], region[1:]):
            return True
        region = region[0, ...]
    return False


def same_view(a: Array, b: Array) -> bool:
    return a is b or (
        a.shape == b.shape
        and a.strides == b.strides
        and a.dtype == b.dtype
        and a.__array_interface__["data"][0] == b.__array_interface__["data"][0]
    )
