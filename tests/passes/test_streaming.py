"""Large intermediates are streamed: the results are right, and the memory is linear."""

import re

import numpy as np
import pytest

import tdsl
from tests.differential.cases import generate
from tests.differential.checking import Trial
from tests.helpers.counting import counting
from tests.helpers.streaming import random_streaming, small_limits

DISTANCES = "r[i,j] = sum_d (x[i,d]-z[j,d])**2\n"
SCORES = "s[i,j] = sum_d x[i,d]*z[j,d]\n"
SOFTMAX = "p[i,j] = exp(s[i,j] - max_j s[i,j]); y[i,e] = sum_j p[i,j]*v[j,e] / sum_j p[i,j]"
ATTENTION = """
    s[h,i,j] = sum_d q[h,i,d]*k[h,j,d] / 8
    p[h,i,j] = exp(s[h,i,j] - max_j s[h,i,j])
    y[h,i,d] = sum_j p[h,i,j]*u[h,j,d] / sum_j p[h,i,j]
"""
PROGRAMS = {
    "contrastive": "y = mean_i(logsumexp_j(sum_d x[i,d]*z[j,d]) - sum_d x[i,d]*z[i,d])",
    "pair potential": "r[i,j] = sum_d (x[i,d]-x[j,d])**2; y = sum_i sum_{j<i} rsqrt(r[i,j])",
    "gaussian": "g[i,j] = exp(-sum_d (x[i,d]-z[j,d])**2); y[i] = sum_j g[i,j]*w[j]",
    "nearest": "y = mean_i min_j(sum_d (x[i,d]-z[j,d])**2)",
    "cross-entropy": SCORES + "y = mean_i(logsumexp_j(s[i,j]) - s[i,t[i]])",
    "attention": ATTENTION,
    "causal": "s[i,j] = sum_d(x[i,d]*z[j,d]) if j <= i else -inf\n" + SOFTMAX,
    "bounded": SCORES + "p[i,j] = exp(s[i,j] - max_{k<=i} s[i,k]); y[i,e] = sum_{j<=i} p[i,j]*v[j,e]",
    "additive": "s[i,j] = sum_d tanh(x[i,d] + z[j,d])\n" + SOFTMAX,
    "clip": SCORES + "y = mean_i(logsumexp_j(s[i,j]) - s[i,i]) + mean_j(logsumexp_i(s[i,j]) - s[j,j])",
    "chamfer": DISTANCES + "y = mean_i min_j(r[i,j]) + mean_j min_i(r[i,j])",
    "mmd": DISTANCES + "g[i,j] = sum_d (x[i,d]-x[j,d])**2; y = mean_{i,j} exp(-g[i,j]) - 2*mean_{i,j} exp(-r[i,j])",
    "soft k-means": DISTANCES + "p[i,j] = exp(-r[i,j]); y[j,d] = sum_i p[i,j]*x[i,d] / sum_i p[i,j]",
    "global maximum": SCORES + "m = max_{i,j} s[i,j]; y[i] = sum_j exp(s[i,j] - m)",
}
COMMONEST, OTHERS = list(PROGRAMS)[:6], list(PROGRAMS)[6:]


def inputs_of(kernel, n, width=8, heads=2, dtype=np.float32, make=None):
    rng = np.random.default_rng(0)
    shapes = dict.fromkeys("xzv", (n, width)) | dict.fromkeys("qku", (heads, n, width)) | {"w": (n,)}
    make = make or (lambda shape, dtype: (rng.standard_normal(shape) / 2).astype(dtype))
    return {name: rng.integers(0, n, n) if name == "t" else make(shapes[name], dtype) for name in kernel.inputs}


def backward_call(kernel, inputs):
    """The adjoint, and arguments for it."""
    adjoint = kernel.adjoint(inputs)
    shape = kernel.shapes(**{name: each.shape for name, each in inputs.items()})["y"]
    like_result = np.zeros(shape, next(iter(inputs.values())).dtype)
    return adjoint, {name: inputs.get(name, like_result) for name in adjoint.inputs}


