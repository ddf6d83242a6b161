"""Runs a recurrence that reduces over all its earlier steps in blocks, as BLAS solves a triangular system.

    x[i,c] = b[i,c] - sum_{j<i} L[i,j]*x[j,c]   becomes, for each block of i that starts at `now`,

    t0[i-now,c] = sum_{j<now} L[i,j]*x[j,c]
    x[i,c] = b[i,c] - (t0[i-now,c] + sum_{now<=j<i} L[i,j]*x[j,c])

The first nest has nearly all the work. Its rows do not wait for each other, so it gets register tiles or vectors of i.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from tdsl.ir.analysis.facts import has_read, has_reduction, is_plain, reads
from tdsl.ir.analysis.linear import ZERO, apply, linear, minus, place_at, plus
from tdsl.ir.analysis.signature import SHORT, most
from tdsl.ir.copying import transplant
from tdsl.ir.dtype import DType
from tdsl.ir.index import (
    Define,
    Expr,
    Index,
    Range,
    Read,
    Reduce,
    Tensor,
    Where,
    integer,
    new_index,
    read,
    rewrite,
    walk,
)
from tdsl.ir.nest import NOW, MarchWindow, Nest, Write
from tdsl.ir.reducers import REDUCERS
from tdsl.lower.groups import Group, Member, Times, with_own_tiles
from tdsl.lower.guards import is_speculable

_BLOCK = 32  # steps


def group_substitutions(nests: Sequence[Nest], fuse: Callable[[Sequence[Nest]], list[Group]]) -> list[Group]:
    """`fuse` groups the nests between those that run in blocks."""
    groups, waiting = list[Group](), list[Nest]()
    for nest in nests:
        if reductions := _over_earlier_steps(nest):
            groups, waiting = [*groups, *fuse(waiting), _in_blocks(nest, reductions)], []
        else:
            waiting.append(nest)
    return with_own_tiles([*groups, *fuse(waiting)]) if groups else fuse(nests)


def _over_earlier_steps(nest: Nest) -> list[Reduce]:
    """The reductions whose terms stay the same from step to step, while one bound lets more of them in."""
    if not (nest.is_recurrence and all(map(is_plain, nest.ranges)) and most(_steps(nest)) > SHORT):
        return []
    step, own = nest.ordered[0], {r.index for r in nest.ranges}

    def may_split(expr: Reduce) -> bool:
        earlier = [each for each in reads(expr) if each.tensor == nest.target]
        if not (earlier and REDUCERS[expr.op].combine and expr.free <= own) or expr.in_order:
            return False
        bounds = expr.ranges[0].start, expr.ranges[0].stop
        inner = [bound for r in _ranges_in(expr) if r is not expr.ranges[0] for bound in (r.start, r.stop)]
        if any(step in each.free for each in (*earlier, *inner)) or any(map(has_read, bounds)):
            return False
        rises = [linear(bound).terms.get(step, 0) for bound in bounds]
        is_linear = all(step not in linear(bound).without(step).expr().free for bound in bounds)
        return is_linear and rises in ([0, 1], [-1, 0]) and is_speculable(expr)

    return [] if nest.window else list(filter(may_split, _outermost_reductions(nest.write.value)))


def _steps(nest: Nest) -> Range:
    return next(r for r in nest.ranges if r.index == nest.ordered[0])


def _ranges_in(root: Expr) -> list[Range]:
    return [r for expr in walk(root) if isinstance(expr, Reduce) for r in expr.ranges]


def _outermost_reductions(expr: Expr) -> list[Reduce]:
    """Those outside guards, which alone make the reads under them safe."""
    if isinstance(expr, Reduce):
        return [expr]
    children = expr.children[:1] if isinstance(expr, Where) and expr.guard else expr.children
    return list(
        dict.fromkeys(each for child in filter(has_reduction, children) for each in _outermost_reductions(child))
    )


def _in_blocks(nest: Nest, reductions: list[Reduce]) -> Group:
    steps, axes = _steps(nest), Group.alone(nest).axes
    members, private, parts = [], {}, dict[Expr, Expr]()
    for number, reduction in enumerate(reductions):
        far, near = _split(reduction, steps.index)
        ranges = [r for r in nest.ranges if r.index in reduction.free or r in axes]
        shape = tuple(integer(_BLOCK) if r is steps else r.stop for r in ranges)
        table = Tensor(f"part {number} of {nest.target.name}", reduction.dtype, shape, "earlier_blocks")
        element = read(table, tuple(minus(r.index, NOW) if r is steps else r.index for r in ranges))
        own = {r.index: new_index(r.index.name) for r in ranges}
        far_nest = _storing(transplant(element, dict(own)), transplant(far, dict(own)), ranges, own, nest)
        members.append(Member(_in_window(far_nest, own[steps.index], steps), tuple(own[r.index] for r in axes)))
        if axes:  # with none, each thread would be given a tile that one uses
            private[table] = members[-1].axes_of(far_nest.place.subscripts)
        parts[reduction] = apply(REDUCERS[reduction.op].combine or "", element, near)
    rest = replace(nest, body=rewrite(nest.body, lambda expr: parts.get(expr, expr)))
    members.append(Member(_in_window(rest, steps.index, steps), tuple(r.index for r in axes)))
    return Group(axes, tuple(members), private, Times(ZERO, steps.stop, _BLOCK))


def _storing(place: Expr, value: Expr, ranges: list[Range], own: dict[Index, Index], origin: Nest) -> Nest:
    assert isinstance(place, Read)
    loops, indices = tuple(replace(r, index=own[r.index]) for r in ranges), tuple(own.values())
    statement = Define(place.tensor, loops, place.subscripts, value, span=origin.statement.span)
    return Nest(loops, Write(DType.bool, place, value, None, indices), indices, (), statement)


def _split(reduction: Reduce, step: Index) -> tuple[Reduce, Reduce]:
    """Over the terms that it has at the block's first step, and over those that it has gained since."""
    span, *others = reduction.ranges
    start, stop = (place_at(bound, {step: NOW}) for bound in (span.start, span.stop))
    if step in span.stop.free:
        gained = Range(span.index, apply("max", start, stop), span.stop)
    else:
        gained = Range(span.index, span.start, apply("min", start, stop))
    return (
        replace(reduction, ranges=(Range(span.index, start, stop), *others)),
        replace(reduction, ranges=(gained, *others)),
    )


def _in_window(nest: Nest, index: Index, steps: Range) -> Nest:
    return replace(nest, window=MarchWindow(Range(index, NOW, apply("min", plus(NOW, _BLOCK), steps.stop)), _BLOCK))
