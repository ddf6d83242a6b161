"""Resizing. Where each row and each column comes from is worked out once, in a table that the kernel reads."""

from math import prod
from typing import Any

import numpy as np

from tdsl.backends.protocol import Array
from tdsl.errors import ArgumentError, ShapeError
from tdsl.ops import taps
from tdsl.ops.creation import new_shape
from tdsl.ops.sliding import batched
from tdsl.shapes.parsing import Ints, choice, per_axis
from tdsl.tensors.converting import as_tensor
from tdsl.tensors.declaring import op
from tdsl.tensors.library import definition
from tdsl.tensors.merging import merged, row_major_copy
from tdsl.tensors.pointwise import as_float, cast
from tdsl.tensors.tensor import Tensor, TensorLike
from tdsl.tensors.views import is_row_major, permuted, reshaped

_FEW_CHANNELS = range(2, 8)


@op()
def resize_bilinear(
    x: TensorLike, size: Ints, align_corners: bool = False, half_pixel_centers: bool = False, *, antialias: bool = False
) -> Tensor:
    """An NHWC, HWC or HW image resized to `size = (height, width)`.

    Output `i` of `m` samples the `n` inputs at `i * s`, or with `half_pixel_centers` at `(i + 0.5) * s - 0.5`, clamped
    to the edges. `s` is `n / m`, or `(n - 1) / (m - 1)` with `align_corners`. The two flags cannot be combined.

    With `antialias`, the filter widens as the image shrinks, as in Pillow and in PyTorch with `antialias=True`. Most
    vision models were trained on such images. It implies `half_pixel_centers`. Then uint8 stays uint8, with Pillow's
    bytes: it is rounded and clamped after each pass, across first. (Pillow 13 goes down first, and so rounds
    differently, if the height shrinks by over twice what the width does.) Alpha is resized like any other channel.
    """
    if antialias:
        return _filtered(x, size, "bilinear", align_corners, antialias)
    x = as_float(x)
    images = _batch_of(x)
    sources = _sources(images, size, align_corners, half_pixel_centers)
    result = _bilinear(images, [at - 0.5 if half_pixel_centers else at for at in sources])
    return _with_axes_of(x, result)


@op()
def resize_bicubic(x: TensorLike, size: Ints, align_corners: bool = False, *, antialias: bool = False) -> Tensor:
    """An NHWC, HWC or HW image resized to `size = (height, width)` by cubic convolution, as PyTorch's "bicubic".

    It samples at half-pixel centers, unless `align_corners`. The cubic's parameter is -0.75; with `antialias`, which
    is as for `resize_bilinear`, it is Pillow's -0.5. Floats may overshoot the input's range.
    """
    return _filtered(x, size, "bicubic", align_corners, antialias)


@op()
def resize_nearest_neighbor(
    x: TensorLike, size: Ints, align_corners: bool = False, half_pixel_centers: bool = False
) -> Tensor:
    """An NHWC, HWC or HW image resized to `size = (height, width)` by picking pixels.

    With `resize_bilinear`'s `s`, output `i` reads `floor(i * s)`; with `align_corners`, `floor(i * s + 0.5)`; with
    `half_pixel_centers`, `floor((i + 0.5) * s)`.
    """
    x = as_tensor(x)
    images = _batch_of(x)
    sources = _sources(images, size, align_corners, half_pixel_centers)
    result = _nearest(images, [at + 0.5 if align_corners else at for at in sources])
    return _with_axes_of(x, result)


