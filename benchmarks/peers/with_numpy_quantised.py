"""The quantised rows as BLAS runs them, on weights that were turned into floats beforehand."""

import numpy as np

from benchmarks.inputs import Array
from benchmarks.peers.preparing import prepared
from benchmarks.rows import Function


def _linear(levels: Array, scales: Array) -> Function:
    """Each of `scales` multiplies a run of one row's `levels`."""
    scales = scales.astype(np.result_type(scales, np.float32)).reshape(len(levels), -1, 1)
    weights = (levels.reshape(*scales.shape[:2], -1).astype(scales.dtype) * scales).reshape(len(levels), -1)
    return lambda x: x @ weights.T


def _fields(packed: Array, bits: int, axis: int = -1) -> Array:
    """Each element's fields along a new axis, the lowest first, with zero in the middle of their range."""
    fields = [(packed >> at & 2**bits - 1).astype(np.int8) for at in range(0, 8 * packed.itemsize, bits)]
    return np.stack(fields, axis) - 2 ** (bits - 1)


def _nibbles(w: Array, sc: Array) -> Function:
    return _linear(_fields(w, 4), sc)


def _integer_groups(w: Array, sc: Array, xs: Array) -> Function:
    linear = _linear(w, sc)
    return lambda x: linear((x * xs[..., None]).reshape(len(x), -1))


def int8_scores(q: Array, d: Array) -> Array:
    """Exact while the sums stay under 2**24."""
    return (q.astype(np.float32) @ d.astype(np.float32).T).astype(np.int32)


int8_scores_1_query = int8_scores
int8_weights, bytes, bytes_8_rows = (prepared(_linear) for _ in range(3))
nibbles, nibbles_3_rows, nibbles_24_rows, words = (prepared(_nibbles) for _ in range(4))
zero_points = prepared(lambda w, sc, z: _linear(w.reshape(*z.shape, -1).astype(np.int16) - z[..., None], sc))
halves = prepared(lambda w, sc: _linear(_fields(w, 4, axis=-2), sc))
two_bits = prepared(lambda w, sc: _linear(_fields(w, 2), sc))
integer_groups = prepared(_integer_groups)
integer_nibbles = prepared(lambda w, sc, xs: _integer_groups(_fields(w, 4), sc, xs))
