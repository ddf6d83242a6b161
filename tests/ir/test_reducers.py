"""The reducer table: each row keeps the laws that passes rely on, and a new row works everywhere."""

import itertools

import numpy as np
import pytest

import tdsl
from tdsl.ir.array_reducers import LeadingAxes, _ByFormulas
from tdsl.ir.dtype import DType
from tdsl.ir.reducers import REDUCERS
from tests.helpers import interpreting, trial_reducers
from tests.helpers.trial_reducers import FORMULAS, PROGRAMS, TYPED, case
from tests.passes.programs import after, floats


@pytest.fixture(autouse=True)
def with_the_trial_rows():
    with trial_reducers.registered(), tdsl.config.override(debug=True):
        yield


@pytest.mark.parametrize(
    ("op", "formula"),
    [
        ("sum", np.sum),
        ("prod", np.prod),
        ("max", np.max),
        ("min", np.min),
        ("argmax", np.argmax),
        ("argmin", np.argmin),
        ("logsumexp", np.logaddexp.reduce),
    ],
)
@np.errstate(all="ignore")
def test_step_and_merge_agree_with_numpy_on_special_values(op, formula):
    """Back ends often take a quicker path, so this runs the row's own `step` and `merge`, in both orders."""
    x = np.array(list(itertools.product([-np.inf, -1.5, 2, np.inf, np.nan], repeat=3))).T
    reducer = _ByFormulas(REDUCERS[op], DType.float64, DType.float64, None)
    a, b, c = (reducer.summarise(x[n : n + 1], LeadingAxes((0,)), lambda n=n: np.int64(n)) for n in range(3))
    start = reducer.start(lambda: np.int64(0))
    for state in reducer.merge(reducer.merge(start, a), reducer.merge(b, c)), reducer.merge(c, reducer.merge(b, a)):
        np.testing.assert_allclose(reducer.finish(state), formula(x, 0), rtol=1e-15)


def test_a_new_reducer_parses_prints_and_typesets():
    kernel = tdsl.compile("y[i] = welford_j x[i,j] + euclid_{j<i}(x[i,j])")
    assert str(tdsl.compile(str(kernel))) == str(kernel)
    assert "welford_j" in str(kernel)
    assert r"\operatorname*{welford}_{j}" in kernel._repr_latex_()
    with pytest.raises(tdsl.DTypeError, match="xor does not take float64"):
        tdsl.run("y = xor_i x[i]", x=np.ones(3))


def test_a_split_stores_each_value_of_the_state():
    *parts, whole = after("split_reductions", "y = welford_i x[i]", x=floats(100_000))
    assert [each[each.rindex(".") :] for each in parts] == [".0", ".1", ".2"]
    assert whole == "y_out = welford_part(state(t0[part], t1[part], t2[part]))"


def test_an_empty_ellipsis_reduces_one_value():
    assert tdsl.run("y = euclid_{...} x[...]", x=np.array(-3.0)) == 3
    assert tdsl.run("y = welford_{...} x[...]", x=np.array(-3.0)) == 0


@pytest.mark.parametrize("backend", ["numpy", "cython"])
@pytest.mark.parametrize(("op", "dtype"), TYPED)
def test_a_new_reducer_on_the_cpu(backend, op, dtype):
    for program in PROGRAMS:
        text, x, check = case(op, program, dtype)
        with tdsl.config.override(debug=program not in ("ragged", "no values")):  # it warns of a NaN variance
            check(tdsl.compile(text, backend=backend)(x))


@pytest.mark.builds
@pytest.mark.parametrize(
    ("op", "dtype"),
    [each if each == ("welford", "float32") else pytest.param(*each, marks=pytest.mark.slow) for each in TYPED],
)
def test_a_new_reducer_compiled_has_the_interpreters_bits_on_any_threads(op, dtype):
    for program, feature in ("rows", "vector"), ("columns", "vector"), ("split", "part"):
        text, x, check = case(op, program, dtype)
        kernel = tdsl.compile(text, backend="cython")
        with interpreting.interpreted(), tdsl.config.override(threads=1):
            interpreted = tdsl.compile(text + " ", backend="cython")(x)
        check(compiled := kernel(x))
        assert interpreting.bits_of(compiled) == interpreting.bits_of(interpreted)
        assert feature in kernel.explain(x)


@pytest.mark.parametrize("backend", ["numpy", "cython"])
@pytest.mark.parametrize(("op", "dtype"), TYPED)
def test_a_new_reducer_under_dask(backend, op, dtype):
    da = pytest.importorskip("dask.array")
    for program, chunks in ("rows", (8, 7)), ("columns", (3, 10)), ("triangle", (5, -1)), ("split", 33_000):
        text, x, check = case(op, program, dtype)
        with tdsl.config.override(debug=False):
            result = tdsl.compile(text, backend=backend)(da.from_array(x, chunks))
            check(result.compute(scheduler="synchronous"))
        assert program == "triangle" or "aggregate" in " ".join(map(str, result.dask))


@pytest.mark.parametrize("backend", ["numpy", "cython"])
@pytest.mark.parametrize("op", ["euclid", "welford"])
def test_the_gradient_of_a_new_reducer(backend, op):
    rng = np.random.default_rng(0)
    x, cotangent, h = rng.normal(size=(5, 19)), rng.normal(size=5), 1e-6

    def loss(x):
        return cotangent @ [FORMULAS[op](row) for row in np.sin(x)]

    steps = h * np.eye(x.size).reshape(-1, *x.shape)
    expected = np.reshape([(loss(x + step) - loss(x - step)) / (2 * h) for step in steps], x.shape)
    found = tdsl.compile(f"y[i] = {op}_j sin(x[i,j])", backend=backend).vjp(cotangent, {"x": x})["x"]
    np.testing.assert_allclose(found, expected, atol=1e-8)
