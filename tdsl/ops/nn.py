"""Activations, normalisations and losses."""

import warnings
from math import prod

import numpy as np

from tdsl.errors import ArgumentError, BoundsError, ShapeError
from tdsl.ops import reductions
from tdsl.ops.axes import around
from tdsl.ops.declaring import op
from tdsl.ops.elementwise import kept
from tdsl.ops.library import definition
from tdsl.ops.pointwise import apply, as_float, cast, pointwise, promoted, reshaped
from tdsl.ops.random import generator
from tdsl.ops.views import broadcast_to, moveaxis
from tdsl.shapes import broadcast_shapes, normalize_axes, normalize_axis, reduce_shape
from tdsl.shapes.parsing import IntOrInts, Shape, choice, integer, one_or_more
from tdsl.tensors.converting import as_indices, as_tensor, as_unrounded, number
from tdsl.tensors.tensor import Tensor, TensorLike, is_float, wrap

_FLOAT32, _FLOAT64 = np.dtype(np.float32), np.dtype(np.float64)


@op()
def relu(x: TensorLike) -> Tensor:
    """`max(x, 0)`."""
    return kept("relu", x)


@op()
def relu6(x: TensorLike) -> Tensor:
    """`x` limited to the range from 0 to 6."""
    return kept("relu6", x)


@op()
def sigmoid(x: TensorLike) -> Tensor:
    """`1 / (1 + exp(-x))`, without overflow."""
    return pointwise("sigmoid", x, floating=True)


@op()
def log_sigmoid(x: TensorLike) -> Tensor:
    """`log(sigmoid(x))`, without overflow."""
    return pointwise("log_sigmoid", x, floating=True)


@op()
def softplus(x: TensorLike) -> Tensor:
    """`log(1 + exp(x))`, without overflow."""
    return pointwise("softplus", x, floating=True)


@op()
def elu(x: TensorLike) -> Tensor:
    """`x` where positive, else `exp(x) - 1`."""
    return pointwise("elu", x, floating=True)


@op()
def selu(x: TensorLike) -> Tensor:
    """`elu` with alpha 1.6732632423543772, scaled by 1.0507009873554805."""
    return pointwise("selu", x, floating=True)


@op()
def gelu(x: TensorLike, approximate: str = "none") -> Tensor:
    """`x` times the normal distribution function of `x`; with `approximate="tanh"`, its tanh approximation."""
    exact = choice(approximate, "approximate", ("none", "tanh")) == "none"
    return pointwise("gelu" if exact else "gelu_tanh", x, floating=True)


@op()
def silu(x: TensorLike) -> Tensor:
    """`x * sigmoid(x)`."""
    return pointwise("silu", x, floating=True)


@op()
def leaky_relu(x: TensorLike, alpha: float = 0.2) -> Tensor:
    """`x` where positive, else `alpha * x`. The default slope is TensorFlow's, not PyTorch's 0.01."""
    return prelu(x, alpha)


@op()
def prelu(x: TensorLike, alpha: TensorLike) -> Tensor:
    """`x` where positive, else `alpha * x`. `alpha` broadcasts from the last axis."""
    return pointwise("prelu", x, alpha, floating=True)


@op()
def step(x: TensorLike, alpha: float = 0) -> Tensor:
    """1 where positive, NaN where NaN, else `alpha`."""
    return pointwise("step", x, alpha, floating=True)


def _along(path: str, x: Tensor, axis: int) -> Tensor:
    return reshaped(definition(path)(around(x, normalize_axis(axis, x.ndim))), x.shape)


@op()
def softmax(x: TensorLike, axis: int = -1) -> Tensor:
    """`exp(x)` divided by its sum along one axis, without overflow."""
    return _along("nn.softmax", as_float(x), axis)


@op()
def log_softmax(x: TensorLike, axis: int = -1) -> Tensor:
    """The logarithm of `softmax`, without overflow or underflow."""
    return _along("nn.log_softmax", as_float(x), axis)


