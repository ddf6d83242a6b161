"""Schedules every nest of a kernel."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from tdsl.backends.cpu.schedule.apply import apply_schedule
from tdsl.backends.cpu.schedule.candidates import MOST_COPIES, Candidates
from tdsl.backends.cpu.schedule.code_size import within_budget
from tdsl.backends.cpu.schedule.cost import CostModel
from tdsl.backends.cpu.schedule.legality import Legality
from tdsl.backends.cpu.schedule.nest_plan import NestPlan
from tdsl.backends.cpu.schedule.prefetch import choose_prefetches
from tdsl.backends.cpu.schedule.search import best_schedule
from tdsl.backends.cpu.target import Target
from tdsl.codegen.tiling import Prefetch, ScheduledNest
from tdsl.lower.complex_parts import in_parts
from tdsl.lower.groups import Group
from tdsl.support.records import entity


@entity
class ScheduledGroup:
    """One task for the thread pool: a group, and a plan for each of its members."""

    group: Group
    plans: tuple[NestPlan, ...]

    @property
    def nests(self) -> list[ScheduledNest]:
        return [plan.applied for plan in self.plans]


def schedule_groups(groups: Sequence[Group], target: Target) -> list[ScheduledGroup]:
    """In the order that they run. Each copy that packs an operand becomes a group of its own."""
    legalities = []
    for group in groups:
        written = {member.nest.target for member in group.members}
        legalities += [Legality(in_parts(member.nest), written) for member in group.members]

    def plan(n: int, most_copies: int = MOST_COPIES) -> NestPlan:
        model = CostModel(legalities[n].nest, target)
        return NestPlan.of(model, best_schedule(Candidates(legalities[n], target, most_copies), model))

    chosen = iter(within_budget([plan(n) for n in range(len(legalities))], plan))
    found: list[ScheduledGroup] = []
    for group in groups:
        plans = list(islice(chosen, len(group.members)))
        found += [ScheduledGroup(Group.alone(copy.nest), (copy,)) for each in plans for copy in each.copies]
        found.append(ScheduledGroup(group, tuple(map(_with_prefetches, plans, choose_prefetches(plans, target)))))
    return found


def _with_prefetches(plan: NestPlan, prefetches: list[Prefetch]) -> NestPlan:
    if not prefetches:
        return plan
    schedule = replace(plan.schedule, prefetches=tuple(prefetches))
    return replace(plan, schedule=schedule, applied=apply_schedule(plan.nest, schedule)[0])
