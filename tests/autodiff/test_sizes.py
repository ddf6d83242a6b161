"""The forms that an adjoint takes for large inputs: each is right for all sizes, and costs little beside the kernel."""

import numpy as np
import pytest

import tdsl
from tdsl.autodiff import sizes
from tests.autodiff.differences import Trial
from tests.helpers.counting import counting

RANDOM = np.random.default_rng(0)
MODES = ("edge", "wrap", "reflect", "symmetric")
AT = np.array([2, 0, 2])
ROWS = np.array([0, 3, 3, 70, 71, 128, 200])
OVERLAPPING = {"a": np.array([130, -5, 60, 9, 190]), "b": np.array([140, 66, 129, 2, 260])}

# A tuple stands for a random array of that shape.
CASES = [
    *[("y[i] = sum_k x[s*i + k]**2 * w[k]", {"x": (23,), "w": (5,), "s": s}) for s in (1, 3, 7, 40)],
    *[("y[i<4] = sum_k pad(x[s*i + d*k - 2])*w[k]", {"x": (9,), "w": (3,), "s": s, "d": 2}) for s in (3, 0, -1)],
    ("y[i<5] = sum_k pad(x[3*i + k - c])*w[at[k]]", {"x": (11,), "w": (3,), "at": AT, "c": 4}),
    ("y[i,j] = max_{u<3,v<3} x[s*i + u, 2*j + v]", {"x": (9, 8), "s": 3}),
    ("y[o,i,j] = sum_{c,u,v} x[c, 2*i + u, 3*j + v + 1]*w[o,c,u,v]", {"x": (2, 8, 9), "w": (2, 2, 3, 4)}),
    ("y[lag<3] = sum_{t<9} x[t]*x[t + lag]", {"x": (12,)}),
    ("y[k<3] = sum_{i<9} x[k + 2*i]*w[i]", {"x": (20,), "w": (9,)}),
    ("y[i] = sum_k x[i + 3*k]*w[k]", {"x": (30,), "w": (2,)}),
    *[(f"y[i] = sum_k x[{m}(i + k - 2)]**2 * w[k]", {"x": (n,), "w": (4,)}) for m in MODES for n in (1, 9)],
    ("y[i<4,j] = max_{u<3,v<2} x[edge(2*i + u - 1), reflect(j - v)]", {"x": (7, 6)}),
    ("y[i<4,j] = sum_k pad(x[edge(s*i + k - 1), j + 1])*w[k]", {"x": (7, 3), "w": (3,), "s": 2}),
    ("y[i<8] = x[wrap(s - i)] * x[(i + 3) % 8] * w[i % 3]", {"x": (8,), "w": (5,), "s": 21}),
    ("y[r] = sum_{p[r] <= k < p[r+1]} v[k]*x[at[k]]", {"p": ROWS, "v": (203,), "x": (3,), "at": np.resize(AT, 200)}),
    ("y[r] = max_{p[r] <= k < p[r] + 9}(x[at[k]] * w[r])", {"p": ROWS, "x": (3,), "w": (7,), "at": np.resize(AT, 209)}),
    ("y[r,e] = sum_{p[r] <= k < p[r+1]} sin(x[k,e])", {"p": ROWS, "x": (200, 2)}),
    ("y[e,r] = sum_{a[r] <= k < b[r]} pad(x[e,k])**2 * w[r]", {**OVERLAPPING, "x": (2, 195), "w": (5,)}),
    ("y[q] = sum_{k < n[q]} x[2*(n[q] + k) + 1]**2 * w[q,k]", {"n": AT, "x": (9,), "w": (3, 4)}),
    ("y[q] = sum_{k < 3*n[q] if k < 2} x[2*(n[q] + k)] * w[q,k]", {"n": AT, "x": (9,), "w": (3, 2)}),
    ("y[a] = max_t(1 - x[a,t] / max_{s<=t} x[a,s])", {"x": (2, 40)}),
    ("y[t<40,a] = min_{s>t}(x[s,a]*w[a]) if t % 3 and t < 39 else 0", {"x": (40, 2), "w": (2,)}),
    ("y[n] = x[n] - sum_k m[at[n],k]", {"x": (3,), "m": (4, 5), "at": AT}),
    ("y[t,h] = sum_d x[t,(h,d)]*q[h,d]", {"x": (2, 18), "q": (3, 6)}),
    ("y[n] = max_{k <= at[n]} m[at[n],k]", {"m": (4, 5), "at": AT}),
    ("y[i,j] = a[i,0]*b[j,edge(9)] + pad(a[i,5])*b[j,-1] + a[at[j],1]", {"a": (4, 2), "b": (3, 3), "at": AT}),
    ("y[i] = sum_{j<i} exp(x[j]*x[j+1])", {"x": (6,)}),
    ("c[i,j] = sum_k a[i,k]*b[k,j]; d[i,j] = sin(c[i,j]); y[i] = d[i,i]*d[0,i]", {"a": (9, 2), "b": (2, 9)}),
    ("t[v,e] = tanh(sum_k a[v,k]*w[k,e]); y[n,e] = t[at[n],e]", {"a": (20, 2), "w": (2, 3), "at": AT}),
    ("c[v] = sin(x[v]); y[i<3] = c[int64(c[i]*5)]", {"x": (50,)}),
    ("y[i<3] = x[i*sum_{k<3}(k)] * x[edge(i + sum_{k<3}(k))]", {"x": (9,)}),
    ("y[i<3] = x[i * 2**s]**2 if s >= 0 else x[i]", {"x": (9,), "s": -2}),
    ("y[i,j,l] = sum_{a<3,b<2} x[edge(i + a - 1), wrap(j + b), reflect(l - a)]*w[a,b]", {"x": (4, 3, 5), "w": (3, 2)}),
    ("c[i,j] = a[i]*b[j]; h[t<5] = pad(h[t-1])*c[t,t+1] + 1", {"a": (9,), "b": (9,)}),
]


