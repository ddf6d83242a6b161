"""The lengths of a nest's cache blocks, as formulas of a call's lengths. No result and no code depends on them."""

import math
from collections.abc import Container, Iterable, Sequence
from functools import reduce

from tdsl.backends.cpu.schedule.decisions import Packing, Schedule
from tdsl.backends.cpu.target import Target
from tdsl.codegen.accumulators import loses_precision
from tdsl.codegen.strides import step_along
from tdsl.codegen.tiling import PLAIN, BlockedLoop, Blocking, Panels, ScheduledNest
from tdsl.ir.analysis.facts import is_plain
from tdsl.ir.analysis.linear import ONE, ZERO, apply, ceiling, times
from tdsl.ir.analysis.signature import FEW, VAST, is_tiny, most
from tdsl.ir.dtype import DType
from tdsl.ir.index import FALSE, Expr, Index, Range, Read, Reduce, Size, Tensor, Where, integer, walk
from tdsl.ir.nest import Nest
from tdsl.ir.reducers import formulas_of
from tdsl.ir.selections import candidate_of
from tdsl.lower.order import all_ranges

_MOST_KEPT_BYTES = 4 * 2**20  # of one operand's panels, that a thread holds for its later tiles
_MOST_BATCH_BYTES = 2**19  # likewise, of several small matrices
_MOST_SAVED_BYTES = 2**20  # of the states that wait between blocks
_MOST_ROWS = 4096  # of a block, after which it polls for Ctrl-C
_SIDE = 512  # of a block of the result, where both operands are packed
_ROWS_IN_L1 = 16  # a register tile's own, the next one's, and room for the panels that stream past
_PANELS_IN_L2 = 2  # the rest is for the rows and results that stream past
_FEW_ROWS_WIDER = 8  # times, that a block is when its rows are few
_WHOLE_LINES = 16  # values of a reduced loop
_STREAMS = 8  # rows that the CPU's own prefetcher can follow at once
_UNCUT = 64  # steps of each outer loop in a block, where no sums wait
_SHORTEST_ROW = 4096  # bytes, from which the strips of a matrix evict each other before they are used


