"""A call's result does not depend on the calls before it."""

from itertools import permutations

import numpy as np
import pytest

import tdsl
from tests.helpers.precompiling import precompile

TEXT = "y[i] = x[i] + (s - 10)"
X = np.zeros(2, np.float32)


@pytest.mark.parametrize("backend", ["cython", "numpy"])
def test_an_integer_is_typed_by_its_own_value(backend):
    scalars = [kind(value) for kind in (int, np.uint64, np.ulonglong) for value in (5, 2**63)]
    scalars += [np.uint8(5), np.int64(-5), 5.5, np.float32(5.5)]
    precompile([(tdsl.compile(TEXT), {"x": X, "s": s}) for s in scalars])
    for first, second in permutations(scalars, 2):
        kernel = tdsl.compile(TEXT, backend=backend)
        for s in first, second, first:
            assert kernel(x=X, s=s)[0] == np.float32(float(s) - 10), (first, second)


@pytest.mark.parametrize("backend", ["cython", "numpy"])
def test_a_length_may_depend_on_the_sign_of_a_zero(backend):
    kernel = tdsl.compile("y[i < (20 if 1 / s > 0 else 30)] = i", backend=backend)
    assert [len(kernel(s)) for s in (0.0, -0.0, 0.0, -0.0)] == [20, 30, 20, 30]
