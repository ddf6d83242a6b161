"""Every float op and its gradient, on extreme inputs, on both sides of the size at which ops compile.

Norms, statistics, softmaxes and losses must give any result that fits the type, to within a few digits of its
precision. Plain sums and products may overflow as IEEE's do. The cases are in sweep/.
"""

from functools import partial

import numpy as np
import pytest

import tdsl
from tdsl.tensors.declaring import OPS
from tests.helpers.compiled_ops import precompile_ops
from tests.ops.sweep import elementwise, linear, rows
from tests.ops.sweep.case import FLOATS
from tests.ops.sweep.inputs import INTEGER_KINDS, WIDE

CASES = [*elementwise.CASES, *rows.CASES, *linear.CASES, linear.EINSUM]
COMMONEST = {"std", "norm 2", "layer_norm 1e-12", "cross_entropy of classes, mean", "cumsum", "pow 0.5"}
BATCH = 16

# These modules hold other spellings of the ops, or ops on text and files.
OTHER_MODULES = {"operators", "inplace", "protocols", "showing", "files", "strings"}
OTHER_SPELLINGS = {"__matmul__", "__rmatmul__"}
MAKE_VALUES = """
    tensor zeros ones empty full eye zeros_like ones_like full_like one_hot arange linspace ragged_range complex
    to_float manual_seed rand randn randint permutation
"""
GIVE_NO_FLOATS = """
    to_bool to_int isnan isinf isfinite bitwise_and bitwise_or bitwise_xor equal not_equal less less_equal greater
    greater_equal logical_and logical_or logical_xor logical_not argmax argmin all any argsort nonzero allclose
    array_equal searchsorted lower_bound upper_bound broadcast_args from_pixels to_pixels non_max_suppression
    non_max_suppression_padded sparse_reshape quantize_embeddings dynamic_time_warping multinomial
"""

pytestmark = [
    pytest.mark.filterwarnings("error::RuntimeWarning"),
    pytest.mark.skipif(np.finfo(WIDE).maxexp <= 1024, reason="the references need a float wider than float64"),
]


def runs(case, dtypes, compiled):
    """Each `(kind, size, dtype)` to try."""
    for dtype in dtypes:
        for kind in case.kinds:
            if ("int" in dtype and kind not in INTEGER_KINDS) or ("complex" in dtype and kind == "masked"):
                continue
            if compiled or kind != "long":
                yield kind, "long" if kind == "long" else "large" if compiled else "small", dtype


def check(jobs):
    with tdsl.config.override(backend="auto"):
        faults = [fault for case, run in jobs for fault in case.faults(*run)]
    assert not faults, "\n".join(faults)


def check_compiled(cases, dtypes):
    jobs = [(case, run) for case in cases for run in runs(case, dtypes(case), compiled=True)]
    # An ordinary and a huge input reach the plain and the rescaled form of an op. NumPy is too slow for long scans.
    rehearsed = [(case, run) for case, run in jobs if run[0] in ("ordinary", "huge", "every size")]
    precompile_ops([partial(case.run, *run) for case, run in rehearsed], "auto")
    check(jobs)


def test_no_float_op_is_missing():
    declared = {op.names[0] for op in OPS if op.function.__module__.rpartition(".")[2] not in OTHER_MODULES}
    exempt = {*OTHER_SPELLINGS, *MAKE_VALUES.split(), *GIVE_NO_FLOATS.split()}
    assert (declared | {"einsum"}) - exempt == {case.op for case in CASES}


@pytest.mark.parametrize("case", elementwise.CASES + rows.CASES, ids=lambda case: case.name)
def test_small_calls(case):
    check([(case, run) for run in runs(case, FLOATS + case.other_dtypes, compiled=False)])


@pytest.mark.parametrize(
    "dtype", [each if each == "float32" else pytest.param(each, marks=pytest.mark.slow) for each in FLOATS]
)
def test_small_calls_of_linear_ops(dtype):
    check([(case, run) for case in linear.CASES for run in runs(case, [dtype], compiled=False)])


def test_the_commonest_compiled():
    cases = [case for case in CASES if case.name in COMMONEST]
    assert len(cases) == len(COMMONEST)
    check_compiled(cases, lambda case: ["float32"])


@pytest.mark.slow
@pytest.mark.parametrize("dtype", [*FLOATS, "others"])
@pytest.mark.parametrize("start", range(0, len(CASES), BATCH))
def test_all_compiled(start, dtype):
    check_compiled(CASES[start : start + BATCH], lambda case: case.other_dtypes if dtype == "others" else [dtype])
