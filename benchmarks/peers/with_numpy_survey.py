"""The survey in NumPy and SciPy."""

from functools import reduce

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy import ndimage, sparse, special
from scipy.spatial.distance import pdist

from benchmarks.inputs import Array


def _dots(a: Array, b: Array) -> Array:
    return np.einsum("nk,nk->n", a, b)


def standardise(x: Array) -> Array:
    d = x - x.mean(0)
    d /= np.sqrt(np.einsum("ne,ne->e", d, d) / len(x))
    return d


def skewness(x: Array) -> Array:
    d = x - x.mean(0)
    squares = d * d
    return np.einsum("ne,ne->e", squares, d) / len(x) / squares.mean(0) ** 1.5


def nan_mean(x: Array) -> Array:
    return np.nanmean(x, 0)


def covariance(x: Array) -> Array:
    d = x - x.mean(0)
    return d.T @ d / (len(x) - 1)


def row_correlation(a: Array, b: Array) -> Array:
    u, v = a - a.mean(1, keepdims=True), b - b.mean(1, keepdims=True)
    return _dots(u, v) / np.sqrt(_dots(u, u) * _dots(v, v))


def entropy(p: Array) -> Array:
    q = p / np.einsum("nk->n", p)[:, None]
    return -_dots(q, np.log(q))


def column_argmin(x: Array) -> Array:
    return x.argmin(0)


def histogram(x: Array) -> Array:
    return np.bincount((np.floor(x * 8) + 32).clip(0, 63).astype(np.intp), minlength=64)


def group_mean(x: Array, g: Array) -> Array:
    return np.bincount(g, x, 1000) / np.bincount(g, minlength=1000)


def confusion(truth: Array, guess: Array) -> Array:
    return np.bincount(truth * 21 + guess, minlength=441).reshape(21, 21)


def moving_average(x: Array) -> Array:
    return np.convolve(x, np.full(60, 1 / 60), "valid")


def moving_average_by_totals(x: Array) -> Array:
    totals = np.concatenate([[0], x.cumsum()])
    return (totals[60:] - totals[:-60]) / 60


def rolling_maximum(x: Array) -> Array:
    return ndimage.maximum_filter1d(x, 100)[:, 50:-49]


def drawdown(p: Array) -> Array:
    return 1 - (p / np.maximum.accumulate(p, 1)).min(1)


def expanding_mean(x: Array) -> Array:
    return x.cumsum() / np.arange(1, len(x) + 1)


def fir_filter(x: Array, w: Array) -> Array:
    return np.correlate(x, w)


def frame_energy(x: Array) -> Array:
    frames = sliding_window_view(x, 400)[::160]
    return np.log(_dots(frames, frames) / 400 + 1e-6)


def zero_crossings(x: Array) -> Array:
    below = x < 0
    return np.count_nonzero(below[:, 1:] != below[:, :-1], 1)


def autocorrelation(x: Array) -> Array:
    return np.correlate(x[:-1], x[:-40])


def power_spectrum(z: Array) -> Array:
    return 10 * np.log10(z.real**2 + z.imag**2 + 1e-3)


def cross_spectrum(a: Array, b: Array) -> Array:
    return abs(np.einsum("nk,nk->k", a, b.conj()) / len(a))


def greyscale(x: Array) -> Array:
    red, green, blue = (x[..., c].astype(np.uint16) for c in range(3))
    return ((77 * red + 150 * green + 29 * blue) >> 8).astype(np.uint8)


def frame_difference(a: Array, b: Array) -> Array:
    out = np.maximum(a, b)
    out -= np.minimum(a, b)
    return out


def alpha_blend(a: Array, b: Array, m: Array) -> Array:
    return b + m[..., None] * (a - b)


def gradient_magnitude(x: Array) -> Array:
    p = np.pad(x, 1, "edge")
    return np.sqrt((p[2:, 1:-1] - p[:-2, 1:-1]) ** 2 + (p[1:-1, 2:] - p[1:-1, :-2]) ** 2)


def box_blur(x: Array) -> Array:
    return ndimage.uniform_filter(x, 9)[4:-4, 4:-4]


def dilate(x: Array) -> Array:
    rows = reduce(np.maximum, [x[u : len(x) - 4 + u] for u in range(5)])
    return reduce(np.maximum, [rows[:, v : x.shape[1] - 4 + v] for v in range(5)])


def downsample(x: Array) -> Array:
    rows = x[::2] + x[1::2]
    return (rows[:, ::2] + rows[:, 1::2]) / 4


def palette(x: Array, table: Array) -> Array:
    return table.take(x, 0)


def channels_first(x: Array) -> Array:
    return np.ascontiguousarray(x.transpose(0, 3, 1, 2))


def integral_image(x: Array) -> Array:
    return x.cumsum(1).cumsum(0)


def class_softmax(x: Array) -> Array:
    e = np.exp(x - reduce(np.maximum, x.T)[:, None])
    e /= np.einsum("nk->n", e)[:, None]
    return e


