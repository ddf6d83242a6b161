"""What the language promises to the last bit, or at any length, on both CPU back ends."""

import numpy as np
import pytest

import tdsl
from tests.helpers.interpreting import bits_of, interpreted, real_policy
from tests.helpers.precompiling import precompile

inf, nan = np.inf, np.nan
rng = np.random.default_rng(0)
f32 = np.float32

WHOLE = np.arange(1, 301)
DIVIDENDS = np.outer(WHOLE, WHOLE[:77])
EVERY_BYTE, EVERY_SHORT = np.arange(256).astype(np.uint8), np.arange(2**16).astype(np.int16)
ROOTS = np.resize([-inf, -0.0, 0, 4, inf, -1], 40)
SAMPLES = np.resize([0.1, nan, 0.3, 0.99, -0.2, 1.5, nan, 0.8], 40)
TABLE = np.array([10, 20, 30, 40])


def scattered(at, rows, x):
    total = np.zeros((rows, *x.shape[at.ndim :]), np.result_type(x, float))
    np.add.at(total, at, x.astype(total.dtype))
    return total


def mostly(rows, *shape):
    """Rows of which two take nearly everything."""
    return np.where(rng.random(shape) < 0.9, rng.choice([3, rows - 1], shape), rng.integers(0, rows, shape))


# Each is a program, its inputs, and the exact result.
EXACT = {
    "quotients by a row's number": ("y[i,j] = x[i,j] / d[i]", [f32(DIVIDENDS), f32(WHOLE)], DIVIDENDS / WHOLE[:, None]),
    "quotients by a scalar": ("y[i] = x[i] / s", [np.full(40, 49.0), 49], np.ones(40)),
    "quotients by a literal": ("y[i] = x[i] / 41", [f32(WHOLE * 41)], WHOLE),
    "quotients in a sum": ("y[c] = sum_j x[j,c] / d[j]", [f32(np.full((64, 3), 41)), f32(np.full(64, 41))], [64] * 3),
    "quotients of bytes": ("y[i] = float32(x[i]) / 255", [EVERY_BYTE], EVERY_BYTE / f32(255)),
    "quotients of signed bytes": ("y[i] = x[i] / -0.7", [EVERY_BYTE.view(np.int8)], EVERY_BYTE.view(np.int8) / -0.7),
    "quotients of shorts": ("y[i] = float32(x[i]) / 32767", [EVERY_SHORT], EVERY_SHORT / f32(32767)),
    "a softmax with its scale inline": (
        "p[i] = exp(x[i]*s - max_j(x[j]*s)); y[i] = p[i] / sum_j p[j]",
        [f32([1e10, 0]), 0.3],
        [1, 0],
    ),
    "a power of one half": ("y[i] = x[i] ** 0.5", [ROOTS], np.resize([inf, 0, 0, 2, inf, nan], 40)),
    "a power of a scalar half": ("y[i] = x[i] ** s", [f32(ROOTS), 0.5], np.resize([inf, 0, 0, 2, inf, nan], 40)),
    "NaN is in no bin": ("pad(h[int64(floor(x[n]*4)) < 4]) += 1", [SAMPLES], [5, 5, 0, 10]),
    "NaN is in no named bin": (
        "b[n] = int32(floor(x[n]*4)); c[n] = clamp(b[n], 0, 3); pad(h[c[n] < 4]) += 1",
        [SAMPLES],
        [10, 5, 0, 15],
    ),
    "NaN is given a bin": (
        "h[(4 if isnan(x[n]) else clamp(int64(x[n]*4), 0, 3)) < 5] += 1",
        [SAMPLES],
        [10, 5, 0, 15, 10],
    ),
    "NaN reads the fill": ("y[n<3] = pad(v[int64(x[n]*4)], -1)", [TABLE, SAMPLES], [10, -1, 20]),
    "NaN reads a fill of another type": ("y[n<3] = pad(v[int64(x[n]*4)], 0.5)", [TABLE, SAMPLES], [10, 0.5, 20]),
    "NaN passes a boundary function": ("y[n<3] = pad(v[wrap(int64(x[n]) - 1)])", [TABLE, SAMPLES], [40, 0, 40]),
    "NaN from an index": ("y[i<3] = pad(v[edge(int64((i - 1) / (i - 1)))])", [TABLE], [20, 0, 20]),
    "NaN from a literal": ("y[i<2] = pad(v[i + int64(nan)], 7)", [TABLE], [7, 7]),
    "NaN counts for its own read": ("y[n<2] = v[pad(v[int64(x[n])]) // 10]", [TABLE, SAMPLES], [20, 10]),
    "NaN in a reduction is 0": ("y = v[max_{n<2}(int64(x[n]))]", [TABLE, SAMPLES], 10),
    "NaN as a value is 0": ("b[n<2] = int64(x[n] + 1); y[n] = b[n] + pad(v[b[n]])", [SAMPLES, TABLE], [21, 0]),
}

