"""Complex arithmetic in vectors of real and imaginary parts."""

import itertools

import numpy as np
import pytest

import tdsl
from tests.helpers.precompiling import precompile

rng = np.random.default_rng(0)
TYPES = [np.complex64, np.complex128]
SIZES = [(16, 16), (17, 63), (37, 131)]


def whole(*shape, dtype=np.complex64):
    """Small whole parts, whose sums and products are exact."""
    return (rng.integers(-9, 10, shape) + 1j * rng.integers(-9, 10, shape)).astype(dtype)


def scanned(a):
    return np.array(list(itertools.accumulate(a, lambda before, row: 1j * before + row)))


# Each is a program, its inputs for two lengths, and the same formula in NumPy.
CASES = {
    "product": (
        "y[i,j] = a[i,j] * conj(b[j]) - a[i,j]**2 + 2j",
        lambda m, n: [whole(m, n), whole(n)],
        lambda a, b: a * b.conj() - a * a + 2j,
    ),
    "mixed widths": (
        "y[i,j] = -a[i,j] * b[j] * w[j]",
        lambda m, n: [whole(m, n), whole(n, dtype=np.complex128), whole(n).real.copy()],
        lambda a, b, w: -a * b * w,
    ),
    "strided": ("y[j] = a[j] * b[j]", lambda m, n: [whole(3 * n)[::3], whole(n)[::-1]], np.multiply),
    "transposed": ("y[j,i] = 3 * a[i,j]", lambda m, n: [whole(m, n)], lambda a: 3 * a.T),
    "a short last axis": (
        "y[j,c] = a[j] * b[c]",
        lambda m, n: [whole(n), whole(2)],
        np.outer,
    ),
    "a short last axis, rounded": (
        "y[j,c] = complex64(a[j] * b[c])",
        lambda m, n: [whole(n, dtype=np.complex128), whole(3)],
        np.outer,
    ),
    "repeated": ("y[j,c<20] = 2 * a[j]", lambda m, n: [whole(n)], lambda a: np.outer(a, [2] * 20)),
    "matrix product": ("y[i,j] = sum_k a[i,k] * b[k,j]", lambda m, n: [whole(m, n), whole(n, n)], np.matmul),
    "inner products": (
        "y[i] = sum_k a[i,k] * conj(b[k])",
        lambda m, n: [whole(m, n, dtype=np.complex128), whole(n, dtype=np.complex128)],
        lambda a, b: a @ b.conj(),
    ),
    "sum of products with a real factor": (
        "y[i] = sum_k x[k] * b[i] + sum_k a[i,k] * x[k]",
        lambda m, n: [whole(n).real.copy(), whole(m), whole(m, n)],
        lambda x, b, a: x.sum() * b + a @ x,
    ),
    "choice": (
        "y[j] = pad(a[j-1], 1j) if real(a[j]) > imag(a[j]) else a[j]",
        lambda m, n: [whole(n)],
        lambda a: np.where(a.real > a.imag, np.append(1j, a[:-1]), a),
    ),
    "recurrence": ("y[t,d] = 1j * pad(y[t-1,d]) + a[t,d]", lambda m, n: [whole(m, n)], scanned),
}


@pytest.fixture(scope="module")
def kernels():
    compiled = {name: tdsl.compile(text, backend="cython") for name, (text, *_) in CASES.items()}
    precompile((compiled[name], tuple(make(*SIZES[0]))) for name, (_, make, _) in CASES.items())
    return compiled


@pytest.mark.parametrize("name", CASES)
def test_each_element_is_right(kernels, name):
    _, make, formula = CASES[name]
    for size in SIZES:
        inputs = make(*size)
        np.testing.assert_array_equal(kernels[name](*inputs), formula(*inputs))


def grid(values, dtype):
    z = np.empty((len(values), len(values)), dtype)
    z.real, z.imag = np.meshgrid(values, values)
    return z.ravel()


def assert_parts_close(found, expected, dtype):
    for part in (np.real, np.imag):
        np.testing.assert_allclose(part(found), part(expected), rtol=4 * np.finfo(dtype).eps)


