"""Kernels, each beside the same function in JAX's own ops."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pytest

import tdsl

jax = pytest.importorskip("jax", "0.9")  # as in tdsl/interop/jax/versions.py

jnp = jax.numpy
Failure = jax.errors.JaxRuntimeError, ValueError  # the second, if a repeated call is run at once


class Case(NamedTuple):
    kernel: Callable
    expected: Callable
    shapes: tuple  # of the float inputs, which come first. None is for a Python float
    others: tuple = ()

    def floats(self, seed=0):
        random = np.random.default_rng(seed)
        return tuple(
            float(random.uniform(0.5, 1)) if shape is None else jnp.asarray(random.normal(size=shape), np.float32)
            for shape in self.shapes
        )

    def both(self):
        """As functions of the floats, which give a tuple."""
        return [lambda *x, f=f: tuple(jax.tree.leaves(f(*x, *self.others))) for f in (self.kernel, self.expected)]


def _recurrence(x, decay):
    def step(h, row):
        h = jnp.tanh(decay * h + row)
        return h, h

    return jax.lax.scan(step, jnp.zeros_like(x[0]), x)[1]


def _relaxed(x, w, steps):
    return jax.lax.fori_loop(0, steps, lambda _, u: jnp.sin(jnp.roll(u, -1)) * w + u, x)


def _halved(x):
    def step(_, y):
        return jnp.where(jnp.sum(y * y) > 0.5, y / (2 + y * y), y)

    return jax.lax.fori_loop(0, 20, step, x)


CASES = {
    "norm": Case(
        tdsl.compile("def norm(x, gain):\n y[n,e] = x[n,e] * rsqrt(mean_k(x[n,k]**2) + 1e-3) * gain[e]"),
        lambda x, gain: x * jax.lax.rsqrt(jnp.mean(x**2, -1, keepdims=True) + 1e-3) * gain,
        ((3, 5), (5,)),
    ),
    "gather": Case(
        tdsl.compile("def lookup(table, ids):\n y[n,e] = table[ids[n],e]**2"),
        lambda table, ids: table[ids] ** 2,
        ((4, 2),),
        (np.array([3, 0, 3, 1, 3]),),
    ),
    "recurrence": Case(
        tdsl.compile("def run(x, decay):\n h[t,e] = tanh(decay[e]*pad(h[t-1,e]) + x[t,e])"), _recurrence, ((5, 2), (2,))
    ),
    "loop": Case(
        tdsl.compile("def relax(x, w, steps):\n u[i] = x[i]\n for t < steps:\n  u[i] := sin(u[wrap(i+1)])*w[i] + u[i]"),
        _relaxed,
        ((5,), (5,)),
        (3,),
    ),
    "while": Case(
        tdsl.compile("def f(x):\n y[i] = x[i]\n for k < 20 while sum_i(y[i]**2) > 0.5:\n  y[i] := y[i]/(2 + y[i]**2)"),
        _halved,
        ((5,),),
    ),
    "several results": Case(
        tdsl.compile("def stats(x):\n at = argmax_i x[i]\n p[i] = exp(x[i])\n s = sum_i p[i]*x[i]\n return p, at, s"),
        lambda x: (jnp.exp(x), jnp.argmax(x), jnp.sum(jnp.exp(x) * x)),
        ((5,),),
    ),
    "scalars": Case(
        tdsl.compile("def damp(x, rate, n):\n assert 0.25 < rate < 1\n y[i] = exp(-rate * x[i]**2) * n"),
        lambda x, rate, n: jnp.exp(-rate * x**2) * n,
        ((5,), None),
        (3,),
    ),
}


def assert_same(found, expected, tolerance=1e-4):
    """Also in structure, shape and dtype."""
    assert jax.tree.structure(found) == jax.tree.structure(expected)
    for ours, theirs in zip(jax.tree.leaves(found), jax.tree.leaves(expected), strict=True):
        assert (ours.shape, ours.dtype) == (theirs.shape, theirs.dtype)
        if ours.dtype != jax.dtypes.float0:
            np.testing.assert_allclose(*(np.asarray(x, complex) for x in (ours, theirs)), tolerance, tolerance)
