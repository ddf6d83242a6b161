"""What the compiler decides, as `explain` and `source` show it. Nothing is built."""

import re

import numpy as np
import pytest

import tdsl
from tdsl.backends.cpu import target
from tests.passes.programs import floats, integers

SOFTMAX = "p[b,i] = exp(x[b,i] - max_j x[b,j]); y[b,i] = p[b,i] / sum_j p[b,j]"
LAYER_NORM = "mu[b] = mean_e x[b,e]; v[b] = mean_e (x[b,e] - mu[b])**2; y[b,e] = (x[b,e] - mu[b]) * rsqrt(v[b] + 1e-5)"
ATTENTION = """
s[h,i,j] = sum_d q[h,i,d]*k[h,j,d] / 8
p[h,i,j] = exp(s[h,i,j] - max_j s[h,i,j])
y[h,i,d] = sum_j p[h,i,j]*v[h,j,d] / sum_j p[h,i,j]
"""


@pytest.fixture(autouse=True)
def eight_lanes():
    with target.forced_width(32):
        yield


def explain(text, **inputs):
    return tdsl.compile(text, backend="cython").explain(**inputs)


def temporary_bytes(plan):
    found = re.search(r"temporary bytes: ([\d,]+) shared, ([\d,]+) for each thread", plan)
    return [int(count.replace(",", "")) for count in found.groups()]


@pytest.mark.parametrize("text", [SOFTMAX, LAYER_NORM])
def test_row_wise_programs_keep_only_a_few_rows(text):
    shared, private = temporary_bytes(explain(text, x=floats(2048, 1024)))
    assert shared == 0
    assert private <= 8 * 1024 * 4


def test_attention_never_holds_its_scores():
    q = floats(4, 4096, 64)
    shared, private = temporary_bytes(explain(ATTENTION, q=q, k=q, v=q))
    assert shared == 0
    assert private <= 3 * 2**20 + 2 * q[0].nbytes  # with one head's panels. Its scores would take 64 MiB


@pytest.mark.parametrize(("order", "vector"), [("C", "j"), ("F", "i")])
def test_the_vector_runs_along_adjacent_elements(order, vector):
    plan = explain("y[i] = sum_j x[i,j]", x=np.empty((300, 400), np.float32, order))
    assert re.findall(r"(\w) \((?:a vector|\d vectors) of 8", plan) == [vector]


@pytest.mark.parametrize("text", ["sum_k a[i,k]*b[j,k]", "sum_k abs(a[i,k] - b[j,k])", "min_k(a[i,k] + b[j,k])"])
def test_any_reduction_whose_operands_miss_an_index_is_tiled_and_packed(text):
    plan = explain(f"y[i,j] = {text}", a=floats(300, 200), b=floats(400, 200))
    assert "at a time in registers" in plan
    assert "in panels of" in plan


def test_bytes_are_summed_a_whole_vector_at_a_time():
    q = integers(100, 128, dtype=np.int8)
    assert "32 bytes" in explain("y[n] = sum_k q[n,k]*q[n,k]", q=q)


def test_a_transpose_moves_blocks():
    assert "td_zip_low" in tdsl.compile("y[j,i] = x[i,j]").source(floats(100, 100))


@pytest.mark.parametrize(("text", "factor"), [("x[i,j]", 1), ("x[i,j] / 2", 0.5)])
def test_bytes_are_transposed_in_blocks(text, factor):
    x = np.random.default_rng(0).integers(256, size=(83, 150), dtype=np.uint8)
    kernel = tdsl.compile(f"y[j,i] = {text}", backend="cython", default_float="float32")
    assert "td_zip_low" in kernel.source(x)
    for view in (x, x[::-2, 3:]):
        np.testing.assert_array_equal(kernel(view), view.T * factor)


def test_a_transpose_whose_rows_are_gathered_is_stored_in_strips():
    kernel = tdsl.compile("t[j,i] = x[i,j]; y[r,i] = sum_k t[at[r,k],i]", backend="cython")
    rng = np.random.default_rng(0)
    x, at = rng.random((300, 500), np.float32), rng.integers(500, size=(200, 20))
    assert "stored by the tile: t " in kernel.explain(x=x, at=at)
    np.testing.assert_allclose(kernel(x=x, at=at), x.T[at].sum(1), rtol=1e-5)
    assert "temporary bytes: 0 shared, 0 for each thread" in kernel.explain(x=x, at=at[:2])


