"""Gradients that are written by hand, where the derived one would lose digits or time."""

from collections.abc import Callable

import numpy as np

from tdsl.backends.protocol import Array
from tdsl.ir.index import Number
from tdsl.tensors.dispatch import dispatch
from tdsl.tensors.library import definition
from tdsl.tensors.recording import record, tracked
from tdsl.tensors.symbolic import is_symbolic
from tdsl.tensors.tensor import Tensor, wrap


def with_own_gradient(path: str, x: Tensor, *others: Tensor | Number, **choices: str | Number) -> list[Tensor]:
    """The results of the `def` NAME, whose gradient for `x` is the `def` NAME_gradient.

    That takes any of the arguments and later results, by their names, and then the first result's cotangent.
    Only the first result passes a gradient to `x`.
    """
    forward = definition(path, **choices)
    if not tracked(x):
        return dispatch(forward, (x, *others))
    first, *rest = dispatch(forward, (x.detach(), *others))
    gradient, dtype = definition(f"{path}_gradient", **choices), first.dtype
    known = dict(zip((*forward.source.inputs, *forward.source.outputs[1:]), (x, *others, *rest), strict=True))
    wanted = [known[name] for name in gradient.source.inputs[:-1]]
    arguments = [each.detach() if type(each) is Tensor else each for each in wanted]

    def backward(cotangent: Array) -> list[Array]:
        return [gradient(*arguments, np.asarray(cotangent, dtype))._array, cotangent]

    needs = [each for each in arguments if type(each) is Tensor]
    return [record(forward.name, first._array, [x, first], backward, needs), *rest]


def linear_map(
    name: str, forward: Callable[[Tensor], Tensor], transposed: Callable[[Tensor], Tensor], x: Tensor
) -> Tensor:
    """`forward(x)`, for a linear function that keeps the dtype. Its gradient is `transposed` of the cotangent."""
    if is_symbolic(x):
        return forward(x)
    dtype = x.dtype

    def backward(cotangent: Array) -> list[Array]:
        return [transposed(wrap(np.asarray(cotangent, dtype)))._array]

    return record(name, forward(x.detach())._array, [x], backward)
