"""Rows of 5 to 31 elements are transposed into tiles, so that vectors run across them."""

import numpy as np
import pytest

import tdsl
from tdsl.backends.cpu import launch, target, variant
from tdsl.backends.cpu.schedule import groups
from tdsl.backends.cpu.target import forced_width
from tests.helpers.counting import lanes, work_of
from tests.helpers.interpreting import interpreted

SOFTMAX = "e[n,k] = exp(x[n,k] - max_k x[n,k]); y[n,k] = e[n,k] / sum_k e[n,k]"


def softmax(x):
    return np.exp(x) / np.exp(x).sum(-1, keepdims=True)


def edged(x):
    return np.pad(x, ((0, 0), (1, 1)), "edge")


FORMULAS = {
    SOFTMAX: softmax,
    "y[n] = argmax_k x[n,k]": lambda x: x.argmax(1),
    "y[n,k] = x[n,edge(k-1)] - 2*x[n,k] + x[n,edge(k+1)]": lambda x: np.diff(edged(x), 2),
    "y[n,k] = pad(y[n,k-1]) + x[n,k]": lambda x: x.cumsum(1),
    "y[n,i,j<5] = x[n,i]*x[n,j] if j <= i else 0": lambda x: np.tril(x[:, :, None] * x[:, None, :5]),
    "y[n,k] = x[n,k] > mean_j x[n,j]": lambda x: x * x.shape[1] > x.sum(1, keepdims=True),
    "y[n,k] = x[n,k]; y[n,0] += sum_k x[n,k]": lambda x: x + np.eye(x.shape[1])[0] * x.sum(1, keepdims=True),
    "y = mean_n(logsumexp_k x[n,k] - x[n, n % 5])": lambda x: (
        -np.log(softmax(x))[range(len(x)), np.arange(len(x)) % 5].mean()
    ),
    "s[n] = sum_k x[n,k]; y[n,k] = x[n,k] * (max_j x[n,j] - max_m s[m])": lambda x: (
        x * (x.max(1, keepdims=True) - x.sum(1).max())
    ),
    "y[n] = x[n, argmin_k abs(x[n,k])]": lambda x: x[np.arange(len(x)), abs(x).argmin(1)],
}


@pytest.fixture
def always_transposed(monkeypatch):
    monkeypatch.setattr(groups, "_PRICE_OF_TILES", 0)
    monkeypatch.setattr(launch, "compile_variant", variant.compile_variant.__wrapped__)  # past the cache


def rows(shape, dtype=np.float32):
    return np.random.default_rng(shape).integers(-4, 5, shape).astype(dtype)


@pytest.mark.usefixtures("always_transposed")
@pytest.mark.parametrize("text", FORMULAS)
def test_transposed_rows_give_the_formula(text):
    kernel = tdsl.compile(text, backend="cython")
    for x in (rows((32, 5)), rows((1003, 21)), rows((150, 40))[::-1, 3:11], rows((77, 7), np.float64)):
        assert ("x transposed" in kernel.explain(x)) == (max(x.shape[1], 15) < 2 * lanes(x.dtype))
        np.testing.assert_allclose(kernel(x), FORMULAS[text](x.astype(float)), rtol=1e-5)


@pytest.mark.usefixtures("always_transposed")
@pytest.mark.parametrize("update", ["y[n,0] += sum_k x[n,k]", "y[n,0] := y[n,0] + sum_k x[n,k]"])
def test_no_row_of_a_tile_is_updated_twice(update):
    kernel, x = tdsl.compile(f"y[n,k] = x[n,k]; {update}", backend="cython"), rows((150, 8))
    with forced_width(64):  # 150 rows are no multiple of four vectors
        assert "y transposed" in kernel.explain(x)
        np.testing.assert_array_equal(kernel(x)[:, 0], x[:, 0] + x.sum(1))


