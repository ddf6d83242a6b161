"""Sizes a group's tiles for one call: small enough for the caches and the threads, and no smaller.

No element's value depends on these sizes.
"""

import math
from collections.abc import Iterator, Sequence

from tdsl.codegen.tiling import LINE, Schedule
from tdsl.codegen.vectorize import step_along
from tdsl.lang.binding import Binding
from tdsl.lang.ir import Expr, Index, Range, Tensor, integer
from tdsl.lower.groups import Group, Member, has_padded_rows
from tdsl.lower.guards import has_guard
from tdsl.lower.order import all_ranges
from tdsl.passes.algebra import ONE, ZERO, minus, place_at
from tdsl.passes.facts import has_read, has_reduction, is_plain
from tdsl.passes.signature import TINY, is_tiny, layout, typical
from tdsl.records import record

_FIRST_CACHE = 24 * 2**10  # bytes that may be counted on to stay there
_SECOND_CACHE = 256 * 2**10
_PRIVATE = 2 * 2**20  # bytes of tiles that a thread may hold
_LEAST_STEPS = 8  # of a register tile, in a tile
_LINE_OF_WORDS = LINE // 4
_WORTH_THREADS = 60_000  # cycles
_LEAST_CHUNK = 20_000  # cycles
_LONGEST_CHUNK = 50_000_000  # cycles, so that an interrupt is noticed
_CHUNKS = 32  # that a large task is cut into, at least
_SHORTEST_RUN = 1024  # bytes of a row: threads that share shorter runs fetch each other's lines


@record
class Tiles:
    lengths: tuple[int, ...]  # of a tile, along each of the group's axes
    steps: tuple[int, ...]  # that its loops take along each
    counts: tuple[int, ...]
    per_chunk: int
    threaded: bool

    @property
    def chunks(self) -> int:
        return _ceiling(math.prod(self.counts), self.per_chunk)

    def shape(self, tensor: Tensor, group: Group, binding: Binding) -> tuple[int, ...]:
        """Of one tile of a private tensor. A tiny axis keeps its length, since strides over it are compiled in."""
        axes = group.private[tensor]
        whole = zip(binding.shape(tensor), axes, strict=True)
        shape = [n if axis is None or n <= TINY else self.lengths[axis] for n, axis in whole]
        if has_padded_rows(tensor, axes) and (last := axes[-1]) is not None:
            shape[-1] = _ceiling(shape[-1], self.steps[last]) * self.steps[last]
        return tuple(shape)


@record
class _Footprint:
    """Memory that should stay within `budget`, but not by tiles shorter than `floors`.

    Each of `sizes` is some bytes for each point of a tile's `axes`, and of some indices that are not tiled.
    """

    sizes: tuple[tuple[int, frozenset[Index]], ...]
    axes: tuple[int, ...]
    budget: int
    floors: Sequence[int]


