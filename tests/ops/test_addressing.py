"""Gather, scatter, bins, ranges and diagonals, against NumPy and at their edges, on both back ends."""

import numpy as np
import pytest

import tdsl
from tests.helpers.compiled_ops import precompile_ops


def same(got, expected):
    np.testing.assert_array_equal(got.numpy(), np.asarray(expected), strict=True)


def coordinates_agree_with_numpy():
    random = np.random.default_rng(0)
    for shape, depth, dtype, index_dtype in [
        ((5, 4, 3), 2, "float32", "int64"),
        ((20, 20), 2, "int16", "int8"),  # the offsets do not fit the indices' dtype
        ((6, 2), 1, "uint64", "uint64"),
        ((3,), 0, "float64", "int32"),
    ]:
        x = random.integers(0, 50, shape).astype(dtype)
        indices = random.integers(0, shape[:depth], (2, 30, depth)).astype(index_dtype)
        updates = random.integers(0, 50, (2, 30, *shape[depth:])).astype(dtype)
        picked, added, written = np.empty_like(updates), np.zeros_like(x), x.copy()
        for n in np.ndindex(2, 30):
            at = tuple(indices[n])
            picked[n], written[at] = x[at], updates[n]
            added[at] += updates[n]
        same(tdsl.gather_nd(x, indices), picked)
        same(tdsl.scatter_nd(indices, updates, shape), added)
        same(tdsl.tensor_scatter_update(x, indices, updates), written)


def bins_agree_with_numpy():
    random = np.random.default_rng(1)
    x, weights = random.integers(0, 100, 300), random.integers(-9, 9, 300).astype("int32")
    same(tdsl.bincount(x), np.bincount(x))
    same(tdsl.bincount(x.astype("uint8"), size=300), np.bincount(x, minlength=300))
    same(tdsl.bincount(x, weights, size=40), np.bincount(x, weights)[:40].astype("int32"))
    same(tdsl.bincount(np.array([1, 2**64 - 1], "uint64"), size=2), [0, 1])
    same(tdsl.bincount([0, 7], [1.0, np.nan], size=1), np.float32([1]))
    same(tdsl.dense_bincount([2, 2, 0], [1.0, -1.0, 0.0], size=3, binary_output=True), np.float32([1, 0, 1]))


def coordinates_outside_are_refused():
    x = np.zeros((2, 3), "float32")
    for bad, message in [([0, 3], "3 for axis 1, which is 3"), ([1, -1], "-1 for axis 1"), ([2**62, 0], "for axis 0")]:
        indices = [[0, 0], bad]
        for op, args in [
            (tdsl.gather_nd, (x, indices)),
            (tdsl.scatter_nd, (indices, [1.0, 2.0], x.shape)),
            (tdsl.tensor_scatter_update, (x, indices, [1.0, 2.0])),
            (tdsl.gather_nd, (np.zeros((2, 3, 0)), indices)),
        ]:
            refused(message, op, *args)
    refused("which is 0 long", tdsl.gather_nd, np.zeros((0, 3), "float32"), [[0, 0]])
    refused("which is 0 long", tdsl.tensor_scatter_update, np.zeros((0, 3), "float32"), [[0, 0]], [1.0])
    for size in (None, 0, 5):
        refused("holds -2", tdsl.bincount, [-2, -1], size=size)


def refused(message, op, *args, **kwargs):
    with pytest.raises(tdsl.BoundsError, match=message):
        op(*args, **kwargs)


CHECKS = [coordinates_agree_with_numpy, bins_agree_with_numpy, coordinates_outside_are_refused]


@pytest.mark.parametrize("backend", ["numpy", "cython"])
def test_on_each_back_end(backend):
    if backend == "cython":
        precompile_ops(CHECKS)
    with tdsl.config.override(backend=backend):
        for check in CHECKS:
            check()


def test_an_overwritten_update_has_no_gradient():
    x, updates = tdsl.ones(3, requires_grad=True), tdsl.ones(3, requires_grad=True)
    (tdsl.tensor_scatter_update(x, [[1], [1], [0]], updates) * [1, 2, 3]).sum().backward()
    assert (x.grad.tolist(), updates.grad.tolist()) == ([0, 0, 3], [0, 2, 1])


def test_strings_and_bools_are_moved():
    assert tdsl.gather_nd([["a", "b"], ["c", "d"]], [1, 0]).tolist() == "c"
    assert tdsl.tensor_scatter_update(["a", "b"], [[1]], ["z"]).tolist() == ["a", "z"]
    same(tdsl.diag([True, False]), [[True, False], [False, False]])
    same(tdsl.band_part(np.ones((2, 2), bool), 0, -1), [[True, True], [False, True]])


def test_nothing_to_place():
    same(tdsl.tensor_scatter_update([1, 2], np.zeros((0, 1), int), np.zeros(0, int)), [1, 2])
    same(tdsl.bincount([], minlength=2), [0, 0])
    same(tdsl.bincount([]), np.zeros(0, int))
    same(tdsl.diag([]), np.zeros((0, 0), "float32"))


@pytest.mark.parametrize("side", ["left", "right"])
def test_searchsorted_counts_the_elements_before(side):
    random = np.random.default_rng(2)
    rows, values = np.sort(random.integers(0, 9, (2, 3, 7))), random.integers(-1, 10, (2, 3, 5))
    before = np.less if side == "left" else np.less_equal
    same(tdsl.searchsorted(rows, values, side), before(rows[..., None, :], values[..., None]).sum(-1))
    same(tdsl.searchsorted(rows[0, 0], values, side), before(rows[0, 0], values[..., None]).sum(-1))
    same(tdsl.searchsorted([0.1, 0.2], 0.1, side), int(side == "right"))


@pytest.mark.parametrize("args", [(2**62, 2**62 + 3), (-(2**63), 2**63 - 1, 2**63), (3, -4, -3), (0, 1, 10**30), (0,)])
def test_arange_of_ints_is_exact(args):
    assert tdsl.arange(*args).tolist() == list(range(*args))


def test_ranges_take_array_scalars_and_dtypes():
    same(tdsl.arange(tdsl.tensor(3)), [0, 1, 2])
    same(tdsl.arange(np.float32(1), 3), np.float32([1, 2]))
    same(tdsl.arange(255, 252, -1, "uint8"), np.uint8([255, 254, 253]))
    same(tdsl.linspace(0, 1, 3, "float64"), [0, 0.5, 1])
    assert tdsl.arange(2.0, requires_grad=True).requires_grad


def test_dist_squared_of_integers_does_not_wrap():
    same(tdsl.dist_squared(np.uint32([0, 100_000]), np.uint32([3, 0])), 10**10 + 9)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: tdsl.arange(300, dtype="uint8"), "does not fit uint8"),
        (lambda: tdsl.arange(0, np.inf), "finite"),
        (lambda: tdsl.arange(10**18), "memory"),
        (lambda: tdsl.bincount([2**62]), "memory"),
        (lambda: tdsl.bincount([1], minlength=5, size=2), "at least 5 bins"),
        (lambda: tdsl.bincount([1.5]), "integers"),
        (lambda: tdsl.gather_nd([1, 2], 0), "last axis"),
        (lambda: tdsl.scatter_nd([[0]], [1, 2], [3]), r"\(2,\), but the indices address \(1,\)"),
        (lambda: tdsl.searchsorted(1, 1), "1-D"),
        (lambda: tdsl.complex([1j], [1.0]), "real"),
        (lambda: tdsl.band_part(np.eye(2), 0, 3), "2 columns"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(tdsl.TdslError, match=message):
        call()
