"""Convolutions in every layout and rank, as views onto one kernel."""

from collections.abc import Sequence
from math import prod
from typing import Any

from tdsl.errors import ShapeError
from tdsl.ops.epilogue import Epilogue, with_epilogue
from tdsl.ops.sliding import Pad, at_most_3d, batched, check_rank, in_3d, per_axis_arguments, positions
from tdsl.shapes.parsing import IntOrInts, Ints, choice, integer, integers, validate
from tdsl.shapes.windows import Window, conv_windows, tfjs_windows
from tdsl.tensors.declaring import op
from tdsl.tensors.library import definition
from tdsl.tensors.pointwise import cast, promoted
from tdsl.tensors.tensor import Tensor, TensorLike
from tdsl.tensors.views import permuted, reshaped

_FORMATS_2D = ("NHWC", "NCHW")
_CHANNELS_TO_THE_END = (0, 3, 4, 5, 1, 2)
_MANY_CHANNELS = 8
_AXIS_NAMES = {"D": "depth", "H": "height", "W": "width"}


@op()
def conv1d(
    x: TensorLike,
    filter: TensorLike,
    stride: IntOrInts = 1,
    pad: Pad = "valid",
    data_format: str = "NWC",
    dilation: IntOrInts = 1,
    dim_rounding_mode: str | None = None,
) -> Tensor:
    """`conv2d` along one axis. The filter is `[k, in, out]`, for "NWC" and for "NCW"."""
    layout = choice(data_format, "data_format", ("NWC", "NCW"))
    return _tfjs_conv(*with_epilogue(x, filter), layout, stride, dilation, pad, dim_rounding_mode)


@op()
def conv2d(
    x: TensorLike,
    filter: TensorLike,
    strides: IntOrInts = 1,
    pad: Pad = "valid",
    data_format: str = "NHWC",
    dilations: IntOrInts = 1,
    dim_rounding_mode: str | None = None,
) -> Tensor:
    """Cross-correlation with a `[kh, kw, in, out]` filter, for "NHWC" and for "NCHW". The batch axis may be left off.

    `pad` adds zeros. It is "valid" (none), "same" (`ceil(n / stride)` outputs, any odd padding at the end), an int for
    every side, or four (before, after) pairs in `data_format` order. With an int, `dim_rounding_mode` may round the
    output's length by "ceil" or "round" instead of "floor".
    """
    layout = choice(data_format, "data_format", _FORMATS_2D)
    return _tfjs_conv(*with_epilogue(x, filter), layout, strides, dilations, pad, dim_rounding_mode)


@op()
def conv3d(
    x: TensorLike, filter: TensorLike, strides: IntOrInts = 1, pad: Pad = "valid", dilations: IntOrInts = 1
) -> Tensor:
    """`conv2d` along three axes: `x` is NDHWC, and the filter is `[kd, kh, kw, in, out]`."""
    return _tfjs_conv(*with_epilogue(x, filter), "NDHWC", strides, dilations, pad)


@op()
def depthwise_conv2d(
    x: TensorLike,
    filter: TensorLike,
    strides: IntOrInts = 1,
    pad: Pad = "valid",
    data_format: str = "NHWC",
    dilations: IntOrInts = 1,
    dim_rounding_mode: str | None = None,
) -> Tensor:
    """`conv2d` of each channel alone. The filter is `[kh, kw, in, mult]`; output channel `c * mult + m` reads `c`."""
    layout = choice(data_format, "data_format", _FORMATS_2D)
    return _tfjs_conv(*with_epilogue(x, filter), layout, strides, dilations, pad, dim_rounding_mode, depthwise=True)


@op()
def separable_conv2d(
    x: TensorLike,
    depthwise_filter: TensorLike,
    pointwise_filter: TensorLike,
    strides: IntOrInts = 1,
    pad: Pad = "valid",
    dilations: IntOrInts = 1,
    data_format: str = "NHWC",
) -> Tensor:
    """`depthwise_conv2d`, then `conv2d` with a `[1, 1, in * mult, out]` filter."""
    x, first, second = promoted(x, depthwise_filter, pointwise_filter)
    check_rank(first, "depthwise_filter", "height", "width", "in", "mult")
    if second.shape[:-1] != (1, 1, prod(first.shape[2:])):
        raise ShapeError(
            f"after a depthwise_filter of shape {first.shape}, pointwise_filter must be "
            f"(1, 1, {prod(first.shape[2:])}, out), but its shape is {second.shape}"
        )
    return conv2d(depthwise_conv2d(x, first, strides, pad, data_format, dilations), second, data_format=data_format)


