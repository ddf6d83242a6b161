"""Compiles a signature to loops and their Cython text, keeping what a call needs to run it."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache, partial
from itertools import islice
from typing import Any

from tdsl.backends.cpu.blueprint import draw
from tdsl.backends.cpu.emit.cython import Text, emit
from tdsl.backends.cpu.schedule.prefetch import with_prefetches
from tdsl.backends.cpu.schedule.search import schedule
from tdsl.backends.cpu.schedule.tiles import Tiler
from tdsl.backends.cpu.schedule.unrolling import within_budget
from tdsl.backends.cpu.target import Target
from tdsl.backends.lowered import LoweredProgram
from tdsl.codegen.frame import Frame
from tdsl.codegen.generate import generate
from tdsl.codegen.tiling import Schedule
from tdsl.ir.analysis.facts import has_reduction
from tdsl.ir.analysis.signature import Signature
from tdsl.ir.index import Apply, Expr, walk
from tdsl.ir.limits import deep_stack
from tdsl.ir.loops import Task
from tdsl.ir.nest import ExpPart
from tdsl.ir.primitives import PRIMITIVES
from tdsl.lower.groups import Group
from tdsl.lower.pipeline import lower
from tdsl.passes.pipeline import optimise
from tdsl.support.cpython import collector_paused
from tdsl.support.lazily import cached_property
from tdsl.support.records import entity


@entity
class Stage:
    """One task: a group, and the schedule of each of its nests."""

    group: Group
    schedules: tuple[Schedule, ...]


@entity
class Variant(LoweredProgram):
    stages: tuple[Stage, ...]
    tasks: tuple[Task, ...]
    text: Text
    target: Target

    @cached_property
    def blueprint(self) -> tuple[Any, list[Expr]]:
        """The core's `Blueprint`, and the lengths that it must be given."""
        return draw([Tiler(stage.group, stage.schedules) for stage in self.stages], self.frame, self.program.inputs)

    def bytecode(self, handlers: Mapping[str, int]) -> list[tuple[bytes, bytes, int]]:
        from tdsl.backends.cpu.emit.bytecode import encode

        return [encode(task, handlers, self.target.vector_bytes) for task in self.tasks]


@lru_cache(maxsize=1024)
@deep_stack()
def compile_variant(signature: Signature, target: Target, verified: bool) -> Variant:
    with collector_paused:
        return _compile(signature, target, verified)


def _compile(signature: Signature, target: Target, verified: bool) -> Variant:
    program = optimise(signature, verified=verified)
    stages = _stages(lower(program, verified=verified), target)
    nests = [each.nest for stage in stages for each in stage.schedules]
    frame = Frame(program, nests, [tensor for stage in stages for tensor in stage.group.private])
    tasks = [generate(stage.group, stage.schedules, position, frame, verified) for position, stage in enumerate(stages)]
    text = emit(tasks, frame.input_count, interleaved=_gains_from_mixing(stages, target))
    return Variant(program, [stage.group for stage in stages], frame, tuple(stages), tuple(tasks), text, target)


def _stages(groups: Sequence[Group], target: Target) -> list[Stage]:
    nests = []
    for group in groups:
        written = {member.nest.target for member in group.members}
        nests += [partial(schedule, member.nest, target, written) for member in group.members]
    chosen = iter(within_budget([each() for each in nests], lambda n, copies: nests[n](copies)))
    stages: list[Stage] = []
    for group in groups:
        schedules = with_prefetches(list(islice(chosen, len(group.members))))
        stages += [Stage(Group.alone(pack.nest), (pack,)) for each in schedules for pack in each.packs]
        stages.append(Stage(group, schedules))
    return stages


def _gains_from_mixing(stages: list[Stage], target: Target) -> bool:
    """Whether time goes into polynomials, and no register tile would be crowded out by mixed instructions."""
    schedules = [schedule for stage in stages for schedule in stage.schedules]
    sums = [math.prod(t.unroll for t in each.tilings.values()) for each in schedules if has_reduction(each.nest.body)]
    has_polynomial = any(
        expr.free and (isinstance(expr, ExpPart) or (isinstance(expr, Apply) and 12 <= PRIMITIVES[expr.op].cost < 30))
        for schedule in schedules
        for expr in walk(schedule.nest.body)
    )
    return has_polynomial and max(sums, default=0) <= target.registers // 2
