"""When a march has written the elements that a statement reads.

A march counts *time*, which rises by one for each step of its recurrence, whichever way that runs.
"""

from collections.abc import Sequence

from tdsl.ir.analysis.linear import ZERO, Linear, linear, plus
from tdsl.ir.index import Expr, Range, Read, Size, rewrite
from tdsl.support.records import record


@record
class Clock:
    """A tensor's element at position p on `axis` is written at the time `direction*p + lag`."""

    axis: int
    direction: int
    lag: int

    def at(self, position: Expr) -> Linear:
        return linear(position) * self.direction + self.lag

    def of(self, element: Read) -> Linear:
        return self.at(element.subscripts[self.axis])

    def ends(self, shape: Sequence[Expr]) -> tuple[Linear, Linear]:
        """The first and the last time at which a tensor of that shape is written."""
        first, last = (ZERO, plus(shape[self.axis], -1))[:: self.direction]
        return self.at(first), self.at(last)


def earliest(time: Linear, loops: Sequence[Range]) -> Linear:
    """A lower bound over `loops`. An index that is not a term of its own stays in it."""
    for span in reversed(loops):
        if factor := time.terms.get(span.index, 0):
            time = time.without(span.index) + (linear(span.start) if factor > 0 else linear(span.stop) - 1) * factor
    return time


def latest(time: Linear, loops: Sequence[Range]) -> Linear:
    return earliest(time * -1, loops) * -1


def distance(start: Linear, stop: Linear) -> int | None:
    """`stop - start`, if that is a number. The length n+1 of a table, less n, is."""
    found = stop - start
    if any(found.terms.values()):
        found = linear(_in_shapes(found.expr()))
    return None if any(found.terms.values()) else found.constant


def _in_shapes(expr: Expr) -> Expr:
    return rewrite(expr, lambda part: _in_shapes(part.definition) if isinstance(part, Size) else part)
