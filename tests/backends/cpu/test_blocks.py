"""Cache blocks bound the memory that panels take, and their lengths change no bit of a result."""

from dataclasses import replace
from unittest import mock

import numpy as np
import pytest

import tdsl
from tdsl.backends.cpu import target
from tests.backends.cpu.test_plans import temporary_bytes
from tests.helpers.interpreting import bits_of, interpreted

PRODUCT = "y[i,j] = sum_k a[i,k]*b[j,k]"

# A program, its inputs' shapes, and its formula. No length is a multiple of a vector's or of a run of a sum.
CASES = {
    "product": (PRODUCT, [(131, 301), (150, 301)], lambda a, b: a @ b.T),
    "both packed": ("y[i,j] = sum_k a[k,i]*b[k,j]", [(301, 131), (301, 45)], lambda a, b: a.T @ b),
    "both packed, wide": ("y[i,j] = sum_k a[k,i]*b[k,j]", [(37, 523), (37, 531)], lambda a, b: a.T @ b),
    "few rows": ("y[i,j] = sum_k a[i,k]*b[k,j]", [(7, 301), (301, 150)], np.matmul),
    "vectors across few rows": (PRODUCT, [(21, 301), (150, 301)], lambda a, b: a @ b.T),
    "strips": ("y[i,j] = sum_k a[i,k]*b[k,j]", [(3, 141), (141, 1035)], np.matmul),
    "strips of a maximum": (
        "y[n,j] = max_k(a[n,k] + b[k,j])",
        [(2, 19), (19, 1035)],
        lambda a, b: (a[..., None] + b).max(1),
    ),
    "strips in parts": ("y[j] = sum_k a[k]*b[k,j]", [(781,), (781, 1035)], np.matmul),
    "batch": ("y[n,i,j] = sum_k a[n,i,k]*b[n,k,j]", [(5, 21, 141), (5, 141, 37)], np.matmul),
    "two sums": (
        "y[i,j] = relu(sum_k a[i,k]*b[0,j,k]) * sum_k a[i,k]*b[1,j,k]",
        [(37, 150), (2, 41, 150)],
        lambda a, b: np.maximum(a @ b[0].T, 0) * (a @ b[1].T),
    ),
    "two reduced loops": (
        "y[i,j] = sum_{n,k} a[n,i,k]*b[n,j,k]",
        [(3, 19, 171), (3, 35, 171)],
        lambda a, b: np.einsum("nik,njk->ij", a, b),
    ),
    "window": (
        "y[i,o] = sum_{c,r} a[c,2*i+r]*b[o,c,r]",
        [(50, 61), (35, 50, 3)],
        lambda a, b: np.einsum("cir,ocr->io", np.lib.stride_tricks.sliding_window_view(a, 3, 1)[:, ::2], b),
    ),
    "position": (
        "y[i,j] = argmin_k(a[i,k] + b[j,k])",
        [(37, 150), (41, 150)],
        lambda a, b: (a[:, None] + b).argmin(2),
    ),
    "in a choice": (
        "y[i,j] = sum_k a[i,k]*b[j,k] if a[i,j] > 0 else 0",
        [(131, 150), (150, 150)],
        lambda a, b: np.where(a > 0, a @ b.T, 0),
    ),
    "masked operand": (
        "y[i,j] = sum_k(a[i,k]*b[k,j] if abs(i - k) < 140 else 0)",
        [(301, 301), (301, 45)],
        lambda a, b: np.triu(np.tril(a, 139), -139) @ b,
    ),
    "masked result": (PRODUCT + " if j >= i else 0", [(131, 301), (150, 301)], lambda a, b: np.triu(a @ b.T)),
    "masked inner loop of two": (
        "y[i,j] = sum_{n,k}(a[n,i,k]*b[n,j,k] if k >= i else 0)",
        [(5, 150, 150), (5, 21, 150)],
        lambda a, b: np.einsum("nik,njk->ij", np.triu(a), b),
    ),
    "panels along a sum": (
        "y[n] = sum_i max_j(sum_k a[i,k]*b[n,j,k])",
        [(1100, 19), (17, 18, 19)],
        lambda a, b: (b @ a.T).max(1).sum(1),
    ),
    "panels of an intermediate": (
        "t[n,j,k] = exp(b[n,j,k]); y[n,i,j] = sum_k a[n,i,k]*t[n,j,k]",
        [(17, 20, 150), (17, 19, 150)],
        lambda a, b: a @ np.exp(b).swapaxes(1, 2),
    ),
}


def on_caches(l1_bytes, l2_bytes):
    cpu = replace(target.current(), l1_bytes=l1_bytes, l2_bytes=l2_bytes)
    return mock.patch.object(target, "current", lambda: cpu)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("name", CASES)
def test_neither_the_caches_nor_the_threads_change_a_bit(name, dtype):
    text, shapes, formula = CASES[name]
    rng = np.random.default_rng(0)
    a, b = (rng.standard_normal(shape).astype(dtype) for shape in shapes)
    found = []
    for caches, threads in [((2**24, 2**26), 1), ((2**10, 2**12), 2), ((3 * 2**10, 2**14), 5)]:
        with on_caches(*caches), interpreted(), tdsl.config.override(threads=threads):
            kernel = tdsl.compile(text, backend="cython")
            assert "in cache blocks" in kernel.explain(a=a, b=b)
            found.append(kernel(a=a, b=b))
    np.testing.assert_allclose(found[0], formula(a, b), rtol=1e-4, atol=1e-2)
    assert bits_of(found[0]) == bits_of(found[1]) == bits_of(found[2])


