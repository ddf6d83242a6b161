"""Six programs of other kinds, types and shapes, to show whether the passes serve more than the first eighteen."""

import numpy as np

from benchmarks.inputs import as_type, integers, normal, row_starts
from benchmarks.peers import loader
from benchmarks.rows import Row, Suite

ROWS = [
    Row(
        "gravity",
        {"p": as_type(normal("n 3"), np.float64), "m": as_type(normal("n"), np.float64)},
        {"n": 2000},
        """
        d[i,j,c] = p[j,c] - p[i,c]
        out[i,c] = sum_j d[i,j,c] * m[j] / (sum_k d[i,j,k]**2 + 0.01)**1.5
        """,
        flops=lambda n: 2 * 20 * n * n,  # a float64 takes two float32's lanes
        tolerance=1e-10,
    ),
    Row(
        "int8_scores",
        {
            "q": as_type(integers("i k", below="256"), np.int8),
            "d": as_type(integers("n k", below="256"), np.int8),
            "scale": normal("n"),
        },
        {"i": 8, "n": 30000, "k": 384},
        "out[i,n] = sum_k(q[i,k] * d[n,k]) * scale[n]",
        flops=lambda i, n, k: i * n * k,
    ),
    Row(
        "residual_rms",
        {name: as_type(normal(axes), np.float16) for name, axes in (("x", "b e"), ("r", "b e"), ("g", "e"))},
        {"b": 1000, "e": 2560},
        """
        z[b,e] = x[b,e] + r[b,e]
        out[b,e] = z[b,e] * rsqrt(mean_e z[b,e]**2 + 1e-6) * g[e]
        """,
        flops=lambda b, e: 6 * b * e,
        tolerance=3e-3,
    ),
    Row(
        "sparse_product",
        {
            "start": row_starts,
            "value": normal("k"),
            "column": integers("k", below="r", dtype=np.int32),
            "x": normal("r"),
        },
        {"r": 50000, "k": 1_000_000},
        "out[r] = sum_{start[r] <= k < start[r+1]} value[k] * x[column[k]]",
        flops=lambda r, k: 2 * k,
    ),
    Row(
        "batch_norm",
        {"x": normal("n c i j"), "g": normal("c"), "b": normal("c")},
        {"n": 64, "c": 160, "i": 14, "j": 14},
        """
        mu[c] = mean_{n,i,j} x[n,c,i,j]
        v[c] = mean_{n,i,j} (x[n,c,i,j] - mu[c])**2
        out[n,c,i,j] = relu((x[n,c,i,j] - mu[c]) * rsqrt(v[c] + 1e-5) * g[c] + b[c])
        """,
        flops=lambda n, c, i, j: 9 * n * c * i * j,
    ),
    Row(
        "time_warping",
        {"a": normal("p i"), "b": normal("p j")},
        {"p": 128, "i": 150, "j": 130},
        """
        d[p,i,j] = abs(a[p,i] - b[p,j]) + (0 if i == 0 and j == 0 else
            min(pad(d[p,i-1,j], inf), pad(d[p,i,j-1], inf), pad(d[p,i-1,j-1], inf)))
        out[p] = d[p,-1,-1]
        """,
        flops=lambda p, i, j: 5 * p * i * j,
    ),
]

SUITE = Suite(
    ROWS,
    {name: loader(f"{name.partition('.')[0]}_further") for name in ("numpy", "torch", "torch.compile", "jax", "numba")},
    reference="numpy",
)
