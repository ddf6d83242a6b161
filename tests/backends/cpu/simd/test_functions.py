"""Rounded functions, against long double NumPy and SciPy."""

from functools import cache

import numpy as np
import pytest

from tests.backends.cpu.simd import probes
from tests.backends.cpu.simd.probes import FLOATS, any_bits, assert_same, combinations, dtype, edge_values

special = pytest.importorskip("scipy.special")


def in_double(function):
    return lambda x: function(x.astype(np.float64))


def sigmoid(x):
    return 1 / (1 + np.exp(-x))


REFERENCES = {
    "rsqrt": lambda x: 1 / np.sqrt(x),
    "sigmoid": sigmoid,
    "softplus": lambda x: np.logaddexp(0, x),
    "silu": lambda x: x * sigmoid(x),
    "gelu": lambda x: x * in_double(special.ndtr)(x),
    "gelu_tanh": lambda x: x * sigmoid(np.sqrt(8 / np.pi) * (x + 0.044715 * x**3)),
    "erf": in_double(special.erf),
    "erfc": in_double(special.erfc),
    "lgamma": lambda x: np.where(np.isinf(x), np.inf, in_double(special.gammaln)(x)),
    "mul": np.multiply,
    "div": np.divide,
    "pow": np.power,
    **{f"a{name}": getattr(np, f"arc{name}") for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh", "tan2")},
}
ULPS = {
    **dict.fromkeys(["exp", "log", "tanh", "erf", "sigmoid", "sin", "cos", "rsqrt", "softplus"], 4),
    **dict.fromkeys(["exp2", "expm1", "log2", "log10", "log1p"], 2),
    **dict.fromkeys(["cbrt", "tan", "asin", "acos", "atan", "sinh", "cosh", "asinh", "acosh", "atanh"], 1),
}


def reference(name):
    return REFERENCES.get(name) or getattr(np, name)


def samples(t):
    rng = np.random.default_rng(0)
    spread = [rng.uniform(-limit, limit, 3000) for limit in (0.01, 1, 4, 16, 110, 760, 1100, 1e5)]
    near_roots = np.arange(1, 3000) * (np.pi / 2)
    small = rng.choice([-1, 1], 1500) * 2 ** rng.uniform(-55, 0, 1500)
    return np.concatenate([edge_values(t), any_bits(t, 6000), *spread, near_roots, small, 1 + small]).astype(dtype(t))


def assert_within_ulps(got, exact, ulps):
    rounded = exact.astype(got.dtype)
    sharp = ~np.isfinite(rounded) | (exact == 0)
    assert_same(got[sharp], rounded[sharp])
    spacing = np.spacing(np.minimum(abs(rounded), np.nextafter(np.finfo(got.dtype).max, 0, dtype=got.dtype)))
    # Where a long double is only a double, the reference errs too.
    slack = np.finfo(exact.dtype).eps == np.finfo(got.dtype).eps and ulps < 4
    assert np.max((abs(got - exact) / spacing)[~sharp]) <= ulps + slack


@pytest.mark.parametrize("t", FLOATS)
@pytest.mark.parametrize("name", ULPS)
def test_functions_keep_their_ulp_bound(simd, name, t):
    x = samples(t)
    assert_within_ulps(simd.apply(name, t, x), reference(name)(x.astype(np.longdouble)), ULPS[name])


@pytest.mark.parametrize("t", FLOATS)
@pytest.mark.parametrize("name", ["silu", "gelu", "gelu_tanh", "erfc", "lgamma"])
def test_functions_keep_their_relative_bound(simd, name, t):
    x = samples(t)
    x = x[~(abs(x) < 1e-307)]  # SciPy's gammaln overflows on subnormal numbers
    want = reference(name)(x.astype(np.longdouble)).astype(x.dtype)
    bound = 1e-5 if t == "f32" else 1e-11
    floor = 1e-15 if name == "lgamma" else 2 * np.finfo(x.dtype).tiny  # near its roots, gammaln is only that good
    np.testing.assert_allclose(simd.apply(name, t, x), want, rtol=bound, atol=floor)


@pytest.mark.parametrize("t", FLOATS)
@pytest.mark.parametrize("name", ["pow", "atan2", "hypot"])
def test_functions_of_two_operands(simd, name, t):
    moderate = np.random.default_rng(0).uniform([[0], [-40]], [[10], [40]], (2, 4000))
    # Multiplying by one quiets signalling NaNs, which pow and hypot treat apart.
    a, b = (np.append(x * 1, y).astype(x.dtype) for x, y in zip(combinations(t, 2), moderate))
    assert_within_ulps(simd.apply(name, t, a, b), reference(name)(*np.float64([a, b])), 2 if name == "atan2" else 1)


@pytest.mark.parametrize("t", FLOATS)
def test_whole_powers_are_within_an_ulp(simd, t):
    base = samples(t) * 1
    exponent = np.random.default_rng(0).integers(-18, 19, len(base)).astype(base.dtype)
    assert_within_ulps(simd.apply("pow", t, base, exponent), base.astype(np.longdouble) ** exponent, 1)


@pytest.mark.parametrize("t", FLOATS)
def test_remainders_near_a_whole_quotient_are_exact(simd, t):
    rng = np.random.default_rng(0)
    b = rng.normal(size=8000).astype(dtype(t))
    a = (b * np.round(rng.normal(size=8000) * np.geomspace(1, 10 / np.finfo(b.dtype).eps, 8000))).astype(b.dtype)
    assert_same(simd.apply("mod", t, a, b), a % b)
    assert_same(simd.apply("floordiv", t, a, b), a // b)


def test_float32_erfc_is_within_an_ulp(simd):
    x = samples("f32")
    assert_within_ulps(simd.apply("erfc", "f32", x), special.erfc(x.astype(np.float64)), 1)


@cache
def special_function_table(name):
    """float32 numbers across the domain and near its roots, and the values there to more digits than a float64's."""
    mpmath = pytest.importorskip("mpmath")
    rng = np.random.default_rng(0)
    small = rng.choice([-1, 1], 40) * 2 ** rng.uniform(-22, 0, 40)
    spread = [rng.uniform(-limit, limit, 150) for limit in (1, 5, 28)]
    x = np.concatenate([*spread, small, 1 + small, 2 + small, 2 ** rng.uniform(0, 20, 40)]).astype(np.float32)
    function = mpmath.erfc if name == "erfc" else lambda a: mpmath.loggamma(a).real
    with mpmath.workdps(25):
        return x, np.array([np.longdouble(str(y)) if abs(y) > 2**-1074 else 0 for y in map(function, x.tolist())])


@pytest.mark.parametrize("t", FLOATS)
@pytest.mark.parametrize(("name", "ulps"), [("erfc", 3), ("lgamma", 4)])
def test_special_functions_keep_their_ulp_bound(simd, name, ulps, t):
    x, exact = special_function_table(name)
    assert_within_ulps(simd.apply(name, t, x.astype(dtype(t))), exact, ulps)


@pytest.mark.parametrize("t", FLOATS)
def test_lgamma_at_its_roots_and_poles(simd, t):
    x = np.array([1, 2, 0, -0.0, -1, -2, -1e30, np.inf, -np.inf, np.nan], dtype(t))
    assert_same(simd.apply("lgamma", t, x), [0, 0, *[np.inf] * 7, np.nan])


@pytest.mark.parametrize("t", FLOATS)
def test_large_exponents_do_not_magnify_the_error_of_pow(simd, t):
    rng, info = np.random.default_rng(0), np.finfo(dtype(t))
    base = np.append(rng.uniform(0.6, 1.5, 4000), 1 + 2 ** rng.uniform(-info.nmant, 0, 2000)).astype(dtype(t))
    exponent = (rng.uniform(-1.2, 1.01, 6000) * np.log(info.max) / np.log(base)).astype(base.dtype)
    assert_within_ulps(simd.apply("pow", t, base, exponent), base.astype(np.longdouble) ** exponent, 1)


@pytest.mark.parametrize("t", FLOATS)
def test_round_numbers_come_out_exact(simd, t):
    n = np.arange(-149, 128, dtype=dtype(t))
    powers = np.ldexp(np.ones_like(n), n.astype(int))
    assert_same(simd.apply("exp2", t, n), powers)
    assert_same(simd.apply("log2", t, powers), n)
    assert_same(simd.apply("log10", t, (10 ** np.arange(11)).astype(n.dtype)), np.arange(11))
    assert_same(simd.apply("pow", t, n, np.full_like(n, 3)), n * n * n)
    assert_same(simd.apply("pow", t, n * n, np.full_like(n, 0.5)), abs(n))
    assert_same(simd.apply("cbrt", t, n * n * n), n)
    assert_same(simd.apply("hypot", t, n * n - 49, 14 * n), n * n + 49)
    assert_same(simd.apply("atan2", t, powers, powers), np.full(len(n), np.pi / 4))
    x = np.array([0, np.inf, -np.inf], n.dtype)
    for name, want in {"exp": [1, np.inf, 0], "tanh": [0, 1, -1], "erf": [0, 1, -1], "sigmoid": [0.5, 1, 0]}.items():
        assert_same(simd.apply(name, t, x), want, name)
    assert simd.apply("cos", t, x)[0] == 1


@pytest.mark.parametrize("n", [0, 1, 2, 5, 20])
def test_polygamma(simd, n):
    x = np.append(np.random.default_rng(0).uniform(-30, 30, 200), [0, 1e-3, 1e4, 1e12, np.nan])
    np.testing.assert_allclose(simd.apply("polygamma", "f64", x, step=n), special.polygamma(n, x), rtol=1e-10)
    assert simd.apply("polygamma", "f32", np.float32([3]), step=n)[0] == np.float32(special.polygamma(n, 3))
    assert not np.isfinite(simd.apply("polygamma", "f64", np.array([-1, -1e300, -np.inf]), step=n)).any()


@pytest.mark.parametrize(("c", "t"), [("c64", "f32"), ("c128", "f64")])
def test_complex_numbers(simd, c, t):
    parts = np.random.default_rng(0).normal(size=(4, 300))
    a, b = (parts[:2] + 1j * parts[2:]).astype(dtype(c))
    b[:21] = np.arange(-10, 11)
    for arity, names in probes.COMPLEX.items():
        for name in names.split():
            want = reference(name)(*np.complex128([a, b][:arity]))
            got = simd.scalars(f"{name}_{c}", c, *[a, b][:arity])
            np.testing.assert_allclose(got, want, rtol=200 * np.finfo(a.dtype).eps, err_msg=name)
    x, y = combinations(t, 2)
    z = simd.scalars(f"complex_{t}", c, x, y)
    assert_same(simd.scalars(f"real_{c}", t, z), x)
    assert_same(simd.scalars(f"imag_{c}", t, z), y)
    np.testing.assert_allclose(simd.scalars(f"abs_{c}", t, z), np.hypot(x, y), rtol=1e-6)
    for name in probes.PREDICATES:
        assert_same(simd.scalars(f"{name}_{c}", "i32", z), getattr(np, name)(z), name)
    assert_same(simd.scalars(f"eq_{c}", "i32", z, z.conj()), z == z.conj())
    assert_same(simd.scalars(f"ne_{c}", "i32", z, z.conj()), z != z.conj())
    other = "c64" if c == "c128" else "c128"
    np.testing.assert_array_equal(simd.scalars(f"{other}_from_{c}", other, a), a.astype(dtype(other)))
