"""What a trace cannot know is read again at each call, or refused."""

import copy
import queue
import random
import threading
import weakref
from argparse import Namespace
from collections import defaultdict, deque
from dataclasses import dataclass
from functools import singledispatch, singledispatchmethod
from types import ModuleType

import numpy as np
import pytest

import tdsl

X = np.array([1.0, -2.0, 3.0])
SCALE = 2
WEIGHTS = np.ones(3)
GENERATOR = np.random.default_rng(0)


def shifted(x):
    return x + WEIGHTS * SCALE


class Layer:
    def __init__(self, weights):
        self.parameters = {"weights": weights}

    @tdsl.fuse
    def __call__(self, x):
        return x * np.exp(self.parameters["weights"])

    def with_globals(self, x):
        return x + WEIGHTS * SCALE


@pytest.mark.parametrize(
    "function, advice",
    [
        (lambda x: x if x.sum() > 0 else -x, "a branch on data.*tdsl.where"),
        (lambda x: x * x.max().item(), r"item\(\).*keep the value in a tensor"),
        (lambda x: x * float(x[0]), r"float\(\)"),
        (lambda x: print(x), "printing.*print it outside"),
        (lambda x: f"{x[0]:.2f}", "printing"),
        (lambda x: x.numpy() * 2, "NumPy array"),
        (lambda x: np.asarray(x) * 2, "NumPy array"),
        (lambda x: x.data, "NumPy array"),
        (lambda x: np.allclose(x, 0), "numpy.allclose"),
        (lambda x: range(x.argmax()), "a count"),
        (lambda x: x.sum().backward(), "cannot ask for gradients"),
        (lambda x: x * x.requires_grad, "cannot ask for gradients"),
    ],
)
def test_reading_values_raises_with_the_users_line(function, advice):
    with pytest.raises(tdsl.ProgramError, match=f"(?s){advice}") as error:
        tdsl.fuse(function)(X)
    assert f"test_never_stale.py, line {function.__code__.co_firstlineno}:\n  (lambda x:" in str(error.value)


@pytest.mark.parametrize("route", ["function", "method", "nested"])
def test_globals_are_read_at_each_call(route, monkeypatch):
    layer, inner = Layer(None), tdsl.fuse(shifted)
    fused = tdsl.fuse(
        {"function": shifted, "method": lambda x: layer.with_globals(x), "nested": lambda x: inner(x)}[route]
    )
    monkeypatch.setitem(globals(), "WEIGHTS", np.ones(3))
    assert fused(X).tolist() == [3, 0, 5]
    WEIGHTS[0] = 5
    assert fused(X).tolist() == [11, 0, 5]
    monkeypatch.setitem(globals(), "SCALE", 3)
    assert fused(X).tolist() == [16, 1, 6]
    monkeypatch.setitem(globals(), "WEIGHTS", np.array([[1], [0]]))
    assert fused(X).tolist() == [[4, 1, 6], [1, -2, 3]]


def test_closure_variables_are_read_at_each_call_and_a_new_array_needs_no_new_trace():
    options, activation, bias, traces = {"gain": 1.0, "w": np.ones(3)}, abs, np.zeros(3), 0

    @tdsl.fuse
    def fused(x):
        nonlocal traces
        traces += 1
        return activation(x) * options["gain"] * -options["w"] + bias / 2

    assert fused(X).tolist() == [-1, -2, -3]
    bias, options = np.full(3, 2.0), {"gain": 1.0, "w": -np.ones(3)}
    assert (fused(X).tolist(), traces) == ([2, 3, 4], 1)
    options["gain"] = 2.0
    assert fused(X).tolist() == [3, 5, 7]
    activation = tdsl.relu
    assert fused(X).tolist() == [3, 1, 7]


def test_a_users_module_is_followed():
    module = ModuleType("settings_of_a_test")
    module.gain, module.w = 2, np.ones(3)
    fused = tdsl.fuse(lambda x: x * (module.w * module.gain))
    assert fused(X).tolist() == [2, -4, 6]
    module.gain, module.w[0] = 3, 0
    assert fused(X).tolist() == [0, -6, 9]


def test_a_variable_that_the_function_changes_and_reads_stays_right():
    step = 0

    @tdsl.fuse
    def fused(x):
        nonlocal step
        step += 1
        return x * step

    assert [fused(X)[0] for _ in range(3)] == [1, 2, 3]


def test_an_objects_tensors_are_read_at_each_call_and_keep_their_gradients():
    layer = Layer(tdsl.zeros(3, "float64", requires_grad=True))
    for value in 0, 1:
        weights = layer.parameters["weights"] = tdsl.full(3, value, "float64", requires_grad=True)
        layer(X).sum().backward()
        np.testing.assert_allclose(weights.grad.numpy(), X * np.exp(value))


def test_an_array_that_is_reached_in_any_other_way_is_read_at_each_call():
    class Holder:
        array = np.ones((2, 3))

    fused = tdsl.fuse(lambda x: x * Holder.array[1, ::-1] + np.arange(3))
    assert fused(X).tolist() == [1, -1, 5]
    Holder.array[1, 0] = 0
    assert fused(X).tolist() == [1, -1, 2]
    assert len(fused.kernel(X).inputs) == 2


