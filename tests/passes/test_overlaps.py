"""Running reductions and sliding windows share their work, and keep their values and errors."""

from unittest import mock

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view
from numpy.testing import assert_allclose, assert_array_equal

import tdsl
from tdsl.backends.cpu.launch import Fitted
from tdsl.ir.index import Define
from tdsl.kernel import call_for
from tdsl.passes.fitting import fit_to_sizes
from tests.helpers import trial_reducers
from tests.helpers.counting import counting, work_of
from tests.passes import overlapping


def normal(*shape, dtype=np.float32):
    return np.random.default_rng(0).normal(size=shape).astype(dtype)


def binding_of(text, **inputs):
    return call_for(tdsl.compile(text), (), inputs).binding


def added(text, has_quick_scans=True, **inputs):
    """The statements that fitting adds."""
    binding = binding_of(text, **inputs)
    program = fit_to_sizes(binding, has_quick_scans=has_quick_scans).program
    return [s for s in program.statements if s.target not in {each.target for each in binding.program.statements}]


def scans(text, **inputs):
    return sum(isinstance(s, Define) and bool(s.steps) for s in added(text, **inputs))


def run(text, **inputs):
    assert added(text, **inputs)
    return tdsl.compile(text, backend="cython")(**inputs)


@pytest.mark.parametrize("seed", range(12))
def test_generated_programs_keep_their_values_and_errors(seed):
    overlapping.check(seed)


@pytest.mark.parametrize(
    ("text", "formula"),
    [
        ("y[t] = mean_{s<=t} x[s]", lambda x: np.cumsum(x) / np.arange(1, len(x) + 1)),
        ("y[t] = x[t] + sum_s(x[s] if s > t else 0)", lambda x: np.cumsum(x[::-1])[::-1]),
        ("y[t] += x[s] * x[t] if s <= t else 0", lambda x: np.cumsum(x) * x),
        ("y = max_t(x[t] - min_{s<=t} x[s])", lambda x: np.max(x - np.minimum.accumulate(x))),
        ("y[t] = logsumexp_{s<=t} x[s]", np.logaddexp.accumulate),
        ("y[t] = argmax_{s<=t} x[s]", lambda x: [np.argmax(x[: t + 1]) for t in range(len(x))]),
        ("y = max_{t, s<=t}(x[t] - x[s])", lambda x: np.max(x - np.minimum.accumulate(x))),
        ("y = sum_{i, j<i} x[i]*x[j]", lambda x: (x.sum() ** 2 - x @ x) / 2),
        ("y[t<500] = sum_{s<=t} sum_{r<=s} x[r]", lambda x: np.cumsum(np.cumsum(x))),
    ],
)
def test_a_running_reduction_is_a_scan(text, formula):
    x = normal(500, dtype=float)
    assert scans(text, x=x)
    assert_allclose(run(text, x=x), formula(x), atol=1e-9)


@pytest.mark.parametrize("n", [2048, 2500])
def test_slow_steps_are_scanned_in_blocks(n):
    x = normal(n, dtype=float)
    assert scans("y[t] = sum_{s<=t} x[s]", x=x) == 1
    assert scans("y[t] = max_{s<=t} x[s]", x=x) == 2
    assert_array_equal(run("y[t] = max_{s<=t} x[s]", x=x), np.maximum.accumulate(x))
    assert_allclose(run("y[t] = logsumexp_{s>=t} x[s]", x=x), np.logaddexp.accumulate(x[::-1])[::-1])


def test_an_offset_outside_a_maximum_still_meets_every_infinity():
    x, c = np.r_[1, -np.inf, np.ones(498)], np.r_[np.inf, np.zeros(498), np.inf]
    assert_array_equal(run("y[t] = max_{s<=t}(x[s] + c[t])", x=x, c=c), np.r_[np.inf, np.ones(498), np.nan])


