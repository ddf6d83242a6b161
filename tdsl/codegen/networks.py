"""Generates a `Network`: minima and maxima that find the value at a place, in each lane of a vector.

Those cannot tell equal values apart. Where that matters, the values are then counted off in order, to find the one at
that place. For floats it is so only if the value is a zero, or an infinity that a NaN may stand behind.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial, reduce

from tdsl.codegen.instructions import Instructions, literal
from tdsl.ir.dtype import DType, Kind
from tdsl.ir.index import Network
from tdsl.ir.loops import FLAG, If, Intrinsic, Value
from tdsl.ir.networks import comparators
from tdsl.support.records import record

_COUNT = DType.int32
_NONE = literal(0, _COUNT)


@record
class Pick:
    """The greater or the lesser of two values that have been computed. If `a` is NaN, it is `b`."""

    a: Value
    b: Value
    is_greater: bool


def network_value(network: Network, ops: Instructions, operands: Sequence[Value], known: dict[Pick, Value]) -> Value:
    """`operands` are the values of its children. Neighbouring windows share comparisons through `known`."""
    *values, rank, beyond = operands
    values, taken = values[: len(network.values)], values[len(network.values) :]
    writer = _Writer(network, ops, values, taken, rank)
    found = writer.ranked(known)
    if network.gives_position:
        found = writer.position(found)
    elif writer.is_float:
        found = writer.exact(found)
    if network.place is not None and not taken:
        return found
    rank, count = (writer.after(taken), _NONE) if taken else (rank, literal(len(values), _COUNT))
    return ops.select(ops.apply("lt", _COUNT, rank, count), found, beyond)


class _Writer:
    def __init__(
        self, network: Network, ops: Instructions, values: Sequence[Value], taken: Sequence[Value], rank: Value
    ) -> None:
        self._ops, self._let, self._values, self._taken, self._rank = ops, ops.code.let, values, taken, rank
        self._dtype = network.values[0].dtype
        self._place = network.place
        self._is_rising = network.order == "min"
        self.is_float = self._dtype.kind is Kind.FLOAT
        self._first = literal(-math.inf if self._is_rising else math.inf, self._dtype) if self.is_float else None

    def ranked(self, known: dict[Pick, Value]) -> Value:
        """The value at the place, in which a NaN is the infinity that comes first."""

        def pick(a: Value, b: Value, *, later: bool) -> Value:
            key = Pick(a, b, is_greater=later == self._is_rising)
            return known.get(key) or known.setdefault(key, self._pick(key))

        wires = [pick(each, self._first, later=True) if self._first else each for each in self._values]
        for each in comparators(len(wires), self._place):
            pair = wires[each.low], wires[each.high]
            if each.keeps_low:
                wires[each.low] = pick(*pair, later=False)
            if each.keeps_high:
                wires[each.high] = pick(*pair, later=True)
        if self._place is not None:
            return wires[self._place]
        found = wires[0]
        for place, wire in enumerate(wires[1:], start=1):
            found = self._let(self._ops.select(self._test("eq", self._rank, literal(place, _COUNT)), wire, found))
        return found

    def exact(self, found: Value) -> Value:
        """With the sign of the zero that is at the place, or NaN if one is."""
        ops, code, dtype, values = self._ops, self._ops.code, self._dtype, self._values
        found = ops.splat(found) if self._rank.type.vector else found
        result = code.variable(found, "ranked")
        with ExitStack() as stack:
            if found.type.vector:
                doubts: Value = Intrinsic(FLAG, (found,), f"any_zero_or_infinite_{found.type.code}")
                stack.enter_context(code.inside(If(doubts, [], [])))
                odd = [ops.apply("is_nan_or_minus_zero", dtype, ops.splat(each)) for each in values]
                doubts = ops.any(reduce(partial(self._logic, "bitor"), odd))  # plain zeros are common
            else:
                doubts = self._test("eq", ops.apply("add", dtype, found, found), found)
            stack.enter_context(code.inside(If(doubts, [], [])))
            is_nan = self._test("lt", self.after([self._test("ne", each, each) for each in values]), _NONE)
            number = self._counted_off(self._after_earlier(found), self._equals(found), values)
            code.assign(result, ops.select(is_nan, literal(math.nan, dtype), number))
        return result

    def position(self, found: Value) -> Value:
        left, matches = self._after_earlier(found), self._equals(found)
        if self.is_float:
            nans = [self._test("ne", each, each) for each in self._values]
            is_nan = self._test("lt", self.after(nans), _NONE)
            left = self._let(self._ops.select(is_nan, self._rank, left))
            is_number = self._logic("not", is_nan)
            matches = [
                self._logic("bitor", self._logic("bitand", is_nan, nan), self._logic("bitand", is_number, match))
                for nan, match in zip(nans, matches, strict=True)
            ]
        if self._taken:
            matches = list(map(partial(self._logic, "bitand"), matches, self._taken))
        return self._counted_off(left, matches, [literal(n, _COUNT) for n in range(len(matches))])

    def after(self, tests: Sequence[Value]) -> Value:
        """The rank, less the number of tests that hold."""
        return reduce(self._less_one_if, tests, self._rank)

    def _after_earlier(self, found: Value) -> Value:
        """The place among the values that equal `found`."""
        is_later = partial(self._ops.apply, "ge" if self._is_rising else "le", self._dtype)
        return self.after([self._logic("not", is_later(each, found)) for each in self._values])

    def _equals(self, found: Value) -> list[Value]:
        return [self._test("eq", each, found) for each in self._values]

    def _counted_off(self, place: Value, matches: Sequence[Value], items: Sequence[Value]) -> Value:
        """The item at that place among those that match."""
        result = items[0]
        for match, item in zip(matches, items, strict=True):
            is_due = self._logic("bitand", match, self._test("ge", place, _NONE))
            result, place = self._let(self._ops.select(is_due, item, result)), self._less_one_if(place, match)
        return result

    def _less_one_if(self, count: Value, test: Value) -> Value:
        ops = self._ops
        step = ops.convert(test, _COUNT) if test.type.vector else ops.select(test, literal(-1, _COUNT), _NONE)
        return self._let(ops.apply("add", _COUNT, count, step))

    def _pick(self, pick: Pick) -> Value:
        ops, a, b, is_greater = self._ops, pick.a, pick.b, pick.is_greater
        if not self.is_float:
            return self._let(ops.apply("max" if is_greater else "min", self._dtype, a, b))
        if a.type.vector or b.type.vector:
            return self._let(ops.apply("greater" if is_greater else "lesser", self._dtype, a, b))
        return self._let(ops.select(self._test("gt" if is_greater else "lt", a, b), a, b))

    def _test(self, op: str, a: Value, b: Value) -> Value:
        return self._let(self._ops.apply(op, a.type.dtype, a, b))

    def _logic(self, op: str, *tests: Value) -> Value:
        return self._let(self._ops.apply(op, DType.bool, *tests))
