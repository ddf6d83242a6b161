"""What the gradients of loops promise beyond their values: little memory, no NaN, and every way in."""

# ruff: noqa: E501
import math
import pickle
from unittest import mock

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import tdsl
from tdsl.autodiff.loops import tapes
from tdsl.call.gradients import backward_pass, backward_passes
from tdsl.ir.analysis.dataflow import nested_statements, tensors_made
from tdsl.ir.analysis.facts import expressions
from tdsl.ir.analysis.loop_sizes import StatementLoops
from tdsl.ir.index import Reduce, integer, walk
from tdsl.kernel import call_for, runner_of
from tests.autodiff import programs
from tests.autodiff.test_constructs import smooth_trial

inf, nan = math.inf, math.nan
RANDOM = np.random.default_rng(0)


def definite(n):
    a = RANDOM.normal(size=(n, n))
    return a @ a.T / n + np.eye(n)


def backward_binding(text, inputs):
    """That of the backward pass which `vjp` runs."""
    kernel = tdsl.compile(text, backend="numpy")
    runner, shapes = runner_of(kernel), kernel.shapes(**{name: np.shape(x) or x for name, x in inputs.items()})
    backward, values = backward_passes(runner, inputs, None)[0], runner.parameters.in_order((), inputs)
    seeds = [np.zeros(shape) for shape in shapes.values()]
    counts = list(map(int, backward.counter.run(values))) if backward.counter else []
    return call_for(
        tdsl.Kernel(backward.main.runner), backward.main.arguments([*values, *seeds, *seeds, *counts]), {}
    ).binding


RAGGED = "y[i] = x[i]\nfor r < shape(ptr,0) - 1:\n y[ptr[r] <= k < ptr[r+1]] := y[k] * y[0]"
HALVING = "y[i] = x[i]\nfor k < 10**9 while y[0] > 2**-20:\n y[i] := sin(y[i]) / 2"


@pytest.mark.parametrize(
    ("text", "inputs", "largest"),
    [
        (programs.CHOLESKY, {"a": definite(40)}, 40 * 40),
        (programs.CHOLESKY_BY_ELEMENTS, {"a": definite(40)}, 40 * 40),
        (programs.LSTM, {"x": np.ones((3, 50, 9)), "w": np.ones((4, 9, 9)), "u": np.ones((4, 9, 9))}, 50 * 3 * 4 * 9),
        (programs.LU, {"a": definite(40)}, 40 * 40),
        (HALVING, {"x": np.ones(7)}, 20 * 7),
        (programs.NEWTON_IN_TIME, {"x": np.ones((50, 3))}, 50 * 5 * 3),
        (
            "y[i] = x[i]\nfor t < 99:\n y[at[t,n]] := y[at[t,n]]**2",
            {"x": np.ones(500), "at": np.ones((99, 2), int)},
            500,
        ),
        ("y[i] = x[i]\nfor t < 99:\n y[t*w <= i < (t+1)*w] := y[i]**2", {"x": np.ones(500), "w": 5}, 500),
        (RAGGED, {"x": np.ones(500), "ptr": np.arange(0, 501, 5)}, 500),
    ],
    ids=["cholesky", "nested", "lstm", "lu", "early stop", "nested early stop", "scatter", "blocks", "ragged"],
)
def test_a_tape_holds_only_what_the_steps_wrote(text, inputs, largest):
    binding = backward_binding(text, inputs)
    assert max(math.prod(binding.shape(each)) for each in tensors_made(binding.program.body)) <= largest


def test_a_step_of_the_backward_pass_writes_no_whole_sequence():
    binding = backward_binding(
        programs.LSTM, {"x": np.ones((9, 50, 9)), "w": np.ones((4, 9, 9)), "u": np.ones((4, 9, 9))}
    )
    in_loops = [statement for statement, around in nested_statements(binding.program.body) if around]
    assert max(StatementLoops(each).writes.points(binding) for each in in_loops) == 9 * 4 * 9
    # Two products in a forward step, and one in a backward step: those for x, w and u come after the loop.
    assert sum(isinstance(part, Reduce) for each in in_loops for part in walk(*expressions(each))) == 3


