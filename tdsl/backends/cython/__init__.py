"""The back end that generates Cython, compiles it once and runs it on the thread pool."""

from collections.abc import Iterable, Sequence
from itertools import islice

from tdsl import settings
from tdsl.backends.cython import core, target, toolchain
from tdsl.backends.cython.emit import Text, module
from tdsl.backends.cython.launch import Fitted
from tdsl.backends.cython.report import describe
from tdsl.backends.protocol import Array, Call
from tdsl.lang.ir import Number, Scalar, Tensor
from tdsl.lang.limits import deep_stack
from tdsl.lower.sharing import may_overwrite

# A bound on a task's stack frame: at worst, each operation in its text spills a 64-byte vector.
_STACK_BYTES_A_CHARACTER = 3

# The addresses of each loaded kernel's tasks, by what built it. Modules are never unloaded, so these stay good.
_loaded: dict[tuple[object, ...], dict[Text, list[int]]] = {}


class _Plan:
    @deep_stack()
    def __init__(self, call: Call) -> None:
        fitted = Fitted.to(call)
        self._variant = variant = fitted.variant
        addresses = _load([variant.text])[variant.text]
        self._shares: dict[tuple[int, str], bool] = {}
        self.launch = core.runtime().Launch(
            tasks=[(address, t.chunks, t.threaded) for address, t in zip(addresses, fitted.tiles, strict=True)],
            sizes=[fitted.size(expr) for expr in variant.frame.sizes],
            temporaries=[(shape, tensor.dtype.size) for tensor, shape in fitted.temporaries.items()],
            tiles=[(shape, tensor.dtype.size) for tensor, shape in fitted.private.items()],
            inputs=[x.dtype.code if isinstance(x, Scalar) else "array" for x in variant.program.inputs],
            on_fault=fitted.error,
            stack_bytes=_STACK_BYTES_A_CHARACTER * max(map(len, variant.text.functions), default=0),
        )

    def run(self, arguments: Sequence[Array | Number], results: Sequence[Array], threads: int) -> None:
        self.launch.run(arguments, results, threads)

    def may_share(self, result: int, name: str) -> bool:
        if (result, name) not in self._shares:
            program, groups = self._variant.program, [stage.group for stage in self._variant.stages]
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
    return describe(Fitted.to(call))


@deep_stack()
def precompile(calls: Iterable[Call]) -> None:
    """Build the kernels of many calls in one or two modules, which is far quicker than one each."""
    _load([Fitted.to(call).variant.text for call in calls])


def _load(kernels: list[Text]) -> dict[Text, list[int]]:
    current = settings.current()
    loaded = _loaded.setdefault((target.current(), current.cc, current.cache_dir), {})
    for interleaved in (False, True):
        missing = [text for text in dict.fromkeys(kernels) if text not in loaded and text.interleaved == interleaved]
        addresses = iter(toolchain.load(module(missing)).TASKS if missing else ())
        for text in missing:
            loaded[text] = list(islice(addresses, len(text.functions)))
    return loaded
