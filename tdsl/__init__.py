"""Write a tensor operation as it appears in a paper, and get a fused, compiled kernel."""

# ruff: noqa: F401  # `__all__` is worked out on demand
import builtins as _builtins
from importlib import import_module as _import_module
from importlib.util import find_spec as _find_spec

from tdsl.compiling import compile, compile_file, einsum, run
from tdsl.errors import (
    ArgumentError,
    BoundsError,
    CompileError,
    DTypeError,
    ParseError,
    ProgramError,
    ShapeError,
    TdslError,
)
from tdsl.kernel import Kernel
from tdsl.settings import config
from tdsl.support import op_names as _op_names
from tdsl.support.importing import import_after as _import_after
from tdsl.version import VERSION as __version__

_EAGER = [
    "ArgumentError",
    "BoundsError",
    "CompileError",
    "DTypeError",
    "Kernel",
    "ParseError",
    "ProgramError",
    "ShapeError",
    "TdslError",
    "compile",
    "compile_file",
    "config",
    "einsum",
    "run",
]
_LAZY = {"fuse": "tdsl.methods", "Tensor": "tdsl.methods", "define": "tdsl.methods", "no_grad": "tdsl.tensors.tape"}
_MODULES = ["dtypes", "shapes"]

_import_after("torch", "tdsl.interop.torch.registration")
_op_names.provide(lambda: _import_module("tdsl.methods").FUNCTIONS)


def __getattr__(name: str) -> object:
    """`Tensor` and the ops are loaded on first use, so that a program that only runs kernels starts sooner."""
    if name in _MODULES:
        return _import_module(f"tdsl.{name}")
    if name == "__all__":  # `from tdsl import *` must not replace Python's own `sum` or `max`
        return [each for each in _public() if each in _EAGER or not hasattr(_builtins, each)]
    if name in _LAZY:
        found = getattr(_import_module(_LAZY[name]), name)
    else:
        # `from tdsl import backends` asks here first, and must not load the ops.
        is_ours = name.startswith("_") or not name.isidentifier() or _find_spec(f"tdsl.{name}") is not None
        found = None if is_ours else _import_module("tdsl.methods").FUNCTIONS.get(name)
    if found is None:
        raise AttributeError(f"module 'tdsl' has no attribute {name!r}")
    globals()[name] = found
    return found


def __dir__() -> list[str]:
    return _public()


def _public() -> list[str]:
    return sorted([*_EAGER, *_LAZY, *_MODULES, *_import_module("tdsl.methods").FUNCTIONS])
