"""Ops that order, search or compare whole tensors. NumPy or a rank finds the places; a gather has the gradient."""

from collections.abc import Sequence
from math import prod

import numpy as np

from tdsl.backends.protocol import Array
from tdsl.errors import ArgumentError, DTypeError, ShapeError
from tdsl.ops.indexing import gather, take_along_axis
from tdsl.ops.logic import isnan, where
from tdsl.ops.reductions import Axes, mean
from tdsl.shapes import broadcast_shapes, normalize_axes, normalize_axis, reduce_shape
from tdsl.shapes.parsing import choice, integer
from tdsl.tensors.converting import as_tensor, number, with_common_dtype
from tdsl.tensors.declaring import op
from tdsl.tensors.dispatch import dispatch
from tdsl.tensors.library import definition
from tdsl.tensors.merging import around, merged, row_major_copy
from tdsl.tensors.opaque import values_of
from tdsl.tensors.pointwise import as_float
from tdsl.tensors.recording import tracked
from tdsl.tensors.symbolic import is_symbolic
from tdsl.tensors.tensor import Tensor, TensorLike, is_float, wrap
from tdsl.tensors.views import permuted, reshaped
from tdsl.tensors.work import SMALL_WORK

# Lengths of rows that are too long for a selection network, and so short that NumPy's vectorised sort is quicker.
_SORTED_SOONER = range(82, 1024)


def _keys(x: Tensor) -> Array:
    """NumPy's own floats put NaN last, which bfloat16 does not."""
    return values_of(x).astype(np.float32) if is_float(x.dtype) and x.dtype.itemsize == 2 else values_of(x)


def _along(x: TensorLike, axis: int | None, kind: str | None) -> tuple[Tensor, int]:
    if kind is not None:
        choice(kind, "kind", ("quicksort", "mergesort", "heapsort", "stable"))
    x = as_tensor(x)
    return (merged(x, (x.size,)), 0) if axis is None else (x, normalize_axis(axis, x.ndim))


def _order(keys: Array, axis: int, descending: bool) -> Array:
    if not descending:
        return np.argsort(keys, axis, stable=True)
    # Sorted from the far end, so that reversing the result leaves equals in order.
    places: Array = np.argsort(np.flip(keys, axis), axis, stable=True)
    return np.asarray(keys.shape[axis] - 1 - np.flip(places, axis))


@op()
def argsort(
    x: TensorLike,
    axis: int | None = -1,
    kind: str | None = None,
    *,
    stable: bool | None = None,
    descending: bool = False,
) -> Tensor:
    """The indices that would sort `x`. NaN is the largest. Ties keep their order, whatever `kind` and `stable` say."""
    x, axis = _along(x, axis, kind)
    return wrap(np.ascontiguousarray(_order(_keys(x), axis, descending)))


@op()
def sort(
    x: TensorLike,
    axis: int | None = -1,
    kind: str | None = None,
    *,
    stable: bool | None = None,
    descending: bool = False,
) -> Tensor:
    """A sorted copy, in which NaN is the largest. Values only."""
    x, axis = _along(x, axis, kind)
    stable = stable or kind == "stable"
    if tracked(x) or (descending and stable):
        return take_along_axis(x, argsort(x, axis, descending=descending), axis)
    ascending = np.sort(_keys(x), axis, stable=stable)
    return wrap(np.array(np.flip(ascending, axis) if descending else ascending, x.dtype, order="C", copy=None))


@op()
def median(x: TensorLike, axis: Axes = None, *, keepdims: bool = False) -> Tensor:
    """The middle value, or as in NumPy the mean of the two middle ones."""
    x = as_float(x)
    axes = normalize_axes(axis, x.ndim)
    rows = around(x, *axes)
    if rows.shape[1]:
        middle, has_nan = _middle(rows)
        found = where(has_nan, np.nan, mean(middle, 1))
    else:
        found = mean(rows, 1)
    return reshaped(found, reduce_shape(x.shape, axes, keepdims))


def _is_sorted_sooner(rows: Tensor) -> bool:
    return rows.size <= SMALL_WORK or (rows.shape[1] in _SORTED_SOONER and rows.ndim == 2 and not tracked(rows))