def held(kernel, inputs):
    """Bytes beyond the inputs and results, on two threads."""
    with tdsl.config.override(threads=2):
        found = re.search(r"temporary bytes: ([\d,]+) shared, ([\d,]+) for each", kernel.explain(**inputs))
    shared, each = (int(number.replace(",", "")) for number in found.groups())
    return shared + 2 * each


def value_and_gradients(text, backend, inputs):
    kernel = tdsl.compile(text, backend=backend)
    value = kernel(**inputs)
    return [value, *kernel.vjp(np.cos(np.arange(value.size)).reshape(value.shape), inputs).values()]


def assert_close(found, expected, tolerance=2e-5):
    for got, wanted in zip(found, expected, strict=True):
        np.testing.assert_allclose(got, wanted, rtol=0, atol=tolerance * np.abs(wanted).max())


def widened(inputs):
    return {name: each.astype(np.float64) if each.dtype.kind == "f" else each for name, each in inputs.items()}


@pytest.mark.parametrize("name", PROGRAMS)
def test_streamed_values_and_gradients_agree_with_the_oracle(name):
    kernel = tdsl.compile(PROGRAMS[name], backend="cython")
    inputs = inputs_of(kernel, 149)
    with small_limits():
        adjoint, arguments = backward_call(kernel, inputs)
        assert "streamed, stored by the block" in adjoint.explain(**arguments)
        found = value_and_gradients(PROGRAMS[name], "cython", inputs)
    assert_close(found, value_and_gradients(PROGRAMS[name], "numpy", widened(inputs)))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(len(PROGRAMS)))
def test_any_axes_and_blocks_give_the_same_gradients(seed):
    text = list(PROGRAMS.values())[seed]
    inputs = inputs_of(tdsl.compile(text), 19, width=5, dtype=np.float64)
    with random_streaming(seed):
        found = value_and_gradients(text, "cython", inputs)
    assert_close(found, value_and_gradients(text, "numpy", inputs), tolerance=1e-12)


@pytest.mark.parametrize("seed", [*range(20), 638])  # the last reads its own target along an axis of length 1
def test_generated_programs_agree_with_the_oracle_however_they_are_streamed(seed):
    with random_streaming(seed):
        assert (problem := Trial(generate(seed)).problem(compiled=False)) is None, problem


def test_threads_and_new_shapes_change_no_bit():
    def gradients(kernel, n, threads):
        with tdsl.config.override(threads=threads):
            return [each.tobytes() for each in kernel.vjp(1.0, inputs_of(kernel, n, width=40)).values()]

    with small_limits():
        used, fresh = (tdsl.compile(PROGRAMS["clip"], backend="cython") for _ in range(2))
        for n in (20, 250):
            gradients(used, n, 1)
        assert gradients(used, 241, 1) == gradients(used, 241, 5) == gradients(fresh, 241, 2)


def test_a_minimum_keeps_its_gradient_when_its_candidates_are_computed_again():
    kernel = tdsl.compile(SCORES + "y = sum_i min_j(s[i,j]) + sum_j min_i(s[i,j])", backend="cython")
    inputs = inputs_of(kernel, 200, width=150)
    x, z = inputs["x"].astype(np.float64), inputs["z"].astype(np.float64)
    wins = np.zeros((200, 200))
    wins[np.arange(200), (x @ z.T).argmin(1)] += 1
    wins[(x @ z.T).argmin(0), np.arange(200)] += 1
    with random_streaming(1):
        adjoint, arguments = backward_call(kernel, inputs)
        assert len(re.findall("(?m)^for each of", adjoint.explain(**arguments))) > 1
        assert_close(kernel.vjp(1.0, inputs).values(), [wins @ z, wins.T @ x])


