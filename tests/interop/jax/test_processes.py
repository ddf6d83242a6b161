"""What takes a process of its own: several devices, JAX's persistent cache, and exported functions."""

import pytest

import tdsl
from tests.interop.jax.cases import jax, jnp

START = """
from tests.helpers.interpreting import by_default
by_default(True)
import jax, jax.numpy as jnp, pathlib, tdsl
"""


@pytest.mark.slow
def test_several_devices(python):
    script = """
jax.config.update("jax_num_cpu_devices", 2)
from tests.interop.jax.on_devices import *
results_stay_on_their_inputs_device()
sharded_inputs_give_the_same_results("Auto")
sharded_inputs_give_the_same_results("Explicit")
pmap_gives_each_device_its_part()
"""
    python(START + script)


@pytest.mark.slow
def test_the_persistent_cache_serves_another_process_and_tells_kernels_apart(python, tmp_path):
    script = """
import os
jax.config.update("jax_compilation_cache_dir", "jax-cache")
jax.config.update("jax_persistent_cache_min_compile_time_secs", 0)
x, hits = jnp.asarray([1.0, 2.0]).block_until_ready(), []
jax.monitoring.register_event_listener(lambda event, **_: hits.append(event.endswith("/cache_hits")))
print(jax.jit(jax.grad(tdsl.compile(os.environ["TEXT"])))(x).tolist(), sum(hits))
"""
    assert python(START + script, TEXT="y = sum_i x[i]**2") == "[2.0, 4.0] 0"
    assert python(START + script, TEXT="y = sum_i x[i]**3") == "[3.0, 12.0] 0"
    assert python(START + script, TEXT="y = sum_i x[i]**2") == "[2.0, 4.0] 1"


def test_export_is_refused_unless_its_check_is_turned_off_and_needs_fixed_shapes():
    negated, x = jax.jit(tdsl.compile("y[i] = -x[i]")), jnp.ones(2)
    with pytest.raises(ValueError, match="tdsl"):
        jax.export.export(negated)(x)
    allowed = jax.export.export(negated, disabled_checks=[jax.export.DisabledSafetyCheck.custom_call("tdsl")])
    assert allowed(x).call(x).tolist() == [-1, -1]
    with pytest.raises(tdsl.ArgumentError, match=r"x has the symbolic shape \(n,\)"):
        allowed(jax.ShapeDtypeStruct(jax.export.symbolic_shape("n"), "float32"))
    with pytest.raises(tdsl.ArgumentError, match="only on the CPU"):
        negated.trace(x).lower(lowering_platforms=("cuda",))


@pytest.mark.slow
def test_a_process_may_end_while_xla_runs_a_kernel(python):
    script = """
spin = tdsl.compile("y[i] = x[i]\\nfor t < 20000:\\n y[i] := sin(y[wrap(i+1)])")
result = jax.jit(lambda x: spin(x @ x[0]))(jnp.ones((300, 300)))
del spin
print("ended")
"""
    assert python(START + script) == "ended"
