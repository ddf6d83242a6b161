"""Sizes a group's tiles for one call: small enough for the caches and the threads, and no smaller.

No element's value depends on these sizes.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from tdsl.codegen.tiling import Schedule
from tdsl.codegen.vectorize import step_along
from tdsl.lang.binding import Binding
from tdsl.lang.ir import Expr, Index, Range, Read, Tensor, integer
from tdsl.lower.groups import Group, Member
from tdsl.lower.guards import has_guard
from tdsl.lower.order import all_ranges
from tdsl.passes.algebra import ONE, ZERO, minus, place_at
from tdsl.passes.facts import has_read, has_reduction, is_plain
from tdsl.passes.signature import is_tiny, layout, typical

_FIRST_CACHE = 24 * 2**10  # bytes that may be counted on to stay there
_SECOND_CACHE = 256 * 2**10
_MOST_PRIVATE = 2 * 2**20
_LEAST_STEPS = 8  # of a register tile, in a tile
_LINE = 64
_WORTH_THREADS = 60_000  # cycles
_LEAST_CHUNK = 20_000  # cycles
_LONGEST_CHUNK = 50_000_000  # cycles, so that an interrupt is noticed
_CHUNKS = 32  # that a large task is cut into, at least
_SHORTEST_RUN = 1024  # bytes of a row: threads that share shorter runs fetch each other's lines


@dataclass(frozen=True)
class Tiles:
    lengths: tuple[int, ...]  # of a tile, along each of the group's axes
    counts: tuple[int, ...]
    per_chunk: int
    threaded: bool

    @property
    def chunks(self) -> int:
        return -(-math.prod(self.counts) // self.per_chunk)

    def shape(self, tensor: Tensor, group: Group, binding: Binding) -> tuple[int, ...]:
        """Of one tile of a private tensor."""
        whole = binding.shape(tensor)
        return tuple(
            n if axis is None else self.lengths[axis] for n, axis in zip(whole, group.private[tensor], strict=True)
        )


@dataclass(frozen=True)
class _Footprint:
    """Memory that should stay within `budget`: `size` bytes for each point of a tile's `axes`."""

    size: float
    axes: tuple[int, ...]
    budget: int


