"""Results and gradients at awkward sizes, which reach the rewrites that tests/differential's small arrays never do."""

import math
import random

import numpy as np
import pytest

import tdsl
from tests.cliffs.generated import generate

LENGTHS = [1, 3, 6, 8, 13, 20, 40, 130, 600, 1100, 20_000]
MOST_POINTS = 400_000


def awkward_sizes(program, seed):
    choose, axes = random.Random(seed), [axis for axis in "ijk" if axis in program.sizes]
    lengths = LENGTHS[:-2] if "<=" in program.text else LENGTHS  # the oracle takes quadratic time on a running sum
    while math.prod(chosen := choose.choices(lengths, k=len(axes))) > MOST_POINTS or max(chosen, default=40) < 40:
        pass
    return {**program.sizes, **dict(zip(axes, chosen, strict=True))}


def check(program, sizes, seed):
    rng = np.random.default_rng(seed)
    arrays = {name: each.values(sizes, np.float32) for name, each in program.inputs.items()}
    floats = [name for name, array in arrays.items() if array.dtype.kind == "f"]
    arrays |= {name: rng.random(arrays[name].shape, np.float32) for name in floats}  # so that no two are equal
    oracle, kernel = (tdsl.compile(program.text, backend=backend) for backend in ("numpy", "cython"))
    inputs = {name: (sizes | arrays)[name] for name in kernel.inputs}
    wanted = oracle(**inputs)
    assert_close(kernel(**inputs), wanted, f"{program.text}\n{sizes}")
    if program.is_differentiable and (wrt := [name for name in floats if name in inputs]):
        cotangent = rng.random(np.shape(wanted), np.float32)
        found, wanted = (each.vjp(cotangent, inputs, wrt) for each in (kernel, oracle))
        for name in wrt:
            assert_close(found[name], wanted[name], f"the gradient for {name} of\n{program.text}\n{sizes}")


def assert_close(found, wanted, what):
    np.testing.assert_allclose(found, wanted, rtol=1e-3, atol=1e-4 * max(np.abs(wanted).max(), 1), err_msg=what)


@pytest.mark.parametrize("seed", [*range(12), *(pytest.param(n, marks=pytest.mark.slow) for n in range(12, 200))])
def test_a_generated_program_agrees_with_the_oracle(seed):
    program = generate(seed)
    check(program, awkward_sizes(program, seed), seed)
