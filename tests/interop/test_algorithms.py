"""Loops, assignments, filters, ranks and random numbers take each library's arrays, and pass its gradients on."""

import numpy as np
import pytest

import tdsl
from tests.helpers.threefry import uniform

PROGRAM = """
h[i] = x[i] if uniform(seed, i) >= 0.5 else 0
h[0] := 0
for t < steps:
    h[i] := 2*h[i]
y = sum_{i if h[i] > 0} h[i] + min_i(x[i], rank=1)
"""
X = np.random.default_rng(0).normal(size=20).astype(np.float32)
SLOPES = 8.0 * ((uniform(3, np.arange(20)) >= 0.5) & (np.arange(20) > 0) & (X > 0)) + (np.sort(X)[1] == X)


def test_tensor():
    x = tdsl.tensor(X).requires_grad_()
    y = tdsl.run(PROGRAM, x=x, seed=3, steps=3)
    y.backward()
    np.testing.assert_allclose(y.item(), SLOPES @ X, rtol=1e-6)
    assert x.grad.tolist() == SLOPES.tolist()


def test_pytorch_with_a_seed_that_is_a_tensor():
    torch = pytest.importorskip("torch")
    x = torch.tensor(X, requires_grad=True)
    y = tdsl.run(PROGRAM, x=x, seed=torch.tensor(3), steps=3)
    y.backward()
    np.testing.assert_allclose(y.item(), SLOPES @ X, rtol=1e-6)
    assert x.grad.tolist() == SLOPES.tolist()


def test_jax():
    jnp = pytest.importorskip("jax.numpy")
    value, gradients = tdsl.compile(PROGRAM).value_and_grad({"x": jnp.asarray(X), "seed": 3, "steps": 3})
    np.testing.assert_allclose(value, SLOPES @ X, rtol=1e-6)
    assert isinstance(gradients["x"], jnp.ndarray)
    assert gradients["x"].tolist() == SLOPES.tolist()