class Tiler:
    """Holds what does not depend on the call."""

    def __init__(self, group: Group, schedules: Sequence[Schedule]) -> None:
        self.group = group
        self.members = list(zip(group.members, schedules, strict=True))
        self.ranges = {r.index: r for schedule in schedules for r in all_ranges(schedule.nest)}
        self.steps = [
            math.lcm(*[schedule.tiling(member.shared[axis]).width for member, schedule in self.members])
            for axis in range(len(group.axes))
        ]
        self.reused = [found for member, schedule in self.members for found in _reused(member, schedule)]
        self.shortest = [max(self._shortest(axis), step) for axis, step in enumerate(self.steps)]

    def _shortest(self, axis: int) -> int:
        """Where the axis runs along rows that an outer loop streams through, tiles keep runs of some length."""
        for member, schedule in self.members:
            index, nest = member.shared[axis], schedule.nest
            spans = [r for r in all_ranges(nest) if not is_tiny(r)]
            for each in nest.accesses:
                if len(spans) > 1 and step_along(each, index) == ONE and all(r.index in each.free for r in spans):
                    return _SHORTEST_RUN // each.tensor.dtype.size
        return 1

    def tiles(self, binding: Binding) -> Tiles:
        whole = [binding.value(span.stop) for span in self.group.axes]
        lengths = {index: self._length(span, binding) for index, span in self.ranges.items()}
        work = [each for _, schedule in self.members for each in schedule.work]
        cycles = 1 + sum(
            each.cycles * math.prod(lengths.get(r.index) or typical(r) for r in each.ranges) for each in work
        )
        threaded = cycles >= _WORTH_THREADS
        tile = list(whole)

        def shrink(axes: Sequence[int], excess: float, floors: Sequence[int]) -> None:
            """Divide the tile's points by `excess`, along the first axes that allow it."""
            for axis in axes:
                if excess > 1:
                    step, old = self.steps[axis], tile[axis]
                    wanted = max(int(old / excess) // step * step, floors[axis], step)
                    count = -(-whole[axis] // wanted)
                    even = -(
                        -whole[axis] // (count + count % 2 * (count > 1))
                    )  # three tiles on two threads take as long as four
                    tile[axis] = min(old, -(-even // step) * step)
                    excess *= tile[axis] / old

        for need in self._footprints(binding, lengths):
            shrink(need.axes, need.size * math.prod(tile[axis] for axis in need.axes) / need.budget, self._floors(need))
        wanted = min(max(cycles / _CHUNKS, _LEAST_CHUNK), _LONGEST_CHUNK) if threaded else cycles

        def tile_cycles() -> float:
            return cycles * math.prod(tile) / math.prod(whole)

        largest_first = sorted(range(len(tile)), key=lambda axis: -tile[axis] / self.steps[axis])
        shrink(largest_first if self.reused else range(len(tile)), tile_cycles() / wanted, self.shortest)
        if tile_cycles() > cycles / 2 and threaded:  # short runs are better than one thread
            shrink(largest_first, 2, [max(step, 2 * _LINE // 4) for step in self.steps])
        counts = tuple(-(-n // length) for n, length in zip(whole, tile, strict=True))
        per_chunk = max(1, round(wanted / tile_cycles())) if threaded else math.prod(counts)
        return Tiles(tuple(tile), counts, per_chunk, threaded and math.prod(counts) > per_chunk)

    def _floors(self, need: _Footprint) -> list[int]:
        """A register tile's other operand is read once for each tile, so overflowing the cache beats tiny tiles."""
        steps = max(1, min(_LEAST_STEPS, int(_MOST_PRIVATE / need.size) // math.prod(self.steps[a] for a in need.axes)))
        return [step * (steps if need.budget == _SECOND_CACHE and step > 1 else 1) for step in self.steps]

    def _length(self, span: Range, binding: Binding) -> int:
        """Of a range that depends on other indices, its length where they start and halfway, whichever is more."""
        length = minus(span.stop, span.start)
        if (
            has_read(length)
            or has_reduction(length)
            or has_guard(length)
            or not all(is_plain(self.ranges[index]) for index in length.free)
        ):
            return typical(span)
        if not length.free:
            return max(binding.value(length), 1)
        halfway: dict[Index, Expr] = {i: integer(binding.value(self.ranges[i].stop) // 2) for i in length.free}
        return max(1, *(binding.value(place_at(length, at)) for at in (dict.fromkeys(halfway, ZERO), halfway)))

    def _footprints(self, binding: Binding, lengths: dict[Index, int]) -> list[_Footprint]:
        found = []
        for member, element, kept, budget in self.reused:
            unit = _LINE if budget == _FIRST_CACHE else element.tensor.dtype.size
            size = unit * math.prod(lengths[index] for index in kept if index not in member.shared)
            found.append(_Footprint(size, tuple(n for n, index in enumerate(member.shared) if index in kept), budget))
        if len(self.members) > 1:
            # What one nest leaves for the next: the rows that it wrote, and those that it read.
            touched = {
                each.tensor: each.tensor.dtype.size * math.prod(lengths[i] for i in each.free if i not in member.shared)
                for member, schedule in self.members
                for each in schedule.nest.accesses
                if set(member.shared) <= each.free
            }
            budget = _SECOND_CACHE if self.reused else _FIRST_CACHE
            found.append(_Footprint(sum(touched.values()), tuple(range(len(self.group.axes))), budget))
        return found


def _reused(member: Member, schedule: Schedule) -> list[tuple[Member, Read, frozenset[Index], int]]:
    """Each access that an outer loop comes back to, with the indices of what must be kept until then."""
    nest = schedule.nest
    loops = [r.index for r in nest.ranges if not is_tiny(r)]
    found = []
    for element in nest.accesses:
        unit = layout(element.tensor).unit
        along = element.subscripts[unit].free if unit is not None else frozenset()
        for depth, index in enumerate(loops[:-1]):
            kept = element.free - set(loops[: depth + 1])
            if index not in element.free and loops[-1] in kept and has_reduction(nest.body):
                found.append((member, element, kept, _SECOND_CACHE))
                break
            if index in along and loops[-1] in kept - along and kept <= set(loops):  # read across its rows
                found.append((member, element, kept, _FIRST_CACHE))
                break
    return found
