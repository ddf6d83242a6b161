"""Kernels on JAX's arrays."""

import numpy as np
import pytest

import tdsl
from tdsl.call.adapters import adapter_of

jax = pytest.importorskip("jax")
jnp = jax.numpy

scale = tdsl.compile("y[i] = x[i] * k[i]", backend="numpy")


@pytest.mark.parametrize("dtype", ["float32", "bfloat16", "float16", "int32", "uint8", "complex64"])
def test_arrays_go_in_and_come_out(dtype):
    x = jnp.asarray(np.arange(4).astype(jnp.dtype(dtype)))
    assert adapter_of(x).unwrap(x).ctypes.data == x.unsafe_buffer_pointer()
    y = scale(x, np.full(4, 2, x.dtype))
    assert isinstance(y, jax.Array)
    assert (y.dtype, y.tolist()) == (x.dtype, [0, 2, 4, 6])


def test_wide_results_follow_the_x64_setting_but_never_wrap():
    total = tdsl.compile("y = sum_i x[i]", backend="numpy")
    assert (jnp.arange(5) * 10)[total(jnp.array([1, 2]))] == 30
    with pytest.raises(tdsl.DTypeError, match="int64 4294967296, but JAX is limited to int32"):
        total(jnp.full(4, 2**30))
    enable_x64 = (jax if hasattr(jax, "enable_x64") else jax.experimental).enable_x64  # its place in older versions
    with enable_x64(True):
        assert total(jnp.full(4, 2**30, np.int32)).item() == 2**32


def test_vjp_answers_in_jax():
    gradients = scale.vjp(jnp.ones(2), {"x": jnp.array([1.0, 2.0]), "k": jnp.array([3.0, 4.0])})
    assert isinstance(gradients["x"], jax.Array)
    assert (gradients["x"].tolist(), gradients["k"].tolist()) == ([3, 4], [1, 2])


def test_out_may_be_numpy_but_not_jax():
    x, buffer = jnp.array([1.0, 2.0]), np.zeros(2, np.float32)
    assert scale(x, x, out=buffer) is buffer
    assert buffer.tolist() == [1, 4]
    with pytest.raises(tdsl.ArgumentError, match="cannot be changed"):
        scale(x, x, out=x)


def test_two_frameworks_do_not_mix():
    da = pytest.importorskip("dask.array")
    with pytest.raises(tdsl.ArgumentError, match="x is a JAX array but k is a Dask array"):
        scale(jnp.ones(2), da.ones(2))


@pytest.mark.parametrize(
    "call", [tdsl.exp, tdsl.tensor, lambda x: tdsl.run("y = x[0,0]", [x]), lambda x: scale.vjp(x, {"x": x, "k": x})]
)
def test_ops_and_lists_refuse_a_tracer(call):
    with pytest.raises(tdsl.ArgumentError, match="JAX tracer"):
        jax.jit(call)(jnp.ones(3))
