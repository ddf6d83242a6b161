"""Generated programs give the same bits, gradients and errors under `jax.jit` as in an ordinary call."""

import numpy as np
import pytest

import tdsl
from tdsl.call.derived import derive
from tdsl.call.transforms import Adjoint
from tdsl.kernel import runner_of
from tests.differential.cases import generate
from tests.differential.scopes import FEATURES
from tests.helpers.interpreting import bits_of
from tests.interop.jax.cases import Failure, jax

QUICK, ALL = 3, 300


@pytest.mark.parametrize("seed", [pytest.param(n, marks=[pytest.mark.slow] * (n >= QUICK)) for n in range(ALL)])
def test_a_jitted_call_is_an_ordinary_call(seed):
    case = generate(seed, differentiable=seed % 3 == 0, features=FEATURES * (seed % 2))
    kernel = tdsl.compile(case.text)
    # JAX's arrays are contiguous, and a layout may change the order of a sum.
    arrays = {
        name: np.array(x, x.dtype.newbyteorder("="), order="C")
        for name, x in case.inputs.items()
        if isinstance(x, np.ndarray)
    }
    if not arrays:
        pytest.skip("nothing to trace")

    def call(arrays):
        return tuple(jax.tree.leaves(kernel(**case.inputs | arrays)))

    with jax.enable_x64(True):
        try:
            expected = call(arrays)
        except tdsl.TdslError as error:
            with pytest.raises((type(error), *Failure)) as raised:
                jax.block_until_ready(jax.jit(call)(arrays))
            assert str(error) in str(raised.value)
            return
        assert list(map(bits_of, jax.jit(call)(arrays))) == list(map(bits_of, expected)), case

        floats = {name: x for name, x in arrays.items() if x.dtype.kind == "f"}
        of = tuple(n for n, y in enumerate(expected) if y.dtype.kind == "f")
        if seed % 3 or not (floats and of):
            return
        seeds = [np.random.default_rng(seed).normal(size=expected[n].shape).astype(expected[n].dtype) for n in of]
        found = jax.jit(lambda x, seeds: jax.vjp(lambda x: [call(arrays | x)[n] for n in of], x)[1](seeds)[0])
        backward = derive(runner_of(kernel), Adjoint(tuple(map(kernel.inputs.index, floats)), of))
        wanted = backward.run([*[(case.inputs | arrays)[name] for name in kernel.inputs], *seeds])
        gradients = found(floats, seeds)
        for name, gradient in zip(floats, wanted, strict=True):
            np.testing.assert_allclose(gradients[name], gradient, 1e-7, 1e-9 * np.abs(gradient).max(initial=1))
