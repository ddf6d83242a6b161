"""Each construct's gradient, against a formula or against finite differences."""

import math

import numpy as np
import pytest
from scipy import special, stats

import tdsl
from tdsl.ir.dtype import Kind
from tdsl.ir.primitives import PRIMITIVES
from tdsl.ir.vocabulary import FUNCTIONS
from tests.autodiff.differences import Trial
from tests.helpers.precompiling import precompile

inf, nan = math.inf, math.nan
SEGMENTS = np.array([0, 0, 1, 1, 1])

# A program, its inputs, and the gradient in x of the sum of its result.
KNOWN = [
    ("y[i] = x[i]**2", {"x": [0, -3]}, [0, -6]),
    ("y[i] = x[i]**0", {"x": [0, 2]}, [0, 0]),
    ("y[i] = a[i]**x[i]", {"a": [0, 2], "x": [2, 3]}, [0, 8 * math.log(2)]),
    ("y[i] = sqrt(x[i]) if x[i] > 0 else 0", {"x": [0, 4, -1]}, [0, 0.25, 0]),
    ("y[i] = where(x[i] <= 0, 0, log(x[i]))", {"x": [0, 4, -1]}, [0, 0.25, 0]),
    ("s[i] = sqrt(x[i]); y[i] = s[i] if x[i] > 0 else 0", {"x": [0, 4, -1]}, [0, 0.25, 0]),
    ("y[i] = 1 / (1 + exp(-x[i]))", {"x": [-800, 0, 800]}, [0, 0.25, 0]),
    ("y = sum_i 1 / (1 + exp(-x[i]*a[i]))", {"x": [-800, 0], "a": [1, 4]}, [0, 1]),
    ("s[i] = log(x[i]); y[i] = s[i] * a[i]", {"x": [0, -1, nan, 2], "a": [0, 0, 0, 1]}, [0, 0, 0, 0.5]),
    ("y[i] = a[i] * (x[i] * b[i] + x[i] / c[i])", {"x": [1, 1], "a": [0, 1], "b": [inf, 2], "c": [0, 1]}, [0, 3]),
    ("y[i,j] = a[i,j] * (x[j] * b[i,j])", {"x": [1], "a": [[0], [2]], "b": [[nan], [3]]}, [6]),
    ("h[t] = x[t] + sqrt(pad(h[t-1])); y[t] = h[t] * a[t]", {"x": [0, 1], "a": [1, 0]}, [1, 0]),
    ("s[i] = sum_k x[k]*b[i,k]; y[i] = s[i]*a[i]", {"x": [1], "b": [[inf], [1]], "a": [0, 1]}, [nan]),
    ("y[n] = pad(x[int64(a[n])])", {"x": [1, 2], "a": [nan, 1.5, 0.5, nan]}, [1, 1]),
    ("at[n] = int64(a[n]); pad(y[edge(at[n]) < 2]) += x[n]", {"x": [1, 2, 3], "a": [nan, 7, 0]}, [0, 1, 1]),
    ("y[i] = sqrt(relu(x[i]))", {"x": [-1, 4]}, [0, 0.25]),
    ("y[i] = pad(a[i+1], 1 / x[i]) + 0*a[i]", {"a": [1, 2], "x": [0, 2]}, [0, -0.25]),
    ("y = sum_i (x[i]*a[i] if isfinite(a[i]) else 0)", {"x": [1, 1, 1], "a": [nan, 2, inf]}, [0, 2, 0]),
    ("y[i] = sum_k x[i+k]*w[k]", {"x": [1, 1, 1], "w": [inf, 1]}, [inf, inf, 1]),
    ("y = max_i(x[i])", {"x": [5, 5, 1]}, [0.5, 0.5, 0]),
    ("y = min_{i,j}(x[i,j])", {"x": [[1, 2], [1, 1]]}, [[1 / 3, 0], [1 / 3, 1 / 3]]),
    ("y = max_i(x[i])", {"x": [1, nan, 3]}, [0, 1, 0]),
    ("y[i] = max_{j<=i}(x[j])", {"x": [2, 2, 1, 3]}, [2, 1, 0, 1]),
    ("y[i] = max(x[i], 1)", {"x": [0, 1, 2]}, [0, 0.5, 1]),
    ("y[i] = abs(x[i]) + relu(x[i])", {"x": [-2, 0, 2]}, [-1, 0, 2]),
    ("y = prod_i(x[i])", {"x": [0, 2, 5]}, [10, 0, 0]),
    ("y = prod_i(x[i])", {"x": [0, 0, 5]}, [0, 0, 0]),
    ("y = prod_i(x[i])", {"x": [3, 2, 5]}, [10, 15, 6]),
    ("y = logsumexp_i(x[i])", {"x": [1e300, 1e300, -inf]}, [0.5, 0.5, 0]),
    ("y = logsumexp_i(x[i])", {"x": [-inf, -inf]}, [0, 0]),
    ("y = sum_i (x[i+1] - x[i])**2", {"x": [0, 1, 3]}, [-2, -2, 4]),
    ("y[i] = x[i] * stop_gradient(x[i]) + floor(x[i]) + int32(x[i])", {"x": [1.5, 3]}, [1.5, 3]),
    ("y[i] = float16(x[i]) * 3", {"x": [1.0001, 3]}, [3, 3]),
    ("y = sum_i x[i,i]", {"x": [[1, 2], [3, 4]]}, [[1, 0], [0, 1]]),
    ("y[i] = x[at[i]]", {"x": [1, 2, 3], "at": np.array([2, 0, 2])}, [1, 0, 2]),
    ("y[i] = x[at[i]] if at[i] < 3 else 0", {"x": [1, 2, 3], "at": np.array([2, 9, 2])}, [0, 0, 2]),
    ("y[i] = pad(x[at[i]])", {"x": [1, 2, 3], "at": np.array([-1, 1, 3])}, [0, 1, 0]),
    ("y[i] = x[edge(i-2)]", {"x": [1, 2, 3, 4]}, [3, 1, 0, 0]),
    ("y[s[n] < 3] max= x[n]", {"x": [1, 1, 4, 2, 3], "s": SEGMENTS}, [0.5, 0.5, 1, 0, 0]),
    ("y[s[n] < 2] *= x[n]", {"x": [2, 3, 0, 4, 5], "s": SEGMENTS}, [3, 2, 20, 0, 0]),
    ("y[i] = x[i]; y[s[n]] min= a[n]", {"x": [1, 0], "s": SEGMENTS, "a": [1, 2, 3, 3, 3]}, [0.5, 1]),
    ("pad(y[s[n] < 1]) -= sqrt(x[n])", {"x": [1, 4, -1, 0, 1], "s": SEGMENTS}, [-0.5, -0.25, 0, 0, 0]),
    ("h[t] = 0.5*pad(h[t-1]) + x[t]", {"x": [1, 1, 1]}, [1.75, 1.5, 1]),
    ("h[t] = x[t] * pad(h[t+1], 1)", {"x": [2, 0, 3]}, [0, 9, 1]),
    ("y[...] = x[...] * a[...]", {"x": [[1], [2]], "a": [[[1, 2]], [[3, 4]]]}, [[10], [10]]),
    ("y = sum_{i,j} x[i] * a[j]", {"x": [1, 2], "a": []}, [0, 0]),
    ("y[i] = a[i] + len(i) + shape(x,0)", {"x": [1, 2], "a": [1]}, [0, 0]),
]


