"""What happens while XLA runs a kernel: faults, the float mode, threads, and builds."""

import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import tdsl
from tests.interop.jax.cases import CASES, Failure, assert_same, jax, jnp


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("y[n] = x[at[n]]  # 100%s", [0, 7]),
        ("y[n] = x[at[n]]", [-2, 0]),
        ("y[n] = x[int64(at[n])]", [np.nan]),
        ("y[at[n] < 2] += x[0]", [2]),
        ("y[n] = int32(x[0]) ** at[n]", [-3]),
        ("y[n] = max_i(x[i], rank=at[n])", [-1]),
    ],
)
def test_a_fault_has_the_words_of_an_ordinary_call(text, values):
    kernel, x, at = tdsl.compile(text), np.ones(3, np.float32), np.array(values)
    with pytest.raises(tdsl.TdslError) as ordinary:
        kernel(x=x, at=at)
    jitted = jax.jit(kernel)
    with pytest.raises(Failure) as raised:
        jitted(x=x, at=at).block_until_ready()
    assert f"{ordinary.typename}: {ordinary.value}" in str(raised.value)
    assert_same(jitted(x=x, at=np.zeros_like(at)), kernel(x=jnp.asarray(x), at=np.zeros_like(at)))


@pytest.mark.parametrize("transform", [jax.grad, lambda f: lambda x: jax.lax.map(f, x[None])])
def test_a_bad_gather_is_an_error_in_a_gradient_and_in_a_scan(transform):
    with pytest.raises(Failure, match="BoundsError: subscript 4 is outside (d_)?table"):
        jax.block_until_ready(jax.jit(transform(lambda x: CASES["gather"].kernel(x, [4]).sum()))(jnp.ones((4, 2))))


def test_an_assertion_is_checked_when_its_numbers_are_known():
    kernel = tdsl.compile('def f(x, rate, most):\n assert rate * shape(x,0) < most, "too quick"\n y = sum_i x[i]*rate')
    x, rates = jnp.ones(4), jax.lax.broadcast(jnp.asarray(0.25), (2,))
    for call in jax.jit(kernel), jax.jit(jax.grad(kernel)), jax.jit(lambda x, rate, most: kernel(x, rate, 2)):
        assert call(x, 0.25, 2).sum() == 1
        with pytest.raises(Failure, match="ShapeError: too quick"):
            call(x, 0.5, 2).block_until_ready()
    batch = jax.jit(jax.vmap(lambda rate: kernel(x, rate, 2)))
    assert batch(rates).tolist() == [1, 1]
    with pytest.raises(Failure, match="ShapeError: too quick"):
        batch(rates * 2).block_until_ready()
    for call in jax.jit(lambda x, *_: kernel(x, 0.5, 2)), jax.grad(kernel, 1), kernel:
        with pytest.raises(tdsl.ShapeError, match="too quick"):
            call(x, 0.5, 2)


def test_subnormals_are_kept_by_every_thread_and_xla_keeps_its_own_mode():
    x, half = np.full(1 << 20, 2.0**-140, np.float32), tdsl.compile("y[i] = x[i] * s")
    with tdsl.config.override(threads=3):
        ours, after = jax.jit(lambda x, s: (y := half(x, s), y * s))(x, 0.5)
    assert np.array_equal(ours, x / 2)
    assert np.array_equal(after, jax.jit(jnp.multiply)(x / 2, 0.5))


def test_many_threads_run_one_plan_at_once():
    softmax = tdsl.compile("e[i,j] = exp(x[i,j])\ny[j,i] = e[i,j] / sum_k e[i,k] / sum_k e[k,j]")
    jitted, inputs = jax.jit(softmax), np.random.default_rng(0).normal(size=(32, 200, 300)).astype(np.float32)
    with tdsl.config.override(threads=3):
        jitted(inputs[0])
    with ThreadPoolExecutor(6) as callers:
        found = list(callers.map(lambda x: np.asarray(jitted(x)), inputs))
    e = np.exp(inputs)
    np.testing.assert_allclose(found, (e / e.sum(2)[..., None] / e.sum(1)[:, None]).swapaxes(1, 2), rtol=1e-4)


