"""Pools in every layout and rank, and the other ops that reduce a sliding window channel by channel."""

from collections.abc import Sequence
from functools import reduce
from math import inf, prod

import numpy as np

from tdsl import shapes
from tdsl.backends.protocol import Array
from tdsl.errors import DTypeError, ShapeError
from tdsl.ir.dtype import DType, Kind
from tdsl.ir.index import Number
from tdsl.ops.reductions import max as max_over
from tdsl.ops.reductions import mean
from tdsl.ops.reductions import min as min_over
from tdsl.ops.sliding import (
    Pad,
    at_most_3d,
    batched,
    check_rank,
    in_3d,
    per_axis_arguments,
    positions,
)
from tdsl.shapes.parsing import IntOrInts, Ints, choice, integer
from tdsl.shapes.windows import Window, pool_windows, tfjs_windows
from tdsl.tensors.converting import as_tensor, kind_of, number
from tdsl.tensors.declaring import op
from tdsl.tensors.dispatch import dispatch
from tdsl.tensors.library import definition
from tdsl.tensors.pointwise import apply, as_float, cast, promoted
from tdsl.tensors.recording import tracked
from tdsl.tensors.rescaling import all_in_range, double_of, safe_range, without_overflow
from tdsl.tensors.symbolic import is_symbolic
from tdsl.tensors.tensor import Tensor, TensorLike, wrap
from tdsl.tensors.views import reshaped

_WALK = ("positions", "stride", "dilation", "before")


@op()
def max_pool(
    x: TensorLike,
    filter_size: IntOrInts,
    strides: IntOrInts,
    pad: Pad = "valid",
    dim_rounding_mode: str | None = None,
) -> Tensor:
    """The maximum of each window of an NHWC or HWC input, with `conv2d`'s `pad` and `dim_rounding_mode`.

    Padding is skipped: a window that is all padding gives -inf, or an integer dtype's lowest value.
    """
    return _tfjs_pool("max", x, "NHWC", filter_size, strides, pad, dim_rounding_mode)


@op()
def avg_pool(
    x: TensorLike,
    filter_size: IntOrInts,
    strides: IntOrInts,
    pad: Pad = "valid",
    dim_rounding_mode: str | None = None,
) -> Tensor:
    """The mean of each window, placed as by `max_pool`. Padding is skipped, and a window of only padding gives NaN."""
    return _tfjs_pool("avg", x, "NHWC", filter_size, strides, pad, dim_rounding_mode)


@op()
def pool(
    x: TensorLike,
    window_shape: IntOrInts,
    pooling_type: str,
    pad: Pad = "valid",
    dilations: IntOrInts = 1,
    strides: IntOrInts = 1,
    dim_rounding_mode: str | None = None,
) -> Tensor:
    """`max_pool` ("max") or `avg_pool` ("avg") with a dilated window."""
    kind = choice(pooling_type, "pooling_type", ("max", "avg"))
    return _tfjs_pool(kind, x, "NHWC", window_shape, strides, pad, dim_rounding_mode, dilations)


@op()
def max_pool3d(
    x: TensorLike, filter_size: IntOrInts, strides: IntOrInts, pad: Pad, dim_rounding_mode: str | None = None
) -> Tensor:
    """`max_pool` along the three spatial axes of an NDHWC or DHWC input."""
    return _tfjs_pool("max", x, "NDHWC", filter_size, strides, pad, dim_rounding_mode)


@op()
def avg_pool3d(
    x: TensorLike, filter_size: IntOrInts, strides: IntOrInts, pad: Pad, dim_rounding_mode: str | None = None
) -> Tensor:
    """`avg_pool` along the three spatial axes of an NDHWC or DHWC input."""
    return _tfjs_pool("avg", x, "NDHWC", filter_size, strides, pad, dim_rounding_mode)