TENTHS = np.full((60_000, 16), 0.1, f32)
FEW, MANY, BATCHED = mostly(7, 60_000), mostly(9000, 60_000), mostly(4000, 2, 30_000)
LOSSY = f32(np.r_[2**24, np.ones(5000)])

# Each is a program, its inputs, and the result in double precision.
LONG_SCATTERS = {
    "values": ("y[at[n] < 7] += x[n]", [FEW, TENTHS[:, 0]], scattered(FEW, 7, TENTHS[:, 0])),
    "just past what is safe": ("y[at[n] < 1] += x[n]", [np.zeros(5001, int), LOSSY], [2**24 + 5000]),
    "complex values": ("y[at[n] < 7] -= x[n] * 1j", [FEW, TENTHS[:, 0]], scattered(FEW, 7, TENTHS[:, 0]) * -1j),
    "a computed position": ("y[(n % 2) < 2] += x[n]", [TENTHS[:, 0]], [3000, 3000]),
    "few rows": ("y[at[n] < 7, e] += x[n,e]", [FEW, TENTHS], scattered(FEW, 7, TENTHS)),
    "many rows": ("y[at[n] < 9000, e] += x[n,e]", [MANY, TENTHS], scattered(MANY, 9000, TENTHS)),
    "many rows, last, padded and onto ones": (
        "y[e<16, r<8999] = float32(1); pad(y[e, at[n]]) += x[n,e]",
        [MANY, TENTHS],
        scattered(MANY, 9000, TENTHS)[:-1].T + 1,
    ),
    "many rows in a batch": (
        "y[b, at[b,n] < 4000, e] += x[b,n,e]",
        [BATCHED, TENTHS.reshape(2, -1, 16)],
        [scattered(at, 4000, TENTHS[:30_000]) for at in BATCHED],
    ),
}


@pytest.fixture(scope="module", params=["numpy", "cython"])
def run(request):
    cases = EXACT | LONG_SCATTERS
    kernels = {name: tdsl.compile(text, backend=request.param) for name, (text, *_) in cases.items()}
    if request.param == "cython":
        precompile((kernels[name], tuple(inputs)) for name, (_, inputs, _) in cases.items())
    return lambda name: kernels[name](*cases[name][1])


@pytest.mark.parametrize("name", EXACT)
def test_the_result_is_exact(run, name):
    found, want = run(name), np.asarray(EXACT[name][2])
    np.testing.assert_array_equal(found, want)
    np.testing.assert_array_equal(np.signbit(found[found == 0]), np.signbit(want[want == 0]))


@pytest.mark.parametrize("name", LONG_SCATTERS)
def test_a_long_scatter_does_not_drift(run, name):
    results = []
    for threads in (1, 3):
        with tdsl.config.override(threads=threads):
            results.append(run(name))
    assert results[0].dtype in (np.float32, np.complex64)
    np.testing.assert_allclose(results[0], LONG_SCATTERS[name][2], rtol=1e-5)
    assert results[0].tobytes() == results[1].tobytes()


