"""Run by test_processes.py, with two CPU devices."""

import numpy as np
from jax.sharding import AxisType, NamedSharding
from jax.sharding import PartitionSpec as P

import tdsl
from tests.interop.jax.cases import CASES, assert_same, jax, jnp

norm, expected = CASES["norm"].kernel, CASES["norm"].expected
x, gain = jnp.asarray(np.random.default_rng(0).normal(size=(4, 5))), jnp.arange(5.0)
second = jax.devices()[1]


def gradients(f):
    return jax.grad(lambda *inputs: jnp.sin(f(*inputs)).sum(), (0, 1))


def results_stay_on_their_inputs_device():
    there = jax.device_put(x, second)
    found = [
        norm(there, gain),
        tdsl.compile("y[i,j] = s*x[i,j]")(jnp.asarray(2.0), there),
        *norm.vjp(x, {"x": there, "gain": gain}).values(),
        *jax.jvp(norm, (there, gain), (x, gain)),
        gradients(norm)(there, gain)[0],
        jax.vmap(norm, (0, None))(there[None], gain),
        jax.jit(norm)(there, gain),
    ]
    assert [each.devices() for each in found] == [{second}] * len(found)
    assert not norm(x, gain).committed


def sharded_inputs_give_the_same_results(kind):
    mesh = jax.make_mesh((2,), ("rows",), (AxisType[kind],))
    sharded = jax.device_put(x, NamedSharding(mesh, P("rows")))
    assert norm(sharded, gain).sharding == sharded.sharding
    assert tdsl.compile("y = sum_{i,j} x[i,j]")(sharded).devices() == sharded.devices()
    values, slopes = expected(x, gain), gradients(expected)(x, gain)
    with jax.set_mesh(mesh):
        shared = jax.device_put(gain, NamedSharding(mesh, P()))
        for run in jax.jit, lambda f: f:
            assert_same(run(norm)(sharded, shared), values)
            assert_same(run(gradients(norm))(sharded, shared), slopes)
            by_rows = jax.vmap(lambda row, gain: norm(row[None], gain)[0], (0, None))
            assert_same(run(gradients(by_rows))(sharded, shared), slopes)
        by_blocks = jax.shard_map(norm, in_specs=(P("rows"), P()), out_specs=P("rows"))
        assert_same(jax.jit(by_blocks)(sharded, shared), values)
        assert_same(jax.jit(gradients(by_blocks))(sharded, shared), slopes)


def pmap_gives_each_device_its_part():
    assert_same(jax.pmap(norm, in_axes=(0, None))(x.reshape(2, 2, 5), gain).reshape(4, 5), expected(x, gain))
