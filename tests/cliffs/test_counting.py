"""The counts that the cliff finder rests on."""

import numpy as np
import pytest

import tdsl
from tdsl.backends.cpu.emit.profile import CountedOperation
from tdsl.backends.cpu.target import Target
from tdsl.support import cpus
from tests.helpers import interpreting
from tests.helpers.counting import counting, lanes, work_of
from tests.helpers.weights import weight

WIDE = 4096  # whole steps of any unrolled loop


def test_every_evaluation_is_counted_once():
    x = np.ones(WIDE, np.float32)
    assert work_of("y[i] = tanh(x[i])", x=x).evaluations("tanh") == WIDE
    assert work_of("y[i,j] = tanh(x[i] - x[j])", x=x[:256]).evaluations("tanh") == 256 * 256


def test_counts_follow_the_data():
    x, stops = np.ones((2, WIDE), np.float32), np.array([WIDE // 4, WIDE // 2])
    assert work_of("y[b] = max_{k<n[b]} tanh(x[b,k])", x=x, n=stops).evaluations("tanh") == stops.sum()


def test_counts_repeat_whatever_the_threads_and_whatever_ran_before():
    kernel, x = tdsl.compile("y[i] = sum_j exp(x[i,j])", backend="cython"), np.ones((500, 300), np.float32)
    found = []
    for threads in (1, 3):
        with tdsl.config.override(threads=threads):
            kernel(x)
            found.append(work_of(kernel, x=x).executed)
    assert found[0] == found[1]


def test_counting_changes_no_result():
    kernel = tdsl.compile("y[i,j] = x[i,j] / sum_k pad(x[i,k-1]) if x[i,j] > 0.5 else 0", backend="cython")
    x = np.random.default_rng(0).random((7, 45))
    with counting():
        counted = kernel(x)
    assert interpreting.bits_of(counted) == interpreting.bits_of(kernel(x))


def test_a_block_adds_up_its_calls_and_backward_passes():
    kernel, x = tdsl.compile("y[i] = sin(x[i])", backend="cython"), np.ones(WIDE, np.float32)
    with counting() as work:
        kernel(x), kernel(x), kernel.vjp(x, {"x": x})
    assert (work.evaluations("sin"), work.evaluations("cos")) == (2 * WIDE, WIDE)


def test_a_vector_operation_weighs_about_one():
    x = np.ones(WIDE, np.float32)
    assert 3 <= work_of("y[i] = x[i] + 1", x=x).operations / (WIDE / lanes(x.dtype)) < 6


def test_what_has_no_vector_instruction_weighs_for_each_lane():
    x = np.arange(1, WIDE + 1, dtype=np.int32)
    assert (
        work_of("y[i] = x[i] // d[i]", x=x, d=x).operations > WIDE > work_of("y[i] = x[i] * d[i]", x=x, d=x).operations
    )


@pytest.mark.skipif("x86-64-v3" not in cpus.usable_levels(), reason="compares two levels of x86")
def test_a_call_of_the_c_library_weighs_for_each_lane():
    levels, floor = cpus.usable_levels(), CountedOperation("floor_vf32", (None, None))  # SSE2 has no instruction for it
    assert [weight(floor, Target.of(levels[name])) for name in ("x86-64", "x86-64-v3")] == [4, 1]


def test_nothing_to_count_is_an_error():
    with pytest.raises(AssertionError, match="no generated code ran"), counting():
        tdsl.compile("y[i] = -x[i]", backend="numpy")(np.ones(3))
