"""A filtered reduction runs in vectors, and does little more work than the plain one."""

import re

import numpy as np
import pytest

import tdsl
from tests.helpers.counting import work_of

_rng = np.random.default_rng(0)

LOWEST, HIGHEST = np.iinfo(np.int64).min, np.iinfo(np.int64).max


def run(text, **inputs):
    with tdsl.config.override(debug=True):
        return tdsl.compile(text, backend="cython")(**inputs)


@pytest.mark.parametrize(
    "text",
    [
        "y[b] = mean_{n if not isnan(x[b,n])} x[b,n]",
        "y[n] = mean_{b if not isnan(x[b,n])} x[b,n]",
        "y[b] = max_{n if keep[b,n]} x[b,n]",
        "y[b] = argmin_{n if keep[b,n]} x[b,n]",
        "y[b] = mean_{n if ids[b,n] >= 0} x[0, ids[b,n]]",
        "y[b,i] = max_{n<=i if keep[b,n]} x[b,n]",
        "y[b,i] = argmax_{n<=i if keep[b,n]} x[b,n]",
    ],
)
def test_work_beside_the_plain_reduction(text):
    x = _rng.standard_normal((64, 1024), np.float32)
    arrays = {"x": x, "keep": x > -0.5, "ids": _rng.integers(0, 1024, x.shape, np.int32)}
    kernels = [tdsl.compile(each, backend="cython") for each in (text, re.sub(" if [^}]*", "", text))]
    filtered, plain = (work_of(each, **{name: arrays[name] for name in each.inputs}).operations for each in kernels)
    assert filtered < 4 * plain, filtered / plain


def first_best(values, taken):
    places = np.flatnonzero(taken)
    return places[np.argmin(values[places])] if len(places) else -1


@pytest.mark.parametrize(("dtype", "worst"), [("float32", np.inf), ("float64", np.inf), ("int32", 2**31 - 1)])
def test_argmin_of_values_as_bad_as_those_left_out(dtype, worst):
    x, keep = np.full((19, 131), worst, dtype), _rng.random((19, 131)) < 0.1
    x[3:9] = _rng.integers(0, 9, (6, 131))
    keep[[0, 4]] = False
    expected = [first_best(*row) for row in zip(x, keep, strict=True)]
    assert run("y[b] = argmin_{n if keep[b,n]} x[b,n]", x=x, keep=keep).tolist() == expected
    assert run("y[b] = argmin_{n if keep[n,b]} x[n,b]", x=x.T.copy(), keep=keep.T.copy()).tolist() == expected


@pytest.mark.filterwarnings("ignore:the first NaN")
def test_running_reductions():
    x, keep = _rng.standard_normal(2500).round(1), _rng.random(2500) < 0.3
    x[:40], keep[:9], x[2000], keep[2000] = np.inf, False, np.nan, True
    text = "at[i] = argmin_{j<=i if keep[j]} x[j]; last[i] = max_{j<=i if keep[j]} j; m[i] = mean_{j<=i if keep[j]} j"
    at, last, mean = run(text, x=x, keep=keep)
    places, ends = np.arange(len(x)), range(1, len(x) + 1)
    assert at.tolist() == [first_best(x[:end], keep[:end]) for end in ends]
    assert last.tolist() == np.maximum.accumulate(np.where(keep, places, LOWEST)).tolist()
    with np.errstate(invalid="ignore"):
        np.testing.assert_allclose(mean, np.cumsum(places * keep) / np.cumsum(keep), rtol=1e-6)


def test_integer_extremes_of_no_points_or_at_the_limits_of_int32():
    x = np.array([[2**31 - 1] * 40, [-(2**31)] * 40, range(40)], np.int32)
    keep = np.array([[True] * 40, [True] * 40, [False] * 40])
    text = "lo[b] = min_{n if keep[b,n]} VALUE; hi[b] = max_{n if keep[b,n]} VALUE"
    lo, hi = run(text.replace("VALUE", "int64(x[b,n])"), x=x, keep=keep)
    assert (lo.tolist(), hi.tolist()) == ([2**31 - 1, -(2**31), HIGHEST], [2**31 - 1, -(2**31), LOWEST])
    lo, hi = run(text.replace("VALUE", "n"), keep=keep)
    assert (lo.tolist(), hi.tolist()) == ([0, 0, HIGHEST], [39, 39, LOWEST])