def test_a_search_finds_the_first_nan_or_else_the_first_of_its_ties():
    kernel = tdsl.compile(SCORES + "at[i] = argmax_j s[i,j]; top[i] = max_j s[i,j]", backend="cython")
    x, z = np.zeros((6, 8), np.float32), np.ones((3000, 8), np.float32)
    x[:, 0], z[[700, 701, 2500], 0] = [1, -1, 0, np.inf, -np.inf, np.nan], 5
    with small_limits(), np.errstate(invalid="ignore"):
        assert re.search(r"blocks of \d+ along j", kernel.explain(x, z))
        for least in (0, 0.5):
            z[[1200, 2999], 0] = least
            at, top = kernel(x, z)
            scores = x[:, :1] * z[:, 0]
            assert at.tolist() == scores.argmax(1).tolist()
            np.testing.assert_array_equal(top, scores.max(1))


LONG_ROWS = {
    "softmax": SOFTMAX,
    "logsumexp": "y[i] = logsumexp_j(s[i,j]); top[i] = max_j s[i,j]",
    "softmin": "p[i,j] = exp(min_j s[i,j] - s[i,j]); y[i,e] = sum_j p[i,j]*v[j,e] / sum_j p[i,j]",
    "unnormalised": "m[i] = max_j s[i,j]; y[i] = sum_j exp(s[i,j] - m[i])*w[j]",
    "squared": "p[i,j] = exp(s[i,j] - max_j s[i,j]); y[i] = sum_j p[i,j]*p[i,j] / sum_j p[i,j]",
    "entropy": "m[i] = max_j s[i,j]; y[i] = sum_j exp(s[i,j] - m[i])*(s[i,j] - m[i])",
}


@pytest.mark.filterwarnings("ignore:the first NaN")
@pytest.mark.parametrize("name", LONG_ROWS)
def test_a_long_row_takes_one_pass_if_a_running_maximum_will_do(name):
    text = "s[i,j] = sum_d(x[i,d]*z[j,d]) + bias[i,j]\n" + LONG_ROWS[name]
    kernel = tdsl.compile(text, backend="cython")
    inputs = inputs_of(tdsl.compile(SCORES + LONG_ROWS[name]), 3000)
    bias = np.zeros((8, 3000), np.float32)
    bias[1], bias[2, :2000], bias[3], bias[4, 900] = np.linspace(-300, 300, 3000), -np.inf, -np.inf, np.nan
    bias[5, 900], bias[6], bias[7, :1000] = np.inf, np.linspace(0, 1, 3000), np.inf
    inputs |= {"x": inputs["x"][:8], "bias": bias}
    with small_limits():
        passes = re.findall(r"blocks of \d+ along j", kernel.explain(**inputs))
        found = kernel(**inputs)
    assert len(passes) == 1 + (name in ("squared", "entropy"))
    expected = tdsl.compile(text, backend="numpy")(**widened(inputs))
    np.testing.assert_allclose(found, expected, rtol=2e-4, atol=2e-5)


def test_a_float32_sum_over_many_blocks_keeps_its_accuracy():
    kernel = tdsl.compile("p[i,j] = exp(a[i]*b[j]); r[i] = max_j p[i,j]; y[j] = sum_i p[i,j]*r[i]*c", backend="cython")
    a, b = np.zeros(200_000, np.float32), np.ones(64, np.float32)
    with small_limits():
        assert int(re.search(r"each of (\d+) blocks", kernel.explain(a, b, 0.1))[1]) > 5000
        np.testing.assert_allclose(kernel(a + np.float32(0.1), b, 1.0), 200_000 * np.exp(0.2), rtol=2e-6)


