"""Turns a statement into a closure that fills its target."""

import math
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

import numpy as np

from tdsl.backends.numpy import nans
from tdsl.backends.numpy.expressions import ExpressionCompiler
from tdsl.backends.numpy.places import Bounds
from tdsl.backends.numpy.points import ListedPoints
from tdsl.backends.numpy.scope import STATEMENT_POINTS, Frame, Loops, Scope
from tdsl.ir.analysis import facts
from tdsl.ir.analysis.effects import as_reduction
from tdsl.ir.binding import Binding
from tdsl.ir.dtype import DOUBLE, Kind
from tdsl.ir.index import Define, Index, Statement, Step, Update
from tdsl.ir.reducers import REDUCERS
from tdsl.passes.long_scatters import may_drift

Fill = Callable[[Frame], None]
_Writes = tuple[Any, Any]  # offsets into a target, and the value for each


def compile_statement(statement: Statement, binding: Binding, watch_nans: bool) -> Fill:
    """The target must be in the frame already. That of an update must be contiguous, and may be its base's array."""
    if isinstance(statement, Update):
        return _update(as_reduction(statement), binding, watch_nans)
    assert isinstance(statement, Define)
    return _define(statement, binding, watch_nans)


def _loops(statement: Statement, binding: Binding, steps: tuple[Step, ...] = ()) -> Loops:
    ranges: dict[Index, range] = {r.index: range(binding.value(r.stop)) for r in statement.ranges}
    walked = [(step.index, ranges.pop(step.index)[:: -1 if step.backwards else 1]) for step in steps]
    return Loops(Scope(), [*walked, *ranges.items()], STATEMENT_POINTS, len(walked))


def _define(statement: Define, binding: Binding, watch_nans: bool) -> Fill:
    loops, expressions = (
        _loops(statement, binding, statement.steps),
        ExpressionCompiler(binding, facts.expressions(statement), watch_nans),
    )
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


def _writes(statement: Update, binding: Binding, watch_nans: bool) -> Callable[[Frame], Iterator[_Writes]]:
    expressions = ExpressionCompiler(binding, facts.expressions(statement), watch_nans)
    loops = _loops(statement, binding) if facts.is_box(statement) else None
    points = loops or ListedPoints(statement.ranges, statement.condition, Scope(), expressions.compile)
    subscripts = [expressions.compile(subscript, points.scope) for subscript in statement.subscripts]
    value = expressions.compile(statement.value, points.scope)
    value_where = expressions.branch(statement.value, points.scope)
    shape = binding.shape(statement.target)
    bounds = Bounds(statement.target, shape, statement.unproven, statement.span)
    strides = [math.prod(shape[axis + 1 :]) for axis in range(len(shape))]

    def writes(frame: Frame) -> Iterator[_Writes]:
        for block in points.blocks(frame):
            key, lengths = [subscript(block) for subscript in subscripts], points.lengths(block)
            offsets = np.broadcast_to(sum([part * stride for part, stride in zip(key, strides, strict=True)]), lengths)
            outside = bounds.outside(key)
            if outside is None:
                yield offsets.ravel(), np.broadcast_to(value(block), lengths).flatten()
            elif not statement.padded:
                bounds.check(key)
            elif not outside.all():
                inside = np.broadcast_to(~outside, lengths)
                yield offsets[inside], np.broadcast_to(value_where(block, inside), lengths)[inside]

    return writes


def _update(statement: Update, binding: Binding, watch_nans: bool) -> Fill:
    writes, dtype = _writes(statement, binding, watch_nans), statement.target.dtype
    scatter: Callable[[Any, Any, Any], None] = np.put  # of several values for one element, it keeps the last
    if statement.op and (ufunc := REDUCERS[statement.op].ufunc):
        scatter = ufunc.at
        if watch_nans and dtype.kind >= Kind.FLOAT:
            scatter = nans.watched_scatter(scatter, statement.span)
    summed_in = (DOUBLE[dtype] if statement.op and _may_drift(statement, binding) else dtype).numpy
    base = statement.base.name
    reads_base = any(each.tensor == statement.base for each in facts.reads(*facts.expressions(statement)))

    def fill(frame: Frame) -> None:
        target, blocks = frame[statement.target.name], writes(frame)
        if target is not frame[base]:
            target[...] = frame[base]
        elif reads_base and len(first := list(islice(blocks, 2))) > 1:
            frame[base] = target.copy()  # the later blocks need the old values
            blocks = writes(frame)
        elif reads_base:
            blocks = iter(first)
        flat = target.reshape(-1).astype(summed_in, copy=False)
        for offsets, values in blocks:
            scatter(flat, offsets, values.astype(summed_in, copy=False))  # `at` is slow on mixed types
        if summed_in != target.dtype:
            target[...] = flat.reshape(target.shape)

    return fill


def _may_drift(update: Update, binding: Binding) -> bool:
    """Outside a box, how many values an element takes is not known before they are listed."""
    if facts.is_box(update):
        return may_drift(update, binding)
    has_repeats = not {r.index for r in update.ranges} <= set(update.subscripts)
    return has_repeats and update.op == "sum" and update.target.dtype in DOUBLE