@op()
def fused_conv2d(
    x: TensorLike,
    filter: TensorLike,
    bias: TensorLike | None = None,
    *,
    strides: IntOrInts = 1,
    pad: Pad = "valid",
    dilations: IntOrInts = 1,
    data_format: str = "NHWC",
    activation: str = "linear",
    prelu_weights: TensorLike | None = None,
    leakyrelu_alpha: float = 0.2,
) -> Tensor:
    """`activation(conv2d(x, filter) + bias)` in one kernel, with the activations of `fused_matmul`.

    `bias` and `prelu_weights` of rank 1 follow the channel axis; of any other rank they broadcast to the result.
    """
    layout = choice(data_format, "data_format", _FORMATS_2D)
    operands = with_epilogue(x, filter, bias, activation, prelu_weights, leakyrelu_alpha)
    return _tfjs_conv(*operands, layout, strides, dilations, pad)


@op()
def fused_depthwise_conv2d(
    x: TensorLike,
    filter: TensorLike,
    bias: TensorLike | None = None,
    *,
    strides: IntOrInts = 1,
    pad: Pad = "valid",
    dilations: IntOrInts = 1,
    activation: str = "linear",
    prelu_weights: TensorLike | None = None,
    leakyrelu_alpha: float = 0.2,
) -> Tensor:
    """`activation(depthwise_conv2d(x, filter) + bias)` in one kernel, with the activations of `fused_matmul`."""
    operands = with_epilogue(x, filter, bias, activation, prelu_weights, leakyrelu_alpha)
    return _tfjs_conv(*operands, "NHWC", strides, dilations, pad, depthwise=True)


