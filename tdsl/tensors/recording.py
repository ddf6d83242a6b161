"""Puts ops on the tape: those with a gradient written by hand, views, and writes."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from typing import Any

import numpy as np

from tdsl.backends.protocol import Array
from tdsl.errors import ArgumentError, DTypeError
from tdsl.shapes import broadcast_axes
from tdsl.tensors.placement import Placement, Region, region_of
from tdsl.tensors.tape import Edge, Gradient, Leaf, Node, is_recording, reading
from tdsl.tensors.tensor import Tensor, history, is_float, wrap, wrap_view


def tracked(*operands: Any) -> bool:
    """Whether an op on these goes on the tape."""
    for operand in operands:
        if type(operand) is Tensor and operand._storage.edge is not None:
            return is_recording()
    return False


def carries_history(dtype: np.dtype[Any]) -> bool:
    """Complex values do, so that `backward()` can refuse them instead of finding no gradient."""
    return is_float(dtype) or dtype.kind == "c"


def record(
    name: str,
    result: Array,
    inputs: Sequence[Tensor],
    backward: Callable[[Array], Sequence[Array | None]],
    needs: Sequence[Tensor] = (),
) -> Tensor:
    """A fresh `result` as a tensor. `backward` maps its cotangent to a gradient for each input.

    `needs` are the tensors whose memory `backward` reads. It must not change the cotangent, nor return an array
    that it keeps.
    """
    if not (tracked(*inputs) and carries_history(result.dtype)):
        return wrap(result)
    node = _node(name, inputs, backward)
    for tensor in needs:
        node.need(tensor._storage.version)
    return wrap(result, (node, 0))


def without_gradient(name: str, result: Array, *inputs: Tensor) -> Tensor:
    """For an op that has no rule: `backward()` through it raises."""

    def refuse(cotangent: Array) -> list[Array]:
        raise DTypeError(f"{name} has no gradient", hint="detach() its input to treat the result as a constant")

    return record(name, result, inputs, refuse)


def view(x: Tensor, array: Array, backward: Callable[[Array], Array]) -> Tensor:
    """`array`, which is x's elements rearranged, as a tensor. It shares x's storage unless NumPy had to copy."""
    edge = (_node("view", [x], lambda cotangent: [backward(cotangent)], lasting=True), 0) if tracked(x) else None
    return _sharing(x, array, edge)


def read(x: Tensor, index: Any, is_basic: bool) -> Tensor:
    """`x[index]`, for a NumPy index that gives an array. A basic one gives a view."""
    picked = x._array[index]
    if not tracked(x):
        return _sharing(x, picked, None) if is_basic else wrap(picked)
    # The gradient goes straight to the storage: each view on the way would need one of its own full size.
    edge, region = x._storage.edge, _region(x, index, is_basic)
    if region.base.may_overlap:  # then an address does not tell which element was read
        whole = Placement.row_major(x.shape)
        edge, region = history(x), Region(whole, whole, deepcopy(index))
    node = reading(edge, region, lasting=is_basic)
    return _sharing(x, picked, (node, 0)) if is_basic else wrap(picked, (node, 0))


def _region(x: Tensor, index: Any, is_basic: bool) -> Region:
    if is_basic:
        return region_of(x._array[index], x._storage.array)
    return region_of(x._array, x._storage.array, deepcopy(index))  # the caller may change its index arrays


def _sharing(x: Tensor, array: Array, edge: Edge | None) -> Tensor:
    storage = x._storage
    if not np.may_share_memory(array, storage.array):
        return wrap(array, edge)
    if storage.edge is not None and edge is None:
        return wrap(array, None, storage.version)
    return wrap_view(array, storage, edge)


def summed_to(cotangent: Array, shape: tuple[int, ...]) -> Array:
    """The gradient of broadcasting from `shape`."""
    if cotangent.shape == shape:
        return cotangent
    axes = broadcast_axes((1,) * (cotangent.ndim - len(shape)) + shape, cotangent.shape)
    return np.asarray(cotangent.sum(axes, np.promote_types(cotangent.dtype, np.float64))).reshape(shape)


def check_writable(x: Tensor) -> None:
    edge = x._storage.edge
    if edge is not None and isinstance(edge[0], Leaf) and is_recording():
        raise ArgumentError(
            "a tensor made with requires_grad=True, or a view of one, cannot be changed in place while recording",
            hint="change it inside `with tdsl.no_grad():`",
        )
    if not x._array.flags.writeable:
        raise ArgumentError(
            "this tensor is read-only: it is broadcast, unfolded, or on a read-only array", hint="change a copy() of it"
        )


def note_write(x: Tensor) -> None:
    x._storage.version.writes += 1


def write(x: Tensor, index: Any, value: Tensor, is_basic: bool = True) -> None:
    """`x[index] = value`, for a NumPy index and a value of x's dtype. All views of the storage get the new history."""
    check_writable(x)
    storage, shape, source = x._storage, value.shape, history(value)
    region = _region(x, index, is_basic) if tracked(x, value) and carries_history(x.dtype) else None
    if region and region.base.may_overlap:
        raise ArgumentError(
            "elements of this tensor share their memory, so a write to it has no gradient", hint="change a copy() of it"
        )
    x._array[index] = value._array
    note_write(x)
    if region is None:
        return
    is_alike = shape == x.shape and value._array.strides == x._array.strides
    if x._array is storage.array and index is ... and is_alike and source and isinstance(source[0], Node):
        storage.edge = source
        return

    def backward(cotangents: Sequence[Any]) -> list[Gradient]:
        taken = cotangents[0].take(region)
        return [cotangents[0], summed_to(taken, shape[max(len(shape) - taken.ndim, 0) :]).reshape(shape)]

    storage.edge = Node("assignment", [storage.edge, source], backward), 0


def _node(
    name: str, inputs: Sequence[Tensor], backward: Callable[[Any], Sequence[Array | None]], lasting: bool = False
) -> Node:
    def step(cotangents: Sequence[Any]) -> Sequence[Array | None]:
        return backward(cotangents[0].array)

    return Node(name, [history(each) for each in inputs], step, lasting=lasting)
