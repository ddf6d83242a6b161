"""Imported when `torch.compile` first meets a kernel or an op. From then on it ends its graph at each call of one."""

from collections.abc import Callable
from typing import Any

import torch

from tdsl.kernel import Kernel

# Not done sooner, because it imports Dynamo and makes every call a little slower.
Kernel.__call__ = torch.compiler.disable(  # type: ignore[method-assign]
    Kernel.__call__, reason="a tdsl kernel is compiled by tdsl, and runs between two graphs"
)


def _call(function: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    return function(*args, **kwargs)


untraced = torch.compiler.disable(_call, reason="tdsl runs between two graphs")
