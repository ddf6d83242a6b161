"""What the sizes of a group's tiles depend on. The core works them out for each call (kernels/runtime/tiles.pxi)."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from tdsl.backends.cpu.building import core
from tdsl.codegen.tiling import LINE, Schedule
from tdsl.codegen.vectorise import step_along
from tdsl.ir.analysis.facts import has_read, has_reduction, is_plain
from tdsl.ir.analysis.linear import ONE, ZERO, apply, minus, place_at
from tdsl.ir.analysis.signature import is_tiny, layout, typical
from tdsl.ir.index import Expr, Index, Range, integer
from tdsl.lower.groups import Group, Member
from tdsl.lower.guards import has_guard
from tdsl.lower.order import all_ranges
from tdsl.support.records import record

_FIRST_CACHE = 24 * 2**10  # bytes that may be counted on to stay there
_SECOND_CACHE = 256 * 2**10
_PRIVATE = 2 * 2**20  # bytes of tiles that a thread may hold
_LEAST_STEPS = 8  # of a register tile, in a tile
_SHORTEST_RUN = 1024  # bytes of a row: threads that share shorter runs fetch each other's lines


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

    def for_core(self, place_of: Callable[[Expr], int]) -> Any:
        """The core's `Tiler`. `place_of` says where it will find an expression among a call's lengths."""
        places = {index: place_of(self._length(span)) for index, span in self.ranges.items()}
        work: dict[tuple[int, ...], float] = {}
        for each in (each for _, schedule in self.members for each in schedule.work):
            lengths = tuple(
                places[r.index] if r.index in places else place_of(integer(typical(r))) for r in each.ranges
            )
            work[lengths] = work.get(lengths, 0) + each.cycles
        footprints = []
        for need in self.footprints:
            sizes = tuple((unit, tuple(places[index] for index in others)) for unit, others in need.sizes)
            footprints.append((sizes, need.axes, need.budget, tuple(need.floors)))
        return core.runtime().Tiler(
            axes=tuple(place_of(span.stop) for span in self.group.axes),
            steps=tuple(self.steps),
            shortest=tuple(self.shortest),
            work=tuple((cycles, lengths) for lengths, cycles in work.items()),
            footprints=tuple(footprints),
            has_reuse=self.has_reuse,
            revisits_rows=self.revisits_rows,
        )

    def _length(self, span: Range) -> Expr:
        """Of a range that depends on other indices, its length where they start or halfway, whichever is more."""
        length = minus(span.stop, span.start)
        is_unknown = has_read(length) or has_reduction(length) or has_guard(length)
        if is_unknown or not all(is_plain(self.ranges[index]) for index in length.free):
            return integer(typical(span))
        if length.free:
            halfway = {index: apply("floordiv", self.ranges[index].stop, integer(2)) for index in length.free}
            length = apply("max", place_at(length, dict.fromkeys(halfway, ZERO)), place_at(length, halfway))
        return apply("max", length, ONE)