@pytest.mark.parametrize("answer", [None, True, False])
@pytest.mark.parametrize(("text", "inputs"), CASES)
def test_any_answers_about_sizes_give_the_gradient(text, inputs, answer, monkeypatch):
    if answer is not None:
        monkeypatch.setattr(sizes, "_holds", lambda question, call: answer)
    arrays = {name: RANDOM.uniform(0.2, 0.9, x) if isinstance(x, tuple) else x for name, x in inputs.items()}
    trial = Trial(f"{text}  # so that no other answers are remembered: {answer}", arrays)
    assert not trial.problems(trial.by_vjp(), trial.by_adjoint("numpy"))


@pytest.mark.slow
@pytest.mark.parametrize(("text", "inputs"), CASES)
def test_generated_code_gives_those_gradients(text, inputs):
    trial = Trial(
        text, {name: RANDOM.uniform(0.2, 0.9, x) if isinstance(x, tuple) else x for name, x in inputs.items()}
    )
    assert not trial.problems(tdsl.compile(text, backend="cython").vjp(trial.cotangents, trial.inputs, trial.wrt))


@pytest.mark.parametrize("stride", [5, 0, -2])
def test_an_adjoint_takes_any_stride_after_a_positive_one(stride):
    x, w, d_y = np.zeros(12), np.array([1.0, 2, 3]), np.array([1.0, 10, 100])
    adjoint = tdsl.compile("y[i<3] = sum_k pad(x[s*i + k + 1])*w[k]").adjoint({"x": x, "w": w, "s": 3}, ["x"])
    expected = [sum(d_y[i] * w[k] for i in range(3) for k in range(3) if stride * i + k + 1 == p) for p in range(12)]
    assert adjoint(x=x, s=stride, w=w, d_y=d_y).tolist() == expected


def test_a_row_that_is_computed_alone_must_still_be_in_the_table():
    kernel = tdsl.compile("t[v<50] = exp(x[v]); y[n] = t[at[n]]")
    with pytest.raises(tdsl.BoundsError, match="55"):
        kernel.vjp([1.0], {"x": np.ones(60), "at": [55]})


@pytest.mark.parametrize("bound", ["s<=t", "s<t", "s>=t", "s>t"])
def test_a_running_maximum_shares_its_gradient_among_ties_and_nans(bound):
    x = RANDOM.integers(0, 4, (4, 50)) + np.arange(50) // 20 % 2.0
    x[1, [20, 30]], x[2, :5], x[3, [10, 25, 40]] = np.nan, -np.inf, (np.inf, np.nan, np.inf)
    d_y, t, s = RANDOM.normal(size=x.shape), *np.ogrid[:50, :50]
    is_member = {"s<=t": s <= t, "s<t": s < t, "s>=t": s >= t, "s>t": s > t}[bound]
    peak = np.where(is_member, x[:, None], -np.inf).max(2, keepdims=True)
    wins = is_member & ((x[:, None] == peak) | np.isnan(x[:, None]))
    expected = np.einsum("at,ats->as", d_y, wins / np.maximum(wins.sum(2, keepdims=True), 1))
    found = tdsl.compile(f"y[a,t<shape(x,1)] = max_{{{bound}}} x[a,s]", backend="numpy").vjp(d_y, {"x": x})
    np.testing.assert_allclose(found["x"], expected, atol=1e-12)


def floats(*shape):
    return RANDOM.normal(size=shape).astype(np.float32)


def backward_work(text, inputs):
    kernel = tdsl.compile(text, backend="cython")
    cotangent = np.ones_like(kernel(**inputs))
    with counting() as work:
        kernel.vjp(cotangent, inputs)
    return work.operations


SIGNAL = {"x": floats(20_000), "w": floats(80)}
MATRICES = {"a": floats(300, 40), "b": floats(40, 300)}


