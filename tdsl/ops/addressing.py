"""Reading and writing at coordinates: the last axis of `indices` addresses the first axes of a tensor."""

from functools import lru_cache

import numpy as np

from tdsl import shapes
from tdsl.backends.protocol import Array
from tdsl.errors import BoundsError, ShapeError
from tdsl.ops.creation import new_shape
from tdsl.ops.moving import moved, with_index_errors
from tdsl.shapes.parsing import IntOrInts, Shape
from tdsl.tensors.converting import as_indices, as_tensor
from tdsl.tensors.declaring import op
from tdsl.tensors.library import definition
from tdsl.tensors.opaque import values_of
from tdsl.tensors.pointwise import cast, promoted
from tdsl.tensors.tensor import Tensor, TensorLike
from tdsl.tensors.views import reshaped


@op()
def gather_nd(x: TensorLike, indices: TensorLike) -> Tensor:
    """The slices of `x` at coordinates: the last axis of `indices`, of length `k`, addresses the first `k` axes.

    The shape is `indices.shape[:-1] + x.shape[k:]`. Each coordinate must lie in its axis; none counts from the end.
    """
    x = as_tensor(x)
    places = _Places(indices, x.shape)
    rows = moved(lambda x: places.run("gather_nd", x), reshaped(x, places.rows_shape))
    return reshaped(rows, places.picked_shape)


@op()
def scatter_nd(indices: TensorLike, updates: TensorLike, shape: IntOrInts) -> Tensor:
    """Zeros of `shape`, with `updates` added at the coordinates from which `gather_nd` would read them."""
    updates = as_tensor(updates)
    shape = new_shape(shape, updates.dtype)
    places = _Places(indices, shape)
    rows = places.run("scatter_nd", places.as_rows(updates), scalars=places.rows_shape[:1])
    return reshaped(cast(rows, updates.dtype), shape)


@op()
def tensor_scatter_update(x: TensorLike, indices: TensorLike, updates: TensorLike) -> Tensor:
    """A copy of `x`, with `updates` written where `gather_nd` would read them. The last duplicate wins."""
    x, updates = promoted(x, updates)
    places = _Places(indices, x.shape)
    operands = reshaped(x, places.rows_shape), places.as_rows(updates)
    return reshaped(moved(lambda *both: places.run("scatter_update", *both), *operands), x.shape)


def take_rows(x: Tensor, rows: Array) -> Tensor:
    return gather_nd(x, rows[..., None])


def check_inside(coordinates: Array, lengths: Shape, what: str = "indices") -> None:
    """Refuses the first coordinate that is outside its axis. The last axis holds one for each of `lengths`."""
    for axis, length in enumerate(lengths):
        column = coordinates[..., axis]
        outside = column[(column < 0) | (column >= length)]
        if outside.size:
            raise BoundsError(
                f"{what} hold {outside[0]} for axis {axis}, which is {length} long",
                hint="here an index does not count from the end" if outside[0] < 0 else None,
            ) from None


class _Places:
    """Coordinates in a tensor of some shape, which the kernels see with its addressed axes merged."""

    def __init__(self, indices: TensorLike, shape: Shape) -> None:
        given = as_indices(indices, "indices")
        if not given.ndim or given.shape[-1] > len(shape):
            raise ShapeError(
                f"indices have shape {given.shape}, but need a last axis with at most {len(shape)} coordinates, "
                f"one for each leading axis of shape {shape}"
            )
        batch, depth = given.shape[:-1], given.shape[-1]
        self.indices = reshaped(given, (shapes.size(batch), depth))
        self.lengths, self.inner = shape[:depth], shape[depth:]
        self.rows_shape = (shapes.size(self.lengths), *self.inner)
        self.picked_shape = batch + self.inner

    def as_rows(self, updates: Tensor) -> Tensor:
        if updates.shape != self.picked_shape:
            raise ShapeError(f"updates have shape {updates.shape}, but the indices address {self.picked_shape}")
        return reshaped(updates, (self.indices.shape[0], *self.inner))

    def run(self, name: str, *operands: Tensor, scalars: tuple[int, ...] = ()) -> Tensor:
        def check() -> None:
            check_inside(values_of(self.indices), self.lengths)

        kernel = definition(f"addressing.{name}")
        return with_index_errors(
            lambda: kernel(*operands, self.indices, *_layout(tuple(map(int, self.lengths))), *scalars), check
        )


@lru_cache(maxsize=256)
def _layout(lengths: Shape) -> tuple[Array, Array]:
    return np.array(lengths, np.int64), np.array(shapes.strides(lengths), np.int64)
