"""examples/transformer_jax.py, beside the same model in JAX's own ops."""

import runpy

import numpy as np
import pytest

from tests.backends.cpu.runtime.launches import ROOT
from tests.interop.jax.cases import jax, jnp

EXAMPLE = ROOT / "examples" / "transformer_jax.py"


def rms_norm(x, gain):
    return x * jax.lax.rsqrt(jnp.mean(x**2, -1, keepdims=True) + 1e-6) * gain


def attention(*qkv):
    return jax.nn.dot_product_attention(*(each.swapaxes(1, 2) for each in qkv), is_causal=True).swapaxes(1, 2)


def test_the_block_learns():
    losses = list(runpy.run_path(str(EXAMPLE))["train"](60))
    assert losses[-1] < 0.05 * np.log(16) < losses[0]


@pytest.mark.slow
def test_the_block_follows_the_loss_curve_of_plain_jax():
    train = runpy.run_path(str(EXAMPLE))["train"]
    np.testing.assert_allclose(list(train(15)), list(train(15, rms_norm, attention)), rtol=1e-3)


@pytest.mark.slow
def test_the_script_runs_with_compiled_kernels(python):
    printed = python(f"import runpy; runpy.run_path({str(EXAMPLE)!r}, run_name='__main__')")
    assert float(printed.rpartition("step 100: loss ")[2]) < 0.05
