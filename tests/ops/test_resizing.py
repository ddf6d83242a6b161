"""Antialiased and bicubic resizing, beside PyTorch's on floats and Pillow's on bytes."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import tdsl

torch = pytest.importorskip("torch")
Image = pytest.importorskip("PIL.Image")

RESIZES = {"bilinear": tdsl.resize_bilinear, "bicubic": tdsl.resize_bicubic}
FILTERS = [("bilinear", False, True), ("bicubic", False, True), ("bicubic", False, False), ("bicubic", True, False)]


def sizes(rng, longest):
    """An old and a new height and width, as often short as long. Some stay the same, or are doubled or halved."""
    old, new = np.exp(rng.uniform(0, np.log(longest), (2, 2))).astype(int)
    new = np.where(rng.random(2) < 0.3, np.ceil(old * rng.choice([0.5, 1, 2], 2)).astype(int), new)
    return old.tolist(), new.tolist()


def by_pillow(pixels, size, mode):
    """Since version 13, Pillow goes down first if the height shrinks by over twice what the width does."""
    picture, (rows, columns), method = Image.fromarray(pixels), size, Image.Resampling[mode.upper()]
    if picture.height - rows > max(2 * (picture.width - columns), 0):
        picture = picture.resize((columns, picture.height), method)
    return np.asarray(picture.resize((columns, rows), method))


def check_bytes(pixels, size, mode):
    image = np.atleast_3d(pixels)
    expected = np.atleast_3d(by_pillow(pixels, size, mode))
    assert_array_equal(RESIZES[mode](image, size, antialias=True).numpy(), expected, strict=True)
    planes = tdsl.interpolate(image.transpose(2, 0, 1), size, mode, antialias=True).numpy()
    assert_array_equal(planes, expected.transpose(2, 0, 1), strict=True)
    assert planes.flags.c_contiguous


def check_floats(rng, shape, size, mode, align_corners, antialias):
    size = [size[0], max(size[1], 2)]  # with antialias, PyTorch can repeat the first row of a single column
    x = rng.random(shape, np.float32)
    theirs, ours = torch.tensor(x).double().requires_grad_(), tdsl.tensor(x, requires_grad=True)
    expected = torch.nn.functional.interpolate(theirs, size, None, mode, align_corners, antialias=antialias)
    found = tdsl.interpolate(ours, size, mode, align_corners, antialias=antialias)
    cotangent = rng.random(found.shape, np.float32)
    expected.backward(torch.tensor(cotangent).double())
    found.backward(cotangent)
    assert found.dtype == np.float32
    assert_allclose(found.numpy(), expected.detach(), atol=2e-6)
    assert_allclose(ours.grad.numpy(), theirs.grad, rtol=1e-5, atol=1e-5)


@pytest.mark.parametrize("mode", RESIZES)
@pytest.mark.parametrize("colours", [(), (3,)])
def test_bytes_are_pillows(mode, colours):
    rng = np.random.default_rng(0)
    with tdsl.config.override(backend="numpy"):
        for levels in [np.arange(256), [0, 255]] * 8:  # black and white overshoot, and so are clamped
            shape, size = sizes(rng, 90)
            check_bytes(rng.choice(levels, (*shape, *colours)).astype(np.uint8), size, mode)


@pytest.mark.parametrize(("mode", "align_corners", "antialias"), FILTERS)
def test_floats_and_their_gradients_are_pytorchs(mode, align_corners, antialias):
    rng = np.random.default_rng(0)
    with tdsl.config.override(backend="numpy"):
        for _ in range(12):
            shape, size = sizes(rng, 50)
            check_floats(rng, (2, 2, *shape), size, mode, align_corners, antialias)


@pytest.mark.parametrize("mode", RESIZES)
@pytest.mark.parametrize("shape", [(9, 1), (9, 6), (1, 6)])
def test_a_single_column_of_floats_is_pillows(mode, shape):
    x = np.random.default_rng(0).random(shape, np.float32)
    assert_allclose(tdsl.interpolate(x, (4, 1), mode, antialias=True), by_pillow(x, (4, 1), mode), atol=1e-6)


def test_generated_code():
    rng = np.random.default_rng(0)
    with tdsl.config.override(backend="cython"):
        check_bytes(rng.integers(256, size=(150, 211, 3), dtype=np.uint8), [170, 64], "bicubic")
        check_floats(rng, (1, 3, 150, 211), [64, 230], "bilinear", False, True)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(20))
def test_generated_code_at_any_size(seed):
    rng = np.random.default_rng(seed)
    with tdsl.config.override(backend="cython"):
        shape, size = sizes(rng, 2000)
        colours = (3,) * (seed // 2 % 2)
        check_bytes(rng.integers(256, size=(*shape, *colours), dtype=np.uint8), size, list(RESIZES)[seed % 2])
        shape, size = sizes(rng, 400)
        check_floats(rng, (2, 3, *shape), size, *FILTERS[seed % 4])


@pytest.mark.parametrize("mode", RESIZES)
def test_an_infinity_reaches_only_the_pixels_that_take_from_it(mode):
    x = np.ones((1, 40, 1))
    x[0, 20] = np.inf
    assert_array_equal(RESIZES[mode](x, (1, 40), antialias=True).numpy(), x)
    halved = RESIZES[mode](x, (1, 20), antialias=True).numpy()
    assert np.flatnonzero(~np.isfinite(halved)).tolist() == {"bilinear": [9, 10], "bicubic": [8, 9, 10, 11]}[mode]


@pytest.mark.parametrize(
    ("dtype", "antialias", "expected"),
    [
        ("uint8", True, "uint8"),
        ("uint8", False, "float32"),
        ("int16", True, "float32"),
        ("float16", True, "float16"),
        ("complex128", True, "complex128"),
    ],
)
def test_dtypes_and_empty_shapes(dtype, antialias, expected):
    for shape, size in [((2, 5, 4, 3), (3, 7)), ((0, 5, 4, 3), (3, 7)), ((5, 4, 0), (3, 7)), ((0, 4, 3), (0, 7))]:
        found = tdsl.resize_bicubic(np.full(shape, 9, dtype), size, antialias=antialias).numpy()
        assert_allclose(found, np.full((*shape[:-3], *size, shape[-1]), 9, expected), rtol=1e-6, strict=True)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda x: tdsl.resize_bilinear(x, 2, True, antialias=True), tdsl.ArgumentError, "with align_corners"),
        (lambda x: tdsl.interpolate(x, 2, "nearest", antialias=True), tdsl.ArgumentError, "antialias goes with"),
        (lambda x: tdsl.resize_bicubic(x[:0], 2), tdsl.ShapeError, "nothing to resize"),
        (lambda x: tdsl.resize_bicubic(x[0, 0], 2), tdsl.ShapeError, "must be NHWC"),
    ],
)
def test_refusals(call, error, words):
    with pytest.raises(error, match=words):
        call(np.ones((4, 4, 3)))


@pytest.mark.parametrize("view", [lambda x: x, lambda x: x[::-1, 1:], lambda x: x[..., 0].T, lambda x: x[..., 0] / 2])
def test_pillow_takes_a_tensor(view):
    x = view(tdsl.tensor(np.arange(60, dtype=np.uint8).reshape(4, 5, 3)))
    assert_array_equal(np.asarray(Image.fromarray(x)), x.numpy(), strict=True)


@pytest.mark.parametrize("mode", RESIZES)
def test_two_axes_are_a_grey_picture(mode):
    pixels = np.random.default_rng(0).integers(0, 256, (9, 14), np.uint8)
    assert_array_equal(RESIZES[mode](pixels, (5, 6), antialias=True).numpy(), by_pillow(pixels, (5, 6), mode))
    assert RESIZES[mode](pixels, (5, 6)).shape == (5, 6)
    assert_array_equal(tdsl.resize_nearest_neighbor(pixels, (3, 7)).numpy(), pixels[::3, ::2])
