"""Chooses the inputs to ask for ahead of time, so that memory keeps flowing while a row is worked on."""

from collections.abc import Sequence
from dataclasses import replace

from tdsl.codegen.tiling import Schedule
from tdsl.codegen.vectorize import step_along
from tdsl.lang.ir import Tensor
from tdsl.passes.algebra import ONE
from tdsl.passes.signature import Array, is_tiny


def with_prefetches(schedules: Sequence[Schedule]) -> tuple[Schedule, ...]:
    """The last of a group's nests to stream through an input prefetches it: by then the row itself is in cache."""
    later: set[Tensor] = {schedule.nest.target for schedule in schedules}
    chosen = []
    for schedule in reversed(schedules):
        streamed = _streamed(schedule)
        chosen.append(replace(schedule, prefetched=frozenset(streamed - later)))
        later |= streamed
    return tuple(reversed(chosen))


def _streamed(schedule: Schedule) -> set[Tensor]:
    """The inputs whose every element is read once, in the order of memory."""
    outer = [r.index for r in schedule.nest.ranges if not is_tiny(r)]
    found = set()
    for each in schedule.nest.accesses:
        innermost = [index for index in each.free if index not in outer] or outer[-1:]
        is_read_once = isinstance(each.tensor, Array) and each.free.issuperset(outer) and len(innermost) == 1
        if is_read_once and schedule.tiling(innermost[0]).lanes and step_along(each, innermost[0]) == ONE:
            found.add(each.tensor)
    return found
