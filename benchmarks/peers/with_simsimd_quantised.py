"""The tables of scores in SimSIMD."""

import os

import numpy as np
import simsimd

from benchmarks.inputs import Array

_THREADS = int(os.environ.get("OMP_NUM_THREADS", "0"))


def int8_scores(q: Array, d: Array) -> Array:
    return np.asarray(simsimd.cdist(q, d, metric="dot", out_dtype="int32", threads=_THREADS))


def int8_scores_by_points(q: Array, d: Array) -> Array:
    """Its threads share the first operand."""
    return int8_scores(d, q).T


int8_scores_1_query, int8_scores_1_query_by_points = int8_scores, int8_scores_by_points
