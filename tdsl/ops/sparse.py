"""Tensors given as `(entries, rank)` indices with a value for each entry."""

import numpy as np

from tdsl import shapes
from tdsl.errors import ShapeError
from tdsl.ops.addressing import check_inside, tensor_scatter_update
from tdsl.ops.creation import new_shape
from tdsl.ops.structure import ascending, integer_array, row_count, sparse_indices, with_background
from tdsl.ops.views import broadcast_to
from tdsl.shapes.parsing import IntOrInts, Ints, Shape, one_or_more
from tdsl.tensors.converting import INT64, as_indices, as_tensor
from tdsl.tensors.declaring import op
from tdsl.tensors.library import definition
from tdsl.tensors.pointwise import as_float, cast
from tdsl.tensors.rescaling import without_overflow
from tdsl.tensors.tensor import Tensor, TensorLike, wrap
from tdsl.tensors.views import reshaped


@op()
def sparse_to_dense(indices: TensorLike, values: TensorLike, shape: IntOrInts, default_value: TensorLike = 0) -> Tensor:
    """A tensor of `shape` with `values` at `(entries, rank)` indices, and `default_value` elsewhere.

    A scalar or a vector of indices addresses a vector, and a single value is broadcast. The last duplicate wins.
    """
    indices, shape = as_indices(indices, "indices"), shapes.validate(one_or_more(shape, "shape"))
    if indices.ndim < 2:
        indices = reshaped(indices, (indices.size, 1 if indices.size else len(shape)))
    entries = sparse_indices(indices, shape)
    _check_values(as_tensor(values).shape or (len(entries),), len(entries))
    values, background = with_background(values, default_value, shape)
    return tensor_scatter_update(background, entries, broadcast_to(values, len(entries)))


@op()
def sparse_fill_empty_rows(
    indices: TensorLike, values: TensorLike, dense_shape: Ints, default_value: TensorLike
) -> tuple[Tensor, Tensor, Tensor, Tensor]:
    """Adds `default_value` at column 0 of each empty row, and sorts the entries stably by row.

    Gives `(indices, values, whether each row was empty, the new position of each entry)`.
    """
    shape = shapes.validate(dense_shape)
    if not shape:
        raise ShapeError("dense_shape is (), which has no rows")
    entries = sparse_indices(indices, shape)
    _check_values(as_tensor(values).shape, len(entries))
    was_empty = np.ones(new_shape(shape[0], INT64), bool)
    was_empty[entries[:, 0]] = False
    added = np.zeros((np.count_nonzero(was_empty), len(shape)), INT64)
    added[:, 0] = np.flatnonzero(was_empty)
    if added.size and 0 in shape:
        raise ShapeError(f"the rows of dense_shape {shape} have no column 0 to fill")
    together = np.concatenate([entries, added])
    order = np.argsort(together[:, 0], kind="stable")
    positions = np.argsort(order)[: len(entries)]
    values, background = with_background(values, default_value, (len(together),))
    filled = tensor_scatter_update(background, positions[:, None], values)
    return wrap(together[order]), filled, wrap(was_empty), wrap(positions)


def _check_values(shape: Shape, entries: int) -> None:
    if shape != (entries,):
        raise ShapeError(f"indices name {entries} entries, but values have shape {shape}")


@op()
def sparse_reshape(indices: TensorLike, shape: Ints, new_shape: Ints) -> tuple[Tensor, Tensor]:
    """`(indices, shape)` of the same entries, in their order, after a reshape. `new_shape` may hold one -1."""
    old = shapes.validate(shape)
    new = shapes.reshape_shape(old, new_shape)
    for each in (old, new):
        if shapes.size([max(length, 1) for length in each]) > np.iinfo(INT64).max:
            raise ShapeError(f"shape {each} has too many elements for an int64 index")
    offsets = sparse_indices(indices, old) @ np.array(shapes.strides(old), INT64)
    lengths = np.array(new, INT64)
    return wrap(offsets[:, None] // np.array(shapes.strides(new), INT64) % lengths), wrap(lengths)


@op()
def sparse_segment_sum(data: TensorLike, indices: TensorLike, segment_ids: TensorLike) -> Tensor:
    """Sums the rows `data[indices]` by their ids, which never decrease, into `last id + 1` rows. Unused ids give 0."""
    return _by_segment("segment_sum", as_tensor(data), indices, segment_ids)


@op()
def sparse_segment_mean(data: TensorLike, indices: TensorLike, segment_ids: TensorLike) -> Tensor:
    """`sparse_segment_sum`, divided by the number of rows in each segment. Integers give float32."""
    return without_overflow(lambda rows: _by_segment("segment_mean", rows, indices, segment_ids), as_float(data))


def _by_segment(name: str, data: Tensor, indices: TensorLike, segment_ids: TensorLike) -> Tensor:
    rows, ids = integer_array(indices, "indices", 1), ascending(segment_ids, "segment_ids")
    if len(rows) != len(ids):
        raise ShapeError(f"there are {len(rows)} indices, but {len(ids)} segment_ids")
    check_inside(rows[:, None], (row_count(data, "data"),))
    count, *_ = new_shape((int(ids[-1]) + 1 if ids.size else 0, *data.shape[1:]), data.dtype)
    return cast(definition(f"addressing.{name}")(data, rows, ids, count), data.dtype)
