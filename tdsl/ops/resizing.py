"""Resizing. Where each row and each column comes from is worked out once, in a table that the kernel reads."""

from math import prod
from typing import Any

import numpy as np

from tdsl.backends.protocol import Array
from tdsl.errors import ArgumentError, ShapeError
from tdsl.ops.sliding import batched
from tdsl.shapes.parsing import Ints, choice, per_axis
from tdsl.tensors.converting import as_tensor
from tdsl.tensors.declaring import op
from tdsl.tensors.library import definition
from tdsl.tensors.pointwise import as_float, cast
from tdsl.tensors.tensor import Tensor, TensorLike
from tdsl.tensors.views import reshaped

_FEW_CHANNELS = range(2, 8)


@op()
def resize_bilinear(x: TensorLike, size: Ints, align_corners: bool = False, half_pixel_centers: bool = False) -> Tensor:
    """An NHWC or HWC image resized to `size = (height, width)`, without antialiasing.

    Output `i` of `m` samples the `n` inputs at `i * s`, or with `half_pixel_centers` at `(i + 0.5) * s - 0.5`, clamped
    to the edges. `s` is `n / m`, or `(n - 1) / (m - 1)` with `align_corners`. The two flags cannot be combined.
    """
    x = as_float(x)
    images = batched(x, "NHWC")
    sources = _sources(images, size, align_corners, half_pixel_centers)
    result = _bilinear(images, [at - 0.5 if half_pixel_centers else at for at in sources])
    return reshaped(result, result.shape[-x.ndim :])


@op()
def resize_nearest_neighbor(
    x: TensorLike, size: Ints, align_corners: bool = False, half_pixel_centers: bool = False
) -> Tensor:
    """An NHWC or HWC image resized to `size = (height, width)` by picking pixels.

    With `resize_bilinear`'s `s`, output `i` reads `floor(i * s)`; with `align_corners`, `floor(i * s + 0.5)`; with
    `half_pixel_centers`, `floor((i + 0.5) * s)`.
    """
    x = as_tensor(x)
    images = batched(x, "NHWC")
    sources = _sources(images, size, align_corners, half_pixel_centers)
    result = _nearest(images, [at + 0.5 if align_corners else at for at in sources])
    return reshaped(result, result.shape[-x.ndim :])


@op()
def interpolate(x: TensorLike, size: Ints, mode: str = "bilinear", align_corners: bool = False) -> Tensor:
    """The last two axes resized to `size`, as PyTorch's "bilinear" or "nearest" does without antialiasing."""
    x = as_tensor(x)
    if x.ndim < 2:
        raise ShapeError(f"interpolate resizes the last two axes, but the input's shape is {x.shape}")
    images = reshaped(x, (prod(x.shape[:-2]), *x.shape[-2:], 1))
    if choice(mode, "mode", ("bilinear", "nearest")) == "bilinear":
        result = resize_bilinear(images, size, align_corners, not align_corners)
    elif align_corners:
        raise ArgumentError("align_corners goes with mode='bilinear', not with mode='nearest'")
    else:
        # PyTorch works the positions out in float32, which decides the pixel where one is nearly whole.
        result = _nearest(images, _sources(images, size, False, False, np.float32))
    return reshaped(result, (*x.shape[:-2], *result.shape[1:3]))


def _sources(
    images: Tensor, size: Ints, align_corners: bool, from_centers: bool, real: Any = np.float64
) -> list[Array]:
    """For the result's rows and for its columns, `i * s` or `(i + 0.5) * s`."""
    if align_corners and from_centers:
        raise ArgumentError("align_corners and half_pixel_centers cannot both be true")
    sources = []
    for n, m in zip(images.shape[1:3], per_axis(size, 2, "size", least=0)):
        if m and not n:
            raise ShapeError(f"an image of {images.shape[1]} by {images.shape[2]} pixels has nothing to resize")
        scale = real(n - 1) / real(m - 1) if align_corners and m > 1 else real(n) / real(max(m, 1))
        sources.append((np.arange(m, dtype=real) + (0.5 if from_centers else 0)) * scale)
    return sources


def _nearest(images: Tensor, sources: list[Array]) -> Tensor:
    rows, columns = ([np.minimum(at.astype(np.int64), n - 1)] for at, n in zip(sources, images.shape[1:3]))
    return _resize("images.resize_nearest", images, rows, columns)


def _bilinear(images: Tensor, sources: list[Array]) -> Tensor:
    tables = []
    for at, n in zip(sources, images.shape[1:3]):
        at = np.minimum(np.maximum(at, 0), n - 1)
        low, high = at.astype(np.int64), np.ceil(at).astype(np.int64)
        # A whole position takes half from each tap, since a weight of 0 would turn an infinity into NaN.
        tables.append([low, high, np.where(low == high, 0.5, at - low).astype(fraction_type(images))])
    return cast(_resize("images.resize_bilinear", images, *tables), images.dtype)


def _resize(kernel: str, images: Tensor, rows: list[Array], columns: list[Array]) -> Tensor:
    """`rows` and `columns` are the kernel's tables: of positions if they hold integers, and else of fractions."""
    batch, height, width, channels = images.shape
    shape = (batch, len(rows[0]), len(columns[0]), channels)
    if channels in _FEW_CHANNELS:  # too few to fill a vector, so each counts as a column of its own
        images = reshaped(images, (batch, height, width * channels, 1))
        columns = [
            np.add.outer(table * channels, np.arange(channels)).ravel()
            if table.dtype.kind == "i"
            else table.repeat(channels)
            for table in columns
        ]
    return reshaped(definition(kernel)(images, *rows, *columns), shape)


def fraction_type(images: Tensor) -> str:
    """The float in which pixels are weighted."""
    return "float64" if images.dtype in (np.float64, np.complex128) else "float32"
