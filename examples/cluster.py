"""Clusters three clouds of points with kmeans.tdsl."""

from pathlib import Path

import numpy as np

import tdsl

kmeans_step = tdsl.compile_file(Path(__file__).with_name("kmeans.tdsl")).kmeans_step

random = np.random.default_rng(0)
points = np.concatenate([random.normal(middle, 0.5, (1000, 2)) for middle in [(0, 0), (5, 0), (0, 5)]])
centres = points[::1000]
while not np.array_equal(moved := kmeans_step(points, centres).moved, centres):
    centres = moved
print(centres.round(2).tolist())
