"""The further rows as Numba loops. Numba has no float16 on the CPU."""

import math

import numpy as np
from numba import float32, int32, prange

from benchmarks.inputs import Array
from benchmarks.peers.with_numba import parallel


@parallel
def gravity(p: Array, m: Array) -> Array:
    x, y, z = p[:, 0].copy(), p[:, 1].copy(), p[:, 2].copy()
    out = np.empty_like(p)
    for i in prange(len(p)):
        fx = fy = fz = 0.0
        for j in range(len(p)):
            dx, dy, dz = x[j] - x[i], y[j] - y[i], z[j] - z[i]
            squares = dx * dx + dy * dy + dz * dz + 0.01
            pull = m[j] / (squares * math.sqrt(squares))
            fx, fy, fz = fx + dx * pull, fy + dy * pull, fz + dz * pull
        out[i, 0], out[i, 1], out[i, 2] = fx, fy, fz
    return out


@parallel
def int8_scores(q: Array, d: Array, scale: Array) -> Array:
    out = np.empty((len(q), len(d)), np.float32)
    for n in prange(len(d)):
        for i in range(len(q)):
            total = int32(0)
            for k in range(q.shape[1]):
                total = int32(total + int32(q[i, k]) * int32(d[n, k]))
            out[i, n] = float32(total) * scale[n]
    return out


@parallel
def sparse_product(start: Array, value: Array, column: Array, x: Array) -> Array:
    out = np.empty_like(x)
    for r in prange(len(x)):
        total = float32(0)
        for k in range(start[r], start[r + 1]):
            total += value[k] * x[column[k]]
        out[r] = total
    return out


@parallel
def batch_norm(x: Array, g: Array, b: Array) -> Array:
    planes = x.reshape(len(x), len(g), -1)
    out = np.empty_like(planes)
    count = float32(x.size // len(g))
    for c in prange(len(g)):
        total = squares = float32(0)
        for n in range(len(x)):
            for p in range(planes.shape[2]):
                total += planes[n, c, p]
        mean = total / count
        for n in range(len(x)):
            for p in range(planes.shape[2]):
                squares += (planes[n, c, p] - mean) * (planes[n, c, p] - mean)
        scale = g[c] / math.sqrt(squares / count + float32(1e-5))
        for n in range(len(x)):
            for p in range(planes.shape[2]):
                out[n, c, p] = max((planes[n, c, p] - mean) * scale + b[c], float32(0))
    return out.reshape(x.shape)


@parallel
def time_warping(a: Array, b: Array) -> Array:
    out = np.empty(len(a), np.float32)
    far = float32(1e30)  # fastmath assumes that nothing is infinite
    for p in prange(len(a)):
        cells = np.full(b.shape[1], far, np.float32)
        for i in range(a.shape[1]):
            left, diagonal = far, float32(0) if i == 0 else far
            for j in range(len(cells)):
                above = cells[j]
                left = cells[j] = abs(a[p, i] - b[p, j]) + min(left, min(above, diagonal))
                diagonal = above
        out[p] = cells[-1]
    return out