@op()
def interpolate(
    x: TensorLike, size: Ints, mode: str = "bilinear", align_corners: bool = False, *, antialias: bool = False
) -> Tensor:
    """The last two axes resized to `size`, as PyTorch's "bilinear", "bicubic" or "nearest" does.

    `antialias` is as for `resize_bilinear`.
    """
    x = as_tensor(x)
    if x.ndim < 2:
        raise ShapeError(f"interpolate resizes the last two axes, but the input's shape is {x.shape}")
    images = _as_images(x)
    if choice(mode, "mode", ("bilinear", "bicubic", "nearest")) == "bilinear":
        result = resize_bilinear(images, size, align_corners, not align_corners, antialias=antialias)
    elif mode == "bicubic":
        result = resize_bicubic(images, size, align_corners, antialias=antialias)
    elif align_corners or antialias:
        option = "antialias" if antialias else "align_corners"
        raise ArgumentError(f"{option} goes with mode='bilinear' or 'bicubic', not with mode='nearest'")
    else:
        # PyTorch works the positions out in float32, which decides the pixel where one is nearly whole.
        result = _nearest(images, _sources(images, size, False, False, np.float32))
    planes = permuted(result, (0, 3, 1, 2))
    return reshaped(planes if is_row_major(planes) else row_major_copy(planes), (*x.shape[:-2], *planes.shape[2:]))


def _batch_of(x: Tensor) -> Tensor:
    """NHWC. Two axes are a grey picture, as Pillow gives it."""
    return reshaped(x, (1, *x.shape, 1)) if x.ndim == 2 else batched(x, "NHWC")


def _with_axes_of(x: Tensor, images: Tensor) -> Tensor:
    return reshaped(images, images.shape[1:3] if x.ndim == 2 else images.shape[-x.ndim :])


def _as_images(x: Tensor) -> Tensor:
    """NHWC, for planes. Colours that are interleaved in memory stay so, and any other plane is an image of its own."""
    if x.ndim in (3, 4) and is_row_major(images := permuted(batched(x, "NCHW"), (0, 2, 3, 1))):
        return images
    return reshaped(x, (prod(x.shape[:-2]), *x.shape[-2:], 1))


def _lengths(images: Tensor, size: Ints) -> list[tuple[int, int]]:
    """The old and the new height, then likewise the widths."""
    shape = new_shape((len(images), *per_axis(size, 2, "size", least=0), images.shape[3]), images.dtype)
    lengths = list(zip(images.shape[1:3], shape[1:3]))
    if any(m and not n for n, m in lengths):
        raise ShapeError(f"an image of {images.shape[1]} by {images.shape[2]} pixels has nothing to resize")
    return lengths


def _filtered(x: TensorLike, size: Ints, mode: str, align_corners: bool, antialias: bool) -> Tensor:
    """Across and then down. Each pass transposes, so that one kernel does both."""
    if align_corners and antialias:
        raise ArgumentError("antialias samples at half-pixel centers, so it cannot be combined with align_corners")
    x = as_tensor(x)
    x = x if antialias and x.dtype == np.uint8 else as_float(x)
    images = _batch_of(x)
    (height, rows), (width, columns) = _lengths(images, size)
    if not (rows and columns):
        result = _nearest(images, _sources(images, size, False, False))
    else:
        dtype = "int32" if x.dtype == np.uint8 else fraction_type(x)
        across, down = (
            taps.antialiased(n, m, mode, dtype) if antialias else taps.cubic(n, m, bool(align_corners), dtype)
            for n, m in [(width, columns), (height, rows)]
        )
        batch, channels = images.shape[0], images.shape[3]
        turned = _pass(merged(images, (batch, height, width * channels)), channels, across)
        result = _pass(reshaped(turned, (batch, columns * channels, height)), 1, down)
    return cast(_with_axes_of(x, reshaped(result, (len(images), rows, columns, images.shape[3]))), x.dtype)


def _pass(lines: Tensor, channels: int, along: taps.Taps) -> Tensor:
    if lines.dtype == np.uint8:
        return definition("images.filter_and_transpose_bytes", bits=taps.FIXED_POINT_BITS)(lines, channels, *along)
    return definition("images.filter_and_transpose")(lines, channels, *along)


def _sources(
    images: Tensor, size: Ints, align_corners: bool, from_centers: bool, real: Any = np.float64
) -> list[Array]:
    """For the result's rows and for its columns, `i * s` or `(i + 0.5) * s`."""
    if align_corners and from_centers:
        raise ArgumentError("align_corners and half_pixel_centers cannot both be true")
    sources = []
    for n, m in _lengths(images, size):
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
