"""The head of `explain`, for programs with loops."""

import numpy as np

import tdsl

NESTED = """
y[b,i] = x[b,i]
for 1 <= t < n + 1:
    for k < t while y[b,0] < 9:
        y[b, i>k] := 2 * y[b,i]
"""


def test_it_shows_each_loop_with_its_steps_and_its_state():
    text = tdsl.compile(NESTED, backend="numpy").explain(x=np.ones((2, 5), np.float32), n=3)
    wanted = [
        "  for 1 <= t < n + 1",
        "    steps: 1 <= t < 4",
        "    carries: y: float32 (2, 5)",
        "    each step",
        "        steps: k < max(0, t)",
        "        before each step, whether to go on, for each of (2,) points",
        "        each step",
        "          y[b, i>k] := 2 * y[b,i]",
        "            ranges: b < 2, k + 1 <= i < 5",
    ]
    lines = iter(text.splitlines())
    assert all(each in lines for each in wanted), text  # in this order