def known_trial(text, inputs):
    trial = Trial(text, {name: v if isinstance(v, np.ndarray) else np.array(v, float) for name, v in inputs.items()})
    trial.wrt = ["x"]
    trial.cotangents = {name: np.ones_like(trial.results[name]) for name in trial.cotangents}
    return trial


@pytest.mark.parametrize(("text", "inputs", "expected"), KNOWN)
def test_known_gradient(text, inputs, expected):
    np.testing.assert_allclose(known_trial(text, inputs).by_vjp()["x"], expected, rtol=1e-14)


def test_known_gradients_compiled():
    trials = [known_trial(text, inputs) for text, inputs, _ in KNOWN]
    precompile([trial.adjoint_call("cython") for trial in trials])
    for trial, (text, _, expected) in zip(trials, KNOWN, strict=True):
        np.testing.assert_allclose(trial.by_adjoint("cython")["x"], expected, rtol=1e-14, err_msg=text)


PTR = np.array([0, 2, 2, 5, 6])
COLUMNS = np.array([3, 0, 1, 1, 2, 0])

# A tuple stands for a random array of that shape.
SMOOTH = [
    ("out[b,e] = sum_s h[b,s,e]*m[b,s] / sum_s m[b,s]", {"h": (2, 3, 4), "m": (2, 3)}),
    (
        "mu = mean_e x[e]; y[e] = (x[e] - mu) * rsqrt(mean_e (x[e] - mu)**2 + eps) * g[e]",
        {"x": (5,), "g": (5,), "eps": 0.1},
    ),
    ("p[b,i] = exp(x[b,i] - max_j x[b,j]); out[b,i] = p[b,i] / sum_j p[b,j]", {"x": (2, 5)}),
    ("out[b] = logsumexp_v(x[b,v]) - x[b, y[b]]", {"x": (6, 4), "y": COLUMNS}),
    ("out[i] = sum_j exp(-sum_k (x[i,k] - y[j,k])**2) * w[j]", {"x": (3, 2), "y": (4, 2), "w": (4,)}),
    ("y[i,j] = x[i,j] / sum_k x[i,k]*w[k] if j != i else 0", {"x": (3, 4), "w": (4,)}),
    ("y[i] = sum_k x[3*i + k]*w[k]", {"x": (12,), "w": (5,)}),
    ("y[i] = sum_k x[2*i + 3*k]*w[k]", {"x": (12,), "w": (3,)}),
    ("y[i<4] = max_{k<3}(pad(x[2*i + k - 1], -inf))", {"x": (7,)}),
    *[("y[i<3] = sum_k pad(x[s*i + 2*k + 1])*w[k]", {"x": (6,), "w": (2,), "s": s}) for s in (2, 0, -1)],
    ("y[i<7] = x[i//2] * x[i%3] * x[shape(x,0) - 1 - i//3] + x[-1]", {"x": (4,)}),
    ("y[i<2, j<3] = x[i*j] * x[i + j]", {"x": (5,)}),
    ("y[b,h,d] = x[b,(h, d<3)]**2; z[(d,b,h)] = y[b,h,d] * y[b,0,d]", {"x": (2, 6)}),
    ("y[a,b,c] = x[(a,b,c)] * w[a,b,c]", {"x": (12,), "w": (2, 3, 2)}),
    *[
        (f"y[i<9] = sum_k x[{m}(i + k - 4)]*w[k]", {"x": (3,), "w": (2,)})
        for m in ("edge", "wrap", "reflect", "symmetric")
    ],
    *[
        (f"h[t,j] = x[t,j] * pad(h[t-1, {m}(j - 5)], 1)", {"x": (3, 4)})
        for m in ("edge", "wrap", "reflect", "symmetric")
    ],
    ("y[i] = sum_{j<=i} exp(sum_d q[i,d]*k[j,d]) * v[j]", {"q": (4, 2), "k": (4, 2), "v": (4,)}),
    ("y[i<6] = prod_{max(0, i-1) <= j < min(6, i+2)}(x[j])", {"x": (6,)}),
    ("y[i] = w[i] * sum_{-1 <= k < 2} pad(x[i+k])**2", {"x": (5,), "w": (5,)}),
    ("y[i<6] = sum_{j<i} x[at[j]]**2", {"x": (4,), "at": COLUMNS}),
    ("y = sum_{s<3} x[at[s]] * w[s]", {"x": (4,), "at": COLUMNS, "w": (5,)}),
    ("y[r] = sum_{ptr[r] <= k < ptr[r+1]} v[k]*x[col[k]]", {"ptr": PTR, "v": (6,), "x": (4,), "col": COLUMNS}),
    ("y[r] = logsumexp_{a[r] <= k < b[r]}(x[k])", {"a": np.array([3, 0, 1]), "b": np.array([6, 4, 2]), "x": (7,)}),
    ("y[r] = sum_{a[r] <= k < b[r]} pad(x[k])**2", {"a": np.array([-2, 9, 3]), "b": np.array([2, 12, 8]), "x": (5,)}),
    ("y[r] = max_{k <= n[r]}(sum_d x[k,d]*w[r,d])", {"n": COLUMNS, "x": (4, 2), "w": (6, 2)}),
    ("y[r] = sum_{k < n[r]} x[n[r] + k] * x[wrap(5*k)]", {"n": COLUMNS, "x": (7,)}),
    ("c[i,j] += a[i,k]*b[k,j]; c[i,j] *= a[i,0]", {"a": (2, 3), "b": (3, 4)}),
    ("y[i] = x[i]; z[i] = y[i]**2; y[at[n]] += w[n]*z[at[n]]; return y, z", {"x": (4,), "at": COLUMNS, "w": (6,)}),
    ("y[i + k < 7] += x[i]*w[k]", {"x": (5,), "w": (3,)}),
    ("h[b,t] = tanh(a[b,t] * pad(h[b,t-1], h0[b]) + x[b,t])", {"a": (2, 4), "h0": (2,), "x": (2, 4)}),
    ("h[t,j] = tanh(x[t,j] + sum_i pad(h[t-1,i])*w[i,j])", {"x": (4, 3), "w": (3, 3)}),
    ("h[t] = x[t] + pad(h[t+1])*pad(h[t+2], 1)", {"x": (5,)}),
    ("v[t,j] = e[t,j] + (max_i(v[t-1,i] + a[i,j]) if t > 0 else 0)", {"e": (4, 3), "a": (3, 3)}),
    ("v[t,j] = e[t,j] + (logsumexp_i(v[t-1,i] + a[i,j]) if t > 0 else 0)", {"e": (4, 3), "a": (3, 3)}),
    (
        "d[i,j] = c[i,j] + (0 if i + j == 0 else min(pad(d[i-1,j], inf), pad(d[i,j-1], inf), pad(d[i-1,j-1], inf)))",
        {"c": (3, 4)},
    ),
    ("v[t,j] = e[t,j] + max_i(pad(v[t-1,i]) + a[i])", {"e": (4, 3), "a": (3,)}),
    ("h[t,j] = x[t,j] * sin(pad(h[t-1,0]) + c)", {"x": (4, 3), "c": ()}),
    ("h[(a,b),t] = x[a,b,t] * pad(h[(a,b),t-1], 1)", {"x": (2, 3, 3)}),
    ("h[t,j] = x[t,j] * pad(h[t-1, j*j % 4], 1)", {"x": (3, 4)}),
    ("total = sum_{...} (x[...] * b[...] + c)**2", {"x": (2, 1, 3), "b": (4, 1), "c": ()}),
    ("i = sum_j g[j]; t[g] = x[g] * i * j2", {"g": (3,), "x": (2,), "j2": 0.5}),
    ("y[i] = x[i] * x[argmax_j(x[j])]", {"x": (4,)}),
]