class BlockLengths:
    """`longest` has the most that a block takes of each loop in `schedule.blocked`."""

    def __init__(self, nest: Nest, schedule: Schedule, target: Target) -> None:
        self.longest: dict[Index, Expr] = {}
        self._nest, self._target = nest, target
        self._tilings = dict(schedule.tilings)
        self._spans = {r.index: r for r in all_ranges(nest)}
        self._own = [self._spans[index] for index in schedule.order]
        self._reduced = [self._spans[index] for index in schedule.blocked if index not in schedule.order]
        self._outer: dict[Index, Expr] = {}  # for a loop that is cut both outside the reduction's blocks and inside
        self._is_cut: Expr = FALSE  # whether the reduction has more than one block
        self._least_depth = _WHOLE_LINES if schedule.packings else _STREAMS
        if schedule.packings:
            self._for_panels(*sorted(schedule.packings, key=lambda each: not self._tilings[each.index].lanes))
        else:
            self._for_strips()

    def _for_panels(self, first: Packing, *others: Packing) -> None:
        """In sum_k a[i,k]*b[k,j], a few rows of a's block stay in the first cache, and b's panels in the second.

        A block of i is limited only by the sums that wait for the next block of k. Where a is packed too, it serves
        several blocks of j in turn.
        """
        used = frozenset[Index]().union(*[each.free for each in first.operands])
        along, size = self._spans[first.index], sum(each.tensor.dtype.size for each in first.operands)
        across = [along] * (along in self._own)
        batches = [r for r in self._own if r.index in used and r != along]
        repeating = [r for r in self._own if r.index not in used]
        self._own = [*batches, *across, *repeating]
        for span in self._own:
            if is_tiny(span) and (span in repeating or span.index in self._tilings):
                self.longest[span.index] = span.stop
        cut = {r.index for r in (*self._own, *self._reduced)} - {*self.longest}
        whole = [index for index in self._spans if index in used - cut - {along.index}]

        room = integer(self._target.l2_bytes // _PANELS_IN_L2 // size)
        depth: Expr = room
        if across:
            terms = self._target.l1_bytes // _ROWS_IN_L1 // size
            # With few rows, copying b takes much of the time, and is quicker in long runs.
            if math.prod(map(most, repeating)) <= FEW and step_along(first.operands[0], along.index) == ONE:
                terms //= _FEW_ROWS_WIDER
            depth = apply("max", integer(terms), apply("floordiv", room, along.stop))
        self._share(self._over(depth, whole), self._reduced)
        shorter = [apply("lt", self.longest[r.index], r.stop) for r in self._reduced]
        self._is_cut = reduce(lambda a, b: apply("bitor", a, b), shorter, self._is_cut)
        inner = [*whole, *(r.index for r in self._reduced if r.index in used)]
        self._share(self._over(room, inner), across)
        self._share(self._over(integer(self._target.l1_bytes // 2 // size), {*inner, along.index}), batches)

        rows: Expr = integer(_SIDE if others else _MOST_ROWS)
        if others and across and self._reduced and not is_tiny(along):
            step = integer(self._step(along))
            self._outer[along.index] = _size(times(ceiling(apply("min", along.stop, integer(_SIDE)), step), step))
        elif self._reduced:
            limit = self._over(self._points_in(_MOST_SAVED_BYTES), [r.index for r in (*batches, *across)])
            rows = Where(DType.int64, self._is_cut, apply("min", rows, limit), rows)
        self._share(rows, repeating)

    def _for_strips(self) -> None:
        """y[j] = sum_k x[k]*w[k,j] runs along a few whole rows of w at a time, while its sums wait in cache.

        That does not pay where w is small, or its rows so short that prefetching its strips works.
        """
        (along,) = (r for r in self._own if self._tilings.get(r.index, PLAIN).lanes)
        (span,) = self._reduced
        self._own = [*(r for r in self._own if r != along), along]
        size = self._nest.target.dtype.size
        self._is_cut = apply("ge", along.stop, integer(_SHORTEST_ROW // size))
        if is_plain(span):
            rows = apply("floordiv", integer(self._target.l2_bytes // 4 // size), along.stop)
            self._is_cut = apply("bitand", self._is_cut, apply("gt", span.stop, rows))
        self.longest[span.index] = _size(Where(DType.int64, self._is_cut, integer(self._step(span)), integer(VAST)))
        for each in self._own[:-1]:
            step = integer(self._step(each))
            if each.index in span.start.free:
                self.longest[each.index] = ONE
            elif is_tiny(each) and each.index in self._tilings:
                self.longest[each.index] = each.stop
            else:
                self.longest[each.index] = _size(Where(DType.int64, self._is_cut, step, times(step, integer(_UNCUT))))
        others = [r.index for r in self._own[:-1]]
        room = self._over(self._points_in(self._target.l2_bytes // 4), others)
        self._share(Where(DType.int64, self._is_cut, room, along.stop), [along])

    def blocking(self, copies: Sequence[ScheduledNest]) -> Blocking:
        """`copies` fill panels that have these lengths."""

        def loops(spans: Iterable[Range], longest: dict[Index, Expr]) -> tuple[BlockedLoop, ...]:
            return tuple(BlockedLoop(r, longest[r.index], self._step(r)) for r in spans)

        return Blocking(
            own=loops(self._own, self.longest | self._outer),
            reduced=loops(self._reduced, self.longest),
            inner=loops([self._spans[index] for index in self._outer], self.longest),
            panels=tuple(Panels(each, _tags(each.nest.target)) for each in copies),
            saved=self._saved() if self._reduced else None,
            cell_bytes=self._target.vector_bytes,
            bytes_a_copy=self._bytes_a_copy() if self._reduced else 0,
        )

    def slots(self, element: Read, along: Index) -> Expr:
        """How many blocks of an operand a thread holds: those of one matrix, or of a batch of small ones.

        A tile of some rows of a sentence runs through the keys of all its heads, and the next tile does so again.
        """
        count: Expr = ONE
        batch: Expr = ONE
        for span in (r for r in (*self._own, *self._reduced) if r.index in element.free):
            blocks = ceiling(span.stop, self.longest[span.index])
            if span.index == along or span in self._reduced:
                count = times(count, blocks)
            else:
                batch = times(batch, blocks)
        if batch != ONE:
            room = self._over(integer(_MOST_BATCH_BYTES // element.tensor.dtype.size), element.free)
            count = apply("max", count, apply("min", times(count, batch), room))
        return _size(Where(DType.int64, is_kept(self._nest, element, along), count, ONE))

    def _share(self, room: Expr, spans: Sequence[Range]) -> None:
        """Gives the loops about `room` points. One is cut only if each outside it is left with a single step."""
        for span in reversed(spans):
            step = integer(self._step(span))
            count = ceiling(span.stop, times(apply("max", apply("floordiv", room, step), ONE), step))
            self.longest.setdefault(span.index, _size(times(ceiling(span.stop, times(count, step)), step)))
            room = apply("floordiv", room, span.stop)

    def _step(self, span: Range) -> int:
        width = self._tilings.get(span.index, PLAIN).width
        return max(width, self._least_depth // width * width) if [span] == self._reduced[-1:] else width

    def _over(self, room: Expr, indices: Container[Index]) -> Expr:
        """`room` divided by the points that a block has along these loops."""
        for index in (each for each in self._spans if each in indices):
            room = apply("floordiv", room, self.longest.get(index, self._spans[index].stop))
        return room

    def _points_in(self, size: int) -> Expr:
        """How many of the nest's points have states that fit in `size` bytes."""
        lanes = math.prod(self._tilings.get(r.index, PLAIN).lane_count for r in self._own)
        return integer(size * lanes // self._bytes_a_copy())

    def _bytes_a_copy(self) -> int:
        """That one unrolled copy of the body saves: its reductions' states, Kahan's totals, and a count of terms."""
        cells = 1
        # Also those in a choice, which is no branch once its condition is a vector.
        reductions = [each for each in walk(self._nest.body) if isinstance(each, Reduce) and not candidate_of(each)]
        for each in (each for each in reductions if each.ranges[0].index == self._reduced[0].index):
            copies = math.prod(self._tilings.get(r.index, PLAIN).unroll for r in each.ranges)
            cells += copies * (len(formulas_of(each).state) + loses_precision(each))
        return cells * self._target.vector_bytes

    def _saved(self) -> Tensor:
        """A last step that overlaps the one before takes cells of its own, but no more than a whole step's."""
        size: Expr = integer(self._bytes_a_copy())
        one_step = integer(
            self._bytes_a_copy() * math.prod(self._tilings.get(r.index, PLAIN).unroll for r in self._own)
        )
        for span in self._own:
            tiling, longest = self._tilings.get(span.index, PLAIN), (self.longest | self._outer)[span.index]
            size = times(size, times(ceiling(longest, integer(tiling.width)), integer(tiling.unroll)))
        target, serial = self._nest.target, self._reduced[0].index.serial
        shape = (_size(Where(DType.int64, self._is_cut, size, one_step)),)
        return Tensor(f"{target.name} between blocks of {serial}", DType.uint8, shape, f"{target.label} between blocks")


def is_kept(nest: Nest, element: Read, along: Index) -> Expr:
    """Whether a thread has room for all the blocks of an operand, or of one matrix of a batch."""
    room: Expr = integer(_MOST_KEPT_BYTES // element.tensor.dtype.size)
    for span in dict.fromkeys(all_ranges(nest)):
        if span.index in element.free and (span.index == along or span not in nest.ranges):
            room = apply("floordiv", room, span.stop)
    return apply("gt", room, ZERO)


def _size(formula: Expr) -> Size:
    """The code is handed its value, and so does not depend on it."""
    return Size(DType.int64, formula)


def _tags(panels: Tensor) -> Tensor:
    return Tensor(f"tags of {panels.name}", DType.int64, panels.shape[:1], "their tags")
