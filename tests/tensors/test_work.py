"""Which calls of an op count as small, and so run on NumPy."""

import numpy as np
import pytest

import tdsl
from tdsl.kernel import call_for
from tdsl.tensors.work import SMALL_WORK, work_of


@pytest.mark.parametrize(
    "loop",
    [
        "for t < n:\n    y[i] := y[i] / 2",
        "for t < n while y[i] > 0:\n    y[i] -= 1",
        "for t < n // 100 + 1:\n    for s < t:\n        y[0] += 1",
    ],
)
def test_a_long_loop_over_few_elements_is_no_small_call(loop):
    kernel = tdsl.compile(f"y[i] = x[i]\n{loop}")
    short, long = (work_of(call_for(kernel, (np.ones(2), n), {}).binding) for n in (10, 5000))
    assert short <= SMALL_WORK < long
