"""Pictures, through Pillow: [row, column] for grey, [row, column, channel] for colour."""

import warnings
from collections.abc import Mapping
from typing import BinaryIO

import numpy as np

from tdsl.cli.formats.base import Array, Request, Results, widened
from tdsl.errors import ArgumentError, DTypeError

try:
    from PIL import Image, ImageOps
except ImportError:
    raise ArgumentError("images need Pillow, which is not installed", hint="pip install pillow") from None

_DECODERS = ("PNG", "JPEG", "BMP", "GIF", "TIFF", "WEBP")
_MODES_KEPT = ("L", "LA", "RGB", "RGBA", "I", "I;16", "I;16B", "I;16L", "F")
_ROUNDING = 1e-3  # how far past its range, as a share of it, arithmetic may carry a pixel


def read(request: Request) -> Array:
    request.refuse_part()
    with request.parsing("an image"), request.open() as file, Image.open(file, formats=_DECODERS) as stored:
        if getattr(stored, "is_animated", False):
            warnings.warn(f"{request.label} has several frames; only the first is read", stacklevel=1)
        picture = ImageOps.exif_transpose(stored)
        if picture.mode not in _MODES_KEPT:
            picture = picture.convert(
                "L" if picture.mode == "1" else "RGBA" if picture.has_transparency_data else "RGB"
            )
        return np.asarray(picture)


def check(shapes: Mapping[str, tuple[int, ...]]) -> None:
    if len(shapes) > 1:
        raise ArgumentError("a picture shows one result", hint="use -o NAME=FILE for each")
    (shape,) = shapes.values()
    if 0 in shape or not (len(shape) == 2 or (len(shape) == 3 and shape[2] <= 4)):
        raise ArgumentError(
            "a picture is [row, column] or [row, column, channel], with up to 4 channels and at least one pixel"
        )


def write(results: Results, file: BinaryIO, extension: str) -> None:
    ((name, array),) = results.items()
    if array.dtype.kind == "c":
        raise DTypeError(f"{name} is {array.dtype}, which a picture cannot show", hint="take abs(...) or real(...)")
    if array.shape[2:] == (1,):
        array = array[..., 0]
    encoder = Image.registered_extensions()[f".{extension}"]
    deep = array.dtype == np.uint16 and array.ndim == 2 and encoder in ("PNG", "TIFF")
    picture = Image.fromarray(array if deep or array.dtype == np.uint8 else _levels(widened(array), name))
    try:
        picture.save(file, encoder)
    except ValueError as error:  # such as a side too long for the format
        raise ArgumentError(f"{name} cannot be written as .{extension}: {error}") from None


def _levels(array: Array, name: str) -> Array:
    """Values from 0 to 1, or from 0 to 255, as bytes; any others are stretched from black to white."""
    values = array.astype(np.float64)
    finite = values[np.isfinite(values)]
    low, high = (finite.min(), finite.max()) if finite.size else (0.0, 1.0)
    for white in (255,) if array.dtype.kind in "iu" else (1, 255):
        if -_ROUNDING * white <= low and high <= (1 + _ROUNDING) * white:
            low, high = 0, white
            break
    else:
        warnings.warn(f"{name} is drawn with {low:g} as black and {high:g} as white", stacklevel=1)
    shares: Array = np.nan_to_num((values / 2 - low / 2) / (high / 2 - low / 2 or 1))  # halved, so as not to overflow
    return np.asarray(np.rint(255 * shares.clip(0, 1)), np.uint8)