def test_a_linear_loop_needs_no_tape_and_no_forward_pass():
    adjoint = tdsl.compile("u[i] = x[i]\nfor t < 9:\n u[i+1] := (u[i] + u[i+2]) / 2").adjoint({"x": np.ones(5)})
    assert "tape" not in str(adjoint) and str(adjoint).count("for t") == 1


# A program, its inputs, and the gradient in x of the sum of its result.
KNOWN = [
    ("y[i<2] = 0.0; y[at[n]] := sqrt(x[n])", {"x": [-1, 4, 1], "at": np.array([0, 0, 1])}, [0, 0.25, 0.5]),
    ("y[i<1] = 0.0; y[at[n]] := sum_k a[n,k]*x[k]", {"x": [1], "a": [[nan], [3]], "at": np.array([0, 0])}, [3]),
    ("y[i] = log(x[i]); y[0] := 1", {"x": [0, 2]}, [0, 0.5]),
    ("y = mean_{n if not isnan(a[n])} a[n]*x[0]", {"x": [1], "a": [nan, 2, 4]}, [3]),
    ("y = mean_{n if a[n] > 9} a[n]*sqrt(x[0])", {"x": [-1], "a": [nan, 2]}, [0]),
    ("y = max_{n if a[n] > 0}(x[n])", {"x": [-inf, -inf, 5], "a": [1, 1, 0]}, [0.5, 0.5, 0]),
    ("y[i] = max_{n<=i if a[n] > 0}(x[n])", {"x": [-inf] * 40, "a": [0, 1] + [0] * 38}, [0, 39] + [0] * 38),
    ("y = logsumexp_{n if a[n] > 0}(x[n])", {"x": [nan, 1, inf], "a": [0, 1, 0]}, [0, 1, 0]),
    ("y = prod_{n if x[n] != 0}(x[n])", {"x": [0, 2, 5]}, [0, 5, 2]),
    ("y = max_n(x[n], rank=0)", {"x": [5, 5, 1]}, [1, 0, 0]),
    ("y = min_n(x[n], rank=2)", {"x": [5, nan, 1, 1]}, [0, 0, 0, 1]),
    ("y[r<3] = min_{n if x[n] > 0}(log(x[n]), rank=r)", {"x": [0, 2, -1]}, [0, 0.5, 0]),
    ("y = max_{i,j}(x[j,i], rank=1)", {"x": [[7, 7], [7, 0]]}, [[0, 0], [1, 0]]),
    ("y[i] = x[i]\nfor k < 2 while y[i] > 0:\n s[i] = sqrt(y[i])\n y[i] := s[i]", {"x": [16, 0, -1]}, [1 / 32, 1, 1]),
    ("y[b<2] = 0.0\nfor t < 2 while y[b] < 1:\n y[b] += a[b,t]*x[k]", {"x": [1], "a": [[2, nan], [0, 3]]}, [5]),
    ("y = x[0]\nfor k < 9 while y > 0:\n y := y - 1 + 0*log(y)", {"x": [2]}, [1]),
    ("y[b,i] = a[b,i]\nfor t < shape(x,0) - 9:\n y[b,i] := sum_j c*y[b,j]*x[j,i]", {"x": [[1] * 9] * 9, "a": [[1] * 9] * 9, "c": inf}, [[0] * 9] * 9),
    ("y = x[0]\nfor k < 0:\n y := sqrt(y)", {"x": [-1]}, [1]),
    ("y[i<9] = x[0]\nfor k < 2:\n y[at[k,n]] max= x[1]", {"x": [1, 1], "at": np.array([[0, 0], [1, 2]])}, [6 + 4 / 3, 5 / 3]),
    ("y[i<9] = 2.0\nfor k < 2:\n y[at[k,n]] *= x[n]", {"x": [0, 3], "at": np.array([[0, 0], [1, 2]])}, [8, 2]),
]  # fmt: skip


@pytest.mark.parametrize("backend", ["numpy", "cython"])
@pytest.mark.parametrize(("text", "inputs", "expected"), KNOWN, ids=range(len(KNOWN)))
def test_known_gradient(text, inputs, expected, backend):
    inputs = {name: x if isinstance(x, np.ndarray) else np.array(x, float) for name, x in inputs.items()}
    kernel = tdsl.compile(text, backend=backend)
    (shape,) = kernel.shapes(**{name: x.shape for name, x in inputs.items()}).values()
    assert_allclose(kernel.vjp(np.ones(shape), inputs, ["x"])["x"], expected, rtol=1e-14)


