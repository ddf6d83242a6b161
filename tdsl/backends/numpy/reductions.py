"""Runs a reduction over its ranges, block by block."""

from collections.abc import Callable
from functools import partial

import numpy as np

from tdsl.backends.numpy.points import ENDLESS
from tdsl.backends.numpy.scope import MOST_POINTS, STATEMENT_POINTS, Evaluate, Frame, Loops, Scope
from tdsl.ir.array_reducers import ArrayReducer, LeadingAxes, Runs
from tdsl.ir.index import Index

KEPT = object()  # a frame's key for what `remembered` keeps during one statement
_MOST_KEPT = 1 << 21
_COST_OF_AN_ENTRY = 32


def over_box(
    reducer: ArrayReducer, ranges: list[tuple[Index, range]], outer: Scope, body_in: Callable[[Scope], Evaluate]
) -> Evaluate:
    """A reduction whose bounds are known before anything runs."""
    loops = Loops(outer, ranges, MOST_POINTS)
    if loops.empty:
        with np.errstate(all="ignore"):  # a row may finish with 0 / 0
            nothing = reducer.finish(reducer.start(lambda: np.int64(-1)))
        return lambda frame: nothing
    body, groups = body_in(loops.scope), LeadingAxes(loops.new_axes)
    positions = loops.scope.values(ranges[0][0])
    rank, added = len(loops.scope.widths), len(loops.new_axes)

    def evaluate(frame: Frame) -> object:
        state = None
        for block in loops.blocks(frame):
            values, lengths = body(block), loops.lengths(block)
            if values.ndim != rank or values.shape[:added] != lengths:
                shape = (1,) * (rank - values.ndim) + values.shape
                values = np.broadcast_to(values, lengths + shape[added:])
            summary = reducer.summarise(values, groups, partial(positions, block))
            state = summary if state is None else reducer.merge(state, summary)
        assert state
        return reducer.finish(state)

    return evaluate


def over_ragged(
    reducer: ArrayReducer,
    index: Index,
    start: Evaluate,
    stop: Evaluate,
    outer: Scope,
    body_in: Callable[[Scope], Evaluate],
) -> Evaluate:
    """A reduction whose bounds differ from one outer point to the next: all their terms form one list."""
    grid, body = outer.grid(), body_in(outer.as_list(STATEMENT_POINTS, index))

    def evaluate(frame: Frame) -> object:
        shape, indices = grid(frame)
        starts, stops = (np.broadcast_to(bound(frame), shape).ravel() for bound in (start, stop))
        start_state = reducer.start(lambda: np.where(stops > starts, starts, -1))
        state = tuple([np.full(starts.shape, part) for part in start_state])
        live = np.flatnonzero(stops > starts)
        counts = np.minimum((stops - starts)[live].view(np.uint64), ENDLESS).view(np.int64)
        ends = np.cumsum(counts)
        begins = ends - counts
        indices = {serial: values.ravel() for serial, values in indices.items()}
        total = int(counts.sum())
        for low in range(0, total, STATEMENT_POINTS):
            high = min(low + STATEMENT_POINTS, total)
            part = slice(np.searchsorted(ends, low, "right"), np.searchsorted(ends, high, "left") + 1)
            points = live[part]
            runs = Runs(np.minimum(ends[part], high) - np.maximum(begins[part], low))
            block = frame | {serial: runs.spread(values[points]) for serial, values in indices.items()}
            block[index.serial] = np.arange(low, high) + runs.spread(starts[points] - begins[part])
            values = np.broadcast_to(body(block), high - low)
            summary = reducer.summarise(values, runs, partial(block.get, index.serial))
            merged = reducer.merge(tuple([whole[points] for whole in state]), summary)
            for whole, changed in zip(state, merged, strict=True):
                whole[points] = changed
        return reducer.finish(state).reshape(shape)

    return evaluate


def remembered(evaluate: Evaluate, free: frozenset[Index], scope: Scope) -> Evaluate:
    """Caches a reduction that an enclosing loop would repeat, as `i` would in `y[i,j] = x[i,j] - mean_k x[k,j]`."""
    if scope.stepping <= free or scope.listed & free:
        return evaluate
    serials = [index.serial for index in free]
    most = _MOST_KEPT // (scope.points() + _COST_OF_AN_ENTRY)

    def look_up(frame: Frame) -> object:
        kept = frame[KEPT].setdefault(evaluate, {})
        key = tuple([getattr(frame[serial], "start", frame[serial]) for serial in serials])
        if key not in kept:
            if len(kept) >= most:
                kept.clear()
            kept[key] = evaluate(frame)
        return kept[key]

    return look_up
