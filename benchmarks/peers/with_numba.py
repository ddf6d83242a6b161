"""The forward rows as Numba loops. Matrix products are left to the peers that call BLAS."""

import math
from typing import Any

import numba
import numpy as np
from numba import float32, prange
from numba.extending import intrinsic

from benchmarks.inputs import Array

parallel = numba.njit(parallel=True, fastmath=True, cache=True)
serial = numba.njit(fastmath=True, cache=True, error_model="numpy")


@intrinsic
def _popcount(typing_context: Any, word: Any) -> Any:
    return numba.int64(numba.uint64), lambda context, builder, signature, arguments: builder.ctpop(arguments[0])


@serial
def _pool(h: Array, m: Array, out: Array) -> None:
    out[:] = 0
    for s in range(len(m)):
        weight = float32(m[s])
        for e in range(len(out)):
            out[e] += h[s, e] * weight
    _scale(out, float32(1 / m.sum()))


@serial
def _scale(row: Array, factor: float) -> None:
    for e in range(len(row)):
        row[e] *= factor


@serial
def _largest(row: Array) -> float:
    top = row[0]
    for i in range(len(row)):
        top = max(top, row[i])
    return top


@parallel
def mean_pool(h: Array, m: Array) -> Array:
    out = np.empty((h.shape[0], h.shape[2]), np.float32)
    for b in prange(len(h)):
        _pool(h[b], m[b], out[b])
    return out


@serial  # one sentence is less work than waking a thread
def embed_one(h: Array, m: Array) -> Array:
    out = np.empty((h.shape[0], h.shape[2]), np.float32)
    for b in range(len(h)):
        _pool(h[b], m[b], out[b])
        squares = float32(0)
        for e in range(h.shape[2]):
            squares += out[b, e] * out[b, e]
        _scale(out[b], float32(1) / math.sqrt(squares))
    return out


@parallel
def layer_norm(x: Array, g: Array, c: Array) -> Array:
    out = np.empty_like(x)
    width = x.shape[1]
    for b in prange(len(x)):
        total = float32(0)
        for e in range(width):
            total += x[b, e]
        mean = total / float32(width)
        squares = float32(0)
        for e in range(width):
            squares += (x[b, e] - mean) * (x[b, e] - mean)
        scale = float32(1 / math.sqrt(squares / width + 1e-5))
        for e in range(width):
            out[b, e] = (x[b, e] - mean) * scale * g[e] + c[e]
    return out


@parallel
def softmax(x: Array) -> Array:
    out = np.empty_like(x)
    for b in prange(len(x)):
        top, total = _largest(x[b]), float32(0)
        for i in range(x.shape[1]):
            out[b, i] = math.exp(x[b, i] - top)
            total += out[b, i]
        _scale(out[b], float32(1) / total)
    return out


@parallel
def bias_gelu(x: Array, c: Array) -> Array:
    out = np.empty_like(x)
    for b in prange(len(x)):
        for e in range(len(c)):
            z = x[b, e] + c[e]
            out[b, e] = float32(0.5) * z * (float32(1) + math.erf(z * float32(0.7071067811865476)))
    return out


@parallel
def cross_entropy(x: Array, y: Array) -> Array:
    out = np.empty(len(x), np.float32)
    for b in prange(len(x)):
        top, total = _largest(x[b]), float32(0)
        for v in range(x.shape[1]):
            total += math.exp(x[b, v] - top)
        out[b] = math.log(total) + top - x[b, y[b]]
    return out


@parallel
def nearest_l1(a: Array, b: Array) -> Array:
    out = np.empty(len(a), np.int64)
    for i in prange(len(a)):
        best, nearest = np.finfo(np.float32).max, -1
        for j in range(len(b)):
            distance = float32(0)
            for k in range(a.shape[1]):
                distance += abs(a[i, k] - b[j, k])
            if distance < best:
                best, nearest = distance, j
        out[i] = nearest
    return out


@parallel
def nearest_l1_by_columns(a: Array, b: Array) -> Array:
    columns = np.ascontiguousarray(b.T)
    out = np.empty(len(a), np.int64)
    for i in prange(len(a)):
        distances = np.zeros(len(b), np.float32)
        for k in range(a.shape[1]):
            coordinate = a[i, k]
            for j in range(len(b)):
                distances[j] += abs(coordinate - columns[k, j])
        out[i] = distances.argmin()
    return out


