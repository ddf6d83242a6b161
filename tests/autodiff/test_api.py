"""`vjp`, `value_and_grad` and `adjoint`: what they take, give and refuse."""

import pickle

import numpy as np
import pytest

import tdsl
from tdsl.call.gradients import backward_pass
from tdsl.kernel import runner_of

X = np.array([1.0, 2.0, 3.0])


def compiled(text):
    return tdsl.compile(text, backend="numpy")


@pytest.mark.parametrize("dtype", ["float16", "bfloat16", "float32", "float64"])
def test_a_gradient_has_its_inputs_shape_and_dtype(dtype):
    if dtype == "bfloat16":
        dtype = pytest.importorskip("ml_dtypes").bfloat16
    inputs = {"x": X.astype(dtype), "w": np.full((2, 3), 2, "f"), "q": np.array([100, 100], np.int8)}
    found = compiled("y[i] = sum_j x[j]*w[i,j] * (q[i] + q[i])").vjp([1, 0], inputs)
    assert {name: (each.dtype, each.tolist()) for name, each in found.items()} == {
        "x": (np.dtype(dtype), [400, 400, 400]),
        "w": (np.dtype("f"), [[200, 400, 600], [0, 0, 0]]),
    }


def test_a_float_that_is_passed_has_a_gradient_and_a_default_has_one_if_asked():
    kernel = compiled("def scale(x, k=2.0):\n    y[i] = k * x[i]")
    assert list(kernel.vjp(X, {"x": X})) == ["x"]
    assert kernel.vjp(X, {"x": X, "k": 3.0})["k"] == 14
    assert kernel.vjp(X, {"x": X}, "k") == {"k": 14}


@pytest.mark.parametrize("cotangent", [(None, 2.0, None), {"s": 2.0}, (np.zeros(3), 2.0, 0)])
def test_several_results(cotangent):
    kernel = compiled("y[i] = exp(x[i]); s = sum_i x[i]**2; n = argmax_i(x[i])")
    np.testing.assert_array_equal(kernel.vjp(cotangent, {"x": X})["x"], 4 * X)


def test_gradients_share_no_memory():
    found = compiled("y[i] = a[i] + b[i]").vjp(X, {"a": X, "b": X})
    assert not np.shares_memory(found["a"], found["b"]) and not np.shares_memory(found["a"], X)


def test_value_and_grad():
    value, found = compiled("loss = sqrt(sum_i x[i]**2)").value_and_grad({"x": [3.0, 4.0]})
    assert (value.shape, value) == ((), 5)
    np.testing.assert_allclose(found["x"], [0.6, 0.8])


def test_the_adjoint_is_a_program_for_any_sizes():
    adjoint = compiled("y[i] = exp(sum_k x[i+k]*w[k])").adjoint({"x": X, "w": X[:2]})
    assert (adjoint.inputs, adjoint.outputs) == (("x", "w", "y", "d_y"), ("d_x", "d_w"))
    x, w, d_y = np.linspace(0, 1, 9), np.array([1.0, -2, 0.5, 1]), np.arange(6.0)
    y = np.exp(np.correlate(x, w))
    for kernel in (adjoint, compiled(str(adjoint)), pickle.loads(pickle.dumps(adjoint))):
        d_x, d_w = kernel(x=x, w=w, y=y, d_y=d_y)
        np.testing.assert_allclose(d_x, np.convolve(d_y * y, w))
        np.testing.assert_allclose(d_w, np.correlate(x, d_y * y))


@pytest.mark.parametrize(("made_for", "given"), [((1, 3), (2, 3)), ((2, 3), (1, 3))])
@pytest.mark.parametrize("operator", "+*")
def test_an_adjoint_refuses_to_broadcast_other_axes(made_for, given, operator):
    whole = np.ones((2, 3))
    adjoint = compiled(f"y[...] = a[...] {operator} b[...]").adjoint({"a": np.ones(made_for), "b": whole})

    def call(a):
        return adjoint(*[{"a": a}.get(name, whole) for name in adjoint.inputs]).d_a

    np.testing.assert_array_equal(call(np.ones(made_for)), np.full(made_for, 2 / made_for[0]))
    with pytest.raises(tdsl.ShapeError):
        call(np.ones(given))


def test_a_name_that_clashes_gains_an_underscore():
    adjoint = compiled("out[i] = exp(x[i] * d_x[i] * d_out[i])").adjoint({"x": X, "d_x": X, "d_out": X}, ["x"])
    assert {"d_x", "d_out", "out_", "d_out_"} <= set(adjoint.inputs)
    assert adjoint.outputs == ("d_x_",)


