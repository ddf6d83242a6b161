"""Carries a schedule out on a nest. It makes no choice of its own, and knows nothing of costs."""

from dataclasses import replace

from tdsl.backends.cpu.schedule.decisions import Schedule
from tdsl.backends.cpu.schedule.pack import pack
from tdsl.codegen.tiling import ScheduledNest
from tdsl.ir.nest import Nest


def apply_schedule(nest: Nest, schedule: Schedule) -> tuple[ScheduledNest, list[tuple[Nest, Schedule]]]:
    """What the code generator takes, and the nests that must run before it to pack its operands."""
    copies = []
    for packing in schedule.packings:
        nest, found = pack(nest, packing)
        copies += found
    loops = {r.index: r for r in nest.ranges}
    nest = replace(nest, ranges=tuple([loops[index] for index in schedule.order]))
    return ScheduledNest(nest, dict(schedule.tilings), schedule.prefetches, schedule.lockstep), copies
