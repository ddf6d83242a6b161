"""The memory that a tensor and its views share, and how a view's elements lie in it."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.lib.array_utils import byte_bounds

from tdsl.backends.protocol import Array
from tdsl.tensors.tape import Edge, Node, Version


class Storage:
    """`array` is the whole that the views were taken from, and `edge` the history of its present values.

    A detached tensor has a storage of its own, with the same `version`.
    """

    __slots__ = ("array", "edge", "version")

    def __init__(self, array: Array, edge: Edge | None, version: Version) -> None:
        self.array, self.edge, self.version = array, edge, version

    def positions(self, view: Array) -> Array:
        """For each element of `view`, its row-major position in `array`."""
        whole = self.array
        if not view.size:
            return np.zeros(view.shape, np.intp)
        low, high = byte_bounds(whole)
        step = math.gcd(whole.itemsize, *whole.strides)
        numbers = np.empty((high - low) // step, np.intp)

        def laid_like(array: Array) -> Array:
            offset, *strides = (n // step * numbers.itemsize for n in (array.ctypes.data - low, *array.strides))
            return np.ndarray(array.shape, np.intp, numbers, offset, strides)

        laid_like(whole)[...] = np.arange(whole.size).reshape(whole.shape)
        return laid_like(view)

    def history_of(self, view: Array) -> Edge | None:
        """For a view that is older than the storage's history."""
        if self.edge is None or view is self.array:
            return self.edge
        positions, shape = self.positions(view), self.array.shape

        def backward(cotangents: Sequence[Array | None]) -> list[Array]:
            (cotangent,) = cotangents
            assert cotangent is not None
            return [scattered(cotangent, positions, shape)]

        return Node("view", [self.edge], backward, lasting=True), 0


def scattered(values: Array, positions: Array, shape: tuple[int, ...]) -> Array:
    """Zeros of `shape`, with `values` added at row-major `positions`."""
    total = np.zeros(math.prod(shape), np.promote_types(values.dtype, np.float32))
    np.add.at(total, positions.reshape(-1), values.reshape(-1))
    return total.reshape(shape)
