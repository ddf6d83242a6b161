"""Evaluates a rank by sorting. It keeps only the values that can still reach a place which is asked for."""

import math
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np

from tdsl.backends.numpy.points import OWNER, ListedPoints
from tdsl.backends.numpy.scope import MOST_POINTS, Evaluate, Frame, Scope
from tdsl.ir import faults
from tdsl.ir.index import Expr, Ranked
from tdsl.ir.reducers import REDUCERS

_Columns = list[Any]  # of the values that are sorted: their owners, the values, and the result that each would give


def ranked(expr: Ranked, scope: Scope, compile: Callable[[Expr, Scope], Evaluate]) -> Evaluate:
    """The values of one point of `scope` have one owner, and so do those of points that differ only in their rank."""
    row = REDUCERS[expr.op]
    sorted_by = expr.with_children((*expr.children[:-2], expr.beyond, expr.beyond)).free
    points = ListedPoints(expr.ranges, expr.condition, scope.narrowed(sorted_by), compile)
    parts = [
        compile(each, points.scope) for each in (expr.body, expr.ranges[0].index if row.position_of else expr.body)
    ]
    rank, beyond = compile(expr.rank, scope), compile(expr.beyond, scope)
    descending = (row.position_of or row.name) == "max"

    def members(frame: Frame) -> Iterator[_Columns]:
        for batch in points.blocks(frame):
            yield [batch[OWNER], *[np.broadcast_to(part(batch), len(batch[OWNER])) for part in parts]]

    def evaluate(frame: Frame) -> Any:
        shape = points.outer_shape(frame)
        ranks, owners = np.broadcast_arrays(rank(frame), np.arange(math.prod(shape)).reshape(shape))
        if ranks.min() < 0:
            raise faults.negative_rank(int(ranks[ranks < 0][0]), expr.span)
        result = np.full(ranks.shape, beyond(frame))
        for sorted_owners, _, answers in _sorted_runs(members(frame), descending, int(ranks.max())):
            first, end = (np.searchsorted(sorted_owners, owners, side) for side in ("left", "right"))
            found = ranks < end - first
            result[found] = answers[(first + np.where(found, ranks, 0))[found]]
        return result

    return evaluate


def _sorted_runs(batches: Iterable[_Columns], descending: bool, last_place: int) -> Iterator[_Columns]:
    """Batches in order. An owner that one of them leaves unfinished comes again in the next, with its best so far."""
    pending: list[_Columns] = []
    count, limit = 0, MOST_POINTS
    for batch in batches:
        pending.append(batch)
        if (count := count + len(batch[0])) > limit:
            yield (columns := _sorted(pending, descending))
            first = int(np.searchsorted(columns[0], columns[0][-1]))
            pending = [[each[first:][: last_place + 1] for each in columns]]
            count = len(pending[0][0])
            limit = MOST_POINTS + 2 * count
    if pending:
        yield _sorted(pending, descending)


def _sorted(batches: list[_Columns], descending: bool) -> _Columns:
    owners, values, answers = map(np.concatenate, zip(*batches, strict=True))
    keys = values if not descending else -values if values.dtype.kind == "f" else ~values
    order = np.lexsort((keys, values == values, owners))
    return [owners[order], values[order], answers[order]]
