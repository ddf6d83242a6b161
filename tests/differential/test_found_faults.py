"""Faults that generated programs exposed, each against a value worked out without tdsl."""

import numpy as np
import pytest

import tdsl
from tests.support.precompiling import precompile

SQUARE = np.arange(100.0 * 100).reshape(100, 100)
CUBE = np.arange(9.0**3).reshape(9, 9, 9)

CASES = {
    # A diagonal's two axes were merged as if two indices walked them, and the loop ran far past the tensor.
    "y = sum_i x[i,i]": ({"x": SQUARE}, SQUARE.trace()),
    "y max= x[i,i]": ({"x": SQUARE}, 9999),
    "y[b] = sum_i x[b,i,i]": ({"x": CUBE}, CUBE.trace(axis1=1, axis2=2)),
    "y = sum_{i,j} x[i,i,j]": ({"x": CUBE}, CUBE.trace().sum()),
    # A task with no work at all was sized by dividing by its cost.
    "y = a * b": ({"a": np.array(3.0), "b": np.array(1.5)}, 4.5),
}


@pytest.fixture(scope="module")
def kernels():
    made = {text: tdsl.compile(text, backend="cython") for text in CASES}
    precompile((made[text], inputs) for text, (inputs, _) in CASES.items())
    return made


@pytest.mark.parametrize("text", CASES)
def test_it_gives_the_right_value(text, kernels):
    inputs, expected = CASES[text]
    np.testing.assert_array_equal(kernels[text](**inputs), expected)
