"""A recurrence keeps only the steps that are still read."""

import re

import numpy as np
import pytest

import tdsl
from tests.helpers.memory import peak_bytes
from tests.lower.folding import check, folded

_rng = np.random.default_rng(0)

WARP = "(0 if i == 0 and j == 0 else min(pad(d[p,i-1,j], inf), pad(d[p,i,j-1], inf), pad(d[p,i-1,j-1], inf)))"
WARPING = f"d[p,i,j] = abs(a[p,i] - b[p,j]) + {WARP}; y[p] = d[p,-1,-1]"
ALIGNMENT = "h[i,j] = max(0, pad(h[i-1,j-1]) + (2 if a[i] == b[j] else -1), pad(h[i-1,j]) - 1, pad(h[i,j-1]) - 1)"
EDITS = """
    differ[i,j] = a[i] != b[j]
    d[i<shape(a,0)+1, j<shape(b,0)+1] = i + j if i == 0 or j == 0 else min(
        d[i-1,j] + 1, d[i,j-1] + 1, d[i-1,j-1] + differ[i-1,j-1])
    y = d[shape(a,0), shape(b,0)]
"""
HEAT = "u[t<n,i,j] = x[i,j] if t == 0 else 0.5*(pad(u[t-1,i-1,j]) + pad(u[t-1,i,j+1]))"
SCAN = "h[b,t,j] = 0.5*pad(h[b,t-1,j]) + x[b,t,j]"
RNN = "z[b,t,j] = sum_k x[b,t,k]*w[j,k]; h[b,t,j] = tanh(z[b,t,j] + sum_k pad(h[b,t-1,k])*w[k,j])"


def floats(*shape):
    return np.empty(shape, np.float32)


def integers(*shape):
    return np.empty(shape, np.int64)


def run(text, **inputs):
    kernel = tdsl.compile(text, backend="cython")
    return kernel(**inputs), kernel.explain(**inputs)


def held_by(kernel, threads, **inputs):
    with tdsl.config.override(threads=threads):
        plan = kernel.explain(**inputs)
    shared, each = re.search(r"temporary bytes: ([\d,]+) shared, ([\d,]+) for each", plan).groups()
    return int(shared.replace(",", "")) + threads * int(each.replace(",", ""))


def scanned(x):
    h = x.astype(np.float64)
    for t in range(1, h.shape[1]):
        h[:, t] += 0.5 * h[:, t - 1]
    return h


# Each at n steps, where its tables would take from 256 MB to 80 GB.
LARGE = {
    "time_warping": (WARPING, 2000, lambda n: {"a": floats(64, n), "b": floats(64, n)}),
    "named_costs": (
        f"c[p,i,j] = sum_e (a[p,i,e] - b[p,j,e])**2; d[p,i,j] = c[p,i,j] + {WARP}; y = sum_p d[p,m[p],m[p]]",
        2000,
        lambda n: {"a": floats(64, n, 8), "b": floats(64, n, 8), "m": integers(64)},
    ),
    "edit_distance": (EDITS, 100_000, lambda n: {"a": integers(n), "b": integers(n)}),
    "local_alignment": (f"{ALIGNMENT}; y = max_{{i,j}} h[i,j]", 20_000, lambda n: {"a": integers(n), "b": integers(n)}),
    "forward_scores": (
        "s[t,j] = e[j,o[t]] + logsumexp_i(pad(s[t-1,i]) + a[i,j]); y = logsumexp_j s[-1,j]",
        10**6,
        lambda n: {"e": floats(64, 9), "o": integers(n), "a": floats(64, 64)},
    ),
    "two_layers": (
        f"{RNN}; g[b,t,j] = 0.5*pad(g[b,t-1,j]) + sum_k h[b,t,k]*w[j,k]; y[b,j] = g[b,-1,j]",
        250_000,
        lambda n: {"x": floats(1, n, 256), "w": floats(256, 256)},
    ),
    "heat": (f"{HEAT}; y[i,j] = u[-1,i,j]", 1000, lambda n: {"x": floats(1000, 1000), "n": n}),
    "snapshots": (f"{HEAT}; y[k,i,j] = u[50*k,i,j]", 1000, lambda n: {"x": floats(1000, 1000), "n": n}),
    "selective_scan": (
        "h[t,d,n] = a[d,n]*pad(h[t-1,d,n]) + x[t,d]*c[t,n]; y[t,d] = sum_n h[t,d,n]*c[t,n]",
        50_000,
        lambda n: {"a": floats(256, 16), "x": floats(n, 256), "c": floats(n, 16)},
    ),
    "backwards": ("h[t] = x[t] + pad(h[t+1]) - pad(h[t+9]); y[k<5] = h[k]", 10**8, lambda n: {"x": floats(n)}),
}


