"""Reads and checks the integer tensors that give ragged and sparse data its structure."""

import numpy as np

from tdsl import shapes
from tdsl.backends.protocol import Array
from tdsl.errors import ArgumentError, BoundsError, ShapeError
from tdsl.ops.addressing import check_inside
from tdsl.ops.creation import new_shape, zeros
from tdsl.ops.views import broadcast_to
from tdsl.shapes.parsing import Shape
from tdsl.tensors.converting import INT64, as_indices, as_tensor
from tdsl.tensors.opaque import values_of
from tdsl.tensors.pointwise import promoted
from tdsl.tensors.tensor import Tensor, TensorLike


def integer_array(given: TensorLike, what: str, rank: int) -> Array:
    """As int64. It may be the caller's own memory."""
    array = values_of(as_indices(given, what))
    if array.ndim != rank:
        raise ShapeError(f"{what} must have rank {rank}, but the shape is {array.shape}")
    if array.dtype == np.uint64 and array.max(initial=0) > np.iinfo(INT64).max:
        raise BoundsError(f"{what} hold {array.max()}, which is past the end of any tensor")
    return array.astype(INT64, copy=False)


def ascending(given: TensorLike, what: str) -> Array:
    """A vector that is never negative and never decreases."""
    array = integer_array(given, what, 1)
    (falls,) = np.nonzero(array[1:] < array[:-1])
    if falls.size:
        at = falls[0]
        raise ArgumentError(f"{what} must never decrease, but entry {at} is {array[at]} and the next {array[at + 1]}")
    if array.size and array[0] < 0:
        raise BoundsError(f"{what} must not be negative, but start at {array[0]}")
    return array


def row_splits(given: TensorLike, what: str) -> Array:
    splits = ascending(given, what)
    if not splits.size or splits[0]:
        raise ArgumentError(f"{what} must start at 0, but {f'start at {splits[0]}' if splits.size else 'are empty'}")
    return splits


def check_nesting(levels: list[Array], values: Tensor) -> None:
    """Refuses row splits that overrun the level below them. `levels` start with the outermost."""
    if not levels:
        raise ArgumentError("a ragged tensor needs at least one level of rows")
    counts = [len(splits) - 1 for splits in levels[1:]] + [row_count(values, "values")]
    for level, (splits, count) in enumerate(zip(levels, counts)):
        if splits[-1] > count:
            below = "values" if level == len(levels) - 1 else f"rows in level {level + 1}"
            raise BoundsError(f"the rows of level {level} hold {splits[-1]} items, but there are {count} {below}")


def row_count(x: Tensor, what: str) -> int:
    if not x.ndim:
        raise ShapeError(f"{what} must have at least one axis, but the shape is ()")
    return x.shape[0]


def splits_of(lengths: Array) -> Array:
    """The row splits of rows this long, which are about to be allocated."""
    new_shape(int(lengths.sum(dtype=np.float64)), INT64)  # as a float the total cannot wrap
    return np.concatenate([[0], np.cumsum(lengths, dtype=INT64)])


def rows_and_places(splits: Array) -> tuple[Array, Array]:
    """For each item, its row and its position in that row."""
    rows = np.repeat(np.arange(len(splits) - 1), np.diff(splits))
    return rows, np.arange(len(rows)) - splits[rows]


def sparse_indices(given: TensorLike, shape: Shape) -> Array:
    """`(entries, rank)` coordinates inside `shape`."""
    indices = integer_array(given, "indices", 2)
    if indices.shape[1] != len(shape):
        raise ShapeError(f"indices hold {indices.shape[1]} coordinates for each entry, but the shape is {shape}")
    check_inside(indices, shape)
    return indices


def with_background(values: TensorLike, default_value: TensorLike, cells: Shape) -> tuple[Tensor, Tensor]:
    """`values`, and a view of shape `cells + values.shape[1:]` that repeats the default, in one dtype."""
    if default_value.__class__ is int and default_value == 0:  # also of bools and strings
        default_value = zeros((), as_tensor(values).dtype)
    values, default = promoted(values, default_value)
    item = values.shape[1:]
    if not shapes.can_broadcast_to(default.shape, item):
        raise ShapeError(f"default_value has shape {default.shape}, which does not broadcast to a value's, {item}")
    return values, broadcast_to(default, new_shape(cells + item, values.dtype))
