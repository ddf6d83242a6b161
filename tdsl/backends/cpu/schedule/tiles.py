"""What the sizes of a group's tiles depend on. The runtime works them out for each call (kernels/runtime/tiles.pxi)."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from tdsl.backends.cpu.building import core
from tdsl.backends.cpu.schedule.blocks import is_kept
from tdsl.backends.cpu.schedule.groups import ScheduledGroup
from tdsl.backends.cpu.schedule.nest_plan import NestPlan
from tdsl.backends.cpu.schedule.short_rows import LONGEST_PART
from tdsl.backends.cpu.target import Target
from tdsl.backends.profitability import typical
from tdsl.codegen.strides import step_along
from tdsl.codegen.tiling import ScheduledNest, Tiling
from tdsl.ir.analysis.facts import has_read, has_reduction, is_plain
from tdsl.ir.analysis.linear import ONE, ZERO, apply, minus, place_at
from tdsl.ir.analysis.signature import at_most, is_tiny, layout
from tdsl.ir.dtype import DType
from tdsl.ir.index import Expr, Index, Range, Where, integer, substitute
from tdsl.ir.nest import NOW, Nest
from tdsl.lower.groups import Group, Member, has_padded_rows
from tdsl.lower.guards import has_guard
from tdsl.lower.order import all_ranges
from tdsl.lower.task_loops.forms import LoopGroup
from tdsl.support.records import record

_L1_SHARE = 3 / 4  # of the cache, that a tile's data may count on keeping
_L2_SHARE = 1 / 2
_MOST_PRIVATE_BYTES = 2 * 2**20  # of tiles that a thread may hold
_ROOMY_BYTES = 8 * 2**20  # likewise, where each tile must pack a large operand anew
_SLACK = 0.1  # of a tile of cache blocks, by which one thread finishes before another
_COPY, _FETCH = 5, 0.5  # times the cycles of streaming an operand: a copy waits for it, but arithmetic does not
_CYCLES_A_RUN = 60  # before adjacent elements start to stream in
_MINOR_SHARE = 1 / 64  # of a group's cycles, below which a nest may as well run in remainders
_LEAST_STEPS = 8  # of a register tile, in a tile
_SHORTEST_RUN = 16  # cache lines of a row: threads that share shorter runs fetch each other's lines
_SHORTEST_BLOCKED_RUN = 256  # where a nest runs along a few rows at a time, to keep them streaming
_LEAST_CHUNKS = 32  # that a large task is cut into, so that threads finish together
_CHUNKS_A_THREAD = 8  # likewise
_UNEVEN_CHUNKS = 8  # times as many, where the data decide when each point stops


@record
class _CacheFootprint:
    """Memory that should stay within `budget`, but not by tiles shorter than `floors`.

    Each of `sizes` is some bytes for each point of a tile's `axes`, and of some indices that are not tiled.
    """

    sizes: tuple[tuple[int, frozenset[Index]], ...]
    axes: tuple[int, ...]
    budget: int
    floors: Sequence[int]


@record
class _Operand:
    """Of a register tile in cache blocks. Tiles that differ only along `axes` share it."""

    cycles: float  # that each of them spends on a point of `indices`
    indices: frozenset[Index]
    axes: tuple[int, ...]
    is_kept: Expr | None  # by a thread from one tile to the next; None if it never is


class Tiler:
    """The constraints on one group's tiles."""

    def __init__(self, scheduled: ScheduledGroup, target: Target) -> None:
        group, nests = scheduled.group, scheduled.nests
        self.group = group
        self.target = target
        self.costs = [each for plan in scheduled.plans for each in plan.costs]
        self.l1_budget, self.l2_budget = int(target.l1_bytes * _L1_SHARE), int(target.l2_bytes * _L2_SHARE)
        self.members = list(zip(group.members, nests, strict=True))
        self.ranges = {r.index: r for each in nests for r in all_ranges(each.nest)}
        self._axis_lengths = {index: n for each in nests for index, n in _axes_written(each.nest)}
        if isinstance(group, LoopGroup):
            self.ranges |= {r.index: r for r in (*group.axes, *(loop.likely_steps for loop in group.loops))}
        axes = range(len(group.axes))
        stepping = _worth_whole_steps(scheduled)
        tilings = [[s.tiling(m.shared[axis]) for m, s in stepping if not _is_cut(m, axis)] for axis in axes]
        self.steps = [math.lcm(*[tiling.width for tiling in along]) for along in tilings]
        for member, applied in self.members:  # the four heads of an attention must not share a tile, nor their panels
            for axis in (n for n in axes if applied.panels and is_tiny(group.axes[n])):
                if member.shared[axis] in applied.panels[0].copy.nest.body.free:
                    self.steps[axis] = applied.tiling(member.shared[axis]).width
        self.part_lengths = {axis: m.cut.length for m in group.members for axis in axes if m.cut and _is_cut(m, axis)}
        self.shortest = [max(self._shortest_run(axis), self.steps[axis]) for axis in axes]
        # A register tile's other operand is read again for each tile, so overflowing the cache beats tiny tiles.
        # A part is long enough as it is.
        self.fewest_steps = [
            step * _LEAST_STEPS if step > 1 and axis not in self.part_lengths else step
            for axis, step in enumerate(self.steps)
        ]
        self.footprints = [each for m, s in self.members if not s.blocking for each in self._revisited(m, s)]
        blocked = [(m, plan) for m, plan in zip(group.members, scheduled.plans, strict=True) if plan.applied.panels]
        self.operands = [each for member, plan in blocked for each in self._operands(member, plan)]
        self.revisits_rows = any(s.nest.is_scatter and s.nest.target not in group.private for s in nests)
        self.has_reuse = bool(self.footprints or blocked)
        # Unrolling gives way to whole parts, and to idle threads unless it reuses operands. Panels need whole steps.
        is_packed = any(plan.copies for plan in scheduled.plans)
        self.finest = [
            self.steps[axis]
            if is_packed or (self.has_reuse and axis not in self.part_lengths)
            else math.lcm(*[tiling.lane_count for tiling in tilings[axis]])
            for axis in axes
        ]
        self.least_chunks, self.chunks_a_thread = _chunk_counts(group, is_packed=is_packed)
        if len(self.members) > 1:
            self.footprints += [*self._offered_to_selections(), *self._passed_between_nests()]

    def _shortest_run(self, axis: int) -> int:
        """The least tile along an axis of adjacent elements, such as j in y[j] = sum_i x[i,j]."""
        for member, applied in self.members:
            spans = [r for r in all_ranges(applied.nest) if not is_tiny(r)]
            if applied.blocking and member.cut:
                spans = [r for r in spans if r.index != member.cut.part]
            for each in applied.nest.accesses:
                streams = len(spans) > 1 and all(r.index in each.free for r in spans)
                if streams and each.tensor not in self.group.private and step_along(each, member.shared[axis]) == ONE:
                    lines = _SHORTEST_BLOCKED_RUN if applied.blocking else _SHORTEST_RUN
                    return lines * self.target.line_bytes // each.tensor.dtype.size
        return 1

    def _operands(self, member: Member, plan: NestPlan) -> Iterator[_Operand]:
        """In sum_k a[i,k]*b[k,j], cutting i makes more tiles pack b, and cutting j makes more fetch a."""
        packed = {each: packing.index for packing in plan.schedule.packings for each in packing.operands}
        count = len(member.shared)
        for element in (each for each in plan.nest.accesses if each.free - set(plan.schedule.order)):
            axes = tuple(n for n, shared in enumerate(member.shared) if shared not in element.free)
            cycles = element.tensor.dtype.size / self.target.bytes_per_cycle
            may_keep = element in packed and axes and axes == tuple(range(count - len(axes), count))
            kept = is_kept(plan.nest, element, packed[element]) if may_keep else None
            yield _Operand((_COPY if element in packed else _FETCH) * cycles, element.free, axes, kept)
            if kept:
                yield _Operand(_FETCH * cycles, element.free, axes, None)
            # Cutting j also cuts each row of b, whose every piece starts with a wait for memory.
            along = tuple(n for n, shared in enumerate(member.shared) if step_along(element, shared) == ONE)
            if element in packed and along:
                yield _Operand(_CYCLES_A_RUN, element.free - {member.shared[n] for n in along}, along, None)

    def _revisited(self, member: Member, applied: ScheduledNest) -> Iterator[_CacheFootprint]:
        """For each access that an outer loop comes back to, what must stay in cache until then.

        In sum_k a[i,k]*b[k,j], that is a tile's rows of a, in L2. In y[j,i] = x[i,j] it is a line of each row, in L1.
        """
        nest = applied.nest
        loops = [r.index for r in nest.ranges if not is_tiny(r)]
        for element in nest.accesses:
            unit = layout(element.tensor).unit
            along = element.subscripts[unit].free if unit is not None else frozenset()
            fills_lines = any(applied.tiling(index).lanes for index in along)
            for depth, index in enumerate(loops[:-1]):
                kept = element.free - set(loops[: depth + 1])
                others = kept - set(member.shared)
                axes = tuple(n for n, shared in enumerate(member.shared) if shared in kept)
                if index not in element.free and loops[-1] in kept and has_reduction(nest.body):
                    yield _CacheFootprint(
                        ((element.tensor.dtype.size, others),), axes, self.l2_budget, self.fewest_steps
                    )
                    break
                if index in along and not fills_lines and loops[-1] in kept - along and kept <= set(loops):
                    yield _CacheFootprint(((self.target.line_bytes, others),), axes, self.l1_budget, self.steps)
                    break

    def _offered_to_selections(self) -> Iterator[_CacheFootprint]:
        """A tile of scores takes few parts of its orders, however much room it is given: that repeats no packing."""
        for member, applied in self.members:
            if member.cut and applied.workspaces:
                along = member.cut.whole.index
                scores = [e for e in applied.nest.accesses if e.tensor in self.group.private and along in e.free]
                scale = _ROOMY_BYTES // self.l2_budget
                sizes = tuple((each.tensor.dtype.size * scale, each.free - {along}) for each in scores)
                yield _CacheFootprint(sizes, (member.shared.index(along),), _ROOMY_BYTES, self.steps)

    def _passed_between_nests(self) -> list[_CacheFootprint]:
        """What one nest leaves for the next: the rows that it wrote or read, as between a softmax's three passes."""
        rows = {
            each.tensor: (each.tensor.dtype.size, each.free - set(member.shared))
            for member, applied in reversed(self.members)  # so that the writer, which touches it all, counts
            for each in applied.nest.accesses
            if set(member.shared) <= each.free and each.tensor not in [p.copy.nest.target for p in applied.panels]
        }
        axes = tuple(range(len(self.steps)))
        has_long_parts = any(at_most(length) > LONGEST_PART for length in self.part_lengths.values())
        budget = self.l2_budget if self.has_reuse or has_long_parts or self.group.times else self.l1_budget
        floors = self.fewest_steps if self.has_reuse else self.shortest
        private = tuple(row for tensor, row in rows.items() if tensor in self.group.private)
        cached = _CacheFootprint(tuple(rows.values()), axes, budget, floors)
        return [cached, _CacheFootprint(private, axes, _MOST_PRIVATE_BYTES, self.steps)]

    def for_runtime(self, place_of: Callable[[Expr], int]) -> Any:
        """The runtime's `Tiler`. `place_of` gives an expression's position in the list of a call's lengths."""
        places = {index: place_of(self._estimate(self._length(span))) for index, span in self.ranges.items()}
        work: dict[tuple[int, ...], float] = {}
        for each in self.costs:
            lengths = tuple(
                places[r.index] if r.index in places else place_of(integer(typical(r))) for r in each.ranges
            )
            work[lengths] = work.get(lengths, 0) + each.cycles
        windows = [applied.nest.window for _, applied in self.members if applied.nest.window]
        in_hand = places | {each.span.index: place_of(integer(each.length)) for each in windows}
        footprints = []
        for need in self.footprints:
            sizes = tuple((unit, tuple(in_hand[index] for index in others)) for unit, others in need.sizes)
            footprints.append((sizes, need.axes, need.budget, tuple(need.floors)))

        def kept_at(operand: _Operand) -> int | None:
            return place_of(Where(DType.int64, operand.is_kept, ONE, ZERO)) if operand.is_kept else None

        return core.runtime().Tiler(
            axes=tuple(place_of(span.stop) if is_plain(span) else places[span.index] for span in self.group.axes),
            steps=tuple(self.steps),
            finest=tuple(self.finest),
            part_lengths=tuple((axis, place_of(length)) for axis, length in self.part_lengths.items()),
            shortest=tuple(self.shortest),
            work=tuple((cycles, lengths) for lengths, cycles in work.items()),
            footprints=tuple(footprints),
            has_reuse=self.has_reuse,
            revisits_rows=self.revisits_rows,
            line=self.target.line_bytes // 4,
            least_shared=self.target.least_shared_cycles,
            least_chunk=self.target.least_chunk_cycles,
            least_chunks=self.least_chunks,
            chunks_a_thread=self.chunks_a_thread,
            operands=tuple(
                (each.cycles, tuple(places[index] for index in each.indices), each.axes, kept_at(each))
                for each in self.operands
            ),
            roomy=_ROOMY_BYTES,
            slack=_SLACK,
        )

    def _estimate(self, length: Expr) -> Expr:
        return self.group.estimate(length) if isinstance(self.group, LoopGroup) else length

    def _length(self, span: Range) -> Expr:
        """Of a range that depends on other indices, its length where they start or halfway, whichever is more."""
        is_skippable = isinstance(span.stop, Where) and span.stop.otherwise == span.start
        taken = replace(span, stop=span.stop.children[1]) if is_skippable else span
        if not is_plain(taken) and (axis := self._axis_lengths.get(span.index)):
            return self._length_on(axis, taken)
        length = minus(taken.stop, span.start)
        if times := self.group.times:
            length = substitute(length, {NOW: apply("floordiv", times.stop, integer(2))})
        is_unknown = has_read(length) or has_reduction(length) or has_guard(length)
        if is_unknown or not all(is_plain(self.ranges[index]) for index in length.free):
            return integer(typical(span))
        if length.free:
            halfway = {index: apply("floordiv", self.ranges[index].stop, integer(2)) for index in length.free}
            length = apply("max", place_at(length, dict.fromkeys(halfway, ZERO)), place_at(length, halfway))
        return apply("max", length, ONE)

    def _length_on(self, axis: Expr, span: Range) -> Expr:
        """Of an update's range, which stays on an axis of its target. It takes half, unless its bounds tell more."""
        length = minus(span.stop, span.start)
        if length.free or has_read(length) or has_reduction(length) or has_guard(length):
            length = apply("floordiv", axis, integer(2))
        return apply("max", apply("min", length, axis), ONE)