def test_the_adjoint_keeps_defaults():
    adjoint = compiled("def scale(x, k=2.0):\n    y[i] = k * x[i]**2").adjoint({"x": X})
    np.testing.assert_array_equal(adjoint(x=X, d_y=np.ones(3)), 4 * X)


def test_an_adjoint_can_be_differentiated():
    adjoint = compiled("y = sum_i x[i]**3").adjoint({"x": X})
    np.testing.assert_allclose(adjoint.vjp(np.ones(3), {"x": X, "d_y": np.array(1.0)})["x"], 6 * X)


@pytest.mark.parametrize("body", ["sum_k x[i+k]*w[k]", "sum_k pad(x[2*i+k-1])*w[k]", "x[i//2]*w[0]", "x[3*i]*w[-1]"])
def test_linear_subscripts_become_gathers(body):
    assert "+=" not in str(compiled(f"y[i<2] = {body}").adjoint({"x": np.ones(9), "w": X}))


def test_ragged_sums_take_time_in_proportion_to_their_terms():
    rows = 200_000  # so many that trying every row for every term would never end
    inputs = {"ptr": np.arange(rows + 1) * 2, "x": np.ones(2 * rows)}
    kernel = tdsl.compile("y[r] = sum_{ptr[r] <= k < ptr[r+1]} x[k]", backend="cython")
    assert "first_row" in str(kernel.adjoint(inputs))
    np.testing.assert_array_equal(kernel.vjp(np.arange(rows), inputs)["x"], np.arange(rows).repeat(2))


@pytest.mark.parametrize("step", ["sin({}) * x[i]", "max({}, x[i] * 2)", "x[i] if x[i] > 1 else 2 * ({})"])
def test_the_adjoint_grows_in_proportion_to_the_program(step):
    def length(depth):
        value = "x[i]"
        for n in range(depth):
            value = step.format(value).replace("x[i] > 1", f"x[i] > {n}")
        return len(str(compiled(f"y[i] = {value}").adjoint({"x": X})))

    assert length(60) < 2.6 * length(30)


def test_the_backward_pass_tells_what_it_reads():
    runner = runner_of(compiled("y[i] = exp(a[i] + b[i]) ; z[i] = c[i] * a[i]"))
    backward = backward_pass(runner, [X, X, X], (0,))
    assert (backward.inputs_read, backward.results_read) == ({2}, {0})
    assert backward_pass(runner, [X[:2], X[:2], X[:2]], (0,)) is backward
    (found,) = backward.run([X, X, X], [None, None], [None, X])
    np.testing.assert_array_equal(found, X * X)


Z = np.array([1j, 2])
GATHERED = "h[t,j] = x[t,j] + pad(h[t-1, at[j]])"


@pytest.mark.parametrize(
    ("text", "arguments", "error", "words"),
    [
        ("y[i] = x[i]", (X[:2], {"x": X}), tdsl.ShapeError, r"cotangent of y has the shape \(2,\), but y has .*\(3,\)"),
        ("y[i] = x[i]", (1.0, {"x": X}), tdsl.ShapeError, "np.ones"),
        ("y[i] = x[i]", (None, {"x": X}), tdsl.ArgumentError, "needs a cotangent"),
        ("y[i] = x[i]", (X * 1j, {"x": X}), tdsl.DTypeError, "cotangent of y is complex"),
        ("y[i] = x[i]", (X, [X]), tdsl.ArgumentError, "must be a dict"),
        ("y[i] = x[i]", (X, {}), TypeError, "missing x"),
        ("y[i] = x[i]", (X, {"x": X}, ["X"]), tdsl.ArgumentError, "did you mean x"),
        ("y[i] = x[i]", (X, {"x": X}, [X]), tdsl.ArgumentError, "takes names"),
        ("y[i] = x[i]*n[i]", (X, {"x": X, "n": [1, 2, 3]}, ["n"]), tdsl.DTypeError, "n is int64"),
        ("y = argmax_i(x[i])", (1, {"x": X}), tdsl.DTypeError, "y is int64"),
        ("y[i] = x[i]; z[i] = -x[i]", (X, {"x": X}), tdsl.ArgumentError, "each of y, z"),
        ("y[i] = x[i]; z[i] = -x[i]", ({"w": X}, {"x": X}), tdsl.ArgumentError, "w, which is not among y, z"),
        ("y[i] = abs(z[i])", (X[:2], {"z": Z}), tdsl.DTypeError, "input z is complex"),
        ("y[i] = x[i] * 1j", (X, {"x": X}), tdsl.DTypeError, "result y is complex"),
        ("y[i] = real(exp(x[i] * 1j))", (X, {"x": X}), tdsl.DTypeError, "is complex"),
        ("z[i] = complex(x[i], 1); y[i] = abs(z[i])", (X, {"x": X}), tdsl.DTypeError, "is complex"),
        (GATHERED, ([X], {"x": [X], "at": [2, 0, 1]}), tdsl.ProgramError, "h reads itself through a gather"),
        ("y[i] = x[at[i]]", (X, {"x": X, "at": [0, 3, 1]}), tdsl.BoundsError, "3"),
    ],
)
def test_vjp_refuses(text, arguments, error, words):
    with pytest.raises(error, match=words):
        compiled(text).vjp(*arguments)


