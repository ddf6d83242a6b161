"""Which schedules give a nest's right result, whether or not they are fast.

A schedule is legal if its order is one that `allowed_order` gives, at most one of the nest's own loops runs in vectors,
and each tiling, packing and choice of blocks is one that `Legality` allows. Prefetches and lockstep are always legal.
"""

from itertools import islice, takewhile

from tdsl.backends.cpu.schedule.decisions import Schedule
from tdsl.backends.cpu.schedule.pack import unguarded_reads
from tdsl.codegen.accumulators import operands
from tdsl.codegen.blocks import outermost_reductions
from tdsl.codegen.tiling import PLAIN, Tiling, carrying_loop, main_loop
from tdsl.codegen.vectorise import fits_small_lanes, vectorise
from tdsl.ir.analysis.facts import counts_parts, has_read, is_plain
from tdsl.ir.analysis.linear import ZERO, slope, times
from tdsl.ir.analysis.periods import runs_in_vectors
from tdsl.ir.analysis.signature import SHORT, CallerArray, most
from tdsl.ir.constants import constant
from tdsl.ir.dtype import DType, Kind
from tdsl.ir.index import Expr, Index, Literal, Range, Read, Reduce, Tensor, cast, is_guard, rewrite, walk
from tdsl.ir.nest import Checked, Nest, Write
from tdsl.ir.reducers import REDUCERS, formulas_of
from tdsl.ir.selections import candidate_of, indices_within_orders, selections_in
from tdsl.ir.vector import Lanes
from tdsl.lower.guards import has_guard
from tdsl.support.lazily import cached_property


