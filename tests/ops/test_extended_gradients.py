"""Each op of extended.jsonl that gives real floats has a gradient, which agrees with finite differences."""

import json
from pathlib import Path

import numpy as np
import pytest

import tdsl
from tests.ops.test_golden import decode, is_tensor, to_array

STEP = 1e-6
# These make floats from no float tensor.
CREATING = {"arange", "range", "linspace", "full", "fill"}
# Arguments that place the samples or the boxes, and get no gradient.
GEOMETRY = {"crop_and_resize": 1, "transform": 1, "non_max_suppression_with_score": 0}


def leaves(value):
    return [leaf for item in value for leaf in leaves(item)] if isinstance(value, list | tuple) else [value]


def holds(value, kind):
    return any(is_tensor(leaf) and leaf["dtype"].startswith(kind) and leaf["data"] for leaf in leaves(value))


def is_differentiable(case):
    if "." in case["op"] or case["op"] in CREATING or holds(case["args"], "complex"):
        return False
    return holds(case.get("expect"), "float")


EXTENDED = [json.loads(line) for line in (Path(__file__).parent / "extended.jsonl").open("rb")]
CASES = [case for case in EXTENDED if is_differentiable(case) and holds(case["args"], "float")]


def outcome(case, change):
    """The float results, with `change` making a tensor of each differentiable argument."""

    def made(value):
        if isinstance(value, list):
            return [made(item) for item in value]
        return change(to_array(value).astype(np.float64)) if holds(value, "float") else decode(value)

    args = [decode(arg) if GEOMETRY.get(case["op"]) == n else made(arg) for n, arg in enumerate(case["args"])]
    results = getattr(tdsl, case["op"])(*args, **{key: made(value) for key, value in case["kwargs"].items()})
    return [result for result in leaves(results) if result.dtype.kind == "f"]


def evaluate(case, moved=None, step=0.0):
    """A random sum of the results, the inputs and a direction for each. Input number `moved` takes a step that way."""
    random = np.random.default_rng(0)
    inputs, directions = [], []

    def change(array):
        point = array + random.uniform(1e-3, 1e-2, array.shape)  # off the ties and the kinks
        directions.append(random.standard_normal(array.shape))
        point = point + directions[-1] * step * (len(inputs) == moved)
        inputs.append(tdsl.tensor(np.asarray(point), requires_grad=moved is None))
        return inputs[-1]

    results = outcome(case, change)
    finite = [tdsl.where(tdsl.isfinite(result), result, 0) for result in results]
    return sum((result * random.standard_normal(result.shape)).sum() for result in finite), inputs, directions


@pytest.fixture(autouse=True)
def without_compiling():
    with tdsl.config.override(backend="numpy"):
        yield


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_against_finite_differences(case):
    loss, inputs, directions = evaluate(case)
    loss.backward()
    for n, (x, direction) in enumerate(zip(inputs, directions)):
        slope = (evaluate(case, n, STEP)[0].item() - evaluate(case, n, -STEP)[0].item()) / (2 * STEP)
        found = 0 if x.grad is None else (x.grad.numpy() * direction).sum()
        assert found == pytest.approx(slope, rel=1e-5, abs=1e-6), f"float input {n}"


def test_no_op_with_float_results_is_left_out():
    def ops(cases):
        return {getattr(tdsl, case["op"]) for case in cases}

    assert ops(CASES) == ops(filter(is_differentiable, EXTENDED))
