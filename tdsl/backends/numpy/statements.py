"""Turns a statement into a closure that fills its target."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from tdsl.backends.numpy import nans
from tdsl.backends.numpy.expressions import ExpressionCompiler
from tdsl.backends.numpy.places import Bounds
from tdsl.backends.numpy.scope import STATEMENT_POINTS, Frame, Loops, Scope
from tdsl.ir.analysis.effects import as_reduction
from tdsl.ir.binding import Binding
from tdsl.ir.dtype import DOUBLE, Kind
from tdsl.ir.index import Define, Index, Statement, Step, Update
from tdsl.ir.reducers import REDUCERS
from tdsl.passes.long_scatters import may_drift

Fill = Callable[[Frame], None]


def compile_statement(statement: Statement, binding: Binding, watch_nans: bool) -> Fill:
    """The target must be in the frame already, and for an update be contiguous."""
    if isinstance(statement, Update):
        return _update(as_reduction(statement), binding, watch_nans)
    assert isinstance(statement, Define)
    return _define(statement, binding, watch_nans)


def _loops(statement: Statement, binding: Binding, steps: tuple[Step, ...] = ()) -> Loops:
    ranges: dict[Index, range] = {r.index: range(binding.value(r.stop)) for r in statement.ranges}
    walked = [(step.index, ranges.pop(step.index)[:: -1 if step.backwards else 1]) for step in steps]
    return Loops(Scope(), [*walked, *ranges.items()], STATEMENT_POINTS, len(walked))


def _define(statement: Define, binding: Binding, watch_nans: bool) -> Fill:
    loops, expressions = _loops(statement, binding, statement.steps), ExpressionCompiler(binding, statement, watch_nans)
    value = expressions.compile(statement.value, loops.scope)
    place = expressions.place(statement.subscripts, frozenset(), loops.scope)
    name, order = statement.target.name, place.order

    def fill(frame: Frame) -> None:
        target = frame[name]
        for block in loops.blocks(frame):
            if order:
                target[place.key(block)].transpose(order)[...] = value(block)
            else:
                target[place.key(block)] = value(block)

    return fill


def _update(statement: Update, binding: Binding, watch_nans: bool) -> Fill:
    loops, expressions = _loops(statement, binding), ExpressionCompiler(binding, statement, watch_nans)
    subscripts = [expressions.compile(subscript, loops.scope) for subscript in statement.subscripts]
    value = expressions.compile(statement.value, loops.scope)
    value_where = expressions.branch(statement.value, loops.scope)
    shape = binding.shape(statement.target)
    bounds = Bounds(statement.target, shape, statement.unproven, statement.span)
    strides = [math.prod(shape[axis + 1 :]) for axis in range(len(shape))]
    ufunc = REDUCERS[statement.reducer].ufunc
    assert ufunc
    scatter: Callable[[Any, Any, Any], None] = ufunc.at
    if watch_nans and statement.target.dtype.kind >= Kind.FLOAT:
        scatter = nans.watched_scatter(scatter, statement.span)
    dtype = statement.target.dtype
    summed_in = (DOUBLE[dtype] if may_drift(statement, binding) else dtype).numpy

    def fill(frame: Frame) -> None:
        target = frame[statement.target.name]
        target[...] = frame[statement.base.name]
        flat = target.reshape(-1).astype(summed_in, copy=False)

        def add(offsets: Any, values: Any) -> None:
            scatter(flat, offsets, values.astype(summed_in, copy=False))  # `at` is slow on mixed types

        for block in loops.blocks(frame):
            key, lengths = [subscript(block) for subscript in subscripts], loops.lengths(block)
            offsets = np.broadcast_to(sum([part * stride for part, stride in zip(key, strides, strict=True)]), lengths)
            outside = bounds.outside(key)
            if outside is None:
                add(offsets.ravel(), np.broadcast_to(value(block), lengths).ravel())
            elif not statement.padded:
                bounds.check(key)
            elif not outside.all():
                inside = np.broadcast_to(~outside, lengths)
                add(offsets[inside], np.broadcast_to(value_where(block, inside), lengths)[inside])
        if summed_in != target.dtype:
            target[...] = flat.reshape(shape)

    return fill
