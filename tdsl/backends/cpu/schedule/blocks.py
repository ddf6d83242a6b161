"""The lengths of a nest's cache blocks, as formulas of a call's lengths. No result and no code depends on them.

In y[i,j] = sum_k a[i,k]*b[k,j], a block of k is so long that a few rows of a stay in the first cache, and one of j so
long that the panels of b stay in the second. One of i is limited only by the sums that wait for the next block of k.
"""

import math
from collections.abc import Iterable, Sequence

from tdsl.backends.cpu.schedule.decisions import Packing, Schedule
from tdsl.backends.cpu.target import Target
from tdsl.codegen.accumulators import loses_precision
from tdsl.codegen.blocks import outermost_reductions
from tdsl.codegen.tiling import PLAIN, BlockedLoop, Blocking, Panels, ScheduledNest
from tdsl.ir.analysis.linear import ONE, ZERO, apply, ceiling, times
from tdsl.ir.analysis.signature import is_tiny
from tdsl.ir.dtype import DType
from tdsl.ir.index import Expr, Index, Range, Read, Size, Tensor, Where, integer
from tdsl.ir.nest import Nest
from tdsl.ir.reducers import formulas_of
from tdsl.lower.order import all_ranges

_MOST_KEPT_BYTES = 4 * 2**20  # of one operand's panels, that a thread holds for its later tiles
_MOST_SAVED_BYTES = 2**20  # of the states that wait between blocks
_MOST_ROW_BYTES = 2**20  # in a block of the operand that is read one scalar at a time
_MOST_ROWS = 4096  # of a block, after which it polls for Ctrl-C
_ROWS_IN_L1 = 16  # a register tile's own, the next one's, and room for the panels that stream past
_PANELS_IN_L2 = 2  # the rest is for the rows and results that stream past
_WHOLE_LINES = 16  # values of a reduced loop