@parallel
def gaussian_sum(x: Array, y: Array, w: Array) -> Array:
    out = np.empty(len(x), np.float32)
    for i in prange(len(x)):
        total = float32(0)
        for j in range(len(y)):
            squares = float32(0)
            for k in range(3):
                squares += (x[i, k] - y[j, k]) * (x[i, k] - y[j, k])
            total += math.exp(-squares) * w[j]
        out[i] = total
    return out


@parallel
def _hamming_of_words(q: Array, d: Array) -> Array:
    out = np.empty((len(q), len(d)), np.int32)
    for n in prange(len(d)):
        for i in range(len(q)):
            count = 0
            for k in range(q.shape[1]):
                count += _popcount(q[i, k] ^ d[n, k])
            out[i, n] = count
    return out


def hamming(q: Array, d: Array) -> Array:
    return _hamming_of_words(q.view(np.uint64), d.view(np.uint64))


@parallel
def laplacian(x: Array) -> Array:
    out = np.empty((x.shape[0] - 2, x.shape[1] - 2), np.float32)
    for i in prange(len(out)):
        above, row, below = x[i], x[i + 1], x[i + 2]
        for j in range(out.shape[1]):
            out[i, j] = above[j + 1] + below[j + 1] + row[j] + row[j + 2] - float32(4) * row[j + 1]
    return out


@parallel
def depthwise(x: Array, w: Array) -> Array:
    out = np.empty((len(x), x.shape[1] - 2, x.shape[2] - 2, x.shape[3]), np.float32)
    for n in prange(len(x)):
        for i in range(out.shape[1]):
            for j in range(out.shape[2]):
                for c in range(out.shape[3]):
                    total = float32(0)
                    for r in range(3):
                        for s in range(3):
                            total += x[n, i + r, j + s, c] * w[r, s, c]
                    out[n, i, j, c] = total
    return out


@parallel
def embedding_bag(table: Array, ids: Array) -> Array:
    out = np.empty((len(ids), table.shape[1]), np.float32)
    for b in prange(len(ids)):
        out[b] = 0
        for s in range(ids.shape[1]):
            row = table[ids[b, s]]
            for e in range(len(row)):
                out[b, e] += row[e]
        _scale(out[b], float32(1 / ids.shape[1]))
    return out


@serial
def segment_sum(x: Array, seg: Array) -> Array:
    out = np.zeros((1024, x.shape[1]), np.float32)
    for n in range(len(x)):
        total = out[seg[n]]
        for e in range(len(total)):
            total[e] += x[n, e]
    return out


@parallel
def _segment_sums(x: Array, seg: Array, parts: int) -> Array:
    out = np.empty((parts, 1024, x.shape[1]), np.float32)
    for part in prange(parts):
        start, stop = len(x) * part // parts, len(x) * (part + 1) // parts
        out[part] = segment_sum(x[start:stop], seg[start:stop])
    return out


def segment_sum_by_partial_sums(x: Array, seg: Array) -> Array:
    return _segment_sums(x, seg, numba.get_num_threads()).sum(0)


@parallel
def linear_scan(a: Array, x: Array) -> Array:
    h = np.empty_like(x)
    for b in prange(len(x)):
        state = np.zeros(x.shape[2], np.float32)
        for t in range(x.shape[1]):
            for d in range(len(state)):
                state[d] = a[b, t, d] * state[d] + x[b, t, d]
                h[b, t, d] = state[d]
    return h


@parallel
def image_normalize(img: Array, mu: Array, sd: Array) -> Array:
    count, height, width, _ = img.shape
    pixels = img.reshape(count, -1)  # flat, so that the stride of 3 is a constant
    out = np.empty((count, 3, height * width), np.float32)
    for n in prange(count):
        for c in range(3):
            scale, shift = float32(1 / (255 * sd[c])), mu[c] / sd[c]
            for p in range(height * width):
                out[n, c, p] = float32(pixels[n, 3 * p + c]) * scale - shift
    return out.reshape(count, 3, height, width)
