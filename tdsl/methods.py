"""The only place that adds methods to `Tensor`: the built-in ops on import, and those that users define."""

import inspect
import keyword
import warnings
from collections.abc import Callable
from importlib import import_module
from typing import Any, overload

from tdsl.compiling import compile
from tdsl.errors import ArgumentError
from tdsl.fusing.fused import Fused, fuse
from tdsl.kernel import Kernel
from tdsl.ops import SECTIONS
from tdsl.tensors.converting import as_tensor
from tdsl.tensors.declaring import OPS
from tdsl.tensors.entry import entry_point
from tdsl.tensors.symbolic import active_tracer
from tdsl.tensors.tensor import PICKLE_FORMAT, Tensor

__all__ = ["FUNCTIONS", "OPS", "Tensor", "define", "fuse"]

for _section in SECTIONS:
    import_module(f"tdsl.ops.{_section}")

FUNCTIONS: dict[str, Callable[..., Any]] = {n: entry_point(op) for op in OPS if op.is_function for n in op.names}
_METHODS = {name: op for op in OPS if op.is_method for name in op.names}
_RESERVED = {*dir(Tensor), *[name for name, op in _METHODS.items() if op.is_property]}

for _name, _op in _METHODS.items():
    _method = entry_point(_op, _name)
    setattr(Tensor, _name, property(_method) if _op.is_property else _method)


@overload
def define(name: str, source: str) -> Kernel: ...
@overload
def define(name: str, source: Fused) -> Fused: ...
def define(name: str, source: str | Fused) -> Kernel | Fused:
    """Make a program, or a fused function, the method `name` of every tensor, on its first input.

    Defining a name again replaces it. Taking a built-in op's name warns, and shadows only that method.
    """
    if not isinstance(name, str) or not name.isidentifier() or keyword.iskeyword(name):
        raise ArgumentError(f"an op's name must be a Python identifier, not {name!r}")
    if name in _RESERVED or name.startswith("_"):
        raise ArgumentError(f"{name} belongs to Tensor itself, so it cannot be an op's name", hint="choose another")
    kernel = source if isinstance(source, Fused) else compile(source)
    if not isinstance(kernel, Kernel | Fused):
        raise ArgumentError(f"an op is one program or one def, but this text defines {', '.join(vars(kernel))}")
    if not (kernel.inputs if isinstance(kernel, Kernel) else inspect.signature(kernel).parameters):
        raise ArgumentError(f"{name} has no input for the tensor that it would be called on")
    if name in _METHODS or name in FUNCTIONS:
        warnings.warn(f"{name} is a built-in op: yours takes the method, and changes no other op", stacklevel=2)

    def method(self: Tensor, /, *args: Any, **kwargs: Any) -> Any:
        if tracer := active_tracer():
            tracer.watch(vars(Tensor), name)
        return kernel(self, *args, **kwargs)

    method.__name__ = method.__qualname__ = name
    if isinstance(kernel, Kernel):
        kernel.__name__ = name
    method.__doc__ = kernel.__doc__
    method.__signature__ = inspect.signature(kernel)  # type: ignore[attr-defined]
    setattr(Tensor, name, method)
    return kernel


def unpickle(version: int, fields: dict[str, Any]) -> Tensor:
    """Pickles name this function, so it must stay here and keep reading every earlier format."""
    if version > PICKLE_FORMAT:
        raise ArgumentError(f"this tensor was pickled in format {version}, by a later tdsl", hint="upgrade tdsl")
    tensor = as_tensor(fields["array"]).requires_grad_(fields["requires_grad"])
    tensor.grad = fields["grad"]
    return tensor
