"""Crops, warps and pixel formats. Gradients flow to the image only."""

import numpy as np

from tdsl.backends.protocol import Array
from tdsl.errors import ArgumentError, BoundsError, DTypeError, ShapeError
from tdsl.ir.dtype import Kind
from tdsl.ops.creation import new_shape
from tdsl.ops.resizing import fraction_type
from tdsl.ops.sliding import check_rank
from tdsl.ops.views import flip
from tdsl.shapes.parsing import Ints, choice, integer, per_axis
from tdsl.tensors.converting import FLOAT64, as_indices, as_tensor, from_python, is_python_data, kind_of, number
from tdsl.tensors.declaring import op
from tdsl.tensors.dispatch import dispatch
from tdsl.tensors.library import definition
from tdsl.tensors.opaque import values_of
from tdsl.tensors.pointwise import cast, promoted
from tdsl.tensors.tensor import Tensor, TensorLike, wrap
from tdsl.tensors.views import reshaped

_METHODS = ("bilinear", "nearest")
# Each fill mode's `fn` in kernels/ops/images.tdsl.
_FILL_MODES = {"constant": "unmapped", "nearest": "clamped", "wrap": "wrapped", "reflect": "reflected"}


@op()
def crop_and_resize(
    image: TensorLike,
    boxes: TensorLike,
    box_indices: TensorLike,
    crop_size: Ints,
    method: str = "bilinear",
    extrapolation_value: float = 0,
) -> Tensor:
    """For each box, a `crop_size = (height, width)` grid of samples from NHWC image `box_indices[b]`.

    A box is `(y1, x1, y2, x2)`, where 0 is the first pixel and 1 the last; it may be reversed. The samples are evenly
    spaced with both ends included, and a single one lies in the middle. Outside the image they take
    `extrapolation_value`. `method` is "bilinear" or "nearest".
    """
    image, corners, which = _images(image), as_boxes(boxes), values_of(as_indices(box_indices, "box_indices"))
    if which.shape != corners.shape[:1]:
        raise ShapeError(f"there are {len(corners)} boxes, but box_indices has shape {which.shape}")
    if (stray := which[(which < 0) | (which >= len(image))]).size:
        raise BoundsError(f"box index {stray[0]} is outside a batch of {len(image)} images")
    _, height, width, _ = new_shape((len(corners), *per_axis(crop_size, 2, "crop_size"), image.shape[3]), image.dtype)
    rows = _spread(corners[:, 0], corners[:, 2], image.shape[1], height)
    columns = _spread(corners[:, 1], corners[:, 3], image.shape[2], width)
    method = choice(method, "method", _METHODS)
    return _sample(image, which, rows[:, :, None], columns[:, None, :], method, extrapolation_value)


@op()
def flip_left_right(image: TensorLike) -> Tensor:
    """An NHWC image with its width axis reversed."""
    return flip(_images(image), 2)


@op()
def rotate_with_offset(
    image: TensorLike, radians: float, fill_value: TensorLike = 0, center: TensorLike = 0.5
) -> Tensor:
    """An NHWC image rotated counterclockwise about `center`, a fraction of the size or an `(x, y)` pair of them.

    Each output takes the nearest pixel, or outside the image `fill_value`: a number, or one for each channel.
    """
    image, fractions = _images(image), as_doubles(center, "center")
    if fractions.shape not in ((), (2,)):
        raise ShapeError(f"center must be a number or an (x, y) pair, but its shape is {fractions.shape}")
    batch, height, width, _ = image.shape
    cx, cy = (fractions * (width, height)).tolist()
    angle = number(radians, "radians")
    rows, columns = dispatch(definition("images.rotate"), (angle, cx, cy, height, width))
    return _sample(image, np.arange(batch), values_of(rows), values_of(columns), "nearest", fill_value)


@op()
def transform(
    image: TensorLike,
    transforms: TensorLike,
    interpolation: str = "nearest",
    fill_mode: str = "constant",
    fill_value: TensorLike = 0,
    output_shape: Ints | None = None,
) -> Tensor:
    """A projective warp of NHWC images, by one row of 8 numbers `t` for all of them or a row for each.

    Output `(x, y)` reads `((t0*x + t1*y + t2) / k, (t3*x + t4*y + t5) / k)` with `k = t6*x + t7*y + 1`, by "nearest"
    or "bilinear"; `k = 0` gives `fill_value`. With `fill_mode="constant"` so does any pixel outside. "nearest", "wrap"
    and "reflect" map the coordinate into the image instead. `output_shape` is `(height, width)`.
    """
    image, rows_of_8 = _images(image), as_doubles(transforms, "transforms")
    batch, *lengths, _ = image.shape
    if rows_of_8.shape not in ((1, 8), (batch, 8)):
        raise ShapeError(f"for {batch} images, transforms must be ({batch}, 8) or (1, 8), not {rows_of_8.shape}")
    method = choice(interpolation, "interpolation", _METHODS)
    height, width = lengths if output_shape is None else per_axis(output_shape, 2, "output_shape", least=0)
    project = definition("images.project", unmapped=_FILL_MODES[choice(fill_mode, "fill_mode", _FILL_MODES)])
    rows, columns = dispatch(project, (rows_of_8, height, width, *lengths))
    return _sample(image, np.arange(batch), values_of(rows), values_of(columns), method, fill_value)


