"""Chooses what to ask memory for ahead of time, where the CPU's own prefetcher would not."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tdsl.backends.cython.estimate import total_cycles
from tdsl.codegen.tiling import Prefetch, Schedule
from tdsl.codegen.vectorize import step_along
from tdsl.lang.ir import Index, Read, Tensor, integer
from tdsl.passes.algebra import ONE, apply, plus, times
from tdsl.passes.facts import has_read
from tdsl.passes.signature import Array, is_tiny

_LEAST_AHEAD = 8192  # bytes


def with_prefetches(schedules: Sequence[Schedule]) -> tuple[Schedule, ...]:
    """Memory idles while a cached row gets its later passes, so the slowest of them asks for the next row."""
    chosen: dict[Schedule, list[Prefetch]] = {
        schedule: [*_gathered(schedule), *_next_rows(schedule)] for schedule in schedules
    }
    passes: dict[Tensor, list[tuple[float, Schedule, Prefetch]]] = defaultdict(list)
    for schedule in schedules:
        for prefetch in _streamed(schedule):
            cycles = total_cycles([work for work in schedule.work if prefetch.index in [r.index for r in work.ranges]])
            passes[prefetch.element.tensor].append((cycles, schedule, prefetch))
    last = schedules[-1]
    if len(schedules) > 1:  # a store must fetch its line too
        chosen[last] += [prefetch for prefetch in _streamed(last) if prefetch.element == last.nest.place]
    for found in passes.values():
        if len(found) > 1 or found[0][1].nest.write.op:  # a scatter's own misses hold the stream up too
            _, schedule, prefetch = max(found, key=lambda each: each[0])
            chosen[schedule].append(prefetch)
    return tuple(replace(schedule, prefetches=tuple(chosen[schedule])) for schedule in schedules)


def _along_rows(schedule: Schedule) -> Iterator[tuple[Read, Index]]:
    """The accesses to the caller's arrays whose vectors are adjacent elements, each with its vector index."""
    for each in schedule.nest.accesses:
        for index, tiling in schedule.tilings.items():
            if isinstance(each.tensor, Array) and tiling.lanes and step_along(each, index) == ONE:
                yield each, index


def _streamed(schedule: Schedule) -> Iterator[Prefetch]:
    outer = [r.index for r in schedule.nest.ranges if not is_tiny(r)]
    for each, index in _along_rows(schedule):
        rows = [other for other in outer if other != index]
        if rows and each.free >= {*rows, index} and (step := step_along(each, rows[-1])):
            yield Prefetch(each, index, apply("max", step, integer(_LEAST_AHEAD // each.tensor.dtype.size)))


def _gathered(schedule: Schedule) -> Iterator[Prefetch]:
    """A reduction over gathered rows takes a strip of each, and then comes back for the next strip."""
    outer = {r.index for r in schedule.nest.ranges}
    for each, index in _along_rows(schedule):
        if index in outer and any(has_read(s) and not s.free <= outer for s in each.subscripts):
            yield Prefetch(each, index, integer(schedule.tiling(index).width))


def _next_rows(schedule: Schedule) -> Iterator[Prefetch]:
    """A register tile reads a few short rows side by side. Meanwhile one sweep fetches those of the tile after next."""
    outer = {r.index for r in schedule.nest.ranges}
    vectors = {index for index, tiling in schedule.tilings.items() if tiling.lanes}
    for each in schedule.nest.accesses:
        along = [s for s in each.subscripts if isinstance(s, Index) and s not in outer and step_along(each, s) == ONE]
        if not (vectors and along and isinstance(each.tensor, Array)) or each.free & vectors:
            continue
        for row, tiling in schedule.tilings.items():
            if row in each.subscripts and row != along[0] and (step := step_along(each, row)):
                ahead = plus(times(step, integer(2 * tiling.unroll)), times(along[0], integer(tiling.unroll - 1)))
                yield Prefetch(each, row, ahead)