def test_a_window_with_a_weight_for_each_axis_is_separated():
    x, f, g = normal(40, 50, dtype=float), normal(9, dtype=float), normal(11, dtype=float)
    want = np.einsum("ijab,a,b->ij", sliding_window_view(x, (9, 11)), f, g)
    text = "y[i,j] = sum_{a,b} x[i+a,j+b]*f[a]*g[b]"
    assert [len(s.ranges) for s in added(text, x=x, f=f, g=g)] == [2]
    assert_allclose(run(text, x=x, f=f, g=g), want, atol=1e-9)


def test_a_prefix_in_two_dimensions_is_two_scans():
    text, x = "y[i,j] = sum_{a<=i, b<=j} x[a,b]", normal(90, 100, dtype=float)
    assert scans(text, x=x) == 2
    assert_allclose(run(text, x=x), x.cumsum(0).cumsum(1), atol=1e-9)


@pytest.mark.parametrize("op", ["euclid", "second"])
def test_a_new_reducer_needs_only_its_row(op):
    x, formula = normal(800, dtype=float), trial_reducers.FORMULAS[op]
    with trial_reducers.registered():
        assert_allclose(run(f"y[t] = {op}_{{s<=t}} x[s]", x=x), [formula(x[: t + 1]) for t in range(800)], atol=1e-9)
        assert_allclose(run(f"y[t] = {op}_{{k<203}} x[t+k]", x=x), list(map(formula, sliding_window_view(x, 203))))


def test_a_long_float32_prefix_does_not_drift():
    x = np.full(300_000, 0.1, np.float32)
    assert_allclose(run("y[t] = sum_{s<=t} x[s]", x=x), np.cumsum(x, dtype=float), rtol=1e-6)


@pytest.mark.parametrize("special", [np.nan, np.inf, 1e30])
def test_a_value_leaves_no_trace_once_the_window_has_passed(special):
    x = np.ones(2000, np.float32)
    x[700] = special
    want = sliding_window_view(x, 100).sum(1)
    assert_array_equal(run("y[t] = sum_{k<100} x[t+k]", x=x), want)


@pytest.mark.parametrize("text", ["y[t] = sum_{k<64} x[t+k]", "y[t] = sum_{s<=t} x[s]"])
def test_a_sum_of_negative_zeros_is_zero(text):
    assert not np.signbit(run(text, x=-np.zeros(1000))).any()


def test_a_factor_outside_an_empty_sum_is_not_used():
    x = np.ones(400)
    assert_array_equal(run("y[t<400] = sum_{s<t}(x[s] / t)", x=x), np.r_[0, np.ones(399)])


def test_a_factor_in_a_branch_that_is_never_taken_adds_no_nan():
    x, c = np.r_[-np.ones(300), 0, np.ones(99)], np.full(400, np.inf)
    got = run("y[t] = sum_{s<=t}(x[s]*c[t] if x[s] >= 0 else 0)", x=x, c=c)
    assert_array_equal(got[:301], np.r_[np.zeros(300), np.nan])


def test_a_plan_is_not_used_again_for_another_width():
    kernel, x = tdsl.compile("y[t] = max_{max(0, t-w) <= s <= t} x[s]", backend="cython"), normal(1500)
    for w in (300, 40, 2, 300, 2**62, -1):
        want = [np.max(x[max(0, t - w) : t + 1], initial=-np.inf) for t in range(len(x))]
        assert_array_equal(kernel(x=x, w=w), want)


@pytest.mark.parametrize(
    ("text", "formula"),
    [
        ("y[t] = sum_{s<=t} x[s]", np.cumsum),
        ("y[t] = sum_{k<100} x[t+k]", lambda x: sliding_window_view(x, 100).sum(1)),
        ("y[i] = sum_j(x[i]*x[j])", lambda x: x * x.sum()),
    ],
)
def test_new_lengths_are_planned_in_python_only_where_the_choice_may_change(text, formula):
    kernel, x = tdsl.compile(text, backend="cython"), normal(1000, dtype=float)
    with mock.patch.object(Fitted, "to", side_effect=Fitted.to) as fitting:
        for n in [*range(1000, 100, -9), 1000]:
            assert_allclose(kernel(x[:n]), formula(x[:n]), atol=1e-9)
    assert 2 <= fitting.call_count <= 8


