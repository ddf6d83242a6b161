"""The proofs that a subscript stays in bounds throughout some nested ranges."""

import random

import pytest

from tdsl.ir.analysis.linear import ZERO, apply
from tdsl.ir.binding import unbound
from tdsl.ir.dtype import DType
from tdsl.ir.index import Range, Scalar, integer, new_index, substitute
from tdsl.passes.assumptions import Assumptions
from tdsl.passes.loops.subscripts import is_inside

N, T, I = Scalar(DType.int64, "n"), new_index("t"), new_index("i")


def is_proved(subscript, length, loops, n):
    return Assumptions(unbound({}, {"n": n})).holds(is_inside(subscript, integer(length), loops))


def values_of(subscript, loops, binding):
    if not loops:
        return [binding.value(subscript)]
    first, *rest = loops
    found = []
    for value in range(binding.value(first.start), binding.value(first.stop)):
        at = {first.index: integer(value)}
        inner = [Range(r.index, substitute(r.start, at), substitute(r.stop, at)) for r in rest]
        found += values_of(substitute(subscript, at), inner, binding)
    return found


def random_integer(rng, leaves, depth):
    if not depth or rng.random() < 0.25:
        return rng.choice([*leaves, *leaves, integer(rng.randint(-2, 3))])
    op = rng.choice(["add", "add", "sub", "sub", "mul", "min", "max", "floordiv", "mod"])
    return apply(op, *[random_integer(rng, leaves, depth - 1) for _ in range(2)])


def test_no_proof_is_wrong():
    rng, proofs = random.Random(0), 0
    for _ in range(1500):
        loops = tuple(
            Range(index, rng.choice([ZERO, random_integer(rng, known, 1)]), random_integer(rng, known, 2))
            for index, known in ((T, [N]), (I, [N, T]))
        )
        subscript, n, length = random_integer(rng, [N, T, I], 2), rng.randint(-2, 4), rng.randint(1, 8)
        if subscript.free and is_proved(subscript, length, loops, n):
            values = values_of(subscript, loops, unbound({}, {"n": n}))
            assert all(0 <= value < length for value in values), (subscript, loops, n, length)
            proofs += bool(values)
    assert proofs > 30


@pytest.mark.parametrize(("length", "holds"), [(10, True), (9, False)])
def test_indices_that_cancel_are_proved_exactly(length, holds):
    loops = Range(T, ZERO, N), Range(I, ZERO, apply("max", ZERO, apply("sub", N, T)))
    assert is_proved(apply("add", I, T), length, loops, 10) == holds


def test_a_bound_that_wraps_proves_nothing():
    loops = Range(T, ZERO, integer(4)), Range(I, ZERO, apply("mul", T, integer(-(2**62))))
    assert not is_proved(I, 5, loops, 0)
