"""The positions beyond an axis that a boundary function reads. Only their gradient has to be scattered.

dx[edge(i+k-3)] += v   becomes   a gather for each position from -3 to n+2,  and a scatter of the six that are outside
"""

from collections.abc import Iterator
from dataclasses import replace

from tdsl.autodiff.scopes import Contribution, loops
from tdsl.autodiff.sizes import Sizes
from tdsl.ir.analysis.extremes import at_least_zero, limit
from tdsl.ir.analysis.linear import ZERO, apply, linear, minus, plus
from tdsl.ir.dtype import DType
from tdsl.ir.index import Boundary, Expr, Where
from tdsl.support.records import record


@record
class Border:
    """The last `before` positions below 0, then the first `after` from the axis's length on.

    `with_inside` adds the axis's own positions between them.
    """

    subscript: Boundary
    before: Expr
    after: Expr
    with_inside: bool = False

    @property
    def width(self) -> Expr:
        inside = self.subscript.length if self.with_inside else ZERO
        return at_least_zero(linear(self.before) + linear(inside) + linear(self.after))

    def position(self, place: Expr) -> Expr:
        """The position that a place in the border, from 0 to `width`, stands for."""
        below = minus(place, self.before)
        if self.with_inside or self.after == ZERO:
            return below
        above = plus(below, self.subscript.length)
        return above if self.before == ZERO else Where(DType.int64, apply("lt", place, self.before), below, above)

    def folded(self, place: Expr) -> Expr:
        """The subscript that such a place is read from."""
        return self.subscript.with_children((self.position(place), self.subscript.length))


def borders_of(term: Contribution, sizes: Sizes) -> dict[int, Border]:
    """One for each axis with a boundary function; or none at all, if one has no limit or is wider than its axis."""
    ranges, borders = {span.index: span for span in loops(term.scope)}, {}
    for axis, subscript in enumerate(term.subscripts):
        if isinstance(subscript, Boundary):
            lowest, highest = (limit(subscript.position, ranges, upper=upper) for upper in (False, True))
            if lowest is None or highest is None:
                return {}
            before, after = at_least_zero(lowest * -1), at_least_zero(highest + 1 - linear(subscript.length))
            borders[axis] = Border(subscript, before, after)
            if sizes.exceeds(borders[axis].width, subscript.length):
                return {}
    return borders


def strips(borders: dict[int, Border]) -> Iterator[dict[int, Border]]:
    """Cuts all that is outside the tensor into one strip for each axis. A corner goes with the last of its axes."""
    earlier: dict[int, Border] = {}
    for axis, border in borders.items():
        if border.width != ZERO:
            yield {**earlier, axis: border}
            earlier[axis] = replace(border, with_inside=True)