@pytest.mark.parametrize("dtype", [np.uint8, np.int16])
def test_a_box_is_separated_and_its_integers_do_not_wrap(dtype):
    x = np.random.default_rng(0).choice([np.iinfo(dtype).min, *[np.iinfo(dtype).max] * 30], (12, 30, 40)).astype(dtype)
    windows = sliding_window_view(x, (6, 7, 7))
    for op in ("sum", "min"):
        text = f"y[h,i,j] = {op}_{{a<6,b<7,c<7}} x[h+a,i+b,j+c]"
        assert all(s.target.dtype.size <= 4 for s in added(text, x=x))
        assert_array_equal(run(text, x=x), getattr(windows, op)(axis=(3, 4, 5)))


def test_copies_of_a_sum_keep_one_value():
    text = "y[t] = sum_{k<w} x[t+k] - max_u sum_{k<w} x[u+k]"
    assert run(text, x=normal(3000), w=77).max() == 0


@pytest.mark.parametrize(
    "text",
    [
        "y[t] = sum_{k<9} x[t+k]",
        "y[t] = sum_{k<400} x[300*t + k]",  # the windows hardly overlap
        "y[t] = sum_{k<90} x[t+k]*x[k]",
        "y[t] = sum_{s<=t} abs(x[s] - x[t])",
        "y[t] = x[t] + sum_{s<=t+1} x[s]",  # it must still raise
    ],
)
def test_what_would_not_gain_or_would_fail_is_left_alone(text):
    binding = binding_of(text, x=normal(50_000))
    assert fit_to_sizes(binding) is binding


def test_a_square_is_too_cheap_to_share_between_frames_that_hardly_overlap():
    assert not added("y[f] = mean_{k<400} x[160*f + k]**2", x=normal(160_000))


def test_a_gather_in_a_branch_is_not_made_unconditional():
    text, at = "y[t] = sum_{s<=t} x[at[s]] if x[t] > 0 else 0", np.r_[np.arange(599), 600]
    x = np.r_[np.ones(599), -1]
    assert_array_equal(tdsl.compile(text, backend="cython")(x=x, at=at), np.r_[1:600, 0])
    with pytest.raises(tdsl.BoundsError):
        run("y[t] = sum_{s<=t} x[at[s]] + x[t]", x=x, at=at)


def test_short_loops_with_moving_bounds_are_shared_too():
    x = normal(500, 9, dtype=float)
    assert_allclose(run("y[b,t] = sum_{s<=t} x[b,s]", x=x), x.cumsum(1), atol=1e-9)
    want = sliding_window_view(np.pad(x, [(0, 0), (2, 0)], "edge"), 3, 1).max(2)
    assert_array_equal(run("y[b,t] = max_{max(0, t-2) <= s <= t} x[b,s]", x=x), want)


def test_slow_scans_are_kept_for_much_work():
    text = "y[t] = sum_{s<=t} x[s]"
    assert not scans(text, has_quick_scans=False, x=normal(10_000))
    assert scans(text, has_quick_scans=False, x=normal(2_000_000))


def test_work_hardly_grows_with_the_width():
    text, x = "y[t] = mean_{k<w} x[t+k]", normal(30_000)
    assert work_of(text, x=x, w=5000).operations < 3 * work_of(text, x=x, w=50).operations


@pytest.mark.parametrize("text", ["y[t] = mean_{s<=t} x[s]", "y[t] = mean_{k < shape(x,0) // 2} tanh(x[t+k])"])
def test_a_backward_pass_takes_about_linear_time(text):
    def operations(n):
        kernel, x = tdsl.compile(text, backend="cython"), normal(n)
        cotangent = np.ones(kernel.shapes(x=(n,))["y"], np.float32)
        with counting() as work:
            kernel.vjp(cotangent, {"x": x})
        return work.operations

    assert operations(16_000) < 16 * operations(2000)