class Legality:
    """`loops` has those that may be tiled. `unfinished` are the tensors that the nest's group is still writing.

    `lasting` reads are the same in every step of a loop. They are packed whole, so that only its first step does that.
    """

    def __init__(self, nest: Nest, unfinished: set[Tensor], lasting: frozenset[Read] = frozenset()) -> None:
        self._lasting = lasting
        self.nest = nest
        # A selection has one workspace, which copies of it would take from each other.
        selecting = indices_within_orders(nest.body).union(*[each.free for each, _ in selections_in(nest.body)])
        self.loops = {r.index: r for r in nest.ranges if self._may_tile(r) and r.index not in selecting}
        self.reductions: dict[Index, list[Reduce]] = {}  # those that may be tiled, by the index of their main loop
        self._unfinished = unfinished
        self.is_alone = unfinished <= {nest.target}  # in its group
        self._all_reductions = [expr for expr in walk(nest.body) if isinstance(expr, Reduce)]
        for expr in self._all_reductions:
            if not expr.in_order and (main := expr.ranges[main_loop(expr)]).index not in selecting:
                self.loops[main.index] = main
                self.reductions.setdefault(main.index, []).append(expr)

    def _may_tile(self, span: Range) -> bool:
        nest = self.nest
        if any(span.index in r.start.free | r.stop.free for r in nest.ranges):
            return False
        if span.index not in nest.ordered:
            return True
        # The last loop of a scatter keeps its order if its neighbouring values go to different elements, or if they
        # go to computed ones, since lanes then write in turn.
        slopes = [slope(subscript, span.index) for subscript in nest.place.subscripts]
        apart = any(isinstance(rise, Literal) and rise != ZERO for rise in slopes)
        return not nest.is_recurrence and span.index == nest.ordered[-1] and (apart or None in slopes)

    def loops_inside(self, index: Index) -> list[Range]:
        """Those of the reductions whose value depends on `index`."""
        return [r for each in self._all_reductions if index in each.free for r in each.ranges]

    def may_unroll(self, index: Index) -> bool:
        """Without vectors. The copies share the loops inside them, whose bounds must not depend on the copy."""
        bounds_a_loop = any(index in r.start.free | r.stop.free for r in self.loops_inside(index))
        return index not in self.nest.ordered and not bounds_a_loop

    def lanes(self, index: Index, vector_bytes: int) -> list[Lanes]:
        """The kinds of vector that `index` may run in."""
        reductions = self.reductions.get(index, [])
        roots = [root for each in reductions for root in operands(each)]
        held = [each.dtype for each in (*reductions, *roots)]
        held += [dtype for each in reductions for dtype in formulas_of(each).types]
        wide = has_wide_values(roots or [self.nest.body], index)
        wide = wide or any(dtype.size == 8 for dtype in held or [self.nest.target.dtype])
        found = [Lanes(vector_bytes // size, size) for size in ((4, 8) if wide else (4,))]
        found = [lanes for lanes in found if all(map(lanes.holds, held))]
        if all(map(_may_take_small_lanes, reductions)):
            sizes = (n for n in (1, 2) if all(fits_small_lanes(root, index, n) for root in roots or [self.nest.body]))
            found += [Lanes(vector_bytes // size, size) for size in islice(sizes, 1)]
        return found

    def may_overlap(self, index: Index, tiling: Tiling, *, has_panels: bool) -> bool:
        """Whether it is harmless to compute some values of `index` twice."""
        nest = self.nest
        if tiling.lanes and has_panels:
            return False  # a vector that stepped back would straddle two panels
        if index in self.reductions:
            return all(REDUCERS[each.op].idempotent for each in self.reductions[index])
        in_place = any(_may_be_the_target(each, nest) for each in nest.accesses)
        return not (nest.ordered or in_place or nest.needs_old_values)

    @cached_property
    def reads(self) -> dict[Read, tuple[Range, ...]]:
        """Those that no guard protects, each with the loops around it."""
        return unguarded_reads(self.nest)

    def may_pack(self, element: Read, index: Index) -> bool:
        """Whether one of `reads` may be copied into panels along `index`. What the group writes needs blocks."""
        own = [r for r in self.reads[element] if r.index in element.free]
        if (window := self.nest.window) and window.span.index in element.free.intersection(self.loops):
            return False  # a window may start within a panel
        is_ready = element.tensor not in self._unfinished or (self._may_block and index in self.nest.independent)
        return is_ready and element.tensor != self.nest.target and _visits_once(element, own)

    def blocked(self, schedule: Schedule) -> tuple[Index, ...]:
        """The loops that may run in cache blocks: none, unless the panels can be cut across.

        Without panels, the nest's own loop must run in vectors, and its reduction have a single loop to cut.
        """
        operands = [each for packing in schedule.packings for each in packing.operands]
        if not self._may_block or (operands and self._lasting.issuperset(operands)):
            return ()
        if not schedule.packings:
            tilings = dict(schedule.tilings)
            reduced = self._resumable(tilings, frozenset(self.reductions), in_parts=True)
            has_vectors = any(tilings.get(index, PLAIN).lanes for index in schedule.order)
            return (*schedule.order, *reduced) if has_vectors and len(reduced) == 1 else ()
        used = frozenset[Index]().union(*[each.free for each in operands])
        found = (*schedule.order, *self._resumable(dict(schedule.tilings), used))
        is_needed = any(each.tensor in self._unfinished for each in operands)
        return found if is_needed or schedule.packings[0].index in found else ()

    @cached_property
    def _may_block(self) -> bool:
        """Not in a march, whose few steps at a time would not repay packing a block again."""
        nest = self.nest
        is_free = all(is_plain(r) and r.index in nest.independent for r in nest.ranges)
        return is_free and not nest.is_recurrence and not nest.window

    def _resumable(self, tilings: dict[Index, Tiling], used: frozenset[Index], in_parts: bool = False) -> list[Index]:
        """The first loops of a reduction that can stop after any block and go on later, if any of them is `used`.

        All its copies must run together, once for each step of the nest, and keep their states in vectors or numbers.
        """
        body, own = self.nest.body, {r.index for r in self.nest.ranges}
        first = next((each for each in self._all_reductions if any(r.index in used for r in each.ranges)), None)
        if first is None or candidate_of(first):
            return []
        index, tiling = first.ranges[0].index, tilings.get(first.ranges[main_loop(first)].index, PLAIN)
        alike = [
            each for each in self._all_reductions if {r.index for r in each.ranges} & {r.index for r in first.ranges}
        ]
        if any(each.ranges != first.ranges or not each.free >= own for each in alike):
            return []
        if any(dtype.kind in (Kind.BOOL, Kind.COMPLEX) for each in alike for dtype in formulas_of(each).types):
            return []
        if tiling.width > 1 and has_guard(first):
            return []  # its borders take narrower steps, which a block's end would move
        for vector, lanes in [(i, tilings[i].lanes) for i in own if i in tilings]:
            if lanes:
                (body,) = vectorise([body], vector, lanes)
        outermost = outermost_reductions([body], index)
        elsewhere = rewrite(body, lambda expr: constant(0, expr.dtype) if expr in outermost else expr)
        is_only_there = len(outermost) == len(alike) and not any(index in each.free for each in walk(elsewhere))
        parts = {r.index for r in self.nest.ranges if in_parts and counts_parts(r)}

        def has_fixed_bounds(span: Range) -> bool:
            return is_plain(span) or (span.start.free == span.stop.free == parts != set() and not parts & {*tilings})

        spans = list(takewhile(has_fixed_bounds, first.ranges[: carrying_loop(first, tiling)[0] + 1]))
        while spans and most(spans[-1]) <= SHORT:
            spans.pop()
        return [r.index for r in spans] if is_only_there else []


def _may_take_small_lanes(reduction: Reduce) -> bool:
    """Its state stays as wide as it is, so the step must be one that takes in narrower values."""
    return reduction.op in ("any", "all") or (reduction.op == "sum" and reduction.dtype in (DType.int32, DType.int64))


def has_wide_values(roots: list[Expr], index: Index) -> bool:
    """Whether any value that changes with `index` takes 8 bytes. A linear subscript does not count: it stays scalar."""
    pending, seen = list(roots), set()
    while pending:
        expr = pending.pop()
        if expr in seen or index not in expr.free or expr == cast(index, DType.int32):
            continue
        if expr.dtype.size == 8:
            return True
        seen.add(expr)
        if isinstance(expr, Read):
            pending += [s for s in expr.subscripts if _is_gathered(s, index)]
        else:
            pending += [expr.place, expr.value] if isinstance(expr, Write) else expr.children
    return False


def _is_gathered(subscript: Expr, index: Index) -> bool:
    position = (
        subscript.then if is_guard(subscript) else subscript.operand if isinstance(subscript, Checked) else subscript
    )
    return slope(position, index) is None and not runs_in_vectors(position, index)


def _may_be_the_target(element: Read, nest: Nest) -> bool:
    """Whether the caller could give this input as the nest's result too."""
    tensor, target = element.tensor, nest.target
    arrays = isinstance(tensor, CallerArray) and isinstance(target, CallerArray) and tensor != target
    return arrays and (tensor.dtype, element.subscripts) == (target.dtype, nest.place.subscripts)


def _visits_once(element: Read, loops: list[Range]) -> bool:
    """Whether no element is read twice, as a sliding window would: then the copy is no larger than the operand."""
    if not all(map(is_plain, loops)) or any(has_read(s) or has_guard(s) for s in element.subscripts):
        return False
    for subscript in element.subscripts:
        slopes = {r: slope(subscript, r.index) for r in loops if r.index in subscript.free}
        strides = {times(rise, r.stop) for r, rise in slopes.items() if rise}  # of a merged axis
        if None in slopes.values() or sum(rise not in strides for rise in slopes.values()) > 1:
            return False
    return True
