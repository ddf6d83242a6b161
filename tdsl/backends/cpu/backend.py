"""The back end for the host: it generates Cython, and interprets a kernel until that is compiled."""

import shlex
from collections.abc import Hashable, Sequence

from tdsl import settings
from tdsl.backends.cpu import target
from tdsl.backends.cpu.building import builds, compiler, core
from tdsl.backends.cpu.emit.cython import module
from tdsl.backends.cpu.launch import Fitted
from tdsl.backends.cpu.plan import CpuPlan
from tdsl.backends.cpu.waiting import Waiting
from tdsl.backends.parallelism.scatters import MANY_THREADS
from tdsl.backends.protocol import Call, XlaCall
from tdsl.errors import CompileError
from tdsl.ir.limits import deep_stack
from tdsl.support import cpus
from tdsl.support.commands import output_lines

_NOTABLE_FEATURES = ("SSE42", "AVX", "AVX2", "FMA3", "F16C", "AVX512F", "AVX512BW", "AVX512VL", "ASIMD", "SVE")


def plan(call: Call) -> CpuPlan:
    return CpuPlan(call)


@deep_stack()
def source(call: Call) -> str:
    return module([Fitted.to(call).variant.text])


@deep_stack()
def explain(call: Call) -> str:
    from tdsl.backends.cpu.report import describe

    fitted = Fitted.to_run(call)
    return describe(fitted, Waiting(call, fitted))


def prepare(calls: Sequence[Call]) -> None:
    """Compile the kernels of these calls, in as few modules as can be, and wait for that."""
    waiting = _waiting_for(calls)
    missing = [each.executable for each in waiting if not each.executable.is_cached()]
    if missing and settings.current().build != "never":
        builds.wait(missing)
    for each in waiting:
        each.check_is_compiled()


def xla_handler(minor_version: int) -> object:
    return core.runtime().xla_handler(minor_version)


def plan_for_xla(call: XlaCall) -> str:
    from tdsl.backends.cpu.xla import add_plan

    return add_plan(call)


def settings_key() -> Hashable:
    current = settings.current()
    return current.cc, current.cache_dir, target.current(), current.threads >= MANY_THREADS


def diagnose() -> dict[str, str]:
    cpu = target.current()
    features = " ".join(name for name in _NOTABLE_FEATURES if name in cpus.features())
    return {
        "compiler": _compiler_found(),
        "CPU": f"{cpu.level.name}, {cpu.vector_bytes}-byte vectors; features: {features or 'none of note'}",
        "threads": str(settings.current().threads),
    }


def _compiler_found() -> str:
    try:
        command = compiler.find().command
    except CompileError as error:
        return str(error)
    return ", ".join([shlex.join(command), *output_lines([*command, "--version"])[:1]])


@deep_stack()
def _waiting_for(calls: Sequence[Call]) -> list[Waiting]:
    waiting = [Waiting(call, Fitted.to_run(call)) for call in calls]
    for each in waiting:
        each.record_call()
    return waiting
