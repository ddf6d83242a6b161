"""How often the parts of a statement run, counted from its ranges as it is written."""

import math
from collections.abc import Iterable

from tdsl.ir.binding import Binding
from tdsl.ir.index import Expr, Index, Range, Read, Reduce, Statement, integer, substitute, walk
from tdsl.support.lazily import cached_property
from tdsl.support.records import record


def reads_data(*roots: Expr) -> bool:
    return any(isinstance(node, Read | Reduce) for node in walk(*roots))


@record
class IterationSpace:
    """Nested ranges, outermost first."""

    ranges: tuple[Range, ...]

    def points(self, binding: Binding) -> float:
        """How many values the indices take together in one call; infinite if the data decide.

        A bound that uses another index is taken at the middle of that one's range, which is exact for a triangle.
        """
        if self._depends_on_data:
            return math.inf
        if self._is_rectangular:
            return math.prod([max(0, binding.value(span.stop) - binding.value(span.start)) for span in self.ranges])
        counts = []
        for rounding in (0, 1):
            middles: dict[Expr, Expr] = {}
            count = 1
            for span in self.ranges:
                start, stop = (binding.value(substitute(bound, middles)) for bound in (span.start, span.stop))
                middles[span.index] = integer((start + stop - 1 + rounding) // 2)
                count *= max(0, stop - start)
            counts.append(count)
        return sum(counts) / 2

    @cached_property
    def _depends_on_data(self) -> bool:
        return any(reads_data(span.start, span.stop) for span in self.ranges)

    @cached_property
    def _is_rectangular(self) -> bool:
        return not any(span.start.free or span.stop.free for span in self.ranges)


class StatementLoops:
    """The loops of a statement and of the reductions in it."""

    def __init__(self, statement: Statement) -> None:
        self.nodes = list(walk(statement.value, *statement.subscripts))
        self.writes = IterationSpace(statement.ranges)
        inner = [span for node in self.nodes if isinstance(node, Reduce) for span in node.ranges]
        self._ranges = {span.index: span for span in (*statement.ranges, *inner)}

    def around(self, node: Expr) -> IterationSpace:
        """The loops over the indices that `node` uses. For a reduction, that includes its own."""
        return self.over([*node.free, *[span.index for span in (node.ranges if isinstance(node, Reduce) else ())]])

    def over(self, indices: Iterable[Index]) -> IterationSpace:
        """The loops over these indices, and over those that their bounds use."""
        needed = set(indices)
        for span in reversed(self._ranges.values()):
            if span.index in needed:
                needed |= span.start.free | span.stop.free
        return IterationSpace(tuple([span for span in self._ranges.values() if span.index in needed]))
