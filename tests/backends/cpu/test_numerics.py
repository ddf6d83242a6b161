"""The language's promises about floating point, on compiled kernels large enough to be tiled, split and threaded."""

import numpy as np
import pytest
from scipy import signal, special
from scipy.spatial.distance import cdist

import tdsl
from tests.helpers.precompiling import precompile

rng = np.random.default_rng(0)


def normal(*shape):
    return rng.standard_normal(shape, np.float32)


def one_large_then_ones(shape, axis):
    """A float32 sum that adds these in order never moves off the first."""
    x = np.ones(shape, np.float32)
    np.moveaxis(x, axis, 0)[0] = 2**24
    return x


def wide(x):
    return x.astype(np.float64)


A, B, LONG, BINS = normal(67, 300), normal(131, 300), normal(200_001), rng.integers(0, 50, 200_001)
BYTES = rng.integers(0, 256, (2, 37, 101), np.uint8)
TIES = rng.integers(0, 1000, 200_001).astype(np.float32)
EXTREMES = np.float32([[1e-40], [3e38], [0], [np.inf], [-7]])

# Each is a program, its inputs, and the same formula in NumPy.
CASES = {
    "sum of a vector": ("y = sum_i x[i]", [one_large_then_ones(3_000_000, 0)], lambda x: wide(x).sum()),
    "sum of rows": ("y[i] = sum_j x[i,j]", [one_large_then_ones((20, 16000), 1)], lambda x: wide(x).sum(1)),
    "sum of columns": ("y[j] = sum_i x[i,j]", [one_large_then_ones((16000, 70), 0)], lambda x: wide(x).sum(0)),
    "sum of long columns": ("y[j] = sum_i x[i,j]", [one_large_then_ones((70000, 20), 0)], lambda x: wide(x).sum(0)),
    "sum of short rows": (
        "y = sum_{i,j} x[i,j]",
        [one_large_then_ones((9000, 9), 0)[:, :5]],
        lambda x: wide(x).sum(),
    ),
    "sum with an infinity": (
        "y[j] = sum_i x[i,j] / (i - 7)",
        [np.ones((999, 20), np.float32)],
        lambda x: x[0] * np.inf,
    ),
    "product": ("y[i,j] = sum_k a[i,k]*b[j,k]", [A, B], lambda a, b: wide(a) @ b.T),
    "min-plus": ("y[i,j] = min_k(a[i,k] + b[j,k])", [A, B], lambda a, b: (a[:, None] + b).min(2)),
    "nearest": ("y[i] = argmin_j(sum_k abs(a[i,k] - b[j,k]))", [A, B], lambda a, b: cdist(a, b, "cityblock").argmin(1)),
    "first of many equal": ("y = argmax_i x[i]", [TIES], lambda x: x.argmax()),
    "logsumexp": ("y = logsumexp_i x[i]", [LONG], lambda x: special.logsumexp(wide(x))),
    "histogram": ("y[k[n] < 50] += 1", [BINS], np.bincount),
    "scatter": ("y[k[n] < 50] += x[n]", [BINS, LONG], np.bincount),
    "filter": ("y[t] = x[t] + 0.5*pad(y[t-1])", [LONG], lambda x: signal.lfilter([1], [1, -0.5], x)),
    "rows backwards": ("y[b,t] = x[b,t] + pad(y[b,t+1])", [A], lambda x: wide(x)[:, ::-1].cumsum(1)[:, ::-1]),
    "padded window": (
        "y[i,j] = sum_{r,s} pad(x[i+r-2,j+s-3])*w[r,s]",
        [A, normal(5, 7)],
        lambda x, w: signal.correlate2d(wide(x), w, "same"),
    ),
    "padded backwards in steps": (
        "y[i,j<70] = pad(x[i,110-2*j], i)",
        [BYTES[0]],
        lambda x: np.c_[np.arange(37)[:, None].repeat(5, 1), x[:, ::-2], np.arange(37)[:, None].repeat(14, 1)],
    ),
    "bits": (
        "y[i,j] = sum_k popcount(a[i,k] ^ b[j,k])",
        list(BYTES),
        lambda a, b: np.bitwise_count(a[:, None] ^ b).sum(2),
    ),
    "bytes": ("y[i,j] = sum_k a[i,k]*b[j,k]", [BYTES[0], BYTES[1].view(np.int8)], lambda a, b: wide(a) @ b.T),
    "extreme divisors": (
        "y[i,j] = x[i,j] / d[i,0]",
        [np.float32([[1e-40], [3e38], [1], [1], [14]]).repeat(20, 1), EXTREMES],
        lambda x, d: np.repeat([[1], [1], [np.inf], [0], [-2]], 20, 1),
    ),
    "same bits at each read": (
        "s[i] = x[i]*0.1; y[i] = s[i] - s[i] + (max_j s[j] - s[argmax_j x[j]])",
        [normal(100)],
        np.zeros_like,
    ),
}


@pytest.fixture(scope="module")
def kernels():
    compiled = {name: tdsl.compile(text, backend="cython") for name, (text, *_) in CASES.items()}
    precompile((compiled[name], tuple(inputs)) for name, (_, inputs, _) in CASES.items())
    return compiled


@pytest.mark.parametrize("name", CASES)
def test_it_is_accurate_and_has_the_same_bits_on_any_number_of_threads(kernels, name):
    _, inputs, formula = CASES[name]
    results = []
    for threads in (1, 2, 7):
        with tdsl.config.override(threads=threads):
            results.append(kernels[name](*inputs))
    want = np.asarray(formula(*inputs), float)
    largest = np.abs(want[np.isfinite(want)]).max(initial=0)
    np.testing.assert_allclose(results[0], want, rtol=0, atol=1e-5 * largest * (results[0].dtype.kind == "f"))
    assert len({result.tobytes() for result in results}) == 1