def test_a_constant_that_numpy_computes_from_an_array_out_of_reach_follows_it():
    @dataclass(slots=True)
    class Settings:
        own: np.ndarray
        shared = np.ones(3)

    settings = Settings(np.ones(3))
    fused = tdsl.fuse(tdsl.no_grad()(lambda x: x * (settings.own * 2) + Settings.shared.sum()))
    assert fused(X).tolist() == [5, -1, 9]
    settings.own[0] = 0
    assert fused(X).tolist() == [3, -1, 9]
    Settings.shared[0] = 0
    assert fused(X).tolist() == [2, -2, 8]


def test_a_trace_keeps_no_argument_alive():
    x, shapes = X.copy(), []
    fused, alive = tdsl.fuse(lambda x: shapes.append(x.shape) or x + 1), weakref.ref(x)
    fused(x)
    del x
    assert (alive(), shapes) == (None, [(3,)])


def test_random_ops_draw_as_they_do_unfused(monkeypatch):
    def function(x):
        noisy = x.dropout(0.5) + tdsl.randn(x.shape)
        return noisy[noisy > 0].sum() + tdsl.rand(2)

    monkeypatch.setattr("tdsl.ops.random._seeded", None)
    draws = []
    for each in function, tdsl.fuse(function):
        tdsl.manual_seed(0)
        draws.append([each(tdsl.tensor(X)).tolist() for _ in range(8)])
    np.testing.assert_allclose(*draws)


@pytest.mark.parametrize(
    "function",
    [
        lambda x: x + np.random.rand(3),
        lambda x: x + random.random(),
        lambda x: x + GENERATOR.normal(size=3),
        lambda x: x + np.random.default_rng().normal(size=3),
        lambda x, seed=None: x + (rng := np.random.default_rng(seed)).normal() * rng.normal(),
        lambda x: x + np.random.default_rng(None).normal(),
        lambda x: x + np.random.Generator(np.random.PCG64()).normal(),
        lambda x: x + np.random.RandomState(None).normal(),
        lambda x: x + GENERATOR.spawn(1)[0].normal(),
        lambda x, seed=None: x + random.Random(seed).random(),
        lambda x: x + random.SystemRandom().random(),
    ],
)
def test_other_random_numbers_are_refused(function):
    with pytest.raises(tdsl.ProgramError, match="use tdsl.rand"):
        tdsl.fuse(function)(X)


@pytest.mark.parametrize(
    "function",
    [
        lambda x: x.add_(1),
        lambda x: x[1:].__setitem__(0, 1),
        lambda x: np.exp(x, out=x),
        lambda x: np.copyto(x, 0),
        lambda x: x.unsqueeze_(0),
        lambda x: WEIGHTS.__iadd__(x),
        lambda x: np.zeros(3).__iadd__(x),
        lambda x: (x * x[:, None]).T.reshape(-1).add_(1),
    ],
)
def test_a_write_that_would_be_lost_is_refused(function):
    x = X.copy()
    with pytest.raises(tdsl.ArgumentError, match="cannot write|depends on strides"):
        tdsl.fuse(function)(x)
    assert (x.tolist(), WEIGHTS.tolist()) == (X.tolist(), [1, 1, 1])


def test_an_assignment_to_captured_state_is_refused():
    state, kept = np.zeros(3), []

    def accumulate(x):
        nonlocal state
        state = state + x
        return state

    with pytest.raises(tdsl.ArgumentError, match="cannot assign to state"):
        tdsl.fuse(accumulate)(X)
    assert state.tolist() == [0, 0, 0]
    with pytest.raises(tdsl.ArgumentError, match="cannot assign to kept"):
        tdsl.fuse(lambda x: kept.append(copy.copy(x)))(X)
    assert kept == []


def test_a_tensor_that_is_stored_in_an_object_or_an_argument_is_refused():
    layer, total = Layer(None), 0.0

    def add_up(x):
        nonlocal total
        total += x.sum()

    for function, others in (add_up, ()), (lambda x: setattr(layer, "last", x), ()), (lambda x, d: d.update(y=x), [{}]):
        with pytest.raises(tdsl.ArgumentError, match="cannot assign to"):
            tdsl.fuse(function)(X, *others)
    assert (total, [*vars(layer)]) == (0, ["parameters"])


def test_a_tensor_that_escapes_its_trace_says_so():
    kept = queue.SimpleQueue()
    tdsl.fuse(lambda x: kept.put(x))(X)
    with pytest.raises(tdsl.ProgramError, match="belongs to the trace"):
        kept.get() + 1


def test_a_trace_that_catches_an_error_serves_no_other_call():
    @tdsl.fuse
    def element(x, position):
        try:
            return x[position]
        except IndexError:
            return x[0] * 0

    assert [element(X, position) for position in (5, 2, 5, 1)] == [0, 3, 0, -2]


