"""The inputs that a length or a check may depend on, which a framework's graph must fix."""

import pytest

from tdsl.lang.source import load


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("y[i] = x[i] * a if x[i] > b else c", []),
        ("assert p < 1\ny[i] = x[i] / (1 - p) + a", ["p"]),
        ("half = f / 2; n = int64(half); y[i<n] = a; return y", ["f"]),
        ("y[i] = a * sum_{k < int64(w)} x[i+k]", ["w"]),
        ("y[i<4] = a * x[int64(f) + i]", ["f"]),
        ("y = a * max_i(x[i], rank=int64(f))", ["f"]),
        ("y = a\nfor k < int64(f):\n    y := y * b + x[int64(g)]", ["f", "g"]),
    ],
)
def test_static_inputs(text, names):
    source = load(text)
    assert [source.inputs[position] for position in source.static_inputs] == names
