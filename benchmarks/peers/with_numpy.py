"""The forward rows in NumPy: BLAS for products, and temporaries reused. On float64 they are the reference."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.special import ndtr

from benchmarks.inputs import Array


def mean_pool(h: Array, m: Array) -> Array:
    weights = m.astype(h.dtype)
    return (weights[:, None] @ h)[:, 0] / weights.sum(1, keepdims=True)


def embed_one(h: Array, m: Array) -> Array:
    p = mean_pool(h, m)
    return p / np.sqrt(np.vecdot(p, p))[:, None]


def layer_norm(x: Array, g: Array, c: Array) -> Array:
    out = x - x.mean(1, keepdims=True)
    out *= 1 / np.sqrt(np.vecdot(out, out)[:, None] / x.shape[1] + 1e-5)
    out *= g
    out += c
    return out


def softmax(x: Array) -> Array:
    p = x - x.max(-1, keepdims=True)
    np.exp(p, out=p)
    p /= p.sum(-1, keepdims=True)
    return p


def bias_gelu(x: Array, c: Array) -> Array:
    z = x + c
    z *= ndtr(z)
    return z


def cross_entropy(x: Array, y: Array) -> Array:
    top = x.max(1)
    p = x - top[:, None]
    np.exp(p, out=p)
    return np.log(p.sum(1)) + top - x[np.arange(len(y)), y]


def nearest_l1(a: Array, b: Array) -> Array:
    out = np.empty(len(a), np.int64)
    differences, ones = np.empty_like(b.T, order="C"), np.ones(b.shape[1], b.dtype)
    columns = np.ascontiguousarray(b.T)
    for i, point in enumerate(a):  # one point's differences stay in the cache
        np.subtract(columns, point[:, None], out=differences)
        out[i] = (ones @ np.abs(differences, out=differences)).argmin()
    return out


def gaussian_sum(x: Array, y: Array, w: Array) -> Array:
    exponents = (2 * x) @ y.T
    exponents -= np.vecdot(x, x)[:, None]
    exponents -= np.vecdot(y, y)
    return np.exp(exponents, out=exponents) @ w


def hamming(q: Array, d: Array) -> Array:
    return np.stack([np.bitwise_count(query ^ d).sum(1, dtype=np.int32) for query in q])


def hamming_by_words(q: Array, d: Array) -> Array:
    columns = np.ascontiguousarray(d.view(np.uint64).T)
    return np.stack([np.bitwise_count(query[:, None] ^ columns).sum(0, dtype=np.int32) for query in q.view(np.uint64)])


def laplacian(x: Array) -> Array:
    out = -4 * x[1:-1, 1:-1]
    for neighbour in (x[:-2, 1:-1], x[2:, 1:-1], x[1:-1, :-2], x[1:-1, 2:]):
        out += neighbour
    return out


def depthwise(x: Array, w: Array) -> Array:
    return np.einsum("nijcrs,rsc->nijc", sliding_window_view(x, w.shape[:2], axis=(1, 2)), w)


def embedding_bag(table: Array, ids: Array) -> Array:
    out = table[ids[:, 0]]
    for column in ids.T[1:]:
        out += table[column]
    out /= ids.shape[1]
    return out


def segment_sum(x: Array, seg: Array) -> Array:
    out = np.zeros((1024, x.shape[1]), x.dtype)
    np.add.at(out, seg, x)
    return out


def segment_sum_by_flat_positions(x: Array, seg: Array) -> Array:
    width = x.shape[1]
    out = np.zeros(1024 * width, x.dtype)
    np.add.at(out, (seg[:, None] * width + np.arange(width)).ravel(), x.ravel())
    return out.reshape(1024, width)


def linear_scan(a: Array, x: Array) -> Array:
    h = x.copy()
    for t in range(1, x.shape[1]):
        h[:, t] += a[:, t] * h[:, t - 1]
    return h


def image_normalize(img: Array, mu: Array, sd: Array) -> Array:
    out = img.transpose(0, 3, 1, 2).astype(mu.dtype, order="C")
    out *= (1 / (255 * sd))[:, None, None]
    out -= (mu / sd)[:, None, None]
    return out


def linear_relu(x: Array, w: Array, c: Array) -> Array:
    out = x @ w.T
    out += c
    return np.maximum(out, 0, out=out)


def maxsim(q: Array, d: Array) -> Array:
    scores = q @ d.reshape(-1, d.shape[2]).T
    return scores.reshape(len(q), *d.shape[:2]).max(2).sum(0)


def attention(q: Array, k: Array, v: Array) -> Array:
    p = (q / 8) @ k.mT
    p -= p.max(2, keepdims=True)
    np.exp(p, out=p)
    return (p @ v) / p.sum(2, keepdims=True)
