"""The algorithms as Numba loops. An LSTM's products are left to PyTorch."""

import math

import numpy as np
from numba import prange

from benchmarks.inputs import Array
from benchmarks.peers.with_numba import parallel, serial
from benchmarks.suites.algorithms import DROPPED


@serial
def _dot(a: Array, b: Array) -> float:
    total = 0.0
    for k in range(len(a)):
        total += a[k] * b[k]
    return total


@parallel
def jacobi(u0: Array, steps: int) -> Array:
    u, new = u0.copy(), u0.copy()
    for _ in range(steps):
        for i in prange(len(u) - 2):
            above, row, below, out = u[i], u[i + 1], u[i + 2], new[i + 1]
            for j in range(len(row) - 2):
                out[j + 1] = 0.25 * (above[j + 1] + below[j + 1] + row[j] + row[j + 2])
        u, new = new, u
    return u


@parallel
def fdtd(ex0: Array, ey0: Array, hz0: Array, source: Array) -> tuple[Array, Array, Array]:
    ex, ey, hz = ex0.copy(), ey0.copy(), hz0.copy()
    rows, columns = hz.shape
    for value in source:
        for i in prange(rows):
            if i == 0:
                ey[0, :] = value
            else:
                above = hz[np.int64(i) - 1]
                for j in range(columns):
                    ey[i, j] -= 0.5 * (hz[i, j] - above[j])
            for j in range(columns - 1):
                ex[i, j + 1] -= 0.5 * (hz[i, j + 1] - hz[i, j])
        for i in prange(rows - 1):
            for j in range(columns - 1):
                hz[i, j] -= 0.7 * (ex[i, j + 1] - ex[i, j] + ey[i + 1, j] - ey[i, j])
    return ex, ey, hz


@parallel
def floyd_warshall(w: Array) -> Array:
    d = w.copy()
    np.fill_diagonal(d, 0)
    for k in range(len(d)):
        onward = d[k].copy()  # so that it cannot overlap the row that is written
        for i in prange(len(d)):
            row, first = d[i], d[i, k]
            for j in range(len(row)):
                row[j] = min(row[j], first + onward[j])
    return d


@parallel
def cholesky(a: Array) -> Array:
    out = np.zeros_like(a)
    for j in range(len(a)):
        done = out[j, :j]
        pivot = out[j, j] = math.sqrt(a[j, j] - _dot(done, done))
        for i in prange(j + 1, len(a)):
            out[i, j] = (a[i, j] - _dot(out[i, :j], done)) / pivot
    return out


@serial
def cholesky_by_rows(a: Array) -> Array:
    out = np.zeros_like(a)
    for i in range(len(a)):
        for j in range(i):
            out[i, j] = (a[i, j] - _dot(out[i, :j], out[j, :j])) / out[j, j]
        out[i, i] = math.sqrt(a[i, i] - _dot(out[i, :i], out[i, :i]))
    return out


@serial
def triangular_solve(lower: Array, b: Array) -> Array:
    x = np.empty_like(b)
    for i in range(len(b)):
        x[i] = (b[i] - _dot(lower[i, :i], x[:i])) / lower[i, i]
    return x


@parallel
def nbody(x0: Array, v0: Array, m: Array, steps: int) -> tuple[Array, Array]:
    position, v = x0.T.copy(), v0.copy()
    x, y, z = position[0], position[1], position[2]
    for _ in range(steps):
        for i in prange(len(m)):
            fx = fy = fz = 0.0
            for j in range(len(m)):
                dx, dy, dz = x[j] - x[i], y[j] - y[i], z[j] - z[i]
                squares = dx * dx + dy * dy + dz * dz + 0.01
                pull = m[j] / (squares * math.sqrt(squares))
                fx, fy, fz = fx + dx * pull, fy + dy * pull, fz + dz * pull
            v[i, 0] += 0.001 * fx
            v[i, 1] += 0.001 * fy
            v[i, 2] += 0.001 * fz
        for i in range(len(m)):
            for c in range(3):
                position[c, i] += 0.001 * v[i, c]
    return position.T.copy(), v


@parallel
def mandelbrot(c: Array, most: int) -> Array:
    steps = np.empty(c.shape, np.int64)
    for i in prange(len(c)):  # the picture is symmetric, so two threads get equal work
        for j in range(c.shape[1]):
            x = y = 0.0
            k = 0
            while k < most and x * x + y * y <= 4:
                x, y = x * x - y * y + c[i, j].real, 2 * x * y + c[i, j].imag
                k += 1
            steps[i, j] = k
    return steps


@parallel
def iir_filter(x: Array, b: Array, a: Array) -> Array:
    """The transposed direct form II, which is SciPy's."""
    y = np.empty_like(x)
    order = len(a)
    for c in prange(len(x)):
        state = np.zeros(order + 1, x.dtype)
        for t in range(x.shape[1]):
            given = x[c, t]
            y[c, t] = out = b[0] * given + state[0]
            for k in range(order):
                state[k] = state[k + 1] + b[k + 1] * given - a[k] * out
    return y


@serial
def _middle(a: float, b: float, c: float) -> float:
    return max(min(a, b), min(max(a, b), c))


@serial
def _median(above: Array, row: Array, below: Array, left: int, j: int, right: int) -> float:
    """Of nine values, it is the middle of the columns' largest minimum, middle middle and smallest maximum."""
    a, b, c = above[left], row[left], below[left]
    d, e, f = above[j], row[j], below[j]
    g, h, i = above[right], row[right], below[right]
    low = max(min(a, b, c), min(d, e, f), min(g, h, i))
    high = min(max(a, b, c), max(d, e, f), max(g, h, i))
    return _middle(low, _middle(_middle(a, b, c), _middle(d, e, f), _middle(g, h, i)), high)


@parallel
def median_filter(x: Array) -> Array:
    y = np.empty_like(x)
    last = x.shape[1] - 1
    for i in prange(len(x)):
        above, row, below = x[max(np.int64(i) - 1, 0)], x[i], x[min(np.int64(i) + 1, len(x) - 1)]
        y[i, 0] = _median(above, row, below, 0, 0, 1)
        for j in range(last - 1):
            y[i, j + 1] = _median(above, row, below, j, j + 1, j + 2)
        y[i, last] = _median(above, row, below, last - 1, last, last)
    return y


@parallel
def dropout(x: Array, seed: int) -> Array:
    y = np.empty_like(x)
    scale = np.float32(1 / (1 - DROPPED))
    for b in prange(len(x)):
        for e in range(x.shape[1]):
            y[b, e] = x[b, e] * scale * np.float32(np.random.random() >= DROPPED)
    return y
