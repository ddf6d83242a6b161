"""Computes in int32 the int64 values that are sure to fit, since a vector holds twice as many."""

import math
from dataclasses import replace

from tdsl.ir.analysis.facts import is_plain, per_node
from tdsl.ir.analysis.intervals import Interval, interval_of
from tdsl.ir.analysis.signature import most
from tdsl.ir.dtype import DType, Kind
from tdsl.ir.index import (
    Apply,
    Cast,
    Expr,
    Index,
    Literal,
    Range,
    Read,
    Reduce,
    Size,
    Where,
    cast,
    is_guard,
    walk,
)
from tdsl.ir.nest import Checked, Nest, Write
from tdsl.ir.reducers import REDUCERS
from tdsl.lower.guards import has_guard

_COMPARISONS = ("lt", "le", "gt", "ge", "eq", "ne")


def narrow_integers(nest: Nest) -> Nest:
    """n[b] = sum_k int64(x[b,k] > 0)   becomes   n[b] = int64(sum_k int32(x[b,k] > 0)),  if k is short enough"""
    inner = [r for expr in walk(nest.body) if isinstance(expr, Reduce) for r in expr.ranges]
    return replace(nest, body=_Narrower([*nest.ranges, *inner]).visit(nest.body))


class _Narrower:
    def __init__(self, ranges: list[Range]) -> None:
        self._ranges = {r.index: r for r in ranges}
        self._intervals: dict[Expr, Interval] = {}
        self._narrowed: dict[Expr, Expr | None] = {}
        self._visited: dict[Expr, Expr] = {}

    def visit(self, expr: Expr) -> Expr:
        """An expression of the same type and value."""
        if expr not in self._visited:
            self._visited[expr] = self._visit(expr)
        return self._visited[expr]

    def _visit(self, expr: Expr) -> Expr:
        if expr.dtype is DType.int64 and not isinstance(expr, Index) and expr.free and (small := self.narrowed(expr)):
            return cast(small, DType.int64)
        match expr:
            case Apply(op=op) if op in _COMPARISONS and (args := self._all_narrowed(expr.args)):
                return replace(expr, args=args)
            case Cast() if expr.to.kind is Kind.INTEGER and self._changes_nothing(expr):
                return self.visit(expr.operand)
            case Cast() if small := self.narrowed(expr.operand):
                return small if expr.to is DType.int32 else replace(expr, operand=small)
        return self._inside(expr)

    def _changes_nothing(self, expr: Cast) -> bool:
        return expr.operand.dtype is expr.dtype and _fits(self.interval(expr.operand), expr.to)

    def _inside(self, expr: Expr) -> Expr:
        """Subscripts, bounds and guarding conditions stay as they are, for the passes that read them as sums."""
        match expr:
            case Read() | Checked():
                return expr
            case Write():
                return replace(expr, value=self.visit(expr.value))
            case Reduce():
                by_value = self.narrowed(expr.body) if REDUCERS[expr.op].position_of else None
                return replace(expr, body=by_value or self.visit(expr.body))
            case Where():
                return expr.with_children((self._condition(expr), self.visit(expr.then), self.visit(expr.otherwise)))
        return expr.map(self.visit)

    def _condition(self, choice: Where) -> Expr:
        has_checks = has_guard(choice.then) or has_guard(choice.otherwise)
        guards = is_guard(choice) or (has_checks and _uses_a_position(choice.condition))
        return choice.condition if guards else self.visit(choice.condition)

    def narrowed(self, expr: Expr) -> Expr | None:
        """An int32 expression with the value of this int64 one, if there is one."""
        if expr.dtype is not DType.int64:
            return None
        if expr not in self._narrowed:
            self._narrowed[expr] = self._narrow(expr) if _fits(self.interval(expr), DType.int32) else None
        return self._narrowed[expr]

    def _all_narrowed(self, exprs: tuple[Expr, ...]) -> tuple[Expr, ...] | None:
        found = tuple(small for expr in exprs if (small := self.narrowed(expr)))
        return found if len(found) == len(exprs) else None

    def _narrow(self, expr: Expr) -> Expr | None:
        match expr:
            case Literal() | Read():
                return replace(expr, dtype=DType.int32)
            case Index() | Size(most=int()):
                return cast(expr, DType.int32)
            case Cast(to=DType.int64):
                return cast(self.visit(expr.operand), DType.int32)
            case Cast():
                return replace(expr, dtype=DType.int32, operand=self.narrowed(expr.operand) or self.visit(expr.operand))
            case Apply() if args := self._all_narrowed(expr.args):
                return replace(expr, dtype=DType.int32, args=args)
            case Where() if arms := self._all_narrowed((expr.then, expr.otherwise)):
                return replace(expr.with_children((self._condition(expr), *arms)), dtype=DType.int32)
            case Reduce() if REDUCERS[expr.op].position_of:
                return replace(self._inside(expr), dtype=DType.int32)
            case Reduce() if body := self.narrowed(expr.body):
                return replace(expr, dtype=DType.int32, body=body)
        return None

    def interval(self, expr: Expr) -> Interval:
        if expr not in self._intervals:
            found = self._interval(expr)
            self._intervals[expr] = found if found and _fits(found, expr.dtype) else expr.dtype.limits
        return self._intervals[expr]

    def _interval(self, expr: Expr) -> Interval | None:
        match expr:
            case Literal(value=int(value)):
                return value, value
            case Size(most=int(limit)):
                return 0, limit
            case Index():
                return self._positions(self._ranges[expr])
            case Read():
                return expr.tensor.dtype.limits
            case Cast() if expr.operand.dtype.kind <= Kind.INTEGER and _fits(self.interval(expr.operand), expr.to):
                return self.interval(expr.operand)
            case Cast():
                return expr.to.limits
            case Where():
                ends = [*self.interval(expr.then), *self.interval(expr.otherwise)]
                return min(ends), max(ends)
            case Apply() if expr.dtype.kind is Kind.INTEGER:
                return interval_of(expr.op, [self.interval(arg) for arg in expr.args])
            case Reduce() if REDUCERS[expr.op].position_of:
                lowest, highest = self._positions(expr.ranges[0])
                return min(lowest, -1), max(highest, -1)
            case Reduce(op="sum"):
                terms, (lowest, highest) = math.prod(map(most, expr.ranges)), self.interval(expr.body)
                return min(lowest, 0) * terms, max(highest, 0) * terms
            case Reduce() if REDUCERS[expr.op].selects and all(map(is_plain, expr.ranges)):
                return self.interval(expr.body)
        return None

    def _positions(self, span: Range) -> Interval:
        lowest = self.interval(span.start)[0]
        return lowest, max(lowest, self.interval(span.stop)[1] - 1)


@per_node
def _uses_a_position(expr: Expr) -> bool:
    """Whether an index stands in it outside all subscripts."""
    return isinstance(expr, Index) or (not isinstance(expr, Read) and any(map(_uses_a_position, expr.children)))


def _fits(interval: Interval, dtype: DType) -> bool:
    return dtype.limits[0] <= interval[0] and interval[1] <= dtype.limits[1]