def focal_loss(z: Array, t: Array) -> Array:
    p = 1 / (1 + np.exp(z * (1 - 2 * t)))
    return np.asarray(-((1 - p) ** 2 * np.log(p)).mean())


def triplet_loss(a: Array, p: Array, q: Array) -> Array:
    near, far = a - p, a - q
    return np.asarray(np.maximum(np.sqrt(_dots(near, near)) - np.sqrt(_dots(far, far)) + 1, 0).mean())


def cosine_scores(d: Array, q: Array) -> Array:
    return d @ q / np.sqrt(_dots(d, d) * (q @ q))


def cluster_inertia(x: Array, c: Array) -> Array:
    return np.asarray((_dots(c, c)[:, None] - 2 * c @ x.T).min(0).sum() + x.ravel() @ x.ravel())


def box_overlap(a: Array, b: Array) -> Array:
    p, q = a.T[:, :, None], b.T.copy()
    wide, high = (np.maximum(np.minimum(p[c + 2], q[c + 2]) - np.maximum(p[c], q[c]), 0) for c in range(2))
    both = wide * high
    return both / ((p[2] - p[0]) * (p[3] - p[1]) + (q[2] - q[0]) * (q[3] - q[1]) - both)


def group_norm(x: Array, w: Array) -> Array:
    d = x - x.mean((2, 3), keepdims=True)
    d *= w[..., None] / np.sqrt(np.square(d).mean((2, 3), keepdims=True) + 1e-5)
    return d / (1 + np.exp(-d))


def rotary(x: Array, angle: Array) -> Array:
    return x * np.cos(angle) + np.concatenate([-x[..., 32:], x[..., :32]], 2) * np.sin(angle)


def adam_step(w: Array, m: Array, v: Array, g: Array) -> Array:
    return w - 0.001 * (0.9 * m + 0.1 * g) / (np.sqrt(0.999 * v + 0.001 * g * g) + 1e-8)


def bilinear_form(u: Array, w: Array, v: Array) -> Array:
    return u @ (w @ v)


def pick_features(x: Array, at: Array) -> Array:
    return x.take(at, 1)


def haversine(la: Array, lo: Array, lb: Array, lp: Array) -> Array:
    return 12742 * np.arcsin(np.sqrt(np.sin((lb - la) / 2) ** 2 + np.cos(la) * np.cos(lb) * np.sin((lp - lo) / 2) ** 2))


def option_price(s: Array, k: Array, t: Array) -> Array:
    spread = 0.3 * np.sqrt(t)
    d = (np.log(s / k) + 0.065 * t) / spread
    return np.asarray(s * special.ndtr(d) - k * np.exp(-0.02 * t) * special.ndtr(d - spread))


def poisson_likelihood(k: Array, rate: Array) -> Array:
    return np.asarray((k * np.log(rate) - rate - special.gammaln(k + 1)).sum())


def power_law(x: Array, a: Array) -> Array:
    return np.log1p(x**a)


def unit_normals(a: Array, b: Array) -> Array:
    v = np.cross(a, b)
    v /= np.sqrt(_dots(v, v) + 1e-3)[:, None]
    return v


def small_transforms(m: Array, v: Array) -> Array:
    return np.einsum("nij,nj->ni", m, v)


def heat_step(u: Array) -> Array:
    return 0.4 * u + 0.1 * reduce(np.add, (np.roll(u, step, axis) for axis in range(3) for step in (1, -1)))


def pair_potential(p: Array) -> Array:
    inverse = 1 / (pdist(p, "sqeuclidean") + 1)
    cubes = inverse * inverse * inverse
    return np.asarray(cubes @ cubes - cubes.sum())


def trapezoid(f: Array, x: Array) -> Array:
    return (f[:, 1:] + f[:, :-1]) @ (np.diff(x) / 2)


def table_lookup(x: Array, table: Array) -> Array:
    at = x.astype(np.intp)
    return table.take(at) + (x - at) * np.diff(table).take(at)


def ragged_maximum(start: Array, v: Array) -> Array:
    return np.where(np.diff(start) > 0, np.maximum.reduceat(v, start[:-1]), 0).clip(0, None)


def padded_logsumexp(x: Array, n: Array) -> Array:
    kept = np.where(np.arange(x.shape[1]) < n[:, None], x, -np.inf)
    peak = kept.max(1)
    return peak + np.log(np.exp(kept - peak[:, None]).sum(1))


def edge_scores(h: Array, a: Array, b: Array) -> Array:
    return 1 / (1 + np.exp(-_dots(h.take(a, 0), h.take(b, 0))))


def message_passing(h: Array, a: Array, b: Array) -> Array:
    return np.asarray(sparse.coo_array((np.ones(len(a), h.dtype), (b, a)), shape=(len(h), len(h))) @ h)


def group_centring(x: Array, g: Array, m: Array) -> Array:
    return x - m.mean(1).take(g)