@pytest.mark.parametrize(("groups", "width"), [(2, 64), (100, 256)])
def test_a_float32_scatter_over_many_blocks_keeps_its_accuracy(groups, width):
    """Threads share the first by copies and the second by sorting, neither of which is widened for the whole call."""
    text = f"p[i,j] = exp(sum_d a[i,d]*b[j,d]); y[at[i] < {groups}, j] += p[i,j]*p[i,at[i]]; z[j] = max_i p[i,j]"
    kernel, count = tdsl.compile(text, backend="cython"), 40_000
    a, b, at = np.full((count, 8), -0.25, np.float32), np.ones((width, 8), np.float32), np.zeros(count, np.int64)
    with small_limits(block=256, step=8, enough_rows=8):
        assert int(re.search(r"each of (\d+) blocks", kernel.explain(a, b, at))[1]) >= 5000
        y, _ = kernel(a, b, at)
    np.testing.assert_allclose(y[0], count * np.exp(-4), rtol=2e-6)
    assert not y[1:].any()


def test_a_bad_subscript_in_a_late_block_raises():
    kernel = tdsl.compile(PROGRAMS["cross-entropy"], backend="cython")
    inputs = inputs_of(kernel, 149)
    inputs["t"][140] = 149
    with small_limits(), pytest.raises(tdsl.BoundsError, match="149"):
        kernel.vjp(1.0, inputs)


@pytest.mark.parametrize("name", ["contrastive", "cross-entropy"])
def test_a_large_sum_across_blocks_takes_a_sweep_along_its_own_axis(name):
    kernel = tdsl.compile(PROGRAMS[name], backend="cython")
    inputs = inputs_of(kernel, 601, width=8)
    x, z = inputs["x"].astype(np.float64), inputs["z"].astype(np.float64)
    slopes = np.exp(x @ z.T)
    slopes = (slopes / slopes.sum(1, keepdims=True) - np.eye(601)[inputs.get("t", np.arange(601))]) / 601
    with small_limits(totals=8 << 10):
        adjoint, arguments = backward_call(kernel, inputs)
        plan = adjoint.explain(**arguments)
        assert_close(kernel.vjp(1.0, inputs).values(), [slopes @ z, slopes.T @ x])
    assert len(re.findall("(?m)^for each of", plan)) == 2
    assert "float64[601, 8]" not in plan


@pytest.mark.parametrize("wrt", [["z"], ["x", "z"]])
def test_a_scatter_that_is_cut_along_its_computed_subscript_still_checks_it(wrt):
    kernel = tdsl.compile(PROGRAMS["cross-entropy"], backend="cython")
    inputs = inputs_of(kernel, 601)
    inputs["t"][590] = 601
    with small_limits(totals=8 << 10), pytest.raises(tdsl.BoundsError, match="601"):
        kernel.vjp(1.0, inputs, wrt=wrt)


def test_the_scores_of_one_query_are_streamed():
    kernel = tdsl.compile("s[j] = sum_d x[d]*z[j,d]; at = argmax_j s[j]; y = logsumexp_j s[j]", backend="cython")
    z = inputs_of(kernel, 9001, dtype=np.float64)["z"]
    with small_limits():
        assert re.search(r"blocks of \d+ along j", kernel.explain(z[8000], z))
        at, y = kernel(z[8000], z)
    assert at == (z @ z[8000]).argmax()
    np.testing.assert_allclose(y, np.log(np.exp(z @ z[8000]).sum()), rtol=1e-12)


def test_a_result_may_replace_an_input_that_later_blocks_read():
    text = "p[i,j] = exp(-(x[i]-x[j])**2); r[i] = sum_j p[i,j]; y[j] = sum_i p[i,j] / r[i]"
    x = np.linspace(0, 3, 200)
    p = np.exp(-((x[:, None] - x) ** 2))
    with small_limits():
        tdsl.compile(text, backend="cython")(x, out=x)
    np.testing.assert_allclose(x, (p / p.sum(1, keepdims=True)).sum(0), rtol=1e-12)


def test_streaming_the_backward_pass_of_attention_repeats_no_product():
    kernel = tdsl.compile(PROGRAMS["attention"], backend="cython")
    adjoint, arguments = backward_call(kernel, inputs_of(kernel, 1536, width=32, heads=1))
    with counting() as work:
        assert "along i" in adjoint.explain(**arguments)
        adjoint(**arguments)
    assert work.evaluations("fma") < 5.9 * 1536 * 1536 * 32


