"""Generates a `Network`: minima and maxima that find the value at a place, in each lane of a vector.

Those cannot tell equal values apart. Where that matters, the values are then counted off in order, to find the one at
that place. For floats it is so only if the value is a zero, or an infinity that a NaN may stand behind.
"""

import math
from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial, reduce

from tdsl.codegen.instructions import Instructions, literal
from tdsl.ir.dtype import DType, Kind
from tdsl.ir.index import Network
from tdsl.ir.loops import If, Value
from tdsl.ir.networks import comparators

_COUNT = DType.int32


def network_value(network: Network, ops: Instructions, operands: Sequence[Value]) -> Value:
    """`operands` are the values of its children."""
    *values, rank, beyond = operands
    values, taken = values[: len(network.values)], values[len(network.values) :]
    writer = _Writer(network, ops, values, taken, rank)
    found = writer.ranked()
    if network.gives_position:
        found = writer.counted_off(found, [literal(n, _COUNT) for n in range(len(values))])
    elif writer.is_float:
        found = writer.exact(found)
    if network.place is not None and not taken:
        return found
    count = writer.count(taken) if taken else literal(len(values), _COUNT)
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

    def ranked(self) -> Value:
        """The value at the place, in which a NaN is the infinity that comes first."""
        wires = [self._pick(each, self._first, later=True) if self._first else each for each in self._values]
        for each in comparators(len(wires), self._place):
            pair = wires[each.low], wires[each.high]
            if each.keeps_low:
                wires[each.low] = self._pick(*pair, later=False)
            if each.keeps_high:
                wires[each.high] = self._pick(*pair, later=True)
        if self._place is not None:
            return wires[self._place]
        found = wires[0]
        for place, wire in enumerate(wires[1:], start=1):
            found = self._let(self._ops.select(self._test("eq", self._rank, literal(place, _COUNT)), wire, found))
        return found

    def exact(self, found: Value) -> Value:
        assert self._first
        ops, code = self._ops, self._ops.code
        result = code.variable(found, "ranked")
        doubts = self._logic("bitor", *[self._test("eq", found, x) for x in (literal(0, self._dtype), self._first)])
        with ExitStack() as stack:
            stack.enter_context(code.inside(If(ops.any(doubts) if doubts.type.vector else doubts, [], [])))
            if doubts.type.vector:  # plain zeros are common, and need no counting
                odd = [ops.apply("is_nan_or_minus_zero", self._dtype, ops.splat(each)) for each in self._values]
                stack.enter_context(code.inside(If(ops.any(reduce(partial(self._logic, "bitor"), odd)), [], [])))
            code.assign(result, self.counted_off(found, self._values))
        return result

    def counted_off(self, found: Value, items: Sequence[Value]) -> Value:
        """The item of the value at the place, which `ranked` has found."""
        ops, values = self._ops, self._values
        matches = [self._test("eq", each, found) for each in values]
        if self.is_float:
            nans = [self._test("ne", each, each) for each in values]
            is_nan = self._test("lt", self._rank, self.count(nans))
            is_number = self._logic("not", is_nan)
            matches = [
                self._logic("bitor", self._logic("bitand", is_nan, nan), self._logic("bitand", is_number, match))
                for nan, match in zip(nans, matches, strict=True)
            ]
        if self._taken:
            matches = list(map(partial(self._logic, "bitand"), matches, self._taken))
        no_earlier = "ge" if self._is_rising else "le"
        skipped = self.count([self._logic("not", self._test(no_earlier, each, found)) for each in values])
        if self.is_float:
            skipped = ops.select(is_nan, literal(0, _COUNT), skipped)
        left, result = self._let(ops.apply("sub", _COUNT, self._rank, skipped)), items[0]
        for match, item in zip(matches, items, strict=True):
            is_due = self._logic("bitand", match, self._test("ge", left, literal(0, _COUNT)))
            result = self._let(ops.select(is_due, item, result))
            left = self._let(ops.apply("sub", _COUNT, left, self.count([match])))
        return result

    def count(self, tests: Sequence[Value]) -> Value:
        ones = [self._ops.select(each, literal(1, _COUNT), literal(0, _COUNT)) for each in tests]
        return reduce(lambda a, b: self._let(self._ops.apply("add", _COUNT, a, b)), ones)

    def _pick(self, a: Value, b: Value, *, later: bool) -> Value:
        """The earlier or the later of two values in the order. If `a` is NaN, it is `b`."""
        ops, is_greater = self._ops, later == self._is_rising
        if not self.is_float:
            return self._let(ops.apply("max" if is_greater else "min", self._dtype, a, b))
        if a.type.vector or b.type.vector:
            return self._let(ops.apply("greater" if is_greater else "lesser", self._dtype, a, b))
        return self._let(ops.select(self._test("gt" if is_greater else "lt", a, b), a, b))

    def _test(self, op: str, a: Value, b: Value) -> Value:
        return self._let(self._ops.apply(op, a.type.dtype, a, b))

    def _logic(self, op: str, *tests: Value) -> Value:
        return self._let(self._ops.apply(op, DType.bool, *tests))
