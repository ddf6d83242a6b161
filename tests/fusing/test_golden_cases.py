"""The golden cases of the ops, inside `fuse`. `python -m tests.fusing.test_golden_cases` counts the ops that fuse."""

import random
from functools import reduce

import numpy as np
import pytest

import tdsl
from tdsl.fusing.nesting import mapped
from tests.ops import test_golden as golden

# The ops that give Python values, which a trace does not have.
REFUSED = {"index_of", "item", "stride", "tolist"}
# The ops that run between the kernels in some case. Any op does so on strings.
UNFUSED = set(
    """
    bincount broadcast_args crop_and_resize dynamic_time_warping fft from_pixels ifft irfft lower_bound
    non_max_suppression non_max_suppression_padded non_max_suppression_with_score ragged_gather ragged_range
    ragged_tensor_to_tensor rfft rotate_with_offset searchsorted sparse_fill_empty_rows sparse_reshape
    sparse_segment_mean sparse_segment_sum sparse_to_dense static_regex_replace string_ngrams string_split
    string_to_hash_bucket_fast to_pixels transform unique upper_bound
    """.split()  # noqa: SIM905
)

CASES = [case for case in golden.ON_TENSORS if golden.can_run(case)]
REFUSALS = [case for case in golden.CASES if case.get("raises") and "." not in case["op"]]
SHARE = random.Random(0).sample(CASES, 100)


def fused(case):
    def function(*args, **kwargs):
        if not case.get("method"):
            return reduce(getattr, case["op"].split("."), tdsl)(*args, **kwargs)
        x = args[0].copy() if case["op"].endswith("_") and not case["op"].endswith("__") else args[0]
        return getattr(x, case["op"])(*args[1:], **kwargs)

    return tdsl.fuse(function)


def arguments(case, wrt=()):
    args = [golden.decode(arg, str(position) in wrt) for position, arg in enumerate(case["args"])]
    return args, {key: golden.decode(value) for key, value in case["kwargs"].items()}


def check(case):
    """Whether it is one kernel."""
    function, (args, kwargs) = fused(case), arguments(case)
    if case["op"] in REFUSED:
        with pytest.raises(tdsl.ProgramError, match="needs a tensor's values"):
            function(*args, **kwargs)
        return False
    rtol, atol = case.get("rtol", 1e-5), case.get("atol", 1e-6)
    for _ in ("traced", "warm"):
        result = mapped(function(*args, **kwargs), lambda x: tdsl.tensor(x) if isinstance(x, np.ndarray) else x)
        golden.compare(result, case["expect"], rtol, atol)
    if grad := case.get("grad"):
        tracked, _ = arguments(case, grad["wrt"])
        result, cotangent = function(*tracked, **kwargs), golden.decode(grad["cotangent"])
        pairs = zip(result, cotangent) if isinstance(cotangent, list) else [(result, cotangent)]
        sum((each * weights).sum() for each, weights in pairs if weights is not None).backward()
        for position, want in grad["wrt"].items():
            golden.compare(tracked[int(position)].grad, want, max(rtol, 1e-4), max(atol, 1e-5))
    try:
        function.kernel(*args, **kwargs)
    except tdsl.ProgramError as error:
        assert "is not a single kernel" in str(error) or "returns no array" in str(error)
        return False
    return True


def has_strings(case):
    return '"string"' in str(case).replace("'", '"')


def unfused_among(cases):
    with tdsl.config.override(backend="numpy"):
        return {case["op"] for case in cases if not check(case) and (case["op"] in UNFUSED or not has_strings(case))}


def test_a_share_of_the_cases():
    assert unfused_among(SHARE) <= UNFUSED | REFUSED


@pytest.mark.slow
def test_every_case_and_which_ops_fuse():
    assert unfused_among(CASES) == (UNFUSED | REFUSED) & {case["op"] for case in CASES}


@pytest.mark.slow
def test_what_an_op_refuses_it_refuses_fused():
    for case in REFUSALS:
        args, kwargs = arguments(case)
        with tdsl.config.override(backend="numpy"), pytest.raises(tdsl.TdslError):
            fused(case)(*args, **kwargs)


if __name__ == "__main__":
    every, rest = {case["op"] for case in CASES}, unfused_among(CASES)
    print(f"{len(CASES)} cases. {len(every - rest)} of {len(every)} ops fuse. The rest: {', '.join(sorted(rest))}.")
