"""Brings every layout and rank of a windowed op to the one form that its kernel has: three spatial axes."""

from collections.abc import Sequence
from math import prod

import numpy as np

from tdsl.backends.protocol import Array
from tdsl.errors import ShapeError
from tdsl.ir.index import Number
from tdsl.shapes.parsing import Shape
from tdsl.shapes.windows import Window
from tdsl.tensors.library import definition
from tdsl.tensors.tensor import Tensor
from tdsl.tensors.views import reshaped

Pad = str | int | Sequence[Sequence[int]]

_ABSENT = Window(length=1, size=1, stride=1, dilation=1, positions=1)


def batched(x: Tensor, layout: str) -> Tensor:
    """`x`, which has the axes that `layout` names, with its batch axis put back if that was left off."""
    if x.ndim == len(layout) - 1:
        return reshaped(x, (1, *x.shape))
    if x.ndim != len(layout):
        raise ShapeError(
            f"the input must be {layout} (rank {len(layout)}), or {layout[1:]} without the batch axis, "
            f"but its shape is {x.shape}"
        )
    return x


def check_rank(x: Tensor, what: str, *axes: str) -> None:
    if x.ndim != len(axes):
        raise ShapeError(f"{what} must have the {len(axes)} axes ({', '.join(axes)}), but its shape is {x.shape}")


def in_3d(lengths: Sequence[int]) -> Shape:
    return (1,) * (3 - len(lengths)) + tuple(lengths)


def positions(windows: Sequence[Window]) -> Shape:
    return tuple([window.positions for window in windows])


def per_axis_arguments(windows: Sequence[Window], *fields: str, rank: int = 3) -> list[int]:
    """A kernel's trailing arguments: these fields of each axis's window in turn."""
    return [getattr(window, name) for window in [_ABSENT] * (rank - len(windows)) + list(windows) for name in fields]


def cells_read(window: Window) -> Array:
    """`[position, tap]`: the cell of the input, which may lie outside it."""
    starts = np.arange(window.positions) * window.stride - window.before
    return np.add.outer(starts, np.arange(window.size) * window.dilation)


def at_most_3d(x: Tensor, windows: list[Window], fill: Number) -> tuple[Tensor, list[Window]]:
    """A channels-first input and its windows, with all spatial axes but the last two made one if there are over three.

    That axis holds the taps of each position side by side, so its window steps by its own size.
    """
    if len(windows) <= 3:
        return x, windows
    at = np.zeros((1, 1), np.int64)
    for window in windows[:-2]:
        outer, cell = at[:, None, :, None], cells_read(window)[None, :, None, :]
        at = np.where((outer >= 0) & (cell >= 0) & (cell < window.length), outer * window.length + cell, -1)
        at = at.reshape(prod(at.shape[:2]), prod(at.shape[2:]))
    rows = reshaped(x, (prod(x.shape[:2]), prod(x.shape[2:-2]), prod(x.shape[-2:])))
    laid_out = definition("pooling.lay_out_taps")(rows, at, fill)
    merged = Window(length=at.size, size=at.shape[1], stride=at.shape[1], dilation=1, positions=len(at))
    return reshaped(laid_out, (*x.shape[:2], at.size, *x.shape[-2:])), [merged, *windows[-2:]]
