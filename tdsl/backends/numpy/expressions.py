"""Turns an expression into a closure that evaluates it over one block."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from operator import itemgetter
from typing import Any

import numpy as np

from tdsl.backends.numpy import nans, ranks, reductions
from tdsl.backends.numpy.elementwise import onto_axis
from tdsl.backends.numpy.places import Bounds, Place
from tdsl.backends.numpy.scope import Evaluate, Frame, Scope
from tdsl.ir import faults
from tdsl.ir import index as ir
from tdsl.ir.analysis.facts import is_checked_power, is_risky
from tdsl.ir.array_reducers import array_reducer, packed
from tdsl.ir.binding import Binding
from tdsl.ir.casts import converter
from tdsl.ir.dtype import DType, Kind
from tdsl.ir.primitives import PRIMITIVES
from tdsl.ir.random import values_of
from tdsl.ir.reducers import REDUCERS, merged, partial_state

# Takes a frame and a mask, and gives a branch's value. Where the mask is false, the value is arbitrary.
Branch = Callable[[Frame, Any], Any]


class ExpressionCompiler:
    """The closures of one statement. Each gives a NumPy array or scalar of its expression's dtype."""

    def __init__(self, binding: Binding, roots: Sequence[ir.Expr], watch_nans: bool) -> None:
        self._binding, self._watch_nans = binding, watch_nans
        self._uses = Counter([*roots, *(child for expr in ir.walk(*roots) for child in expr.children)])
        self._compiled: dict[tuple[Scope, ir.Expr], Evaluate] = {}

    def compile(self, expr: ir.Expr, scope: Scope) -> Evaluate:
        if (scope, expr) not in self._compiled:
            evaluate = self._node(expr, scope)
            self._compiled[scope, expr] = _once(evaluate) if expr.children and self._uses[expr] > 1 else evaluate
        return self._compiled[scope, expr]

    def place(self, subscripts: tuple[ir.Expr, ...], unproven: frozenset[int], scope: Scope) -> Place:
        return Place(subscripts, unproven, scope, partial(self.compile, scope=scope))

    def branch(self, arm: ir.Expr, scope: Scope) -> Branch:
        """Evaluates `arm` everywhere if that is harmless, and else only where it is taken. It is taken somewhere."""
        outer = scope.narrowed(arm.free)
        if not outer.axes or not self._has_effects(arm):
            everywhere = self.compile(arm, scope)
            return lambda frame, taken: everywhere(frame)
        grid, listed = outer.grid(), self.compile(arm, outer.as_list(outer.points()))
        used, dtype = outer.axes_of(arm.free), arm.dtype.numpy

        def evaluate(frame: Frame, taken: Any) -> Any:
            shape, indices = grid(frame)
            unused = tuple([-1 - axis for axis in range(taken.ndim) if axis not in used])
            taken = taken.any(unused, keepdims=True)
            taken = np.broadcast_to(taken.reshape(taken.shape[-len(shape) :]), shape)
            values = np.zeros(shape, dtype)
            values[taken] = listed(frame | {serial: index[taken] for serial, index in indices.items()})
            return values

        return evaluate

    def _has_effects(self, expr: ir.Expr) -> bool:
        """Whether evaluating `expr` where it is not wanted could raise, or loop for ever."""
        ranges = (r for node in ir.walk(expr) if isinstance(node, ir.Reduce | ir.Ranked) for r in node.ranges)
        return self._watch_nans or is_risky(expr) or not all(map(self._is_fixed, ranges))

    def _is_fixed(self, bounds: ir.Range) -> bool:
        return not any(
            isinstance(node, ir.Index | ir.Read | ir.Random | ir.Reduce | ir.Ranked)
            or (isinstance(node, ir.Scalar) and node.name not in self._binding.specialised_on)
            or is_checked_power(node)
            for node in ir.walk(bounds.start, bounds.stop)
        )

    def _node(self, expr: ir.Expr, scope: Scope) -> Evaluate:
        match expr:
            case ir.Literal() | ir.Size():
                constant = np.array(self._binding.value(expr), expr.dtype.numpy)
                return lambda frame: constant
            case ir.Scalar():
                return itemgetter(expr.name)
            case ir.Index():
                return scope.values(expr)
            case ir.Boundary():
                position, length = self.compile(expr.position, scope), self._binding.value(expr.length)
                return lambda frame: onto_axis(expr.mode, position(frame), length)
            case ir.Cast():
                operand, convert = self.compile(expr.operand, scope), converter(expr.operand.dtype, expr.to)
                return _widened(lambda frame: convert(operand(frame)), expr.to)
            case ir.Read():
                return self._read(expr, scope)
            case ir.Apply():
                return self._apply(expr, [self.compile(arg, scope) for arg in expr.args])
            case ir.Random():
                args = [self.compile(arg, scope) for arg in expr.args]
                return lambda frame: values_of(expr, [arg(frame) for arg in args])
            case ir.Where():
                return self._where(expr, scope)
            case ir.Reduce():
                return self._reduce(expr, scope.narrowed(expr.free))
            case ir.Ranked():
                own = scope.narrowed(expr.free)
                return reductions.remembered(ranks.ranked(expr, own, self.compile), expr.free, own)
            case ir.PartialState():
                values = [self.compile(each, scope) for each in expr.values]
                return lambda frame: packed([each(frame) for each in values])
        raise AssertionError(f"a {type(expr).__name__} cannot be evaluated")

    def _apply(self, expr: ir.Apply, operands: list[Evaluate]) -> Evaluate:
        function = PRIMITIVES[expr.op].numpy
        if is_checked_power(expr):
            function = partial(_checked_power, expr)
        elif self._watch_nans and expr.dtype.kind >= Kind.FLOAT:
            function = nans.watched_apply(expr, function)
        match operands:
            case [a]:
                return lambda frame: function(a(frame))
            case [a, b]:
                return lambda frame: function(a(frame), b(frame))
        return lambda frame: function(*[operand(frame) for operand in operands])

    def _where(self, expr: ir.Where, scope: Scope) -> Evaluate:
        condition = self.compile(expr.condition, scope)
        if not scope.axes_of(expr.condition.free):
            if_true, if_false = self.compile(expr.then, scope), self.compile(expr.otherwise, scope)
            return lambda frame: if_true(frame) if condition(frame) else if_false(frame)
        then, otherwise = self.branch(expr.then, scope), self.branch(expr.otherwise, scope)
        unused = expr.dtype.numpy.type(0)

        def evaluate(frame: Frame) -> Any:
            holds = condition(frame)
            count = np.count_nonzero(holds)
            return np.where(
                holds,
                then(frame, holds) if count else unused,
                otherwise(frame, ~holds) if count < holds.size else unused,
            )

        return evaluate

    def _read(self, expr: ir.Read, scope: Scope) -> Evaluate:
        name, place = expr.tensor.name, self.place(expr.subscripts, expr.unproven, scope)
        order = place.order
        widen = None if expr.tensor.dtype is expr.dtype else expr.dtype.numpy

        def fetch(frame: Frame, key: tuple[Any, ...]) -> Any:
            values = frame[name][key]
            if order:
                values = values.transpose(order)
            return values if widen is None else values.astype(widen)

        if not expr.unproven:
            key = place.constant_key
            if key is not None and not order and widen is None:
                return lambda frame: frame[name][key]
            return lambda frame: fetch(frame, place.key(frame))
        bounds = Bounds(expr.tensor, self._binding.shape(expr.tensor), expr.unproven, expr.span)

        def checked(frame: Frame) -> Any:
            key = place.key(frame)
            bounds.check(key)
            return fetch(frame, key)

        if expr.fill is None:
            return checked
        fill = self.branch(expr.fill, scope)

        def padded(frame: Frame) -> Any:
            key = place.key(frame)
            outside = bounds.outside(key)
            if outside is None:
                return fetch(frame, key)
            if outside.all():
                return fill(frame, outside)
            return np.where(outside, fill(frame, outside), fetch(frame, bounds.moved_inside(key, outside)))

        return padded

    def _reduce(self, expr: ir.Reduce, scope: Scope) -> Evaluate:
        evaluate = self._fold(expr, scope)
        if self._watch_nans and min(expr.dtype.kind, expr.body.dtype.kind) >= Kind.FLOAT:
            given_nan = ir.Reduce(DType.bool, "any", expr.ranges, ir.Apply(DType.bool, "isnan", (expr.body,)))
            evaluate = nans.watched_reduction(expr, evaluate, self._fold(given_nan, scope))
        return reductions.remembered(evaluate, expr.free, scope)

    def _fold(self, expr: ir.Reduce, scope: Scope) -> Evaluate:
        """Takes the leading fixed ranges, or else one range, and leaves the rest to an inner reduction."""
        fixed = [*map(self._is_fixed, expr.ranges), False].index(False)
        rest = expr.ranges[max(fixed, 1) :]
        body = merged(expr, (), partial_state(replace(expr, ranges=rest))).body if rest else expr.body
        body_in = partial(self.compile, body)
        combine = array_reducer(REDUCERS[expr.op], expr.body.dtype, expr.component)
        if fixed:
            value = self._binding.value
            ranges = [(r.index, range(value(r.start), value(r.stop))) for r in expr.ranges[:fixed]]
            return reductions.over_box(combine, ranges, scope, body_in)
        first = expr.ranges[0]
        start, stop = self.compile(first.start, scope), self.compile(first.stop, scope)
        return reductions.over_ragged(combine, first.index, start, stop, scope, body_in)


def _once(evaluate: Evaluate) -> Evaluate:
    """Keeps a value that is used several times in its block's frame."""

    def look_up(frame: Frame) -> Any:
        if evaluate not in frame:
            frame[evaluate] = evaluate(frame)
        return frame[evaluate]

    return look_up


def _widened(evaluate: Evaluate, stored: DType) -> Evaluate:
    dtype = stored.computed.numpy
    return evaluate if stored is stored.computed else lambda frame: evaluate(frame).astype(dtype)


def _checked_power(expr: ir.Apply, base: Any, exponent: Any) -> Any:
    negative = np.asarray(exponent)[exponent < 0]
    if negative.size:
        raise faults.negative_power(int(negative[0]), expr.span)
    return PRIMITIVES["pow"].numpy(base, exponent)