@pytest.mark.parametrize(("name", "forward", "backward"), [("contrastive", 1, 1), ("clip", 1, 2)])
def test_a_huge_matrix_is_computed_no_more_often_than_it_must_be(name, forward, backward):
    """Its products with the points are large too, but are kept."""
    kernel = tdsl.compile(PROGRAMS[name], backend="cython")
    inputs = inputs_of(kernel, 50_000, width=128, make=np.empty)
    for passes, (called, arguments) in (forward, (kernel, inputs)), (backward, backward_call(kernel, inputs)):
        assert len(re.findall("(?m)^for each of", called.explain(**arguments))) == passes


def test_a_batch_of_images_that_fusion_takes_one_at_a_time_is_not_streamed():
    text = "y[n,o,i<shape(x,2),j<shape(x,3)] = sum_{c,r,s} pad(x[n,c,i+r-1,j+s-1])*w[o,c,r,s]"
    kernel = tdsl.compile(text, backend="cython")
    inputs = {"x": np.empty((32, 64, 56, 56), np.float32), "w": np.empty((64, 64, 3, 3), np.float32)}
    assert "for each of" not in kernel.explain(**inputs)
    assert held(kernel, inputs) < 8e6


def test_a_small_matrix_stays_whole():
    kernel = tdsl.compile(PROGRAMS["chamfer"], backend="cython")
    assert "for each of" not in kernel.explain(**inputs_of(kernel, 1000))


@pytest.mark.parametrize("name", [*COMMONEST, *[pytest.param(each, marks=pytest.mark.slow) for each in OTHERS]])
def test_memory_is_small_and_grows_linearly(name):
    """The arrays are never touched, so they take no memory either."""
    kernel = tdsl.compile(PROGRAMS[name], backend="cython")
    small, large = (inputs_of(kernel, n, width=32, make=np.empty) for n in (10_000, 100_000))
    for calls in ([(kernel, small), (kernel, large)], [backward_call(kernel, small), backward_call(kernel, large)]):
        few, many = (held(*call) for call in calls)
        assert few < 100e6
        assert many < max(12 * few, 1e6)


@pytest.mark.parametrize(
    ("name", "rows", "columns", "width", "passes"),
    [
        ("contrastive", 100_000, 100_000, 128, 2),
        ("cross-entropy", 4096, 32_000, 512, 1),
        ("cross-entropy", 32_768, 50_000, 768, 2),
    ],
)
def test_a_large_gradient_has_no_copy_in_float64(name, rows, columns, width, passes):
    kernel = tdsl.compile(PROGRAMS[name], backend="cython")
    inputs = inputs_of(kernel, rows, width, make=np.empty) | {"z": np.empty((columns, width), np.float32)}
    adjoint, arguments = backward_call(kernel, inputs)
    assert held(adjoint, arguments) < 100e6
    assert len(re.findall("(?m)^for each of", adjoint.explain(**arguments))) == passes


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_attention_at_32_heads_of_8192_tokens_holds_under_100_mb(dtype):
    kernel = tdsl.compile(PROGRAMS["attention"], backend="cython")
    inputs = inputs_of(kernel, 8192, width=64, heads=32, dtype=dtype, make=np.empty)
    assert held(kernel, inputs) < 100e6
    assert held(*backward_call(kernel, inputs)) < 100e6


@pytest.mark.parametrize("text", [SCORES + SOFTMAX, SCORES + "at[i] = argmax_j s[i,j]; top[i] = max_j s[i,j]"])
@pytest.mark.parametrize("queries", [1, 4, 20, 1000])
def test_rows_of_millions_are_not_kept(text, queries):
    kernel = tdsl.compile(text, backend="cython")
    inputs = inputs_of(kernel, 32_000_000, width=16, make=np.empty) | {"x": np.empty((queries, 16), np.float32)}
    assert held(kernel, inputs) < 100e6