def test_few_rows_leave_the_large_operand_where_it_is_and_share_its_columns():
    text = "h[s,f] = relu(sum_e x[s,e]*u[f,e]); y[s,o] = sum_f h[s,f]*v[o,f]"
    weights = {"u": np.empty((1536, 384), np.float32), "v": np.empty((384, 1536), np.float32)}
    few, many = (
        tdsl.compile(text, backend="cython").explain(x=np.empty((n, 384), np.float32), **weights) for n in (32, 4000)
    )
    assert "threads share f" in few and "threads share o" in few and "u in panels" not in few
    assert "threads share s" in many and "u in panels" in many


def test_panels_are_not_kept_from_one_call_to_the_next():
    a, b = np.random.default_rng(0).integers(-4, 5, (2, 200, 40)).astype(np.float32)
    with interpreted():
        kernel = tdsl.compile(PRODUCT, backend="cython")
        for _ in range(3):
            b += 1
            np.testing.assert_array_equal(kernel(a, b), a @ b.T)


@pytest.mark.parametrize(
    ("text", "a", "b"),
    [
        (PRODUCT, (1000, 512), (1_000_000, 512)),
        (PRODUCT, (200, 2_000_000), (200, 2_000_000)),
        ("y[i,j] = sum_k a[k,i]*b[k,j]", (100_000, 5000), (100_000, 5000)),
        ("y[n,i,j] = sum_k a[n,i,k]*b[n,j,k]", (1000, 600, 600), (1000, 600, 600)),
    ],
)
def test_the_panels_of_huge_operands_take_a_few_megabytes(text, a, b):
    inputs = (
        np.lib.stride_tricks.as_strided(np.empty(1, np.float32), s, np.cumprod((4, *s[:0:-1]))[::-1]) for s in (a, b)
    )
    with on_caches(48 * 2**10, 2 * 2**20):
        shared, private = temporary_bytes(tdsl.compile(text, backend="cython").explain(*inputs))
    assert shared == 0
    assert private < 8 * 2**20


@pytest.mark.parametrize("lengths", [range(5, 16), range(16, 29)])
def test_rows_of_any_length_end_in_narrower_tiles(lengths):
    rng = np.random.default_rng(0)
    kernel = tdsl.compile("y[n,i,j] = sum_k a[n,i,k]*b[k,j]", backend="cython")
    b = rng.integers(-3, 4, (700, 35)).astype(np.float32)
    for length in lengths:
        a = rng.integers(-3, 4, (5, length, 700)).astype(np.float32)
        with on_caches(2**12, 2**14), interpreted():
            np.testing.assert_array_equal(kernel(a=a, b=b), a.astype(int) @ b.astype(int))


@pytest.mark.parametrize("length", [4096, 4097, 16000])
def test_a_product_keeps_the_error_bound_where_every_addition_rounds_down(length):
    """Each term of the first run, and then each whole run, is half a unit in the last place of the first term."""
    row = np.full(length, 2.0**-31, np.float32)
    row[:128], row[0] = 2.0**-24, 1
    with interpreted():
        found = tdsl.compile(PRODUCT, backend="cython")(np.tile(row, (18, 1)), np.ones((32, length), np.float32))
    np.testing.assert_allclose(found, row.sum(dtype=np.float64), rtol=1e-5)


def test_tiles_of_a_few_rows_find_the_panels_of_every_head():
    text = """
        s[b,h,i,j] = sum_d q[b,i,h,d]*k[b,j,h,d]
        t[b,h,i,j] = s[b,h,i,j] - max_j s[b,h,i,j]
        y[b,i] = sum_{h,j} t[b,h,i,j]**2
    """
    rng = np.random.default_rng(0)
    q, k = (rng.standard_normal((5, length, 6, 17)).astype(np.float32) for length in (200, 150))
    scores = np.einsum("bihd,bjhd->bhij", q, k, dtype=np.float64)
    with on_caches(2**13, 2**16), interpreted():
        found = tdsl.compile(text, backend="cython")(q=q, k=k)
    np.testing.assert_allclose(found, ((scores - scores.max(3, keepdims=True)) ** 2).sum((1, 3)), rtol=1e-4)


@pytest.mark.builds
def test_fused_products_in_functions_of_their_own_give_results_and_faults():
    text = "h[s,f] = relu(sum_e x[s,e]*u[f,e]); y[s,o] = sum_f h[s,f]*v[o,f] + bias[at[s]]"
    rng = np.random.default_rng(0)
    x, u, v, bias = (rng.integers(-3, 4, s).astype(np.float32) for s in [(301, 37), (45, 37), (35, 45), 20])
    inputs = {"x": x, "u": u, "v": v, "bias": bias, "at": rng.integers(0, 20, 301)}
    with tdsl.config.override(build="wait"):
        kernel = tdsl.compile(text, backend="cython")
        assert "task0_loop1(" in kernel.source(**inputs)
        np.testing.assert_array_equal(kernel(**inputs), np.maximum(x @ u.T, 0) @ v.T + bias[inputs["at"], None])
        inputs["at"][200] = 77
        with pytest.raises(tdsl.TdslError, match="77"):
            kernel(**inputs)