def _middle(rows: Tensor) -> Sequence[Tensor]:
    """The one or two middle values along axis 1, and whether it has a NaN."""
    count = rows.shape[1]
    if rows.dtype.kind == "c" or (not is_symbolic(rows) and _is_sorted_sooner(rows)):
        ordered = sort(rows, 1)
        return ordered[:, (count - 1) // 2 : count // 2 + 1], isnan(ordered[:, -1])
    if not (tracked(rows) or is_symbolic(rows)):
        return dispatch(definition("sorting.middle_value" if count % 2 else "sorting.middle_values"), (rows,))
    positions, has_nan = dispatch(definition("sorting.middle_positions"), (rows.detach(),))
    return take_along_axis(rows, positions, 1), has_nan


@op()
def topk(
    x: TensorLike, k: int = 1, sorted: bool = True, *, axis: int = -1, largest: bool = True
) -> tuple[Tensor, Tensor]:
    """The `k` largest values along `axis`, or with `largest=False` the smallest, and their indices.

    The most extreme comes first, whatever `sorted` says. NaN is the largest, and ties keep their order.
    """
    x, k = as_tensor(x), integer(k, "k", least=0)
    if not isinstance(sorted, bool | np.bool_):  # PyTorch has the axis in this place
        raise ArgumentError(f"sorted must be True or False, not {sorted!r}", hint=f"for an axis, write axis={sorted!r}")
    axis = normalize_axis(axis, x.ndim)
    length, others = x.shape[axis], [each for each in range(x.ndim) if each != axis]
    if k > length:
        raise ArgumentError(f"k is {k}, but axis {axis} of shape {x.shape} has only {length} values")
    if x.dtype.kind in "cT":
        raise DTypeError(f"topk takes real numbers, not {x.type}")
    outer, inner = x.shape[:axis], x.shape[axis + 1 :]
    rows = merged(permuted(x.detach(), [*others, axis]), (prod(outer) * prod(inner), length))
    if is_symbolic(x) or (k and x.size > SMALL_WORK):
        found = definition("sorting.largest_positions" if largest else "sorting.smallest_positions")(rows, k)
    else:
        keys = _keys(rows)
        chosen = _most_extreme(keys, k, largest)
        found = wrap(np.take_along_axis(chosen, _order(np.take_along_axis(keys, chosen, 1), 1, largest), 1))
    if prod(inner) > 1:
        found = row_major_copy(permuted(reshaped(found, (prod(outer), prod(inner), k)), (0, 2, 1)))
    indices = reshaped(found, (*outer, k, *inner))
    return take_along_axis(x, indices, axis), indices


def _most_extreme(keys: Array, k: int, largest: bool) -> Array:
    """Where each row's `k` largest or smallest are, from left to right, in linear time."""
    if not k:
        return np.empty((len(keys), 0), np.int64)
    place = -k if largest else k - 1
    last = np.partition(keys, place, 1)[:, [place]]
    high, low = (keys, last) if largest else (last, keys)
    beyond = ((high > low) | (high != high)) & (low == low)
    level = (keys == last) | ((keys != keys) & (last != last))
    room = k - beyond.sum(1, keepdims=True)
    if (level.sum(1, keepdims=True) > room).any():
        level &= level.cumsum(1) <= room
    return np.nonzero(beyond | level)[1].reshape(len(keys), k)


@op()
def unique(x: TensorLike, axis: int = 0) -> tuple[Tensor, Tensor]:
    """The distinct slices along an axis, in order of first appearance, and each input slice's position among them.

    NaNs count as equal.
    """
    x = as_tensor(x)
    axis = normalize_axis(axis, x.ndim)
    slices = np.moveaxis(_keys(x), axis, 0)
    codes = np.unique(slices.reshape(-1), return_inverse=True)[1].reshape(len(slices), prod(slices.shape[1:]))
    _, first, groups = np.unique(codes, return_index=True, return_inverse=True, axis=0 if codes.shape[1] != 1 else None)
    order = np.argsort(first)
    return gather(x, first[order], axis), wrap(np.argsort(order)[groups.reshape(-1)])


@op()
def nonzero(x: TensorLike) -> tuple[Tensor, ...]:
    """The indices of the nonzero elements: as in NumPy, one tensor for each axis."""
    x = as_tensor(x)
    if not x.ndim:
        raise ShapeError("a tensor of rank 0 has no indices", hint="use as1d() first")
    return tuple([wrap(np.ascontiguousarray(indices)) for indices in np.nonzero(values_of(x))])


@op()
def allclose(a: TensorLike, b: TensorLike, rtol: float = 1e-5, atol: float = 1e-8, equal_nan: bool = False) -> bool:
    """Whether `abs(a - b) <= atol + rtol * abs(b)` everywhere, as a Python bool."""
    first, second = with_common_dtype((a, b), floating=True)[0]
    broadcast_shapes(first.shape, second.shape)
    return bool(np.allclose(_keys(first), _keys(second), number(rtol, "rtol"), number(atol, "atol"), equal_nan))


@op()
def array_equal(a: TensorLike, b: TensorLike, equal_nan: bool = False) -> bool:
    """Whether the shapes and all elements are equal, as a Python bool."""
    first, second = as_tensor(a), as_tensor(b)
    kinds = {first.dtype.kind, second.dtype.kind}
    if "T" in kinds or kinds <= set("biu"):  # these compare exactly as they are, or are simply unequal
        return np.array_equal(values_of(first), values_of(second))
    first, second = with_common_dtype((a, b))[0]
    return np.array_equal(_keys(first), _keys(second), equal_nan)
