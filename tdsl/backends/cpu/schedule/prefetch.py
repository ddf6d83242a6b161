"""Chooses what to ask memory for ahead of time, where the CPU's own prefetcher would be late."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tdsl.backends.cpu.schedule.cost import total_cycles
from tdsl.codegen.tiling import LINE, Prefetch, Schedule
from tdsl.codegen.vectorise import step_along, stride
from tdsl.ir.analysis.facts import has_read, has_reduction, is_plain, reads
from tdsl.ir.analysis.linear import ONE, ZERO, apply, minus, place_at, plus, times
from tdsl.ir.analysis.signature import SHORT, CallerArray, is_tiny, most
from tdsl.ir.dtype import DType
from tdsl.ir.index import Expr, Index, Range, Read, Tensor, Where, integer
from tdsl.ir.nest import Checked
from tdsl.lower.guards import has_guard
from tdsl.lower.order import all_ranges

_LEAST_AHEAD = 2048  # bytes. Much further lies another thread's tile
_ROWS_AHEAD = 8


def with_prefetches(schedules: Sequence[Schedule]) -> tuple[Schedule, ...]:
    """Memory idles while a cached row gets its later passes, so the slowest of them asks for the next row."""
    chosen = {schedule: [*_strips(schedule), *_next_rows(schedule)] for schedule in schedules}
    passes: dict[Tensor, list[tuple[float, Schedule, Prefetch]]] = defaultdict(list)
    for schedule in schedules:
        for prefetch in _streamed(schedule):
            cycles = total_cycles([work for work in schedule.work if prefetch.index in [r.index for r in work.ranges]])
            passes[prefetch.element.tensor].append((cycles, schedule, prefetch))
    last = schedules[-1]
    for found in passes.values():
        _, schedule, prefetch = max(found, key=lambda each: each[0])
        comes_back = len({(each[1], each[2].index) for each in found}) > 1
        is_result = len(schedules) > 1 and prefetch.element == last.nest.place
        if comes_back or is_result or schedule.nest.write.op:  # a scatter's own misses hold the stream up too
            chosen[schedule].append(prefetch)
    return tuple(replace(schedule, prefetches=tuple(chosen[schedule])) for schedule in schedules)


def _along_rows(schedule: Schedule) -> Iterator[tuple[Read, Index]]:
    """The accesses to the caller's arrays whose vectors are adjacent elements, each with its vector index."""
    for each in schedule.nest.accesses:
        for index, tiling in schedule.tilings.items():
            if isinstance(each.tensor, CallerArray) and tiling.lanes and step_along(each, index) == ONE:
                yield each, index


def _streamed(schedule: Schedule) -> Iterator[Prefetch]:
    """Stores are among them, since a store must fetch its line too."""
    outer = [r.index for r in schedule.nest.ranges if not is_tiny(r)]
    for each, index in _along_rows(schedule):
        rows = [other for other in outer if other != index]
        if rows and each.free >= {*rows, index} and (step := step_along(each, rows[-1])):
            yield Prefetch(each, index, apply("max", step, integer(_LEAST_AHEAD // each.tensor.dtype.size)))


def _strips(schedule: Schedule) -> Iterator[Prefetch]:
    """A reduction across rows takes a strip of each, and then comes back for the next strip."""
    outer = {r.index: r for r in schedule.nest.ranges}
    reduced = [r for r in all_ranges(schedule.nest) if r.index not in outer and not is_tiny(r)]
    for each, index in _along_rows(schedule):
        across = [r for r in reduced if r.index in each.free]
        if index not in outer or not across:
            continue
        if any(has_read(s) and not s.free <= outer.keys() for s in each.subscripts):
            yield from _next_strip(schedule, each, outer[index])
        elif each.free >= {r.index for r in (*outer.values(), *reduced) if not is_tiny(r)}:
            step = step_along(each, across[-1].index)
            if step and most(across[-1]) > SHORT:
                yield Prefetch(each, index, times(step, integer(_ROWS_AHEAD)))


def _next_strip(schedule: Schedule, element: Read, along: Range) -> Iterator[Prefetch]:
    """Of gathered rows. After their last strip comes the first of other rows. A strip seldom starts on a line."""
    index, width = along.index, integer(schedule.tiling(along.index).width)
    is_last = apply("ge", plus(index, width), along.stop)
    distance = Where(DType.int64, is_last, minus(_to_next_rows(schedule, element, index), index), width)
    yield Prefetch(element, index, distance, once=True)
    yield Prefetch(element, index, plus(distance, LINE // element.tensor.dtype.size - 1))


def _to_next_rows(schedule: Schedule, element: Read, index: Index) -> Expr:
    """From `element` to what it will be at the next step of the loop outside, or 0 if that is not safe to look up."""
    around = [r for r in schedule.nest.ranges if r.index != index and r.index in element.free and is_plain(r)]
    subscripts = [s.operand if isinstance(s, Checked) else s for s in element.subscripts]
    if not around or any(has_guard(s) or has_reduction(s) or (has_read(s) and index in s.free) for s in subscripts):
        return ZERO
    row = around[-1]
    if not all(_is_safe_throughout(lookup, row) for lookup in reads(*subscripts)):
        return ZERO
    following = {row.index: apply("min", plus(row.index, 1), plus(row.stop, -1))}
    distance: Expr = ZERO
    for axis, subscript in enumerate(subscripts):
        if row.index in subscript.free:
            rows = minus(place_at(subscript, following), subscript)
            distance = plus(distance, times(rows, stride(element.tensor, axis)))
    return distance


def _is_safe_throughout(lookup: Read, span: Range) -> bool:
    """Whether `lookup` stays inside a whole array at any value of `span`. An intermediate may hold only one tile."""
    axes = zip(lookup.subscripts, lookup.tensor.shape, strict=True)
    whole = all(span.index not in s.free or (s, length) == (span.index, span.stop) for s, length in axes)
    return whole and isinstance(lookup.tensor, CallerArray)


def _next_rows(schedule: Schedule) -> Iterator[Prefetch]:
    """A register tile reads a few short rows side by side. Meanwhile one sweep fetches those of the tile after next."""
    outer = {r.index for r in schedule.nest.ranges}
    vectors = {index for index, tiling in schedule.tilings.items() if tiling.lanes}
    for each in schedule.nest.accesses:
        along = [s for s in each.subscripts if isinstance(s, Index) and s not in outer and step_along(each, s) == ONE]
        if not (vectors and along and isinstance(each.tensor, CallerArray)) or each.free & vectors:
            continue
        for row, tiling in schedule.tilings.items():
            if row in each.subscripts and row != along[0] and (step := step_along(each, row)):
                ahead = plus(times(step, integer(2 * tiling.unroll)), times(along[0], integer(tiling.unroll - 1)))
                yield Prefetch(each, row, ahead)
