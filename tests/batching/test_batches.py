"""Batched kernels, against formulas and against one call for each member."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import tdsl
import tdsl.autodiff.batching  # now, or it could keep the size of a ring that a test has replaced
from tdsl.autodiff.loops import tapes
from tdsl.call.arguments import type_of
from tdsl.call.derived import bind_types, derive, name_of, named
from tdsl.call.transforms import Adjoint, Batched
from tdsl.ir.analysis.dataflow import tensors_made
from tdsl.ir.index import integer
from tdsl.kernel import runner_of

DOUBLING = "y = x\nfor k < 10**9 while y < 1000:\n    y := y * c"
both_back_ends = pytest.mark.parametrize("backend", ["numpy", "cython"])


def batch(text, names, backend="numpy", numbers=""):
    one = runner_of(tdsl.compile(text, backend=backend))
    return derive(one, Batched(*[tuple(map(one.source.inputs.index, each.split())) for each in (names, numbers)]))


def call(runner, **inputs):
    return runner.run([inputs[name] for name in runner.source.inputs])


def bound(runner, **inputs):
    return bind_types(runner, [type_of(inputs[name], name) for name in runner.source.inputs])


def test_what_the_members_share_is_computed_once_and_returned_for_each():
    many = batch("t[k] = exp(w[k]); y = sum_k t[k]*x[k]; s = sum_k t[k]; return y, s", "x")
    x, w = np.arange(12.0).reshape(4, 3), np.array([0.0, 1.0, 2.0])
    y, s = call(many, x=x, w=w)
    assert_allclose(y, x @ np.exp(w))
    assert_allclose(s, [np.exp(w).sum()] * 4)
    binding = bound(many, x=x, w=w)
    assert [binding.shape(each) for each in tensors_made(binding.program.body) if each.label == "t"] == [(3,)]


@both_back_ends
def test_a_member_that_has_stopped_reads_nothing(backend):
    walk = batch("at = start; n = 0\nfor k < 9 while at >= 0:\n    at := to[at]; n += 1\nreturn n", "start", backend)
    assert call(walk, start=np.array([0, 2, -1, 1]), to=np.array([1, 2, -1]))[0].tolist() == [3, 1, 0, 2]
    with pytest.raises(tdsl.BoundsError, match=r"(?s)subscript 7 is outside to.*to\[at\]"):
        call(walk, start=np.array([0, 7]), to=np.array([1, 2, -1]))


@both_back_ends
def test_a_member_stays_stopped_when_its_condition_would_hold_again(backend):
    many = batch("n = 0\nfor k < 4 while go[k]:\n    n += 1", "go", backend)
    assert call(many, go=np.array([[1, 0, 1, 1], [0, 1, 1, 1], [1, 1, 1, 1]], bool))[0].tolist() == [1, 0, 4]


@both_back_ends
def test_a_member_that_has_stopped_adds_no_nan_to_a_gradient(backend):
    many = batch("y = x\nfor k < 3 while y > 1:\n    root = sqrt(y)\n    y := root", "x", backend)
    (gradient,) = derive(many, Adjoint((0,), (0,))).run([np.array([-1.0, 0.0, 256.0]), np.ones(3)])
    assert_allclose(gradient, [1, 1, 256 ** (1 / 8 - 1) / 8])


@both_back_ends
def test_each_member_of_an_adjoint_fills_its_tapes_again_as_it_needs(backend, monkeypatch):
    monkeypatch.setattr(tapes, "_RING_STEPS", integer(2))
    monkeypatch.setattr(tapes, "RING_ELEMENTS", integer(0))
    one = runner_of(tdsl.compile(f"{DOUBLING}\n# with room for two steps", backend=backend))
    x, steps = np.array([2000.0, 600.0, 1.0, 40.0]), np.array([0, 1, 10, 5])
    d_x, d_c = derive(derive(one, Adjoint((0, 1), (0,))), Batched((0,))).run([x, 2.0, np.array(1.0)])
    assert_array_equal(d_x, 2.0**steps)
    assert_array_equal(d_c, x * steps * 2.0 ** (steps - 1))


def test_the_members_of_an_adjoint_share_the_room_for_tapes():
    many = derive(derive(runner_of(tdsl.compile(DOUBLING)), Adjoint((0, 1), (0,))), Batched((0,)))
    binding = bound(many, x=np.ones(10_000), c=2.0, d_y=np.array(1.0))
    assert max(np.prod(binding.shape(each)) for each in tensors_made(binding.program.body)) < 40 * 10_000


def test_each_member_draws_what_a_call_of_its_own_would():
    text, x = "y[...] = x[...] + uniform(seed, ...)", np.zeros((2, 3))
    alone = [tdsl.compile(text, backend="numpy")(x=x, seed=seed) for seed in (5, 6)]
    assert_array_equal(call(batch(text, "x"), x=np.stack([x, x]), seed=5)[0], [alone[0]] * 2)
    assert_array_equal(call(batch(text, "seed"), x=x, seed=np.array([5, 6]))[0], alone)


def test_shapes_and_assertions_are_those_of_one_member():
    many = batch('assert shape(x,0) % 2 == 0, "x must be even"\ny[i] = x[2*i] + shape(x,0)', "x")
    assert call(many, x=np.zeros((3, 4)))[0].tolist() == [[4, 4]] * 3
    with pytest.raises(tdsl.ShapeError, match="x must be even"):
        call(many, x=np.zeros((4, 3)))
    with pytest.raises(tdsl.ShapeError, match=r"b \(axis 0\) is 1 long, but must be 2"):
        call(batch("y = a + b", "a b"), a=np.zeros(2), b=np.zeros(1))


@both_back_ends
@pytest.mark.parametrize("length", [0, 1])
def test_a_short_batch(backend, length):
    (y,) = call(batch(DOUBLING, "x", backend), x=np.full(length, 300.0), c=2.0)
    assert_array_equal(y, np.full(length, 1200.0), strict=True)


def test_a_batch_of_numbers_is_weakly_typed():
    x, scales = np.ones(2, np.float16), np.array([2.0, 3.0], np.float32)
    for numbers, dtype in (("s", np.float16), ("", np.float32)):
        (y,) = call(batch("y[i] = x[i] * s", "s", numbers=numbers), x=x, s=scales)
        assert_array_equal(y, np.array([[2, 2], [3, 3]], dtype), strict=True)


@pytest.mark.parametrize("numbers", ["", "n"])
@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("y[i<n] = i", "a shape may depend on shapes and integer scalars, never on array data"),
        ("y = 0\nfor t < n:\n    y += t", "a loop's bounds may use"),
        ("assert n > 1\ny = n", "an assertion is checked before anything runs"),
    ],
)
def test_a_batched_scalar_cannot_decide_what_is_checked_before_the_call(text, message, numbers):
    with pytest.raises(tdsl.ProgramError, match=f"(?s){message}"):
        call(batch(text, "n", numbers=numbers), n=np.array([2, 3]))


def test_a_batched_scalar_may_bound_a_reduction_and_be_a_position():
    many = batch("y = sum_{k<n} x[k] + 100*x[int64(n)]", "n")
    assert call(many, x=np.array([1, 2, 3]), n=np.array([0, 2]))[0].tolist() == [100, 303]


def test_a_batch_of_batches_is_rebuilt_from_its_name():
    table = derive(batch("y = a - b", "b"), Batched((0,)))
    rebuilt = named(name_of(table) + " ")
    assert rebuilt is not table
    assert call(rebuilt, a=np.array([10, 20]), b=np.array([1, 2, 3]))[0].tolist() == [[9, 8, 7], [19, 18, 17]]
