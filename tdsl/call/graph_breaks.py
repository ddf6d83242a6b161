"""Keeps `torch.compile` from tracing tdsl's own Python, which would take seconds and give NumPy's calls to PyTorch."""

from collections.abc import Callable
from functools import wraps
from importlib import import_module
from sys import modules
from typing import Any, TypeVar, cast

_Function = TypeVar("_Function", bound=Callable[..., Any])
_DYNAMO = "tdsl.interop.torch.dynamo"


def between_graphs(function: _Function) -> _Function:
    """Makes `torch.compile` end its graph before a call of the function, and start another after it."""

    @wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        # Dynamo may give up on this frame and still trace those below it, so having met it once is enough.
        if "torch._dynamo" in modules and (_DYNAMO in modules or modules["torch"].compiler.is_dynamo_compiling()):
            return import_module(_DYNAMO).untraced(function, args, kwargs)
        return function(*args, **kwargs)

    return cast(_Function, call)
