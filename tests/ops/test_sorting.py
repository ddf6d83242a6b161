"""Large calls of `topk` and `median`, which run as reductions with a rank."""

import numpy as np
import pytest

import tdsl


def tied(shape, dtype):
    """Few distinct values. Of floats, some are NaN or infinite."""
    rng = np.random.default_rng(0)
    x = rng.integers(0, 2 if dtype == "bool" else 50, shape).astype(dtype)
    if x.dtype.kind == "f":
        x.flat[rng.integers(0, x.size, 12)] = [np.nan, np.inf, -np.inf] * 4
    return x


@pytest.mark.parametrize(
    ("shape", "k", "dtype"),
    [((40_000,), 7, "float32"), ((3, 20, 600), 600, "float16"), ((5000, 8), 3, "int64"), ((90, 400), 1, "bool")],
)
def test_topk_is_a_stable_descending_sort_with_nan_first(shape, k, dtype):
    x = tied(shape, dtype)
    expected = np.argsort(np.nan_to_num(-x.astype(float), nan=-np.inf), stable=True)[..., :k]
    values, indices = tdsl.topk(x, k)
    np.testing.assert_array_equal(indices.numpy(), expected, strict=True)
    np.testing.assert_array_equal(values.numpy(), np.take_along_axis(x, expected, -1), strict=True)


@pytest.mark.parametrize(
    ("shape", "axis"), [((40, 1001), 1), ((40, 1000), 1), ((6, 6000), 0), ((7000, 5), 1), ((20, 90, 30), 1)]
)
def test_median_and_its_gradient(shape, axis):
    x = tied(shape, "float32")
    with np.errstate(invalid="ignore"):
        expected = np.median(x, axis)
    np.testing.assert_array_equal(tdsl.median(x, axis).numpy(), expected, strict=True)

    count, gradient = shape[axis], np.zeros_like(x)
    middle = np.take(np.argsort(x, axis, stable=True), range((count - 1) // 2, count // 2 + 1), axis)
    np.put_along_axis(gradient, middle, ~np.isnan(x).any(axis, keepdims=True) / middle.shape[axis], axis)
    tracked = tdsl.tensor(x, requires_grad=True)
    found = tdsl.median(tracked, axis)
    found.sum().backward()
    np.testing.assert_array_equal(found.detach().numpy(), expected, strict=True)
    np.testing.assert_array_equal(tracked.grad.numpy(), gradient)
