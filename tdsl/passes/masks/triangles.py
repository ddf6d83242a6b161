"""Turns an update's triangle into a mask, since bounds that follow other indices allow no register tiles or scans."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from tdsl.ir.analysis.effects import can_raise
from tdsl.ir.analysis.extremes import limit
from tdsl.ir.analysis.facts import is_from_zero, map_statement, sites
from tdsl.ir.analysis.linear import ZERO, apply
from tdsl.ir.conditions import all_of
from tdsl.ir.index import (
    Apply,
    Expr,
    Index,
    Literal,
    Program,
    Range,
    Read,
    Reduce,
    Size,
    Statement,
    Update,
    rewrite,
    walk,
)
from tdsl.ir.limits import deep_stack
from tdsl.passes.moves import Mover
from tdsl.passes.updates import as_definition


@deep_stack()
def box_triangles(program: Program, holds: Callable[[Expr], bool]) -> Program:
    """y[i, j<=i] := sum_k a[i,k]*a[j,k]   becomes   y[i,j] := sum_k a[i,k]*a[j,k],  where j <= i,

    if every read stays inside its tensor for the whole axis. The same object is given for the same changes.
    """
    return _BOXES.settle(program, holds)


def _boxes(program: Program) -> Iterator[tuple[Statement, Expr]]:
    for update in program.statements:
        if isinstance(update, Update) and (boxed := _in_a_box(update)):
            moved = {r.index for r in boxed.ranges if r not in update.ranges}
            proven = map_statement(boxed, lambda expr: rewrite(expr, _unchecked))
            assert isinstance(proven, Update)
            if (conditions := _stays_inside(boxed, moved)) is not None and not can_raise(proven):
                yield as_definition(proven) or proven, all_of(conditions)


def _unchecked(expr: Expr) -> Expr:
    return replace(expr, unproven=frozenset()) if isinstance(expr, Read) and expr.fill is None else expr


def _in_a_box(update: Update) -> Update | None:
    """With the whole axis for each index that has bounds, if a reduction depends on one of those."""
    bounded = [r for r in update.ranges if not is_from_zero(r)]
    axes = dict(zip(update.subscripts, update.target.shape, strict=True))
    if not any(isinstance(each, Reduce) and r.index in each.free for r in bounded for each in walk(update.value)):
        return None
    if update.unproven or not all(r.index in axes and _is_shaped(r.start, r.stop) for r in bounded):
        return None
    boxes = {r.index: Range(r.index, ZERO, axes[r.index]) for r in bounded}
    tests = [test for r in bounded for test in _within(r) if test not in _within(boxes[r.index])]
    ranges = tuple(boxes.get(r.index, r) for r in update.ranges)
    return replace(update, ranges=ranges, condition=all_of([*tests, update.condition]))


def _is_shaped(*roots: Expr) -> bool:
    """Whether they use only indices and lengths."""
    return all(isinstance(each, Index | Size | Literal | Apply) for each in walk(*roots))


def _within(span: Range) -> tuple[Expr, Expr]:
    return apply("le", span.start, span.index), apply("lt", span.index, span.stop)


def _stays_inside(update: Update, moved: set[Index]) -> list[Expr] | None:
    """Conditions on lengths under which the subscripts that are checked, or depend on `moved`, are in bounds."""
    place, conditions = Read(update.value.dtype, update.target, update.subscripts), list[Expr]()
    uses = [(expr, site.loops) for expr, site in sites(update) if isinstance(expr, Read)]
    for element, loops in ((place, update.ranges), *uses):
        ranges, changed = {r.index: r for r in loops}, set(moved)
        for span in loops:
            changed |= {span.index} if changed & (span.start.free | span.stop.free) else set()
        for axis, (at, length) in enumerate(zip(element.subscripts, element.tensor.shape, strict=True)):
            is_needed = element.fill is None if axis in element.unproven else at.free & changed
            if is_needed:
                low, high = (limit(at, ranges, upper=upper) for upper in (False, True))
                if not (low and high and _is_shaped(low.expr(), high.expr())):
                    return None
                conditions += [apply("le", ZERO, low.expr()), apply("lt", high.expr(), length)]
    return conditions


def _replaced(program: Program, boxed: Sequence[Statement]) -> Program:
    new = {each.target: each for each in boxed}
    return replace(program, body=tuple(new.get(each.target, each) for each in program.statements))


_BOXES = Mover(_boxes, _replaced)