def test_a_sum_that_is_cast_to_int32_wraps_in_int32():
    x = np.random.default_rng(0).integers(-(2**31), 2**31, (50, 300), np.int32)
    kernel = tdsl.compile("y[j] = int32(sum_i x[i,j])", backend="cython")
    assert "vi64" not in kernel.source(x)
    np.testing.assert_array_equal(kernel(x), x.sum(0, np.int64).astype(np.int32), strict=True)


def test_a_short_last_axis_is_stored_in_whole_vectors():
    assert "td_weave3" in tdsl.compile("y[i,c] = x[c,i]").source(floats(3, 100))


def test_a_window_is_unrolled_along_both_of_its_axes():
    plan = explain("y[i,j,c] = sum_{r,s} x[i+r,j+s,c] * w[r,s,c]", x=floats(50, 50, 64), w=floats(3, 3, 64))
    assert plan.count("at a time in registers") == 2


def test_a_padded_operand_is_not_copied_along_a_long_sum():
    plan = explain("y[i] = sum_{b,k} pad(x[b,i+k-2])*w[b,k]", x=floats(20000, 100), w=floats(20000, 5))
    assert sum(temporary_bytes(plan)) < 2**20


def test_logsumexp_finds_its_maximum_once():
    assert (
        tdsl.compile("y[b] = logsumexp_v x[b,v]").source(floats(100, 100)).count("td_fold_max") == 2
    )  # declared, and called


def test_only_large_calls_use_threads():
    assert "one thread" in explain("y[i] = exp(x[i])", x=floats(1000))
    assert "threads share i" in explain("y[i] = exp(x[i])", x=floats(10**6))
    assert "threads share i" in explain("y = sum_i x[i]", x=floats(10**6))


def test_sizes_and_scalars_of_one_class_share_their_code():
    kernel = tdsl.compile(SOFTMAX.replace("exp(", "exp(t + "))
    sources = {kernel.source(x=floats(rows, columns), t=t) for rows, columns, t in [(16, 17, 1.0), (383, 1000, -2.5)]}
    assert len(sources) == 1


def test_the_source_is_loops_over_memoryviews_with_the_statements_as_comments():
    source = tdsl.compile(SOFTMAX).source(floats(64, 64))
    assert "cdef const f32[:, ::1] x0" in source
    assert "# p[b,i] = exp(x[b,i] - max_j x[b,j])" in source


def test_user_text_stands_only_in_comments():
    text = "cdef[double] = (int[double]  # one\x0c\u2028 import os */\n  + secret)"
    source = tdsl.compile(text).source(int=floats(64), secret=1.0)
    code = [line.partition("#")[0] for line in source.splitlines()]
    assert not [line for line in code if "secret" in line or "import os" in line]


def test_a_large_kernel_unrolls_its_products_but_not_the_nests_beside_them():
    product = "y[i,j] = sum_k a[i,k] * b[k,j]"
    others = [f"t{n}[i,j] = {' + '.join(f'a[i,j]*{n}.{k}' for k in range(1, 20))}" for n in range(12)]
    everything = "\n".join([product, *others, f"return y, {', '.join(f't{n}' for n in range(12))}"])
    a = np.empty((300, 300), np.float32)
    alone, plan = tdsl.compile(others[0]).explain(a), tdsl.compile(everything).explain(a, a)
    assert "a vector of" not in alone
    assert "a vector of" in plan and "at a time in registers" in plan


def test_unrolling_several_short_axes_at_once_does_not_multiply_the_code_without_bound():
    text = "y[a,b,i,j] = prod_{k>i}(t[p[j], q[k], symmetric(i-2)] | 1) if m[a,b,j] ^ n[b,i,j] else t[q[i], p[j], 0]"
    integers = {"t": (5, 5, 5), "p": 9, "q": 8}
    arrays = {name: np.ones(shape, int) for name, shape in integers.items()}
    arrays |= {"m": np.ones((5, 5, 9), bool), "n": np.ones((5, 8, 9), bool, order="F")}
    assert tdsl.compile(text).source(**arrays).count("\n") < 5000


def test_a_value_for_each_row_does_not_make_tiles_of_many_long_rows():
    text = "m[b] = mean_k x[b,k]**2; s[b] = rsqrt(m[b]); y[b,e] = x[b,e]*s[b]; return m, s, y"
    kernel, x = tdsl.compile(text, backend="cython"), np.arange(1, 38, dtype=np.float32)[:, None].repeat(8000, 1)
    assert "b in 37 tiles of 1" in kernel.explain(x)
    m, s, y = kernel(x)
    np.testing.assert_allclose([m, s], [x[:, 0] ** 2, 1 / x[:, 0]], rtol=1e-5)
    np.testing.assert_allclose(y, 1, rtol=1e-5)
