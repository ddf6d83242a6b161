"""The sum of the gradients that reach one tensor.

A step that reads or writes a part of a tensor changes only that part of the sum, so a loop over rows takes linear time.
"""

from typing import Any, NamedTuple

import numpy as np

from tdsl.backends.protocol import Array
from tdsl.tensors.placement import Placement, Region

_MOST_FLOAT32_TERMS = 128  # a longer sum goes on in float64, or its rounding errors would pile up


class Part(NamedTuple):
    """A gradient that is zero outside a region."""

    region: Region
    values: Array


class Cotangent:
    """`array` is the sum so far. It is changed in place only once it lies in a buffer of its own."""

    __slots__ = ("_buffer", "_layout", "_terms", "array")
    array: Array
    _buffer: Array

    def __init__(self, first: Array | Part) -> None:
        self._layout: Placement | None = None
        self._terms = 1
        if isinstance(first, Part):
            self._allocate(first.region.base, np.promote_types(first.values.dtype, np.float32))
            self.add(first)
        else:
            self.array = np.asarray(first)

    def add(self, gradient: Array | Part) -> None:
        self._terms += 1
        if not isinstance(gradient, Part):
            dtype = self._dtype_with(gradient)
            if self._layout is not None and dtype == self.array.dtype:
                self.array += gradient
            else:
                earlier = self.array
                self._allocate(Placement.row_major(earlier.shape), dtype)
                np.add(earlier, gradient, out=self.array, dtype=dtype)
            return
        region, values = gradient
        view = self._view(region, self._dtype_with(values))
        if not region.may_repeat:
            view += values
            return
        earlier, last = _last_occurrences(view, region.subscript)
        sums = np.zeros(last.size, np.promote_types(view.dtype, np.float64))
        np.add.at(sums, last.reshape(-1), values.astype(sums.dtype).reshape(-1))
        view[region.subscript] = earlier + sums[last]

    def take(self, region: Region) -> Array:
        """What belongs to the values that were written to a region. Zeros are left for those that they replaced."""
        view = self._view(region, np.promote_types(self.array.dtype, np.float32))
        if region.may_repeat:
            taken, last = _last_occurrences(view, region.subscript)
            taken[last != np.arange(last.size).reshape(last.shape)] = 0  # overwritten by the same assignment
        else:
            taken = view.copy()
        view[region.subscript] = 0
        return taken

    def _dtype_with(self, term: Array) -> np.dtype[Any]:
        least = np.float32 if self._terms <= _MOST_FLOAT32_TERMS else np.float64
        return np.promote_types(np.promote_types(self.array.dtype, least), term.dtype)

    def _view(self, region: Region, dtype: np.dtype[Any]) -> Array:
        if self._layout != region.base or self.array.dtype != dtype:
            earlier = self.array
            self._allocate(region.base, dtype)
            self.array[...] = earlier
        return region.view.over(self._buffer)

    def _allocate(self, layout: Placement, dtype: np.dtype[Any]) -> None:
        self._layout, self._buffer = layout, layout.zeros(dtype)
        self.array = layout.over(self._buffer)


def _last_occurrences(view: Array, index: Any) -> tuple[Array, Array]:
    """A copy of `view[index]`, and for each of its elements the number of the last that has the same place in `view`.

    Those places are used as scratch space, so the caller must fill them again.
    """
    values = np.array(view[index])
    scratch = view.real.view(f"u{view.real.itemsize}")
    scratch[index] = np.arange(values.size, dtype=scratch.dtype).reshape(values.shape)
    return values, np.array(scratch[index], np.intp)
