"""A schedule together with what follows from it, for the choices that weigh several nests against each other."""

import math

from tdsl.backends.cpu.schedule.apply import apply_schedule
from tdsl.backends.cpu.schedule.cost import CostModel, LoopCost
from tdsl.backends.cpu.schedule.decisions import Schedule
from tdsl.backends.profitability import typical
from tdsl.codegen.tiling import ScheduledNest
from tdsl.ir.analysis.facts import counts_parts
from tdsl.ir.nest import Nest
from tdsl.support.lazily import cached_property
from tdsl.support.records import entity


@entity
class NestPlan:
    nest: Nest  # before the schedule is applied
    schedule: Schedule
    applied: ScheduledNest
    costs: tuple[LoopCost, ...]
    copies: tuple["NestPlan", ...]  # which pack its operands: in its own blocks if it has any, or else before it

    @cached_property
    def cycles(self) -> float:
        """Without those of its copies. Cutting a range into parts adds a loop, but no work."""
        return sum(
            each.cycles * math.prod(typical(r) for r in each.ranges if not counts_parts(r)) for each in self.costs
        )

    @staticmethod
    def of(model: CostModel, schedule: Schedule) -> "NestPlan":
        applied, copies = apply_schedule(model.nest, schedule, model.target)
        plans = tuple(NestPlan.of(CostModel(copy, model.target), its_own) for copy, its_own in copies)
        return NestPlan(model.nest, schedule, applied, tuple(model.loop_costs(schedule)), plans)
