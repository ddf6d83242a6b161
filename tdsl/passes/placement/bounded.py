"""Hoists costly values out of an update whose ranges have computed bounds, and so give a table no shape."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

from tdsl.ir.analysis.facts import Site, is_box, is_plain, is_risky
from tdsl.ir.analysis.linear import ONE, apply, place_at, plus, slope
from tdsl.ir.analysis.signature import StandIn, is_tiny, layout
from tdsl.ir.builder import Builder
from tdsl.ir.conditions import all_of
from tdsl.ir.constants import constant
from tdsl.ir.copying import with_indices
from tdsl.ir.dtype import DType
from tdsl.ir.index import TRUE, Expr, Index, Literal, Range, Ranked, Read, Reduce, Statement, Update, Where


def hoist_from_bounded(statement: Statement, builder: Builder, pays: Callable[[Expr, Site], bool]) -> list[Statement]:
    """m[i>k, j>k] := u[i] * sum_l m[l,j]   becomes   t0[j>k] := sum_l m[l,j]; m[i>k, j>k] := u[i] * t0[j]

    The table has the target's own axes, and only the part that is read is written.
    """
    bounds = [bound for r in statement.ranges for bound in (r.start, r.stop)]
    if not isinstance(statement, Update) or is_box(statement) or any(map(is_risky, bounds)):
        return [statement]
    tables: dict[Expr, tuple[Statement, Read]] = {}

    @cache
    def visit(expr: Expr, site: Site) -> Expr:
        if all(map(is_plain, site.loops_of(expr))) or isinstance(expr, Index):
            return expr
        is_wanted = site.repeats(expr) and (pays(expr, site) or _is_gathered_again(expr, site, statement))
        may_move = not (site.in_branch and is_risky(expr))
        if expr not in tables and is_wanted and may_move and (found := _table(expr, statement, builder)):
            tables[expr] = found
        if expr in tables or isinstance(expr, Reduce | Ranked | Read):
            return tables[expr][1] if expr in tables else expr
        return expr.with_children(tuple(map(visit, expr.children, site.of_children(expr))))

    changed = replace(statement, value=visit(statement.value, Site.of(statement)))
    return [*(filling for filling, _ in tables.values()), changed]


def _is_gathered_again(expr: Expr, site: Site, update: Update) -> bool:
    """As the column m[j,k] is for each row of  m[i>k, k<j<=i],  whose vectors run along j."""
    along = layout(update.target).unit
    if not isinstance(expr, Read) or along is None or all(map(is_tiny, site.repeats(expr))):
        return False
    unit = layout(expr.tensor).unit
    return any(at.free & update.subscripts[along].free for axis, at in enumerate(expr.subscripts) if axis != unit)


def _table(value: Expr, update: Update, builder: Builder) -> tuple[Statement, Read] | None:
    """The statement that fills it at just the points where the update would compute `value`, and the read of it."""
    others = [r for r in update.ranges if r.index not in value.free]
    ranges = [found for r in update.ranges if r.index in value.free and (found := _widest(r, others))]
    axes = [_axis_along(r.index, update) for r in ranges]
    if len(ranges) < len(value.free) or None in axes or any(r.start.free or r.stop.free for r in others):
        return None
    first, is_reached = ranges[0], all_of(apply("lt", r.start, r.stop) for r in others if not is_plain(r))
    if is_reached != TRUE:
        ranges[0] = replace(first, stop=Where(DType.int64, is_reached, first.stop, first.start))
    own, target, name = tuple(axis for axis in axes if axis is not None), update.target, builder.fresh()
    table = StandIn(name, value.dtype, tuple(target.shape[axis] for axis in own), name, target, own)
    subscripts = tuple(update.subscripts[axis] for axis in own)
    unproven = frozenset(n for n, axis in enumerate(own) if axis in update.unproven)
    padded = bool(unproven) and Site.of(update).in_branch
    filling = Update(table, tuple(ranges), subscripts, value, None, table, unproven, padded, span=update.span)
    fill = constant(0, value.dtype) if unproven else None
    return with_indices(filling), Read(value.dtype, table, subscripts, unproven, fill)


def _widest(span: Range, others: list[Range]) -> Range | None:
    """All the values that it takes as the `others` run, if it is sure to take them all at one of their ends."""
    for other in others:
        rises = [slope(bound, other.index) for bound in (span.start, span.stop)]
        signs = [(rise.value.real > 0) - (rise.value.real < 0) for rise in rises if isinstance(rise, Literal)]
        if len(signs) < 2 or signs[0] * signs[1] > 0:
            return None
        end = {other.index: plus(other.stop, -1) if signs[1] > signs[0] else other.start}
        span = Range(span.index, place_at(span.start, end), place_at(span.stop, end)) if any(signs) else span
    return span


def _axis_along(index: Index, update: Update) -> int | None:
    """An axis of the target on which each value of the index has an element of its own."""
    found = (axis for axis, at in enumerate(update.subscripts) if at.free == {index} and not is_risky(at))
    return next((axis for axis in found if slope(update.subscripts[axis], index) == ONE), None)
