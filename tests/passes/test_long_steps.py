"""Filters of any order: recurrences whose newest terms are written out."""

import numpy as np
import pytest
from scipy import signal

import tdsl
from tests.helpers.counting import work_of
from tests.lower.folding import folded

_rng = np.random.default_rng(0)

FILTER = "y[{0}] = sum_k b[k]*pad(x[{1}]) - sum_k a[k]*pad(y[{2}])"


def filter_text(axes, sign="-"):
    return FILTER.format(*[axes.replace("t", at) for at in ("t", f"t{sign}k", f"t{sign}1{sign}k")])


def coefficients(order):
    """Of a stable filter."""
    return {"b": _rng.standard_normal(order + 1), "a": _rng.uniform(-0.9, 0.9, order) / max(order, 1)}


def filtered(x, b, a, axis=0):
    return signal.lfilter(b, np.r_[1, a], x, axis)


def run(text, **inputs):
    with tdsl.config.override(debug=True):
        return tdsl.compile(text, backend="cython")(**inputs)


def test_one_kernel_takes_every_order():
    kernel, x = tdsl.compile(filter_text("t"), backend="cython"), _rng.standard_normal(4099)
    for order in (0, 1, 2, 5, 6, 16, 17, 18, 19, 40, 5):
        taps = coefficients(order)
        np.testing.assert_allclose(kernel(x=x, **taps), filtered(x, **taps), atol=1e-12, err_msg=f"order {order}")


@pytest.mark.parametrize("sign", "-+")
@pytest.mark.parametrize(
    ("axes", "shape", "order"),
    [("c,t", (7, 601), 6), ("t,c", (601, 7), 6), ("t,c", (131, 37), 20), ("c,t", (3, 9), 20)],
)
def test_channels(axes, shape, order, sign):
    x, taps, axis = _rng.standard_normal(shape), coefficients(order), axes.split(",").index("t")
    turned = (lambda array: np.flip(array, axis)) if sign == "+" else (lambda array: array)
    expected = turned(filtered(turned(x), **taps, axis=axis))
    np.testing.assert_allclose(run(filter_text(axes, sign), x=x, **taps), expected, atol=1e-12)


@pytest.mark.parametrize("count", [3, 25])
@pytest.mark.parametrize(
    "term",
    [
        "max_k(pad(y[t-len(k)+k]) - cost[k])",
        "max_{t-N<=s<t}(pad(y[s]) - cost[s-t+N])",
        "max_{1<=k<=N}(pad(y[t-k]) - cost[N-k])",
    ],
)
def test_other_reducers_and_spellings(term, count):
    x, cost = _rng.integers(-9, 9, 4099), _rng.integers(0, 9, count)
    expected = np.zeros(count + len(x), np.int64)
    for t, value in enumerate(x):
        expected[count + t] = value + (expected[t : t + count] - cost).max()
    assert run(f"y[t] = x[t] + {term}".replace("N", str(count)), x=x, cost=cost).tolist() == expected[count:].tolist()


def test_a_sum_that_is_written_twice_keeps_one_value():
    text = "y[t] = sum_k a[k]*pad(y[t-1-k]) + x[t]; same[t] = sum_k a[k]*pad(y[t-1-k]) + x[t] == y[t]"
    assert run(text, x=_rng.standard_normal(4099), a=coefficients(7)["a"]).all()


def test_a_step_costs_little_more_than_its_terms():
    x, taps = _rng.standard_normal(8192), coefficients(8)
    assert work_of(filter_text("t"), x=x, **taps).operations < 5 * 17 * len(x)


@pytest.mark.parametrize("block", [None, 8])
@pytest.mark.parametrize(
    ("length", "order", "kept"), [(4099, 6, True), (70, 3, True), (70, 9, False), (4099, 20, False)]
)
def test_only_steps_that_are_known_to_be_old_are_dropped(block, length, order, kept):
    text = "y[t] = x[t] - sum_k a[k]*pad(y[t-1-k]); " + ("z = sum_t y[t]" if block else "z = y[-1]")
    x, a = _rng.standard_normal(length), coefficients(order)["a"]
    with folded(block):
        kernel = tdsl.compile(text, backend="cython")
        got, plan = kernel(x=x, a=a), kernel.explain(x=x, a=a)
    y = filtered(x, [1], a)
    assert got == pytest.approx(y.sum() if block else y[-1])
    assert ("of y along t" in plan) == kept
