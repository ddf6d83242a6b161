"""Every kernel that TensorFlow.js names is an op here, or an op's gradient, and gives the golden numbers."""

import re
from pathlib import Path

import pytest

import tdsl
from tests.ops.test_golden import ON_TENSORS, check

KERNELS = (Path(__file__).parent / "tfjs_kernels.txt").read_text().split()

RENAMED = {
    "BatchMatMul": "matmul",
    "DepthwiseConv2dNative": "depthwise_conv2d",
    "FusedBatchNorm": "batch_norm",
    "GatherV2": "gather",
    "LinSpace": "linspace",
    "LRN": "local_response_normalization",
    "NonMaxSuppressionV3": "non_max_suppression",
    "NonMaxSuppressionV4": "non_max_suppression_padded",
    "NonMaxSuppressionV5": "non_max_suppression_with_score",
    "Pack": "stack",
    "PadV2": "pad",
    "RealDiv": "divide",
    "Select": "where",
    "SplitV": "split",
    "TopK": "topk",
    "Unpack": "unstack",
}
GRADIENT = re.compile(r"(?P<forward>.+)(Grad|BackpropInput|(?P<filter>BackpropFilter))(V2)?")


def op_for(kernel):
    words = re.findall(r"[A-Z]+(?![a-z])|[A-Z][a-z0-9]+", re.sub(r"(?<=\d)D", "d", kernel))
    return getattr(tdsl, RENAMED.get(kernel, "_".join(words).lower()))


def cases_of(op):
    return [case for case in ON_TENSORS if getattr(tdsl, case["op"], None) is op]


def test_the_list_is_whole():
    assert len(set(KERNELS)) == 180
    assert sum(bool(GRADIENT.fullmatch(kernel)) for kernel in KERNELS) == 16


@pytest.mark.parametrize("kernel", KERNELS)
def test_it_works(kernel):
    if kernel == "Multinomial":  # random, so it has no golden case
        assert op_for(kernel)([[0.0, 1.0], [1.0, 0.0]], 2, normalized=True).tolist() == [[1, 1], [0, 0]]
        return
    if gradient := GRADIENT.fullmatch(kernel):
        position = "1" if gradient["filter"] else "0"
        cases = [
            each for each in cases_of(op_for(gradient["forward"])) if position in each.get("grad", {}).get("wrt", ())
        ]
    else:
        cases = cases_of(op_for(kernel))
    check(cases[0])
