"""Rows of unequal length: row `r` is `values[splits[r]:splits[r+1]]`."""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np

from tdsl import shapes
from tdsl.backends.protocol import Array
from tdsl.errors import ArgumentError, DTypeError, ShapeError
from tdsl.ir.dtype import Kind
from tdsl.ops.addressing import check_inside, take_rows, tensor_scatter_update
from tdsl.ops.creation import new_shape
from tdsl.ops.structure import (
    ascending,
    check_nesting,
    integer_array,
    row_splits,
    rows_and_places,
    splits_of,
    with_background,
)
from tdsl.ops.views import broadcast_to
from tdsl.shapes.parsing import Ints, Shape, choice, integers, is_sequence
from tdsl.tensors.converting import INT64, as_indices, as_tensor, kind_of
from tdsl.tensors.declaring import op
from tdsl.tensors.library import definition
from tdsl.tensors.opaque import values_of
from tdsl.tensors.pointwise import cast, promoted
from tdsl.tensors.tensor import Tensor, TensorLike, wrap

_Item = TypeVar("_Item")


@op()
def ragged_range(starts: TensorLike, limits: TensorLike, deltas: TensorLike = 1) -> tuple[Tensor, Tensor]:
    """`(splits, values)` of one `arange` for each row, in the inputs' dtype. Inputs are vectors or scalars.

    Row `r` is `values[splits[r]:splits[r+1]]`. A delta of 0 is an error.
    """
    given = promoted(starts, limits, deltas)
    kind = kind_of(given[0].dtype)
    if kind not in (Kind.INTEGER, Kind.FLOAT):
        raise DTypeError(f"ragged_range takes integers or floats, not {given[0].type}")
    vectors = {each.shape for each in given if each.ndim}
    if len(vectors) > 1 or any(len(shape) > 1 for shape in vectors):
        found = ", ".join(str(each.shape) for each in given)
        raise ShapeError(f"starts, limits and deltas must be scalars or vectors of one length, but have shapes {found}")
    first, last, step = [broadcast_to(each, next(iter(vectors), (1,))) for each in given]
    if not values_of(step).all():
        raise ArgumentError("deltas must not be 0")
    lengths = _float_lengths if kind is Kind.FLOAT else _integer_lengths
    splits = splits_of(lengths(values_of(first), values_of(last), values_of(step)))
    progressions = definition("addressing.progressions", wide="float64" if kind is Kind.FLOAT else "int64")
    return wrap(splits), cast(progressions(first, step, *rows_and_places(splits)), first.dtype)


def _float_lengths(starts: Array, limits: Array, deltas: Array) -> Array:
    """In the inputs' own precision, where 0.3 / 0.1 is three steps and not a little more."""
    dtype = np.promote_types(starts.dtype, np.float32)
    with np.errstate(all="ignore"):
        steps = (limits.astype(dtype) - starts.astype(dtype)) / deltas.astype(dtype)
    if not (np.isfinite(steps).all() and np.isfinite(deltas).all()):
        raise ArgumentError("starts, limits and deltas must be finite, and so must each row's number of steps")
    return np.asarray(np.ceil(np.maximum(steps, 0)))


