"""Puts ops on the tape: those with a gradient written by hand, views, and writes."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from tdsl.backends.protocol import Array
from tdsl.errors import ArgumentError, DTypeError
from tdsl.shapes import broadcast_axes
from tdsl.tensors.tape import Leaf, Node, is_recording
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
    storage = x._storage
    edge = (_node("view", [x], lambda cotangent: [backward(cotangent)], lasting=True), 0) if tracked(x) else None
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


def write(x: Tensor, index: Any, value: Tensor) -> None:
    """`x[index] = value`, for a NumPy index and a value of x's dtype. All views of the storage get the new history."""
    check_writable(x)
    storage, shape = x._storage, value.shape
    is_recorded = tracked(x, value) and carries_history(x.dtype)
    source = history(value)
    x._array[index] = value._array
    note_write(x)
    if not is_recorded:
        return
    if x._array is storage.array and index is ... and shape == x.shape and source and isinstance(source[0], Node):
        storage.edge = source
        return
    positions = np.array(storage.positions(x._array)[index])

    def backward(cotangents: Sequence[Array | None]) -> list[Array]:
        before = np.array(cotangents[0], order="C")
        flat, written = before.reshape(-1), positions.reshape(-1)
        # Of several values written to one place only the last is left.
        writer, order = np.empty(flat.size, np.intp), np.arange(written.size)
        writer[written] = order
        of_value = np.where(writer[written] == order, flat[written], flat.dtype.type(0)).reshape(positions.shape)
        flat[written] = 0
        return [before, summed_to(of_value, shape[max(len(shape) - positions.ndim, 0) :]).reshape(shape)]

    storage.edge = Node("assignment", [storage.edge, source], backward), 0


def _node(
    name: str, inputs: Sequence[Tensor], backward: Callable[[Any], Sequence[Array | None]], lasting: bool = False
) -> Node:
    return Node(name, [history(each) for each in inputs], lambda cotangents: backward(cotangents[0]), lasting=lasting)
