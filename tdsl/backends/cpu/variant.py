"""Compiles a signature to loops and their Cython text, keeping what a call needs to run it."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from tdsl.backends.cpu.blueprint import make_blueprint
from tdsl.backends.cpu.emit.cython import Text, emit
from tdsl.backends.cpu.passes import PASSES
from tdsl.backends.cpu.schedule.groups import ScheduledGroup, schedule_groups
from tdsl.backends.cpu.schedule.interleaving import interleaving_pays
from tdsl.backends.cpu.target import Target
from tdsl.backends.lowered import LoweredProgram
from tdsl.backends.parallelism.scatters import sorted_parts
from tdsl.backends.profitability import adding_by_fma_pays, typical
from tdsl.codegen.frame import Frame
from tdsl.codegen.generate import generate
from tdsl.ir.analysis.signature import Signature
from tdsl.ir.index import Expr
from tdsl.ir.limits import deep_stack
from tdsl.ir.loops import Task
from tdsl.lower.pipeline import lower
from tdsl.passes.pipeline import optimise
from tdsl.support.cpython import collector_paused
from tdsl.support.lazily import cached_property
from tdsl.support.records import entity


@entity
class Variant(LoweredProgram):
    scheduled: tuple[ScheduledGroup, ...]  # one for each task
    tasks: tuple[Task, ...]
    text: Text
    target: Target

    @cached_property
    def blueprint(self) -> tuple[Any, list[Expr]]:
        """The runtime's `Blueprint`, and the lengths that it must be given."""
        return make_blueprint(self.scheduled, self.frame, self.program.inputs, self.target)

    def bytecode(self, handlers: Mapping[str, int]) -> list[tuple[bytes, bytes, int]]:
        from tdsl.backends.cpu.emit.bytecode import encode

        return [encode(task, handlers, self.target.vector_bytes) for task in self.tasks]


@lru_cache(maxsize=1024)
@deep_stack()
def compile_variant(signature: Signature, target: Target, verified: bool) -> Variant:
    with collector_paused:
        return _compile(signature, target, verified)


def _compile(signature: Signature, target: Target, verified: bool) -> Variant:
    program = optimise(signature, PASSES, verified=verified)
    fused = lower(program, typical, sorted_parts=sorted_parts, tiles_span_parts=True, verified=verified)
    scheduled = schedule_groups(fused, target)
    groups, nests = [each.group for each in scheduled], [nest for each in scheduled for nest in each.nests]
    copies = [panels.copy for each in nests for panels in each.panels]
    frame = Frame(
        program, [each.nest for each in (*nests, *copies)], [tensor for group in groups for tensor in group.private]
    )
    tasks = [
        generate(each.group, each.nests, n, frame, adding_by_fma_pays, verified) for n, each in enumerate(scheduled)
    ]
    text = emit(tasks, frame.input_count, interleaved=interleaving_pays(nests, target))
    return Variant(program, groups, frame, tuple(scheduled), tuple(tasks), text, target)
