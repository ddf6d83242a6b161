"""Schedules every nest of a kernel."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice

from tdsl.backends.cpu.schedule.candidates import MOST_COPIES, Candidates
from tdsl.backends.cpu.schedule.code_size import within_budget
from tdsl.backends.cpu.schedule.cost import CostModel
from tdsl.backends.cpu.schedule.decisions import Schedule
from tdsl.backends.cpu.schedule.legality import Legality
from tdsl.backends.cpu.schedule.nest_plan import NestPlan
from tdsl.backends.cpu.schedule.prefetch import choose_prefetches
from tdsl.backends.cpu.schedule.search import best_schedule
from tdsl.backends.cpu.schedule.short_rows import transpose_short_rows
from tdsl.backends.cpu.schedule.sibling_reductions import fuse_sibling_reductions
from tdsl.backends.cpu.target import Target
from tdsl.codegen.tiling import Prefetch, ScheduledNest
from tdsl.ir.analysis.signature import at_most
from tdsl.ir.index import Tensor, walk
from tdsl.ir.nest import Nest
from tdsl.ir.stages import is_counter
from tdsl.lower.complex_parts import in_parts
from tdsl.lower.groups import Group
from tdsl.support.records import entity

_MOST_COPIES_ON_TILES = 4  # transposing takes most of the time, so more unrolling would only slow the build
_LONGEST_CACHED_ROW = 64
_PRICE_OF_TILES = 1.25  # their further code must save at least this


@entity
class ScheduledGroup:
    """One task for the thread pool: a group, and a plan for each of its members."""

    group: Group
    plans: tuple[NestPlan, ...]

    @property
    def nests(self) -> list[ScheduledNest]:
        return [plan.applied for plan in self.plans]

    @property
    def shared_workspaces(self) -> list[Tensor]:
        """A task that one thread runs needs no copy for each of the others, which for a sort could be gigabytes."""
        return [each for each in _workspaces(self.plans) if each not in self.group.private]


def _workspaces(plans: Sequence[NestPlan]) -> list[Tensor]:
    return [
        tensor for plan in plans for each in plan.applied.workspaces.values() for tensor in (each.state, each.values)
    ]


def schedule_groups(
    groups: Sequence[Group], target: Target, first_task: int = 0, steady: frozenset[Tensor] = frozenset()
) -> list[ScheduledGroup]:
    """In the order that they run. A copy that packs a whole operand becomes a group of its own.

    The groups are a step of a loop if there are `steady` tensors, which no step changes.
    """
    planners = [_cheaper_arrangement(group, task, target, steady) for task, group in enumerate(groups, first_task)]
    members = [(planner, n) for planner in planners for n in range(len(planner.plans))]

    def replan(position: int, most_copies: int) -> NestPlan:
        planner, n = members[position]
        return planner.plan(n, most_copies)

    chosen = iter(within_budget([plan for planner in planners for plan in planner.plans], replan))
    found: list[ScheduledGroup] = []
    for group in (planner.group for planner in planners):
        plans = list(islice(chosen, len(group.members)))
        whole = [copy for each in plans if not each.schedule.blocked for copy in each.copies]
        found += [ScheduledGroup(Group.alone(copy.nest), (copy,)) for copy in whole]
        plans = list(map(_with_prefetches, plans, choose_prefetches(plans, target)))
        found.append(ScheduledGroup(_with_blocks(group, plans), tuple(plans)))
    return found


def _with_blocks(group: Group, plans: Sequence[NestPlan]) -> Group:
    """The group with the buffers of its cache blocks, and its tiles in an order in which neighbours share panels.

    So those of y[i,j] = sum_k a[i,k]*b[k,j] run down i, for one block of columns after another.
    """
    blocked = [(m, plan) for m, plan in zip(group.members, plans, strict=True) if plan.applied.panels]
    order = list(range(len(group.axes)))
    if blocked:
        member, costliest = max(blocked, key=lambda each: each[1].cycles)
        order.sort(key=lambda axis: member.shared[axis] not in costliest.schedule.packings[0].operands[0].free)
    members = tuple(replace(each, shared=tuple(each.shared[axis] for axis in order)) for each in group.members)
    private = {t: tuple(None if n is None else order.index(n) for n in axes) for t, axes in group.private.items()}
    for blocking in filter(None, [plan.applied.blocking for plan in plans]):
        private |= {tensor: (None,) * len(tensor.shape) for tensor in blocking.buffers}
    if group.axes:
        private |= dict.fromkeys(_workspaces(plans), (None,))
    return replace(group, axes=tuple(group.axes[axis] for axis in order), members=members, private=private)


class _Planner:
    """The cheapest schedule for each member of one group, but for those whose schedules are `given`."""

    def __init__(
        self, group: Group, target: Target, given: Mapping[Nest, Schedule], most_copies: int, steady: frozenset[Tensor]
    ) -> None:
        self.group = group
        self._steady = steady
        self._target = target
        self._given = given
        self._written = {member.nest.target for member in group.members}
        self._cached = frozenset(filter(_stays_in_first_cache, group.private))
        self.plans = [self.plan(n, most_copies) for n in range(len(group.members))]

    @property
    def cycles(self) -> float:
        return sum(each.cycles for plan in self.plans for each in (plan, *plan.copies))

    def plan(self, n: int, most_copies: int) -> NestPlan:
        nest = self.group.members[n].nest
        if nest in self._given:
            return NestPlan.of(CostModel(nest, self._target, frozenset(self.group.private)), self._given[nest])
        nest = fuse_sibling_reductions(in_parts(nest))
        lasting = frozenset(
            each for each in nest.accesses if each.tensor in self._steady and not any(map(is_counter, walk(each)))
        )
        legality, model = Legality(nest, self._written, lasting), CostModel(nest, self._target, self._cached, lasting)
        return NestPlan.of(model, best_schedule(Candidates(legality, self._target, most_copies), model))


def _stays_in_first_cache(tile: Tensor) -> bool:
    """It does with one long axis, and few elements for each of its values."""
    return math.prod(sorted(map(at_most, tile.shape))[:-1]) <= _LONGEST_CACHED_ROW


def _cheaper_arrangement(group: Group, task: int, target: Target, steady: frozenset[Tensor]) -> _Planner:
    """The group as it is, or with its short rows transposed."""
    as_it_is = _Planner(group, target, {}, MOST_COPIES, steady)
    if not (transposed := transpose_short_rows(group, task, target)):
        return as_it_is
    on_tiles = _Planner(transposed.group, target, transposed.copies, _MOST_COPIES_ON_TILES, steady)
    return on_tiles if on_tiles.cycles * _PRICE_OF_TILES < as_it_is.cycles else as_it_is


def _with_prefetches(plan: NestPlan, prefetches: list[Prefetch]) -> NestPlan:
    if not prefetches:
        return plan
    schedule = replace(plan.schedule, prefetches=tuple(prefetches))
    return replace(plan, schedule=schedule, applied=replace(plan.applied, prefetches=schedule.prefetches))