def test_a_call_goes_on_while_another_thread_holds_the_gil():
    spin = tdsl.compile("y[i] = x[i]\nfor t < 40000:\n y[i] := sin(y[wrap(i+1)]) + 1")
    calls = jax.jit(lambda x: jax.lax.fori_loop(0, 3, lambda _, x: spin(x), x @ x[0]))
    x, interval = jnp.ones((300, 300)), sys.getswitchinterval()
    expected = calls(x).block_until_ready()
    sys.setswitchinterval(1000)  # no other thread gets the GIL unless this one waits
    try:
        result, deadline = calls(x), time.monotonic() + 60
        while not result.is_ready() and time.monotonic() < deadline:
            pass
    finally:
        sys.setswitchinterval(interval)
    assert result.is_ready()
    assert_same(result, expected, 0)


@pytest.mark.parametrize("steps", [3, 4])
def test_a_result_that_a_loop_swaps_comes_home(steps):
    x = jnp.arange(70_000.0)
    shifted = tdsl.compile("u[i] = x[i]\nfor t < n:\n u[i] := u[wrap(i+1)]")
    assert_same(jax.jit(lambda x: shifted(x, steps))(x), jnp.roll(x, -steps), 0)


@pytest.mark.slow
def test_a_streamed_kernel_runs_its_stages():
    attend = tdsl.compile("""
        s[i,j] = sum_d q[i,d]*k[j,d]
        e[i,j] = exp(s[i,j] - max_m s[i,m])
        y[i,d] = sum_j e[i,j]*v[j,d] / sum_j e[i,j]
    """)
    q, k, v = np.random.default_rng(0).normal(size=(3, 2100, 4)).astype(np.float32)
    assert "block" in attend.adjoint({"q": q, "k": k, "v": v}).explain(q=q, k=k, v=v, d_y=v, y=v)
    ours, theirs = (
        jax.jit(jax.grad(lambda *x, f=f: jnp.sin(f(*x)).sum(), (0, 1, 2)))(q, k, v)
        for f in (attend, lambda q, k, v: jax.nn.softmax(q @ k.T) @ v)
    )
    assert_same(ours, theirs, 1e-3)


def test_a_call_that_would_not_fit_in_memory_is_refused_before_it_runs():
    kernel = tdsl.compile("h[t<10**12] = pad(h[t-1]) + x[0]\ny = h[int64(max_t h[t])]")
    with pytest.raises(tdsl.ArgumentError, match="GB for intermediate values"):
        jax.jit(kernel).lower(jnp.ones(1))


def test_a_key_with_other_buffers_or_no_plan_is_an_error():
    x = jnp.ones(3)
    text = jax.jit(tdsl.compile("y[i] = -x[i]")).lower(x).as_text()
    key = text.partition('plan = "')[2][:32]
    assert jax.ffi.ffi_call("tdsl", x)(x, plan=key).tolist() == [-1] * 3
    for result, operands in (x, [x[:2]]), (x, [x.astype("int8")]), (x, [x, x]), (x[:1], [x]):
        with pytest.raises(Failure, match="not the buffers"):
            jax.ffi.ffi_call("tdsl", result)(*operands, plan=key).block_until_ready()
    with pytest.raises(Failure, match="lowered in another process"):
        jax.ffi.ffi_call("tdsl", x)(x, plan=key[::-1]).block_until_ready()


@pytest.mark.slow
@pytest.mark.builds
def test_a_tiny_call_is_interpreted_until_its_build_ends_and_a_larger_one_waits(cache_dir):
    kernel, small, large = tdsl.compile("y[i] = tanh(x[i]) * 1.0625"), np.ones(8, "float32"), np.ones(10**6, "float16")
    jitted = jax.jit(kernel)
    interpreted = jitted(small)
    assert "interpreted" in kernel.explain(small)
    for thread in threading.enumerate():
        if thread.name == "tdsl builds":
            thread.join()
    assert kernel.explain(small).endswith("runs: compiled")
    assert_same(jitted(small), interpreted, 0)
    assert not kernel.explain(large).endswith("runs: compiled")
    jitted.lower(large)
    assert kernel.explain(large).endswith("runs: compiled")


@pytest.mark.slow
@pytest.mark.builds
def test_a_call_that_turns_out_long_starts_again_as_compiled_code(cache_dir):
    """No estimate can see how long this is, so it begins interpreted, and its build ends meanwhile."""
    count, kernel = 2_100_000_000, tdsl.compile("y = int32(sum_{k<n[0]} (k & 1))")
    assert jax.jit(kernel)(jnp.array([count])).item() == count // 2