@op()
def normalize(x: TensorLike, p: float | str = 2, axis: IntOrInts = 1, eps: float = 1e-12) -> Tensor:
    """`x / max(norm, eps)`, with the vector norm of order `p` along `axis`. A zero vector stays zero."""
    x, (norm, order) = as_float(x), reductions.vector_norm(p)
    axes = sorted(normalize_axes(axis, x.ndim))
    if axes and axes[-1] - axes[0] >= len(axes):
        raise ShapeError(f"normalize takes axes that are neighbours, not {tuple(axes)}", hint="permute x first")
    return reshaped(definition("reducing.normalize", norm=norm)(around(x, *axes), order, number(eps, "eps")), x.shape)


def _trailing(x: Tensor, normalized_shape: IntOrInts) -> tuple[Tensor, Shape]:
    """`x` as rows of the elements that are normalised together, and a row's own shape."""
    shape = one_or_more(normalized_shape, "normalized_shape")
    split = x.ndim - len(shape)
    if split < 0 or x.shape[split:] != shape:
        raise ShapeError(f"normalized_shape is {shape}, but must be the last axes of x, of shape {x.shape}")
    return reshaped(x, (prod(x.shape[:split]), prod(shape))), shape


def _per_element(given: TensorLike | None, what: str, default: int, shape: Shape, x: Tensor) -> Tensor:
    if given is None:
        return wrap(np.array(default, x.dtype).repeat(prod(shape)))
    given = as_unrounded(given, x.dtype if x.dtype == _FLOAT64 else None)
    if given.shape != shape:
        raise ShapeError(f"{what} has shape {given.shape}, but x, of shape {x.shape}, needs {shape}")
    return reshaped(given, (given.size,))


def _as_precise_as(rows: Tensor, *others: Tensor) -> Tensor:
    """A float64 weight makes the result float64, and then the statistics must be too."""
    for each in others:
        if each._array.dtype == _FLOAT64 and rows.dtype.kind != "c":
            return cast(rows, _FLOAT64)
    return rows


@op()
def layer_norm(
    x: TensorLike,
    normalized_shape: IntOrInts,
    weight: TensorLike | None = None,
    bias: TensorLike | None = None,
    eps: float = 1e-5,
    eps_outside: bool = False,
) -> Tensor:
    """Standardise over the last axes, which must equal `normalized_shape`, then scale and shift.

    It divides by `sqrt(var + eps)`, with the population variance, or with `eps_outside` by `std + eps`.
    """
    x = as_float(x)
    rows, shape = _trailing(x, normalized_shape)
    weight, bias = _per_element(weight, "weight", 1, shape, x), _per_element(bias, "bias", 0, shape, x)
    kernel = definition("nn.layer_norm", inverse_std="inverse_std_eps_outside" if eps_outside else "inverse_std")
    return reshaped(kernel(_as_precise_as(rows, weight, bias), weight, bias, number(eps, "eps")), x.shape)


@op()
def rms_norm(
    x: TensorLike, normalized_shape: IntOrInts, weight: TensorLike | None = None, eps: float | None = None
) -> Tensor:
    """`x / sqrt(mean(x**2) + eps) * weight` over the last axes. By default `eps` is float32's epsilon, or float64's."""
    x = as_float(x)
    rows, shape = _trailing(x, normalized_shape)
    eps = float(np.finfo(np.promote_types(x.dtype, np.float32)).eps) if eps is None else number(eps, "eps")
    weight = _per_element(weight, "weight", 1, shape, x)
    return reshaped(definition("nn.rms_norm")(_as_precise_as(rows, weight), weight, eps), x.shape)


@op()
def batch_norm(
    x: TensorLike,
    mean: TensorLike,
    variance: TensorLike,
    offset: TensorLike | None = None,
    scale: TensorLike | None = None,
    eps: float = 1e-3,
) -> Tensor:
    """`(x - mean) / sqrt(variance + eps) * scale + offset`. All broadcast, so channels come last."""
    operands = (x, mean, variance, 0 if offset is None else offset, 1 if scale is None else scale)
    x, mean, variance, offset, scale = promoted(*operands, floating=True)
    # Neither eps nor the factor need fit 16 bits, even where the result does.
    factor = pointwise("standard_factor", cast(variance, _FLOAT32) if x.dtype.itemsize == 2 else variance, scale, eps)
    return cast(apply("batch_norm", x, mean, factor, offset), x.dtype)


