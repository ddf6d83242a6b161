"""Activations and normalisations."""

from math import prod, sqrt

import numpy as np

from tdsl.errors import ArgumentError, ShapeError
from tdsl.ops import reductions
from tdsl.ops.creation import full
from tdsl.ops.elementwise import keeping_bools
from tdsl.ops.random import generator
from tdsl.ops.views import broadcast_to, moveaxis
from tdsl.shapes import broadcast_shapes, normalize_axes, normalize_axis, reduce_shape
from tdsl.shapes.parsing import IntOrInts, Shape, choice, one_or_more
from tdsl.tensors.converting import FLOAT32, FLOAT64, as_tensor, as_unrounded, number
from tdsl.tensors.declaring import op
from tdsl.tensors.dispatch import dispatch
from tdsl.tensors.gradients import with_own_gradient
from tdsl.tensors.library import checked_or_in_double, definition
from tdsl.tensors.merging import around, merged
from tdsl.tensors.opaque import values_of
from tdsl.tensors.pointwise import apply, as_float, as_real, cast, pointwise, promoted
from tdsl.tensors.recording import tracked
from tdsl.tensors.rescaling import Rescaled, as_float_offsets, integer_difference, needs_rescaling, safe_range
from tdsl.tensors.symbolic import between_kernels, is_symbolic
from tdsl.tensors.tensor import Tensor, TensorLike, wrap
from tdsl.tensors.views import reshaped

_FAR_MEAN = 2.0**100


@op()
def relu(x: TensorLike) -> Tensor:
    """`max(x, 0)`."""
    return keeping_bools("relu", x)


@op()
def relu6(x: TensorLike) -> Tensor:
    """`x` limited to the range from 0 to 6."""
    return keeping_bools("relu6", x)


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
    result, *_ = with_own_gradient(path, as_float_offsets(around(x, normalize_axis(axis, x.ndim))))
    return reshaped(result, x.shape)


@op()
def softmax(x: TensorLike, axis: int = -1) -> Tensor:
    """`exp(x)` divided by its sum along one axis, without overflow."""
    return _along("nn.softmax", as_real(x, "softmax"), axis)


@op()
def log_softmax(x: TensorLike, axis: int = -1) -> Tensor:
    """The logarithm of `softmax`, without overflow or underflow."""
    return _along("nn.log_softmax", as_real(x, "log_softmax"), axis)


@op()
def normalize(x: TensorLike, p: float | str = 2, axis: IntOrInts = 1, eps: float = 1e-12) -> Tensor:
    """`x / max(norm, eps)`, with the vector norm of order `p` along `axis`. A zero vector stays zero."""
    x, (norm, order), eps = as_float(x), reductions.vector_norm(p), number(eps, "eps")
    axes = sorted(normalize_axes(axis, x.ndim))
    if axes and axes[-1] - axes[0] >= len(axes):
        raise ShapeError(f"normalize takes adjacent axes, not {tuple(axes)}", hint="permute x first")
    rows = around(x, *axes)
    checked = definition("reducing.normalize", euclidean_norm=norm, **safe_range(x))
    result, in_range = dispatch(checked, (rows, order, eps))
    if order and needs_rescaling(in_range, rows):  # the count of nonzeros does not scale with x
        rescaled = Rescaled(rows, 0, floor=eps, by_smallest=order < 0)
        divisor = apply("at_least", definition(f"reducing.{norm}")(rescaled.rows, order), rescaled.scaled(eps))
        result = cast(apply("divide", rescaled.rows, reshaped(divisor, reduce_shape(rows.shape, 1, True))), x.dtype)
    return reshaped(result, x.shape)


def _trailing(x: Tensor, normalized_shape: IntOrInts) -> tuple[Tensor, Shape]:
    """`x` as rows of the elements that are normalised together, and a row's own shape."""
    shape = one_or_more(normalized_shape, "normalized_shape")
    split = x.ndim - len(shape)
    if split < 0 or x.shape[split:] != shape:
        raise ShapeError(f"normalized_shape is {shape}, but must be the last axes of x, of shape {x.shape}")
    return merged(x, (prod(x.shape[:split]), prod(shape))), shape


def per_element(given: TensorLike | None, what: str, default: int, shape: Shape, x: Tensor) -> Tensor:
    if given is None:
        return (
            full((prod(shape),), default, x.dtype) if is_symbolic(x) else wrap(np.full(prod(shape), default, x.dtype))
        )
    given = as_unrounded(given, x.dtype if x.dtype == FLOAT64 else None)
    if given.shape != shape:
        raise ShapeError(f"{what} has shape {given.shape}, but x, of shape {x.shape}, needs {shape}")
    return reshaped(given, (given.size,))


