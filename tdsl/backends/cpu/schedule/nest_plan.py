"""A schedule together with what follows from it, for the choices that weigh several nests against each other."""

from tdsl.backends.cpu.schedule.apply import apply_schedule
from tdsl.backends.cpu.schedule.cost import CostModel, LoopCost
from tdsl.backends.cpu.schedule.decisions import Schedule
from tdsl.codegen.tiling import ScheduledNest
from tdsl.ir.nest import Nest
from tdsl.support.records import entity


@entity
class NestPlan:
    nest: Nest  # before the schedule is applied
    schedule: Schedule
    applied: ScheduledNest
    costs: tuple[LoopCost, ...]
    copies: tuple["NestPlan", ...]  # which pack its operands, and must run first

    @staticmethod
    def of(model: CostModel, schedule: Schedule) -> "NestPlan":
        applied, copies = apply_schedule(model.nest, schedule)
        plans = tuple(NestPlan.of(CostModel(copy, model.target), its_own) for copy, its_own in copies)
        return NestPlan(model.nest, schedule, applied, tuple(model.loop_costs(schedule)), plans)
