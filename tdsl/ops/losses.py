"""Losses. Those of 16-bit floats stay in float32 until they are reduced, since their sum need not fit 16 bits."""

import numpy as np

from tdsl.errors import BoundsError, ShapeError, warn_caller
from tdsl.ops import reductions
from tdsl.ops.elementwise import divide, multiply
from tdsl.ops.logic import where
from tdsl.ops.nn import fraction, per_element
from tdsl.shapes import broadcast_shapes, normalize_axis, reduce_shape, size
from tdsl.shapes.parsing import choice, integer
from tdsl.tensors.converting import FLOAT32, INT64, as_indices, as_tensor, common_dtype, shape_of
from tdsl.tensors.declaring import op
from tdsl.tensors.gradients import with_own_gradient
from tdsl.tensors.library import definition
from tdsl.tensors.merging import around, merged
from tdsl.tensors.opaque import values_of
from tdsl.tensors.pointwise import as_real, cast, pointwise, promoted
from tdsl.tensors.rescaling import as_float_offsets, integer_difference, without_overflow
from tdsl.tensors.symbolic import is_symbolic
from tdsl.tensors.tensor import Tensor, TensorLike, is_float
from tdsl.tensors.views import reshaped

_REDUCTIONS = ("mean", "sum", "none")


@op()
def mse_loss(input: TensorLike, target: TensorLike, *, reduction: str = "mean") -> Tensor:
    """The squared differences: their `"mean"`, their `"sum"`, or with `"none"` each of them.

    Different shapes broadcast, with a warning, since `(n, 1)` against `(n,)` is seldom meant.
    """
    reduction, exact = choice(reduction, "reduction", _REDUCTIONS), integer_difference(input, target)
    a, b = promoted(input, target, floating=True) if exact is None else promoted(exact, 0)
    count = size(broadcast_shapes(a.shape, b.shape))
    if shape_of(input) != shape_of(target):
        warn_caller(f"input has shape {shape_of(input)} but target has shape {shape_of(target)}")
    if reduction == "none":
        return pointwise("squared_difference", a, b)
    if a.shape == b.shape:
        a, b = merged(a, (count,)), merged(b, (count,))
    # Divided by a count of 4 or more, the gradient may fit where a - b overflows. Halves of a and b never do.
    unit = 0.5 if reduction == "mean" and count >= 4 else 1
    error = definition("nn.mean_squared_error", mean=reduction, unit=unit)
    return without_overflow(error, a, b, degree=2)


@op()
def cross_entropy(
    input: TensorLike,
    target: TensorLike,
    weight: TensorLike | None = None,
    *,
    ignore_index: int = -100,
    reduction: str = "mean",
    label_smoothing: float = 0.0,
) -> Tensor:
    """PyTorch's loss on logits of shape `(C,)` or `(N, C, ...)`.

    `target` holds class indices, without the class axis, or probabilities in the shape of `input`. `weight` has one
    value for each class. Targets equal to `ignore_index` are ignored, in a mean too. So is a class with a
    logit of -inf, if its probability or its weight is 0.
    """
    x, target = as_real(input, "cross_entropy"), as_tensor(target)
    reduction, smoothing = choice(reduction, "reduction", _REDUCTIONS), fraction(label_smoothing, "label_smoothing")
    axis = normalize_axis(min(x.ndim - 1, 1), x.ndim)
    logits, items = as_float_offsets(around(x, axis)), reduce_shape(x.shape, axis)
    dtype = logits.dtype
    weight = cast(per_element(weight, "weight", 1, (x.shape[axis],), logits), common_dtype([dtype, FLOAT32]))
    if target.shape == x.shape and is_float(target.dtype):
        dtype = common_dtype([dtype, target.dtype])
        halves, *_ = with_own_gradient("nn.distribution_loss", logits, around(target, axis), weight, smoothing)
    else:
        if target.shape != items:
            raise ShapeError(
                f"target has shape {target.shape}, but logits of shape {x.shape} need classes of shape {items}"
            )
        ignored = integer(ignore_index, "ignore_index")
        classes = reshaped(_classes(target, x.shape[axis], ignored), reduce_shape(logits.shape, 1))
        weight = _near_one(weight) if reduction == "mean" else weight
        spread = multiply(weight, smoothing / max(weight.size, 1)) if smoothing else weight
        others = classes, weight, spread, 1 - smoothing, ignored
        halves, half_shares, *_ = with_own_gradient(
            "nn.class_loss",
            logits,
            *others,
            is_smoothed=smoothing > 0,
            position="int32" if weight.size < 2**31 else "int64",
        )
        if reduction == "mean":
            count = reductions.sum(half_shares)
            return cast(without_overflow(lambda halves: divide(reductions.sum(halves), count), halves), dtype)
    if reduction == "none":
        return cast(multiply(reshaped(halves, items), 2), dtype)
    return cast(multiply(reductions.mean(halves) if reduction == "mean" else reductions.sum(halves), 2), dtype)


def _classes(target: Tensor, count: int, ignored: int) -> Tensor:
    classes = cast(as_indices(target, "the classes in target"), INT64)
    if is_symbolic(classes):  # the kernel refuses a class that is out of range
        return classes
    given = values_of(classes)
    if (outside := ((given < 0) | (given >= count)) & (given != ignored)).any():
        raise BoundsError(f"target holds class {given[outside][0]}, but there are {count} classes")
    return classes


def _near_one(weight: Tensor) -> Tensor:
    """A weighted mean ignores the scale of its weights. With none above 1, no weighted loss overflows."""
    if is_symbolic(weight):
        top = reductions.norm(weight.detach(), np.inf)
        return divide(weight, where((top > 0) & (top < np.inf), top, 1))
    largest = float(abs(values_of(weight)).max(initial=0))
    return weight if largest == 1 or not 0 < largest < np.inf else divide(weight, largest)