@pytest.mark.usefixtures("always_transposed")
def test_a_batch_of_small_matrices_is_transposed_whole():
    m, v = rows((3, 70, 6, 5), np.int32), rows((3, 70, 5), np.int8)
    kernel = tdsl.compile("y[b,n,i] = sum_j m[b,n,i,j]*v[b,n,j]", backend="cython")
    with forced_width(64):  # a narrower vector is mostly filled by a row of y as it is
        assert all(f"{name} transposed" in kernel.explain(m, v) for name in "mvy")
    np.testing.assert_array_equal(kernel(m, v), np.einsum("bnij,bnj->bni", m, v))


@pytest.mark.usefixtures("always_transposed")
def test_rows_are_written_in_place_and_nothing_between_them():
    table = rows((100, 9))
    expected = table.copy()
    expected[:, 1:7] = softmax(table[:, 1:7])
    tdsl.compile(SOFTMAX, backend="cython")(table[:, 1:7], out=table[:, 1:7])
    np.testing.assert_allclose(table, expected, rtol=1e-5)


STENCIL = pytest.param(
    "y[n,k] = x[n,edge(k-1)] + x[n,edge(k+1)]",
    marks=pytest.mark.xfail(
        lanes(np.float32) == 8, reason="in 8 lanes, its two transposes make it 3.5 times one addition", strict=True
    ),
)


@pytest.mark.parametrize("text", [SOFTMAX, STENCIL, "y[n] = logsumexp_k x[n,k]"])
def test_short_rows_take_few_more_operations_than_long_ones(text):
    count = lanes(np.float32)
    *short, long = (work_of(text, x=rows((11900 // k, k))).operations for k in (7, count + 1, 350))
    assert max(short) < 3 * long or count < 8  # such narrow vectors are not worth a transpose


def test_only_the_rows_of_a_tall_matrix_have_a_class_up_to_31():
    kernel = tdsl.compile("y[b,e] = sum_s tanh(h[b,s,e])*m[b,s]", backend="cython")

    def source(b, s, e):
        return kernel.source(rows((b, s, e)), rows((b, s)))

    with target.forced_width(64):
        assert (
            source(600, 20, 64) == source(50, 50, 64) == source(20, 20, 20) != source(50, 50, 20) == source(50, 40, 31)
        )


def test_rows_that_fill_their_vectors_are_left_alone():
    with target.forced_width(64):
        for x in (rows((100, 32)), rows((100, 3))):
            assert "transposed" not in tdsl.compile(SOFTMAX, backend="cython").explain(x)


def test_a_repeated_call_tells_narrow_rows_from_wide_ones():
    kernel = tdsl.compile(SOFTMAX, backend="cython")
    for x in map(rows, [(600, 20), (600, 20), (600, 100), (600, 31), (40, 20), (600, 32)]):
        np.testing.assert_array_equal(kernel(x), kernel(x, out=np.empty_like(x)))  # which is planned afresh


@pytest.mark.parametrize("colours", [3, 4])
def test_a_gain_for_each_colour_stores_no_single_lanes(colours):
    with target.forced_width(64):
        kernel = tdsl.compile("y[n,c] = x[n,c]*2 + b[c]", backend="cython")
        source = kernel.source(rows((3000, colours)), rows((colours,)))
    assert f"weave{colours}" in source or (colours == 4 and "store_step" not in source)


def test_products_of_small_matrices_keep_their_rows():
    with target.forced_width(64):
        kernel, a = tdsl.compile("y[n,i,j] = sum_k a[n,i,k]*b[n,k,j]", backend="cython"), rows((1000, 8, 8))
        assert "transposed" not in kernel.explain(a, a)


def test_a_tile_of_a_large_input_is_small():
    with interpreted():
        said = tdsl.compile(SOFTMAX, backend="cython").explain(np.empty((10**6, 7), np.float32))
    assert "stored whole: nothing" in said
    assert int(said.partition(" shared, ")[2].split()[0].replace(",", "")) < 2**15
