"""Compiles a signature to loops and their Cython text, keeping what a call needs to run it."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache, partial
from itertools import islice
from typing import Any

from tdsl.backends.cython.blueprint import draw
from tdsl.backends.cython.emit import Text, emit
from tdsl.backends.cython.prefetch import with_prefetches
from tdsl.backends.cython.schedule import schedule
from tdsl.backends.cython.target import Target
from tdsl.backends.cython.tiles import Tiler
from tdsl.backends.cython.unrolling import within_budget
from tdsl.codegen.frame import Frame
from tdsl.codegen.generate import generate
from tdsl.codegen.tiling import Schedule
from tdsl.cpython import collector_paused
from tdsl.lang.ir import Apply, Expr, Program, walk
from tdsl.lang.limits import deep_stack
from tdsl.lang.primitives import PRIMITIVES
from tdsl.lazily import cached_property
from tdsl.lower.groups import Group
from tdsl.lower.loops import Task
from tdsl.lower.pipeline import lower
from tdsl.passes.facts import has_reduction
from tdsl.passes.pipeline import optimise
from tdsl.passes.signature import Array, Signature
from tdsl.records import entity


@entity
class Stage:
    """One task: a group, and the schedule of each of its nests."""

    group: Group
    schedules: tuple[Schedule, ...]


@entity
class Variant:
    program: Program
    stages: tuple[Stage, ...]
    frame: Frame
    tasks: tuple[Task, ...]
    text: Text
    target: Target

    @cached_property
    def blueprint(self) -> tuple[Any, list[Expr]]:
        """The core's `Blueprint`, and the lengths that it must be given."""
        return draw([Tiler(stage.group, stage.schedules) for stage in self.stages], self.frame, self.program.inputs)

    def bytecode(self, handlers: Mapping[str, int]) -> list[tuple[bytes, bytes, int]]:
        from tdsl.backends.cython.bytecode import encode

        return [encode(task, handlers, self.target.vector_bytes) for task in self.tasks]


@lru_cache(maxsize=1024)
@deep_stack()
def compile_variant(signature: Signature, target: Target, verified: bool) -> Variant:
    with collector_paused:
        return _compile(signature, target, verified)


def _compile(signature: Signature, target: Target, verified: bool) -> Variant:
    program = optimise(signature, verified=verified)
    stages = _stages(lower(program), target)
    tiles = [tensor for stage in stages for tensor in stage.group.private]
    used = [each.tensor for stage in stages for found in stage.schedules for each in found.nest.accesses]
    temporaries = [tensor for tensor in dict.fromkeys(used) if not isinstance(tensor, Array) and tensor not in tiles]
    frame = Frame(program, temporaries, tiles)
    tasks = [generate(stage.group, stage.schedules, position, frame) for position, stage in enumerate(stages)]
    text = emit(tasks, frame.input_count, interleaved=_gains_from_mixing(stages, target))
    return Variant(program, tuple(stages), frame, tuple(tasks), text, target)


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
    applied = [expr for schedule in schedules for expr in walk(schedule.nest.body) if isinstance(expr, Apply)]
    has_polynomial = any(expr.free and 12 <= PRIMITIVES[expr.op].cost < 30 for expr in applied)
    return has_polynomial and max(sums, default=0) <= target.registers // 2
