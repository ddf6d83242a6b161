"""A task together with the buffers that it uses, for the choices that look across the tasks of a loop."""

from collections.abc import Mapping
from dataclasses import replace

from tdsl.backends.cpu.schedule.groups import ScheduledGroup
from tdsl.ir.analysis.facts import has_reduction
from tdsl.ir.index import Read, Tensor
from tdsl.ir.nest import Nest
from tdsl.ir.stages import View
from tdsl.support.lazily import cached_property
from tdsl.support.records import entity


@entity
class HousedTask:
    """`homes` has the buffer of each of its arrays that is not the kernel's own input or result."""

    scheduled: ScheduledGroup
    homes: Mapping[Tensor, Tensor]

    @cached_property
    def nests(self) -> list[Nest]:
        """With those that pack its operands."""
        own = self.scheduled.nests
        return [each.nest for each in (*own, *(panels.copy for nest in own for panels in nest.panels))]

    def in_cache(self) -> "HousedTask":
        """The task for operands that are mostly in cache already, so that only reductions gain from prefetches."""
        plans = [
            plan if has_reduction(plan.nest.body) else replace(plan, applied=replace(plan.applied, prefetches=()))
            for plan in self.scheduled.plans
        ]
        return replace(self, scheduled=replace(self.scheduled, plans=tuple(plans)))

    def buffer(self, tensor: Tensor) -> Tensor:
        base = tensor.base if isinstance(tensor, View) else tensor
        return self.homes.get(base, base)

    def shared(self, nest: Nest) -> list[Read]:
        """Its accesses to anything but a thread's own tiles."""
        return [each for each in nest.accesses if each.tensor not in self.scheduled.group.private]

    @cached_property
    def written(self) -> set[Tensor]:
        return {self.buffer(nest.target) for nest in self.nests if nest.target not in self.scheduled.group.private}
