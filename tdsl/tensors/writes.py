"""The primitives that put elements into memory: writes to a tensor, copies and joins."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from tdsl.errors import ArgumentError
from tdsl.tensors.recording import carries_history, record, region_in_storage, summed_to, tracked
from tdsl.tensors.symbolic import active_tracer, is_symbolic, symbolic
from tdsl.tensors.tape import Gradient, Leaf, Node, is_recording
from tdsl.tensors.tensor import Tensor, history, leaf_of, wrap


def copied(x: Tensor) -> Tensor:
    """In row-major order, with storage of its own."""
    if array := symbolic(x):
        return wrap(array.copied())
    return record("copy", x._array.copy(), [x], lambda cotangent: [cotangent])


def joined(parts: Sequence[Tensor], axis: int) -> Tensor:
    """Tensors of one dtype, whose shapes are equal except on `axis`, side by side."""
    if (tracer := active_tracer()) and any(map(is_symbolic, parts)):
        return tracer.joined(parts, axis)
    cuts = np.cumsum([part.shape[axis] for part in parts[:-1]], dtype=np.intp)
    whole = np.ascontiguousarray(np.concatenate([part._array for part in parts], axis))
    return record("concat", whole, parts, lambda cotangent: np.split(cotangent, cuts, axis))


def shares_storage(x: Tensor, y: Tensor) -> bool:
    """Whether a write to one counts as a write to the other."""
    return x._storage.version is y._storage.version


def check_writable(x: Tensor) -> None:
    if array := symbolic(x):
        array.check_writable()
        return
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
    if array := symbolic(x):
        array.write(index, value)
        return
    check_writable(x)
    storage, shape, source = x._storage, value.shape, history(value)
    region = region_in_storage(x, index, is_basic) if tracked(x, value) and carries_history(x.dtype) else None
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


def become(x: Tensor, view: Tensor) -> Tensor:
    """Gives `x` the shape and the history of a view of it, and returns it."""
    if array := symbolic(x):
        array.check_reshapable()
    if leaf_of(x) is not None:
        raise ArgumentError(
            "a tensor made with requires_grad=True cannot change its shape in place", hint="use the form without _"
        )
    x._array, x._storage, x._edge, x._derived_from = view._array, view._storage, view._edge, view._derived_from
    return x
