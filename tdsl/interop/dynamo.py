"""Imported when `torch.compile` first meets a kernel. From then on it ends its graph at each call of one."""

import torch

from tdsl.kernel import Kernel

# Not done sooner, because it imports Dynamo and makes every call a little slower.
Kernel.__call__ = torch.compiler.disable(  # type: ignore[method-assign]
    Kernel.__call__, reason="a tdsl kernel is compiled by tdsl, and runs between two graphs"
)