class Tiler:
    """Holds what does not depend on the call."""

    def __init__(self, group: Group, schedules: Sequence[Schedule]) -> None:
        self.group = group
        self.members = list(zip(group.members, schedules, strict=True))
        self.ranges = {r.index: r for schedule in schedules for r in all_ranges(schedule.nest)}
        axes = range(len(group.axes))
        self.steps = [math.lcm(*[s.tiling(m.shared[axis]).width for m, s in self.members]) for axis in axes]
        self.shortest = [max(self._shortest_run(axis), self.steps[axis]) for axis in axes]
        # A register tile's other operand is read again for each tile, so overflowing the cache beats tiny tiles.
        self.fewest_steps = [step * _LEAST_STEPS if step > 1 else 1 for step in self.steps]
        self.footprints = [each for member, schedule in self.members for each in self._revisited(member, schedule)]
        self.revisits_rows = any(s.nest.ordered and s.nest.target not in group.private for s in schedules)
        self.has_reuse = bool(self.footprints)
        if len(self.members) > 1:
            self.footprints += self._handed_on()

    def _shortest_run(self, axis: int) -> int:
        """Where the axis runs along rows that another loop streams through, tiles keep runs of some length."""
        for member, schedule in self.members:
            spans = [r for r in all_ranges(schedule.nest) if not is_tiny(r)]
            for each in schedule.nest.accesses:
                streams = len(spans) > 1 and all(r.index in each.free for r in spans)
                if streams and step_along(each, member.shared[axis]) == ONE:
                    return _SHORTEST_RUN // each.tensor.dtype.size
        return 1

    def _revisited(self, member: Member, schedule: Schedule) -> Iterator[_Footprint]:
        """For each access that an outer loop comes back to, what must stay in cache until then."""
        nest = schedule.nest
        loops = [r.index for r in nest.ranges if not is_tiny(r)]
        for element in nest.accesses:
            unit = layout(element.tensor).unit
            along = element.subscripts[unit].free if unit is not None else frozenset()
            fills_lines = any(schedule.tiling(index).lanes for index in along)
            for depth, index in enumerate(loops[:-1]):
                kept = element.free - set(loops[: depth + 1])
                others = kept - set(member.shared)
                axes = tuple(n for n, shared in enumerate(member.shared) if shared in kept)
                if index not in element.free and loops[-1] in kept and has_reduction(nest.body):
                    yield _Footprint(((element.tensor.dtype.size, others),), axes, _SECOND_CACHE, self.fewest_steps)
                    break
                if index in along and not fills_lines and loops[-1] in kept - along and kept <= set(loops):
                    yield _Footprint(((LINE, others),), axes, _FIRST_CACHE, self.steps)  # read across its rows
                    break

    def _handed_on(self) -> list[_Footprint]:
        """What one nest leaves for the next: the rows that it wrote, and those that it read."""
        rows = {
            each.tensor: (each.tensor.dtype.size, each.free - set(member.shared))
            for member, schedule in reversed(self.members)  # so that the writer, which touches it all, counts
            for each in schedule.nest.accesses
            if set(member.shared) <= each.free
        }
        axes = tuple(range(len(self.steps)))
        budget, floors = (_SECOND_CACHE, self.fewest_steps) if self.has_reuse else (_FIRST_CACHE, self.shortest)
        private = tuple(row for tensor, row in rows.items() if tensor in self.group.private)
        return [_Footprint(tuple(rows.values()), axes, budget, floors), _Footprint(private, axes, _PRIVATE, self.steps)]

    def tiles(self, binding: Binding) -> Tiles:
        whole = [binding.value(span.stop) for span in self.group.axes]
        lengths = {index: self._length(span, binding) for index, span in self.ranges.items()}
        work = [each for _, schedule in self.members for each in schedule.work]
        cycles = 1 + sum(w.cycles * math.prod(lengths.get(r.index) or typical(r) for r in w.ranges) for w in work)
        tile = list(whole)

        def shrink(axes: Sequence[int], excess: float, floors: Sequence[int]) -> None:
            """Divide the tile's points by `excess`, along the first axes that allow it."""
            for axis in axes:
                if excess > 1:
                    step, old = self.steps[axis], tile[axis]
                    if self.revisits_rows and floors[axis] > step:
                        step = math.lcm(step, _LINE_OF_WORDS)
                    count = _ceiling(whole[axis], max(int(old / excess) // step * step, floors[axis]))
                    count += count > 1 and count % 2  # three tiles on two threads take as long as four
                    tile[axis] = min(old, _ceiling(whole[axis], count * step) * step)
                    excess *= tile[axis] / old

        def tile_cycles() -> float:
            return cycles * math.prod(tile) / math.prod(whole)

        for need in self.footprints:
            size = sum(unit * math.prod(lengths[index] for index in others) for unit, others in need.sizes)
            shrink(need.axes, size * math.prod(tile[axis] for axis in need.axes) / need.budget, need.floors)
        threaded = cycles >= _WORTH_THREADS
        wanted = min(max(cycles / _CHUNKS, _LEAST_CHUNK), _LONGEST_CHUNK) if threaded else cycles
        largest_first = sorted(range(len(tile)), key=lambda axis: -tile[axis] / self.steps[axis])
        shrink(largest_first if self.has_reuse else range(len(tile)), tile_cycles() / wanted, self.shortest)
        if threaded and tile == whole:  # short runs are better than one thread, unless threads fight over their lines
            apart = [axis for axis in largest_first if whole[axis] % _LINE_OF_WORDS == 0 or not self.revisits_rows]
            shrink(apart, 2, [max(step, 2 * _LINE_OF_WORDS) for step in self.steps])
        counts = tuple(map(_ceiling, whole, tile))
        per_chunk = max(1, round(wanted / tile_cycles())) if threaded else math.prod(counts)
        return Tiles(tuple(tile), tuple(self.steps), counts, per_chunk, threaded and math.prod(counts) > per_chunk)

    def _length(self, span: Range, binding: Binding) -> int:
        """Of a range that depends on other indices, its length where they start or halfway, whichever is more."""
        length = minus(span.stop, span.start)
        is_unknown = has_read(length) or has_reduction(length) or has_guard(length)
        if is_unknown or not all(is_plain(self.ranges[index]) for index in length.free):
            return typical(span)
        if not length.free:
            return max(binding.value(length), 1)
        halfway: dict[Index, Expr] = {i: integer(binding.value(self.ranges[i].stop) // 2) for i in length.free}
        return max(1, *(binding.value(place_at(length, at)) for at in (dict.fromkeys(halfway, ZERO), halfway)))


def _ceiling(a: int, b: int) -> int:
    return -(-a // b)
