"""Products with quantised weights, beside PyTorch's dynamic `Linear`, SimSIMD, and BLAS on float weights."""

import numpy as np
from numpy.typing import DTypeLike

from benchmarks.inputs import Array, Maker, Sizes, as_type, integers, normal, shape, transformed
from benchmarks.peers import loader
from benchmarks.rows import Row, Suite

_FEATURES = 4096


def _bits(axes: str, dtype: DTypeLike) -> Maker:
    """Any value of the type."""
    return as_type(integers(axes, below=str(2**32)), dtype)


def _seven_bits(rng: np.random.Generator, sizes: Sizes) -> Array:
    """Floats that PyTorch quantises without loss, so that its result can be held to the same tolerance."""
    return rng.integers(-64, 64, shape("s e", sizes)).astype(np.float32) / 16


def _product(name: str, program: str, rows: int = 1, group: int = 32, bits: int = 4, **inputs: Maker) -> Row:
    """`s` rows by `o` outputs. The `e` features are `g` groups of `k`, in `bytes` or `words`, or `h` to a group."""
    sizes = {"s": rows, "o": _FEATURES, "e": _FEATURES, "g": _FEATURES // group, "k": group}
    sizes |= {"bytes": _FEATURES * bits // 8, "words": _FEATURES * bits // 32, "h": group * bits // 8}
    usual = {"x": normal("s e"), "w": _bits("o bytes", np.uint8), "sc": normal("o g")}
    return Row(name, usual | inputs, sizes, program, flops=lambda s, o, e, **_: 2 * s * o * e)


def _scores(name: str, queries: int, points: int, length: int) -> Row:
    return Row(
        name,
        {"q": _bits("i k", np.int8), "d": _bits("n k", np.int8)},
        {"i": queries, "n": points, "k": length},
        "y[i,n] = sum_k q[i,k]*d[n,k]",
        flops=lambda i, n, k: i * n * k,
    )


_BYTES = "y[s,o] = sum_g sc[o,g] * sum_k x[s,(g,k)]*w[o,g,k]"
_NIBBLES = "y[s,o] = sum_e x[s,e] * (((w[o,e//2] >> 4*(e%2)) & 15) - 8) * sc[o,e//32]"

ROWS = [
    _product(
        "int8_weights",
        "y[s,o] = sum_e(x[s,e]*w[o,e]) * sc[o]",
        x=_seven_bits,
        w=_bits("o e", np.int8),
        sc=transformed(normal("o"), np.exp),
    ),
    _product("bytes", _BYTES, w=_bits("o g k", np.int8)),
    _product("nibbles", _NIBBLES),
    _product("nibbles_24_rows", _NIBBLES, rows=24),
    _scores("int8_scores", 16, 20000, 384),
    _scores("int8_scores_1_query", 1, 20000, 768),
    _product("bytes_8_rows", _BYTES, rows=8, w=_bits("o g k", np.int8)),
    _product("nibbles_3_rows", _NIBBLES, rows=3),
    _product(
        "zero_points",
        """
        d[o,e] = (w[o,e] - z[o,e//64]) * sc[o,e//64]
        y[s,o] = sum_e x[s,e] * d[o,e]
        """,
        group=64,
        bits=8,
        sc=as_type(normal("o g"), np.float16),
        z=_bits("o g", np.uint8),
    ),
    _product(
        "halves",
        "y[s,o] = sum_{g,j<2,k} x[s,(g,j,k)] * ((w[o,g,k] >> 4*j & 15) - 8) * sc[o,g]",
        w=_bits("o g h", np.uint8),
        sc=as_type(normal("o g"), np.float16),
    ),
    _product(
        "words",
        "y[s,o] = sum_e x[s,e] * ((w[o,e//8] >> 4*(e%8) & 15) - 8) * sc[o,e//128]",
        group=128,
        w=_bits("o words", np.int32),
    ),
    _product(
        "two_bits",
        "y[s,o] = sum_e x[s,e] * ((w[o,e//4] >> 2*(e%4) & 3) - 2) * sc[o,e//16]",
        group=16,
        bits=2,
    ),
    _product(
        "integer_groups",
        "y[s,o] = sum_g sc[o,g] * xs[s,g] * sum_k x[s,g,k]*w[o,g,k]",
        x=_bits("s g k", np.int8),
        w=_bits("o g k", np.int8),
        xs=normal("s g"),
    ),
    _product(
        "integer_nibbles",
        "y[s,o] = sum_g sc[o,g] * xs[s,g] * sum_k x[s,g,k] * ((w[o,g,k//2] >> 4*(k%2) & 15) - 8)",
        x=_bits("s g k", np.int8),
        w=_bits("o g h", np.uint8),
        xs=normal("s g"),
    ),
]

SUITE = Suite(ROWS, {name: loader(f"{name}_quantised") for name in ("numpy", "torch", "simsimd")}, reference="numpy")
