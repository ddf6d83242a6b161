"""The golden cases of core.jsonl and extended.jsonl.

A case is one JSON line: `op` is called with `args` and `kwargs`, as a method of the first argument where `method` is
set. It has `expect` or `raises`. A tensor is {dtype, shape, data}, flat and row-major, with "nan", "inf", "-inf" and
[re, im] pairs. `grad.wrt` maps argument positions to the gradient of sum(result * cotangent).
"""

import json
import random
from functools import partial, reduce
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest

import tdsl
from tests.helpers.compiled_ops import precompile_ops

CASES = [json.loads(line) for file in sorted(Path(__file__).parent.glob("*.jsonl")) for line in file.open("rb")]
ON_TENSORS = [case for case in CASES if not case.get("raises") and "." not in case["op"]]
SHARE = random.Random(0).sample(ON_TENSORS, 40)
BATCH = 100

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def is_tensor(value):
    return isinstance(value, dict) and "data" in value


def to_array(value):
    dtype, data = value["dtype"], value["data"]
    if dtype == "string":
        array = np.array(data, np.dtypes.StringDType())
    elif dtype.startswith("complex"):
        array = np.array([complex(float(re), float(im)) for re, im in data], dtype)
    else:
        array = np.array([float(x) if isinstance(x, str) else x for x in data], dtype)
    return array.reshape(value["shape"])


def decode(value, requires_grad=False):
    if is_tensor(value):
        return tdsl.tensor(to_array(value), requires_grad=requires_grad)
    return [decode(item) for item in value] if isinstance(value, list) else value


def compare(got, want, rtol, atol):
    if is_tensor(want):
        assert isinstance(got, tdsl.Tensor)
        expected = to_array(want)
        assert (got.shape, got.dtype) == (expected.shape, expected.dtype)
        if expected.dtype.kind in "fc":
            np.testing.assert_allclose(got.numpy(), expected, rtol, atol)
        else:
            assert got.tolist() == expected.tolist()
    elif isinstance(want, list):
        for each, wanted in zip(got, want, strict=True):
            compare(each, wanted, rtol, atol)
    elif isinstance(want, float):
        np.testing.assert_allclose(got, want, rtol, atol)
    else:
        assert got == want


def call(case, wrt=()):
    args = [decode(arg, str(position) in wrt) for position, arg in enumerate(case["args"])]
    kwargs = {key: decode(value) for key, value in case["kwargs"].items()}
    if case.get("method"):
        return args, getattr(args[0], case["op"])(*args[1:], **kwargs)
    return args, reduce(getattr, case["op"].split("."), tdsl)(*args, **kwargs)


def can_run(case):
    """Hashing needs a package that tdsl goes without from Python 3.14 on."""
    return case["op"] != "string_to_hash_bucket_fast" or find_spec("farmhash") is not None


def check(case):
    if not can_run(case):
        pytest.importorskip("farmhash")
    if case.get("raises"):
        with pytest.raises(tdsl.TdslError) as refusal:
            call(case)
        assert not isinstance(refusal.value, tdsl.CompileError)
        return
    rtol, atol = case.get("rtol", 1e-5), case.get("atol", 1e-6)
    args, result = call(case)
    compare(result, case["expect"], rtol, atol)
    if case["op"].endswith("_") and not case["op"].endswith("__"):
        assert result is args[0]
    if grad := case.get("grad"):
        args, result = call(case, grad["wrt"])
        cotangent = decode(grad["cotangent"])
        pairs = zip(result, cotangent) if isinstance(cotangent, list) else [(result, cotangent)]
        sum((each * weights).sum() for each, weights in pairs if weights is not None).backward()
        for position, want in grad["wrt"].items():
            compare(args[int(position)].grad, want, max(rtol, 1e-4), max(atol, 1e-5))


def check_compiled(cases):
    cases = list(filter(can_run, cases))
    precompile_ops([partial(check, case) for case in cases])
    failures = []
    with tdsl.config.override(backend="cython"):
        for case in cases:
            try:
                check(case)
            except (Exception, pytest.fail.Exception) as error:
                failures.append(f"{case['id']}: {type(error).__name__}: {error}")
    assert not failures, "\n".join(failures)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_with_the_back_end_unset(case):
    with tdsl.config.override(backend="auto"):
        check(case)


def test_a_share_compiled():
    check_compiled(SHARE)


@pytest.mark.slow
@pytest.mark.parametrize("start", range(0, len(CASES), BATCH))
def test_all_compiled(start):
    check_compiled(CASES[start : start + BATCH])
