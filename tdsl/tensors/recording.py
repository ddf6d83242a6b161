"""What the primitives share to put their results on the tape."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from typing import Any

import numpy as np

from tdsl.backends.protocol import Array
from tdsl.errors import DTypeError
from tdsl.shapes import broadcast_axes
from tdsl.tensors.placement import Region, region_of
from tdsl.tensors.tape import Node, is_recording
from tdsl.tensors.tensor import Tensor, history, is_float, wrap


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
    node = node_for(name, inputs, backward)
    for tensor in needs:
        node.need(tensor._storage.version)
    return wrap(result, (node, 0))


def without_gradient(name: str, result: Array, *inputs: Tensor) -> Tensor:
    """For an op that has no rule: `backward()` through it raises."""

    def refuse(cotangent: Array) -> list[Array]:
        raise DTypeError(f"{name} has no gradient", hint="detach() its input to treat the result as a constant")

    return record(name, result, inputs, refuse)


def region_in_storage(x: Tensor, index: Any, is_basic: bool) -> Region:
    """Where `x[index]` lies."""
    if is_basic:
        return region_of(x._array[index], x._storage.array)
    return region_of(x._array, x._storage.array, deepcopy(index))  # the caller may change its index arrays


def summed_to(cotangent: Array, shape: tuple[int, ...]) -> Array:
    """The gradient of broadcasting from `shape`."""
    if cotangent.shape == shape:
        return cotangent
    axes = broadcast_axes((1,) * (cotangent.ndim - len(shape)) + shape, cotangent.shape)
    return np.asarray(cotangent.sum(axes, np.promote_types(cotangent.dtype, np.float64))).reshape(shape)


def node_for(
    name: str, inputs: Sequence[Tensor], backward: Callable[[Any], Sequence[Array | None]], lasting: bool = False
) -> Node:
    def step(cotangents: Sequence[Any]) -> Sequence[Array | None]:
        return backward(cotangents[0].array)

    return Node(name, [history(each) for each in inputs], step, lasting=lasting)