def _as_precise_as(rows: Tensor, *others: Tensor) -> Tensor:
    """A float64 weight makes the result float64, and then the statistics must be too."""
    for each in others:
        if each.dtype == FLOAT64 and rows.dtype.kind != "c":
            return cast(rows, FLOAT64)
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
    x, eps = as_tensor(x), number(eps, "eps")
    rows, shape = _trailing(x, normalized_shape)
    rows = as_float_offsets(rows)
    weight, bias = per_element(weight, "weight", 1, shape, rows), per_element(bias, "bias", 0, shape, rows)
    rows = _as_precise_as(rows, weight, bias)
    inverse_std = "inverse_std_eps_outside" if eps_outside else "inverse_std"

    def normalized(rows: Tensor, eps: Tensor | float) -> list[Tensor]:
        chosen = checked_or_in_double("nn.layer_norm", inverse_std=inverse_std, **safe_range(rows))
        return dispatch(chosen, (rows, weight, bias, eps))

    result, *checked = normalized(rows, eps)
    if checked and needs_rescaling(checked[0], rows):
        rescaled = Rescaled(rows, 0, floor=eps if eps_outside else sqrt(abs(eps)), centred=True)
        result = cast(normalized(rescaled.rows, rescaled.scaled(eps, 1 if eps_outside else 2))[0], result.dtype)
    return reshaped(result, x.shape)


@op()
def rms_norm(
    x: TensorLike, normalized_shape: IntOrInts, weight: TensorLike | None = None, eps: float | None = None
) -> Tensor:
    """`x / sqrt(mean(x**2) + eps) * weight` over the last axes. By default `eps` is float32's epsilon, or float64's."""
    x = as_float(x)
    rows, shape = _trailing(x, normalized_shape)
    eps = float(np.finfo(np.promote_types(x.dtype, np.float32)).eps) if eps is None else number(eps, "eps")
    weight = per_element(weight, "weight", 1, shape, x)
    rows = _as_precise_as(rows, weight)

    def normalized(rows: Tensor, eps: Tensor | float) -> list[Tensor]:
        return dispatch(definition("nn.rms_norm", **safe_range(rows)), (rows, weight, eps))

    result, in_range = normalized(rows, eps)
    if needs_rescaling(in_range, rows):
        rescaled = Rescaled(rows, 0, floor=sqrt(abs(eps)))
        result = cast(normalized(rescaled.rows, rescaled.scaled(eps, 2))[0], result.dtype)
    return reshaped(result, x.shape)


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
    if (deviation := integer_difference(x, mean)) is not None:
        x, mean = deviation, 0
    operands = (x, mean, variance, 0 if offset is None else offset, 1 if scale is None else scale)
    x, mean, variance, offset, scale = promoted(*operands, floating=True)
    # Neither eps nor the inverse deviation need fit 16 bits, even where the result does.
    variance = cast(variance, FLOAT32) if x.dtype.itemsize == 2 else variance
    inverse = pointwise("inverse_deviation", variance.detach(), eps)
    gain = pointwise("standard_gain", variance, scale, eps) if tracked(variance) or is_symbolic(variance) else scale
    # Near 0, x - mean cannot overflow.
    is_near = not is_symbolic(mean) and float(np.abs(values_of(mean)).max(initial=0)) < _FAR_MEAN
    return cast(apply("batch_norm" if is_near else "batch_norm_far", x, mean, inverse, gain, offset), x.dtype)


@op()
def cosine_similarity(x1: TensorLike, x2: TensorLike, axis: int = 1, eps: float = 1e-8) -> Tensor:
    """The cosine of the angle between vectors along an axis. Each one's length counts as at least `eps`."""
    operands = promoted(x1, x2, floating=True)
    shape = broadcast_shapes(*[each.shape for each in operands])
    axis = normalize_axis(axis, len(shape))
    a, b = [moveaxis(broadcast_to(each, shape), axis, -1) for each in operands]
    eps = number(eps, "eps")

    def cosine(a: Tensor, b: Tensor, *least: Tensor | float) -> list[Tensor]:
        return dispatch(definition("nn.cosine_similarity", **safe_range(a)), (a, b, *least))

    result, a_in_range, b_in_range = cosine(a, b, eps, eps)
    if needs_rescaling(a_in_range, a, -1) or needs_rescaling(b_in_range, b, -1):
        first, second = Rescaled(a, 0, axis=-1, floor=eps), Rescaled(b, 0, axis=-1, floor=eps)
        result = cast(cosine(first.rows, second.rows, first.scaled(eps), second.scaled(eps))[0], result.dtype)
    return result


@op()
def dropout(x: TensorLike, p: float = 0.5, training: bool = True, *, seed: int | None = None) -> Tensor:
    """While `training`, zero each element with probability `p`, and scale the others by `1 / (1 - p)`."""
    x, p = as_float(x), fraction(p, "p")
    if not training or p == 0:
        return x
    keep = between_kernels("dropout", _kept, x.shape, p, seed)
    return pointwise("dropped", x, keep, 1 / (1 - p) if p < 1 else 0.0)


def _kept(shape: Shape, p: float, seed: int | None) -> Tensor:
    return wrap(np.asarray(generator(seed).random(shape, np.float32) >= p))


def fraction(value: float, what: str) -> float:
    if not 0 <= number(value, what) <= 1:
        raise ArgumentError(f"{what} must be from 0 to 1, not {value}")
    return number(value, what)
