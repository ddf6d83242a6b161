"""Weak types, traced numbers, and JAX's 32-bit mode."""

import numpy as np
import pytest

import tdsl
from tdsl.ir.dtype import DType
from tests.interop.jax.cases import Failure, assert_same, jax, jnp

times = tdsl.compile("y[...] = x[...] * s[...]")
EAGER_AND_JITTED = pytest.mark.parametrize("run", [lambda f: f, jax.jit], ids=["eager", "jit"])


@pytest.mark.parametrize("name", [each.name for each in DType])
def test_every_dtype_goes_through_a_jitted_call(name):
    with jax.enable_x64(True):
        x = jnp.arange(6).reshape(2, 3).astype(name)
        assert_same(jax.jit(tdsl.compile("y[j,i] = x[i,j]"))(x), x.T, 0)


@EAGER_AND_JITTED
@pytest.mark.parametrize("shape", [(), (3,)])
@pytest.mark.parametrize(
    ("dtype", "value"),
    [("bfloat16", 2.5), ("float16", 2), ("int8", 3), ("uint32", 3), ("float32", 1 + 2j), (None, 2.5)],
)
def test_a_weak_type_stays_weak(run, shape, dtype, value):
    x, s = jnp.full(3, 2.0) if dtype is None else jnp.arange(3, dtype=dtype), jnp.full(shape, value)
    found, expected = run(times)(x, s), x * s
    assert_same(found, expected, 0)
    assert found.weak_type == expected.weak_type


@EAGER_AND_JITTED
def test_a_weak_array_takes_no_dtype_from_an_array_that_it_never_meets(run):
    found = run(tdsl.compile("y[i] = w[i] / 3\nz[i] = h[i]"))(jnp.full(2, 1.0), jnp.ones(2, "bfloat16"))
    assert_same(tuple(found), (jnp.full(2, 1 / 3), jnp.ones(2, "bfloat16")), 1e-7)
    assert found.y.weak_type


def test_a_weak_number_stays_weak_in_a_batch_and_in_its_gradient():
    x = jnp.arange(3, dtype="bfloat16")
    assert_same(jax.jit(jax.vmap(lambda s: times(x, s)))(jnp.full(2, 2.0)), jnp.stack([2 * x] * 2))
    assert_same(jax.jit(jax.grad(lambda s: times(x, s).sum()))(2.0), jnp.float32(3))


def test_with_x64_a_traced_float_is_exact_and_widens_nothing():
    with jax.enable_x64(True):
        assert jax.jit(times)(jnp.ones(1), 0.1).item() == 0.1
        assert_same(jax.jit(times)(jnp.ones(2, "float32"), 0.5), jnp.full(2, 0.5, "float32"))
        assert_same(jax.jit(times)(jnp.ones(2, "complex64"), 2j), jnp.full(2, 2j, "complex64"))


def test_a_traced_integer_wraps_at_the_width_of_its_partner():
    x, mix = jnp.array([3_000_000_000], "uint32"), tdsl.compile("y[i] = (x[i] * k) >> 16")
    assert_same(jax.jit(mix)(x, 12345), (x * 12345) >> 16, 0)
    with pytest.raises(Failure, match="DTypeError: k does not fit uint32"):
        jax.jit(mix)(x, -1).block_until_ready()


def test_a_traced_integer_may_be_a_subscript_a_width_or_a_seed():
    x, pick = jnp.arange(5.0), jax.jit(tdsl.compile("y = x[int64(k)] + sum_{j<k} x[j]"))
    assert [pick(x, k).item() for k in (0, 1, 4)] == [0, 1, 10]
    window = jax.jit(tdsl.compile("y[i] = sum_{i <= j < i+w} pad(x[j]) + x[i]"))
    assert [window(x=x, w=w).tolist() for w in (1, 2)] == [[0, 2, 4, 6, 8], [1, 4, 7, 10, 8]]
    noisy = tdsl.compile("y[i] = x[i] + normal(seed, i)")
    assert_same(jax.jit(noisy)(x, 7), noisy(x, 7), 0)