@op()
def max_pool_with_argmax(
    x: TensorLike, filter_size: IntOrInts, strides: IntOrInts, pad: Pad, include_batch_in_index: bool = False
) -> tuple[Tensor, Tensor]:
    """`max_pool` of an NHWC input, and the flat index `(y*W + x)*C + c` of each window's first maximum.

    `include_batch_in_index` adds `b*H*W*C`. A window that is all padding has the index -1.
    """
    x = as_tensor(x)
    check_rank(x, "the input", "batch", "height", "width", "channels")
    values = max_pool(x, filter_size, strides, pad)
    rows, columns = windows = _trimmed(tfjs_windows(x.shape[1:3], filter_size, strides, 1, pad))
    indices = definition("pooling.first_maximum")(
        x,
        values,
        rows.length * columns.length if include_batch_in_index else 0,
        *per_axis_arguments(windows, "size", "stride", "before", rank=2),
    )
    return values, indices


@op()
def max_pool_nd(
    x: TensorLike,
    kernel_shape: Ints,
    *,
    strides: Ints | None = None,
    pads: Ints | None = None,
    dilations: Ints | None = None,
    auto_pad: str = "NOTSET",
    ceil_mode: bool = False,
) -> Tensor:
    """ONNX's MaxPool of an `(N, C, d1, ...)` input of any rank. Padding is skipped. Sizes: `shapes.pool_shape`."""
    x = as_tensor(x)
    return _onnx_pool(x, pool_windows(x.shape, kernel_shape, strides, pads, dilations, auto_pad, ceil_mode), None)


@op()
def avg_pool_nd(
    x: TensorLike,
    kernel_shape: Ints,
    *,
    strides: Ints | None = None,
    pads: Ints | None = None,
    dilations: Ints | None = None,
    auto_pad: str = "NOTSET",
    ceil_mode: bool = False,
    count_include_pad: bool = False,
) -> Tensor:
    """ONNX's AveragePool of an `(N, C, d1, ...)` input of any rank.

    `count_include_pad` counts the pads in the divisor, but never the overhang that `ceil_mode` adds.
    """
    x = as_float(x)
    windows = pool_windows(x.shape, kernel_shape, strides, pads, dilations, auto_pad, ceil_mode)
    return _onnx_pool(x, windows, _divisors(windows, count_include_pad))


@op()
def global_max_pool(x: TensorLike) -> Tensor:
    """The maximum over the spatial axes of an `(N, C, d1, ...)` input. They stay, with length 1."""
    x = as_tensor(x)
    return reshaped(max_over(x, _spatial_axes(x)), shapes.pool_shape(x.shape))


@op()
def global_avg_pool(x: TensorLike) -> Tensor:
    """The mean over the spatial axes of an `(N, C, d1, ...)` input. They stay, with length 1."""
    x = as_tensor(x)
    return reshaped(mean(x, _spatial_axes(x)), shapes.pool_shape(x.shape))


@op()
def dilation2d(
    x: TensorLike, filter: TensorLike, strides: IntOrInts = 1, pad: Pad = "valid", dilations: IntOrInts = 1
) -> Tensor:
    """Grey-scale dilation: per channel, each window's maximum of `x + filter`. The filter is `[kh, kw, channels]`.

    Windows are placed, and padding is skipped, as by `max_pool`.
    """
    x, w = promoted(x, filter)
    images = batched(x, "NHWC")
    check_rank(w, "the filter", "height", "width", "channels")
    if x.shape[-1] != w.shape[-1]:
        raise ShapeError(f"the input of shape {x.shape} has {x.shape[-1]} channels, but the filter has {w.shape[-1]}")
    windows = tfjs_windows(images.shape[1:3], w.shape[:2], strides, dilations, pad)
    geometry = per_axis_arguments(windows, *_WALK, rank=2)
    result = definition("pooling.dilate")(images, w, _lowest(x), *geometry)
    return reshaped(_among_real_cells(cast(result, x.dtype), windows, 1), result.shape[-x.ndim :])


@op()
def local_response_normalization(
    x: TensorLike, depth_radius: int = 5, bias: float = 1, alpha: float = 1, beta: float = 0.5
) -> Tensor:
    """`x / (bias + alpha * s) ** beta` for an NHWC or HWC input. `s` sums squares within `depth_radius` channels."""
    x = as_float(x)
    *pixels, channels = batched(x, "NHWC").shape
    radius = min(integer(depth_radius, "depth_radius", least=0), channels)
    options = number(bias, "bias"), number(alpha, "alpha"), number(beta, "beta")
    rows = reshaped(x, (prod(pixels), channels))
    plain = definition("pooling.local_response_normalization", **safe_range(x))
    result, in_range = dispatch(plain, (rows, radius, *options))
    if not all_in_range(in_range):
        wide = cast(rows, double_of(x))
        result = cast(definition("pooling.rescaled_response")(wide, radius, *options), x.dtype)
    return reshaped(result, x.shape)