@pytest.mark.parametrize("dtype", TYPES)
def test_the_exponential_keeps_infinities_and_does_not_overflow_early(dtype):
    tiny = float(np.finfo(dtype).smallest_subnormal)
    z = grid([0, tiny, 1e-30, -0.3, 1.5707, 40, 89, 180, 710, 1450, 1e9, np.inf, -np.inf, np.nan], dtype)
    kernel = tdsl.compile("y[i] = exp(z[i])", backend="cython")
    assert "exp_real_v" in kernel.source(z)
    with np.errstate(all="ignore"):
        assert_parts_close(kernel(z), np.exp(z.astype(np.clongdouble)).astype(dtype), dtype)


INVERSES = {f"a{name}": f"arc{name}" for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh")}


@pytest.mark.parametrize("dtype", TYPES)
@pytest.mark.parametrize("name", ["sqrt", "log", "sin", "cos", "tan", "sinh", "cosh", "tanh", *INVERSES])
def test_functions_run_in_vectors_and_keep_their_branch_cuts_and_special_values(name, dtype):
    info = np.finfo(dtype)
    values = np.array([0, info.tiny, 1e-20, 0.3, 1 - info.eps, 1, 1.7, 40, 400, 1e30, info.max, np.inf, np.nan])
    z = np.append(grid([*values, *-values], dtype), np.exp(1j * np.arange(1, 100))).astype(dtype)
    kernel = tdsl.compile(f"y[i] = {name}(z[i])", backend="cython")
    assert f"{name}_real_v" in kernel.source(z)
    with np.errstate(all="ignore"):
        expected = getattr(np, INVERSES.get(name, name))(z.astype(np.clongdouble)).astype(dtype).view(info.dtype)
    found = kernel(z).view(info.dtype)
    np.testing.assert_allclose(found, expected, rtol=6 * info.eps, atol=2 * info.smallest_subnormal)
    np.testing.assert_array_equal(*(np.signbit(each[~np.isnan(expected)]) for each in (found, expected)))


@pytest.mark.parametrize("dtype", TYPES)
def test_whole_and_other_powers_share_a_vector(dtype):
    base = np.append([0, 0, 0, 1j], whole(96)).astype(dtype)
    exponent = np.append([0, 2.5, -1, 2], np.resize([3, -2, 0.5, 1 - 2j, 0], 96)).astype(dtype)
    kernel = tdsl.compile("y[i] = a[i] ** b[i]", backend="cython")
    assert "pow_real_v" in kernel.source(base, exponent)
    found = kernel(base, exponent)
    with np.errstate(all="ignore"):
        np.testing.assert_allclose(found, np.complex128(base) ** exponent, rtol=20 * np.finfo(dtype).eps)
    np.testing.assert_array_equal(found[3:5], [-1, base[4] * base[4] * base[4]])


@pytest.mark.parametrize(
    ("test", "formula"),
    [
        ("a[i] == b[i]", np.equal),
        ("a[i] != b[i]", np.not_equal),
        *[(f"{name}(a[i])", lambda a, b, name=name: getattr(np, name)(a)) for name in ("isnan", "isinf", "isfinite")],
    ],
)
def test_comparisons_run_in_vectors(test, formula):
    z = grid([0, 1, np.inf, np.nan], np.complex64)
    a, b = (each.ravel() for each in np.meshgrid(z, z))
    kernel = tdsl.compile(f"y[i] = real(b[i]) if {test} else 7", backend="cython")
    assert "with_lane" not in kernel.source(a=a, b=b)
    np.testing.assert_array_equal(kernel(a=a, b=b), np.where(formula(a, b), b.real, 7))


@pytest.mark.parametrize("dtype", TYPES)
def test_a_value_has_the_same_bits_in_parts_as_whole(dtype):
    z = grid([0, 1e-30, -0.3, 1.7, 40, 3e38, np.inf, np.nan], dtype)
    a, b = (each.ravel() for each in np.meshgrid(z, z))
    value = "exp(a[i]) * log(b[i]) / (a[i] ** b[i] - abs(b[i]))"
    in_parts = tdsl.compile(f"y[i] = {value}", backend="cython")
    as_whole = tdsl.compile(f"y[i] = {value} if i >= 0 else prod_j(a[j] + b[i])", backend="cython")
    assert "load_part" in in_parts.source(a, b)
    assert "load_part" not in as_whole.source(a, b)
    np.testing.assert_array_equal(in_parts(a, b).view(a.real.dtype), as_whole(a, b).view(a.real.dtype))


@pytest.mark.parametrize("dtype", TYPES)
def test_a_scalar_product_rounds_each_of_its_four_products(dtype):
    a, b = (rng.normal(size=(2, 200)) + 1j * rng.normal(size=(2, 200))).astype(dtype)
    kernel = tdsl.compile("y[i] = a[i] * b[i]", backend="cython")
    found = np.concatenate([kernel(*pair) for pair in zip(a.reshape(-1, 2), b.reshape(-1, 2), strict=True)])
    np.testing.assert_array_equal(found.real, a.real * b.real - a.imag * b.imag)
    np.testing.assert_array_equal(found.imag, a.real * b.imag + a.imag * b.real)


def test_a_sum_of_products_fuses_them_and_stays_hermitian():
    z = (rng.normal(size=(20, 300)) + 1j * rng.normal(size=(20, 300))).astype(np.complex64)
    kernel = tdsl.compile("y[i,j] = sum_k z[i,k] * conj(z[j,k])", backend="cython")
    assert "td_fma_v" in kernel.source(z)
    found = kernel(z)
    np.testing.assert_allclose(found, np.complex128(z) @ z.conj().T, atol=1e-3)
    np.testing.assert_array_equal(found.diagonal().imag, 0)


def test_a_sum_that_streams_its_operands_keeps_two_accumulators():
    z = whole(40, 300, dtype=np.complex128)
    kernel = tdsl.compile("y[k] = sum_n a[n,k] * b[n,k]", backend="cython")
    assert "td_fma_v" not in kernel.source(z, z)
    np.testing.assert_array_equal(kernel(z, z), (z * z).sum(0))


def test_a_sum_of_real_differences_cancels_term_by_term():
    x = np.float32(np.append(np.full(99, 3e19 / 4), 0))
    kernel = tdsl.compile("y[i] = sum_k complex(s[i]*x[k] - s[i]*w[k], x[k])", backend="cython")
    np.testing.assert_array_equal(kernel(np.ones(20, "f4"), x, np.float32(np.append(x[:-1], 1))).real, -1)


@pytest.mark.parametrize("dtype", TYPES)
def test_a_squared_magnitude_needs_no_root(dtype):
    z = grid([0, -1e-30, 0.3, 1e10, 1e30, np.inf, np.nan], dtype)
    kernel = tdsl.compile("y[i] = abs(z[i])**2", backend="cython")
    assert "hypot" not in kernel.source(z)
    with np.errstate(all="ignore"):
        expected = (np.hypot(z.real, z.imag, dtype=np.longdouble) ** 2).astype(z.real.dtype)
    np.testing.assert_allclose(kernel(z), expected, rtol=2 * np.finfo(dtype).eps)


def test_a_magnitude_that_is_also_used_unsquared_has_one_value():
    z = rng.normal(size=(100, 20)) + 1j * rng.normal(size=(100, 20))
    kernel = tdsl.compile("y[n,i] = abs(z[n,i])**2 - square(max_j abs(z[n,j]))", backend="cython")
    np.testing.assert_array_equal(kernel(z).max(1), 0)


def test_a_part_that_is_dropped_is_still_checked():
    kernel = tdsl.compile("y[i] = real(complex(x[i], x[at[i]]))", backend="cython")
    with pytest.raises(tdsl.BoundsError, match="99"):
        kernel(np.ones(20), np.full(20, 99))


def test_a_long_chain_of_products_compiles():
    z = np.full(20, 1j)
    kernel = tdsl.compile("y[i] = " + " * ".join(["z[i]"] * 61), backend="cython")
    np.testing.assert_array_equal(kernel(z), z)
