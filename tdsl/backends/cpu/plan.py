"""A call planned for the CPU, and the fast path that runs later calls like it without Python."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from tdsl.backends.cpu.building import core
from tdsl.backends.cpu.formulas import formulas
from tdsl.backends.cpu.launch import Fitted
from tdsl.backends.cpu.waiting import Action, Waiting
from tdsl.backends.parallelism.scatters import too_short_to_share
from tdsl.backends.protocol import Array, Call, CallingConvention, Plan
from tdsl.ir.analysis.effects import can_stop_halfway
from tdsl.ir.analysis.signature import LIMITS
from tdsl.ir.index import Number
from tdsl.ir.limits import deep_stack
from tdsl.passes.fitting import same_fit


class CpuFastPath:
    """Describes plans to the runtime's `Shortcuts` (kernels/runtime/shortcuts.pxi)."""

    def __init__(self, convention: CallingConvention) -> None:
        self._convention = convention
        self._shortcuts = core.runtime().Shortcuts(convention.inputs, convention.defaults, LIMITS)
        self.call = self._shortcuts.call

    def add(self, plan: "CpuPlan", arguments: tuple[Any, ...], outs: tuple[Any, ...]) -> None:
        if plan.shortcut is None:
            binding, convention = plan.fitted.call.binding, self._convention
            specialised_on = tuple([name in binding.specialised_on for name in convention.inputs])
            results = [(binding.shape(each.tensor), each.dtype.numpy) for each in binding.program.results]
            plan.shortcut = specialised_on, plan.launch, results, convention.pack, self._template(plan.fitted)
        self._shortcuts.add(arguments, *plan.shortcut, outs)

    @deep_stack()
    def _template(self, fitted: Fitted) -> Any:
        """The runtime's `Template`, which plans new shapes of the same size classes. None if that takes Python."""
        program = fitted.call.binding.program
        if fitted.call.in_place and can_stop_halfway(program):
            return None  # the binder has rewritten it
        checks = self._convention.conditions(program)
        if checks is None:
            return None
        conditions = [*checks, *fitted.conditions]
        for each in fitted.stretches:
            written = each.call.binding
            conditions += [*each.classes.conditions(each.binding), *each.conditions]
            if written.program.has_loops:
                continue
            same_program = same_fit(written, each.binding.program, fitted.variant.target.vector_bytes)
            if same_program is None:
                return None
            conditions += [*same_program, *too_short_to_share(written.program)]
        blueprint, lengths = fitted.variant.blueprint
        wanted, results = list(lengths), []
        for result in program.results:
            shape = result.tensor.shape
            results.append((tuple(range(len(wanted), len(wanted) + len(shape))), result.dtype.numpy))
            wanted += shape
        found = formulas(program, conditions, wanted)
        return found and core.runtime().Template(found, blueprint, len(lengths), results)


class CpuPlan(Plan):
    """Making one raises NoCompiler if the compiled runtime is missing and cannot be built."""

    fast_path = CpuFastPath

    @deep_stack()
    def __init__(self, call: Call) -> None:
        self.fitted = fitted = Fitted.to_run(call)
        self.waiting = waiting = Waiting(call, fitted)
        waiting.record_call()
        if waiting.action(0, 1) not in (Action.RUN, Action.WAIT, Action.REFUSE):
            core.handlers(waiting.executable.target)
        blueprint, _ = fitted.variant.blueprint
        on_fault = partial(fitted.variant.error, call.binding)
        self.launch = blueprint.launch(fitted.lengths(), waiting.executable.code, waiting, on_fault)
        self.shortcut: tuple[Any, ...] | None = None  # what the fast path has worked out for this plan

    def run(self, arguments: Sequence[Array | Number], results: Sequence[Array], threads: int) -> None:
        self.launch.run(arguments, results, threads)

    def may_share(self, result: int, name: str) -> bool:
        call = self.fitted.call
        if (result, name) in call.in_place:
            return True
        return not call.binding.program.has_loops and self.fitted.variant.may_share(result, name)
