"""What `torch.compile` traces in place of tdsl's own Python. It is imported when that first meets a kernel or an op."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
import torch

from tdsl.call.derived import name_of
from tdsl.call.runner import Runner
from tdsl.interop.torch.operands import encode
from tdsl.interop.torch.versions import IS_KNOWN, WHY_NO_OP
from tdsl.ir.dtype import DType
from tdsl.kernel import Kernel
from tdsl.lang.source import Source

_WHY = "tdsl joins a graph only in a plain call of a kernel, on tensors, arrays and Python numbers, without out="
# What `fullgraph=True` reports. PyTorch 2.7 takes no reason.
_REASON = {"reason": _WHY if IS_KNOWN else WHY_NO_OP} if torch.__version__ >= "2.8" else {}

if not IS_KNOWN:  # Not done sooner, because it imports Dynamo and makes every call a little slower.
    Kernel.__call__ = torch.compiler.disable(Kernel.__call__, **_REASON)  # type: ignore[method-assign]


def _call(function: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    return function(*args, **kwargs)


untraced = torch.compiler.disable(_call, **_REASON)


def traced_call(kernel: Kernel, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    given = [*args, *kwargs.values()]
    is_plain = IS_KNOWN and kwargs.get("out") is None and all(_fits_a_graph(each) for each in given if each is not None)
    if not (is_plain and any(isinstance(each, torch.Tensor) for each in given)):
        return untraced(kernel, args, kwargs)
    runner = kernel._runner
    ordered = runner.parameters.in_order(args, {key: value for key, value in kwargs.items() if key != "out"})
    arguments = [torch.from_numpy(each) if isinstance(each, np.ndarray) else each for each in ordered]
    name, static = _described(runner.source, runner.backend, runner.default_float)
    results = torch.ops.tdsl.call.default(name, *encode(arguments, static))
    return results[0] if kernel._results is None else kernel._results(*results)


def _fits_a_graph(argument: Any) -> bool:
    if isinstance(argument, np.ndarray):
        return argument.ndim > 0  # Dynamo shows a NumPy number as a 0-d array, but only the number is weakly typed
    return isinstance(argument, (torch.Tensor, bool, int, float, complex))


@torch.compiler.assume_constant_result  # type: ignore[untyped-decorator]
def _described(source: Source, backend: str | None, default_float: DType | None) -> tuple[str, tuple[int, ...]]:
    """Dynamo guards on the identity of `source`, which kernels of one text share, so they share a graph too."""
    return _name(source, backend, default_float), source.static_inputs


@lru_cache(maxsize=1024)
def _name(source: Source, backend: str | None, default_float: DType | None) -> str:
    return name_of(Runner(source, backend, default_float))
