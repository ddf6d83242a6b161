"""What the scheduler decides about a nest, and the generator carries out."""

import math

from tdsl.ir.analysis.linear import linear
from tdsl.ir.analysis.signature import is_tiny, most
from tdsl.ir.index import Expr, Index, Literal, Range, Read, Reduce
from tdsl.ir.nest import Nest
from tdsl.ir.vector import Lanes, VectorRead, varies
from tdsl.support.records import entity, record

LINE = 64  # bytes in a cache line
_MOST_INNER_TERMS = 32
# A tiled or split loop has several copies of its body, so only the innermost few of nested reductions may be.
DEEPEST_COPIED = 3


@record
class Tiling:
    """One step of a loop takes `unroll` values, or vectors of them, side by side through every loop inside it.

    With `overlaps`, a last step that would be short goes back over values that are already done.
    """

    unroll: int = 1
    lanes: Lanes | None = None
    overlaps: bool = False

    @property
    def lane_count(self) -> int:
        return self.lanes.count if self.lanes else 1

    @property
    def width(self) -> int:
        return self.unroll * self.lane_count


PLAIN = Tiling()


@record
class Work:
    """`cycles` for each point of `ranges`."""

    cycles: float
    ranges: tuple[Range, ...]


@record
class Prefetch:
    """Where `element` is read along the tiled `index`, also ask for the memory `distance` elements further on.

    Of the unrolled copies along `index`, the first asks and, unless `once`, the first in each further cache line.
    """

    element: Read
    index: Index
    distance: Expr
    once: bool = False

    def is_due_at(self, access: Read | VectorRead) -> bool:
        if (access.tensor, access.free) != (self.element.tensor, self.element.free):
            return False
        for subscript, own in zip(access.subscripts, self.element.subscripts, strict=True):
            further = linear(subscript).constant - linear(own).constant
            starts_a_line = varies(access) and not self.once and further * access.tensor.dtype.size % LINE == 0
            if further < 0 or (further and self.index in own.free and not starts_a_line):
                return False
        return True


@entity
class Schedule:
    nest: Nest  # its ranges are in the order of their loops
    tilings: dict[Index, Tiling]
    work: tuple[Work, ...]
    packs: tuple["Schedule", ...] = ()  # copies of operands, which must run first
    prefetches: tuple[Prefetch, ...] = ()
    slides: bool = False  # whether its unrolled rows share the loads of a sliding window

    def tiling(self, index: Index) -> Tiling:
        return self.tilings.get(index, PLAIN)


def copies_in(nest: Nest, tilings: dict[Index, Tiling]) -> int:
    """Of the innermost body. Reductions count as standing side by side."""
    outer = {r.index for r in nest.ranges}
    reduced = max([tiling.unroll for index, tiling in tilings.items() if index not in outer], default=1)
    return reduced * math.prod([tiling.unroll for index, tiling in tilings.items() if index in outer])


def constant_length(span: Range) -> int | None:
    return most(span) if isinstance(span.start, Literal) and isinstance(span.stop, Literal) else None


def main_loop(reduction: Reduce) -> int:
    """Which of the reduction's ranges may be tiled: the innermost, but for a few tiny ones that it does not bound."""
    ranges = reduction.ranges
    depth = len(ranges) - 1
    while depth and is_tiny(ranges[depth]) and terms_inside(reduction, depth - 1) <= _MOST_INNER_TERMS:
        if any(ranges[depth - 1].index in r.start.free | r.stop.free for r in ranges[depth:]):
            break
        depth -= 1
    return depth


def terms_inside(reduction: Reduce, depth: int) -> int:
    return math.prod(map(most, reduction.ranges[depth + 1 :]))
