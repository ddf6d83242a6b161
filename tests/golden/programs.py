"""The programs whose generated code is kept. Between them they reach every pass and every kind of schedule."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from benchmarks import suites


class Program(NamedTuple):
    text: str
    inputs: Callable[[], dict]
    backward: bool = False  # keep the code of its backward pass instead


def array(*shape, dtype=np.float32):
    return np.zeros(shape, dtype)


WORKLOADS = {
    row.name: Program(row.program, partial(row.arrays, row.sizes))
    for suite in ("forward", "further")
    for row in suites.load(suite).rows
}

OTHERS = {
    "long_sum": Program("y = sum_i x[i]", lambda: {"x": array(100_000)}),
    "long_argmax": Program("y = argmax_i x[i]", lambda: {"x": array(100_000, dtype=np.float64)}),
    "column_extremes": Program(
        "lo[j] = min_i x[i,j]; hi[j] = max_i x[i,j]", lambda: {"x": array(500, 300, dtype=np.int16)}
    ),
    "product_and_tests": Program(
        "p[i] = prod_j x[i,j]; a[i] = any_j(x[i,j] > 1); b[i] = all_j(x[i,j] > 0)", lambda: {"x": array(200, 100)}
    ),
    "transposed_product": Program(
        "c[i,j] = sum_k a[i,k]*b[k,j]", lambda: {"a": array(200, 300).T, "b": array(200, 100)}
    ),
    "chain_of_products": Program(
        "y[i] = sum_{j,k} a[i,j]*b[j,k]*v[k]", lambda: {"a": array(300, 200), "b": array(200, 400), "v": array(400)}
    ),
    "padded_convolution": Program(
        "y[o,i<shape(x,1)] = sum_{c,k} pad(x[c,i+k-2])*w[o,c,k]",
        lambda: {"x": array(32, 500), "w": array(64, 32, 5)},
    ),
    "boundaries": Program("y[i] = x[i] + x[wrap(i+1)] - x[reflect(i-2)]", lambda: {"x": array(1000)}),
    "upsampling": Program("y[i<2*shape(x,0), j<2*shape(x,1)] = x[i//2, j//2]", lambda: {"x": array(100, 100)}),
    "histogram": Program("h[x[i] < 256] += 1", lambda: {"x": array(100_000, dtype=np.uint8)}),
    "scatter_max": Program("y[at[i] < 50] max= x[i]", lambda: {"at": array(1000, dtype=np.int32), "x": array(1000)}),
    "complex_rotation": Program(
        "y[i] = z[i] * exp(complex(0, t[i])) / (z[i] + 1)",
        lambda: {"z": array(1000, dtype=np.complex64), "t": array(1000)},
    ),
    "reversed_strided": Program("y[i] = x[i] if x[i] > 0 else a * x[i]", lambda: {"x": array(2000)[::-2], "a": 0.1}),
    "interleaved_pixels": Program("y[i,j,c] = uint8(255 * x[c,i,j])", lambda: {"x": array(3, 100, 100)}),
    "backward_scan": Program("s[i] = x[i] + 0.9 * pad(s[i+1])", lambda: {"x": array(1000, dtype=np.float64)}),
    "nibbles": Program(
        "y[o] = sum_e x[e] * ((w[o,e//2] >> 4*(e%2) & 15) - 8) * sc[o,e//32]",
        lambda: {"x": array(512), "w": array(100, 256, dtype=np.uint8), "sc": array(100, 16)},
    ),
    "softmax_backward": WORKLOADS["softmax"]._replace(backward=True),
    "layer_norm_backward": WORKLOADS["layer_norm"]._replace(backward=True),
    "gather_backward": WORKLOADS["embedding_bag"]._replace(backward=True),
    "extremes_backward": Program("y[i] = max_j x[i,j] + prod_j x[i,j]", lambda: {"x": array(200, 100)}, backward=True),
}

PROGRAMS = WORKLOADS | OTHERS
