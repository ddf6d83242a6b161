"""Views that bring any `axis=` into one of two forms, so that an op needs no kernel for each rank."""

from collections.abc import Sequence
from math import prod

import numpy as np

from tdsl.ops.pointwise import reshaped
from tdsl.tensors.recording import view
from tdsl.tensors.tensor import Tensor


def permuted(x: Tensor, order: Sequence[int]) -> Tensor:
    """An unchecked `transpose`."""
    return view(x, x.numpy().transpose(order), lambda cotangent: cotangent.transpose(np.argsort(order).tolist()))


def around(x: Tensor, *axes: int) -> Tensor:
    """`x` as `[outer, axis, inner]`, with all of `axes`, which count from 0, merged in the middle.

    Without `inner` where that would be 1 long: a `def` reads either as `x[o,k,...]`. The other axes keep their order.
    """
    shape, chosen = x.shape, sorted(axes)
    first = chosen[0] if chosen else len(shape)
    if chosen and chosen[-1] - first >= len(chosen):
        others = [axis for axis in range(len(shape)) if axis not in chosen]
        first = chosen[-1] + 1 - len(chosen)
        x = permuted(x, others[:first] + chosen + others[first:])
        shape = x.shape
    last = first + len(chosen)
    outer, middle, inner = prod(shape[:first]), prod(shape[first:last]), prod(shape[last:])
    return reshaped(x, (outer, middle) if inner == 1 else (outer, middle, inner))
