"""Random numbers on both of the CPU's back ends, against their definition in plain Python."""

import pickle

import ml_dtypes
import numpy as np
import pytest

import tdsl
from tdsl.ir import random
from tests.helpers.threefry import KNOWN_ANSWERS, normal, threefry, uniform

ROWS, COLUMNS = np.ogrid[:3, :37]
PRECISIONS = {np.float64: 53, np.float32: 24, np.float16: 11, ml_dtypes.bfloat16: 8}
WIDE = np.array([0, 1, -1, 2**31 - 1, 2**31, -(2**31), 2**32, 2**32 + 1, 2**63 - 1, -(2**63)] * 2)


@pytest.fixture(params=["numpy", "cython"])
def run(request):
    return lambda text, default_float=None, **inputs: tdsl.compile(
        text, backend=request.param, default_float=default_float
    )(**inputs)


def assert_same(got, want, dtype=np.float64):
    np.testing.assert_array_equal(got, np.asarray(want).astype(dtype), strict=True)


@pytest.mark.parametrize(("key", "counter", "answer"), KNOWN_ANSWERS)
def test_the_generator_gives_the_published_answers(key, counter, answer):
    assert threefry(key, counter) == answer
    assert random.threefry(tuple(np.uint32(key)), tuple(np.uint32(counter))) == answer


def test_the_bits_that_every_release_must_give(run):
    found = run("a = uniform(0); b = uniform(7, 1); c = uniform(-1, 2**40, 3); d = uniform(1, 2, 3, 4, 5)")
    assert [float(each).hex() for each in found] == [
        "0x1.686b4ff52dd64p-1",
        "0x1.1023f5612a6a0p-4",
        "0x1.788ea9296b5dep-1",
        "0x1.95f8e50ebf208p-2",
    ]


@pytest.mark.parametrize("dtype", PRECISIONS)
def test_a_narrow_uniform_is_the_float64_one_rounded_down(run, dtype):
    steps = 2.0 ** PRECISIONS[dtype]
    got = run("y[i<3, j<37] = uniform(seed, i, j)", default_float=dtype, seed=-5)
    assert_same(got, np.floor(uniform(-5, ROWS, COLUMNS) * steps) / steps, dtype)


@pytest.mark.parametrize(("dtype", "rtol"), [(np.float64, 2e-15), (np.float32, 5e-7), (np.float16, 1e-3)])
def test_normal_keeps_its_relative_accuracy(run, dtype, rtol):
    got = run("y[i<5000] = normal(seed, i)", default_float=dtype, seed=1)
    assert got.dtype == dtype
    np.testing.assert_allclose(got.astype(float), normal(1, np.arange(5000)), rtol, 1e-7 * (dtype is np.float16))


@pytest.mark.parametrize(("dtype", "precision"), [(np.float32, 24), (np.float64, 53)])
def test_any_argument_may_vary_and_all_its_bits_count(run, dtype, precision):
    text = "a[i] = uniform(k[i], 3); b[i] = uniform(3, k[i]); c[i] = uniform(small[i], i - 9, s); d[i] = uniform(u[i])"
    inputs = {"k": WIDE, "small": WIDE.astype(np.int32), "s": 2**64 - 1, "u": WIDE.astype(np.uint32)}
    lists = [(WIDE, 3), (3, WIDE), (inputs["small"], np.arange(20) - 9, -1), (inputs["u"],)]
    for got, arguments in zip(run(text, default_float=dtype, **inputs), lists, strict=True):
        assert_same(got, uniform(*arguments, precision=precision), dtype)


def test_an_argument_has_the_value_that_it_would_have_if_named(run):
    k = np.arange(20, dtype=np.int32) + 2**20
    assert_same(run("y[i] = uniform(k[i]*k[i])", k=k), uniform(k * k))


def test_a_long_list_of_arguments(run):
    got = run(f"y[i<19] = uniform({', '.join(f'i + {n}' if n % 50 == 7 else str(n) for n in range(70))})")
    assert_same(got, [uniform(*[i + n if n % 50 == 7 else n for n in range(70)]) for i in range(19)])


def test_lists_that_differ_in_order_or_length_are_uncorrelated(run):
    calls = ["uniform(i)", "uniform(i, 0)", "uniform(0, i)", "uniform(0, i, 0)", "uniform(i, i)", "uniform(2**32, i)"]
    calls += ["uniform(0, i + 1)", "uniform(0, i << 32)", "normal(0, i)", "abs(normal(0, i))"]
    values = run("\n".join(f"y{n}[i<9999] = {call}" for n, call in enumerate(calls)))
    assert abs(np.corrcoef(values) - np.eye(len(calls))).max() < 0.05  # five standard deviations


@pytest.mark.parametrize("shape", [(), (1,), (19,), (3, 1, 18)])
def test_an_ellipsis_stands_for_its_indices(run, shape):
    want = uniform(4, *np.indices(shape), 9)
    assert_same(run("y[...] = x[...] + uniform(4, ..., 9)", x=np.zeros(shape)), want)
    assert_same(run("y = max_{...}(x[...] + uniform(4, ..., 9))", x=np.zeros(shape)), want.max())
    chosen = run("y[...] = x[...] + t[int64(uniform(4, ..., 9) * 5)]", x=np.zeros(shape), t=np.arange(5.0))
    assert_same(chosen, np.floor(want * 5))


