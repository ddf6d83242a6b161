"""Chooses what to ask memory for ahead of time, where the CPU's own prefetcher would be late."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from tdsl.backends.cpu.schedule.cost import total_cycles
from tdsl.backends.cpu.schedule.nest_plan import NestPlan
from tdsl.backends.cpu.target import Target
from tdsl.codegen.strides import may_be_short, step_along, stride
from tdsl.codegen.tiling import Prefetch, ScheduledNest
from tdsl.ir.analysis.facts import counts_parts, has_read, has_reduction, is_plain, reads
from tdsl.ir.analysis.linear import ONE, ZERO, apply, linear, minus, place_at, plus, times
from tdsl.ir.analysis.signature import FEW, NARROW, SHORT, CallerArray, is_tiny, most
from tdsl.ir.dtype import DType, Kind
from tdsl.ir.index import Expr, Index, Literal, Range, Read, Tensor, Where, integer, read, rewrite
from tdsl.ir.nest import Checked, tile_step
from tdsl.ir.networks import networks_in
from tdsl.lower.guards import has_guard
from tdsl.lower.order import all_ranges

_ROWS_AHEAD = 8
_LONG_ROWS_AHEAD = 2


def choose_prefetches(plans: Sequence[NestPlan], target: Target) -> list[list[Prefetch]]:
    """For each nest of one group.

    Memory idles while a row that is already cached gets its later passes, so the slowest pass asks for the next row.
    In a softmax, the pass that takes exponentials does so for the pass that finds the maximum. Several arrays are
    spread over the passes, since one that asked for them all would wait for them.
    """
    nests = [plan.applied for plan in plans]
    chosen = {
        each: [
            *_strips(each, target),
            *_later_steps(each, target),
            *_later_gathers(each, target),
            *_later_destinations(each, target),
            *_next_rows(each, target),
            *_next_narrow_rows(each, target),
            *_scattered_rows(each, target),
            *_reversed_rows(each, target),
            *_rows_of_windows(each, target),
        ]
        for each in nests
    }
    passes: dict[Tensor, list[tuple[float, ScheduledNest, Prefetch]]] = defaultdict(list)
    for plan in plans:
        for prefetch in _streamed(plan.applied, target):
            cycles = total_cycles([each for each in plan.costs if prefetch.index in [r.index for r in each.ranges]])
            passes[prefetch.element.tensor].append((cycles, plan.applied, prefetch))
    streams = Counter[ScheduledNest]()
    for found in sorted(passes.values(), key=len):
        _, slowest, prefetch = max(found, key=lambda each: each[0] / (1 + streams[each[1]]))
        has_several_passes = len({(each[1], each[2].index) for each in found}) > 1
        is_result = len(nests) > 1 and prefetch.element in [each.nest.place for each in nests]
        has_asked = any(each.element.tensor == prefetch.element.tensor for each in chosen[slowest])
        if (has_several_passes or is_result) and not has_asked:
            streams[slowest] += 1
            is_fetched = not is_result and slowest != found[0][1]
            chosen[slowest].append(_in_next_tile(slowest, prefetch) if is_fetched else prefetch)
    return list(chosen.values())


def _along_rows(scheduled: ScheduledNest) -> Iterator[tuple[Read, Index]]:
    """The accesses to the caller's arrays whose vectors are adjacent elements, each with its vector index."""
    for each in scheduled.nest.accesses:
        for index, tiling in scheduled.tilings.items():
            if isinstance(each.tensor, CallerArray) and tiling.lanes and step_along(each, index) == ONE:
                yield each, index


