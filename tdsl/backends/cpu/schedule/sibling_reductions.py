"""Loop fusion within one statement: reductions that read the same data over equal ranges get the same indices.

The generator runs reductions with the same ranges in one loop, which loads each element once.
"""

from dataclasses import replace

from tdsl.ir.analysis.facts import has_reduction, reads
from tdsl.ir.analysis.linear import place_at
from tdsl.ir.dtype import Kind
from tdsl.ir.index import Expr, Index, Reduce, Where, rewrite
from tdsl.ir.nest import Nest
from tdsl.ir.reducers import REDUCERS

_MOST_FUSED = 4  # each needs registers of its own


def fuse_sibling_reductions(nest: Nest) -> Nest:
    """y[i] = sum_j a[i,j]*b[i,j] / sum_k a[i,k]**2   becomes   y[i] = sum_j a[i,j]*b[i,j] / sum_j a[i,j]**2"""
    loops: list[list[Reduce]] = []
    renamed: dict[Expr, Expr] = {}
    for each in _siblings(nest.body):
        for loop in loops:
            if len(loop) < _MOST_FUSED and (joined := _joined(each, loop)):
                renamed[each] = joined
                loop.append(joined)
                break
        else:
            loops.append([each])
    return replace(nest, body=rewrite(nest.body, lambda expr: renamed.get(expr, expr))) if renamed else nest


def _siblings(root: Expr) -> list[Reduce]:
    """The reductions that always run, and have none inside them or around them."""
    found, seen, pending = [], set(), [root]
    while pending:
        expr = pending.pop()
        if expr in seen or not has_reduction(expr):
            continue
        seen.add(expr)
        if not isinstance(expr, Reduce):
            pending += [expr.condition] if isinstance(expr, Where) else reversed(expr.children)
        elif _may_share(expr) and not expr.in_order and not any(map(has_reduction, expr.children)):
            found.append(expr)
    return found


def _may_share(reduction: Reduce) -> bool:
    """Of two integer sums, one might lose its byte lanes to the other. A filtered `min` or `max` has none."""
    is_filtered_extreme = REDUCERS[reduction.op].selects and isinstance(reduction.body, Where)
    return reduction.body.dtype.kind is Kind.FLOAT or is_filtered_extreme


def _joined(reduction: Reduce, loop: list[Reduce]) -> Reduce | None:
    """The reduction with the loop's indices, if it is alike and shares a load."""
    first = loop[0]
    if _outline(reduction) != _outline(first):
        return None
    indices: dict[Index, Expr] = {own.index: r.index for own, r in zip(reduction.ranges, first.ranges, strict=True)}
    body = place_at(reduction.body, indices)
    shares = any(not each.free <= first.free for each in set(reads(body)) & set(reads(*loop)))
    return replace(reduction, ranges=first.ranges, body=body) if shares else None


def _outline(reduction: Reduce) -> tuple[object, ...]:
    bounds = [(r.start, r.stop) for r in reduction.ranges]
    return bounds, reduction.free, reduction.dtype, reduction.body.dtype.size
