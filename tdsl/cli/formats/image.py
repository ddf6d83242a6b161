"""Pictures, through Pillow: [row, column] for grey, [row, column, channel] for colour."""

import warnings
from collections.abc import Mapping
from io import BytesIO
from typing import Any, BinaryIO

import numpy as np

from tdsl.cli.formats.base import Array, Request, Results, widened
from tdsl.cli.formats.casting import converted, stand_in
from tdsl.errors import ArgumentError, DTypeError, ShapeError

try:
    from PIL import ExifTags, Image, ImageOps
except ImportError:
    raise ArgumentError("images need Pillow, which is not installed", hint="pip install pillow") from None

_DECODERS = ("PNG", "JPEG", "BMP", "GIF", "TIFF", "WEBP")
_MODES_KEPT = ("L", "LA", "RGB", "RGBA", "I", "I;16", "I;16B", "I;16L", "F")
_PNG_DEPTH = 24  # where a PNG file has its bits per sample
_TIFF_SIGNED = 2
_EXACT: dict[str, dict[str, Any]] = {"WEBP": {"lossless": True, "exact": True}, "GIF": {"optimize": False}}
_ROUNDING = 1e-3  # how far past its range, as a share of it, arithmetic may carry a pixel


def read(request: Request) -> Array:
    with request.parsing("an image"), request.open() as file:
        start = file.read(_PNG_DEPTH + 1)
        with Image.open(file, formats=_DECODERS) as stored:
            if getattr(stored, "is_animated", False):
                warnings.warn(f"{request.label} has several frames; only the first is read", stacklevel=1)
            mode = _mode(stored, request)
            pixel = np.asarray(Image.new(mode, (1, 1)))
            dtype = _sample_type(stored, start, pixel.dtype, request.label)
            if stored.format != "TIFF" and stored.getexif().get(ExifTags.Base.Orientation) in (5, 6, 7, 8):
                shape = stored.size  # it is stored on its side; for a TIFF, Pillow's size allows for that
            else:
                shape = stored.size[::-1]
            if (planned := stand_in((*shape, *pixel.shape[2:]), dtype, request)) is not None:
                return planned
            picture = ImageOps.exif_transpose(stored)
            return converted(
                np.asarray(picture if picture.mode == mode else picture.convert(mode)).view(dtype), request
            )


def _mode(stored: Image.Image, request: Request) -> str:
    """The Pillow mode in which to read a picture."""
    has_palette = stored.mode in ("P", "PA")
    if request.part == "index":
        if not has_palette and stored.mode != "L":  # Pillow drops a palette that has each grey at its own index
            raise ArgumentError(f"{request.label} has no palette to take indices in", hint="leave out :index")
        return stored.mode
    request.refuse_part(also="index")
    if stored.mode == "P" and request.axes == 2:
        raise ShapeError(
            f"{request.label} has a palette, so it is read as [row, column, channel], but the program wants two axes",
            hint="for the indices in the palette, such as class ids, add :index",
        )
    if stored.mode in _MODES_KEPT:
        return stored.mode
    return "L" if stored.mode == "1" else "RGBA" if stored.has_transparency_data else "RGB"


def _sample_type(stored: Image.Image, start: bytes, decoded: np.dtype[Any], label: str) -> np.dtype[Any]:
    """The type that the bytes of Pillow's `decoded` samples really have. Samples that it would spoil are refused."""
    tags = getattr(stored, "tag_v2", {})
    bits = start[_PNG_DEPTH] if stored.format == "PNG" else max(tags.get(ExifTags.Base.BitsPerSample, (8,)))
    if bits > 8 * decoded.itemsize:
        raise ArgumentError(
            f"{label} has several channels of {bits} bits, of which Pillow would keep only 8",
            hint="save each channel as a grey picture, or decode it with imagecodecs.imread and save it as .npy",
        )
    if start.startswith(b"MM") and stored.mode in ("I", "F") and stored.info.get("compression") != "raw":
        raise ArgumentError(
            f"{label} is a compressed big-endian TIFF, whose {bits}-bit samples Pillow would scramble",
            hint="save it uncompressed, or decode it with tifffile.imread and save it as .npy",
        )
    if tags and decoded.kind in "iu" and bits == 8 * decoded.itemsize:  # Pillow ignores the sign of some
        kind = "i" if _TIFF_SIGNED in tags.get(ExifTags.Base.SampleFormat, ()) else "u"
        return np.dtype(f"{decoded.byteorder}{kind}{decoded.itemsize}")
    return decoded


def check(shapes: Mapping[str, tuple[int, ...]]) -> None:
    if len(shapes) > 1:
        raise ArgumentError("an image file holds one result", hint="use -o NAME=FILE for each")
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
    encoded = BytesIO()
    try:
        picture.save(encoded, encoder, **_EXACT.get(encoder, {}))
    except ValueError as error:  # such as a side too long for the format
        raise ArgumentError(f"{name} cannot be written as .{extension}: {error}") from None
    file.write(encoded.getbuffer())
    if encoder in ("BMP", "GIF", "WEBP"):  # each lacks some channels or colours
        back = read(Request(name, encoded.getvalue(), None, None))
        if not np.array_equal(back, np.asarray(picture)):
            warnings.warn(f"{name} cannot be stored exactly as .{extension}; use .png to keep it exact", stacklevel=1)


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
