"""The primitives that rearrange or select elements. They share storage where NumPy can, and check no arguments."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from typing import Any

import numpy as np

from tdsl.backends.protocol import Array
from tdsl.shapes.parsing import Shape
from tdsl.tensors.placement import Placement, Region
from tdsl.tensors.recording import node_for, region_in_storage, summed_to, tracked, without_gradient
from tdsl.tensors.symbolic import symbolic
from tdsl.tensors.tape import Edge, reading
from tdsl.tensors.tensor import Tensor, history, wrap, wrap_view


def is_row_major(x: Tensor) -> bool:
    """Whether every reshape of `x` is a view."""
    array = symbolic(x)
    return array.is_row_major if array else x._array.flags.c_contiguous


def strides_of(x: Tensor) -> tuple[int, ...]:
    return x._array.strides


def reshaped(x: Tensor, shape: Sequence[int], always_new: bool = False) -> Tensor:
    """`x` itself if it has that shape, unless `always_new`."""
    if array := symbolic(x):
        return wrap(array.reshaped(shape))
    old = x.shape
    if old == shape and not always_new:
        return x
    return _view(x, x._array.reshape(shape), lambda cotangent: cotangent.reshape(old))


def permuted(x: Tensor, order: Sequence[int]) -> Tensor:
    if array := symbolic(x):
        return wrap(array.permuted(order))
    return _view(x, x._array.transpose(order), lambda cotangent: cotangent.transpose(np.argsort(order).tolist()))


def broadcast(x: Tensor, shape: Shape) -> Tensor:
    if array := symbolic(x):
        return wrap(array.broadcast(shape))
    old = x.shape
    return _view(x, np.broadcast_to(x._array, shape), lambda cotangent: summed_to(cotangent, old))


def flipped(x: Tensor, axes: Sequence[int]) -> Tensor:
    index: Any = (*[slice(None, None, -1 if each in axes else 1) for each in range(x.ndim)], ...)
    if array := symbolic(x):
        return wrap(array.read(index))
    return _view(x, x._array[index], lambda cotangent: cotangent[index])


def unfolded(x: Tensor, axis: int, size: int, step: int) -> Tensor:
    """Sliding windows: `axis` counts them, and their contents form a new last axis."""
    if traced := symbolic(x):
        return wrap(traced.unfolded(axis, size, step))
    shape, before = x.shape, (slice(None),) * axis

    def windows_of(array: Array) -> Array:
        return np.lib.stride_tricks.sliding_window_view(array, size, axis)[(*before, slice(None, None, step))]

    if x.dtype.kind == "T":  # NumPy cannot lay strides of its own choosing over strings
        return wrap(x._array.reshape(-1)[windows_of(np.arange(x.size).reshape(shape))])

    def backward(cotangent: Array) -> Array:
        total, span = np.zeros(shape, cotangent.dtype), cotangent.shape[axis] * step
        for offset in range(size):
            total[(*before, slice(offset, offset + span - step + 1, step))] += cotangent[..., offset]
        return total

    return _view(x, windows_of(x._array), backward)


def complex_part(x: Tensor, name: str) -> Tensor:
    """The "real" or the "imag" part of a complex tensor."""
    if array := symbolic(x):
        return wrap(array.complex_part(name))
    part = getattr(x._array, name)
    return wrap(part, history(without_gradient(f"{name} of a complex tensor", part, x)), x._storage.version)


def read(x: Tensor, index: Any, is_basic: bool) -> Tensor:
    """`x[index]`, for a NumPy index that gives an array. A basic one gives a view."""
    picked = x._array[index]
    if not tracked(x):
        return _sharing(x, picked, None) if is_basic else wrap(picked)
    # The gradient goes straight to the storage: each view on the way would need one of its own full size.
    edge, region = x._storage.edge, region_in_storage(x, index, is_basic)
    if region.base.may_overlap:  # then an address does not tell which element was read
        whole = Placement.row_major(x.shape)
        edge, region = history(x), Region(whole, whole, deepcopy(index))
    node = reading(edge, region, lasting=is_basic)
    return _sharing(x, picked, (node, 0)) if is_basic else wrap(picked, (node, 0))


def _view(x: Tensor, array: Array, backward: Callable[[Array], Array]) -> Tensor:
    """`array`, which is x's elements rearranged, as a tensor. It shares x's storage unless NumPy had to copy."""
    edge = (node_for("view", [x], lambda cotangent: [backward(cotangent)], lasting=True), 0) if tracked(x) else None
    return _sharing(x, array, edge)


def _sharing(x: Tensor, array: Array, edge: Edge | None) -> Tensor:
    storage = x._storage
    if not np.may_share_memory(array, storage.array):
        return wrap(array, edge)
    if storage.edge is not None and edge is None:
        return wrap(array, None, storage.version)
    return wrap_view(array, storage, edge)
