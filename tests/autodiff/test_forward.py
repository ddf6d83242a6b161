"""`jvp` and `tangent`: their interface, and each construct's tangent."""

import math
import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import tdsl
from tests.autodiff import programs
from tests.autodiff.generated import problems_of
from tests.autodiff.test_algorithms import ALL
from tests.autodiff.test_constructs import KNOWN, SMOOTH, known_trial, smooth_trial
from tests.helpers.counting import counting

X, D = np.array([0.5, -1.0, 2.0]), np.array([1.0, 2.0, -3.0])
WAVE = "y[i] = a * sin(x[i])"
SEVERAL = "y[i] = x[i]**2; at = argmax_i(x[i]); total = sum_i y[i]; return y, at, total"


@pytest.mark.parametrize("backend", ["numpy", "cython"])
def test_jvp_gives_the_result_and_its_tangent(backend):
    y, d_y = tdsl.compile(WAVE, backend=backend).jvp({"x": D, "a": 2}, {"x": X, "a": 3.0})
    assert_allclose([y, d_y], [3 * np.sin(X), 3 * np.cos(X) * D + 2 * np.sin(X)])


@pytest.mark.parametrize("tangents", [{"x": D}, {"x": D.tolist(), "a": None}, (None, D), [0.0, D]])
def test_a_missing_tangent_is_zero(tangents):
    assert_allclose(tdsl.compile(WAVE).jvp(tangents, {"x": X, "a": 3.0})[1], 3 * np.cos(X) * D)


def test_with_no_tangent_at_all_the_result_stands_still():
    assert_array_equal(tdsl.compile(WAVE).jvp({}, {"x": X, "a": 3.0})[1], [0, 0, 0])


def test_several_results_have_a_tangent_each_unless_they_are_integers():
    results, tangents = tdsl.compile(SEVERAL).jvp(D, {"x": X})
    assert (results.at, tangents.at, results.total, tangents.total) == (2, None, 5.25, -15)
    assert_array_equal(tangents.y, 2 * X * D)


@pytest.mark.parametrize("dtype", [np.float16, np.float32])
def test_a_tangent_has_the_dtype_of_its_result(dtype):
    y, d_y = tdsl.compile(WAVE).jvp({"x": D, "a": np.array(2.0)}, {"x": X.astype(dtype), "a": 3.0})
    assert y.dtype == d_y.dtype == dtype
    assert_allclose(d_y, 3 * np.cos(X) * D + 2 * np.sin(X), rtol=4 * np.finfo(dtype).eps)


def test_an_input_that_is_changed_or_returned():
    kernel = tdsl.compile("def f(x, z):\n y[i] = x[i]\n y[0] := y[1] * y[2]\n return y, z")
    _, (d_y, d_z) = kernel.jvp({"x": D, "z": -D}, {"x": X, "z": X})
    assert_array_equal([d_y, d_z], [[7, 2, -3], -D])


@pytest.mark.parametrize(
    ("text", "tangents", "inputs", "error", "message"),
    [
        (WAVE, {"x": D[:2]}, {"x": X, "a": 1.0}, tdsl.ShapeError, r"tangent of x has the shape \(2,\), but x has"),
        (WAVE, {"a": 1.0}, {"x": X, "a": 1}, tdsl.DTypeError, "a is int64, and only a float input"),
        (WAVE, {"x": D * 1j}, {"x": X, "a": 1.0}, tdsl.DTypeError, "d_x is complex"),
        (WAVE, {"z": D}, {"x": X, "a": 1.0}, tdsl.TdslError, "names z, which is not among a, x"),
        (WAVE, D, {"x": X, "a": 1.0}, tdsl.TdslError, "jvp needs a tangent for each of a, x"),
        ("y = argmax_i(x[i])", D, {"x": X}, tdsl.DTypeError, "only a float result"),
        ("y[i] = abs(complex(x[i], 1))", D, {"x": X}, tdsl.DTypeError, "complex"),
        ("y[n] = x[at[n]]**2", {"x": D}, {"x": X, "at": [3]}, tdsl.BoundsError, r"x\[at\[n\]\]\*\*2"),
    ],
)
def test_bad_arguments(text, tangents, inputs, error, message):
    with pytest.raises(error, match=message):
        tdsl.compile(text).jvp(tangents, inputs)


def test_a_tangents_labels_must_be_its_inputs():
    pandas = pytest.importorskip("pandas")
    x = pandas.Series(X, index=list("abc"))
    with pytest.raises(tdsl.TdslError, match="tangent"):
        tdsl.compile("y[i] = x[i] + 1").jvp({"x": x[::-1]}, {"x": x})


