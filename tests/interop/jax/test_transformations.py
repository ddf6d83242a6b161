"""Each of JAX's transformations, and their compositions, on a kernel and on JAX's own ops."""

from functools import wraps

import numpy as np
import pytest

import tdsl
from tests.interop.jax.cases import CASES, assert_same, jax, jnp


def loss(f):
    return lambda *x: sum(jnp.sum(jnp.sin(y)) for y in f(*x) if y.dtype.kind == "f")


def grad(f, case):
    return jax.grad(loss(f), tuple(range(len(case.shapes))))


def jvp(f, case):
    return lambda *x: jax.jvp(f, x, case.floats(seed=1))


def hessian(f, case):
    return jax.hessian(loss(f), tuple(range(len(case.shapes))))


def vmap(f, case):
    """Over the last axis of every input."""
    return lambda *x: jax.vmap(f, -1)(*[jnp.stack([each, 0.9 * each], -1) for each in x])


def vmap_first(f, case):
    return lambda x, *rest: jax.vmap(lambda x: f(x, *rest))(jnp.stack([x, -x, 2 * x]))


def scan(f, case):
    def step(carry, scale, rest):
        results = f(carry * scale, *rest)
        return carry + jnp.mean(results[0]), results

    return lambda x, *rest: tuple(
        jax.tree.leaves(jax.lax.scan(lambda *state: step(*state, rest), x, jnp.array([1, 0.5, -1])))
    )


def checkpoint(f, case):
    return jax.checkpoint(f)


def linearize(f, case):
    return lambda *x: jax.linearize(f, *x)[1](*case.floats(seed=1))


def forward_twice(f, case):
    return jax.jacfwd(jax.jacfwd(loss(f)))


def flat(transform):
    return wraps(transform)(lambda f, case: lambda *x: tuple(jax.tree.leaves(transform(f, case)(*x))))


def jit(f, case):
    return jax.jit(f)


# The innermost comes first. The reference is always jitted, since that is quicker.
COMPOSITIONS = [
    [jit],
    [grad, jit],
    [grad],
    [jvp],
    [vmap, jit],
    [hessian, jit],
    [scan, grad],
    [checkpoint, grad, jit],
    [jvp, jit],
    [vmap],
    [hessian],
    [scan],
    [jit, grad],
    [checkpoint, grad],
    [vmap_first, grad, jit],
    [grad, vmap_first, jit],
    [vmap, vmap_first, jit],
    [linearize, jit],
    [forward_twice, jit],
    [flat(grad), grad, jit],
    [flat(jvp), grad, jit],
    [flat(grad), flat(grad), grad, jit],
    [checkpoint, scan, vmap_first, grad, jit],
]


# Besides `jit` of each gradient.
QUICK = {
    "norm": [jvp],
    "gather": [hessian, jit],
    "recurrence": [checkpoint, grad, jit],
    "loop": [vmap, jit],
    "several results": [jit],
    "scalars": [scan, grad],
}


def compositions():
    for name in CASES:
        for steps in COMPOSITIONS:
            is_quick = steps in ([grad, jit], QUICK.get(name))
            title = "-".join([name, *[step.__name__ for step in steps]])
            yield pytest.param(name, steps, id=title, marks=() if is_quick else pytest.mark.slow)


@pytest.mark.parametrize(("name", "steps"), list(compositions()))
def test_a_kernel_transforms_as_jaxs_own_ops_do(name, steps):
    case = CASES[name]
    ours, theirs = case.both()
    for step in steps:
        ours, theirs = step(ours, case), step(theirs, case)
    assert_same(ours(*case.floats()), jax.jit(theirs)(*case.floats()), 2e-4)


def test_the_computation_has_custom_calls_and_no_callback():
    case = CASES["norm"]
    text = jax.jit(jax.value_and_grad(loss(case.kernel))).lower(*case.floats()).as_text()
    assert text.count("custom_call") == text.count("custom_call @tdsl(") == 2


def test_an_operand_that_is_not_read_is_not_passed():
    doubled = tdsl.compile("y[i] = 2*x[i]")
    gradient = jax.jit(lambda x, seed: jax.vjp(doubled, jnp.exp(x))[1](seed))
    assert "exponential" not in gradient.lower(jnp.ones(3), jnp.ones(3)).compile().as_text()
    assert gradient(jnp.ones(3), jnp.arange(3.0))[0].tolist() == [0, 2, 4]


def test_a_linear_kernel_has_a_transpose_and_another_has_none():
    a, x = jnp.array([[4.0, 1], [1, 3]]), jnp.array([1.0, 2])
    product = tdsl.compile("y[i] = sum_j a[i,j]*x[j]")
    assert_same(jax.linear_transpose(lambda x: product(a + a[0], x), x)(x), ((a + a[0]).T @ x,))
    solved = jax.grad(lambda a: jax.scipy.sparse.linalg.cg(lambda x: product(a, x), x)[0].sum())(a)
    assert_same(solved, jax.grad(lambda a: jnp.linalg.solve(a, x).sum())(a))
    with pytest.raises(tdsl.ArgumentError, match="not linear in x"):
        jax.linear_transpose(tdsl.compile("y[i] = x[i]**2"), x)(x)


def test_a_batch_of_tangents_has_a_transpose():
    x, rows = jnp.array([1.0, 2]), jnp.arange(6.0).reshape(3, 2)
    push = jax.vmap(jax.linearize(tdsl.compile("y[i] = x[i]**3"), x)[1])
    assert_same(jax.linear_transpose(push, rows)(rows), (3 * x**2 * rows,))


def test_a_complex_value_has_no_derivative_rather_than_zeros():
    turned = tdsl.compile("y[i] = exp(1j * x[i])")
    assert_same(jax.jit(turned)(jnp.ones(2)), jnp.exp(1j * jnp.ones(2)))
    with pytest.raises(tdsl.DTypeError, match="y is complex"):
        jax.grad(lambda x: turned(x).real.sum())(jnp.ones(2))


def test_a_batch_may_be_empty_or_of_subscripts():
    table, lookup = jnp.arange(8.0).reshape(4, 2), CASES["gather"].kernel
    for ids in jnp.array([[0, 3], [2, 2], [1, 0]]), jnp.zeros((0, 2), int):
        assert_same(jax.jit(jax.vmap(lookup, (None, 0)))(table, ids), table[ids] ** 2)


def test_einsum_and_a_kernel_with_numpy_as_its_back_end_can_be_traced():
    x = jnp.arange(6.0).reshape(2, 3)
    assert_same(jax.jit(jax.grad(lambda x: tdsl.einsum("ij,ij->", x, x)))(x), 2 * x)
    assert_same(jax.jit(tdsl.compile("y[j] = sum_i x[i,j]", backend="numpy"))(x), x.sum(0))


def test_numbers_that_are_equal_but_not_the_same_get_plans_of_their_own():
    times = tdsl.compile("y[i] = x[i] * s")
    found = jax.jit(lambda x: [times(x, s) for s in (0.0, -0.0, 1, 1.0)])(jnp.ones(1, int))
    assert [(y.dtype.kind, np.signbit(y.item())) for y in found] == [("f", 0), ("f", 1), ("i", 0), ("f", 0)]