def test_a_promoted_target_gives_each_input_a_gradient_of_its_own_type():
    kernel = tdsl.compile("y[i] = x[i]\nfor t < 2:\n y[t] := y[t] * w[t]", backend="numpy")
    found = kernel.vjp(np.ones(3), {"x": np.float16([2, 3, 4]), "w": np.array([5.0, 7.0])})
    assert_array_equal(found["x"], np.float16([5, 7, 1]), strict=True)
    assert_array_equal(found["w"], np.array([2.0, 3.0]), strict=True)


@pytest.mark.parametrize("backend", ["numpy", "cython"])
def test_calls_that_stop_at_different_steps_share_one_backward_pass(backend):
    kernel = tdsl.compile("y = x\nfor k < 10**9 while y < 1000:\n y := y * c", backend=backend)
    for x, steps in ((2000.0, 0), (600.0, 1), (1.0, 10), (600.0, 1)):
        value, found = kernel.value_and_grad({"x": np.array(x), "c": 2.0})
        assert (value, found["x"], found["c"]) == (x * 2**steps, 2**steps, x * steps * 2 ** (steps - 1))


@pytest.mark.parametrize("case", [0, 1, 2, 3, 4, 5, 6])
def test_an_adjoint_is_right_when_its_loop_outruns_the_tapes(case, monkeypatch):
    monkeypatch.setattr(tapes, "_RING_STEPS", integer(2))
    monkeypatch.setattr(tapes, "RING_ELEMENTS", integer(0))
    text, inputs = programs.STOPPING[case]
    trial = smooth_trial(f"{text}\n# with room for two steps", inputs)
    assert not trial.problems(trial.by_adjoint("numpy"))


def test_an_adjoint_resumes_a_long_loop_from_its_checkpoints(monkeypatch):
    monkeypatch.setattr(tapes, "_RING_STEPS", integer(3))
    monkeypatch.setattr(tapes, "RING_ELEMENTS", integer(0))
    kernel = tdsl.compile("y[i] = x[i]\nfor 5 <= k < 10**9 while k < stop[0]:\n y[i] := sin(y[i]) + 1/k**2")
    x = np.array([0.1, 0.2])
    adjoint = kernel.adjoint({"x": x, "stop": np.array([9])}, recompute=True)
    # Running the whole loop again for each block of the last of these would take 400 million steps.
    for steps in (*range(28), 50_000):
        y, slope = x, np.ones(2)
        for k in range(5, 5 + steps):
            y, slope = np.sin(y) + 1 / k**2, slope * np.cos(y)
        assert_allclose(adjoint(x=x, stop=np.array([5 + steps]), d_y=np.ones(2)), slope, rtol=1e-6)


@pytest.mark.parametrize("case", [programs.LOOPS[0], programs.LOOPS[1], programs.STOPPING[3]], ids=range(3))
def test_an_adjoint_and_its_pickle_take_other_dtypes(case):
    trial = smooth_trial(*case)
    built, (_, arguments) = trial.oracle.adjoint(trial.inputs), trial.adjoint_call("numpy")
    narrow = {name: x.astype(np.float32) for name, x in arguments.items()}
    wide = trial.oracle.adjoint({name: x.astype(np.float32) for name, x in trial.inputs.items()})
    expected = trial.by_vjp()
    for kernel, given in ((built, narrow), (wide, arguments)):
        for each in (kernel, pickle.loads(pickle.dumps(kernel))):
            found = each(**given)
            for gradient, name in zip(found if isinstance(found, tuple) else [found], trial.wrt, strict=True):
                assert_allclose(gradient, expected[name], rtol=1e-3, atol=1e-5)


@pytest.mark.parametrize(
    "case",
    [
        programs.ASSIGNMENTS[2],
        programs.REDUCTIONS[5],
        programs.LONGER_STEPS[3],
        programs.LOOPS[9],
        programs.STOPPING[8],
    ],
    ids=range(5),
)
def test_an_adjoint_has_gradients_too(case):
    trial = smooth_trial(*case)
    built, second = trial.oracle.adjoint(trial.inputs, trial.wrt), trial.derived("reverse", printed=True)
    assert not second.problems(second.by_vjp(), built.vjp(second.cotangents, second.inputs, second.wrt))


