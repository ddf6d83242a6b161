"""Compiles a signature to loops and their Cython text, keeping what a call needs to run it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import count
from typing import Any

from tdsl.backends.cpu.blueprint import Order, RepeatedTasks, make_blueprint
from tdsl.backends.cpu.emit.cython import Text, emit
from tdsl.backends.cpu.housed import HousedTask
from tdsl.backends.cpu.passes import PASSES, WHOLE_PROGRAM_PASSES
from tdsl.backends.cpu.schedule.groups import ScheduledGroup, schedule_groups
from tdsl.backends.cpu.schedule.interleaving import interleaving_pays
from tdsl.backends.cpu.schedule.task_loops import schedule_loops
from tdsl.backends.cpu.target import Target
from tdsl.backends.lowered import LoweredProgram
from tdsl.backends.parallelism.scatters import sorted_parts
from tdsl.backends.profitability import adding_by_fma_pays, typical
from tdsl.codegen.frame import Frame
from tdsl.codegen.generate import generate
from tdsl.ir.analysis.signature import Signature
from tdsl.ir.index import Expr, Program, Statement, Tensor
from tdsl.ir.limits import deep_stack
from tdsl.ir.loops import Task
from tdsl.ir.stages import Repeat, Stage
from tdsl.lower.groups import Group
from tdsl.lower.pipeline import lower
from tdsl.passes.pipeline import optimise, run_passes
from tdsl.passes.streaming import with_own_names
from tdsl.support.cpython import collector_paused
from tdsl.support.lazily import cached_property
from tdsl.support.records import entity


@entity
class Variant(LoweredProgram):
    scheduled: tuple[ScheduledGroup, ...]  # one for each task
    order: Order
    tasks: tuple[Task, ...]
    text: Text
    target: Target

    @cached_property
    def blueprint(self) -> tuple[Any, list[Expr]]:
        """The runtime's `Blueprint`, and the lengths that it must be given."""
        return make_blueprint(self.scheduled, self.order, self.frame, self.program.inputs, self.target)

    def bytecode(self, handlers: Mapping[str, int]) -> list[tuple[bytes, bytes, int]]:
        from tdsl.backends.cpu.emit.bytecode import encode

        return [encode(task, handlers, self.target.vector_bytes) for task in self.tasks]


class Variants:
    """Those of one signature: one for calls that stream nothing, and others for the sizes of larger calls."""

    def __init__(self, placed: Program, target: Target, verified: bool) -> None:
        self.placed = placed  # the program after the passes that see it whole
        self._target, self._verified = target, verified
        self.chosen: list[tuple[tuple[Stage, ...], list[Expr]]] = []  # each with the conditions for a call to get them
        self._compiled: dict[tuple[Stage, ...], Variant] = {}

    @property
    def unstreamed(self) -> Variant:
        return self.of_stages((self.placed,))

    @deep_stack()
    def of_stages(self, stages: tuple[Stage, ...]) -> Variant:
        """They compute what `placed` does."""
        if stages not in self._compiled:
            with collector_paused:
                assembly = Assembly(self._target, self._verified, in_stages=stages != (self.placed,))
                self._compiled.setdefault(stages, assembly.variant(self.placed, assembly.add(stages, {})))
        return self._compiled[stages]


@lru_cache(maxsize=1024)
@deep_stack()
def compile_variant(signature: Signature, target: Target, verified: bool) -> Variants:
    """Runs the first passes. The rest waits until a call's sizes have said what to stream."""
    with collector_paused:
        return Variants(optimise(signature, PASSES[: len(WHOLE_PROGRAM_PASSES)], verified=verified), target, verified)


def lower_stage(stage: Program, verified: bool, number: int = 0) -> tuple[Program, list[Group]]:
    """The stage after its passes, and as groups. Only a whole program has the number 0."""
    program = run_passes(stage, PASSES[len(WHOLE_PROGRAM_PASSES) :], verified=verified)
    program = with_own_names(program, number) if number else program
    groups = lower(
        program, typical, sorted_parts=sorted_parts, tiles_span_parts=True, marches_in_blocks=True, verified=verified
    )
    return program, groups


class Assembly:
    """Collects the tasks of one kernel. With `in_stages` there are several programs, whose own names must not clash."""

    def __init__(self, target: Target, verified: bool, *, in_stages: bool) -> None:
        self._target, self._verified = target, verified
        self._numbers = count(int(in_stages))
        self._statements: list[Statement] = []
        self.tasks: list[HousedTask] = []

    def add(
        self, stages: Sequence[Stage], homes: Mapping[Tensor, Tensor], steady: frozenset[Tensor] = frozenset()
    ) -> Order:
        """`homes` has the buffer of each array of theirs that is not the kernel's own input or result.

        The `steady` ones are packed once for all the steps of a loop.
        """
        order: list[int | RepeatedTasks] = []
        for stage in stages:
            if isinstance(stage, Repeat):
                order.append(RepeatedTasks(stage.blocks, self.add(stage.body, homes)))
                continue
            first = len(self.tasks)
            if stage.has_loops:
                scheduled = schedule_loops(stage, self._target, first)
            else:
                program, groups = lower_stage(stage, self._verified, next(self._numbers))
                self._statements += program.statements
                scheduled = schedule_groups(groups, self._target, first, steady)
            for each in scheduled:
                order.append(len(self.tasks))
                self.tasks.append(HousedTask(each, homes))
        return tuple(order)

    def variant(self, whole: Program, order: Order, state: Sequence[Tensor] = ()) -> Variant:
        """`whole` has the kernel's inputs and results, and `state` the other buffers that are homes."""
        program, scheduled = replace(whole, body=tuple(self._statements)), [each.scheduled for each in self.tasks]
        groups, nests = [each.group for each in scheduled], [nest for each in scheduled for nest in each.nests]
        copies = [panels.copy for each in nests for panels in each.panels]
        tiles = [tensor for group in groups for tensor in group.private]
        shared = [*state, *(tensor for each in scheduled for tensor in each.shared_workspaces)]
        frame = Frame(program, [each.nest for each in (*nests, *copies)], tiles, shared)
        tasks = [
            generate(each.group, each.nests, n, frame.housing(task.homes), adding_by_fma_pays, self._verified)
            for n, (each, task) in enumerate(zip(scheduled, self.tasks, strict=True))
        ]
        text = emit(tasks, frame.input_count, interleaved=interleaving_pays(nests, self._target))
        return Variant(program, groups, frame, tuple(scheduled), order, tuple(tasks), text, self._target)
