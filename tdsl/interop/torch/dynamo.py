"""Imported when `torch.compile` first meets a kernel or an op. From then on it ends its graph at each call of one."""

from collections.abc import Callable
from typing import Any

import torch

from tdsl.kernel import Kernel

# What `fullgraph=True` reports. PyTorch 2.7 takes no reason.
_WHY = {"reason": "tdsl compiles its own kernels, and runs between two graphs"} if torch.__version__ >= "2.8" else {}

# Not done sooner, because it imports Dynamo and makes every call a little slower.
Kernel.__call__ = torch.compiler.disable(Kernel.__call__, **_WHY)  # type: ignore[method-assign]


def _call(function: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    return function(*args, **kwargs)


untraced = torch.compiler.disable(_call, **_WHY)