def smooth_trial(text, inputs):
    random = np.random.default_rng(0)
    return Trial(text, {k: random.uniform(0.2, 0.9, v) if isinstance(v, tuple) else v for k, v in inputs.items()})


@pytest.mark.parametrize(("text", "inputs"), SMOOTH)
def test_agrees_with_finite_differences(text, inputs):
    trial = smooth_trial(text, inputs)
    assert not trial.problems(trial.by_vjp(), trial.by_adjoint("numpy"))


SPELLED = {"polygamma": "polygamma(1, a[i])", "acosh": "acosh(a[i] + 1)", "mod": "a[i] % b[i]"}


@pytest.mark.parametrize("name", sorted(FUNCTIONS - {"stop_gradient"} | {"mod"}))
def test_each_function(name):
    row = PRIMITIVES[name]
    if not row.derivatives:
        assert Kind.FLOAT not in row.kinds or name in ("complex", "isnan", "isinf", "isfinite")
        return
    operands = "abc"[: row.arity]
    text = "y[i] = " + SPELLED.get(name, f"{name}({', '.join(f'{x}[i]' for x in operands)})")
    trial = smooth_trial(text, {x: (12,) for x in operands if f"{x}[i]" in text})
    assert not trial.problems(trial.by_vjp())


# A function, its slope, and points at which a slope that is taken from the rounded result would be 0 or NaN.
TAILS = {
    "sigmoid": (lambda x: special.expit(x) * special.expit(-x), [-80, -20, 0, 20, 80, 1e30]),
    "tanh": (lambda x: np.cosh(x) ** -2, [-40, -10, 0, 1e-5, 10, 40, 700]),
    "silu": (lambda x: special.expit(x) * (1 + x * special.expit(-x)), [-1e30, -80, 0, 20, 1e30]),
    "gelu": (lambda x: special.ndtr(x) + x * stats.norm.pdf(x), [-1e30, -12, -6, -1e-42, 0, 1e-10, 6, 1e30]),
    "gelu_tanh": (lambda x: x >= 0, [-1e30, -1e15, 1e15, 1e30]),
}


