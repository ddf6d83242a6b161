"""Matrix products of several shapes, layouts and types beside BLAS, and convolutions beside PyTorch's."""

from functools import partial
from operator import matmul

import numpy as np

from benchmarks.inputs import as_type, normal
from benchmarks.rows import Function, Row, Suite

# The axes of a and b.
PLAIN = "i k", "k j"
LINEAR = "i k", "j k"  # as a linear layer keeps its weights
GRADIENT = "k i", "k j"
BATCHED = "n i k", "n k j"

PRODUCTS = {
    "large": (PLAIN, {"i": 2048, "j": 2048, "k": 2048}),
    "weight_gradient": (GRADIENT, {"i": 512, "j": 768, "k": 4096}),
    "one_row": (PLAIN, {"i": 1, "j": 4096, "k": 1024}),
    "three_rows": (PLAIN, {"i": 3, "j": 4096, "k": 1024}),
    "eight_rows": (PLAIN, {"i": 8, "j": 4096, "k": 1024}),
    "fifteen_rows": (PLAIN, {"i": 15, "j": 4096, "k": 1024}),
    "linear_three_rows": (LINEAR, {"i": 3, "j": 4096, "k": 1024}),
    "linear_eight_rows": (LINEAR, {"i": 8, "j": 4096, "k": 1024}),
    "linear_forty_rows": (LINEAR, {"i": 40, "j": 3072, "k": 768}),
    "linear_odd": (LINEAR, {"i": 1001, "j": 1003, "k": 999}),
    "small": (PLAIN, {"i": 128, "j": 128, "k": 128}),
    "tall": (PLAIN, {"i": 50000, "j": 64, "k": 64}),
    "deep": (LINEAR, {"i": 96, "j": 96, "k": 50000}),
    "batched": (BATCHED, {"n": 48, "i": 128, "j": 128, "k": 64}),
    "float64": (PLAIN, {"i": 1024, "j": 1024, "k": 1024}),
}

# The sizes, the stride and the padding, with channels first. The images and the filters are square.
CONVOLUTIONS = {
    "stem": ({"n": 2, "c": 3, "side": 224, "o": 64, "taps": 7}, 2, 3),
    "convolution": ({"n": 4, "c": 64, "side": 56, "o": 64, "taps": 3}, 1, 1),
    "downsampling": ({"n": 4, "c": 128, "side": 28, "o": 256, "taps": 3}, 2, 1),
}


def product(name: str, axes: tuple[str, str], sizes: dict[str, int]) -> Row:
    a, b = (each.replace(" ", ",") for each in axes)
    dtype = np.dtype(np.float64 if name == "float64" else np.float32)
    return Row(
        name,
        {"a": as_type(normal(axes[0]), dtype), "b": as_type(normal(axes[1]), dtype)},
        sizes,
        f"out[{'n,' * ('n' in sizes)}i,j] = sum_k a[{a}]*b[{b}]",
        flops=lambda i, j, k, n=1: 2 * n * i * j * k * dtype.itemsize / 4,  # a float64 takes two float32's lanes
    )


def convolution(name: str, sizes: dict[str, int], stride: int, padding: int) -> Row:
    length = f"(shape(x,2) + {2 * padding} - shape(w,2)) // {stride} + 1"
    window = f"pad(x[n, c, {stride}*i + r - {padding}, {stride}*j + s - {padding}])"
    return Row(
        name,
        {"x": normal("n c side side"), "w": normal("o c taps taps")},
        sizes,
        f"out[n, o, i < {length}, j < {length}] = sum_{{c,r,s}} {window} * w[o,c,r,s]",
        flops=lambda n, c, side, o, taps: 2 * n * c * o * (taps * ((side + 2 * padding - taps) // stride + 1)) ** 2,
    )


def with_blas() -> dict[str, Function]:
    """NumPy and PyTorch spell these alike, and each brings its own BLAS."""
    by_axes = {PLAIN: matmul, BATCHED: matmul, LINEAR: lambda a, b: a @ b.T, GRADIENT: lambda a, b: a.T @ b}
    return {name: by_axes[axes] for name, (axes, _) in PRODUCTS.items()}


def with_torch() -> dict[str, Function]:
    from torch.nn.functional import conv2d

    found = {name: partial(conv2d, stride=stride, padding=pad) for name, (_, stride, pad) in CONVOLUTIONS.items()}
    return with_blas() | found


ROWS = [
    *(product(name, *row) for name, row in PRODUCTS.items()),
    *(convolution(name, *row) for name, row in CONVOLUTIONS.items()),
]

SUITE = Suite(ROWS, {"numpy": with_blas, "torch": with_torch}, reference="torch")