@op()
def from_pixels(pixels: TensorLike, num_channels: int = 3) -> Tensor:
    """The first 1 to 4 channels of uint8 RGBA pixels `(H, W, 4)`, as int32."""
    pixels, count = as_tensor(pixels), integer(num_channels, "num_channels")
    if pixels.shape[2:] != (4,):
        raise ShapeError(f"RGBA pixels have the shape (height, width, 4), not {pixels.shape}")
    if pixels.dtype.kind not in "iu":
        raise DTypeError(f"pixels must be integers from 0 to 255, not {pixels.type}")
    _check_levels(pixels, 255)
    if not 1 <= count <= 4:
        raise ArgumentError(f"num_channels must be from 1 to 4, not {count}")
    return wrap(values_of(pixels)[:, :, :count].astype(np.int32))


@op("draw")
def to_pixels(x: TensorLike, alpha: float = 1.0) -> Tensor:
    """A `(H, W)` or `(H, W, C)` image with 1, 3 or 4 channels as uint8 RGBA `(H, W, 4)`.

    Floats in [0, 1] are scaled by 255 and rounded half up; integers must be in [0, 255]. Grey is repeated, and a
    missing alpha channel is `255 * alpha`.
    """
    x, opacity = as_tensor(x), number(alpha, "alpha")
    if x.ndim < 2 or x.shape[2:] not in ((), (1,), (3,), (4,)):
        raise ShapeError(f"an image is (height, width), or has 1, 3 or 4 channels after those, but got {x.shape}")
    if (kind := kind_of(x.dtype)) not in (Kind.INTEGER, Kind.FLOAT):
        raise DTypeError(f"an image holds integers or floats, not {x.type}", hint="convert with to_float()")
    if not 0 <= opacity <= 1:
        raise ArgumentError(f"alpha must be in [0, 1], not {opacity}")
    brightest = 1 if kind is Kind.FLOAT else 255
    _check_levels(x, brightest)
    return definition("images.to_pixels")(reshaped(x.detach(), (*x.shape, 1)[:3]), 255 / brightest, opacity)


def as_doubles(given: TensorLike, what: str) -> Array:
    """Geometry, which has no gradient, in float64. Python's floats are not rounded to float32 on the way."""
    tensor = as_tensor(given)
    if kind_of(tensor.dtype) is Kind.COMPLEX:
        raise DTypeError(f"{what} must be real, not {tensor.type}")
    return from_python(given, FLOAT64) if is_python_data(given) else values_of(tensor).astype(np.float64)


def as_boxes(boxes: TensorLike) -> Array:
    corners = as_doubles(boxes, "boxes")
    if corners.shape[1:] != (4,) and corners.shape != (0,):
        raise ShapeError(f"boxes must have the shape (n, 4), not {corners.shape}")
    return corners.reshape(-1, 4)


def _images(given: TensorLike) -> Tensor:
    images = as_tensor(given)
    check_rank(images, "the image", "batch", "height", "width", "channels")
    return images


@np.errstate(all="ignore")
def _spread(start: Array, stop: Array, length: int, count: int) -> Array:
    """`[box, sample]`: coordinates from `start` to `stop`, with NaN for those outside the axis."""
    start, stop = start * (length - 1), stop * (length - 1)
    # The last sample is exactly `stop`, so rounding never pushes a box that ends on the edge over it.
    at = np.linspace(start, stop, count, axis=1) if count > 1 else (start + stop)[:, None] / 2
    return np.where((at >= 0) & (at <= length - 1), at, np.nan)


def _sample(images: Tensor, which: Array, rows: Array, columns: Array, method: str, fill_value: TensorLike) -> Tensor:
    """Image `which[n]` at coordinates that broadcast to `[n, height, width]`. NaN gives the fill."""
    images, fill = _with_fill(images, fill_value, floating=method == "bilinear")
    channels = images.shape[3]
    if fill.shape not in ((), (channels,)):
        raise ShapeError(f"the fill must be a number or one for each of {channels} channels, not of shape {fill.shape}")
    _, rows, columns = np.broadcast_arrays(which[:, None, None], rows, columns)
    operands = which, rows, columns, np.broadcast_to(values_of(fill), channels)
    sampler = definition(f"images.{method}", weight=fraction_type(images))
    return cast(sampler(images, *operands), images.dtype)


def _with_fill(images: Tensor, fill_value: TensorLike, floating: bool) -> list[Tensor]:
    """Both in one dtype. A list widens the image no more than a number does, and the default of 0 never does."""
    if not is_python_data(fill_value):
        return promoted(images, fill_value, floating=floating)
    given = values_of(as_tensor(fill_value))
    like = False if given.dtype.kind == "i" and not given.any() else np.zeros((), given.dtype).item()
    images, _ = promoted(images, like, floating=floating)
    return [images, wrap(from_python(fill_value, images.dtype))]


def _check_levels(image: Tensor, brightest: int) -> None:
    values = values_of(image)
    if values.size and not 0 <= values.min() <= values.max() <= brightest:
        raise ArgumentError(
            f"{image.type} pixels must be in [0, {brightest}], but these run from {values.min()} to {values.max()}",
            hint="clip() them first",
        )