@op()
def conv(
    x: TensorLike,
    w: TensorLike,
    b: TensorLike | None = None,
    *,
    kernel_shape: Ints | None = None,
    strides: Ints | None = None,
    pads: Ints | None = None,
    dilations: Ints | None = None,
    group: int = 1,
    auto_pad: str = "NOTSET",
) -> Tensor:
    """ONNX's Conv, of any rank: `x` is `(N, C, d1, ...)`, `w` is `(M, C / group, k1, ...)` and `b` is `(M,)`.

    `pads` lists all beginnings, then all ends. `auto_pad` is "NOTSET", "VALID", "SAME_UPPER" or "SAME_LOWER".
    """
    x, w, epilogue = with_epilogue(x, w, b)
    group = integer(group, "group", least=1)
    windows = conv_windows(x.shape, w.shape, strides, pads, dilations, group, auto_pad)
    if kernel_shape is not None and (named := integers(kernel_shape, "kernel_shape")) != w.shape[2:]:
        raise ShapeError(f"kernel_shape is {named}, but w of shape {w.shape} has a kernel of {w.shape[2:]}")
    if b is not None and epilogue.bias.shape != w.shape[:1]:
        raise ShapeError(f"w has {len(w)} output channels, so b must have shape ({len(w)},), not {epilogue.bias.shape}")
    shape = (x.shape[0], w.shape[0], *positions(windows))
    x, windows = at_most_3d(x, windows, fill=0)
    w = reshaped(w, (group, w.shape[0] // group, w.shape[1], *in_3d([window.size for window in windows])))
    return reshaped(_convolve(x, permuted(w, (3, 4, 5, 2, 0, 1)), epilogue, windows, channels_first=True), shape)


@op()
def conv2d_transpose(
    x: TensorLike,
    filter: TensorLike,
    output_shape: Ints,
    strides: IntOrInts = 1,
    pad: Pad = "valid",
    dim_rounding_mode: str | None = None,
) -> Tensor:
    """The adjoint of `conv2d` on an NHWC input of `output_shape`, so the filter is `[kh, kw, out, in]`.

    It is an error unless that `conv2d` would give the shape of `x`.
    """
    x, w = promoted(x, filter)
    images, shape = batched(x, "NHWC"), validate(output_shape)
    check_rank(w, "the filter", "height", "width", "out", "in")
    if len(shape) != x.ndim:
        raise ShapeError(f"output_shape {shape} must have as many axes as the input's shape {x.shape}")
    if shape[-1] != w.shape[2]:
        raise ShapeError(f"output_shape {shape} has {shape[-1]} channels, but a filter of {w.shape} gives {w.shape[2]}")
    windows = tfjs_windows(shape[-3:-1], w.shape[:2], strides, 1, pad, dim_rounding_mode)
    if (forward := (*shape[:-3], *positions(windows), w.shape[3])) != x.shape:
        raise ShapeError(f"conv2d would take output_shape {shape} to {forward}, not to the input's shape {x.shape}")
    walk = per_axis_arguments(windows, "length", "stride", "before", rank=2)
    result = definition("convolution.convolve_transposed")(images, w, *walk)
    return reshaped(cast(result, x.dtype), shape)


def _tfjs_conv(
    x: Tensor,
    w: Tensor,
    epilogue: Epilogue,
    layout: str,
    strides: Any,
    dilations: Any,
    pad: Pad,
    rounding: str | None = None,
    depthwise: bool = False,
) -> Tensor:
    images, channels_first = batched(x, layout), layout[1] == "C"
    spatial = [axis for axis, letter in enumerate(layout) if letter in _AXIS_NAMES]
    check_rank(w, "the filter", *[_AXIS_NAMES[layout[axis]] for axis in spatial], "in", "mult" if depthwise else "out")
    *sizes, ins, outs = w.shape
    if (channels := images.shape[layout.index("C")]) != ins:
        raise ShapeError(
            f"the input of shape {x.shape} has {channels} channels as {layout}, "
            f"but the filter of shape {w.shape} takes {ins}"
        )
    lengths = tuple([images.shape[axis] for axis in spatial])
    windows = tfjs_windows(lengths, sizes, strides, dilations, pad, rounding, channels_first)
    w = reshaped(w, (*in_3d(sizes), *((1, ins) if depthwise else (ins, 1)), outs))
    result = _convolve(images, w, epilogue, windows, channels_first)
    return reshaped(result, result.shape[-x.ndim :])


def _convolve(x: Tensor, w: Tensor, epilogue: Epilogue, windows: Sequence[Window], channels_first: bool) -> Tensor:
    """`x` has its batch axis and up to three spatial ones. `w` is `[kd, kh, kw, in, group, out]`."""
    batch, (ins, groups, outs) = x.shape[0], w.shape[3:]

    def in_groups(y: Tensor, per_group: int = outs) -> Tensor:
        """`y`, which broadcasts to the input or the result, as `[batch, depth, height, width, group, channel]`."""
        n, *rest = (1,) * (x.ndim - y.ndim) + y.shape
        split = (groups, per_group) if rest.pop(0 if channels_first else -1) == groups * per_group else (1, 1)
        if channels_first:
            return permuted(reshaped(y, (n, *split, *in_3d(rest))), _CHANNELS_TO_THE_END)
        return reshaped(y, (n, *in_3d(rest), *split))

    shape = (batch, *positions(windows), groups * outs)
    if channels_first:
        shape, epilogue = (batch, groups * outs, *positions(windows)), epilogue.along_axis(-1 - len(windows))
    images, (bias, slope) = in_groups(x, ins), epilogue.operands(shape, in_groups)
    # Channels that fill a vector are worth moving to the end and back, unless this is a plain matrix product.
    moves = channels_first and outs >= _MANY_CHANNELS and any(each.size * each.stride > 1 for each in windows)
    layout = "channels_first" if channels_first and not moves else "channels_last"
    if moves or any(window.leaves_input for window in windows):
        borders = per_axis_arguments(windows, "reach", "before")
        images = definition("convolution.surround", channels_last=layout)(images, *borders)
        if layout == "channels_first":
            images = permuted(images, _CHANNELS_TO_THE_END)
    result = definition("convolution.convolve", channels_last=layout, linear=epilogue.function)(
        images, w, bias, slope, *per_axis_arguments(windows, "positions", "stride", "dilation")
    )
    if moves:
        result = definition("convolution.channels_first")(result)
    return reshaped(cast(result, x.dtype), shape)