def _tfjs_pool(
    kind: str,
    x: TensorLike,
    layout: str,
    size: IntOrInts,
    strides: IntOrInts,
    pad: Pad,
    rounding: str | None,
    dilations: IntOrInts = 1,
) -> Tensor:
    x = as_float(x) if kind == "avg" else as_tensor(x)
    batch, *lengths, channels = batched(x, layout).shape
    windows = _trimmed(tfjs_windows(tuple(lengths), size, strides, dilations, pad, rounding))
    result = _pool(x, batch, windows, channels, _divisors(windows, False) if kind == "avg" else None)
    result = reshaped(result, (batch, *positions(windows), channels)[-x.ndim :])
    return result if kind == "avg" else _among_real_cells(result, windows, 1)


def _onnx_pool(x: Tensor, windows: list[Window], divisors: Array | None) -> Tensor:
    shape, windows = (*x.shape[:2], *positions(windows)), _trimmed(windows)
    x, merged = at_most_3d(x, windows, fill=_lowest(x) if divisors is None else 0)
    result = reshaped(_pool(x, prod(shape[:2]), merged, 1, divisors), shape)
    return _among_real_cells(result, windows, 0) if divisors is None else result


def _trimmed(windows: Sequence[Window]) -> list[Window]:
    """A pool skips padding, so a window that is far wider than the input need cost no more than one that covers it."""
    return [window.trimmed() for window in windows]


def _pool(x: Tensor, batch: int, windows: Sequence[Window], channels: int, divisors: Array | None) -> Tensor:
    """The average of each window if there are divisors, and else its maximum."""
    x = reshaped(x, (batch, *in_3d([window.length for window in windows]), channels))
    geometry = per_axis_arguments(windows, "size", *_WALK)
    if divisors is None:
        return definition("pooling.max_pool")(x, _lowest(x), *geometry)
    cells = divisors.reshape(in_3d(positions(windows)))
    return without_overflow(lambda x: definition("pooling.avg_pool")(x, cells, *geometry), x)


def _among_real_cells(maxima: Tensor, windows: Sequence[Window], channel_axes: int) -> Tensor:
    """The same maxima, with the whole of each one's gradient going to its window's real cells.

    Padding reads as -inf, so it ties with a maximum of -inf and takes its share of the gradient. Multiplying such a
    maximum by `taps / real cells` leaves it as it is, and makes up for that share.
    """
    is_traced = is_symbolic(maxima) and maxima.dtype.kind in "fV" and any(each.leaves_input for each in windows)
    if not ((is_traced or tracked(maxima)) and maxima.size):
        return maxima
    size, cells = prod([window.size for window in windows]), _divisors(windows, False)
    if cells.min() == size or (not is_traced and min_over(maxima.detach()).item() > -inf):
        return maxima
    factors = (size / np.maximum(cells, 1)).astype(maxima.dtype)
    return apply("pooling.amplified_if_lowest", maxima, wrap(factors.reshape(cells.shape + (1,) * channel_axes)))


def _divisors(windows: Sequence[Window], with_pads: bool) -> Array:
    """How many cells count at each position."""
    counts = []
    for window in windows:
        start, stop = (-window.before, window.length + window.after) if with_pads else (0, window.length)
        firsts = np.arange(window.positions) * window.stride - window.before
        taps_before = [(-((firsts - edge) // window.dilation)).clip(0, window.size) for edge in (start, stop)]
        counts.append(taps_before[1] - taps_before[0])
    return np.asarray(reduce(np.multiply.outer, counts))


def _lowest(x: Tensor) -> Number:
    kind = kind_of(x.dtype)
    if kind is Kind.COMPLEX:
        raise DTypeError(f"{x.type} values have no order, so a window has no maximum", hint="take abs() or .real first")
    return False if kind is Kind.BOOL else -inf if kind is Kind.FLOAT else DType[x.type].limits[0]


def _spatial_axes(x: Tensor) -> tuple[int, ...]:
    return tuple(range(2, len(shapes.pool_shape(x.shape))))