def _chunk_counts(group: Group, *, is_packed: bool) -> tuple[int, int]:
    """How many chunks a large task should have: in all, and for each thread."""
    if isinstance(group, LoopGroup) and any(loop.stops_early for loop in group.loops):
        return _LEAST_CHUNKS * _UNEVEN_CHUNKS, _CHUNKS_A_THREAD * _UNEVEN_CHUNKS
    if isinstance(group, LoopGroup) and is_packed:
        return 1, 1  # each tile reads all of an RNN's weights again at every step
    return _LEAST_CHUNKS, _CHUNKS_A_THREAD


def _axes_written(nest: Nest) -> Iterator[tuple[Index, Expr]]:
    """The indices that tell a statement's elements apart, each with the length of an axis along which it does."""
    for subscript, length in zip(nest.statement.subscripts, nest.statement.target.shape, strict=True):
        yield from ((index, length) for index in nest.independent if index in subscript.free)


def _worth_whole_steps(scheduled: ScheduledGroup) -> list[tuple[Member, ScheduledNest]]:
    """The nests whose steps a tile is a multiple of. Rows that are padded to whole steps need them all.

    In s[b] = rsqrt(v[b]); y[b,e] = x[b,e]*s[b], whole vectors of s would force tiles of so many rows of x.
    """
    group, least = scheduled.group, _MINOR_SHARE * sum(plan.cycles for plan in scheduled.plans)
    is_padded = any(has_padded_rows(tensor, axes) for tensor, axes in group.private.items())
    pairs = zip(group.members, scheduled.plans, strict=True)
    if group.times:  # a light nest's wide steps must not leave the recurrence too few tiles for the threads
        return [(m, p.applied if p.copies or p.nest.is_recurrence else _in_single_steps(p.applied)) for m, p in pairs]
    return [(member, plan.applied) for member, plan in pairs if is_padded or plan.copies or plan.cycles >= least]


def _in_single_steps(scheduled: ScheduledNest) -> ScheduledNest:
    return replace(scheduled, tilings={index: Tiling(1, each.lanes) for index, each in scheduled.tilings.items()})


def _is_cut(member: Member, axis: int) -> bool:
    return member.cut is not None and member.shared[axis] == member.cut.whole.index
