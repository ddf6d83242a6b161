"""Pictures keep every bit, or are refused."""

import struct
import zlib
from pathlib import Path

import numpy as np
import pytest

from tdsl.cli.values import load

Image = pytest.importorskip("PIL.Image", reason="Pillow is not installed")

COPY = "'y[...] = x[...]'"


def save_deep_png(samples):
    def chunk(content):
        return struct.pack(">I", len(content) - 4) + content + struct.pack(">I", zlib.crc32(content))

    rows, columns, channels = samples.shape
    header = struct.pack(">IIBBBBB", columns, rows, 16, {1: 0, 2: 4, 3: 2, 4: 6}[channels], 0, 0, 0)
    data = zlib.compress(b"".join(b"\0" + row.astype(">u2").tobytes() for row in samples))
    Path("x.png").write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, [b"IHDR" + header, b"IDAT" + data, b"IEND"])))


def save_tiff(samples, order="<", compressed=False):
    rows, columns, channels = samples.shape
    data = samples.astype(samples.dtype.newbyteorder(order)).tobytes()
    data = zlib.compress(data) if compressed else data
    tags = {256: columns, 257: rows, 258: 8 * samples.itemsize, 259: 8 if compressed else 1}
    tags |= {262: 1 if channels == 1 else 2, 273: 8, 277: channels, 279: len(data)}
    tags |= {339: 2 if samples.dtype.kind == "i" else 1}
    folder = b"".join(struct.pack(f"{order}HHIHH", tag, 3, 1, value, 0) for tag, value in tags.items())
    start = (b"II" if order == "<" else b"MM") + struct.pack(f"{order}HI", 42, 8 + len(data))
    Path("x.tif").write_bytes(start + data + struct.pack(f"{order}H", len(tags)) + folder + bytes(4))


@pytest.mark.parametrize(
    ("name", "save", "channels"),
    [*[("x.png", save_deep_png, channels) for channels in (2, 3, 4)], ("x.tif", save_tiff, 3)],
)
def test_sixteen_bits_are_kept_in_grey_and_refused_in_colour(shell, name, save, channels):
    save(np.array([[[0x1234], [0xFFFE]]], np.uint16))
    assert load("x", name).tolist() == [[0x1234, 0xFFFE]]
    save(np.full((1, 2, channels), 0x1234, np.uint16))
    assert "16 bits" in shell.error(f"{COPY} x={name}")


@pytest.mark.parametrize("dtype", ["int8", "uint8", "int16", "uint16", "int32", "uint32"])
def test_a_tiff_keeps_its_signs(dtype):
    extremes = [np.iinfo(dtype).min, np.iinfo(dtype).max]
    save_tiff(np.array(extremes, dtype).reshape(1, 2, 1))
    assert load("x", "x.tif").tolist() == [extremes]


def test_a_big_endian_tiff_is_right_or_refused(shell):
    samples = np.array([[[-300], [5]]], np.int16)
    for options in ({"order": ">"}, {"compressed": True}):
        save_tiff(samples, **options)
        assert load("x", "x.tif").tolist() == [[-300, 5]]
    save_tiff(samples, ">", compressed=True)
    assert "compressed big-endian" in shell.error(f"{COPY} x=x.tif")


@pytest.mark.parametrize("extension", ["png", "bmp", "gif", "tif"])
def test_a_palette_gives_colours_or_ids(shell, extension):
    ids, colours = np.array([[0, 1], [2, 1]], np.uint8), np.array([[0, 0, 0], [128, 0, 0], [0, 128, 0]], np.uint8)
    picture = Image.fromarray(ids)
    picture.putpalette(colours.tobytes())
    picture.save(f"x.{extension}")
    np.testing.assert_array_equal(load("x", f"x.{extension}"), colours[ids], strict=True)
    np.testing.assert_array_equal(load("x", f"x.{extension}:index"), ids, strict=True)
    assert ":index" in shell.error(f"'y[i,j] = x[i,j]' x=x.{extension}")


def test_a_picture_without_a_palette_has_no_indices(shell):
    Image.new("RGB", (2, 2)).save("x.png")
    assert "no palette" in shell.error(f"{COPY} x=x.png:index")
    assert "did you mean index" in shell.error(f"{COPY} x=x.png:indx")


@pytest.mark.parametrize(
    ("extension", "exact"),
    [("png", (1, 2, 3, 4)), ("tif", (1, 2, 3, 4)), ("bmp", (1, 3)), ("webp", (3, 4)), ("gif", (1,))],
)
def test_a_picture_reads_back_or_says_that_it_will_not(shell, extension, exact):
    for channels in {*exact, 1, 3, 4}:
        pixels = np.random.default_rng(1).integers(256, size=(20, 30, channels), dtype=np.uint8).squeeze()
        np.save("x.npy", pixels)
        messages = shell.run(f"{COPY} x=x.npy -o y.{extension}").stderr
        assert np.array_equal(load("x", f"y.{extension}"), pixels) == (channels in exact)
        assert ("cannot be stored exactly" in messages) == (channels not in exact)


@pytest.mark.parametrize("extension", ["png", "jpg", "tif", "webp"])
@pytest.mark.parametrize("orientation", [1, 6])
def test_the_header_gives_the_shape_of_the_pixels(extension, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    Image.new("RGB", (700, 600)).save(f"x.{extension}", exif=exif)
    shapes = {load("x", f"x.{extension}", data_needed=needed).shape for needed in (True, False)}
    assert shapes == {(600, 700, 3) if orientation == 1 else (700, 600, 3)}
