"""Where a view's elements lie in its base, in a form that holds no data and fits an array of any dtype."""

import math
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from tdsl.backends.protocol import Array


class Placement(NamedTuple):
    """The elements of a strided array, as positions in a flat buffer."""

    shape: tuple[int, ...]
    strides: tuple[int, ...]
    offset: int

    @staticmethod
    def row_major(shape: tuple[int, ...]) -> "Placement":
        strides = [math.prod(shape[axis + 1 :]) if length > 1 else 0 for axis, length in enumerate(shape)]
        return Placement(shape, tuple(strides), 0)

    @property
    def may_overlap(self) -> bool:
        """False if each element is sure to have a position of its own."""
        return _may_overlap(self.shape, self.strides)

    def zeros(self, dtype: np.dtype[Any]) -> Array:
        """A flat buffer that is just long enough."""
        reach = sum([max(stride, 0) * (length - 1) for stride, length in zip(self.strides, self.shape)])
        return np.zeros(0 if 0 in self.shape else self.offset + reach + 1, dtype)

    def over(self, buffer: Array) -> Array:
        size = buffer.itemsize
        return np.ndarray(self.shape, buffer.dtype, buffer, self.offset * size, [s * size for s in self.strides])


class Region(NamedTuple):
    """The elements `view[subscript]` of an array that is laid out as `base`."""

    base: Placement
    view: Placement
    subscript: Any = ...

    @property
    def may_repeat(self) -> bool:
        return self.subscript is not ... or self.view.may_overlap


def region_of(view: Array, base: Array, index: Any = ...) -> Region:
    """For a view that was taken from `base`."""
    unit = math.gcd(base.itemsize, *base.strides)
    whole = _layout(base.shape, base.strides, unit)
    if not view.size:
        return Region(whole, Placement.row_major(view.shape), index)
    offset = whole.offset + (_address(view) - _address(base)) // unit
    return Region(whole, Placement(view.shape, _layout(view.shape, view.strides, unit).strides, offset), index)


@lru_cache(maxsize=1024)
def _layout(shape: tuple[int, ...], byte_strides: tuple[int, ...], unit: int) -> Placement:
    """Its lowest position is 0."""
    if 0 in shape:
        return Placement.row_major(shape)
    strides = tuple([stride // unit if length > 1 else 0 for stride, length in zip(byte_strides, shape)])
    return Placement(shape, strides, sum([max(-stride, 0) * (length - 1) for stride, length in zip(strides, shape)]))


@lru_cache(maxsize=1024)
def _may_overlap(shape: tuple[int, ...], strides: tuple[int, ...]) -> bool:
    covered = 1
    for stride, length in sorted([(abs(s), n) for s, n in zip(strides, shape) if n > 1]):
        if stride < covered:
            return 0 not in shape
        covered += stride * (length - 1)
    return False


def _address(array: Array) -> int:
    address: int = array.__array_interface__["data"][0]
    return address