@pytest.mark.parametrize(
    ("text", "neighbour", "inputs", "extra"),
    [
        ("y[i] = sum_k x[s*i + k]*w[k]", "y[i] = sum_k x[32*i + k]*w[k]", SIGNAL, {"s": 32}),
        (
            "y[q] = sum_{k < n[q]} x[3*(at[q] + k)]*w[q,k]",
            "y[q] = sum_k(x[3*(at[q] + k)]*w[q,k] if k < n[q] else 0)",
            {"x": floats(7000), "w": floats(500, 20), "n": np.full(500, 19), "at": 4 * np.arange(500)},
            {},
        ),
        ("y[i] = sum_k x[i + d*k]*w[k]", "y[i] = sum_k x[i + 7*k]*w[k]", SIGNAL, {"d": 7}),
        ("y[t] = max_{s<=t}(x[s]*w[0])", "y[t] = max(pad(y[t-1], -inf), x[t]*w[0])", SIGNAL, {}),
        ("y[i] = sum_k x[reflect(i + k - 3)]*w[k]", "y[i] = sum_k pad(x[i + k - 3])*w[k]", SIGNAL, {}),
        ("y[k] = sum_{i<19000} x[i + k]*w[k]", "y[i<19000] = sum_k x[i + k]*w[k]", SIGNAL, {}),
        ("c[i,j] = sum_k a[i,k]*b[k,j]; y[i] = c[i,i]", "y[i] = sum_k a[i,k]*b[k,i]", MATRICES, {}),
    ],
)
def test_a_backward_pass_costs_about_as_much_as_its_neighbours(text, neighbour, inputs, extra):
    assert backward_work(text, inputs | extra) < 3 * backward_work(neighbour, inputs)


def test_a_ragged_sum_passes_its_gradient_to_several_elements_at_once():
    inputs = {"p": np.arange(0, 20_001, 100), "v": floats(20_000)}
    assert backward_work("s[r] = sum_{p[r] <= k < p[r+1]} v[k]", inputs) < 6 * 20_000


@pytest.mark.parametrize("length", [128, 100, 191])
def test_blocks_are_written_straight_to_the_gradient_and_no_further(length):
    inputs = {"p": np.array([0, 3, 3, 50, length]), "v": floats(length)}
    adjoint = tdsl.compile("s[r] = sum_{p[r] <= k < p[r+1]} v[k]", backend="cython").adjoint(inputs)
    d_s, memory = floats(4), np.full(length + 64, 7, np.float32)
    assert "blocks float32" not in adjoint.explain(**inputs, d_s=d_s)
    adjoint(**inputs, d_s=d_s, out=memory[:length])
    np.testing.assert_array_equal(memory, np.r_[np.repeat(d_s, np.diff(inputs["p"])), [7] * 64])


def test_a_read_that_the_adjoint_puts_in_a_branch_is_not_checked_as_it_runs():
    inputs = {"a": floats(20, 9), "b": floats(30, 9)}
    adjoint = tdsl.compile("y[i,j] = min(a[i,2], b[j,2])", backend="cython").adjoint(inputs)
    assert "bounds-checked" not in adjoint.explain(**inputs, d_y=floats(20, 30))
    with pytest.raises(tdsl.ShapeError):
        adjoint(a=floats(20, 2), b=floats(30, 9), d_y=floats(20, 30))


def test_a_maximum_of_cheap_values_stores_none_of_them():
    kernel = tdsl.compile("v[t,j] = e[t,j] + (max_i(v[t-1,i] + a[i,j]) if t > 0 else 0)")
    assert "candidate" not in str(kernel.adjoint({"e": floats(9, 4), "a": floats(4, 4)}))


def test_each_axis_with_a_boundary_function_adds_one_scatter():
    kernel = tdsl.compile("y[i,j,l] = sum_{a,b,c} x[edge(i + a - 1), edge(j + b - 1), edge(l + c - 1)]*w[a,b,c]")
    assert str(kernel.adjoint({"x": floats(9, 9, 9), "w": floats(3, 3, 3)})).count("+=") == 3


def test_blocks_that_are_a_result_are_kept_beside_their_first_elements():
    a, b = floats(50), floats(100)
    t, y = tdsl.compile("t[(i,j)] = a[i]*b[j]; y[k<n] = t[k]; return t, y", backend="cython")(a=a, b=b, n=4990)
    np.testing.assert_array_equal(t, np.outer(a, b).ravel())
    np.testing.assert_array_equal(y, np.outer(a, b).ravel()[:4990])


@pytest.mark.parametrize(("count", "is_whole"), [(200_000, True), (2000, False)])
def test_a_matrix_product_is_differentiated_whole_unless_very_little_is_gathered(count, is_whole):
    kernel, at = tdsl.compile("c[i,j] = sum_k a[i,k]*b[k,j]; y[n] = c[u[n],v[n]]"), np.zeros(count, int)
    adjoint = kernel.adjoint({"a": floats(1000, 128), "b": floats(128, 1000), "u": at, "v": at})
    assert ("d_c" in str(adjoint)) == is_whole
