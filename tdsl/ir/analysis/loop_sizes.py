"""How often the parts of a statement run, counted from its ranges as it is written."""

import math
from collections.abc import Iterable, Sequence

from tdsl.ir.analysis.facts import expressions
from tdsl.ir.binding import Binding
from tdsl.ir.index import Expr, Index, Loop, Random, Range, Ranked, Read, Reduce, Statement, integer, substitute, walk
from tdsl.support.lazily import cached_property
from tdsl.support.records import record


def reads_data(*roots: Expr) -> bool:
    return any(isinstance(node, Read | Random | Reduce | Ranked) for node in walk(*roots))


def _as_float(count: int) -> float:
    """Nested loops can have more steps than a float holds."""
    return count if count.bit_length() < 1000 else math.inf


@record
class IterationSpace:
    """Nested ranges, outermost first."""

    ranges: tuple[Range, ...]

    def points(self, binding: Binding, samples: int = 2) -> float:
        """How many values the indices take together in one call; infinite if the data decide.

        Where bounds use other indices, the outermost of those takes an even number of `samples` across its range, and
        the others the middle of theirs. That is exact for a triangle, and more samples bring a pyramid close.
        """
        if self._depends_on_data:
            return math.inf
        if self._is_rectangular:
            lengths = [max(0, binding.value(span.stop) - binding.value(span.start)) for span in self.ranges]
            return _as_float(math.prod(lengths))
        used = {index for span in self.ranges for index in span.start.free | span.stop.free}
        sampled = next(span.index for span in self.ranges if span.index in used)
        total = 0
        for sample in range(samples):
            taken: dict[Expr, Expr] = {}
            count = 1
            for span in self.ranges:
                start, stop = (binding.value(substitute(bound, taken)) for bound in (span.start, span.stop))
                count *= (length := max(0, stop - start))
                if not count:
                    break
                offset = length * (sample | 1) // (2 * samples) if span.index == sampled else (length - 1) // 2
                taken[span.index] = integer(stop - 1 - offset if sample % 2 else start + offset)
            total += count
        return _as_float(total) / samples

    @cached_property
    def _depends_on_data(self) -> bool:
        return any(reads_data(span.start, span.stop) for span in self.ranges)

    @cached_property
    def _is_rectangular(self) -> bool:
        return not any(span.start.free or span.stop.free for span in self.ranges)


class StatementLoops:
    """The loops of a statement and of the reductions in it. Every count includes the steps of the `enclosing` ones."""

    def __init__(self, statement: Statement, enclosing: Sequence[Loop] = ()) -> None:
        self.nodes = list(walk(*expressions(statement)))
        self.steps = IterationSpace(tuple([loop.steps for loop in enclosing]))
        self.writes = IterationSpace(self.steps.ranges + statement.ranges)
        inner = [span for node in self.nodes if isinstance(node, Reduce | Ranked) for span in node.ranges]
        self._ranges = {span.index: span for span in (*self.writes.ranges, *inner)}

    def around(self, node: Expr) -> IterationSpace:
        """The loops over the indices that `node` uses. For a reduction, that includes its own.

        One selection serves every rank, so an index that only a rank uses does not count.
        """
        own = [span.index for span in node.ranges] if isinstance(node, Reduce | Ranked) else []
        return self.over([*(node.body.free | node.condition.free if isinstance(node, Ranked) else node.free), *own])

    def over(self, indices: Iterable[Index]) -> IterationSpace:
        """The loops over these indices, and over those that their bounds use."""
        needed = {*indices, *[span.index for span in self.steps.ranges]}
        for span in reversed(self._ranges.values()):
            if span.index in needed:
                needed |= span.start.free | span.stop.free
        return IterationSpace(tuple([span for span in self._ranges.values() if span.index in needed]))