def test_an_lstm_has_the_gradients_of_pytorchs():
    torch = pytest.importorskip("torch")
    torch.manual_seed(0)
    layer = torch.nn.LSTM(10, 12, bias=False, batch_first=True, dtype=torch.float64)
    x, weights = torch.randn(3, 6, 10, dtype=torch.float64, requires_grad=True), torch.randn(3, 6, 12).double()
    w, u = layer.weight_ih_l0, layer.weight_hh_l0
    ours = tdsl.compile(programs.LSTM, backend="cython")(x=x, w=w.view(4, 12, 10), u=u.view(4, 12, 12))
    found, expected = (torch.autograd.grad((y * weights).sum(), (x, w, u)) for y in (ours, layer(x)[0]))
    torch.testing.assert_close(found, expected)


def test_pytorch_can_use_the_tapes_of_cholesky_twice():
    torch = pytest.importorskip("torch")
    a = torch.tensor(definite(6), requires_grad=True)
    (expected,) = torch.autograd.grad(torch.linalg.cholesky(a).square().sum(0).log().sum(), a)
    loss = tdsl.compile(programs.CHOLESKY, backend="cython")(a).square().sum(0).log().sum()
    for _ in range(2):
        (found,) = torch.autograd.grad(loss, a, retain_graph=True)
        torch.testing.assert_close((found + found.T) / 2, expected)


def test_cholesky_on_tensors_has_the_gradient_of_the_log_determinant():
    a = tdsl.tensor(definite(6), requires_grad=True)
    lower = tdsl.compile(programs.CHOLESKY, backend="numpy")(a)
    tdsl.compile("y = 2 * sum_i log(l[i,i])", backend="numpy")(lower).backward()
    found = a.grad.numpy()
    assert_allclose((found + found.T) / 2, np.linalg.inv(a.numpy()))


@pytest.mark.parametrize("case", [programs.LOOPS[0], programs.LOOPS[1], programs.LOOPS[6]], ids=range(3))
def test_a_recorded_call_keeps_its_tapes(case):
    trial = smooth_trial(*case)
    tensors = {name: tdsl.tensor(x, requires_grad=True) for name, x in trial.inputs.items()}
    results = trial.oracle(**tensors)
    pairs = zip(results if isinstance(results, tuple) else [results], trial.cotangents.values(), strict=True)
    loss = sum((result * tdsl.tensor(weight)).sum() for result, weight in pairs)
    backward = backward_pass(
        runner_of(trial.oracle), [trial.inputs[x] for x in trial.oracle.inputs], tuple(range(len(tensors)))
    )
    assert str(tdsl.Kernel(backward.halves[1].runner)).count("for ") == 1
    with mock.patch.object(backward.main, "run", side_effect=AssertionError):
        loss.backward()
    assert not trial.problems({name: x.grad.numpy() for name, x in tensors.items()})


def test_a_recorded_call_raises_the_kernels_own_error():
    kernel = tdsl.compile("s = 1.0\nfor t < 3:\n s := s * series[t + 1]", backend="numpy")
    with pytest.raises(tdsl.BoundsError, match=r"s := s \* series"):
        kernel(tdsl.tensor(np.ones(3), requires_grad=True))


@pytest.mark.parametrize(
    "text", ["y[s] = 0*x[s,0]\nfor t < n:\n y[t] := w * x[t,0]", "y[b,s] = 0*x[s,b]\nfor t < n:\n y[b,t] := w * x[t,b]"]
)
def test_a_float32_gradient_keeps_its_digits_over_many_steps(text):
    x = np.full((20_000, 2), 0.1, np.float32)
    kernel = tdsl.compile(text, backend="cython")
    inputs = {"x": x, "w": np.array(2, np.float32), "n": len(x)}
    seed = np.ones_like(kernel(**inputs))
    assert_allclose(kernel.vjp(seed, inputs, ["w"])["w"], seed.size * np.float64(x[0, 0]), rtol=1e-6)