@op()
def cosine_similarity(x1: TensorLike, x2: TensorLike, axis: int = 1, eps: float = 1e-8) -> Tensor:
    """The cosine of the angle between vectors along an axis. Each one's length counts as at least `eps`."""
    operands = promoted(x1, x2, floating=True)
    shape = broadcast_shapes(*[each.shape for each in operands])
    axis = normalize_axis(axis, len(shape))
    lined_up = [moveaxis(broadcast_to(each, shape), axis, -1) for each in operands]
    return definition("nn.cosine_similarity")(*lined_up, number(eps, "eps"))


@op()
def dropout(x: TensorLike, p: float = 0.5, training: bool = True, *, seed: int | None = None) -> Tensor:
    """While `training`, zero each element with probability `p`, and scale the others by `1 / (1 - p)`."""
    x, p = as_float(x), _fraction(p, "p")
    if not training or p == 0:
        return x
    keep = wrap(np.asarray(generator(seed).random(x.shape, np.float32) >= p))
    return pointwise("dropped", x, keep, 1 / (1 - p) if p < 1 else 0.0)


def _fraction(value: float, what: str) -> float:
    if not 0 <= number(value, what) <= 1:
        raise ArgumentError(f"{what} must be from 0 to 1, not {value}")
    return float(value)


def _reduced(losses: Tensor, reduction: str) -> Tensor:
    if choice(reduction, "reduction", ("mean", "sum", "none")) == "none":
        return losses
    return reductions.mean(losses) if reduction == "mean" else reductions.sum(losses)


@op()
def mse_loss(input: TensorLike, target: TensorLike, *, reduction: str = "mean") -> Tensor:
    """The squared differences: their `"mean"`, their `"sum"`, or with `"none"` each of them.

    Different shapes broadcast, with a warning, since `(n, 1)` against `(n,)` is seldom meant.
    """
    losses = pointwise("squared_difference", input, target, floating=True)
    if np.shape(input) != np.shape(target):
        warnings.warn(f"input has shape {np.shape(input)} but target has shape {np.shape(target)}", stacklevel=2)
    return _reduced(losses, reduction)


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
    value for each class. Targets equal to `ignore_index` count for nothing, in a mean too.
    """
    x, target, smoothing = as_float(input), as_tensor(target), _fraction(label_smoothing, "label_smoothing")
    axis = normalize_axis(min(x.ndim - 1, 1), x.ndim)
    logits, items = around(x, axis), reduce_shape(x.shape, axis)
    weight = cast(_per_element(weight, "weight", 1, (x.shape[axis],), x), x.dtype)
    if target.shape == x.shape and is_float(target.dtype):
        losses = definition("nn.distribution_loss")(logits, around(target, axis), weight, smoothing)
        return _reduced(reshaped(losses, items), reduction)
    if target.shape != items:
        raise ShapeError(
            f"target has shape {target.shape}, but logits of shape {x.shape} need classes of shape {items}"
        )
    classes = cast(as_indices(target, "the classes in target"), np.dtype(np.int64))
    ignored, given = integer(ignore_index, "ignore_index"), classes.numpy()
    if (outside := ((given < 0) | (given >= x.shape[axis])) & (given != ignored)).any():
        raise BoundsError(f"target holds class {given[outside][0]}, but there are {x.shape[axis]} classes")
    kernel = definition("nn.class_loss", is_smoothed=smoothing > 0)
    losses, shares = kernel.results(
        logits, reshaped(classes, reduce_shape(logits.shape, 1)), weight, ignored, smoothing
    )
    if reduction == "mean":
        return reductions.sum(losses) / reductions.sum(shares)
    return _reduced(reshaped(losses, items), reduction)
