"""Searches in NumPy, which stores every score."""

import numpy as np

from benchmarks.inputs import Array


def _lowest(scores: Array) -> Array:
    places = np.argpartition(scores, 10)[:, :10]
    return np.take_along_axis(places, np.argsort(np.take_along_axis(scores, places, 1)), 1)


def _product(query: Array, db: Array) -> Array:
    return _lowest(-query @ db.T)


def _distance(query: Array, db: Array) -> Array:
    scores = -2 * query @ db.T
    scores += np.einsum("ne,ne->n", db, db)
    return _lowest(scores)


product_1 = product_16 = product_256 = named_1 = named_16 = named_256 = _product
distance_1 = distance_16 = distance_256 = _distance
