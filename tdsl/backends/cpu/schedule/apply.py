"""Carries a schedule out on a nest. It makes no choice of its own, and knows nothing of costs."""

from dataclasses import replace

from tdsl.backends.cpu.schedule.blocks import BlockLengths
from tdsl.backends.cpu.schedule.decisions import Schedule
from tdsl.backends.cpu.schedule.pack import pack
from tdsl.backends.cpu.schedule.workspaces import workspaces_of
from tdsl.backends.cpu.target import Target
from tdsl.codegen.tiling import ScheduledNest
from tdsl.ir.nest import Nest


def apply_schedule(nest: Nest, schedule: Schedule, target: Target) -> tuple[ScheduledNest, list[tuple[Nest, Schedule]]]:
    """What the code generator takes, and the nests that pack its operands. Without blocks, those must run before it."""
    lengths = BlockLengths(nest, schedule, target) if schedule.blocked else None
    copies = []
    for packing in schedule.packings:
        nest, found = pack(nest, packing, lengths)
        copies += found
    blocking = lengths.blocking([apply_schedule(*each, target)[0] for each in copies]) if lengths else None
    loops = {r.index: r for r in nest.ranges}
    nest = replace(nest, ranges=tuple([loops[index] for index in schedule.order]))
    tilings, workspaces = dict(schedule.tilings), workspaces_of(nest, target)
    return ScheduledNest(nest, tilings, schedule.prefetches, schedule.lockstep, blocking, workspaces), copies