def test_it_is_data_wherever_an_array_could_stand(run):
    x, n = np.arange(50.0), np.arange(50)
    count = int(uniform(2) * 50)
    assert run("y = x[int64(uniform(s) * shape(x,0))]", x=x, s=2) == count
    assert run("m = int64(uniform(2) * 50); y = sum_{k<m}(x[k] + len(k))", x=x) == x[:count].sum() + count**2
    assert_same(run("y[i<50] = sum_{k < int64(uniform(i) * 50)} 1.0"), np.floor(uniform(n) * 50))
    counts = run("h[int64(uniform(1, n) * 4) < 4] += x[n]", x=x)
    assert_same(counts, np.bincount((uniform(1, n) * 4).astype(int), x))
    np.testing.assert_allclose(run("w[t<50] = pad(w[t-1]) + normal(3, t)"), normal(3, n).cumsum(), atol=1e-12)
    with pytest.raises(tdsl.BoundsError):
        run("y = x[50 + int64(uniform(0))]", x=x)


def test_in_the_steps_of_a_loop(run):
    i, t = np.ogrid[:70, :5]
    got = run("w[i<70] = 0\nfor t < 5:\n    w[i] += uniform(s, i, t) - uniform(s, t, i) + normal(s, i, t)", s=6)
    np.testing.assert_allclose(got, (uniform(6, i, t) - uniform(6, t, i) + normal(6, i, t)).sum(1), atol=1e-13)


def test_a_random_walk_runs_in_vectors():
    walk = tdsl.compile("w[i<n] = 0\nfor t < 99:\n    w[i] += normal(s, i, t)", backend="cython")
    assert "vectors at a time" in walk.explain(n=10**5, s=1)


def test_it_is_no_literal(run):
    assert run("y[i] = x[i] * uniform(1)", x=np.ones(3, np.float16)).dtype == np.float32
    assert run("y[i] = x[i] * normal(1)", default_float="float64", x=np.ones(3, np.float32)).dtype == np.float64


def test_what_a_program_defines_wins(run):
    x = np.arange(3.0)
    assert_same(run("fn uniform(a) = 2*a\ny[i] = uniform(x[i])", x=x), 2 * x)
    assert_same(run("def normal(x):\n    y[i] = -x[i]\ny[i] = normal(x)[i] + 1", x=x), 1 - x)
    assert_same(run("y[i] = uniform[i] + uniform(0, i)", uniform=x), x + uniform(0, np.arange(3)))


@pytest.mark.parametrize(
    ("text", "error", "says"),
    [
        ("y[i] = uniform(x[i])", tdsl.DTypeError, r"uniform takes integers, and x\[i\] is float64"),
        ("y[i] = normal(x[i] > 0)", tdsl.DTypeError, "is bool"),
        ("y[i] = x[i] + normal(0.0, 1.0)", tdsl.DTypeError, r"a \+ b\*normal"),
        ("y[i] = x[i] + uniform(2**64)", tdsl.DTypeError, "int64"),
        ("y[i] = x[i] + uniform()", tdsl.ProgramError, "one or more integers"),
        ("y[i] = x[i] + uniform(i, seed=1)", tdsl.ProgramError, "no keyword"),
        ("y[i] = x[i] + uniform(1, ...)", tdsl.ProgramError, "neither on the left nor reduced"),
        ("y[...] = x[...] + uniform(... + 1)", tdsl.ProgramError, "a whole argument"),
        ("y[..., i] = x[..., i] + uniform(...)", tdsl.ShapeError, "has no axes"),
        ("y[i] = x[i] + uniform(1)[i]", tdsl.ProgramError, "one value, not a tensor"),
        ("y[i < int64(9*uniform(1))] = x[0]", tdsl.ProgramError, "shape"),
        ("y = x[0]\nfor t < int64(9*uniform(1)):\n    y += 1", tdsl.ProgramError, "no data"),
        ("assert uniform(1) < 2\ny = x[0]", tdsl.ProgramError, "no data"),
    ],
)
def test_refusals(text, error, says):
    with pytest.raises(error, match=says):
        tdsl.compile(text, backend="numpy")(x=np.ones(3))


@pytest.mark.parametrize("default_float", [None, "float16", "float64"])
def test_a_backward_pass_draws_the_same_mask_again(default_float):
    kernel = tdsl.compile("y[...] = x[...] / 0.5 if uniform(s, ...) >= 0.5 else 0", default_float=default_float)
    x = np.ones((3, 37), np.float32)
    want = 2 * (uniform(8, ROWS, COLUMNS) >= 0.5)
    assert_same(pickle.loads(pickle.dumps(kernel))(x, 8), want, np.float32)
    assert_same(kernel.vjp(x, {"x": x, "s": 8})["x"], want, np.float32)
    assert "uniform(s, " in str(kernel.adjoint({"x": x, "s": 8}))
