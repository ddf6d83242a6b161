"""Runs a generated program on randomly chunked inputs."""

import dask
import dask.array as da
import numpy as np

import tdsl


def chunked(array, rng):
    """Up to four chunks along each axis, and now and then an empty one."""

    def lengths(length):
        cuts = np.sort(rng.integers(0, length + 1, rng.integers(4)))
        cuts = cuts if rng.random() < 0.1 else [cut for cut in np.unique(cuts) if 0 < cut < length]
        return tuple(np.diff([0, *cuts, length]).tolist())

    return da.from_array(array, chunks=tuple(map(lengths, array.shape)))


def problem(case, backend):
    """How the results on Dask differ from the single machine's, or None."""
    rng = np.random.default_rng(case.seed)
    inputs = {name: chunked(value, rng) if name in case.layouts else value for name, value in case.inputs.items()}
    kernel = tdsl.compile(case.text, backend=backend)
    expected = _outcome(tdsl.compile(case.text, backend="numpy"), case.inputs)
    found = _outcome(kernel, inputs)
    if expected is None or found is None:
        return None if expected is found else "only one of them raises a BoundsError"
    return next(filter(None, map(case.disagreement, kernel.outputs, found, expected)), None)


def _outcome(kernel, inputs):
    try:
        results = kernel(**inputs)
        lazy = [results] if len(kernel.outputs) == 1 else results
        computed = dask.compute(*lazy)
    except tdsl.BoundsError:
        return None
    assert [(each.shape, each.dtype) for each in lazy] == [(each.shape, each.dtype) for each in computed]
    return computed
