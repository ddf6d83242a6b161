"""Programs whose elements are moved in blocks, windows and strips, at sizes that leave every kind of remainder."""

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view
from scipy import ndimage, special

import tdsl
from tests.helpers.precompiling import precompile

rng = np.random.default_rng(0)
SIZES = [(16, 16), (17, 63), (70, 33), (37, 131)]


def whole(*shape, dtype=np.float32):
    """Small whole numbers, whose sums are exact in any order."""
    return rng.integers(-9, 10, shape).astype(dtype)


def columns(x):
    return np.arange(x.shape[1])


def added_at(k, x):
    total = np.zeros((50, x.shape[1]), x.dtype)
    np.add.at(total, k, x)
    return total


# Each is a program, its inputs for two lengths, and the same formula in NumPy.
CASES = {
    "transpose": ("y[j,i] = x[i,j]", lambda m, n: [whole(m, n)], np.transpose),
    "wide transpose": ("y[j,i] = x[i,j] + 1", lambda m, n: [whole(m, n, dtype=np.int64)], lambda x: x.T + 1),
    **{
        f"{count} colours": (
            "y[i,j,c] = x[c,i,j] * g[c]",
            lambda m, n, count=count: [whole(count, m, n), whole(count)],
            lambda x, g: x.transpose(1, 2, 0) * g,
        )
        for count in (2, 3, 4)
    },
    "window over channels": (
        "y[i,j,c] = sum_{r,s} x[i+r,j+s,c] * w[r,s,c]",
        lambda m, n: [whole(m, m + 3, n), whole(3, 3, n)],
        lambda x, w: np.einsum("ijcrs,rsc->ijc", sliding_window_view(x, (3, 3), (0, 1)), w),
    ),
    "padded window over colours": (
        "y[i,j,c] = sum_{r,s} pad(x[i+r-1,j+s-1,c], 5) * w[r,s]",
        lambda m, n: [whole(m, n, 3), whole(3, 3)],
        lambda x, w: ndimage.correlate(x, w[..., None], mode="constant", cval=5),
    ),
    "padded window over planes": (
        "y[c,i,j] = sum_{r,s} pad(x[c,i+r-2,j+s-3], 5) * w[r,s]",
        lambda m, n: [whole(5, m, n), whole(5, 7)],
        lambda x, w: ndimage.correlate(x, w[None], mode="constant", cval=5),
    ),
    "columns": ("y[e] = sum_s x[s,e]", lambda m, n: [whole(m, n)], lambda x: x.sum(0)),
    "gathered rows": (
        "y[b,e] = sum_s x[k[b,s],e]",
        lambda m, n: [whole(50, n), rng.integers(0, 50, (m, 20))],
        lambda x, k: x[k].sum(1),
    ),
    "scattered rows": ("y[k[n]<50,e] += x[n,e]", lambda m, n: [rng.integers(0, 50, 17000), whole(17000, n)], added_at),
    "groups": (
        "y[i,j] = x[i,j] * s[i,j//20] + s[i,(j+3)//32] + s[i,j//32%2]",
        lambda m, n: [whole(m, n), whole(m, 9)],
        lambda x, s: x * s[:, (j := columns(x)) // 20] + s[:, (j + 3) // 32] + s[:, j // 32 % 2],
    ),
    "groups in a sum": (
        "y[i] = sum_j x[i,j] * s[at[j//16]]",
        lambda m, n: [whole(m, n), whole(5), rng.integers(0, 5, 9)],
        lambda x, s, at: x @ s[at[columns(x) // 16]],
    ),
    "stretched": (
        "y[i,j] = x[i,j] + s[i,j//2] * t[(j+i)//7] + (1 if b[2*((j+1)//3)] else 0) + u[j//4,i] + s[i,j//2+j//5]",
        lambda m, n: [whole(m, n), whole(m, n, dtype=np.int8), whole(30), whole(n) > 0, whole(n, m, dtype=float)],
        lambda x, s, t, b, u: (
            x
            + s[:, (j := columns(x)) // 2] * t[(j + columns(x.T)[:, None]) // 7]
            + b[(j + 1) // 3 * 2]
            + u[j // 4].T
            + s[:, j // 2 + j // 5]
        ),
    ),
    "periods": (
        "y[i,j] = x[i,j] + x[i,(j-7)%len(j)] * t[(j+i)%50//25] - t[2*(j%24)]",
        lambda m, n: [whole(m, n), whole(48)],
        lambda x, t: x + np.roll(x, 7, 1) * t[(columns(x) + columns(x.T)[:, None]) % 50 // 25] - t[columns(x) % 24 * 2],
    ),
    "a group's number as a stride": (
        "y[i,j] = x[i,j] + t[j//32*j]",
        lambda m, n: [whole(m, n), whole(600)],
        lambda x, t: x + t[columns(x) // 32 * columns(x)],
    ),
    "a divisor that results share": (
        "y[i,e] = sum_j x[j,e] / d[i,j]",
        lambda m, n: [whole(n, m), 2 ** whole(m, n).clip(-2, 2)],
        lambda x, d: (1 / d) @ x,
    ),
    "rows by one vector": (
        "y[i] = max_k(x[i,k] + v[k])",
        lambda m, n: [whole(m, n), whole(n)],
        lambda x, v: (x + v).max(1),
    ),
}


@pytest.fixture(scope="module")
def kernels():
    compiled = {name: tdsl.compile(text, backend="cython") for name, (text, *_) in CASES.items()}
    precompile((compiled[name], tuple(make(*SIZES[0]))) for name, (_, make, _) in CASES.items())
    return compiled


@pytest.mark.parametrize("name", CASES)
def test_each_element_is_right(kernels, name):
    _, make, formula = CASES[name]
    for size in SIZES:
        inputs = make(*size)
        np.testing.assert_array_equal(kernels[name](*inputs), formula(*inputs))


def test_a_remainder_follows_a_dividend_that_wraps():
    start, t = 2**63 - 5, whole(100)
    kernel = tdsl.compile("y[j<64] = t[(start[0] + j) % 100]", backend="cython")
    np.testing.assert_array_equal(kernel(t, np.array([start])), t[(np.int64(start) + np.arange(64)) % 100])


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_an_exponential_that_cannot_overflow_has_the_bits_of_any_other(dtype):
    x = np.append(np.linspace(0, 800, 4001), [1e30, np.inf, np.nan]).astype(dtype)
    kernel = tdsl.compile("short[i] = exp(-abs(x[i])); long[i] = exp(-x[i])", backend="cython")
    assert "falling_exp" in kernel.source(x)
    np.testing.assert_array_equal(*kernel(x))


def test_logsumexp_keeps_infinities():
    x = np.tile(np.float32([[np.inf, 1], [-np.inf, -np.inf], [-np.inf, 3e38], [np.nan, np.inf], [-3e38, -3e38]]), 20)
    found = tdsl.compile("y[b] = logsumexp_i x[b,i]", backend="cython")(x)
    np.testing.assert_allclose(found, special.logsumexp(x.astype(float), 1), rtol=1e-6)
