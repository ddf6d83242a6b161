"""The algorithms that SciPy or NumPy has a compiled routine for. Cholesky is held to loops, so LAPACK's is left out."""

import numpy as np
from scipy import linalg, ndimage, signal
from scipy.sparse import csgraph

from benchmarks.inputs import Array
from benchmarks.suites.algorithms import DROPPED


def floyd_warshall(w: Array) -> Array:
    return csgraph.floyd_warshall(w)


def triangular_solve(lower: Array, b: Array) -> Array:
    return linalg.solve_triangular(lower, b, lower=True, check_finite=False)


def iir_filter(x: Array, b: Array, a: Array) -> Array:
    return signal.lfilter(b, np.r_[1, a], x)


def median_filter(x: Array) -> Array:
    return ndimage.median_filter(x, 3, mode="nearest")


_GENERATOR = np.random.default_rng(1)


def dropout(x: Array, seed: int) -> Array:
    y = x * (1 / (1 - DROPPED))
    y *= _GENERATOR.random(x.shape, np.float32) >= DROPPED
    return y
