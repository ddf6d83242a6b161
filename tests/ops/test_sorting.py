"""Sorting, `topk` and `median`, whose large calls run as reductions with a rank."""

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


def in_order(x, axis, descending):
    """By Python's sort, which is stable in reverse too."""

    def places(row):
        return sorted(range(len(row)), key=lambda n: (1, 0) if row[n] != row[n] else (0, row[n]), reverse=descending)

    return np.apply_along_axis(lambda row: places(row.tolist()), axis, x)


@pytest.mark.parametrize("largest", [True, False])
@pytest.mark.parametrize(
    ("shape", "axis", "k", "dtype"),
    [
        ((9, 4, 3), 0, 9, "float32"),
        ((5, 6, 7), -2, 2, "float64"),
        ((8, 5), 0, 3, "bool"),
        ((20, 30, 60), 1, 30, "float32"),
        ((20_000, 2), 0, 5, "uint8"),
    ],
)
def test_topk_on_any_axis_and_its_gradient(shape, axis, k, dtype, largest):
    x = tied(shape, dtype)
    expected = in_order(x, axis, largest).take(range(k), axis)
    given = tdsl.tensor(x, requires_grad=x.dtype.kind == "f")
    values, indices = given.topk(k, dim=axis, largest=largest)
    np.testing.assert_array_equal(indices.numpy(), expected, strict=True)
    np.testing.assert_array_equal(values.numpy(), np.take_along_axis(x, expected, axis), strict=True)
    if given.requires_grad:
        values.backward(expected + 1.0)
        gradient = np.zeros_like(x)
        np.put_along_axis(gradient, expected, expected + 1, axis)
        np.testing.assert_array_equal(given.grad.numpy(), gradient)


def test_topk_does_not_take_an_axis_for_sorted():
    with pytest.raises(tdsl.ArgumentError, match="axis=0"):
        tdsl.ones((3, 3)).topk(2, 0)


@pytest.mark.parametrize("dtype", ["float32", "float16", "uint8", "bool"])
@pytest.mark.parametrize("axis", [0, -1])
def test_descending_sorts_keep_ties_in_order(dtype, axis):
    x = tied((30, 40), dtype)
    expected = in_order(x, axis, True)
    np.testing.assert_array_equal(tdsl.argsort(x, axis, descending=True).numpy(), expected, strict=True)
    for stable in (True, False):
        found = tdsl.sort(x, axis, stable=stable, descending=True).numpy()
        np.testing.assert_array_equal(found, np.take_along_axis(x, expected, axis), strict=True)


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
