"""How often the parts of a statement run in one call, counted from its ranges as it is written."""

import math
from collections.abc import Iterable

from tdsl.ir.binding import Binding
from tdsl.ir.index import Expr, Index, Read, Reduce, Statement, integer, substitute, walk


def reads_data(*roots: Expr) -> bool:
    return any(isinstance(node, Read | Reduce) for node in walk(*roots))


class LoopSizes:
    """The loops of a statement and of its reductions. A count is infinite where the data decide a bound."""

    def __init__(self, statement: Statement, binding: Binding) -> None:
        self._statement, self._binding = statement, binding
        self.nodes = list(walk(statement.value, *statement.subscripts))
        inner = [span for node in self.nodes if isinstance(node, Reduce) for span in node.ranges]
        self._ranges = {span.index: span for span in (*statement.ranges, *inner)}

    def writes(self) -> float:
        """How many values the statement stores or combines into its target."""
        return self.points([span.index for span in self._statement.ranges])

    def evaluations(self, node: Expr) -> float:
        """One for each value of the indices that `node` uses. For a reduction, that includes its own."""
        return self.points([*node.free, *[span.index for span in (node.ranges if isinstance(node, Reduce) else ())]])

    def points(self, indices: Iterable[Index]) -> float:
        """How many values `indices` take together.

        A bound that uses another index is taken at the middle of that one's range, which is exact for a triangle.
        """
        needed = frozenset(indices)
        for span in reversed(self._ranges.values()):
            if span.index in needed:
                needed |= span.start.free | span.stop.free
        spans = [span for span in self._ranges.values() if span.index in needed]
        bounds = [bound for span in spans for bound in (span.start, span.stop)]
        if reads_data(*bounds):
            return math.inf
        value = self._binding.value
        if not any(bound.free for bound in bounds):
            return math.prod([max(0, value(span.stop) - value(span.start)) for span in spans])
        counts = []
        for rounding in (0, 1):
            middles: dict[Expr, Expr] = {}
            count = 1
            for span in spans:
                start, stop = (value(substitute(bound, middles)) for bound in (span.start, span.stop))
                middles[span.index] = integer((start + stop - 1 + rounding) // 2)
                count *= max(0, stop - start)
            counts.append(count)
        return sum(counts) / 2
