"""Plans a call for the CPU."""

from collections.abc import Sequence
from typing import Any

from tdsl import settings
from tdsl.backends.cpu.building import builds, core
from tdsl.backends.cpu.emit.cython import module
from tdsl.backends.cpu.launch import Fitted
from tdsl.backends.cpu.waiting import Action, Waiting
from tdsl.backends.protocol import Array, Call
from tdsl.ir.index import Expr, Number, Tensor
from tdsl.ir.limits import deep_stack
from tdsl.lower.sharing import may_overwrite


class _Plan:
    """Making one raises NoCompiler if the core is missing and cannot be built."""

    @deep_stack()
    def __init__(self, call: Call) -> None:
        self._fitted = fitted = Fitted.to(call)
        waiting = Waiting(call, fitted)
        waiting.introduce()
        if waiting.action(0, 1) not in (Action.RUN, Action.WAIT, Action.REFUSE):
            core.handlers(waiting.executable.target)
        blueprint, _ = fitted.variant.blueprint
        self.launch = blueprint.launch(fitted.lengths(), waiting.executable.code, waiting, fitted.error)
        self._shares: dict[tuple[int, str], bool] = {}

    def run(self, arguments: Sequence[Array | Number], results: Sequence[Array], threads: int) -> None:
        self.launch.run(arguments, results, threads)

    @deep_stack()
    def template(self, checks: Sequence[Expr]) -> Any:
        return self._fitted.template(checks)

    def may_share(self, result: int, name: str) -> bool:
        if (result, name) not in self._shares:
            variant = self._fitted.variant
            program, groups = variant.program, [stage.group for stage in variant.stages]
            source = next(x for x in program.inputs if isinstance(x, Tensor) and x.name == name)
            self._shares[result, name] = deep_stack()(may_overwrite)(groups, program.results[result].tensor, source)
        return self._shares[result, name]


def plan(call: Call) -> _Plan:
    return _Plan(call)


@deep_stack()
def source(call: Call) -> str:
    return module([Fitted.to(call).variant.text])


@deep_stack()
def explain(call: Call) -> str:
    from tdsl.backends.cpu.report import describe

    fitted = Fitted.to(call)
    return describe(fitted, Waiting(call, fitted))


def prepare(calls: Sequence[Call]) -> None:
    """Compile the kernels of these calls, in as few modules as can be, and wait for that."""
    waiting = _waiting_for(calls)
    missing = [each.executable for each in waiting if not each.executable.is_cached()]
    if missing and settings.current().build != "never":
        builds.wait(missing)
    for each in waiting:
        each.check_is_compiled()


@deep_stack()
def _waiting_for(calls: Sequence[Call]) -> list[Waiting]:
    waiting = [Waiting(call, Fitted.to(call)) for call in calls]
    for each in waiting:
        each.introduce()
    return waiting