def _integer_lengths(starts: Array, limits: Array, deltas: Array) -> Array:
    """In uint64, which holds the distance between any two integers of one dtype."""
    low, high = np.where(deltas > 0, starts, limits), np.where(deltas > 0, limits, starts)
    distance, step = high.astype(np.uint64) - low.astype(np.uint64), deltas.astype(np.uint64)
    return np.where(low < high, (distance - 1) // np.where(deltas > 0, step, -step) + 1, 0)


@op(method=False)
def ragged_gather(
    nested_splits: Sequence[TensorLike], values: TensorLike, indices: TensorLike
) -> tuple[list[Tensor], Tensor]:
    """Picks outermost rows of a ragged tensor, and gives `(nested_splits, values)`, outermost splits first.

    Each axis of `indices` after the first adds a leading level of equal rows; a scalar index drops a level.
    """
    levels = [row_splits(each, f"nested_splits[{n}]") for n, each in enumerate(_listed(nested_splits, "nested_splits"))]
    values, picks = as_tensor(values), as_indices(indices, "indices")
    check_nesting(levels, values)
    check_inside(values_of(picks)[..., None], (len(levels[0]) - 1,))
    found = [np.arange(shapes.size(picks.shape, 0, axis) + 1) * picks.shape[axis] for axis in range(1, picks.ndim)]
    items = values_of(picks).reshape(-1).astype(INT64)
    for splits in levels:
        found.append(splits_of(splits[items + 1] - splits[items]))
        rows, places = rows_and_places(found[-1])
        items = splits[items][rows] + places
    return [wrap(splits) for splits in (found if picks.ndim else found[1:])], take_rows(values, items)


@op(method=False)
def ragged_tensor_to_tensor(
    shape: Ints,
    values: TensorLike,
    default_value: TensorLike,
    row_partitions: Sequence[TensorLike],
    partition_types: Sequence[str],
) -> Tensor:
    """A ragged tensor with its rows cropped or padded to `shape`, in which -1 is an axis's natural length.

    Each partition, outermost first, is `"ROW_SPLITS"` or `"VALUE_ROWIDS"` (the row of each item), which as the first
    level follows a scalar `"FIRST_DIM_SIZE"`. `default_value` broadcasts to `values.shape[1:]`.
    """
    levels = _levels(_listed(row_partitions, "row_partitions"), _listed(partition_types, "partition_types"))
    check_nesting(levels, as_tensor(values))
    natural = (len(levels[0]) - 1, *[int(np.diff(splits).max(initial=0)) for splits in levels])
    cells = _cells(integers(shape, "shape"), natural, as_tensor(values).shape[1:])
    values, background = with_background(values, default_value, cells)
    items = np.arange(min(natural[0], cells[0]))
    coordinates = items[:, None]
    for splits, width in zip(levels, cells[1:]):
        rows, places = rows_and_places(splits_of(np.minimum(splits[items + 1] - splits[items], width)))
        items, coordinates = splits[items][rows] + places, np.column_stack([coordinates[rows], places])
    return tensor_scatter_update(background, coordinates, take_rows(values, items))


def _cells(asked: Shape, natural: Shape, item: Shape) -> Shape:
    """The lengths of the ragged axes. The values' own axes cannot change."""
    whole = natural + item
    if len(asked) != len(whole):
        raise ShapeError(f"shape {asked} has {len(asked)} axes, but the ragged tensor has {len(whole)}: {whole}")
    shape = shapes.validate([own if length == -1 else length for length, own in zip(asked, whole)])
    if shape[len(natural) :] != item:
        raise ShapeError(f"shape {asked} must end in the shape of one value, {item}")
    return shape[: len(natural)]


def _levels(partitions: list[TensorLike], types: list[str]) -> list[Array]:
    """The partitions as row splits."""
    if len(partitions) != len(types):
        raise ArgumentError(f"there are {len(partitions)} row_partitions, but {len(types)} partition_types")
    levels: list[Array] = []
    rows = None
    for n, (partition, name) in enumerate(zip(partitions, types)):
        what = f"row_partitions[{n}]"
        choice(name, f"partition_types[{n}]", ("ROW_SPLITS", "VALUE_ROWIDS" if n else "FIRST_DIM_SIZE"))
        if name == "FIRST_DIM_SIZE":
            (rows,) = new_shape(int(integer_array(partition, what, 0)), INT64)
            continue
        if name == "ROW_SPLITS":
            splits = row_splits(partition, what)
            if not levels and rows not in (None, len(splits) - 1):
                raise ShapeError(f"FIRST_DIM_SIZE is {rows}, but {what} splits {len(splits) - 1} rows")
        else:
            assert rows is not None
            ids = ascending(partition, what)
            check_inside(ids[:, None], (rows,), f"the row ids of {what}")
            splits = np.searchsorted(ids, np.arange(*new_shape(rows + 1, INT64)))
        levels.append(splits)
        rows = int(splits[-1])
    return levels


def _listed(given: Sequence[_Item], what: str) -> list[_Item]:
    if not is_sequence(given):
        raise ArgumentError(f"{what} must be a list with an entry for each level, not {given!r}")
    return list(given)