def _streamed(scheduled: ScheduledNest, target: Target) -> Iterator[Prefetch]:
    """The next row of each array that the nest runs through. A store counts, since it must fetch its line too."""
    for each, index in _along_rows(scheduled):
        rows = _rows(scheduled, index)
        if rows and each.free >= {*rows, index} and (step := step_along(each, rows[-1])):
            ahead = apply("max", step, integer(target.prefetch_bytes // each.tensor.dtype.size))
            yield Prefetch(each, index, ahead, target.line_bytes)


def _in_next_tile(scheduled: ScheduledNest, next_row: Prefetch) -> Prefetch:
    """An earlier nest has already fetched every row of this tile."""
    row = _rows(scheduled, next_row.index)[-1]
    step = step_along(next_row.element, row) or ZERO
    return replace(next_row, distance=apply("max", times(step, tile_step(row)), next_row.distance))


def _rows(scheduled: ScheduledNest, vector: Index) -> list[Index]:
    return [r.index for r in scheduled.nest.ranges if not (is_tiny(r) or counts_parts(r) or r.index == vector)]


def _scattered_rows(scheduled: ScheduledNest, target: Target) -> Iterator[Prefetch]:
    """In y[at[n],e] += x[n,e], the misses on y hold up the stream of x too."""
    return _streamed(scheduled, target) if scheduled.nest.write.op or scheduled.nest.is_scatter else iter(())


def _reversed_rows(scheduled: ScheduledNest, target: Target) -> Iterator[Prefetch]:
    """The hardware loses a descending stream at each new row. Only the call knows whether a view is x[:, ::-1]."""
    outer = [r for r in scheduled.nest.ranges if not is_tiny(r)]
    if len(outer) < 2 or not scheduled.tiling(index := outer[-1].index).lanes or most(outer[-1]) <= NARROW:
        return
    for each in scheduled.nest.accesses:
        if isinstance(each.tensor, CallerArray) and each.free >= {r.index for r in outer}:
            step, to_next_row = step_along(each, index), step_along(each, outer[-2].index)
            if step and to_next_row and (step == integer(-1) or may_be_short(step)):
                yield Prefetch(each, index, to_next_row, target.line_bytes)


def _rows_of_windows(scheduled: ScheduledNest, target: Target) -> Iterator[Prefetch]:
    """A network takes several rows of its image at once, and too slowly for the hardware to keep ahead of them all."""
    nest = scheduled.nest
    if len(nest.ranges) < 2 or not (networks := networks_in(nest.body)):
        return
    row, along = (r.index for r in nest.ranges[-2:])
    for each in reads(networks[0].values[len(networks[0].values) // 2]):
        rows = [axis for axis, at in enumerate(each.subscripts) if row in at.free and along not in at.free]
        if isinstance(each.tensor, CallerArray) and rows and along in each.free and scheduled.tiling(along).lanes:
            ahead = times(stride(each.tensor, rows[0]), integer(scheduled.tiling(row).unroll))
            yield Prefetch(each, along, ahead, target.line_bytes)


def _strips(scheduled: ScheduledNest, target: Target) -> Iterator[Prefetch]:
    """y[j] = sum_i x[i,j] reads a narrow strip of each row: too long a stride for the hardware to follow."""
    outer = {r.index: r for r in scheduled.nest.ranges}
    reduced = [r for r in all_ranges(scheduled.nest) if r.index not in outer and not is_tiny(r)]
    for each, index in _along_rows(scheduled):
        across = [r for r in reduced if r.index in each.free]
        if index not in outer or not across:
            continue
        if any(has_read(s) and not s.free <= outer.keys() for s in each.subscripts):
            if not (has_read(across[-1].stop) and _to_later_lookup(each, across[-1])):
                yield from _next_strip(scheduled, each, outer[index], target.line_bytes)
        elif each.free >= {r.index for r in (*outer.values(), *reduced) if not is_tiny(r)}:
            step = step_along(each, across[-1].index)
            if step and most(across[-1]) > SHORT:
                rows: Expr = integer(_ROWS_AHEAD)
                for loop in scheduled.blocking.reduced if scheduled.blocking else ():  # a few whole rows need no help
                    rows = Where(DType.int64, apply("gt", loop.longest, integer(loop.step)), rows, ZERO)
                yield Prefetch(each, index, times(step, rows), target.line_bytes)


def _later_steps(scheduled: ScheduledNest, target: Target) -> Iterator[Prefetch]:
    """So does h[t,j] = pad(h[t-1,j]) + x[t,j], where threads share j.

    With a batch axis to share they take whole rows, and many long ones would crowd the first cache.
    """
    nest = scheduled.nest
    if not nest.is_recurrence or has_reduction(nest.body):
        return
    steps = next(r for r in nest.ranges if r.index == nest.ordered[-1])
    for each, index in _along_rows(scheduled):
        is_new = each.tensor != nest.target or each == nest.place
        if is_new and steps.index in each.free and most(steps) > SHORT and (step := step_along(each, steps.index)):
            rows: Expr = integer(_ROWS_AHEAD)
            if any(r.index != index and r.index in nest.independent and not is_tiny(r) for r in nest.ranges):
                length = next(r.stop for r in nest.ranges if r.index == index)
                covers = integer(target.prefetch_bytes // _LONG_ROWS_AHEAD // each.tensor.dtype.size)
                rows = Where(DType.int64, apply("ge", length, covers), integer(_LONG_ROWS_AHEAD), rows)
            yield Prefetch(each, index, times(step, rows), target.line_bytes)


def _later_gathers(scheduled: ScheduledNest, target: Target) -> Iterator[Prefetch]:
    """sum_{start[r] <= k < start[r+1]} x[at[k],e] asks for the row of a later k, which a later r may read."""
    for each, index in _along_rows(scheduled):
        for run in all_ranges(scheduled.nest):
            if run.index != index and has_read(run.stop) and (distance := _to_later_lookup(each, run)):
                yield from _unaligned(each, index, distance, target.line_bytes)


def _later_destinations(scheduled: ScheduledNest, target: Target) -> Iterator[Prefetch]:
    """y[at[n],e] += x[n,e] asks for the row of y that a later n will add to."""
    nest = scheduled.nest
    if not nest.is_scatter or nest.body != nest.write:
        return
    run, index = next(r for r in nest.ranges if r.index == nest.ordered[-1]), nest.ranges[-1].index
    is_along_row = index != run.index and scheduled.tiling(index).lanes and step_along(nest.place, index) == ONE
    if is_along_row and (distance := _to_later_lookup(nest.place, run)):
        yield Prefetch(nest.place, index, distance, target.line_bytes)


def _to_later_lookup(element: Read, run: Range) -> Expr | None:
    """From x[at[k],e] to that of a later k, even one beyond the end of `run`."""
    subscripts = [s.operand if isinstance(s, Checked) else s for s in element.subscripts]
    lists = {each for each in reads(*subscripts) if run.index in each.subscripts}
    if len(lists) != 1 or any(has_guard(s) or has_reduction(s) for s in subscripts):
        return None
    (listed,) = lists
    if listed.subscripts != (run.index,):
        return None
    later = read(listed.tensor, (apply("min", plus(run.index, _ROWS_AHEAD), plus(listed.tensor.shape[0], -1)),))
    distance: Expr = ZERO
    for axis, subscript in enumerate(subscripts):
        if run.index in subscript.free:
            ahead = rewrite(subscript, lambda expr: later if expr == listed else expr)
            distance = plus(distance, times(minus(ahead, subscript), stride(element.tensor, axis)))
    return distance


def _unaligned(element: Read, index: Index, distance: Expr, line: int) -> Iterator[Prefetch]:
    """A strip seldom starts on a cache line, so the line after it is fetched too."""
    yield Prefetch(element, index, distance, line_bytes=None)
    yield Prefetch(element, index, plus(distance, line // element.tensor.dtype.size - 1), line)


def _next_strip(scheduled: ScheduledNest, element: Read, along: Range, line: int) -> Iterator[Prefetch]:
    """For gathered rows, as in y[b,e] = sum_s table[ids[b,s],e]. After a last strip comes the first of the next b."""
    index, width = along.index, integer(scheduled.tiling(along.index).width)
    is_last = apply("ge", plus(index, width), along.stop)
    distance = Where(DType.int64, is_last, minus(_to_next_rows(scheduled, element, index), index), width)
    return _unaligned(element, index, distance, line)


def _to_next_rows(scheduled: ScheduledNest, element: Read, index: Index) -> Expr:
    """From `element` to what it will be at the next step of the loop outside, or 0 if that is not safe to look up."""
    around = [r for r in scheduled.nest.ranges if r.index != index and r.index in element.free and is_plain(r)]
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


def _next_rows(scheduled: ScheduledNest, target: Target) -> Iterator[Prefetch]:
    """A register tile of sum_k a[i,k]*b[k,j] reads a few rows of a at once. This fetches those of two tiles on.

    Where the same rows serve many panels of b, each panel in turn fetches one row of the next tile.
    """
    outer = {r.index for r in scheduled.nest.ranges}
    vectors = {index for index, tiling in scheduled.tilings.items() if tiling.lanes}
    inside = [r.index for r in scheduled.nest.ranges[-1:] if scheduled.panels and r.index in vectors and most(r) > FEW]
    for each in scheduled.nest.accesses:
        along = [s for s in each.subscripts if isinstance(s, Index) and s not in outer and step_along(each, s) == ONE]
        if not (vectors and along and isinstance(each.tensor, CallerArray)) or each.free & vectors:
            continue
        for row, tiling in scheduled.tilings.items():
            if row in each.subscripts and row != along[0] and (step := step_along(each, row)):
                ahead = plus(times(step, integer(2 * tiling.unroll)), times(along[0], integer(tiling.unroll - 1)))
                for columns in inside:
                    panel = apply("floordiv", columns, integer(scheduled.tiling(columns).width))
                    ahead = times(step, plus(apply("mod", panel, integer(tiling.unroll)), tiling.unroll))
                yield Prefetch(each, row, ahead, target.line_bytes)


def _next_narrow_rows(scheduled: ScheduledNest, target: Target) -> Iterator[Prefetch]:
    """y[o] = sum_e x[e]*w[o,e] reads a few rows of w at once, and if they are bytes, too slowly for the hardware.

    This fetches the next few from start to end, as many cache lines in a step as the step takes in.
    """
    outer = [r.index for r in scheduled.nest.ranges if not is_tiny(r)]
    found: dict[tuple[Tensor, Index], list[Read]] = defaultdict(list)
    vectors = [index for index, tiling in scheduled.tilings.items() if tiling.lanes and index not in outer]
    for each, index in product(scheduled.nest.accesses, vectors if outer else ()):
        is_narrow = each.tensor.dtype.kind is Kind.INTEGER or each.tensor.dtype.size < 4
        is_streamed = isinstance(each.tensor, CallerArray) and each.free >= {*outer, index}
        if is_narrow and is_streamed and isinstance(step_along(each, index), Literal):
            found[each.tensor, index].append(each)
    for (tensor, index), (first, *others) in found.items():
        row, line = outer[-1], target.line_bytes // tensor.dtype.size
        rows, step = scheduled.tiling(row).unroll, step_along(first, row)
        if rows == 1 or not step or any(has_read(s) or has_guard(s) for s in first.subscripts):
            continue
        first = min(first, *others, first, key=lambda each: sum(linear(s).constant for s in each.subscripts))
        ahead = times(step, integer(rows))
        for axis, subscript in enumerate(first.subscripts):
            if subscript.free.isdisjoint(outer):
                ahead = plus(ahead, times(subscript, times(stride(tensor, axis), integer(rows - 1))))
        for offset in range(0, rows * (1 + len(others)) * scheduled.tiling(index).width, line):
            yield Prefetch(first, index, plus(ahead, offset), None, is_single=True)