class BlockLengths:
    """`longest` has the most that a block takes of each loop in `schedule.blocked`."""

    def __init__(self, nest: Nest, schedule: Schedule, target: Target) -> None:
        self.longest: dict[Index, Expr] = {}
        self._nest, self._target = nest, target
        self._tilings = dict(schedule.tilings)
        self._spans = {r.index: r for r in all_ranges(nest)}
        own = [self._spans[index] for index in schedule.order]
        self._reduced = [self._spans[index] for index in schedule.blocked if index not in schedule.order]
        first, *others = sorted(schedule.packings, key=lambda each: not self._tilings[each.index].lanes)
        along, used, size = self._spans[first.index], _indices(first), _size(first)
        batches = [r for r in own if r.index in used and r != along]
        repeating = [r for r in own if r.index not in used]
        self._own = [*batches, *[along] * (along in own), *repeating]
        self._tiny = [r for r in own if is_tiny(r) and (r in repeating or r.index in self._tilings)]  # left whole

        room = integer(target.l2_bytes // _PANELS_IN_L2 // size)
        cut = {r.index for r in (*own, *self._reduced) if r == along or r not in self._tiny}
        whole = [index for index in self._spans if index in used - cut]
        if along in self._reduced:
            self._share(self._over(room, whole), self._reduced)
        else:
            depth = apply("max", integer(target.l1_bytes // _ROWS_IN_L1 // size), self._over(room, [along.index]))
            self._share(self._over(depth, whole), self._reduced)
        inner = [*whole, *(r.index for r in self._reduced if r.index in used)]
        self._share(self._over(room, inner), [along] * (along in own))
        self._share(self._over(integer(target.l1_bytes // 2 // size), [*inner, *{along.index} - {*inner}]), batches)
        self._share(self._room_for_rows(others, {r.index for r in repeating}), repeating)

    def blocking(self, copies: Sequence[ScheduledNest]) -> Blocking:
        """`copies` fill panels that have these lengths."""
        own, reduced = (
            tuple(BlockedLoop(r, self.longest[r.index], self._step(r)) for r in spans)
            for spans in (self._own, self._reduced)
        )
        panels = tuple(Panels(each, _tags(each.nest.target)) for each in copies)
        return Blocking(own, reduced, panels, self._saved() if reduced else None, self._target.vector_bytes)

    def slots(self, element: Read, along: Index) -> Expr:
        """How many blocks of an operand a thread holds."""
        count: Expr = ONE
        for span in (r for r in (*self._own, *self._reduced) if r.index in element.free):
            if span.index == along or span in self._reduced:
                count = times(count, ceiling(span.stop, self.longest[span.index]))
        return Size(DType.int64, Where(DType.int64, is_kept(self._nest, element, along), count, ONE))

    def _share(self, room: Expr, spans: Sequence[Range]) -> None:
        """Gives the loops about `room` points. One is cut only if each outside it is left with a single step."""
        for span in reversed(spans):
            step = integer(self._step(span))
            steps: Expr = apply("max", apply("min", apply("floordiv", room, step), ceiling(span.stop, step)), ONE)
            count = ceiling(span.stop, times(steps, step))
            steps = ceiling(span.stop, times(count, step))  # as few as make that many blocks
            self.longest[span.index] = span.stop if span in self._tiny else Size(DType.int64, times(steps, step))
            room = apply("floordiv", room, span.stop)

    def _step(self, span: Range) -> int:
        width = self._tilings.get(span.index, PLAIN).width
        return max(width, _WHOLE_LINES // width * width) if [span] == self._reduced[-1:] else width

    def _over(self, room: Expr, indices: Iterable[Index]) -> Expr:
        """`room` divided by the points that a block has along these loops."""
        for index in indices:
            room = apply("floordiv", room, self.longest.get(index, self._spans[index].stop))
        return room

    def _room_for_rows(self, packings: Sequence[Packing], repeating: set[Index]) -> Expr:
        """The points of the loops that come back to the same panels."""
        room: Expr = integer(_MOST_ROWS)
        for each in packings:
            loops = [index for index in self._spans if index in _indices(each) - repeating]
            room = apply("min", room, self._over(integer(_MOST_ROW_BYTES // _size(each)), loops))
        if not self._reduced:
            return room
        lanes = math.prod(self._tilings.get(r.index, PLAIN).lane_count for r in self._own)
        points = integer(_MOST_SAVED_BYTES * lanes // self._bytes_a_copy())
        limit = apply("min", room, self._over(points, [r.index for r in self._own if r.index not in repeating]))
        return self._if_cut(limit, room)

    def _bytes_a_copy(self) -> int:
        """That one unrolled copy of the body saves: its reductions' states, Kahan's totals, and a count of terms."""
        cells = 1
        for each in outermost_reductions([self._nest.body], self._reduced[0].index):
            copies = math.prod(self._tilings.get(r.index, PLAIN).unroll for r in each.ranges)
            cells += copies * (len(formulas_of(each).state) + loses_precision(each))
        return cells * self._target.vector_bytes

    def _saved(self) -> Tensor:
        """A last step that overlaps the one before takes cells of its own, but no more than a whole step's."""
        size: Expr = integer(self._bytes_a_copy())
        for span in self._own:
            tiling = self._tilings.get(span.index, PLAIN)
            size = times(size, times(ceiling(self.longest[span.index], integer(tiling.width)), integer(tiling.unroll)))
        target, serial = self._nest.target, self._reduced[0].index.serial
        shape = (Size(DType.int64, self._if_cut(size, ONE)),)
        return Tensor(f"{target.name} between blocks of {serial}", DType.uint8, shape, f"{target.label} between blocks")

    def _if_cut(self, then: Expr, otherwise: Expr) -> Expr:
        """On whether the reduction has more than one block."""
        for span in self._reduced:
            otherwise = Where(DType.int64, apply("lt", self.longest[span.index], span.stop), then, otherwise)
        return otherwise


def is_kept(nest: Nest, element: Read, along: Index) -> Expr:
    """Whether a thread has room for all the blocks of an operand, or of one matrix of a batch."""
    room: Expr = integer(_MOST_KEPT_BYTES // element.tensor.dtype.size)
    for span in dict.fromkeys(all_ranges(nest)):
        if span.index in element.free and (span.index == along or span not in nest.ranges):
            room = apply("floordiv", room, span.stop)
    return apply("gt", room, ZERO)


def _indices(packing: Packing) -> frozenset[Index]:
    return frozenset[Index]().union(*[each.free for each in packing.operands])


def _size(packing: Packing) -> int:
    return sum(each.tensor.dtype.size for each in packing.operands)


def _tags(panels: Tensor) -> Tensor:
    return Tensor(f"tags of {panels.name}", DType.int64, panels.shape[:1], "their tags")
