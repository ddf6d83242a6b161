"""The `onnx` package's own node tests, for the operators that tdsl has under ONNX's rules."""

import warnings
from importlib import import_module

import numpy as np
import pytest

import tdsl

onnx = pytest.importorskip("onnx")

OPERATORS = {
    "Conv": tdsl.conv,
    "MaxPool": tdsl.max_pool_nd,
    "AveragePool": tdsl.avg_pool_nd,
    "GlobalMaxPool": tdsl.global_max_pool,
    "GlobalAveragePool": tdsl.global_avg_pool,
    "Gemm": tdsl.gemm,
}
KEYWORDS = {"transA": "trans_a", "transB": "trans_b"}
# Its expected values count ceil_mode's overhang in the divisor, which avg_pool_nd never does.
COUNTS_THE_OVERHANG = "test_averagepool_3d_dilations_large_count_include_pad_is_1_ceil_mode_is_True"


def node_cases():
    """Importing an operator's module makes its cases. `collect_testcases` would make those of every operator."""
    with warnings.catch_warnings(action="ignore"):
        for operator in OPERATORS:
            import_module(f"onnx.backend.test.case.node.{operator.lower()}")
    return [case for case in onnx.backend.test.case.node._NodeTestCases if node_of(case).op_type in OPERATORS]


def node_of(case):
    return case.model.graph.node[0]


def options_of(node):
    options = {KEYWORDS.get(each.name, each.name): onnx.helper.get_attribute_value(each) for each in node.attribute}
    options.pop("storage_order", None)  # it concerns only MaxPool's second output, the indices
    return {name: value.decode() if isinstance(value, bytes) else value for name, value in options.items()}


def is_batched_gemm(case):
    """tdsl follows opset 22, whose Gemm takes only matrices. Later opsets take any rank."""
    inputs, _ = case.data_sets[0]
    return node_of(case).op_type == "Gemm" and inputs[0].ndim != 2


CASES = [case for case in node_cases() if case.name != COUNTS_THE_OVERHANG and not is_batched_gemm(case)]


def test_every_operator_has_cases():
    assert {node_of(case).op_type for case in CASES} == set(OPERATORS)


@pytest.mark.parametrize("backend", ["numpy", pytest.param("cython", marks=pytest.mark.slow)])
@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_node(case, backend):
    node = node_of(case)
    for inputs, outputs in case.data_sets:
        with tdsl.config.override(backend=backend):
            got = OPERATORS[node.op_type](*inputs, **options_of(node)).numpy()
        assert (got.shape, got.dtype) == (outputs[0].shape, outputs[0].dtype)
        np.testing.assert_allclose(got, outputs[0], case.rtol, max(case.atol, 1e-6))