@pytest.mark.parametrize("backend", ["numpy", "cython"])
def test_slopes_keep_their_digits_in_the_tails(backend):
    kernel = tdsl.compile("; ".join(f"y_{name}[i] = {name}(x_{name}[i])" for name in TAILS), backend=backend)
    inputs = {f"x_{name}": np.resize(np.float32(points), 20) for name, (_, points) in TAILS.items()}
    found = kernel.vjp((np.ones(20),) * len(TAILS), inputs)
    for (name, x), (slope, _) in zip(inputs.items(), TAILS.values(), strict=True):
        with np.errstate(over="ignore"):
            np.testing.assert_allclose(found[name], slope(x.astype(float)), rtol=3e-5, atol=1e-45, err_msg=name)


@pytest.mark.parametrize("bounds", ["j", "j < n[b]"])
def test_a_maximum_of_sums_loses_no_gradient_to_rounding(bounds):
    random = np.random.default_rng(1)
    inputs = {"x": random.normal(size=(300, 9, 37)).astype("f"), "w": random.normal(size=37).astype("f")}
    inputs |= {"n": np.full(300, 9)} if "n" in bounds else {}
    kernel = tdsl.compile(f"y[b] = max_{{{bounds}}}(sum_k x[b,j,k]*w[k])", backend="cython")
    found = kernel.vjp(np.ones(300), inputs, ["x"])["x"]
    np.testing.assert_array_equal(found.sum(axis=1), np.broadcast_to(inputs["w"], (300, 37)))


def test_the_same_bits_on_any_number_of_threads():
    x = np.random.default_rng(2).normal(size=1_000_000).astype("f")
    kernel = tdsl.compile("y = sum_i (x[i+1] - x[i])**2", backend="cython")
    found = []
    for threads in (1, 4):
        with tdsl.config.override(threads=threads):
            found.append(kernel.vjp(1.0, {"x": x})["x"])
    np.testing.assert_array_equal(*found)
    np.testing.assert_allclose(found[0], -np.diff(2 * np.diff(x.astype(float)), prepend=0, append=0), atol=1e-5)
