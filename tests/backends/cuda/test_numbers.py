"""Python's numbers mix with arrays on any device."""

import numpy as np
import pytest

import tdsl

X = np.arange(5, dtype=np.float32)


@pytest.mark.parametrize("cotangent", [3.0, 3, np.float64(3)])
def test_a_number_is_a_cotangent_on_the_arrays_device(emulated, cotangent):
    gradient = tdsl.compile("y = sum_i x[i]**2").vjp(cotangent, {"x": emulated.put(X, device=1)})["x"]
    assert (gradient.device, gradient.dtype, gradient.owner.tolist()) == (1, np.float32, (6 * X).tolist())


def test_a_number_mixes_with_another_cotangent(emulated):
    kernel = tdsl.compile("total = sum_i s*x[i]; y[i] = 2*x[i]; return total, y")
    found = kernel.vjp((1.0, emulated.put(X)), {"x": emulated.put(X), "s": 0.5})
    assert (found["x"].owner.tolist(), found["s"].owner) == ((0.5 + 2 * X).tolist(), X.sum())
