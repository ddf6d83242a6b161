"""The further rows in NumPy and SciPy."""

import numpy as np
from scipy import sparse
from scipy.spatial.distance import cdist

from benchmarks.inputs import Array


def gravity(p: Array, m: Array) -> Array:
    squares = cdist(p, p, "sqeuclidean") + 0.01
    pull = m / (squares * np.sqrt(squares))
    return pull @ p - pull.sum(1, keepdims=True) * p


def int8_scores(q: Array, d: Array, scale: Array) -> Array:
    return q.astype(scale.dtype) @ d.astype(scale.dtype).T * scale


def residual_rms(x: Array, r: Array, g: Array) -> Array:
    z = np.add(x, r, dtype=np.result_type(x, np.float32))
    z *= 1 / np.sqrt(np.einsum("be,be->b", z, z)[:, None] / z.shape[1] + 1e-6)
    return (z * g).astype(x.dtype)


def sparse_product(start: Array, value: Array, column: Array, x: Array) -> Array:
    return sparse.csr_array((value, column, start), shape=(len(x), len(x))) @ x


def batch_norm(x: Array, g: Array, b: Array) -> Array:
    out = x - x.mean((0, 2, 3), keepdims=True)
    variance = np.einsum("ncij,ncij->c", out, out) / (x.size // len(g))
    out *= (g / np.sqrt(variance + 1e-5))[:, None, None]
    out += b[:, None, None]
    return np.maximum(out, 0, out=out)


def time_warping(a: Array, b: Array) -> Array:
    """One anti-diagonal at a time, for all pairs at once."""
    rows, columns = a.shape[1], b.shape[1]
    a, flipped = a.T.copy(), b.T[::-1].copy()
    older, old = np.full((2, rows + 1, len(b)), np.inf, a.dtype)
    older[0] = 0
    for diagonal in range(rows + columns - 1):
        first, stop = max(0, diagonal - columns + 1), min(rows, diagonal + 1)
        cost = abs(a[first:stop] - flipped[columns - 1 - diagonal + first :][: stop - first])
        new = np.full_like(old, np.inf)
        new[first + 1 : stop + 1] = cost + np.minimum(
            np.minimum(old[first:stop], old[first + 1 : stop + 1]), older[first:stop]
        )
        older, old = old, new
    return old[-1]