def test_what_has_no_rule_is_fine_off_the_gradients_path():
    found = compiled("y[i] = abs(z[i]) * w[i]").vjp([1, 1], {"z": Z, "w": X[:2]}, ["w"])
    np.testing.assert_array_equal(found["w"], [1, 2])
    inputs = {"x": [X], "at": [2, 0, 1], "k": 1.0}
    assert compiled(GATHERED + "; y = k * sum_{t,j} h[t,j]").vjp(1, inputs, ["k"]) == {"k": 6}


def test_value_and_grad_refuses_anything_but_one_scalar():
    with pytest.raises(tdsl.ShapeError, match=r"y has the shape \(3,\)"):
        compiled("y[i] = x[i]").value_and_grad({"x": X})
    with pytest.raises(tdsl.ArgumentError, match="a, b"):
        compiled("a = x[0]; b = x[1]").value_and_grad({"x": X})


def test_a_long_chain_of_factors_has_a_gradient():
    kernel, x = tdsl.compile("y[i] = x[i]" + " * a[i]" * 300, backend="numpy"), np.ones(3)
    gradient = kernel.vjp(np.ones(3), {"x": x, "a": np.full(3, 1.01)}, wrt="x")["x"]
    np.testing.assert_allclose(gradient, 1.01**300)


def test_a_repeated_call_follows_its_own_values_layouts_and_checks():
    kernel = tdsl.compile("y[i<n] = s * x[i]**2 * w[i]")
    rng = np.random.default_rng(0)
    for n, s, step, wrt in [(4, 2.0, 1, None), (4, 2.0, -1, None), (4, 3.0, 1, "w"), (3, 2.0, 1, ["w", "x"])] * 2:
        x, w, g = rng.normal(size=6)[::step], rng.normal(size=6), rng.normal(size=n)
        found = kernel.vjp(g, {"x": x, "w": w, "s": s, "n": n}, wrt)
        padded = np.pad(g, (0, 6 - n))
        expected = {"x": 2 * s * x * w * padded, "w": s * x**2 * padded, "s": padded @ (x**2 * w)}
        assert set(found) == set(wrt or expected)
        for name, gradient in found.items():
            np.testing.assert_allclose(gradient, expected[name])
    with pytest.raises(tdsl.ShapeError, match="the cotangent of y"):
        kernel.vjp(np.ones(3), {"x": x, "w": w, "s": 2.0, "n": 4})
    assert kernel.vjp(np.ones(4), {"x": x, "w": w, "s": 2.0, "n": 4}, []) == {}


def test_a_repeated_value_and_grad_follows_its_own_values():
    kernel = tdsl.compile("y = sum_i x[i]**2 * w[i]")
    for x, w in np.random.default_rng(0).normal(size=(3, 2, 5)).astype(">f8"):
        value, found = kernel.value_and_grad({"w": w, "x": x})
        np.testing.assert_allclose(value, x**2 @ w)
        np.testing.assert_allclose([found["x"], found["w"]], [2 * x * w, x**2])


def test_the_adjoint_of_a_recurrence_with_no_earlier_terms_pickles():
    kernel = tdsl.compile("y[i] = 2*x[i] - sum_{1<=k<1} a[i,k]*pad(y[i+k])")
    adjoint = kernel.adjoint({"x": np.ones(3), "a": np.ones((3, 1))}, wrt=["x"])
    given = {"x": np.ones(3), "a": np.ones((3, 1)), "d_y": np.arange(3.0)}
    assert pickle.loads(pickle.dumps(adjoint))(**{name: given[name] for name in adjoint.inputs}).tolist() == [0, 2, 4]