@pytest.mark.parametrize("backend", ["numpy", "cython"])
def test_the_gradient_of_a_gather_does_not_drift(backend):
    inputs = {"table": np.zeros((9000, 16), f32), "at": MANY}
    found = tdsl.compile("y[n,e] = table[at[n], e]", backend=backend).vjp(TENTHS, inputs)["table"]
    np.testing.assert_allclose(found, scattered(MANY, 9000, TENTHS), rtol=1e-5)


def test_a_bad_subscript_of_a_long_scatter_is_reported():
    kernel = tdsl.compile(LONG_SCATTERS["many rows"][0], backend="cython")
    with pytest.raises(tdsl.BoundsError, match="subscript 9000 is outside y, whose axis 0 is 9000 long"):
        kernel(np.r_[MANY[:-1], 9000], TENTHS)


@pytest.mark.parametrize(("rows", "columns"), [(8000, 16), (30_000, 32), (60_000, 64), (60_000, 768)])
def test_a_large_target_is_not_copied_in_double_precision(rows, columns):
    """Only one with short rows is, when it takes more values than it has elements."""
    values = np.empty((rows, columns), f32)
    plan = tdsl.compile(LONG_SCATTERS["many rows"][0], backend="cython").explain(MANY[:rows], values)
    assert "float64[9000" not in plan


@pytest.mark.parametrize("backend", ["numpy", "cython"])
def test_nan_as_a_subscript_is_an_error_without_pad(backend):
    with pytest.raises(tdsl.BoundsError, match="the subscript of v on axis 0 is cast from NaN"):
        tdsl.compile("b[n] = int64(x[n]); y[n] = v[reflect(b[n])]", backend=backend)(SAMPLES, TABLE)


@pytest.mark.parametrize("text", ["y = v[int64(s)]", "k = int64(s); y[i<2] = v[edge(i + k)]"])
def test_nan_from_a_scalar_is_refused_before_anything_runs(text):
    kernel = tdsl.compile(text, backend="numpy")
    assert np.all(kernel(v=TABLE, s=3.5) == 40)
    with pytest.raises(tdsl.ShapeError, match="is cast from NaN"):
        kernel(v=TABLE, s=nan)


def test_nan_in_the_text_is_refused_when_it_is_compiled():
    with pytest.raises(tdsl.ProgramError, match="is cast from NaN"):
        tdsl.compile("y = v[int64(nan)]")


def test_deeply_nested_casts_in_subscripts_are_refused_at_once():
    with pytest.raises(tdsl.ProgramError, match="operations"):
        tdsl.run("y = " + "x[int64(" * 40 + "0.0" + ")]" * 40, x=np.zeros(3))


def test_the_c_compiler_does_not_rewrite_a_call_of_the_c_library():
    """It would fold constants and turn pow(x, -1) into a division, where the interpreter calls the library."""
    rare = ["sqrt", "log", "sin", "tan", "asin", "atanh", "expm1", "log1p", "abs"]
    lines = ["a[i] = polygamma(0, x[i])", "b[i] = polygamma(1, x[i])", "c[k<4] = lgamma(k + 0.3) + (k + 0.3j)**0.7"]
    lines += [f"{name}_of[k<4] = {name}(k + 0.3j)" for name in rare]
    kernel, x = tdsl.compile("\n".join(lines), backend="cython"), np.random.default_rng(0).uniform(0, 12, 20_000)
    with interpreted():
        expected = list(map(bits_of, kernel(x)))
    with real_policy():
        assert [name for name, y, bits in zip(kernel.outputs, kernel(x), expected) if bits_of(y) != bits] == []


def test_a_float_that_is_cast_to_an_integer_and_back_has_no_negative_zero():
    text = (
        "a = float32(int32(x[0])); b = float64(int64(w[0])); c[i] = float32(int32(x[i])); d[i] = float64(int64(w[i]))"
    )
    with real_policy():
        results = tdsl.compile(text, backend="cython")(np.full(40, -0.5, np.float32), np.full(40, -0.5))
    assert [bool(np.signbit(each).any()) for each in results] == [False] * 4
