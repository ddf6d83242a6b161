"""Masked attention, triangular products and pair sums beside PyTorch, and the unmasked rows to compare them with."""

import numpy as np
from numpy.typing import DTypeLike

from benchmarks.inputs import as_type, normal
from benchmarks.peers import loader
from benchmarks.rows import Row, Suite

SCORES = "s[h,i,j] = sum_d q[h,i,d]*k[h,j,d] / 8"
SOFTMAX = """
    p[h,i,j] = exp(s[h,i,j] - max_j s[h,i,j])
    out[h,i,d] = sum_j p[h,i,j]*v[h,j,d] / sum_j p[h,i,j]
"""
CAUSAL = f"{SCORES} if j <= i else -inf {SOFTMAX}"
WINDOW = f"{SCORES} if i - 256 < j <= i else -inf {SOFTMAX}"


def attention(name: str, program: str, heads: int, tokens: int, keys: float, dtype: DTypeLike = np.float32) -> Row:
    """A query looks at `keys` keys, on average."""
    lanes = np.dtype(dtype).itemsize / 4
    inputs = {each: as_type(normal("h n d"), dtype) for each in "qkv"}
    return Row(name, inputs, {"h": heads, "n": tokens, "d": 64}, program, lambda h, n, d: 4 * h * n * keys * d * lanes)


def product(name: str, program: str, share: float) -> Row:
    return Row(name, {"a": normal("n n"), "b": normal("n n")}, {"n": 1024}, program, lambda n: 2 * n**3 * share)


def pairs(name: str, over: str, share: float) -> Row:
    program = f"r[i,j] = sum_c (x[i,c] - x[j,c])**2; out = sum_i sum_{over} rsqrt(r[i,j] + 0.01)"
    return Row(name, {"x": normal("n c")}, {"n": 6000, "c": 3}, program, lambda n, c: (3 * c + 3) * n * n * share)


ROWS = [
    attention("unmasked", SCORES + SOFTMAX, 4, 4096, keys=4096),
    attention("causal", CAUSAL, 4, 4096, keys=2048),
    attention("causal_bound", SCORES + SOFTMAX.replace("_j", "_{j<=i}"), 4, 4096, keys=2048),
    attention("causal_added", f"{SCORES} + (0 if j <= i else -inf) {SOFTMAX}", 4, 4096, keys=2048),
    attention("causal_short", CAUSAL, 12, 1024, keys=512),
    attention("causal_long", CAUSAL, 2, 8192, keys=4096),
    attention("causal_odd", CAUSAL, 7, 1501, keys=751),
    attention("causal_float64", CAUSAL, 6, 2048, keys=1024, dtype=np.float64),
    attention("window", WINDOW, 8, 2048, keys=256),
    attention("window_long", WINDOW, 8, 8192, keys=256),
    attention("blocks", f"{SCORES} if i // 384 == j // 384 else -inf {SOFTMAX}", 8, 3072, keys=384),
    product("product", "out[i,j] = sum_k a[i,k]*b[k,j]", 1),
    product("triangular_operand", "out[i,j] = sum_{k<=i} a[i,k]*b[k,j]", 0.5),
    product("triangular_result", "out[i,j] = sum_k a[i,k]*b[k,j] if j <= i else 0", 0.5),
    pairs("all_pairs", "j", 1),
    pairs("distinct_pairs", "{j<i}", 0.5),
]

SUITE = Suite(ROWS, {"torch": loader("torch_masks")}, reference="torch")