def test_a_tangent_kernel_prints_pickles_and_takes_other_sizes():
    kernel = tdsl.compile("h[t] = a[t] * pad(h[t-1]) + x[t]").tangent({"a": X, "x": X}, wrt="a")
    assert (kernel.inputs, kernel.outputs) == (("a", "x", "d_a"), ("h", "d_h"))
    for each in (kernel, pickle.loads(pickle.dumps(kernel)), tdsl.compile(str(kernel))):
        assert_array_equal(each(np.full(4, 2.0), np.ones(4), np.ones(4)), [[1, 3, 7, 15], [0, 1, 5, 17]])


def test_a_tangent_kernel_refuses_another_way_of_broadcasting():
    kernel = tdsl.compile("y[...] = x[...] * a[...]").tangent({"x": X[:1], "a": X}, wrt="x")
    with pytest.raises(tdsl.ShapeError):
        kernel(x=X, a=X, d_x=X)


# A product directly under a sum follows IEEE in both modes, so there a zero tangent times inf is NaN.
@pytest.mark.parametrize(("text", "inputs", "expected"), [each for each in KNOWN if np.isfinite(each[2]).all()])
def test_tangents_agree_with_the_known_gradients(text, inputs, expected):
    trial = known_trial(text, inputs)
    push, shape = trial.by_jvp(), np.shape(expected)
    found = [sum(map(np.sum, push({"x": each.reshape(shape)})[1])) for each in np.eye(math.prod(shape))]
    assert_allclose(found, np.ravel(expected), rtol=1e-14)


@pytest.mark.parametrize(
    ("text", "x", "expected"),
    [
        ("y[i] = sqrt(x[i]) + x[i]**0.25 + acos(1 - x[i])", [0, 1], [0, 1.75]),
        ("s[i] = x[i] - (inf if i == 0 else 0); y[i] = exp(s[i] * x[1])", [0, 1], [0, 2 * math.e]),
        ("y = logsumexp_i(log(x[i] * x[1] + x[1] - 1))", [0, 1], 3),
    ],
)
def test_a_zero_cancels_an_infinity(text, x, expected):
    assert_allclose(tdsl.compile(text).jvp([0, 1], {"x": np.array(x, float)})[1], expected)


IN_RECURRENCES = [
    ("h[t,j] = x[t,j] * (sin(h[t-1, at[j]]) if t > 0 else 1)", {"x": (3, 6), "at": programs.AT}),
    ("h[t] = x[t] + (max_{s<t}(h[s]*x[s], rank=1) if t > 1 else 0)", {"x": (6,)}),
]
CASES = [*IN_RECURRENCES, *SMOOTH, *ALL]


@pytest.mark.parametrize(
    "case", [pytest.param(each, marks=pytest.mark.slow) if n > 1 and n % 12 else each for n, each in enumerate(CASES)]
)
def test_tangents_agree_with_finite_differences(case):
    assert not problems_of(smooth_trial(*case), "forward", "numpy")


@pytest.mark.slow
@pytest.mark.parametrize("case", CASES)
def test_generated_code_gives_those_tangents(case):
    trial = smooth_trial(*case)
    assert not trial.forward_problems(trial.by_jvp(tdsl.compile(case[0], backend="cython")))


@pytest.mark.parametrize(("bound", "first", "last"), [("s<=t", 0, 1), ("s<t", 0, 0), ("s>=t", 0, 50), ("s>t", 1, 50)])
def test_a_running_maximum_shares_its_tangent_among_ties(bound, first, last):
    random = np.random.default_rng(0)
    x, d_x = random.integers(0, 30, 50).astype(float), random.normal(size=50)
    parts = [slice(0, t + last) if "<" in bound else slice(t + first, last) for t in range(50)]
    expected = [d_x[part][x[part] == x[part].max()].mean() if x[part].size else 0 for part in parts]
    assert_allclose(tdsl.compile(f"y[t] = max_{{{bound}}}(x[s])").jvp(d_x, {"x": x})[1], expected)


N = 64
SQUARE, LONG = np.random.default_rng(1).uniform(0.5, 1, (N, N)), np.random.default_rng(2).uniform(0.5, 1, N * N)


@pytest.mark.parametrize(
    ("text", "inputs", "operation", "most"),
    [
        ("y[i] = sum_{j,k} a[i,j]*b[j,k]*x[k]", {"a": SQUARE, "b": SQUARE, "x": SQUARE[0]}, "fma", 10 * N * N),
        (
            "m[i,k] = sum_j a[i,j]*b[j,k]; y[i] = sum_k m[i,k]*x[k]",
            {"a": SQUARE, "b": SQUARE, "x": SQUARE[0]},
            "fma",
            10 * N * N,
        ),
        ("y[t] = max_{s<=t}(x[s])", {"x": LONG}, "add", 40 * N * N),
        ("y[t] = logsumexp_{s<=t}(x[s])", {"x": LONG}, "exp", 10 * N * N),
    ],
)
def test_a_tangent_takes_a_few_times_the_work_of_its_program(text, inputs, operation, most):
    with counting() as work:
        tdsl.compile(text, backend="cython").jvp(inputs, inputs)
    assert 0 < work.evaluations(operation) < most
