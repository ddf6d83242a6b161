"""The arithmetic of sliding windows, for every convolution and pool, in TensorFlow's spelling and in ONNX's."""

from collections.abc import Sequence
from math import prod
from typing import Any, NamedTuple

from tdsl.errors import ArgumentError, ShapeError
from tdsl.shapes.parsing import IntOrInts, Ints, Shape, ceil_div, choice, integer, is_sequence, per_axis, validate

_MOST_CELLS = 2**48  # more than any memory holds, and few enough that no position overflows an int64


class Window(NamedTuple):
    """A window's walk along one axis: at position `i`, tap `k` reads cell `i*stride + k*dilation - before`."""

    length: int  # of the input
    size: int
    stride: int
    dilation: int
    before: int = 0
    after: int = 0
    positions: int = 0  # the length of the output

    @property
    def span(self) -> int:
        return (self.size - 1) * self.dilation + 1

    @property
    def reach(self) -> int:
        """The number of cells from the first tap of the first position to the last of the last."""
        return max((self.positions - 1) * self.stride, 0) + self.span

    @property
    def leaves_input(self) -> bool:
        return self.before > 0 or self.reach - self.before > self.length

    def same(self, odd_cell_first: bool = False) -> "Window":
        """Padded evenly, so that there are `ceil(length / stride)` positions."""
        positions = ceil_div(self.length, self.stride)
        total = max(0, (positions - 1) * self.stride + self.span - self.length)
        before = (total + odd_cell_first) // 2
        return Window(*self[:4], before, total - before, positions)

    def padded(self, before: int, after: int, rounding: str = "floor") -> "Window":
        """Padded as given. `rounding` decides whether a last, partial step counts."""
        _check_cells("a pad", max(before, after))
        room = self.length + before + after - self.span
        if room < 0:
            padding = f" ({self.length + before + after} with its padding)" if before or after else ""
            raise ShapeError(
                f"a window that spans {self.span} cells does not fit an axis of length {self.length}{padding}",
                hint="use a smaller window or more padding, and check the order of the axes",
            )
        slack = {"floor": 0, "round": self.stride // 2, "ceil": self.stride - 1}[rounding]
        return Window(*self[:4], before, after, (room + slack) // self.stride + 1)

    def trimmed(self) -> "Window":
        """Without the first and last taps that read padding at every position. At least one tap stays."""
        first = max(0, ceil_div(self.before - (self.positions - 1) * self.stride, self.dilation))
        stop = min(self.size, ceil_div(self.length + self.before, self.dilation))
        if first >= stop:
            return self._replace(size=1)
        return self._replace(size=stop - first, before=self.before - first * self.dilation)


def _check_cells(what: str, cells: int) -> None:
    if cells > _MOST_CELLS:
        raise ArgumentError(f"{what} of {cells} cells is too large: the most is 2**48")


def _unplaced(lengths: Shape, size: IntOrInts, strides: IntOrInts, dilations: IntOrInts) -> list[Window]:
    rank = len(lengths)
    sizes = per_axis(size, rank, "the window size")
    strides, dilations = per_axis(strides, rank, "strides"), per_axis(dilations, rank, "dilations")
    windows = list(map(Window, lengths, sizes, strides, dilations))
    _check_cells("a stride", max(strides, default=1))
    _check_cells("a dilation", max(dilations, default=1))
    for cells in prod(sizes), *[window.span for window in windows]:
        _check_cells("a window", cells)
    return windows


def tfjs_windows(
    lengths: Shape,
    size: IntOrInts,
    strides: IntOrInts,
    dilations: IntOrInts,
    pad: Any,
    rounding: str | None = None,
    channels_first: bool = False,
) -> list[Window]:
    """The windows for a `pad` of "valid", "same", an int, or a pair for each axis of the batched input."""
    windows = _unplaced(lengths, size, strides, dilations)
    rounding = choice("floor" if rounding is None else rounding, "dim_rounding_mode", ("floor", "round", "ceil"))
    if not isinstance(pad, str) and not is_sequence(pad):
        amount = integer(pad, "pad", least=0)
        return [window.padded(amount, amount, rounding) for window in windows]
    if rounding != "floor":
        raise ArgumentError(f"dim_rounding_mode={rounding!r} goes with an integer pad, not with pad={pad!r}")
    if not isinstance(pad, str):
        return [window.padded(*pair) for window, pair in zip(windows, _pairs(pad, len(lengths), channels_first))]
    if choice(pad, "a named pad", ("valid", "same")) == "same":
        return [window.same() for window in windows]
    return [window.padded(0, 0) for window in windows]


def _pairs(pad: Sequence[Any], rank: int, channels_first: bool) -> list[tuple[int, int]]:
    if len(pad) != rank + 2 or not all(map(is_sequence, pad)):
        raise ArgumentError(
            f"explicit padding is {rank + 2} (before, after) pairs, the batch and channel axes included, not {pad!r}"
        )
    pairs = [per_axis(pair, 2, "a pair in pad", least=0) for pair in pad]
    if any(pairs.pop(1 if channels_first else -1) + pairs.pop(0)):
        raise ArgumentError(f"the batch and channel axes cannot be padded, but pad is {pad!r}")
    return [(before, after) for before, after in pairs]


def _onnx_windows(
    lengths: Shape,
    kernel_shape: Ints,
    strides: Ints | None,
    pads: Ints | None,
    dilations: Ints | None,
    auto_pad: str,
    ceil_mode: bool = False,
) -> list[Window]:
    windows = _unplaced(lengths, kernel_shape, 1 if strides is None else strides, 1 if dilations is None else dilations)
    choice(auto_pad, "auto_pad", ("NOTSET", "VALID", "SAME_UPPER", "SAME_LOWER"))
    amounts = per_axis(0 if pads is None else pads, 2 * len(windows), "pads", least=0)
    if auto_pad != "NOTSET" and any(amounts):
        raise ArgumentError(f"pads {amounts} and auto_pad={auto_pad!r} both set the padding", hint="leave one out")
    if auto_pad.startswith("SAME"):
        return [window.same(odd_cell_first=auto_pad == "SAME_LOWER") for window in windows]
    placed = []
    for window, before, after in zip(windows, amounts, amounts[len(windows) :]):
        window = window.padded(before, after, "ceil" if ceil_mode else "floor")
        if ceil_mode and (window.positions - 1) * window.stride >= window.length + before:
            window = window._replace(positions=window.positions - 1)
        placed.append(window)
    return placed


def _spatial(shape: Shape) -> Shape:
    if len(shape) < 3:
        raise ShapeError(f"the input must be (batch, channels, d1, ...), of rank 3 or more, but its shape is {shape}")
    return shape[2:]


def conv_windows(
    shape: Shape,
    filter_shape: Shape,
    strides: Ints | None,
    pads: Ints | None,
    dilations: Ints | None,
    group: int,
    auto_pad: str,
) -> list[Window]:
    """The windows of ONNX's Conv."""
    lengths, group = _spatial(shape), integer(group, "group", least=1)
    if len(filter_shape) != len(shape):
        raise ShapeError(f"the filter's shape {filter_shape} must have as many axes as the input's {shape}")
    if shape[1] != filter_shape[1] * group:
        raise ShapeError(
            f"the input has {shape[1]} channels, but a filter of shape {filter_shape} "
            f"with group={group} takes {filter_shape[1] * group}"
        )
    if filter_shape[0] % group:
        raise ShapeError(f"the filter's {filter_shape[0]} output channels do not divide into {group} groups")
    return _onnx_windows(lengths, filter_shape[2:], strides, pads, dilations, auto_pad)


def pool_windows(
    shape: Shape,
    kernel_shape: Ints,
    strides: Ints | None,
    pads: Ints | None,
    dilations: Ints | None,
    auto_pad: str,
    ceil_mode: bool,
) -> list[Window]:
    """The windows of ONNX's MaxPool and AveragePool."""
    windows = _onnx_windows(_spatial(shape), kernel_shape, strides, pads, dilations, auto_pad, ceil_mode)
    for window in windows:
        if auto_pad == "NOTSET" and (widest := max(window.before, window.after)) >= window.size:
            raise ShapeError(f"a pad of {widest} must be smaller than the kernel, which is {window.size} on that axis")
    return windows


def resolve_pads(
    spatial_shape: Ints, kernel_shape: Ints, auto_pad: str, strides: Ints | None = None, dilations: Ints | None = None
) -> tuple[int, ...]:
    """The pads that `auto_pad` stands for: all beginnings, then all ends. "VALID" and "NOTSET" give zeros."""
    windows = _onnx_windows(validate(spatial_shape), kernel_shape, strides, None, dilations, auto_pad)
    return (*(window.before for window in windows), *(window.after for window in windows))


def conv_shape(
    shape: Ints,
    filter_shape: Ints,
    *,
    strides: Ints | None = None,
    pads: Ints | None = None,
    dilations: Ints | None = None,
    group: int = 1,
    auto_pad: str = "NOTSET",
) -> Shape:
    """The shape of ONNX's Conv of an `(N, C, d1, ...)` input with an `(M, C/group, k1, ...)` filter."""
    shape, filter_shape = validate(shape), validate(filter_shape)
    windows = conv_windows(shape, filter_shape, strides, pads, dilations, group, auto_pad)
    return (shape[0], filter_shape[0], *(window.positions for window in windows))


def pool_shape(
    shape: Ints,
    kernel_shape: Ints | None = None,
    *,
    strides: Ints | None = None,
    pads: Ints | None = None,
    dilations: Ints | None = None,
    auto_pad: str = "NOTSET",
    ceil_mode: bool = False,
) -> Shape:
    """The shape of ONNX's pools of an `(N, C, d1, ...)` input. No kernel means a global pool.

    `ceil_mode` rounds each length up, then drops a last window that would start beyond the input.
    """
    shape = validate(shape)
    if kernel_shape is None:
        return shape[:2] + (1,) * len(_spatial(shape))
    windows = pool_windows(shape, kernel_shape, strides, pads, dilations, auto_pad, ceil_mode)
    return (*shape[:2], *(window.positions for window in windows))
