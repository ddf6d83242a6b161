"""Seeded input arrays, described by the names of their axes so that a row can run at any size."""

import math
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

Array = NDArray[Any]
Sizes = Mapping[str, int]
Maker = Callable[[np.random.Generator, Sizes], Array]

# Drawing normals would take most of a run at the largest sizes, so those repeat. A prime keeps their rows distinct.
MOST_DRAWS = 8_388_617


def shape(axes: str, sizes: Sizes) -> tuple[int, ...]:
    """The lengths of axes written as in "b s 3": names of sizes, and numbers."""
    return tuple(int(axis) if axis.isdigit() else sizes[axis] for axis in axes.split())


def normal(axes: str) -> Maker:
    def make(rng: np.random.Generator, sizes: Sizes) -> Array:
        lengths = shape(axes, sizes)
        array = np.empty(math.prod(lengths), np.float32)
        draws = rng.standard_normal(min(array.size, MOST_DRAWS), dtype=np.float32)
        for start in range(0, array.size, draws.size):
            array[start : start + draws.size] = draws[: array.size - start]
        return array.reshape(lengths)

    return make


def integers(axes: str, below: str, dtype: DTypeLike = np.int64) -> Maker:
    def make(rng: np.random.Generator, sizes: Sizes) -> Array:
        (limit,) = shape(below, sizes)
        return rng.integers(limit, size=shape(axes, sizes), dtype=np.dtype(dtype))

    return make


def mask(axes: str) -> Maker:
    """An attention mask: each row starts with 50 to 100% ones."""

    def make(rng: np.random.Generator, sizes: Sizes) -> Array:
        rows, length = shape(axes, sizes)
        ones = rng.integers((length + 1) // 2, length, size=(rows, 1), endpoint=True)
        return (np.arange(length) < ones).astype(np.int64)

    return make


def as_type(make: Maker, dtype: DTypeLike) -> Maker:
    return lambda rng, sizes: make(rng, sizes).astype(dtype)


def row_starts(rng: np.random.Generator, sizes: Sizes) -> Array:
    """Where each row of a sparse matrix starts, for rows of uneven length."""
    inner = np.sort(rng.integers(sizes["k"], size=sizes["r"] - 1))
    return np.concatenate([[0], inner, [sizes["k"]]]).astype(np.int32)


def transformed(make: Maker, function: Callable[[Array], Array]) -> Maker:
    return lambda rng, sizes: function(make(rng, sizes))


def scaled(axes: str, factor: float) -> Maker:
    return transformed(normal(axes), lambda array: np.float32(factor) * array)


def size(name: str) -> Maker:
    """One of the row's sizes, as a scalar input."""
    return lambda rng, sizes: np.int64(sizes[name])


def cotangent(lengths: tuple[int, ...]) -> Array:
    """That of a scalar loss is 1."""
    return np.random.default_rng(1).standard_normal(lengths, dtype=np.float32) if lengths else np.ones((), np.float32)


def widened(array: Array) -> Array:
    return array.astype(np.result_type(array, np.float64)) if array.dtype.kind in "fc" else array
