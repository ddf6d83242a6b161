"""What the code generator takes: a nest, and how each of its loops is unrolled and vectorised."""

import math
from collections.abc import Mapping
from dataclasses import field

from tdsl.ir.analysis.linear import linear
from tdsl.ir.analysis.signature import is_tiny, most
from tdsl.ir.index import Expr, Index, Literal, Range, Read, Reduce, Tensor
from tdsl.ir.nest import Nest
from tdsl.ir.vector import Lanes, VectorRead, varies
from tdsl.support.records import entity, record

_MOST_INNER_TERMS = 32  # in the tiny loops inside a reduction's main loop
_MOST_ROW_TERMS = 8  # vectors in a row, which is then counted as if it had them all
# A tiled or split loop has several copies of its body, so only the innermost few of nested reductions may be.
DEEPEST_COPIED = 3


@record
class Tiling:
    """One step of a loop takes `unroll` values, or vectors of them, side by side through every loop inside it.

    With `overlaps`, a last step that would be short goes back over values that are already done. With `tapers` too,
    the last few steps take two values fewer, so that at most one is repeated: 14 rows run as 6 + 4 + 4.
    """

    unroll: int = 1
    lanes: Lanes | None = None
    overlaps: bool = False
    tapers: bool = False

    @property
    def lane_count(self) -> int:
        return self.lanes.count if self.lanes else 1

    @property
    def width(self) -> int:
        return self.unroll * self.lane_count

    @property
    def narrowest(self) -> int:
        """The width of the narrowest whole step."""
        return self.width - 2 * self.tapers

    def __str__(self) -> str:
        step = f"{self.unroll} x {self.lanes.count} lanes" if self.lanes else f"unroll {self.unroll}"
        return step + ", overlapping" * self.overlaps + ", tapering" * self.tapers


PLAIN = Tiling()


@record
class Prefetch:
    """Where `element` is read along the tiled `index`, also ask for the memory `distance` elements further on.

    Of the unrolled copies along `index`, the first asks, and with `line_bytes` the first in each further cache line.
    With `is_single`, no other copy or neighbour of `element` asks.
    """

    element: Read
    index: Index
    distance: Expr
    line_bytes: int | None
    is_single: bool = False

    def is_due_at(self, access: Read | VectorRead) -> bool:
        if (access.tensor, access.free) != (self.element.tensor, self.element.free):
            return False
        if isinstance(access, VectorRead) and access.row:
            return False  # the first row of a block has asked
        for subscript, own in zip(access.subscripts, self.element.subscripts, strict=True):
            further = linear(subscript).constant - linear(own).constant
            line = self.line_bytes
            starts_a_line = line and varies(access) and further * access.tensor.dtype.size % line == 0
            if further < 0 or (further and (self.is_single or (self.index in own.free and not starts_a_line))):
                return False
        return True


@record
class BlockedLoop:
    """It runs in cache blocks, each a multiple of `step` values and at most `longest`."""

    span: Range
    longest: Expr
    step: int


@entity
class Panels:
    """A thread's copy of some blocks of an operand. `copy` packs one block, and `tags` say which each slot holds."""

    copy: "ScheduledNest"
    tags: Tensor


@entity
class Blocking:
    """How a nest runs a cache block at a time (`blocks.py`)."""

    own: tuple[BlockedLoop, ...]  # the nest's loops, outermost block first
    reduced: tuple[BlockedLoop, ...]  # the first loops of its outermost reduction
    inner: tuple[BlockedLoop, ...]  # of the nest's loops, cut again inside those
    panels: tuple[Panels, ...]
    saved: Tensor | None  # the bytes of that reduction's states, between its blocks
    cell_bytes: int  # for each of their variables
    bytes_a_copy: int  # that `saved` has for each unrolled copy of the nest's body

    @property
    def buffers(self) -> list[Tensor]:
        """Those that each thread needs."""
        held = [tensor for each in self.panels for tensor in (each.copy.nest.target, each.tags)]
        return [*held, *filter(None, [self.saved])]


@record
class Workspace:
    """What a thread needs for a selection (`selections.py`)."""

    state: Tensor
    values: Tensor  # one chunk of them, in the type that they are compared in
    capacity: Expr  # the entries that `state` has room for
    places: Expr | None  # the first ones of an order, which are found together. Any other is found by itself
    tiling: Tiling  # of the loop that fills a chunk


@entity
class ScheduledNest:
    nest: Nest  # its ranges are in the order of their loops, and it reads packed operands from their panels
    tilings: dict[Index, Tiling]
    prefetches: tuple[Prefetch, ...]
    lockstep: bool  # whether unrolled copies take turns, as those that share a sliding window's loads should
    blocking: Blocking | None = None
    workspaces: Mapping[Index, Workspace] = field(default_factory=dict)  # by the first index of each selection

    def tiling(self, index: Index) -> Tiling:
        return self.tilings.get(index, PLAIN)

    @property
    def panels(self) -> tuple[Panels, ...]:
        return self.blocking.panels if self.blocking else ()


def copies_in(nest: Nest, tilings: dict[Index, Tiling]) -> int:
    """How many copies of the innermost body unrolling makes. Different reductions are taken not to be nested."""
    outer = {r.index for r in nest.ranges}
    reduced = max([tiling.unroll for index, tiling in tilings.items() if index not in outer], default=1)
    return reduced * math.prod([tiling.unroll for index, tiling in tilings.items() if index in outer])


def constant_length(span: Range) -> int | None:
    return most(span) if isinstance(span.start, Literal) and isinstance(span.stop, Literal) else None


def main_loop(reduction: Reduce) -> int:
    """The position of the one range of the reduction that may be tiled: the innermost that is not tiny.

    In sum_{c,k} x[c,i+k]*w[c,k] with three values of k, it is that of c.
    """
    ranges = reduction.ranges
    depth = len(ranges) - 1
    while depth and is_tiny(ranges[depth]) and terms_inside(reduction, depth - 1) <= _MOST_INNER_TERMS:
        if any(ranges[depth - 1].index in r.start.free | r.stop.free for r in ranges[depth:]):
            break
        depth -= 1
    return depth


def terms_inside(reduction: Reduce, depth: int) -> int:
    return math.prod(map(most, reduction.ranges[depth + 1 :]))


def carrying_loop(reduction: Reduce, tiling: Tiling) -> tuple[int, int]:
    """The position of the range that counts a sum's terms for Kahan's step, and the most that one of its steps adds.

    It is the main loop, which runs as `tiling` says. But in sum_{n,k} x[n,k]*w[k] with short rows, it is that of n.
    """
    main = main_loop(reduction)
    terms = terms_inside(reduction, main)
    in_a_row = terms * math.ceil(most(reduction.ranges[main]) / tiling.lane_count)
    return (main - 1, in_a_row) if main and tiling.lanes and in_a_row <= _MOST_ROW_TERMS else (main, terms)