@pytest.mark.parametrize(
    "text",
    ["y[i<n] = x[0]", "y[i] = x[i+n] - x[i]", "y = sum_i x[i]*x[i+n]", "y[i] = x[i]\nfor t < n:\n y[i] := y[i] * 2"],
)
def test_an_integer_that_gives_a_shape_or_a_loops_bound_must_be_static(text):
    kernel, x = tdsl.compile(text), jnp.arange(5.0)
    with pytest.raises(tdsl.ArgumentError, match=r"(?s)n is traced.*static_argnames"):
        jax.jit(kernel)(x=x, n=2)
    assert_same(jax.jit(kernel, static_argnames="n")(x=x, n=2), kernel(x=x, n=2))


def test_a_shape_error_is_not_blamed_on_a_traced_number():
    with pytest.raises(tdsl.ShapeError, match="3 long"):
        jax.jit(tdsl.compile("assert s > 5\ny[i] = x[i]*w[i]*s"))(s=6.0, x=jnp.ones(3), w=jnp.ones(2))


@pytest.mark.parametrize(("dtype", "value", "total"), [("int32", 2**30, 2**32), ("int32", -(2**30), -(2**32))])
def test_without_x64_an_integer_that_does_not_fit_is_an_error(dtype, value, total):
    add = jax.jit(tdsl.compile("y = sum_i x[i]"))
    assert_same(add(jnp.array([value, 0, 0, 5], dtype)), jnp.int32(value + 5), 0)
    with pytest.raises(Failure, match=f"DTypeError: the result y holds the int64 {total}, but JAX"):
        add(jnp.full(4, value, dtype)).block_until_ready()


def test_without_x64_unsigned_results_and_numpys_constants_are_checked_too():
    power = jax.jit(tdsl.compile("y[i] = uint64(1) << uint64(x[i])"))
    assert_same(power(jnp.array([31])), jnp.array([2**31], "uint32"), 0)
    with pytest.raises(Failure, match=f"uint64 {2**63}, but JAX is limited to uint32"):
        power(jnp.array([63])).block_until_ready()
    with pytest.raises(tdsl.DTypeError, match=f"s holds the int64 {2**40}"):
        jax.jit(lambda x: times(x, np.array([2**40])))(jnp.ones(1))


def test_without_x64_a_kernel_still_computes_in_float64_where_it_says_so():
    kernel, x = tdsl.compile("y = exp(sum_i float64(x[i]) / 100)"), jnp.array([1e8, 3, -1e8])
    assert_same(
        jax.jit(jax.value_and_grad(kernel))(x), (jnp.exp(0.03), jnp.full(3, np.exp(0.03) / 100, "float32")), 1e-6
    )


@EAGER_AND_JITTED
def test_a_random_key_is_refused(run):
    with pytest.raises(tdsl.DTypeError, match="is a JAX random key"):
        run(times)(jnp.ones(2), jax.random.key(0))


@pytest.mark.parametrize("dtype", ["float16", "bfloat16", "int8", "uint32"])
def test_a_weak_scalar_of_another_width_keeps_its_value(dtype):
    weak = jax.lax.convert_element_type_p.bind(jnp.int32(3), new_dtype=jnp.dtype(dtype), weak_type=True, sharding=None)
    kernel = tdsl.compile("y[i] = x[i] * c")
    for run in (kernel, jax.jit(kernel)):
        assert_same(run(jnp.arange(3.0), weak), jnp.array([0.0, 3, 6]))


def test_a_traced_integer_may_size_what_only_the_backward_pass_makes():
    kernel, x, w = tdsl.compile("y[i] = w[i] * x[wrap(k*i)]"), jnp.arange(5.0), jnp.arange(1.0, 6)
    gradient = jax.jit(jax.grad(lambda x, k: kernel(w=w, x=x, k=k).sum()))
    for k in (0, 2, -1):
        assert_same(gradient(x, k), jnp.zeros(5).at[k * jnp.arange(5) % 5].add(w))