@pytest.mark.parametrize("name", LARGE)
def test_memory_is_small_and_grows_no_faster_than_the_steps(name):
    text, steps, inputs = LARGE[name]

    def held(n):
        return held_by(tdsl.compile(text, backend="cython"), 2, **inputs(n))

    assert held(steps) < min(50e6, 12 * held(steps // 10))


# In each, a march would leave one thread for work that many can share.
MODEST = {
    "likelihood": (
        "h[t] = pad(r[t-1])**2 + 0.8*pad(h[t-1], 1); y = sum_t(log(h[t]) + r[t]**2/h[t])",
        {"r": floats(10**7)},
    ),
    "every_other_step": ("h[t] = r[t] + 0.8*pad(h[t-1]); y[k] = erf(h[2*k])", {"r": floats(10**7)}),
    "wide_costs": (
        f"c[p,i,j] = sum_e (a[p,i,e] - b[p,j,e])**2; d[p,i,j] = c[p,i,j] + {WARP}; y[p] = d[p,-1,-1]",
        {"a": floats(1, 3000, 40), "b": floats(1, 3000, 40)},
    ),
    "mean_of_paths": ("h[t<n,p] = sin(pad(h[t-1,p]) + s[p]); y[t] = mean_p h[t,p]", {"s": floats(10**5), "n": 300}),
}


@pytest.mark.parametrize("name", MODEST)
def test_threads_are_not_given_up_for_a_modest_saving(name):
    text, inputs = MODEST[name]
    with tdsl.config.override(threads=16):
        plan = tdsl.compile(text, backend="cython").explain(**inputs)
    assert "in turns" not in plan
    assert max(map(int, re.findall(r"as (\d+) chunks", plan))) >= 16


@pytest.mark.parametrize(
    ("steps", "loss"),
    [
        (2000, "m[v] = max_{b,t} s[b,t,v]; y = sum_{b,t,v} exp(s[b,t,v] - m[v])"),
        (520, "y = mean_{b,t} logsumexp_v s[b,t,v]"),
    ],
    ids=["stored_whole", "in_a_wide_ring"],
)
def test_scores_that_a_march_would_hold_too_many_of_are_streamed(steps, loss):
    kernel = tdsl.compile(f"{SCAN}; s[b,t,v] = sum_j h[b,t,j]*o[v,j]; {loss}", backend="cython")
    assert held_by(kernel, 16, x=floats(64, steps, 128), o=floats(50_000, 128)) < 200e6


@pytest.mark.parametrize(("outputs", "block"), [(1024, 64), (100_000, 8)])
def test_a_product_takes_long_blocks_unless_its_steps_are_wide(outputs, block):
    kernel = tdsl.compile(f"{SCAN}; y[b,t,o] = sum_j h[b,t,j]*w[o,j]", backend="cython")
    assert f"in turns, {block} steps at a time" in kernel.explain(floats(16, 260, 1024), floats(outputs, 1024))


def test_a_wide_recurrence_of_one_step():
    a, c = _rng.standard_normal(1100), np.array([2.0])
    text = "h[t,j,k] = pad(h[t-1,j,k], 3) + sin(a[j]*a[k])*c[t]; u[j] = max_{t,k} h[t,j,k]; v[k] = min_{t,j} h[t,j,k]"
    (u, v), _ = run(text, a=a, c=c)
    h = 3 + 2 * np.sin(np.outer(a, a))
    np.testing.assert_allclose([u, v], [h.max(1), h.min(0)], atol=1e-12)


def test_a_call_allocates_no_table():
    a, b = np.zeros((32, 700), np.float32), np.ones((32, 800), np.float32)
    kernel = tdsl.compile(WARPING, backend="cython")
    assert "steps kept: 2 of d along i" in kernel.explain(a, b)
    y, peak = peak_bytes(kernel, a, b)
    assert y.tolist() == [800] * 32
    assert peak < 32 * 700 * 800 * 4 / 10


def test_a_small_table_is_kept_whole():
    assert "steps kept" not in tdsl.compile(WARPING, backend="cython").explain(floats(20, 30), floats(20, 30))


def test_an_edit_distance_whose_costs_lag_a_step():
    with folded(4):
        y, plan = run(EDITS, a=np.array([*map(ord, "intention" * 3)]), b=np.array([*map(ord, "execution" * 3)]))
    assert "in turns, 4 steps at a time: differ, d, y" in plan
    assert y == 15


@pytest.mark.parametrize("block", [1, 8])
@pytest.mark.parametrize(
    ("reader", "expected"),
    [
        ("y[b,k<3,j] = h[b,shape(x,1)-3+k,j]", lambda h: h[:, -3:]),
        ("y[b,k,j] = h[b,7*k,j]", lambda h: h[:, ::7]),
        ("y[b,t] = h[b,t,-1]", lambda h: h[:, :, -1]),
        ("y[b,t,j] = h[b,t+2,j] - h[b,t,j]", lambda h: h[:, 2:] - h[:, :-2]),
        ("y[b,j] = h[b,b*3,j]", lambda h: h[np.arange(9), np.arange(9) * 3]),
        ("y = max_{b,t,j} h[b,t,j]", lambda h: h.max()),
        ("y[b,j] = mean_t h[b,t,j]", lambda h: h.mean(1)),
        ("y[b] = argmax_t(sum_j h[b,t,j])", lambda h: h.sum(2).argmax(1)),
    ],
)
def test_readers_that_march(reader, expected, block):
    x = _rng.standard_normal((9, 45, 19))
    with folded(block):
        y, plan = run(f"{SCAN}; {reader}", x=x)
    assert re.search(r"steps kept: \d+ of h along t", plan)
    np.testing.assert_allclose(y, expected(scanned(x)), atol=1e-12)


def test_a_reader_that_needs_a_later_result_keeps_the_table():
    x = _rng.standard_normal((9, 45, 19))
    with folded(8):
        y, plan = run(f"{SCAN}; y[b,t,j] = h[b,t,j] - h[b,-1,j]", x=x)
    assert "steps kept" not in plan
    np.testing.assert_allclose(y, scanned(x) - scanned(x)[:, -1:], atol=1e-12)


def test_a_float32_sum_over_the_steps_stays_accurate():
    x = np.full((1, 60_000, 1), 0.05, np.float32)
    with folded(256):
        y, plan = run(f"{SCAN}; y = sum_{{b,t,j}} h[b,t,j]", x=x)
    assert "steps kept" in plan
    assert y == pytest.approx(0.1 * (x.size - 1), rel=1e-6)


@pytest.mark.parametrize("bad", [-1, 45, 2**63 - 1, -(2**63)])
def test_a_step_outside_the_table_raises_or_is_filled(bad):
    x, n = _rng.standard_normal((9, 45, 19)), np.array([0, 44, 8, 7, bad, 1, 2, 3, 4])
    with folded(8):
        y, plan = run(f"{SCAN}; y[b,j] = pad(h[b,n[b],j], 7)", x=x, n=n)
        with pytest.raises(tdsl.BoundsError, match=f"{bad}"):
            run(f"{SCAN}; y[b,j] = h[b,n[b],j]", x=x, n=n)
    assert "steps kept" in plan
    np.testing.assert_allclose(y, [scanned(x)[b, t] if b != 4 else [7] * 19 for b, t in enumerate(n)], atol=1e-12)


def test_a_result_may_be_written_over_an_input_that_later_blocks_read():
    x = _rng.standard_normal((9, 45, 19))
    expected = 2 * scanned(np.pad(x, ((0, 0), (1, 0), (0, 0)))[:, :-1])
    with folded(4):
        tdsl.compile("h[b,t,j] = 0.5*pad(h[b,t-1,j]) + pad(x[b,t-1,j]); y[b,t,j] = 2*h[b,t,j]", backend="cython")(
            x, out=x
        )
    np.testing.assert_allclose(x, expected, atol=1e-12)


@pytest.mark.parametrize(
    "text",
    [f"{RNN}; y = sum_{{b,j}} h[b,-1,j]**2", f"{SCAN}; y = sum_{{b,t,j}} h[b,t,j]*w[0,j]"],
    ids=["needs_the_steps", "folds_its_adjoint"],
)
def test_gradients(text):
    inputs = {"x": _rng.standard_normal((6, 21, 9)), "w": _rng.standard_normal((9, 9)) / 4}
    with folded(4):
        _, gradients = tdsl.compile(text, backend="cython").value_and_grad(inputs)
    oracle = tdsl.compile(text, backend="numpy")
    for name, value in inputs.items():
        step = 1e-6 * _rng.standard_normal(value.shape)
        change = oracle(**inputs | {name: value + step}) - oracle(**inputs | {name: value - step})
        assert 2 * np.vdot(gradients[name], step) == pytest.approx(change, rel=1e-5)


@pytest.mark.parametrize("seed", range(12))
def test_generated_programs(seed):
    check(seed)