def test_another_threads_random_numbers_are_no_concern():
    has_begun, has_drawn, may_end = threading.Event(), threading.Event(), threading.Event()
    thread = threading.Thread(target=lambda: (has_begun.wait(), np.random.rand(), has_drawn.set(), may_end.wait()))
    thread.start()
    try:
        assert tdsl.fuse(lambda x: has_begun.set() or has_drawn.wait() * x)(X).tolist() == X.tolist()
    finally:
        may_end.set()
        thread.join()


def test_filling_a_numpy_array_says_what_to_write():
    with pytest.raises(tdsl.ProgramError, match="np.zeros_like"):
        tdsl.fuse(lambda x: np.zeros(3).__setitem__(0, x[0]))(X)


def test_an_iterator_is_refused():
    batches = iter(range(9))
    with pytest.raises(tdsl.ProgramError, match="next item"):
        tdsl.fuse(lambda x: x * next(batches))(X)


class Model:
    rate = 2

    def __init__(self):
        self.training, self.bias, self.steps = True, None, 0

    @property
    def scale(self):
        return SCALE

    @staticmethod
    def doubled():
        return WEIGHTS * 2

    def through_helper(self, x):
        return shifted(x)

    def step(self, x):
        self.steps += 1
        return x * self.steps


@pytest.mark.parametrize(
    "make, use, change",
    [
        (Model, lambda x, m: x * m.scale, lambda m: globals().update(SCALE=5)),
        (Model, lambda x, m: x * m.doubled(), lambda m: WEIGHTS.fill(3)),
        (Model, lambda x, m: m.through_helper(x), lambda m: WEIGHTS.fill(3)),
        (Model, lambda x, m: x if m.training else -x, lambda m: setattr(m, "training", False)),
        (Model, lambda x, m: x if m.bias is None else x + m.bias, lambda m: setattr(m, "bias", X)),
        (Model, lambda x, m: x * m.rate, lambda m: setattr(m, "rate", 3)),
        (lambda: defaultdict(float, w=np.ones(3)), lambda x, d: x * (d["w"] * 2), lambda d: d["w"].fill(3)),
        (lambda: deque([X]), lambda x, q: x + sum(q), lambda q: q.append(X)),
        (set, lambda x, s: -x if "negate" in s else x, lambda s: s.add("negate")),
        (lambda: [1.0] * 2000, lambda x, table: x * table[7], lambda table: table.insert(7, 2.0)),
        (lambda: Namespace(rate=1), lambda x, options: x * options.rate, lambda options: setattr(options, "rate", 2)),
    ],
)
def test_a_change_is_noticed_by_whatever_route_it_is_reached(make, use, change, monkeypatch):
    monkeypatch.setitem(globals(), "WEIGHTS", np.ones(3))
    monkeypatch.setitem(globals(), "SCALE", 2)
    state = make()
    fused = tdsl.fuse(lambda x: use(x, state))
    before = fused(X).tolist()
    change(state)
    assert before != fused(X).tolist() == use(X, state).tolist()


def test_state_that_the_function_changes_and_reads_stays_right():
    log, step = [], tdsl.fuse(Model().step)
    logged = tdsl.fuse(lambda x: log.append(0) or x * len(log))
    assert [(step(X)[0], logged(X)[0]) for _ in range(3)] == [(1, 1), (2, 2), (3, 3)]


def test_an_attribute_that_the_function_does_not_read_needs_no_new_trace():
    model, traces = Model(), []
    fused = tdsl.fuse(lambda x: traces.append(0) or x * model.training)
    for model.steps in range(3):
        fused(X)
    assert len(traces) == 1


def test_a_long_python_loop_is_refused(monkeypatch):
    monkeypatch.setattr("tdsl.fusing.tracing.MOST_OPS", 50)
    with pytest.raises(tdsl.ProgramError, match="at most 50 ops"):
        tdsl.fuse(lambda x: sum(x for _ in range(10**9)))(X)


def test_a_generator_needs_a_seed():
    def function(x, seed):
        return x + np.random.default_rng(seed).normal() + random.Random(seed).random()

    seed = random.Random.seed
    with pytest.raises(tdsl.ProgramError, match=r"return x \+ np.random.default_rng\(seed\)"):
        tdsl.fuse(function)(X, None)
    assert random.Random.seed is seed
    np.testing.assert_allclose(tdsl.fuse(lambda x: function(x, 2**100))(X), function(X, 2**100))


def test_singledispatch_is_followed(monkeypatch):
    scaled = singledispatch(lambda x: x)
    scaled.register(np.ndarray, lambda x: x * SCALE)

    class Scaler:
        scaled = singledispatchmethod(lambda self, n: 0)
        scaled.register(int, lambda self, n: n * SCALE)

    scaler = Scaler()
    by_function, by_method = tdsl.fuse(lambda x: scaled(x + 0)), tdsl.fuse(lambda x: x * scaler.scaled(1))
    for scale in 2, 5:
        monkeypatch.setitem(globals(), "SCALE", scale)
        assert by_function(X)[0] == by_method(X)[0] == scale
    scaled.register(np.ndarray, lambda x: -x)
    assert by_function(X)[0] == -1
