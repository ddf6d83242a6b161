"""The least and the greatest value of each integer in a statement, from its dtypes, literals and size classes."""

import math
from collections.abc import Iterable
from itertools import permutations, product

from tdsl.ir.analysis.facts import is_plain
from tdsl.ir.analysis.intervals import Interval, interval_of
from tdsl.ir.analysis.signature import most
from tdsl.ir.dtype import DType, Kind
from tdsl.ir.index import Apply, Cast, Expr, Index, Literal, Network, Range, Read, Reduce, Scalar, Size, Tensor, Where
from tdsl.ir.reducers import REDUCERS
from tdsl.support.records import node


@node
class Bounded(Tensor):
    """An intermediate whose elements are known to lie in a narrower range than its dtype's."""

    limits: Interval


class ValueRanges:
    """An index that is not among those of `ranges` may have any value."""

    def __init__(self, ranges: Iterable[Range]) -> None:
        self._ranges = {r.index: r for r in ranges}
        self._intervals: dict[Expr, Interval] = {}

    def fits(self, expr: Expr, dtype: DType) -> bool:
        return expr.dtype.kind is Kind.INTEGER and _fits(self.interval(expr), dtype)

    def interval(self, expr: Expr) -> Interval:
        if expr not in self._intervals:
            found = self._interval(expr)
            self._intervals[expr] = found if found and _fits(found, expr.dtype) else expr.dtype.limits
        return self._intervals[expr]

    def _interval(self, expr: Expr) -> Interval | None:
        match expr:
            case Literal(value=int(value)):
                return value, value
            case Size(most=int(limit)) | Scalar(most=int(limit)):
                return 0, limit
            case Index() if expr in self._ranges:
                return self._positions(self._ranges[expr])
            case Read():
                stored = expr.tensor.limits if isinstance(expr.tensor, Bounded) else expr.tensor.dtype.limits
                ends = [*stored, *(self.interval(expr.fill) if expr.fill else ())]
                return min(ends), max(ends)
            case Cast() if expr.operand.dtype is DType.bool or self.fits(expr.operand, expr.to):
                return self.interval(expr.operand)
            case Cast():
                return expr.to.limits
            case Where():
                ends = [*self.interval(expr.then), *self.interval(expr.otherwise)]
                return min(ends), max(ends)
            case Apply(op="add", args=(Apply(op="mul") as a, Apply(op="mul") as b)) if found := self._blend(a, b):
                return found
            case Apply() if expr.dtype.kind is Kind.INTEGER:
                return interval_of(expr.op, [self.interval(arg) for arg in expr.args])
            case Reduce() if REDUCERS[expr.op].position_of:
                lowest, highest = self._positions(expr.ranges[0])
                return min(lowest, -1), max(highest, -1)
            case Network() if not expr.gives_position:
                ends = [end for each in (*expr.values, expr.beyond) for end in self.interval(each)]
                return min(ends), max(ends)
            case Reduce(op="sum"):
                terms, (lowest, highest) = math.prod(map(most, expr.ranges)), self.interval(expr.body)
                return min(lowest, 0) * terms, max(highest, 0) * terms
            case Reduce() if REDUCERS[expr.op].selects and all(map(is_plain, expr.ranges)):
                return self.interval(expr.body)
        return None

    def _blend(self, first: Apply, second: Apply) -> Interval | None:
        """a*w + b*(255 - w) lies between 255*a and 255*b, though each of its terms alone can be as large."""
        for one, other in (first, second), (second, first):
            for (a, weight), (b, rest) in product(permutations(one.args), permutations(other.args)):
                match rest:
                    case Apply(op="sub", args=(Literal(value=int(whole)), taken)) if taken == weight:
                        lowest, highest = self.interval(weight)
                        if lowest >= 0 and highest <= whole:
                            ends = [*self.interval(a), *self.interval(b)]
                            return whole * min(ends), whole * max(ends)
        return None

    def _positions(self, span: Range) -> Interval:
        lowest = self.interval(span.start)[0]
        return lowest, max(lowest, self.interval(span.stop)[1] - 1)


def _fits(interval: Interval, dtype: DType) -> bool:
    return dtype.limits[0] <= interval[0] and interval[1] <= dtype.limits[1]
